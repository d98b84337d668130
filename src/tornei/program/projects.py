"""Loads the programs and units of a folder, and joins those that share a unit into one tree."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tornei.errors import TorneiError
from tornei.ir import tree
from tornei.program.loading import load
from tornei.program.running import Program
from tornei.program.users import sources_in
from tornei.runtime.codepage import CodePage


def load_folder(folder: Path, **options: Any) -> tuple[list[tree.Program], list[TorneiError]]:
    """Return the trees, and the error of each source that is in none of them."""
    loaded, failures = list[Program](), dict[Path, TorneiError]()
    for path in sources_in(folder):
        try:
            loaded.append(load(path, **options))
        except TorneiError as error:
            failures[path.resolve()] = error
    if not loaded and not failures:
        raise TorneiError(f"{folder} has no Pascal files")
    parts = {path for program in loaded for path in program.source_paths}  # Includes among them.
    errors = [error for path, error in failures.items() if path not in parts]
    trees = []
    for group in _sharing_units(_roots(loaded)):
        try:
            trees.append(_joined(group))
        except TorneiError as error:
            errors.append(error)
    return trees, errors


def _modules(program: Program) -> set[Path]:
    return {module.source.path.resolve() for module in program.tree.modules if module.source.path}


def _roots(loaded: list[Program]) -> list[Program]:
    """Return the programs, and the units that none of the others brings in."""
    roots, covered = [], set[Path]()
    for program in sorted(loaded, key=lambda program: (program.is_unit, -len(_modules(program)))):
        if program.path.resolve() not in covered:
            roots.append(program)
            covered |= _modules(program)
    return roots


def _sharing_units(waiting: list[Program]) -> Iterator[list[Program]]:
    while waiting:
        group = [waiting.pop(0)]
        for member in group:
            group += [other for other in waiting if _modules(other) & _modules(member)]
            waiting = [other for other in waiting if other not in group]
        yield group


def _joined(group: list[Program]) -> tree.Program:
    # The main one gives the code page, which only a source with accents has an opinion on.
    main = min(
        group, key=lambda program: (program.is_unit, program.code_page.name == CodePage().name)
    )
    others = [program for program in group if program is not main]
    for other in others:
        if other.way_of_reading != main.way_of_reading and not other.is_unit:
            names = f"{main.source.name} and {other.source.name}"
            raise TorneiError(f"{names} share a unit but not a dialect and mode: give --dialect")
    return main.together_with(others) if others else main.tree
