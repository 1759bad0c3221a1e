"""Warnings of keywords that change nothing."""
import warnings
from collections.abc import Callable

from hazegen import Haze, NoEffectWarning, RandomHaze
from pictures import noise


def notices(work: Callable[[], object]) -> list[str]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        work()
    assert all(each.category is NoEffectWarning and each.filename == __file__ for each in caught)
    return [str(each.message) for each in caught]


def test_a_keyword_that_does_nothing_is_warned_of_once() -> None:
    haze = Haze(cn2=1e-14, strength=0.01)
    assert notices(lambda: haze.apply(noise())) == ["cn2 has no effect: haze is turbulence"]
    assert notices(lambda: haze.sample(noise())) == []
    assert notices(lambda: haze.replace(haze="atmosphere", cn2=1e-15).apply(noise())) == [
        "strength has no effect: haze is atmosphere"
    ]


def test_the_call_decides_what_acts() -> None:
    assert notices(lambda: Haze(sun_x=0.2).render(16, 9)) == []
    assert len(notices(lambda: Haze(sun_x=0.2).apply(noise()))) == 1
    assert notices(lambda: Haze(depth_invert=True).apply(noise(), depth=noise())) == []
    assert notices(lambda: Haze(depth_invert=True, depth=noise()).apply(noise())) == []
    assert len(notices(lambda: Haze(depth_invert=True).apply(noise()))) == 1


def test_an_augmentation_warns_only_of_what_no_draw_uses() -> None:
    augment = RandomHaze("seeing-medium", p=0, strength=(0, 0.1))
    assert notices(lambda: augment(noise())) == ["strength has no effect: haze is atmosphere"]
    assert notices(lambda: augment(noise())) == []
    mixed = RandomHaze(p=1, haze=["none", "sine", "fbm"], sine_frequency=(50, 100))
    assert notices(lambda: [mixed(noise()) for _ in range(10)]) == []
