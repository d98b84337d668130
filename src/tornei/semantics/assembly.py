"""Checks `asm`, and resolves its names for `runtime.pc.processor`.

A statement with any instruction that the processor lacks compiles too, and is refused when reached.
"""

from __future__ import annotations

import operator
import re
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from tornei.ir import folding, symbols, tree, types
from tornei.ir.symbols import Mode, Variable
from tornei.runtime.memory.aggregates import Struct
from tornei.runtime.pc.processor import INSTRUCTIONS
from tornei.runtime.pc.registers import BYTES, WORDS
from tornei.semantics import library_calls
from tornei.semantics.context import Context
from tornei.syntax.assembly import Instruction, instructions
from tornei.syntax.source import Span
from tornei.syntax.switches import LEFT_OUT

_REGISTERS = dict.fromkeys(BYTES, 1) | dict.fromkeys(set(WORDS) - {"flags"}, 2)
_OTHER_REGISTERS = ("cs", "ss", "sp")
_SIZES = {"byte": 1, "word": 2}
_NUMBERS = {r"\$([0-9a-f]+)": 16, r"(\d[0-9a-f]*)h": 16, r"([01]+)b": 2, r"([0-7]+)[oq]": 8}
_NUMBERS[r"(\d{1,10})d?"] = 10
_COUNTED = ("shl", "sal", "shr", "sar", "rol", "ror", "rcl", "rcr", "in", "out")
_LONGEST_OPERAND = 64  # In tokens.
# From the loosest to the tightest.
_OPERATORS: list[dict[str, Callable[[int, int], int]]] = [
    {"and": operator.and_, "or": operator.or_, "xor": operator.xor},
    {"+": operator.add, "-": operator.sub},
    {
        "*": operator.mul,
        "/": operator.floordiv,
        "mod": operator.mod,
        "shl": lambda value, count: value << (count & 31),
        "shr": lambda value, count: value >> (count & 31),
    },
]


class _NotRun(Exception):
    """The processor lacks this instruction, or this kind of operand."""


class _Operand(NamedTuple):
    """An operand is a register, a number, or a variable with `number` as the offset in it."""

    number: int = 0
    variable: Variable | None = None
    register: str = ""
    size: int = 0  # 0 if the other operand decides.
    record: types.Type | None = None  # The type whose fields may be selected.

    @property
    def is_number(self) -> bool:
        return not (self.variable or self.register)


def statement(ctx: Context, span: Span) -> tree.Statement:
    parsed = [line for line in instructions(span) if not ctx.switch(LEFT_OUT, line.span)]
    assembler = _Assembler(ctx, {label for line in parsed for label in line.labels})
    lines = []
    for instruction in parsed:
        try:
            lines.append(assembler.line(instruction))
        except _NotRun:
            what = f"the instruction `{' '.join(instruction.span.text.split())}`"
            return tree.Evaluate(span, tree.NotRun(instruction.span, types.NOTHING, what))
    return _run(ctx, "; ".join(lines), assembler.variables, span)


def returning(ctx: Context, result: Variable, span: Span) -> tree.Statement:
    """Return the statement that takes a function's result from AL, AX or DX:AX."""
    moves = {1: "mov byte %0, al", 2: "mov word %0, ax", 4: "mov word %0, ax; mov word %0+2, dx"}
    size = ctx.compilation.layouts[result.type].size
    if isinstance(result.type, types.Boolean):
        moves[size] = "neg al; mov al, 0; adc al, 0; mov byte %0, al"  # Any but 0 becomes 1.
    if size not in moves or not isinstance(result.type, types.Ordinal | types.Pointer):
        what = f"an `assembler` function that gives {result.type}"
        return tree.Evaluate(span, tree.NotRun(span, types.NOTHING, what))
    return _run(ctx, moves[size], [result], span)


def _run(ctx: Context, code: str, variables: list[Variable], span: Span) -> tree.Statement:
    call = library_calls.call(
        ctx, "RunAssembly", [tree.Literal(span, types.LONG_STRING, code)], span
    )
    assert isinstance(call, tree.LibraryCall)
    untyped = [Variable("variable", None, types.UNTYPED, Mode.VAR) for _ in variables]
    call.signature = replace(call.signature, parameters=[*call.signature.parameters, *untyped])
    for variable in variables:
        ctx.note_use_of_bytes(variable.type)
        place: tree.Expression = tree.VariableRef(span, variable.type, variable)
        place = tree.Overlay(span, variable.type, variable.alias) if variable.alias else place
        call.arguments.append(tree.AddressOf(span, types.POINTER, place))
    return tree.Evaluate(span, call)


class _Assembler:
    def __init__(self, ctx: Context, labels: set[str]) -> None:
        self._ctx, self._labels = ctx, labels
        self.variables: list[Variable] = []

    def line(self, instruction: Instruction) -> str:
        _, labels, mnemonic, written = instruction
        prefix = "".join(f"{_label(label)}: " for label in labels)
        if not mnemonic:
            return prefix
        if mnemonic not in INSTRUCTIONS or len(written) != len(INSTRUCTIONS[mnemonic].operands):
            raise _NotRun
        return f"{prefix}{mnemonic} {', '.join(self._operands(mnemonic, written))}".rstrip()

    def _operands(self, mnemonic: str, written: list[list[str]]) -> list[str]:
        kinds = INSTRUCTIONS[mnemonic].operands
        if kinds == "l":
            if not written[0] or (label := written[0][-1].lower()) not in self._labels:
                raise _NotRun
            return [_label(label)]
        operands = [_OperandParser(self._ctx, tokens).operand() for tokens in written]
        if any(kind == "t" and one.is_number for kind, one in zip(kinds, operands, strict=True)):
            raise _NotRun
        sizes = {one.size for one in operands if one.register and mnemonic not in _COUNTED}
        if len(sizes) > 1:
            raise _NotRun
        return [self._spelled(one, min(sizes, default=one.size)) for one in operands]

    def _spelled(self, operand: _Operand, size: int) -> str:
        number, variable = operand.number, operand.variable
        if not variable:
            return operand.register or (f"{number & 0xFFFF:#x}" if number > 9 else f"{number}")
        if size not in (1, 2):
            raise _NotRun
        if variable not in self.variables:
            self.variables.append(variable)
        offset = f"{number:+}" if number else ""
        return f"{'byte' if size == 1 else 'word'} %{self.variables.index(variable)}{offset}"


def _label(name: str) -> str:
    """Spell a label so that it cannot be taken for a register or a number."""
    if not re.fullmatch(r"[@\w]+", name):
        raise _NotRun
    return f"@{name}"


class _OperandParser:
    def __init__(self, ctx: Context, tokens: list[str]) -> None:
        self._ctx, self._tokens = ctx, deque(tokens)

    def operand(self) -> _Operand:
        if len(self._tokens) == 1 and (name := self._peek()) in _REGISTERS:
            return _Operand(register=name, size=_REGISTERS[name])
        if len(self._tokens) > _LONGEST_OPERAND:
            raise _NotRun
        has_brackets, found = "[" in self._tokens, self._expression()
        if self._tokens or (has_brackets and not found.variable):  # It is an address in memory.
            raise _NotRun
        return found

    def _peek(self) -> str:
        return self._tokens[0].lower() if self._tokens else ""

    def _take(self, expected: str = "") -> str:
        if not self._tokens or (expected and self._peek() != expected):
            raise _NotRun
        return self._tokens.popleft()

    def _expression(self, level: int = 0) -> _Operand:
        if level == len(_OPERATORS):
            return self._selected(self._factor())
        left = self._expression(level + 1)
        while (sign := self._peek()) in _OPERATORS[level]:
            self._take()
            left = _combined(left, sign, _OPERATORS[level][sign], self._expression(level + 1))
        return left

    def _factor(self) -> _Operand:
        token = self._take()
        word = token.lower()
        if word in ("(", "["):
            inner = self._expression()
            self._take(")" if word == "(" else "]")
            return inner
        if word in ("-", "+", "not", "type"):
            inner = self._selected(self._factor())
            if word != "type" and not inner.is_number:
                raise _NotRun
            values = {"-": -inner.number, "+": inner.number, "not": ~inner.number}
            return _Operand(values.get(word, inner.size))
        if word in _SIZES and self._peek() in ("ptr", "(", "["):
            if self._peek() == "ptr":
                self._take()
            return self._selected(self._factor())._replace(size=_SIZES[word])
        if token[0] in "'\"":
            codes = self._ctx.compilation.code_page.to_program(token[1:-1])
            return _Operand(int.from_bytes(codes.encode("latin-1", "replace")[-2:], "big"))
        for pattern, base in _NUMBERS.items():
            if found := re.fullmatch(pattern, word, re.ASCII):
                return _Operand(int(found[1], base))
        return self._named(word)

    def _named(self, name: str) -> _Operand:
        routine = self._ctx.routine
        if name in _REGISTERS or name in _OTHER_REGISTERS:
            raise _NotRun
        symbol = routine and routine.result if name == "@result" else self._ctx.scope.find(name)
        match symbol:
            case symbols.Constant(value=tree.Literal(type=types.Ordinal()) as literal):
                return _Operand(folding.number_of(literal))
            case symbols.TypeName():
                return self._of_type(_Operand(), symbol.type)
            case Variable() if not self._is_a_pointer_here(symbol):
                return self._of_type(_Operand(variable=symbol), symbol.type)
        raise _NotRun

    def _is_a_pointer_here(self, variable: Variable) -> bool:
        """Tell whether `asm` sees the address of a parameter or a result, and not its value."""
        is_simple = isinstance(variable.type, types.Ordinal | types.Pointer)
        is_passed = variable.is_parameter or variable.mode is Mode.RESULT
        return variable.mode is Mode.VAR or (is_passed and not is_simple)

    def _of_type(self, operand: _Operand, type_: types.Type) -> _Operand:
        while isinstance(type_, types.Array):
            type_ = type_.element
        size = 1 if isinstance(type_, types.String) else self._ctx.compilation.layouts[type_].size
        return operand._replace(size=size, record=type_)

    def _selected(self, operand: _Operand) -> _Operand:
        """Parse the fields and the offsets in brackets that follow a factor."""
        while self._peek() in (".", "["):
            if self._peek() == "[":
                operand = _combined(operand, "+", operator.add, self._factor())
            else:
                self._take()
                operand = self._field(operand, self._take().lower())
        return operand

    def _field(self, whole: _Operand, name: str) -> _Operand:
        record = whole.record
        if isinstance(record, types.Record) and (field := record.fields.get(name)):
            layout = self._ctx.compilation.layouts[record]
            assert isinstance(layout, Struct)
            offset = whole.number + layout.parts[field.slot][0]
            return self._of_type(whole._replace(number=offset), field.type)
        if name not in _SIZES:
            raise _NotRun
        return whole._replace(size=_SIZES[name])


def _combined(
    left: _Operand, sign: str, operation: Callable[[int, int], int], right: _Operand
) -> _Operand:
    """Apply an operator. A variable can only have a number added to it or taken from it."""
    if right.variable and sign == "+":
        left, right = right, left
    divides_by_zero = sign in ("/", "mod") and not right.number
    if right.variable or (left.variable and sign not in ("+", "-")) or divides_by_zero:
        raise _NotRun
    return left._replace(number=operation(left.number, right.number))
