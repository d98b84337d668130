"""Keeps a global of the Pascal and its namesake in a port alike, around each call."""

from collections.abc import Iterator
from itertools import compress, count
from operator import ne

from tornei.analysis.queries import holds_pointers
from tornei.inputs.plan import Data
from tornei.ir import types
from tornei.porting.exchange import Exchange, inner_hint, plain_copy
from tornei.porting.footprints import Global
from tornei.runtime.memory import Value, padding


class SharedGlobal:
    def __init__(self, place: Global, type_: types.Type, hint: Data, exchange: Exchange) -> None:
        self._namespace, self._name = place
        self._type, self._hint, self._exchange = type_, hint, exchange
        self._snapshot: Data = None

    def forget(self) -> None:
        """Note that a new run has begun."""

    def give(self, held: Value) -> Data:
        own = self._namespace[self._name] = self._exchange.given(held, self._type, self._hint)
        self._snapshot = self._exchange.snapshot(own, self._type)
        return own

    def taken_back(self, held: Value) -> Value:
        new = self._exchange.snapshot(self._namespace[self._name], self._type)
        return self._exchange.stored(held, self._type, self._snapshot, new)


class SharedArray(SharedGlobal):
    """An array may be large, so only the elements cross that differ from the last call's."""

    _type: types.Array
    _held: Value = None  # A copy of what each side had when they last agreed.
    _own: Data = None

    def forget(self) -> None:
        self._held = None

    def give(self, held: Value) -> Data:
        if self._held is None:
            self._namespace[self._name] = self._exchange.given(held, self._type, self._hint)
            self._own = self._exchange.given(held, self._type, self._hint)
            self._held = plain_copy(held)
        own, first = self._namespace[self._name], padding(self._type.index.low)
        for at in _differences(held, self._held):
            own[at - first] = self._element(held[at])
            self._agree(held, at - first)
        return own

    def taken_back(self, held: Value) -> Value:
        own, exchange = self._namespace[self._name], self._exchange
        if type(own) is not list or len(own) != len(self._own):
            self._snapshot = exchange.snapshot(self._own, self._type)
            self.forget()
            return super().taken_back(held)
        element, first = self._type.element, padding(self._type.index.low)
        for at in _differences(own, self._own):
            old, new = (exchange.snapshot(side[at], element) for side in (self._own, own))
            held[first + at] = exchange.stored(held[first + at], element, old, new)
            self._agree(held, at)
        return held

    def _element(self, held: Value) -> Data:
        return self._exchange.given(held, self._type.element, inner_hint(self._hint))

    def _agree(self, held: Value, position: int) -> None:
        at = padding(self._type.index.low) + position
        self._held[at], self._own[position] = plain_copy(held[at]), self._element(held[at])


def shared_global(place: Global, type_: types.Type, hint: Data, exchange: Exchange) -> SharedGlobal:
    is_a_list = hint in (list, None) or getattr(hint, "__origin__", None) is list
    by_element = isinstance(type_, types.Array) and is_a_list and not holds_pointers(type_)
    return (SharedArray if by_element else SharedGlobal)(place, type_, hint, exchange)


def _differences(now: list[Data], before: list[Data]) -> Iterator[int]:
    return compress(count(), map(ne, now, before) if now != before else ())
