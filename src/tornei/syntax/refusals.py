"""Finds the declarations of a unit that are written in the Object Pascal that tornei does not run.

The grammar knows nothing of classes or generics, so one of them would stop the whole unit. Here the
tokens are cut into declarations by their brackets alone, and each is parsed by itself. The unit is
then parsed without those that fail.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from tornei.syntax import tree
from tornei.syntax.scanner import Scanned
from tornei.syntax.source import CompileError, Span, Unsupported
from tornei.syntax.tokens import CONTEXTUAL, words

_SECTIONS = words("const label resourcestring threadvar type var")
_ROUTINES = words("class constructor destructor function operator procedure")
_ENDINGS = words("begin end finalization initialization ASSEMBLY INLINE_CODE")
_ELSEWHERE = words("external forward")
_DIRECTIVES = {word for word, kind in CONTEXTUAL.items() if kind == "DIRECTIVE"} | _ELSEWHERE
_DIRECTIVES |= words("experimental library override platform reintroduce safecall varargs")
_MACHINE_CODE = ("ASSEMBLY", "INLINE_CODE")


def takes_out_of_context(kind: str) -> bool:
    """Answer the scanner where no parser follows it. Machine code must still be one token."""
    return kind in _MACHINE_CODE


class _Declaration(NamedTuple):
    section: Span | None  # The `type`, `const` or `var` that it stands under.
    tokens: list[Span]
    is_public: bool


class Refusals:
    """Holds what is left out of a unit, and filters it from the unit's tokens."""

    def __init__(self) -> None:
        self.public: list[tree.Refusal] = []
        self.private: list[tree.Refusal] = []
        self.is_skipping = False
        self._ends: dict[tuple[str, int], tuple[str, int]] = {}  # By the start of each stretch.

    def leave_out(self, first: Span, last: Span) -> None:
        self._ends[_place(first)] = _place(last)

    def filtered(self, scanned: Iterable[Scanned]) -> Iterable[Scanned]:
        return self._without_stretches(scanned) if self._ends else scanned

    def _without_stretches(self, scanned: Iterable[Scanned]) -> Iterator[Scanned]:
        last = None
        for kind, span in scanned:
            if not (last := last or self._ends.get(_place(span))):
                yield kind, span
            elif last == _place(span):
                last = None
            self.is_skipping = last is not None


def _place(span: Span) -> tuple[str, int]:
    return span.source.name, span.start


def find_refusals(scanned: Iterable[Scanned], parse: Callable[[str], object]) -> Refusals | None:
    """Return the refusals of a unit, or None for a program or if the trouble lies elsewhere."""
    try:
        declarations = _Splitter(scanned).unit()
    except (CompileError, IndexError):
        return None
    errors = [_error_in(declaration, parse) for declaration in declarations]
    if not any(isinstance(error, Unsupported) for error in errors):
        return None
    found = Refusals()
    kept = {old.section for old, error in zip(declarations, errors, strict=True) if not error}
    for (section, tokens, is_public), error in zip(declarations, errors, strict=True):
        if error:
            found.leave_out(tokens[0], tokens[-1])
            refusal = tree.Refusal(tokens[0], _names(tokens, not section), error.message)
            (found.public if is_public else found.private).append(refusal)
        if section and section not in kept:
            found.leave_out(section, section)
    return found


def _error_in(declaration: _Declaration, parse: Callable[[str], object]) -> CompileError | None:
    section, tokens, is_public = declaration
    gaps = ("" if a.end == b.start else " " for a, b in pairwise(tokens))
    text = "".join(token.text + gap for token, gap in zip(tokens, [*gaps, ""], strict=True))
    text = f"{section.text} {text}" if section else text
    parts = f"{text} implementation" if is_public else f"implementation {text}"
    try:
        parse(f"unit u; interface {parts} end.")
    except CompileError as error:
        return error
    return None


def _names(tokens: list[Span], is_routine: bool) -> list[tree.Name]:
    """Return the names that a declaration declares. A method has its type's, a dot and its own."""
    texts = [token.text for token in tokens]
    at = next(n for n, text in enumerate(texts) if text.lower() not in {*_ROUTINES, "generic"})
    if is_routine:
        name = "".join(texts[at : at + 3]) if texts[at + 1 : at + 2] == ["."] else texts[at]
        return [tree.Name(tokens[at], name)]
    last = at
    while texts[last + 1 : last + 2] == [","]:
        last += 2
    return [tree.Name(token, token.text) for token in tokens[at : last + 1 : 2]]


class _Splitter:
    """Cuts tokens into declarations. If the text ends in one, that is an IndexError."""

    def __init__(self, scanned: Iterable[Scanned]) -> None:
        self._words: list[str] = []
        self._spans: list[Span] = []
        self._at = 0
        for kind, span in scanned:
            self._words.append(span.text.lower() if kind == "NAME" else kind)
            self._spans.append(span)
            if self._words[-2:] == ["end", "."]:
                break

    def _word(self, ahead: int = 0) -> str:
        return self._words[self._at + ahead]

    def unit(self) -> list[_Declaration]:
        if self._word() != "unit":
            return []
        self._past_semicolon()
        self._at += 1
        public = [*self._declarations(is_public=True)]
        self._at += 1
        return [*public, *self._declarations(is_public=False)]

    def _declarations(self, *, is_public: bool) -> Iterator[_Declaration]:
        section = None
        if self._word() == "uses":
            self._past_semicolon()
        while self._word() not in _ENDINGS and self._word() != "implementation":
            start = self._at
            if self._word() in _SECTIONS:
                section, self._at = self._spans[start], start + 1
                continue
            if self._opens_a_routine():
                section = None
                self._past_routine(has_body=not is_public)
            else:
                self._past_heading()
            yield _Declaration(section, self._spans[start : self._at], is_public)

    def _opens_a_routine(self) -> bool:
        if self._word() == "generic":
            return self._word(1) in _ROUTINES
        return self._word() in _ROUTINES and self._word(1) not in (":", ",")

    def _past_routine(self, *, has_body: bool) -> None:
        if self._past_heading().isdisjoint(_ELSEWHERE) and has_body:
            for _ in self._declarations(is_public=False):
                pass
            depth = 0
            while (word := self._word()) != ";" or depth:
                is_try = word == "try" and self._word(1) not in ("(", ";", ":=")
                depth += (is_try or word in ("begin", "case")) - (word == "end")
                self._at += 1
            self._at += 1

    def _past_heading(self) -> set[str]:
        """Pass a heading, or a declaration that is no routine, and return its directives."""
        self._past_semicolon()
        directives = set()
        while self._word() in _DIRECTIVES and self._word(1) not in (":", ",", "="):
            directives.add(self._word())
            self._past_semicolon()
        return directives

    def _past_semicolon(self) -> None:
        depth = 0
        while (word := self._word()) != ";" or depth:
            depth += (word in ("(", "[") or self._opens_members()) - (word in (")", "]", "end"))
            self._at += 1
        self._at += 1

    def _opens_members(self) -> bool:
        """Tell whether this word starts a type that has an `end`."""
        word, before = self._word(), self._word(-1)
        if word in ("record", "object"):
            return word == "record" or before != "of"
        if word not in ("class", "interface", "dispinterface") or before not in ("=", ">="):
            return False
        last = 0  # Of the word, or of the bracket that closes the list of ancestors.
        while self._word(1) == "(" and self._word(last) != ")":
            last += 1
        return self._word(last + 1) not in (";", "of")
