"""One look, on images or on a scene."""
import inspect
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hazegen import _arrays, _native, _table, _values
from hazegen._arrays import Array, ImageLike
from hazegen._engines import Engines
from hazegen._notices import warn_of_inactive
from hazegen._values import Preset


class Sample(NamedTuple):
    """A frame with its ground truth. Flows are (height, width, 2): x and y in pixels, y down."""

    #: What `Haze.apply` returns.
    frame: Array
    #: The image warped by `flow`, with no blur or other optics.
    tilt: Array
    #: tilt[y, x] = image[y + dy, x + dx]
    flow: NDArray[np.float32]
    #: image[y, x] = tilt[y + dy, x + dx]
    inverse_flow: NDArray[np.float32]
    #: (height, width): False where the warp folds or leaves the picture.
    valid: NDArray[np.bool_]


class Haze:
    """One look. A frame depends only on it, the image and the time.

    `preset` is a built-in name or a TOML file, or a list of them to layer. The keywords go on top:
    they are the command line's flags with `_` for `-`, and each also takes its flag's text.
    Keyframes are `{time: value}`. A matte given here is used by each call that gives none.
    `threads` is how many threads draw one frame.
    """

    def __init__(
        self,
        preset: Preset | Sequence[Preset] | None = None,
        *,
        threads: int = 1,
        **parameters: Any,
    ) -> None:
        presets = [] if preset is None else _values.as_list(preset)
        self._threads = int(_values.number("threads", threads, 1, _native.MAX_THREADS, whole=True))
        self._preset = preset
        # Files are read now, so that a copy in another process does not need them.
        self._preset_values = [value for each in presets for value in _values.preset_values(each)]
        self._texts: dict[str, bytes] = {}
        self._mattes: dict[str, Array] = {}
        self._load_presets()
        self._set(parameters)

    def replace(self, **parameters: Any) -> "Haze":
        """A copy with these parameters changed. It shares a baked scene and spare memory."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), _texts=dict(self._texts), _mattes=dict(self._mattes))
        other._set(parameters)
        return other

    def apply(
        self,
        image: ImageLike,
        time: float = 0,
        *,
        out: Array | None = None,
        **mattes: ImageLike | None,
    ) -> Array:
        """Puts the haze at `time`, in seconds, on an image, and returns an array like it.

        The image is uint8, uint16 or float32, and (height, width) or (height, width, channels):
        grey, grey and alpha, RGB or RGBA. `out` receives the frame, and may be the image itself.
        """
        pixels = _arrays.as_image("image", image)
        if out is None:
            out = np.empty_like(pixels)
        else:
            _arrays.check_output(out, pixels)
        inputs = {"image": pixels, **_arrays.as_mattes(mattes)}
        self._draw_with_notices(time, inputs, {"frame": out})
        return out

    def sample(self, image: ImageLike, time: float = 0, **mattes: ImageLike | None) -> Sample:
        """The frame that `apply` gives, with its ground truth."""
        pixels = _arrays.as_image("image", image)
        height, width = pixels.shape[:2]
        outputs: dict[str, Array] = {
            "frame": np.empty_like(pixels),
            "tilt": np.empty_like(pixels),
            "flow": np.empty((height, width, 2), np.float32),
            "inverse_flow": np.empty((height, width, 2), np.float32),
            "valid": np.empty((height, width), np.float32),
        }
        self._draw_with_notices(time, {"image": pixels, **_arrays.as_mattes(mattes)}, outputs)
        outputs["valid"] = outputs["valid"].astype(bool)
        return Sample(**outputs)

    def render(
        self,
        width: int,
        height: int,
        time: float = 0,
        *,
        dtype: DTypeLike = np.uint8,
        **mattes: ImageLike | None,
    ) -> Array:
        """Draws the scene at `time`, in seconds, as (height, width, 3) RGB."""
        shape = (
            int(_values.number("height", height, 1, _native.MAX_SIDE, whole=True)),
            int(_values.number("width", width, 1, _native.MAX_SIDE, whole=True)),
            3,
        )
        _arrays.check_shape("the frame", shape)
        _arrays.check_dtype("the frame", np.dtype(dtype))
        frame = np.empty(shape, dtype)
        self._draw_with_notices(time, _arrays.as_mattes(mattes), {"frame": frame})
        return frame

    def __repr__(self) -> str:
        arguments = [] if self._preset is None else [repr(self._preset)]
        arguments += [f"{name}={text.decode()!r}" for name, text in self._texts.items()]
        arguments += [f"{name}=<array {matte.shape}>" for name, matte in self._mattes.items()]
        arguments += [] if self._threads == 1 else [f"threads={self._threads}"]
        return f"Haze({', '.join(arguments)})"

    def __getstate__(self) -> dict[str, Any]:
        native = ("_preset_settings", "_settings", "_engines")
        return {name: value for name, value in vars(self).items() if name not in native}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._load_presets()
        self._set({})

    def _load_presets(self) -> None:
        self._preset_settings = _native.Settings().with_values(self._preset_values)
        self._engines = Engines()
        last = {name.replace("-", "_"): text for name, text in self._preset_values}
        self._matte_files = {name: last[name] for name in _table.MATTES if last.get(name)}

    def _set(self, parameters: Mapping[str, Any]) -> None:
        for name, value in parameters.items():
            if value is None:
                if name not in _table.MATTES:
                    _table.find(name)
                self._texts.pop(name, None)
                self._mattes.pop(name, None)
            elif name in _table.MATTES:
                self._mattes[name] = _arrays.as_matte(name, value)
            else:
                self._texts[name] = _values.text(name, value)
        self._settings = self._preset_settings.with_values(list(self._texts.items()))
        self._settings.check()
        self._noticed: set[tuple[str, ...]] = set()

    def _inactive(self, names: Iterable[str], inputs: Iterable[str]) -> dict[str, str]:
        return self._settings.inactive(list(names), [*self._mattes, *inputs])

    def _draw_with_notices(
        self, time: float, inputs: Mapping[str, Array], outputs: Mapping[str, Array]
    ) -> None:
        # Only a call shows whether there is an image, and which mattes.
        if tuple(inputs) not in self._noticed:
            warn_of_inactive(self._inactive(self._texts, inputs))
            self._noticed.add(tuple(inputs))
        self._draw(time, inputs, outputs)

    def _draw(self, time: float, inputs: Mapping[str, Array], outputs: Mapping[str, Array]) -> None:
        seconds = _values.number("time", time, 0, _native.MAX_TIME)
        inputs = {**self._mattes, **inputs}
        for name in self._matte_files.keys() - inputs.keys():
            raise ValueError(
                f"the preset names the file {os.fsdecode(self._matte_files[name])!r}, and this "
                f"module reads no pictures; pass it as {name}=array"
            )
        in_machine_order = {
            name: array if array.dtype.isnative else array.astype(array.dtype.type)
            for name, array in inputs.items()
        }
        engine = self._engines.for_image(inputs.get("image"))
        engine.draw(self._settings, seconds, in_machine_order, outputs, self._threads)
        for array in outputs.values():
            if not array.dtype.isnative:
                array.byteswap(inplace=True)


Haze.__doc__ = f"{inspect.cleandoc(Haze.__doc__ or '')}\n\n{_table.describe()}"
