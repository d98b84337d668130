"""The types of a generated program, and the variables and routines that a place in it can see."""

from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Type:
    name: str
    family: str  # Values of one family can be assigned to each other.
    low: int = 0  # The bounds of an integer, or of an array's index.
    high: int = 0
    element: "Type | None" = None
    fields: tuple[tuple[str, "Type"], ...] = ()


def _integer(name, bits, signed):
    low = -(1 << bits - 1) if signed else 0
    return Type(name, "integer", low, low + (1 << bits) - 1)


INTEGERS = [
    _integer("Byte", 8, False),
    _integer("Shortint", 8, True),
    _integer("Word", 16, False),
    _integer("Integer", 16, True),
    _integer("Cardinal", 32, False),
    _integer("Longint", 32, True),
    _integer("Int64", 64, True),
]
COUNTER = INTEGERS[3]
COLOURS = ["Red", "Green", "Blue", "Cyan", "Black"]
SCALARS = [
    *INTEGERS,
    Type("Real", "real"),
    Type("Boolean", "boolean"),
    Type("Char", "char"),
    Type("Colour", "colour"),
    Type("string", "string"),
    Type("Brief", "string"),
    Type("Letters", "letters"),
    Type("Colours", "colours"),
]


def invent_types(random):
    """The scalars and a few arrays and records over them, with their declarations."""
    types = list(SCALARS)
    declarations = [
        f"Colour = ({', '.join(COLOURS)});",
        "Colours = set of Colour;",
        "Letters = set of Char;",
        f"Brief = string[{random.randint(1, 12)}];",
    ]
    for name in ("T1", "T2", "T3", "T4"):
        parts = [random.choice(types[-2:] if random.random() < 0.2 else SCALARS) for _ in range(3)]
        if random.random() < 0.5:
            low = random.choice([-3, 0, 1, 1, 200])
            high = low + random.randint(0, 3)
            types.append(Type(name, name, low, high, element=parts[0]))
            declarations.append(f"{name} = array[{low}..{high}] of {parts[0].name};")
        else:
            fields = tuple((f"{name}{tag}", part) for tag, part in zip("abc", parts, strict=True))
            types.append(Type(name, name, fields=fields))
            listed = "; ".join(f"{tag}: {part.name}" for tag, part in fields)
            declarations.append(f"{name} = record {listed} end;")
    return types, declarations


def contains(type, wanted):
    """Whether a value of `type` is, or has a part, of a type that `wanted` accepts."""
    parts = [type.element] if type.element else [part for _, part in type.fields]
    return wanted(type) or any(contains(part, wanted) for part in parts)


@dataclass(frozen=True)
class Variable:
    name: str
    type: Type
    writable: bool = True


@dataclass
class Routine:
    name: str
    parameters: list[tuple[str, Variable]]  # Each with its mode: "", "var " or "const ".
    result: Type | None
    cost: int = 1


@dataclass
class Body:
    """What the statements of one block have used so far."""

    pure: bool  # A function has no effects, so the order of evaluation never matters.
    counters: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    cost: int = 0  # About how many statements one execution runs.


@dataclass(frozen=True)
class Scope:
    variables: list[Variable]
    routines: list[Routine]
    body: Body
    repetitions: int = 1
    in_loop: bool = False

    def seeing(self, *variables):
        return replace(self, variables=[*self.variables, *variables])

    def repeated(self, times):
        return replace(self, repetitions=self.repetitions * times, in_loop=True)

    def affordable(self, routine):
        return self.body.cost + routine.cost * self.repetitions < 1500
