"""Finding the way round whatever bars it: a breadth-first search of many fights at once.

It knows nothing of combatants. Squares count from the mover's own, and the last axis of every array is the fights. A
board has a bit for each square of each fight, and is only as large as it must be: no shortest path strays further.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.batch import Rows
from worldwalker_sim.engine.symbols import TRACE
from worldwalker_sim.engine.values import Values

SIGHT = 64
"""How far a mover looks for a way round, which is more than half of the longest line of foes."""
NO_WAY = 127
_AT_ONCE = 4096


Pair = tuple[Values, Values]


class Ground(NamedTuple):
    """The first four have a line for each thing."""

    x: Values
    y: Values
    taken: Values
    """Whether nobody may stop there."""
    barred: Values
    """Whether nobody may pass there either."""
    first: Pair
    """With `last`, the field's corners."""
    last: Pair


class Errand(NamedTuple):
    """To stop within `reach` of `centre`, in at most so many `squares`."""

    centre: Pair
    reach: Values
    squares: Values


class _Ground(NamedTuple):
    """The same as whole arrays, with the axes first."""

    things: ndarray
    taken: ndarray
    barred: ndarray
    first: ndarray
    last: ndarray


class _Errand(NamedTuple):
    centre: ndarray
    reach: ndarray
    squares: ndarray


def search(rows: Rows, ground: Ground, errand: Errand, at_least: int, goes_round: bool) -> Sequence[Values]:
    """Where each mover stops (x and y), its path's length, and how much is then left, or NO_WAY.

    The goal is `at_least` so far from the start. One who cannot get there stops where the least of the way is left, if
    it `goes_round` and there is a way, and otherwise as near to the centre as it can.
    """
    if trace := TRACE.get():
        return trace.paths.search(rows, ground, errand, at_least, goes_round)  # type: ignore[no-any-return]
    shape = np.broadcast_shapes(np.shape(ground.x), (1, rows.size))

    def stacked(values: Sequence[Values], each: tuple[int, ...] = (rows.size,), dtype: type = np.int16) -> ndarray:
        lines: ndarray = np.empty((len(values), *each), dtype)
        for line, given in zip(lines, values, strict=True):
            line[...] = given
        return lines

    things, marks = stacked(ground[:2], shape), stacked(ground[2:4], shape, bool)
    whole = _Ground(things, marks[0], marks[1], stacked(ground.first), stacked(ground.last))
    wanted = _Errand(stacked(errand.centre), *stacked(errand[1:]))
    parts = (slice(first, first + _AT_ONCE) for first in range(0, rows.size, _AT_ONCE))
    cut = ((_Ground(*(a[..., part] for a in whole)), _Errand(*(a[..., part] for a in wanted))) for part in parts)
    return list(np.concatenate([_search(*each, at_least, goes_round) for each in cut], axis=1))


def _search(ground: _Ground, errand: _Errand, at_least: int, goes_round: bool) -> ndarray:
    centre, count = _in_sight(errand.centre), len(errand.reach)
    board = _Board(ground, centre, max(at_least, 1))
    field, start = board.box(ground.first, ground.last), board.box(0, 0)
    passable, free = field & ~board.marked(ground.barred), field & ~board.marked(ground.taken)
    goal = free & board.box(_in_sight(errand.centre - errand.reach), _in_sight(errand.centre + errand.reach))
    if at_least:
        goal &= ~board.box(1 - at_least, at_least - 1)
    walked = [reached for reached, _ in _spread(start, passable, goal, errand.squares)]
    best, stops, left = walked[-1] & goal, walked[-1] & free | start, np.zeros(count, np.int16)
    if goes_round and (short := ~_any(best)).any():
        for reached, growing in _spread(goal & short, passable | start, stops):  # noqa: B007 (the last is wanted)
            left += np.unpackbits(growing & short, count=count)
        best |= reached & stops
    lost = ~_any(best)
    if (is_lost := np.unpackbits(lost, count=count) > 0).any():
        for reached, _ in _spread(board.box(centre, centre) & lost, field, stops):  # noqa: B007
            pass
        best |= reached & stops
    x, y = board.nearest(best, centre * (is_lost & (errand.reach == 0)))
    length = sum(1 - board.has(reached, x, y) for reached in walked)
    return np.stack([x, y, length, np.where(is_lost, NO_WAY, np.minimum(left, NO_WAY - 1))])


def _in_sight(squares: ndarray) -> ndarray:
    return np.minimum(np.maximum(squares, -SIGHT), SIGHT)  # type: ignore[no-any-return]


def _any(board: ndarray) -> ndarray:
    return np.bitwise_or.reduce(board.reshape(-1, board.shape[-1]))  # type: ignore[no-any-return]


def _spread(
    reached: ndarray, passable: ndarray, wanted: ndarray, steps: ndarray | None = None
) -> Iterator[tuple[ndarray, ndarray]]:
    """What is reached after each step, and in which fights that step was taken. Each stops at what is wanted."""
    yield reached, np.zeros(reached.shape[-1], np.uint8)
    for step in range(reached.shape[0] * reached.shape[1]):
        growing = ~_any(reached & wanted)
        if steps is not None:
            growing &= np.packbits(steps > step)
        across = reached.copy()
        across[1:] |= reached[:-1]
        across[:-1] |= reached[1:]
        new = across.copy()
        new[:, 1:] |= across[:, :-1]
        new[:, :-1] |= across[:, 1:]
        new &= passable & ~reached
        new &= growing
        if not new.any():
            return
        reached = reached | new
        yield reached, growing


class _Board:
    """The squares that matter in each fight, with a margin to go round by."""

    def __init__(self, ground: _Ground, centre: ndarray, margin: int) -> None:
        self.seen = (ground.taken | ground.barred) & (np.abs(ground.things).max(axis=0) <= SIGHT)
        things = ground.things * self.seen
        self.corner = np.minimum(np.minimum(things.min(axis=1), centre), 0) - margin
        far = np.maximum(np.maximum(things.max(axis=1), centre), 0) + margin
        self.width, self.height = ((far - self.corner).max(axis=1) + 1).tolist()
        self.lines = np.arange(max(self.width, self.height), dtype=np.int16)[:, None] + self.corner[:, None]
        self.fights = np.arange(len(centre[0]), dtype=np.int32)
        x, y = things - self.corner[:, None]
        self.places = (x.astype(np.int32) * self.height + y) * len(self.fights) + self.fights

    def box(self, first: ndarray | int, last: ndarray | int) -> ndarray:
        first, last = (each if isinstance(each, int) else each[:, None] for each in (first, last))
        xs, ys = np.packbits((self.lines >= first) & (self.lines <= last), axis=-1)
        return xs[: self.width, None] & ys[: self.height]  # type: ignore[no-any-return]

    def marked(self, things: ndarray) -> ndarray:
        squares = np.zeros((self.width, self.height, len(self.fights)), bool)
        squares.reshape(-1)[self.places[things & self.seen]] = True
        return np.packbits(squares, axis=-1)

    def has(self, board: ndarray, x: ndarray, y: ndarray) -> ndarray:
        byte = board[x - self.corner[0], y - self.corner[1], self.fights >> 3]
        return byte >> (7 - (self.fights & 7)) & 1  # type: ignore[no-any-return]

    def nearest(self, board: ndarray, to: ndarray) -> tuple[ndarray, ndarray]:
        """Of each fight's squares, the nearest as the crow flies. Ties go to the lower x, and then y."""
        bytes_ = np.flatnonzero(board)
        bits = np.flatnonzero(np.unpackbits(board.reshape(-1)[bytes_]))
        place, fight = np.divmod(bytes_[bits >> 3] * 8 + (bits & 7), board.shape[-1] * 8)
        x, y = np.divmod(place, self.height)
        off_x, off_y = (self.corner - to).take(fight, axis=1)
        size = self.width * self.height
        best = np.full(len(self.fights), 2**62)
        np.minimum.at(best, fight, ((x + off_x) ** 2 + (y + off_y) ** 2) * size + place)
        x, y = np.divmod(best % size, self.height)
        return x + self.corner[0], y + self.corner[1]
