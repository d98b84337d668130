"""Gives the real value that a value of the model has on one input."""

from copy import copy

from tornei.symbolic.model import spelling
from tornei.symbolic.model.floats import Real
from tornei.symbolic.model.sets import Members
from tornei.symbolic.model.text import Text
from tornei.symbolic.model.values import Choice, Truth, Value
from tornei.symbolic.terms.evaluation import Point
from tornei.symbolic.terms.term import Term


def value_at(point: Point, value: Value) -> Value:
    """Evaluate a value at a point. It may stand in lists and dicts, as a run's results do."""
    match value:
        case Term():
            return point[value]
        case Truth(term):
            return bool(point[term])
        case Real(term):
            return float(point[term])
        case Choice(options):
            return value_at(point, next(option for test, option in options if point[test]))
        case spelling.Rope(text) | (Text() as text):
            cells = text.cells[: point[text.length]]
            return spelling.decoded(text, [point[cell] for cell in cells])
        case Members(members):
            return frozenset(value_at(point, member) for test, member in members if point[test])
        case list():
            (parts := copy(value))[:] = [value_at(point, part) for part in value]
            return parts
        case dict():
            return type(value)((key, value_at(point, part)) for key, part in dict.items(value))
    return value
