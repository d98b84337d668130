"""A module's import statements."""

from __future__ import annotations

from tornei.semantics import tree
from tornei.translate.code import Lines, listed
from tornei.translate.writer import HELPERS, Writer

_FUTURE = "__future__"


def import_groups(out: Writer) -> list[Lines]:
    """Python's own modules, then ours, then the units in the order of their initialisation."""
    units = [out.homes.module_name[each] for each in out.program.modules if each.is_unit]
    starting = {out.homes.module_name[each] for each in out.module.uses if _does_anything(each)}
    standard = [f"import {each}" for each in sorted(out.plain_imports - {*units})]
    standard += _from(out, *sorted(out.imports.keys() - {_FUTURE, HELPERS}))
    own = [
        f"import {name}" if name in out.plain_imports else f"import {name}  # noqa: F401"
        for name in units
        if name in out.plain_imports | starting
    ]
    return [_from(out, _FUTURE), standard, _from(out, HELPERS), own]


def _does_anything(unit: tree.Module) -> bool:
    """Whether importing it has an effect."""
    reached = [unit]
    for each in reached:
        reached += [used for used in each.uses if used not in reached]
    return any(each.block.body or each.finalization for each in reached)


def _from(out: Writer, *modules: str) -> Lines:
    return [
        f"from {module} import {listed(map(_as_imported, sorted(out.imports[module].items())))}"
        for module in modules
        if module in out.imports
    ]


def _as_imported(names: tuple[str, str]) -> str:
    return " as ".join(dict.fromkeys(names))
