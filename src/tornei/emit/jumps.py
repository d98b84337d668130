"""Emits the bodies that Python's statements cannot hold: those with goto or very deep loops.

Only the statements that must be are taken apart, into numbered blocks inside one loop:

    while True:
        if at <= 0: ...
        if at <= 1: ...
        break

A block falls through into the next, and a jump sets `at` and continues. A goto out of a routine
raises Escape, which the loop of its label catches.
"""

from __future__ import annotations

import ast
from typing import NamedTuple

from tornei.emit import branches, loops, statements
from tornei.emit.writer import Code, LoopExits, Writer, flat
from tornei.ir import tree
from tornei.ir.symbols import Label
from tornei.ir.tree import Statement

_DEEPEST_LOOPS = 12  # CPython allows 20 nested blocks, and a `try` takes several.
_LANDING = """
try: blocks
except Escape as escape:
    landings
    raise
"""


def body(out: Writer, nodes: list[Statement]) -> Code:
    unstructured: set[Statement] = set()
    _find_unstructured(nodes, unstructured)
    return (
        _DispatchLoop(out, unstructured).of(nodes) if unstructured else statements.block(out, nodes)
    )


class _Contents(NamedTuple):
    has_goto: bool
    loop_depth: int


def _find_unstructured(nodes: list[Statement], unstructured: set[Statement]) -> _Contents:
    has_goto, loop_depth = False, 0
    for node in nodes:
        if isinstance(node, tree.Try):  # It has no goto, and cannot be taken apart.
            loop_depth = max(loop_depth, tree.blocks_in(node))
            continue
        inner = [statement for body in tree.bodies(node) for statement in body]
        within = _find_unstructured(inner, unstructured)
        is_loop = isinstance(node, tree.Loop)
        must_split = is_loop and (within.has_goto or within.loop_depth >= _DEEPEST_LOOPS)
        if must_split or isinstance(node, tree.Label) or not unstructured.isdisjoint(inner):
            unstructured.add(node)
        has_goto |= within.has_goto or isinstance(node, tree.Goto)
        loop_depth = max(loop_depth, within.loop_depth + is_loop)
    return _Contents(has_goto, loop_depth)


class _DispatchLoop:
    def __init__(self, out: Writer, unstructured: set[Statement]) -> None:
        self._out, self._unstructured = out, unstructured
        self._at = out.temporary()
        self._blocks: list[Code] = [[]]
        labels = (node.label for node in unstructured if isinstance(node, tree.Label))
        self._labels = {label: self._mark() for label in labels}
        out.function.jumps = {label: self._jump(mark) for label, mark in self._labels.items()}

    def of(self, nodes: list[Statement]) -> Code:
        out = self._out
        self._lay_out(nodes)
        blocks = [
            out.code("if at <= number: block", at=self._at, number=number, block=block)[0]
            for number, block in enumerate(self._blocks)
        ]
        setup: Code = []
        if landings := [node.label for node in tree.landings(nodes)]:
            own = (out.landing(label) for label in landings if label.owner)
            setup = flat(out.code("landing = []", landing=landing) for landing in own)
            blocks = out.code(_LANDING, blocks=blocks, landings=flat(map(self._landing, landings)))
        template = "at = 0\nwhile True:\n step\n blocks\n break"
        return setup + out.code(template, at=self._at, step=loops.step(out), blocks=blocks)

    def _landing(self, label: Label) -> Code:
        template, jump = "if escape.landing is landing: jump", self._jump(self._labels[label])
        return self._out.code(template, landing=self._out.landing(label), jump=jump)

    def _mark(self) -> ast.Constant:
        """Make a constant for the number of a block, which `_place` fills in later."""
        return ast.Constant(None, lineno=self._out.line, col_offset=0)

    def _place(self, mark: ast.Constant) -> None:
        mark.value = len(self._blocks)
        self._blocks.append([])

    def _jump(self, mark: ast.Constant) -> Code:
        return self._out.code("at = mark; continue", at=self._at, mark=mark)

    def _add(self, code: Code) -> None:
        self._blocks[-1] += code

    def _lay_out(self, nodes: list[Statement]) -> None:
        for node in nodes:
            if node not in self._unstructured:
                self._add(statements.block(self._out, [node]))
                continue
            with statements.standing_at(self._out, node):
                self._take_apart(node)

    def _take_apart(self, node: Statement) -> None:
        match node:
            case tree.Label():
                self._place(self._labels[node.label])
            case tree.With():
                self._add(statements.holding(self._out, node))
                self._lay_out(node.body)
            case tree.If() | tree.Case():
                self._choice(node)
            case tree.While() | tree.Repeat() | tree.For() | tree.ForIn():
                self._loop(node)

    def _choice(self, node: tree.If | tree.Case) -> None:
        ways: list[tuple[ast.Constant, list[Statement]]] = []

        def later(way: list[Statement]) -> Code:
            ways.append((self._mark(), way))
            return self._jump(ways[-1][0])

        end = self._mark()
        self._add(branches.choice(self._out, node, later))
        for mark, way in ways:
            self._place(mark)
            self._lay_out(way)
            self._add(self._jump(end))
        self._place(end)

    def _loop(self, node: tree.Loop) -> None:
        out = self._out
        setup, test, opening, until = loops.general_form(out, node)
        top, end = self._mark(), self._mark()
        leave, again = self._jump(end), self._jump(top)
        if until:
            again = out.code("if until: leave", until=until, leave=leave) + again
        self._add(setup)
        self._place(top)
        self._add(out.code("if not test: leave", test=test, leave=leave))
        self._add(opening + branches.reached(out, node, "loop"))
        outer, out.function.exits = out.function.exits, LoopExits(leave, again)
        self._lay_out(node.body)
        out.function.exits = outer
        self._add(again)
        self._place(end)
