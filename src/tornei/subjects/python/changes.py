"""Finds the variables that a port uses, and those that its functions may change.

What the function under test changes is also seen in its runs. The others may be called between two
calls of it, so their source is read. A variable is constant only if none of them assigns it, and
each of their uses of its data is a plain read.
"""

import ast
import inspect
import linecache
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, is_dataclass
from functools import cached_property, lru_cache
from operator import attrgetter
from types import CodeType, FunctionType, ModuleType
from typing import NamedTuple, TypeVar

from tornei.analysis.call_graph import closure
from tornei.subjects.python.bytecode import CodeFacts
from tornei.subjects.python.classes import CONSTRUCTOR, bound_method, function_behind
from tornei.subjects.python.escapes import Definition, Reads
from tornei.subjects.python.functions import Function, holder_of
from tornei.subjects.python.mutables import attributes_of, is_a_namespace, is_mutable, mutable_parts
from tornei.subjects.python.reach import Reach, closure_of
from tornei.subjects.python.top_level import parsed

# With these, code can get at a variable without naming it.
_REFLECTION = {
    *("getattr", "hasattr", "setattr", "delattr", "globals", "locals", "vars", "exec", "eval"),
    *("attrgetter", "methodcaller", "__dict__", "__setattr__", "__getattribute__", "__defaults__"),
}
_OWN_CLASS = ("cls", "type(self)", "__class__")

Naming = TypeVar("Naming", bound=ast.Name | ast.Attribute)


@dataclass(frozen=True)
class PortVariable:
    """A global, an attribute of a namespace, a variable of a closure, or a parameter's default."""

    home: int  # The identity of the dictionary, or else of the object, that holds it.
    name: str
    value: object = field(compare=False)


class _Use(NamedTuple):
    variable: PortVariable
    code: CodeType
    kind: type[ast.Name] | type[ast.Attribute]  # How the code names it.
    assigns: bool


def variables_used(port: Function) -> set[PortVariable]:
    """Return those that the function, or code that it may run, names."""
    return {use.variable for use in _code_of(port.function).uses}


def variables_changed(port: Function, *functions: object) -> set[PortVariable]:
    """Return those of the port's variables that these functions may assign or change in place."""
    code, used = _code_of(*functions), variables_used(port)
    if code.is_opaque:
        return {own for own in used if is_mutable(own.value) or not is_code(own.value)}
    data = {own for own in used if not code.escaped.isdisjoint(mutable_parts([own.value]))}
    return data | (used & code.assigned)


def entry_points(port: Function) -> list[object]:
    """Return the public functions beside a port that its file never calls, and so its user may."""
    members = dict(port.neighbours)
    if port.holder is not None:
        members |= {name: bound_method(port.holder, name) for name in _methods_of(port.holder)}
    file = str(port.neighbours.get("__file__"))
    named = _mentions(parsed("".join(linecache.getlines(file))))
    return [
        member
        for name, member in members.items()
        if (code := getattr(member, "__code__", None))
        and code.co_filename == file
        and not name.startswith(("_", "test_"))
        and named[name] == _mentions(*_definitions_of(code))[name]
    ]


def are_aliased(port: Function, names: set[str]) -> bool:
    """Tell whether the function can reach what these variables hold by another way."""
    held = [mutable_parts([port.variables[name]]) for name in names]
    given = {PortVariable(id(port.variables), name, None) for name in names}
    reached = mutable_parts(other.value for other in variables_used(port) - given)
    return sum(map(len, held)) > len(set().union(*held) - reached)


def is_code(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType)


class _Code:
    """All the Python that some functions, or the methods of one object, may run."""

    def __init__(self, *functions: object) -> None:
        holders = (holder for holder in map(holder_of, functions) if holder is not None)
        self._reach, self._holder = Reach.of(functions), next(holders, None)
        self._called = {getattr(function, "__code__", None) for function in functions}
        self._facts = self._what_may_run()
        self.is_opaque = bool(self._reach.blind_spot) or any(map(_reflects, self._facts.values()))
        self.uses = [use for one in self._reach.seen.values() for use in self._uses_of(one)]
        self._changes = [use for use in self.uses if not self._builds_an_object(use)]
        self.assigned = {use.variable for use in self._changes if use.assigns}

    @cached_property
    def escaped(self) -> set[int]:
        """The identities of the data that it does more with than read."""
        reads = Reads(one for code in self._facts for one in _definitions_of(code))
        data = (use for use in self._changes if is_mutable(use.variable.value))
        return mutable_parts(use.variable.value for use in data if not _only_reads(use, reads))

    def _what_may_run(self) -> dict[CodeType, CodeFacts]:
        """Leave out those methods of the ports' object that no code which may run names."""
        facts = {one.code: one.facts for one in self._reach.code}
        methods = _methods_of(self._holder).items()
        named = {f.__code__: name for name, f in methods if name[:2] != "__" or name == CONSTRUCTOR}

        def named_in(code: CodeType) -> list[CodeType]:
            is_any = _reflects(facts[code])
            return [own for own in facts if is_any or named.get(own) in facts[code].attributes]

        run = closure((c for c in facts if c not in named or c in self._called), named_in)
        return {code: facts[code] for code in facts if code in run}

    def _uses_of(self, reached: object) -> Iterator[_Use]:
        if isinstance(reached, FunctionType) and reached.__code__ in self._facts:
            yield from _names_in(reached, self._facts[reached.__code__])
        if is_a_namespace(reached):
            yield from self._attributes_of(reached)
        if reached is self._holder and is_mutable(reached) and not is_dataclass(reached):
            itself = PortVariable(id(reached), "self", reached)  # Its class extends a list, say.
            yield from (_Use(itself, code, ast.Name, assigns=False) for code in self._facts)

    def _attributes_of(self, owner: object) -> Iterator[_Use]:
        members = attributes_of(owner)
        home = id(own if type(own := getattr(owner, "__dict__", None)) is dict else owner)
        for code, facts in self._facts.items():
            named = members.keys() & {*facts.attributes, *facts.stored_attributes}
            for name in members if _reflects(facts) else named:
                if not (isinstance(owner, type) and self._is_a_field(owner, name, code)):
                    variable = PortVariable(home, name, members[name])
                    yield _Use(variable, code, ast.Attribute, name in facts.stored_attributes)

    def _is_a_field(self, kind: type, name: str, code: CodeType) -> bool:
        """Tell whether the code means an object's own attribute, and not that of its class."""
        fields = getattr(kind, "__dataclass_fields__", {}) | attributes_of(self._holder)
        owners = (ast.unparse(node.value) for node in _nodes(code, ast.Attribute, name))
        return inspect.isdatadescriptor(vars(kind)[name]) or (
            name in fields and not any(o.endswith((kind.__name__, *_OWN_CLASS)) for o in owners)
        )

    def _builds_an_object(self, use: _Use) -> bool:
        """Tell whether a constructor only gives an attribute the value that it starts with."""
        code = use.code
        if code.co_name != CONSTRUCTOR or not use.assigns:
            return False
        is_given_values = code in self._called and code.co_argcount > 1
        if is_given_values or any(CONSTRUCTOR in own.attributes for own in self._facts.values()):
            return False
        nodes = _nodes(code, ast.Attribute, use.variable.name)
        return bool(nodes) and all(ast.unparse(node.value) == "self" for node in nodes)


_code_of = lru_cache(maxsize=8)(_Code)  # All the routines of a unit ask about the same functions.


def _names_in(function: FunctionType, facts: CodeFacts) -> Iterator[_Use]:
    """Yield its uses of globals, of the variables of its closure, and of mutable defaults."""
    code, namespace = function.__code__, function.__globals__
    for name in namespace.keys() & {*facts.globals, *facts.stored_globals}:
        variable = PortVariable(id(namespace), name, namespace[name])
        yield _Use(variable, code, ast.Name, name in facts.stored_globals)
    enclosed = closure_of(function)
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        variable = PortVariable(id(cell), name, enclosed.get(name))
        yield _Use(variable, code, ast.Name, name in facts.stored_cells)
    for name, parameter in inspect.signature(function, follow_wrapped=False).parameters.items():
        if is_mutable(parameter.default):
            yield _Use(PortVariable(id(function), name, parameter.default), code, ast.Name, False)


def _methods_of(holder: object) -> dict[str, FunctionType]:
    members = ((name, function_behind(own)) for name, own in inspect.getmembers(type(holder)))
    return {name: own for name, own in members if isinstance(own, FunctionType)}


@lru_cache(maxsize=256)
def _mentions(*trees: ast.AST) -> Counter[str]:
    nodes = (node for tree in trees for node in ast.walk(tree))
    return Counter(getattr(node, "id", "") or getattr(node, "attr", "") for node in nodes)


def _only_reads(use: _Use, reads: Reads) -> bool:
    nodes = _nodes(use.code, use.kind, use.variable.name)
    return bool(nodes) and all(reads.is_plain_use(node, [use.variable.value]) for node in nodes)


def _reflects(facts: CodeFacts) -> bool:
    return not _REFLECTION.isdisjoint({*facts.globals, *facts.attributes})


def _nodes(code: CodeType, kind: type[Naming], name: str) -> list[Naming]:
    nodes = (node for definition in _definitions_of(code) for node in ast.walk(definition))
    spelling = attrgetter("id" if kind is ast.Name else "attr")
    return [node for node in nodes if isinstance(node, kind) and spelling(node) == name]


def _definitions_of(code: CodeType) -> list[Definition]:
    """Return the functions that start on its line. There are none if its source is not at hand."""
    source = "".join(linecache.getlines(code.co_filename))
    return _definitions_by_line(source).get(code.co_firstlineno, [])


@lru_cache(maxsize=64)
def _definitions_by_line(source: str) -> dict[int, list[Definition]]:
    found: dict[int, list[Definition]] = defaultdict(list)
    for node in ast.walk(parsed(source)):
        if isinstance(node, Definition):
            found[[*getattr(node, "decorator_list", ()), node][0].lineno].append(node)
    return found
