"""Names a function's locals, so that none hides a name that it or its nested routines use."""

from tornei.ir import tree
from tornei.ir.symbols import Mode, Routine, Symbol, Variable
from tornei.translate import names
from tornei.translate.planning.scopes import PythonScope
from tornei.translate.writer import FunctionState, TextWriter


def function_of(
    out: TextWriter, scope: PythonScope, outer: FunctionState | None = None
) -> FunctionState:
    function, own = FunctionState(scope, outer), _own_symbols(out, scope)
    function.taken |= {
        _name_outside(out, outer, symbol) for symbol in _used(out, scope) - own.keys()
    }
    function.taken |= {
        name
        for unit, name in out.placement.module_name.items()
        if unit.is_unit and unit is not out.module
    }
    if scope.routine and scope.routine.instance:
        function.names[scope.routine.instance] = "self"
    for symbol in own:
        if symbol not in function.names:
            function.names[symbol] = names.unique(_wanted(out, scope, symbol), function.taken)
            function.taken.add(function.names[symbol])
    return function


def _declared(scope: PythonScope) -> list[Symbol]:
    return scope.routine.block.declared if scope.routine and scope.routine.block else []


def _own_symbols(out: TextWriter, scope: PythonScope) -> dict[Symbol, None]:
    routine = scope.routine
    heading = [*routine.signature.parameters, *filter(None, [routine.result])] if routine else []
    inside = (
        symbol for symbol in (*_declared(scope), *scope.variables) if _is_local(out, scope, symbol)
    )
    return dict.fromkeys([*heading, *inside])


def _is_local(out: TextWriter, scope: PythonScope, symbol: Symbol) -> bool:
    if not isinstance(symbol, Variable):
        return isinstance(symbol, Routine)
    if symbol in out.plan.shared:
        return bool(symbol.owner) and symbol.owner is scope.routine
    return symbol in scope.variables and symbol.mode is not Mode.WITH


def _wanted(out: TextWriter, scope: PythonScope, symbol: Symbol) -> str:
    if not isinstance(symbol, Variable):
        return names.routine_name(symbol.name)
    private = symbol not in out.plan.shared and symbol not in out.passing.boxed
    unread = private and symbol.mode is Mode.DECLARED and symbol not in scope.read
    return "_" * unread + names.variable_name(symbol.name)


def _used(out: TextWriter, scope: PythonScope) -> set[Symbol]:
    routines = (node.routine for node in scope.nodes if isinstance(node, tree.RoutineRef))
    nested = (out.plan.scopes.of_routine[r] for r in _declared(scope) if isinstance(r, Routine))
    held = out.plan.long_strings.held_in(scope)
    return {*scope.variables, *routines, *held}.union(*(_used(out, inner) for inner in nested))


def _name_outside(out: TextWriter, outer: FunctionState | None, symbol: Symbol) -> str:
    if holder := outer and outer.holder_of(symbol):
        return holder.names[symbol]
    return out.placement.name[symbol] if symbol in out.placement.module else ""
