"""Scopes map names to the symbols that they stand for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tornei.ir.symbols import Member, Symbol, Variable
from tornei.ir.types import Object, Record


class Scope:
    """A scope looks among its own names, then in its units, last first, then outwards."""

    def __init__(self, outer: Scope | None = None) -> None:
        self.symbols: dict[str, Symbol] = {}
        self.imports: list[Scope] = []
        self.outer = outer

    def own(self, key: str) -> Symbol | None:
        return self.symbols.get(key)

    def own_names(self) -> Iterable[str]:
        return (symbol.name for symbol in self.symbols.values())

    def find(self, key: str) -> Symbol | None:
        for scope in self._visible():
            if symbol := scope.own(key):
                return symbol
        return None

    def find_all(self, key: str) -> Iterator[Symbol]:
        """Yield the symbol that `find` returns, and then those that it hides."""
        return filter(None, (scope.own(key) for scope in self._visible()))

    def names(self) -> list[str]:
        return [name for scope in self._visible() for name in scope.own_names()]

    def _visible(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope:
            yield scope
            yield from reversed(scope.imports)
            scope = scope.outer


class MemberScope(Scope):
    """This scope offers the fields and methods of the record in `holder`."""

    def __init__(self, outer: Scope, holder: Variable) -> None:
        super().__init__(outer)
        assert isinstance(holder.type, Record)
        self._holder, self._record = holder, holder.type

    def own(self, key: str) -> Symbol | None:
        record = self._record
        if key in record.fields or (isinstance(record, Object) and key in record.methods):
            return Member(key, None, self._holder)
        return None

    def own_names(self) -> Iterable[str]:
        return member_names(self._record)


def member_names(record: Record) -> list[str]:
    methods = record.methods.values() if isinstance(record, Object) else ()
    return [field.name for field in record.fields.values()] + [method.name for method in methods]
