"""Walks the statements of the typed tree."""

from __future__ import annotations

from functools import partial

from tornei.ir import folding, tree, types
from tornei.runtime import parsing
from tornei.symbolic.model import loops, spelling
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.machine import Junction
from tornei.symbolic.model.values import Unmodelled, Value
from tornei.symbolic.terms import arithmetic
from tornei.symbolic.terms.linear import add, scaled, subtract
from tornei.symbolic.terms.logic import and_, any_of, at_most, equal, not_, within
from tornei.symbolic.terms.term import Expr, charge
from tornei.symbolic.walkers.pascal import expressions
from tornei.symbolic.walkers.pascal.values import of_ordinal, ordinal
from tornei.symbolic.walkers.pascal.walk import PascalWalk
from tornei.symbolic.walkers.python import calls as python
from tornei.symbolic.walkers.python import containers, helpers
from tornei.symbolic.walkers.python.frames import LoopExits


def block(walk: PascalWalk, body: list[tree.Statement]) -> None:
    """Walk some statements. A `goto` may jump forward to a label among them."""
    labels = [at for at, node in enumerate(body) if isinstance(node, tree.Label)]
    if labels:
        label = body[labels[-1]].label  # type: ignore[attr-defined]
        outer, walk.labels = walk.labels, {**walk.labels, label: Junction()}
        try:
            walk.machine.meeting(walk.labels[label], partial(block, walk, body[: labels[-1]]))
        finally:
            walk.labels = outer
    for node in body[labels[-1] + 1 if labels else 0 :]:
        charge()
        walk.at(node)
        _statement(walk, node)


def _statement(walk: PascalWalk, node: tree.Statement) -> None:
    machine = walk.machine
    match node:
        case tree.Assign():
            assign(walk, node)
        case tree.Evaluate(call=call):
            expressions.value(walk, call)
        case tree.If():
            _if(walk, node.branches, node.otherwise)
        case tree.Case():
            _case(walk, node)
        case tree.While() | tree.Repeat():
            loops.repeat(machine, partial(_tested_pass, walk, node))
        case tree.For():
            _for(walk, node)
        case tree.With():
            walk.places[node.holder], outer = (
                expressions.place(walk, node.record),
                walk.places.get(node.holder),
            )
            try:
                block(walk, node.body)
            finally:
                walk.places.update({node.holder: outer} if outer else {})
        case tree.Break():
            machine.jump(walk.loops[-1].after)
        case tree.Continue():
            machine.jump(walk.loops[-1].next_pass)
        case tree.Exit(fails=False):
            machine.jump(walk.exit)
        case _:
            _rarer_statement(walk, node)


def _rarer_statement(walk: PascalWalk, node: tree.Statement) -> None:
    match node:
        case tree.Goto(label=label) if label in walk.labels:
            walk.machine.jump(walk.labels[label])
        case tree.Goto():
            raise Unmodelled("has a `goto` that jumps back, or into a statement")
        case tree.Write(file=None) if type(node) is tree.Write:
            _write(walk, node)
        case tree.Read(file=None) if type(node) is tree.Read:
            _read(walk, node)
        case tree.Transfer():
            raise Unmodelled("uses a file")
        case tree.Val():
            _val(walk, node)
        case tree.ForIn(
            collection=tree.Expression(type=types.String() | types.Array() | types.OpenArray())
        ):
            _for_in(walk, node)
        case tree.SetLength(
            target=tree.Expression(type=types.String(capacity=capacity)), lengths=[length]
        ):
            target, count = expressions.place(walk, node.target), expressions.value(walk, length)
            target.store(helpers.resized(walk.library, target.load(), count, capacity))
        case _:
            raise Unmodelled("has a kind of statement that is not followed")


def assign(walk: PascalWalk, node: tree.Assign, incoming: Value = None) -> None:
    target = expressions.target(walk, node.target)

    def store() -> None:
        walk.current, walk.incoming = target, incoming
        target.store(expressions.value(walk, node.value))

    def store_the_error() -> None:
        if not target.error:  # Whether a global holds it depends on who can look at that global.
            raise Unmodelled(expressions.MAY_BE_OUTSIDE)
        walk.machine[target.error] = 1

    expressions.if_inside(walk, node.deferred, store, store_the_error)


def _if(walk: PascalWalk, branches: list[tree.Branch], otherwise: list[tree.Statement]) -> None:
    if not branches:
        block(walk, otherwise)
        return
    first, *others = branches
    walk.at(first.condition)
    test = expressions.test(walk, first.condition)
    walk.machine.branch(
        test, partial(block, walk, first.body), partial(_if, walk, others, otherwise)
    )


def _case(walk: PascalWalk, node: tree.Case) -> None:
    selector, type_ = expressions.value(walk, node.selector), node.selector.type

    def has_selector(label: tree.Interval) -> Expr:
        ends = label.low, label.high or label.low
        if not isinstance(type_, types.String):
            return within(ordinal(selector), *map(folding.number_of, ends))
        low, high = (expressions.value(walk, end) for end in ends)
        compared = partial(expressions.compared, walk, type_=type_)
        if low == high:
            return compared("=", selector, low)
        return and_(compared("<=", low, selector), compared("<=", selector, high))

    arms = [
        (any_of(map(has_selector, arm.labels)), partial(block, walk, arm.body)) for arm in node.arms
    ]
    walk.machine.cases([*arms, (1, partial(block, walk, node.otherwise))])


def _body(walk: PascalWalk, node: tree.Loop, after: Junction) -> None:
    walk.loops.append(exits := LoopExits(after, Junction()))
    try:
        walk.machine.meeting(exits.next_pass, partial(block, walk, node.body))
    finally:
        walk.loops.pop()


def _tested_pass(walk: PascalWalk, node: tree.While | tree.Repeat, after: Junction) -> None:
    leave = partial(walk.machine.jump, after)
    if isinstance(node, tree.While):
        walk.machine.branch(not_(expressions.test(walk, node.condition)), leave)
    _body(walk, node, after)
    if isinstance(node, tree.Repeat):
        walk.machine.branch(expressions.test(walk, node.condition), leave)


def _for(walk: PascalWalk, node: tree.For) -> None:
    first, last = (ordinal(expressions.value(walk, end)) for end in (node.first, node.last))
    counter, step = expressions.place(walk, node.variable), -1 if node.downward else 1
    type_ = node.variable.type
    assert isinstance(type_, types.Ordinal)

    def counted_pass(done: Expr, after: Junction) -> None:
        counter.store(of_ordinal(loops.nth(first, step, done), type_))
        _body(walk, node, after)

    def steered_pass(after: Junction) -> None:
        _body(walk, node, after)
        now = ordinal(counter.load())
        is_last = (
            at_most(scaled(step, last), scaled(step, now))
            if node.stops_past_limit
            else equal(now, last)
        )
        walk.machine.branch(is_last, partial(walk.machine.jump, after))
        counter.store(of_ordinal(arithmetic.wrapped(add(now, step), *type_.storable), type_))

    def steered() -> None:
        counter.store(of_ordinal(first, type_))
        loops.repeat(walk.machine, steered_pass)

    passes = add(scaled(step, subtract(last, first)), 1)
    if node.counter_may_change:
        walk.machine.branch(at_most(1, passes), steered)
    else:
        loops.count_up(walk.machine, passes, counted_pass)


def _for_in(walk: PascalWalk, node: tree.ForIn) -> None:
    collection = expressions.place(walk, node.collection)
    whole = collection.load()

    def one_pass(done: Expr, after: Junction) -> None:
        now = collection.load() if isinstance(whole, tuple) else whole
        assign(walk, node.store, containers.item(walk.library, now, done))
        _body(walk, node, after)

    loops.count_up(walk.machine, containers.length(walk.library, whole), one_pass)


def _write(walk: PascalWalk, node: tree.Write) -> None:
    for part in node.values:
        assert isinstance(part, tree.Spelled)
        shown = expressions.value(walk, part.value)
        text = expressions.spelled(walk, part, shown)
        walk.console.write(lambda: spelling.recoded(text(), texts.to_user, walk.page))  # noqa: B023
        if not (isinstance(part.value, tree.Literal) and isinstance(shown, str)):
            walk.console.note(_as_a_result(walk, shown), part.span.line)
    if node.line:
        walk.console.write(lambda: "\n")


def _as_a_result(walk: PascalWalk, shown: Value) -> Value:
    return spelling.recoded(shown, texts.to_user, walk.page) if texts.is_text(shown) else shown


def _read(walk: PascalWalk, node: tree.Read) -> None:
    console = walk.console
    for store in () if node.pause else node.stores:
        match tree.unconverted(store.value).type:
            case types.Integer():
                typed = console.read_number(is_real=False)
            case types.Real(is_precise=False):
                typed = console.read_number(is_real=True)
            case types.Char():
                typed = spelling.recoded(console.read_character(), texts.to_program, walk.page)
            case types.String(capacity=capacity):
                typed = spelling.recoded(console.read_string(capacity), texts.to_program, walk.page)
            case other:
                raise Unmodelled(f"reads a value of type {other}")
        assign(walk, store, typed)
    if node.line:
        console.skip_line()


def _val(walk: PascalWalk, node: tree.Val) -> None:
    text, type_ = expressions.value(walk, node.text), tree.unconverted(node.number.value).type
    if not isinstance(type_, types.Integer):
        raise Unmodelled("uses Val for a real")
    arguments = [walk.program.dialect, text, *type_.storable]
    whole, code = python.call(walk.library, parsing.parse_integer, arguments)
    assign(walk, node.number, whole)
    if node.code:
        assign(walk, node.code, code)
