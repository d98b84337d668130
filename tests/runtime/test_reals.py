import math
import random
import struct
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tornei.runtime import extended, x87
from tornei.runtime.dialect import FPC, TP7
from tornei.runtime.parsing import parse_integer, parse_real
from tornei.runtime.reals import REAL_FORMATS, to_single
from tornei.runtime.spelling import REAL_SPELLINGS


@pytest.mark.parametrize(
    ("name", "value", "data"),
    [
        ("real48", 0.0, "000000000000"),
        ("real48", 1.0, "810000000000"),
        ("real48", -2.5, "8200000000a0"),
        ("real48", 100.0, "870000000048"),
        ("extended", 1.0, "0000000000000080ff3f"),
        ("extended", -math.inf, "0000000000000080ffff"),
        ("extended", extended.PI, "35c26821a2da0fc90040"),
        ("comp", extended.rounded(2**63 - 1), "ffffffffffffff7f"),
        ("comp", -2.0, "feffffffffffffff"),
    ],
)
def test_known_bytes(name, value, data):
    assert REAL_FORMATS[name].pack(value).hex() == data
    assert REAL_FORMATS[name].unpack(bytes.fromhex(data)) == value


@given(st.binary(min_size=6, max_size=6).filter(lambda data: data[0]))
def test_a_six_byte_real_is_written_back_as_it_was_read(data):
    real48 = REAL_FORMATS["real48"]
    assert real48.pack(real48.unpack(data)) == data


def test_a_six_byte_real_rounds_and_overflows():
    real48 = REAL_FORMATS["real48"]
    assert real48.pack(0.1).hex() == "7dcdcccccc4c"
    assert real48.pack(1 - 2**-50) == real48.pack(1.0)
    assert real48.pack(1e-60) == bytes(6)
    with pytest.raises(OverflowError):
        real48.pack(1e39)


@pytest.mark.parametrize(
    ("style", "arguments", "text"),
    [
        ("tp", (1.5,), " 1.5000000000E+00"),
        ("tp", (0.0,), " 0.0000000000E+00"),
        ("tp", (-123.456, 12), "-1.23456E+02"),
        ("tp", (-123.456, 1), "-1.2E+02"),
        ("tp", (9.99999999999, 20), "    1.0000000000E+01"),
        ("tp", (2.5, 0, 0), "3"),
        ("tp", (2.675, 6, 2), "  2.68"),
        ("tp", (-0.001, 0, 2), "-0.00"),
        ("tp", (-0.0, 0, 1), "0.0"),
        ("tp", (1 / 3, 0, 15), "0.33333333333"),
        ("tp", (123456789012345.0, 0, 1), "123456789010000.0"),
        ("tp87", (1.5,), " 1.50000000000000E+0000"),
        ("double", (1.5,), " 1.5000000000000000E+000"),
        ("double", (-123.456, 12), "-1.2346E+002"),
        ("double", (math.inf, 6, 2), "  +Inf"),
        ("single", (1.5,), " 1.500000000E+00"),
        ("extended", (extended.parse("0.1"),), " 1.00000000000000000001E-0001"),
        ("extended", (extended.PI,), " 3.14159265358979323851E+0000"),
        ("extended", (extended.parse("-1e4000"), 14), "-1.00000E+4000"),
    ],
)
def test_spelling(style, arguments, text):
    assert REAL_SPELLINGS[style](*arguments) == text


SPELLER = """
var d: Double; bits: QWord absolute d; s: Single; width, decimals: Longint;
begin
  while not Eof do begin
    Readln(bits, width, decimals);
    s := d;
    Writeln(d, d:width, d:width:decimals, s, s:width, s:width:decimals)
  end
end.
"""


def test_spelling_agrees_with_free_pascal(reference_tool, tmp_path):
    (tmp_path / "speller.pas").write_text(SPELLER)
    subprocess.run(
        [reference_tool("fpc"), "speller.pas"], cwd=tmp_path, capture_output=True, check=True
    )
    draw = random.Random(1).randrange
    divisors = [*(10**n for n in range(12)), *(2**n for n in range(26)), 3, 7]
    cases = [
        (draw(-(10 ** draw(9)), 10 ** draw(9)) / divisors[draw(len(divisors))], draw(30), draw(12))
        for _ in range(4000)
    ]
    stdin = "".join(f"{struct.unpack('Q', struct.pack('d', x))[0]} {w} {d}\n" for x, w, d in cases)
    printed = subprocess.check_output([tmp_path / "speller"], input=stdin, text=True)
    ours = [
        "".join(
            REAL_SPELLINGS[style](value, *shape)
            for style, value in (("double", x), ("single", to_single(x)))
            for shape in ((), (width,), (width, decimals))
        )
        for x, width, decimals in cases
    ]
    assert ours == printed.splitlines()


@pytest.mark.parametrize(
    ("text", "turbo", "free"),
    [
        (" -12", (-12, 0), (-12, 0)),
        ("12abc", (0, 3), (0, 3)),
        ("12 ", (0, 3), (0, 3)),
        ("", (0, 1), (0, 1)),
        ("-", (0, 2), (0, 2)),
        ("$1F", (31, 0), (31, 0)),
        ("0x1F", (0, 2), (31, 0)),
        ("1_0", (0, 2), (0, 2)),
        ("70000", (4464, 0), (4464, 0)),
        ("3000000000", (0, 10), (24064, 0)),
        ("9" * 5000, (0, 10), (0, 19)),
    ],
)
def test_val_of_an_integer(text, turbo, free):
    assert parse_integer(TP7, text, -32768, 32767) == turbo
    assert parse_integer(FPC, text, -32768, 32767) == free


@pytest.mark.parametrize(
    ("text", "turbo", "free"),
    [
        (" -1.5e2", (-150, 0), (-150, 0)),
        (".5", (0.5, 0), (0.5, 0)),
        ("3,5", (0, 2), (0, 2)),
        ("1e", (0, 3), (0, 3)),
        ("", (0, 1), (0, 1)),
        (".", (0, 2), (0, 0)),
        ("inf", (0, 1), (math.inf, 0)),
    ],
)
def test_val_of_a_real(text, turbo, free):
    assert parse_real(TP7, text) == turbo
    assert parse_real(FPC, text) == free


@pytest.mark.parametrize(
    ("function", "argument", "text"),
    [
        (x87.sin, 4.0, "-7.56802495307928251402E-0001"),
        (x87.sin, extended.PI, "-5.42101086242752217004E-0020"),
        (x87.log2, 2.0**29, " 2.90000000000000000000E+0001"),
    ],
)
def test_functions_err_as_the_coprocessor_does(function, argument, text):
    assert REAL_SPELLINGS["extended"](function(argument)) == text


def test_a_power_by_way_of_logarithms_falls_short_where_free_pascals_does():
    powers = [math.trunc(x87.exp(n * x87.ln(7.0))) for n in range(1, 7)]
    assert powers == [7, 49, 343, 2401, 16806, 117649]
