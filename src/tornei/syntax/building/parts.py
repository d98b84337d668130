"""Helpers for the parts of a rule, which are tokens, nodes and lists of nodes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from tornei.syntax.source import Span
from tornei.syntax.tokens import Token
from tornei.syntax.tree import Node

Part = Token | Node

T = TypeVar("T")


@dataclass(slots=True, eq=False)
class BracketedSpan(Span):
    """The span of `a + b` in `(a + b) * c`. The brackets belong to what encloses it."""

    with_brackets: Span


def across(first: Part, last: Part) -> Span:
    start, end = _outer(first.span), _outer(last.span)
    if start.source is not end.source:  # An included file holds one end.
        return start
    return Span(start.source, start.start, end.end)


def only(kind: type[T], parts: Iterable[object]) -> list[T]:
    return [part for part in parts if isinstance(part, kind)]


def _outer(span: Span) -> Span:
    return span.with_brackets if isinstance(span, BracketedSpan) else span
