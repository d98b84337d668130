"""What ReadKey gives for each key that has a name. A special key is #0 and then its scan code."""

from string import ascii_lowercase

# The code of each key alone, with Shift, with Ctrl and with Alt.
_SPECIAL_CODES = {
    "up": (72, 72, 141, 152),
    "down": (80, 80, 145, 160),
    "left": (75, 75, 115, 155),
    "right": (77, 77, 116, 157),
    "home": (71, 71, 119, 151),
    "end": (79, 79, 117, 159),
    "pgup": (73, 73, 132, 153),
    "pgdn": (81, 81, 118, 161),
    "ins": (82, 82, 146, 162),
    "del": (83, 83, 147, 163),
    **{f"f{n}": (58 + n, 83 + n, 93 + n, 103 + n) for n in range(1, 11)},
    "f11": (133, 135, 137, 139),
    "f12": (134, 136, 138, 140),
}
_MODIFIERS = ("", "shift-", "ctrl-", "alt-")

# Each row of an American keyboard by its first scan code, without Shift and with it.
_ROWS = {
    1: ("\x1b1234567890-=\b\tqwertyuiop[]\r", "\x1b!@#$%^&*()_+\b\tQWERTYUIOP{}\n"),
    30: ("asdfghjkl;'`", 'ASDFGHJKL:"~'),
    43: ("\\zxcvbnm,./", "|ZXCVBNM<>?"),
    57: (" ",),
}
_PRINTED = {
    key: code
    for first, rows in _ROWS.items()
    for row in rows
    for code, key in enumerate(row, first)
}
_SCAN_CODES = {chr(code): _PRINTED[chr(code + 96)] for code in range(1, 27)} | _PRINTED
RELEASED = 0x80  # It is added to the scan code of a key that is let go.

_PLAIN = {"enter": "\r", "esc": "\x1b", "tab": "\t", "space": " ", "backspace": "\b"}

KEYS = {
    **{shift + name: character for shift in ("", "shift-") for name, character in _PLAIN.items()},
    "shift-tab": "\0\x0f",
    "ctrl-tab": "\0\x94",
    "ctrl-space": " ",
    "ctrl-enter": "\n",
    "ctrl-backspace": "\x7f",
    **{f"ctrl-{chr(ord('a') + code)}": chr(code + 1) for code in range(26)},
    **{f"alt-{letter}": f"\0{chr(_PRINTED[letter])}" for letter in ascii_lowercase},
    **{f"alt-{key}": f"\0{chr(code)}" for code, key in enumerate("1234567890-=", 120)},
    **{
        modifier + name: f"\0{chr(code)}"
        for name, codes in _SPECIAL_CODES.items()
        for modifier, code in zip(_MODIFIERS, codes, strict=True)
    },
}


def pressed_together(names: list[str]) -> str | None:
    """Return the characters of a key and its modifiers. As on a PC, only the strongest counts."""
    *modifiers, key = names
    strongest = next((f"{name}-" for name in ("alt", "ctrl", "shift") if name in modifiers), "")
    return KEYS.get(strongest + key)


def scan_code(keys: str) -> int:
    """Return the scan code of the key that gives these characters, or 0 if none does."""
    return ord(keys[1]) & 0xFF if keys.startswith("\0") else _SCAN_CODES.get(keys, 0)
