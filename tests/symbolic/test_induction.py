"""Holds the proof by induction to brute force, on random loops with right and mutated ports.

The proof gets no samples, so that nothing but induction stands between a wrong port and *proved*.
TORNEI_LOOPS=500 tries that many routines.
"""

import os
import re
from itertools import product
from random import Random

import pytest
from proof.making import unit

from tornei.infer.specifications import Request, Specifications
from tornei.proof.budget import Budget
from tornei.proof.observables import Status
from tornei.proof.problem import EquivalenceProblem
from tornei.proof.solving import TermProof
from tornei.subjects.loading import subjects_of
from tornei.symbolic.deciders.induction import Induction
from tornei.symbolic.values import Inconclusive

SEEDS = range(int(os.environ.get("TORNEI_LOOPS", 10)))
# Each is in Pascal and in Python. I counts the passes, and K is a constant.
STEPS = [
    ("X := (X + Y + K) mod 7", "x = (x + y + K) % 7"),
    ("Y := (Y + I) mod 5", "y = (y + i) % 5"),
    ("X := X xor I", "x ^= i"),
    ("if X > Y then Y := (Y + 1) mod 9", "y = (y + 1) % 9 if x > y else y"),
    ("if X + I = K + 3 then Break", "if x + i == K + 3: break"),
    ("if Y = K then begin F := I; Exit end", "if y == K: return i"),
    ("if Odd(X) then Continue", "if x % 2: continue"),
    ("Y := 6 div Abs(X - K - 4)", "y = 6 // abs(x - K - 4)"),
    (
        "J := Y mod 4; while J > 0 do begin X := X xor J; Dec(J) end",
        "j = y % 4\nwhile j > 0: x ^= j; j -= 1",
    ),
]
LOOPS = [
    ("for I := 1 to N do begin %s end", "for i in range(1, n + 1):"),
    ("I := 0; while I < N do begin Inc(I); %s end", "i = 0\nwhile i < n:\n    i += 1"),
    ("for I := N downto 1 do begin %s end", "for i in range(n, 0, -1):"),
]
# Each changes a port in a way that the first pass of a loop, which is unrolled, need not show.
MUTATIONS = [
    (r"^    (?=[xy] |if)", "    x += i == 5\n    "),
    (r"^    (?=[xy] |if)", "    if i == 4: break\n    "),
    (r"^    (?=[xy] |if)", "    y += 0 // (i - 6)\n    "),
    (r"\bn\b(?!, m)", "min(n, 5)"),
    (r"\bi\b(?! =| in| \+=| <)", "(i % 6)"),
    (r"return x", "return (n == 6) + x"),
    (r"j > 0", "j > (j == 1 and x > 5)"),
]


def routine_and_port(random):
    pascal, python = [], ["x, y = m, 1"]
    for _ in range(random.choice([1, 1, 2])):
        (loop, heading), constant = random.choice(LOOPS), str(random.randrange(5))
        ours, theirs = zip(*random.sample(STEPS[:4], 1), *random.sample(STEPS, 2), strict=True)
        pascal.append(loop % "; ".join(ours).replace("K", constant))
        body = "\n".join(theirs).replace("K", constant)
        python += [heading, re.sub("(?m)^", "    ", body)]
    routine = f"""function F(N, M: Byte): Byte; var I, J, X, Y: Byte;
        begin X := M; Y := 1; {"; ".join(pascal)}; F := X xor Y end;"""
    return unit(routine).routine("F"), "\n".join([*python, "return x ^ y"])


def mutated(port, random):
    places = [(at, new) for old, new in MUTATIONS for at in re.finditer(old, port, re.MULTILINE)]
    at, new = random.choice(places)
    return port[: at.start()] + new + port[at.end() :]


class InductionAlone(TermProof):
    def _by_unrolling(self):
        raise Inconclusive

    def _sample_the_unreached(self, formula):
        pass

    def _confirm(self, formula):
        pass


def is_proved(problem):
    try:
        InductionAlone(problem, Budget()).prove([])
    except Inconclusive:
        return False
    return True


def is_right(problem):
    cases = map(list, product(range(19), range(3)))
    return all(problem.examine(case).status is not Status.DIFFER for case in cases)


@pytest.fixture(scope="module")
def problems(tmp_path_factory):
    """Return each problem, with the text of its port and whether that is right on every input."""
    found, folder = [], tmp_path_factory.mktemp("loops")
    for seed in SEEDS:
        routine, right = routine_and_port(random := Random(seed))
        for number, body in enumerate([right, mutated(right, random), mutated(right, random)]):
            port = "def f(n, m):\n" + re.sub("(?m)^", "    ", body)
            (path := folder / f"port_{seed}_{number}.py").write_text(port)
            subjects = subjects_of([routine, f"{path}:f"], {}, track=(), seed=0)
            request = Request("N=?0..18 M=?0..2", skip_errors=seed % 2 == 1)
            asked = Specifications(subjects, request, Budget())
            problem = EquivalenceProblem(asked.to_prove[-1], Budget())
            found.append((problem, port, is_right(problem)))
    return found


def false_proofs(problems):
    return (port for problem, port, right in problems if not right and is_proved(problem))


def test_no_wrong_port_is_proved(problems):
    assert sum(not right for _, _, right in problems) >= len(SEEDS)
    assert next(false_proofs(problems), None) is None


def test_most_right_ports_are_proved(problems):
    assert sum(right and is_proved(problem) for problem, _, right in problems) > 0.7 * len(SEEDS)


@pytest.mark.parametrize(
    ("method", "careless"),
    [("_same", lambda self, a, b: 1), ("_breach", lambda self: 0)],
    ids=["variables_are_not_compared", "passes_are_not_compared"],
)
def test_a_careless_induction_is_shown_up(problems, monkeypatch, method, careless):
    monkeypatch.setattr(Induction, method, careless)
    assert next(false_proofs(problems), None)
