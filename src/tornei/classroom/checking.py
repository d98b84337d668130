"""`check`: from paths to a roll, which can be printed and saved."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

from tornei.classroom import formats, rows, table
from tornei.classroom.dissent import doubt_dissenters
from tornei.classroom.doubts import parse_lapse
from tornei.classroom.exercises import Call, ModelProgram, exercise_of
from tornei.classroom.files import file_of, find_files, is_python
from tornei.classroom.options import TIME_LIMIT, Options, parse_meaning, parse_range
from tornei.classroom.workers import rows_of
from tornei.program import load_text
from tornei.proof.budget import Progress
from tornei.proof.selection import Selection
from tornei.saving import save
from tornei.syntax.source import decode

FilePath = str | PathLike[str]
_PROVERS = (
    "tornei.proof.precedents",
    "tornei.symbolic.deciders.smt",
    "tornei.symbolic.deciders.vectors",
)


@dataclass(repr=False)
class Roll(rows.Roll):
    """`print` gives the table, and `save` writes .html, .csv or .json."""

    def __str__(self) -> str:
        return table.as_table(self)

    def save(self, path: FilePath) -> None:
        save(Path(path), formats.writer_for(Path(path))(self))


def check(
    paths: FilePath | Iterable[FilePath],
    expect: object = None,
    *,
    values: str | range | tuple[float, float] | None = None,
    python: bool = False,
    input: str | None = None,
    results: str | int | None = None,
    track: str | Iterable[str] = (),
    distinct: bool = False,
    means: str | Iterable[str] = (),
    accept: str | Iterable[str] = (),
    seed: int = 0,
    timeout: float = TIME_LIMIT,
    progress: Progress | None = None,
    **loading: Any,
) -> Roll:
    """Give a row for each program under the paths. `timeout` is for each file.

    `expect` is a goal such as "max" or "sort", any subject, or a .csv file of cases. Without it
    nothing runs. `values` is the range of the data, and `python` takes a folder's .py files too.
    """
    named = list(map(Path, [paths] if isinstance(paths, str | PathLike) else paths))
    options = Options(
        expect,
        None if values is None else parse_range(values),
        input,
        None if results is None else Selection.parse(str(results)),
        _one_or_more(track),
        distinct,
        seed,
        timeout,
        loading,
        dict(map(parse_meaning, _one_or_more(means))),
        frozenset(map(parse_lapse, _one_or_more(accept))),
    )
    files = [
        file
        for file in find_files(named, python=python)
        if file in named or not _is_the_python_model(file, expect)
    ]
    exercise = None if expect is None else exercise_of(options)
    roll = Roll(exercise.name if exercise else None)
    # What loads on first use, as the parser and chardet's tables do, is then in every process.
    load_text(decode(b"begin Writeln end."), dialect=loading.get("dialect"))
    for module in _PROVERS if files[2:] and isinstance(exercise, Call | ModelProgram) else ():
        import_module(module)
    found = {}
    with closing(rows_of(files, options)) as finished:
        for index, row in finished:
            row.file, found[index] = str(files[index]), row
            if progress:
                progress("programs", len(found), len(files))
    roll.rows = [found[index] for index in range(len(files))]
    doubt_dissenters(roll.rows)
    return roll


def _one_or_more(texts: str | Iterable[str]) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(texts)


def _is_the_python_model(file: Path, expect: object) -> bool:
    if not isinstance(expect, str | PathLike) or not is_python(file):
        return False
    return file.resolve() == file_of(Path(expect)).resolve()
