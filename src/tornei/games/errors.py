"""The refusal that each game shows to its player."""

from tornei.errors import TorneiError


class IllegalMove(TorneiError):
    """The rules forbid this action. Nothing has changed, and the message says why."""
