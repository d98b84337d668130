"""The probe that watches a run on concrete values. The other probes are built on it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import repeat
from operator import length_hint
from typing import cast

from tornei.emit.probe import Instruments, Site
from tornei.inputs.plan import Data
from tornei.inputs.scales import Value
from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Storage
from tornei.program import Program
from tornei.runtime.files.text import TextFile
from tornei.runtime.host import Host
from tornei.runtime.memory import Tracked
from tornei.subjects.pascal.keyboard import CaseKeyboard
from tornei.subjects.pascal.ranges import SIMPLE
from tornei.subjects.pascal.tracking import Tracking, cells, root_of

_KEEPING = {tree.Conversion[name] for name in ("SAME", "FLOAT", "ROUND", "FINITE", "CUT")}


def is_member(element: int | str, members: int) -> bool:
    number = ord(element) if isinstance(element, str) else element
    return number >= 0 and members >> number & 1 == 1


def may_keep(node: tree.Node) -> bool:
    """Tell whether a node is a conversion that can leave a value as it is."""
    return isinstance(node, tree.Narrow) or (
        isinstance(node, tree.Convert) and node.how in _KEEPING
    )


def type_read_at(node: tree.Node) -> types.Type:
    return node.target.type if isinstance(node, tree.Assign) else types.CHAR


def _integers_typed_at(site: Site, program: tree.Program) -> range:
    """Return the integers that this site reads from standard input exactly as they are typed."""
    is_plain = not (program.mutes_errors or program.library_variables)  # Such as Input.
    match site.statement, type_read_at(site.node):
        case tree.Read(file=None), types.Integer(low=low, high=high) if is_plain:
            return range(max(low, -(1 << 31)), min(high + 1, 1 << 31))
    return range(0)


class ConcreteProbe:
    """Notes a run's results and the branches that it takes, and feeds its tracked variables."""

    def __init__(self, program: Program, instruments: Instruments, tracking: Tracking) -> None:
        self.program, self.instruments, self._tracking = program, instruments, tracking
        self.compiled = program.compiled(instruments)
        self.sites = self.compiled.sites
        self.reached: set[int] = set()  # The branches of this run.
        self.reach = self.reached.add
        self.step_budget = 0
        self._steps_left = repeat(True, 0)
        self.data: dict[int, int] = {}  # By position in the input, the slot of each data item.
        self._to_user = program.code_page.to_user
        self._lines = [
            site.node.span.line if isinstance(site.node, tree.Spelled) else 0 for site in self.sites
        ]
        # Unlike the number of a site, its place in the source is the same under every probe.
        self._writers = [site.node.span.start for site in self.sites]
        self._integers = [_integers_typed_at(site, program.tree) for site in self.sites]
        self._sources = {
            number for number, site in enumerate(self.sites) if site.node in tracking.sources
        }

    def allowance(self) -> Iterator[bool]:
        self._steps_left = repeat(True, self.step_budget)
        return self._steps_left

    @property
    def steps_taken(self) -> int:
        return self.step_budget - length_hint(self._steps_left)

    def begin(self, host: Host, stored: Iterable[Value] = ()) -> None:
        """Start a run. `stored` has the values to put in place of those that sources bring."""
        self.results: list[Data] = []
        self.lines: list[int] = []
        self.writers: list[int] = []  # Where in the source each result is written.
        self.spans: list[tuple[int, int]] = []  # Likewise its place in the output.
        self.results_start, self._tell = 0, host.console.screen.tell
        self.reached.clear()
        self.has_leaked = False  # Whether a tracked source kept a value that is no input.
        self._keyboard = cast(CaseKeyboard, host.console.keyboard)
        self._taken = 0
        self._stored = iter(stored)
        self._containers: dict[int, object] = {}  # Those of the tracked variables, by id.

    def read(self, site: int, file: TextFile, read: Callable[[], Value]) -> Data:
        keyboard = self._keyboard
        if (value := keyboard.integer(self._integers[site])) is None:
            value = read()
        if keyboard.taken != self._taken and keyboard.taken - 1 in self.data:
            self._forget_results()
        self._taken = keyboard.taken
        return value

    def write(self, site: int, file: TextFile, value: Data, spell: Callable[[Data], str]) -> None:
        self._write(site, file, self.shown(value), spell(value))

    def shown(self, value: Data) -> Data:
        """Return a value as the user sees it, without what lies beyond a string's length."""
        return self._to_user(str(value)) if isinstance(value, str) else value

    def _write(self, site: int, file: TextFile, result: Data, text: str) -> None:
        start = self._tell()
        file.write(text)
        self.results.append(result)
        self.lines.append(self._lines[site])
        self.writers.append(self._writers[site])
        self.spans.append((start, self._tell()))

    def _forget_results(self) -> None:
        """Drop what was written before this data item, since that was a prompt."""
        self.results_start = self._tell()
        if self.results:
            self.results, self.lines, self.writers, self.spans = [], [], [], []

    def declare(self, site: int, value: Data) -> Data:
        variable = self.sites[site].variable
        if variable not in self._tracking.variables or variable is None:
            return value
        is_data = variable.initial is not None and variable.mode is Mode.STATIC
        if isinstance(variable.type, SIMPLE):
            if variable.storage is Storage.BOXED:
                self._containers[id(value)] = value
                value[0] = self.bring(site, variable.type, value[0]) if is_data else value[0]
            elif is_data:
                return self.bring(site, variable.type, value)
            return value
        self._containers[id(value)] = value
        is_flat = isinstance(getattr(variable.type, "element", None), SIMPLE)
        for container, key, type_, _ in (
            cells(value, variable.type) if is_data or not is_flat else ()
        ):
            self._containers[id(container)] = container
            if is_data and isinstance(type_, SIMPLE):
                container[key] = self.bring(site, type_, container[key])
        return value

    def store(self, site: int, container: Data, key: Data, value: Data) -> Data:
        if site not in self._sources or isinstance(value, Tracked):
            return value
        node = cast(tree.Assign, self.sites[site].node)
        if id(container) in self._containers or root_of(node) in self._tracking.variables:
            return self.bring(site, node, value)
        self.has_leaked |= not isinstance(node.value, tree.Literal)
        return value

    def bring(self, site: int, source: tree.Assign | types.Type, value: Data) -> Data:
        """Return what is stored in place of a value from a source."""
        self._forget_results()
        if (given := next(self._stored, None)) is None:
            self.has_leaked = True
            return value
        return self.program.code_page.to_program(given) if type(given) is str else given
