"""Lends a Host to the helpers of `tornei.turbo`, so that a translation runs as its Pascal does.

Like a Pascal subject's, it has a throw-away disk, a fixed clock and a fixed seed.
"""

from collections.abc import Callable, Sequence
from typing import cast

from tornei.inputs.plan import Data
from tornei.runtime.clock import FixedClock
from tornei.runtime.codepage import CodePage
from tornei.runtime.console import Console
from tornei.runtime.console.keyboard import ValueKeyboard
from tornei.runtime.console.screen import Screen
from tornei.runtime.dialect import Dialect
from tornei.runtime.files import ScratchDisk, TextFile
from tornei.runtime.host import Host


class Lender:
    def __init__(
        self,
        supply: Callable[[str], Data],
        claim: Callable[..., Data],
        disk: ScratchDisk,
        seed: int,
    ) -> None:
        self.disk = disk
        self.hidden_inputs: set[str] = set()  # Of all the Hosts that it has lent.
        self.hosts: list[Host] = []
        self._keyboard, self._claim, self._seed = ValueKeyboard(supply), claim, seed

    def host(
        self, dialect: Dialect, code_page: CodePage, screen: Screen, arguments: Sequence[str]
    ) -> Host:
        console = Console(self._keyboard, screen)
        host = Host(
            dialect,
            code_page,
            console,
            disk=self.disk,
            clock=FixedClock(),
            seed=self._seed,
            arguments=arguments,
        )
        host.input = typed = cast(_Input, _Input.reading(self._keyboard, dialect))
        typed.claim = self._claim
        host.hidden_inputs = self.hidden_inputs
        self.hosts.append(host)
        return host


class _Input(TextFile):
    """Lets the keyboard put an item in place of each value that is read."""

    claim: Callable[..., Data]

    def read_integer(self) -> Data:
        return self.claim(super().read_integer())

    def read_real(self) -> Data:
        return self.claim(super().read_real())

    def read_char(self) -> Data:
        return self.claim(super().read_char(), 1)

    def read_string(self, capacity: int | None) -> Data:
        return self.claim(super().read_string(capacity), capacity)
