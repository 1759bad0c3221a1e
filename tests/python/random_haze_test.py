"""The augmentation: its draws, and what moves together."""
import pickle
from typing import Any

import numpy as np
import pytest
from PIL import Image  # type: ignore[import]

from hazegen import Haze, LogUniform, RandomHaze
from pictures import HEIGHT, ONE_RAY, STRENGTH, WIDTH, bilinear, coordinates, noise, same

TINY = np.zeros((2, 2), np.uint8)


def always(**parameters: Any) -> RandomHaze:
    defaults: dict[str, Any] = {"p": 1, "rng": 0, "strength": STRENGTH}
    return RandomHaze(**defaults | parameters)


def draws(name: str, count: int = 200, **parameters: Any) -> list[Any]:
    augment = always(**parameters)
    return [(augment.transform(TINY).parameters or {})[name] for _ in range(count)]


@pytest.mark.parametrize("haze", ["turbulence", "sine", "voronoi", "fbm", "plume"])
def test_each_call_is_new(haze: str) -> None:
    augment = always(haze=haze)
    assert len({augment(noise(3)).tobytes() for _ in range(10)}) == 10


def test_a_generator_repeats_the_draws() -> None:
    first = always(rng=np.random.default_rng(5), wind=(0, 1), rise=(0, 1))
    second = always(rng=5, rise=(0, 1), wind=(0, 1))
    expected = first(noise(3))
    assert same(second(noise(3), rng=np.random.default_rng(5)), expected)
    assert same(second(noise(3)), expected)
    assert same(pickle.loads(pickle.dumps(first))(noise(3)), first(noise(3)))
    assert not same(always(rng=None)(noise(3)), always(rng=None)(noise(3)))


def test_the_drawn_parameters_repeat_the_frame() -> None:
    augment = always(preset=["fire", "dungeon"], strength=("1px", "2px"), holdout=noise() > 200)
    for _ in range(4):
        result = augment.transform(noise(3))
        assert result.parameters is not None
        assert same(Haze(**result.parameters).apply(noise(3), result.time), result.image)


def test_p_is_the_chance() -> None:
    for p, least, most in (0, 0, 0), (0.25, 80, 120), (1, 400, 400):
        augment = always(p=p)
        assert least <= sum(bool(augment.transform(TINY).parameters) for _ in range(400)) <= most


def test_a_skipped_draw_gives_copies() -> None:
    image, labels = noise(3)[::-1], noise()
    result = always(p=0).transform(image, masks=[labels], points=[[3, 4], [-9, 4]])
    assert same(result.image, image) and not np.shares_memory(result.image, image)
    assert same(result.masks[0], labels) and not np.shares_memory(result.masks[0], labels)
    assert result.points.tolist() == [[3, 4], [-9, 4]]
    assert result.visible.tolist() == [True, False]
    assert result.parameters is None


def test_the_kinds_of_draw() -> None:
    uniform = draws("strength", strength=[0.001, 0.1])
    assert 0.001 <= min(uniform) and max(uniform) <= 0.1 and 0.04 < np.median(uniform) < 0.06
    log = draws("strength", strength=LogUniform(0.001, 0.1))
    assert 0.001 <= min(log) and max(log) <= 0.1 and 0.007 < np.median(log) < 0.014
    pixels = [float(text.removesuffix("px")) for text in draws("blur", blur=("0.01px", ".02px"))]
    assert 0.01 <= min(pixels) < max(pixels) <= 0.02
    assert set(draws("seed", seed=(1, 3))) == {1, 2, 3}
    assert set(draws("seed", 5, seed=7)) == {7}
    assert set(draws("edge", edge=["clamp", "wrap"])) == {"clamp", "wrap"}
    assert set(draws("mask_invert", mask_invert=[True, False])) == {True, False}
    assert set(draws("preset", 30, preset=["fire", "jet"])) == {"fire", "jet"}
    assert set(draws("direction", direction=lambda rng: rng.choice([0, 90]))) == {0, 90}
    assert draws("strength", 1, strength=[(0, 0), (1, 0.01)]) == [[(0, 0), (1, 0.01)]]
    assert always(time=2).transform(TINY).time == 2


def test_a_combination_that_is_not_allowed_is_drawn_again() -> None:
    assert 0.09 < max(draws("inner_scale", inner_scale=(0.05, 0.2), outer_scale=0.1)) <= 0.1
    in_pixels = always(inner_scale=("1px", "9px"), outer_scale="5px")
    for _ in range(20):
        drawn = in_pixels.transform(noise()).parameters or {}
        assert float(drawn["inner_scale"].removesuffix("px")) <= 5


@pytest.mark.parametrize(
    "arguments, error, cause",
    [
        ({"p": 2}, ValueError, "p takes a number from 0 to 1"),
        ({"p": "half"}, TypeError, "p takes a number"),
        ({"rng": "x"}, TypeError, "rng takes a numpy.random.Generator"),
        ({"rng": -1}, ValueError, "rng takes a numpy.random.Generator"),
        ({"time": (-1, 1)}, ValueError, "time takes a number"),
        ({"strength": (0.02, 0.01)}, ValueError, r"range as \(low, high\)"),
        ({"strength": (0, 0.2501)}, ValueError, "^strength takes a number from 0 to 0.25"),
        ({"strength": (0.001, "3px")}, ValueError, "one unit at both ends"),
        ({"strength": (0, 0.1, 0.2)}, TypeError, "^strength takes"),
        ({"strength": lambda rng: 3}, ValueError, "^strength takes"),
        ({"seed": (0.5, 2)}, ValueError, "^seed takes a whole number"),
        ({"haze": ["sine", "fog"]}, ValueError, "not 'fog'"),
        ({"haze": []}, ValueError, "empty list"),
        ({"preset": []}, ValueError, "empty list"),
        ({"strenght": (0, 1)}, TypeError, "did you mean 'strength'"),
        ({"inner_scale": (0.5, 0.6)}, ValueError, "none of .* draws .* up to outer_scale"),
    ],
)
def test_bad_arguments_fail_at_once(arguments: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        RandomHaze(**arguments)


def test_log_uniform_needs_positive_ends() -> None:
    with pytest.raises(ValueError, match="0 < low <= high"):
        LogUniform(0, 1)


@pytest.mark.parametrize("edge", ["mirror", "clamp"])
def test_masks_follow_the_image(edge: str) -> None:
    clean = coordinates()
    labels = clean[..., :2].astype(np.int64)
    augment = always(strength=0.05, filter="linear", edge=edge, **ONE_RAY)
    result = augment.transform(clean, masks=[labels, labels[..., 0] > 20])
    assert result.masks[0].dtype == np.int64
    assert np.abs(result.masks[0] - labels).max() > 3
    assert np.abs(result.masks[0] - result.image[..., :2]).max() < 0.51
    assert same(result.masks[1], result.masks[0][..., 0] > 20)


def test_masks_wrap_with_the_image() -> None:
    labels = coordinates()[..., 0].astype(np.uint8)
    result = always(strength=0.1, edge="wrap").transform(noise(), masks=[labels])
    assert result.masks[0][:, 0].max() > WIDTH - 10 or result.masks[0][:, -1].min() < 10


def test_a_palette_mask_keeps_its_indices() -> None:
    labels = Image.fromarray(noise() // 64).convert("P")
    assert set(always().transform(noise(3), masks=[labels]).masks[0].flat) == {0, 1, 2, 3}


def test_points_follow_the_image() -> None:
    points = np.random.default_rng(0).uniform(15, 80, (50, 2))
    augment = always(scale=10, filter="linear", **ONE_RAY)
    result = augment.transform(coordinates(96, 128), points=points)
    assert result.visible.all()
    assert np.abs(result.points - points).mean() > 1
    assert np.abs(bilinear(result.image, result.points)[:, :2] - points).max() < 0.06


def test_points_that_are_missing_or_outside() -> None:
    result = always().transform(noise(), points=np.array([[np.nan, 1], [-100, 5]]))
    assert np.isnan(result.points[0, 0]) and not result.visible.any()
    assert always().transform(noise(), points=[]).points.shape == (0, 2)


def test_a_clip_has_one_draw_that_moves_with_time() -> None:
    clip = np.stack([noise(3, seed=seed) for seed in range(3)])
    labels, holdouts = clip[..., 0], clip[..., 1] > 200
    points = np.full((3, 1, 2), 20)
    result = always(fps=10).transform(clip, masks=[labels], points=points, holdout=holdouts)
    assert result.parameters is not None
    for frame in range(3):
        alone = RandomHaze(p=1, time=result.time + frame / 10, **result.parameters).transform(
            clip[frame], masks=[labels[frame]], points=points[frame], holdout=holdouts[frame]
        )
        assert same(result.image[frame], alone.image)
        assert same(result.masks[0][frame], alone.masks[0])
        assert same(result.points[frame], alone.points)
        assert same(result.visible[frame], alone.visible)


def test_a_list_of_images_is_a_clip() -> None:
    frames = [noise(seed=seed) for seed in range(3)]
    assert same(always()(frames), always()(np.stack(frames)[..., None])[..., 0])


@pytest.mark.parametrize("p", [0, 1])
@pytest.mark.parametrize(
    "arguments, error, cause",
    [
        ({"image": noise(dtype=float)}, TypeError, "not float64"),
        ({"image": []}, ValueError, "no frames"),
        ({"image": [noise(), noise(3)]}, ValueError, "must be alike"),
        ({"image": np.zeros((2, 3, 8, 8), np.uint8)}, ValueError, "puts the channels last"),
        ({"masks": noise()}, TypeError, r"masks=\[labels\]"),
        ({"masks": [noise().T]}, ValueError, rf"must start with \({HEIGHT}, {WIDTH}\)"),
        ({"points": [[1, 2, 3]]}, ValueError, "x and y as their last axis"),
        ({"points": [["a", "b"]]}, TypeError, "must be numbers"),
        ({"image": [noise()] * 3, "points": [[[1, 2]]]}, ValueError, r"start with \(3,\)"),
        ({"holdout": noise()[1:]}, ValueError, "shape of holdout"),
        ({"mask": noise()}, TypeError, "not 'mask'"),
    ],
)
def test_a_bad_call_is_refused_even_if_skipped(
    p: float, arguments: Any, error: type[Exception], cause: str
) -> None:
    with pytest.raises(error, match=cause):
        always(p=p).transform(**{"image": noise(3)} | arguments)
