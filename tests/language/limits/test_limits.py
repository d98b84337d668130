"""Programs too long to keep as files. Below a limit they run, and past it they are refused."""

import pytest

import tornei
from tornei.errors import TorneiError
from tornei.syntax.survey import MAX_NESTING

LONG = 2000
DEEP = MAX_NESTING - 5


@pytest.fixture
def load(tmp_path):
    def load_text(statements, declarations=""):
        path = tmp_path / "long.pas"
        path.write_text(f"var n: Longint; {declarations}\nbegin\nReadln(n);\n{statements}\nend.")
        return tornei.load(path)

    return load_text


def test_a_chain_of_else_ifs(load):
    program = load("\nelse ".join(f"if n = {k} then Write({k * 2})" for k in range(LONG)))
    assert [program.run(n).output for n in ("0", "1999", "2000")] == ["0", "3998", ""]


def test_a_case_with_many_arms(load):
    arms = "\n".join(f"{k * 3}..{k * 3 + 1}: Write({k});" for k in range(LONG))
    program = load(f"case n of {arms} else Write('none') end")
    assert [program.run(n).output for n in ("1", "5998", "5")] == ["0", "1999", "none"]


@pytest.mark.parametrize(
    ("term", "operator", "output"),
    [
        ("n", "+", "6000"),
        ("(n / 4)", "+", "1500"),
        ("(n > 0)", "and", "TRUE"),
        ("(n < 0)", "or", "FALSE"),
        ("Copy('ab', n, 1)", "+", ""),
        ("n", "xor", "0"),
    ],
)
def test_a_long_chain_of_one_operator(load, term, operator, output):
    width = ":0:0" if "/" in term else ""
    assert load(f"Write({f' {operator} '.join([term] * LONG)}{width})").run("3").output == output


@pytest.mark.parametrize("depth", [30, DEEP])
@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("for i{0} := 1 to 1 do", ""),
        ("while n < 1 do", ""),
        ("repeat", "until True"),
        ("if n = 0 then", ""),
        ("case n of 0:", "end"),
        ("with r do", ""),
    ],
)
def test_nested_statements(load, opening, closing, depth):
    variables = "".join(f"i{k}: Byte; " for k in range(depth)) + "r: record x: Byte end;"
    openings = " ".join(opening.format(k) for k in range(depth))
    statement = f"{openings} Inc(n) {' '.join([closing] * depth)}"
    assert load(f"{statement}; Write(n)", variables).run("0").output == "1"


def test_leaving_thirty_nested_loops(load):
    variables = "".join(f"i{k}: Byte; " for k in range(30)) + "label Done;"
    loops = "".join(f"for i{k} := 1 to 9 do " for k in range(30))
    body = "begin Inc(n); if n = 2 then Break; if n = 3 then Continue; if n = 5 then goto Done end"
    program = load(f"{loops} {body}; Done: Write(i28, i29)", variables)
    assert program.run("0").output == "23"


@pytest.mark.parametrize(("opening", "output"), [("1 + (", DEEP + 7), ("Abs(", 7), ("7 div (", 1)])
def test_nested_expressions(load, opening, output):
    assert load(f"Write({opening * DEEP}n{')' * DEEP})").run("7").output == str(output)


def test_nested_routines(load):
    routines = "procedure P; " * DEEP + "begin Inc(n) end; " + "begin P end; " * (DEEP - 1)
    assert load("P; Write(n)", routines).run("1").output == "2"


def test_nesting_past_the_limit(load):
    with pytest.raises(tornei.CompileError, match="nested too deeply"):
        load("if n = 0 then " * 10 * MAX_NESTING)


@pytest.mark.parametrize("declaration", ["array[Longint] of Real", "array[Word, Word] of string"])
def test_a_variable_larger_than_memory(load, declaration):
    with pytest.raises(TorneiError):
        load("", f"a: {declaration};")


def test_new_without_end(load):
    declarations = "type Block = array[Word] of Longint; var p: ^Block;"
    assert load("repeat New(p) until False", declarations).run("0").exit_code == 203
