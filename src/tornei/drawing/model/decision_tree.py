"""Cuts a decision tree to a depth, and labels its nodes for both the picture and the terminal."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tornei.drawing import labels
from tornei.emit.probe import GREATER, LESS, OPERATORS
from tornei.proof.exploration import Decision
from tornei.report.layout import counted

MOST_LEAVES = 720  # Whatever depth is asked for. A sort of 6 has this many leaves.
MOST_DEPTH = 200


@dataclass
class FoldedNode:
    """A node is a question, a leaf or, if it is `folded`, a whole subtree."""

    text: str
    detail: str
    on_worst_path: bool
    folded: bool = False
    is_success: bool = False  # A leaf at which a search has found its key.
    branches: dict[str, "FoldedNode"] = field(default_factory=dict)  # By their answers.


@dataclass
class FoldedTree:
    root: FoldedNode
    notes: list[str]


def fold(tree: Decision, depth: int | None, most_leaves: int) -> FoldedTree:
    """Cut the tree at `depth`, or else as deep as leaves at most `most_leaves` to draw."""
    limit = most_leaves if depth is None else MOST_LEAVES
    frontier, reached, deepest = [tree], 0, min(depth or MOST_DEPTH, MOST_DEPTH)
    while reached < deepest and any(node.branches for node in frontier):
        below = [child for node in frontier for child in node.branches.values() or [node]]
        if len(below) > limit:
            break
        frontier, reached = below, reached + 1
    return FoldedTree(_folded_node(tree, reached, True), list(_notes(tree, frontier, reached)))


def _notes(tree: Decision, frontier: list[Decision], depth: int) -> Iterator[str]:
    if folded := [node for node in frontier if node.branches]:
        hidden = sum(node.leaves for node in folded)
        subtrees = counted(len(folded), "subtree")
        yield f"Folded below depth {depth}: {hidden:,} of {tree.leaves:,} leaves, in {subtrees}."


def _folded_node(node: Decision, depth: int, on_worst_path: bool) -> FoldedNode:
    if not node.branches:
        results = labels.clipped(" ".join(node.results), 32) or "no result"
        detail = "found in " * node.successes + labels.matches(node.worst)
        return FoldedNode(results, detail, on_worst_path, is_success=bool(node.successes))
    if depth == 0:
        leaves = counted(node.leaves, "leaf", "leaves")
        return FoldedNode(leaves, f"worst {node.worst:,}", on_worst_path, folded=True)
    question, answers = _question(node)
    worst = max(answers, key=lambda outcome: node.branches[outcome].worst)
    branches = {
        answer: _folded_node(node.branches[outcome], depth - 1, on_worst_path and outcome == worst)
        for outcome, answer in answers.items()
    }
    return FoldedNode(question, "", on_worst_path, branches=branches)


def _question(node: Decision) -> tuple[str, dict[str, str]]:
    """Return a node's question and answers, as the source's own yes-or-no test if possible."""
    test = OPERATORS.get(node.operator, 0) & (LESS | GREATER)
    question = f"{node.left} {node.operator} {node.right}?"
    if test in (LESS, GREATER):
        answers = {"<": "yes", ">": "no"} if test == LESS else {">": "yes", "<": "no"}
    elif "≠" in node.branches:
        answers = {"≠": "yes", "=": "no"} if test else {"=": "yes", "≠": "no"}
    else:
        question, answers = f"{node.left} : {node.right}", {sign: sign for sign in "<=>"}
    return question, {key: answer for key, answer in answers.items() if key in node.branches}
