"""Turns Pascal names into Python's cases, and keeps them clear of keywords and built-ins."""

import builtins
import keyword
import re
import unicodedata
from collections.abc import Collection

from tornei.ir.naming import snake_case

# The built-ins that a translation may use itself.
NEEDED = {
    *("abs", "bool", "chr", "float", "int", "len", "list", "map", "max", "min", "object"),
    *("ord", "print", "range", "reversed", "round", "set", "sorted", "str", "super", "tuple"),
    *("type", "zip", "self", "main", "annotations", "layout", "sys", "math", "atexit", "LAYOUT"),
}
_FORBIDDEN = {*keyword.kwlist, *NEEDED}
# A variable gives way to the rest as well. A routine keeps its name, which `verify` pairs by.
_CONFUSING = {*vars(builtins), "l", "O", "I"} - {"exit", "quit", "help", "credits", "license"}


def _identifier(name: str) -> str:
    letters = re.sub(r"\W+", "_", unicodedata.normalize("NFKC", name))
    word = "".join(letter for letter in letters if f"x{letter}".isidentifier()).strip("_") or "x"
    return word if word.isidentifier() else f"n{word}"


def _free(name: str, *, strictly: bool) -> str:
    return f"{name}_" if name in _FORBIDDEN or (strictly and name in _CONFUSING) else name


def variable_name(name: str) -> str:
    return _free(_identifier(snake_case(name)), strictly=True)


def routine_name(name: str) -> str:
    """Return the Python name of a routine or a field."""
    return _free(_identifier(snake_case(name)), strictly=False)


def constant_name(name: str) -> str:
    return _free(_identifier(snake_case(name).upper()), strictly=True)


def class_name(name: str) -> str:
    words = _identifier(name.lower() if name.isupper() else name).split("_")
    return _free("".join(word[:1].upper() + word[1:] for word in words), strictly=True)


def unique(name: str, *taken: Collection[str], tried: int = 0) -> str:
    """Return `name`, or else `name_2` and so on, skipping the first `tried` as already taken."""
    candidate, count = name, max(tried, 1)
    while any(candidate in group for group in taken):
        count += 1
        candidate = f"{name.rstrip('_')}_{count}"
    return candidate
