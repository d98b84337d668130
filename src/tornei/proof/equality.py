"""Decides when two values are the same, across the two languages, real or symbolic."""

import math
import sys
from enum import Enum
from operator import is_

from tornei.emit.probe import EQUAL
from tornei.inputs.plan import Data
from tornei.inputs.scales import Characters, Integers, Strings
from tornei.program.pointers import UNSPECIFIED
from tornei.program.values import Record, name_key, spelling_for
from tornei.runtime.codepage import CodePage
from tornei.subjects.data import Padded
from tornei.symbolic.values import Formatted, Oracle, Proxy, SymbolicText, SymbolicValue

TOLERANCE = 1e-9
_NEAR_ZERO = 1e-3  # A result below this share of its usual size may be all rounding error.
_EXACT = {int, bool, str, type(None)}
# Two ways to spell a value that agree on these agree on all: they differ in nothing but padding,
# signs, grouping, quotes and precision.
_INTEGER_PROBES = (0, -7, 1234567, 2**63 - 1)
_REAL_PROBES = (0.0, -1234.56789012345, 2.5, 1e20)
_CHARACTER_PROBES = ("a", "'")
_STRING_PROBES = ("", "a", "a'" * 130)


class Equality:
    """Symbolic values are the same only if they must be. Asking the oracle may fork the path."""

    def __init__(
        self,
        tolerance: float = 0.0,
        oracle: Oracle | None = None,
        *,
        magnitude: float = 0.0,
        code_page: CodePage | None = None,
    ) -> None:
        self.tolerance = tolerance
        self.largest_error = 0.0  # Relative, between reals that were taken as the same.
        self._least_size = max(magnitude * _NEAR_ZERO, sys.float_info.min)
        self._code_page = code_page or CodePage()
        if oracle:
            self._oracle = oracle

    def same(self, a: Data, b: Data) -> bool:
        kind, other = type(a), type(b)
        if kind in _EXACT and other in _EXACT:
            return bool(a == b)
        if kind is list and other is list:
            return len(a) == len(b) and (all(map(is_, a, b)) or all(map(self.same, a, b)))
        if kind is float and other is float:
            return self._close(a, b)
        if kind is int and other is float:  # The tolerance must not swallow a slip of one.
            return bool(b - 0.5 <= a <= b + 0.5) and self._close(a, b)
        if kind is SymbolicValue or other is SymbolicValue:
            return self._same_symbolic(a, b) if kind is SymbolicValue else self._same_symbolic(b, a)
        if kind is SymbolicText or other is SymbolicText:
            return self._same_text(a, b)
        if issubclass(kind, Proxy) or issubclass(other, Proxy):
            return False
        answer = self._same_by_kind(a, b)
        answer = self._same_by_kind(b, a) if answer is None else answer
        return kind is other and bool(a == b) if answer is None else answer

    def _same_by_kind(self, a: Data, b: Data) -> bool | None:
        """Compare by a rule for the kind of `a`, or return None if there is none that fits `b`."""
        if a is UNSPECIFIED:
            return True
        if isinstance(a, Enum):
            name = b.name if isinstance(b, Enum) else b
            return name_key(a.name) == name_key(name) if isinstance(name, str) else a.value == b
        if isinstance(a, float) and isinstance(b, int | float):
            return self._close(a, b)
        if type(a) is bytes and isinstance(b, str | list):
            return self.same(self._as_pascal_has(a, b), b)
        if type(a) is Padded and isinstance(b, list | str):
            return self._same_part(a, b)
        if type(a) is Record and isinstance(b, dict | list):
            return self._same_record(a, b)
        if type(a) is dict and type(b) is dict:
            return a.keys() == b.keys() and all(self.same(a[key], b[key]) for key in a)
        if isinstance(a, frozenset) and isinstance(b, frozenset):
            return a == b or (len(a) == len(b) and all(self._among(member, b) for member in a))
        return None

    def _as_pascal_has(self, data: bytes, like: str | list[Data]) -> str | list[Data]:
        """Turn bytes into text in the code page, or into an array of characters or of numbers."""
        text = self._code_page.to_user(data.decode("latin-1"))
        if isinstance(like, str):
            return text
        return list(text if like and type(like[0]) is str else data)

    def _same_part(self, array: Padded, other: Data) -> bool:
        if type(other) is Padded:
            return self.same(array.used, other.used)
        start = 0 if len(other) == len(array) else array.start
        end = start + len(other)
        return array.stop <= end <= len(array) and self.same(array[start:end], list(other))

    def _among(self, value: Data, members: frozenset[Data]) -> bool:
        return any(self.same(value, member) for member in members)

    def _close(self, a: float, b: float) -> bool:
        if a == b or (a != a and b != b):
            return True
        try:
            error = abs(a - b) / max(abs(a), abs(b), self._least_size)
        except OverflowError:
            return False
        if math.isnan(error) or error > self.tolerance:
            return False
        self.largest_error = max(self.largest_error, error or math.ulp(0.0))
        return True

    def _same_record(self, record: Record, other: Data) -> bool:
        if isinstance(other, list):
            return self.same([*dict.values(record)], list(other))
        key = spelling_for(record)
        ours = {key(name): value for name, value in dict.items(record)}
        theirs = {key(str(name)): value for name, value in dict.items(other)}
        # A port may leave out the variants that are not in use.
        ours = {
            name: part for name, part in ours.items() if name in theirs or part is not UNSPECIFIED
        }
        if ours.keys() != theirs.keys():
            return type(other) is Record and self.same([*ours.values()], [*theirs.values()])
        return len(theirs) == len(other) and self.same(ours, theirs)

    def _same_symbolic(self, a: SymbolicValue, b: Data) -> bool:
        oracle = self._oracle
        if type(b) is SymbolicValue:
            return a.number_ == b.number_ or oracle.compare(a.number_, EQUAL, b.number_)
        is_value = type(b) in (int, float, str) and oracle.domains[a.number_].scale.accepts(b)
        return is_value and oracle.against(a.number_, EQUAL, b)

    def _same_text(self, a: Data, b: Data) -> bool:
        if not {type(a), type(b)} <= {str, SymbolicText}:
            return False
        return self._same_pieces(a, b) or self._same_pieces(self._resolved(a), self._resolved(b))

    def _same_pieces(self, a: str | SymbolicText, b: str | SymbolicText) -> bool:
        if isinstance(a, str) or isinstance(b, str):
            return a == b
        return a[::2] == b[::2] and all(map(self._same_formatted, a[1::2], b[1::2]))

    def _same_formatted(self, a: Formatted, b: Formatted) -> bool:
        return self._spelling(a) == self._spelling(b) and self._same_symbolic(a.value, b.value)

    def _spelling(self, formatted: Formatted) -> list[str]:
        """Return a fingerprint of the way in which a symbolic value is spelled."""
        scale = self._oracle.domains[formatted.value.number_].scale
        if isinstance(scale, Strings):
            probes = _CHARACTER_PROBES if isinstance(scale, Characters) else _STRING_PROBES
            return list(map(formatted.spell, probes))
        if isinstance(scale, Integers) and formatted.style in ("", "python"):
            try:
                return list(map(formatted.spell, _INTEGER_PROBES))
            except OverflowError:
                self._oracle.give_up("it prints an item as the character with that code")
        return [formatted.style, *map(formatted.spell, _REAL_PROBES)]

    def _resolved(self, text: str | SymbolicText) -> str | SymbolicText:
        """Write out each symbolic value of a text that can have only one value on this path."""
        if isinstance(text, str):
            return text
        pieces = SymbolicText(text[:1])
        for formatted, after in zip(text[1::2], text[2::2], strict=True):
            low, high = self._oracle.extent(number := formatted.value.number_)
            if low == high:
                pieces[-1] += formatted.spell(self._oracle.domains[number].scale.value(low)) + after
            else:
                pieces += formatted, after
        return pieces if len(pieces) > 1 else pieces[0]
