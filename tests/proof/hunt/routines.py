"""Generates routines of a unit, on numbers, arrays, high characters, Singles and state."""

import struct
from itertools import combinations_with_replacement, product

from proof.hunt.expressions import (
    ORDERINGS,
    arithmetic,
    block,
    condition,
    function,
    stages,
)
from proof.hunt.programs import NOTHING, scanning
from proof.hunt.subjects import Routine

CHARACTERS = bytes(range(256)).decode("cp437")


def unit_with(heading, body, *, local="", shared="", types=""):
    return f"""unit Hunted;
interface
{types}
{heading};
implementation
{shared}
{heading};
{local}
begin
{body}
end;
end.
"""


def on_small_numbers(random):
    """It computes with a byte, or with two values of a subrange."""
    names, type_name, values = random.choice(
        [(["a"], "Byte", range(256)), (["a", "b"], "Small", range(13))]
    )
    work = block(stages(random, names, random.sample(values, 2), computes=True))
    result, wrapped = random.choice([("Integer", "r"), ("Byte", "r % 256")])
    parameters = ", ".join(names)
    pascal = unit_with(
        f"function Answer({parameters}: {type_name}): {result}",
        f"{work.pascal}\nAnswer := r",
        local="var r: Integer;",
        types="type Small = 0..12;",
    )
    right, slip = (function(parameters, work.python, f"return {r}") for r in (wrapped, "r"))
    return Routine(pascal, right, list(product(values, repeat=len(names))), [slip])


def on_var_parameters(random):
    """It only compares, and leaves its results in its parameters."""
    constant = random.choice([0, 7, -1000, 70000])
    work = block(stages(random, ["a", "b"], [constant], computes=False))
    body = f"{work.pascal}\nif a > b then b := a;\na := r"
    pascal = unit_with("procedure Answer(var a, b: Longint)", body, local="var r: Longint;")
    right, *slips = (
        function("a, b", work.python, f"return {results}")
        for results in ("r, max(a, b)", "r, b", "max(a, b), r")
    )
    return Routine(pascal, right, list(product(range(constant - 2, constant + 3), repeat=2)), slips)


def on_an_array(random):
    """It scans the first `n` values of an array."""
    least, loop, _ = scanning(random)
    pascal = unit_with(
        "function Answer(a: List; n: Integer): Integer",
        f"{loop(NOTHING).pascal}\nAnswer := r",
        local="var i, r: Integer;",
        types=f"type List = array[1..{random.randint(5, 8)}] of Integer;",
    )
    right, *slips = (
        function("a, n", first, loop(NOTHING).python, "return r")
        for first in ("", "n = min(n, 4)", "a[0]")
    )
    lists = (items for size in range(least, 6) for items in product([4, 5, 6], repeat=size))
    return Routine(pascal, right, [(list(items), len(items)) for items in lists], slips)


def on_part_of_an_array(random):
    """It scans an array between two bounds."""
    relation = random.choice(ORDERINGS)
    pascal = unit_with(
        "function Answer(a: List; lo, hi: Integer): Integer",
        f"r := a[lo];\nfor i := lo to hi do if a[i] {relation} r then r := a[i];\nAnswer := r",
        local="var i, r: Integer;",
        types="type List = array[1..6] of Integer;",
    )
    choose = "max" if ">" in relation else "min"
    right, *slips = (
        function("a, lo, hi", f"return {choose}(a[{part}])")
        for part in ("lo - 1 : hi", ":hi", "lo - 1 :")
    )
    bounds = list(combinations_with_replacement([1, 2, 3], 2))
    cases = [(list(items), *ends) for items in product([4, 5, 6], repeat=3) for ends in bounds]
    return Routine(pascal, right, cases, slips)


def on_a_character(random):
    """It treats the upper half of the code page otherwise than Unicode does."""
    code, relation = random.randint(128, 250), random.choice(ORDERINGS)
    byte, letter = "c.encode('cp437')[0]", CHARACTERS[code]
    result, expression, right, slip = random.choice(
        [
            ("Char", "UpCase(c)", "c.upper() if 'a' <= c <= 'z' else c", "c.upper()"),
            ("Boolean", "c in ['a'..'z']", "'a' <= c <= 'z'", "c.islower()"),
            ("Boolean", "c in ['0'..'9']", "c in '0123456789'", "c.isdigit()"),
            (
                "Boolean",
                f"c {relation} #{code}",
                f"{byte} {relation} {code}",
                f"c {relation} {letter!r}",
            ),
            ("Boolean", f"c = #{code}", f"c == {letter!r}", f"c == chr({code})"),
            ("Integer", f"Ord(c) mod {code}", f"{byte} % {code}", f"ord(c) % {code}"),
        ]
    )
    pascal = unit_with(f"function Answer(c: Char): {result}", f"Answer := {expression}")
    right, slip = (function("c", f"return {value}") for value in (right, slip))
    return Routine(pascal, right, [(c,) for c in CHARACTERS], [slip])


def on_singles(random):
    """It compares Singles with constants, of which some are no Single."""
    constants = random.sample([0.1, 0.5, 2.5, 36.6, 1000.0], 2)
    test = condition(random, ["x", "y"], constants)
    body = f"if {test.pascal} then Answer := x else Answer := y"
    pascal = unit_with("function Answer(x, y: Single): Single", body)
    right = function("x, y", f"return x if {test.python} else y")
    values = [_single_near(constant, step) for constant in constants for step in (-1, 0, 1)]
    slip = right.replace(str(constants[0]), repr(_single_near(constants[0], 0)))
    return Routine(pascal, right, list(product(values, repeat=2)), [slip])


def _single_near(value, step):
    (bits,) = struct.unpack("i", struct.pack("f", value))
    return struct.unpack("f", struct.pack("i", bits + step))[0]


_SERIES = (
    """procedure Series(a, b, c: Byte; var x, y, z: Integer);
begin x := Answer(a); y := Answer(b); z := Answer(c) end;""",
    "def series(a, b, c): return answer(a), answer(b), answer(c)",
)
_TRIPLES = list(product([0, 1, 7, 200], repeat=3))


def with_state(random):
    """It keeps a value from one call to the next, in a global or a typed constant."""
    start, value = random.choice([0, 0, 5]), arithmetic(random, ["a"], 1)
    pascal_step, python_step = random.choice(
        [
            (f"kept := (kept + {value.pascal}) mod 100", f"kept = (kept + {value.python}) % 100"),
            ("if a > kept then kept := a", "kept = max(kept, a)"),
        ]
    )
    declaration = f"const kept: Integer = {start};" if start else "var kept: Integer;"
    place = random.choice(["shared", "local"]) if start else "shared"
    heading = "function Answer(a: Byte): Integer"
    pascal = unit_with(heading, f"{pascal_step};\nAnswer := kept", **{place: declaration})
    right = f"kept = {start}\n" + function("a", "global kept", python_step, "return kept")
    forgetful = function("a", f"kept = {start}", python_step, "return kept")
    return Routine(pascal, right, _TRIPLES, [forgetful], _SERIES)


def with_a_table(random):
    """It reads a typed constant that nothing changes. Its slips keep state where it has none."""
    table = random.sample(range(100), 4)
    pascal = unit_with(
        "function Answer(a: Byte): Integer",
        "Answer := Table[a mod 4] + a",
        shared=f"const Table: array[0..3] of Integer = {tuple(table)};",
    )
    right, *slips = (
        f"TABLE = {table}\n" + function("a", *lines)
        for lines in (
            ["return TABLE[a % 4] + a"],
            ["TABLE[a % 4] += a", "return TABLE[a % 4]"],
            ["result = TABLE[a % 4] + a", "TABLE.reverse()", "return result"],
        )
    )
    return Routine(pascal, right, _TRIPLES, slips, _SERIES)
