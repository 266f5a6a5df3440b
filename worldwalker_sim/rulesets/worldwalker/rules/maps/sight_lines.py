"""What lies between each two squares of a map. Arrays are by the first square's x and y, and then the second's.

A line of sight runs between the middles of the two. A wall or a shut door stops one that so much as touches its corner.
"""

from itertools import product

import numpy as np
from numpy import ndarray
from numpy.lib.stride_tricks import sliding_window_view

from ...model.maps import DOOR, LOW_COVER, PILLAR, WALL
from .floor_plan import STEPS, FloorPlan, beside

SEEN, COVERED, STRAIGHT, BELOW = 1, 2, 4, 8
"""The second is in sight, doors apart; it has cover from the first; the straight path to it is all plain floor; and
just one of the two is in a pit."""

_WALL, _PILLAR, _SHELTERS_FIRST, _SHELTERS_SECOND = 1, 2, 4, 8
#: In squares. A line that crosses a pillar's square further from its middle gets by, as it does past low cover.
_PILLAR_RADIUS = 0.3


def sight_lines(plan: FloorPlan) -> tuple[ndarray, ndarray]:
    """Those four as bits; and a door on the line, whose reverse has any second one. None is seen through three."""
    shape = plan.signs.shape * 2
    flags, doors = np.zeros(shape, np.int8), np.zeros(shape if plan.doors.any() else 1, np.int8)
    shelters = plan.of(LOW_COVER, PILLAR) * (_SHELTERS_FIRST | _SHELTERS_SECOND)
    things = (plan.of(WALL) * _WALL | plan.of(PILLAR) * _PILLAR | shelters).astype(np.int8)[1:-1, 1:-1]
    numbers, (width, height) = plan.doors.astype(np.int8)[1:-1, 1:-1], things.shape
    if not things.any() and not numbers.any():
        flags |= SEEN
    for dx, dy in product(range(width), range(1 - height, height)) if not flags.any() else ():
        if (dx, dy) < (0, 0):
            continue
        xs, ys, heeded = _between(dx, dy)
        size, at = (width - dx, height - abs(dy)), (xs, ys - min(dy, 0))
        met = np.bitwise_or.reduce(sliding_window_view(things, size)[at] & heeded[:, None, None])
        seen = met & (_WALL | _PILLAR) == 0
        if doors.ndim > 1 and len(xs) and seen.any():
            passed = sliding_window_view(numbers, size)[at]
            seen &= np.count_nonzero(passed, axis=0) <= 2
            # Unsigned, a square with no door has the highest number.
            both_ends = passed.max(axis=0), (passed - 1).view(np.uint8).min(axis=0) + 1
            for line, number in zip(_pairs(doors, dx, dy, size), both_ends, strict=True):
                line[:] = number
        for line, shelter in zip(_pairs(flags, dx, dy, size), (_SHELTERS_SECOND, _SHELTERS_FIRST), strict=True):
            line[:] = seen * SEEN | (met & shelter > 0) * COVERED
    flags[:, :, plan.of(LOW_COVER)] |= COVERED
    flags[plan.solid], flags[:, :, plan.solid] = 0, 0
    _look_into_pits(plan, flags)
    return flags | _straight(plan) * np.int8(STRAIGHT), doors


def _between(dx: int, dy: int) -> tuple[ndarray, ndarray, ndarray]:
    """The squares that a line from (0, 0) touches between its ends, each with what would matter there."""
    xs, ys = np.arange(dx + 1)[:, None], np.arange(min(dy, 0), max(dy, 0) + 1)
    xs, ys = (2 * abs(dx * ys - dy * xs) <= dx + abs(dy)).nonzero()
    ys = ys + min(dy, 0)
    from_first, from_second = np.maximum(xs, abs(ys)), np.maximum(dx - xs, abs(dy - ys))
    heeded = _WALL | (abs(dx * ys - dy * xs) < _PILLAR_RADIUS * np.hypot(dx, dy)) * _PILLAR
    # Cover is of use to whoever is at least as near to it as the other is.
    heeded |= (from_first <= from_second) * _SHELTERS_FIRST | (from_second <= from_first) * _SHELTERS_SECOND
    inner = (from_first > 0) & (from_second > 0)
    return xs[inner], ys[inner], heeded[inner].astype(np.int8)


def _pairs(table: ndarray, dx: int, dy: int, size: tuple[int, int]) -> list[ndarray]:
    """The entries of all the squares that are so far apart, and of the same the other way round."""
    strides, first = table.strides, (1, 1 - min(dy, 0))
    second, along = (first[0] + dx, first[1] + dy), (strides[0] + strides[2], strides[1] + strides[3])
    starts = (sum(map(int.__mul__, at, strides)) for at in (first + second, second + first))
    return [np.ndarray(size, table.dtype, table.data, start, along) for start in starts]


def _look_into_pits(plan: FloorPlan, flags: ndarray) -> None:
    """Someone in a pit sees, and is seen from, only the rim beside it and the rest of the pit."""
    xs, ys = np.indices(plan.signs.shape)
    for x, y in np.argwhere(plan.pits):
        is_rim = (np.maximum(abs(xs - x), abs(ys - y)) <= 1) & ~plan.pits
        for line in (flags[x, y], flags[:, :, x, y]):
            line[:] = (line & SEEN) * (is_rim | plan.pits) | is_rim * BELOW


def _straight(plan: FloorPlan) -> ndarray:
    """A straight path takes its diagonal steps first, so it is one step and then the straight path from there."""
    found = np.eye(plan.count, dtype=bool).reshape(plan.signs.shape * 2)
    plain = ~plan.slow & ~plan.of(DOOR)
    for way in sorted(STEPS, key=all):
        steps = plan.can_step(way) & beside(plain, way)
        paths, (ahead, aside) = found, way
        if not ahead:
            paths, steps, (aside, ahead) = found.transpose(1, 0, 3, 2), steps.T, way
        along, across = (np.arange(length) for length in steps.shape)
        is_that_side = np.sign(across - across[:, None]) == aside
        for at in along[1:-1][::-ahead]:
            is_that_way = (np.sign(along - at) == ahead)[:, None] & is_that_side[:, None]
            paths[at] |= steps[at, :, None, None] & is_that_way & np.roll(paths[at + ahead], -aside, axis=0)
    return found
