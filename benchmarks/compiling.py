"""Times a small program from source to output, and how compiling grows with a large one."""

import shutil
import subprocess
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import tornei
from benchmarks.measuring import Ratio, time_ratio

SMALL = Path(__file__).parent.parent / "pascal" / "heap_sort.pas"
NUMBERS = "8\n3\n2\n4\n5\n8\n6\n1\n7\n"
ROUTINE = """
var Total{n}: Longint;
function Step{n}(x: Integer): Longint;
var i: Integer;
begin
  for i := 1 to x do
    if Odd(i) then Total{n} := Total{n} + i * {n} else Dec(Total{n});
  while Total{n} > 1000 do Total{n} := Total{n} div 2;
  Step{n} := Total{n} + Step{previous}(x - 1)
end;"""

execute = partial(subprocess.run, check=True, capture_output=True, text=True, input=NUMBERS)


def measure() -> Iterator[Ratio]:
    in_process = time_ratio(_load_and_run, _fpc, rounds=10) if shutil.which("fpc") else None
    yield Ratio(
        "a small program through the API", "fpc compiling and running it", in_process, 1 / 3
    )
    command = [Path(sys.executable).with_name("tornei"), "run", SMALL]
    floor = f"import lark, click, chardet; chardet.detect(open({str(SMALL)!r}, 'rb').read())"
    whole = time_ratio(lambda: execute(command), lambda: execute([sys.executable, "-c", floor]), 10)
    yield Ratio("tornei run of it", "importing lark and click, and chardet once", whole, 1.6)
    large, small = (partial(_compile, program_of(lines)) for lines in (20_000, 2_000))
    yield Ratio("compiling 20,000 lines: time", "2,000 lines", time_ratio(large, small, 3), 12)
    yield Ratio("compiling 20,000 lines: memory", "2,000 lines", _peak(large) / _peak(small), 12)
    large, small = (partial(_compile, _mutually_recursive(count)) for count in (1_600, 400))
    yield Ratio("compiling 1,600 forward routines", "400", time_ratio(large, small, 3), 4.5)


def _load_and_run() -> None:
    tornei.load(SMALL).run(NUMBERS)


def _fpc() -> None:
    with TemporaryDirectory() as folder:
        execute(["fpc", "-Mtp", f"-FE{folder}", SMALL])
        execute([Path(folder, SMALL.stem)])


def program_of(lines: int) -> str:
    count = lines // ROUTINE.count("\n")
    routines = "".join(ROUTINE.format(n=n, previous=max(n - 1, 0)) for n in range(count))
    return f"{routines}\nbegin Writeln(Step{count - 1}(3)) end."


def _mutually_recursive(count: int) -> str:
    """Make routines that each change a global of their own, and call the next and the last."""
    headings = (f"var g{n}: Integer; procedure P{n}(x: Integer); forward;" for n in range(count))
    bodies = (
        f"procedure P{n}; begin g{n} := g{n} + x; "
        f"if x > 0 then P{min(n + 1, count - 1)}(x - 2) else P{max(n - 1, 0)}(x + 1) end;"
        for n in range(count)
    )
    return "\n".join([*headings, *bodies, "begin P0(3) end."])


def _compile(text: str) -> None:
    tornei.load_text(text).compiled()


def _peak(work: Callable[[], None]) -> int:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak
