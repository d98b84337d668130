"""Checks Read, Write, Str and Val, which move values to and from text and files."""

from tornei.ir import folding, tree, types
from tornei.ir.tree import Expression, Statement
from tornei.runtime.characters import LONGEST_STRING
from tornei.semantics import chains, conversions, designators, expressions, turbo3
from tornei.semantics.context import Context
from tornei.semantics.intrinsics.registry import MANY, IntrinsicCall, procedure
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError, Span

_STANDARD_WIDTHS = {types.Integer: 11, types.Boolean: 5}


def _file_and_rest(use: IntrinsicCall) -> tuple[Expression | None, list[syntax.Expression]]:
    designator = syntax.Name | syntax.Selection | syntax.Subscript | syntax.Dereference
    if use.arguments and isinstance(use.first, designator):
        first = designators.resolve(use.ctx, use.first)
        if isinstance(first, Expression) and isinstance(first.type, types.Text | types.File):
            return first, use.arguments[1:]
    return None, use.arguments


def _element_of(use: IntrinsicCall, file: Expression | None) -> types.Type | None:
    """Return the element type of a typed file, or None for a text file."""
    if not file or not isinstance(file.type, types.File):
        return None
    if use.name.endswith("ln"):
        raise CompileError(f"{file.type} has no lines: use {use.name[:-2]}", use.span)
    if not file.type.element:
        raise CompileError(f"an untyped file needs Block{use.name}", use.span)
    return file.type.element


@procedure("Read Readln", 0, MANY)
def _read(use: IntrinsicCall) -> list[Statement]:
    file, nodes = _file_and_rest(use)
    element = _element_of(use, file)
    targets = [designators.place(use.ctx, node) for node in nodes]
    if use.name == "Read" and (keys := turbo3.key_reads(use.ctx, file, targets, use.span)):
        return keys
    stores = [
        _received(use.ctx, target, element or _read_as(use.ctx, target)) for target in targets
    ]
    checked = use.ctx.checks_in_out(use.span)
    return [tree.Read(use.span, file, checked, use.name == "Readln", stores)]


def _read_as(ctx: Context, target: Expression) -> types.Type:
    match target.type:
        case types.Integer(size=size):
            if size == 8 or ctx.dialect.widest_integer_bits == 64:
                return types.Integer(types.INT64.low, types.QWORD.high, 16, name="Integer")
            return types.LONGINT
        case types.Real() as real:
            return _parsed_as(real)
        case types.Char():
            return types.CHAR
        case types.String():
            return target.type
        case types.Array(element=types.Char()) as array:
            return types.String(array.length - (array.index.low == 0))
    raise CompileError(f"{target.type} cannot be read from text", target.span)


def _parsed_as(real: types.Real) -> types.Real:
    if real.is_precise:
        return types.EXTENDED
    return real if real is types.REAL48 else types.DOUBLE


def _received(ctx: Context, target: Expression, type_: types.Type) -> tree.Assign:
    value = conversions.assigned(ctx, tree.Incoming(target.span, type_), target.type)
    return tree.Assign(target.span, target, value)


@procedure("Write Writeln", 0, MANY)
def _write(use: IntrinsicCall) -> list[Statement]:
    file, nodes = _file_and_rest(use)
    if element := _element_of(use, file):
        values = [expressions.stored(use.ctx, node, element) for node in nodes]
    else:
        values = [_spelled(use.ctx, node) for node in nodes]
    checked = use.ctx.checks_in_out(use.span)
    return [tree.Write(use.span, file, checked, use.name == "Writeln", values)]


def _spelled(ctx: Context, node: syntax.Expression) -> Expression:
    value, width, decimals = _with_format(ctx, node)
    if isinstance(value.type, types.Real):
        style, usual = _style(ctx, value), ctx.dialect.real_field_width
        width = width or (folding.integer(node.span, usual) if usual else None)
        return tree.Spelled(node.span, types.LONG_STRING, value, width, decimals, style)
    if decimals:
        raise CompileError(f"only a real has decimals, and this is {value.type}", decimals.span)
    if isinstance(value.type, types.Enumeration):
        ctx.needs_free_pascal()
    shown = value if isinstance(value.type, types.Ordinal) else conversions.as_text(value)
    if not shown:
        raise CompileError(f"Write cannot show {value.type}", value.span)
    made = tree.Spelled(node.span, types.LONG_STRING, shown, width, None, None)
    return _in_standard_field(made) if ctx.dialect.has_standard_widths else made


def _in_standard_field(made: tree.Spelled) -> tree.Spelled:
    kind = type(made.value.type)
    if made.width and kind in (types.String, types.Boolean):
        longest = _longest(made.value)
        made.clips = not (isinstance(made.width, tree.Literal) and made.width.value >= longest)
    made.in_lower_case = kind is types.Boolean
    if not made.width and kind in _STANDARD_WIDTHS:
        made.width = folding.integer(made.span, _STANDARD_WIDTHS[kind])
    return made


def _longest(text: Expression) -> int:
    match text:
        case tree.Literal(value=str(known)):
            return len(known)
        case tree.Convert(operand=Expression(type=types.Array(length=length))):
            return length
    return len("false") if isinstance(text.type, types.Boolean) else LONGEST_STRING


def _with_format(
    ctx: Context, node: syntax.Expression
) -> tuple[Expression, Expression | None, Expression | None]:
    if not isinstance(node, syntax.Formatted):
        return expressions.expression(ctx, node), None, None
    value, width = expressions.expression(ctx, node.value), expressions.integer(ctx, node.width)
    return value, width, expressions.integer(ctx, node.decimals) if node.decimals else None


def _style(ctx: Context, value: Expression) -> str:
    assert isinstance(value.type, types.Real)
    real48 = value.type.format == "real48"
    if ctx.dialect.has_standard_widths:
        return "iso"
    if ctx.dialect.spells_reals_by_type:
        return "double" if real48 else value.type.format
    return "tp" if real48 and not ctx.has_coprocessor(value.span) else "tp87"


@procedure("Str", 2)
def _str(use: IntrinsicCall) -> list[Statement]:
    text = _spelled(use.ctx, use.first)
    target = designators.place(use.ctx, use.arguments[1])
    return [tree.Assign(use.span, target, conversions.assigned(use.ctx, text, target.type))]


@procedure("WriteStr", 2, MANY)
def _write_to_string(use: IntrinsicCall) -> list[Statement]:
    target = designators.place(use.ctx, use.first)
    text = chains.concatenation(use.ctx, [_spelled(use.ctx, node) for node in use.arguments[1:]])
    return [tree.Assign(use.span, target, conversions.assigned(use.ctx, text, target.type))]


def _valued_as(ctx: Context, target: types.Number, span: Span) -> types.Type:
    """Return the type that Val parses. Under {$R+} it is wide, so that the store can fail."""
    if isinstance(target, types.Real):
        return _parsed_as(target)
    if not ctx.switch("R", span) or target.size == 8:
        return target
    if ctx.dialect.widest_integer_bits == 32:
        return types.LONGINT
    return types.INT64 if target.low < 0 else types.QWORD


@procedure("Val", 2, 3)
def _val(use: IntrinsicCall) -> list[Statement]:
    ctx = use.ctx
    text = expressions.stored(ctx, use.first, types.LONG_STRING)
    number, *code = (designators.place(ctx, node) for node in use.arguments[1:])
    if not isinstance(number.type, types.Integer | types.Real):
        raise conversions.mismatch(number, "an integer or a real variable")
    read_as = _valued_as(ctx, number.type, use.span)
    stores = [_received(ctx, variable, types.LONGINT) for variable in code]
    return [tree.Val(use.span, text, _received(ctx, number, read_as), next(iter(stores), None))]
