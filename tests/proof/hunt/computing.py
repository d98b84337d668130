"""Generates routines with too many inputs to run, on wide numbers and on strings.

Only the method on terms can prove these. Brute force sees just some of their inputs, so a port is
right because each of its steps is, and wrong if it differs on one of those inputs. Each has a slip
that is wrong on so few that no sample will find it.
"""

from itertools import product

from proof.hunt.expressions import RELATIONS, Both, assignment, block, function, guarded
from proof.hunt.routines import unit_with
from proof.hunt.subjects import Routine

_HELPERS = """def wrap(n, bits=32):
    return (n + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)
def div(n, by):
    return n // by if n >= 0 else -(-n // by)
"""
_EDGES = [0, 1, -1, 255, 32767, -32768, 65536, 2**31 - 1, -(2**31)]
_LETTERS = "aB ,é"


def _wide(random, depth):
    """Return a Longint that is made of `a`, `b` and `r`, with the wraps that Python needs."""
    name = random.choice("abr")
    if depth == 0:
        return Both(name, name)
    number, bits = random.choice([3, 10, 60, 1000, 40503]), random.randint(1, 20)
    forms = random.choice(
        [
            (f"{{}} + {name}", f"wrap({{}} + {name})"),
            (f"{name} - {{}}", f"wrap({name} - {{}})"),
            (f"{{}} * {number}", f"wrap({{}} * {number})"),
            (f"{{}} div {number}", f"div({{}}, {number})"),
            (f"{{}} mod {number}", f"{{0}} - div({{0}}, {number}) * {number}"),
            (f"{{}} shl {bits}", f"wrap({{}} << {bits})"),
            (f"{{}} shr {bits}", f"({{}} & 0xFFFFFFFF) >> {bits}"),
            (f"{{}} xor {name}", f"{{}} ^ {name}"),
            (f"{{}} or {number}", f"{{}} | {number}"),
            (f"{{}} and {number}", f"{{}} & {number}"),
            ("not {}", "~{}"),
            ("Abs({})", "wrap(abs({}))"),
            ("Longint(Integer({}))", "wrap({}, 16)"),
            ("Longint(Byte({}))", "{} % 256"),
        ]
    )
    inner = _wide(random, depth - 1)
    return Both(*(f"({form.format(part)})" for form, part in zip(forms, inner, strict=True)))


def _wide_step(random):
    step, value = assignment("r", _wide(random, 2)), _wide(random, 1)
    sign, limit = random.choice(list(RELATIONS)), random.choice(_EDGES[:-1])
    test = Both(f"{value.pascal} {sign} {limit}", f"{value.python} {RELATIONS[sign]} {limit}")
    counted = Both(
        f"for i := 1 to b and 3 do {step.pascal}", f"for i in range(b & 3):\n    {step.python}"
    )
    return random.choice([step, guarded(test, step), guarded(test, step), counted])


def on_wide_numbers(random):
    """It computes with two Longints, which wrap around."""
    work = block([assignment("r", Both("a", "a")), _wide_step(random), _wide_step(random)])
    pascal = unit_with(
        "function Answer(a, b: Longint): Longint",
        f"{work.pascal}\nAnswer := r",
        local="var i, r: Longint;",
    )
    values = [*_EDGES, *(random.randint(-(2**31), 2**31 - 1) for _ in range(6))]
    is_rare = f"(a * 7919 + b) % 1000003 == {(values[-1] * 7919 + values[-2]) % 1000003}"
    right, rare = (
        _HELPERS + function("a, b", work.python, f"return {result}")
        for result in ("r", f"r ^ ({is_rare})")
    )
    slips = [rare, right.replace("wrap((", "((", 1), right.replace("n // by if n >= 0 else ", "")]
    return Routine(pascal, right, list(product(values, repeat=2)), slips)


def _string_step(random):
    """Return a statement that changes `s`, which holds at most 6 characters."""
    (c, d), at, count = random.sample(_LETTERS, 2), random.randint(1, 4), random.randint(1, 3)
    start, end, each = at - 1, at - 1 + count, "for i := 1 to Length(s) do"
    steps = [
        (f"s := Copy(s, {at}, {count});", f"s = s[{start}:{end}]"),
        (f"Delete(s, {at}, {count});", f"s = s[:{start}] + s[{end}:]"),
        (f"Insert('{c}', s, {at});", f"s = (s[:{start}] + '{c}' + s[{start}:])[:6]"),
        (f"s := s + '{c}{d}';", f"s = f'{{s}}{c}{d}'[:6]"),
        (f"{each} if s[i] = '{c}' then s[i] := '{d}';", f"s = s.replace('{c}', '{d}')"),
        (
            f"{each} s[i] := UpCase(s[i]);",
            "s = ''.join(c.upper() if 'a' <= c <= 'z' else c for c in s)",
        ),
        (f"if Pos('{c}', s) > 0 then Delete(s, Pos('{c}', s), 6);", f"s = s.partition('{c}')[0]"),
        (f"while Copy(s, Length(s), 1) = '{c}' do Dec(s[0]);", f"s = s.rstrip('{c}')"),
        (f"Str(Pos('{c}', s) * 7:{at}, s);", f"s = f\"{{(s.find('{c}') + 1) * 7:{at}}}\""),
    ]
    tests = [
        (f"Length(s) > {at}", f"len(s) > {at}"),
        (f"Pos('{c}{d}', s) = 0", f"'{c}{d}' not in s"),
        (f"Copy(s, 1, 1) <> '{d}'", f"not s.startswith('{d}')"),
    ]
    step = Both(*random.choice(steps))
    return random.choice([step, guarded(Both(*random.choice(tests)), step)])


def on_a_string(random):
    """It cuts, searches and changes a short string."""
    work = block([_string_step(random), _string_step(random)])
    pascal = unit_with(
        "function Answer(s: Brief): Brief",
        f"{work.pascal}\nAnswer := s",
        local="var i: Integer;",
        types="type Brief = string[6];",
    )
    texts = ["".join(some) for size in range(4) for some in product(_LETTERS, repeat=size)]
    texts += ["".join(random.choices(_LETTERS, k=size)) for size in (4, 5, 6) for _ in range(20)]
    texts += ["a\t", secret := "".join(random.choices("ghijklmnopq", k=5))]
    is_rare = f"[ord(c) ^ 85 for c in s] == {[ord(c) ^ 85 for c in secret]}"
    right, rare = (
        function("s", first, work.python, "return s") for first in ("", f"if {is_rare}: return '?'")
    )
    careless = right.replace(" if 'a' <= c <= 'z' else c", "").replace("rstrip(' ')", "rstrip()")
    return Routine(pascal, right, [(text,) for text in texts], [rare, careless])
