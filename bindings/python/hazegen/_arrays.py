"""Checks the arrays that users pass. An image is never copied here."""
from collections.abc import Mapping
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hazegen import _native, _table


class HasArrayInterface(Protocol):
    """Such as a PIL image."""

    @property
    def __array_interface__(self) -> Any:
        ...


Array: TypeAlias = NDArray[Any]
ImageLike: TypeAlias = ArrayLike | HasArrayInterface

_SAMPLE_TYPES = (np.uint8, np.uint16, np.float32)
# PIL's other modes, such as P and CMYK, would pass for grey or RGBA once they were arrays.
_PIL_MODES = ("1", "L", "LA", "RGB", "RGBA", "I", "F")
# Resizing a float matte can overshoot its range by this much. The engine clamps it.
_MATTE_OVERSHOOT = 0.25


def as_array(name: str, value: Any) -> Array:
    if value is None or isinstance(value, (str, bytes)) or hasattr(value, "__fspath__"):
        raise TypeError(f"{name} takes an array, not {value!r:.80}; this module reads no pictures")
    try:
        return np.asarray(value)
    except (RuntimeError, TypeError, ValueError) as error:
        raise TypeError(f"{name} cannot be made an array: {error}") from error


def as_pixels(name: str, value: Any) -> Array:
    if hasattr(value, "getbands") and value.mode.split(";")[0] not in _PIL_MODES:
        raise ValueError(f"{name} is in PIL's mode {value.mode}; convert it to L, RGB or RGBA")
    return as_array(name, value)


def as_image(name: str, value: Any) -> Array:
    image = as_pixels(name, value)
    check_dtype(name, image.dtype)
    check_shape(name, image.shape)
    return image


def check_dtype(name: str, dtype: np.dtype[Any]) -> None:
    if dtype.type not in _SAMPLE_TYPES:
        raise TypeError(f"{name} must be uint8, uint16 or float32, not {dtype}")


def check_shape(name: str, shape: tuple[int, ...]) -> None:
    if len(shape) != 2 and not (len(shape) == 3 and 1 <= shape[2] <= 4):
        is_channels_first = len(shape) == 3 and 1 <= shape[0] <= 4
        hint = "; np.moveaxis(image, 0, -1) puts the channels last" if is_channels_first else ""
        raise ValueError(
            f"{name} must be (height, width) or (height, width, 1 to 4 channels), not {shape}{hint}"
        )
    height, width = shape[:2]
    if not 0 < height * width <= _native.MAX_PIXELS or max(height, width) > _native.MAX_SIDE:
        raise ValueError(
            f"{name} is {width}x{height}; each side must be from 1 to {_native.MAX_SIDE}, "
            f"and their product at most {_native.MAX_PIXELS}"
        )


def check_output(out: object, image: Array) -> None:
    if not isinstance(out, np.ndarray) or out.dtype != image.dtype:
        given = out.dtype if isinstance(out, np.ndarray) else type(out).__name__
        raise TypeError(f"out must be a NumPy array of the image's {image.dtype}, not {given}")
    if out.shape != image.shape:
        raise ValueError(f"out must have the image's shape {image.shape}, not {out.shape}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")


def as_matte(name: str, value: Any) -> Array:
    """A matte is not handed back, so it may also be bool or any float."""
    matte = as_pixels(name, value)
    if matte.dtype.kind in "iu" and name != _table.OVERLAY and matte.max(initial=0) == 1:
        raise ValueError(
            f"{name} holds only 0 and 1, which is nearly black in {matte.dtype}; "
            f"for a segmentation mask, pass {name}=array > 0"
        )
    if matte.dtype.kind in "bf":
        matte = matte.astype(np.float32, copy=False)
    matte = as_image(name, matte)
    if matte.dtype.kind == "f" and matte.shape[2:] in ((), (1,)):
        low, high = matte.min(), matte.max()
        if not -_MATTE_OVERSHOOT <= low <= high <= 1 + _MATTE_OVERSHOOT:
            raise ValueError(f"a float {name} must run from 0 to 1, not from {low} to {high}")
    return matte


def given_mattes(mattes: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords of a call that are not None."""
    for name in mattes.keys() - _table.MATTES.keys():
        raise TypeError(f"a call takes the mattes {', '.join(_table.MATTES)}, not {name!r}")
    return {name: value for name, value in mattes.items() if value is not None}


def as_mattes(mattes: Mapping[str, Any]) -> dict[str, Array]:
    return {name: as_matte(name, value) for name, value in given_mattes(mattes).items()}
