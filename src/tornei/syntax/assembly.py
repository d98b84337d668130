"""Splits the text of an `asm` statement into instructions, and each operand into tokens."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tornei.syntax.source import Span

_TOKEN = re.compile(
    r"""(?P<include>\{\$i\s[^}]*\})
      | (?P<separator>[;\n]|\{[^}]*\}|\(\*.*?\*\)|//[^\n]*)
      | '[^'\n]*' | "[^"\n]*" | [$&]?[@\w]+ | \S""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


class Instruction(NamedTuple):
    span: Span
    labels: list[str]
    mnemonic: str  # In lower case, as the labels are. Empty after the last label.
    operands: list[list[str]]


def instructions(statement: Span) -> list[Instruction]:
    """Return those between `asm` and `end`. An include counts as one, which nothing can run."""
    found = []
    for tokens in _lines(statement):
        labels, last = [], tokens[-1]
        while len(tokens) > 1 and tokens[1][0] == ":":
            labels.append(tokens[0][0].lower())
            tokens = tokens[2:]
        operands: list[list[str]] = [[]] * (len(tokens) > 1)
        for token in tokens[1:]:
            if token[0] == ",":
                operands.append([])
            else:
                operands[-1].append(token[0])
        span = Span(statement.source, (tokens[0] if tokens else last).start(), last.end())
        found.append(Instruction(span, labels, tokens[0][0].lower() if tokens else "", operands))
    return found


def _lines(statement: Span) -> Iterator[list[re.Match[str]]]:
    line: list[re.Match[str]] = []
    start, end = statement.start + len("asm"), statement.end - len("end")
    for token in _TOKEN.finditer(statement.source.text, start, end):
        if token.lastgroup and line:
            yield line
            line = []
        if token.lastgroup == "include":
            yield [token]
        elif not token.lastgroup:
            line.append(token)
    if line:
        yield line
