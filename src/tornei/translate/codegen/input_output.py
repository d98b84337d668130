"""Writes Read, Write and Val, as calls of the reading helpers and `print`."""

from dataclasses import replace

from tornei.analysis import queries
from tornei.ir import tree, types
from tornei.ir.tree import Expression
from tornei.runtime.characters import LONGEST_SHORT_STRING
from tornei.translate import names
from tornei.translate.code import Code, Lines, Piece, call, formatted, listed, string
from tornei.translate.codegen import calls, classes, expressions, library, numbers, places, text
from tornei.translate.planning.plan import is_precise
from tornei.translate.writer import TextWriter

_LONGEST_JOINED = 60
_SEE_THE_SCREEN = {"WhereX", "WhereY", "ReadKey", "IOResult"}
_FORMATTERS = {"tp": "format_real", "tp87": "format_real87", "iso": "format_double"}


def transfer(
    out: TextWriter, node: tree.Read | tree.Write, prompt: tree.Write | None = None
) -> Lines:
    file = None
    if node.file and not _is_standard(node):
        file = expressions.render(out, node.file)
        file = out.hoisted(file, "file") if tree.has_effects(node.file) else file
    if isinstance(node, tree.Read):
        lines = _read(out, node, file, prompt)
        may_fail = bool(file or node.stores or out.program.mutes_errors)
    else:
        lines, may_fail = _write(out, node, file), bool(file)
    return library.unchecked(out, lines) if may_fail and not node.checked else lines


def _is_standard(node: tree.Transfer) -> bool:
    variable = node.file and tree.variable_of(node.file)
    ours = "Input" if isinstance(node, tree.Read) else "Output"
    return bool(variable and variable.library and variable.name == ours)


def is_prompt(write: tree.Statement, read: tree.Statement) -> bool:
    """Tell whether a write is the prompt of a read, so that the two can be one call."""
    if not isinstance(write, tree.Write) or not isinstance(read, tree.Read):
        return False
    plain = not (write.line or write.file or read.file or tree.has_effects(write, read))
    return plain and read.checked and bool(write.values) and bool(read.stores or read.line)


def runs_on(first: tree.Statement, second: tree.Statement) -> bool:
    """Tell whether two short writes to one line of the screen read better as one."""
    if not isinstance(first, tree.Write) or not isinstance(second, tree.Write):
        return False
    between = first.span.source.text[first.span.end : second.span.start]
    short = len(first.span.text + second.span.text) <= _LONGEST_JOINED
    return short and between.strip() == ";" and not (first.line or first.file or second.file)


# Reading


def _read(out: TextWriter, node: tree.Read, file: Code | None, prompt: tree.Write | None) -> Lines:
    if file and node.is_typed:
        value = call(f"{file.atom}.read")
        return [line for store in node.stores for line in places.unpack(out, [store], value)]
    asking = [f"prompt={formatted(_pieces(out, prompt.values))}"] if prompt else []
    # Under {$I-} what was read before an error is kept, so each value is stored by itself.
    groups = [node.stores] if node.checked else [[store] for store in node.stores] or [[]]
    lines: Lines = []
    for group in groups:
        name = "readln" if node.line and group is groups[-1] else "read"
        wanted = [_kind(out, store) for store in group]
        kinds, stores = [kind for kind, _ in wanted], [store for _, store in wanted]
        values = call(f"{file.atom}.{name}" if file else out.turbo(name), *kinds, *asking)
        lines += places.unpack(out, [*stores], values) if group else out.flushed(values.text)
    return lines


def _kind(out: TextWriter, store: tree.Assign) -> tuple[str, tree.Assign]:
    """Return the kind of value to read, and the store without conversions that reading does."""
    type_, bare = store.target.type, queries.incoming_store(store.target)
    checks = any(getattr(n, "fit", None) is tree.Fit.RANGE_CHECK for n in tree.walk(store.value))
    match type_:
        case types.Integer():
            return ("int", store) if checks else (numbers.width(out, type_), bare)
        case types.Real() if out.plan.plain_floats:
            return "float", store
        case types.Real(format="comp"):
            return out.turbo("extended"), store
        case types.Real() if getattr(store.value, "how", None) is tree.Conversion.SIX_BYTES:
            return "float", store
        case types.Real(format=format_):
            special = format_ == "single" or is_precise(type_)
            return out.turbo(format_) if special else "float", bare
        case types.Char():
            return out.turbo("char"), store
    *_, incoming = tree.walk(store.value)
    capacity = getattr(getattr(incoming, "type", None), "capacity", None)
    limit = f"[{capacity}]" * (capacity != LONGEST_SHORT_STRING)
    return "str" if capacity is None else out.turbo("string") + limit, store


def val(out: TextWriter, node: tree.Val) -> Lines:
    incoming = tree.Incoming(node.span, node.number.target.type)
    kind, number = _kind(out, replace(node.number, value=incoming))
    if incoming.type is types.REAL48 and not out.plan.plain_floats:
        kind, number = out.turbo("real"), node.number
    parsed, code = out.helper("val", expressions.render(out, node.text), kind), node.code
    short = isinstance(node.text.type, types.String) and queries.bounds_of(node.text)[1] < 1 << 15
    if code and short and isinstance(code.target.type, types.Integer) and code.target.type.size > 1:
        code = queries.incoming_store(code.target)  # Any position fits, so it needs no wrap.
    return places.unpack(out, [number, code or "_"], parsed)


# Writing


def _write(out: TextWriter, node: tree.Write, file: Code | None) -> Lines:
    if file and node.is_typed:
        writes = (
            call(f"{file.atom}.write", expressions.render(out, value)) for value in node.values
        )
        return [line for write in writes for line in out.flushed(write.text)]
    lines: Lines = []
    pending: list[Piece] = []
    for value in node.values:
        if pending and _must_come_after(out, value):
            lines += out.flushed(_print(pending, file, line=False))
            pending = []
        pending += _pieces(out, [value])
    return lines + out.flushed(_print(pending, file, line=node.line))


def _must_come_after(out: TextWriter, value: Expression) -> bool:
    """Tell whether the earlier values must be written before this one is computed."""
    for node in tree.walk(value):
        if isinstance(node, tree.Call):
            does_io = out.plan.doing_io & out.plan.scopes.calls.targets(node)
            if does_io or calls.returns_parameters(out, node):
                return True
        elif isinstance(node, tree.Update) or getattr(node, "name", "") in _SEE_THE_SCREEN:
            return True
    return False


def _print(pieces: list[Piece], file: Code | None, *, line: bool) -> str:
    match [piece for piece in pieces if piece.value != ""]:
        case []:
            arguments = []
        case [Piece(Code() as value, None)]:
            arguments = [value.text]
        case _:
            arguments = [formatted(pieces).text]
    return call("print", *arguments, *['end=""'] * (not line), *[f"file={file}"] * bool(file)).text


def _pieces(out: TextWriter, values: list[Expression]) -> list[Piece]:
    written = (value for value in values if isinstance(value, tree.Spelled))
    return [piece for value in written for piece in pieces_of(out, value)]


def pieces_of(out: TextWriter, node: tree.Spelled) -> list[Piece]:
    value, type_ = node.value, node.value.type
    if node.style:
        formats = expressions.render_all(out, node.width, node.decimals)
        name = _FORMATTERS.get(node.style, f"format_{node.style}")
        real = out.helper(name, expressions.render(out, value), *formats)
        return [Piece(call(f"{real}.lower") if node.style == "iso" else real)]
    if isinstance(value, tree.Concatenation) and not node.width:
        return [text.text_piece(out, part) for part in value.parts]
    if not node.width and not isinstance(type_, types.Integer | types.Boolean | types.Enumeration):
        return [text.text_piece(out, value)]
    piece = _piece(out, node)
    if not node.width:
        known = isinstance(piece.value, Code) and piece.value.number is not None
        return [Piece(str(piece.value)) if known else piece]
    width = numbers.not_negative(out, node.width)
    if node.clips:
        first, width = expressions.once(out, width, "width")
        assert isinstance(piece.value, Code)
        return [Piece(call(f"{piece.value.atom}[:{first}].rjust", width))]
    fills_it = width.number is not None and width.number <= int(not piece.is_text)
    return [piece if fills_it else piece._replace(width=width)]


def _piece(out: TextWriter, node: tree.Spelled) -> Piece:
    value = node.value
    rendered = expressions.render(out, value)
    match value.type:
        case types.Boolean():
            return Piece(
                call(f"{call('str', rendered)}.{'lower' if node.in_lower_case else 'upper'}")
            )
        case types.Enumeration():
            return Piece(Code(f"{_member_names(out, value.type)}[{rendered}]"), side="<")
    return Piece(rendered, is_text=not isinstance(value.type, types.Integer))


def _member_names(out: TextWriter, type_: types.Enumeration) -> str:
    kind = classes.name_of(out, type_)
    members = out.placement.member_names(type_)
    pairs = (f"{kind}.{members[n]}: {string(name)}" for n, name in type_.members.items())
    wanted = f"{names.constant_name(kind)}_NAMES"
    return out.defined((kind, "names"), wanted, lambda: Code(f"{{{listed(pairs)}}}"))
