"""Declares what ISO 7185's files and checks need of the run.

A program does not name these: `semantics.standard` and the intrinsics make the calls.
"""

from typing import NoReturn

from tornei.runtime.errors import PascalError
from tornei.runtime.files import BinaryFile, File, TextFile
from tornei.runtime.host import Host
from tornei.runtime.integers import RANGE_ERROR, out_of_range
from tornei.runtime.library import Unit
from tornei.runtime.units.system.files import for_any_file

unit = Unit("System")


@unit.routine(*for_any_file("procedure BindToArgument({}; number: Longint; name: AnsiString)"))
def bind_to_argument(host: Host, file: File, number: int, name: str) -> None:
    """Give a file of the program's heading the name in that argument, or else its own."""
    is_given = number <= len(host.arguments)
    file.assign(host, host.code_page.to_program(host.arguments[number - 1]) if is_given else name)


@unit.routine("function BufferPointer(var f: Text): Pointer")
def text_buffer(host: Host, file: TextFile) -> object:
    return file.buffer(host)


@unit.routine("function BufferPointer(var f: file): Pointer")
def element_buffer(file: BinaryFile) -> object:
    """Return a pointer to `f^`. An array or a record is its own."""
    box = file.buffer()
    return box[0] if file.holds_aggregates else box


@unit.routine("procedure GetComponent(var f: Text)", io=True)
def get_character(host: Host, file: TextFile) -> None:
    file.get(host)


unit.routine("procedure GetComponent(var f: file)", io=True)(BinaryFile.read_element)
unit.routine("procedure PutComponent(var f: Text)", io=True)(TextFile.put)
unit.routine("procedure PutComponent(var f: file)", io=True)(BinaryFile.put)
unit.routine("procedure StartPage(var f: Text)", io=True)(TextFile.page)


@unit.routine("procedure NoCaseMatches")
def no_case_matches() -> NoReturn:
    raise PascalError(RANGE_ERROR, "no label of this `case` has the value")


@unit.routine("procedure CheckLimits(first, last, low, high: Int64)")
def check_limits(first: int, last: int, low: int, high: int) -> None:
    """Check that a `for` which makes any pass keeps its counter in range."""
    if first <= last and (first < low or last > high):
        out_of_range(first if first < low else last, low, high, RANGE_ERROR)
