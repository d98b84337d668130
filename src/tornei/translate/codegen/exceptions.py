"""Writes `try` and `raise`, and the gotos that leave a routine."""

from tornei.ir import tree
from tornei.ir.symbols import Label
from tornei.translate.code import INDENT, Code, Lines, string, suite
from tornei.translate.codegen import expressions, places, statements
from tornei.translate.planning.gotos import Landing
from tornei.translate.writer import TextWriter


def attempt(out: TextWriter, node: tree.Try) -> Lines:
    lines = statements.nested(out, "try", node.body)
    if landings := [handler for handler in node.handlers if isinstance(handler, Landing)]:
        for landing in landings:
            lines += statements.nested(out, f"except {_class_of(out, landing.label)}", landing.body)
        return lines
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


def escape(out: TextWriter, node: tree.Escape) -> Lines:
    out.note("goto out of a routine, which raises an exception", node.span)
    return [f"raise {_class_of(out, node.label)}"]


def landing_classes(out: TextWriter) -> Lines:
    """Define the exceptions for the current function's labels. Each call of it has its own."""
    landings = (node for node in out.function.scope.nodes if isinstance(node, Landing))
    return [
        line
        for landing in landings
        for line in suite(f"class {_class_of(out, landing.label)}(Exception)", [])
    ]


def _class_of(out: TextWriter, label: Label) -> str:
    if label not in out.placement.name:
        out.placement.claim(label, f"Goto{label.name.capitalize()}", out.module)
    return out.placement.name[label]
