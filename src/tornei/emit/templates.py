"""Builds Python `ast` from templates that are written as Python.

In `"a // b if a >= 0 else div(a, b)"` each name that is given a part is replaced by it: a node as
it is, a list of nodes spliced in, and anything else as a constant. Pascal text is never in a
template, so it can reach Python only as a constant or as a name that we made.
"""

import ast
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, cast

Parts = Mapping[str, object]
Builder = Callable[[Parts, int], Any]  # It gives whatever the field of the `ast` node holds.

_STORE = ast.Store()


def expression(template: str, parts: Parts, line: int) -> ast.expr:
    made: ast.expr = _expression_builder(template)(parts, line)
    return made


def statements(template: str, parts: Parts, line: int) -> list[ast.stmt]:
    made: list[ast.stmt] = _statements_builder(template)(parts, line)
    return made


@cache
def _expression_builder(template: str) -> Builder:
    return _builder(ast.parse(template, mode="eval").body)


@cache
def _statements_builder(template: str) -> Builder:
    return _list_builder(ast.parse(template).body, may_be_empty=True)


def _builder(node: object) -> Builder:
    if isinstance(node, list):
        return _list_builder(node, may_be_empty=not node or not isinstance(node[0], ast.stmt))
    if isinstance(node, ast.Name):
        return _name_builder(node.id, node.ctx)
    if not isinstance(node, ast.AST) or not node._fields:
        return lambda parts, line: node
    kind: Callable[..., ast.AST] = type(node)
    builders = [_builder(child) for _, child in ast.iter_fields(node)]
    if not node._attributes:
        return lambda parts, line: kind(*[build(parts, line) for build in builders])
    return lambda parts, line: kind(
        *[build(parts, line) for build in builders], lineno=line, col_offset=0
    )


def _name_builder(name: str, context: ast.expr_context) -> Builder:
    stores = isinstance(context, ast.Store)

    def build(parts: Parts, line: int) -> object:
        if name not in parts:
            return ast.Name(name, context, lineno=line, col_offset=0)
        part = parts[name]
        if stores:
            return _as_target(part)
        if isinstance(part, ast.AST | list):
            return part
        return ast.Constant(cast("str | int | float | None", part), lineno=line, col_offset=0)

    return build


def _as_target(place: object) -> ast.expr:
    if isinstance(place, ast.Tuple):
        return ast.Tuple([*map(_as_target, place.elts)], _STORE, lineno=place.lineno, col_offset=0)
    if isinstance(place, ast.Name):
        return ast.Name(place.id, _STORE, lineno=place.lineno, col_offset=0)
    assert isinstance(place, ast.Subscript)
    return ast.Subscript(place.value, place.slice, _STORE, lineno=place.lineno, col_offset=0)


def _list_builder(nodes: Sequence[object], *, may_be_empty: bool) -> Builder:
    builders = [_builder(_bare(node)) for node in nodes]

    def build(parts: Parts, line: int) -> list[object]:
        built: list[object] = []
        for builder in builders:
            made = builder(parts, line)
            built += made if type(made) is list else [made]
        return built if built or may_be_empty else [ast.Pass(lineno=line, col_offset=0)]

    return build


def _bare(node: object) -> object:
    """Unwrap a name that is alone on its line, since it stands for statements."""
    return node.value if isinstance(node, ast.Expr) and isinstance(node.value, ast.Name) else node
