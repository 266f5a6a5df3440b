"""A map as arrays by x and y, with a wall all round it; and how far it is to walk from square to square."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy import ndarray

from ...model.maps import DOOR, HARD_GOING, LOW_COVER, PILLAR, PIT, WALL, Coordinates, Map

BORDER = 1
"""What is added to a map's own coordinates."""
CUT_OFF = 5000
"""The distance to a square that cannot be walked to, or seen. It is beyond every range."""
STEPS = [way for way in product((-1, 0, 1), repeat=2) if any(way)]


def beside(squares: ndarray, way: tuple[int, ...]) -> ndarray:
    """For each square, what the next one that way has. The border's own values are meaningless."""
    return np.roll(squares, (-way[0], -way[1]), axis=(0, 1))


class FloorPlan:
    def __init__(self, drawn: Map) -> None:
        self.signs = np.pad(np.array([list(row) for row in drawn.rows]).T, BORDER, constant_values=WALL)
        self.width, self.height = self.signs.shape
        self.count = self.signs.size
        self.solid, self.pits, self.slow = self.of(WALL, PILLAR), self.of(PIT), self.of(HARD_GOING, LOW_COVER)
        self.walkable = ~self.solid & ~self.pits
        self.doors = np.cumsum(self.of(DOOR)).reshape(self.signs.shape) * self.of(DOOR)
        """Each one's number, from 1."""

    def of(self, *signs: str) -> ndarray:
        return np.isin(self.signs, signs)

    def marked(self, squares: Iterable[Coordinates]) -> ndarray:
        """Given as the map counts them."""
        found = np.zeros(self.signs.shape, bool)
        for x, y in squares:
            found[x + BORDER, y + BORDER] = True
        return found

    def corners(self, over_pits: bool = False) -> ndarray:
        """Whether a step may cross the corner between a square and that of the next x and y. Pillars are round."""
        clear = ~self.of(WALL, DOOR, *[PIT] * (not over_pits))
        return clear & beside(clear, (1, 0)) & beside(clear, (0, 1)) & beside(clear, (1, 1))  # type: ignore[no-any-return]

    def can_step(self, way: tuple[int, ...], over_pits: bool = False) -> ndarray:
        """With every door open."""
        passable = ~self.solid if over_pits else self.walkable
        both_ends: ndarray = passable & beside(passable, way)
        return both_ends & beside(self.corners(over_pits), (min(way[0], 0), min(way[1], 0))) if all(way) else both_ends

    def walks_from(self, squares: ndarray) -> ndarray:
        """For each square, the walk from the nearest of these. Someone in a pit starts from its rim."""
        from scipy.sparse.csgraph import dijkstra

        rims = np.any([beside(squares & self.pits, way) for way in STEPS], axis=0) & self.walkable
        if not (first := np.flatnonzero(squares | rims)).size:
            return np.full(self.signs.shape, CUT_OFF)
        walks: ndarray = np.minimum(dijkstra(self._graph, indices=first, min_only=True), CUT_OFF)
        return walks.astype(int).reshape(rims.shape)

    def walks(self) -> ndarray:
        """By the two squares' x and y. A pit is a step beyond its rim, and no way through."""
        from scipy.sparse.csgraph import dijkstra

        found = np.full((self.count, self.count), CUT_OFF, np.int16)
        for some in np.array_split(np.flatnonzero(self.walkable), 1 + self.count // 256):
            found[some] = np.minimum(dijkstra(self._graph, indices=some), CUT_OFF) if some.size else 0
        pits, rims = np.flatnonzero(self.pits), [x * self.height + y for x, y in STEPS]
        for lines in (found, found.T):
            nearest = np.min([lines[pits + rim] for rim in rims], axis=0)
            lines[pits] = np.minimum(nearest + 1, CUT_OFF)
        return found.reshape(self.signs.shape * 2)

    @cached_property
    def _graph(self) -> Any:
        from scipy.sparse import csr_matrix

        starts = [np.flatnonzero(self.can_step(way)) for way in STEPS]
        ends = np.concatenate([at + x * self.height + y for at, (x, y) in zip(starts, STEPS, strict=True)])
        return csr_matrix((1.0 + self.slow.ravel()[ends], (np.concatenate(starts), ends)), (self.count,) * 2)


@lru_cache(32)
def floor_plan(drawn: Map) -> FloorPlan:
    return FloorPlan(drawn)
