"""Says how a value of any type is made from simple values, which are all that a case has.

A linked list is made from an array of its nodes, say, and a function from the name of a formula.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import filterfalse

from tornei.analysis.call_graph import closure
from tornei.analysis.queries import all_parts_of, fields_of
from tornei.inputs.plan import USUAL_SIZE, Data, Made, filler
from tornei.ir import types
from tornei.program import Program, values
from tornei.program.pointers import UNSPECIFIED, BackLink
from tornei.program.values import Record, named_fields
from tornei.subjects import callbacks
from tornei.subjects.data import flattened, without_items
from tornei.subjects.lent import Ends, Linked, Queue

LONGEST_LIST = 25  # Of linked records.
_LONGEST_INNER_LIST = 3
_BACKWARD = re.compile(r"(?i).*(prev|prior|pred|back|parent|father|before|^up$|^last$|^ant)")
_TAIL = re.compile(r"(?i).*(tail|last|rear|back|end|fin|ult)")
_NOTHING = types.Record({}, types.Fields([], []), 1)


def _itself(template: Data) -> Data:
    return template


@dataclass(frozen=True)
class Form:
    plain: types.Type  # What `--input` gives.
    made: Callable[[Data], Data] = _itself  # Turns a template of that into one of the real value.
    gap: str = ""  # Which values it never makes, so that nothing can be proved.
    capacity: int | None = None  # Of an open array.
    has_a_count: bool = False  # Another parameter may say how long that array is.


def built(build: Callable[[Data], Data]) -> Callable[[Data], Made]:
    """Return what makes a template of a value that can only be built from real values."""
    return partial(Made, lambda parts: build(without_items(parts)))


def constant(value: Data, gap: str = "") -> Form:
    return Form(_NOTHING, lambda _: value, gap)


@lru_cache(maxsize=1024)
def form_of_part(type_: types.Type, program: Program) -> Form:
    """Return the form of an element or a field, which has a fixed number of simple values."""
    match type_:
        case types.Pointer(target=types.Type() as target) if not leads_back(type_):
            if values.is_sized_at_run_time(target) or target is types.CHAR:
                gap = f"what its {type_} points to is always the same"
                return constant(_pattern(target, program), gap)
            return replace(form_of_part(target, program), gap=f"its {type_} is never nil")
        case types.Pointer() if _is_a_plain_list(type_):
            return _short_list(type_, program)
        case types.Signature(result=types.Type()):
            return form_of_routine(type_, program, f"its {type_}")
        case types.Pointer() | types.Signature():
            return constant(None, f"its {type_} is always nil")
        case types.Text() | types.File():
            return constant(UNSPECIFIED, "its file is not open")
        case types.Record() if type_.arrangement.variants:
            plain = _with_fields(type_, _varied_fields(type_, program))
            gap = f"the bytes of {type_} are only set through one variant"
            made = built(partial(_with_variants, type_, program))
            return with_plain_parts(Form(plain, made, gap), program)
    return with_plain_parts(Form(type_), program)


def form_of_routine(
    signature: types.Signature, program: Program, name: str, *, as_pointer: bool = False
) -> Form:
    routine = partial(callbacks.Generated, signature, program, as_pointer)
    gap = f"{name} stands for only a few routines"
    return Form(callbacks.choices_for(signature), built(routine), gap)


def _pattern(type_: types.Type, program: Program) -> Data:
    """Fill a buffer of integers so that a wrong index shows. Anything else is blank."""
    if isinstance(type_, types.Array) and isinstance(element := type_.element, types.Integer):
        size = element.high - element.low + 1
        return [element.low + (at * at + 89 * at + 7) % size for at in range(type_.length)]
    return values.to_python(values.blank(type_, program), type_, program)


def _is_a_plain_list(pointer: types.Pointer) -> bool:
    """Tell whether it leads to records whose only pointer is the link to the next."""
    if not isinstance(target := pointer.target, types.Record) or target.arrangement.variants:
        return False
    held = [field.type for field in fields_of(target) if has_a_pointer(field.type)]
    return [getattr(type_, "target", None) for type_ in held] == [target]


def _short_list(pointer: types.Pointer, program: Program) -> Form:
    """Return the form of a list within other data: its length, and the nodes of the longest."""
    whole = form_of_pointer(pointer, program)
    assert isinstance(whole.plain, types.OpenArray) and isinstance(pointer.target, types.Record)
    nodes = types.Array(whole.plain.element, types.Integer(1, _LONGEST_INNER_LIST, 1))
    length, model = types.Integer(0, _LONGEST_INNER_LIST, 1), fields_of(pointer.target)[0]
    fields = [replace(model, name="length", type=length), replace(model, name="nodes", type=nodes)]

    def cut(given: Record) -> Data:
        return filler(whole.made(given["nodes"][: given["length"]]))([])

    gap = f"its {pointer} has at most {_LONGEST_INNER_LIST} records"
    return Form(_with_fields(_NOTHING, fields), built(cut), gap)


def _inner_form(type_: types.Type, program: Program, beside: list[types.Type]) -> Form:
    """Two links into one list, such as its head and its tail, would have to fit together."""
    if isinstance(type_, types.Pointer) and leads_back(type_) and beside.count(type_) > 1:
        return constant(None, f"its {type_} is always nil")
    form = form_of_part(type_, program)
    if isinstance(type_, types.DynamicArray):
        return replace(form, gap=f"its {type_} always has {USUAL_SIZE} elements")
    return form


def with_plain_parts(form: Form, program: Program) -> Form:
    """Put the forms of its elements or fields into a form."""
    whole, made = form.plain, form.made
    if isinstance(whole, types.Sequence):
        inner = _inner_form(whole.element, program, [])
        if inner.plain is not whole.element or inner.gap:
            plain, gap = replace(whole, element=inner.plain), form.gap or inner.gap
            return replace(form, plain=plain, made=lambda t: made([*map(inner.made, t)]), gap=gap)
    if isinstance(whole, types.Record):
        fields = named_fields(whole)
        kinds = [field.type for field in fields.values()]
        parts = {name: _inner_form(fields[name].type, program, kinds) for name in fields}
        if any(parts[name].plain is not fields[name].type or parts[name].gap for name in fields):

            def record(template: Record) -> Data:
                return made(Record({name: parts[name].made(template[name]) for name in parts}))

            plain_fields = [replace(fields[name], type=parts[name].plain) for name in fields]
            gap = next(filter(None, (part.gap for part in (form, *parts.values()))), "")
            return replace(form, plain=_with_fields(whole, plain_fields), made=record, gap=gap)
    return form


def _targets(type_: types.Type) -> list[types.Type]:
    pointers = (part for part in all_parts_of(type_) if isinstance(part, types.Pointer))
    return [pointer.target for pointer in pointers if pointer.target]


def has_a_pointer(type_: types.Type) -> bool:
    return any(isinstance(part, types.Pointer) for part in all_parts_of(type_))


def leads_back(pointer: types.Pointer) -> bool:
    target = pointer.target
    return target is not None and target in closure(_targets(target), _targets)


def _with_fields(record: types.Record, fields: list[types.Field]) -> types.Record:
    by_name = {field.name.lower(): field for field in fields}
    return types.Record(by_name, types.Fields(fields, []), record.packing, name=record.name)


def _varied_fields(record: types.Record, program: Program) -> list[types.Field]:
    """Return all the fields if a tag chooses among them, and else those of the largest variant."""
    parts = closure([record.arrangement], lambda fields: fields.variants)
    if any(part.tag for part in parts):
        return fields_of(record)
    return values.fields_in_use(record.arrangement, _itself, program)


def _with_variants(type_: types.Record, program: Program, given: Record) -> Record:
    """Complete a variant record. Those in use come last, so that they have the last word."""
    fields = named_fields(type_)
    whole = Record({name: dict.get(given, name, UNSPECIFIED) for name in fields})
    held = values.to_pascal(whole, type_, program)
    in_use = values.fields_in_use(type_.arrangement, lambda tag: held[tag.slot], program)
    others = {
        name: values.to_python(held[field.slot], field.type, program)
        if all(isinstance(part, types.Ordinal | types.Array) for part in all_parts_of(field.type))
        else UNSPECIFIED
        for name, field in fields.items()
        if field not in in_use
    }
    return Record(others | {name: whole[name] for name in fields if name not in others})


def form_of_variable(type_: types.Type, program: Program) -> Form:
    """Return the form of a whole variable. If it is a queue, its tail follows from its head."""
    if not isinstance(type_, types.Record) or not (ends := _ends_of(type_)):
        return form_of_part(type_, program)
    fields = named_fields(type_)
    rest = form_of_part(_with_fields(type_, [fields[n] for n in fields if n != ends.tail]), program)

    def queue(given: Record) -> Queue:
        record = Record({name: dict.get(given, name) for name in fields})
        return Queue(type_, ends, program, record)

    return replace(rest, made=lambda template: built(queue)(rest.made(template)))


def _ends_of(record: types.Record) -> Ends | None:
    """Find two links into a plain list, of which one is named as a tail."""
    kinds = {name: field.type for name, field in named_fields(record).items()}
    lists = {n: t for n, t in kinds.items() if isinstance(t, types.Pointer) and _is_a_plain_list(t)}
    tails, heads = [*filter(_TAIL.match, lists)], [*filterfalse(_TAIL.match, lists)]
    if record.arrangement.variants or (len(heads), len(tails)) != (1, 1):
        return None
    node = lists[heads[0]].target
    assert isinstance(node, types.Record)
    link = next(name for name, field in named_fields(node).items() if has_a_pointer(field.type))
    return Ends(heads[0], tails[0], link) if lists[tails[0]].target is node else None


def form_of_pointer(type_: types.Pointer, program: Program) -> Form:
    """Return the form of a typed pointer that is a parameter, and so may vary in size."""
    target = type_.target
    assert target
    if isinstance(target, types.Array) and values.is_sized_at_run_time(target):
        return with_plain_parts(Form(types.OpenArray(target.element), has_a_count=True), program)
    if not isinstance(target, types.Record) or target.arrangement.variants:
        return form_of_part(target, program)
    named = named_fields(target)
    links = [name for name in named if getattr(named[name].type, "target", None) is target]
    if not links:
        return form_of_variable(target, program)
    forward = [name for name in links if not _BACKWARD.match(name)] or links[:1]
    nodes = types.OpenArray(_with_fields(target, [named[n] for n in named if n not in links]))
    linker = _Linker([*named], forward, [name for name in links if name not in forward])
    if links == forward[:1]:
        return with_plain_parts(Form(nodes, linker.chain, capacity=LONGEST_LIST), program)
    link = linker.tree if forward[1:] else linker.chain
    gap = f"each {type_} is a search tree" if forward[1:] else ""
    made = built(lambda given: Linked(type_, program, link(given)))
    return with_plain_parts(Form(nodes, made, gap, LONGEST_LIST), program)


@dataclass
class _Linker:
    fields: list[str]
    forward: list[str]
    backward: list[str]

    def chain(self, nodes: list[Record], is_first: bool = True) -> Data:
        return self._node(nodes[0], [self.chain(nodes[1:], False)], is_first) if nodes else None

    def tree(self, nodes: list[Record], is_root: bool = True) -> Data:
        """Insert the nodes in turn, by their first simple values."""
        if not nodes:
            return None
        root, *others = nodes
        lower = [node for node in others if _key(node) < _key(root)]
        higher = [node for node in others if not _key(node) < _key(root)]
        return self._node(root, [self.tree(lower, False), self.tree(higher, False)], is_root)

    def _node(self, content: Record, following: list[Data], is_first: bool) -> Record:
        links = dict(zip(self.forward, following, strict=False))
        links |= dict.fromkeys(self.backward, None if is_first else BackLink(2))
        return Record({name: dict.get(content, name, links.get(name)) for name in self.fields})


def _key(node: Record) -> list[Data]:
    return [value for value in flattened(node) if isinstance(value, int | float | str)][:1]
