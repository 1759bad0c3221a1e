"""Tests with PyTorch, which is too large for CI. scripts/check-python-install runs them."""
import importlib
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from hazegen import Haze, RandomHaze, Sample
from manual import examples
from pictures import HEIGHT, STRENGTH, WIDTH, Array, noise, same

# By name, so that mypy finds the same with or without PyTorch installed.
torch: Any = importlib.import_module("torch")

COUNT = 8


class Pairs:
    def __init__(self) -> None:
        self.haze = Haze(strength=STRENGTH, threads=2)
        self.augment = RandomHaze(p=1, rng=0, strength=(0.01, 0.02))

    def __len__(self) -> int:
        return COUNT

    def __getitem__(self, index: int) -> tuple[Sample, Array]:
        return self.haze.sample(noise(3), index), self.augment(noise(3))


def two_epochs(method: str, persistent: bool) -> list[bytes]:
    torch.manual_seed(0)
    pairs = Pairs()
    expected = np.stack([pairs[index][0].flow for index in range(COUNT)])
    loader = torch.utils.data.DataLoader(
        pairs, 2, num_workers=2, multiprocessing_context=method, persistent_workers=persistent
    )
    frames = []
    for _ in range(2):
        samples, augmented = zip(*loader)
        assert same(torch.cat([sample.flow for sample in samples]).numpy(), expected)
        frames += [frame.numpy().tobytes() for frame in torch.cat(augmented)]
    return frames


@pytest.mark.parametrize("persistent", [False, True])
def test_a_loader_repeats_no_draw_and_follows_its_seed(persistent: bool) -> None:
    forked = two_epochs("fork", persistent)
    assert len(set(forked)) == 2 * COUNT
    assert two_epochs("spawn", persistent) == forked


def test_tensors() -> None:
    haze = Haze(strength=STRENGTH)
    channels_first: Any = torch.rand(3, HEIGHT, WIDTH)
    frame = haze.apply(channels_first.permute(1, 2, 0), torch.tensor(1.0))
    assert same(frame, haze.apply(channels_first.permute(1, 2, 0).contiguous().numpy(), 1))
    assert torch.from_numpy(frame).permute(2, 0, 1).is_contiguous()
    assert repr(Haze(seed=torch.tensor(3))) == repr(Haze(seed=3))
    with pytest.raises(ValueError, match="puts the channels last"):
        haze.apply(channels_first)
    with pytest.raises(TypeError, match="requires grad"):
        haze.apply(torch.rand(8, 8, requires_grad=True))
    with pytest.raises(TypeError, match="BFloat16"):
        haze.apply(torch.rand(8, 8, dtype=torch.bfloat16))


def test_the_manuals_loader(tmp_path: Path) -> None:
    (tmp_path / "train.py").write_text(examples(with_pytorch=True))
    subprocess.run([sys.executable, tmp_path / "train.py"], check=True)
