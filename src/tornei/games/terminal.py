"""Whether a game can be played on the screen."""

import sys


def has_terminal() -> bool:
    # A stream that was closed before Python started is None.
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
