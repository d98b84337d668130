"""Loads a Program from a file, with its units and includes."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import cast

from tornei.errors import TorneiError
from tornei.program.finding import Finder
from tornei.program.running import Program
from tornei.program.users import programs_using
from tornei.runtime.dialect import DIALECTS
from tornei.semantics.modules import check
from tornei.syntax.source import Source, read_source

FilePath = str | PathLike[str]
Port = FilePath | ModuleType | Mapping[str, Callable[..., object]]
_MOST_USERS = 3  # Each is compiled to see how it reads the unit.


def load(
    path: FilePath,
    *,
    dialect: str | None = None,
    encoding: str | None = None,
    constants: Mapping[str, object] | None = None,
    allow: Iterable[FilePath] = (),
    units: Iterable[FilePath] = (),
    replace: Port | Iterable[Port] = (),
) -> Program:
    """Compile a Pascal program or unit, or raise CompileError.

    `dialect` is a name such as "fpc"; by default it is tp7 unless the source needs another.
    `constants` replaces the values of constants, by name. The program may use the files under its
    own folder, the current folder and those in `allow`. Units and includes are also looked for in
    the folders of `units`. `replace` is a Python file, a module or a dict of functions by name, or
    several of these: the functions stand in for the routines of the same names.
    """
    source = read_source(Path(path), encoding)
    compiled = partial(_compiled, encoding=encoding, allowed=_folders(allow), units=_folders(units))
    program = compiled(source, dialect, constants or {})
    if program.is_unit and not dialect and (user := _user_of(program, compiled)):
        program = compiled(source, user.dialect.name, constants or {}, user=user)
    return _with_stand_ins(program, replace)


def _user_of(unit: Program, compiled: Callable[..., Program]) -> Program | None:
    """Return a program beside a unit that reads it in another way, if all that use it agree."""
    users = []
    for path in programs_using(unit.path)[:_MOST_USERS]:
        with suppress(TorneiError):
            users.append(compiled(read_source(path), None, {}))
    ways = {user.way_of_reading for user in users}
    return users[0] if len(ways) == 1 and unit.way_of_reading not in ways else None


def _with_stand_ins(program: Program, replace: Port | Iterable[Port]) -> Program:
    is_single = isinstance(replace, str | PathLike | ModuleType | Mapping)
    if not (
        ports := cast(list[Port], [replace] if is_single else [*cast(Iterable[Port], replace)])
    ):
        return program
    from tornei.porting.standing_in import StandIns  # It needs all that `verify` does.

    return program.revised(StandIns(program, ports))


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
    user: Program | None = None,
) -> Program:
    if dialect is not None and dialect not in DIALECTS:
        raise TorneiError(f"there is no dialect {dialect!r}: choose {' or '.join(DIALECTS)}")
    folder = (source.path.parent if source.path else Path()).resolve()
    finder = Finder(folder, units, allowed, encoding)
    checker = partial(check, source, finder, dialect, mode=user.way_of_reading[1] if user else None)
    if user:
        way = " in mode ".join(filter(None, user.way_of_reading))
        finder.remarks.append(f"{source.name} is read as {way}, as {user.source.name} reads it.")
    return Program(checker, folder, allowed, constants, finder)
