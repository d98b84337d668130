"""However a run is watched, it prints the same, and no item is used behind the probe's back."""

import shutil
from operator import eq, gt, lt

import pytest
from language.test_programs import cases

import tornei
from tornei.emit.probe import EQUAL, GREATER, LESS, Instruments
from tornei.emit.writer import OutOfBounds
from tornei.ir import types
from tornei.program.execution import PlainRun
from tornei.program.running import _camera
from tornei.runtime.console import captured_console
from tornei.runtime.memory import Tracked
from tornei.runtime.memory.scalars import untracked
from tornei.runtime.sets import is_member

WAYS = [
    Instruments(items=True, every_comparison=True, notes=True, steps=True),
    Instruments(items=True, stores=True, branches=True, count=True),
]
UNWATCHABLE = {"compile error", "not run"}


class Sealed(Tracked):
    """Python can do nothing with it but copy it, so any other use raises."""

    def __init__(self, value):
        self.value = value

    def plain(self):
        return self.value

    __eq__ = __ne__ = __bool__ = __hash__ = __format__ = __str__ = None


class Sealing:
    """A probe that makes an item of all that is read or stored."""

    step_budget = 10**9
    depth = 0

    def allowance(self):
        return iter([True] * min(self.step_budget, 100_000))

    item = Sealed

    def compare(self, site, operator, left, right):
        outcomes = {LESS: lt, EQUAL: eq, GREATER: gt}
        a, b = untracked(left), untracked(right)
        return any(operator & bit and test(a, b) for bit, test in outcomes.items())

    def member(self, site, element, members):
        value = untracked(element)
        return is_member(ord(value) if isinstance(value, str) else value, members)

    def plain(self, site, value):
        return untracked(value)

    def convert(self, site, value, convert):
        return convert(untracked(value))

    def read(self, site, file, read):
        return Sealed(read())

    def write(self, site, file, value, spell):
        file.write(spell(untracked(value)))

    def enter(self, site):
        self.depth += 1

    def leave(self):
        self.depth -= 1
        assert self.depth >= 0

    def declare(self, site, value):
        return value

    def store(self, site, container, key, value):
        target = getattr(self.sites[site].node, "target", None)
        simple = target and isinstance(target.type, types.Simple)
        return Sealed(untracked(value)) if simple else value

    def reach(self, _):
        pass

    select = plain
    note = tallied = reach


def runnable():
    for case in cases("fpc"):
        path, _, expected = case.values
        if path.parent.name != "limits" and UNWATCHABLE.isdisjoint(expected):
            yield pytest.param(path, expected, id=case.id)


@pytest.mark.parametrize(("path", "expected"), list(runnable()))
def test_a_watched_run_is_the_plain_run(path, expected, tmp_path, monkeypatch):
    for number, instruments in enumerate(WAYS):
        folder = tmp_path / str(number)
        folder.mkdir()
        if (beside := path.parent / "beside").exists():
            shutil.copytree(beside, folder, dirs_exist_ok=True)
        monkeypatch.chdir(folder)
        program = tornei.load(shutil.copy(path, folder), dialect="fpc")
        host, probe = program.host(captured_console(expected.get("input", ""))), Sealing()
        probe.sites = program.compiled(instruments).sites
        program.execute(host, instruments, probe)
        assert host.captured_output() == expected.get("output", "")
        assert host.exit_code == int(expected.get("exit code", 0))


@pytest.mark.parametrize(("path", "expected"), list(runnable()))
def test_the_code_that_reaches_neighbours_does_all_else_alike(
    path, expected, tmp_path, monkeypatch
):
    if (beside := path.parent / "beside").exists():
        shutil.copytree(beside, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    program = tornei.load(shutil.copy(path, tmp_path), dialect="fpc")
    console = captured_console(expected.get("input", ""))
    slow = program.compiled(out_of_bounds=OutOfBounds.REACH_NEIGHBOURS)
    ended = PlainRun(program.host, console, program.disk(), _camera)
    ended.run(slow, None)
    assert console.screen.captured() == expected.get("output", "")
    assert ended.host.exit_code == int(expected.get("exit code", 0))
