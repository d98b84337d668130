"""Decides, from its code, whether a subject can be proved.

Any proof needs a *pure* subject, whose result depends on its input alone. A proof by paths also
needs Python code to be *parametric*: to treat a symbolic value as it would a real one, or else to
be stopped by it. Whatever is not known to be so is refused. What only a run shows, such as a look
at the clock or a changed list, is in that run's `Outcome.hidden_input`.
"""

from collections.abc import Iterator, Mapping
from enum import Enum
from functools import lru_cache
from operator import attrgetter, methodcaller
from typing import NamedTuple

from tornei.ir import tree, types
from tornei.ir.symbols import Variable
from tornei.subjects.pascal.routines import RoutineRunner
from tornei.subjects.pascal.running import PascalRunner
from tornei.subjects.python.bytecode import CodeFacts, IdentityTest
from tornei.subjects.python.reach import Reach
from tornei.subjects.python.running import PythonRunner
from tornei.subjects.subject import Runner
from tornei.subjects.wrappers import Translated
from tornei.symbolic import trusted
from tornei.symbolic.set_order import visible_set_order
from tornei.symbolic.trusted import Trust

_SURROUNDINGS = {"EnvCount", "EnvStr", "GetEnv", "ParamCount", "ParamStr"}
_FETCHERS = (getattr, attrgetter, methodcaller)
_INNARDS = ("__", "gi_", "tb_", "cr_", "f_back", "f_locals", "f_globals")
_SLOTS_OF_PROXIES = {"number_", "oracle_", "parts_", "table_"}

Objection = tuple[Trust, str]  # The most that the code can still be trusted, and why no more.


class Purity(NamedTuple):
    impurity: str | None = None  # Why there can be no proof at all.
    obstacle: str | None = None  # Why there can be no proof by paths.


@lru_cache(maxsize=8)
def purity_of(runner: Runner) -> Purity:
    if isinstance(runner, Translated):
        return purity_of(runner.inner)
    if isinstance(runner, PascalRunner):
        return Purity(impurity := next(_hidden_in_pascal(runner), None), impurity)
    assert isinstance(runner, PythonRunner)
    objections = list(_objections(runner))
    impurity = next((why for trust, why in objections if trust < Trust.PURE), None)
    obstacle = next((why for trust, why in objections if trust < Trust.PARAMETRIC), None)
    return Purity(impurity, impurity or obstacle)


def _hidden_in_pascal(runner: PascalRunner) -> Iterator[str]:
    """Find uses of the command line or, in a routine, of state that an earlier call has left."""
    is_call = runner.subject.is_call
    yield from filter(None, [runner.plan.gap])
    if isinstance(runner, RoutineRunner):
        yield from _uses_of_state(runner)
    for node in runner.subject.nodes:
        match node:
            case tree.LibraryCall() if node.name in _SURROUNDINGS or (is_call and _asks_host(node)):
                yield f"{runner.name} uses {node.name}"
            case tree.VariableRef(variable=variable) if is_call and variable.library:
                if not isinstance(variable.type, types.Text):
                    yield f"{runner.name} uses {variable.name}"


def _asks_host(call: tree.LibraryCall) -> bool:
    return call.builtin.needs_host and bool(call.signature.result) and call.name != "TakeFromHeap"


def _uses_of_state(runner: RoutineRunner) -> Iterator[str]:
    """Find the globals and typed constants that a routine shares and the plan leaves out."""

    def listed(variables: set[Variable]) -> str:
        return ", ".join(sorted(variable.name for variable in variables))

    state, routine, named = runner.subject.state, runner.subject.routine, runner.bindings.keys()
    if inputs := state.inputs(routine) - named:
        yield f"{routine.name} reads {listed(inputs)}, which an earlier call can have changed"
    if outputs := state.outputs(routine) - named - set(runner.shared_globals):
        yield f"{routine.name} changes {listed(outputs)}, which could not be compared"
    if shared := set(runner.shared_globals) - named:  # A port that never clears a flag would agree.
        yield f"{routine.name} changes {listed(shared)}, which was tried from its first value only"


def _objections(runner: PythonRunner) -> Iterator[Objection]:
    reach = runner.reach
    if reach.keeper:
        yield Trust.NONE, f"{reach.keeper} keeps state that outlives the call"
    yield from _to_all_in(reach, runner)
    if reach.has_import_code:  # That never meets a symbolic value, so it need only be pure.
        objections = _to_all_in(Reach.of(reach.start, through_import=True), runner)
        yield from ((trust, why) for trust, why in objections if trust < Trust.PURE)


def _to_all_in(reach: Reach, runner: PythonRunner) -> Iterator[Objection]:
    yield from _to_the_library(reach)
    for _, facts, names in reach.code:
        yield from _to_the_code(facts, names)
    for name in filter(trusted.IMPURE_METHODS.get, reach.bound_methods):
        yield Trust.NONE, f"{reach.bound_methods[name]} {trusted.IMPURE_METHODS[name]}"
    if any(id(fetcher) in reach.seen for fetcher in _FETCHERS):
        yield from _to_attributes_by_name(reach)
    for kind, place in reach.classes:
        if "__radd__" in vars(kind) or "__add__" in vars(kind):
            yield Trust.PURE, f"{place} uses {kind.__name__}, whose + could read a text"
    if reach.blind_spot:
        yield Trust.NONE, reach.blind_spot
    if iteration := visible_set_order(reach, runner):
        yield Trust.NONE, f"{iteration} may depend on the order of a set, and so on the hash seed"


def _to_the_library(reach: Reach) -> Iterator[Objection]:
    for module, name, place in reach.library:
        shown = name if module == "builtins" else f"{module.lstrip('_')}.{name}"
        yield trusted.trust_in(module, name), f"{place} uses {shown}"
    for name, place in reach.sys_names.items():
        if name not in trusted.SYS_NAMES or (name in reach.stored and name.startswith("std")):
            yield Trust.NONE, f"{place} uses sys.{name}"
    for name, place in reach.attributes.items() if reach.uses_helpers else ():
        if name in trusted.HELPERS_THAT_SEE_TEXT:
            yield Trust.PURE, f"{place} uses {name}"


def _to_the_code(facts: CodeFacts, names: Mapping[str, object]) -> Iterator[Objection]:
    if place := facts.globals.get("__builtins__"):
        yield Trust.NONE, f"{place} uses __builtins__"
    for name, place in facts.attributes.items():
        if deed := _forbidden_use(name):
            yield Trust.NONE, f"{place} {deed}"
    for test in facts.identity_tests:
        if not _is_sentinel(test, facts, names):
            yield Trust.NONE, f"{test.place} uses `is` on what may be an item"


def _to_attributes_by_name(reach: Reach) -> Iterator[Objection]:
    """Object to a text that could fetch what code may not name, such as `date.today`."""
    texts = (constant for constant in reach.constants if isinstance(constant, str))
    for name in (name for text in texts for name in text.split(".")):
        if name.isidentifier() and name != "__main__" and _forbidden_use(name):
            yield Trust.NONE, f"it may use .{name}"


def _forbidden_use(attribute: str) -> str | None:
    is_inner = attribute.startswith(_INNARDS) or attribute in _SLOTS_OF_PROXIES
    if is_inner and attribute not in trusted.HARMLESS_DUNDERS:
        return f"uses .{attribute}"
    return trusted.IMPURE_METHODS.get(attribute)


def _is_sentinel(test: IdentityTest, facts: CodeFacts, names: Mapping[str, object]) -> bool:
    """Tell whether the right side of an `is` is one object that no item can be."""
    _, name, attribute = test
    if name in facts.variables or not name:
        return False
    if name in facts.fresh_objects:
        return not attribute and names["object"] is object and "object" not in facts.variables
    value = names.get(name, 0)
    if attribute:
        return isinstance(value, type) and isinstance(getattr(value, attribute, None), Enum)
    return value is None or isinstance(value, Enum) or not isinstance(value, int | float | str)
