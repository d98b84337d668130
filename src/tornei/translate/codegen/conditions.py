"""Writes comparisons, `in`, `and`, `or` and `not`."""

from tornei.analysis import queries
from tornei.ir import tree, types
from tornei.ir.tree import Expression
from tornei.translate.code import Code, Precedence, binary, call, chain, prefixed
from tornei.translate.codegen import expressions, library, numbers, sets, text
from tornei.translate.planning.long_strings import tested_for_emptiness
from tornei.translate.writer import TextWriter

_OPERATORS = {"=": "==", "<>": "!="}
_OPPOSITES = {"=": "<>", "<>": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_COMPLETE = {"and": "&", "or": "|", "xor": "!="}
_SUBSETS = {"<=": "issubset", ">=": "issuperset"}
_MIRRORED = {">": "<", ">=": "<=", "<": ">", "<=": ">="}


def negation(out: TextWriter, node: Expression) -> Code:
    match node:
        case tree.Unary(operator="not"):
            return expressions.render(out, node.operand)
        case tree.Literal(constant=None):
            return Code(str(not node.value))
        case tree.Comparison(operator=operator, left=left):
            unordered = isinstance(left.type, types.Set | types.Real)  # A NaN is never in order.
            if operator in _OPERATORS or not unordered:
                return comparison(out, node, _OPPOSITES[operator])
        case tree.Membership() if not sets.ranges_in(node):
            return sets.membership(out, node, "not in")
    return prefixed("not", expressions.render(out, node))


def comparison(out: TextWriter, node: tree.Comparison, operator: str) -> Code:
    left, right, symbol = node.left, node.right, _OPERATORS.get(operator, operator)
    known = right.value if isinstance(right, tree.Literal) else None
    if isinstance(left.type, types.Pointer | types.Signature | types.DynamicArray):
        return _references(out, left, right, same=operator == "=")
    if isinstance(left.type, types.Set) and operator in _SUBSETS:
        whole = expressions.render(out, left).atom
        return call(f"{whole}.{_SUBSETS[operator]}", expressions.render(out, right))
    if operator in _OPERATORS and isinstance(known, bool):
        return expressions.render(out, left) if known == (operator == "=") else negation(out, left)
    if tree.variable_of(tested_for_emptiness(node) or node) in out.plan.long_strings.listed:
        length = call("len", expressions.render(out, left))
        return binary(length, "==" if operator == "=" else ">", Code("0"))
    if search := library.search(out, left, operator, known):
        return search
    if isinstance(known, int) and known < 127 and (code := text.plain_code(out, left)):
        return binary(code, symbol, expressions.render(out, right))
    if operator not in _OPERATORS and isinstance(left.type, types.Char | types.String):
        a, b = text.sort_keys(out, left, right)
    else:
        a, b = numbers.beside_a_real(out, left), numbers.beside_a_real(out, right)
    return binary(a, symbol, b)


def is_assigned(out: TextWriter, node: Expression) -> Code:
    value = expressions.render(out, node)
    if isinstance(node.type, types.DynamicArray):
        return binary(call("len", value), ">", Code("0"))
    return binary(value, "is not", Code("None"))


def _references(out: TextWriter, left: Expression, right: Expression, *, same: bool) -> Code:
    if isinstance(left, tree.Literal):
        left, right = right, left
    a, b = expressions.render(out, left), expressions.render(out, right)
    if isinstance(left.type, types.DynamicArray):
        if isinstance(right, tree.Literal):
            return binary(a, "==" if same else "!=", b)
        test = out.helper("is_same_array", a, b)
        return test if same else prefixed("not", test)
    target = left.type.target if isinstance(left.type, types.Pointer) else left.type
    is_object = isinstance(target, types.Sequence | types.Record)
    by_identity = is_object or isinstance(right, tree.Literal)
    operators = ("is", "is not") if by_identity else ("==", "!=")
    return binary(a, operators[not same], b)


def logical(out: TextWriter, node: tree.Logical) -> Code:
    if node.operator == "xor" or (node.complete and tree.has_effects(*node.operands[1:])):
        return chain(_COMPLETE[node.operator], expressions.render_all(out, *node.operands))
    tests = expressions.render_all(out, *_guards_first(node))
    return chain(node.operator, _chained(tests) if node.operator == "and" else tests)


def _guards_first(node: tree.Logical) -> list[Expression]:
    """Move the bounds test first in `(t[j] > x) and (j <= n)`, where Python would raise."""
    if not node.deferred:
        return node.operands
    at = min(node.deferred)
    reads = [read for operand_reads in node.deferred.values() for read in operand_reads]
    indices = queries.variables_in(*(read.index for read in reads))
    earlier, later = node.operands[:at], node.operands[at:]
    if tree.has_effects(*later):
        return node.operands
    guards = [test for test in later if _cannot_fail(test) and indices & queries.variables_in(test)]
    return [*earlier, *guards, *(test for test in later if test not in guards)]


def _cannot_fail(node: Expression) -> bool:
    return not any(
        isinstance(part, tree.Element | tree.Character | tree.Target | tree.LibraryCall)
        or getattr(part, "operator", "") in ("div", "mod", "modulo", "/")
        for part in tree.walk(node)
    )


def _chained(tests: list[Code]) -> list[Code]:
    """Join `x >= 1 and x <= 9` into `1 <= x <= 9`."""
    chained = [tests[0]]
    for test in tests[1:]:
        both = _joined(chained[-1], test, "<") or _joined(chained[-1], test, ">")
        chained[-1:] = [both] if both else [chained[-1], test]
    return chained


def _joined(first: Code, second: Code, direction: str) -> Code | None:
    a, b = _turned(first, direction), _turned(second, direction)
    if not (a and b and a[2] == b[0] and a[2].is_name) or "(" in a[0].text + b[2].text:
        return None
    return Code(f"{binary(*a)} {b[1]} {b[2].within(Precedence.BIT_OR)}", Precedence.COMPARISON)


def _turned(code: Code, direction: str) -> tuple[Code, str, Code] | None:
    if not code.parts or code.parts[1] not in _MIRRORED:
        return None
    left, operator, right = code.parts
    return code.parts if direction in operator else (right, _MIRRORED[operator], left)
