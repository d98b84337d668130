"""What must hold for every built-in, whoever adds one."""

import contextlib
import itertools
import math
import re

import pytest

import tornei
from tornei.program import load_text
from tornei.runtime import extended
from tornei.runtime.errors import Halt, NotRun, PascalError
from tornei.runtime.library import UNIT_MODULES, find_unit

REALS = [0.0, -1.5, 1e300, math.inf, math.nan]
TEXTS = ["", "a.b\\%", "%*.*d;'0,.#E+0", "\0\xff\u2554"]
EDGES = {
    **dict.fromkeys(["Int64", "Longint"], (0, -1, 3, 2**31 - 1)),
    **dict.fromkeys(["Byte", "Word", "Cardinal", "QWord", "Integer", "Smallint"], (0, 1, 255)),
    **dict.fromkeys(["Single", "Double"], REALS),
    **dict.fromkeys(["Float", "Extended"], (*REALS, extended.parse("1e4000"))),
    **dict.fromkeys(["string", "AnsiString"], TEXTS),
    **dict.fromkeys(["TFloatFormat", "TReplaceFlags"], range(4)),
    "Char": ["\0", "\u2554"],
    "Boolean": [False, True],
    "PChar": [None],
    "array of Anything": [[], [-1, 2, 3], [1.5, "a", True]],
}
each_unit = pytest.mark.parametrize("name", UNIT_MODULES)


def edge_arguments(heading):
    """Every mixture of edge values, or none if a parameter has a type without any."""
    groups = re.findall(r"[(;] ?(var |const |out |)([\w, ]+)(?:: ([\w ]*\w))?", heading)
    choices = [
        EDGES.get(type_name, ())
        for mode, names, type_name in groups
        for _ in names.split(",")
        if mode != "out " or not type_name
    ]
    return itertools.product(*choices)


@each_unit
def test_any_arguments_give_a_result_or_a_run_time_error(name, make_host):
    called = 0
    for builtin in itertools.chain(*find_unit(name).routines.values()):
        for arguments in () if builtin.hidden else edge_arguments(builtin.heading):
            host = [make_host()] if builtin.needs_host else []
            # The engine turns Python's own errors of arithmetic into Pascal's.
            with contextlib.suppress(PascalError, Halt, NotRun, ArithmeticError, ValueError):
                builtin.function(*host, *arguments)
            called += 1
    assert called or not find_unit(name).routines


@each_unit
@pytest.mark.parametrize("dialect", ["tp7", "fpc"])
def test_the_checker_understands_every_heading(name, dialect):
    uses = "" if name == "system" else f"uses {name};"
    unit = find_unit(name)
    for routine in [*unit.routines, *unit.variables]:
        with pytest.raises(tornei.CompileError) as raised:
            load_text(f"{uses} begin {routine}(1, 2, 3, 4, 5, 6, 7) end.", dialect=dialect)
        assert "<library>" not in str(raised.value)
