"""Asks z3, in the language SMT-LIB. Writing that as text is many times quicker than z3's API.

An encoding may know less than the term says, and never more. So "no input" is always right, while
an input that z3 offers has to be checked.
"""

import math
import operator
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import Any

import z3

from tornei.runtime import extended
from tornei.runtime.reals import to_real48, to_single
from tornei.symbolic.terms import reals
from tornei.symbolic.terms.term import (
    UNBOUNDED,
    Expr,
    Op,
    Term,
    bounds,
    is_finite,
    parts_of,
    width,
)

_TRUTHS = {Op.NONNEGATIVE, Op.ZERO, Op.NOT, Op.AND}
_BITWISE = {Op.BIT_AND: "bvand", Op.BIT_OR: "bvor", Op.BIT_XOR: "bvxor"}
_COMPARISONS = {operator.lt: "<", operator.le: "<=", operator.eq: "="}
_INFINITY = 2**16384  # No real has so large a value.
_WIDEST = 1024


class Encoding:
    """Writes each part of a goal as a definition. A subclass says what a number is."""

    tactic = "default"
    steps_of_a_unit = 2  # What one unit of z3's own count of its effort is worth.

    def __init__(self, goal: Term) -> None:
        self.terms = parts_of([goal])
        self.lines: dict[str, None] = {}  # In order, and each once.
        for term in self.terms:
            self._define(term)
        self.say(f"(assert {self.truth(goal)})")

    def say(self, line: str) -> None:
        self.lines[line] = None

    def _define(self, term: Term) -> None:
        is_truth = term.op in _TRUTHS
        name, sort = f"t{term.number}", "Bool" if is_truth else self.sort(term)
        if meaning := self._fact(term) if is_truth else self.meaning(term):
            self.say(f"(define-fun {name} () {sort} {meaning})")
        else:
            self.say(f"(declare-const {name} {sort})")
            self.bound(term)

    def _fact(self, term: Term) -> str:
        if term.op in (Op.NOT, Op.AND):
            return f"({term.op.name.lower()} {' '.join(map(self.truth, term.args))})"
        return self.comparison(term)

    def truth(self, fact: Expr) -> str:
        assert isinstance(fact, Term)
        if fact.op in _TRUTHS:
            return f"t{fact.number}"
        return f"(= t{fact.number} {self.like(1, fact)})"

    def bound(self, term: Term) -> None:
        for bound, is_low in ((term.low, True), (term.high, False)):
            if abs(bound) < UNBOUNDED and not term.is_real:
                sides = self.like(bound, term), f"t{term.number}"
                self.say(f"(assert {self.at_most(*(sides if is_low else sides[::-1]))})")

    def table(self, term: Term) -> str:
        """Choose by halving among the runs of entries that rise by one, or that are alone."""
        (index,), (first, entries) = term.args, term.data
        assert isinstance(index, Term)
        # The bounds of the index may have narrowed since, and its bits then hold no other position.
        used = (pair for pair in enumerate(entries, first) if index.low <= pair[0] <= index.high)
        runs = groupby(used, lambda pair: pair[1] - pair[0])

        def choice(some: list[list[tuple[int, int]]]) -> str:
            if len(some) == 1:
                (start, entry), *others = some[0]
                return self.offset(index, entry - start, term) if others else self.like(entry, term)
            lower, upper = some[: len(some) // 2], some[len(some) // 2 :]
            test = self.at_most(self.like(upper[0][0][0], index), self.like(index, index))
            return f"(ite {test} {choice(upper)} {choice(lower)})"

        return choice([list(run) for _, run in runs])

    def sort(self, term: Term) -> str:
        raise NotImplementedError

    def like(self, value: Expr, model: Term) -> str:
        """Write a number in the sort of `model`."""
        raise NotImplementedError

    def offset(self, value: Term, constant: int, model: Term) -> str:
        raise NotImplementedError

    def at_most(self, a: str, b: str) -> str:
        raise NotImplementedError

    def comparison(self, term: Term) -> str:
        raise NotImplementedError

    def meaning(self, term: Term) -> str | None:
        """Return what the term is, or None if only its bounds are known."""
        raise NotImplementedError

    def value(self, term: Term, model: Any) -> float:
        raise NotImplementedError


def _numeral(value: int | Fraction, sort: str = "Int") -> str:
    above, below = abs(value.numerator), value.denominator
    text = str(above) if sort == "Int" else f"(/ {_digits(above)} {_digits(below)})"
    return f"(- {text})" if value < 0 else text


def _digits(number: int) -> str:
    """Spell a whole number as a real, in two parts if it is too long for Python to spell."""
    high, low = divmod(number, 10**4000)
    return f"{high}{low:04000}.0" if high else f"{low}.0"


class Integers(Encoding):
    """Takes integers as they are. Of bitwise operations it knows only that they are functions.

    A real is a thing of its own sort, which has a value and may be not a number.
    """

    def __init__(self, goal: Term) -> None:
        self._functions: dict[tuple[object, ...], str] = {}
        super().__init__(goal)

    def sort(self, term: Term) -> str:
        if term.is_real:
            self.say("(declare-sort Float 0) (declare-fun value (Float) Real)")
            self.say("(declare-fun nan (Float) Bool)")
        return "Float" if term.is_real else "Int"

    def like(self, value: Expr, model: Term | None = None) -> str:
        if not isinstance(value, Term):
            return _numeral(value)
        return f"(ite t{value.number} 1 0)" if value.op in _TRUTHS else f"t{value.number}"

    def offset(self, value: Term, constant: int, model: Term) -> str:
        return f"(+ {self.like(value)} {self.like(constant)})"

    def at_most(self, a: str, b: str) -> str:
        return f"(<= {a} {b})"

    def comparison(self, term: Term) -> str:
        return f"({'=' if term.op is Op.ZERO else '>='} {self.like(term.args[0])} 0)"

    def meaning(self, term: Term) -> str | None:
        args = list(map(self.like, term.args))
        match term.op:
            case Op.SUM:
                products = (f"(* {_numeral(by)} {arg})" for by, arg in zip(term.data, args))  # noqa: B905
                return f"(+ {' '.join(products)} {_numeral(term.data[-1])})"
            case Op.PRODUCT:
                return f"(* {args[0]} {args[1]})"
            case Op.QUOTIENT | Op.REMAINDER:
                return self._division(term, *args)
            case Op.TABLE:
                return self.table(term)
            case Op.IF:
                return f"(ite {self.truth(term.args[0])} {args[1]} {args[2]})"
            case Op.APPLY if term.data is reals.are_identical:
                return f"(ite (= {args[0]} {args[1]}) 1 0)"
            case Op.APPLY if sign := _COMPARISONS.get(term.data):
                return f"(ite {self.real_comparison(sign, *args)} 1 0)"
        return None

    def _division(self, term: Term, a: str, b: str) -> str:
        # SMT-LIB's division agrees with Python's if the divisor is positive.
        word = "div" if term.op is Op.QUOTIENT else "mod"
        if bounds(term.args[1])[0] > 0:
            return f"({word} {a} {b})"
        mirrored = f"({word} (- {a}) (- {b}))"
        negative = mirrored if term.op is Op.QUOTIENT else f"(- {mirrored})"
        return f"(ite (> {b} 0) ({word} {a} {b}) (ite (= {b} 0) 0 {negative}))"

    def real_comparison(self, sign: str, a: str, b: str) -> str:
        return f"(and (not (nan {a})) (not (nan {b})) ({sign} (value {a}) (value {b})))"

    def bound(self, term: Term) -> None:
        super().bound(term)
        if term.args:
            self.say(f"(assert (= t{term.number} {self.application(term)}))")
        for fact in self.known_of(term, f"t{term.number}", *map(self.like, term.args[:1])):
            self.say(f"(assert {fact})")

    def application(self, term: Term) -> str:
        sorts = [self.sort(arg) if isinstance(arg, Term) else "Int" for arg in term.args]
        key = term.op, term.data, *sorts
        name = self._functions.setdefault(key, f"f{len(self._functions)}")
        self.say(f"(declare-fun {name} ({' '.join(sorts)}) {self.sort(term)})")
        return f"({name} {' '.join(map(self.like, term.args))})"

    def known_of(self, term: Term, name: str, argument: str = "") -> Iterator[str]:
        """Yield the little that is known of a constant, and of a conversion."""
        if term.op is Op.REAL and math.isnan(term.data.value):
            yield f"(nan {name})"
        elif term.op is Op.REAL:
            yield f"(and (not (nan {name})) (= (value {name}) {_real(term.data.value)}))"
        elif term.op is Op.APPLY and term.data is reals.widened:
            if max(map(abs, bounds(term.args[0]))) <= 2**53:
                yield f"(and (not (nan {name})) (= (value {name}) (to_real {argument})))"
        elif term.op is Op.APPLY and term.data in (math.trunc, math.floor, math.ceil, round):
            value, infinity = f"(value {argument})", _real(math.inf)
            is_number = f"(and (not (nan {argument})) (< (- {infinity}) {value} {infinity}))"
            yield f"(=> {is_number} {_rounding(term.data, f'(to_real {name})', value)})"

    def value(self, term: Term, model: Any) -> float:
        if not term.is_real:
            return int(model.eval(z3.Int(f"t{term.number}", model.ctx), True).as_long())
        sort = z3.DeclareSort("Float", model.ctx)
        value = z3.Function("value", sort, z3.RealSort(model.ctx))
        return float(model.eval(value(z3.Const(f"t{term.number}", sort)), True).as_fraction())


def _real(value: float) -> str:
    is_infinite = type(value) is float and math.isinf(value)
    exact = (
        Fraction(_INFINITY if value > 0 else -_INFINITY) if is_infinite else reals.exactly(value)
    )
    return _numeral(exact, "Real")


def _rounding(function: object, whole: str, value: str) -> str:
    down = f"(and (<= {whole} {value}) (< {value} (+ {whole} 1.0)))"
    up = f"(and (< (- {whole} 1.0) {value}) (<= {value} {whole}))"
    if function is round:
        return f"(<= (- {whole} 0.5) {value} (+ {whole} 0.5))"
    return {math.floor: down, math.ceil: up}.get(function, f"(ite (>= {value} 0.0) {down} {up})")  # type: ignore[call-overload,no-any-return]


class Algebra(Integers):
    """Takes reals as exact, with no rounding. What holds here is the same formula, and no proof."""

    _SIGNS: dict[object, str] = {  # noqa: RUF012
        operator.add: "+",
        operator.sub: "-",
        operator.mul: "*",
        operator.truediv: "/",
        **{function: sign for sign, function in extended.OPERATIONS.items()},
        operator.neg: "-",
        reals.widened: "to_real",
    }

    def sort(self, term: Term) -> str:
        return "Real" if term.is_real else "Int"

    def real_comparison(self, sign: str, a: str, b: str) -> str:
        return f"({sign} {a} {b})"

    def meaning(self, term: Term) -> str | None:
        args = list(map(self.like, term.args))
        if term.op is Op.REAL and math.isfinite(near := float(term.data.value)):
            return _numeral(Fraction(f"{near:.15g}"), "Real")  # What was written: 0.1 is a tenth.
        if term.op is Op.REAL:
            return _real(math.copysign(math.inf, term.data.value))
        if term.op is Op.APPLY and term.data in (float, to_single, to_real48):
            return args[0]
        if term.op is Op.APPLY and term.data is abs:
            return f"(ite (< {args[0]} 0.0) (- {args[0]}) {args[0]})"
        if term.op is Op.APPLY and (sign := self._SIGNS.get(term.data)):
            return f"({sign} {' '.join(args)})"
        return super().meaning(term)

    def known_of(self, term: Term, name: str, argument: str = "") -> Iterator[str]:
        return iter(())


class BitVectors(Encoding):
    """Gives each term as many bits as its bounds need, so that nothing overflows."""

    tactic = "qfbv"
    steps_of_a_unit = 1

    @staticmethod
    def suits(terms: list[Term]) -> bool:
        return all(not t.is_real and is_finite(t) and _bits(t) <= _WIDEST for t in terms)

    def sort(self, term: Term) -> str:
        return f"(_ BitVec {_bits(term)})"

    def like(self, value: Expr, model: Term) -> str:
        return _vector(value, _bits(model))

    def offset(self, value: Term, constant: int, model: Term) -> str:
        return f"(bvadd {self.like(value, model)} {self.like(constant, model)})"

    def at_most(self, a: str, b: str) -> str:
        return f"(bvsle {a} {b})"

    def comparison(self, term: Term) -> str:
        """Compare the parts that are added with those that are taken away, and save a borrow."""
        (value,) = term.args
        assert isinstance(value, Term)
        factors = value.data if value.op is Op.SUM else (1, 0)
        parts = list(
            zip(factors, (*(value.args if value.op is Op.SUM else [value]), 1), strict=True)
        )
        bits = width(0, sum(abs(by) * max(map(abs, bounds(part))) for by, part in parts))
        sides = (
            _sum([(by * sign, part) for by, part in parts if by * sign > 0], bits)
            for sign in (1, -1)
        )
        return f"({'=' if term.op is Op.ZERO else 'bvsge'} {' '.join(sides)})"

    def meaning(self, term: Term) -> str | None:
        bits = _bits(term)
        args = [_vector(arg, bits) for arg in term.args]  # Low bits depend on low bits alone.
        match term.op:
            case Op.SUM:
                return _sum(list(zip(term.data, (*term.args, 1), strict=True)), bits)
            case Op.PRODUCT | Op.BIT_AND | Op.BIT_OR | Op.BIT_XOR:
                return f"({_BITWISE.get(term.op, 'bvmul')} {args[0]} {args[1]})"
            case Op.QUOTIENT | Op.REMAINDER | Op.SHIFT_LEFT | Op.SHIFT_RIGHT:
                wide = max(bits, *map(_bits, term.args))
                return _resized(_wide_operation(term, wide), wide, bits)
            case Op.TABLE:
                return self.table(term)
            case Op.IF:
                return f"(ite {self.truth(term.args[0])} {args[1]} {args[2]})"
        return None

    def value(self, term: Term, model: Any) -> float:
        vector = z3.BitVec(f"t{term.number}", _bits(term), model.ctx)
        return int(model.eval(vector, True).as_signed_long())


def _bits(value: Expr) -> int:
    return width(*bounds(value))


def _resized(text: str, old: int, new: int) -> str:
    if new > old:
        return f"((_ sign_extend {new - old}) {text})"
    return text if new == old else f"((_ extract {new - 1} 0) {text})"


def _vector(value: Expr, bits: int) -> str:
    if not isinstance(value, Term):
        return f"(_ bv{value % (1 << bits)} {bits})"
    if value.op in _TRUTHS:
        return f"(ite t{value.number} {_vector(1, bits)} {_vector(0, bits)})"
    own = _bits(value)
    if value.low >= 0 and bits >= own:  # Then the solver sees at once that the sign is 0.
        return f"((_ zero_extend {bits - own + 1}) ((_ extract {own - 2} 0) t{value.number}))"
    return _resized(f"t{value.number}", own, bits)


def _sum(parts: list[tuple[int, Expr]], bits: int) -> str:
    text = _vector(0, bits)
    for factor, part in parts:
        product = f"(bvmul {_vector(abs(factor), bits)} {_vector(part, bits)})"
        text = f"({'bvadd' if factor > 0 else 'bvsub'} {text} {product})"
    return text


def _wide_operation(term: Term, bits: int) -> str:
    """Write an operation whose low bits depend on all the bits of its arguments."""
    (a, b), zero = (_vector(arg, bits) for arg in term.args), _vector(0, bits)
    dividend, divisor = term.args
    if term.op in (Op.SHIFT_LEFT, Op.SHIFT_RIGHT):
        return f"({'bvshl' if term.op is Op.SHIFT_LEFT else 'bvashr'} {a} {b})"
    is_quotient = term.op is Op.QUOTIENT
    if isinstance(divisor, int) and divisor.bit_count() == 1:
        shift, mask = _vector(divisor.bit_length() - 1, bits), _vector(divisor - 1, bits)
        return f"(bvashr {a} {shift})" if is_quotient else f"(bvand {a} {mask})"
    if bounds(dividend)[0] >= 0 and bounds(divisor)[0] >= 0:
        result = f"({'bvudiv' if is_quotient else 'bvurem'} {a} {b})"
    elif is_quotient:  # Theirs rounds toward zero.
        is_exact = f"(= (bvsmod {a} {b}) (bvsrem {a} {b}))"
        result = f"(bvsub (bvsdiv {a} {b}) (ite {is_exact} {zero} {_vector(1, bits)}))"
    else:
        result = f"(bvsmod {a} {b})"
    return f"(ite (= {b} {zero}) {zero} {result})"


def solve(
    encoding: Encoding, effort: int, seconds: float
) -> tuple[bool | dict[Term, float] | None, int]:
    """Return the values of an input, False if there is none, or None; and the effort that it took.

    z3 counts its own effort, and a new context for each question makes that count repeatable.
    """
    context = z3.Context()
    # Unlike the usual solver, a tactic does no work on what it is told until it counts that work.
    solver = z3.Tactic(encoding.tactic, context).solver()
    solver.set(rlimit=effort, timeout=int(min(max(seconds * 1000, 1), 2**32 - 1)))
    solver.from_string("\n".join(encoding.lines))
    answer = solver.check()
    spent = next((count for name, count in solver.statistics() if name == "rlimit count"), effort)
    if answer != z3.sat:
        return (False if answer == z3.unsat else None), spent
    if isinstance(encoding, Algebra):
        return True, spent
    model, inputs = solver.model(), (term for term in encoding.terms if term.op is Op.INPUT)
    try:
        return {term: encoding.value(term, model) for term in inputs}, spent
    except OverflowError:
        return True, spent
