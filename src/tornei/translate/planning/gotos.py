"""Eliminates goto from a body.

Most gotos are a return, a break, a continue, an `else` or a loop. Any other stores its label in the
variable `jump`; statements are passed over while it is set, and the label clears it. A goto out
of a routine raises an exception, whose handler sets `jump` likewise, unless it can simply go on.
"""

from collections import Counter
from dataclasses import replace
from itertools import accumulate

from tornei.analysis import queries
from tornei.analysis.queries import Body, statements_in, with_bodies
from tornei.ir import tree, types
from tornei.ir.symbols import Label, Mode, Routine, Variable
from tornei.ir.tree import Expression, Loop, Statement
from tornei.syntax.source import Span

Exits = dict[Label, type[Statement]]
_MOST_NESTED = 8  # Each goto that becomes an `else` indents all the code up to its label.


@types.model
class Landing(tree.Handler):
    """This handler catches the gotos that leave their routines for one label."""

    label: Label


def eliminated(body: Body, routine: Routine | None) -> tuple[Body, list[Span]]:
    """Return the body without goto, and the spans of those gotos that needed `jump`."""
    if not _labels(body) and not _gotos(body):
        return body, []
    for _ in range(2):  # A loop that the first round makes can be left by a break in the second.
        body = _without_unused(body)
        body = _as_exits(body, dict.fromkeys(_leading(body[::-1]), tree.Exit), set())
        body = _as_blocks(_without_unused(body), _gotos(body))
    body = _without_unused(body)
    left = [node.span for node in statements_in(body) if isinstance(node, tree.Goto)]
    if not left and (plain := _with_one_landing(body)):
        return plain, []
    if landings := tree.landings(body):
        return _JumpVariable(routine).catching(_with_own_labels(body), landings), left
    return (_JumpVariable(routine).flagged(_with_own_labels(body), set()) if left else body), left


def _with_one_landing(body: Body) -> Body | None:
    """Put what comes before the only landing in a `try`, if nothing after it can go back there."""
    if len(landings := tree.landings(body)) != 1:
        return None
    (landing,), at = landings, body.index(landings[0])
    before, after = body[:at], body[at + 1 :]
    if any(map(_may_escape, tree.walk(*after))):
        return None
    handler = Landing(landing.span, None, [], [], landing.label)
    return [tree.Try(_start_of(body[0].span), before, [handler], []), *after]


def _may_escape(node: tree.Node) -> bool:
    if not isinstance(node, tree.Call):
        return False
    return not isinstance(node.callee, tree.RoutineRef) or node.callee.routine.effects.escapes


def _labels(body: Body) -> set[Label]:
    return {node.label for node in statements_in(body) if isinstance(node, tree.Label)}


def _gotos(body: Body, *, into_loops: bool = True) -> Counter[Label]:
    inside = statements_in(body, into_loops=into_loops)
    return Counter(node.label for node in inside if isinstance(node, tree.Goto))


def _replaced(body: Body, new: dict[object, Statement | None], *, into_loops: bool) -> Body:
    """Replace or delete statements. The keys of `new` are a kind, or a kind and its label."""
    rewritten: Body = []
    for node in body:
        key = (type(node), node.label) if isinstance(node, tree.Label | tree.Goto) else type(node)
        if key in new:
            rewritten += [replace(other, span=node.span) for other in filter(None, [new[key]])]
        elif into_loops or not isinstance(node, Loop):
            rewritten.append(with_bodies(node, lambda b: _replaced(b, new, into_loops=into_loops)))
        else:
            rewritten.append(node)
    return rewritten


def _without_unused(body: Body) -> Body:
    unused = {label for label in _labels(body) - set(_gotos(body)) if not label.is_landing}
    return _replaced(body, {(tree.Label, label): None for label in unused}, into_loops=True)


def _leading(body: Body) -> set[Label]:
    count = next((at for at, node in enumerate(body) if type(node) is not tree.Label), len(body))
    return _labels(body[:count])


def _as_exits(body: Body, exits: Exits, after: set[Label]) -> Body:
    """Turn gotos into Exit, Break or Continue. Control reaches `after` when the body ends."""
    rewritten: Body = []
    for node in reversed(body):
        if not isinstance(node, tree.Goto):
            rewritten.append(_with_exits(node, exits, after))
        elif node.label not in after:
            rewritten.append(exits[node.label](node.span) if node.label in exits else node)
        after = after | {node.label} if isinstance(node, tree.Label) else set()
    return rewritten[::-1]


def _with_exits(statement: Statement, exits: Exits, after: set[Label]) -> Statement:
    if isinstance(statement, Loop):
        returns: Exits = {label: kind for label, kind in exits.items() if kind is tree.Exit}
        breaks: Exits = dict.fromkeys(after, tree.Break)
        after = _leading(statement.body[::-1])
        exits = breaks | returns | dict.fromkeys(after, tree.Continue)
    return with_bodies(statement, lambda body: _as_exits(body, exits, after))


def _as_blocks(body: Body, everywhere: Counter[Label]) -> Body:
    body = [with_bodies(node, lambda inner: _as_blocks(inner, everywhere)) for node in body]
    next_label = None  # The first statement after this one that holds any.
    for at in reversed(range(len(body))):
        statement = body[at]
        if isinstance(statement, tree.Label):
            rest = body[at + 1 : next_label]
            if rewritten := _as_loop(statement, rest, everywhere[statement.label]):
                body[at:next_label] = rewritten
                next_label = next_label and at + len(rewritten)
                continue
        elif next_label and (choice := _as_else(body, at, next_label, everywhere)):
            body[at:next_label], next_label = [choice], at + 1
        next_label = at if _labels([statement]) else next_label
    return body


def _as_loop(head: tree.Label, rest: Body, gotos: int) -> Body | None:
    """Make a loop from a label to the last goto back to it. `rest` holds no other label."""
    passed = accumulate(_gotos([node], into_loops=False)[head.label] for node in rest)
    count = next((at for at, found in enumerate(passed, 1) if found == gotos), 0)
    inside, span = rest[:count], head.span
    bound = any(
        isinstance(node, tree.Break | tree.Continue)
        for node in statements_in(inside, into_loops=False)
    )
    if bound or not inside or head.label.is_landing:
        return None
    closing: Body = [tree.Break(_end_of(inside[-1].span))]
    test: Expression = tree.Literal(span, types.BOOLEAN, True)
    match inside[-1]:
        case tree.Goto():
            inside, closing = inside[:-1], []
        case tree.If(branches=[tree.Branch(body=[tree.Goto(label=head.label)]) as b], otherwise=[]):
            leaving = tree.Branch(b.span, queries.negated(b.condition), closing)
            inside, closing = inside[:-1], [tree.If(inside[-1].span, [leaving], [])]
        case tree.If(
            branches=[tree.Branch(body=[*taken, tree.Goto(label=head.label)]) as b], otherwise=[]
        ) if count == 1:
            inside, closing, test = taken, [], b.condition
    inside = _replaced(inside, {(tree.Goto, head.label): tree.Continue(span)}, into_loops=False)
    return [tree.While(span, test, inside + closing), *rest[count:]]


def _as_else(body: Body, start: int, end: int, everywhere: Counter[Label]) -> Statement | None:
    """Make an `else` of the statements between `if … then goto` and its label."""
    match body[start], body[end]:
        case (
            tree.If(
                branches=[tree.Branch(body=[*taken, tree.Goto() as goto]) as branch], otherwise=[]
            ),
            tree.Label(label=label),
        ) if label is goto.label and everywhere[label] <= _MOST_NESTED:
            return tree.If(body[start].span, [replace(branch, body=taken)], body[start + 1 : end])
    return None


def _start_of(span: Span) -> Span:
    return Span(span.source, span.start, span.start)


def _end_of(span: Span) -> Span:
    return Span(span.source, span.end, span.end)


def _forever(span: Span, body: Body) -> Statement:
    return tree.While(span, tree.Literal(span, types.BOOLEAN, True), body)


def _with_own_labels(body: Body) -> Body:
    """Turn Break and Continue into gotos, in loops that may get another loop inside them."""
    rewritten: Body = []
    for node in body:
        node = with_bodies(node, _with_own_labels)
        if not isinstance(node, Loop) or not _labels(node.body):
            rewritten.append(node)
            continue
        end = _end_of(node.span)
        leave, again = (Label(f"{word} {node.span.start}", end) for word in ("break", "continue"))
        gotos = {tree.Break: tree.Goto(end, leave), tree.Continue: tree.Goto(end, again)}
        inside = _replaced(node.body, dict(gotos.items()), into_loops=False)
        used = _gotos(inside)
        rewritten.append(replace(node, body=inside + [tree.Label(end, again)] * (again in used)))
        rewritten += [tree.Label(end, leave)] * (leave in used)
    return rewritten


class _JumpVariable:
    """Simulates the remaining gotos with a variable that holds the label being sought."""

    def __init__(self, routine: Routine | None) -> None:
        self._jump = Variable("jump", None, types.SHORT_STRING, Mode.DECLARED, routine)

    def catching(self, body: Body, landings: list[tree.Label]) -> Body:
        """Rewrite a body so that it starts again, in search of a label, after each Escape."""
        start, end = _start_of(body[0].span), _end_of(body[-1].span)
        attempt = [*self.flagged(body, {node.label for node in landings}), tree.Break(end)]
        handlers: list[tree.Handler] = [
            Landing(end, None, [], [self._store(node.label.name, end)], node.label)
            for node in landings
        ]
        return [_forever(start, [tree.Try(start, attempt, handlers, [])])]

    def flagged(self, body: Body, sought: set[Label]) -> Body:
        """Rewrite a body, on entry to which `jump` may hold any of the labels in `sought`."""
        leaving = [_leaving(node) for node in body]
        backward, start, later = set[Label](), 0, set[Label]()
        for at in reversed(range(len(body))):
            later |= leaving[at]
            if found := _labels([body[at]]) & later:
                backward |= found
                start = at
        if not backward:
            return self._forward(body, sought)
        before, span = self._forward(body[:start], sought), _end_of(body[-1].span)
        inside = self._forward(body[start:], sought.union(backward, *leaving[:start]))
        done = self._if(queries.negated(self._is_among(backward, span)), [tree.Break(span)])
        return [*before, _forever(body[start].span, [*inside, done])]

    def _forward(self, body: Body, sought: set[Label]) -> Body:
        rewritten, sought = Body(), set(sought)
        run: Body | None = None  # The statements under the latest guard.
        for node in body:
            if entering := _labels([node]) & sought:
                rewritten.append(self._entered(node, entering))
                run = None
                sought -= entering
            elif not isinstance(node, tree.Label):
                if sought and run is None:
                    rewritten.append(self._if(self._is_among(None, node.span), run := []))
                (rewritten if run is None else run).append(self._statement(node, set()))
            if leaving := _leaving(node):
                run = None
                sought |= leaving
        return rewritten

    def _statement(self, node: Statement, sought: set[Label]) -> Statement:
        if isinstance(node, tree.Goto):
            return self._store(node.label.name, node.span)
        rewritten = with_bodies(node, lambda body: self.flagged(body, sought & _labels(body)))
        if isinstance(rewritten, Loop) and _leaving(node):
            span = _end_of(node.span)
            jumping = queries.negated(self._is_among(None, span))
            rewritten.body.append(self._if(jumping, [tree.Break(span)]))
        return rewritten

    def _entered(self, node: Statement, labels: set[Label]) -> Statement:
        span = node.span
        wanted, clear = self._is_among(labels, span), self._is_among(None, span)
        if isinstance(node, tree.Label):
            return self._if(wanted, [self._store("", span)])
        rewritten = self._statement(node, labels)
        if isinstance(node, tree.If | tree.Case):
            return self._entered_choice(node, rewritten, labels)
        if isinstance(rewritten, tree.While):
            rewritten.condition = _joined("or", wanted, rewritten.condition)
        elif isinstance(rewritten, tree.For | tree.ForIn):
            refusal = tree.NotRun(span, types.NOTHING, "a goto into a for loop")
            branches = [(wanted, tree.Evaluate(span, refusal)), (clear, rewritten)]
            return tree.If(span, [tree.Branch(span, test, [then]) for test, then in branches], [])
        return self._if(_joined("or", clear, wanted), [rewritten])

    def _entered_choice(
        self, node: Statement, rewritten: Statement, labels: set[Label]
    ) -> Statement:
        """Copy each branch that a goto enters, so that it can be reached without its test."""
        span = node.span
        ways = [
            tree.Branch(span, self._is_among(labels & _labels(old), span), new)
            for old, new in zip(tree.bodies(node), tree.bodies(rewritten), strict=True)
            if labels & _labels(old)
        ]
        return tree.If(
            span, [*ways, tree.Branch(span, self._is_among(None, span), [rewritten])], []
        )

    def _is_among(self, labels: set[Label] | None, span: Span) -> Expression:
        """Return a test that `jump` holds one of the labels or, for None, that it is clear."""
        jump = tree.VariableRef(span, self._jump.type, self._jump)
        tests = [
            tree.Comparison(span, types.BOOLEAN, "=", jump, tree.Literal(span, jump.type, name))
            for name in (sorted(label.name for label in labels) if labels else [""])
        ]
        return _joined("or", *tests) if tests[1:] else tests[0]

    def _store(self, name: str, span: Span) -> Statement:
        jump = tree.VariableRef(span, self._jump.type, self._jump)
        return tree.Assign(span, jump, tree.Literal(span, jump.type, name))

    def _if(self, test: Expression, body: Body) -> Statement:
        span = _start_of(test.span)
        return tree.If(span, [tree.Branch(span, test, body)], [])


def _joined(operator: str, *tests: Expression) -> Expression:
    return tree.Logical(tests[0].span, types.BOOLEAN, operator, [*tests], False)


def _leaving(statement: Statement) -> set[Label]:
    """Return the labels that `jump` may hold once control has left this statement."""
    if isinstance(statement, tree.Goto):
        return {statement.label}
    return {label for body in tree.bodies(statement) for label in set(_gotos(body)) - _labels(body)}
