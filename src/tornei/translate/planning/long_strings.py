"""Chooses the statements that hold a long string as a list, so that a change copies nothing.

Python copies a whole string to change one character, and to add to one that is not a local. The
code for a length, a character and `+=` means the same on a list, so a statement may lend the list
to the routines that it calls. Those still work on a string when Python calls them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from tornei.analysis import queries
from tornei.analysis.bounds import with_offset
from tornei.analysis.call_graph import Caller, postorder
from tornei.ir import tree, types
from tornei.ir.symbols import Variable
from tornei.ir.tree import Expression, Statement, variable_of
from tornei.translate.planning.passing import ParameterPassing
from tornei.translate.planning.scopes import PythonScope, PythonScopes


class LongStrings:
    """This says which statements of a program hold which long strings as lists."""

    def __init__(
        self,
        program: tree.Program,
        scopes: PythonScopes,
        passing: ParameterPassing,
        shared: set[Variable],
    ) -> None:
        self.program, self.scopes, self.passing, self.shared = program, scopes, passing, shared
        # The strings that a statement holds, each with whether it is lent to a routine.
        self.held: dict[Statement, dict[Variable, bool]] = defaultdict(dict)
        self.listed: set[Variable] = set()  # Those that are a list at some time.
        self._inside: set[tree.Node] = set()
        for variable in dict.fromkeys(map(self.changed_by, scopes.nodes)):
            if variable and variable not in passing.boxed:
                self._plan(_Uses(self, variable))

    def is_inside(self, character: tree.Character) -> bool:
        """Tell whether an index is known to be between 1 and the length of its string."""
        return character.inside or character in self._inside

    def held_in(self, scope: PythonScope) -> set[Variable]:
        statements = (node for node in scope.nodes if node in self.held)
        return {variable for node in statements for variable in self.held[node]}

    @cached_property
    def recursive(self) -> set[Caller]:
        """Return at least one routine of each cycle of calls."""
        callees = self.scopes.calls.callees
        finished = {r: at for at, r in enumerate(postorder(self.program.routines, callees))}
        return {to for r, at in finished.items() for to in callees(r) if finished[to] >= at}

    @cached_property
    def repeated(self) -> set[Caller]:
        """Return the routines that a loop or a recursion may run."""
        loops = (node for node in self.scopes.nodes if isinstance(node, tree.Loop))
        calls = (call for loop in loops for call in _calls_in(tree.walk(loop)))
        started = {routine for call in calls for routine in self.scopes.calls.targets(call)}
        return {*self.scopes.calls.reachable(*started, *self.recursive)}

    def changed_by(self, node: tree.Node) -> Variable | None:
        """Return the string that a node copies to change. Python adds to a local in place."""
        appended = _appended_to(node)
        return appended if appended in self.shared else _edited_by(node)

    def _plan(self, uses: "_Uses") -> None:
        for statement in uses.holders():
            self.held[statement][uses.variable] = bool(uses.calls_in(tree.walk(statement)))
            self.listed.add(uses.variable)
            self._inside.update(_counted_characters(statement, uses.variable))


class _Uses:
    """These are the uses of one long string, in all the functions."""

    def __init__(self, strings: LongStrings, variable: Variable) -> None:
        self._strings, self.variable = strings, variable
        self._calls, self._is_shared = strings.scopes.calls, variable in strings.shared
        self._users = strings.scopes.users[variable]
        self._editors: set[Caller] = set()  # The routines that edit it or add to it, by calls too.
        self._needing_text: set[Caller] = set()  # Those that would not work on a list.
        if self._is_shared:
            editors = (s.routine for s in self._users if any(map(self._changes, s.nodes)))
            self._editors = self._calls.reaching(*editors)
            unsuited = (s.routine for s in self._users if not self._works_on_a_list(s.nodes))
            self._needing_text = self._calls.reaching(*unsuited)

    def holders(self) -> list[Statement]:
        """Return the statements that hold it. A routine that may be lent the list has none."""
        scopes = [*filter(self._can_name_it, self._strings.scopes.all)] if self._is_shared else []
        looping = {s.routine for s in scopes if any(map(self._is_a_changing_loop, s.nodes))}
        repeating = self._editors & self._strings.recursive if self._is_shared else set()
        borrowers: set[Caller] = set()
        while True:
            slow = self._calls.reaching(*repeating, *(borrowers & looping))
            found = {scope: [*self._holders_in(scope, slow)] for scope in scopes or self._users}
            inside = tree.walk(*(statement for some in found.values() for statement in some))
            lent_to = {*self._calls.reachable(*self._callees_in(inside))}
            if lent_to <= borrowers:
                return [
                    s for scope in found if scope.routine not in borrowers for s in found[scope]
                ]
            borrowers |= lent_to

    def calls_in(self, nodes: Iterable[tree.Node]) -> list[tree.Call]:
        """Return the calls that may use the string."""
        effects = ((call, self._strings.program.effects_of(call)) for call in _calls_in(nodes))
        return [c for c, e in effects if e.may_read(self.variable) or e.may_write(self.variable)]

    def _callees_in(self, nodes: Iterable[tree.Node]) -> set[Caller]:
        return {routine for call in self.calls_in(nodes) for routine in self._calls.targets(call)}

    def _can_name_it(self, scope: PythonScope) -> bool:
        """Tell whether a scope uses the string, or calls a routine that does and is beside it."""
        if scope in self._users:
            return True
        routine = scope.routine
        while routine and routine is not self.variable.owner:
            routine = routine.parent
        is_visible = routine is self.variable.owner and scope.routine in self._editors
        return is_visible and any(user.module is scope.module for user in self._users)

    def _holders_in(self, scope: PythonScope, slow: set[Caller]) -> Iterator[Statement]:
        """Yield the outermost loops that can hold it, and the statements that call a `slow` one.

        A list costs far more to make than a copy. So code that repeats makes one only if it also
        starts the string afresh, or if it assigns characters in a loop of its own.
        """

        def search(body: queries.Body, is_affordable: bool) -> Iterator[Statement]:
            for statement in body:
                if self._gains(statement, slow, is_affordable) and self._may_hold(scope, statement):
                    yield statement
                    continue
                is_loop = isinstance(statement, tree.Loop)
                within = self._is_replaced_in(tree.walk(statement)) if is_loop else is_affordable
                for inner in tree.bodies(statement):
                    yield from search(inner, within)

        runs_once = self._is_shared and scope.routine not in self._strings.repeated
        return search(scope.body, runs_once or self._is_replaced_in(scope.nodes))

    def _gains(self, statement: Statement, slow: set[Caller], is_affordable: bool) -> bool:
        if isinstance(statement, tree.Evaluate | tree.Assign):
            return is_affordable and not slow.isdisjoint(self._callees_in(tree.walk(statement)))
        if not isinstance(statement, tree.Loop):
            return False
        is_edited = self.variable in map(_edited_by, tree.walk(statement))
        return is_edited or (is_affordable and self._is_a_changing_loop(statement))

    def _is_a_changing_loop(self, node: tree.Node) -> bool:
        nodes = [*tree.walk(node)] if isinstance(node, tree.Loop) else []
        is_direct = any(map(self._changes, nodes))
        return is_direct or not self._editors.isdisjoint(self._callees_in(nodes))

    def _changes(self, node: tree.Node) -> bool:
        return self._strings.changed_by(node) is self.variable

    def _is_replaced_in(self, nodes: Iterable[tree.Node]) -> bool:
        return any(
            variable_of(node.target) is self.variable
            and self.variable not in queries.variables_in(node.value)
            for node in nodes
            if isinstance(node, tree.Assign)
        )

    def _may_hold(self, scope: PythonScope, statement: Statement) -> bool:
        nodes = [*tree.walk(statement)]
        callees = self._callees_in(nodes)
        if callees and not (self._is_shared and callees.isdisjoint(self._needing_text)):
            return False
        return self._works_on_a_list(nodes) and not self._is_seen_after_a_jump(scope, nodes)

    def _works_on_a_list(self, nodes: list[tree.Node]) -> bool:
        """Tell whether each mention only measures, indexes or adds, and no call comes between."""
        allowed: set[tree.Node] = set()
        for node in nodes:
            mentions, later = _uses_by_character(node)
            if self.variable in map(variable_of, mentions) and not self._may_change_in(later):
                allowed.update(mentions)
        return all(node in allowed for node in nodes if variable_of(node) is self.variable)

    def _may_change_in(self, operands: list[Expression]) -> bool:
        effects = map(self._strings.program.effects_of, _calls_in(tree.walk(*operands)))
        return any(effect.may_write(self.variable) for effect in effects)

    def _is_seen_after_a_jump(self, scope: PythonScope, nodes: list[tree.Node]) -> bool:
        """Tell whether anything may read it once a jump or an error has cut these nodes short."""
        program, kinds = self._strings.program, {*map(type, nodes)}
        escapes = any(program.effects_of(call).escapes for call in _calls_in(nodes))
        if escapes or any(isinstance(node, tree.Try) for node in scope.nodes):
            return True
        if not self._is_shared:
            is_returned = self.variable in self._strings.passing.outputs(scope.routine)
            return tree.Exit in kinds and is_returned
        leaves = not kinds.isdisjoint([tree.Exit, tree.Escape, tree.Raise])
        return leaves or program.has_closing_code or program.handles_errors


def _calls_in(nodes: Iterable[tree.Node]) -> Iterator[tree.Call]:
    return (node for node in nodes if isinstance(node, tree.Call))


def _long_string(place: Expression) -> Variable | None:
    is_long = isinstance(place.type, types.String) and not place.type.capacity
    return variable_of(place) if is_long else None


def _edited_by(node: tree.Node) -> Variable | None:
    match node:
        case tree.Assign(target=tree.Character(string=text)):
            return _long_string(text)
    return None


def _appended_to(node: tree.Node) -> Variable | None:
    if isinstance(node, tree.Assign) and appended_parts(node):
        return _long_string(node.target)
    return None


def appended_parts(node: tree.Assign) -> list[Expression]:
    """Return `[s, a, b]` for `s := s + a + b` on a long string, and nothing for any other store."""
    value = node.value
    if isinstance(value, tree.Convert) and value.how is tree.Conversion.CUT:
        value = value.operand
    if not isinstance(value, tree.Concatenation) or getattr(node.target.type, "capacity", True):
        return []
    return value.parts if queries.are_same(value.parts[0], node.target) else []


def tested_for_emptiness(node: tree.Node) -> Expression | None:
    match node:
        case tree.Comparison(operator="=" | "<>", right=tree.Literal(value="")):
            return node.left
    return None


def _uses_by_character(node: tree.Node) -> tuple[list[Expression], list[Expression]]:
    """Return the operands that may be lists, and those that are evaluated after them."""
    match node:
        case tree.Character():
            return [node.string], [node.index]
        case tree.Unary(operator="length"):
            return [node.operand], []
        case tree.Assign() if parts := appended_parts(node):
            return [node.target, parts[0]], parts[1:]
    return [*filter(None, [tested_for_emptiness(node)])], []


def _counted_characters(holder: Statement, text: Variable) -> Iterator[tree.Character]:
    """Yield each `s[i - 1]` in a `for i := 2 to Length(s)`. A string that is held cannot shrink."""
    for loop in tree.walk(holder):
        if not isinstance(loop, tree.For) or loop.counter_may_change:
            continue
        match with_offset(loop.ends[1]), variable_of(loop.variable):
            case (tree.Unary(operator="length", operand=measured), beyond), Variable() as counter:
                if variable_of(measured) is text:
                    yield from _indexed_by(loop.body, text, counter, -beyond)


def _indexed_by(
    body: queries.Body, text: Variable, counter: Variable, most: int
) -> Iterator[tree.Character]:
    """Yield the characters whose index is positive, and at most `most` past the counter."""
    for node in tree.walk(*body):
        if isinstance(node, tree.Character) and variable_of(node.string) is text:
            base, offset = with_offset(node.index)
            is_positive = queries.bounds_of(node.index)[0] > 0
            if variable_of(base) is counter and offset <= most and is_positive:
                yield node
