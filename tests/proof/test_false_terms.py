"""Ports that are wrong on a few inputs, in corners of Python that a walk could read otherwise."""

import textwrap
from contextlib import suppress

import pytest
from proof.making import module, unit
from symbolic.walking import share_confirmed

import tornei
from tornei.symbolic.values import Inconclusive
from tornei.symbolic.walkers.python.frames import PRIMITIVES

SAME = unit("function Same(N: Longint): Longint; begin Same := N end;").routine("Same")
RARE = 535_821_743  # No sample comes near it.
HEADING = """import bisect, collections, copy, functools, itertools, math
from dataclasses import dataclass
from enum import Enum, IntFlag
from typing import NamedTuple
"""
# In each, `slip(n)` is true if n ends in 3, where a careless model would say that it is false.
SLIPS = {
    "int_enum_by_mixin": """
        class Key(int, Enum):
            THREE = 3
        def slip(n): return n % 10 == Key.THREE""",
    "int_flag": """
        class Mode(IntFlag):
            READ = 1
        def slip(n): return n % 2 == Mode.READ""",
    "arithmetic_on_a_flag": """
        class Mode(IntFlag):
            READ = 1
        def slip(n): return not isinstance(n + Mode.READ, float)""",
    "int_with_its_own_sum": """
        class Odd(int):
            def __add__(self, other): return -1
        ONE = Odd(1)
        def slip(n): return ONE + abs(n) < 0""",
    "float_with_its_own_order": """
        class Least(float):
            def __lt__(self, other): return True
        TOP = Least(1e30)
        def slip(n): return TOP < n""",
    "end_inside_map": """
        def slip(n): return not list(map(lambda i: next(iter([0][i:])), [n % 10 // 3]))""",
    "sorted_sets": """
        def slip(n): return sorted([{1, 2}, {n % 10}, {1}, {3, 4}, set()])[1] == {1}""",
    "range_against_range": "def slip(n): return range(3) == range(n % 10)",
    "truth_of_a_named_tuple": """
        class Span(NamedTuple):
            size: int
            def __bool__(self): return self.size != 3
        def slip(n): return not Span(n % 10)""",
    "equality_of_a_named_tuple": """
        class Card(NamedTuple):
            rank: int
            suit: int
            def __eq__(self, other): return self.rank == other.rank
        def slip(n): return Card(n, 0) == Card(n, 1)""",
    "inequality_of_its_own": """
        class Never:
            def __ne__(self, other): return True
        def slip(n): return (one := Never()) != one""",
    "descriptor": """
        class Zero:
            def __get__(self, box, kind): return 0 if box else self
        class Box:
            size = Zero()
        def slip(n): return not Box().size""",
    "post_init_of_a_subclass": """
        @dataclass
        class Base:
            size: int
        class Derived(Base):
            def __post_init__(self): self.size = 0
        def slip(n): return Derived(1).size""",
    "private_names": """
        class Base:
            def __init__(self): self.__size = 1
            def size(self): return self.__size
        class Derived(Base):
            def clear(self): self.__size = 0
        def slip(n):
            (one := Derived()).clear()
            return one.size()""",
    "sieve": """
        def slip(n):
            marks, seen = [0, 0], 0
            for at, mark in enumerate(marks):
                marks[1], seen = 1, seen + mark
            return seen""",
    "slice_of_a_changing_list": """
        def slip(n):
            marks, seen = [0, 0], 0
            for mark in itertools.islice(marks, 2):
                marks[1], seen = 1, seen + mark
            return seen""",
    "items_of_a_changing_dict": """
        def slip(n):
            marks, seen = {0: 0, 1: 0}, 0
            for _, mark in marks.items():
                marks[1], seen = 1, seen + mark
            return seen""",
    "dict_that_grows": """
        def slip(n):
            marks = {0: 0, 1: 0}
            try:
                for key in marks:
                    if key:
                        return False
                    marks[2] = 0
            except RuntimeError:
                return True""",
    "zip_of_one_iterator": """
        def slip(n):
            digits = iter([n, n])
            return len(list(zip(digits, digits)))""",
    "zip_of_a_generator": """
        def slip(n):
            marks, seen = [0, 0], 0
            for _, mark in zip("ab", (mark for mark in marks)):
                marks[1], seen = 1, seen + mark
            return seen""",
    "groups_of_a_changing_list": """
        def slip(n):
            marks, seen = [n, n + 1, n], 0
            for mark, _ in itertools.groupby(marks):
                marks[2], seen = -1, seen + (mark < 0)
            return seen""",
    "longest_zip_of_a_changing_list": """
        def slip(n):
            marks, seen = [0, 0], 0
            for mark, _ in itertools.zip_longest(marks, [n]):
                marks[1], seen = 1, seen + mark
            return seen""",
    "sum_of_a_set_of_reals": "def slip(n): return sum({1e16 + n, -1e16, 0.5}) % 1 == 0",
    "zip_ends_before_an_error": """
        def slip(n):
            try:
                return len(list(zip([n], (1 // at for at in (1, 0)))))
            except ZeroDivisionError:
                return False""",
    "map_ends_before_an_error": """
        def slip(n):
            try:
                return next(map(int, ("1", "x")))
            except ValueError:
                return False""",
    "unpacking_ends_before_an_error": """
        def slip(n):
            try:
                (only,) = (1 // at for at in (1, 1, 0))
            except ZeroDivisionError:
                return False
            except ValueError:
                return True""",
    "reversed_list_that_shrinks": """
        def slip(n):
            digits = [n, n]
            try:
                for _ in reversed(digits):
                    digits.clear()
            except IndexError:
                return False
            return True""",
    "byte_out_of_range": """
        def slip(n):
            try:
                bytearray().extend([n % 10 + 253])
            except ValueError:
                return True""",
    "bytes_in_a_bytearray": "def slip(n): return b'\\3' in bytearray([n % 10])",
    "name_of_an_exception": """
        def slip(n):
            error = False
            try:
                1 // (n % 10 - 3)
            except ZeroDivisionError as error:
                pass
            return error""",
    "list_in_a_set": "def slip(n): return [n] in {1}",
    "list_in_a_key": "def slip(n): return {(n, [n]): False}[n, [n]]",
    "cache_of_what_changes": """
        def slip(n):
            size = 1
            @functools.cache
            def first(): return size
            first()
            size = 0
            return first()""",
    "cache_of_an_effect": """
        def slip(n):
            calls = []
            @functools.cache
            def note(): calls.append(0)
            note(), note()
            return len(calls) == 1""",
    "message_of_an_assertion": """
        def slip(n):
            notes = []
            try:
                assert n % 10 != 3, notes.append(n)
            except AssertionError:
                return len(notes)""",
    "title_of_a_wide_character": "def slip(n): return 'aß░'[n % 3].title() == 'A'",
    "merge_that_fails": """
        from tornei.turbo import system
        def slip(n):
            if n * n >= 2 * n - 1:
                letter, size = chr(n * 5000), 1
            else:
                letter, size = system.up_case(chr(130 + n % 2)), 0
            return size""",
    "list_extended_from_itself": """
        def slip(n):
            sums = [0]
            sums.extend(sums[-1] + step for step in (n % 10 == 3, 0))
            return sums[2]""",
    "list_extended_until_an_error": """
        def slip(n):
            parts = []
            try:
                parts += (6 // (n % 10 - at) for at in (-1, 3))
            except ZeroDivisionError:
                return len(parts)""",
    "set_updated_from_itself": """
        def slip(n):
            (seen := {n}).update(len(seen) + 20 for _ in "ab")
            return len(seen) == 3""",
    "dict_updated_from_itself": """
        def slip(n):
            (sizes := {0: n}).update((key, len(sizes)) for key in (1, 2))
            return sizes[2] == 2""",
    "key_that_looks_at_its_list": """
        def slip(n):
            keys = [1, 1, 1 + (n % 10 == 3)]
            keys.sort(key=keys.count)
            return keys[2] == 2""",
    "logarithm_to_a_base_near_one": "def slip(n): return math.log(2, 0.71 + n % 10 / 10) > 50",
    "iterator_that_has_ended": """
        def slip(n):
            rest = iter(digits := [n])
            list(rest), digits.append(0)
            return next(rest, 1)""",
    "copy_of_an_iterator": """
        def slip(n):
            next(copy.copy(rest := iter([1, n * 0])))
            return next(rest)""",
    "nan_in_a_list": "def slip(n): return (nan := (n + 1e308) * 10 * 0) in [nan]",
    "dict_that_grows_before_its_loop": """
        def slip(n):
            keys = enumerate((marks := {3: 0}).keys())
            marks[n % 10] = 0
            try:
                return not list(keys)
            except RuntimeError:
                return True""",
    "cache_of_one_and_true": """
        def slip(n):
            @functools.cache
            def name(value, end): return str(value) + end
            return name(n % 2, "") == name(n % 2 == 1, "")""",
    "common_member_of_two_classes": "def slip(n): return str(max({n > 0, 20, 30} & {1})) == '1'",
    "numbering_from_a_boolean": "def slip(n): return str(next(enumerate('a', n > 0))[0]) == '1'",
    "largest_of_some_sets": "def slip(n): return 1 not in max({frozenset({1, 2}), frozenset({n})})",
    "deque_changed_on_one_branch": """
        def slip(n):
            sizes = collections.deque([1])
            if n % 10 != 3:
                bisect.insort(sizes, 0)
            return min(sizes)""",
}


def written(folder, source):
    (path := folder / "port.py").write_text(HEADING + textwrap.dedent(source), encoding="utf-8")
    return path


def port_with(slip, folder):
    wrong = f"n * 7919 % 1000003 == {RARE * 7919 % 1000003} and slip(n)"
    source = f"{textwrap.dedent(slip)}\ndef port(n): return -n if {wrong} else n\n"
    return f"{written(folder, source)}:port"


@pytest.mark.parametrize("name", SLIPS)
def test_a_walk_gives_what_python_does_or_nothing(name, tmp_path):
    with suppress(Inconclusive):
        share_confirmed(f"{written(tmp_path, SLIPS[name])}:slip", "n=?0..13", cases=14)


@pytest.mark.parametrize(
    "name",
    ["int_flag", "sieve", "byte_out_of_range", "bytes_in_a_bytearray", "list_extended_from_itself"],
)
def test_a_rare_slip_is_found(name, tmp_path):
    found = tornei.verify(SAME, port_with(SLIPS[name], tmp_path), samples=1)
    assert (found.verdict, found.method) == ("differs", "terms")


def test_a_wrong_model_is_shown_up_in_a_branch_that_no_sample_takes(tmp_path, monkeypatch):
    monkeypatch.setitem(PRIMITIVES, abs, PRIMITIVES[abs]._replace(function=lambda frame, n: 0))
    port = port_with("def slip(n): return abs(n)", tmp_path)
    assert tornei.verify(SAME, port, samples=1).verdict == "differs"


def test_numbers_keep_their_digits_beside_text_of_another_code_page(tmp_path):
    port = """
        from tornei.turbo import system
        def port(n): return f"{n:3}°{system.up_case(chr(130 + n % 2))}" """
    assert share_confirmed(f"{written(tmp_path, port)}:port", "n=?0..9", cases=9) == 1


def test_a_set_does_not_keep_the_member_of_an_earlier_pass(tmp_path):
    count = unit("""
        function Count(N: Byte; Key: Longint): Boolean;
        var I: Longint;
        begin I := 0; while I < N do I := I mod 200 + 1; Count := True end;""").routine("Count")
    port = """
        def port(n, key):
            seen, i, is_last = frozenset(), 0, True
            while i < n:
                if i == 3 and key * 7919 % 1000003 == 4242:
                    seen = frozenset([i])
                is_last, i = i in seen or not seen, i % 200 + 1
            return is_last"""
    shape = "N=?0..20 Key=?"
    found = tornei.verify(count, f"{written(tmp_path, port)}:port", input=shape, samples=1)
    assert found.verdict == "differs"


def test_a_single_parameter_rounds_the_double_that_it_is_given():
    source = "function Over(X: %s): Boolean; var Y: Double; begin Y := X * X; Over := Y > 0.3 end;"
    double, single = (unit(source % kind).routine("Over") for kind in ("Double", "Single"))
    assert tornei.verify(double, single, input="X=?0..1", samples=1).verdict != "proved"


def test_what_lies_beyond_a_written_string_is_no_part_of_the_result():
    cut = "var S: string[5]; N: Byte; begin Readln(N); S := 'éabcd'; S[0] := Chr(N); Write(S) end."
    port = module("def port(n): return 'éabcd'[:n]").port
    assert (
        tornei.verify(tornei.load_text(cut), port, input="?1..4", results="all").verdict == "proved"
    )


def test_a_case_on_a_string_looks_at_all_of_it():
    source = """{$mode objfpc} var N: Byte;
        begin Readln(N); case Copy('abc', N div 4, N mod 4) of
          'a': Write(1); 'b'..'c': Write(2) else Write(3)
        end end."""
    assert share_confirmed(tornei.load_text(source), "?4..15", cases=60) == 1


def test_a_bad_index_fails_after_the_value_has_been_worked_out():
    source = """var A: array[1..3] of Byte; N: Byte;
        function Noisy: Byte; begin Write('here'); Noisy := 1 end;
        begin Readln(N); A[N] := Noisy end."""
    assert share_confirmed(tornei.load_text(source), "?0..4", cases=5) == 1


def test_a_generator_within_itself_is_cut_off_as_any_recursion_is(tmp_path):
    port = """
        def down(n):
            yield n
            yield from down(n - 1) if n else ()
        def port(n): return sum(down(n))"""
    assert 0 < share_confirmed(f"{written(tmp_path, port)}:port", "n=?0..200", 30, passes=5) < 1


def test_an_input_from_a_decider_is_run_with_the_usual_limit_of_recursion(tmp_path):
    slip = "def slip(n, depth=5000): return depth and slip(n, depth - 1 + n * n // (n * n + 1))"
    found = tornei.verify(SAME, port_with(slip, tmp_path), samples=1)
    assert "RecursionError" in str(found)


def test_a_table_is_looked_up_by_a_quotient_that_may_be_outside_it(tmp_path):
    rate = unit("""
        function Rate(N: Longint): Byte;
        const Rates: array[0..7] of Byte = (3, 1, 4, 1, 5, 9, 2, 6);
        begin if (N >= 0) and (N < 80) then Rate := Rates[N div 10] else Rate := 0 end;""")
    port = "def port(n): return (3, 1, 4, 1, 5, 9, 2, 6)[n // 10] if 0 <= n < 80 else 0"
    found = tornei.verify(rate.routine("Rate"), f"{written(tmp_path, port)}:port", samples=1)
    assert found.verdict == "proved"


def test_an_extended_that_no_float_could_hold_is_not_taken_for_zero():
    source = "{$N+} var X: Double; begin Readln(X); Write(X*1e-200*1e-200*1e300*1e300 > 1) end."
    assert share_confirmed(tornei.load_text(source), "?1.0..2.0", cases=3) == 1
