"""Makes the tests of one function: a table of cases, and a body that calls it and checks it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tornei.errors import TorneiError
from tornei.porting.examples import Example
from tornei.porting.literals import Speller
from tornei.porting.observing import Check, Observation, expectations, observe
from tornei.subjects.python.functions import Function
from tornei.translate import names
from tornei.translate.code import Lines, listed, suite

# The names that pytest or the file itself has a use for.
RESERVED = frozenset(
    {
        "capsys",
        "expected",
        "fresh_state",
        "monkeypatch",
        "near",
        "plain",
        "printed",
        "pytest",
        "request",
    }
)
Row = tuple[dict[str, str], str]  # The columns of one case, and a note on it.


@dataclass
class Test:
    name: str
    rows: list[Row]
    body: Lines
    fixtures: list[str] = field(default_factory=list)
    closing: Lines | None = None  # If it is given, the rows are one series, and this follows them.

    def lines(self, name: str) -> Lines:
        columns = [*self.rows[0][0]]
        cases = [
            (f"({listed(row.values())})," if columns[1:] else f"{listed(row.values()) or ()},")
            + f"  # {note}" * bool(note)
            for row, note in self.rows
        ]
        if len(self.rows) == 1 and self.closing is None:  # One case needs no table.
            row, note = self.rows[0]
            given = [f"# {note}"] * bool(note) + [f"{column} = {row[column]}" for column in row]
            return suite(f"def {name}({listed(self.fixtures)})", given + self.body)
        if self.closing is not None:
            loop = suite(f"for {listed(columns) or '_'} in calls", self.body)
            body = ["calls = [", *cases, "]", *loop, *self.closing]
            return suite(f"def {name}({listed(self.fixtures)})", body)
        table = [f'@pytest.mark.parametrize("{listed(columns)}", [', *cases, "])"]
        return table + suite(f"def {name}({listed([*columns, *self.fixtures])})", self.body)


class FunctionTests:
    def __init__(self, port: Function, examples: list[Example], spell: Speller) -> None:
        self._spell, self._name = spell, port.name.rpartition(":")[2]
        self._series = [example for example in examples if example.problem.plan.calls > 1]
        self._single = [example for example in examples if example.problem.plan.calls == 1]
        working = [seen for seen in map(observe, self._single) if seen.seen]
        if not working:
            raise TorneiError(f"{port.name} fails on every case, so its results have no form yet")
        self._model = max(working, key=lambda seen: len(seen.returns))
        self._is_plain = all(seen.is_plain for seen in working)
        spell.needs.update([] if self._is_plain else ["plain"])
        self._columns: dict[str, str] = {}
        for name in [*self._model.arguments, *self._model.globals]:
            self._columns[name] = names.unique(
                name, RESERVED, [spell.module], self._columns.values()
            )
        passed = listed(self._columns[name] for name in self._model.arguments)
        self._call = f"{spell.module}.{self._name}({passed})"
        self._opening = [
            f"{spell.module}.{own} = {self._columns[own]}" for own in self._model.globals
        ]

    def tests(self) -> Iterator[Test]:
        if ending := [example for example in self._single if example.pascal.has_ended]:
            yield self._of_results(ending)
        if stopping := [example for example in self._single if not example.pascal.has_ended]:
            yield self._of_errors(stopping)
        yield from (
            self._of_series(example) for example in self._series if example.pascal.has_ended
        )

    def _of_results(self, examples: list[Example]) -> Test:
        test, observable = self._table(self._name, examples), examples[0].problem.observable
        if observable.covers_effects and any(example.pascal.output for example in examples):
            test.body.append("assert capsys.readouterr().out == printed")
            test.fixtures.append("capsys")
            for example, (row, _) in zip(examples, test.rows, strict=True):
                row["printed"] = repr(example.pascal.output.removeprefix(observable.prompts))
        return test

    def _of_errors(self, examples: list[Example]) -> Test:
        rows = [
            (self._inputs(observe(example)), f"run-time error {example.pascal.error_code}")
            for example in examples
        ]
        raises = suite("with pytest.raises((Exception, SystemExit))", [self._call])
        return Test(f"{self._name}_stops", rows, self._opening + raises)

    def _of_series(self, series: Example) -> Test:
        calls = series.calls()
        test = self._table(f"{self._name}_in_series", calls)
        calls[-1].pascal.globals = series.pascal.globals
        at_end = expectations(calls[-1], self._model, self._model)
        test.closing = [
            self._assertion(check, self._spell(value))
            for check, value in at_end.items()
            if check.kind == "global"
        ]
        if series.pascal.output:
            test.closing.append(f"assert capsys.readouterr().out == {series.pascal.output!r}")
            test.fixtures.append("capsys")
        return test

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
        return Test(
            name, rows, self._opening + calling + [*map(self._assertion, checks, checks.values())]
        )

    def _assertion(self, check: Check, expected: str) -> str:
        places = {"returned": self._call, "parameter": self._columns.get(check.name, "")}
        value = (
            places.get(check.kind, f"{self._spell.module}.{check.name}") + ".value" * check.is_boxed
        )
        if check.start is not None:
            value += f"[{check.start}:]" * bool(check.start) + f"[:len({expected})]"
        return f"assert {value if self._is_plain else f'plain({value})'} == {expected}"
