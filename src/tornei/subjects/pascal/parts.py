"""Maps the entries of a shape to the simple parts of an array or a record."""

from tornei.analysis.queries import fields_of
from tornei.errors import TorneiError
from tornei.inputs.plan import USUAL_SIZE
from tornei.inputs.shapes import Group
from tornei.ir import types


def leaves(type_: types.Type) -> int:
    """Count the simple values in a value of this type."""
    if isinstance(type_, types.Sequence):
        return getattr(type_, "length", USUAL_SIZE) * leaves(type_.element)
    if isinstance(type_, types.Record):
        return sum(leaves(field.type) for field in fields_of(type_))
    return 1


def element_count(group: Group, type_: types.Type) -> int:
    """Count the elements in a group that has one entry for each simple value."""
    return len(group.entries) // max(1, leaves(getattr(type_, "element", type_)))


def first_index(group: Group, type_: types.Type) -> int:
    """Return the index at which a group starts: 1 if it then fits, and else the lowest."""
    if not isinstance(type_, types.Array):
        return 0
    (low, high), count, first = type_.index.bounds, element_count(group, type_), group.first_index
    if first is None:
        first = 1 if low <= 1 and count <= high and type(type_.index) is types.Integer else low
    if first < low or first + count - 1 > high:
        holder = f"{group.name}, which is {type_.describe()}"
        raise TorneiError(f"--input gives {count} values from index {first} for {holder}")
    return first
