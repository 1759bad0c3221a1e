"""The module's pixels are the command line's. The program must be on the PATH."""
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from PIL import Image  # type: ignore[import]

import hazegen
from hazegen import Haze
from pictures import HEIGHT, STRENGTH, WIDTH, Array, noise, same

LOOKS: list[dict[str, Any]] = [
    {},
    {"strength": "0:0,1:0.03,smooth", "seed": 7, "dispersion": 0.5},
    {"strength": "1.5px", "mask": "lower"},
    {"preset": "fire", "strength": STRENGTH},
    {"preset": "dungeon"},
    {"preset": "road"},
    {"haze": "atmosphere", "read_noise": 0.01},
]


def run_program(folder: Path, pictures: dict[str, Array], **flags: Any) -> Array:
    """The frame at half a second."""
    for name, pixels in pictures.items():
        flags[name] = f"{name}.png"
        Image.fromarray(pixels).save(folder / flags[name])
    arguments = [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
    subprocess.check_call(["hazegen", "--start=0.5", "--out=frame.png", *arguments], cwd=folder)
    return np.array(Image.open(folder / "frame.png"))


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_a_look_on_a_picture(tmp_path: Path, look: dict[str, Any]) -> None:
    expected = run_program(tmp_path, {"input": noise(3)}, **look)
    assert same(Haze(**look).apply(noise(3), 0.5), expected)


@pytest.mark.parametrize("image", [noise(), noise(4), noise(dtype=np.uint16)])
def test_other_formats(tmp_path: Path, image: Array) -> None:
    expected = run_program(tmp_path, {"input": image}, strength=STRENGTH)
    assert np.array_equal(Haze(strength=STRENGTH).apply(image, 0.5), expected)


@pytest.mark.parametrize("name", ["mask_image", "holdout", "depth"])
def test_mattes(tmp_path: Path, name: str) -> None:
    mattes: dict[str, Any] = {name: noise(seed=1)}
    expected = run_program(tmp_path, {"input": noise(3), **mattes}, strength=STRENGTH)
    assert same(Haze(strength=STRENGTH).apply(noise(3), 0.5, **mattes), expected)


def test_an_overlay(tmp_path: Path) -> None:
    title = noise(4, seed=1)[:20, :30]
    expected = run_program(tmp_path, {"input": noise(3), "overlay": title}, strength=STRENGTH)
    assert same(Haze(strength=STRENGTH).apply(noise(3), 0.5, overlay=title), expected)
    augment = hazegen.RandomHaze(p=1, time=0.5, seed=0, strength=STRENGTH)
    assert same(augment([noise(3)] * 2, overlay=title)[0], expected)


@pytest.mark.parametrize("look", [{}, {"preset": "classic-blue"}, {"preset": "sunset", "seed": 3}])
def test_a_scene(tmp_path: Path, look: dict[str, Any]) -> None:
    expected = run_program(tmp_path, {}, size=f"{WIDTH}x{HEIGHT}", **look)
    assert same(Haze(**look).render(WIDTH, HEIGHT, 0.5), expected)


def test_a_preset_that_the_program_saved(tmp_path: Path) -> None:
    expected = run_program(tmp_path, {"input": noise(3)}, save_preset="look.toml", **LOOKS[1])
    assert same(Haze(tmp_path / "look.toml").apply(noise(3), 0.5), expected)


def test_the_version() -> None:
    words = subprocess.check_output(["hazegen", "--version"], text=True).split()
    assert hazegen.__version__ in words
