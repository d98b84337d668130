"""The evidence of a syntax error, and what was expected in Pascal's words."""

from dataclasses import dataclass

from tornei.syntax.source import CompileError, Span
from tornei.syntax.tokens import END_OF_TEXT, Token, words

_OPERAND = words("NAME INTEGER REAL CHARACTERS + - not (")
DECLARATION_WORDS = words("label const type var procedure function constructor destructor")

# A kind that is a sure sign of a phrase, the phrase, and the kinds that the phrase covers.
_PHRASES = (
    ("while", "a statement", words("NAME INTEGER ( @ begin case file for goto if inherited repeat")
     | words("raise string try while with ASSEMBLY INLINE_CODE")),
    ("nil", "an expression", _OPERAND | words("@ [ file inherited nil string")),
    ("REAL", "a type", _OPERAND | words("^ array file function object packed procedure record")
     | words("set string type")),
    ("string", "the name of a type", words("NAME string file array")),
    ("threadvar", "a declaration", DECLARATION_WORDS | words("NAME program unit uses")),
    ("NAME", "a name", words("NAME")),
)  # fmt: skip

# These could follow almost anywhere, or are too rare to be what the author meant.
_UNHELPFUL = words("""
    * / div mod and shl shr + - or xor ** += -= *= /= absolute constref external finalization
    forward initialization otherwise out resourcestring threadvar
    ASSEMBLY DIRECTIVE INLINE_CODE VISIBILITY
""")
_CONTINUES_A_DESIGNATOR = words(". [ ^ (")
_COMPARES = words("= <> < <= > >= in")
_WORDS = {"INTEGER": "a number", "CHARACTERS": "a string", END_OF_TEXT: "nothing more"}


@dataclass
class Failure:
    tokens: list[Token]  # All so far. The last is the one that was refused.
    expected: set[str]

    @property
    def found(self) -> Token:
        return self.tokens[-1]

    @property
    def previous(self) -> Token:
        return self.before(1)

    def before(self, distance: int) -> Token:
        """Return the token at this distance before the refused one, or an empty one if none is."""
        if distance < len(self.tokens):
            return self.tokens[-1 - distance]
        return Token("", "", Span(self.tokens[0].span.source, 0, 0))

    @property
    def following_text(self) -> str:
        """The start of what follows the refused token, which the scanner has not yet read."""
        span = self.found.span
        return span.source.text[span.end : span.end + 200].lstrip()

    @property
    def starts_a_line(self) -> bool:
        return self.found.span.line != self.previous.span.end_line

    @property
    def expectation(self) -> str:
        """A sentence of the form "expected this or that, but found the other"."""
        *others, last = _in_words(self.expected)
        wanted = f"{', '.join(others)} or {last}" if others else last
        if self.found.kind == END_OF_TEXT:
            return f"expected {wanted}, but the file ends here"
        return f"expected {wanted}, but found {quoted(self.found)}"

    def error(self, message: str, note: tuple[str, Span] | None = None) -> CompileError:
        return CompileError(message, self.found.span, note)


def quoted(token: Token) -> str:
    text = token.span.text.partition("\n")[0]
    return f"`{text}`" if len(text) <= 40 else f"`{text[:37]}...`"


def _in_words(expected: set[str]) -> list[str]:
    rest, phrases = set(expected), []
    for sign, phrase, covered in _PHRASES:
        if sign in rest:
            phrases.append(phrase)
            rest -= covered
    if "<>" in rest:
        rest -= _COMPARES
    if "^" in rest or "div" in rest:
        rest -= _CONTINUES_A_DESIGNATOR
    if "else" in rest and ";" in rest:
        rest.remove("else")
    kinds = sorted(rest - _UNHELPFUL)
    return phrases + [_WORDS.get(kind, f"`{kind}`") for kind in kinds] or ["an operator"]
