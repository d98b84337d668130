"""`--expect cases.csv`, as spreadsheets save it."""

from pathlib import Path

import pytest

from tornei.classroom.grading import row_of
from tornei.classroom.options import Options
from tornei.classroom.spreadsheets import read_table
from tornei.errors import TorneiError

PROGRAMS = Path(__file__).parent / "programs"
MEANS = {(1, 2): [1.5], (4, -4): [0], (3, 4): [3.5]}
SAVED = {
    "plain": b"1,2,1.5\n4,-4,0\n3,4,3.5\n",
    "titled": b"a,b,mean\r\n1,2,1.5\r\n4,-4,0\r\n3,4,3.5",
    "semicolons": "\ufeffa;b;média\n1;2;1,5\n4;-4;0\n3;4;3,5\n".encode(),
    "a title and margins": b"Means,,,\n,,,\n,a,b,mean\n,1,2,1.5\n\n,4,-4,0\n,3,4,3.5\n,,,\n",
    "the answer first": b"result,a,b\n1.5,1,2\n0,4,-4\n3.5,3,4\n",
    "notes": b"a,b,answer,note\n1,2,1.5,easy\n4,-4,0\n3,4,3.5\n",
    "numbered cases": b"Case,a,b,mean\n1,1,2,1.5\n2,4,-4,0\n3,3,4,3.5\n",
    "lists in a cell": b'Input,Answer\n"1, 2",1.5\n4 -4,0\n3 4,"3,5"\n',
    "unicode text": "a\tb\tmean\r\n1\t2\t1.5\r\n4\t\u22124\t0\r\n3\t4\t3.5\r\n".encode("utf-16"),
}


def read_cases(path):
    return read_table(path)[0]


@pytest.fixture
def table(tmp_path):
    def table(content):
        (path := tmp_path / "cases.csv").write_bytes(content)
        return path

    return table


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_table_is_read_as_it_is_saved(table, content):
    assert read_cases(table(content)) == MEANS


def test_words_truths_and_several_answers(table):
    assert read_cases(table(b"abba,TRUE\nab,FALSE\n")) == {("abba",): [True], ("ab",): [False]}
    assert read_cases(table(b"n,answer 1,answer 2\n7,3,1\n")) == {(7,): [3, 1]}
    assert read_cases(table(b"n;primo\n2;VERO\n4;FALSO\n")) == {(2,): [True], (4,): [False]}
    titled = b"word,palindrome\naa,Yes\nab,no\n"
    assert read_cases(table(titled)) == {("aa",): ["yes"], ("ab",): ["no"]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "needs 1 to"),
        (b"1\n2\n", ":1: a row needs an input"),
        (b"1,2\n1,3\n", ":2: an earlier row"),
        (b"n,answer\n1,2\n3,\n", ":3: a row needs"),
        (b"n,answer\n1,2\n3,#DIV/0!\n", ":3: #DIV/0! is no plain"),
        (b"n,answer\n1,$4.50\n2,$9.00\n", ":2: .4.50 is no plain"),
        (b"n,answer\n15,1.30767E+12\n", ":2: 1.30767E.12 is no plain"),
        (b"n;answer\n1;2,5\n1.200;3\n", ":3: 1.200 may have"),
        (b'n,answer\n"1,234",2\n', ":2: 1,234 may have"),
        (b'marks,mean\n"1,2",1.5\n"3,4,5",4\n', "1,2 may be one number or two"),
        (b"word,backwards\nab,ba\n", ":1: this row may be a case or the titles"),
        (b"ab,x\ncd,x\n12,x\n", ":3: 12 is unlike"),
    ],
)
def test_a_bad_table_is_refused_with_its_line(table, content, message):
    with pytest.raises(TorneiError, match=message):
        read_cases(table(content))


def test_the_count_or_the_sentinel_is_no_part_of_a_case(table):
    options = Options(table(b"data,answer\n3 9 4,9\n7,7\n5 1 2,5\n-2 -8,-2\n1 2 6 3,6\n"))
    assert row_of(PROGRAMS / "max_right_sentinel.pas", options).status == "tested"
    failure = row_of(PROGRAMS / "max_wrong_starts_at_zero.pas", options).failure
    assert (failure.input, failure.printed, failure.due) == ([2, -2, -8], "0", "-2")


def test_a_case_that_the_program_refuses_is_not_passed_over(tmp_path):
    (table := tmp_path / "cases.csv").write_text("n,answer\n0,0\n1,2\n2,4\n3,6\n4,8\n")
    (path := tmp_path / "p.pas").write_text(
        "var n: Integer; begin repeat Readln(n) until n > 0; Write(2 * n) end."
    )
    found = row_of(path, Options(table))
    assert (found.status, found.failure.input) == ("unclear", [0])
