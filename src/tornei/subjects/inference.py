"""The shape of a program's input, when the user gives none."""

from typing import Any

from tornei.subjects.inputs import Shape, Wild


def default_shape(subject: Any) -> Shape:
    """Every value that a run reads is a `?`. `subject` is a PascalProgram or a Script."""
    return Shape.of([Wild()] * subject.count_reads())
