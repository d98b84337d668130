"""Runs the simple kind of `asm`, which works on registers, ports and plain variables.

The checker has resolved every name, and hands over text such as
`again: add ax, word %0+2; int 0x10; loop again`, in which `%0` is the first variable passed.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from tornei.errors import LimitError
from tornei.runtime.errors import PascalError, needs_a_pc
from tornei.runtime.memory import Address
from tornei.runtime.pc.registers import BYTES, CARRY, OVERFLOW, PARITY, SIGN, WORDS, ZERO

if TYPE_CHECKING:
    from tornei.runtime.pc.machine import PC

MOST_JUMPS = 1_000_000  # In one statement of a run that counts steps, since it cannot count these.
_STACK_WORDS = 0x8000
_VARIABLE = re.compile(r"(byte|word) %(\d+)([-+]\d+)?")
_PUSHED_BY_PUSHA = ("ax", "cx", "dx", "bx", "bp", "si", "di")


class Operand(NamedTuple):
    size: int  # In bytes. A number has none of its own.
    register: str = ""
    variable: int | None = None
    number: int = 0  # The value, the offset in the variable, or the instruction to jump to.


_AL, _AX, _AH, _DX = (Operand(1 + (name[1] == "x"), name) for name in ("al", "ax", "ah", "dx"))
_ONE = Operand(0, number=1)


class Processor:
    def __init__(self, pc: PC, variables: Sequence[Address]) -> None:
        self.pc, self.registers, self._variables = pc, pc.registers, variables
        self.next = self._jumps = 0

    def run(self, code: str) -> None:
        program = _assembled(code)
        while 0 <= self.next < len(program):
            action, operands = program[self.next]
            self.next += 1
            action(self, *operands)

    def get(self, operand: Operand) -> int:
        size, register, variable, number = operand
        if register:
            value: int = getattr(self.registers, register)
            return value
        if variable is None:
            return number
        return int.from_bytes(self._variables[variable].moved(number).read(size), "little")

    def put(self, operand: Operand, value: int) -> None:
        size, register, variable, number = operand
        value &= _mask(size)
        if variable is None:
            setattr(self.registers, register, value)
        else:
            self._variables[variable].moved(number).write(value.to_bytes(size, "little"))

    def set_flags(self, result: int, size: int, *, carry: object, overflow: object) -> None:
        result &= _mask(size)
        is_even = not (result & 0xFF).bit_count() & 1
        flags = ZERO * (not result) | SIGN * (result >> 8 * size - 1) | PARITY * is_even
        flags |= CARRY * bool(carry) | OVERFLOW * bool(overflow)
        kept = self.registers.flags & ~(ZERO | SIGN | PARITY | CARRY | OVERFLOW)
        self.registers.flags = kept | flags

    @property
    def carry(self) -> int:
        return self.registers.flags & CARRY

    def jump(self, target: Operand) -> None:
        self.next, self._jumps = target.number, self._jumps + 1
        # A run that a person watches may wait here for a key, for as long as it likes.
        if self._jumps == MOST_JUMPS and not self.pc.host.video.monitor.is_seen:
            raise LimitError(f"one `asm` statement may jump at most {MOST_JUMPS:,} times")

    def push(self, value: int) -> None:
        if len(self.pc.stack) >= _STACK_WORDS:
            raise PascalError(202)
        self.pc.stack.append(value & 0xFFFF)

    def pop(self) -> int:
        if not self.pc.stack:
            raise needs_a_pc("a `pop` of what no `asm` has pushed")
        return self.pc.stack.pop()


def _mask(size: int) -> int:
    return (1 << 8 * size) - 1


def _signed(value: int, size: int) -> int:
    value &= _mask(size)
    return value - (value >> 8 * size - 1 << 8 * size)


class Instruction(NamedTuple):
    action: Callable[..., object]
    # A letter for each operand: `t` is a register or a variable, `v` may be a number too, and `l`
    # is a label.
    operands: str


INSTRUCTIONS: dict[str, Instruction] = {}


def _declare(names: str, operands: str, action: Callable[..., object]) -> None:
    INSTRUCTIONS.update(dict.fromkeys(names.split(), Instruction(action, operands)))


# Arithmetic


def _add(sign: int, cpu: Processor, target: Operand, source: Operand, carry: int = 0) -> int:
    """Set the flags for a sum, or with a `sign` of -1 for a difference, and return it."""
    size = target.size
    left, right = cpu.get(target), cpu.get(source) & _mask(size)
    result = left + sign * (right + carry)
    exact = _signed(left, size) + sign * (_signed(right, size) + carry)
    cpu.set_flags(result, size, carry=result >> 8 * size, overflow=exact != _signed(result, size))
    return result


def _step(sign: int, cpu: Processor, target: Operand) -> None:
    carry = cpu.carry
    cpu.put(target, _add(sign, cpu, target, _ONE))
    cpu.registers.set_flag(CARRY, carry)


def _negate(cpu: Processor, target: Operand) -> None:
    cpu.put(target, _add(-1, cpu, Operand(target.size), target))


def _combine(
    how: Callable[[int, int], int], cpu: Processor, target: Operand, source: Operand
) -> int:
    result = how(cpu.get(target), cpu.get(source))
    cpu.set_flags(result, target.size, carry=False, overflow=False)
    return result


def _stored(compute: Callable[..., int], *, with_carry: bool = False) -> Callable[..., None]:
    def action(cpu: Processor, target: Operand, source: Operand) -> None:
        cpu.put(target, compute(cpu, target, source, *[cpu.carry] * with_carry))

    return action


def _halves(size: int) -> tuple[Operand, Operand]:
    """Return the low and the high half of a product or a dividend."""
    return (_AL, _AH) if size == 1 else (_AX, _DX)


def _unsigned(value: int, size: int) -> int:
    return value & _mask(size)


def _multiply(read: Callable[[int, int], int], cpu: Processor, source: Operand) -> None:
    size, (low, high) = source.size, _halves(source.size)
    product = read(cpu.get(low), size) * read(cpu.get(source), size)
    cpu.put(low, product)
    cpu.put(high, product >> 8 * size)
    cpu.registers.set_flag(CARRY | OVERFLOW, product != read(product, size))


def _divide(read: Callable[[int, int], int], cpu: Processor, source: Operand) -> None:
    size, (low, high) = source.size, _halves(source.size)
    dividend = read(cpu.get(high) << 8 * size | cpu.get(low), 2 * size)
    divisor = read(cpu.get(source), size)
    quotient = int(dividend / divisor) if divisor else None
    if quotient is None or quotient != read(quotient, size):
        raise PascalError(200)
    cpu.put(low, quotient)
    cpu.put(high, dividend - quotient * divisor)


_declare("add", "tv", _stored(partial(_add, 1)))
_declare("sub", "tv", _stored(partial(_add, -1)))
_declare("adc", "tv", _stored(partial(_add, 1), with_carry=True))
_declare("sbb", "tv", _stored(partial(_add, -1), with_carry=True))
_declare("cmp", "tv", partial(_add, -1))
_declare("inc", "t", partial(_step, 1))
_declare("dec", "t", partial(_step, -1))
_declare("neg", "t", _negate)
_declare("and", "tv", _stored(partial(_combine, operator.and_)))
_declare("or", "tv", _stored(partial(_combine, operator.or_)))
_declare("xor", "tv", _stored(partial(_combine, operator.xor)))
_declare("test", "tv", partial(_combine, operator.and_))
_declare("not", "t", lambda cpu, target: cpu.put(target, ~cpu.get(target)))
_declare("mul", "t", partial(_multiply, _unsigned))
_declare("imul", "t", partial(_multiply, _signed))
_declare("div", "t", partial(_divide, _unsigned))
_declare("idiv", "t", partial(_divide, _signed))
_declare("cbw", "", lambda cpu: cpu.put(_AX, _signed(cpu.get(_AL), 1)))
_declare("cwd", "", lambda cpu: cpu.put(_DX, _signed(cpu.get(_AX), 2) >> 16))


# Shifts and rotations


def _shift(name: str, cpu: Processor, target: Operand, count: Operand) -> None:
    """Move the bits one place at a time. The one that leaves goes to the carry."""
    size, value, carry = target.size, cpu.get(target), cpu.carry
    top, times = 8 * size - 1, cpu.get(count) & 31
    if not times:
        return
    for _ in range(times):
        before, is_leftward = value, name.endswith("l")
        leaving = value >> top if is_leftward else value & 1
        entering = {"ro": leaving, "rc": carry}.get(name[:2], value >> top if name == "sar" else 0)
        value = (
            (value << 1 | entering) & _mask(size) if is_leftward else value >> 1 | entering << top
        )
        carry = leaving
    cpu.put(target, value)
    overflow = (before ^ value) >> top
    if name.startswith("s"):
        cpu.set_flags(value, size, carry=carry, overflow=overflow)
    else:
        cpu.registers.set_flag(CARRY, carry)
        cpu.registers.set_flag(OVERFLOW, overflow)


for _name in ("shl", "sal", "shr", "sar", "rol", "ror", "rcl", "rcr"):
    _declare(_name, "tv", partial(_shift, _name))


# Moves, ports and interrupts


def _exchange(cpu: Processor, one: Operand, other: Operand) -> None:
    first, second = cpu.get(one), cpu.get(other)
    cpu.put(one, second)
    cpu.put(other, first)


def _push_all(cpu: Processor) -> None:
    for name in _PUSHED_BY_PUSHA:
        cpu.push(getattr(cpu.registers, name))


def _pop_all(cpu: Processor) -> None:
    for name in reversed(_PUSHED_BY_PUSHA):
        setattr(cpu.registers, name, cpu.pop())


def _input(cpu: Processor, target: Operand, port: Operand) -> None:
    cpu.put(target, int.from_bytes(cpu.pc.ports.read(cpu.get(port), target.size), "little"))


def _output(cpu: Processor, port: Operand, source: Operand) -> None:
    cpu.pc.ports.write(cpu.get(port), cpu.get(source).to_bytes(source.size, "little"))


def _interrupt(cpu: Processor, number: Operand) -> None:
    from tornei.runtime.pc.interrupts import interrupt

    interrupt(cpu.pc, cpu.get(number), cpu.registers)


_declare("mov", "tv", lambda cpu, target, source: cpu.put(target, cpu.get(source)))
_declare("xchg", "tt", _exchange)
_declare("push", "v", lambda cpu, source: cpu.push(cpu.get(source)))
_declare("pop", "t", lambda cpu, target: cpu.put(target, cpu.pop()))
_declare("pusha", "", _push_all)
_declare("popa", "", _pop_all)
_declare("pushf", "", lambda cpu: cpu.push(cpu.registers.flags))
_declare("popf", "", lambda cpu: cpu.put(Operand(2, "flags"), cpu.pop()))
_declare("lahf", "", lambda cpu: cpu.put(_AH, cpu.registers.flags))
_declare("clc", "", lambda cpu: cpu.registers.set_flag(CARRY, False))
_declare("stc", "", lambda cpu: cpu.registers.set_flag(CARRY, True))
_declare("cmc", "", lambda cpu: cpu.registers.set_flag(CARRY, not cpu.carry))
_declare("nop cli sti cld hlt", "", lambda cpu: None)
_declare("in", "tv", _input)
_declare("out", "vt", _output)
_declare("int", "v", _interrupt)


# Jumps


def _is_less(flags: int) -> bool:
    return bool(flags & SIGN) != bool(flags & OVERFLOW)


# The jumps that are taken if the test holds, and those that are taken if it fails.
_CONDITIONS: dict[tuple[str, str], Callable[[int], object]] = {
    ("je jz", "jne jnz"): lambda flags: flags & ZERO,
    ("jb jc jnae", "jae jnb jnc"): lambda flags: flags & CARRY,
    ("jbe jna", "ja jnbe"): lambda flags: flags & (CARRY | ZERO),
    ("jl jnge", "jge jnl"): _is_less,
    ("jle jng", "jg jnle"): lambda flags: flags & ZERO or _is_less(flags),
    ("js", "jns"): lambda flags: flags & SIGN,
    ("jo", "jno"): lambda flags: flags & OVERFLOW,
    ("jp jpe", "jnp jpo"): lambda flags: flags & PARITY,
}


def _jump_if(test: Callable[[int], object], wanted: bool, cpu: Processor, target: Operand) -> None:
    if bool(test(cpu.registers.flags)) is wanted:
        cpu.jump(target)


def _loop(zero: tuple[int, ...], cpu: Processor, target: Operand) -> None:
    cpu.registers.cx = cpu.registers.cx - 1 & 0xFFFF
    if cpu.registers.cx and cpu.registers.flags & ZERO in zero:
        cpu.jump(target)


for (_taken, _not_taken), _test in _CONDITIONS.items():
    _declare(_taken, "l", partial(_jump_if, _test, True))
    _declare(_not_taken, "l", partial(_jump_if, _test, False))
_declare("jmp", "l", Processor.jump)
_declare("jcxz", "l", lambda cpu, target: cpu.registers.cx or cpu.jump(target))
_declare("loop", "l", partial(_loop, (0, ZERO)))
_declare("loope loopz", "l", partial(_loop, (ZERO,)))
_declare("loopne loopnz", "l", partial(_loop, (0,)))
_declare("ret retf retn", "", lambda cpu: cpu.jump(Operand(0, number=-1)))


@lru_cache(maxsize=1024)
def _assembled(code: str) -> list[tuple[Callable[..., object], list[Operand]]]:
    labels: dict[str, int] = {}
    lines: list[list[str]] = []
    for statement in code.split(";"):
        *names, instruction = statement.split(":")
        labels |= {name.strip(): len(lines) for name in names}
        lines += [instruction.strip().split(" ", 1)] if instruction.strip() else []
    return [
        (
            INSTRUCTIONS[name].action,
            [_operand(o, labels) for text in rest for o in text.split(", ")],
        )
        for name, *rest in lines
    ]


def _operand(text: str, labels: dict[str, int]) -> Operand:
    if text in BYTES or text in WORDS:
        return Operand(1 if text in BYTES else 2, text)
    if found := _VARIABLE.fullmatch(text):
        return Operand(1 if found[1] == "byte" else 2, "", int(found[2]), int(found[3] or 0))
    return Operand(0, number=labels[text] if text in labels else int(text, 0))
