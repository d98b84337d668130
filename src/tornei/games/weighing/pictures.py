"""Turns a game into a trace, and the optimal method into a decision tree, so both can be drawn."""

from tornei.drawing.canvas.figure import Figure
from tornei.drawing.labels import matches
from tornei.drawing.model.decision_tree import MOST_LEAVES, FoldedNode, FoldedTree
from tornei.drawing.views import decisions
from tornei.games.weighing.game import Game, Puzzle
from tornei.report.layout import counted
from tornei.symbolic.optimum import PartialOrder, Ranks, Strategy
from tornei.tracing.items import letter
from tornei.tracing.record import Site, Trace
from tornei.tracing.recorder import Recorder


def trace_of(game: Game) -> Trace:
    """Record a game as a run, on weights that agree with its weighings."""
    recorder = Recorder([Site("", 0, 0, 0, 0, "", ">")])
    items = [recorder.arrive(weight) for weight in game.weights()]
    for left, right, heavier, _, _ in game.weighings:
        recorder.compared(0, items[left], items[right], heavier == left)
    for rank, item in zip(game.puzzle.ranks, game.answer, strict=False):
        recorder.write("" if game.puzzle.goal == "sort" else game.puzzle.place(rank), items[item])
    return recorder.finish(f"weigh {game.puzzle.goal}", "", {}, "", None)


def optimal_figure(puzzle: Puzzle, depth: int | None) -> Figure:
    tree = optimal_tree(puzzle, depth)
    title = f"{puzzle.task}: {counted(puzzle.optimum, 'weighing')}"
    return Figure(title, tree.notes, decisions.tree_scene(tree.root))


def optimal_tree(puzzle: Puzzle, depth: int | None = None) -> FoldedTree:
    """Grow the tree to `depth`, or else as far as fits a slide, with no branch that mirrors one."""
    strategy = Strategy.at(puzzle.start, puzzle.ranks)
    most_tips = MOST_LEAVES if depth else decisions.MOST_LEAVES
    mirrors = bool(depth) or strategy.leaves <= most_tips
    for levels in range(min(depth or puzzle.optimum, puzzle.optimum) + 1):
        grower = _Grower(puzzle.ranks, levels, mirrors)
        root = grower.grow(puzzle.start, strategy, 0, on_worst_path=True)
        if grower.tips > most_tips:
            break
        tree = FoldedTree(root, [_introduction(strategy), *grower.notes])
    return tree


def _introduction(strategy: Strategy) -> str:
    leaves = counted(strategy.leaves, "leaf", "leaves")
    return f"An optimal method, with {leaves}. No method has a better worst case."


class _Grower:
    """Grows only the nodes that are drawn, since a sort of 8 has 40,320 leaves."""

    def __init__(self, ranks: Ranks, levels: int, mirrors: bool) -> None:
        self._ranks, self._levels, self._mirrors = ranks, levels, mirrors
        self.tips = 0
        self.notes: dict[str, None] = {}

    def grow(
        self, order: PartialOrder, strategy: Strategy, level: int, on_worst_path: bool
    ) -> FoldedNode:
        if not (pair := strategy.pair):
            holders = (
                letter(item) for rank in self._ranks if (item := order.holder(rank)) is not None
            )
            return self._tip(FoldedNode(" ".join(holders), matches(level), on_worst_path))
        worst = f"worst {level + strategy.cost}"
        if level == self._levels:
            self.notes[f"Folded below depth {level}."] = None
            leaves = counted(strategy.leaves, "leaf", "leaves")
            return self._tip(FoldedNode(leaves, worst, on_worst_path, folded=True))
        yes, no = strategy.after(*pair), strategy.after(*reversed(pair))
        is_yes_worst = yes.cost >= no.cost
        node = FoldedNode(f"{letter(pair[0])} > {letter(pair[1])}?", "", on_worst_path)
        node.branches["yes"] = self.grow(
            order.after(*pair), yes, level + 1, on_worst_path and is_yes_worst
        )
        if yes.position is no.position and no.pair and not self._mirrors:
            self.notes["Likewise: as after yes, with other letters."] = None
            node.branches["no"] = self._tip(FoldedNode("likewise", worst, False, folded=True))
        else:
            node.branches["no"] = self.grow(
                order.after(*reversed(pair)), no, level + 1, on_worst_path and not is_yes_worst
            )
        return node

    def _tip(self, node: FoldedNode) -> FoldedNode:
        self.tips += 1
        return node
