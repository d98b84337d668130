"""Builds statements. Every rule for one gives a Group, since it may be empty or compound."""

from dataclasses import dataclass

from tornei.syntax import tree
from tornei.syntax.building.expressions import integer_value
from tornei.syntax.building.parts import Part, across, only
from tornei.syntax.tokens import Token
from tornei.syntax.tree import Expression, Name, Statement

Body = list[Statement]


@dataclass(slots=True)
class Group:
    """Statements, and the ends of their text, which may be a `begin` and an `end`."""

    statements: list[Statement]
    first: Part | None = None
    last: Part | None = None


def _one(statement: Statement) -> Group:
    return Group([statement], statement, statement)


class Statements:
    def statements(self, *parts: Group | Token) -> list[Statement]:
        return [statement for group in only(Group, parts) for statement in group.statements]

    def compound_statement(self, begin: Token, body: list[Statement], end: Token) -> Group:
        return Group(body, begin, end)

    def empty_statement(self) -> Group:
        return Group([])

    def labelled_statement(self, label: Name, colon: Token, marked: Group) -> Group:
        statements = [tree.Label(label.span, label), *marked.statements]
        return Group(statements, label, marked.last or colon)

    def numeric_label(self, token: Token) -> Name:
        return Name(token.span, str(integer_value(token.span.text, token.span)))

    def goto_statement(self, keyword: Token, label: Name) -> Group:
        return _one(tree.Goto(across(keyword, label), label))

    def assignment(self, target: Expression, sign: Token, value: Expression) -> Group:
        operator = None if sign.kind == ":=" else sign.kind[0]
        return _one(tree.Assignment(across(target, value), target, value, operator))

    def call_statement(self, call: Expression) -> Group:
        return _one(tree.CallStatement(call.span, call))

    def machine_code(self, token: Token) -> Group:
        return _one(tree.MachineCode(token.span))

    def if_statement(self, *parts: *tuple[*tuple[Part, ...], Token | None, Group | None]) -> Group:
        *chain, keyword, otherwise = parts
        last = (otherwise and otherwise.last) or keyword or chain[-1]
        alternative = otherwise.statements if otherwise else []
        return _one(tree.If(across(chain[0], last), only(tree.Branch, chain), alternative))

    def branch(
        self, keyword: Token, condition: Expression, then: Token, body: Group
    ) -> tree.Branch:
        return tree.Branch(across(keyword, body.last or then), condition, body.statements)

    def case_statement(
        self,
        keyword: Token,
        selector: Expression,
        _of: Token,
        arms: list[tree.Arm],
        _else: Token | None,
        otherwise: list[Statement] | None,
        end: Token,
    ) -> Group:
        return _one(tree.Case(across(keyword, end), selector, arms, otherwise))

    def arms(self, *parts: Part) -> list[tree.Arm]:
        return only(tree.Arm, parts)

    def arm(self, labels: list[Expression], colon: Token, body: Group) -> tree.Arm:
        return tree.Arm(across(labels[0], body.last or colon), labels, body.statements)

    def while_statement(
        self, keyword: Token, condition: Expression, do: Token, body: Group
    ) -> Group:
        return _one(tree.While(across(keyword, body.last or do), condition, body.statements))

    def repeat_statement(
        self, keyword: Token, body: list[Statement], _until: Token, condition: Expression
    ) -> Group:
        return _one(tree.Repeat(across(keyword, condition), body, condition))

    def for_statement(
        self,
        keyword: Token,
        variable: Expression,
        _becomes: Token,
        first: Expression,
        direction: Token,
        last: Expression,
        do: Token,
        body: Group,
    ) -> Group:
        span, downward = across(keyword, body.last or do), direction.kind == "downto"
        return _one(tree.For(span, variable, first, last, downward, body.statements))

    def for_in_statement(
        self,
        keyword: Token,
        variable: Name,
        _in: Token,
        collection: Expression,
        do: Token,
        body: Group,
    ) -> Group:
        span = across(keyword, body.last or do)
        return _one(tree.ForIn(span, variable, collection, body.statements))

    def with_statement(
        self, keyword: Token, *parts: *tuple[*tuple[Part, ...], Token, Group]
    ) -> Group:
        *records, do, body = parts
        span = across(keyword, body.last or do)
        return _one(tree.With(span, only(Expression, records), body.statements))

    def try_finally(
        self, keyword: Token, body: Body, _finally: Token, closing: Body, end: Token
    ) -> Group:
        return _one(tree.Try(across(keyword, end), body, [], closing))

    def try_except(
        self, keyword: Token, body: Body, word: Token, handling: Body, end: Token
    ) -> Group:
        return self.try_statement(keyword, body, word, [], word, handling, end)

    def try_statement(
        self,
        keyword: Token,
        body: Body,
        _except: Token,
        handlers: list[tree.Handler],
        word: Token | None,
        otherwise: Body | None,
        end: Token,
    ) -> Group:
        others = [tree.Handler(across(word, end), None, None, otherwise or [])] if word else []
        return _one(tree.Try(across(keyword, end), body, handlers + others, []))

    def handlers(self, *parts: Part) -> list[tree.Handler]:
        return only(tree.Handler, parts)

    def handler(
        self,
        keyword: Token,
        variable: Name | None,
        _colon: Token | None,
        exception_class: Name,
        do: Token,
        body: Group,
    ) -> tree.Handler:
        span = across(keyword, body.last or do)
        return tree.Handler(span, variable, exception_class, body.statements)

    def raise_statement(self, keyword: Token, exception: Expression) -> Group:
        return _one(tree.Raise(across(keyword, exception), exception))
