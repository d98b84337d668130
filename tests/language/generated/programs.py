"""A whole program from a seed: well typed, quick to end, and defined in every step."""

from dataclasses import replace
from random import Random

from language.generated.expressions import Expressions
from language.generated.statements import Statements, indented, shown
from language.generated.world import Body, Routine, Scope, Variable, invent_types

HELPERS = """
function Tame(r: Real): Real;
begin
  while Abs(r) > 30000 do r := r / 1024;
  if Abs(r) < 1 / 1024 then Tame := 0 else Tame := r
end;

function SpelledLetters(members: Letters): string;
var c: Char; s: string;
begin
  s := '';
  for c := ' ' to 'z' do if c in members then s := s + c;
  SpelledLetters := s
end;

function SpelledColours(members: Colours): string;
var c: Colour; s: string;
begin
  s := '';
  for c := Red to Black do if c in members then s := s + Chr(48 + Ord(c));
  SpelledColours := s
end;
""".splitlines()


def program(seed, statements=14, reads=()):
    """The variables of the types named in `reads` are read, in the order of `world.SCALARS`."""
    return "\n".join(_Program(Random(seed)).lines(statements, reads)) + "\n"


class _Program:
    def __init__(self, random):
        self.random = random
        self.types, self.type_declarations = invent_types(random)
        self.names = 0

    def lines(self, statements, reads):
        variables = [self._variable("g", type) for type in self.types]
        scope = Scope(variables, [], Body(pure=False))
        literal = Expressions(self.random, scope).literal
        scalars = [v for v in variables if not (v.type.element or v.type.fields)]
        constants = [
            f"{v.name}: {v.type.name} = {literal(v.type)};" for v in variables if v not in scalars
        ]
        routines = self._routines(scope, count=4, depth=1)
        body = [
            *(f"{v.name} := {literal(v.type)};" for v in scalars),
            *(f"Readln({v.name});" for v in scalars if v.type.name in reads),
            *Statements(self.random, scope, depth=3).several(statements),
            *(f"Writeln({shown(v.name, v.type)});" for v in variables),
        ]
        return [
            *["type", *indented(self.type_declarations), "const", *indented(constants)],
            *_declarations(scalars, scope.body),
            *[*HELPERS, *routines, "begin", *indented(body), "end."],
        ]

    def _variable(self, prefix, type=None):
        self.names += 1
        return Variable(f"{prefix}{self.names}", type or self.random.choice(self.types))

    def _routines(self, scope, count, depth):
        """Declares routines, each of which joins `scope` for those that follow."""
        lines = []
        for _ in range(count):
            is_function = scope.body.pure or self.random.random() < 0.5
            modes = ["", "const " if is_function else "var "]
            parameters = [
                (self.random.choice(modes), self._variable("p"))
                for _ in range(self.random.randint(1, 3))
            ]
            result = self.random.choice(self.types[:-4]) if is_function else None
            routine = Routine(f"R{self.names}", parameters, result)
            lines += ["", _heading(routine), *self._block(routine, scope, depth)]
            scope.routines.append(routine)
        return lines

    def _block(self, routine, outer, depth):
        pure = routine.result is not None
        visible = [replace(v, writable=v.writable and not pure) for v in outer.variables]
        visible += [replace(v, writable=mode != "const ") for mode, v in routine.parameters]
        entry = Scope(visible, list(outer.routines), Body(pure))
        own = [self._variable("v") for _ in range(3)]
        value = Expressions(self.random, entry).value
        start = [f"{v.name} := {value(v.type, 1)};" for v in own]
        scope = entry.seeing(*own)
        nested = self._routines(scope, self.random.randint(0, depth), depth - 1) if depth else []
        body = Statements(self.random, scope, depth=2).several(4)
        if pure:  # The first result is for an early Exit.
            start.append(f"{routine.name} := {value(routine.result, 1)};")
            last = Expressions(self.random, scope).value(routine.result, 3)
            body.append(f"{routine.name} := {last};")
        routine.cost = 1 + scope.body.cost
        declarations = _declarations(own, scope.body)
        return [*declarations, *indented(nested), "begin", *indented(start + body), "end;"]


def _heading(routine):
    parameters = "; ".join(f"{mode}{v.name}: {v.type.name}" for mode, v in routine.parameters)
    if routine.result:
        return f"function {routine.name}({parameters}): {routine.result.name};"
    return f"procedure {routine.name}({parameters});"


def _declarations(variables, body):
    labels = [f"label {', '.join(body.labels)};"] if body.labels else []
    counters = [f"{name}: Integer;" for name in body.counters]
    return [*labels, "var", *indented([f"{v.name}: {v.type.name};" for v in variables] + counters)]
