"""The unit Graph, Borland's graphics interface. It needs no driver or font file."""

from tornei.runtime.library import Unit
from tornei.runtime.units.graph import colors, drivers, figures, images, text, viewports

unit = Unit("Graph")
unit.include(drivers.unit, viewports.unit, colors.unit, figures.unit, images.unit, text.unit)
