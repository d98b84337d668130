"""Random statements that end, and that print whatever they change."""

from language.generated.expressions import Expressions
from language.generated.world import COLOURS, COUNTER, SCALARS, Variable


def indented(lines):
    return [f"  {line}" for line in lines]


def shown(text, type):
    """Arguments of Write that show every part of a variable."""
    if type.element:
        parts = [(f"{text}[{index}]", type.element) for index in range(type.low, type.high + 1)]
    else:
        parts = [(f"{text}.{name}", part) for name, part in type.fields]
    if parts:
        return ", ' ', ".join(shown(*part) for part in parts)
    return f"Spelled{type.name}({text})" if type.family in ("letters", "colours") else text


class Statements:
    def __init__(self, random, scope, depth):
        self.random, self.scope, self.depth = random, scope, depth
        self.expressions = Expressions(random, scope)

    def several(self, count):
        return [line for _ in range(count) for line in self._one()]

    def _one(self):
        self.scope.body.cost += self.scope.repetitions
        kinds = [self._assignment] * 5 + [self._built_in] * 2 + [self._jump]
        if not self.scope.body.pure:
            kinds += [self._write] * 3 + [self._call] * 3
        if self.depth > 0:
            kinds += [self._if, self._if, self._case, self._for, self._loop, self._with, self._goto]
        return self.random.choice(kinds)() or self._one()

    def _nested(self, scope=None):
        inner = Statements(self.random, scope or self.scope, self.depth - 1)
        return indented(inner.several(self.random.randint(1, 3)))

    def _condition(self):
        return self.expressions.of("boolean", 2)

    def _target(self, family):
        return self.expressions.place(lambda type: type.family == family, 1, writable=True)

    def _changing(self, statement, target):
        return [statement] + [f"Writeln({shown(*target)});"] * (not self.scope.body.pure)

    def _assignment(self):
        type = self.random.choice([*SCALARS, *(v.type for v in self.scope.variables)])
        if target := self._target(type.family):
            return self._changing(f"{target[0]} := {self.expressions.value(target[1], 3)};", target)
        return None

    def _built_in(self):
        family, pattern = self.random.choice(
            [
                ("integer", "Inc({0})"),
                ("integer", "Dec({0}, {number})"),
                ("integer", "Inc({0}, {number})"),
                ("string", "Delete({0}, {position}, {count})"),
                ("string", "Insert(Copy({string}, 1, 1), {0}, {position})"),
                ("string", "Str({number}, {0})"),
                ("string", "if Length({0}) > 1 then {0}[2] := {char}"),
                ("letters", "Include({0}, {char})"),
                ("letters", "Exclude({0}, {char})"),
            ]
        )
        if not (target := self._target(family)):
            return None
        statement = pattern.format(
            target[0],
            number=f"Longint({self.expressions.of('integer', 1)})",
            position=self.expressions.between(0, 6, 0),
            count=self.expressions.between(0, 6, 0),
            string=self.expressions.variable("string"),
            char=self.expressions.of("char", 1),
        )
        return self._changing(f"{statement};", target)

    def _write(self):
        arguments = []
        for family in self.random.sample(
            ["integer"] * 3 + ["real", "boolean", "char", "string"], 2
        ):
            width, decimals = self.random.randint(0, 24), self.random.randint(0, 6)
            formats = ["", f":{width}"] + [f":{width}:{decimals}"] * 2 * (family == "real")
            arguments.append(self.expressions.of(family, 3) + self.random.choice(formats))
        return [f"Writeln({arguments[0]}, '|', {arguments[1]});"]

    def _call(self):
        procedures = [r for r in self.scope.routines if not r.result and self.scope.affordable(r)]
        call = procedures and self.expressions.call(self.random.choice(procedures), 2)
        return call and [f"{call};"]

    def _jump(self):
        can_leave = self.scope.body.pure
        jumps = ["Break", "Continue"] * self.scope.in_loop + ["Exit"] * can_leave
        return jumps and [f"if {self._condition()} then {self.random.choice(jumps)};"]

    def _goto(self):
        label = f"L{len(self.scope.body.labels)}"
        self.scope.body.labels.append(label)
        return [f"if {self._condition()} then goto {label};", *self._nested(), f"{label}:;"]

    def _if(self):
        lines = [f"if {self._condition()} then begin", *self._nested()]
        for _ in range(self.random.choice([0, 0, 1, 2])):
            lines += [f"end else if {self._condition()} then begin", *self._nested()]
        if self.random.random() < 0.5:
            lines += ["end else begin", *self._nested()]
        return [*lines, "end;"]

    def _case(self):
        selector, labels = self.random.choice(
            [
                (f"{self.expressions.of('integer', 2)} mod 7", ["0", "1..3", "4, 6"]),
                (self.expressions.of("char", 2), ["'a'..'z'", "'0'..'9', ' '", "'A'"]),
                (self.expressions.of("colour", 2), [COLOURS[0], "Green..Cyan", COLOURS[4]]),
            ]
        )
        lines = [f"case {selector} of"]
        for label in self.random.sample(labels, 2):
            lines += [f"{label}: begin", *self._nested(), "end;"]
        if self.random.random() < 0.5:
            lines += ["else", *self._nested()]
        return [*lines, "end;"]

    def _counted(self, times):
        """A fresh counter, and the scope of a loop's body, which may read it."""
        counters = self.scope.body.counters
        counters.append(name := f"c{len(counters)}")
        return name, self.scope.seeing(Variable(name, COUNTER, writable=False)).repeated(times)

    def _for(self):
        counter, scope = self._counted(4)
        low, high = self.expressions.between(-1, 2, 1), self.expressions.between(1, 4, 1)
        limits = self.random.choice([f"{low} to {high}", f"{high} downto {low}"])
        return [f"for {counter} := {limits} do begin", *self._nested(scope), "end;"]

    def _loop(self):
        counter, scope = self._counted(3)
        opening, closing = self.random.choice(
            [
                (f"while ({counter} < 3) and {self._condition()} do begin", "end;"),
                ("repeat", f"until ({counter} >= 3) or {self._condition()};"),
            ]
        )
        return [f"{counter} := 0;", opening, f"  Inc({counter});", *self._nested(scope), closing]

    def _with(self):
        if not (record := self.expressions.place(lambda type: bool(type.fields), 1, writable=True)):
            return None
        scope = self.scope.seeing(*(Variable(*field) for field in record[1].fields))
        return [f"with {record[0]} do begin", *self._nested(scope), "end;"]
