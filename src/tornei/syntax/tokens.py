"""Pascal's words and symbols, and the token that carries one to the parser."""

from dataclasses import dataclass

from tornei.syntax.source import Span


@dataclass(slots=True, eq=False)
class Token:
    type: str  # The grammar's name for the terminal.
    kind: str  # As the grammar spells the terminal: `begin`, `:=`, NAME.
    span: Span

    @property
    def word(self) -> str:
        return self.span.text.lower()


@dataclass(frozen=True)
class Lexicon:
    """This is what a dialect changes in how text is scanned."""

    defines: frozenset[str] = frozenset()  # What {$IFDEF} finds, in lower case.
    free_words: frozenset[str] = frozenset()  # These are names, though Turbo Pascal 7 has them.
    # `@` is `^`, and a comment ends at `}` or `*)`, whichever of their partners opened it.
    is_standard: bool = False
    modes: tuple[str, ...] = ()  # The dialect's own, which {$mode} may name to no effect.
    passed_words: frozenset[str] = frozenset()  # The parser never sees these.
    own_includes: tuple[tuple[str, str], ...] = ()  # Files that are not read, each with a unit.
    has_sized_text: bool = False  # The type Text may name its buffer's size, as in `Text[512]`.


END_OF_TEXT = "$END"


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


RESERVED = words("""
    and array begin case const constructor destructor div do downto else end file for function goto
    if implementation in inherited interface label mod nil not object of or packed procedure program
    record repeat set shl shr string then to type unit until uses var while with xor
""")

_DIRECTIVES = words("""
    assembler export far interrupt near virtual
    abstract cdecl deprecated inline overload pascal register static stdcall
""")
_KEYWORDS = words("""
    absolute external forward
    constref finalization initialization otherwise out resourcestring threadvar
""")

# The kind that each of these words has where the grammar can take it. Elsewhere it is a name.
CONTEXTUAL = {
    **{word: word for word in _KEYWORDS},
    **dict.fromkeys(_DIRECTIVES, "DIRECTIVE"),
    **dict.fromkeys(words("private protected public"), "VISIBILITY"),
}

OF_EXCEPTIONS = words("try except finally on raise")

SYNONYMS = {"(.": "[", ".)": "]", "<<": "shl", ">>": "shr"}

# Symbols and contextual words that Turbo Pascal lacks.
FREE_PASCAL_ONLY = words("""
    += -= *= /= ** << >>
    abstract cdecl deprecated inline overload pascal register static stdcall protected
    constref finalization initialization otherwise out resourcestring threadvar
""")
