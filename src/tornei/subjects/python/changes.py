"""Finds the variables of a port that its functions use, and those that they change.

They are the globals of its modules and, if the functions are methods, the attributes of their
object. What the function under test changes is also seen in its runs. The source is read for the
sake of the others, which may be called between two calls of it.
"""

import ast
import gc
import linecache
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import is_dataclass
from enum import Enum
from functools import lru_cache
from inspect import getmembers, isfunction
from types import BuiltinMethodType, CodeType, ModuleType

from tornei.analysis.call_graph import closure
from tornei.subjects.python.classes import CONSTRUCTOR
from tornei.subjects.python.functions import Function
from tornei.subjects.python.reach import Given, Reach, ReachedCode

_MUTATORS = {
    *("append", "appendleft", "extend", "extendleft", "insert", "pop", "popleft", "popitem"),
    *("remove", "clear", "sort", "reverse", "rotate", "add", "discard", "update", "setdefault"),
}
_CHANGE_THEIR_FIRST = {
    *("heappush", "heappop", "heapify", "heapreplace", "heappushpop", "shuffle"),
    *("insort", "insort_left", "insort_right", "setattr", "setitem", "next"),
}
_GIVE_PARTS = {"enumerate", "zip", "reversed", "iter", "values", "items", "get"}
_SELF, _RECEIVER = "self", -1  # The name of a method's object, and its place among the arguments.

_reach = lru_cache(maxsize=4)(Reach.of)  # All the routines of a unit ask about the same functions.


def variables_used(port: Function) -> dict[str, object]:
    """Return the values of those that the function, or code that it may run, names."""
    used: dict[str, object] = {}
    for code, facts, names in _code_run_by([port]):
        named = (*facts.globals, *facts.stored_globals, *code.co_freevars)
        used |= {name: names[name] for name in named if name in names}
        if port.holder is not None:
            inherited = getmembers(type(port.holder), lambda member: not callable(member))
            fields = dict(inherited) | port.variables
            named = (*facts.attributes, *facts.stored_attributes)
            own = port.variables if "getattr" in facts.globals else fields.keys() & named
            used |= {name: fields[name] for name in own}
    return {name: value for name, value in used.items() if not _is_a_helper(value)}


def variables_changed(ports: list[Function]) -> set[str]:
    """Return the names that these functions, or code that they may run, plainly change."""
    changed: set[str] = set()
    for code, facts, names in _code_run_by(ports):
        changed |= {*facts.stored_globals, *facts.stored_cells}
        changed |= {name for name in facts.globals if _is_a_bound_mutator(names.get(name))}
        if code.co_name != CONSTRUCTOR:
            source = "".join(linecache.getlines(code.co_filename))
            changed |= _changes_by_function(source).get(code.co_name, set())
    return changed


def _code_run_by(ports: list[Function]) -> list[ReachedCode]:
    """Leave out those methods of the ports' object that no code which may run names."""
    reached = _reach(tuple(port.function for port in ports)).code
    if (holder := ports[0].holder) is None:
        return reached
    names = {function.__code__: name for name, function in getmembers(type(holder), isfunction)}
    called = {getattr(port.function, "__code__", None) for port in ports}
    implied = {code for code, name in names.items() if name[:2] == "__" and name != CONSTRUCTOR}
    codes = {one.code: one for one in reached}

    def named_in(code: CodeType) -> list[CodeType]:
        facts = codes[code].facts
        is_any = "getattr" in facts.globals
        return [own for own in codes if is_any or names.get(own) in facts.attributes]

    roots = (code for code in codes if code not in names or code in called | implied)
    run = closure(roots, named_in)
    return [one for one in reached if one.code in run]


def _is_a_bound_mutator(value: object) -> bool:
    return isinstance(value, BuiltinMethodType) and value.__name__ in _MUTATORS


def are_aliased(port: Function, names: set[str]) -> bool:
    """Tell whether the function can reach what these variables hold by another way."""
    held = [mutable_parts([port.variables[name]]) for name in names]
    if port.holder is None:
        reached = set(Reach.of(Given(port.function, port.variables, frozenset(names))).seen)
    else:
        reached = mutable_parts(v for name, v in variables_used(port).items() if name not in names)
    return sum(map(len, held)) > len(set().union(*held) - reached)


def mutable_parts(values: Iterable[object]) -> set[int]:
    """Return the identities of the lists, dicts, sets and records that these are or contain."""
    found: set[int] = set()
    pending = list(values)
    while pending:
        value = pending.pop()
        is_record = is_dataclass(value) and not isinstance(value, type | Enum)
        if id(value) in found:
            continue
        if is_record or isinstance(value, list | dict | set | bytearray | deque):
            found.add(id(value))
        if is_record or isinstance(value, list | dict | deque | tuple | BuiltinMethodType):
            pending += gc.get_referents(value)
    return found


def _is_a_helper(value: object) -> bool:
    """Tell whether it is one of a translation's units, whose state the Host keeps."""
    home = value.__name__ if isinstance(value, ModuleType) else type(value).__module__
    return home.startswith("tornei.turbo.units")


@lru_cache(maxsize=4)
def _changes_by_function(source: str) -> dict[str, set[str]]:
    try:
        nodes = ast.walk(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError):  # The file has changed since its import.
        return {}
    bodies = [_Body(node) for node in nodes if isinstance(node, ast.FunctionDef)]
    changers = {(name, 0) for name in _CHANGE_THEIR_FIRST}
    changers |= {(name, _RECEIVER) for name in _MUTATORS}
    while more := {pair for body in bodies for pair in body.parameters(changers)} - changers:
        changers |= more
    changes: dict[str, set[str]] = defaultdict(set)
    for body in bodies:
        changes[body.name] |= body.variables(changers)
    return changes


class _Body:
    """One function. `changers` has the name of each that changes an argument, with its place."""

    def __init__(self, function: ast.FunctionDef) -> None:
        self.name, self._nodes = function.name, list(ast.walk(function))
        taken = (*function.args.posonlyargs, *function.args.args)
        self._parameters = [parameter.arg for parameter in taken if parameter.arg != _SELF]
        self._locals = {node.arg for node in self._nodes if isinstance(node, ast.arg)}
        self._locals |= set(_stored_in(function))
        self._sources: dict[str, set[str]] = defaultdict(set)  # What each may be a part of.
        for target, value in _assignments(self._nodes):
            for name in _stored_in(target):
                self._sources[name].update(_roots_of(value))
        for parameter, default in zip(taken[::-1], function.args.defaults[::-1], strict=False):
            if not isinstance(default, ast.Constant):  # The function itself keeps that.
                self._sources[parameter.arg].update([self.name, *_roots_of(default)])

    def parameters(self, changers: set[tuple[str, int]]) -> set[tuple[str, int]]:
        changed = self._changed(changers)
        places = [at for at, name in enumerate(self._parameters) if name in changed]
        places += [_RECEIVER] * any(name.startswith(".") for name in changed)
        return {(self.name, at) for at in places}

    def variables(self, changers: set[tuple[str, int]]) -> set[str]:
        return {name.lstrip(".") for name in self._changed(changers) - self._locals}

    def _changed(self, changers: set[tuple[str, int]]) -> set[str]:
        roots = [root for place in self._places(changers) for root in _roots_of(place)]
        return set(closure(roots, lambda name: self._sources.get(name, ())))

    def _places(self, changers: set[tuple[str, int]]) -> Iterator[ast.expr]:
        for node in self._nodes:
            match node:
                case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                    yield node
                case ast.AugAssign(value=ast.List() | ast.ListComp() | ast.Set()):
                    yield node.target
                case ast.Call(func=ast.Attribute(value=receiver, attr=name), args=arguments):
                    places = enumerate([receiver, *arguments], _RECEIVER)
                    yield from (place for at, place in places if (name, at) in changers)
                case ast.Call(func=ast.Name(id=name), args=arguments):
                    yield from (one for at, one in enumerate(arguments) if (name, at) in changers)


def _stored_in(code: ast.AST) -> Iterator[str]:
    names = (node for node in ast.walk(code) if isinstance(node, ast.Name))
    return (name.id for name in names if isinstance(name.ctx, ast.Store))


def _assignments(nodes: list[ast.AST]) -> Iterator[tuple[ast.expr, ast.expr]]:
    for node in nodes:
        match node:
            case ast.Assign(targets=targets, value=value):
                yield from ((target, value) for target in targets)
            case ast.AnnAssign(value=ast.expr() as value) | ast.NamedExpr(value=value):
                yield node.target, value
            case ast.For(iter=value) | ast.comprehension(iter=value):
                yield node.target, value


def _roots_of(place: ast.expr) -> Iterator[str]:
    """Yield the names of what a value may be part of. An attribute of `self` starts with a dot."""
    match place:
        case ast.Attribute(value=ast.Name(id=name)) if name == _SELF:
            yield f".{place.attr}"
        case ast.Subscript(slice=ast.Slice(), ctx=ast.Load()):
            return  # That is a copy.
        case ast.Attribute(value=whole) | ast.Subscript(value=whole):
            yield from _roots_of(whole)
        case ast.Name(id=name):
            yield name
        case ast.IfExp(body=first, orelse=second):
            yield from (*_roots_of(first), *_roots_of(second))
        case ast.Tuple(elts=parts) | ast.BoolOp(values=parts):
            yield from (root for part in parts for root in _roots_of(part))
        case ast.Call(func=ast.Attribute(value=whole, attr=name)) if name in _GIVE_PARTS:
            yield from _roots_of(whole)
        case ast.Call(func=ast.Name(id=name), args=parts) if name in _GIVE_PARTS:
            yield from (root for part in parts for root in _roots_of(part))
