"""The common routines of Free Pascal's Math."""

from tornei.runtime.library import Unit
from tornei.runtime.units.math import functions, numbers

unit = Unit("Math", free_pascal=True)
unit.include(functions.unit, numbers.unit)
