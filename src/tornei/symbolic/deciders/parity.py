"""Writes each bit of a term as the XOR of some atoms, which is a normal form for a checksum.

An atom is a bit of an unknown, or stands for something that is no XOR, such as an AND of two bits.
A bit is kept as an integer: bit 0 is the constant 1, and each higher bit is one atom.
"""

from collections.abc import Hashable
from functools import reduce
from itertools import count
from operator import xor

from tornei.symbolic.terms.term import Expr, Op, Term, bounds, charge, is_finite, width

Bit = int
Word = list[Bit]  # In two's complement, from the lowest bit. The last one repeats for ever.

_MOST_ATOMS = 4000  # With more, this is no checksum.


class _NotLinear(Exception):
    pass


def is_never(terms: list[Term]) -> bool:
    """Tell whether the last of these terms, which are all the parts of it, comes out as false."""
    if not all(is_finite(term) and not term.is_real for term in terms):
        return False
    try:
        return not any(_Circuit(terms).word(terms[-1], 2))
    except _NotLinear:
        return False


class _Circuit:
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

    def _sum(self, term: Term, bits: int) -> Word:
        total = self.word(term.data[-1], bits)
        for factor, arg in zip(term.data, term.args, strict=False):
            for shift in range(min(abs(factor).bit_length(), bits)):
                if abs(factor) >> shift & 1:
                    part, flip = [0] * shift + self.word(arg, bits - shift), int(factor < 0)
                    total = self._added(total, [bit ^ flip for bit in part], flip)
        return total

    def _computed(self, term: Term, bits: int) -> Word | None:
        words = [self.word(arg, bits) for arg in term.args]
        match term.op, term.args:
            case Op.SUM, _:
                return self._sum(term, bits)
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
                return [reduce(self._and, (bit ^ 1 for bit in self._whole(value)))]
            case Op.QUOTIENT, (value, int(divisor)) if divisor.bit_count() == 1:
                shift = divisor.bit_length() - 1
                return self.word(value, bits + shift)[shift:]
            case Op.REMAINDER, (_, int(divisor)) if divisor.bit_count() == 1:
                return words[0]
            case Op.TABLE, (index,):
                return self._linear_table(term, self._whole(index), bits)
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
