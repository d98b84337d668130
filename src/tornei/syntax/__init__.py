"""Turns the bytes of a source file into a syntax tree. Lark is seen nowhere outside this folder.

source.py reads a file, scanner.py and directives.py make tokens, parser.py drives pascal.lark,
building/ makes the nodes of tree/, survey.py looks the finished tree over, and diagnosis/ words the
errors. refusals.py finds what a unit must do without, and assembly.py splits an `asm` statement.
"""

from functools import partial
from typing import NoReturn

from tornei.syntax import conditions
from tornei.syntax.directives import Directives, FindInclude
from tornei.syntax.parser import Parser, Result
from tornei.syntax.refusals import Refusals, find_refusals, takes_out_of_context
from tornei.syntax.scanner import Scanner
from tornei.syntax.source import CompileError, Source, Span, Unsupported
from tornei.syntax.survey import check_nesting, first_free_pascal_form
from tornei.syntax.tokens import Lexicon
from tornei.syntax.tree import Declaration, Expression, Module

__all__ = ["Lexicon", "parse", "parse_declarations"]


def parse(source: Source, lexicon: Lexicon, find_include: FindInclude) -> Module:
    """Parse a program or a unit, or raise CompileError."""
    directives = partial(Directives, lexicon, find_include, _condition_holds)
    try:
        return _parse_module(source, lexicon, directives(), Refusals())
    except Unsupported:
        tokens = Scanner(lexicon, directives(), takes_out_of_context).scan(source)
        left_out = find_refusals(tokens, partial(_parse_fragment, "module", result=Module))
        if not left_out:
            raise
    return _parse_module(source, lexicon, directives(), left_out)


def _parse_module(
    source: Source, lexicon: Lexicon, directives: Directives, left_out: Refusals
) -> Module:
    def takes(kind: str) -> bool:
        return takes_out_of_context(kind) if left_out.is_skipping else parser.takes(kind)

    parser, scanner = Parser("module"), Scanner(lexicon, directives, takes)
    try:
        module = parser.parse(left_out.filtered(scanner.scan(source)), Module)
    except CompileError as error:
        error.stops_parsing = True
        raise
    module.interface[:0] = left_out.public
    module.block.declarations[:0] = left_out.private
    signs = filter(None, [scanner.free_pascal_only, first_free_pascal_form(module)])
    module.free_pascal_only = min(signs, key=lambda span: span.start, default=None)
    module.comments = scanner.comments
    module.switches = directives.history
    module.mode = directives.mode
    return module


def parse_declarations(text: str) -> list[Declaration]:
    """Parse constants, types, variables and headings, written as in a unit's interface."""
    return _parse_fragment("interface_part", text, list[Declaration])


def _parse_fragment(rule: str, text: str, result: type[Result]) -> Result:
    parser = Parser(rule)
    directives = Directives(Lexicon(), _no_includes, _condition_holds)
    scanner = Scanner(Lexicon(), directives, parser.takes)
    return parser.parse(scanner.scan(Source.from_text(text, "<library>")), result)


def _no_includes(_name: str, span: Span) -> NoReturn:
    raise CompileError("a file cannot be included here", span)


def _condition_holds(text: str, defines: set[str], directive: Span) -> bool:
    try:
        # Without its `$`, a directive inside this one is a comment, and cannot recurse.
        plain = text.replace("{$", "{").replace("(*$", "(*")
        condition = _parse_fragment("expression", plain, Expression)
        check_nesting(condition)
    except CompileError as error:
        raise CompileError(f"in this condition, {error.message}", directive) from None
    return conditions.holds(condition, defines, directive)
