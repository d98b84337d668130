"""Recognises the parts of Object Pascal that tornei does not run.

Their words are plain names in Turbo Pascal, so the grammar knows nothing of them. A program that
uses one fails to parse within a few tokens of the word.
"""

import re

from tornei.syntax.diagnosis.failure import Failure
from tornei.syntax.source import Unsupported
from tornei.syntax.tokens import Token, words

_CLASSES = "classes; it does run Turbo Pascal's `object` types"
_GENERICS = "generics"
_INLINE_VARIABLES = "variables that are declared among the statements"
_HAS_A_VALUE = re.compile(r"\w+\s*(?::\s*\w+\s*)?:=")
_OPENING_WORDS = {
    "class": _CLASSES,
    "exports": "libraries, only programs and units",
    "generic": _GENERICS,
    "library": "libraries, only programs and units",
    "operator": "overloaded operators",
    "property": "properties",
    "specialize": _GENERICS,
}
_BEFORE_AN_OPENING = {"", ";", "=", ":", "VISIBILITY"} | words(
    "begin do else implementation interface object record repeat then type"
)
_AFTER_A_PLAIN_NAME = words("= : , ; ) ] . and do or then")
_CLASS_HEADER_TOKENS = 12  # As far as `= class(Unit.Parent)` can be mistaken for a subrange.


def unsupported_feature(failure: Failure) -> Unsupported | None:
    if found := _class_type(failure) or _opening_word(failure) or _by_position(failure):
        feature, token = found
        return Unsupported(f"tornei does not run {feature}", token.span)
    return None


def _class_type(failure: Failure) -> tuple[str, Token] | None:
    for distance in range(1, _CLASS_HEADER_TOKENS):
        after, word, before = (failure.before(distance + step) for step in (-1, 0, 1))
        declares = before.kind == "=" and failure.before(distance + 3).kind in (";", "type")
        if word.word == "class" and declares and after.kind not in _AFTER_A_PLAIN_NAME:
            return _CLASSES, word
    return None


def _opening_word(failure: Failure) -> tuple[str, Token] | None:
    """Find a word such as `class` that opens a construct, at or just before the refused token."""
    found, previous = failure.found, failure.previous
    if "<>" in failure.expected:
        return None  # In an expression it is a name.
    if previous.word in _OPENING_WORDS and failure.before(2).kind in _BEFORE_AN_OPENING:
        declares_operator = failure.following_text.startswith("(") and previous.word == "operator"
        if found.kind not in _AFTER_A_PLAIN_NAME | {":="} or declares_operator:
            return _OPENING_WORDS[previous.word], previous
    if found.word in _OPENING_WORDS and previous.kind in _BEFORE_AN_OPENING:
        is_assigned = failure.following_text.startswith(":=") and found.word != "operator"
        return None if is_assigned else (_OPENING_WORDS[found.word], found)
    return None


def _by_position(failure: Failure) -> tuple[str, Token] | None:
    found, expected = failure.found, failure.expected
    match failure.previous.kind, found.word:
        case "=", "interface":
            return "interfaces", found
        case "of", "const":
            return "`array of const` parameters", found
        case _, "of" if failure.following_text.lower().startswith("object"):
            return "method pointers (`of object`)", found
        case _, "procedure" | "function" if (
            expected == {"NAME", "case", "end"} and found.span.column > 1
        ):
            return "methods in a record", found
        case ":=" | "(" | ",", "procedure" | "function" if "nil" in expected:
            return "anonymous routines", found
        case "NAME", "to" if failure.previous.word == "reference":
            return "anonymous routines", failure.previous
        case "for", "var":
            return _INLINE_VARIABLES, found
        case _, "var" if "if" in expected and _HAS_A_VALUE.match(failure.following_text):
            return _INLINE_VARIABLES, found
        case _, "is" | "as" if "div" in expected:
            return _CLASSES, found
        case "NAME", "<" if expected == {"="} or {"..", ";"} <= expected:
            return _GENERICS, found
    return None
