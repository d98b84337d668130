"""Emits calls of the program's routines and of the library's."""

from __future__ import annotations

import ast

from tornei.emit import expressions, places, references, strings
from tornei.emit.writer import Code, Writer
from tornei.ir import tree, types
from tornei.ir.symbols import Variable
from tornei.ir.tree import Expression
from tornei.runtime.library import Inline


def call(out: Writer, node: tree.Call) -> ast.expr:
    if node.instance:
        callee, arguments = _method(out, node)
    else:
        callee, arguments = expressions.plain(out, node.callee), []
    arguments += passed(out, node)
    return out.py_at(node, "callee(arguments)", callee=callee, arguments=arguments)


def passed(out: Writer, node: tree.Call) -> list[ast.expr]:
    """Emit the arguments of a call. A reference takes two: a container and a key."""
    return [argument for pair in tree.bound_arguments(node) for argument in _passed(out, *pair)]


def _passed(out: Writer, parameter: Variable, argument: Expression) -> list[ast.expr]:
    if isinstance(parameter.type, types.OpenArray):
        return [expressions.plain(out, argument), places.first_key(out, argument)]
    if not parameter.is_reference:
        return [expressions.maybe_item(out, argument)]
    container, key = references.reference(out, argument)
    if parameter.type is types.OPEN_STRING and (capacity := strings.capacity_of(argument)):
        container = out.py("Capped(container, capacity)", container=container, capacity=capacity)
    return [container, key]


def _method(out: Writer, node: tree.Call) -> tuple[ast.expr, list[ast.expr]]:
    """Emit the function that a method call runs, and the instance as its first argument."""
    assert node.instance and isinstance(node.callee, tree.RoutineRef)
    method, instance = node.callee.routine, expressions.plain(out, node.instance)
    if (built := node.constructs) and built.tag:
        template = "constructed(instance, tag, number)"
        instance = out.py(template, instance=instance, tag=built.tag.slot, number=built.number)
    if not node.virtual:
        return out.name(method), [instance]
    assert method.owner and method.owner.tag
    out.virtuals[method] = table = out.name(method, "_by_type")
    (instance, again), tag = out.once(instance), method.owner.tag.slot
    return out.py_at(node, "table[instance[tag]]", table=table, instance=instance, tag=tag), [again]


def library_call(out: Writer, node: tree.LibraryCall) -> ast.expr:
    if node.builtin.reads_key:
        return _key(out, node)
    steps: list[ast.expr] = []
    if (formula := node.builtin.formula) and out.optimize:
        parts = _parts_of(out, node, formula, steps)
        return out.after(steps, out.py_at(node, formula.code, **parts))
    arguments: list[ast.expr] = [out.py("host")] if node.builtin.needs_host else []
    updates: list[tuple[Expression, tree.Update]] = []
    for parameter, argument in tree.bound_arguments(node):
        if isinstance(argument, tree.Update):
            updates.append((target := places.pinned(out, argument.target, steps), argument))
            arguments += [expressions.plain(out, target)] if argument.given else []
        else:
            arguments.append(_library_argument(out, parameter, argument))
    made = _invoked(out, node, arguments)
    return _with_updates(out, node, made, updates, steps) if updates else made


def inlined_library_call(out: Writer, node: tree.LibraryCall) -> Code:
    """Emit a procedure's own Python in place of the call."""
    inline, steps = node.builtin.inline, list[ast.expr]()
    assert inline
    parts = _parts_of(out, node, inline, steps)
    call = out.evaluated([parts.pop("call")])
    return out.evaluated(steps) + out.code(inline.code, call=call, **parts)


def _parts_of(
    out: Writer, node: tree.LibraryCall, inline: Inline, steps: list[ast.expr]
) -> dict[str, ast.expr]:
    """Evaluate the arguments in `steps`, and emit all that a built-in's own Python may name."""
    keep = out.kept if any(map(tree.has_effects, node.arguments)) else out.named_value
    parts = {
        parameter.name: keep(expressions.plain(out, argument), steps)
        for parameter, argument in tree.bound_arguments(node)
    }
    host = [out.py("host")] if node.builtin.needs_host else []
    parts["call"] = _invoked(out, node, [*host, *parts.values()])
    return parts | {"state": _state_of(out, inline)} if inline.state_of else parts


def memory_byte(out: Writer, address: tree.LibraryCall) -> tuple[ast.expr, ast.expr]:
    """Emit the container and the key of `Mem[segment:offset]`."""
    inline = address.builtin.inline
    assert inline
    segment, offset = (expressions.plain(out, half) for half in address.arguments)
    container = out.py(inline.code, state=_state_of(out, inline), segment=segment)
    return container, out.py("offset & 0xFFFF", offset=offset)


def _state_of(out: Writer, inline: Inline) -> ast.expr:
    state = out.library_states.setdefault(inline, f"state{len(out.library_states)}")
    out.function.names.add(state)
    return out.named(state)


def _library_argument(out: Writer, parameter: Variable, argument: Expression) -> ast.expr:
    """Emit an argument for a built-in, which must hold no items."""
    value = expressions.plain(out, argument)
    if isinstance(parameter.type, types.OpenArray):
        value = out.py("value[first:]", value=value, first=places.first_key(out, argument))
    if out.instruments.items and isinstance(parameter.type, types.OpenArray | types.Record):
        return out.py("made_plain(value)", value=value)
    return value


def _invoked(out: Writer, node: tree.LibraryCall, arguments: list[ast.expr]) -> ast.expr:
    function = out.constant(node.builtin.function)
    made = out.py_at(node, "function(arguments)", function=function, arguments=arguments)
    if not node.builtin.io:
        return made
    return in_out(out, made, out.py("value", value=node.after_an_error), checked=node.checked)


def in_out(
    out: Writer, made: ast.expr, otherwise: ast.expr | None = None, *, checked: bool
) -> ast.expr:
    """Wrap a call that does input or output as {$I} requires.

    Its arguments are always evaluated.
    """
    assert isinstance(made, ast.Call)
    if not out.program.mutes_errors:
        return made
    parts = (part for argument in made.args for part in ast.walk(argument))
    if checked and not any(isinstance(part, ast.Call) for part in parts):  # None calls IOResult.
        return out.py("fail(pending_error(host)) if host.io_result else made", made=made)
    template = "strict(host, call)" if checked else "muted(host, otherwise, call)"
    return out.py(template, otherwise=otherwise, call=[made.func, *made.args])


def _with_updates(
    out: Writer,
    node: tree.LibraryCall,
    made: ast.expr,
    updates: list[tuple[Expression, tree.Update]],
    steps: list[ast.expr],
) -> ast.expr:
    has_value = node.type is not types.NOTHING
    returned = out.kept(made, steps)
    count = has_value + len(updates)
    results = [returned]
    if count > 1:
        results = [out.py("returned[at]", returned=returned, at=at) for at in range(count)]
    for (target, update), result in zip(updates, results[has_value:], strict=True):
        with out.receiving(result, update):
            steps += places.stored_in_passing(out, target, expressions.plain(out, update.received))
    return out.after(steps, results[0])


def _key(out: Writer, node: tree.LibraryCall) -> ast.expr:
    if node.pause:
        from tornei.runtime.units.crt import wait_for_key

        return out.py("wait(host) or '\\r'", wait=out.constant(wait_for_key))
    read_key = out.constant(node.builtin.function)
    if not out.instruments.watches_transfers:
        return out.py("read_key(host)", read_key=read_key)
    template = "read(site, keyboard, lambda: read_key(host))"
    return out.py(template, site=out.site(node), read_key=read_key)
