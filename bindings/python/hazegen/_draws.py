"""The ways in which a parameter can be random. Each is a function of a generator, and pickles."""
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from hazegen import _values
from hazegen._native import Type

Draw: TypeAlias = Callable[[np.random.Generator], Any]


@dataclass(frozen=True)
class Range:
    low: Any
    high: Any

    def __call__(self, rng: np.random.Generator) -> float:
        return self._within(rng.uniform(self.low, self.high))

    def _within(self, value: float) -> float:
        """Rounding may step past an end, which is often the parameter's own limit."""
        return float(min(max(value, self.low), self.high))


class WholeRange(Range):
    def __call__(self, rng: np.random.Generator) -> int:
        return int(rng.integers(self.low, self.high, endpoint=True))


@dataclass(frozen=True)
class LogUniform(Range):
    """A range in which each factor of ten is as likely as any other."""

    def __post_init__(self) -> None:
        if not _values.are_numbers((self.low, self.high), 2):
            raise TypeError(f"LogUniform takes two numbers, not {self.low!r} and {self.high!r}")
        if not 0 < self.low <= self.high:
            raise ValueError(f"LogUniform needs 0 < low <= high, not {self.low} and {self.high}")

    def __call__(self, rng: np.random.Generator) -> float:
        return self._within(math.exp(rng.uniform(math.log(self.low), math.log(self.high))))


@dataclass(frozen=True)
class InUnit:
    """A range whose ends were given with a unit, as in ("1px", "3px")."""

    numbers: Range
    unit: str

    def __call__(self, rng: np.random.Generator) -> str:
        return f"{self.numbers(rng)}{self.unit}"


@dataclass(frozen=True)
class OneOf:
    values: Sequence[Any]

    def __call__(self, rng: np.random.Generator) -> Any:
        return self.values[rng.integers(len(self.values))]


def as_draw(name: str, kind: Type, value: Any) -> Draw | None:
    """Gives None for a value that is fixed."""
    if callable(value):
        draw: Draw = value
        return draw
    value = _values.plain(value)
    if kind in (Type.NUMBER, Type.INTEGER) and _values.is_list(value) and len(value) == 2:
        if _values.are_numbers(value, 2):
            return _range(name, kind, *map(_values.plain, value))
        if kind == Type.NUMBER and any(isinstance(end, str) for end in value):
            return _range_in_unit(name, *value)
    if kind in (Type.CHOICE, Type.BOOLEAN) and _values.is_list(value):
        if not value:
            raise ValueError(f"{name} has an empty list to choose from")
        return OneOf(tuple(value))
    return None


def _range(name: str, kind: Type, low: float, high: float) -> Range:
    if not low <= high:
        raise ValueError(f"{name} takes a range as (low, high), not ({low}, {high})")
    return Range(low, high) if kind == Type.NUMBER else WholeRange(low, high)


def _range_in_unit(name: str, low: object, high: object) -> InUnit:
    number = r"(-?\d*\.?\d+(?:e[-+]?\d+)?)"
    found = re.fullmatch(rf"{number} ?([a-z]+),{number} ?\2", f"{low},{high}")
    if not found:
        raise ValueError(f"{name} takes a range with one unit at both ends, not {low!r}, {high!r}")
    return InUnit(_range(name, Type.NUMBER, float(found[1]), float(found[3])), found[2])


def extremes(draw: Draw) -> Sequence[Any]:
    """Values to check: if these are allowed, then so is every draw. A user's function has none."""
    if isinstance(draw, Range):
        return draw.low, draw.high
    if isinstance(draw, InUnit):
        return [f"{end}{draw.unit}" for end in extremes(draw.numbers)]
    return draw.values if isinstance(draw, OneOf) else ()
