"""Writes `if` and `case` statements."""

from tornei.ir import folding, tree, types
from tornei.translate.code import Code, Lines, suite
from tornei.translate.codegen import conditions, constants, expressions, sets, statements
from tornei.translate.writer import TextWriter

_LONGEST_LISTED_RANGE = 4


def conditional(out: TextWriter, node: tree.If, returning: bool) -> Lines:
    first = node.branches[0]
    if node.otherwise and len(node.branches) == 1 and (not first.body or _stores_false(node)):
        heading = f"if {conditions.negation(out, first.condition)}"
        lines = out.flushed() + statements.nested(out, heading, node.otherwise, returning=returning)
        return lines + (
            statements.nested(out, "else", first.body, returning=returning) if first.body else []
        )
    lines = []
    for branch in node.branches:
        heading = f"{'elif' if lines else 'if'} {expressions.render(out, branch.condition)}"
        lines += out.flushed() + statements.nested(out, heading, branch.body, returning=returning)
    if node.otherwise:
        lines += statements.nested(out, "else", node.otherwise, returning=returning)
    return lines


def _stores_false(node: tree.If) -> bool:
    """Tell whether this is `if c then x := False else x := True`, which reads better turned."""
    match node.branches[0].body, node.otherwise:
        case [tree.Assign(value=tree.Literal(value=False))], [
            tree.Assign(value=tree.Literal(value=True))
        ]:
            return True
    return False


def selection(out: TextWriter, node: tree.Case, returning: bool) -> Lines:
    selector = expressions.render(out, node.selector)
    before, arms = out.flushed(), []
    out.depth += 1
    subject = selector if selector.is_name else Code(out.temporary("value"))
    for arm in node.arms:
        capture = "_" if selector.is_name else subject
        pattern = _pattern(out, arm.labels)
        pattern = pattern or f"{capture} if {sets.among(out, subject, arm.labels)}"
        arms += [line for line in out.comments.before(arm.span) if line]
        arms += statements.nested(out, f"case {pattern}", arm.body, returning=returning)
    if node.otherwise or not node.arms:
        arms += statements.nested(out, "case _", node.otherwise, returning=returning)
    out.depth -= 1
    return before + suite(f"match {selector}", arms)


def _pattern(out: TextWriter, labels: list[tree.Interval]) -> str | None:
    """Write the labels as a pattern, unless one is a long range or a name, which would capture."""
    values: list[Code] = []
    for label in labels:
        ends = expressions.render_all(out, label.low, label.high)
        if not all(map(_is_pattern, ends)):
            return None
        if label.high is None:
            values += ends
        elif isinstance(label.low.type, types.String):
            return None
        else:
            numbers = range(folding.number_of(label.low), folding.number_of(label.high) + 1)
            if not 0 < len(numbers) <= _LONGEST_LISTED_RANGE:
                return None
            values += [constants.ordinal(out, number, label.low.type) for number in numbers]
    return " | ".join(map(str, values))


def _is_pattern(value: Code) -> bool:
    dotted = value.is_name and ("." in value.text or value.text in ("True", "False"))
    written = value.text.startswith(('"', "0x")) and not value.parts
    return dotted or written or value.number is not None
