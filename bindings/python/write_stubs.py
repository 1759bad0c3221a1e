"""Writes the type stubs of a built package: write_stubs.py FOLDER/hazegen

A stub is its module without the bodies, and with `**parameters` and `**mattes` spelled out from the
engine's table, so that editors complete the keywords and type checkers catch a wrong one.
"""
import ast
import importlib
import sys
from pathlib import Path
from types import ModuleType

sys.path.insert(0, str(Path(sys.argv[1]).parent))

from hazegen import _table  # noqa: E402
from hazegen._native import Parameter, Type  # noqa: E402

IMPORTS = """
from collections.abc import Callable
from fractions import Fraction
from typing import Literal
from hazegen._values import Keyframes, Plume
"""

TYPES = {
    Type.NUMBER: "float | Fraction | str",
    Type.INTEGER: "int | str",
    Type.BOOLEAN: "bool",
    Type.COLOUR: "Sequence[float] | str",
    Type.RATE: "float | Fraction | str",
    Type.PATH: "ImageLike",
    Type.TEXT: "str",
    Type.OPTIONS: "Plume | Sequence[Plume]",
}


def annotation(parameter: Parameter, is_random: bool) -> str:
    fixed = f"Literal{parameter.choices}" if parameter.choices else TYPES[parameter.type]
    if parameter.animatable:
        fixed += " | Keyframes"
    if not is_random:
        return fixed
    several = {
        Type.NUMBER: " | Sequence[float | str]",
        Type.INTEGER: " | Sequence[int]",
        Type.BOOLEAN: " | Sequence[bool]",
        Type.CHOICE: f" | Sequence[{fixed}]",
    }
    return f"{fixed}{several.get(parameter.type, '')} | Callable[[np.random.Generator], {fixed}]"


def spell_out(arguments: ast.arguments, is_random: bool) -> None:
    if arguments.kwarg is None:
        return
    keywords = {name: TYPES[Type.PATH] for name in _table.MATTES}
    if arguments.kwarg.arg == "parameters":
        table = _table.PARAMETERS | _table.MATTES
        keywords = {name: annotation(parameter, is_random) for name, parameter in table.items()}
    arguments.kwarg = None
    for name, text in keywords.items():
        arguments.kwonlyargs.append(ast.arg(name, ast.parse(f"{text} | None", mode="eval").body))
        arguments.kw_defaults.append(ast.Constant(None))


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")


def class_stub(node: ast.ClassDef, module: ModuleType) -> ast.ClassDef:
    body: list[ast.stmt] = [ast.Expr(ast.Constant(getattr(module, node.name).__doc__))]
    for member in node.body:
        if isinstance(member, ast.AnnAssign):
            body.append(member)
        elif isinstance(member, ast.FunctionDef) and not is_private(member.name):
            spell_out(member.args, is_random=node.name == "RandomHaze")
            has_docstring = ast.get_docstring(member) is not None
            member.body = member.body[:1] if has_docstring else [ast.Expr(ast.Constant(...))]
            body.append(member)
    node.body = body
    return node


def write_stub(module: ModuleType) -> None:
    source = Path(str(module.__file__))
    stub = ast.parse(IMPORTS)
    for node in ast.parse(source.read_text()).body:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            stub.body.append(node)
        elif isinstance(node, ast.ClassDef) and not is_private(node.name):
            stub.body.append(class_stub(node, module))
    source.with_suffix(".pyi").write_text(ast.unparse(stub) + "\n")


for name in "_haze", "_random_haze":
    write_stub(importlib.import_module(f"hazegen.{name}"))
