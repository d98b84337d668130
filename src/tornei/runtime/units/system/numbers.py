"""Declares System's arithmetic, and Random."""

import math

from tornei.runtime.errors import PascalError
from tornei.runtime.host import Host
from tornei.runtime.library import Inline, Unit
from tornei.runtime.randomness import as_longint

unit = Unit("System")

unit.routine("function Sqrt(x: Float): Float", pure=True, keeps_type=True)(math.sqrt)
unit.routine("function Sin(x: Float): Float", pure=True)(math.sin)
unit.routine("function Cos(x: Float): Float", pure=True)(math.cos)
unit.routine("function ArcTan(x: Float): Float", pure=True)(math.atan)
unit.routine("function Exp(x: Float): Float", pure=True)(math.exp)
unit.routine("function Ln(x: Float): Float", pure=True)(math.log)


@unit.routine("function Int(x: Float): Float", pure=True)
def whole_part(x: float) -> float:
    return math.modf(x)[1]


@unit.routine("function Frac(x: Float): Float", pure=True)
def fractional_part(x: float) -> float:
    return x - math.modf(x)[1]


def _too_large(x: float) -> PascalError:
    return PascalError(207, f"{x:g} does not fit in an integer")


def _if_it_fits(code: str) -> Inline:
    return Inline(None, f"{code} if x < 2e9 and x > -2e9 else call")


_TRUNC, _HALF_EVEN = _if_it_fits("trunc(x)"), _if_it_fits("round(x)")
_HALF_AWAY = _if_it_fits("trunc(x + x) - trunc(x)")


@unit.routine("function Trunc(x: Float): Longint", pure=True, dialect="tp7", formula=_TRUNC)
def trunc(x: float) -> int:
    if -2147483649.0 < x < 2147483648.0:
        return math.trunc(x)
    raise _too_large(x)


@unit.routine(
    "function Round(x: Float): Longint",
    pure=True,
    dialect="tp7",
    coprocessor=False,
    formula=_HALF_AWAY,
)
def round_half_away(x: float) -> int:
    if -2147483648.5 < x < 2147483647.5:
        return math.trunc(x + x) - math.trunc(x)  # Exact, where adding a half would round.
    raise _too_large(x)


@unit.routine(
    "function Round(x: Float): Longint",
    pure=True,
    dialect="tp7",
    coprocessor=True,
    formula=_HALF_EVEN,
)
def round_half_even(x: float) -> int:
    if -2147483648.5 <= x < 2147483647.5:
        return round(x)
    raise _too_large(x)


@unit.routine("function Trunc(x: Float): Int64", pure=True, dialect="fpc", formula=_TRUNC)
def trunc_to_int64(x: float) -> int:
    if -(2.0**63) <= x < 2.0**63:
        return math.trunc(x)
    raise _too_large(x)


@unit.routine("function Round(x: Float): Int64", pure=True, dialect="fpc", formula=_HALF_EVEN)
def round_to_int64(x: float) -> int:
    if -(2.0**63) <= x < 2.0**63:
        return round(x)
    raise _too_large(x)


# Turbo Pascal's Lo, Hi and Swap see 16 bits of any integer; Free Pascal's halve what they get.


@unit.routine("function Lo(x: Int64): Byte", pure=True, dialect="tp7")
@unit.routine(
    "function Lo(x: Word): Byte", "function Lo(x: Smallint): Byte", pure=True, dialect="fpc"
)
def low_byte(x: int) -> int:
    return x & 0xFF


@unit.routine("function Hi(x: Int64): Byte", pure=True, dialect="tp7")
@unit.routine(
    "function Hi(x: Word): Byte", "function Hi(x: Smallint): Byte", pure=True, dialect="fpc"
)
def high_byte(x: int) -> int:
    return x >> 8 & 0xFF


@unit.routine(
    "function Lo(x: Longint): Word", "function Lo(x: Cardinal): Word", pure=True, dialect="fpc"
)
def low_word(x: int) -> int:
    return x & 0xFFFF


@unit.routine(
    "function Hi(x: Longint): Word", "function Hi(x: Cardinal): Word", pure=True, dialect="fpc"
)
def high_word(x: int) -> int:
    return x >> 16 & 0xFFFF


@unit.routine("function Lo(x: Int64): Cardinal", pure=True, dialect="fpc")
def low_half(x: int) -> int:
    return x & 0xFFFFFFFF


@unit.routine("function Hi(x: Int64): Cardinal", pure=True, dialect="fpc")
def high_half(x: int) -> int:
    return x >> 32 & 0xFFFFFFFF


@unit.routine("function Swap(x: Word): Word", pure=True)
def swap_word(x: int) -> int:
    return low_byte(x) << 8 | high_byte(x)


@unit.routine("function Swap(x: Smallint): Smallint", pure=True)
def swap_integer(x: int) -> int:
    return (swap_word(x) ^ 0x8000) - 0x8000


@unit.routine("function Swap(x: Longint): Longint", pure=True, dialect="fpc")
def swap_longint(x: int) -> int:
    return as_longint(low_word(x) << 16 | high_word(x))


@unit.routine("function PopCnt(x: QWord): Byte", pure=True, free_pascal=True)
def count_bits(x: int) -> int:
    return x.bit_count()


@unit.routine("function BsrDWord(x: Cardinal): Cardinal", pure=True, free_pascal=True)
@unit.routine("function BsrQWord(x: QWord): Cardinal", pure=True, free_pascal=True)
def highest_bit(x: int) -> int:
    return x.bit_length() - 1 & 0xFF


@unit.routine("function BsfDWord(x: Cardinal): Cardinal", pure=True, free_pascal=True)
@unit.routine("function BsfQWord(x: QWord): Cardinal", pure=True, free_pascal=True)
def lowest_bit(x: int) -> int:
    return highest_bit(x & -x)


@unit.routine("function SarLongint(x: Longint; by: Byte = 1): Longint", pure=True, free_pascal=True)
def shift_longint(x: int, count: int) -> int:
    return x >> count % 32


@unit.routine("function SarInt64(x: Int64; by: Byte = 1): Int64", pure=True, free_pascal=True)
def shift_int64(x: int, count: int) -> int:
    return x >> count % 64


unit.variable("RandSeed: Longint", lambda host: (host.random, "seed"))


@unit.routine("procedure Randomize")
def randomize(host: Host) -> None:
    seed = int(host.clock.now().timestamp() * 1e6) if host.seed is None else host.seed
    host.random.reseed(as_longint(seed))


# This is `Generator.draw`, written out because the call would cost more than the draw.
_DRAW = "(state or host.random.refill()).pop()"
_FRACTION = Inline(lambda host: host.random.ahead, f"{_DRAW} / {2**32}")
_BELOW = _FRACTION._replace(code=f"range * {_DRAW} >> 32")


@unit.routine("function Random: Float", dialect="tp7", coprocessor=False, formula=_FRACTION)
@unit.routine("function Random: Float", dialect="fpc", formula=_FRACTION)
def random_real(host: Host) -> float:
    return host.random.draw() / 2.0**32


@unit.routine("function Random: Float", dialect="tp7", coprocessor=True)
def random_real87(host: Host) -> float:
    """Draw a real as the coprocessor does: it reads the seed as signed, and then adds a half."""
    return as_longint(host.random.draw()) / 2.0**32 + 0.5


@unit.routine("function Random(range: Word): Word", dialect="tp7", formula=_BELOW)
@unit.routine("function Random(range: Longint): Longint", dialect="fpc")
def random_below(host: Host, limit: int) -> int:
    return host.random.draw() * (limit if limit >= 0 else limit + 1) >> 32


@unit.routine("function Random(range: Int64): Int64", dialect="fpc")
def random_int64(host: Host, limit: int) -> int:
    low, high = host.random.draw(), host.random.draw()
    return ((high << 32 | low) & (1 << 63) - 1) % abs(limit) if limit else 0
