"""The ways in which a run ends before its last `end`."""

from tornei.errors import TorneiError, printable

MEANINGS = {
    1: "invalid function number",
    2: "file not found",
    3: "path not found",
    4: "too many open files",
    5: "file access denied",
    6: "invalid file handle",
    12: "invalid file access code",
    15: "invalid drive number",
    16: "cannot remove the current directory",
    17: "cannot rename across drives",
    100: "disk read error",
    101: "disk write error",
    102: "file not assigned",
    103: "file not open",
    104: "file not open for input",
    105: "file not open for output",
    106: "invalid numeric format",
    200: "division by zero",
    201: "range check error",
    202: "stack overflow",
    203: "heap overflow",
    204: "invalid pointer operation",
    205: "floating point overflow",
    206: "floating point underflow",
    207: "invalid floating point operation",
    208: "floating point division by zero",
    210: "object not initialized",
    211: "call to abstract method",
    215: "arithmetic overflow",
    216: "general protection fault",
    217: "unhandled exception",
    227: "assertion failed",
}


class PascalError(Exception):
    """A run-time error, by Turbo Pascal's number. Whoever catches it fills in where it happened."""

    def __init__(self, code: int, detail: str = "") -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.place = ""
        self.line = 0
        self.calls: list[str] = []

    @property
    def meaning(self) -> str:
        return MEANINGS.get(self.code, "raised by the program")

    def __str__(self) -> str:
        place = f"{self.place}: " if self.place else ""
        detail = f": {self.detail}" if self.detail else ""
        headline = f"{place}run-time error {self.code}, {self.meaning}{detail}"
        return printable("\n  ".join([headline, *self.calls]))


class BadIndex(PascalError):
    """Error 201 for an index out of bounds, which `run` may get past under {$R-}."""


class Undefined(PascalError):
    """A function such as Sqrt got a value outside its domain. Its code is also an overflow's."""


class InOutError(PascalError):
    """An error that {$I-} leaves for IOResult."""


class Halt(BaseException):
    """The program called Halt."""

    def __init__(self, code: int = 0) -> None:
        super().__init__(code)
        self.code = code


class OutOfInput(TorneiError):
    """The program waits for input that will never come."""

    def __init__(self, message: str, number: int = 0) -> None:
        super().__init__(message)
        self.number = number  # Of the missing value, from 1, when the input is a list of values.


class NotRun(TorneiError):
    """The program reached something that tornei cannot do, such as an interrupt of DOS."""


def needs_a_pc(what: str) -> NotRun:
    return NotRun(f"tornei does not run {what}, which needs a real PC or DOSBox")
