"""Turns text into tokens. It sets comments aside, obeys directives and splices in included files.

Pascal cannot be scanned without context: `^A` is a character or a pointer type, and `absolute` is
a keyword or a name. So tokens are made one at a time, and the scanner asks the parser what it can
take next. That also leaves whatever follows `end.` unread.
"""

import re
from collections.abc import Callable, Iterator

from tornei.syntax.directives import Directives
from tornei.syntax.source import CompileError, Source, Span
from tornei.syntax.tokens import (
    CONTEXTUAL,
    END_OF_TEXT,
    FREE_PASCAL_ONLY,
    OF_EXCEPTIONS,
    RESERVED,
    SYNONYMS,
    Lexicon,
)
from tornei.syntax.tree import Comment

Scanned = tuple[str, Span]  # A token's kind and place.

# Every control character is a blank, as are the spaces that a copy from a web page brings along.
_BLANKS = r"[\x00-\x19\x1b-\x20\xa0\u2000-\u200b\u202f\u3000\ufeff]*+"
_PIECE = r"'(?:[^'\n]|'')*+'|\#[0-9]+|\#\$[0-9a-fA-F]+"
_CONTROL = r"\^[!-~]"
_TOKEN = re.compile(
    rf"""{_BLANKS}(?:
      (?P<word>[A-Za-z_][A-Za-z0-9_]*)
    | (?P<comment>\{{|\(\*|//)
    | (?P<symbol>[-+*/:<>]=|<>|<<|>>|\*\*|\.\.|\(\.|\.\)|[-+*/=<>()\[\].,:;@])
    | (?P<REAL>[0-9]++(?:\.(?![.)])[0-9]*(?:[eE][-+]?[0-9]+)?|[eE][-+]?[0-9]+))
    | (?P<INTEGER>[0-9]+|\$[0-9a-fA-F]+)
    | (?P<CHARACTERS>(?:{_PIECE})(?:{_PIECE}|{_CONTROL})*+)
    | (?P<caret>\^)
    | (?P<other_base>%[01]+|&[0-7]+)
    | (?P<end>\x1a|\Z)
    | (?P<stray>.)
    )""",
    re.VERBOSE,
)
_CONTROL_CHARACTERS = re.compile(rf"{_CONTROL}(?:{_PIECE}|{_CONTROL})*+")
_COMMENT = r"\{[^}]*+\}|\(\*.*?(?:\*\)|\Z)|//[^\n]*"
_GAP = rf"{_BLANKS}(?:(?:{_COMMENT}){_BLANKS})*+"
_AFTER_A_NAME = re.compile(rf"{_GAP}[:,=.\[(^]", re.DOTALL)
_ANOTHER_WORD = re.compile(rf"{_GAP}(?!(?:end|else|until)\b)[A-Z_]", re.DOTALL | re.IGNORECASE)
_BUFFER_SIZE = re.compile(rf"{_GAP}\[{_GAP}\$?\w+{_GAP}\]", re.DOTALL)
_DOTTED_PART = re.compile(r"\.[A-Za-z_][A-Za-z0-9_]*")
_INLINE_PART = rf"{_COMMENT}|'[^'\n]*'|[^){{(]"
_INLINE_CODE = re.compile(  # Its expressions may have brackets, as in `Ord('A')` and `Ofs(Seg(x))`.
    rf"{_GAP}\((?:{_INLINE_PART}|\((?:{_INLINE_PART}|\((?:{_INLINE_PART})*+\))*+\))*+\)", re.DOTALL
)
_COMMENT_OR_QUOTED = re.compile(rf"""{_COMMENT}|'[^'\n]*'|"[^"\n]*\"""", re.DOTALL)
_ASSEMBLY = re.compile(
    rf"""(?:{_COMMENT_OR_QUOTED.pattern}|(?!end\b)[@\w]++|[^@\w{{])*+end\b""",
    re.DOTALL | re.IGNORECASE,
)
_UNTIL_COMMENT = re.compile(r"(?:'[^'\n]*'?|[^{(/'\x1a]|\((?!\*)|/(?!/))*+")
_COMMENT_BRACKETS = {"{": re.compile(r"\{|(\})"), "(*": re.compile(r"\(\*(?!\))|(\*\))")}
_REST_OF_LINE = re.compile(r".*")
_EITHER_CLOSING = re.compile(r"(\}|\*\))")

_STRAY_ADVICE = {
    "'": "this string is not closed: it needs another ' before the end of the line",
    "}": "this `}` closes no comment: a comment ends at its first `}`",
    "!": "`!` is not Pascal: write `<>` for `!=`, and `not` for `!`",
    "%": "`%` is not Pascal: the remainder is `mod`",
    "&": "`&` is not Pascal: write `and`",
    "|": "`|` is not Pascal: write `or`",
    **dict.fromkeys('"`´‘’“”„«»', "a string goes between plain single quotes, as in 'text'"),
    **dict.fromkeys("–—−", "this is a typographic dash: write a plain `-`"),
}


class Scanner:
    def __init__(
        self, lexicon: Lexicon, directives: Directives, parser_takes: Callable[[str], bool]
    ) -> None:
        self._lexicon = lexicon
        self._directives = directives
        self._parser_takes = parser_takes
        self.comments: list[Comment] = []
        self.free_pascal_only: Span | None = None
        self._open_tries = 0  # Those that have not had their `except` or `finally`.
        self._names_units = False  # In a heading or a `uses`.
        self._dotted_names: set[str] = set()

    def scan(self, source: Source) -> Iterator[Scanned]:
        last = Span(source, 0, 0)
        for kind, last in self._scan_file(source):
            yield kind, last
        self._directives.check_all_closed()
        yield END_OF_TEXT, Span(last.source, last.end, last.end)

    def _scan_file(self, source: Source) -> Iterator[Scanned]:
        text, position = source.text, 0
        while (found := _TOKEN.match(text, position)) and (group := found.lastgroup or "") != "end":
            span = Span(source, found.start(group), found.end())
            if group == "word":
                word = found[group].lower()
                is_sized = word == "text" and self._may_size_text()
                if word not in self._lexicon.passed_words:
                    yield self._word(word, span), span
                if is_sized:  # The size has no effect, and is no part of the name.
                    _stretch(span := Span(source, span.end, span.end), _BUFFER_SIZE)
            elif group == "symbol":
                yield self._symbol(found[group], span), span
            elif group == "comment":
                yield from self._comment(found[group], span)
            else:
                yield self._literal(group, span), span
            # Each of the four may have stretched the span over more text.
            position = span.end if self._directives.active else _skip_to_comment(span)

    def _may_size_text(self) -> bool:
        return self._lexicon.has_sized_text and self._parser_takes("record")  # A type is next.

    def _word(self, word: str, span: Span) -> str:
        if word in self._lexicon.free_words:
            return "NAME"
        if word in RESERVED:
            self._names_units |= word in ("program", "unit", "uses")
            return word
        if (self._names_units or self._dotted_names) and self._is_dotted_name(span):
            return "NAME"
        if word in OF_EXCEPTIONS:
            return self._exception_word(word, span)
        if word == "asm" and self._parser_takes("ASSEMBLY") and not _stands_as_name(span):
            return self._assembly(span)
        if word not in CONTEXTUAL:
            return "NAME"
        if word == "inline" and self._parser_takes("INLINE_CODE") and _stretch(span, _INLINE_CODE):
            return "INLINE_CODE"
        if not self._parser_takes(CONTEXTUAL[word]) or _stands_as_name(span):
            return "NAME"
        # Nearly every compiler of standard Pascal had `otherwise`.
        if word in FREE_PASCAL_ONLY and not (word == "otherwise" and self._lexicon.is_standard):
            self._note_free_pascal(span)
        return CONTEXTUAL[word]

    def _assembly(self, span: Span) -> str:
        if not _stretch(span, _ASSEMBLY):
            raise CompileError("this `asm` has no `end`", span)
        for found in _COMMENT_OR_QUOTED.finditer(span.source.text, span.start, span.end):
            if found[0].startswith("{$"):
                self._directives.obey_in_assembly(found[0][2:-1], Span(span.source, *found.span()))
        self._directives.end_assembly(span)
        return "ASSEMBLY"

    def _is_dotted_name(self, span: Span) -> bool:
        """Stretch the span over a unit's name such as `System.Math`, which is one token."""
        start, reach = span.end, Span(span.source, span.start, span.end)
        while _stretch(reach, _DOTTED_PART):
            if self._names_units or reach.text.lower() in self._dotted_names:
                span.end = reach.end
        if span.end > start:
            self._dotted_names.add(span.text.lower())
        return span.end > start

    def _exception_word(self, word: str, span: Span) -> str:
        """Tell `try` and its kin from names. Many an old program has a procedure called Try."""
        if word in ("except", "finally"):
            is_keyword = self._open_tries > 0
            self._open_tries -= is_keyword
        else:
            is_followed = _ANOTHER_WORD.match(span.source.text, span.end) is not None
            is_keyword = is_followed and self._parser_takes(word)
            self._open_tries += is_keyword and word == "try"
        return word if is_keyword else "NAME"

    def _symbol(self, symbol: str, span: Span) -> str:
        self._names_units &= symbol != ";"
        if symbol in FREE_PASCAL_ONLY:
            self._note_free_pascal(span)
        if symbol == "@" and self._lexicon.is_standard:
            return "^"
        return SYNONYMS.get(symbol, symbol)

    def _literal(self, group: str, span: Span) -> str:
        if group == "stray":
            raise CompileError(_stray_advice(span.text), span)
        if group == "caret":
            return self._caret(span)
        if group == "other_base":
            self._note_free_pascal(span)
            return "INTEGER"
        return group

    def _caret(self, span: Span) -> str:
        if self._parser_takes("^") or not self._parser_takes("CHARACTERS"):
            return "^"
        if found := _CONTROL_CHARACTERS.match(span.source.text, span.start):
            span.end = found.end()
            return "CHARACTERS"
        return "^"

    def _comment(self, opening: str, span: Span) -> Iterator[Scanned]:
        body = self._stretch_comment(opening, span)
        if opening != "//" and body.startswith("$"):
            yield from self._directive(body[1:], span)
        elif self._directives.active:
            self.comments.append(Comment(span, body))
            if opening == "//":
                self._note_free_pascal(span)

    def _stretch_comment(self, opening: str, span: Span) -> str:
        """Extend the span from a comment's opening to its close, and return the text between."""
        text, start = span.source.text, span.end
        if opening == "//":
            _stretch(span, _REST_OF_LINE)
            return text[start : span.end]
        brackets = _EITHER_CLOSING if self._lexicon.is_standard else _COMMENT_BRACKETS[opening]
        depth, nests = 1, self._directives.nests_comments
        for bracket in brackets.finditer(text, start):
            depth += -1 if bracket[1] else nests
            if depth == 0:
                span.end = bracket.end()
                return text[start : bracket.start()]
        closing = "}" if opening == "{" else "*)"
        reason = ", and in this mode so does each one inside it" if nests else ""
        raise CompileError(f"this comment is never closed: it needs a `{closing}`{reason}", span)

    def _directive(self, text: str, span: Span) -> Iterator[Scanned]:
        if included := self._directives.obey(text, span):
            with self._directives.including(included, span):
                yield from self._scan_file(included)
        if self._directives.mode:
            self._note_free_pascal(span)

    def _note_free_pascal(self, span: Span) -> None:
        self.free_pascal_only = self.free_pascal_only or span


def _stretch(span: Span, pattern: re.Pattern[str]) -> bool:
    """Extend the span over what follows it, if that matches the pattern."""
    if found := pattern.match(span.source.text, span.end):
        span.end = found.end()
    return found is not None


def _skip_to_comment(span: Span) -> int:
    """Find where the next directive can start, in text that a condition leaves out."""
    skipped = Span(span.source, span.end, span.end)
    _stretch(skipped, _UNTIL_COMMENT)
    return skipped.end


def _stands_as_name(span: Span) -> bool:
    return _AFTER_A_NAME.match(span.source.text, span.end) is not None


def _stray_advice(character: str) -> str:
    if character in _STRAY_ADVICE:
        return _STRAY_ADVICE[character]
    if character.isalpha():
        return f"a name cannot hold `{character}`: only the letters A to Z, digits and `_`"
    shown = f"`{character}`" if character.isprintable() else f"U+{ord(character):04X}"
    return f"the character {shown} has no meaning outside a string or a comment"
