"""The filters in floats give the same bits as Extended does, and the same errors."""

import math
import random

import pytest

import tornei
from tornei.runtime import fpu, waves
from tornei.runtime.extended import exactly

SUMS = """var x, a, b, total: Double; n, i: Longint; bits: Int64 absolute total;
begin // Free Pascal
  x := {0}; a := {1}; b := {2};
  for i := 1 to 150 do
  begin
    n := i - 75; total := {3}; Writeln(bits);
    x := x * 1.0078125; a := a * 0.984375
  end
end."""
LEAVES = ["a", "b", "n", "0.1", "0.001", "1e-7", "Sqrt(b)", "Ln(b)", "Exp(a)", "Cos(a)"]


def term(chance, depth):
    if not depth:
        return chance.choice(LEAVES)
    left, right = term(chance, depth - 1), term(chance, chance.randrange(depth))
    forms = ["({} + {})", "({} - {})", "{} * {}", "{} / b", "{} / 0.3", "Sin({})"]
    return chance.choice(forms).format(left, right)


def assert_same(*parts):
    program = tornei.load_text(SUMS.format(*parts))
    filtered, in_full = program.run(), program.unoptimized().run()
    assert (filtered.output, str(filtered.error)) == (in_full.output, str(in_full.error))
    return filtered


@pytest.mark.parametrize("seed", range(30))
def test_random_sums(seed):
    chance = random.Random(seed)
    form = chance.choice(["x + {} * 0.01", "x - {} * 0.001 + {}", "{} * 0.1 + x"])
    total = form.format(term(chance, 2), term(chance, 1))
    assert not assert_same(10.0 ** chance.randrange(6), 1.7, 0.3, total).error


@pytest.mark.parametrize(
    "parts",
    [
        (1, "1e-200", "1e300", "x + 0.1 * a * a * b * b"),
        (1, "1e200", "1e-300", "x + 0.1 * a * a * b * b"),
        (1, "1e200", 1, "x + Sin(0.1 * a * a) * 1e-9"),
        ("1e3", "1e9", 1, "x + Sin(a) * 1e-9"),
        (1, 1000, 1, "x + Exp(a) * 1e-290 * 1e-290"),
        ("1.7e308", "1e308", 1, "x + 0.1 * a"),
        (0, 0, 0, "x - 0.1 * a"),
        (1, 1, 0, "x + 0.1 * a / b"),
        (1, 0, 0, "x + 0.1 * a / b"),
        (1, 1, -1, "x + Sqrt(b)"),
        (1, 1, 0, "x + Ln(b)"),
    ],
)
def test_the_edges_of_a_float(parts):
    assert_same(*parts)


# The second result is so much smaller than its terms that their last bits in Extended show.
WAVES = """var a, b, near, total: Double; n, i: Longint; bits: Int64 absolute total;
begin // Free Pascal
  a := {0}; b := {1};
  for i := 1 to 300 do
  begin
    n := i - 75; total := {2}; Write(bits, ' ');
    near := total * (1 - 1 / (4 shl (i mod 8))); total := ({2}) * 1 - near; Writeln(bits);
    a := a * 1.0078125; b := b * 0.984375
  end
end."""


def assert_same_waves(*parts):
    program = tornei.load_text(WAVES.format(*parts))
    filtered, in_full = program.run(), program.unoptimized().run()
    assert (filtered.output, str(filtered.error)) == (in_full.output, str(in_full.error)), parts


def wave(chance, depth):
    if not depth:
        return chance.choice(["a", "b", "n", "0.1", "Pi", "3", "Sin(a)", "Cos(b)"])
    left, right = wave(chance, depth - 1), wave(chance, chance.randrange(depth))
    forms = ["({} + {})", "({} - {})", "{} * {}", "{} / b", "{} / 0.3", "Sin({})", "Cos({})"]
    return chance.choice(forms).format(left, right)


@pytest.mark.parametrize("seed", range(40))
def test_random_arithmetic_on_waves(seed):
    chance = random.Random(seed)
    form = chance.choice(["Sin({}) * {}", "Cos({}) + {}", "{1} - 0.7 * Sin({0})"])
    total = form.format(wave(chance, seed % 3), wave(chance, seed % 2))
    assert_same_waves(chance.choice([0.4, -1.7, 900.1]), chance.choice([0.3, -25.7]), total)


@pytest.mark.parametrize("a", ["0", "1e-320", "1e-160", "1e-9", "8000", "1e150", "1e300"])
@pytest.mark.parametrize("b", ["0", "1e-310", "-1e-150", "1e160", "1.7e308"])
def test_waves_at_the_edges_of_a_float(a, b):
    for total in ("Sin(a) * b * b", "Cos(b) / a", "Sin(a * 0.1 - b) + b + b", "Sin(a) * a * a * b"):
        assert_same_waves(a, b, total)


def test_a_product_just_below_the_largest_float_does_not_overflow():
    assert_same_waves(2.0**512 * (1 - 2**-30), 2.0**512, "Cos(near) * a * b")


@pytest.mark.parametrize(("name", "in_full"), [("Sin", fpu.sin), ("Cos", fpu.cos)])
def test_a_wave_keeps_within_its_bounds(name, in_full):
    chance = random.Random(1)
    angles = [chance.uniform(-size, size) for size in (1e-3, 7, 8191) for _ in range(2000)]
    angles += [k * math.pi / 4096 for k in range(-8192, 8192, 7)]
    for angle in angles:
        head, tail = waves.FUNCTIONS[name](angle, 0.0)
        assert abs(exactly(head) + exactly(tail) - exactly(in_full(angle))) < waves.ERROR
        assert abs(tail) < waves.LARGEST_TAIL
        assert (head * 2**25).is_integer()
