"""`where=`, on one pair and on a whole unit."""

import heapq
from itertools import pairwise
from types import ModuleType

import tornei
from tornei.program import load_text

UNIT = load_text("""unit Ranges; interface implementation
function Clamp(X, Lo, Hi: Integer): Integer;
begin if X < Lo then Clamp := Lo else if X > Hi then Clamp := Hi else Clamp := X end;
function Larger(A, B: Integer): Integer; begin Larger := B end;
function First(const A: array of Integer): Integer; begin First := A[0] end;
end.""")


def test_in_a_unit_it_goes_to_the_routines_that_it_names_and_is_shown():
    port = ModuleType("port")
    port.clamp, port.larger = lambda x, lo, hi: max(lo, min(x, hi)), lambda a, b: max(a, b)

    def in_order(lo, hi):
        return lo <= hi

    found = tornei.verify(UNIT, port, where=in_order)
    assert [row.verdict for row in found.rows.values()] == ["proved", "differs"]
    assert "in_order holds" in str(found).splitlines()[1]


def test_a_long_row_of_refusals_is_no_hang():
    def rises(a):
        return all([x <= y for x, y in pairwise(a)])  # noqa: C419 (so that every pair forks)

    found = tornei.verify(UNIT.routine("First"), min, "a=?*12", where=rises)
    assert (found.verdict, found.method) == ("proved", "paths")


def test_one_with_too_many_paths_is_given_up_early():
    first, where = UNIT.routine("First"), lambda a: a == heapq.nsmallest(14, a)
    found = tornei.verify(first, min, "a=?*14", where=where, samples=100)
    assert found.verdict == "tested" and "nsmallest" in found.reason
