"""Finds the variables of a port that its functions use, and those that they change.

They are the globals of its module or, if the functions are methods, the attributes of their object.
"""

import ast
import linecache
from collections.abc import Iterator
from functools import lru_cache
from types import ModuleType

from tornei.subjects.python.functions import Function
from tornei.subjects.python.reach import Reach

_MUTATORS = {
    *("append", "appendleft", "extend", "extendleft", "insert", "pop", "popleft", "popitem"),
    *("remove", "clear", "sort", "reverse", "rotate", "add", "discard", "update", "setdefault"),
}


def variables_used(port: Function) -> set[str]:
    """Return those that the function, or code that it may run, names."""
    reach = _reach((port.function,))
    if port.holder is not None:
        names = reach.attributes.keys() | reach.stored.keys()
    else:
        own = (facts for code, facts, _ in reach.code if code.co_filename == _file_of(port))
        names = {name for facts in own for name in (*facts.globals, *facts.stored_globals)}
    variables = {name: port.variables[name] for name in names & port.variables.keys()}
    return {name for name, value in variables.items() if _is_data(value)}


def variables_changed(ports: list[Function]) -> set[str]:
    """Return the names that these functions, or code that they may run, plainly change."""
    file, reach = _file_of(ports[0]), _reach(tuple(port.function for port in ports))
    own = [(code, facts) for code, facts, _ in reach.code if code.co_filename == file]
    changes = _changes_by_function("".join(linecache.getlines(file)))
    changed = {name for _, facts in own for name in facts.stored_globals}
    is_constructor = "__init__".__eq__ if ports[0].holder is not None else lambda _: False
    functions = (code.co_name for code, _ in own if not is_constructor(code.co_name))
    return changed.union(*(changes.get(name, ()) for name in functions))


_reach = lru_cache(maxsize=4)(Reach.of)  # All the routines of a unit ask about the same functions.


def _file_of(port: Function) -> str:
    code = getattr(port.function, "__code__", None)
    return str(port.namespace.get("__file__") or (code and code.co_filename))


def _is_data(value: object) -> bool:
    is_a_unit = type(value).__module__.startswith(("tornei.turbo.units", "typing"))
    return not (callable(value) or isinstance(value, ModuleType) or is_a_unit)


@lru_cache(maxsize=4)
def _changes_by_function(source: str) -> dict[str, set[str]]:
    changes: dict[str, set[str]] = {}
    try:
        module = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):  # The file has changed since its import.
        return changes
    for function in (node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)):
        nodes = list(ast.walk(function))
        own = {node.arg for node in nodes if isinstance(node, ast.arg)}
        own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        roots = (name for place in _changed_places(nodes) for name in _root_of(place, own))
        changes.setdefault(function.name, set()).update(roots)
    return changes


def _changed_places(nodes: list[ast.AST]) -> Iterator[ast.expr]:
    for node in nodes:
        match node:
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                yield node
            case ast.Call(func=ast.Attribute(value=place, attr=method)) if method in _MUTATORS:
                yield place


def _root_of(place: ast.expr, locals_: set[str]) -> Iterator[str]:
    """Yield the global, or the attribute of `self`, that a place is part of."""
    match place:
        case ast.Attribute(value=ast.Name(id="self")):
            yield place.attr
        case ast.Attribute(value=whole) | ast.Subscript(value=whole):
            yield from _root_of(whole, locals_)
        case ast.Name(id=name) if name not in locals_:
            yield name
