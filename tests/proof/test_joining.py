"""Holds the joining of equal states to brute force, on right sorts and on broken ones."""

import builtins
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from random import Random
from types import FunctionType

import pytest
from proof.sorts import SORTS, mutants, program_of

import tornei
from tornei.errors import TorneiError
from tornei.infer.specifications import Request, Specifications
from tornei.program import load_text
from tornei.proof import joined, order_statistics
from tornei.proof.budget import Budget
from tornei.proof.problem import EquivalenceProblem
from tornei.subjects.loading import subjects_of
from tornei.symbolic.values import Inconclusive


def problem_of(text, size, *, distinct=False):
    """Ask of a program what is asked of a right sort, so that no first run can give it away."""
    request = Request(f"{size} ?*{size}", distinct=distinct)
    right, given = (
        subjects_of([program_of(t), sorted], {}, track=(), seed=0)
        for t in (SORTS["exchange"], text)
    )
    specification = Specifications(right, request, Budget()).to_prove[-1]
    return EquivalenceProblem(replace(specification, subjects=tuple(given)), Budget())


def limits_if_proved(problem):
    """Join with no sample beforehand, so that the graph alone must notice a fault."""
    budget = Budget().part(1, at_most=0.2)
    try:
        graph = joined.joined(problem, budget, partial(joined.judge_the_ends, problem, budget))
    except Inconclusive:
        return None
    return [len(graph.extreme_walk(longest=longest).matches) for longest in (False, True)]


def hold_to_brute_force(text, size, *, distinct=False):
    """Return whether it was proved. If so, it must sort every input within the limits."""
    problem = problem_of(text, size, distinct=distinct)
    if not (limits := limits_if_proved(problem)):
        return False
    for case in map(list, product(range(size), repeat=size)):
        if set(case) == set(range(size if distinct else max(case) + 1)):
            assert problem.first.run(case).results == sorted(case), text
            assert limits[0] <= problem.first.trace(case).matches <= limits[1], text
    return True


@pytest.mark.parametrize("name", SORTS)
def test_a_right_sort_is_proved_and_no_broken_one_is(name):
    assert hold_to_brute_force(SORTS[name], 4)
    for text in Random(0).sample(list(mutants(SORTS[name])), 3):
        with suppress(TorneiError):
            hold_to_brute_force(text, 4)


@pytest.mark.parametrize(
    ("name", "size"), [("insertion", 64), ("merge", 32), ("bubble", 16), ("heap", 16)]
)
def test_sorts_are_proved_far_past_the_reach_of_paths(pascal, name, size):
    verdict = tornei.verify(pascal / f"{name}_sort.pas", sorted, f"{size} ?*{size}")
    assert (verdict.verdict, verdict.method) == ("proved", "states")
    assert f"joined into {verdict.cases:,} states" in str(verdict)


INSERTION = """for i := 2 to n do begin x := a[i]; j := i; k := 0;
  while (j > 1) and (a[j - 1] > x) {} do begin a[j] := a[j - 1]; Dec(j); Inc(k) end;
  a[j] := x; {} end"""


@pytest.mark.parametrize(
    ("test", "after"),
    [
        ("and (k < 10)", ""),  # Only a long walk goes wrong.
        ("", "if (i = 12) and (j = 5) then Swap(a[1], a[2])"),
        ("", "if (i = 12) and (a[3] = a[9]) and (a[2] < a[3]) then a[2] := a[3]"),  # Only ties.
        ("", "if (i = 12) and (j = 7) then Write(0)"),  # The memory is right, and not the output.
        ("", "if (i = 11) and (j = 3) then done := True; if done and (j = 6) then a[1] := x"),
        ("", "if (i = 12) and (x = 12345) then a[1] := x"),
        ("", "if (i = 12) and (j = 7) then k := 1 div (j - 7)"),
        ("", "if (i = 12) and (j = 7) then while a[1] <= a[2] do"),
    ],
)
def test_a_fault_on_few_inputs_of_one_size_rules_out_the_proof(test, after):
    text = INSERTION.format(test, after)
    assert limits_if_proved(problem_of(text, 10 if "done" in after else 11))
    assert not limits_if_proved(problem_of(text, 12))


def test_a_fault_with_ties_is_none_among_distinct_values():
    text = INSERTION.format("", "if (j > 2) and (a[j - 1] = x) then a[1] := x")
    assert hold_to_brute_force(text, 4, distinct=True)
    assert not hold_to_brute_force(text, 4)


ROUTINES = """unit U; interface implementation
type List = array[1..50] of Real;
procedure Sort(var a: array of Integer); var i, j, t: Integer;
begin for i := 0 to High(a) do for j := i + 1 to High(a) do
  if a[j] < a[i] then begin t := a[i]; a[i] := a[j]; a[j] := t end end;
type Box = record cells: array[1..12] of Integer end;
procedure SortBox(var a: Box); begin Sort(a.cells) end;
function Largest(var a: List; n: Integer): Real; var i: Integer; m: Real;
begin m := a[1]; for i := 2 to n do if a[i] > m then m := a[i]; Largest := m end;
function Top(const a: List; n: Integer): Real; var i: Integer; m: Real;
begin m := a[1]; for i := 2 to n do if a[i] > m then m := a[i]; Top := m end;
end."""


def in_place(items):
    """Leave the work to Python."""
    items.sort()


def nearly_sorted(items):
    return sorted(items[1:] if items[0] == items[5] == items[7] > items[3] else items)


def median(items):
    ranked = sorted(items)
    return ranked[len(items) // 2]


def with_its_own_built_ins():
    return FunctionType(
        median.__code__, {"__builtins__": vars(builtins) | {"sorted": nearly_sorted}}
    )


@pytest.mark.parametrize(
    ("port", "selects"),
    [
        (median, True),
        (lambda items: (max(items), *sorted(items, reverse=True)[1:3]), True),
        (lambda items: sorted(items[1:]), False),
        (lambda items: sorted(items)[items[0] is None], False),
        (lambda items: sorted(items)[sorted(items)[3] == sorted(items)[7]], False),
        (lambda items: sorted(items)[f"{min(items)}" == "7"], False),
        (lambda items: sorted(items, reverse=min(items)), False),
        (lambda items: min(items) or max(items), False),
        (lambda items, sorted=nearly_sorted: sorted(items), False),
        (with_its_own_built_ins(), False),
    ],
)
def test_a_port_selects_only_if_it_never_looks_at_an_item(port, selects):
    assert order_statistics._selects(port, 12, []) == selects


@dataclass
class Boxed:
    cells: list[int]

    def sort(self):
        self.cells = nearly_sorted(self.cells)


def in_its_box(items: Boxed):
    items.sort()


@pytest.mark.parametrize(
    ("routine", "port", "is_joined"),
    [
        ("Sort", sorted, True),
        ("Sort", in_place, True),
        ("Sort", nearly_sorted, False),
        ("SortBox", in_its_box, False),
        ("Top", max, True),
        ("Largest", max, False),  # Its array comes back too, in the order in which it was given.
    ],
)
def test_only_a_port_that_ignores_the_order_of_its_input_is_joined(routine, port, is_joined):
    subject = load_text(ROUTINES).routine(routine)
    subjects = subjects_of([subject, port], {}, track=(), seed=0)
    request = Request("a=?" if routine == "SortBox" else "a=?*12")
    problem = EquivalenceProblem(Specifications(subjects, request, Budget()).to_prove[-1], Budget())
    assert order_statistics.is_against_order_statistics(problem) == is_joined
    assert not is_joined or limits_if_proved(problem)


def test_a_knockout_is_proved_to_find_the_top_two_of_32():
    body = """k := 1; while k < n do begin i := 1;
        while i < n do begin
          if a[i] < a[i + k] then for j := i to i + k - 1 do Swap(a[j], a[j + k]);
          i := i + 2 * k end;
        k := 2 * k end;
      k := 2; while k < n do begin if a[k + 1] > a[2] then a[2] := a[k + 1]; k := 2 * k end;
      n := 2"""
    verdict = tornei.verify(program_of(body), lambda items: sorted(items)[:-3:-1], "32 ?*32")
    assert (verdict.verdict, verdict.method) == ("proved", "states")


def test_the_largest_of_many_that_are_never_all_in_memory(pascal):
    verdict = tornei.verify(pascal / "max.pas", max, "?*64", constants={"Count": 64})
    assert (verdict.verdict, verdict.method) == ("proved", "states")
