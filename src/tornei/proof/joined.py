"""Proves by joining equal states: limits on a subject's matches, and that it sorts or selects.

Joining renames the items, so the other side of a proof must not care for their order: it must give
*order statistics*, such as the largest or all of them in rising order.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import NoReturn

import numpy as np

from tornei.proof.budget import Budget
from tornei.proof.harness import Harness
from tornei.proof.observables import Status
from tornei.proof.paths import Found
from tornei.proof.problem import EquivalenceProblem
from tornei.sampling.patterns import telling_cases
from tornei.subjects.data import flattened
from tornei.subjects.pascal.running import PascalRunner
from tornei.subjects.subject import Outcome
from tornei.symbolic.adversaries import Scripted
from tornei.symbolic.joining.graph import (
    Cyclic,
    Facts,
    GraphPath,
    StateGraph,
    by_matches,
    by_order,
    together,
)
from tornei.symbolic.joining.lowering import lowered
from tornei.symbolic.joining.machine import Forgotten, Stuck
from tornei.symbolic.path_condition import Order, PathCondition
from tornei.symbolic.search import Search
from tornei.symbolic.values import Inconclusive, SymbolicValue

_WALKS = 8  # So many paths, shared among the last states, are also run by the real engine.


def joined(
    harness: Harness, budget: Budget, accept: Callable[[StateGraph], None] = lambda graph: None
) -> StateGraph:
    """Return the first graph of the Pascal side that `accept` lets through, joining less and less.

    Each graph is sound by itself, so which are tried decides only whether one is found.
    """
    runner, distinct = harness.runners[0], harness.specification.distinct
    if not isinstance(runner, PascalRunner):
        raise Inconclusive("only the states of Pascal can be joined")
    failure = Stuck()
    for forgets in (True, False):
        machine = lowered(runner, forgets=forgets)
        for partition in (together, by_matches, by_order):
            if partition is by_matches and not isinstance(failure, Cyclic):
                continue
            try:
                graph = StateGraph(machine, partition, distinct=distinct)
                if not budget.spend(_charged(graph.build(), budget), "states"):
                    raise Inconclusive(f"its states are too many for {budget}")
                accept(graph)
                return graph
            except Stuck as stuck:
                failure = stuck
            if isinstance(failure, Forgotten):
                break
        else:
            break
    raise failure


def _charged(work: Iterator[int], budget: Budget) -> Iterator[int]:
    for done, steps in enumerate(work):
        budget.meter.steps += steps
        yield done


def replayed(harness: Harness, walk: GraphPath) -> tuple[Outcome, list[int]]:
    """Hold a path to the real engine. Return its outcome, and ranks that follow it if any do."""
    order = Order(harness.plan.domains, distinct=harness.specification.distinct, unbounded=True)
    script, outcomes = Scripted(order, walk.matches), list[Outcome]()
    executor = harness.executors[harness.runners[0]]
    ranks = script.ranks(lambda search: outcomes.append(harness.run_symbolically(executor, search)))
    if outcomes[0].error or not script.is_finished:
        raise Inconclusive("a run does not do what the joined states do")
    return outcomes[0], ranks


def prove_by_joining(problem: EquivalenceProblem, budget: Budget) -> int:
    """Return the number of states, if the two sides agree on every input.

    Raise Found or Inconclusive otherwise. `is_against_order_statistics` must hold of the problem.
    """
    for case in telling_cases(problem.plan.domains, problem.plan.seed):
        if (status := problem.examine(case).status) is Status.DIFFER:
            raise Found(case)
        if status not in (Status.AGREE, Status.EXCLUDED):
            raise Inconclusive("some runs do not come to their end")
    return len(joined(problem, budget, partial(judge_the_ends, problem, budget)).nodes)


def judge_the_ends(problem: EquivalenceProblem, budget: Budget, graph: StateGraph) -> None:
    """Judge each last state. All the runs that end in one give the same results, once renamed."""
    ends, dice = graph.ends(), Random(problem.plan.seed)
    for end in ends:
        budget.meter.steps += 10 * len(graph.nodes)
        if budget.is_spent:
            raise Inconclusive(f"its states are too many for {budget}")
        for walk in graph.walks_to(end, -(-_WALKS // len(ends)), dice):
            if not _agrees(problem, replayed(problem, walk)[0], walk.facts):
                raise Stuck("the joined states do not show that the results are right")


class _OrderOnly(Search):
    """Refuses to reason about values, which one order that meets the facts cannot speak for."""

    def _unary_query(self, *_: object) -> NoReturn:
        self.give_up("it gives a constant in place of an item")


def _agrees(problem: EquivalenceProblem, first: Outcome, facts: Facts) -> bool:
    """Tell whether the second side gives these results on every input that meets the facts.

    It is run under one such order. An item that it gives has the same place in all the others, if
    the facts put every other item on one side of it or the other.
    """
    search = _OrderOnly(Order(problem.plan.domains, unbounded=True))
    equality, is_placed = problem.equality_for(search), (facts | facts.T).min(axis=1)

    def agrees(search: Search) -> bool:
        second = problem.run_symbolically(problem.executors[problem.second], search)
        results = flattened(second.results)
        if not all(type(item) is SymbolicValue and is_placed[item.number_] for item in results):
            return False
        return problem.status_of(search.values, first, second, equality) is Status.AGREE

    return all(search.paths(agrees, _completed(facts)))


def _completed(facts: Facts) -> PathCondition:
    """Return a total order that meets the facts, with only the ties that they force."""
    at_most = facts > 0
    first_equal = (at_most & at_most.T).argmax(axis=0)
    heights = at_most.sum(axis=0) * len(facts) + first_equal
    weak, strict = (
        int.from_bytes(np.packbits(test(heights[:, None], heights), bitorder="little"), "little")
        for test in (np.greater_equal, np.greater)
    )
    return weak, strict, None
