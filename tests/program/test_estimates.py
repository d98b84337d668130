"""The filter in floats gives the same bits as Extended does, and the same errors."""

import random

import pytest

import tornei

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
