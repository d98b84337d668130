"""The methods of `str` and `bytes` that are written in plain Python, as those of `models` are."""

from collections.abc import Iterable
from typing import Any

from tornei.symbolic.walkers.python.models import model, refuse


def _part(text: Any, part: Any) -> Any:
    return bytes([part]) if isinstance(text, bytes) and isinstance(part, int) else text[:0] + part


def _ends(text: Any, start: int | None, end: int | None) -> tuple[int, int]:
    start, end = 0 if start is None else start, len(text) if end is None else end
    start = max(start + len(text), 0) if start < 0 else start
    return start, max(end + len(text), 0) if end < 0 else min(end, len(text))


def _is_at(text: Any, part: Any, at: int, start: int, end: int) -> bool:
    return start <= at <= end - len(part) and text[at : at + len(part)] == part


@model(str.find, bytes.find)
def find(text: Any, part: Any, start: int | None = None, end: int | None = None, /) -> int:
    part, (start, end) = _part(text, part), _ends(text, start, end)
    for at in range(len(text) + 1):
        if _is_at(text, part, at, start, end):
            return at
    return -1


@model(str.rfind, bytes.rfind)
def _rfind(text: Any, part: Any, start: int | None = None, end: int | None = None, /) -> int:
    part, (start, end), last = _part(text, part), _ends(text, start, end), -1
    for at in range(len(text) + 1):
        last = at if _is_at(text, part, at, start, end) else last
    return last


def _found(at: int) -> int:
    if at < 0:
        raise ValueError
    return at


@model(str.index, bytes.index)
def _index(text: Any, part: Any, start: int | None = None, end: int | None = None, /) -> int:
    return _found(find(text, part, start, end))


@model(str.rindex, bytes.rindex)
def _rindex(text: Any, part: Any, start: int | None = None, end: int | None = None, /) -> int:
    return _found(_rfind(text, part, start, end))


@model(str.count, bytes.count)
def _count(text: Any, part: Any, /) -> int:
    part, free, count = _part(text, part), 0, 0
    for at in range(len(text) + 1):
        if _is_at(text, part, at, free, len(text)):
            free, count = at + len(part), count + 1
    return count


@model(str.replace, bytes.replace)
def _replace(text: Any, old: Any, new: Any, count: int = -1, /) -> Any:
    if isinstance(text, str) and len(old) == len(new) == 1 and count < 0:  # It keeps its length.
        return "".join(new if character == old else character for character in text)
    result, free = text[:0], 0
    for at in range(len(text) + 1):
        if count and _is_at(text, old, at, free, len(text)):
            result, free, count = result + new, at + len(old), count - 1
        if at >= free:
            result += text[at : at + 1]
    return result


def _options(parts: Any) -> Any:
    return parts if isinstance(parts, tuple) else (parts,)


@model(str.startswith, bytes.startswith)
def _startswith(text: Any, prefix: Any, /) -> bool:
    return any(text[: len(part)] == text[:0] + part for part in _options(prefix))


@model(str.endswith, bytes.endswith)
def _endswith(text: Any, suffix: Any, /) -> bool:
    return any(
        text[max(len(text) - len(part), 0) :] == text[:0] + part for part in _options(suffix)
    )


@model(str.removeprefix, bytes.removeprefix)
def _removeprefix(text: Any, prefix: Any, /) -> Any:
    return text[len(prefix) if _startswith(text, prefix[:]) else 0 :]


@model(str.removesuffix, bytes.removesuffix)
def _removesuffix(text: Any, suffix: Any, /) -> Any:
    return text[: len(text) - len(suffix) * _endswith(text, suffix[:])]


def _is_stripped(character: Any, characters: Any) -> bool:
    return character.isspace() if characters is None else character in characters


@model(str.lstrip, bytes.lstrip)
def _lstrip(text: Any, characters: Any = None, /) -> Any:
    for at in range(len(text)):
        if not _is_stripped(text[at : at + 1], characters):
            return text[at:]
    return text[:0]


@model(str.rstrip, bytes.rstrip)
def _rstrip(text: Any, characters: Any = None, /) -> Any:
    kept = 0
    for at in range(len(text)):
        kept = kept if _is_stripped(text[at : at + 1], characters) else at + 1
    return text[:kept]


@model(bytes.strip)
def strip(text: Any, characters: Any = None, /) -> Any:
    return _lstrip(_rstrip(text, characters), characters)


@model(str.join, bytes.join)
def _join(separator: Any, parts: Iterable[Any], /) -> Any:
    result, between = separator[:0], separator[:0]
    for part in parts:
        result, between = result + between + part, separator
    return result


@model(bytes.split)
def split(text: Any, /, sep: Any = None, maxsplit: int = -1) -> list[Any]:
    if sep is None:
        return _words(text, maxsplit)
    _found(len(sep) - 1)
    parts, start = [], 0
    for at in range(len(text)):
        if maxsplit and _is_at(text, sep, at, start, len(text)):
            parts.append(text[start:at])
            start, maxsplit = at + len(sep), maxsplit - 1
    return [*parts, text[start:]]


def _words(text: Any, maxsplit: int) -> list[Any]:
    words, start = [], 0
    for at in range(len(text) + 1):
        if at == len(text) or (text[at : at + 1].isspace() and (maxsplit or at == start)):
            if at > start:
                words.append(text[start:at])
                maxsplit -= 1
            start = at + 1
    return words


def translated(text: str, table: Any) -> str:
    """Do what `translate` does with a table that adds or removes characters."""
    return "".join(character.translate(table) for character in text)


def _recased(text: str, starts_a_word: Any) -> str:
    if "Σ" in text:
        refuse("may change the case of a Σ, whose small letter depends on its place")
    return "".join(
        text[at].title() if at == 0 or starts_a_word(text[at - 1]) else text[at].lower()
        for at in range(len(text))
    )


@model(str.capitalize)
def _capitalize(text: str, /) -> str:
    return _recased(text, lambda last: False)


@model(str.title)
def _title(text: str, /) -> str:
    return _recased(text, lambda last: not (last.islower() or last.isupper() or last.istitle()))


@model(str.partition, bytes.partition)
def _partition(text: Any, separator: Any, /) -> tuple[Any, Any, Any]:
    _found(len(separator) - 1)
    at = find(text, separator)
    return (
        (text[:], text[:0], text[:0])
        if at < 0
        else (text[:at], separator, text[at + len(separator) :])
    )


@model(str.rpartition, bytes.rpartition)
def _rpartition(text: Any, separator: Any, /) -> tuple[Any, Any, Any]:
    _found(len(separator) - 1)
    at = _rfind(text, separator)
    return (
        (text[:0], text[:0], text[:])
        if at < 0
        else (text[:at], separator, text[at + len(separator) :])
    )


@model(str.zfill)
def _zfill(text: str, width: int, /) -> str:
    signs = int(text[:1] in ("+", "-"))
    return text[:signs] + text[signs:].rjust(width - signs, "0")


@model(str.center)
def _center(text: str, width: int, fill: str = " ", /) -> str:
    missing = max(width - len(text), 0)
    return text.rjust(len(text) + missing // 2 + (missing & width & 1), fill).ljust(width, fill)


def _has_one_case(text: str, is_right: Any, is_wrong: Any) -> bool:
    is_title = (c.istitle() and not c.isupper() for c in text)
    return (
        any(is_right(c) for c in text) and not any(is_wrong(c) for c in text) and not any(is_title)
    )


@model(str.isupper)
def _isupper(text: str, /) -> bool:
    return _has_one_case(text, str.isupper, str.islower)


@model(str.islower)
def _islower(text: str, /) -> bool:
    return _has_one_case(text, str.islower, str.isupper)
