"""The console of a program that is run on many cases."""

from tornei.runtime.console.keyboard import ValueKeyboard
from tornei.runtime.console.screen import CapturedScreen


class CaseKeyboard(ValueKeyboard):
    def __init__(self) -> None:
        super().__init__(lambda wanted: self._values[self.taken])

    def load(self, values: list[object]) -> None:
        """The values of the next run. The list becomes the keyboard's own."""
        values.append(None)
        self._values, self.taken = values, 0
        self.text, self.position = "", 0

    def integer(self, fitting: range) -> int | None:
        """The next value, if its text would only be read back as itself. Its line end is left."""
        value = self._values[self.taken]
        if type(value) is int and value in fitting and self.text[self.position :] in "\n":
            self.text, self.position = "\n", 0
            self.taken += 1
            return value
        return None


class CaseScreen(CapturedScreen):
    def clear(self) -> None:
        super().__init__()
