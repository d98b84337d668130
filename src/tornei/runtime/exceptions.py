"""Shows run-time errors as the exceptions of SysUtils, which `try … except` can handle."""

from dataclasses import dataclass

from tornei.runtime.errors import InOutError, PascalError

UNHANDLED = 217
ROOT = "Exception"
_FAMILIES = {
    ROOT: "EAbort EArgumentException EAssertionFailed EConvertError EExternal EHeapMemoryError "
    "EInOutError EInvalidCast ENotImplemented",
    "EArgumentException": "EArgumentOutOfRangeException",
    "EExternal": "EAccessViolation EIntError EMathError EStackOverflow",
    "EHeapMemoryError": "EInvalidPointer EOutOfMemory",
    "EIntError": "EDivByZero EIntOverflow ERangeError",
    "EMathError": "EInvalidArgument EInvalidOp EOverflow EUnderflow EZeroDivide",
}
_PARENTS = {child: parent for parent, family in _FAMILIES.items() for child in family.split()}
CLASSES = {name.lower(): name for name in (ROOT, *_PARENTS)}

# The classes and messages are Free Pascal's, since programs print them.
_BY_CODE = {
    2: ("EInOutError", "File not found"),
    3: ("EInOutError", "Invalid filename"),
    5: ("EInOutError", "Access denied"),
    100: ("EInOutError", "Read past end of file"),
    102: ("EInOutError", "File not assigned"),
    103: ("EInOutError", "File not open"),
    104: ("EInOutError", "File not open for input"),
    105: ("EInOutError", "File not open for output"),
    106: ("EInOutError", "Invalid input"),
    200: ("EDivByZero", "Division by zero"),
    201: ("ERangeError", "Range check error"),
    202: ("EStackOverflow", "Stack overflow"),
    203: ("EOutOfMemory", "Out of memory"),
    204: ("EInvalidPointer", "Invalid pointer operation"),
    205: ("EOverflow", "Floating point overflow"),
    206: ("EUnderflow", "Floating point underflow"),
    207: ("EInvalidOp", "Invalid floating point operation"),
    208: ("EZeroDivide", "Floating point division by zero"),
    215: ("EIntOverflow", "Arithmetic overflow"),
    216: ("EAccessViolation", "Access violation"),
    227: ("EAssertionFailed", "Assertion failed"),
}


@dataclass(frozen=True)
class ExceptionObject:
    """This is the E of `on E: Exception do`."""

    class_name: str
    message: str

    def is_a(self, ancestor: str) -> bool:
        name: str | None = self.class_name
        while name and name != ancestor:
            name = _PARENTS.get(name)
        return name is not None


class Raised(PascalError):
    """An exception that `raise` or SysUtils raised. It ends the run with 217 if none handles it."""

    def __init__(self, class_name: str, message: str) -> None:
        super().__init__(UNHANDLED, f"{class_name}: {message}")
        self.args = class_name, message


def object_of(error: PascalError) -> ExceptionObject:
    if isinstance(error, Raised):
        return ExceptionObject(*error.args)
    other = "EInOutError" if isinstance(error, InOutError) else ROOT
    return ExceptionObject(*_BY_CODE.get(error.code, (other, error.meaning.capitalize())))
