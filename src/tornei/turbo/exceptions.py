"""Lets a translation handle Python's errors as the Pascal exceptions that they stand for."""

import sys

from tornei.runtime.errors import PascalError
from tornei.runtime.exceptions import ExceptionObject, Raised, object_of

__all__ = ["RUN_TIME_ERRORS", "Raised", "exception_of", "is_halting"]

# A nil pointer is None, which has neither fields nor elements.
_CODES = {ZeroDivisionError: 200, IndexError: 201, RecursionError: 202, OverflowError: 205}
_CODES |= {ValueError: 207, AttributeError: 216, TypeError: 216}
_REAL_DIVISION = 208

RUN_TIME_ERRORS = (PascalError, *_CODES)


def exception_of(error: Exception) -> ExceptionObject:
    """Return the exception of SysUtils for one of RUN_TIME_ERRORS."""
    if isinstance(error, PascalError):
        return object_of(error)
    code = next(code for kind, code in _CODES.items() if isinstance(error, kind))
    # Python has one class for both kinds of division, and tells them apart only in words.
    is_real = code == 200 and "integer" not in str(error)
    return object_of(PascalError(_REAL_DIVISION if is_real else code))


def is_halting() -> bool:
    """Tell whether a `finally` was reached by Halt, which in Pascal passes it by."""
    return isinstance(sys.exception(), SystemExit)
