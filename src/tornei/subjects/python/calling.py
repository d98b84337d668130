"""The calling rule, which says what a Python function is passed and what its results mean."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import EnumType
from functools import cache
from typing import get_args

from tornei.errors import TorneiError
from tornei.inputs.plan import Argument, Call, Data, Passing, Plan, Slot, slots_in
from tornei.inputs.scales import Choices
from tornei.inputs.shapes import Fixed, Group
from tornei.program.values import Record, name_key
from tornei.subjects.data import hints_of, is_ref
from tornei.subjects.python.bytecode import ways_to_return

_POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


@dataclass(frozen=True)
class Heading:
    """The positional parameters of a function."""

    name: str
    names: list[str]
    required: int
    most: float  # It is infinite with `*args`.
    hints: list[Data]
    whole_arrays: tuple[int, ...] = ()  # The places of those that are `Annotated` with a length.
    ways_out: frozenset[bool] = frozenset()  # True if it can return no value, False if it can one.

    @classmethod
    def of(cls, function: Callable[..., object], name: str) -> "Heading":
        try:
            parameters = list(inspect.signature(function).parameters.values())
        except (TypeError, ValueError):  # `max` and `min` have none.
            return cls(name, ["items"], 1, float("inf"), [None])
        positional = [parameter for parameter in parameters if parameter.kind in _POSITIONAL]
        names, hints = [parameter.name for parameter in positional], hints_of(function)
        required = sum(parameter.default is parameter.empty for parameter in positional)
        takes_any = any(parameter.kind is parameter.VAR_POSITIONAL for parameter in parameters)
        most = float("inf") if takes_any else len(names)
        extras = hints_of(function, with_extras=True)
        whole = tuple(at for at, own in enumerate(names) if _has_a_length(extras.get(own)))
        ways_out = frozenset(ways_to_return(function))
        if ways_out == {True} and type(None) in get_args(hints.get("return")):
            ways_out = frozenset([False])  # Its `return None` is the nil of a pointer.
        return cls(name, names, required, most, list(map(hints.get, names)), whole, ways_out)

    def takes(self, count: int) -> bool:
        return self.required <= count <= self.most

    def refusal(self, offer: str) -> TorneiError:
        return TorneiError(f"{self.name} takes ({', '.join(self.names)}), and would get {offer}")


def _has_a_length(hint: Data) -> bool:
    return any(type(extra) is int for extra in getattr(hint, "__metadata__", ()))


def own_enumeration(
    argument: Argument, plan: Plan, namespace: dict[str, object]
) -> EnumType | None:
    """Return the Enum in the port's module that has the members of this argument's type."""
    if type(argument.template) is Slot and plan.domains:
        scale = plan.domains[argument.template.index].scale
        names = set(map(name_key, scale.names())) if isinstance(scale, Choices) else None
        for kind in namespace.values():
            if isinstance(kind, EnumType) and set(map(name_key, kind.__members__)) == names:
                return kind
    return None


def arguments_for(heading: Heading, plan: Plan, namespace: dict[str, object]) -> list[Argument]:
    """Return the arguments for its parameters, and then those for globals of its module."""
    if plan.call:
        return arguments_for_call(heading, plan.call, namespace)
    if all(group.name for group in plan.slots.groups) and plan.slots.groups:
        keys = {name_key(name) for name in heading.names}
        if all(name_key(group.name or "") in keys for group in plan.slots.groups):
            return _by_name(heading, plan.slots.groups)
    return _for_values(heading, plan)


def _for_values(heading: Heading, plan: Plan) -> list[Argument]:
    """Pass the values one by one if it takes several, and else as one list."""
    slots = slots_in(plan.slots.entries)
    is_single = len(slots) == len(plan.slots.entries) == 1 and not plan.shape.groups[0].repeated
    if heading.required >= 2 or is_single or (heading.most > 0 and not heading.names):
        if not heading.takes(len(slots)):
            raise heading.refusal(f"{len(slots)} value{'s' * (len(slots) != 1)}")
        return [Argument("", slot, (slot,)) for slot in slots]
    if heading.most == 0:
        if slots:
            raise heading.refusal("a list. To run it on standard input, name the file alone")
        return []
    return [Argument("", slots, tuple(slots))]


def _by_name(heading: Heading, groups: tuple[Group, ...]) -> list[Argument]:
    given = {name_key(group.name or ""): group for group in groups}
    wanted = heading.names[: max(len(given), heading.required)]
    if missing := [name for name in wanted if name_key(name) not in given]:
        raise TorneiError(f"--input gives no value for {missing[0]}, which {heading.name} takes")
    return [_named(given[name_key(name)]) for name in wanted]


def _named(group: Group) -> Argument:
    values = [entry.guess if isinstance(entry, Fixed) else entry for entry in group.entries]
    is_list = group.repeated or len(values) != 1
    return Argument(group.name or "", values if is_list else values[0], group.entries)


def arguments_for_call(
    heading: Heading, call: Call, namespace: dict[str, object]
) -> list[Argument]:
    """Pass the first choice of the routine's arguments that the function can take."""
    named = dict(zip(_keys(call.arguments), call.arguments, strict=True))
    wanted = [named.get(name_key(name)) for name in heading.names]
    if call.is_precondition and wanted and all(wanted):  # It may ask for only those that it tests.
        return [replace(arg, is_global=False) for arg in wanted if arg]
    offers = [
        (positional, others)
        for parameters, others in _placements(call, namespace)
        for positional in _parameter_lists(parameters)
    ]
    # With `sort(a, reverse=False)` the count is left out, and not taken for `reverse`.
    exact = [offer for offer in offers if len(offer[0]) == heading.required]
    by_name = [offer for offer in offers if _keys(offer[0]) == list(map(name_key, heading.names))]
    # It may take some of the parameters that are output only, as Refs, and return the others.
    own = [arg for arg in call.arguments if arg in wanted or arg.passing is not Passing.OUTPUT]
    own = [arg for arg in own if arg.passing is not Passing.STATE]
    is_plain = own == wanted and not any(arg.is_global for arg in own)
    by_name += [(own, offers[0][1])] if is_plain else []
    for positional, others in by_name + exact + offers:
        if heading.takes(len(positional)):
            return positional + others
    raise heading.refusal(f"({', '.join(arg.name for arg in offers[0][0])})")


def _keys(arguments: list[Argument]) -> list[str]:
    return [name_key(argument.name) for argument in arguments]


def _placements(
    call: Call, namespace: dict[str, object]
) -> Iterator[tuple[list[Argument], list[Argument]]]:
    """Yield the ways to pass named globals: as more parameters, or in the port's own globals."""
    in_module = {name_key(name): name for name in namespace}
    globals_ = [arg for arg in call.arguments if arg.is_global]
    known = [arg for arg in globals_ if name_key(arg.name) in in_module]
    renamed = [replace(arg, name=in_module[name_key(arg.name)]) for arg in known]
    state = [arg for arg in renamed if arg.passing is Passing.STATE and not call.is_precondition]
    passed = [arg for arg in call.arguments if arg.passing is not Passing.STATE]
    yield [replace(arg, is_global=False) for arg in passed], state
    if len(state) < len(globals_) == len(known):
        yield [arg for arg in call.arguments if not arg.is_global], renamed


def _parameter_lists(arguments: list[Argument]) -> Iterator[list[Argument]]:
    """Yield the lists of parameters that a port may take, the likeliest first."""
    inputs = [arg for arg in arguments if arg.passing is not Passing.OUTPUT]
    filled = [arg for arg in arguments if arg in inputs or isinstance(arg.template, list | dict)]
    for some in (inputs, filled, arguments):
        yield some
        yield [arg for arg in some if arg.passing is not Passing.EXTENT]
    # Pascal reads a var parameter that it writes only sometimes, and a port may not need it.
    while inputs and inputs[-1].passing is Passing.VAR and len(inputs := inputs[:-1]):
        yield inputs
        yield [arg for arg in inputs if arg.passing is not Passing.EXTENT]


class ReturnRule:
    """Lines up what a function gives with what the routine gives."""

    def __init__(self, call: Call, arguments: list[Argument], heading: Heading) -> None:
        """Take the `arguments` that the function gets, followed by its globals."""
        theirs = dict(zip(_keys(call.arguments), call.arguments, strict=True))
        self._call, self._passed = call, [theirs[key].name for key in _keys(arguments)]
        hinted = zip(self._passed, heading.hints, strict=False)
        self._refs = {name for name, hint in hinted if is_ref(hint)}
        self._lent = {arg.name for arg in call.arguments if arg.passing is Passing.LENT}
        self._gives_values = False in heading.ways_out
        self._meanings = cache(self._possible_meanings)

    def results(self, returned: Data, after: list[Data], is_list: bool) -> list[Data]:
        """Return the routine's results. Those that were not returned are the arguments `after`."""
        names = self._call.results
        for wanted, values in self._readings(returned, after, is_list):
            if wanted == names:
                return values
            given = dict(zip(self._passed + wanted, after + values, strict=True))
            lengths = (len(given[name]) for name in names if type(given.get(name)) is list)
            length = next(lengths, None)
            return [given.get(name, length) for name in names]
        return [returned]

    def is_nil(self, after: list[Data]) -> bool:
        """Tell whether a None that it returns is a pointer, and not the lack of a value."""
        meanings = self._meanings(False, *map(type, after))
        return self._gives_values and any([name] in meanings for name in self._call.wholes)

    def returned(self, returned: Data, after: list[Data], is_list: bool) -> list[str]:
        """Name the results that the function returns, and does not leave in its arguments."""
        readings = self._readings(returned, after, is_list)
        return next((names for names, _ in readings), self._call.results)

    def _readings(
        self, returned: Data, after: list[Data], is_list: bool
    ) -> Iterator[tuple[list[str], list[Data]]]:
        """Yield the results that the returned value may be, each list with its values."""
        meanings = self._meanings(is_list, *map(type, after))
        is_one = is_list or type(returned) is Record or (returned is None and self._gives_values)
        for names in meanings if is_one and self._call.wholes else ():
            if len(names) == 1 and names[0] in self._call.wholes:
                yield names, [returned]
        for names in meanings:
            if (values := _unpacked(returned, len(names))) is not None:
                yield names, values

    def _possible_meanings(self, is_list: bool, *kinds: type) -> list[list[str]]:
        """Return the lists of results that the returned values may be, the likeliest first."""
        call, names, passed = self._call, self._call.results, set(self._passed)
        left_out = {arg.name for arg in call.arguments if arg.passing is Passing.EXTENT} - passed
        changeable = zip(self._passed, kinds, strict=True)
        in_place = {name for name, kind in changeable if kind in (list, Record)}
        in_place = (in_place | self._refs | self._lent & passed) & set(names)
        in_place |= {arg.name for arg in call.arguments if arg.is_global} & passed
        # Old Pascal also passes by var what it only reads, to spare a copy.
        absences = (
            set[str](),
            left_out,
            self._lent & passed,
            in_place,
            in_place | left_out,
            left_out | passed,
        )
        meanings = [[name for name in names if name not in absent] for absent in absences]
        # A list is an array, if it can be, however long it happens to be.
        arrays = [one for one in meanings if is_list and len(one) == 1 and one[0] in in_place]
        return arrays + meanings


def _unpacked(returned: Data, count: int) -> list[Data] | None:
    if returned is None:
        return [] if count == 0 else None
    if count == 1:
        return [returned]
    values = list(returned.values()) if type(returned) is Record else returned
    return values if type(values) is list and len(values) == count else None
