"""Intrinsics are the built-ins whose rules depend on the types that they are given.

Each is declared once, by a decorator on the function that checks it.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from importlib import import_module

from tornei.ir import tree
from tornei.ir.symbols import Intrinsic
from tornei.semantics import machine
from tornei.semantics.context import Context
from tornei.semantics.intrinsics.registry import FUNCTIONS, PROCEDURES, IntrinsicCall
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError, Span


@cache
def _symbols() -> dict[str, Intrinsic]:
    # They check their arguments as expressions, and so cannot be imported before those are.
    for module in ("control", "memory", "ordinals", "sequences", "sizes", "standard", "transfers"):
        import_module(f"{__name__}.{module}")
    declared = [
        intrinsic.name for registry in (FUNCTIONS, PROCEDURES) for intrinsic in registry.values()
    ]
    return {name.lower(): Intrinsic(name, None) for name in (*declared, *machine.ARRAYS)}


def symbol(key: str) -> Intrinsic | None:
    return _symbols().get(key)


def names() -> Iterable[str]:
    return (symbol.name for symbol in _symbols().values())


def function(
    ctx: Context, intrinsic: Intrinsic, arguments: list[syntax.Expression], span: Span
) -> tree.Expression:
    if not (declared := FUNCTIONS.get(intrinsic.name.lower())):
        raise CompileError(f"{intrinsic.name} has no value to use here", span)
    return declared.check(IntrinsicCall(ctx, intrinsic.name, arguments, span))


def procedure(
    ctx: Context, intrinsic: Intrinsic, arguments: list[syntax.Expression], span: Span
) -> list[tree.Statement]:
    if not (declared := PROCEDURES.get(intrinsic.name.lower())):
        raise CompileError(f"the value of {intrinsic.name} must be used, or assigned", span)
    return declared.check(IntrinsicCall(ctx, intrinsic.name, arguments, span))
