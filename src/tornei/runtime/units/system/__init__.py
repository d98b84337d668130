"""System, the unit that every program uses. What needs a type, like Write, is the checker's."""

from tornei.runtime.library import Unit
from tornei.runtime.units.system import (
    arrays,
    files,
    machine,
    memory,
    numbers,
    process,
    standard,
    text,
)

unit = Unit("System")
unit.include(
    numbers.unit, text.unit, arrays.unit, memory.unit, files.unit, process.unit, standard.unit
)
unit.include(machine.unit)
