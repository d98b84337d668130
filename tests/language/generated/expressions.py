"""Random expressions of a given family, whose values Free Pascal defines.

A divisor is never zero, an index is in bounds, and an operator has a variable on one side, so the
compiler never folds an overflow. Reals are doubles throughout and stay finite.
"""

from language.generated.world import COLOURS, INTEGERS, contains

RELATIONS = ["=", "<>", "<", "<=", ">", ">="]
LETTERS = "abcxyzABZ019 .-"


class Expressions:
    def __init__(self, random, scope):
        self.random, self.scope = random, scope

    def of(self, family, depth):
        if depth <= 0 or self.random.random() < 0.15 or not hasattr(self, f"_{family}"):
            return self.variable(family, depth)
        if self.random.random() < 0.15 and (call := self._function_call(family, depth - 1)):
            return call
        return self.random.choice(getattr(self, f"_{family}")(depth - 1))()

    def value(self, type, depth):
        """Anything that may be assigned to `type`."""
        if self.random.random() < 0.15 and not (type.element or type.fields):
            return self.literal(type)
        text = self.of(type.family, depth)
        return f"Tame({text})" if type.family == "real" else text

    def variable(self, family, depth=0):
        return self.place(lambda type: type.family == family, depth)[0]

    def place(self, wanted, depth, writable=False):
        """A variable or a part of one, and its type. None if there is no such place."""
        roots = [v for v in self.scope.variables if v.writable or not writable]
        if not (roots := [root for root in roots if contains(root.type, wanted)]):
            return None
        root = self.random.choice(roots)
        text, type = root.name, root.type
        while not wanted(type):
            if type.element:
                text, type = f"{text}[{self.between(type.low, type.high, depth - 1)}]", type.element
            else:
                name, type = self.random.choice([f for f in type.fields if contains(f[1], wanted)])
                text = f"{text}.{name}"
        return text, type

    def between(self, low, high, depth):
        if depth < 0 or self.random.random() < 0.3:
            return str(self.random.randint(low, high))
        return self._computed_between(low, high, depth)

    def call(self, routine, depth):
        """None if a var parameter has no variable to take."""
        arguments = [self._argument(mode, v.type, depth) for mode, v in routine.parameters]
        if None in arguments:
            return None
        self.scope.body.cost += routine.cost * self.scope.repetitions
        return f"{routine.name}({', '.join(arguments)})"

    def literal(self, type):
        if type.element:
            return (
                f"({', '.join(self.literal(type.element) for _ in range(type.low, type.high + 1))})"
            )
        if type.fields:
            return f"({'; '.join(f'{name}: {self.literal(part)}' for name, part in type.fields)})"
        if type.family == "integer":
            edges = [type.low + (type.low < -(1 << 31)), type.high]
            anywhere, small = (
                self.random.randint(*edges),
                self.random.randint(max(type.low, -9), 20),
            )
            return str(self.random.choice([*edges, anywhere, anywhere, small, small, small]))
        return self._constant(type.family)

    def _constant(self, family):
        pick, count = self.random.choice, self.random.randint(0, 3)
        match family:
            case "integer":
                return f"({self.literal(pick(INTEGERS[:6]))})"
            case "real":
                return f"({self.random.randint(-400, 400) / 8})"
            case "boolean":
                return pick(["True", "False"])
            case "char":
                return f"'{pick(LETTERS)}'"
            case "colour":
                return pick(COLOURS)
            case "string":
                return f"'{''.join(self.random.choices(LETTERS, k=count * 3))}'"
            case "letters":
                return str(self.random.sample(LETTERS, count))
        return f"[{', '.join(self.random.sample(COLOURS, count))}]"

    def _computed_between(self, low, high, depth):
        return f"(({self.of('integer', depth)} and 255) mod {high - low + 1} + ({low}))"

    def _argument(self, mode, type, depth):
        if mode != "var ":
            return self.value(type, depth)
        found = self.place(lambda candidate: candidate == type, depth, writable=True)
        return found and found[0]

    def _function_call(self, family, depth):
        functions = [r for r in self.scope.routines if r.result and r.result.family == family]
        functions = list(filter(self.scope.affordable, functions))
        return functions and self.call(self.random.choice(functions), depth)

    def _binary(self, family, operators, depth):
        is_constant = self.random.random() < 0.35
        sides = [
            self.of(family, depth),
            self._constant(family) if is_constant else self.of(family, depth),
        ]
        self.random.shuffle(sides)
        return f"({sides[0]} {self.random.choice(operators)} {sides[1]})"

    def _integer(self, depth):
        pick = self.random.choice

        def operand(family="integer"):
            return self.of(family, depth)

        def dividend():  # Without the cast, Free Pascal 3.2.2 cuts a sum to the target's width.
            return pick([self.variable("integer"), f"Int64({operand()})"])

        def divisor():
            return self.between(*pick([(2, 9), (-9, -2), (250, 260)]), depth)

        return [
            *[lambda: self._binary("integer", ["+", "-", "*"], depth)] * 5,
            lambda: self._binary("integer", ["and", "or", "xor"], depth),
            lambda: f"({dividend()} {pick(['div', 'mod'])} ({divisor()}))",
            lambda: f"({operand()} {pick(['shl', 'shr'])} {self.between(1, 15, depth)})",
            lambda: f"({pick(['-', 'not '])}{operand()})",
            lambda: f"{pick(INTEGERS).name}({operand()})",
            lambda: f"{pick(['Abs', 'Sqr'])}(Integer({operand()}))",
            lambda: f"Ord({operand(pick(['char', 'boolean', 'colour']))})",
            lambda: f"{pick(['Trunc', 'Round'])}(Tame({operand('real')}))",
            lambda: f"Length({operand('string')})",
            lambda: f"Pos({operand(pick(['char', 'string']))}, {operand('string')})",
        ]

    def _real(self, depth):
        def operand():
            return self.of("real", depth)

        return [
            *[lambda: self._binary("real", ["+", "-", "*"], depth)] * 3,
            lambda: f"({operand()} / (Abs({operand()}) + 0.5))",
            lambda: (
                f"({operand()} {self.random.choice('+-*')} Integer({self.of('integer', depth)}))"
            ),
            lambda: f"(-{operand()})",
            lambda: f"Sqrt(Abs({operand()}))",
            lambda: f"Sqr(Tame({operand()}))",
        ]

    def _boolean(self, depth):
        ordered = self.random.choice(["integer"] * 4 + ["real", "char", "string", "colour"])
        member, members = self.random.choice([("char", "letters"), ("colour", "colours")])
        return [
            *[lambda: self._binary(ordered, RELATIONS, depth)] * 4,
            lambda: self._binary("boolean", ["and", "or", "and", "or", "xor", "=", "<"], depth),
            lambda: f"(not {self.of('boolean', depth)})",
            lambda: f"Odd({self.of('integer', depth)})",
            lambda: f"({self.of(member, depth)} in {self.of(members, depth)})",
            lambda: f"(Byte({self.of('integer', depth)}) in [0..9, 17, 100..200, 255])",
            lambda: self._binary(members, ["=", "<>", "<=", ">="], depth),
        ]

    def _char(self, depth):
        return [
            lambda: f"Chr({self._computed_between(48, 122, depth)})",
            lambda: f"UpCase({self.of('char', depth)})",
        ]

    def _colour(self, depth):
        return [
            lambda: f"Colour({self._computed_between(0, 4, depth)})",
            lambda: f"Succ(Colour({self._computed_between(0, 3, depth)}))",
        ]

    def _string(self, depth):
        def position():
            return self.between(-1, 9, depth)

        return [
            lambda: self._binary("string", ["+"], depth),
            lambda: f"({self.of('string', depth)} + {self.of('char', depth)})",
            lambda: f"Copy({self.of('string', depth)}, {position()}, {position()})",
        ]

    def _letters(self, depth):
        def member():
            return self.of("char", depth)

        return [
            lambda: self._binary("letters", ["+", "-", "*"], depth),
            lambda: f"[{member()}, {member()}..{member()}]",
        ]

    def _colours(self, depth):
        return [  # Free Pascal 3.2.2 cannot compile a range of variables in a set this small.
            lambda: self._binary("colours", ["+", "-", "*"], depth),
            lambda: f"[{self.of('colour', depth)}, {self.of('colour', depth)}]",
        ]
