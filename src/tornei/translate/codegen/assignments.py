"""Writes assignments, swaps and SetLength."""

from tornei.analysis import queries
from tornei.ir import tree, types
from tornei.ir.tree import Expression
from tornei.translate.code import Code, Lines
from tornei.translate.codegen import calls, copies, expressions, library, places, text, values
from tornei.translate.planning import idioms
from tornei.translate.writer import TextWriter


def assignment(out: TextWriter, node: tree.Assign) -> Lines:
    target = node.target
    if isinstance(call := node.value, tree.Call) and calls.returns_parameters(out, call):
        apart = queries.variables_in(target).isdisjoint(queries.variables_in(*call.arguments))
        if apart and not types.is_aggregate(target.type):
            return calls.statement(out, call, queries.incoming_store(target))
    if isinstance(node.value, tree.LibraryCall) and node.value.pause:
        return library.statement(out, node.value)  # Nothing reads the key.
    updates = any(isinstance(part, tree.Current) for part in tree.walk(node.value))
    # Pascal finds the target first, and once. Python finds it last.
    if _may_move(out, target, node.value):
        places.pin(out, target, always=True)
    elif updates or isinstance(target, tree.Character) or tree.has_effects(node.value):
        places.pin(out, target)
    if updates:
        out.substitutions[tree.Current] = expressions.render(out, target)
    value = text.appended(out, node) or expressions.render(out, node.value)
    if isinstance(target, tree.Character) and tree.has_effects(node.value):
        value = out.hoisted(value, "letter")
    return out.flushed(
        *places.store(out, target, value, is_unshared=copies.is_unshared(node.value))
    )


def _may_move(out: TextWriter, target: Expression, value: Expression) -> bool:
    """Tell whether computing the value may change which place the target is."""
    selectors = queries.selectors_of(target)
    if not selectors or not tree.has_effects(value):
        return False
    selecting = queries.variables_in(*selectors)
    plain = selecting.isdisjoint(out.passing.boxed) and not any(
        isinstance(part, tree.Element | tree.FieldRef | tree.Target | tree.Overlay)
        for part in tree.walk(*selectors)
    )
    effects = [out.program.effects_of(n) for n in tree.walk(value) if isinstance(n, tree.Call)]
    return any(
        (effect.writes_elsewhere and not plain) or any(map(effect.may_write, selecting))
        for effect in effects
    )


def swap(out: TextWriter, node: idioms.Swap) -> Lines:
    a, b = node.left, node.right
    if not (types.is_aggregate(a.type) and out.passing.has_views):
        lefts = [places.target(out, side) for side in (a, b)]
        if lefts[0] and lefts[1]:
            return [f"{lefts[0]}, {lefts[1]} = {lefts[1]}, {lefts[0]}"]
    spare = out.hoisted(copies.unshared(out, a), "spare")
    moving = places.store(out, a, expressions.render(out, b), is_unshared=copies.is_unshared(b))
    return out.flushed(*moving, *places.store(out, b, spare))


def resizing(out: TextWriter, node: tree.SetLength) -> Lines:
    places.pin(out, node.target)
    old, type_ = expressions.render(out, node.target), node.target.type
    lengths = expressions.render_all(out, *node.lengths)
    if isinstance(type_, types.String):
        new = out.helper("with_length", old, *lengths, *map(str, filter(None, [type_.capacity])))
        return out.flushed(*places.store(out, node.target, new))
    for _ in lengths:
        assert isinstance(type_, types.DynamicArray)
        type_ = type_.element
    arguments = [old, Code(values.factory(out, type_)), *lengths]
    if out.plan.ownership.is_sole_holder(node):
        return out.flushed(out.helper("resize", *arguments).text)
    out.note("SetLength of an array that may have another name, which copies it", node.span)
    copying = [f"copy={copies.copier(out, type_)}"] if types.is_aggregate(type_) else []
    return out.flushed(*places.store(out, node.target, out.helper("resized", *arguments, *copying)))
