"""Parameters, presets, scenes and ground truth."""
import copy
import pickle
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import hazegen
from hazegen import Haze
from pictures import HEIGHT, ONE_RAY, STRENGTH, WIDTH, Array, bilinear, coordinates, noise, same


def frame(preset: Any = None, **parameters: Any) -> Array:
    parameters.setdefault("strength", STRENGTH)
    return Haze(preset, **parameters).apply(noise(3), 0.5)


@pytest.mark.parametrize(
    "name, value, text",
    [
        ("strength", {0: 0, 1: 0.01}, "0:0,1:0.01"),
        ("strength", [(0, 0), (1, "2px")], "0:0,1:2px"),
        ("strength", np.array([[0, 0], [1, 0.01]]), "0:0,1:0.01"),
        ("boil_time", {1: 30}, "30"),
        ("diffusion", np.float32(0.05), "0.05"),
        ("shutter", Fraction(1, 4), "1/4"),
        ("seed", np.uint32(2**32 - 1), "4294967295"),
        ("mask_invert", np.True_, "true"),
        ("plume", {"x": 0.3, "y": {0: 0.1, 1: 0.4}}, "x=0.3 y=0:0.1,1:0.4"),
        ("plume", [{"x": 0.3}, "x=0.7"], "x=0.3\nx=0.7"),
    ],
)
def test_a_value_means_its_text(name: str, value: Any, text: str) -> None:
    assert same(frame(**{name: value}), frame(**{name: text}))
    assert not same(frame(**{name: value}), frame())


def test_a_colour_is_three_numbers() -> None:
    red = frame("fire", plume_tint=1, tint_colour=(1, 0, 0))
    assert same(red, frame("fire", plume_tint=1, tint_colour="#ff0000"))
    assert not same(red, frame("fire", plume_tint=1))


def test_keyframes_follow_the_time() -> None:
    rising = Haze(strength={0: 0, 2: 0.02}, **ONE_RAY)
    assert same(rising.apply(noise(3), 0), noise(3))
    assert same(rising.apply(noise(3), 1), Haze(strength=0.01, **ONE_RAY).apply(noise(3), 1))


def test_a_loop_repeats() -> None:
    haze = Haze(strength=STRENGTH, loop=True, duration=2, fps=Fraction(25))
    assert same(haze.apply(noise(3), 0.5), haze.apply(noise(3), 2.5))


@pytest.mark.parametrize(
    "arguments, error, cause",
    [
        ({"strenght": 1}, TypeError, "unknown parameter 'strenght'; did you mean 'strength'"),
        ({"strenght": None}, TypeError, "unknown parameter"),
        ({"codec": "h264"}, TypeError, "no effect on arrays"),
        ({"input": "photo.jpg"}, TypeError, "no effect on arrays"),
        ({"size": "64x64"}, TypeError, "no effect on arrays"),
        ({"depth_far": 80}, TypeError, "no effect on arrays"),
        ({"strength": 1}, ValueError, "^strength takes a number from 0 to 0.25"),
        ({"strength": float("nan")}, ValueError, "^strength takes"),
        ({"strength": 10**400}, ValueError, "^strength takes"),
        ({"strength": True}, TypeError, "^strength takes .* not True"),
        ({"strength": (0.001, 0.002)}, TypeError, "RandomHaze takes ranges"),
        ({"strength": {}}, TypeError, "keyframes as"),
        ({"strength": {1: 0, 0: 0}}, ValueError, "in order of time"),
        ({"seed": 1.5}, ValueError, "^seed takes a whole number"),
        ({"seed": -1}, ValueError, "^seed takes a whole number"),
        ({"scale": {0: 1, 1: 2}}, ValueError, "cannot have keyframes"),
        ({"inner_scale": 0.5}, ValueError, "^inner_scale takes a number up to outer_scale"),
        ({"haze": "--fog"}, ValueError, "^haze takes one of .* not '--fog'"),
        ({"haze": "\ud800"}, ValueError, "^haze takes one of"),
        ({"haze": 3}, TypeError, "^haze takes one of"),
        ({"mask": np.zeros((4, 4))}, TypeError, "an array goes in mask_image"),
        ({"sun_colour": (255, 0, 0)}, ValueError, "^sun_colour takes"),
        ({"sun_colour": (1, 0)}, TypeError, "^sun_colour takes"),
        ({"plume": {"z": 1}}, ValueError, "a plume takes"),
        ({"plume": [3]}, TypeError, "^plume takes"),
        ({"threads": 0}, ValueError, "threads takes a whole number from 1"),
        ({"threads": 1.5}, TypeError, "threads takes a whole number"),
        ({"preset": "fier"}, ValueError, "did you mean 'fire'"),
        ({"preset": "missing.toml"}, ValueError, "No such file"),
        ({"preset": "missing\udcff.toml"}, ValueError, "No such file"),
        ({"preset": Path("fire")}, ValueError, "No such file"),
        ({"preset": 3}, TypeError, "preset takes a name"),
    ],
)
def test_a_bad_argument_gives_its_cause(arguments: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        Haze(**arguments)


@pytest.mark.parametrize(
    "time, error", [(-1, ValueError), (np.nan, ValueError), (1e9, ValueError), ("1", TypeError)]
)
def test_a_bad_time_is_refused(time: Any, error: type[Exception]) -> None:
    with pytest.raises(error, match="time takes a number from 0 to"):
        Haze().apply(noise(3), time)


def test_every_preset_draws() -> None:
    assert {"noon", "fire"} < set(hazegen.PRESETS)
    for preset in hazegen.PRESETS:
        assert Haze(preset).render(48, 27).std() > 10, preset


def test_presets_are_layered_under_the_keywords(tmp_path: Path) -> None:
    file = tmp_path / "left \udcff.toml"
    file.write_text("plume-x = 0.2\nplume-y = 0.9\n")
    assert same(frame(["fire", file], plume_y=0.1), frame("fire", plume_x=0.2, plume_y=0.1))


def test_a_presets_matte_file_is_never_ignored(tmp_path: Path) -> None:
    (tmp_path / "look.toml").write_text('mask-image = "road.png"\n')
    haze = Haze(tmp_path / "look.toml")
    with pytest.raises(ValueError, match="road.png.*pass it as mask_image=array"):
        haze.apply(noise(3))
    image, matte = noise(3), noise()
    assert same(haze.apply(image, mask_image=matte), Haze().apply(image, mask_image=matte))


def test_replace_changes_only_the_copy() -> None:
    first = Haze("fire", strength=STRENGTH, seed=3)
    second = first.replace(seed=None, plume_x=0.3)
    assert same(second.apply(noise(3), 0.5), frame("fire", plume_x=0.3))
    assert same(first.apply(noise(3), 0.5), frame("fire", seed=3))
    assert repr(second) == "Haze('fire', strength='0.02', plume_x='0.3')"


def test_a_pickle_does_not_need_the_preset_file(tmp_path: Path) -> None:
    file = tmp_path / "look.toml"
    file.write_text("strength = [[0, 0], [1, 0.02]]\n[[plume]]\nx = 0.3\n")
    haze = Haze(file, seed=5, holdout=noise() > 200, threads=2)
    expected = haze.apply(noise(3), 0.5)
    file.unlink()
    for other in pickle.loads(pickle.dumps(haze)), copy.deepcopy(haze):
        assert same(other.apply(noise(3), 0.5), expected)
        assert repr(other) == repr(haze)


def test_a_scene_in_each_depth() -> None:
    haze = Haze("sunset")
    floats = haze.render(WIDTH, HEIGHT, 1, dtype=np.float32)
    assert floats.shape == (HEIGHT, WIDTH, 3)
    for dtype, white in (np.uint8, 255), (np.uint16, 65535):
        assert np.abs(haze.render(WIDTH, HEIGHT, 1, dtype=dtype) / white - floats).max() < 2 / 255


@pytest.mark.parametrize(
    "arguments, error, cause",
    [
        ({"width": 0, "height": 4}, ValueError, "width takes a whole number from 1 to 16384"),
        ({"width": 4, "height": 4.5}, TypeError, "height takes a whole number"),
        ({"width": 16384, "height": 16384}, ValueError, "their product at most"),
        ({"width": 4, "height": 4, "dtype": float}, TypeError, "not float64"),
    ],
)
def test_a_bad_frame_is_refused(arguments: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        Haze().render(**arguments)


def test_the_ground_truth_describes_the_frame() -> None:
    clean = coordinates(96, 128)
    haze = Haze(strength=0.01, scale=10, blur=0.01, filter="linear")
    frame, tilt, flow, inverse_flow, valid = haze.sample(clean, 1)
    assert same(frame, haze.apply(clean, 1))
    assert not same(frame, tilt)
    assert valid.dtype == bool and 0.8 < valid.mean() < 1
    assert flow.std() > 0.5
    assert np.abs(tilt[..., :2] - clean[..., :2] - flow)[valid].max() < 0.02
    back = bilinear(flow, (clean[..., :2] + inverse_flow)[valid])
    assert np.abs(inverse_flow[valid] + back).max() < 0.003
    # Beside the border, bilinear taps include pixels that looked outside and were mirrored.
    seen = clean[..., :2] + flow
    looked_outside = ((seen < 0) | (seen > [127, 95])).any(axis=-1, keepdims=True)
    sources = (clean[..., :2] + inverse_flow)[valid]
    is_inside = bilinear(looked_outside.astype(float), sources)[:, 0] == 0
    assert is_inside.mean() > 0.95
    assert np.abs(bilinear(tilt, sources) - clean[valid])[is_inside].max() < 0.02
