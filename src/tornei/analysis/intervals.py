"""Interval arithmetic gives the bounds of an operation from those of its operands."""

from tornei.ir.tree import IntegerStep
from tornei.ir.types import Bounds
from tornei.runtime.integers import div

MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "<>": "<>"}
NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "<>", "<>": "="}


def union(a: Bounds, b: Bounds) -> Bounds:
    return min(a[0], b[0]), max(a[1], b[1])


def overlap(a: Bounds, b: Bounds) -> Bounds:
    """Intersect two intervals. If that is empty the code is unreachable, so any answer will do."""
    low, high = max(a[0], b[0]), min(a[1], b[1])
    return (low, high) if low <= high else a


def magnitude(a: Bounds) -> Bounds:
    return max(a[0], -a[1], 0), max(-a[0], a[1])


def of_step(step: IntegerStep, a: Bounds, b: Bounds) -> Bounds:
    """Return the bounds of an operation's result, before it is fitted to its type."""
    match step.operator:
        case "+":
            return a[0] + b[0], a[1] + b[1]
        case "-":
            return a[0] - b[1], a[1] - b[0]
        case "*":
            return _extremes([x * y for x in a for y in b])
        case "div":
            divisors = [y for y in (*b, 1, -1) if y and b[0] <= y <= b[1]]
            return _extremes([div(x, y) for x in a for y in divisors] or [0])
        case "mod":
            largest = max(magnitude(b)[1] - 1, 0)
            return max(min(a[0], 0), -largest), min(max(a[1], 0), largest)
        case "modulo":
            largest = max(b[1] - 1, 0)
            return 0, min(a[1], largest) if a[0] >= 0 else largest
        case "shl" | "shr":
            return _of_shift(step, a, b)
    return _of_bits(step.operator, a, b)


def of_unary(operator: str, a: Bounds) -> Bounds | None:
    least, most = magnitude(a)
    outcomes = {
        "-": (-a[1], -a[0]),
        "not": (~a[1], ~a[0]),
        "abs": (least, most),
        "sqr": (least**2, most**2),
    }
    return outcomes.get(operator)


def _extremes(values: list[int]) -> Bounds:
    return min(values), max(values)


def _of_shift(step: IntegerStep, a: Bounds, count: Bounds) -> Bounds:
    if count[0] < 0 or count[1] >= step.shift_modulus:
        count = 0, step.shift_modulus - 1
    if step.operator == "shl":
        return _extremes([x << y for x in a for y in count])
    if a[0] < 0:
        a = 0, (1 << 8 * step.type.size) - 1
    return a[0] >> count[1], a[1] >> count[0]


def _of_bits(operator: str, a: Bounds, b: Bounds) -> Bounds:
    natural = [side[1] for side in (a, b) if side[0] >= 0]
    if operator == "and" and natural:
        return 0, min(natural)
    top = 1 << max((~end if end < 0 else end).bit_length() for end in (*a, *b))
    return 0 if len(natural) == 2 else -top, top - 1


def given(operator: str, a: Bounds, b: Bounds) -> Bounds:
    """Narrow `a` by the knowledge that `a operator b` holds."""
    match operator:
        case "<" | "<=":
            return overlap(a, (a[0], b[1] - (operator == "<")))
        case ">" | ">=":
            return overlap(a, (b[0] + (operator == ">"), a[1]))
        case "=":
            return overlap(a, b)
    if b[0] != b[1] or a[0] == a[1]:
        return a
    return a[0] + (a[0] == b[0]), a[1] - (a[1] == b[0])
