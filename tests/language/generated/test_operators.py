"""Every integer operator on every pair of types, in the `fpc` dialect and in Free Pascal."""

from itertools import product

import pytest
from language.free_pascal import compile_with_fpc, run_executable

import tornei

PROGRAM = """
const
  b: Byte = 200; s: Shortint = -100; w: Word = 60000; i: Integer = -30000;
  c: Cardinal = 4000000000; l: Longint = -2000000000;
  n: Int64 = -5000000000123; q: QWord = 18000000000000000000;
  e: (First, Second) = Second; t: string = 'abc';
begin
{}
end.
"""
VARIABLES = [*"bswiclnq", "Ord(e)", "Length(t)", "Pos('b', t)"]
CONSTANTS = ["(-3)", "4", "200", "40000", "70000", "3000000000", "5000000000"]
PAIRS = [*product(VARIABLES, VARIABLES + CONSTANTS), *product(CONSTANTS, VARIABLES)]


def showing_its_type(expression):
    """`not` shows an expression's sign and, if it has none, its width. `shl` shows the rest."""
    return f"{expression}, ' ', not ({expression}), ' ', ({expression}) shl 20"


LINES = {
    **{
        operator: [showing_its_type(f"{left} {operator} {right}") for left, right in PAIRS]
        for operator in ("+", "-", "*", "div", "mod", "and", "or", "xor")
    },
    "<": [f"{left} < {right}" for left, right in PAIRS],
    "unary": [
        showing_its_type(form.format(operand))
        for form in ("-{}", "0 - {}", "Sqr({})", "{} shr 1", "{} shl 4")
        for operand in VARIABLES
    ],
}


@pytest.mark.parametrize("operator", LINES)
def test_agrees_with_free_pascal(operator, tmp_path, reference_tool):
    path = tmp_path / "operators.pas"
    path.write_text(PROGRAM.format("\n".join(f"Writeln({line});" for line in LINES[operator])))
    compilation = compile_with_fpc(reference_tool("fpc"), path)
    assert compilation.returncode == 0, compilation.stdout
    theirs, _ = run_executable(path.with_suffix(""))
    ours = tornei.load(path, dialect="fpc").run().output
    compared = zip(LINES[operator], ours.splitlines(), theirs.splitlines(), strict=True)
    assert [(line, our, their) for line, our, their in compared if our != their] == []
