"""What ReadKey gives for each key that has a name. A special key is #0 and then its scan code."""

_SCAN_CODES = {
    "up": 72,
    "down": 80,
    "left": 75,
    "right": 77,
    "home": 71,
    "end": 79,
    "pgup": 73,
    "pgdn": 81,
    "ins": 82,
    "del": 83,
    **{f"f{number}": 58 + number for number in range(1, 11)},
    "f11": 133,
    "f12": 134,
}

KEYS = {
    "enter": "\r",
    "esc": "\x1b",
    "tab": "\t",
    "space": " ",
    "backspace": "\b",
    **{name: f"\0{chr(code)}" for name, code in _SCAN_CODES.items()},
}
