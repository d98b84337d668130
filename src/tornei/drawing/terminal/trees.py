"""Draws the known order, the decision tree and the call tree as indented text trees."""

from collections.abc import Iterator

from tornei.drawing import labels
from tornei.drawing.model.call_tree import CallNode, call_tree
from tornei.drawing.model.decision_tree import FoldedNode, FoldedTree, fold
from tornei.drawing.model.hasse import HasseDiagram, hasse_diagram
from tornei.proof.exploration import Decision
from tornei.tracing.items import Item
from tornei.tracing.record import Trace

MOST_LEAVES = 8  # Of a decision tree, when no depth is given.


def order_text(trace: Trace, step: int | None, width: int) -> list[str]:
    known = hasse_diagram(trace, step)
    if not known.items:
        return []
    heading = f"What is known after {labels.matches(known.matches)}, from the largest down:"
    return [heading, *_HasseForest(known).lines(width), *labels.wrapped(known.notes, width)]


class _HasseForest:
    """Prints a Hasse diagram as a forest, in which each item is expanded only once."""

    def __init__(self, known: HasseDiagram) -> None:
        self.known = known
        self.below: dict[Item, list[Item]] = {item: [] for item in known.items}
        for upper, lower in sorted(known.covers, key=lambda cover: cover[1].index):
            self.below[upper].append(lower)
        self.expanded: set[Item] = set()

    def lines(self, width: int) -> Iterator[str]:
        beaten = {lower for _, lower in self.known.covers}
        for top in (item for item in self.known.items if item not in beaten):
            yield from self._tree(top, "", width)

    def _tree(self, item: Item, relation: str, width: int) -> Iterator[str]:
        chain = relation + self._name(item)
        while len(below := self._expand(item)) == 1:
            chain += f" {_sign(item, below[0])} {self._name(below[0])}"
            item = below[0]
        yield from labels.wrapped([chain], max(width, 20))
        for lower in below:
            tree = self._tree(lower, f"{_sign(item, lower)} ", width - 3)
            yield from _as_child(list(tree), last=lower is below[-1])

    def _expand(self, item: Item) -> list[Item]:
        below = [] if item in self.expanded else self.below[item]
        self.expanded.add(item)
        return below

    def _name(self, item: Item) -> str:
        if item in self.expanded:
            return f"{item.letter} (above)"
        result = self.known.results.get(item)
        return f"{item.letter} ({labels.result_text(result)})" if result else labels.item_text(item)


def _sign(upper: Item, lower: Item) -> str:
    return "=" if upper.value == lower.value else ">"


def decisions_text(tree: Decision, depth: int | None, width: int) -> list[str]:
    if not tree.branches:
        return []
    return folded_text(fold(tree, depth, MOST_LEAVES), width)


def folded_text(tree: FoldedTree, width: int) -> list[str]:
    return [*_tree_lines(tree.root), *labels.wrapped(tree.notes, width)]


def _tree_lines(node: FoldedNode) -> Iterator[str]:
    if not node.branches:
        worst = "  ← a worst case" * node.on_worst_path
        yield f"{'… ' * node.folded}{node.text} ({node.detail}){worst}"
        return
    yield node.text
    for number, (answer, branch) in enumerate(node.branches.items(), 1):
        first, *rest = _tree_lines(branch)
        lines = [f"{answer + ':':4} {first}", *rest]
        yield from _as_child(lines, last=number == len(node.branches), bold=branch.on_worst_path)


def calls_text(trace: Trace, depth: int | None, width: int) -> list[str]:
    tree = call_tree(trace, depth)
    lines = [line for root in tree.roots for line in _call_lines(root)]
    return [
        *(labels.clipped(line, 2 * width) for line in lines),
        *labels.wrapped(tree.notes, width),
    ]


def _call_lines(node: CallNode) -> Iterator[str]:
    yield "   ".join(filter(None, ["… " * node.folded + node.text, *node.details]))
    for child in node.children:
        yield from _as_child(list(_call_lines(child)), last=child is node.children[-1])


def _as_child(lines: list[str], last: bool, bold: bool = False) -> Iterator[str]:
    """Indent the lines of a subtree under its parent, with a hook before the first."""
    hook = ("┕━" if last else "┝━") if bold else ("└─" if last else "├─")
    yield f"{hook} {lines[0]}"
    yield from (("   " if last else "│  ") + line for line in lines[1:])
