"""Traces with steps, in runs that pass the limit on them or declare large arrays."""

import cProfile

import pytest

import tornei
from tornei.program import load_text
from tornei.tracing import recorder
from tornei.tracing.items import Item

VALUES = [8, 5, 3, 9, 1, 7, 2, 6, 4]


def spelled(records):
    return [repr(tuple(each)) for each in records]


@pytest.mark.parametrize("name", ["merge_sort.pas", "heap_sort.pas:Sort"])
def test_past_the_limit_a_trace_has_its_first_steps_and_all_else(pascal, monkeypatch, name):
    whole = tornei.trace(f"{pascal}/{name}", VALUES, steps=True)
    monkeypatch.setattr(recorder, "MOST_STEPS", 60)
    cut = tornei.trace(f"{pascal}/{name}", VALUES, steps=True)
    stores, shown = cut.steps.stores, len(cut.steps.printed)
    assert whole.steps.complete and not cut.steps.complete and len(stores) >= 60
    assert spelled(stores) == spelled(whole.steps.stores[: len(stores)])
    assert spelled(cut.events)[:shown] == spelled(whole.events)[:shown]
    assert (cut.counts, cut.output) == (whole.counts, whole.output)
    assert {each.value for each in stores if type(each.value) is Item} <= set(cut.items)


def test_the_cells_of_a_local_array_keep_their_names_through_calls():
    program = load_text("""var X: Integer;
      procedure Put(var Cell: Integer); begin Cell := 7 end;
      procedure Down(N: Integer); var Row: array[-1..9000] of Integer;
      begin if N > 0 then Down(N - 1); Row[N - 1] := X; Put(Row[5]); Row[9000] := 1 end;
      begin Read(X); Down(1) end.""")
    stores = tornei.trace(program, [3], steps=True).steps.stores
    cells = [(store.call, store.cell) for store in stores if store.variable == "Row"]
    assert cells == [(2, "[-1]"), (2, "[5]"), (2, "[9000]"), (1, "[0]"), (1, "[5]"), (1, "[9000]")]


def test_a_profiler_goes_on_after_a_trace_of_python():
    def largest(values):
        return max(values)

    with cProfile.Profile() as profile:
        assert tornei.trace(largest, VALUES, steps=True).steps.complete
        spelled([])
    assert spelled.__code__ in {entry.code for entry in profile.getstats()}
