"""Calls of the program's routines and of the library's."""

from __future__ import annotations

import ast

from tornei.emit import expressions, places, references
from tornei.emit.writer import Writer
from tornei.semantics import tree, types
from tornei.semantics.symbols import Variable
from tornei.semantics.tree import Expression


def call(out: Writer, node: tree.Call) -> ast.expr:
    signature = node.callee.type
    assert isinstance(signature, types.Signature)
    callee, arguments = (
        _method(out, node) if node.instance else (expressions.plain(out, node.callee), [])
    )
    for parameter, argument in zip(signature.parameters, node.arguments, strict=True):
        arguments += _passed(out, parameter, argument)
    return out.py_at(node, "callee(arguments)", callee=callee, arguments=arguments)


def _passed(out: Writer, parameter: Variable, argument: Expression) -> list[ast.expr]:
    if isinstance(parameter.type, types.OpenArray):
        return [expressions.plain(out, argument), places.first_key(out, argument)]
    if parameter.is_reference:
        return references.reference(out, argument)
    return [expressions.carried(out, argument)]


def _method(out: Writer, node: tree.Call) -> tuple[ast.expr, list[ast.expr]]:
    assert node.instance and isinstance(node.callee, tree.RoutineRef)
    method, instance = node.callee.routine, expressions.plain(out, node.instance)
    if node.constructs and node.constructs.tag:
        tag, number = node.constructs.tag.slot, node.constructs.number
        instance = out.py(
            "constructed(instance, tag, number)", instance=instance, tag=tag, number=number
        )
    if not node.virtual:
        return out.name(method), [instance]
    assert method.owner and method.owner.tag
    out.virtuals[method] = table = out.name(method, "_by_type")
    instance, again = out.once(instance)
    chosen = out.py_at(
        node, "table[instance[tag]]", table=table, instance=instance, tag=method.owner.tag.slot
    )
    return chosen, [again]


def library_call(out: Writer, node: tree.LibraryCall) -> ast.expr:
    if node.name == "ReadKey":
        return _key(out, node)
    steps: list[ast.expr] = []
    arguments: list[ast.expr] = [out.py("host")] if node.builtin.needs_host else []
    updates: list[tuple[Expression, tree.Update]] = []
    for parameter, argument in zip(node.signature.parameters, node.arguments, strict=True):
        if isinstance(argument, tree.Update):
            updates.append((target := places.pinned(out, argument.target, steps), argument))
            arguments += [expressions.plain(out, target)] if argument.given else []
        else:
            arguments.append(_lent(out, parameter, argument))
    if short_cut := _short_cut(out, node, arguments):
        return short_cut
    made = _invoked(out, node, arguments, len(updates))
    return _with_updates(out, node, made, updates, steps) if updates else made


def _short_cut(out: Writer, node: tree.LibraryCall, arguments: list[ast.expr]) -> ast.expr | None:
    """The busiest built-ins are Python's own operations, apart from their special cases."""
    least = [each.bounds[0] if each.bounds else 0 for each in node.arguments]
    match node.name, least, arguments:
        case "Copy", [_, start, count], [text, index, length] if start >= 1 and count >= 0:
            index, again = out.once(index, even_if_simple=tree.has_effects(node))
            return out.py(
                "text[index - 1 : again - 1 + length]",
                text=text,
                index=index,
                again=again,
                length=length,
            )
        case "Pos", [length, _], [part, text] if length and not tree.has_effects(node):
            return out.py("text.find(part) + 1", text=text, part=part)
        case "Trunc", _, [value]:
            value, again = out.once(value)
            template = "floor(again) if value >= 0.0 and again < 1e9 else trunc(again)"
            return out.py_at(
                node, template, value=value, again=again, trunc=out.constant(node.builtin.function)
            )
    return None


def _lent(out: Writer, parameter: Variable, argument: Expression) -> ast.expr:
    value = expressions.plain(out, argument)
    if not isinstance(parameter.type, types.OpenArray):
        return value
    template = "[*map(untracked, value[first:])]" if out.instruments.items else "value[first:]"
    return out.py(template, value=value, first=places.first_key(out, argument))


def _invoked(
    out: Writer, node: tree.LibraryCall, arguments: list[ast.expr], updates: int
) -> ast.expr:
    function = out.constant(node.builtin.function)
    made = out.py_at(node, "function(arguments)", function=function, arguments=arguments)
    if not node.builtin.io:
        return made
    # After an error Eof is true, so that a loop over the file ends, and any number is 0.
    results = [isinstance(node.type, types.Boolean) or 0] * max(
        1, updates + (node.type is not types.NOTHING)
    )
    otherwise = out.py("value", value=tuple(results) if results[1:] else results[0])
    return in_out(out, made, otherwise, checked=node.checked)


def in_out(
    out: Writer, made: ast.expr, otherwise: ast.expr | None = None, *, checked: bool
) -> ast.expr:
    """A call that does input or output, as {$I} has it. Its arguments are evaluated in any case."""
    assert isinstance(made, ast.Call)
    if not checked:
        return out.py(
            "muted(host, otherwise, call)", otherwise=otherwise, call=[made.func, *made.args]
        )
    return (
        out.py("strict(host, call)", call=[made.func, *made.args])
        if out.program.mutes_errors
        else made
    )


def _with_updates(
    out: Writer,
    node: tree.LibraryCall,
    made: ast.expr,
    updates: list[tuple[Expression, tree.Update]],
    steps: list[ast.expr],
) -> ast.expr:
    has_value = node.type is not types.NOTHING
    returned = out.kept(made, steps)
    results = [
        out.py("returned[at]", returned=returned, at=at) for at in range(has_value + len(updates))
    ]
    results = results if len(results) > 1 else [returned]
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
    return out.py(
        "read(site, keyboard, lambda: read_key(host))", site=out.site(node), read_key=read_key
    )
