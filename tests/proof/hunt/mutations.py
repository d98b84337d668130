"""Makes one small change to a Python port."""

import ast

_OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.Eq: [ast.LtE, ast.NotEq],
    ast.NotEq: [ast.Gt, ast.Lt],
    ast.Add: [ast.Sub, ast.BitOr],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.BitXor: [ast.BitOr],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitXor, ast.Add],
    ast.RShift: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
_NAMES = {"a": "b", "b": "a", "x": "y", "y": "x", "r": "a", "max": "min"}


def mutant_of(port, random):
    tree = ast.parse(port)
    changes = [(node, *change) for node in ast.walk(tree) for change in _changes(node)]
    setattr(*random.choice(changes))
    return ast.unparse(tree) + "\n"


def _changes(node):
    """Give each field of the node that can be changed, with a new value for it."""
    match node:
        case ast.Compare(ops=[first, *rest]):
            yield from (("ops", [other(), *rest]) for other in _OPERATORS.get(type(first), ()))
        case ast.BinOp(op=old) | ast.BoolOp(op=old) | ast.AugAssign(op=old):
            yield from (("op", other()) for other in _OPERATORS.get(type(old), ()))
        case ast.Constant(value=int() | float() as number):
            yield from (("value", number + step) for step in (-1, 1))
        case ast.Constant(value=str() as text) if text:
            yield "value", text[:-1] + chr(ord(text[-1]) + 1)
        case ast.Name(id=name, ctx=ast.Load()) if name in _NAMES:
            yield "id", _NAMES[name]
        case ast.If():
            yield "body", [ast.Pass()]
