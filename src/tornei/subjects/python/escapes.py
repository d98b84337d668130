"""Decides whether Python code only reads mutable data, as it would a table.

This is an escape analysis with a short list of plain reads. It follows the data, and its mutable
parts, into local names and the parameters of the port's own functions. Any use that is not on the
list may change the data.
"""

import ast
from array import array
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import is_dataclass
from types import SimpleNamespace

from tornei.subjects.python.mutables import attributes_of, is_mutable, parts_of

Definition = ast.FunctionDef | ast.Lambda

# The functions and methods that keep nothing of a container, that copy its elements, and that
# hand those to a loop.
_INSPECTING = {
    *("len", "bool", "str", "repr", "print", "isinstance", "any", "all", "deepcopy", "index"),
    *("count", "find", "decode", "hex", "keys", "bisect", "bisect_left", "bisect_right"),
}
_COPYING = {
    *("list", "tuple", "set", "frozenset", "dict", "bytes", "bytearray", "sorted", "sum", "min"),
    *("max", "copy", "join", "extend", "translate", "from_bytes", "unpack", "unpack_from"),
}
_ITERATING = {"enumerate", "zip", "reversed", "items", "values"}
_METHODS = {"index", "count", "find", "decode", "hex", "keys", "copy", "items", "values", "get"}
_CONTAINERS = (list, dict, set, bytearray, deque, array)  # A defaultdict grows when it is read.
_LONGEST_WAY = 60  # From a variable to a use of its value, in nodes.


class Reads:
    """Judges the uses of data in some functions, which are all that can run."""

    def __init__(self, functions: Iterable[Definition]) -> None:
        self._callees: dict[str, list[Definition]] = defaultdict(list)
        self._parents: dict[ast.AST, ast.AST] = {}
        self._scopes: dict[ast.AST, Definition] = {}
        for function in functions:
            for node in ast.walk(function):
                self._parents |= dict.fromkeys(ast.iter_child_nodes(node), node)
                self._scopes.setdefault(node, function)
                if isinstance(node, ast.FunctionDef):
                    self._callees[node.name].append(node)
        self._way: list[tuple[ast.AST, set[int]]] = []

    def is_plain_use(self, name: ast.Name | ast.Attribute, values: list[object]) -> bool:
        """Tell whether a variable's data stays as it is. `x = y` leaves it, unlike `x += y`."""
        is_evaluated = isinstance(name.ctx, ast.Load) or type(self._parents[name]) is ast.AugAssign
        return not is_evaluated or self._is_plain(name, values)

    def _is_plain(self, node: ast.AST, values: Iterable[object]) -> bool:
        """Tell whether an expression, which may be any of these values, is only read."""
        mutable = list(filter(is_mutable, values))
        step = node, set(map(id, mutable))
        if not mutable or step in self._way:
            return True
        if len(self._way) > _LONGEST_WAY or not all(map(_is_plain_data, mutable)):
            return False
        self._way.append(step)
        is_plain = self._is_read_by(self._parents[node], node, mutable)
        self._way.pop()
        return is_plain

    def _is_read_by(self, parent: ast.AST, node: ast.AST, values: list[object]) -> bool:
        match parent:
            case ast.Subscript(slice=index) | ast.IfExp(test=index) if index is node:
                return True
            case ast.Compare() | ast.UnaryOp() | ast.FormattedValue() | ast.Expr():
                return True
            case ast.If() | ast.While() | ast.Assert():
                return True
            case ast.Subscript(slice=ast.Slice(), ctx=ast.Load()) | ast.BinOp():  # It is a copy.
                return self._is_plain(parent, [tuple(_elements(values))])
            case ast.Subscript(ctx=ast.Load()):
                return self._is_plain(parent, _elements(values))
            case ast.Attribute(ctx=ast.Load()):
                return self._is_a_plain_attribute(parent, values)
            case ast.BoolOp() | ast.IfExp():
                return self._is_plain(parent, values)
            case ast.Tuple(ctx=ast.Load()):
                return self._is_plain(parent, [tuple(values)])
            case ast.For(target=target) | ast.comprehension(target=target) if parent.iter is node:
                return self._is_only_read_as(target, _elements(values))
            case ast.Assign(targets=targets):
                return all(self._is_only_read_as(target, values) for target in targets)
            case ast.AnnAssign(target=target):
                return self._is_only_read_as(target, values)
            case ast.Starred() | ast.AugAssign() if parent.value is node:
                return not _elements(values)
            case ast.Call(args=arguments) if node in arguments:
                return self._is_a_plain_argument(parent, arguments.index(node), values)
        return False

    def _is_a_plain_attribute(self, node: ast.Attribute, values: list[object]) -> bool:
        fields = [_fields_of(value) for value in values]
        if all(node.attr in own for own in fields):
            return self._is_plain(node, [own[node.attr] for own in fields])
        call = self._parents[node]
        is_called = isinstance(call, ast.Call) and call.func is node
        is_builtin = all(type(value) in (*_CONTAINERS, tuple) for value in values)
        if not (is_called and is_builtin and node.attr in _METHODS):
            return False
        if node.attr == "get":
            return self._is_plain(call, _elements(values))
        return self._is_plain_for_the_library(call, node.attr, values)

    def _is_a_plain_argument(self, call: ast.Call, place: int, values: list[object]) -> bool:
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        if not (callees := self._callees.get(name)):
            is_a_source = name == "assign" and place == 1  # That helper makes a deep copy.
            return is_a_source or self._is_plain_for_the_library(call, name, values)
        if any(isinstance(argument, ast.Starred) for argument in call.args):
            return False
        is_bound = ast.unparse(call.func) == f"self.{name}"
        for callee in callees:
            taken = [parameter.arg for parameter in (*callee.args.posonlyargs, *callee.args.args)]
            is_a_method = taken[:1] in (["self"], ["cls"])
            taken = taken[place + is_a_method :] if is_bound or not is_a_method else []
            if not taken or not self._is_only_read_in(callee, taken[0], values):
                return False
        return True

    def _is_plain_for_the_library(self, call: ast.AST, name: str, values: list[object]) -> bool:
        elements = _elements(values)
        if name in _ITERATING:  # It gives the elements, alone or in tuples.
            return self._is_plain(call, [(*elements, tuple(elements))])
        return name in _INSPECTING or (name in _COPYING and not elements)

    def _is_only_read_as(self, target: ast.expr, values: list[object]) -> bool:
        match target:
            case _ if not values:
                return True
            case ast.Name(id=name):
                return self._is_only_read_in(self._scopes[target], name, values)
            case ast.Tuple(elts=targets):
                return all(self._is_only_read_as(one, _elements(values)) for one in targets)
            case ast.Subscript(slice=ast.Slice()):
                return not _elements(values)
        return False

    def _is_only_read_in(self, function: Definition, name: str, values: list[object]) -> bool:
        nodes = list(ast.walk(function))
        if any(isinstance(n, ast.Global | ast.Nonlocal) and name in n.names for n in nodes):
            return False
        uses = (node for node in nodes if isinstance(node, ast.Name) and node.id == name)
        return all(self.is_plain_use(use, values) for use in uses)


def _is_plain_data(value: object) -> bool:
    is_a_record = is_dataclass(value) or type(value) is SimpleNamespace
    return is_a_record or type(value) in _CONTAINERS or isinstance(value, tuple)


def _elements(values: list[object]) -> list[object]:
    """Return the mutable parts that one step into these containers leads to."""
    return [part for value in values for part in parts_of(value) if is_mutable(part)]


def _fields_of(record: object) -> dict[str, object]:
    if isinstance(record, tuple):
        return dict(zip(getattr(record, "_fields", ()), record, strict=False))
    return attributes_of(record)
