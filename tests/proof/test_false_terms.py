"""Ports that are wrong on a few inputs, in corners of Python that a walk could read otherwise."""

import textwrap

import pytest
from proof.making import unit

import tornei

SAME = unit("function Same(N: Longint): Longint; begin Same := N end;").routine("Same")
RARE = 535_821_743  # No sample comes near it.
HEADING = """import functools, itertools
from dataclasses import dataclass
from enum import Enum, IntFlag
from typing import NamedTuple
"""
# In each, `slip(n)` is true for the rare input, where a careless model would say that it is false.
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
    "cached_property": """
        class Box:
            @functools.cached_property
            def is_full(self): return False
        def slip(n): return not Box().is_full""",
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
    "numbers_beside_an_accent": """
        from tornei.turbo import system
        def slip(n):
            letter = system.up_case(chr(130 + n % 2))
            return f"é{1}{letter}" != f"é{2}{letter}" """,
    "order_of_sets": """
        def slip(n):
            sets = [frozenset([n % 10, 0]), frozenset([5]), frozenset([0]), frozenset()]
            return [*map(len, sorted(sets))] == [0, 2, 1, 1]""",
    "nan_in_a_list": """
        def slip(n):
            nan = (n + 1e308) * 10 * 0
            return nan in [nan]""",
    "merge_that_fails": """
        from tornei.turbo import system
        def slip(n):
            if n * n >= 2 * n - 1:
                letter, size = chr(n % 100_000), 1
            else:
                letter, size = system.up_case(chr(130 + n % 2)), 0
            return size""",
}


def port_with(slip, folder):
    wrong = f"n * 7919 % 1000003 == {RARE * 7919 % 1000003} and slip(n)"
    source = f"{HEADING}{textwrap.dedent(slip)}\ndef port(n): return -n if {wrong} else n\n"
    (path := folder / "port.py").write_text(source, encoding="utf-8")
    return path


@pytest.mark.parametrize("name", SLIPS)
def test_a_rare_slip_is_not_proved(name, tmp_path):
    port = f"{port_with(SLIPS[name], tmp_path)}:port"
    assert tornei.verify(SAME, port, input=f"n={RARE}").verdict == "differs"
    assert tornei.verify(SAME, port, samples=1).verdict != "proved"
