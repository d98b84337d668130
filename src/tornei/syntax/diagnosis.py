"""Turns a token that the grammar cannot take into an error that teaches."""

from tornei.syntax.source import CompileError
from tornei.syntax.tokens import Token


def diagnose(tokens: list[Token], expected: set[str]) -> CompileError:
    found = tokens[-1]
    return CompileError(f"expected {sorted(expected)}, found `{found.span.text}`", found.span)
