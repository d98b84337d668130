"""Builds the tree of a run's calls, cut to fit, for both the picture and the terminal.

If any routine recurses, only those that do are nodes, and each has what its helpers did as its own.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tornei.drawing import labels
from tornei.errors import TorneiError
from tornei.report.layout import counted
from tornei.tracing.record import Call, Steps, Trace

MOST_TIPS, MOST_LEVELS = 16, 10  # When no depth is given.
MOST_UNFOLDED_TIPS, MOST_UNFOLDED_LEVELS = 512, 100


@dataclass(eq=False)
class CallNode:
    number: int  # Among all the run's calls, in the order in which they begin.
    text: str
    details: list[str] = field(default_factory=list)  # What it compared, wrote and gave.
    children: list["CallNode"] = field(default_factory=list)
    calls: int = 1  # At or below it.
    folded: bool = False
    writes: bool = False


@dataclass
class CallTree:
    roots: list[CallNode]
    calls: int
    notes: list[str]


def steps_of(trace: Trace) -> Steps:
    steps = trace.with_steps.steps
    if not steps or not steps.calls:
        raise TorneiError(f"the trace of {trace.subject} has no calls: trace it again with --steps")
    return steps


def is_only_a_recursion(trace: Trace) -> bool:
    """Tell whether its calls are all that a run has to show, since it plays no match."""
    steps = trace.is_short and not trace.matches and trace.with_steps.steps
    return bool(steps and _recursive_routines(steps.calls))


def _recursive_routines(calls: list[Call]) -> set[str]:
    active: list[frozenset[str]] = [frozenset()]  # By call: its routine and those of its callers.
    recursive = set()
    for call in calls[1:]:
        callers = active[call.parent]
        if call.routine in callers:
            recursive.add(call.routine)
        active.append(callers if call.routine in callers else callers | {call.routine})
    return recursive


def call_tree(trace: Trace, depth: int | None) -> CallTree:
    steps = steps_of(trace)
    routines = _recursive_routines(steps.calls) or {call.routine for call in steps.calls[1:]}
    main = _whole_tree(trace.with_steps, steps, routines)
    tips, levels = (
        (MOST_UNFOLDED_TIPS, min(depth, MOST_UNFOLDED_LEVELS))
        if depth
        else (MOST_TIPS, MOST_LEVELS)
    )
    frontier, reached = main.children, 1
    while reached < levels and any(node.children for node in frontier):
        below = [child for node in frontier for child in node.children or [node]]
        if len(below) > tips:
            break
        frontier, reached = below, reached + 1
    for node in frontier:
        if node.children:
            node.details = [counted(node.calls - 1, "more call")]
            node.children, node.folded = [], True
    notes = list(_notes(steps, routines, frontier, reached))
    if later := main.children[tips:]:
        notes.append(f"Left out: the last {counted(sum(node.calls for node in later), 'call')}.")
    return CallTree(main.children[:tips], main.calls - 1, notes)


def _whole_tree(trace: Trace, steps: Steps, routines: set[str]) -> CallNode:
    """Return the node of the main body."""
    nearest: list[int] = []  # By call: itself if it is a node, or else its nearest caller that is.
    for number, call in enumerate(steps.calls):
        nearest.append(number if not number or call.routine in routines else nearest[call.parent])
    printed, matches = dict.fromkeys(nearest, ""), dict.fromkeys(nearest, 0)
    for number, call in zip(nearest, steps.calls, strict=True):
        printed[number] = (printed[number] + call.printed)[:200]
    for event, running in zip(trace.events, steps.running, strict=False):
        matches[nearest[running]] += bool(event.match)
    nodes = {n: _node(n, steps.calls[n], matches[n], printed[n]) for n in printed}
    parents = {nodes[n]: nodes[nearest[steps.calls[n].parent]] for n in nodes if n}
    for node, parent in parents.items():
        parent.children.append(node)
    for node, parent in reversed(parents.items()):
        parent.calls += node.calls
    return nodes[0]


def _node(number: int, call: Call, matches: int, printed: str) -> CallNode:
    written = labels.clipped(" ".join(printed.split()), 28)
    result = call.result and f"→ {labels.clipped(call.result, 28)}"
    details = [labels.matches(matches) * bool(matches), written, result]
    text = labels.call_text(call)
    return CallNode(number, text, list(filter(None, details)), writes=bool(written))


def _notes(steps: Steps, routines: set[str], frontier: list[CallNode], depth: int) -> Iterator[str]:
    headings = {
        call.routine: labels.call_text(
            Call(call.routine, 0, {name: name for name in call.arguments}), 50
        )
        for call in reversed(steps.calls[1:])
    }
    if shown := sorted(headings[routine] for routine in routines):
        yield labels.clipped(" · ".join(shown), 200)
    else:
        yield "It calls no routine of its own."
    if helpers := sorted(headings.keys() - routines):
        yield f"Left out, since they do not recurse: {labels.clipped(', '.join(helpers), 100)}."
    if any(node.folded for node in frontier):
        yield f"Folded below depth {depth}."
    if not steps.complete:
        yield "The run is long, and only its first calls were recorded."
