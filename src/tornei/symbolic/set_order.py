"""Finds Python code that can see the order of a set.

Texts and objects are hashed differently in each process, so the order of a set of them changes
from one run of Python to the next. A set is harmless while it is only filled, tested and measured.
"""

import ast
import linecache
from collections.abc import Iterator, Sequence
from inspect import isfunction
from pathlib import Path
from types import CodeType

from tornei.inputs.plan import Plan, slots_in
from tornei.inputs.scales import Sets, Strings
from tornei.subjects.python.bytecode import CodeFacts
from tornei.subjects.python.functions import FunctionRunner
from tornei.subjects.python.reach import Reach
from tornei.subjects.python.running import PythonRunner
from tornei.subjects.python.top_level import STATEMENT

_SET_TYPES = ("set", "frozenset")
_MAKERS_OF_TEXT = {"str", "repr", "ascii", "chr", "format", "bin", "oct", "hex", "input", "bytes"}
_IGNORING_ORDER = {*_SET_TYPES, "all", "any", "bool", "len", "max", "min", "sorted", "sum"}
_GIVING_A_SET = {"copy", "difference", "intersection", "symmetric_difference", "union"}
_SET_METHODS = {name for name in dir(set) if not name.startswith("_")} - {"pop"}
_VIEWS = {"keys", "items"}  # Of a dict. Their operators give sets.


def visible_set_order(reach: Reach, runner: PythonRunner) -> str | None:
    """Return a `file:line` whose result may depend on the order of such a set, if there is one."""
    plan = runner.plan
    if _has_only_numbers(reach, plan):
        return None
    named = {id(code.names.get(name)) for code in reach.code for name in code.facts.globals}
    literal = {id(constant) for code in reach.code for constant in code.facts.constants}
    for members, place in reach.sets:  # One that lies inside other data cannot be followed.
        if id(members) not in named | literal and not {int} >= set(map(type, members)):
            return place
    return next(_places(reach, _given_sets(reach, runner)), None) if reach.code else None


def _given_sets(reach: Reach, runner: PythonRunner) -> set[str]:
    """Name the parameters and globals of the entry function in which a case may put a set."""
    domains, entry = runner.plan.domains, reach.code[0].code
    parameters = set(entry.co_varnames[: entry.co_argcount])
    if not any(isinstance(domain.scale, Sets) for domain in domains):
        return set()
    if not isinstance(runner, FunctionRunner):
        return parameters
    names, given = iter(runner.subject.heading.names), set()
    for argument in runner.arguments:
        name = argument.name if argument.is_global else next(names, "")
        if any(isinstance(domains[slot.index].scale, Sets) for slot in slots_in(argument.entries)):
            given.add(name)
    # A decorator or an object may bring them by other names.
    known = parameters | (runner.subject.namespace.keys() & runner.given_globals)
    return given if given <= known and runner.subject.holder is None else given | parameters


def _has_only_numbers(reach: Reach, plan: Plan) -> bool:
    """Tell whether every set that can arise holds numbers, whose hashes never change."""
    scales = (getattr(domain.scale, "element", domain.scale) for domain in plan.domains)
    names = {use.name for use in reach.library} | reach.sys_names.keys()
    return not (
        any(isinstance(scale, Strings) for scale in scales)
        or any(isinstance(constant, str | bytes) for constant in reach.constants)
        or any("FORMAT" in step for code in reach.code for step in code.facts.operations)
        or names & {*_MAKERS_OF_TEXT, "object", "stdin"}
        or reach.uses_helpers
        or reach.classes
    )


def _places(reach: Reach, given: set[str]) -> Iterator[str]:
    """Look at each function, and again whenever it is found to be passed another set."""
    entry = reach.code[0]
    taken: dict[CodeType, set[str]] = {reached.code: set() for reached in reach.code}
    taken[entry.code] |= given
    pending = list(reach.code)
    for reached in pending:
        code, facts, names = reached
        sets = {name for name in facts.globals if isinstance(names.get(name), set | frozenset)}
        sets |= taken[code] | (given & facts.globals.keys())
        if not sets and not _makes_sets(facts):
            continue
        file = Path(code.co_filename).name
        if not (source := _source_of(code)):
            yield f"{file}:{code.co_firstlineno}"
            continue
        functions = {name: names.get(name) for name in facts.globals.keys() - facts.variables}
        codes = {name: own.__code__ for name, own in functions.items() if isfunction(own)}
        callees = {name: own for name, own in codes.items() if own in taken and own != entry.code}
        flow = _SetFlow(source, sets, callees, reached is entry)
        yield from (f"{file}:{line}" for line in flow.escapes())
        for callee, parameter in flow.passed:
            if parameter not in taken[callee]:
                taken[callee].add(parameter)
                pending += [other for other in reach.code if other.code is callee]


def _makes_sets(facts: CodeFacts) -> bool:
    return bool(
        "BUILD_SET" in facts.operations
        or any(isinstance(constant, frozenset) for constant in facts.constants)
        or facts.globals.keys() & _SET_TYPES
        or facts.attributes.keys() & _VIEWS
    )


def _source_of(code: CodeType) -> ast.AST | None:
    """Return the syntax tree of a function or a script, if its source can be had."""
    try:
        module = ast.parse("".join(linecache.getlines(code.co_filename)))
    except (SyntaxError, ValueError, RecursionError):
        return None
    if code.co_name == "<module>":
        return module if module.body else None
    if code.co_name == STATEMENT:
        line = max(line or 0 for _, _, line in code.co_lines())
        return ast.Module([node for node in module.body if node.lineno <= line][-1:], [])
    functions = [
        node
        for node in ast.walk(module)
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and min(first.lineno for first in (node, *getattr(node, "decorator_list", ())))
        == code.co_firstlineno
    ]
    return ast.Module(functions, []) if functions else None  # type: ignore[arg-type]


class _SetFlow:
    """Follows the sets of one function or script through its variables."""

    def __init__(
        self, source: ast.AST, names: set[str], callees: dict[str, CodeType], is_entry: bool
    ) -> None:
        self._names, self._callees = names, callees
        self.passed: list[tuple[CodeType, str]] = []  # The parameters to which it hands a set.
        self._parents = {
            child: node
            for node in ast.walk(source)
            for child in ast.iter_child_nodes(node)
            if child not in (getattr(node, "annotation", None), getattr(node, "returns", None))
        }
        # What the entry function returns comes to us, and we compare a set as a set.
        self._entry = next(ast.iter_child_nodes(source)) if is_entry else None
        while more := set(self._names_given_a_set()) - self._names:
            self._names |= more

    def escapes(self) -> Iterator[int]:
        """Give the lines at which a set is gone through, or passed where we cannot follow it."""
        for node in self._parents:
            is_set_type = isinstance(node, ast.Name) and node.id in _SET_TYPES
            if isinstance(node, ast.expr) and self._is_evaluated(node):
                is_called = getattr(self._parents[node], "func", None) is node
                if (is_set_type and not is_called) or (
                    self._is_set(node) and not self._hides(node)
                ):
                    yield node.lineno

    def _is_evaluated(self, node: ast.AST) -> bool:
        """Tell whether it is outside any annotation."""
        while node in self._parents:
            node = self._parents[node]
        return isinstance(node, ast.Module)

    def _names_given_a_set(self) -> Iterator[str]:
        for node in self._parents:
            is_store = isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign)
            if is_store and self._is_set(getattr(node, "value", None)):
                yield from (target.id for target in _targets(node) if isinstance(target, ast.Name))

    def _is_set(self, node: ast.AST | None) -> bool:
        match node:
            case ast.Name(name, ast.Load()):
                return name in self._names
            case ast.Call(ast.Name(name)):
                return name in _SET_TYPES
            case ast.Call(ast.Attribute(owner, method)):
                return method in _GIVING_A_SET and self._is_set(owner)
            case ast.BinOp(left, _, right):
                return any(self._is_set(side) or _is_a_view(side) for side in (left, right))
        return isinstance(node, ast.Set | ast.SetComp)

    def _hides(self, node: ast.AST) -> bool:
        """Tell whether the use of this set, or of this series of its members, ignores order."""
        match parent := self._parents[node]:
            case _ if _is_frozen_numbers(node):
                return True
            case ast.Call(ast.Name(name), given) if name in self._callees and self._is_set(node):
                return self._hands_on(node, given, self._callees[name])
            case ast.Call(ast.Name(name), _, keywords):
                # A sum of reals depends on its order, and what a comprehension makes may be reals.
                may_round = name == "sum" and not self._is_set(node)
                has_key = any(given.arg == "key" for given in keywords)
                return name in _IGNORING_ORDER and not (has_key or may_round)
            case ast.Call(ast.Attribute(owner, method)):
                return method in _SET_METHODS and self._is_set(owner)
            case _ if not self._is_set(node):
                return False
            case ast.Attribute(_, method):
                return method in _SET_METHODS
            case ast.Assign() | ast.AnnAssign():
                return all(isinstance(target, ast.Name) for target in _targets(parent))
            case ast.AugAssign(ast.Name(), operator):
                return not isinstance(operator, ast.Add)  # `+=` would extend a list by it.
            case ast.comprehension():
                whole = self._parents[parent]
                return isinstance(whole, ast.SetComp) or self._hides(whole)
            case ast.Return() | ast.Lambda():
                return self._function_of(node) is self._entry
            case ast.IfExp(test):
                return node is test
        return isinstance(parent, ast.Compare | ast.BinOp | ast.UnaryOp | ast.If | ast.While)

    def _hands_on(self, node: ast.AST, given: Sequence[ast.AST], callee: CodeType) -> bool:
        parameters = dict(zip(given, callee.co_varnames[: callee.co_argcount], strict=False))
        if node not in parameters or any(isinstance(one, ast.Starred) for one in given):
            return False
        self.passed.append((callee, parameters[node]))
        return True

    def _function_of(self, node: ast.AST) -> ast.AST:
        while node in self._parents and not isinstance(node, ast.FunctionDef | ast.Lambda):
            node = self._parents[node]
        return node


def _targets(store: ast.AST) -> list[ast.expr]:
    return getattr(store, "targets", None) or [store.target]  # type: ignore[attr-defined]


def _is_frozen_numbers(node: ast.AST) -> bool:
    """Tell whether it is such as `frozenset({2, 3})`, whose order never changes."""
    match node:
        case ast.Call(ast.Name("frozenset"), [ast.Set(members)]):
            return all(type(getattr(member, "value", None)) is int for member in members)
    return False


def _is_a_view(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") in _VIEWS
