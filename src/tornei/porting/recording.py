"""Writes what the Pascal gave as a pytest file, which needs neither the Pascal nor tornei."""

import keyword
import os
import re
from pathlib import Path
from textwrap import fill

from tornei.errors import TorneiError
from tornei.inputs.rows import as_lines
from tornei.porting import footprints, literals
from tornei.porting.examples import Example, examples_of
from tornei.porting.tables import RESERVED, FunctionTests, Row, Test
from tornei.proof.verdict import Pairing, Verdict
from tornei.subjects.loading import split
from tornei.subjects.python.functions import Function
from tornei.subjects.subject import Outcome, Subject
from tornei.translate import names
from tornei.translate.code import Lines, escaped
from tornei.translate.comments import LINE_LENGTH
from tornei.translate.formatting import laid_out

_FRESH_STATE = '''
@pytest.fixture(autouse=True)
def fresh_state(monkeypatch):
    """Start each case from the module's first state, as the Pascal started from its own."""
    for name, value in vars({module}).items():
        if not (name.startswith("__") or callable(value) or inspect.ismodule(value)):
            with contextlib.suppress(TypeError):
                monkeypatch.setattr({module}, name, copy.deepcopy(value))
'''
_NEAR = """
def near(value):
    return pytest.approx(value, rel={tolerance!r}, abs={least!r}, nan_ok=True)
"""
_RUN = """
def run(typed, folder):
    options = {"capture_output": True, "encoding": "utf-8", "cwd": folder, "timeout": 60}
    return subprocess.run([sys.executable, "-X", "utf8", *COMMAND], input=typed, **options)
"""
_FILES = '''
def put(files, folder):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def files_in(folder):
    """Return the files as DOS and Python can agree on them, in letter case and line ends."""
    return {
        path.relative_to(folder).as_posix().lower(): path.read_bytes().replace(b"\\r\\n", b"\\n")
        for path in folder.rglob("*")
        if path.is_file()
    }
'''
# ruff gives each element of a long list a line of its own.
_ELEMENT = r'(?:(?:near\()?-?\d[\d.e+-]*\)?|"\S{1,4}"),\n'
_ELEMENTS = re.compile(rf"^( +){_ELEMENT}(?:\1{_ELEMENT}){{8,}}", re.MULTILINE)


def pytest_file(found: Verdict | Pairing, path: Path) -> tuple[str, list[str]]:
    """Return the text of the file at `path`, and a remark on each thing that it leaves out."""
    rows = found.rows if isinstance(found, Pairing) else {found.left_subject: found}
    recorder, omitted = None, []
    for label, row in rows.items():
        try:
            if isinstance(row, str):
                raise TorneiError("it has no verdict")
            examples = _examples(row)
            recorder = recorder or _Recorder(examples[0], path)
            recorder.add(examples)
        except TorneiError as obstacle:
            omitted.append(f"{label} is not recorded: {obstacle}.")
    if not recorder or not recorder.tests:
        raise TorneiError("\n".join([f"{path} was not written", *omitted]))
    return _ELEMENTS.sub(_filled, laid_out(recorder.text(omitted))), omitted


def _filled(lines: re.Match[str]) -> str:
    margin, words = lines[1], " ".join(lines[0].split())
    return (
        fill(
            words,
            LINE_LENGTH,
            initial_indent=margin,
            subsequent_indent=margin,
            break_on_hyphens=False,
        )
        + "\n"
    )


def _examples(verdict: Verdict) -> list[Example]:
    found_at = [verdict.difference.specification] if verdict.difference else []
    asked = [*verdict.specifications, *found_at]
    if not asked or [side.is_python for side in asked[0].subjects] != [False, True]:
        raise TorneiError("only Pascal against Python can be recorded")
    examples = examples_of(verdict)
    hidden_inputs = (example.pascal.hidden_input for example in examples)
    pascal, port = asked[0].subjects
    recordable = None if port.is_call else f"{pascal.name} uses a file"
    if hidden := next((used for used in hidden_inputs if used and used != recordable), None):
        raise TorneiError(f"{hidden}, so its results would not repeat")
    if not examples:
        raise TorneiError("no case of it ends")
    return examples


def _files_after(run: Outcome) -> dict[str, bytes]:
    files = {**(run.files_read or {}), **(run.files or {})}
    kept = {name: content for name, content in files.items() if content is not None}
    return {name.lower(): content.replace(b"\r\n", b"\n") for name, content in kept.items()}


class _Recorder:
    def __init__(self, first: Example, path: Path) -> None:
        pascal, port = first.problem.specification.subjects
        if not port.spec:
            raise TorneiError(f"{port.name} cannot be imported by name")
        self._source, self._place = pascal.name.partition(":")[0], split(port.spec)[0]
        self._folder, self._tolerance = path.resolve().parent, first.problem.specification.tolerance
        self._command_line = port.command_line
        self._is_file = self._place.lower().endswith(".py")
        self._import = Path(self._place).stem if self._is_file else self._place
        is_usable = self._import.isidentifier() and not keyword.iskeyword(self._import)
        self._module = self._import if is_usable and self._import not in RESERVED else "port"
        self._spell = literals.Speller(self._module, getattr(port, "namespace", {}))
        self._magnitudes: list[float] = []
        self.tests: dict[str, Lines] = {}

    def add(self, examples: list[Example]) -> None:
        port = examples[0].problem.second.subject
        self._magnitudes.append(examples[0].problem.specification.magnitude)
        if isinstance(port, Function):
            self._add_function(port, examples)
        else:
            self._add_script(port, examples)

    def _add_test(self, test: Test) -> None:
        name = names.unique(f"test_{names.routine_name(test.name).rstrip('_')}", self.tests)
        self.tests[name] = test.lines(name)

    def _add_script(self, script: Subject, examples: list[Example]) -> None:
        if not examples[0].problem.observable.covers_effects:
            raise TorneiError("a script is recorded by its whole output, so leave out --results")
        if any(Path(word).is_absolute() for word in self._command_line):
            raise TorneiError("its tests run in a folder of their own, so give no full path")
        spell = self._spell
        spell.needs.add("run")
        has_files = any(example.pascal.files or example.pascal.files_read for example in examples)
        rows: list[Row] = []
        for example in examples:
            plan, run = example.problem.plan, example.pascal
            lines = as_lines([*map(str, plan.values(example.case))], plan.rows)
            typed = "".join(f"{line}\n" for line in lines)
            ending = "None" if run.error else str(run.exit_code)
            row = {"typed": spell(typed), "printed": spell(run.output), "exit_code": ending}
            if has_files:
                row |= {"files": spell(run.files_read or {}), "new_files": spell(_files_after(run))}
            rows.append((row, example.note))
        body = ["done = run(typed, tmp_path)", "assert done.stdout == printed"]
        if has_files:
            spell.needs.add("files")
            body = ["put(files, tmp_path)", *body, "assert files_in(tmp_path) == new_files"]
        is_fatal = any(example.pascal.error for example in examples)
        check = "done.returncode == exit_code"
        body.append(
            f"assert done.returncode if exit_code is None else {check}"
            if is_fatal
            else f"assert {check}"
        )
        self._add_test(Test(Path(script.name).stem, rows, body, ["tmp_path"]))

    def _add_function(self, port: Function, examples: list[Example]) -> None:
        plans = [example.problem.plan for example in examples]
        has_state = any(plan.series or (plan.call and plan.call.shared_globals) for plan in plans)
        if has_state or not all(own.name.isupper() for own in footprints.globals_of(port.function)):
            self._spell.needs.add("fresh_state")
        for test in FunctionTests(port, examples, self._spell).tests():
            self._add_test(test)

    def text(self, omitted: list[str]) -> str:
        needs = self._spell.needs
        least = min(filter(None, self._magnitudes), default=0.0) * self._tolerance
        helpers = {
            "Record": literals.RECORD,
            "plain": literals.PLAIN,
            "tied": literals.TIED,
            "near": _NEAR.format(tolerance=self._tolerance, least=float(f"{least:.1g}")),
            "fresh_state": _FRESH_STATE.format(module=self._module),
            "run": _RUN,
            "files": _FILES,
        }
        summary = f"What {self._source} gave, recorded as tests of {Path(self._place).name}."
        parts = [
            [f'"""{escaped(summary)}"""', *(f"# {escaped(remark)}" for remark in omitted)],
            *self._imports(),
            *([helpers[name]] for name in helpers if name in needs),
            *self.tests.values(),
        ]
        return "\n\n".join("\n".join(part) for part in parts if part) + "\n"

    def _imports(self) -> list[Lines]:
        needs, home = self._spell.needs, Path(self._place).resolve()
        standard = ["contextlib", "copy", "inspect"] * ("fresh_state" in needs)
        standard += ["io"] * ("io" in needs)
        froms = ["from enum import Enum"] * bool(needs & {"plain", "tied"})
        if "run" in needs:
            words = [
                f"Path(__file__).parent / {self._relative(home)!r}",
                *map(repr, self._command_line),
            ]
            script = f"COMMAND = [{', '.join(words)}]"
            return [
                ["import subprocess", "import sys", "from pathlib import Path"],
                ["import pytest"],
                [script],
            ]
        own = []
        if self._is_file and home.parent != self._folder:
            standard, froms = [*standard, "sys"], [*froms, "from pathlib import Path"]
            own.append(
                f"sys.path.insert(0, str(Path(__file__).parent / {self._relative(home.parent)!r}))"
            )
        if own or self._module != self._import:
            standard.append("importlib")
            own.append(f"{self._module} = importlib.import_module({self._import!r})")
        lines = [f"import {name}" for name in sorted(standard)] + froms
        return [lines, ["import pytest"], own or [f"import {self._module}"]]

    def _relative(self, path: Path) -> str:
        return Path(os.path.relpath(path, self._folder)).as_posix()
