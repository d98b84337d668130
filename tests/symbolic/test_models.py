"""Each model of a built-in gives what the real one does, errors too, on seeded samples."""

import ast
import re

import pytest
from symbolic.walking import share_confirmed

from tornei.symbolic.walkers.python import models

HEADING = """import binascii, bisect, calendar, copy, functools, itertools, math, operator, zlib
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import Enum, IntEnum
from typing import NamedTuple
from tornei import turbo
"""
# The parameters of a function say which inputs it gets.
INPUTS = {
    "a": "?-300..300",
    "b": "?-20..20",
    "n": "?-70000..70000",
    "k": "?-2..6",
    "v": "?-4..4*4",
    "x": "?-50.0..50.0",
    "y": "?-3.0..3.0",
    "c": "?' '..'~'",
    "s": "?0..3 ?0..3 ?0..3 ?0..3 ?0..3 ?0..4",
    "t": "?0..3 ?0..3 ?0..2",
}
# A text is made of few letters, so that parts of it often match. Its last number is its length.
PREAMBLES = {
    "s": "s = ''.join('a 1B'[at] for at in s[:-1])[: s[-1]]",
    "t": "t = ''.join('a 1B'[at] for at in t[:-1])[: t[-1]]",
}
NUMBERS = """
divmod(a, b), a // b, a % b
abs(a), -a, +a, ~a, bool(a), int(a > b)
a & b, a | b, a ^ b, n & 0xFF0, n | 5
a << k, a >> k
b ** abs(k), pow(b, 2), 2 ** abs(k)
pow(a, abs(b), 7)
math.gcd(b, k), math.lcm(b, k), operator.index(a)
math.isqrt(n)
n.bit_length(), n.bit_count()
n.to_bytes(2, 'little'), a.to_bytes(2, signed=True)
int.from_bytes([a, b + 20], 'little'), int.from_bytes(bytes([abs(b) * 12, 3]), signed=True)
bin(b), oct(a), hex(n)
str(n), f'{n:7}|{a:<5}|{b:03}|{a:+}|{a:x}|{abs(a):04X}|{b:b}'
'%d %5d %-4d| %03d %x %s' % (n, a, b, a, a, b), '{} {:>4}'.format(a, b)
('%d is odd' if a % 2 else '%4d is even' if b else '') % n
['no {}', '{0:3} or {0}', 'yes', '{}!'][k].format(a), (('%x' if b > 0 else '%d') + '!') % a
int(str(n)), int(f'{abs(a):x}', 16), len(str(n))
a in range(b, 100, 3), len(range(a, b, -7)), range(b, 50)[k]
a < b <= k, a or b, b and k, not a, a if b else k
calendar.isleap(n), calendar.leapdays(a, n)
turbo.uint8(n), turbo.int16(n), turbo.trunc_div(a, b), turbo.trunc_mod(a, b)
turbo.checked(n, -9, 999), turbo.nonnegative(a), turbo.dos_ord(turbo.dos_chr(abs(b) * 12))
round(a, -1), round(a), math.floor(a), math.trunc(a)
f'{n:,}|{n * a:14,d}|{a:<6,}'
zlib.crc32(n.to_bytes(3, signed=True), a), binascii.crc_hqx(bytes([abs(b)]), n)
bytes([b + 20, 7]).hex()
(d := date(a * 10, k + 1, b + 11)).toordinal(), d.weekday(), d.isoweekday(), d.timetuple().tm_yday
(d := date.fromordinal(n + 700000)).year, d.month, d.day, (d - date(1900, 1, 1)).days
(date(2000, 2, 28) + timedelta(n)).day, (date(1900 + a, 3, 1) - timedelta(days=1)).day
calendar.monthrange(1900 + a, k + 6)[1], int(calendar.weekday(2000 + a, 2, b + 9))
"""
REALS = """
x + y, x - a, x * y, x / y, a / b, -x, abs(x), x < y, x == a
int(x), round(x), math.floor(x), math.ceil(x), math.trunc(x), float(a)
math.sqrt(x), math.log(y)
n ** 4 * x, y - n ** 5, float(turbo.extended(n ** 4 + 1) - n ** 2 * n ** 2 // 4 * 4.0)
math.exp(x) < math.trunc(math.exp(x)), turbo.extended(round(math.exp(x))) / 3
math.sin(x), math.exp(y), math.atan2(x, y), math.modf(x), math.fabs(x), round(x, 2), x % y
f'{x:.2f} {y:8.3f}', '%.1f' % x, str(y)
"""
CONTAINERS = """
sum(v), sum(v, a), math.prod(v), any(v), all(v), len(v)
max(v), min(v), max(a, b), min(v, key=abs), max(v[:k], default=9)
max(v[:k])
sorted(v), sorted(v, key=abs, reverse=True), sorted(v, key=lambda i: -i)
v[k], v[k:], v[:k], v[::-1], v[k::2], v + [a], v[:2] * k
v == v[::-1], v < [b, 0], tuple(v[:2]) >= (k, b), b in v
list(enumerate(v, k)), list(zip(v, v[k:])), list(reversed(v[:k]))
list(zip(v[:2], v[:k], strict=True)), list(zip(v, reversed(v), (i * k for i in v if i)))
list(map(abs, v)), list(filter(None, v)), [2 * i for i in v if i > k]
functools.reduce(operator.xor, v[:k])
list(itertools.accumulate(v)), list(itertools.pairwise(v)), list(itertools.chain(v, [a]))
list(itertools.takewhile(lambda i: i < k, itertools.count()))
bisect.bisect_left([1, 3, 3, 9], b), bisect.bisect_right(v, k)
v.index(k), v.count(k)
next((i for i in v if i > k), -9), next(iter(v[k % 3 :]))
v.extend([a, b]), v.insert(k, 7), v.append(1), v.reverse(), v
v.pop(k), v.sort(), v[:], v.sort(key=abs, reverse=True), v
v.remove(k), v.copy(), v[:1].clear()
{1: a, 2: b}[k], {0: 'x', 3: 'yz'}.get(k, '')
(d := {i: i * i for i in v}).setdefault(k, 5), list(d.items()), list(d.values()), len(d), b in d
len(set(v)), sorted(set(v) - {k}), set(v) <= {0, 1, 2, k}, sum(set(v) & {1, b}), set(v) ^ {0}
(m := set(v)).discard(k), m.update([b]), m.add(0), m.remove(1), m
set(v).issubset([0, 1, k]), frozenset(v).issuperset({k}), set(v).isdisjoint(v[:k])
set(v).union([k]), set(v).intersection([k])
set(v).difference([k]), set(v).symmetric_difference([k])
(d := {1: a}).update({k: b}), list(d.copy().keys()), d[1]
max([(a, k), (b, 1)], key=operator.itemgetter(1))
list(itertools.islice(v, abs(k) + 1)), list(itertools.dropwhile(bool, v))
list(itertools.zip_longest(v[:k], v[2:], fillvalue=a)), list(itertools.product(v[:2], repeat=2))
list(itertools.combinations(v, 2)), [(i, len(list(g))) for i, g in itertools.groupby(v, abs)]
bytes([a, 1]), bytearray(k), bytes(abs(i) for i in v)[k:]
"""
TEXTS = """
s + t, len(s), s[k:], s[:k], s[::-1], t * k, s == t, s < t, t in s, bool(s)
s[k], ord(s[k]), chr(a)
s.find(t), s.find(t, k), s.rfind(t), s.rfind(t, 0, k), s.count(t)
s.index(t), s.rindex(t)
s.replace(t, '--'), s.replace(t, c), s.replace('a', t, k)
s.startswith(t), s.endswith((t, '1')), s.removeprefix(t), s.removesuffix(t)
s.strip(), s.lstrip(), s.rstrip(), s.strip(t), s.encode().strip()
s.split(), s.split('a'), s.encode().split(), t.join(s)
s.split(t), s.split('a', k), s.split(None, k)
s.title(), s.capitalize(), s.casefold(), s.translate({97: None, 49: 'one'})
s.partition(t), s.rpartition(t)
s.zfill(k), s.center(k + 2, '*'), s.rjust(k, c), s.ljust(k, '.'), f'{s:>6}|{t:3}|'
s.upper(), s.lower(), s.swapcase(), s.isupper(), s.islower()
s.isdigit(), s.isalpha(), s.isalnum(), s.isspace(), s.isascii(), c.isupper(), c.lower()
s.translate({97: 120}), s.encode('cp437').decode('latin-1'), list(s.encode())
int(s)
turbo.val(s.translate({97: 36, 66: 45})[:3], turbo.int16)
turbo.chars_at(s, abs(k) + 1, 3), turbo.with_length(turbo.with_chars(s, abs(k) + 1, t), 7, 9)
turbo.char_at(s, k), turbo.with_char(s, k, c), turbo.with_length(s, k)
turbo.system.copy(s, k, 2), turbo.system.pos(t, s), turbo.system.up_case(c)
"""
EXPRESSIONS = [line for line in (NUMBERS + REALS + CONTAINERS + TEXTS).splitlines() if line]
BODIES = [
    """total = 0
    for i in v:
        if i == k:
            continue
        if i < -2:
            break
        total += i
    else:
        total = -total
    return total""",
    """try:
        return v[k] // b
    except IndexError:
        return -1
    except ZeroDivisionError:
        raise ValueError("none")""",
    """match k, b:
        case 0, _:
            return "zero"
        case (1 | 2), other if other > 0:
            return other
    return [k]""",
    """first, *others = [*v[:k], 0]
    alias = others
    alias += [first]
    del others[0]
    return others""",
    """def halves(number):
        while number > 0:
            yield number
            number //= 2
    return sum(halves(a)), list(halves(b))""",
    """odd = (i for i in v if i % 2)
    first = next(odd, k)
    return first, [(i, next(odd, 9)) for i in odd]""",
    """count = 0
    def fall(number):
        nonlocal count
        count += 1
        return 1 if number < 1 else number * fall(number - 1)
    return fall(k), count""",
    """one = Point(a)
    other = copy.deepcopy(one) if b > 0 else one
    other.move(k)
    return replace(one, x=k), other.size, one == other, Pair(a, b).left, Day(k), Day.MONDAY + k""",
]
CLASSES = """
@dataclass
class Point:
    x: int
    trail: list = field(default_factory=list)
    def move(self, by):
        self.trail.append(self.x)
        self.x += by
    @property
    def size(self):
        return abs(self.x)
class Pair(NamedTuple):
    left: int
    right: int
class Day(IntEnum):
    SUNDAY = 0
    MONDAY = 1
"""


def port_with(body, folder):
    """Write a function whose parameters are the inputs that its body names. Return its shape."""
    used = {node.id for node in ast.walk(ast.parse(f"def _():\n    {body}")) if hasattr(node, "id")}
    names = [name for name in INPUTS if name in used]
    lines = [*(PREAMBLES[name] for name in names if name in PREAMBLES), body]
    source = f"def port({', '.join(names)}):" + "".join(f"\n    {line}" for line in lines)
    (folder / "port.py").write_text(f"{HEADING}{CLASSES}{source}\n")
    return f"{folder}/port.py:port", " ".join(f"{name}={INPUTS[name]}" for name in names)


@pytest.mark.parametrize("body", [*(f"return {line}" for line in EXPRESSIONS), *BODIES])
def test_a_walk_gives_what_python_does(body, tmp_path):
    assert share_confirmed(*port_with(body, tmp_path)) > 0.9


def test_no_model_is_left_out():
    used = set(re.findall(r"\w+", " ".join(EXPRESSIONS)))
    assert {function.__name__ for function in models.MODELS} <= used
