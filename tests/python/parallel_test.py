"""Threads and worker processes."""
import multiprocessing
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pytest

from hazegen import Haze, RandomHaze
from pictures import STRENGTH, Array, noise, same

LARGE = np.tile(noise(3), (16, 16, 1))


@contextmanager
def drawing_in_a_thread(haze: Haze) -> Iterator[None]:
    stop = threading.Event()

    def draw() -> None:
        while not stop.is_set():
            haze.apply(LARGE)

    thread = threading.Thread(target=draw)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def test_threads_do_not_change_the_frame() -> None:
    one, several = Haze(strength=STRENGTH), Haze(strength=STRENGTH, threads=3)
    assert all(map(same, one.sample(LARGE), several.sample(LARGE)))
    assert same(one.render(160, 120), several.render(160, 120))


def test_threads_may_share_a_haze() -> None:
    haze = Haze(strength=STRENGTH)
    images = [LARGE[: 40 + 10 * (i % 3), :90] for i in range(30)]
    with ThreadPoolExecutor(4) as pool:
        frames = list(pool.map(haze.apply, images, range(30)))
        scenes = list(pool.map(haze.render, [32, 40] * 3, [18] * 6))
    assert all(map(same, frames, map(haze.apply, images, range(30))))
    assert all(map(same, scenes, map(haze.render, [32, 40] * 3, [18] * 6)))


def test_the_gil_is_released() -> None:
    haze, out = Haze(), np.zeros_like(LARGE)
    finished: list[Array] = []
    frames = (haze.apply(LARGE, out=out) for _ in range(20))
    thread = threading.Thread(target=finished.extend, args=[frames])
    # Python will not take the GIL from that thread, so this one resumes only if it is released.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        frames_before_resuming = len(finished)
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert frames_before_resuming < len(finished) == 20


@pytest.mark.parametrize("threads", [1, 3])
def test_threads_are_started_only_on_request(threads: int) -> None:
    before = set(os.listdir("/proc/self/task"))
    seen = set()
    with ThreadPoolExecutor(1) as pool:
        haze = Haze(threads=threads)
        drawing = pool.submit(lambda: [haze.apply(LARGE) for _ in range(20)])
        while not drawing.done():
            seen |= set(os.listdir("/proc/self/task")) - before
    assert (len(seen) > 1) == (threads > 1)


def test_a_daemon_thread_may_be_drawing_at_exit() -> None:
    program = """
import threading, numpy, hazegen
haze, image, started = hazegen.Haze(), numpy.zeros((64, 64), numpy.uint8), threading.Event()
def draw():
    while True:
        haze.apply(image)
        started.set()
threading.Thread(target=draw, daemon=True).start()
started.wait()
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=120)


def work(haze: Haze, augment: RandomHaze, results: Any) -> None:
    results.put((haze.apply(noise(3), 1), augment(noise(3))))


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_draw_the_same_haze_and_different_augmentations(method: str) -> None:
    haze = Haze(strength=STRENGTH, threads=2)
    augment = RandomHaze(p=1, rng=0, strength=STRENGTH)
    context: Any = multiprocessing.get_context(method)
    queue = context.Queue()
    with drawing_in_a_thread(haze):
        workers = [
            context.Process(target=work, args=(haze, augment, queue), daemon=True) for _ in range(2)
        ]
        for worker in workers:
            worker.start()
    results: list[tuple[Array, Array]] = [queue.get(timeout=120) for _ in workers]
    results.append((haze.apply(noise(3), 1), augment(noise(3))))
    assert len({frame.tobytes() for frame, _ in results}) == 1
    assert len({augmented.tobytes() for _, augmented in results}) == 3


def test_tasks_of_a_pool_do_not_repeat_each_other() -> None:
    augment = RandomHaze(p=1, rng=0, strength=STRENGTH)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        frames = pool.map(augment, [noise(3)] * 4, chunksize=1)
    assert len({frame.tobytes() for frame in frames}) == 4


def test_spawned_workers_that_make_the_same_generator_do_not_repeat(tmp_path: Path) -> None:
    (tmp_path / "train.py").write_text("""
import multiprocessing, numpy, hazegen
augment = hazegen.RandomHaze(p=1, rng=0)
def work():
    print(augment.transform(numpy.zeros((2, 2), numpy.uint8)).time)
if __name__ == "__main__":
    worker = multiprocessing.get_context("spawn").Process(target=work)
    worker.start()
    worker.join()
    work()
""")
    times = subprocess.check_output([sys.executable, tmp_path / "train.py"], timeout=120).split()
    assert len(set(times)) == 2


def test_a_loaders_seed_decides_a_workers_draws(monkeypatch: pytest.MonkeyPatch) -> None:
    """With a stand-in for PyTorch. pytorch_check.py has the real one."""

    def first_frame(rng: int, loader_seed: int) -> bytes:
        augment = RandomHaze(p=1, rng=rng, strength=STRENGTH)
        worker = SimpleNamespace(seed=loader_seed)
        with monkeypatch.context() as patch:
            torch_data: Any = SimpleNamespace(get_worker_info=lambda: worker)
            patch.setitem(sys.modules, "torch.utils.data", torch_data)
            frame = augment(noise(3))
            assert not same(augment(noise(3)), frame)
            return frame.tobytes()

    assert first_frame(0, 1) == first_frame(0, 1)
    assert len({first_frame(0, 1), first_frame(0, 2), first_frame(1, 1)}) == 3
