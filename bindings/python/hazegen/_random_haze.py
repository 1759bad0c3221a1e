"""The augmentation: a new look for each call."""
import inspect
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hazegen import _arrays, _draws, _native, _table, _values
from hazegen._arrays import Array, ImageLike
from hazegen._draws import Draw
from hazegen._frames import Frames
from hazegen._haze import Haze
from hazegen._native import Type
from hazegen._notices import warn_of_inactive
from hazegen._process_rng import ProcessRng, as_generator
from hazegen._values import Preset

# Ranges may overlap so that some of their combinations are not allowed.
_MOST_ATTEMPTS = 1000
# A keyword is warned of if it acts on none of this many looks.
_TRIAL_LOOKS = 200


class Augmented(NamedTuple):
    """An image or a clip after one draw, with its annotations."""

    image: Array
    #: Each mask, with its own dtype and values.
    masks: list[Array]
    #: Where each point now appears.
    points: NDArray[np.float64]
    #: False for a point that is outside the picture, or hidden in a fold.
    visible: NDArray[np.bool_]
    #: `Haze(**parameters).apply(image, time)` repeats the draw. None if `p` skipped it.
    parameters: dict[str, Any] | None
    time: float


class _Look(NamedTuple):
    haze: Haze
    parameters: dict[str, Any]
    time: float


class RandomHaze:
    """An augmentation: each call draws a new look, and applies it with probability `p`.

    The keywords are those of `Haze`. A number may also be a range `(low, high)` or a `LogUniform`,
    a name or a preset may be a list to choose from, and anything may be a function of a
    `numpy.random.Generator`. `seed` and `time` are drawn unless they are fixed.

    `rng` is a generator or a seed. In a worker process a new generator takes its place, so that no
    two workers or epochs repeat each other; in PyTorch's it follows `rng` and `torch.manual_seed`.
    """

    def __init__(
        self,
        preset: Preset | Sequence[Preset] | None = None,
        *,
        p: float = 0.5,
        time: float | Sequence[float] | Draw = (0, 100),
        rng: np.random.Generator | int | None = None,
        threads: int = 1,
        **parameters: Any,
    ) -> None:
        self._p = _values.number("p", p, 0, 1)
        self._rng = ProcessRng(rng)
        self._given = [name for name in _table.PARAMETERS if parameters.get(name) is not None]
        self._noticed: set[tuple[str, ...]] = set()
        if parameters.get("seed") is None:
            parameters["seed"] = (0, int(_table.find("seed").max))

        self._time = _draws.as_draw("time", Type.NUMBER, time) or _draws.OneOf([time])
        for value in _draws.extremes(self._time):
            _values.number("time", value, 0, _native.MAX_TIME)

        # In order of name, so that the order of the keywords does not change the draws.
        self._draws: dict[str, Draw] = {}
        self._fixed: dict[str, Any] = {}
        for name, value in sorted(parameters.items()):
            kind = Type.PATH if name in _table.MATTES else _table.find(name).type
            if draw := _draws.as_draw(name, kind, value):
                self._draws[name] = draw
            else:
                self._fixed[name] = value
            for each in _draws.extremes(draw) if draw else [value]:
                _check_alone(name, each)

        presets = _values.as_list(preset)
        if not presets:
            raise ValueError("preset has an empty list to choose from")
        self._presets = _draws.OneOf([(each, Haze(each, threads=threads)) for each in presets])
        self._draw_look(np.random.default_rng(0), None)

    def __call__(
        self,
        image: ImageLike | Sequence[ImageLike],
        *,
        rng: np.random.Generator | int | None = None,
        **mattes: ImageLike | None,
    ) -> Array:
        """The `image` that `transform` gives."""
        return self.transform(image, masks=(), points=None, rng=rng, **mattes).image

    def transform(
        self,
        image: ImageLike | Sequence[ImageLike],
        *,
        masks: Sequence[ImageLike] = (),
        points: ArrayLike | None = None,
        rng: np.random.Generator | int | None = None,
        **mattes: ImageLike | None,
    ) -> Augmented:
        """Applies one draw to an image or a clip, and to its masks and points.

        A clip is (frames, height, width, channels) or a list of images, at `fps`. Its masks, points
        and mattes have the frames as their first axis too. Masks are of any dtype, and are never
        blended. Points are (x, y) in pixels from the centre of the top left one. `rng` is used for
        this call alone, in place of the augmentation's own.
        """
        clean = Frames.of(image, masks, points, mattes)
        inputs = ("image", *clean.mattes[0])
        if inputs not in self._noticed:
            warn_of_inactive(self._never_active(inputs))
            self._noticed.add(inputs)
        generator = self._rng.get() if rng is None else as_generator(rng)
        if generator.random() >= self._p:
            return Augmented(*clean.unchanged(), None, 0.0)
        haze, parameters, time = self._draw_look(generator, clean.images.shape[1:3])
        return Augmented(*clean.hazed(haze, time), parameters, time)

    def __repr__(self) -> str:
        presets = [preset for preset, _ in self._presets.values if preset is not None]
        arguments = {"p": self._p, "time": self._time, **self._fixed, **self._draws}
        spelled = [f"{name}={value!r}" for name, value in arguments.items()]
        return f"RandomHaze({', '.join([repr(presets)] + spelled if presets else spelled)})"

    def _never_active(self, inputs: Sequence[str]) -> dict[str, str]:
        rng = np.random.default_rng(0)
        reasons = dict.fromkeys(self._given, "")
        for _ in range(_TRIAL_LOOKS):
            if reasons:
                reasons = self._draw_look(rng, None).haze._inactive(reasons, inputs)
        return reasons

    def _draw_look(self, rng: np.random.Generator, size: tuple[int, ...] | None) -> _Look:
        preset, base = self._presets(rng)
        time = self._time(rng)
        for _ in range(_MOST_ATTEMPTS):
            parameters = self._fixed | {name: draw(rng) for name, draw in self._draws.items()}
            try:
                haze = base.replace(**parameters)
                if size:
                    haze._settings.check_for_image(*size)
            except ValueError as error:
                # Only a bad combination is drawn again. A bad value would bias the draws unseen.
                for name in self._draws:
                    _check_alone(name, parameters[name])
                refusal = error
            else:
                return _Look(haze, {"preset": preset, **parameters}, time)
        raise ValueError(f"none of {_MOST_ATTEMPTS} draws was allowed: {refusal}") from refusal


def _check_alone(name: str, value: Any) -> None:
    if value is None:
        return
    if name in _table.MATTES:
        _arrays.as_matte(name, value)
    else:
        _native.Settings().with_values([(name, _values.text(name, value))])


RandomHaze.__doc__ = f"{inspect.cleandoc(RandomHaze.__doc__ or '')}\n\n{_table.describe()}"
