"""Gives Random each compiler's own sequence, which is drawn a batch at a time for speed."""

import struct
from collections.abc import Callable
from functools import cache

from tornei.runtime.integers import wrap

_SIGN, _MASK = 1 << 31, (1 << 32) - 1
_MULTIPLIER = 134775813
_INVERSE = pow(_MULTIPLIER, -1, 1 << 32)
_LARGEST_BATCH = 512


def as_longint(bits: int) -> int:
    return wrap(bits, -_SIGN, _SIGN - 1)


class Generator:
    """This is Turbo Pascal's linear congruential generator. Indexing reaches its RandSeed."""

    def __init__(self) -> None:
        self.ahead: list[int] = []  # The coming draws, the next one last. It is never replaced.
        self._seed = 0  # As it will be when they are used up.
        self._batch_size = 1  # It doubles, so a program that draws little pays little.

    def draw(self) -> int:
        """Return the next 32 bits."""
        return (self.ahead or self.refill()).pop()

    def refill(self) -> list[int]:
        self.ahead += self._batch(self._batch_size)
        self._batch_size = min(2 * self._batch_size, _LARGEST_BATCH)
        return self.ahead

    def _batch(self, count: int) -> tuple[int, ...]:
        multipliers, increments, lanes = _leaps(count)
        states = (self._seed & _MASK) * multipliers + increments
        batch = lanes.unpack(states.to_bytes(lanes.size, "big"))
        self._seed = batch[0]
        return batch

    def seed(self) -> int:
        return as_longint((self.ahead[-1] - 1) * _INVERSE if self.ahead else self._seed)

    def reseed(self, seed: int) -> None:
        self.ahead.clear()
        self._seed, self._batch_size = seed, 1

    def __getitem__(self, _: str) -> int:
        return self.seed()

    def __setitem__(self, _: str, seed: int) -> None:
        self.reseed(seed)


@cache
def _leaps(count: int) -> tuple[int, int, struct.Struct]:
    """Return the multipliers and increments of 1 to `count` steps, in 64-bit lanes of two integers.

    One product then takes all the steps at once. The Struct reads the low half of each lane.
    """
    multiplier, increment, multipliers, increments = 1, 0, 0, 0
    for lane in range(count):
        multiplier = multiplier * _MULTIPLIER & _MASK
        increment = increment * _MULTIPLIER + 1 & _MASK
        multipliers |= multiplier << 64 * lane
        increments |= increment << 64 * lane
    return multipliers, increments, struct.Struct(">" + "4xI" * count)


class MersenneTwister(Generator):
    """This is Free Pascal's generator, which starts again when the program has changed RandSeed."""

    _seed_left: int | None = None
    _bits: Callable[[int], int]
    _set_aside: tuple[int, ...] = ()  # What was ahead, in case RandSeed is put back unused.

    def seed(self) -> int:
        return as_longint(self._seed)

    def reseed(self, seed: int) -> None:
        self._set_aside += tuple(self.ahead)
        super().reseed(seed)

    def _batch(self, count: int) -> tuple[int, ...]:
        set_aside, self._set_aside = self._set_aside, ()
        if self._seed != self._seed_left:
            self._start()
        elif set_aside:
            return set_aside
        return struct.unpack(f">{count}I", self._bits(32 * count).to_bytes(4 * count, "big"))

    def _start(self) -> None:
        from random import Random

        # Python has the same twister, but would fill its state from a seed in another way.
        state = [self._seed & _MASK]
        for index in range(1, 624):
            state.append(1812433253 * (state[-1] ^ state[-1] >> 30) + index & _MASK)
        twister = Random(0)
        twister.setstate((3, (*state, len(state)), None))
        self._bits = twister.getrandbits
        self._seed = self._seed_left = ~self._seed  # So that storing the same seed again shows.
