"""The engine's table of parameters, by keyword."""
import difflib
import textwrap

from hazegen import _native

_ALL = {parameter.name.replace("-", "_"): parameter for parameter in _native.parameters()}

#: The command line reads these from files. Here they are arrays.
MATTES = {name: parameter for name, parameter in _ALL.items() if name in _native.INPUTS}
#: The one matte that is a picture with a size of its own.
OVERLAY = "overlay"
PARAMETERS = {name: parameter for name, parameter in _ALL.items() if parameter.engine_reads}


def find(name: str) -> _native.Parameter:
    if name in PARAMETERS:
        return PARAMETERS[name]
    if name in _ALL:
        raise TypeError(f"{name} is for the command line's files, and has no effect on arrays")
    nearest = difflib.get_close_matches(name, [*PARAMETERS, *MATTES], n=1)
    hint = f"; did you mean {nearest[0]!r}?" if nearest else ""
    raise TypeError(f"unknown parameter {name!r}{hint}")


def describe() -> str:
    """Each parameter with its help, range and default, for the end of a class's docstring."""
    defaults = _native.Settings().for_image()
    lines = ["Parameters, with the defaults that an image gets:", ""]
    for name, parameter in PARAMETERS.items():
        default = defaults.get(name).decode() or "none"
        unit = f" ({parameter.unit})" if parameter.unit else ""
        keyframes = ", or keyframes" if parameter.animatable else ""
        text = f"{parameter.help}. Takes {parameter.accepts}{keyframes}."
        lines.append(f"{name} = {default}{unit}")
        lines += textwrap.wrap(text, 88, initial_indent="    ", subsequent_indent="    ")
    return "\n".join(lines)
