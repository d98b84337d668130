"""Writes a module's import statements."""

from graphlib import TopologicalSorter

from tornei.analysis.call_graph import closure
from tornei.ir import tree
from tornei.translate.code import Lines, listed
from tornei.translate.writer import HELPERS, TextWriter

_FUTURE = "__future__"


def import_groups(out: TextWriter) -> list[Lines]:
    """Return the imports in groups: Python's own modules, then the helpers, then the units."""
    units = [out.placement.module_name[unit] for unit in out.program.modules if unit.is_unit]
    standard = [f"import {name}" for name in sorted(out.plain_imports - {*units})]
    standard += _from(out, *sorted(out.imports.keys() - {_FUTURE, HELPERS}))
    own = (_circular_imports if out.plan.has_circular_units else _in_starting_order)(out, units)
    return [_from(out, _FUTURE), standard, _from(out, HELPERS), own]


def units_of(out: TextWriter) -> list[tree.Module]:
    """Return the units that this program needs, in the order of their initialisation."""
    used = closure(out.module.uses, lambda unit: unit.uses)
    return [unit for unit in out.program.modules if unit in used]


def _in_starting_order(out: TextWriter, units: list[str]) -> Lines:
    starting = {out.placement.module_name[used] for used in out.module.uses if _does_anything(used)}
    return [_import(out, name) for name in units if name in out.plain_imports | starting]


def _circular_imports(out: TextWriter, units: list[str]) -> Lines:
    """Import units that use each other so that each finds the others' interfaces complete."""
    needs = {
        name: sorted(named & {*units}) for name, named in out.placement.interface_imports.items()
    }
    if not out.module.is_unit:
        own = {out.placement.module_name[unit] for unit in units_of(out)}
        order = TopologicalSorter(needs).static_order()
        return [_import(out, name) for name in order if name in own]
    early = needs[out.placement.module_name[out.module]]
    out.late_imports += [f"import {name}" for name in units if name in out.plain_imports - {*early}]
    return [f"import {name}" for name in early]


def _import(out: TextWriter, unit: str) -> str:
    return f"import {unit}" + "  # noqa: F401" * (unit not in out.plain_imports)


def _does_anything(unit: tree.Module) -> bool:
    """Tell whether importing a unit runs any code."""
    reached = closure([unit], lambda module: module.uses)
    return any(module.block.body or module.finalization for module in reached)


def _from(out: TextWriter, *modules: str) -> Lines:
    return [
        f"from {module} import {listed(map(_as_imported, sorted(out.imports[module].items())))}"
        for module in modules
        if module in out.imports
    ]


def _as_imported(names: tuple[str, str]) -> str:
    return " as ".join(dict.fromkeys(names))
