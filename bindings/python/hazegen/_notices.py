"""Warns of a keyword that changes nothing, as the command line does of a flag."""
import sys
import warnings
from collections.abc import Mapping
from types import FrameType


class NoEffectWarning(UserWarning):
    """A parameter was given that the chosen look does not use."""


def warn_of_inactive(reasons: Mapping[str, str]) -> None:
    for name, reason in reasons.items():
        warnings.warn(f"{name} has no effect: {reason}", NoEffectWarning, _level_of_caller())


def _level_of_caller() -> int:
    """The stack level of the first frame outside this package, seen from the caller of this."""
    level = 0
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    return level
