"""Turns Python's values into the command line's text, so that the engine checks both alike."""
import numbers
import os
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from hazegen import _native, _table
from hazegen._native import Type

Preset: TypeAlias = str | os.PathLike[str]
Scalar: TypeAlias = float | str
Keyframes: TypeAlias = Mapping[Any, Scalar] | Sequence[tuple[Scalar, Scalar] | list[float]]
Plume: TypeAlias = str | Mapping[str, Scalar | Keyframes]


def plain(value: Any) -> Any:
    """Arrays, tensors and NumPy's scalars as Python's own lists and numbers."""
    if isinstance(value, np.floating):
        return float(str(value))  # A float32's 0.05 is 0.05, and not a little more.
    return value.tolist() if hasattr(value, "tolist") else value


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def is_list(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, (str, bytes))


def as_list(value: Any) -> list[Any]:
    return list(value) if is_list(value) else [value]


def are_numbers(value: Any, count: int) -> bool:
    return is_list(value) and len(value) == count and all(is_number(plain(each)) for each in value)


def number(name: str, value: Any, low: float, high: float, whole: bool = False) -> float:
    """Checks an argument that is not in the table."""
    value = plain(value)
    is_right_type = is_number(value) and (isinstance(value, int) or not whole)
    if is_right_type and low <= value <= high:
        return float(value)
    kind = "a whole number" if whole else "a number"
    raise (ValueError if is_right_type else TypeError)(
        f"{name} takes {kind} from {low:.0f} to {high:.0f}, not {reprlib.repr(value)}"
    )


def preset_values(preset: Preset) -> list[tuple[str, bytes]]:
    """What a built-in preset or a file sets."""
    if not isinstance(preset, (str, os.PathLike)):
        raise TypeError(f"preset takes a name or a file's path, not {reprlib.repr(preset)}")
    name = os.path.expanduser(preset)
    if "\0" in name:
        raise ValueError(f"preset takes a name or a file's path, not {name!r}")
    # A Path is always a file, even if it is spelled like a built-in preset.
    return _native.preset_values(
        os.fsencode(name if isinstance(preset, str) else os.path.join(os.curdir, name))
    )


def text(name: str, value: Any) -> bytes:
    parameter = _table.find(name)
    spelled = _spell(parameter.type, plain(value))
    if spelled is None:
        keyframes = ", or keyframes as {time: value}" if parameter.animatable else ""
        hint = _hint(name, parameter, value)
        raise TypeError(
            f"{name} takes {parameter.accepts}{keyframes}, not {reprlib.repr(value)}{hint}"
        )
    return spelled.encode(errors="backslashreplace")


def _hint(name: str, parameter: _native.Parameter, value: Any) -> str:
    if parameter.type in (Type.NUMBER, Type.INTEGER) and are_numbers(value, 2):
        return "; RandomHaze takes ranges"
    if f"{name}_image" in _table.MATTES and not is_list(value) and np.ndim(value) >= 2:
        return f"; an array goes in {name}_image"
    return ""


def _spell(kind: Type, value: Any) -> str | None:
    """Gives None for a value that is not of this kind."""
    if isinstance(value, str):
        return value
    if kind == Type.BOOLEAN:
        return str(value) if isinstance(value, int) else None
    if kind in (Type.NUMBER, Type.INTEGER) and is_number(value):
        return _spell_scalar(value)
    if kind == Type.RATE and is_number(value):
        return str(value)  # A Fraction stays exact.
    if kind == Type.NUMBER:
        return _spell_keyframes(value)
    if kind == Type.COLOUR and are_numbers(value, 3):
        return _join(",", map(_spell_scalar, value))
    if kind == Type.OPTIONS:
        return _join("\n", map(_spell_pairs, as_list(value)))
    return None


def _spell_scalar(value: Any) -> str | None:
    value = plain(value)
    if isinstance(value, str) or (is_number(value) and isinstance(value, int)):
        return str(value)
    return str(float(value)) if is_number(value) else None


def _join(separator: str, pieces: Iterable[str | None]) -> str | None:
    """Gives None if any piece is None."""
    texts = list(pieces)
    return None if None in texts else separator.join(map(str, texts))


def _spell_keyframes(value: Any) -> str | None:
    if not isinstance(value, Mapping) and not is_list(value):
        return None
    pairs = [plain(pair) for pair in (value.items() if isinstance(value, Mapping) else value)]
    if not pairs or not all(is_list(pair) and len(pair) == 2 for pair in pairs):
        return None
    # The easing tells a lone keyframe from a time such as 1:30.
    return _join(",", [*(_join(":", map(_spell_scalar, pair)) for pair in pairs), "linear"])


def _spell_pairs(value: Any) -> str | None:
    if not isinstance(value, Mapping):
        return value if isinstance(value, str) else None
    spelled = {key: _spell(Type.NUMBER, plain(each)) for key, each in value.items()}
    if not spelled or None in spelled.values():
        return None
    return " ".join(f"{key}={str(each).replace(' ', '')}" for key, each in spelled.items())
