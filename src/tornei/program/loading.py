"""Loads a Program from a file, with its units and includes."""

from collections.abc import Iterable, Mapping
from functools import partial
from os import PathLike
from pathlib import Path

from tornei.errors import TorneiError
from tornei.program.finding import Finder
from tornei.program.running import Program
from tornei.runtime.dialect import DIALECTS
from tornei.semantics.modules import check
from tornei.syntax.source import Source, read_source

FilePath = str | PathLike[str]


def load(
    path: FilePath,
    *,
    dialect: str | None = None,
    encoding: str | None = None,
    constants: Mapping[str, object] | None = None,
    allow: Iterable[FilePath] = (),
    units: Iterable[FilePath] = (),
) -> Program:
    """Compile a Pascal program or unit, or raise CompileError.

    `dialect` is a name such as "fpc"; by default it is tp7 unless the source needs another.
    `constants` replaces the values of constants, by name. The program may use the files under its
    own folder, the current folder and those in `allow`. Units and includes are also looked for in
    the folders of `units`.
    """
    source = read_source(Path(path), encoding)
    return _compiled(source, dialect, constants or {}, encoding, _folders(allow), _folders(units))


def load_text(
    text: str, *, dialect: str | None = None, constants: Mapping[str, object] | None = None
) -> Program:
    """Compile Pascal that is given as text, as if it were a file in the current folder."""
    return _compiled(Source.from_text(text), dialect, constants or {})


def _folders(given: FilePath | Iterable[FilePath]) -> tuple[Path, ...]:
    return (Path(given),) if isinstance(given, str | PathLike) else tuple(map(Path, given))


def _compiled(
    source: Source,
    dialect: str | None,
    constants: Mapping[str, object],
    encoding: str | None = None,
    allowed: tuple[Path, ...] = (),
    units: tuple[Path, ...] = (),
) -> Program:
    if dialect is not None and dialect not in DIALECTS:
        raise TorneiError(f"There is no dialect {dialect!r}: choose {' or '.join(DIALECTS)}.")
    folder = (source.path.parent if source.path else Path()).resolve()
    finder = Finder(folder, units, allowed, encoding)
    checker = partial(check, source, finder, dialect)
    return Program(checker, folder, allowed, constants, finder)
