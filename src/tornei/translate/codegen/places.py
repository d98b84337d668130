"""Writes loads from places and stores to them. Every list starts at 0, whatever its array did."""

from tornei.analysis import queries
from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Variable
from tornei.ir.tree import Expression
from tornei.translate.code import Code, Lines, Precedence, binary, call, listed, plus, string
from tornei.translate.codegen import constants, copies, expressions, library, memory, text
from tornei.translate.writer import TextWriter


def load(out: TextWriter, place: Expression) -> Code:
    match place:
        case tree.VariableRef(variable=variable):
            return _variable(out, variable)
        case tree.Element():
            return Code(f"{expressions.render(out, place.array).atom}[{_list_index(out, place)}]")
        case tree.FieldRef() if place.field is getattr(place.record.type, "tag", None):
            return call("type", expressions.render(out, place.record))
        case tree.FieldRef(record=tree.VariableRef(variable=whole)) if whole.library:
            return Code(f"{library.variable(out, whole)}[{place.field.slot}]")
        case tree.FieldRef():
            if local := out.substitutions.get((tree.variable_of(place.record), place.field)):
                return local
            out.placement.place_type(place.record.type, "record", out.module)
            record = expressions.render(out, place.record)
            return Code(f"{record.atom}.{out.placement.name[place.field]}")
        case tree.Character():
            return text.character_at(out, place)
    if element := memory.pc_element(out, place):
        return element
    pointer = reference(out, place)
    return pointer if queries.is_mutable(place.type) else Code(f"{pointer.atom}.value")


def _variable(out: TextWriter, variable: Variable) -> Code:
    if known := out.substitutions.get(variable):
        return known
    if variable.library:
        return library.variable(out, variable)
    return Code(out.name_of(variable) + ".value" * (variable in out.passing.boxed))


def _list_index(out: TextWriter, element: tree.Element) -> Code:
    """Write a position that Python cannot count from the end of the list."""
    array, index = element.array.type, position(out, element)
    low = array.index.low if isinstance(array, types.Array) else 0
    return index if queries.bounds_of(element.index)[0] >= low else out.helper("nonnegative", index)


def position(out: TextWriter, element: tree.Element) -> Code:
    """Write the index of an element in its Python list."""
    array = element.array.type
    if not isinstance(array, types.Array):
        return expressions.render(out, element.index)
    low, high = array.index.bounds
    number = expressions.ordinal_number(out, element.index, surely_ascii=high < 128)
    if isinstance(array.index, types.Char) and 0 < low < 128:
        return binary(number, "-", call("ord", constants.ordinal(out, low, array.index)))
    return plus(number, -low)


def reference(out: TextWriter, place: Expression) -> Code:
    """Write a pointer to a place: the list or the record itself, or else a Ref."""
    match place:
        case tree.Target():
            return expressions.render(out, place.pointer)
        case tree.Overlay():
            return memory.overlaid(out, place)
        case _ if queries.is_mutable(place.type):
            return expressions.render(out, place)
        case tree.VariableRef(variable=variable) if not variable.library:
            return Code(out.name_of(variable))
    to = out.turbo("Ref.to")
    match place:
        case tree.Element():
            return call(to, expressions.render(out, place.array), _list_index(out, place))
        case tree.Character():
            return call(to, reference(out, place.string), text.position(out, place))
        case tree.FieldRef() | tree.VariableRef():
            whole, _, name = load(out, place).text.rpartition(".")
            return call(to, whole, string(name))
    return out.helper("Ref", expressions.render(out, place))


def target(out: TextWriter, place: Expression) -> str | None:
    """Write a place as the left side of `=`, or return None if it cannot be one."""
    if isinstance(place, tree.Character | tree.NotRun):
        return None
    if types.is_aggregate(place.type) and not out.plan.is_replaced(out.function.scope, place):
        return None
    variable = tree.variable_of(place)
    if variable and variable not in out.passing.boxed and variable.mode is not Mode.LIBRARY:
        out.function.rebound[variable] = None
    return load(out, place).text


def store(out: TextWriter, place: Expression, value: Code, *, is_unshared: bool = True) -> Lines:
    """Write a store. Unless `is_unshared`, an array or a record is copied."""
    # To fill the record that is there takes a third of the time of making a new one.
    refills = not (is_unshared or tree.variable_of(place)) and copies.has_methods(out, place.type)
    if not refills and (left := target(out, place)):
        value = value if is_unshared else copies.copied(out, value, place.type)
        if value.parts and value.parts[0].text == left and value.precedence >= Precedence.BIT_OR:
            _, operator, operand = value.parts
            return [f"{left} {operator}= {operand}"]
        return [f"{left} = {value}"]
    if isinstance(place, tree.Character):
        whole, index = expressions.render(out, place.string), text.position(out, place)
        if tree.variable_of(place.string) in out.function.strings_as_lists:
            position, is_positive = plus(index, -1), queries.bounds_of(place.index)[0] > 0
            safe = position if is_positive else out.helper("nonnegative", position)
            return [f"{whole}[{safe}] = {value}"]
        return store(out, place.string, out.helper("with_char", whole, index, value))
    if isinstance(place, tree.NotRun):
        return [expressions.render(out, place).text]
    return copies.copied_into(out, load(out, place), value, place.type)


def pin(out: TextWriter, place: Expression, *, always: bool = False) -> None:
    """Evaluate a place's indices now, so that it stays the same place if written later."""
    for selector in queries.selectors_of(place):
        settled = isinstance(selector, tree.Literal) or selector in out.pinned
        if not settled and (always or tree.has_effects(selector)):
            wanted = "pointer" if isinstance(selector.type, types.Pointer) else "index"
            out.pinned[selector] = out.hoisted(expressions.render(out, selector), wanted)


def unpack(out: TextWriter, stores: list[tree.Assign | str], values_: Code) -> Lines:
    """Store each of several values, through its conversions or else under a plain name."""
    lefts, later = list[str](), Lines()
    for assign in stores:
        if isinstance(assign, str):
            lefts.append(assign)
            continue
        if isinstance(assign.target, tree.Character):
            pin(out, assign.target)
        if len(stores) == 1:
            return out.flushed(*store(out, assign.target, received(out, assign.value, values_)))
        name = Code(out.temporary("value"))
        value = received(out, assign.value, name)
        left = value == name and not later and target(out, assign.target)
        lefts.append(left or name.text)
        later += [] if left else store(out, assign.target, value)
    return out.flushed(f"{listed(lefts)} = {values_}", *later)


def received(out: TextWriter, conversion: Expression, value: Code) -> Code:
    out.substitutions[tree.Incoming] = value
    return expressions.render(out, conversion)
