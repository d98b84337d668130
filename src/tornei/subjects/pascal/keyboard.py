"""The keyboard of a program that is run on many cases."""

from collections.abc import Sequence

from tornei.runtime.console.keyboard import ValueKeyboard
from tornei.runtime.files.streams import Wanted


class CaseKeyboard(ValueKeyboard):
    """An integer is no key, and the same in every code page, so its line takes no work to make."""

    def __init__(self, values: Sequence[object]) -> None:
        self._values, self._remaining = values, iter(values)
        super().__init__(self._remaining)

    def refill(self, wanted: Wanted) -> bool:
        is_due = wanted == "integer" and self.position == len(self.text)
        if is_due and self.taken < len(self._values) and type(self._values[self.taken]) is int:
            self.text, self.position = f"{next(self._remaining)}\n", 0
            self.taken += 1
            return True
        return super().refill(wanted)
