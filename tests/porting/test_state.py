"""A unit's state is input and result, and series of its routines show what that cannot."""

import os
import subprocess
import sys
from functools import partial

import pytest

import tornei
from tornei.errors import TorneiError
from tornei.porting.recording import pytest_file

STACK = """unit Stack;
interface
procedure Init(First: Byte);
procedure Push(X: Byte);
function Pop: Byte;
function IsEmpty: Boolean;
implementation
var Items: array[1..3] of Byte; Top: Shortint;
procedure Init; begin Top := 1; Items[1] := First end;
procedure Push; begin if Top < 3 then begin Inc(Top); Items[Top] := X end end;
function Pop; begin if Top = 0 then Pop := 0 else begin Pop := Items[Top]; Dec(Top) end end;
function IsEmpty; begin IsEmpty := Top = 0 end;
end.
"""
ALIKE = """
items, top = [0] * 3, 0
def init(first):
    global top
    top, items[0] = 1, first
def push(x):
    global top
    if top < 3:
        items[top] = x
        top += 1
def pop():
    global top
    if top <= 0:
        return 0
    top -= 1
    return items[top]
def is_empty():
    return top <= 0
"""
GROWING = """
items = []
def init(first):
    items[:] = [first]
def push(x):
    if len(items) < 3:
        items.append(x)
def pop():
    return items.pop() if items else 0
def is_empty():
    return not items
"""
IN_A_CLASS = """
class Stack:
    def __init__(self, first):
        self.items = [first]
    def push(self, x):
        if len(self.items) < 3:
            self.items.append(x)
    def pop(self):
        return self.items.pop() if self.items else 0
    def is_empty(self):
        return not self.items
"""
COUNTER = """unit Counter;
interface
function Next: Byte;
function Current: Byte;
implementation
var Count: Byte;
function Next; begin Inc(Count); Next := Count end;
function Current; begin Current := Count end;
end.
"""
COUNTING = """
count = 0
def next():
    global count
    count = (count + 1) % 256
    return count
def current():
    return count
"""


@pytest.fixture
def verify(tmp_path):
    def verify(unit, port, routine=None, *given, **options):
        (tmp_path / "unit.pas").write_text(unit)
        (tmp_path / "port.py").write_text(port)
        pascal = f"{tmp_path / 'unit.pas'}" + (f":{routine}" if routine else "")
        return tornei.verify(pascal, tmp_path / "port.py", *given, samples=30, **options)

    return verify


def verdicts(pairing):
    return {name: getattr(row, "verdict", row) for name, row in pairing.rows.items()}


def test_state_is_input_and_result(verify):
    found = verify(COUNTER, COUNTING)
    assert verdicts(found) == {"Next": "proved", "Current": "proved"}
    assert (found.rows["Next"].shape, found.rows["Next"].compared) == (
        "Count=?",
        "the value and Count",
    )


def test_a_fault_in_a_distant_state_is_found_and_repeats(verify):
    port = COUNTING.replace(" % 256", "")
    found = verify(COUNTER, port, "Next")
    assert found.difference.spelled == "Count=255"
    assert verify(COUNTER, port, "Next", "Count=255").verdict == "differs"


def test_the_first_state_is_compared_too(verify):
    found = verify(COUNTER, COUNTING.replace("count = 0", "count = 1"), "Current")
    assert found.difference.spelled == "Current()"


def test_state_in_an_object_is_input_too(verify):
    port = """
class Counter:
    def __init__(self):
        self._count = 0
    def next(self):
        self._count = (self._count + 1) % 256
        return self._count
    def current(self):
        return self._count
"""
    assert verdicts(verify(COUNTER, port)) == {"Next": "proved", "Current": "proved"}
    assert verify(COUNTER, port.replace("256", "200"), "Next").verdict == "differs"


FORGETFUL = """unit U; interface procedure Note(B: Byte); function Same(B: Byte): Byte;
    implementation procedure Note; begin end; function Same; begin Same := B end; end."""
CLOSURE = """def made(on=0):
    def put(b): nonlocal on; on = b
    return put, lambda: on
put, get = made()"""
RECORD = "from dataclasses import dataclass\n@dataclass\nclass M: on: int = 0"
# What the module has, how `note` stores `b` there, and how `same` reads it.
MEMORIES = {
    "list": ("mode = [0]", "mode[0] = b", "mode[0]"),
    "dict": ("mode = {0: 0}", "mode[0] = b", "mode[0]"),
    "alias": ("mode = view = [0]", "mode[0] = b", "view[0]"),
    "loop": ("mode = [[0]]", "for row in mode: row[0] = b", "mode[0][0]"),
    "sum": ("mode = [0]", "own = mode; own += [b]", "mode[-1]"),
    "helper": ("mode = [0]\ndef put(to, b): to[0] = b", "put(mode, b)", "mode[0]"),
    "bound": ("mode = [0]\nput = mode.append", "put(b)", "mode[-1]"),
    "class": ("class M: on = 0", "M.on = b", "M.on"),
    "object": ("class M:\n on = 0\n def put(self, b): self.on = b\nm = M()", "m.put(b)", "m.on"),
    "default": ("def m(b, kept=[0]): kept[0] += b; return kept[0]", "m(b)", "m(0)"),
    "closure": (CLOSURE, "put(b)", "get()"),
    "returned": ("mode = [0]\ndef got(): return mode", "got()[0] = b", "mode[0]"),
    "keyword": ("mode = [0]\ndef put(to, b): to[0] = b", "put(b=b, to=mode)", "mode[0]"),
    "boxed": ("mode = [0]", "both = [mode]; both[0][0] = b", "mode[0]"),
    "union": ("mode = {0}", "own = mode; own |= set([b])", "max(mode)"),
    "packed": (
        "import struct\nmode = bytearray(1)",
        "struct.pack_into('B', mode, 0, b)",
        "mode[0]",
    ),
    "copied row": ("mode = [[0]]", "list(mode)[0][0] = b", "mode[0][0]"),
    "numbered": ("mode = [[0]]", "for pair in enumerate(mode): pair[1][0] = b", "mode[0][0]"),
    "by name": ("mode = 0", "globals()['mode'] = b", "mode"),
    "function": ("def m(): pass\nm.on = 0", "m.on = b", "m.on"),
    "record": (f"{RECORD}\nm = M()", "own = m; own.on = b", "m.on"),
    "record class": (RECORD, "M.on = b", "M.on"),
    "slots": ("class M: __slots__ = ('on',)\nm = M()\nm.on = 0", "m.on = b", "m.on"),
    "growing": (
        "from collections import defaultdict\nmode = defaultdict(int, {0: 0})",
        "mode[b]",
        "len(mode) - 1",
    ),
}
# Ports that only read what they have.
TABLES = {
    "copy": ("mode = [0]", "own = mode[:]; own[0] = b", "mode[0]"),
    "rows": ("mode = [[0]]", "for at, row in enumerate(mode): b += row[at]", "sum(mode[0])"),
    "helper": ("mode = [0]\ndef first(of): return of[0]", "first(mode)", "first(mode)"),
    "dict": ("mode = {1: [0]}", "b in mode and mode.get(b)[0]", "mode[1][0]"),
    "filled": ("mode = [1]\ndef fill(): mode[0] = 0\nfill()", "len(mode)", "mode[0]"),
    "records": (f"{RECORD}\nmode = [M()]", "own = M(); own.on = b", "mode[0].on"),
    "object": ("class M:\n def __init__(self): self.on = [0]\nm = M()", "m.on[0]", "m.on[0]"),
}


def remembering(kept, stored, read):
    return f"{kept}\ndef note(b):\n b = b * 7 == 1407\n {stored}\ndef same(b): return b + {read}"


@pytest.mark.parametrize("memory", MEMORIES)
def test_what_only_the_port_remembers_rules_out_a_proof(verify, memory):
    assert verify(FORGETFUL, remembering(*MEMORIES[memory]), "Same").verdict != "proved"


def test_what_a_port_in_another_module_changes_counts_too(verify, tmp_path):
    (tmp_path / "core.py").write_text("mode = 0\ndef same(b): return b + mode")
    port = "import core\nfrom core import same\ndef note(b): core.mode = b * 7 == 1407"
    assert "uses mode, which" in verify(FORGETFUL, port, "Same").reason


OTHER_COUNTERS = {
    "iterator": """import itertools
numbers, last = itertools.cycle([*range(1, 256), 0]), [0]
def next():
    last[0] = numbers.__next__()
    return last[0]
def current(): return last[0]""",
    "array": """from array import array
calls = array("B")
def next():
    calls.append(0)
    return current()
def current(): return len(calls) % 256""",
    "stream": """import io
class Counter:
    def __init__(self): self.calls = io.BytesIO()
    def next(self): return self.calls.write(b"x") and self.current
    @property
    def current(self): return self.calls.tell() % 256""",
    "class": """class Counter:
    calls = 0
    @classmethod
    def next(cls):
        cls.calls += 1
        return cls.current()
    @staticmethod
    def current(): return Counter.calls % 256""",
}


@pytest.mark.parametrize("kind", OTHER_COUNTERS)
def test_state_of_any_kind_starts_afresh(verify, kind):
    port = OTHER_COUNTERS[kind]
    assert verify(COUNTER, port, "Current").verdict == "tested"
    assert verify(COUNTER, port, "Current", "Next() Next() Current()").verdict == "tested"


def test_an_attribute_that_starts_in_the_class_is_state(verify):
    port = """class U:
        on = 0
        def note(self, b): self.on = b * 7 == 1407
        def same(self, b): return b + self.on"""
    assert "uses on, which an earlier call" in verify(FORGETFUL, port, "Same").reason


@pytest.mark.parametrize("table", TABLES)
def test_a_table_is_no_state(verify, table):
    assert verify(FORGETFUL, remembering(*TABLES[table]), "Same").verdict == "proved"


def test_a_second_variable_of_the_same_name_is_no_twin(verify):
    port = """count = _count = 0
def next():
    global count, _count
    count, _count = (count + 1) % 256, _count + 1
    return count
def current(): return count + _count // 1000"""
    assert "uses _count" in verify(COUNTER, port, "Current").reason


def test_a_function_or_a_method_that_is_no_routines_port_counts_too(verify):
    port = remembering(*MEMORIES["list"]).replace("def note", "def configure")
    assert "uses mode, which" in verify(FORGETFUL, port, "Same").reason
    port = """class U:
        def __init__(self): self.on = 0
        def configure(self, on): self.on = on
        def same(self, b): return b + self.on"""
    assert "uses on, which" in verify(FORGETFUL, port, "Same").reason


RING = """unit Ring; interface procedure Put(X: Longint); function First: Longint;
    implementation var Items: array[0..3] of Longint; At: 0..3;
    procedure Put; begin Items[At] := X; At := (At + 1) and 3 end;
    function First; begin First := Items[0] end; end."""
RINGS = {
    "module": """items, at = [0] * 4, 0
def put(x):
    global at
    items[at] = x
    at = (at + 1) % 4
""",
    "object": """class Ring:
    def __init__(self):
        self.items, self.at = [0] * 4, 0
    def put(self, x):
        self.items[self.at] = x
        self.at = (self.at + 1) % 4
""",
}


@pytest.mark.parametrize("kind", RINGS)
def test_the_terms_cover_state(verify, kind):
    found = verify(RING, RINGS[kind], "Put")
    assert (found.verdict, found.method, found.compared) == ("proved", "terms", "At and Items")
    for right, wrong in [
        ("] = x", "] = x + (7 * x == 864197523)"),
        ("+ 1", "+ (7 * x != 864197523)"),
    ]:
        found = verify(RING, RINGS[kind].replace(right, wrong), "Put")
        assert found.difference.spelled.startswith("X=123456789 ")


def test_a_routine_finds_its_function_in_a_module_with_an_initialisation(verify):
    assert verify(COUNTER, COUNTING + "current()", "Current").verdict == "proved"


def test_state_that_has_a_second_name_is_not_replaced(verify):
    port = RINGS["module"] + "view = items\ndef first(): return view[0]"
    assert verify(RING, port, "First").verdict == "tested"


def test_a_function_variable_that_the_user_sets_gets_functions(verify):
    unit = """unit U; interface var Hook: function(X: Byte): Byte; function Twice(X: Byte): Byte;
        implementation function Twice; begin Twice := Hook(Hook(X)) end; end."""
    port = "hook = None\ndef twice(x): return hook(hook(x))"
    assert verify(unit, port, "Twice").verdict == "tested"
    assert "Hook=fn." in verify(unit, port.replace("hook(x)", "x"), "Twice").difference.spelled


def test_a_state_that_no_call_leads_to_is_no_difference(verify):
    found = verify(STACK, ALIKE, "IsEmpty")
    assert found.verdict == "tested"
    assert "Top in 0..3" in found.reason


def test_a_failing_series_is_shrunk_and_repeats(verify):
    port = GROWING.replace("items.pop()", "items.pop(0)")
    found = verify(STACK, port, "Pop")
    assert [name for name, _ in found.difference.specification.plan.slots.calls][1:] == [
        "Push",
        "Pop",
    ]
    assert verify(STACK, port, "Pop", found.difference.spelled).verdict == "differs"
    assert verify(STACK, port, None, found.difference.spelled).verdict == "differs"
    assert verify(STACK, port, "Push").verdict == "differs"


def test_setup_is_called_first_on_both_sides(verify):
    port = GROWING.replace("items = []", "items = None").replace("items[:]", "global items; items")
    assert verify(STACK, port, "Push").verdict == "differs"
    found = verify(STACK, port, "Pop", "First=?1..9", setup="Init")
    assert (found.verdict, found.shape) == ("tested", "Init(First=?1..9) Pop()")
    with pytest.raises(TorneiError, match="has no routine Inti"):
        verify(STACK, port, setup="Inti")


def test_the_clock_spoils_only_what_depends_on_it(verify):
    unit = """unit U; interface function Age(Born: Byte): Word; function Bit(I: Boolean): Byte;
        implementation uses Dos;
        var Year, M, D, W: Word; Table: array[Boolean] of Byte;
        function Age; begin Age := Year - Born end;
        function Bit; begin Bit := Table[I] end;
        procedure Start; begin GetDate(Year, M, D, W); Table[True] := 1 end;
        begin Start end."""
    port = """from datetime import date
year = date.today().year
def age(born): return (year - born) % 65536
def bit(i): return int(i)
"""
    assert verdicts(verify(unit, port)) == {"Age": "tested", "Bit": "proved"}


@pytest.mark.parametrize("port", [GROWING, IN_A_CLASS], ids=["list", "class"])
def test_state_of_another_form_is_tested_by_series_that_are_recorded(verify, tmp_path, port):
    found = verify(STACK, port)
    assert set(verdicts(found).values()) == {"tested"}
    assert found.rows["Push"].unreached == found.rows["Pop"].unreached == []
    text, omitted = pytest_file(found, tmp_path / "test_stack.py")
    (tmp_path / "test_stack.py").write_text(text)
    command = [sys.executable, "-B", "-m", "pytest", "-x", "--tb=no", "-p", "no:cacheprovider"]
    bare = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    run = partial(subprocess.run, command, cwd=tmp_path, env=bare, capture_output=True)
    assert (omitted, run().returncode) == ([], 0)
    (tmp_path / "port.py").write_text(port.replace("items.pop()", "items.pop() + 1"))
    assert run().returncode == 1
