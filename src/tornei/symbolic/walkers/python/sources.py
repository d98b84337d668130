"""Finds the `ast` of a function, and the names that are local to it."""

import ast
import linecache
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType

from tornei.symbolic.model.values import Unmodelled

Definition = ast.FunctionDef | ast.Lambda
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)


def definition_of(code: CodeType) -> Definition:
    """Return the `ast` of a function, if its file still compiles to the same code."""
    linecache.checkcache(code.co_filename)
    source = "".join(linecache.getlines(code.co_filename))
    for compiled, node in _definitions(source).get((code.co_name, code.co_firstlineno), []):
        if compiled == code and [*compiled.co_positions()] == [*code.co_positions()]:
            return node
    raise Unmodelled(f"calls {code.co_name}, whose source is not at hand")


@lru_cache(maxsize=64)
def _definitions(source: str) -> dict[tuple[str, int], list[tuple[CodeType, Definition]]]:
    found: dict[tuple[str, int], list[tuple[CodeType, Definition]]] = {}
    with suppress(SyntaxError, ValueError):
        module = ast.parse(source)
        nodes = [node for node in ast.walk(module) if isinstance(node, Definition)]
        for code in _nested(compile(module, "", "exec", dont_inherit=True)):
            fitting = [node for node in nodes if _is_of(node, code)]
            if fitting:  # Of lambdas within each other, the innermost that has all its code.
                found.setdefault(_heading(fitting[-1]), []).append((code, fitting[-1]))
    return found


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


def _heading(node: Definition) -> tuple[str, int]:
    if isinstance(node, ast.Lambda):
        return "<lambda>", node.lineno
    return node.name, node.decorator_list[0].lineno if node.decorator_list else node.lineno


def _is_of(node: Definition, code: CodeType) -> bool:
    if _heading(node) != (code.co_name, code.co_firstlineno):
        return False
    if not isinstance(node, ast.Lambda):
        return True
    start, end = (node.body.lineno, node.body.col_offset), (node.end_lineno, node.end_col_offset)
    spans = [((a, c), (b, d)) for a, b, c, d in code.co_positions() if c or d]
    return bool(spans) and all(start <= first and last <= end for first, last in spans)


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes of a scope's body, and not those of the scopes within it."""
    body = getattr(scope, "body", [])
    pending: list[ast.AST] = list(body) if isinstance(body, list) else [body]
    while pending:
        yield (node := pending.pop())
        if isinstance(node, ast.comprehension):
            pending += node.iter, *node.ifs
        elif not isinstance(node, _SCOPES):
            pending += ast.iter_child_nodes(node)


class Scope:
    """What the text of a function, or of a script, says about its names."""

    def __init__(self, node: Definition | ast.Module) -> None:
        nodes = list(own_nodes(node))
        self.globals = {name for n in nodes if isinstance(n, ast.Global) for name in n.names}
        outer = {name for n in nodes if isinstance(n, ast.Nonlocal) for name in n.names}
        parameters = ast.walk(node.args) if isinstance(node, Definition) else ()
        bound = [*(n.arg for n in parameters if isinstance(n, ast.arg)), *map(_bound_by, nodes)]
        self.locals = [n for n in dict.fromkeys(bound) if n and n not in self.globals | outer]
        self.yields = any(isinstance(n, ast.Yield | ast.YieldFrom) for n in nodes)
        self.stepped = set(filter(None, map(_stepped_by, nodes)))
        # Only then can anything refer to its variables after it has returned.
        self.has_closures = any(isinstance(n, (*_SCOPES, ast.GeneratorExp)) for n in nodes)


scope_of = lru_cache(maxsize=1024)(Scope)


def _stepped_by(node: ast.AST) -> str | None:
    match node:
        case ast.Call(ast.Name("next"), [ast.Name(name), *_]):
            return name
    return None


def _bound_by(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.FunctionDef(name) | ast.ClassDef(name):
            return name
        case ast.alias(name, alias):
            return alias or name.partition(".")[0]
        case ast.ExceptHandler() | ast.MatchAs() | ast.MatchStar():
            return node.name
    return None
