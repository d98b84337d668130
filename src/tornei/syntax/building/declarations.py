"""Builds declarations, routines, programs and units."""

from dataclasses import replace
from typing import Literal, cast

from tornei.syntax import tree
from tornei.syntax.building.parts import Part, across, only
from tornei.syntax.building.statements import Body, Group
from tornei.syntax.source import Span
from tornei.syntax.switches import SwitchHistory
from tornei.syntax.tokens import Token
from tornei.syntax.tree import (
    Block,
    Declaration,
    Expression,
    Heading,
    Module,
    Name,
    RoutineDeclaration,
    Type,
)

UnitBody = tuple[Body, Body]  # The initialization and the finalization.
Words = frozenset[str]  # Directives, such as `forward` and `far`.
Parameters = list[tree.ParameterGroup]
ProgramHeading = tuple[Name, list[Name]]  # The name and the files.
RoutineName = tuple[Name | None, Name]  # A method has its object type first.
RoutineKind = Literal["procedure", "function", "constructor", "destructor"]

_PARAMETER_MODES: dict[str, Literal["var", "const", "out"]] = {
    "var": "var",
    "const": "const",
    "constref": "const",
    "out": "out",
}


class Declarations:
    def program(
        self, heading: ProgramHeading | None, uses: list[Name], block: Block, dot: Token
    ) -> Module:
        name, files = heading or (None, [])
        return replace(_module(across(name or block, dot), name, uses, block), files=files)

    def program_heading(
        self,
        _keyword: Token,
        name: Name,
        _opening: Token | None,
        files: list[Name] | None,
        *_: Part,
    ) -> ProgramHeading:
        return name, files or []

    def unit(
        self,
        keyword: Token,
        name: Name,
        *parts: *tuple[
            Token,
            Token,
            list[Name],
            list[Declaration],
            Token,
            list[Name],
            list[Declaration],
            UnitBody,
            Token,
        ],
    ) -> Module:
        _semicolon, _interface, uses, public, implementation, private_uses, private, ending, dot = (
            parts
        )
        body, final = ending
        # A routine made of `inline(…)` is whole in the interface, where others have a heading.
        inlined = only(RoutineDeclaration, public)
        interface = [
            part.heading if isinstance(part, RoutineDeclaration) else part for part in public
        ]
        block = Block(across(implementation, dot), [*inlined, *private], body)
        return replace(
            _module(across(keyword, dot), name, uses, block),
            is_unit=True,
            interface=interface,
            private_uses=private_uses,
            finalization=final,
        )

    def unit_body(
        self,
        _begin: Token | None,
        initialization: Body | None,
        _keyword: Token | None,
        finalization: Body | None,
        _end: Token,
    ) -> UnitBody:
        return initialization or [], finalization or []

    def uses_clause(self, *parts: Part) -> list[Name]:
        return only(Name, parts)

    def used_unit(self, name: Name, *_file: Token | None) -> Name:
        return name

    def block(self, declarations: list[Declaration], body: Group) -> Block:
        assert body.first and body.last, "a body has its `begin` and `end`"
        return Block(across(body.first, body.last), declarations, body.statements)

    def declarations(self, *parts: Declaration | list[Declaration]) -> list[Declaration]:
        sections = (part if isinstance(part, list) else [part] for part in parts)
        return [declaration for section in sections for declaration in section]

    interface_part = declarations

    def section(self, _keyword: Token, *declarations: Declaration) -> list[Declaration]:
        return list(declarations)

    def label_section(self, *parts: Part) -> Declaration:
        return tree.LabelDeclaration(across(parts[0], parts[-1]), only(Name, parts))

    def constant_declaration(
        self, name: Name, _equals: Token, value: Expression, semicolon: Token
    ) -> Declaration:
        return tree.ConstantDeclaration(across(name, semicolon), name, None, value)

    def typed_constant(
        self,
        name: Name,
        _colon: Token,
        type: Type,
        _equals: Token,
        value: Expression,
        semicolon: Token,
    ) -> Declaration:
        return tree.ConstantDeclaration(across(name, semicolon), name, type, value)

    def type_declaration(
        self,
        name: Name,
        _equals: Token,
        _distinct: Token | None,
        type: Type,
        semicolon: Token,
        _directives: Words,
    ) -> Declaration:
        return tree.TypeDeclaration(across(name, semicolon), name, type)

    def variable_declaration(
        self,
        names: list[Name],
        _colon: Token,
        type: Type,
        _equals: Token | None,
        initial: Expression | None,
        semicolon: Token,
        _directives: Words,
    ) -> Declaration:
        return tree.VariableDeclaration(across(names[0], semicolon), names, type, initial)

    def absolute_variable(
        self,
        names: list[Name],
        _colon: Token,
        *parts: *tuple[Type, *tuple[Part | None, ...], Token],
    ) -> Declaration:
        span, address = across(names[0], parts[-1]), only(Expression, parts)
        return tree.VariableDeclaration(span, names, parts[0], absolute=address)

    def routine(
        self,
        heading: Heading,
        directives: Words,
        declarations: list[Declaration],
        body: Group,
        semicolon: Token,
    ) -> Declaration:
        heading.directives = directives
        block = self.block(declarations, body)
        return RoutineDeclaration(across(heading, semicolon), heading, block)

    def inline_routine(
        self, heading: Heading, directives: Words, *rest: *tuple[Group, Token]
    ) -> Declaration:
        return self.routine(heading, directives, [], *rest)

    def forward_routine(self, heading: Heading, *directives: Words | None) -> Heading:
        heading.directives = frozenset().union(*filter(None, directives))
        return heading

    def procedure_heading(
        self, keyword: Token, names: RoutineName, parameters: Parameters | None, semicolon: Token
    ) -> Heading:
        return self.function_heading(keyword, names, parameters, None, None, semicolon)

    def function_heading(
        self,
        keyword: Token,
        names: RoutineName,
        parameters: Parameters | None,
        _colon: Token | None,
        result: Type | None,
        semicolon: Token,
    ) -> Heading:
        owner, name = names
        span, kind = across(keyword, semicolon), cast(RoutineKind, keyword.kind)
        return Heading(span, kind, owner, name, parameters, result, frozenset())

    def routine_name(self, *parts: Part) -> RoutineName:
        *owner, name = only(Name, parts)
        return (owner[0] if owner else None), name

    def directives(self, *directives: Words) -> Words:
        return frozenset().union(*directives)

    def directive(self, word: Token, *_arguments: Part) -> Words:
        return frozenset({word.word})

    def parameters(self, *parts: Part) -> Parameters:
        return only(tree.ParameterGroup, parts)

    def parameter_group(
        self,
        keyword: Token | None,
        names: list[Name],
        _colon: Token,
        type: Type,
        _equals: Token | None,
        default: Expression | None,
    ) -> tree.ParameterGroup:
        span = across(keyword or names[0], default or type)
        mode = _PARAMETER_MODES[keyword.kind] if keyword else "value"
        return tree.ParameterGroup(span, mode, names, type, default)

    def routine_parameter(
        self,
        keyword: Token,
        name: Name,
        parameters: Parameters | None,
        _colon: Token | None = None,
        result: Type | None = None,
    ) -> tree.ParameterGroup:
        span = across(keyword, result or name)
        type_ = tree.ProceduralType(span, parameters or [], result)
        return tree.ParameterGroup(span, "const", [name], type_)

    def untyped_parameters(self, keyword: Token, names: list[Name]) -> tree.ParameterGroup:
        mode = _PARAMETER_MODES[keyword.kind]
        return tree.ParameterGroup(across(keyword, names[-1]), mode, names, None)


def _module(span: Span, name: Name | None, uses: list[Name], block: Block) -> Module:
    """Make a program's node. The comments and switches are added later, from the scanner."""
    return Module(
        span,
        name,
        is_unit=False,
        files=[],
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
