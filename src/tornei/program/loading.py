"""From a file, and the units and includes beside it, to a Program."""

from collections.abc import Iterable, Mapping
from functools import partial
from os import PathLike
from pathlib import Path

from tornei.errors import TorneiError
from tornei.program.running import Program
from tornei.runtime.dialect import DIALECTS
from tornei.runtime.files import Disk
from tornei.semantics.modules import check
from tornei.syntax.source import Source, Span, read_source

FilePath = str | PathLike[str]


def load(
    path: FilePath,
    *,
    dialect: str | None = None,
    encoding: str | None = None,
    constants: Mapping[str, object] | None = None,
    allow: Iterable[FilePath] = (),
) -> Program:
    """Compile a Pascal program or unit, or raise CompileError.

    `dialect` is "tp7" or "fpc"; by default it is tp7 unless the source needs Free Pascal.
    `constants` replaces the values of constants, by name. The program may use the files under its
    own folder, the current folder and those in `allow`.
    """
    source = read_source(Path(path), encoding)
    return _compiled(source, dialect, encoding, tuple(map(Path, allow)), constants or {})


def load_text(
    text: str, *, dialect: str | None = None, constants: Mapping[str, object] | None = None
) -> Program:
    """Compile Pascal that is given as text, as if it were a file in the current folder."""
    return _compiled(Source.from_text(text), dialect, None, (), constants or {})


def _compiled(
    source: Source,
    dialect: str | None,
    encoding: str | None,
    allowed: tuple[Path, ...],
    constants: Mapping[str, object],
) -> Program:
    if dialect is not None and dialect not in DIALECTS:
        raise TorneiError(f"There is no dialect {dialect!r}: choose {' or '.join(DIALECTS)}.")
    folder = (source.path.parent if source.path else Path()).resolve()
    find = partial(_find, folder, allowed, encoding)
    recompile = partial(_compiled, source, dialect, encoding, allowed)
    return Program(check(source, find, dialect, constants), folder, allowed, constants, recompile)


def _find(
    folder: Path, allowed: tuple[Path, ...], encoding: str | None, names: list[str], wanted_at: Span
) -> Source | None:
    """A unit or an include: beside the file that names it, or else beside the program."""
    wanting = wanted_at.source.path
    disks = [Disk(wanting.resolve().parent, (folder, *allowed))] if wanting else []
    for disk in [*disks, Disk(folder, allowed)]:
        for name in names:
            if (path := disk.find(name)) and disk.permits(path):
                here = Path.cwd()
                return read_source(
                    path.relative_to(here) if path.is_relative_to(here) else path, encoding
                )
    return None
