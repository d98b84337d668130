"""Emits `try` and `raise`.

Python raises its own exceptions for many run-time errors, and for much that is none. `caught` gives
the exception in flight as Pascal sees it, or None if Pascal may not handle it, as with Halt.
"""

from __future__ import annotations

from tornei.emit import assignments, branches, expressions, statements
from tornei.emit.writer import Code, Writer
from tornei.ir import tree
from tornei.runtime.exceptions import Raised

_EXCEPT = """
try:
    body
except:
    error = caught()
    if error is None: raise
    handlers
"""
_FINALLY = """
goes_on = True
try:
    body
except:
    goes_on = caught() is not None
    raise
finally:
    if goes_on: closing
"""


def attempt(out: Writer, node: tree.Try) -> Code:
    kept = out.temporary()
    body = statements.block(out, node.body)
    if not node.handlers:
        closing = statements.block(out, node.closing)
        return out.code(_FINALLY, goes_on=kept, body=body, closing=closing)
    handlers = out.code("raise")
    for handler in reversed(node.handlers):
        handling = branches.reached(out, handler, "except")
        for store, member in zip(handler.stores, ("class_name", "message"), strict=False):
            with out.receiving(out.py(f"error.{member}", error=kept), store.target):
                handling += assignments.assignment(out, store)
        handling += statements.block(out, handler.body)
        test = out.py("error.is_a(name)", error=kept, name=handler.class_name)
        choice = "if test: handling\nelse: others" if handler.class_name else "handling"
        handlers = out.code(choice, test=test, handling=handling, others=handlers)
    return out.code(_EXCEPT, error=kept, body=body, handlers=handlers)


def raising(out: Writer, node: tree.Raise) -> Code:
    if not node.message:
        return out.code("raise")
    message, raised = expressions.plain(out, node.message), out.constant(Raised)
    return out.code("raise Raised(name, text)", Raised=raised, name=node.class_name, text=message)
