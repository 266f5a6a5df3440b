"""The search across a map, against Dijkstra's written out square by square."""

import heapq
import random
from itertools import product

import pytest
from on_maps import staged
from staging import doing

COSTS = {".": 1, "~": 2, "=": 2, "A": 1}


def walks(rows, start):
    def sign(x, y):
        return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else "#"

    found, queue = {}, [(0, start)]
    while queue:
        length, (x, y) = heapq.heappop(queue)
        if found.setdefault((x, y), length) == length:
            for dx, dy in product((-1, 0, 1), repeat=2):
                cuts_a_corner = dx and dy and {sign(x + dx, y), sign(x, y + dy)} & set("#_")
                if (to := (x + dx, y + dy)) not in found and sign(*to) in COSTS and not cuts_a_corner:
                    heapq.heappush(queue, (length + COSTS[sign(*to)], to))
    return found


@pytest.mark.parametrize("seed", range(30))
def test_a_move_is_legal_and_gains_as_much_as_any(seed):
    rng = random.Random(seed)
    grid = [rng.choices(".#~_=", (14, 3, 2, 1, 1), k=12) for _ in range(7)]
    start, foe = (0, rng.randrange(7)), (11, rng.randrange(7))
    grid[start[1]][0], grid[foe[1]][11] = "A", "B"
    rows = ["".join(row) for row in grid]
    beside = [
        (x, y)
        for x, y in product((10, 11), range(max(foe[1] - 1, 0), min(foe[1] + 2, 7)))
        if rows[y][x] in COSTS and not {rows[y][11], rows[foe[1]][x]} & set("#")
    ]

    def left(square):
        return min((length for at, length in walks(rows, square).items() if at in beside), default=None)

    end = staged(" ".join(rows), Ann={"tactics": doing("move closer")}).turn("Ann").square("Ann")
    reached = [at for at, length in walks(rows, start).items() if length <= 5]
    assert end in reached
    if left(start) is None:
        assert end == start
    else:
        # The search runs from the goal, so it pays for hard going at the other end of a step.
        assert left(end) <= min(map(left, reached)) + 1
        assert left(end) < left(start)
