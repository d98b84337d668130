"""Parses text, and shows a tree briefly enough to compare it with a string."""

from dataclasses import fields

import pytest

from tornei import syntax
from tornei.syntax import tree
from tornei.syntax.source import CompileError, Source


def parse(text, defines=(), files=None):
    def find_include(name, span):
        if name not in (files or {}):
            raise CompileError(f"there is no {name}", span)
        return Source.from_text(files[name], name)

    return syntax.parse(
        Source.from_text(text, "main.pas"), syntax.Lexicon(frozenset(defines)), find_include
    )


def statements(text, **options):
    return parse(f"begin {text} end.", **options).block.body


def expression(text):
    return statements(f"x := {text}")[0].value


def declarations(text):
    return parse(f"{text} begin end.").block.declarations


def refusal(text, **options):
    with pytest.raises(CompileError) as caught:
        parse(text, **options)
    return caught.value


def shown(part):
    """Expressions are fully bracketed. Other nodes show their fields, less the empty ones."""
    match part:
        case tree.Name() | tree.RealLiteral():
            return part.text
        case tree.IntegerLiteral():
            return str(part.value)
        case tree.StringLiteral():
            return repr(part.pieces)
        case tree.Chain():
            links = "".join(f" {link.operator} {shown(link.operand)}" for link in part.links)
            return f"({shown(part.first)}{links})"
        case tree.Comparison():
            return f"({shown(part.left)} {part.operator} {shown(part.right)})"
        case tree.Unary():
            return f"({part.operator} {shown(part.operand)})"
        case tree.CallStatement():
            return shown(part.call)
        case tree.NamedType(unit=None):
            return part.name.text
        case tree.Node():
            values = [getattr(part, field.name) for field in fields(part)[1:]]
            return f"{type(part).__name__}({' '.join(map(shown, filter(None, values)))})"
        case list() | tuple():
            return f"[{' '.join(shown(item) for item in part if item)}]"
        case frozenset():
            return "+".join(sorted(part))
    return str(part)
