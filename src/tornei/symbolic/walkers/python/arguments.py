"""Brings the arguments of a port into the model, as the types that it asks for."""

from collections.abc import Callable
from dataclasses import replace

from tornei.inputs.plan import Data
from tornei.subjects.data import Adapter
from tornei.symbolic.model import spelling
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.sets import Members
from tornei.symbolic.model.text import as_text, is_text
from tornei.symbolic.model.values import Unmodelled, mapped, number
from tornei.symbolic.terms.logic import all_of, within
from tornei.symbolic.walkers.python.containers import is_generated
from tornei.symbolic.walkers.python.objects import is_plain_class


class ModelAdapter(Adapter):
    """Does for values of the model the conversions that look into a value."""

    def to_set(self, kind: type, member: Callable[[Data], Data], value: Data) -> Data:
        members = value if isinstance(value, Members) else Members.of(value)
        return Members(tuple((test, member(one)) for test, one in members.members), kind is set)

    def to_bytes(self, kind: type, value: Data) -> Data:
        if is_text(value):
            text = as_text(spelling.recoded(value, texts.to_program, self.page))
            if kind is not bytes:
                raise Unmodelled("takes a string as a bytearray")
            return replace(text, is_bytes=True).value
        codes = [
            as_text(spelling.recoded(part, texts.to_program, self.page)).cells[0]
            if is_text(part)
            else number(part)
            for part in value
        ]
        if kind is not bytes or all_of(within(code, 0, 255) for code in codes) != 1:
            raise Unmodelled("takes a bytearray, or bytes that may be out of range")
        return texts.of_codes(codes, is_bytes=True).value

    def to_str(self, characters: list[Data]) -> Data:
        return spelling.joined(*characters)

    def to_member(self, members: dict[str, Data], value: Data) -> Data:
        return mapped(lambda option: Adapter.to_member(self, members, option), value)

    def to_instance(self, kind: type, fields: dict[str, Data]) -> Data:
        maker = getattr(kind, "__new__" if issubclass(kind, tuple) else "__init__")
        if (
            not is_generated(maker)
            or hasattr(kind, "__post_init__")
            or not (issubclass(kind, tuple) or is_plain_class(kind))
        ):
            raise Unmodelled(f"takes a {kind.__name__}, which runs code of its own when it is made")
        return kind(**fields)
