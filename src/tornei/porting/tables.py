"""Makes the tests of one function: a table of cases, and a body that calls it and checks it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import cast

from tornei.errors import TorneiError
from tornei.porting.examples import Example
from tornei.porting.literals import Speller, plain, shaped
from tornei.porting.observing import Check, Observation, expectations, observe, observe_in_turn
from tornei.subjects.python.classes import CONSTRUCTOR, needs_arguments
from tornei.subjects.python.functions import CallRunner, Function
from tornei.translate import names
from tornei.translate.code import Lines, listed, suite
from tornei.turbo import Ref

# The names that pytest or the file itself has a use for.
RESERVED = frozenset(
    {
        "capsys",
        "expected",
        "fresh_state",
        "io",
        "monkeypatch",
        "near",
        "plain",
        "printed",
        "pytest",
        "request",
        "tied",
    }
)
_HOLDER = "unit"  # The object, where a port keeps the state in a class.
Row = tuple[dict[str, str], str]  # The columns of one case, and a note on it.


@dataclass
class Test:
    name: str
    rows: list[Row]
    body: Lines
    fixtures: list[str] = field(default_factory=list)

    def lines(self, name: str) -> Lines:
        columns = [*self.rows[0][0]]
        cases = [
            (f"({listed(row.values())})," if columns[1:] else f"{listed(row.values()) or ()},")
            + f"  # {note}" * bool(note)
            for row, note in {str(row): (row, note) for row, note in self.rows}.values()
        ]
        if len(cases) == 1:  # One case needs no table.
            row, note = self.rows[-1]
            given = [f"# {note}"] * bool(note) + [f"{column} = {row[column]}" for column in row]
            return suite(f"def {name}({listed(self.fixtures)})", given + self.body)
        table = [f'@pytest.mark.parametrize("{listed(columns)}", [', *cases, "])"]
        return table + suite(f"def {name}({listed([*columns, *self.fixtures])})", self.body)


class FunctionTests:
    def __init__(self, port: Function, examples: list[Example], spell: Speller) -> None:
        self._spell, self._port, self._name = spell, port, port.name.rpartition(":")[2]
        self._series = [example for example in examples if example.problem.plan.series]
        self._single = [example for example in examples if not example.problem.plan.series]
        self._owner, self._making = spell.module, Lines()
        if port.holder is not None:
            self._owner, self._name = _HOLDER, self._name.rpartition(".")[2]
            self._class = f"{spell.module}.{type(port.holder).__name__}"
            self._making = [f"{_HOLDER} = {self._class}()"]
            self._single = [] if needs_arguments(type(port.holder)) else self._single
        self._elaborate: set[Check] = set()
        if self._single:
            self._learn_the_form()

    def _learn_the_form(self) -> None:
        working = [seen for seen in map(observe, self._single) if seen.seen]
        if not working:
            cause = "fails on every case, so its results have no form yet"
            raise TorneiError(f"{self._port.name} {cause}")
        self._model = max(working, key=lambda seen: len(seen.returns))
        self._note_the_forms(working)
        self._columns: dict[str, str] = {}
        for name in [*self._model.arguments, *self._model.globals]:
            self._columns[name] = names.unique(
                name, RESERVED, [self._owner], self._columns.values()
            )
        passed = listed(self._columns[name] for name in self._model.arguments)
        self._call = f"{self._owner}.{self._name}({passed})"
        self._opening = self._making + [
            f"{self._owner}.{own} = {self._columns[own]}" for own in self._model.globals
        ]

    def _note_the_forms(self, working: list[Observation]) -> None:
        self._elaborate.update(*(seen.elaborate for seen in working))

    def tests(self) -> Iterator[Test]:
        if ending := [example for example in self._single if example.pascal.has_ended]:
            yield self._of_results(ending)
        if stopping := [example for example in self._single if not example.pascal.has_ended]:
            yield self._of_errors(stopping)
        yield from (self._of_series(series) for series in self._series if series.pascal.has_ended)

    def _of_results(self, examples: list[Example]) -> Test:
        test, observable = self._table(self._name, examples), examples[0].problem.observable
        if observable.covers_effects and any(example.pascal.output for example in examples):
            test.body.append("assert capsys.readouterr().out == printed")
            test.fixtures.append("capsys")
            for example, (row, _) in zip(examples, test.rows, strict=True):
                row["printed"] = self._spell(example.pascal.output.removeprefix(observable.prompts))
        return test

    def _of_errors(self, examples: list[Example]) -> Test:
        rows = [
            (self._inputs(observe(example)), f"run-time error {example.pascal.error_code}")
            for example in examples
        ]
        raises = suite("with pytest.raises((Exception, SystemExit))", [self._call])
        return Test(f"{self._name.strip('_')}_stops", rows, self._opening + raises)

    def _of_series(self, series: Example) -> Test:
        """Write a series out, call by call. The variables of the port are checked at its end."""
        calls, runner = series.calls(), series.problem.second
        observed = observe_in_turn(series, calls)
        self._note_the_forms(observed)
        body = [line for pair in zip(calls, observed, strict=True) for line in self._step(*pair)]
        body = body if body[0].startswith(f"{_HOLDER} = ") else self._making + body
        assert isinstance(runner, CallRunner)
        for name, value in zip(runner.shared_globals, series.pascal.globals or (), strict=False):
            own = self._port.variables[name]
            check = Check("global", name, isinstance(own, Ref))
            like = plain(own.value if check.is_boxed else own)
            self._elaborate.update([] if isinstance(own, int | float | str) else [check])
            expected = self._spell(shaped(value, like, runner.plan.code_page))
            body.append(self._assertion(check, expected, "", {}))
        if printed := series.pascal.output:
            body.append(f"assert capsys.readouterr().out == {self._spell(printed)}")
        fixtures = ["capsys"] * bool(printed)
        return Test(f"{self._name.strip('_')}_in_series", [({}, series.note)], body, fixtures)

    def _step(self, call: Example, seen: Observation) -> Lines:
        expected = expectations(call, seen, seen) if seen.seen else {}
        kept = [check.name for check in expected if check.kind == "parameter"]
        held = {name: names.unique(name, RESERVED, [self._owner]) for name in kept}
        spelled = {name: self._spell(value) for name, value in seen.arguments.items()}
        function = cast(Function, call.problem.second.subject).function
        own = getattr(function, "__name__", self._name)
        owner = _HOLDER if hasattr(function, "__self__") else self._spell.module
        passed = listed(held.get(name, spelled[name]) for name in spelled)
        made = f"{_HOLDER} = {self._class}" if own == CONSTRUCTOR else f"{owner}.{own}"
        lines = [f"{held[name]} = {spelled[name]}" for name in held]
        lines += [] if Check("returned") in expected else [f"{made}({passed})"]
        return lines + [
            self._assertion(check, self._spell(value), f"{made}({passed})", held)
            for check, value in expected.items()
        ]

    def _inputs(self, seen: Observation) -> dict[str, str]:
        given = seen.arguments | seen.globals
        return {self._columns[name]: self._spell(value) for name, value in given.items()}

    def _table(self, name: str, examples: list[Example]) -> Test:
        rows, checks = list[Row](), dict[Check, str]()
        for example in examples:
            expected = expectations(example, seen := observe(example), self._model)
            for check in expected:
                wanted = f"new_{check.name}" if check.name else "expected"
                checks.setdefault(
                    check, names.unique(wanted, self._columns.values(), checks.values())
                )
            outputs = {checks[check]: self._spell(value) for check, value in expected.items()}
            rows.append((self._inputs(seen) | outputs, example.note))
        calling = [] if Check("returned") in checks else [self._call]
        assertions = [self._assertion(*pair, self._call, self._columns) for pair in checks.items()]
        return Test(name, rows, self._opening + calling + assertions)

    def _assertion(self, check: Check, expected: str, call: str, held: dict[str, str]) -> str:
        places = {"returned": call, "parameter": held.get(check.name, "")}
        value = places.get(check.kind, f"{self._owner}.{check.name}") + ".value" * check.is_boxed
        if check.start is not None:
            value += f"[{check.start}:]" * bool(check.start) + f"[:len({expected})]"
        if check in self._elaborate and expected != "None":
            self._spell.needs.add("plain")
            value = f"plain({value})"
        return f"assert {value} {'is' if expected == 'None' else '=='} {expected}"
