"""What Insert, Delete and Concat make of a dynamic array. Positions count from 0."""

from typing import Any

from tornei.runtime.library import Unit

unit = Unit("System", free_pascal=True)


@unit.routine("function ArrayWith(whole, part: array of Anything; index: Int64): Anything")
def array_with(whole: list[Any], part: list[Any], index: int) -> list[Any]:
    start = max(index, 0)
    return whole[:start] + part + whole[start:]


@unit.routine("function ArrayWithout(whole: array of Anything; index, count: Int64): Anything")
def array_without(whole: list[Any], index: int, count: int) -> list[Any]:
    return whole[:index] + whole[index + count :] if index >= 0 and count > 0 else whole
