"""Where a side could make its foes come at it one or two at a time."""

from typing import NamedTuple

import numpy as np
from numpy import ndarray

from ...model.maps import WALL
from .floor_plan import STEPS, FloorPlan, beside

_WIDEST = 2
_SIDEWAYS = [way for way in STEPS if not all(way)]


class Defences(NamedTuple):
    """Each is some squares."""

    posts: ndarray
    """Where to stand. With no narrow place to hold, there are none."""
    behind: ndarray
    """What the posts shield."""
    front: ndarray
    """That, and all within two steps of a post."""


def defences(plan: FloorPlan, own: ndarray, theirs: ndarray) -> Defences:
    """Of a side that starts on its `own` squares, against foes who start on `theirs`."""
    from scipy.ndimage import label

    from_them = plan.walks_from(theirs)
    foremost = own & (from_them == from_them[own].min())
    for width in range(1, _WIDEST + 1):
        narrow = _narrow(plan, width)
        if (foremost & narrow).any():
            return at_posts(plan, foremost & narrow, from_them >= from_them[own].min())
        rooms = label(plan.walkable & ~narrow)[0]
        behind = np.isin(rooms, rooms[own]) & (rooms > 0)
        if behind.any() and not (behind & theirs).any():
            beyond = label(plan.walkable & ~behind)[0]
            approaches = np.isin(beyond, beyond[theirs]) & (beyond > 0)
            return at_posts(plan, behind & np.any([beside(approaches, way) for way in _SIDEWAYS], axis=0), behind)
    return Defences(*np.zeros((3, *own.shape), bool))


def at_posts(plan: FloorPlan, posts: ndarray, behind: ndarray) -> Defences:
    return Defences(posts, behind, behind | (plan.walks_from(posts) <= 2))


def _narrow(plan: FloorPlan, width: int) -> ndarray:
    """The squares of a gap that is at most so wide, between walls or pits."""
    edges, found = plan.of(WALL) | plan.pits, np.zeros_like(plan.pits)
    for x, y in ((1, 0), (0, 1)):
        for before in range(1, width + 1):
            for after in range(1, width + 2 - before):
                found |= beside(edges, (-x * before, -y * before)) & beside(edges, (x * after, y * after))
    return found & plan.walkable  # type: ignore[no-any-return]
