"""Writes each bit of a term as the XOR of some atoms, which is a normal form for a checksum.

An atom is a bit of an unknown, or stands for something that is no XOR, such as an AND of two bits.
A bit is kept as an integer: bit 0 is the constant 1, and each higher bit is one atom.
"""

from collections.abc import Hashable, Iterator
from functools import reduce
from itertools import count, islice
from operator import xor

from tornei.symbolic.terms.linear import Linear, add
from tornei.symbolic.terms.term import Expr, Op, Term, bounds, charge, is_finite, width

Bit = int
Word = list[Bit]  # In two's complement, from the lowest bit. The last one repeats for ever.

_MOST_ATOMS = 4000  # With more, this is no checksum.


class _NotLinear(Exception):
    pass


def circuit_of(terms: list[Term]) -> "Circuit | None":
    """Return the circuit of a goal's parts, which come in order, or None if it is no checksum."""
    if not all(is_finite(term) and not term.is_real for term in terms):
        return None
    try:
        return Circuit(terms)
    except _NotLinear:
        return None


class Circuit:
    def __init__(self, terms: list[Term]) -> None:
        self._atoms: dict[Hashable, Bit] = {}
        self._words: dict[Term, Word] = {}
        for term in terms:
            charge()
            bits = width(term.low, term.high)
            word = self._computed(term, bits) or self._opaque(term, bits)
            self._words[term] = [*word[: bits - 1], 0] if term.low >= 0 else word[:bits]

    def word(self, value: Expr, bits: int) -> Word:
        if not isinstance(value, Term):
            return [value >> at & 1 for at in range(bits)]
        word = self._words[value]
        return word[:bits] + word[-1:] * (bits - len(word))

    def _whole(self, value: Expr) -> Word:
        return self.word(value, width(*bounds(value)))

    def _atom(self, name: Hashable) -> Bit:
        if len(self._atoms) > _MOST_ATOMS:
            raise _NotLinear
        return self._atoms.setdefault(name, 2 << len(self._atoms))

    def _opaque(self, term: Term, bits: int) -> Word:
        name = term.op, term.data, *(tuple(self._whole(arg)) for arg in term.args)
        first = self._atom(name)
        return [self._atom((first, at)) for at in range(bits)]

    def _and(self, a: Bit, b: Bit) -> Bit:
        a, b = sorted((a, b))
        if a <= 1 or a ^ b <= 1:
            return b * a if a <= 1 else a * (a == b)
        # The constants are multiplied out, so that `not a and b` shares the atom of `a and b`.
        x, y = a & ~1, b & ~1
        return self._atom((x, y)) ^ (a & 1) * y ^ (b & 1) * x ^ (a & b & 1)

    def _added(self, a: Word, b: Word, carry: Bit = 0) -> Word:
        total = []
        for x, y in zip(a, b, strict=True):
            total.append(x ^ y ^ carry)
            carry ^= self._and(x ^ carry, y ^ carry)
        return total

    def _mismatches(self, difference: Expr) -> Word:
        """Return bits that are all 0 just where a difference is, with no borrows among them."""
        (factors, constant), bits = Linear.of((1, difference)), width(*bounds(difference))
        first = dict(islice(factors.items(), 1))
        rest = {term: -factor for term, factor in factors.items() if term not in first}
        sides = ((Linear(first, kept), Linear(rest, kept - constant)) for kept in (0, constant))
        ways = (list(map(xor, self._sum(a, bits), self._sum(b, bits))) for a, b in sides)
        return min(ways, key=max)  # That is the one with no new atom for a carry, if either is.

    def edges(self) -> Iterator[dict[Term, float]]:
        """Yield inputs that bring a checksum to a value that it is compared with, or just below."""
        inputs = [term for term in self._words if term.op is Op.INPUT]
        for compared in (t.args[0] for t in self._words if t.op in (Op.ZERO, Op.NONNEGATIVE)):
            for difference in (compared, add(compared, 1)):
                charge(20)
                if (atoms := _solution(self._mismatches(difference))) is not None:
                    yield {term: _value(term, self._words[term], atoms) for term in inputs}

    def _sum(self, parts: Linear, bits: int) -> Word:
        total = self.word(parts.constant, bits)
        for arg, factor in parts.factors.items():
            for shift in range(min(abs(factor).bit_length(), bits)):
                if abs(factor) >> shift & 1:
                    part, flip = [0] * shift + self.word(arg, bits - shift), int(factor < 0)
                    total = self._added(total, [bit ^ flip for bit in part], flip)
        return total

    def _computed(self, term: Term, bits: int) -> Word | None:
        words = [self.word(arg, bits) for arg in term.args]
        match term.op, term.args:
            case Op.SUM, _:
                return self._sum(Linear.of((1, term)), bits)
            case Op.BIT_XOR, _:
                return list(map(xor, *words))
            case Op.BIT_AND | Op.AND, _:
                return [reduce(self._and, column) for column in zip(*words, strict=True)]
            case Op.BIT_OR, _:
                return [a ^ b ^ self._and(a, b) for a, b in zip(*words, strict=True)]
            case Op.NOT, _:
                return [words[0][0] ^ 1]
            case Op.IF, _:
                (test, *_), then, otherwise = words
                return [b ^ self._and(test, a ^ b) for a, b in zip(then, otherwise, strict=True)]
            case Op.NONNEGATIVE, (value,):
                return [self._whole(value)[-1] ^ 1]
            case Op.ZERO, (value,):
                return [reduce(self._and, (bit ^ 1 for bit in self._mismatches(value)))]
            case Op.QUOTIENT, (value, int(divisor)) if divisor.bit_count() == 1:
                shift = divisor.bit_length() - 1
                return self.word(value, bits + shift)[shift:]
            case Op.REMAINDER, (_, int(divisor)) if divisor.bit_count() == 1:
                return words[0]
            case Op.TABLE, (index,):
                return self._linear_table(term, self.word(index, width(0, len(term.data[1]))), bits)
        return None

    def _linear_table(self, term: Term, index: Word, bits: int) -> Word | None:
        """Look up a table in which each bit of the index flips certain bits of the entry."""
        first, entries = term.data
        powers = range((len(entries) - 1).bit_length())
        flips = [entries[1 << power] ^ entries[0] for power in powers]
        for at, entry in zip(count(first), entries):
            chosen = (flips[power] for power in powers if at >> power & 1)
            if first or entry != reduce(xor, chosen, entries[0]):
                return None
        return [
            reduce(xor, (index[power] for power in powers if flips[power] >> at & 1), bit)
            for at, bit in enumerate(self.word(entries[0], bits))
        ]


def _solution(zeros: Word) -> int | None:
    """Return the atoms to set so that all these bits are 0, by Gauss's elimination."""
    rows: dict[int, Bit] = {}  # By their highest atom.
    for row in zeros:
        while (top := row.bit_length()) in rows:
            row ^= rows[top]
        if row == 1:
            return None
        rows.update({top: row} if row else {})
    atoms = 1
    for top in sorted(rows):
        atoms |= (rows[top] & atoms).bit_count() % 2 << top - 1
    return atoms


def _value(term: Term, word: Word, atoms: int) -> int:
    *bits, sign = ((bit & atoms).bit_count() % 2 for bit in word)
    value = sum(bit << at for at, bit in enumerate(bits)) - (sign << len(bits))
    return min(max(value, term.low), term.high)
