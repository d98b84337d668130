"""The unit Graph3: the CGA graphics and the turtle of Turbo Pascal 3."""

from tornei.runtime.library import Unit
from tornei.runtime.units.graph3 import drawing, turtle

unit = Unit("Graph3")
unit.include(drawing.unit, turtle.unit)
