"""Translates the typed tree into Python that a person would want to keep.

`planning` finds which plain forms keep the program's meaning, `codegen` writes them, and ruff lays
them out. Where Python would behave differently, the translation calls `tornei.turbo`.
"""

from collections import defaultdict
from dataclasses import dataclass

from tornei.ir import tree, types
from tornei.syntax.source import Unsupported
from tornei.translate.formatting import tidied, too_deep
from tornei.translate.modules import module_texts
from tornei.translate.placement import Placement
from tornei.translate.planning.plan import TranslationPlan
from tornei.translate.writer import Note, TextWriter

_LINES_LISTED = 8


@dataclass(frozen=True)
class Translation:
    name: str  # Of the main module.
    text: str
    units: dict[str, str]  # The modules that it imports, and any other programs, by their names.
    notes: list[Note]

    @property
    def summary(self) -> list[str]:
        """Return a line for each kind of thing that stayed un-Pythonic, in each file."""
        lines: dict[tuple[str, str], set[int]] = defaultdict(set)
        for what, span in self.notes:
            lines[span.source.name, what].add(span.line)
        ordered = sorted(lines.items(), key=lambda entry: (entry[0][0], min(entry[1])))
        return [f"{name}:{_listed(sorted(numbers))}: {what}" for (name, what), numbers in ordered]


def translate(program: tree.Program, *, plain_floats: bool = False) -> Translation:
    """Translate a program, or raise LimitError if it nests more deeply than Python allows.

    With `plain_floats` every real is Python's float, and last digits may differ from the Pascal's.
    """
    _refuse_open_strings(program)
    notes: list[Note] = []
    try:
        plan = TranslationPlan(program, plain_floats=plain_floats)
        placement = Placement(plan)
        drafts = module_texts({m: TextWriter(plan, placement, m, notes) for m in program.modules})
    except RecursionError:
        raise too_deep(program.main.source.name) from None
    # Importing a unit initialises it, so where several do that, their order must stay.
    units = [module for module in program.modules[:-1] if module.is_unit]
    starting = sum(bool(unit.block.body or unit.finalization) for unit in units)
    may_sort = starting < 2 and not plan.has_circular_units
    may_merge = not any(map(_repeats_an_effect, plan.scopes.nodes))
    texts = {
        module: tidied(draft, module.source.name, sort_imports=may_sort, use_extremes=may_merge)
        for module, draft in drafts.items()
    }
    named = {placement.module_name[module]: text for module, text in texts.items()}
    name = placement.module_name[program.main]
    return Translation(name, named.pop(name), named, notes)


def _repeats_an_effect(node: tree.Node) -> bool:
    """Tell whether this is like `if Next > best then best := Next`, which is not `max`."""
    if not isinstance(node, tree.If):
        return False
    stores = (s for body in tree.bodies(node) for s in body if isinstance(s, tree.Assign))
    conditions = (branch.condition for branch in node.branches)
    return tree.has_effects(*conditions) and tree.has_effects(*stores)


def _refuse_open_strings(program: tree.Program) -> None:
    parameters = (p for routine in program.routines for p in routine.signature.parameters)
    for parameter in parameters:
        if parameter.type is types.OPEN_STRING and parameter.is_reference and parameter.span:
            message = "an OpenString cannot be translated: give this parameter a string type"
            raise Unsupported(message, parameter.span)


def _listed(numbers: list[int]) -> str:
    more = f" and {len(numbers) - _LINES_LISTED} more" * (len(numbers) > _LINES_LISTED)
    return ",".join(map(str, numbers[:_LINES_LISTED])) + more
