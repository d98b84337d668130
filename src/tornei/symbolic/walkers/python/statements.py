"""Walks Python's statements."""

from __future__ import annotations
import __future__

import ast
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import FunctionType
from typing import get_type_hints

from tornei.symbolic.model import loops
from tornei.symbolic.model.machine import Junction
from tornei.symbolic.model.values import Unmodelled, Value
from tornei.symbolic.terms.logic import all_of, and_, not_, or_
from tornei.symbolic.terms.term import Expr, charge
from tornei.symbolic.walkers.python import (
    calls,
    comparisons,
    containers,
    expressions,
    iteration,
    operators,
)
from tornei.symbolic.walkers.python.frames import Frame, LoopExits
from tornei.symbolic.walkers.python.objects import UNBOUND, NotPlain, Object, is_library

_FAULTS_OF_CODE = (NameError, AttributeError, ImportError)
_BYTES = (bytes, bytearray)


def block(frame: Frame, body: list[ast.stmt]) -> None:
    for node in body:
        charge()
        if frame.file:
            frame.machine.place = f"{frame.file}:{node.lineno}"
            frame.machine.visit(node)
        _statement(frame, node)


def _statement(frame: Frame, node: ast.stmt) -> None:
    machine, value_of = frame.machine, partial(expressions.value, frame)
    match node:
        case ast.Assign(targets, value):
            given = value_of(value)
            for target in targets:
                assign(frame, target, given)
        case ast.AugAssign():
            _augmented(frame, node)
        case ast.AnnAssign(target, value=ast.expr() as value):
            assign(frame, target, value_of(value))
        case ast.Expr(ast.Call(ast.Name("input"))) if frame.walk.script:
            raise Unmodelled("waits for a line that it does not use")
        case ast.Expr(value):
            value_of(value)
        case ast.If(test, body, orelse):
            machine.branch(
                expressions.test(frame, test),
                partial(block, frame, body),
                partial(block, frame, orelse),
            )
        case ast.While() | ast.For():
            _loop(frame, node)
        case ast.Return(value):
            machine.jump(frame.returns, value and value_of(value))
        case ast.Break():
            machine.jump(frame.loops[-1].after)
        case ast.Continue():
            machine.jump(frame.loops[-1].next_pass)
        case ast.Pass() | ast.Global() | ast.Nonlocal() | ast.AnnAssign():
            pass
        case _:
            _rarer_statement(frame, node)


def _rarer_statement(frame: Frame, node: ast.stmt) -> None:
    value_of = partial(expressions.value, frame)
    match node:
        case ast.Assert(test, message) if __debug__:
            fails = not_(expressions.test(frame, test))
            if message:
                frame.machine.branch(fails, partial(value_of, message))
            frame.machine.stop_if(fails, AssertionError)
        case ast.Raise(ast.Call(kind, arguments, []), None):
            for argument in arguments if frame.file else ():
                value_of(argument)
            _raise(frame, value_of(kind))
        case ast.Raise(ast.Name() as kind, None):
            _raise(frame, value_of(kind))
        case ast.Try(finalbody=[]) if not frame.consumer:
            _try(frame, node)
        case ast.Match(subject, cases):
            _match(frame, value_of(subject), cases)
        case ast.Delete([ast.Subscript(whole, key)]):
            containers.delete(frame, value_of(whole), value_of(key))
        case ast.FunctionDef(name, decorator_list=decorators):
            function: Value = calls.closure(frame, node)
            for decorator in reversed(decorators):
                function = calls.call(frame, value_of(decorator), [function])
            frame.store(name, function)
        case ast.Import() | ast.ImportFrom():
            _import(frame, node)
        case ast.ClassDef() if frame is frame.walk.script:
            _define_class(frame, node)
        case _:
            raise Unmodelled(
                f"has a `{ast.unparse(node).split()[0].rstrip(':')}` of a kind that is not followed"
            )


def assign(frame: Frame, target: ast.expr, value: Value) -> None:
    match target:
        case ast.Name(name):
            frame.store(name, value)
        case ast.Subscript(whole, key):
            container = expressions.value(frame, whole)
            containers.set_item(frame, container, expressions.value(frame, key), value)
        case ast.Attribute(owner, name):
            calls.set_attribute(frame, expressions.value(frame, owner), name, value)
        case ast.Tuple(targets) | ast.List(targets):
            has_star = any(isinstance(part, ast.Starred) for part in targets)
            values = iteration.collected(frame, value, None if has_star else len(targets))
            frame.machine.split(values, partial(_unpack, frame, targets))


def _unpack(frame: Frame, targets: list[ast.expr], values: tuple[Value, ...]) -> None:
    for at, target in enumerate(targets):
        if isinstance(target, ast.Starred) and (stop := len(values) - len(targets) + at + 1) >= at:
            values = (*values[:at], frame.heap.new(list, values[at:stop]), *values[stop:])
    frame.machine.stop_if(int(len(values) != len(targets)), ValueError)
    for target, value in zip(targets, values, strict=True):
        assign(frame, target.value if isinstance(target, ast.Starred) else target, value)


def _augmented(frame: Frame, node: ast.AugAssign) -> None:
    store: Callable[[Value], None]
    match node.target:
        case ast.Name(name):
            old, store = frame.load(name), partial(frame.store, name)
        case ast.Subscript(whole, index):
            place = frame, expressions.value(frame, whole), expressions.value(frame, index)
            old, store = containers.item(*place), partial(containers.set_item, *place)
        case ast.Attribute(whole, name):
            field = frame, expressions.value(frame, whole), name
            old, store = calls.attribute(*field), partial(calls.set_attribute, *field)
    operand = expressions.value(frame, node.value)

    def changed(left: Value) -> Value:
        if not isinstance(left, Object):
            return operators.binary(frame, type(node.op), left, operand)
        _change_in_place(frame, type(node.op), left, operand)
        return left

    store(frame.machine.split(old, changed))


def _change_in_place(frame: Frame, sign: operators.Sign, whole: Object, operand: Value) -> None:
    if sign is ast.Add:
        if whole.kind is bytearray and containers.kind_of(operand) not in _BYTES:
            raise Unmodelled("adds something other than bytes to a bytearray")
        if whole.kind is list and containers.may_be_an_iterator(operand):
            # The iterator sees each value that is added, and they stay if it fails.
            iteration.each(frame, operand, partial(containers.append, frame, whole))
            return
        operand = frame.heap.new(whole.kind, iteration.collected(frame, operand))
    contents = frame.heap.contents(operators.binary(frame, sign, whole, operand))
    frame.heap.change(whole, lambda _: contents)


def _loop(frame: Frame, node: ast.While | ast.For) -> None:
    machine, after = frame.machine, Junction()

    def body() -> None:
        frame.loops.append(exits := LoopExits(after, Junction()))
        try:
            machine.meeting(exits.next_pass, partial(block, frame, node.body))
        finally:
            frame.loops.pop()

    def while_pass(end: Junction) -> None:
        assert isinstance(node, ast.While)
        machine.branch(not_(expressions.test(frame, node.test)), partial(machine.jump, end))
        body()

    def for_pass(value: Value) -> None:
        assert isinstance(node, ast.For)
        assign(frame, node.target, value)
        body()

    def whole() -> None:
        if isinstance(node, ast.While):
            loops.repeat(machine, while_pass)
        else:
            iteration.each(frame, expressions.value(frame, node.iter), for_pass)
        block(frame, node.orelse)

    machine.meeting(after, whole)


def _raise(frame: Frame, kind: Value) -> None:
    """Stop with an exception of this class, if it is an ordinary error.

    SystemExit, NameError and their like end a real run in other ways, and an `__init__` of the
    user's may do anything.
    """
    if not frame.file and isinstance(kind, FunctionType):  # The library words some of its errors.
        kind = get_type_hints(kind)["return"]
    is_error = isinstance(kind, type) and issubclass(kind, Exception)
    if (
        not is_error
        or issubclass(kind, _FAULTS_OF_CODE)
        or not is_library(getattr(kind.__init__, "__module__", None))
    ):
        raise Unmodelled("raises something that is no ordinary error")
    frame.machine.stop(kind)


def _try(frame: Frame, node: ast.Try) -> None:
    machine, raised = frame.machine, Junction()

    def body() -> None:
        with machine.catching(raised):
            block(frame, node.body)
        block(frame, node.orelse)

    def handle(kind: type[BaseException]) -> None:
        for handler in node.handlers:
            if not handler.type or issubclass(kind, expressions.value(frame, handler.type)):
                if handler.name:
                    frame.store(handler.name, UNBOUND)  # So any use of it is a gap.
                block(frame, handler.body)
                return
        machine.stop(kind)

    machine.meeting(Junction(), body, lambda: machine.split(machine.resume(raised), handle))


def _match(frame: Frame, subject: Value, cases: list[ast.match_case]) -> None:
    machine, after = frame.machine, Junction()

    def take(case: ast.match_case, captures: dict[str, Value]) -> None:
        for name, value in captures.items():
            frame.store(name, value)
        is_taken = expressions.test(frame, case.guard) if case.guard else 1
        machine.branch(is_taken, partial(finish, case))

    def finish(case: ast.match_case) -> None:
        block(frame, case.body)
        machine.jump(after)

    def in_turn(value: Value) -> None:
        for case in cases:
            captures: dict[str, Value] = {}
            machine.branch(
                _fits(frame, case.pattern, value, captures), partial(take, case, captures)
            )

    machine.meeting(after, partial(machine.split, subject, in_turn))


def _fits(frame: Frame, pattern: ast.pattern, value: Value, captures: dict[str, Value]) -> Expr:
    match pattern:
        case ast.MatchValue(constant):
            return comparisons.are_equal(frame.heap, value, expressions.value(frame, constant))
        case ast.MatchSingleton(constant):
            return comparisons.are_identical(value, constant)
        case ast.MatchAs(inner, name):
            captures.update({name: value} if name else {})
            return _fits(frame, inner, value, captures) if inner else 1
        case ast.MatchOr(options):
            inner_captures: dict[str, Value] = {}
            tests = [_fits(frame, option, value, inner_captures) for option in options]
            if not inner_captures:
                return or_(*tests)
        case ast.MatchSequence(parts) if type(value) is tuple and not any(
            isinstance(part, ast.MatchStar) for part in parts
        ):
            pairs = zip(parts, value, strict=False)
            fitting = all_of([_fits(frame, part, inner, captures) for part, inner in pairs])
            return and_(int(len(parts) == len(value)), fitting)
    raise Unmodelled("matches a kind of pattern that is not followed")


def _import(frame: Frame, node: ast.Import | ast.ImportFrom) -> None:
    """Bind the imported names. The plain runs before the walk have loaded their modules."""
    for alias in node.names:
        package = alias.name.partition(".")[0]
        found: object
        if isinstance(node, ast.Import):
            found = sys.modules.get(alias.name if alias.asname else package, _import)
        else:
            found = getattr(sys.modules.get(node.module or ""), alias.name, _import)
        if found is _import or (isinstance(node, ast.ImportFrom) and node.level):
            raise Unmodelled(f"imports {alias.name} in a way that is not followed")
        frame.store(alias.asname or package, frame.heap.imported(found))


def _define_class(frame: Frame, node: ast.ClassDef) -> None:
    """Make a script's class for real. Its methods are walked, with the script's own globals."""
    for name in {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}:
        frame.namespace.pop(name, None)
        with suppress(NotPlain):
            if name in frame.cells:
                frame.namespace[name] = frame.heap.exported(frame.machine[frame.cells[name]])
    try:
        flags = __future__.annotations.compiler_flag * ("annotations" in frame.cells)
        module, file = ast.Module([node], []), str(frame.namespace["__file__"])
        exec(compile(module, file, "exec", flags, dont_inherit=True), frame.namespace)
    except Exception:
        raise Unmodelled(f"defines {node.name} in a way that is not followed") from None
    frame.store(node.name, frame.namespace[node.name])
