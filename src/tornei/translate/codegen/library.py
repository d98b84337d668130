"""Writes calls of the standard units, as Python's own operations where those mean the same."""

from collections.abc import Callable
from functools import cache

from tornei import turbo
from tornei.analysis.queries import bounds_of
from tornei.ir import tree, types
from tornei.ir.symbols import Variable
from tornei.runtime import x87
from tornei.runtime.library import UNIT_MODULES, Unit, find_unit
from tornei.translate.code import Code, Lines, binary, call, chain, integer, listed, plus, suite
from tornei.translate.codegen import expressions, numbers, places, text
from tornei.translate.writer import TextWriter
from tornei.turbo.units import python_name, routines_of

_MATH = {"Sqrt": "sqrt", "Sin": "sin", "Cos": "cos", "ArcTan": "atan", "Exp": "exp", "Ln": "log"}
_METHODS = {"AssignFile": "assign", "CloseFile": "close", "BindToArgument": "bind"}
_METHODS |= {"BufferPointer": "buffer", "GetComponent": "get", "PutComponent": "put"}
_METHODS |= {"StartPage": "page"}
_SEARCHES: dict[tuple[str, object], str] = {
    **dict.fromkeys([("<>", 0), (">", 0), (">=", 1)], "in"),
    **dict.fromkeys([("=", 0), ("<", 1), ("<=", 0)], "not in"),
}


def _units() -> list[tuple[str, Unit]]:
    return [
        ("fpc_math" if name == "math" else name, unit)
        for name in dict.fromkeys(UNIT_MODULES.values())
        if (unit := find_unit(name))
    ]


@cache
def _home_of(function: Callable[..., object], pascal_name: str) -> tuple[str, str]:
    """Return the unit and the name under which `tornei.turbo` has a built-in."""
    return next(
        (unit_name, name)
        for unit_name, unit in _units()
        for name, builtin in routines_of(unit).items()
        if builtin.function is function and python_name(builtin.heading) == python_name(pascal_name)
    )


def variable(out: TextWriter, found: Variable) -> Code:
    assert found.library
    unit = next(name for name, unit in _units() if found.library in unit.variables.values())
    return Code(f"{out.turbo(unit)}.{python_name(found.name)}")


def library_call(out: TextWriter, node: tree.LibraryCall) -> Code:
    if not _updates(node):
        return _invocation(out, node)
    if node not in out.passing.leading:
        return _within_expression(out, node)
    name = out.temporary("value")
    out.before = statement(out, node, name)
    return Code(name)


def _within_expression(out: TextWriter, node: tree.LibraryCall) -> Code:
    """Write a call with var parameters by assignment expressions, where no statement fits."""
    given = out.temporary("given")
    steps = [f"{given} := {_invocation(out, node)}"]
    for at, update in enumerate(_updates(node), 1):
        name = places.target(out, update.target)
        if not name or not name.isidentifier():
            return out.untranslated(f"{node.name} in the middle of an expression", node.span)
        steps.append(f"{name} := {places.received(out, update.received, Code(f'{given}[{at}]'))}")
    out.note("a function with var parameters in the middle of an expression", node.span)
    return Code(f"({listed(steps)})[0][0]")


def statement(out: TextWriter, node: tree.LibraryCall, result: str = "_") -> Lines:
    stores: list[tree.Assign | str] = [result] * (node.type is not types.NOTHING)
    for update in _updates(node):
        places.pin(out, update.target)
        stores.append(tree.Assign(update.span, update.target, _stored(node, update)))
    if _updates(node):
        return places.unpack(out, stores, _invocation(out, node))
    if node.checked or stores:
        return out.flushed(_invocation(out, node).text)
    return unchecked(out, out.flushed(_plain_call(out, node).text))


def _stored(node: tree.LibraryCall, update: tree.Update) -> tree.Expression:
    shortens = node.name == "Delete"
    return tree.Incoming(update.span, update.type) if shortens else update.received


def unchecked(out: TextWriter, lines: Lines) -> Lines:
    return suite(f"with {out.helper('unchecked_io')}", lines)


def _updates(node: tree.LibraryCall) -> list[tree.Update]:
    return [argument for argument in node.arguments if isinstance(argument, tree.Update)]


def _invocation(out: TextWriter, node: tree.LibraryCall) -> Code:
    invoked = _idiom(out, node) or _plain_call(out, node)
    if node.checked:
        return invoked
    return out.helper("unchecked", f"lambda: {invoked}", repr(node.after_an_error))


def _plain_call(out: TextWriter, node: tree.LibraryCall) -> Code:
    passed = [a for a in node.arguments if not isinstance(a, tree.Update) or a.given]
    arguments = [_argument(out, argument) for argument in passed]
    if method := _method_name(node):
        defaults = [parameter.initial for parameter in node.signature.parameters[1:]]
        others = zip(passed[1:], arguments[1:], strict=True)
        given = [code for argument, code in others if argument not in defaults]
        return call(f"{arguments[0].atom}.{method}", *given)
    if node.builtin.function is x87.FUNCTIONS.get(node.name):
        return out.helper(f"x87.{python_name(node.name)}", *arguments)
    unit, name = _home_of(node.builtin.function, node.name)
    invoked = out.helper(f"{unit}.{name}", *arguments)
    return out.helper("extended", invoked) if out.plan.is_extended(node.type) else invoked


def _argument(out: TextWriter, node: tree.Expression) -> Code:
    return expressions.render(out, node.target if isinstance(node, tree.Update) else node)


def _method_name(node: tree.LibraryCall) -> str | None:
    first = node.arguments[0].type if node.arguments else None
    kind = {types.Text: turbo.TextFile, types.File: turbo.BinaryFile}.get(type(first))
    name = _METHODS.get(node.name) or python_name(node.name)
    return name if kind and hasattr(kind, name) else None


def _idiom(out: TextWriter, node: tree.LibraryCall) -> Code | None:
    def rendered(at: int = 0) -> Code:
        return _argument(out, node.arguments[at])

    precise = out.plan.is_extended(node.type)
    match node.name, node.arguments:
        case name, [real] if name in _MATH and not precise:
            return call(out.attribute("math", _MATH[name]), numbers.beside_a_real(out, real))
        case "Int", [_] if not precise:  # `modf` would give -0.0 for Frac(-1).
            return Code(f"{out.attribute('math', 'modf')}({rendered()})[1]")
        case "Trunc", [_]:
            return call("int", rendered())
        case "Round", [_] if node.builtin.coprocessor is not False:
            return call("round", rendered())
        case "Lo" | "Hi", [number] if isinstance(node.type, types.Integer):
            bits = 8 * node.type.size if node.name == "Hi" else 0
            part = binary(rendered(), ">>", integer(bits)) if bits else rendered()
            fits = types.within(bounds_of(number), (0, (node.type.high + 1 << bits) - 1))
            return part if fits else binary(part, "&", Code(f"0x{node.type.high:X}"))
        case "Halt", [code]:
            is_zero = isinstance(code, tree.Literal) and code.value == 0
            return call(out.attribute("sys", "exit"), *[rendered()] * (not is_zero))
        case "ReadKey", [] if node.pause:
            return out.helper("crt.wait_for_key")
        case "Eof" | "Eoln" | "SeekEof" | "SeekEoln", []:
            return out.helper(f"system.input.{python_name(node.name)}")
        case "Min" | "Max", [_, _] if isinstance(node.type, types.Integer):
            return call(node.name.lower(), rendered(), rendered(1))
    return _text_idiom(out, node)


def _text_idiom(out: TextWriter, node: tree.LibraryCall) -> Code | None:
    def rendered(at: int) -> Code:
        return _argument(out, node.arguments[at])

    match node.name, node.arguments:
        case "IntToStr", [_]:
            return call("str", rendered(0))
        case "UpCase" | "UpperCase" | "LowerCase", [letters] if text.is_ascii(out, letters):
            return call(f"{rendered(0).atom}.{'lower' if node.name == 'LowerCase' else 'upper'}")
        case "Pos", [part, _] if not tree.has_effects(node) and _is_never_empty(part):
            return plus(call(f"{rendered(1).atom}.find", rendered(0)), 1)
        case "Copy", [_, index, count] if bounds_of(index)[0] > 0 and bounds_of(count)[0] >= 0:
            if not tree.has_effects(index):
                return Code(f"{rendered(0).atom}[{_slice(plus(rendered(1), -1), rendered(2))}]")
        case "StringOfChar", [_, _]:
            return binary(rendered(0), "*", rendered(1))
    return None


def search(out: TextWriter, node: tree.Expression, operator: str, known: object) -> Code | None:
    """Write `Pos(part, text) > 0` and its like as `part in text`."""
    match node:
        case tree.LibraryCall(name="Pos", arguments=[part, whole]) if _is_never_empty(part):
            if test := _SEARCHES.get((operator, known)):
                return chain(test, expressions.render_all(out, part, whole))
    return None


def _is_never_empty(part: tree.Expression) -> bool:
    while isinstance(part, tree.Convert) and part.how is tree.Conversion.SAME:
        part = part.operand
    return isinstance(part.type, types.Char) or bounds_of(part)[0] > 0


def _slice(start: Code, count: Code) -> str:
    if start == integer(0):
        return f":{count}"
    stop = binary(start, "+", count) if count.number is None else plus(start, count.number)
    return f"{start}:{stop}"
