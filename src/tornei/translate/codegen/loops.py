"""Writes loops. One whose counter only indexes arrays from 1 is made to count from 0."""

from tornei.analysis import queries
from tornei.analysis.queries import without_exact_fits
from tornei.ir import tree, types
from tornei.ir.symbols import Variable
from tornei.ir.tree import Expression, Loop, variable_of
from tornei.translate.code import INDENT, Code, Lines, call, integer, plus, suite
from tornei.translate.codegen import (
    classes,
    copies,
    expressions,
    numbers,
    places,
    statements,
    text,
)
from tornei.translate.writer import TextWriter


def loop(out: TextWriter, node: Loop | tree.Continue) -> Lines:
    if isinstance(node, tree.Continue):
        until = out.function.until
        return [*(_break_if(out, until.condition) if until else []), "continue"]
    outer = out.function.until
    out.function.until = node if isinstance(node, tree.Repeat) else None
    match node:
        case tree.While():
            lines = _while(out, node)
        case tree.Repeat():
            lines = _repeat(out, node)
        case tree.For():
            lines = (
                _for_with_changing_counter(out, node)
                if node.counter_may_change
                else _for(out, node)
            )
        case tree.ForIn():
            lines = _for_in(out, node)
    out.function.until = outer
    return lines


def _break_if(out: TextWriter, test: Expression) -> Lines:
    if isinstance(test, tree.Literal) and not (test.constant and test.constant.span):
        return ["break"] if test.value else []
    heading = f"if {expressions.render(out, test)}"
    return out.flushed(*suite(heading, ["break"]))


def _repeat(out: TextWriter, node: tree.Repeat) -> Lines:
    lines = statements.nested(out, "while True", node.body)
    closing = out.comments.before(node.condition.span) + _break_if(out, node.condition)
    return lines + [line and INDENT + line for line in closing]  # ruff takes out a needless `pass`.


def _while(out: TextWriter, node: tree.While) -> Lines:
    with out.temporaries():
        test = expressions.render(out, node.condition)
    if not out.flushed():
        return statements.nested(out, f"while {test}", node.body)
    opening = _break_if(out, queries.negated(node.condition))
    return statements.nested(out, "while True", node.body, opening=opening)


def ordinal_range(
    out: TextWriter,
    first: Expression,
    last: Expression,
    type_: types.Type,
    step: int = 1,
    shift: int = 0,
) -> Code:
    """Write the values from `first` to `last`, each less by `shift`."""
    if isinstance(type_, types.Char) and not all(text.is_ascii(out, end) for end in (first, last)):
        ends = expressions.render_all(out, first, last)
        letters = out.helper("char_range", *ends[::step])
        return letters if step > 0 else call("reversed", letters)
    if isinstance(type_, types.Enumeration) and _is_all_of(type_, *[first, last][::step]):
        kind = Code(classes.name_of(out, type_))
        return kind if step > 0 else call("reversed", kind)
    start = plus(expressions.ordinal_number(out, first), -shift)
    stop = plus(expressions.ordinal_number(out, last), step - shift)
    maker = _converter(out, type_, ascii_only=True)
    return call("map", maker, _range(start, stop, step)) if maker else _range(start, stop, step)


def _range(start: Code, stop: Code, step: int) -> Code:
    if step > 0:
        return call("range", stop) if start.number == 0 else call("range", start, stop)
    if stop.number == -1:
        return call("reversed", call("range", plus(start, 1)))
    return call("range", start, stop, integer(step))


def _converter(out: TextWriter, type_: types.Type, *, ascii_only: bool = False) -> str | None:
    if isinstance(type_, types.Enumeration):
        return classes.name_of(out, type_)
    if isinstance(type_, types.Char):
        return "chr" if ascii_only else out.turbo("dos_chr")
    return "bool" if isinstance(type_, types.Boolean) else None


def _is_all_of(type_: types.Enumeration, low: Expression, high: Expression) -> bool:
    ends = [getattr(end, "value", None) for end in (low, high)]
    return [*type_.members] == [*range(len(type_.members))] and ends == [0, len(type_.members) - 1]


def _for(out: TextWriter, node: tree.For) -> Lines:
    counter, step = _own_counter(out, node), -1 if node.downward else 1
    used = not counter or counter in queries.variables_in(*node.body)
    from_one = isinstance(node.first, tree.Literal) and node.first.value == 1 and step > 0
    whole = isinstance(node.variable.type, types.Integer)
    shift = 0
    if counter and whole:
        shift = int(_counts_better_from_zero(out, node, counter) if used else from_one)
    iterable = ordinal_range(out, node.first, node.last, node.variable.type, step, shift)
    name, opening = _stored_in(out, queries.incoming_store(node.variable)) if used else ("_", [])
    if shift:
        out.substitutions[counter] = plus(Code(name), 1)
    lines = statements.nested(out, f"for {name} in {iterable}", node.body, opening=opening)
    out.substitutions.pop(counter, None)
    return lines


def _own_counter(out: TextWriter, node: tree.For) -> Variable | None:
    """Return the counter, if nothing outside the loop can see it."""
    counter = variable_of(node.variable)
    if not counter or counter in out.plan.shared or counter in out.passing.boxed:
        return None
    return None if out.plan.liveness[out.function.scope].after(node, counter) else counter


def _counts_better_from_zero(out: TextWriter, node: tree.For, counter: Variable) -> bool:
    """Tell whether a counter indexes from 1, and is otherwise only printed or a loop's limit."""
    indexing, harmless, mentions = 0, set(), set()
    for inner in tree.walk(*node.body):
        match inner:
            case tree.VariableRef(variable=variable) if variable is counter:
                mentions.add(inner)
            case tree.Element() | tree.Character() if _counts_from_one(out, inner):
                harmless.add(_without_offset(inner.index))
                indexing += variable_of(without_exact_fits(inner.index)) is counter
            case tree.Spelled():
                harmless.add(inner.value)
            case tree.For():
                harmless |= {_without_offset(inner.first), _without_offset(inner.last)}
    return bool(indexing) and mentions <= harmless


def _counts_from_one(out: TextWriter, place: tree.Element | tree.Character) -> bool:
    """Tell whether Python's subscript is just the index less 1."""
    match place:
        case tree.Element(array=Expression(type=types.Array(index=types.Integer(low=1)))):
            return True
    return isinstance(place, tree.Character) and out.plan.long_strings.is_inside(place)


def _without_offset(node: Expression) -> Expression:
    """Return the `i` of `i + 1`."""
    match without_exact_fits(node):
        case tree.IntegerChain(
            first=first, steps=[tree.IntegerStep(operator="+" | "-", operand=tree.Literal())]
        ):
            return first
    return without_exact_fits(node)


def _stored_in(out: TextWriter, store: tree.Assign) -> tuple[str, Lines]:
    """Return the target to put after `for`, and the statements that must open the body."""
    is_unconverted = isinstance(without_exact_fits(store.value), tree.Incoming)
    plain = is_unconverted and not types.is_aggregate(store.target.type)
    if plain and variable_of(store.target) and (name := places.target(out, store.target)):
        return name, []
    name = out.temporary("each")
    value = places.received(out, store.value, Code(name))
    return name, places.store(
        out, store.target, value, is_unshared=copies.is_unshared(store.target)
    )


def _for_with_changing_counter(out: TextWriter, node: tree.For) -> Lines:
    out.note("a for loop whose body may change its counter", node.span)
    type_ = node.variable.type
    assert isinstance(type_, types.Ordinal)
    ordinals = node.first, node.last, node.variable
    first, last, now = (expressions.ordinal_number(out, ordinal) for ordinal in ordinals)
    wrap = [] if node.stops_past_limit else [numbers.width(out, type_)]
    step = "-1" if node.downward else "1"
    iterable = out.helper("steerable_range", first, last, step, f"lambda: {now}", *wrap)
    iterable = call("map", maker, iterable) if (maker := _converter(out, type_)) else iterable
    name, opening = _stored_in(out, queries.incoming_store(node.variable))
    return statements.nested(out, f"for {name} in {iterable}", node.body, opening=opening)


def _for_in(out: TextWriter, node: tree.ForIn) -> Lines:
    collection, type_ = expressions.render(out, node.collection), node.collection.type
    if isinstance(type_, types.Set):
        by_code = isinstance(type_.element, types.Char) and not out.plan.is_ascii
        collection = call("sorted", collection, *[f"key={out.turbo('dos_ord')}"] if by_code else [])
    name, opening = _stored_in(out, node.store)
    return statements.nested(out, f"for {name} in {collection}", node.body, opening=opening)
