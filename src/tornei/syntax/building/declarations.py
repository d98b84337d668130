"""Builds declarations, routines, programs and units."""

from dataclasses import replace
from typing import Any, Literal

from tornei.syntax import tree
from tornei.syntax.building.parts import across, only
from tornei.syntax.building.statements import Sequence
from tornei.syntax.source import Span
from tornei.syntax.switches import SwitchHistory
from tornei.syntax.tokens import Token
from tornei.syntax.tree import Block, Declaration, Heading, Module, Name, RoutineDeclaration

_PARAMETER_MODES: dict[str, Literal["var", "const", "out"]] = {
    "var": "var",
    "const": "const",
    "constref": "const",
    "out": "out",
}


class Declarations:
    def program(self, name: Name | None, uses: list[Name], block: Block, dot: Token) -> Module:
        return _module(across(name or block, dot), name, uses, block)

    def program_heading(self, _keyword: Token, name: Name, *_files: Any) -> Name:
        return name

    def unit(self, keyword: Token, name: Name, *parts: Any) -> Module:
        _, _, uses, public, implementation, private_uses, private, (body, final), dot = parts
        # A routine made of `inline(…)` is whole in the interface, where others have a heading.
        inlined = only(RoutineDeclaration, public)
        interface = [d.heading if isinstance(d, RoutineDeclaration) else d for d in public]
        block = Block(across(implementation, dot), inlined + private, body)
        return replace(
            _module(across(keyword, dot), name, uses, block),
            is_unit=True,
            interface=interface,
            private_uses=private_uses,
            finalization=final,
        )

    def unit_body(self, *parts: Any) -> tuple[list[tree.Statement], list[tree.Statement]]:
        _begin, initialization, _keyword, finalization, _end = parts
        return initialization or [], finalization or []

    def uses_clause(self, *parts: Any) -> list[Name]:
        return only(Name, parts)

    def used_unit(self, name: Name, *_file: Any) -> Name:
        return name

    def block(self, declarations: list[Declaration], body: Sequence) -> Block:
        assert body.first and body.last, "a body has its `begin` and `end`"
        return Block(across(body.first, body.last), declarations, body.statements)

    def declarations(self, *parts: Declaration | list[Declaration]) -> list[Declaration]:
        sections = (part if isinstance(part, list) else [part] for part in parts)
        return [declaration for section in sections for declaration in section]

    interface_part = declarations

    def section(self, _keyword: Token, *declarations: Declaration) -> list[Declaration]:
        return list(declarations)

    def label_section(self, *parts: Any) -> Declaration:
        return tree.LabelDeclaration(across(parts[0], parts[-1]), only(Name, parts))

    def constant_declaration(self, *parts: Any) -> Declaration:
        name, _equals, value, semicolon = parts
        return tree.ConstantDeclaration(across(name, semicolon), name, None, value)

    def typed_constant(self, *parts: Any) -> Declaration:
        name, _colon, type, _equals, value, semicolon = parts
        return tree.ConstantDeclaration(across(name, semicolon), name, type, value)

    def type_declaration(self, *parts: Any) -> Declaration:
        name, _equals, _distinct, type, semicolon, _directives = parts
        return tree.TypeDeclaration(across(name, semicolon), name, type)

    def variable_declaration(self, *parts: Any) -> Declaration:
        names, _colon, type, _equals, initial, semicolon, _directives = parts
        return tree.VariableDeclaration(across(names[0], semicolon), names, type, initial)

    def absolute_variable(self, names: list[Name], _colon: Token, *parts: Any) -> Declaration:
        span, address = across(names[0], parts[-1]), only(tree.Expression, parts)
        return tree.VariableDeclaration(span, names, parts[0], absolute=address)

    def routine(self, *parts: Any) -> Declaration:
        heading, directives, declarations, body, semicolon = parts
        heading.directives = directives
        block = self.block(declarations, body)
        return RoutineDeclaration(across(heading, semicolon), heading, block)

    def inline_routine(self, heading: Heading, directives: frozenset[str], *rest: Any) -> Any:
        return self.routine(heading, directives, [], *rest)

    def forward_routine(self, heading: Heading, *directives: frozenset[str] | None) -> Heading:
        heading.directives = frozenset().union(*filter(None, directives))
        return heading

    def procedure_heading(self, *parts: Any) -> Heading:
        keyword, names, parameters, semicolon = parts
        return self.function_heading(keyword, names, parameters, None, None, semicolon)

    def function_heading(self, *parts: Any) -> Heading:
        keyword, (owner, name), parameters, _colon, result, semicolon = parts
        span = across(keyword, semicolon)
        return Heading(span, keyword.kind, owner, name, parameters, result, frozenset())

    def routine_name(self, *parts: Any) -> tuple[Name | None, Name]:
        return (parts[0] if parts[1:] else None), parts[-1]

    def directives(self, *directives: frozenset[str]) -> frozenset[str]:
        return frozenset().union(*directives)

    def directive(self, word: Token, *_arguments: Any) -> frozenset[str]:
        return frozenset({word.word})

    def parameters(self, *parts: Any) -> list[tree.ParameterGroup]:
        return only(tree.ParameterGroup, parts)

    def parameter_group(self, *parts: Any) -> tree.ParameterGroup:
        keyword, names, _colon, type, _equals, default = parts
        span = across(keyword or names[0], default or type)
        mode = _PARAMETER_MODES[keyword.kind] if keyword else "value"
        return tree.ParameterGroup(span, mode, names, type, default)

    def untyped_parameters(self, keyword: Token, names: list[Name]) -> tree.ParameterGroup:
        mode = _PARAMETER_MODES[keyword.kind]
        return tree.ParameterGroup(across(keyword, names[-1]), mode, names, None)


def _module(span: Span, name: Name | None, uses: list[Name], block: Block) -> Module:
    """A program, still without what only the scanner knows."""
    return Module(
        span,
        name,
        is_unit=False,
        uses=uses,
        interface=[],
        private_uses=[],
        block=block,
        finalization=[],
        comments=[],
        switches=SwitchHistory(),
        mode=None,
        free_pascal_only=None,
    )
