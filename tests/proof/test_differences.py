"""A difference is shown on an input that is small, and that needs nothing it can do without."""

import pytest

import tornei
from tornei.program import load_text
from tornei.report.layout import side_by_side

UNIT = load_text("""unit Faults; interface implementation
function Cents(Amount: Real): LongInt; begin Cents := Round(Amount * 100) end;
procedure Ends(A, B, C: Integer; var Lo, Hi: Integer);
  procedure See(X: Integer); begin if X < Lo then Lo := X; if X > Hi then Hi := X end;
begin Lo := MaxInt; Hi := -MaxInt; See(A); See(B); See(C) end;
end.""")


def test_a_fault_of_rounding_is_not_hidden_behind_an_overflow():
    found = tornei.verify(UNIT.routine("Cents"), lambda amount: round(amount * 100), samples=3000)
    assert abs(int(found.left) - int(found.right)) == 1


def test_values_that_a_sentinel_forces_together_are_no_distinct_path():
    ends = UNIT.routine("Ends")
    found = tornei.verify(ends, lambda *values: (min(values), max(values)))
    assert (found.verdict, found.difference.needs) == ("differs", ["negatives", "ties"])
    found = tornei.verify(ends, lambda *values: (min(values), max(values)), distinct=True)
    assert (found.verdict, found.method) == ("proved", "paths")


def test_a_sentinel_that_does_not_matter_is_not_shown():
    found = tornei.verify(UNIT.routine("Ends"), lambda a, b, c: (min(a, b), max(a, b, c, -32767)))
    assert found.verdict == "differs" and "3276" not in str(found)


def test_a_shape_with_no_distinct_input_says_so():
    with pytest.raises(tornei.TorneiError, match="all of this shape have ties"):
        tornei.explore(sorted, "?1..3*4", distinct=True)


def test_long_lines_are_folded_between_words():
    text = "floating point " * 5 + "x" * 50
    lines = side_by_side(("a", "b"), (text, text), alike=True)[2:]
    left = [line.partition("│")[0].strip() for line in lines]
    assert "".join(left).replace(" ", "") == text.replace(" ", "")
    assert {word for line in left for word in line.split() if "x" not in word} == {
        *text.split()[:2]
    }


def test_a_fresh_start_leaves_the_classes_of_a_port_as_they_are(pascal):
    """The port stores attributes by the names of a static method and of a descriptor."""

    class Field:
        def __get__(self, box, kind):
            return box.held

        def __set__(self, box, value):
            box.held = value

    class Box:
        value = Field()

        @staticmethod
        def best(x):
            return max(x[1:])

    def port(x):
        box = Box()
        box.best = box.value = box.best(x)
        return box.value

    members = dict(vars(Box))
    found = tornei.verify(pascal / "max.pas", port)
    assert (found.verdict, dict(vars(Box))) == ("differs", members) and "Error" not in found.right
