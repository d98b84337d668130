"""The pairs of tests/proof/pairs, beside CrossHair, with ten seconds for each port.

CrossHair reads no Pascal, so it compares each port with our translation. Its strings have up to 8
characters as ours do, and are only ASCII, which is easier.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from statistics import geometric_mean

from proof.pairs import PAIRS, Pair

from benchmarks.measuring import Ratio, seconds
from tornei.infer.specifications import Request, Specifications
from tornei.inputs.plan import Passing, Plan, filler
from tornei.inputs.scales import Strings
from tornei.proof.budget import Budget
from tornei.subjects.loading import subjects_of

PATIENCE = 10
DUE = {"right": "proved", "faulty": "differs"}
CONTRACT = '''
import {port} as port, translation{imports}

def agree({parameters}) -> bool:
    """
    pre: {premise}
    post: __return__
    """
    return translation.{translated}({arguments}) == port.{function}({arguments})
'''
TIMED_CROSSHAIR = f"""
import time, contract, crosshair.main
start = time.process_time()
limits = "--per_condition_timeout={PATIENCE}", "--per_path_timeout={PATIENCE}"
crosshair.main.unwalled_main(["check", "--report_all", "contract.py", *limits])
print(time.process_time() - start)
"""


def measure() -> Iterator[Ratio]:
    if find_spec("crosshair") is None:
        yield Ratio("decide the pairs", "CrossHair", None)
        return
    tasks = [(pair, port) for pair in PAIRS.values() for port in DUE]
    ours, theirs = ([decide(*task) for task in tasks] for decide in (by_us, by_crosshair))
    decided = [len(list(filter(None, times))) for times in (ours, theirs)]
    work = f"of {len(tasks)} ports, we decide {decided[0]}, CrossHair {decided[1]}"
    yield Ratio(work, "as many as ours", decided[1] / decided[0], 1 / 2)
    both = [(a, b) for a, b in zip(ours, theirs, strict=True) if a and b]
    mean = geometric_mean(a / b for a, b in both)
    yield Ratio(f"the {len(both)} that both decide, geometric mean", "CrossHair", mean, 1 / 10)
    total = sum(a for a, _ in both) / sum(b for _, b in both)
    yield Ratio(f"the {len(both)} that both decide, in all", "CrossHair", total, 1 / 10)


def by_us(pair: Pair, port: str) -> float | None:
    """Return the time that it took, if the verdict is the one that is due."""
    verdicts = []
    taken = seconds(lambda: verdicts.append(pair.verify(port, timeout=PATIENCE).verdict))
    return taken if verdicts == [DUE[port]] else None


def by_crosshair(pair: Pair, port: str) -> float | None:
    """Likewise. As with ours, the time to start Python and import the tool is left out."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for source in pair.folder.glob("*.py"):
            (folder / source.name).write_text(source.read_text())
        command = ["tornei", "translate", pair.folder / "unit.pas", "-o", folder / "translation.py"]
        subprocess.run([sys.executable, "-m", *command], check=True, capture_output=True)
        *_, translated = re.findall(r"^def (\w+)", (folder / "translation.py").read_text(), re.M)
        (folder / "contract.py").write_text(contract(pair, port, translated))
        command = [sys.executable, "-c", TIMED_CROSSHAIR]
        report = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    is_due = ("Confirmed over all paths" if port == "right" else "false when calling") in report
    return float(report.split()[-1]) if is_due else None


class Name(str):
    __repr__ = str.__str__


def contract(pair: Pair, port: str, translated: str) -> str:
    plan = plan_of(pair)
    names = [Name(f"x{at}") for at in range(len(plan.domains))]
    passed = [given for given in plan.call.arguments if given.passing is not Passing.OUTPUT]
    arguments = [repr(filler(given.template)(names)) for given in passed]
    parameters, premises = [], [f"where.holds({arguments[0]})"] * bool(pair.precondition)
    for name, domain in zip(names, plan.domains, strict=True):
        if isinstance(domain.scale, Strings):
            parameters.append(f"{name}: str")
            premises.insert(
                0, f"len({name}) <= {min(domain.scale.capacity, 8)} and {name}.isascii()"
            )
        else:
            parameters.append(f"{name}: int")
            premises.insert(0, f"{domain.low} <= {name} <= {domain.high}")
    return CONTRACT.format(
        port=port,
        imports=", where" * bool(pair.precondition),
        parameters=", ".join(parameters),
        premise=" and ".join(premises),
        function=pair.function,
        translated=translated,
        arguments=", ".join(arguments),
    )


def plan_of(pair: Pair) -> Plan:
    subjects = subjects_of([f"{pair.folder}/{pair.routine}"] * 2, {}, track=(), seed=0)
    return Specifications(subjects, Request(pair.shape), Budget()).to_prove[-1].plan
