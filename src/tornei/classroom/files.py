"""The pupils' files under some paths, and each of them as a subject."""

import ast
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from tornei.classroom.options import Options
from tornei.classroom.rows import Unclear
from tornei.errors import LimitError, TorneiError
from tornei.program import Program, load
from tornei.semantics.modules import UnknownConstant
from tornei.subjects.loading import split, subject_of
from tornei.subjects.pascal.tracking import variables_named
from tornei.subjects.python.importing import source_of
from tornei.subjects.subject import Subject

PASCAL_SUFFIXES = (".pas", ".pp", ".dpr", ".lpr")
MOST_FILES = 100_000


def find_files(paths: Iterable[Path], *, python: bool) -> list[Path]:
    """A file that is named counts whatever its extension. None comes twice."""
    suffixes = PASCAL_SUFFIXES + (".py",) * python
    found: dict[str, Path] = {}
    for path in (paths := list(paths)):
        if not os.path.lexists(path) and not (is_python(path) and file_of(path).exists()):
            raise TorneiError(f"there is no file or folder {path}")
        for file in sorted(_under(path, suffixes), key=_naturally) if path.is_dir() else [path]:
            found.setdefault(os.path.abspath(file), file)  # noqa: PTH100 (a link is a row too)
    if not found:
        places = ", ".join(map(str, paths))
        has_python = any(any(_under(path, (".py",))) for path in paths)
        hint = ": give --python to run its Python files" * has_python
        raise TorneiError(f"there is no Pascal file ({', '.join(suffixes)}) in {places}{hint}")
    return list(found.values())


def _under(top: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """Leave out hidden files, such as the `._name.pas` that a Mac adds to an archive."""
    count = 0
    for folder, folders, names in os.walk(top):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files = [Path(folder, name) for name in names if not name.startswith(".")]
        wanted = [file for file in files if file.suffix.lower() in suffixes]
        if (count := count + len(wanted)) > MOST_FILES:
            raise LimitError(f"{top} has more than the limit of {MOST_FILES:,} programs")
        yield from wanted


def _naturally(path: Path) -> list[str | int]:
    """Sort 2.pas before 10.pas."""
    parts = re.split(r"([0-9]+)", str(path).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def file_of(path: Path) -> Path:
    """Take `:function` off the name of a Python file."""
    return Path(split(str(path))[0])


def is_python(path: Path) -> bool:
    return file_of(path).suffix.lower() == ".py"


def load_pascal(path: Path, options: Options) -> Program:
    """Pupils name their constants as they like, so --set is for those programs that have one."""
    loading = dict(options.loading)
    constants = loading.pop("constants", None) or {}
    program = load(path, **loading)
    if program.missing_uses:  # It runs as Turbo Pascal 3, which no class of today is set.
        raise program.missing_uses
    for name, value in constants.items():
        with suppress(UnknownConstant):
            program = program.with_constants({name: value})
    return program


def pascal_subject(program: Program, options: Options) -> Subject:
    if program.is_unit:
        raise Unclear("it is a unit", "tornei verify, on one of its routines")
    track = [name for name in options.track if variables_named(program, name)]
    loading = options.loading | {"constants": None}
    return subject_of(program, loading, track=track, seed=options.seed)


def parse_python(path: Path) -> ast.Module:
    try:
        return ast.parse(source_of(file_of(path)))
    except SyntaxError as error:
        raise TorneiError(f"line {error.lineno}: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise TorneiError(str(error)) from None


def python_subject(path: Path, wanted: str) -> Subject:
    """Take a file that reads input as a script. Of any other, take its main function."""
    module = parse_python(path)
    if path != file_of(path) or names_in(module) & {"input", "stdin"}:
        return subject_of(path)
    functions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
    names = [function.name for function in functions if function.args.args]
    helpers = {
        name
        for function in functions
        for name in names_in(function) - {function.name}
        if function.name in names
    }
    mains = [wanted] if wanted in names else [name for name in names if name not in helpers]
    if len(mains) > 1:
        raise Unclear("it has several functions", " or ".join(f"{path}:{name}" for name in mains))
    return subject_of(f"{path}:{mains[0]}" if mains else path)


def names_in(code: ast.AST) -> set[str]:
    names = (getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(code))
    return {*filter(None, names)}
