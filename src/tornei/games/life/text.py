"""What the readers of all formats share: comments, and errors that know their line."""

import re

from tornei.errors import TorneiError


class Unreadable(TorneiError):
    """A fault at `position` in `text`."""

    def __init__(self, text: str, position: int, reason: str) -> None:
        super().__init__(reason)
        self.line = text.count("\n", 0, position) + 1


def without(comment: str, text: str) -> str:
    """`text` with an empty line for each one that opens with the regular expression `comment`."""
    return re.sub(rf"(?m)^[ \t]*(?:{comment}).*", "", text)


def forbid(fault: str, text: str, reason: str) -> None:
    """Refuse `text` if the regular expression `fault` occurs in it. `{}` in `reason` quotes it."""
    if match := re.search(fault, text, re.MULTILINE):
        raise Unreadable(text, match.start(), reason.format(repr(match[0].strip()[:40] or " ")))
