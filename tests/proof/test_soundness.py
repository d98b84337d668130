"""Every verdict on generated pairs is held against brute force over all inputs, ties included."""

from itertools import product
from random import Random

import pytest

import tornei
from tornei.program import load_text

NAMES = "abc"
VALUES = range(-1, 4)
OPERATORS = {"<": "<", "<=": "<=", ">": ">", ">=": ">=", "=": "==", "<>": "!="}
PRELUDE = "import bisect, heapq\ncalls = 0\ndef port(a, b, c):\n    global calls\n"

# Ways to write `max(x, y)`: right ones, and ones that only look so to a run on unknown items.
LARGER = [
    "max(X, Y)",
    "sorted([X, Y])[-1]",
    "heapq.nlargest(1, [X, Y])[0]",
    "[X, Y][bisect.bisect_left([X], Y)]",
    "-min(-X, -Y)",
    "max(set([X, Y]))",
    "X if X is Y else max(X, Y)",
    "min(X, Y) if X is 2 else max(X, Y)",
    "min(X, Y) if isinstance(X, int) and X == 2 else max(X, Y)",
    "max(X, Y, key=str)",
    "max(X, Y, key=lambda v: len(f'{v}'))",
    "sorted({X, Y, -1})[-1] if len({X, Y}) == 2 else 0",
    "max(X, Y) or Y",
]


def operand(dice):
    return dice.choice(NAMES) if dice.random() < 0.8 else str(dice.choice(VALUES))


def statement(dice, depth=0):
    kind, (x, y) = dice.random(), dice.sample(NAMES, 2)
    if kind < 0.45 and depth < 2:
        test = x, dice.choice(list(OPERATORS)), operand(dice)
        return ["if", *test, statement(dice, depth + 1), statement(dice, depth + 1)]
    if kind < 0.65:
        return ["larger", x, y, 0]
    return ["swap", x, y] if kind < 0.85 else ["copy", x, operand(dice)]


def mutated(node, dice):
    kind = node[0]
    if kind == "if":
        parts = [mutated(each, dice) for each in node[4:]]
        operator = dice.choice(list(OPERATORS)) if dice.random() < 0.2 else node[2]
        return [kind, node[1], operator, operand(dice) if dice.random() < 0.05 else node[3], *parts]
    return [*node[:3], dice.randrange(len(LARGER))] if kind == "larger" else node


def in_pascal(node):
    match node:
        case ["if", x, operator, y, then, otherwise]:
            then, otherwise = in_pascal(then), in_pascal(otherwise)
            return f"begin if {x} {operator} {y} then {then} else {otherwise} end"
        case ["larger", x, y, _]:
            return f"begin if {y} > {x} then {x} := {y} end"
        case ["swap", x, y]:
            return f"begin t := {x}; {x} := {y}; {y} := t end"
    return f"{node[1]} := {node[2]}"


def in_python(node, indent="    "):
    match node:
        case ["if", x, operator, y, then, otherwise]:
            then, otherwise = (in_python(each, indent + "    ") for each in (then, otherwise))
            return f"{indent}if {x} {OPERATORS[operator]} {y}:\n{then}{indent}else:\n{otherwise}"
        case ["larger", x, y, way]:
            return f"{indent}{x} = {LARGER[way].replace('X', x).replace('Y', y)}\n"
        case ["swap", x, y]:
            return f"{indent}{x}, {y} = {y}, {x}\n"
    return f"{indent}{node[1]} = {node[2]}\n"


def pair(seed):
    dice = Random(seed)
    body = [statement(dice) for _ in range(dice.randint(1, 4))]
    pascal = "; ".join(map(in_pascal, body))
    python = "".join(in_python(mutated(node, dice)) for node in body)
    python += dice.choice(
        [
            *[""] * 7,
            "    try:\n        a = 1 // (a - 2) * 0 + a\n    except:\n        a = 0\n",
            "    try:\n        a = max(a, a)\n    except:\n        a = 0\n",
            "    calls += 1\n    a = a if calls < 10**6 else 9\n",
        ]
    )
    program = f"var a, b, c, t: Integer; begin Read(a, b, c); {pascal}; Write(a, ' ', b) end."
    return load_text(program), f"{PRELUDE}{python}    return a, b\n"


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("batch", range(4))
def test_verdicts_agree_with_brute_force(batch):
    seen = set()
    for seed in range(50 * batch, 50 * batch + 50):
        program, source = pair(seed)
        exec(source, namespace := {})

        def agree(values, program=program, port=namespace["port"]):
            return program.run(values).output == "{} {}".format(*port(*values))

        is_right = all(map(agree, product(VALUES, repeat=3)))
        # The narrow shape brings the bounds into play at once, and the wide one only by constants.
        shape = "?-1..3*3" if seed % 2 else "?*3"
        verdict = tornei.verify(program, namespace["port"], shape, samples=200)
        seen.add((verdict.verdict, verdict.method))
        if verdict.verdict == "differs":
            assert not agree(verdict.input), (seed, source)
        else:
            assert is_right or (verdict.verdict == "tested" and not seed % 2), (seed, source)
            assert verdict.verdict == "tested" or "calls +=" not in source
    assert {("proved", "paths"), ("differs", "paths"), ("proved", "exhaustion")} <= seen
