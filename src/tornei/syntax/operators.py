"""What Pascal's comparisons and bitwise operators do to Python's values."""

import operator
from collections.abc import Callable
from typing import Any

Operation = Callable[[Any, Any], Any]

COMPARISONS: dict[str, Operation] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
BITWISE: dict[str, Operation] = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
