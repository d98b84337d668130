"""The registers of the 8086."""

import struct

CARRY, PARITY, ZERO, SIGN, OVERFLOW = 0x01, 0x04, 0x40, 0x80, 0x800
# In the order of the record Registers.
WORDS = ("ax", "bx", "cx", "dx", "bp", "si", "di", "ds", "es", "flags")
BYTES = tuple(letter + half for letter in "abcd" for half in "lh")
_RECORD = struct.Struct(f"<{len(WORDS)}H")
RECORD_SIZE = _RECORD.size


class _Half:
    """This is one byte of a register, which its name says: `ah` is the high one of `ax`."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._word, self._shift = f"{name[0]}x", 8 * (name[1] == "h")

    def __get__(self, registers: "Registers", owner: type) -> int:
        word: int = getattr(registers, self._word)
        return word >> self._shift & 0xFF

    def __set__(self, registers: "Registers", value: int) -> None:
        other = getattr(registers, self._word) & 0xFF00 >> self._shift
        setattr(registers, self._word, other | (value & 0xFF) << self._shift)


class Registers:
    ax = bx = cx = dx = bp = si = di = ds = es = flags = 0
    al, ah, bl, bh, cl, ch, dl, dh = (_Half() for _ in BYTES)

    def load(self, record: bytes) -> None:
        vars(self).update(zip(WORDS, _RECORD.unpack(record), strict=True))

    def as_record(self) -> bytes:
        return _RECORD.pack(*(getattr(self, name) & 0xFFFF for name in WORDS))

    def set_flag(self, flag: int, is_set: object) -> None:
        self.flags = self.flags | flag if is_set else self.flags & ~flag
