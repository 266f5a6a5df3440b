"""Finding the way across a map: a breadth-first search of many fights at once. It knows nothing of combatants.

A board is a word for each x, with a bit for each y, and is known by where it begins in a table of words. The outermost
squares of a map are never passable.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.batch import Rows
from worldwalker_sim.engine.path_search import NO_WAY, Pair
from worldwalker_sim.engine.symbols import TRACE
from worldwalker_sim.engine.tables import LargeTable
from worldwalker_sim.engine.values import Values

WIDEST = 62
ENDLESS = 2 * WIDEST**2
FURTHEST = 2 * WIDEST**2
"""No squared distance is greater."""
_AT_ONCE = 2**17
"""Words, so that a step's boards stay in the processor's cache."""


class Terrain(NamedTuple):
    words: LargeTable
    width: Values
    passable: Values
    stoppable: Values
    corners: Values
    """Has a square if a step may cross the corner that it shares with the next x and the next y."""
    slow: Values
    """Squares that take two steps to enter."""


class Obstacles(NamedTuple):
    """Each has a line for each of them."""

    x: Values
    y: Values
    taken: Values
    """Whether nobody may stop there."""
    barred: Values
    """Whether nobody may pass there either."""


class Gates(NamedTuple):
    """Squares that end a move while they are shut. They count from 1."""

    squares: LargeTable
    """From `first`, each as its x times 64 and its y."""
    first: Values
    count: Values
    column: str
    """Has a line for each, which is 0 while it is shut."""
    can_open: Values
    """Whether the rest of the way may go through a shut one."""


class Journey(NamedTuple):
    """From `start`, to stop in at most so many `squares` on a square of the `goal` within `reach` of `centre`."""

    start: Pair
    goals: LargeTable
    goal: Values
    centre: Pair
    reach: Values
    squares: Values
    at_least: Values
    """The goal is no nearer to the start."""
    flees: Values
    """Whether, in place of all that, it stops as far from the centre as it can."""
    mirror: Values
    """Of equal squares the one with the lowest x is taken, or with 1 the highest."""


def search(rows: Rows, terrain: Terrain, obstacles: Obstacles, gates: Gates, journey: Journey) -> Sequence[Values]:
    """Where each mover stops (x and y), the steps that takes, and how many are then left.

    One who cannot get there stops where the fewest are left. If obstacles bar every way, it has NO_WAY left and goes as
    near as it can; if the terrain does, it stays where it is.
    """
    if trace := TRACE.get():
        return trace.maps.search(rows, terrain, obstacles, gates, journey)  # type: ignore[no-any-return]
    size = max(1, _AT_ONCE // int(np.max(terrain.width)))
    parts = (slice(first, min(first + size, rows.size)) for first in range(0, rows.size, size))
    return list(
        np.concatenate([_BoardSearch(rows, part, terrain).found(obstacles, gates, journey) for part in parts], 1)
    )


def preference(x: Values, y: Values, start: Pair, centre: Pair, flees: Values, mirror: Values) -> Values:
    """Lowest for the square to choose of several equals, which it has in its last twelve bits."""
    near_start, near_centre = ((x - at[0]) * (x - at[0]) + (y - at[1]) * (y - at[1]) for at in (start, centre))
    first = near_start + flees * (FURTHEST - near_centre - near_start)
    return ((first << 13 | near_centre) << 6 | x ^ 63 * mirror) << 6 | y


class _BoardSearch:
    """Of some of the rows. The last axis of every array is the fights."""

    def __init__(self, rows: Rows, part: slice, terrain: Terrain) -> None:
        self.rows, self.part, self.terrain = rows, part, terrain
        self.fights, self.dtype = np.arange(part.stop - part.start), terrain.words.array.dtype
        self.widths = self.own(terrain.width)
        self.xs = np.arange(np.max(self.widths))[:, None]
        self.corners, self.slow = self.board(terrain.words, terrain.corners), self.board(terrain.words, terrain.slow)

    def own(self, values: Values) -> Values:
        return values[..., self.part] if np.shape(values)[-1:] == (self.rows.size,) else values

    def each(self, values: Values) -> ndarray:
        found: ndarray = np.zeros(len(self.fights), np.int64) + self.own(values)
        return found

    def board(self, table: LargeTable, first: Values) -> ndarray:
        """A single line serves where all the fights have the same."""
        words: ndarray = table.array.take(self.xs + self.own(first), mode="clip") * (self.xs < self.widths)
        return words

    def box(self, centre: Sequence[ndarray], reach: ndarray) -> ndarray:
        bits = 8 * self.dtype.itemsize - 1
        low, high = (
            np.minimum(np.maximum(y, 0), min(bits, WIDEST)) for y in (centre[1] - reach, centre[1] + reach + 1)
        )
        word = ((1 << high) - 1 & ~((1 << low) - 1)).astype(self.dtype)
        return word * ((self.xs >= centre[0] - reach) & (self.xs <= centre[0] + reach))  # type: ignore[no-any-return]

    def marked(self, x: Values, y: Values, where: Values) -> ndarray:
        board = np.zeros((len(self.xs), len(self.fights)), self.dtype)
        lines = np.broadcast_arrays(*(np.atleast_2d(self.own(each)) for each in (x, y, where)), self.fights)
        for xs, ys, is_there in zip(*lines[:3], strict=True):
            at = is_there.nonzero()[0]
            board[xs[at], at] |= np.left_shift(1, ys[at], dtype=self.dtype, casting="unsafe")
        return board

    def shut(self, gates: Gates) -> Values:
        if not gates.column or not (count := int(np.max(gates.count))):
            return 0
        numbers, at = np.arange(1, count + 1)[:, None], self.rows.at
        is_open = self.rows.fights.column(gates.column)[1 : count + 1, slice(None) if at is None else at]
        squares = gates.squares.array.take(gates.first + numbers, mode="clip")
        return self.marked(squares >> 6, squares & 63, (is_open == 0) & (numbers <= gates.count))

    def found(self, obstacles: Obstacles, gates: Gates, journey: Journey) -> ndarray:
        terrain, zero = self.terrain, self.each(0)
        here, centre = ([*map(self.each, pair)] for pair in (journey.start, journey.centre))
        squares, flees = self.each(journey.squares), self.each(journey.flees)
        start, ground, shut = self.box(here, zero), self.board(terrain.words, terrain.passable), self.shut(gates)
        passable = ground & ~self.marked(obstacles.x, obstacles.y, obstacles.barred) | start
        free = self.board(terrain.words, terrain.stoppable) & ~self.marked(obstacles.x, obstacles.y, obstacles.taken)
        wanted = self.board(journey.goals, journey.goal) & self.box(centre, self.each(journey.reach)) * (flees == 0)
        wanted &= ~self.box(here, self.each(journey.at_least) - 1)
        # However hard the going, a move covers one square.
        slow, walkable, goal = self.slow * (squares > 1), passable & ~shut, wanted & free
        reached, length, arrives = self.spread(start, walkable, slow, goal, squares)
        best, stops, left, is_short = reached & goal, reached & free | start, zero, ~arrives & (flees == 0)
        best |= stops * (flees > 0)
        if is_short.any():
            onward = passable & ~(shut * (self.each(gates.can_open) == 0))
            reached, left, is_found = self.spread(goal * is_short, onward, self.slow, stops, zero + ENDLESS)
            best |= reached & stops
            if (is_lost := is_short & ~is_found).any():
                reached, _, is_found = self.spread(wanted * is_lost, ground | start, self.slow, stops, zero + ENDLESS)
                best |= reached & stops | start * (is_lost & ~is_found)
            left = np.where(is_lost, NO_WAY, np.minimum(left, NO_WAY - 1))
        x, y = self.chosen(best, here, centre, flees, self.each(journey.mirror))
        if not arrives.all():
            steps = self.spread(start * ~arrives, walkable, slow, self.box((x, y), zero), squares)[1]
            length = np.where(arrives, length, steps)
        return np.stack([x, y, length, left])

    def spread(
        self, reached: ndarray, passable: ndarray, slow: ndarray, wanted: ndarray, most: ndarray
    ) -> tuple[ndarray, ndarray, ndarray]:
        """Until it includes what is wanted. Gives all that is reached, the steps taken, and whether it does."""
        whole, steps, at = reached.copy(), self.each(0), self.fights
        boards = [reached, np.zeros_like(reached), passable, slow, wanted, self.corners]
        going = reached.any(axis=0)
        for step in range(ENDLESS):
            going &= ~(boards[0] & boards[4]).any(axis=0) & (most > step)
            if 2 * np.count_nonzero(going) <= len(at):
                whole[:, at] = boards[0]
                boards = [board[:, going] if board.shape[1] == len(at) else board for board in boards]
                at, most, going = at[going], most[going], going[going]
                if not len(at):
                    break
            now, entered, passable, slow, _, corners = boards
            near = now << 1 | now >> 1
            for into, out_of in ((near[1:], now[:-1]), (near[:-1], now[1:])):
                into |= out_of | (out_of & corners[:-1]) << 1 | out_of >> 1 & corners[:-1]
            near &= passable & ~now
            near *= going
            boards[:2] = now | near & (entered | ~slow), near
            steps[at] += going
            going &= near.any(axis=0)
        return whole, steps, (whole & wanted).any(axis=0)

    def chosen(
        self, board: ndarray, start: Sequence[ndarray], centre: Sequence[ndarray], flees: ndarray, mirror: ndarray
    ) -> tuple[ndarray, ndarray]:
        x, fight = board.nonzero()
        words, best = board[x, fight].astype(np.int64), self.each(2**62)
        while len(words):
            y = np.frexp(words & -words)[1] - 1
            own = ((pair[0][fight], pair[1][fight]) for pair in (start, centre))
            np.minimum.at(best, fight, preference(x, y, next(own), next(own), flees[fight], mirror[fight]))
            more = (words := words & words - 1) != 0
            x, fight, words = x[more], fight[more], words[more]
        return best >> 6 & 63 ^ 63 * mirror, best & 63
