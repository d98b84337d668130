"""What every node has."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

from tornei.syntax.source import Span

T = TypeVar("T")


@dataclass_transform(eq_default=False)
def node(cls: type[T]) -> type[T]:
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or dataclass makes one, which doubles its time.
    return dataclass(slots=True, eq=False, repr=False)(cls)


@node
class Node:
    span: Span
