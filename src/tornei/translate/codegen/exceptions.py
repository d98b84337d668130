"""Writes `try` and `raise`."""

from tornei.ir import tree
from tornei.translate.code import INDENT, Code, Lines, string, suite
from tornei.translate.codegen import expressions, places, statements
from tornei.translate.writer import TextWriter


def attempt(out: TextWriter, node: tree.Try) -> Lines:
    lines = statements.nested(out, "try", node.body)
    if node.handlers:
        return lines + _handlers(out, node.handlers)
    if not out.plan.may_halt:
        return lines + statements.nested(out, "finally", node.closing)
    closing = statements.nested(out, f"if not {out.helper('is_halting')}", node.closing)
    return lines + suite("finally", closing)


def _handlers(out: TextWriter, handlers: list[tree.Handler]) -> Lines:
    heading = f"except {out.turbo('RUN_TIME_ERRORS')}"
    if not handlers[0].class_name:
        return statements.nested(out, heading, handlers[0].body)
    error, seen = out.temporary("error"), out.temporary("exception")
    lines = [f"{seen} = {out.helper('exception_of', error)}"]
    for at, handler in enumerate(handlers):
        members = zip(handler.stores, ("class_name", "message"), strict=False)
        opening = [
            line
            for store, member in members
            for line in places.store(out, store.target, Code(f"{seen}.{member}"))
        ]
        name = handler.class_name
        test = f"{'elif' if at else 'if'} {seen}.is_a({string(name)})" if name else "else"
        lines += statements.nested(out, test, handler.body, opening=opening)
    others = ["else:", f"{INDENT}raise"] if handlers[-1].class_name else []
    return suite(f"{heading} as {error}", lines + others)


def raising(out: TextWriter, node: tree.Raise) -> Lines:
    if not node.message:
        return ["raise"]
    message = expressions.render(out, node.message)
    return out.flushed(f"raise {out.helper('Raised', string(node.class_name), message)}")
