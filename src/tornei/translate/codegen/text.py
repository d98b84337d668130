"""Writes operations on text, which is Unicode, so that past ASCII they need the code page."""

from collections.abc import Callable

from tornei.analysis.queries import bounds_of
from tornei.ir import tree, types
from tornei.ir.tree import Conversion, Expression, Fit
from tornei.runtime.characters import LONGEST_SHORT_STRING
from tornei.translate.code import Code, Lines, Piece, binary, call, chain, formatted, plus
from tornei.translate.codegen import expressions, places
from tornei.translate.planning.long_strings import appended_parts
from tornei.translate.writer import TextWriter

_LAST_ASCII = 127
_LENDING = "# The calls below change a list in place, where they would copy a string."
_LONGEST_INTEGER = len(str(-(1 << 64)))


def is_ascii(out: TextWriter, node: Expression) -> bool:
    if isinstance(node, tree.Literal):
        return bool(node.value.isascii())
    narrow = isinstance(node.type, types.Char) and bounds_of(node)[1] <= _LAST_ASCII
    return out.plan.is_ascii or narrow


def code_of(out: TextWriter, node: Expression, *, surely_ascii: bool = False) -> Code:
    value = expressions.render(out, node)
    is_plain = surely_ascii or is_ascii(out, node)
    return call("ord", value) if is_plain else out.helper("dos_ord", value)


def plain_code(out: TextWriter, node: Expression) -> Code | None:
    """Write an Ord that is only compared with an ASCII code, for which Python's `ord` will do."""
    if isinstance(node, tree.Convert) and node.how is Conversion.ORD:
        textual = isinstance(node.operand.type, types.Char)
        return code_of(out, node.operand, surely_ascii=True) if textual else None
    return None


def character(out: TextWriter, number: Expression) -> Code:
    if types.within(bounds_of(number), (0, _LAST_ASCII)):
        return call("chr", expressions.render(out, number))
    if isinstance(number, tree.Narrow) and number.fit is Fit.WRAP:
        number = number.operand
    return out.helper("dos_chr", expressions.render(out, number))


def sort_keys(out: TextWriter, *nodes: Expression) -> list[Code]:
    """Write texts that are to be ordered. Against ASCII, any code page agrees with Unicode."""
    values = expressions.render_all(out, *nodes)
    if sum(not is_ascii(out, node) for node in nodes) < 2:
        return values
    return [out.helper("dos_text", value) for value in values]


def concatenated(out: TextWriter, parts: list[Expression]) -> Code:
    if len(parts) > 2 and any(isinstance(part, tree.Literal) for part in parts):
        return formatted([text_piece(out, part) for part in parts])
    return chain("+", expressions.render_all(out, *parts))


def appended(out: TextWriter, node: tree.Assign) -> Code | None:
    """Write `s + a + b` on a long string as `s + (a + b)`, which Python can do in place."""
    if not (parts := appended_parts(node)):
        return None
    first = expressions.render(out, parts[0])
    return binary(first, "+", concatenated(out, parts[1:]))


def with_strings_as_lists(
    out: TextWriter, node: tree.Statement, write: Callable[[], Lines]
) -> Lines:
    """Write a statement, between those that make lists of the strings that it holds, and back."""
    held = out.plan.long_strings.held.get(node, {})
    opening, closing = Lines(), Lines()
    for variable, is_lent in held.items():
        place = tree.VariableRef(node.span, variable.type, variable)
        name = places.load(out, place)
        letters = name if is_lent else Code(out.temporary("letters"))
        opening += [_LENDING] * is_lent + [f"{letters} = list({name})"]
        closing += places.store(out, place, call('"".join', letters))
        out.substitutions[variable] = letters
    out.function.strings_as_lists.update(held)
    lines = write()
    for variable in held:
        out.function.strings_as_lists.remove(variable)
        del out.substitutions[variable]
    return opening + lines + closing


def text_piece(out: TextWriter, node: Expression) -> Piece:
    if isinstance(node, tree.Literal) and isinstance(node.value, str) and not node.constant:
        return Piece(out.program.code_page.to_user(node.value))
    return Piece(expressions.render(out, node))


def converted(out: TextWriter, node: tree.Convert) -> Code:
    value = expressions.render(out, node.operand)
    match node.type:
        case types.Array(length=length) if _has_length(node.operand, length):
            return call("list", value)
        case types.Array(length=length):
            return call("list", f'{value.atom}[:{length}].ljust({length}, "\\0")')
        case types.String(capacity=capacity) if node.how is Conversion.CUT:
            fits = not capacity or _longest(node.operand) <= capacity
            return value if fits else Code(f"{value.atom}[:{capacity}]")
    joined = call('"".join', value)
    return joined if node.how is Conversion.JOIN else Code(f'{joined}.partition("\\0")[0]')


def _has_length(text: Expression, length: int) -> bool:
    return isinstance(text, tree.Literal) and len(text.value) == length


def _longest(node: Expression) -> int:
    match node:
        case tree.Spelled(style=None, value=value, width=width):
            own = bounds_of(value)[1] if isinstance(value.type, types.String) else _LONGEST_INTEGER
            return max(own, bounds_of(width)[1] if width else 0)
        case tree.Spelled():
            return LONGEST_SHORT_STRING
        case tree.LibraryCall(name="Delete", arguments=[tree.Update(target=text), *_]):
            return bounds_of(text)[1]
        case tree.LibraryCall(name="Copy", arguments=[text, _, count]):
            return min(_longest(text), max(bounds_of(count)[1], 0))
        case tree.LibraryCall(name="UpCase" | "UpperCase" | "LowerCase" | "Trim", arguments=[text]):
            return _longest(text)
        case tree.LibraryCall(name="IntToStr"):
            return _LONGEST_INTEGER
    return bounds_of(node)[1] if isinstance(node.type, types.String) else 1


def position(out: TextWriter, node: tree.Character) -> Code:
    """Write the index of a character. The helpers take any string to have room for 255."""
    index, string = expressions.render(out, node.index), node.string.type
    capacity = string.capacity if isinstance(string, types.String) else None
    if not capacity or capacity == LONGEST_SHORT_STRING or bounds_of(node.index)[1] <= capacity:
        return index
    return index if node.inside else out.helper("checked", index, "0", str(capacity))


def character_at(out: TextWriter, node: tree.Character) -> Code:
    whole, index = expressions.render(out, node.string), position(out, node)
    if out.plan.long_strings.is_inside(node):
        return Code(f"{whole.atom}[{plus(index, -1)}]")
    return out.helper("char_at", whole, index)
