"""Builds statements. Every rule for one gives a Sequence, since it may be empty or compound."""

from dataclasses import dataclass
from typing import Any

from tornei.syntax import tree
from tornei.syntax.building.expressions import integer_value
from tornei.syntax.building.parts import Part, across, only
from tornei.syntax.tokens import Token
from tornei.syntax.tree import Expression, Name, Statement


@dataclass(slots=True)
class Sequence:
    """Statements, and the ends of their text, which may be a `begin` and an `end`."""

    statements: list[Statement]
    first: Part | None = None
    last: Part | None = None


def _one(statement: Statement) -> Sequence:
    return Sequence([statement], statement, statement)


class Statements:
    def statements(self, *parts: Any) -> list[Statement]:
        return [statement for sequence in parts[::2] for statement in sequence.statements]

    def compound_statement(self, begin: Token, body: list[Statement], end: Token) -> Sequence:
        return Sequence(body, begin, end)

    def empty_statement(self) -> Sequence:
        return Sequence([])

    def labelled_statement(self, label: Name, colon: Token, marked: Sequence) -> Sequence:
        statements = [tree.Label(label.span, label), *marked.statements]
        return Sequence(statements, label, marked.last or colon)

    def numeric_label(self, token: Token) -> Name:
        return Name(token.span, str(integer_value(token.span.text, token.span)))

    def goto_statement(self, keyword: Token, label: Name) -> Sequence:
        return _one(tree.Goto(across(keyword, label), label))

    def assignment(self, target: Expression, sign: Token, value: Expression) -> Sequence:
        operator = None if sign.kind == ":=" else sign.kind[0]
        return _one(tree.Assignment(across(target, value), target, value, operator))

    def call_statement(self, call: Expression) -> Sequence:
        return _one(tree.CallStatement(call.span, call))

    def machine_code(self, token: Token) -> Sequence:
        return _one(tree.MachineCode(token.span))

    def if_statement(self, *parts: Any) -> Sequence:
        *chain, keyword, otherwise = parts
        last = (otherwise.last or keyword) if otherwise else chain[-1]
        alternative = otherwise.statements if otherwise else []
        return _one(tree.If(across(chain[0], last), chain[::2], alternative))

    def branch(
        self, keyword: Token, condition: Expression, then: Token, body: Sequence
    ) -> tree.Branch:
        return tree.Branch(across(keyword, body.last or then), condition, body.statements)

    def case_statement(self, *parts: Any) -> Sequence:
        keyword, selector, _of, arms, _else, otherwise, end = parts
        return _one(tree.Case(across(keyword, end), selector, arms, otherwise or []))

    def arms(self, *parts: Any) -> list[tree.Arm]:
        return only(tree.Arm, parts)

    def arm(self, labels: list[Expression], colon: Token, body: Sequence) -> tree.Arm:
        return tree.Arm(across(labels[0], body.last or colon), labels, body.statements)

    def while_statement(
        self, keyword: Token, condition: Expression, do: Token, body: Sequence
    ) -> Sequence:
        return _one(tree.While(across(keyword, body.last or do), condition, body.statements))

    def repeat_statement(
        self, keyword: Token, body: list[Statement], _until: Token, condition: Expression
    ) -> Sequence:
        return _one(tree.Repeat(across(keyword, condition), body, condition))

    def for_statement(self, *parts: Any) -> Sequence:
        keyword, variable, _becomes, first, direction, last, do, body = parts
        span, downward = across(keyword, body.last or do), direction.kind == "downto"
        return _one(tree.For(span, variable, first, last, downward, body.statements))

    def for_in_statement(self, *parts: Any) -> Sequence:
        keyword, variable, _in, collection, do, body = parts
        span = across(keyword, body.last or do)
        return _one(tree.ForIn(span, variable, collection, body.statements))

    def with_statement(self, keyword: Token, *parts: Any) -> Sequence:
        *records, do, body = parts
        return _one(tree.With(across(keyword, body.last or do), records[::2], body.statements))
