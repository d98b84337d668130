"""States as a term the condition under which two walked runs agree.

The condition is enough for agreement, and may ask for more: reals must be the very same, for one.
So an input on which it fails is only a suspect, until it has been run.
"""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum

from tornei.inputs.plan import Data
from tornei.proof.equality import Equality
from tornei.runtime.codepage import CodePage
from tornei.runtime.memory import Tracked
from tornei.subjects.data import Padded
from tornei.symbolic.model import floats, spelling
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.sets import Members
from tornei.symbolic.model.text import Text, as_text, is_text
from tornei.symbolic.model.values import Choice, is_integer, number, options_of
from tornei.symbolic.terms.logic import all_of, and_, any_of, equal, implies
from tornei.symbolic.terms.term import Expr, bounds


class Agreement(Equality):
    """Follows Equality through lists and records, and collects a fact for each symbolic part."""

    def __init__(self, code_page: CodePage, *, by_digits: bool) -> None:
        """Unless it goes `by_digits`, a number in a text must meet the same number there."""
        super().__init__(code_page=code_page)
        self._page, self._by_digits = code_page, by_digits
        self._facts: list[Expr] = []
        self.has_tokens = False  # Going by digits would give another condition.

    def condition(self, a: Data, b: Data) -> Expr:
        return self.of(lambda: self.same(a, b))

    def of(self, holds: Callable[[], bool]) -> Expr:
        """Return the condition for a test that holds only if each of its calls of `same` does."""
        outer, self._facts = self._facts, []
        try:
            return all_of(self._facts) if holds() else 0
        finally:
            self._facts = outer

    def same(self, a: Data, b: Data) -> bool:
        if not isinstance(a, Tracked) and not isinstance(b, Tracked):
            return super().same(a, b)
        self._facts.append(fact := self._of_symbolic(a, b))
        return fact != 0

    def _of_symbolic(self, a: Data, b: Data) -> Expr:
        if isinstance(a, Choice) or isinstance(b, Choice):
            pairs = ((and_(p, q), x, y) for p, x in options_of(a) for q, y in options_of(b))
            return all_of(implies(both, self.condition(x, y)) for both, x, y in pairs if both != 0)
        fact = self._by_kind(a, b)
        fact = self._by_kind(b, a) if fact is None else fact
        return 0 if fact is None else fact

    def _by_kind(self, a: Data, b: Data) -> Expr | None:
        if isinstance(a, Enum):
            return _is_named(a.name, as_text(b)) if is_text(b) else self.condition(a.value, b)
        if isinstance(b, Enum):
            return None
        if is_integer(a) and is_integer(b):
            return equal(number(a), number(b))
        if floats.is_real(a) and (floats.is_real(b) or (is_integer(b) and floats.is_exact(b))):
            return floats.are_same(floats.as_real(a), floats.as_real(b))
        if is_text(a) and is_text(b):
            return self._of_texts(a, b)
        if is_text(a) and isinstance(b, list):
            return self._as_an_array(as_text(a), b)
        if isinstance(a, Members) and isinstance(b, Members | frozenset):
            return self._of_sets(a, b if isinstance(b, Members) else Members.of(b))
        return None

    def _of_texts(self, *sides: Data) -> Expr:
        self.has_tokens |= any(isinstance(side, spelling.Rope) for side in sides)
        a, b = (as_text(s) if self._by_digits else spelling.as_rope(s).tokens for s in sides)
        if a.is_bytes != b.is_bytes:
            a, b = map(self._decoded, (a, b))
        return texts.are_equal(a, b)

    def _decoded(self, text: Text) -> Text:
        return texts.to_user(replace(text, is_bytes=False), self._page) if text.is_bytes else text

    def _as_an_array(self, text: Text, array: list[Data]) -> Expr:
        if not text.is_bytes and type(array) is not Padded:
            return 0
        parts: list[Data] = list(text.cells)
        if not text.is_bytes or (array and is_text(array[0])):
            parts = [texts.character(self._decoded(text), at).value for at in range(len(parts))]
        low, high = bounds(text.length)
        return all_of(
            implies(equal(text.length, length), self.condition(array, parts[:length]))
            for length in range(low, high + 1)
        )

    def _of_sets(self, a: Members, b: Members) -> Expr:
        """Members of two kinds could be the same as one value, and then the sizes would differ."""
        is_mixed = any(len({_family(value) for _, value in side.members}) > 1 for side in (a, b))
        return and_(
            int(not is_mixed), a.is_within(b, self.condition), b.is_within(a, self.condition)
        )


def _family(member: Data) -> object:
    if isinstance(member, Enum):
        return type(member)
    return is_integer(member), is_text(member) and as_text(member).is_bytes, is_text(member)


def _is_named(name: str, text: Text) -> Expr:
    spellings = dict.fromkeys([name, name.lower(), name.upper(), name.title()])
    return 0 if text.is_bytes else any_of(texts.are_equal(text, as_text(one)) for one in spellings)
