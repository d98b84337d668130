"""What the four kinds of subject have in common, and how one run ends."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property

from tornei.inputs.domains import Domain
from tornei.inputs.plan import Case, Data, Plan, numbered
from tornei.inputs.scales import Value
from tornei.inputs.shapes import Shape
from tornei.runtime.codepage import CodePage
from tornei.runtime.host import Host
from tornei.runtime.video.picture import Picture
from tornei.subjects.given_files import GivenFile
from tornei.subjects.python.files import WorkingCopy
from tornei.tracing.record import Trace

# Work is counted in steps, so that no verdict depends on the speed of the machine. A step is one
# pass of a Pascal loop or one call, and all other work is charged at about its cost in those.
STEP_LIMIT = 300_000  # For one run on a few values.
LONG_RUN = 30  # A run that is still going at so many times its limit is taken never to end.
_STEPS_PER_PICTURE, _STEPS_PER_BUSY_SECOND = 3000, 500_000


class Kind(IntEnum):
    """Of two subjects, the one whose kind comes first sets the form of the input."""

    PROGRAM = auto()
    SCRIPT = auto()
    ROUTINE = auto()
    FUNCTION = auto()


@dataclass(slots=True)
class Outcome:
    """How one run ended. After a symbolic run, the output and the results hold symbolic values."""

    output: Data  # A str, or a SymbolicText.
    results: list[Data]  # What a program writes after its last data item, or a call gives back.
    error: str | None = None
    error_code: int | None = None  # Pascal's number for the error, if it has one.
    is_undefined: bool = False  # Its error is that Sqrt, say, got a value outside its domain.
    endless: bool = False  # It reached its limit of steps.
    starved: bool = False  # Its error is that the input ran out.
    is_broken: bool = False  # Its error is a fault in the Python's own code, such as a NameError.
    is_mistyped: bool = False  # Its error is a TypeError, as for a text in place of a number.
    halt: int | None = None  # The code with which a call ended its whole program, as its error.
    exit_code: int = 0
    lines: Sequence[int] = ()  # The source line that wrote each result of a Pascal program.
    sites: Sequence[int] = ()  # Likewise the site, which tells two writes on one line apart.
    spans: Sequence[tuple[int, int]] = ()  # Likewise where its text starts and stops in the output.
    start: int = 0  # How much of the output was written before the last data item was read.
    branches: frozenset[int] = frozenset()  # The sites of the Pascal branches that it took.
    hidden_input: str | None = None  # Says what it used beside its input, such as the clock.
    files: dict[str, bytes | None] | None = None  # Those that it wrote or, with None, erased.
    files_read: dict[str, bytes] | None = None  # As they were before the run.
    picture: Picture | None = None  # The last that it drew.
    globals: list[Data] | None = None  # The last values of the call's shared globals.
    in_place: bool = False  # A function returned None, so its list stands for its result.
    steps: int = 0

    @property
    def has_ended(self) -> bool:
        """Whether it came to its end with no error."""
        return self.error is None and not self.endless

    def note_drawing(self, host: Host) -> None:
        """Take the picture of a run that has used the video adapter, and charge for it."""
        self.picture = host.picture
        self.steps += _STEPS_PER_PICTURE + int(host.video.busy_seconds * _STEPS_PER_BUSY_SECOND)


class Subject(ABC):
    kind: Kind
    name: str  # With no folder.
    spec: str | None  # How the command line names it, if it can.
    dialect = ""
    code_page: CodePage | None = None
    remarks: Sequence[str] = ()
    command_line: tuple[str, ...] = ()  # What ParamStr and `sys.argv` give.
    working_copy: WorkingCopy | None = None  # Of the current folder, for a script to run in.

    @cached_property
    def given_files(self) -> dict[str, GivenFile]:
        """By their names in the current folder. The two sides of `verify` share this dict."""
        return {}

    @property
    def given_contents(self) -> dict[str, bytes]:
        return {name: file.content for name, file in self.given_files.items()}

    @property
    def is_call(self) -> bool:
        return self.kind in (Kind.ROUTINE, Kind.FUNCTION)

    @property
    def is_python(self) -> bool:
        return self.kind in (Kind.SCRIPT, Kind.FUNCTION)

    @property
    def reads_input(self) -> bool:
        """Whether it may need input, so that `trace` must wait for it."""
        return True

    @property
    def takes_names(self) -> bool:
        """Whether `a=` in its input is a name, and not a value."""
        return True

    def sketch(self, shape: Shape) -> Plan:
        """Return a plan for the shape that has no domains yet."""
        return Plan(shape, numbered(shape))

    @abstractmethod
    def types(self, plan: Plan, *, ascii_only: bool) -> dict[int, Domain]:
        """Return, for each slot that it gives a type, the domain of that type."""

    @abstractmethod
    def runner(self, plan: Plan) -> "Runner":
        """Make the subject ready to run the cases of a plan."""

    def options(self) -> list[tuple[str, str]]:
        """Return the options that it was loaded with, as the command line spells them."""
        return []


class Runner(ABC):
    """A subject that is ready to run the cases of one plan."""

    def __init__(self, subject: Subject, plan: Plan) -> None:
        self.subject, self.plan, self.name = subject, plan, subject.name
        self.step_limit = plan.calls * (STEP_LIMIT + 20 * len(plan.domains) ** 2)
        self.overhead = 40 + 4 * len(plan.domains)  # What starting a run is charged, in steps.

    @abstractmethod
    def run(self, case: Case) -> Outcome:
        """Run one case from a fresh start."""

    @abstractmethod
    def trace(self, case: Case, *, steps: bool = False) -> Trace:
        """Run one case and record its comparisons. With `steps`, record its stores too."""

    @abstractmethod
    def constants(self) -> Iterable[Value]:
        """Return the numbers and texts in its source."""

    def run_within(self, case: Case, steps: int) -> Outcome:
        """Run one case with another limit of steps."""
        usual, self.step_limit = self.step_limit, steps
        try:
            return self.run(case)
        finally:
            self.step_limit = usual

    def run_patiently(self, case: Case) -> Outcome:
        """Run one case with so many steps that, if it still goes on, it is taken never to end."""
        # Counting Python's steps is slow, and its usual limit is the more generous.
        times = LONG_RUN // 3 if self.subject.is_python else LONG_RUN
        return self.run_within(case, times * self.step_limit)

    def overflows(self, case: Case, *, copies: bool = True) -> bool:
        """Tell whether arithmetic or, with `copies`, a copy goes past a Pascal type's range."""
        return False

    def mutated_arguments(self, case: Case) -> list[str]:
        """Return the value parameters that it changes in place, which Pascal never does."""
        return []

    def unseen(self) -> list[str]:
        """Return the effects that it may have, and that no Outcome records."""
        return []

    def unreached(self) -> dict[object, str]:
        """Describe the Pascal branches that no run has taken, by keys that hold for any plan."""
        return {}
