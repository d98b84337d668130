"""The common routines of Free Pascal's SysUtils. Where it would raise, the run ends with 217."""

from tornei.runtime.library import Unit
from tornei.runtime.units import strings
from tornei.runtime.units.sysutils import conversions, dates, files, formats, text

unit = Unit("SysUtils", free_pascal=True)
unit.include(text.unit, conversions.unit, formats.unit, dates.unit, files.unit, strings.unit)
