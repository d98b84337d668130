"""Varies the data files that two programs read, so that they do not agree on one file by luck.

A variant has other numbers, words or records, or more or fewer of them. It counts only if the
Pascal takes it as it took the user's file: to the end, with no error and no overflow.
"""

import re
from codecs import BOM_UTF8
from contextlib import suppress
from random import Random
from typing import NamedTuple, cast

from tornei.errors import TorneiError
from tornei.inputs.plan import Case
from tornei.ir import types
from tornei.proof.budget import Budget
from tornei.proof.observables import Status
from tornei.proof.problem import EquivalenceProblem
from tornei.proof.specification import Specification
from tornei.runtime.errors import PascalError
from tornei.subjects.given_files import GivenFile
from tornei.subjects.pascal.programs import ProgramSubject
from tornei.subjects.pascal.tracking import cells

_MOST_VARIANTS = 300
_STEPS_OF_A_VARIANT = 50_000  # Finding and opening the files of four runs takes most of its time.
_USUAL_NUMBERS = (0, 1, 2, -1, -7, 9, 10, 99, 100, 255, 1000)
_NUMBER = re.compile(rb"(?<![^\s,;])-?\d{1,18}(?=(\.\d+)?(?![^\s,;]))")
_WORD = re.compile(rb"[A-Za-z]+")

Records = list[bytes]  # The lines of a text with their ends, or the records of a typed file.


class Variant(NamedTuple):
    records: Records
    reads: int  # How many values the Pascal takes from text in a run on it.


class Finding(NamedTuple):
    name: str
    file: GivenFile
    case: Case


class FileSearch:
    def __init__(self, specification: Specification, budget: Budget) -> None:
        self._problem, self._budget = EquivalenceProblem(specification, budget), budget
        self._pascal = cast(ProgramSubject, specification.subjects[0])
        self._random = Random(specification.plan.seed)
        constants = [value for runner in self._problem.runners for value in runner.constants()]
        near = (n + step for n in constants if type(n) is int for step in (-1, 0, 1))
        self._numbers = sorted({*_USUAL_NUMBERS, *near})
        texts = (text.encode() for text in constants if type(text) is str)
        self._words = sorted(filter(_WORD.fullmatch, {*texts, b"a", b"Z"}))
        self.agreed: dict[str, int] = {}  # For each file, on how many of its variants.

    def unreached(self) -> list[str]:
        return [*self._problem.first.unreached().values()]

    def difference(self, samples: int) -> Finding | None:
        ended = [runs for runs in self._problem.first_runs if runs.have_ended]
        files = {
            name: (content, runs.case)
            for runs in reversed(ended)
            for name, content in sorted((runs.outcomes[0].files_read or {}).items())
        }
        try:
            for left, (name, (content, case)) in enumerate(files.items(), -len(files)):
                budget = self._budget.part(1 / -left)
                found = self._search(name, content, case, min(samples, _MOST_VARIANTS), budget)
                if found is not None:
                    return Finding(name, GivenFile.kept(name, found), case)
                self._pascal.given_files.clear()
        finally:
            self._pascal.given_files.clear()
        return None

    def _search(
        self, name: str, content: bytes, case: Case, count: int, budget: Budget
    ) -> bytes | None:
        element = self._record_type(content)
        records = self._records(content, element)
        variants, seen = [Variant(records, self._reads(name, records, case))], {content}
        for _ in range(count if records else 0):
            parent = self._random.choice(variants)
            records = self._changed(parent.records, element)
            if budget.is_spent or (joined := b"".join(records)) in seen:
                continue
            seen.add(joined)
            status, variant = self._judged(name, parent, records, case)
            if status is Status.DIFFER:
                return b"".join(self._shortest(name, variant, case).records)
            if status is Status.AGREE:
                variants.append(variant)
                self.agreed[name] = len(variants) - 1
        return None

    def _judged(
        self, name: str, parent: Variant, records: Records, case: Case
    ) -> tuple[Status, Variant]:
        variant, problem = Variant(records, self._reads(name, records, case)), self._problem
        if not _is_read_alike(parent, variant) or problem.first.overflows(case):
            return Status.EXCLUDED, variant
        status, *runs = problem.attempt(case)
        # A side that reaches the user's own file by its full path has not seen the variant.
        is_seen = all((run.files_read or {}).get(name) == b"".join(records) for run in runs)
        return status if is_seen and runs[0].has_ended else Status.EXCLUDED, variant

    def _shortest(self, name: str, variant: Variant, case: Case) -> Variant:
        budget = self._budget.part(0.5, at_least=0.5, at_most=2)
        width = len(variant.records) // 2
        while width and not budget.is_spent:
            records = variant.records
            cuts = (_without(records, start, width) for start in range(0, len(records), width))
            shorter = (
                self._judged(name, variant, cut, case)
                for cut in cuts
                if 0 < len(cut) < len(records) and not budget.is_spent
            )
            found = next((one for status, one in shorter if status is Status.DIFFER), None)
            variant, width = (found, width) if found else (variant, width // 2)
        return variant

    def _reads(self, name: str, records: Records, case: Case) -> int:
        """Put the variant in place for both sides, and count what the Pascal reads of it."""
        self._pascal.given_files[name] = GivenFile(b"".join(records))
        probe = self._pascal.probe_types(entries := self._problem.plan.filled(case).entries)
        self._budget.meter.steps += _STEPS_OF_A_VARIANT + probe.steps_taken
        return probe.reads - len(entries)

    def _record_type(self, content: bytes) -> types.Type | None:
        """Return the type of a binary file's records, or None if it is text."""
        kinds = {getattr(node, "type", None): None for node in self._pascal.nodes}
        layouts = self._pascal.program.tree.layouts
        elements = [kind.element or types.BYTE for kind in kinds if isinstance(kind, types.File)]
        fitting = [kind for kind in elements if not len(content) % (layouts[kind].size or 1)]
        is_text = any(isinstance(kind, types.Text) for kind in kinds) and b"\0" not in content
        return None if is_text else max(fitting, key=lambda kind: layouts[kind].size, default=None)

    def _records(self, content: bytes, element: types.Type | None) -> Records:
        if element is None:
            return content.splitlines(keepends=True)
        size = self._pascal.program.tree.layouts[element].size or 1
        return [content[start : start + size] for start in range(0, len(content), size)]

    def _changed(self, records: Records, element: types.Type | None) -> Records:
        """Drop, repeat or move a record, or change a value in one."""
        random = self._random
        if element is None and _has_a_heading(records):
            return [records[0], *self._changed(records[1:], element)]
        at, other = (random.randrange(len(records) or 1) for _ in range(2))
        is_open = element is None and not b"".join(records[-1:]).endswith(b"\n")
        can_move = bool(records) and not (is_open and at == len(records) - 1)
        match random.randrange(6):
            case 0:
                return _without(records, at, 1)
            case 1 if can_move:
                return _recounted(records, [*records[:other], records[at], *records[other:]])
            case 2 if can_move:
                rest = records[:at] + records[at + 1 :]
                other = min(other, len(rest) - is_open)
                return [*rest[:other], records[at], *rest[other:]]
        edited = [
            self._edited_record(record, element) if element else self._edited_line(record, records)
            for record in records[at : at + 1]
        ]
        return records[:at] + edited + records[at + 1 :]

    def _edited_line(self, line: bytes, lines: Records) -> bytes:
        choice = self._random.choice
        if not (found := [*_NUMBER.finditer(line), *_WORD.finditer(line)]):
            return line
        old = choice(found)
        others = old.re.findall(choice(lines)) if old.re is _WORD else []
        if old.re is _WORD:
            new = choice([old[0].swapcase(), old[0][:1], choice(self._words), *others[:2]])
        else:
            ties = [int(number[0]) for number in _NUMBER.finditer(choice(lines))]
            new = b"%d" % self._other_number(int(old[0]), ties)
        return line[: old.start()] + new + line[old.end() :]

    def _edited_record(self, record: bytes, element: types.Type) -> bytes:
        layout = self._pascal.program.tree.layouts[element]
        with suppress(TorneiError, PascalError):  # Such as a pointer, which has no bytes to give.
            whole = [layout.unpack(record)]
            places = [*cells(whole, types.OpenArray(element))]
            if numbers := [one for one in places if isinstance(one[2], types.Integer | types.Real)]:
                container, key, kind, _ = self._random.choice(numbers)
                new = self._other_number(container[key], [])
                if not isinstance(kind, types.Integer) or kind.low <= new <= kind.high:
                    container[key] = float(new) if isinstance(kind, types.Real) else new
                    return bytes(layout.pack(whole[0]))
        return record

    def _other_number(self, old: float, ties: list[int]) -> float:
        choice = self._random.choice
        return choice([old + 1, old - 1, choice(self._numbers), choice(self._numbers), *ties[:1]])


def _has_a_heading(lines: Records) -> bool:
    """Tell whether the first line must stay first: it names the columns, or marks the encoding."""
    has_numbers = [bool(_NUMBER.search(line)) for line in lines[:2]]
    return has_numbers == [False, True] or b"".join(lines[:1]).startswith(BOM_UTF8)


def _is_read_alike(parent: Variant, variant: Variant) -> bool:
    """Tell whether the reading kept in step with the file, as it does not if a count is wrong."""
    more_reads = variant.reads - parent.reads
    if more_records := len(variant.records) - len(parent.records):
        return more_reads * more_records > 0 or parent.reads <= 0
    return more_reads in (0, sum(map(len, variant.records)) - sum(map(len, parent.records)))


def _without(records: Records, start: int, count: int) -> Records:
    return _recounted(records, records[:start] + records[start + count :])


def _recounted(old: Records, new: Records) -> Records:
    """Keep a first line true, if it says how many follow."""
    count = b"%d" % (len(old) - 1)
    if not old or old[0].strip() != count:
        return new
    return [old[0].replace(count, b"%d" % (len(new) - 1)), *new[1:]] if new[:1] == old[:1] else old
