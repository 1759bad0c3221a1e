"""The Python module: what a data loader pays, and `apply` against the C++ call."""
import ctypes
import statistics
import sys
import time
from collections.abc import Callable

import cv2  # type: ignore[import]
import numpy as np
from numpy.typing import NDArray

from benchmarks.bench import Bench, row, table

#: Does the work once, given a new number each time, and returns its seconds.
Timed = Callable[[int], float]


def timed(work: Callable[[int], object]) -> Timed:
    def run(number: int) -> float:
        began = time.perf_counter()
        work(number)
        return time.perf_counter() - began

    return run


def median_ms(rivals: list[Timed], rounds: int, calls: int) -> list[float]:
    """The rivals take turns, so that drift hits all alike."""
    seconds: list[list[float]] = [[] for _ in rivals]
    for first in range(0, rounds * calls, calls):
        for rival, times in zip(rivals, seconds):
            times += map(rival, range(first, first + calls))
    return [1000 * statistics.median(times) for times in seconds]


def picture(bench: Bench, size: str) -> NDArray[np.uint8]:
    return np.asarray(cv2.imread(str(bench.folder / bench.still(size))))


def elastic_transform(image: NDArray[np.uint8], sigma: float) -> Timed:
    """Noise, blurred, as the offsets of a remap."""
    y, x = np.indices(image.shape[:2], np.float32)

    def transform(seed: int) -> object:
        rng = np.random.default_rng(seed)
        dx, dy = (
            cv2.GaussianBlur(rng.standard_normal(x.shape, np.float32), (0, 0), sigma) * 4 * sigma
            for _ in range(2)
        )
        return cv2.remap(image, x + dx, y + dy, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)

    return timed(transform)


def loader(bench: Bench) -> None:
    from hazegen import Haze, RandomHaze

    image = picture(bench, "256x256")
    labels, points = image[..., 0].copy(), np.full((17, 2), 100.0)
    soft = RandomHaze(p=1, strength=(0.002, 0.008))
    one_ray = RandomHaze(p=1, strength=(0.002, 0.008), diffusion=0, shutter=0)

    def new_haze(seed: int, filter: str = "cubic") -> Haze:
        return Haze(seed=seed, strength=0.005, diffusion=0, shutter=0, filter=filter)

    rivals = {
        "OpenCV's elastic transform, sigma 50 as in Albumentations": elastic_transform(image, 50),
        "The same, sigma 5 as in torchvision": elastic_transform(image, 5),
        "A new `Haze` and `apply`, one ray": timed(lambda seed: new_haze(seed).apply(image)),
        "The same, with `filter=\"linear\"`": timed(
            lambda seed: new_haze(seed, "linear").apply(image)
        ),
        "A new `Haze` and `sample`, one ray": timed(lambda seed: new_haze(seed).sample(image)),
        "`RandomHaze`, one ray": timed(lambda _: one_ray(image)),
        "The same, with a mask and 17 points": timed(
            lambda _: one_ray.transform(image, masks=[labels], points=points)
        ),
        "`RandomHaze`, soft heat": timed(lambda _: soft(image)),
    }
    title = "A new seed and one 256x256 RGB frame, on one thread"
    table(title, "Work", "ms", "Against sigma 50", "Against sigma 5")
    times = median_ms(list(rivals.values()), 10 * bench.rounds, calls=10)
    for name, ms in zip(rivals, times):
        row(name, f"{ms:.2f}", *(f"{peer / ms:.1f}x" for peer in times[:2]))


def apply_against_cpp(bench: Bench) -> None:
    from hazegen import Haze

    image = picture(bench, "1920x1080")
    frame = np.empty_like(image)
    time_apply = ctypes.CDLL(str(bench.build / "tests/python/libtime_apply.so")).time_apply
    time_apply.restype = ctypes.c_double

    table("`apply` at 1080p RGB, on one thread", "Strength", "Python, ms", "C++, ms", "Ratio")
    for strength in "0.0008", "0.005":
        haze = Haze(strength=strength)

        def in_cpp(number: int) -> float:
            seconds = ctypes.c_double(number / 30)
            return float(
                time_apply(image.ctypes, frame.ctypes, 1920, 1080, strength.encode(), seconds)
            )

        in_python = timed(lambda number: haze.apply(image, number / 30))
        python, cpp = median_ms([in_python, in_cpp], 10 * bench.rounds, calls=3)
        row(strength, f"{python:.2f}", f"{cpp:.2f}", f"{python / cpp:.2f}x")


def loader_and_apply(bench: Bench) -> None:
    sys.path.insert(0, str(bench.build / "python"))
    cv2.setNumThreads(1)
    loader(bench)
    apply_against_cpp(bench)
