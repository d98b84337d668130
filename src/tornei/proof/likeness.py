"""States as a term on which inputs one side writes what a reader would take as it took one run.

The words must be the same. A number may be any other, if it is spelled in the same way and runs
into its neighbours in the same way.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tornei.proof.agreement import Agreement
from tornei.subjects.data import flattened
from tornei.subjects.subject import Outcome
from tornei.symbolic.model import spelling
from tornei.symbolic.model.readout import value_at
from tornei.symbolic.model.text import LAST_CODE
from tornei.symbolic.model.values import Value, options_of
from tornei.symbolic.terms.evaluation import Point
from tornei.symbolic.terms.linear import subtract
from tornei.symbolic.terms.logic import all_of, and_, equal, less, not_, within
from tornei.symbolic.terms.term import Expr, Op, Term, has_op
from tornei.symbolic.values import Inconclusive
from tornei.symbolic.walkers.outcomes import Walked

# The cells of plain integers lie around this one, and those of other formats start at its double.
_ZERO = spelling.decimal(0).tokens.cells[0]
_NUMBER, _WIDTH = "\ufffc", "\ufffd"  # Each stands for such a cell, among the characters.
_TOUCHING = re.compile(rf"(?:\d\.?|-){_WIDTH}?(?={_NUMBER})|(?={_NUMBER}(?:[.eE]?\d|{_NUMBER}))")
_ALONE = re.compile(rf"(?<![\w.{_NUMBER}{_WIDTH}-]){_NUMBER}(?!\.?[\w{_NUMBER}{_WIDTH}])")


class _Text(NamedTuple):
    form: Expr  # The condition under which it has these cells.
    cells: list[Expr]


class Likeness:
    """One walk, on the input of a run."""

    def __init__(
        self, walked: Walked, point: Point, run: Outcome, agreement: Agreement, *, is_call: bool
    ) -> None:
        self.is_call, machine = is_call, walked.machine
        self._point, self._same = point, agreement.condition
        self._way, self._outcome = self._taken(walked.ways)
        self._form, self._pieces = self._taken(options_of(machine[machine.pieces]))
        self._results = flattened(self._outcome.results)
        written = "".join(value_at(point, list(self._pieces)))
        if written != run.output[run.start :] or len(self._results) != len(flattened(run.results)):
            raise Inconclusive(f"{machine.place} does not write what its terms say")
        self._cells = [cell for piece in self._pieces for cell in self._text(piece).cells]
        self._sketch = "".join(_sign_of(point[cell]) for cell in self._cells)
        self._held: set[Expr] = set()  # The cells of the integers that were given out as answers.

    def holder(self, at: int, answer: Value) -> Value:
        """Return the number that a reader sees at the result with this index."""
        plain = value_at(self._point, result := self._results[at])
        if isinstance(result, Term) and plain > 0 and answer == -plain:
            return subtract(0, result)  # The words have the minus sign.
        if type(answer) is int and type(plain) is str:
            text = self._text(result)
            if len(found := self._showing(answer, text.cells)) == 1:
                self._held.update(found)
                return subtract(found[0], _ZERO)
        return result

    def printed(self, answer: Value, times: int) -> list[Value]:
        """Return what stands in the places where the answer is written, but is no result."""
        alone = [self._cells[match.start()] for match in _ALONE.finditer(self._sketch)]
        found = self._showing(answer, alone) if self.is_call and times else []
        self._held.update(found)
        return [*(subtract(cell, _ZERO) for cell in found), *[answer] * (times - len(found))]

    def condition(self, texts: dict[Value, Value]) -> Expr:
        """A text that is a key of `texts` may be any other, if it is what that key stands for."""
        point = self._point

        def is_like(value: Value, has_numbers: bool = False) -> Expr:
            plain = value_at(point, value)
            if type(plain) is not str:
                return type(plain) in (int, float) or self._same(value, plain)
            if plain in texts:
                return self._same(value, texts[plain])
            form, cells = self._text(value)
            return and_(form, *(self._is_like(cell, has_numbers) for cell in cells))

        # The numbers that a call prints are no results, so nothing else would hold them.
        pieces = (is_like(piece, not self.is_call) for piece in self._pieces)
        lines = (equal(line, point[line]) for line in self._outcome.lines)
        words = and_(self._way, self._form, *pieces, *map(is_like, self._results), *lines)
        return and_(words, *self._results_are_shown(), *self._numbers_touch_alike())

    def _is_like(self, cell: Expr, has_numbers: bool) -> Expr:
        code = self._point[cell]
        if 0 <= code <= LAST_CODE or not (has_numbers or cell in self._held):
            return equal(cell, code)
        if code < 0:
            return less(cell, 0)
        if code < 2 * _ZERO:
            return within(cell, LAST_CODE + 1, 2 * _ZERO - 1)
        # Another format may show another number, as a percentage does.
        tests = []
        while choice := has_op(cell, Op.IF):
            test, then, otherwise = choice.args
            test, cell = (test, then) if self._point[test] else (not_(test), otherwise)
            tests.append(test)
        is_one_format = not isinstance(cell, Term) or cell.op is Op.APPLY
        return all_of(tests) if is_one_format else and_(*tests, equal(cell, code))

    def _results_are_shown(self) -> Iterator[Expr]:
        """A script's template may leave a result out, and show another in its place."""
        cells, codes = self._cells, [self._point[cell] for cell in self._cells]
        start = 0
        for result in self._results:
            if (
                type(plain := value_at(self._point, result)) is int
                and _ZERO + plain in codes[start:]
            ):
                start = codes.index(_ZERO + plain, start) + 1
                yield self._same(result, subtract(cells[start - 1], _ZERO))

    def _numbers_touch_alike(self) -> Iterator[Expr]:
        """Beside a digit, a point or a minus, a number keeps its width, its sign and its length."""
        for match in _TOUCHING.finditer(self._sketch):
            cell = self._cells[at := match.end()]
            if match[0].endswith(_WIDTH):
                yield equal(self._cells[at - 1], self._point[self._cells[at - 1]])
            code = self._point[cell]
            low, high = _as_long_as(code - _ZERO) if code < 2 * _ZERO else (code - _ZERO,) * 2
            yield within(cell, _ZERO + low, _ZERO + high)

    def _showing(self, number: Value, cells: list[Expr]) -> list[Expr]:
        return [
            cell for cell in cells if type(number) is int and self._point[cell] == _ZERO + number
        ]

    def _text(self, value: Value) -> _Text:
        test, option = self._taken(options_of(value))
        tokens = spelling.as_rope(option).tokens
        length = self._point[tokens.length]
        return _Text(and_(test, equal(tokens.length, length)), list(tokens.cells[:length]))

    def _taken(self, options: Value) -> tuple[Expr, Value]:
        if not (option := next((option for option in options if self._point[option[0]]), None)):
            raise Inconclusive("a plain run does not end as its terms say")
        return option  # type: ignore[no-any-return]


def _sign_of(code: int) -> str:
    if 0 <= code <= LAST_CODE:
        return chr(code).replace(_NUMBER, "?").replace(_WIDTH, "?")
    return _WIDTH if code < 0 else _NUMBER


def _as_long_as(number: int) -> tuple[int, int]:
    """Give the range of the integers with the same sign and as many digits."""
    least = 10 ** (len(str(abs(number))) - 1) * ((number > 0) - (number < 0))
    most = 10 * least - (number > 0) + (number < 0)
    return min(least, most), max(least, most)
