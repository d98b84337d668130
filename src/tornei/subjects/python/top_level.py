"""Finds the statements at the top level of a module that gave a global its value.

They ran once, at import. With `YEAR = date.today().year` among them, a function that reads only a
number still depends on the clock.
"""

import ast
import linecache
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType

STATEMENT = "<statement>"  # The name of their code objects.
_UNCHANGING = (int, float, str, bytes, frozenset, type, FunctionType, ModuleType)


def statements_behind(name: str, namespace: dict[str, object]) -> list[CodeType]:
    """Return the code that assigns a global and, if its value can change, that may fill it."""
    uses, value = _uses_in(namespace), namespace[name]
    is_data = not (callable(value) or isinstance(value, ModuleType))
    fills = uses[name, ast.Load] if is_data and not isinstance(value, _UNCHANGING) else []
    return [*uses[name, ast.Store], *fills, *(uses[name, ast.alias] if is_data else [])]


def assignments_of(name: str, namespace: dict[str, object]) -> list[CodeType]:
    return _uses_in(namespace)[name, ast.Store]


def _uses_in(namespace: dict[str, object]) -> dict[tuple[str, type], list[CodeType]]:
    file = str(namespace.get("__file__"))
    return _uses(file, "".join(linecache.getlines(file)))


@lru_cache(maxsize=16)
def _uses(file: str, source: str) -> dict[tuple[str, type], list[CodeType]]:
    """Index the statements of a module by each name that they store, load or import."""
    uses: dict[tuple[str, type], list[CodeType]] = defaultdict(list)
    for statement in filter(_runs_on_import, parsed(source).body):
        parts = list(_evaluated(statement))
        code = compile(ast.Module(parts, []), file, "exec", dont_inherit=True)
        code = code.replace(co_name=STATEMENT)
        if isinstance(statement, ast.FunctionDef | ast.ClassDef) and parts:
            uses[statement.name, ast.Store].append(code)
        for node in (node for part in parts for node in ast.walk(part)):
            if isinstance(node, ast.Name):
                uses[node.id, type(node.ctx)].append(code)
            elif isinstance(node, ast.alias):
                uses[node.asname or node.name, ast.alias].append(code)
    return uses


@lru_cache(maxsize=16)
def parsed(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):  # The file has changed since its import.
        return ast.Module([], [])


def _runs_on_import(statement: ast.stmt) -> bool:
    return not (isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test))


def _evaluated(statement: ast.stmt) -> Iterator[ast.stmt]:
    """Give what a statement computes: of a `def`, only its defaults, and never an annotation."""
    match statement:
        case ast.FunctionDef(args=arguments):
            defaults = filter(None, (*arguments.defaults, *arguments.kw_defaults))
            yield from (ast.copy_location(ast.Expr(default), default) for default in defaults)
        case ast.ClassDef(body=body):
            yield from (part for member in body for part in _evaluated(member))
        case ast.AnnAssign(target=target, value=value):
            yield from [ast.copy_location(ast.Assign([target], value), statement)] if value else []
        case _:
            yield statement
