"""The machine holds the variables of a walk, follows both ways of each test, and merges them.

It works on one path at a time. A path has a guard, which says on which inputs the run is here, and
the guards of two paths never hold together. Jumps wait at a junction until they are all merged.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, NoReturn

from tornei.symbolic.model.values import Choice, Unmodelled, Value, merged
from tornei.symbolic.terms.evaluation import Loop, Point, TooSlow
from tornei.symbolic.terms.logic import all_of, and_, conjuncts, equal, not_, or_
from tornei.symbolic.terms.term import Expr, Term, bounds, charge, count_terms, size
from tornei.symbolic.values import Inconclusive

Action = Callable[[], Value]

ABSENT = object()
MOST_CASES = 300


@dataclass(eq=False)
class Cell:
    """A variable, or the contents of an object. `initial` stands until something is stored."""

    initial: Value = ABSENT


@dataclass
class Path:
    guard: Expr
    store: dict[Cell, Value]


class Ended(Exception):
    """The path goes no further here. It has jumped, stopped or met something that has no model."""


@dataclass(eq=False)
class Junction:
    """A place where paths meet, each with a value."""

    arrivals: list[tuple[Path, Value]] = field(default_factory=list)


class Gap(NamedTuple):
    """Where the condition holds the model says nothing, so a proof must show that it never does."""

    condition: Expr
    reason: str
    is_unrolling: bool = False  # More passes or calls might close it.


class Visit(NamedTuple):
    """The walk has come to a part of the user's code, on the inputs that meet the guard."""

    part: Hashable
    guard: Expr
    is_off: Expr  # The run has failed before that.


@dataclass(frozen=True)
class Strategy:
    points: list[Point]  # Sample inputs. A path that one of them takes is surely possible.
    slack: int = 2  # How many passes to unroll a loop after the last sample has left it.
    sums_up_loops: bool = False
    keeps_pieces: bool = False


class Machine:
    def __init__(self, strategy: Strategy) -> None:
        self.strategy, self._points = strategy, list(strategy.points)
        self.path = Path(1, {})
        self._reads: list[Cell] | None = None
        self.work: Counter[str] = Counter()  # How many terms each of the user's lines has made.
        self._place, self._terms_before = "", count_terms()
        self.stops: Expr = 0  # The condition under which the run has failed so far.
        self.is_off: Expr = 0  # Likewise has failed, or has come to a gap.
        self.gaps: list[Gap] = []
        self.loops: list[Loop] = []
        self.visits: list[Visit] = []
        self.junctions: list[Junction] = []  # Those that are open.
        self.handlers: list[Junction] = []  # Each gets the class of an exception.
        self.output = Cell("")
        self.pieces = Cell(())  # Each text that was written since the last item was read.
        self.last_words: Value = ""  # The output when the run fails.

    @property
    def place(self) -> str:
        """The user's own line that is being walked."""
        return self._place

    @place.setter
    def place(self, place: str) -> None:
        self.work[self._place] += count_terms() - self._terms_before
        self._place, self._terms_before = place, count_terms()

    def __getitem__(self, cell: Cell) -> Value:
        if self._reads is not None:
            self._reads.append(cell)
        return self.path.store.get(cell, cell.initial)

    def __setitem__(self, cell: Cell, value: Value) -> None:
        self.path.store[cell] = value

    def new(self, value: Value) -> Cell:
        self[cell := Cell()] = value
        return cell

    def forget(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            self.path.store.pop(cell, None)

    @contextmanager
    def noting_reads(self) -> Iterator[list[Cell]]:
        outer, self._reads = self._reads, (reads := list[Cell]())
        try:
            yield reads
        finally:
            self._reads = outer
            if outer is not None:
                outer += reads

    @contextmanager
    def catching(self, raised: Junction) -> Iterator[None]:
        """Let each error jump to a junction, with the class of its exception."""
        self.handlers.append(raised)
        self.junctions.append(raised)
        try:
            yield
        finally:
            self.handlers.pop()
            self.junctions.pop()

    def visit(self, part: Hashable, guard: Expr | None = None) -> None:
        if (guard := self.path.guard if guard is None else guard) != 1:
            self.visits.append(Visit(part, guard, self.is_off))

    def meeting(self, junction: Junction, *actions: Action) -> Value:
        """Do some actions, and go on with all the paths that end them or jump to the junction."""
        self.junctions.append(junction)
        for action in actions:
            self.attempt(partial(self._arrive, junction, action))
        self.junctions.pop()
        return self.resume(junction)

    def _arrive(self, junction: Junction, action: Action) -> None:
        value = action()
        junction.arrivals.append((self.path, value))

    def attempt(self, action: Action) -> bool:
        """Do an action, and tell whether any path comes to its end."""
        place = self.place
        try:
            action()
            return True
        except Unmodelled as unmodelled:
            self.leave_open(1, str(unmodelled))
        except Ended:
            pass
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            # Python code may put any value anywhere, and the model's operations then fail too.
            raise Inconclusive(f"{self.place} does something that is not followed") from error
        finally:
            self.place = place
        return False

    def jump(self, junction: Junction, value: Value = None) -> NoReturn:
        junction.arrivals.append((self.path, value))
        raise Ended

    def resume(self, junction: Junction) -> Value:
        if not junction.arrivals:
            raise Ended
        path, value = junction.arrivals.pop()
        with self._merging():
            while junction.arrivals:
                earlier, its_value = junction.arrivals.pop()
                test, path = _joined(earlier, path)
                value = merged(test, its_value, value)
        self.path = path
        return value

    @contextmanager
    def _merging(self) -> Iterator[None]:
        """End the walk if paths cannot be merged. A gap would cover only the last of them."""
        try:
            yield
        except Unmodelled as unmodelled:
            raise Inconclusive(f"{self.place} {unmodelled}") from None

    def branch(self, test: Expr, then: Action, otherwise: Action = lambda: None) -> Value:
        if not isinstance(test, Term):
            return then() if test else otherwise()
        entry = self.path
        guards = and_(entry.guard, test), and_(entry.guard, not_(test))
        if 0 in guards:
            return otherwise() if guards[0] == 0 else then()
        charge(2 + len(entry.store) // 16)
        ends = Junction()
        for guard, action, store in (
            (guards[0], then, {**entry.store}),
            (guards[1], otherwise, entry.store),
        ):
            self.path = Path(guard, store)
            self.attempt(partial(self._arrive, ends, action))
        if len(ends.arrivals) < 2:
            return self.resume(ends)
        (ours, value), (theirs, other) = ends.arrivals
        is_whole = (ours.guard, theirs.guard) == guards
        guard = entry.guard if is_whole else _either(ours.guard, theirs.guard)[1]
        with self._merging():
            self.path = Path(guard, _merged_stores(test, ours.store, theirs.store))
            return merged(test, value, other)

    def cases(self, cases: list[tuple[Expr, Action]]) -> Value:
        """Do the first action whose condition holds, or else the last."""

        def from_(at: int) -> Value:
            condition, action = cases[at]
            is_last = at == len(cases) - 1
            return action() if is_last else self.branch(condition, action, partial(from_, at + 1))

        return from_(0)

    def split(self, value: Value, action: Callable[[Value], Value]) -> Value:
        """Do an action on each option of a value."""
        if not isinstance(value, Choice):
            return action(value)
        return self.cases([(test, partial(action, option)) for test, option in value.options])

    def each_value(self, term: Expr, action: Callable[[int], Value]) -> Value:
        """Do an action on each value that an integer may have."""
        if size(term) > MOST_CASES:
            raise Unmodelled("needs a plain number, where very many are possible")
        low, high = bounds(term)
        return self.cases([(equal(term, at), partial(action, at)) for at in range(low, high + 1)])

    def stop_if(self, condition: Expr, exception: type[BaseException]) -> None:
        """Fail where the condition holds. The path goes on, but its values there do not count."""
        if condition == 0:
            return
        if issubclass(exception, StopIteration):  # Whatever is iterating may take it for an end.
            self.leave_open(condition, "may raise StopIteration")
        elif self.handlers:
            self.branch(condition, partial(self.jump, self.handlers[-1], exception))
        else:
            self._fail_if(condition, exception)

    def _fail_if(self, condition: Expr, exception: type[BaseException]) -> None:
        self.visit((self.place, exception.__name__), here := and_(self.path.guard, condition))
        self.last_words = merged(and_(here, not_(self.stops)), self[self.output], self.last_words)
        self.stops, self.is_off = or_(self.stops, here), or_(self.is_off, here)
        if here == self.path.guard:
            raise Ended

    def stop(self, exception: type[BaseException]) -> NoReturn:
        self.stop_if(1, exception)
        raise Ended

    def leave_open(self, condition: Expr, deed: str, *, is_unrolling: bool = False) -> None:
        """Note that the model ends where the condition holds, because of what the code does."""
        if (here := and_(self.path.guard, condition, not_(self.stops))) == 0:
            return
        if not is_unrolling and self.is_witnessed(here):
            raise Inconclusive(f"{self.place} {deed}")
        self.gaps.append(Gap(here, f"{self.place} {deed}", is_unrolling))
        self.is_off = or_(self.is_off, here)

    def is_witnessed(self, condition: Expr = 1) -> bool:
        """Tell whether some sample takes this path and meets the condition."""
        facts = self.path.guard, condition, not_(self.is_off)
        for at, point in enumerate(self._points):
            try:
                if all(point[fact] for fact in facts):
                    self._points.insert(0, self._points.pop(at))  # It is likely to serve again.
                    return True
            except TooSlow:
                continue
        return False


def _either(a: Expr, b: Expr) -> tuple[Expr, Expr]:
    """Return a test that tells two guards apart, and the guard that is true where either is."""
    ours, theirs = conjuncts(a), conjuncts(b)
    charge(1 + len(ours) // 16)
    common = set(ours).intersection(theirs)
    only_ours, only_theirs = ([f for f in facts if f not in common] for facts in (ours, theirs))
    others = set(only_theirs)
    tests = (fact for fact in only_ours if others.issuperset(conjuncts(not_(fact))))
    test = next(tests, all_of(only_ours))
    return test, and_(*common, or_(all_of(only_ours), all_of(only_theirs)))


def _joined(a: Path, b: Path) -> tuple[Expr, Path]:
    test, guard = _either(a.guard, b.guard)
    return test, Path(guard, _merged_stores(test, a.store, b.store))


def _merged_stores(
    test: Expr, ours: dict[Cell, Value], theirs: dict[Cell, Value]
) -> dict[Cell, Value]:
    store = theirs | ours
    for cell in store:
        a, b = ours.get(cell, cell.initial), theirs.get(cell, cell.initial)
        if a is not b and a is not ABSENT and b is not ABSENT:
            store[cell] = merged(test, a, b)
    return store
