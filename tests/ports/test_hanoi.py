from collections import deque
from itertools import islice, permutations

import pytest

from tornei.ports.hanoi import PEGS, Move, minimum, solve, tower


def legal_moves(position):
    """Each move that the rules allow, with the position that it leads to."""
    for source, target in permutations(PEGS, 2):
        if source in position and target not in position[: (index := position.index(source))]:
            yield (
                Move(index + 1, source, target),
                (*position[:index], target, *position[index + 1 :]),
            )


def distances_to_goal(disks):
    distances = {(3,) * disks: 0}
    queue = deque(distances)
    while queue:
        position = queue.popleft()
        for _, neighbour in legal_moves(position):
            if neighbour not in distances:
                distances[neighbour] = distances[position] + 1
                queue.append(neighbour)
    return distances


@pytest.mark.parametrize("disks", range(8))
def test_every_position_is_solved_legally_and_as_fast_as_by_breadth_first_search(disks):
    distances = distances_to_goal(disks)
    assert len(distances) == 3**disks
    allowed = {position: dict(legal_moves(position)) for position in distances}
    for start, distance in distances.items():
        position, moves = start, list(solve(start))
        for move in moves:
            position = allowed[position][move]
        assert position == (3,) * disks
        assert len(moves) == minimum(start) == distance


def test_a_tall_tower_is_counted_and_begun_at_once():
    assert minimum(tower(64)) == 2**64 - 1
    assert list(islice(solve(tower(5000)), 3)) == [(1, 1, 2), (2, 1, 3), (1, 2, 3)]


def test_there_are_only_three_pegs():
    with pytest.raises(ValueError, match="peg 1, 2 or 3"):
        minimum([1, 4])
