"""The maps of a battle's encounters, end to end in tables that a fight can read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, product
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.tables import LargeTable, Table
from ...model.maps import DOOR, EXIT, FLOOR, LOW_COVER, PILLAR, PIT, WALL, Coordinates, Map
from . import chokepoints
from .floor_plan import CUT_OFF, STEPS, FloorPlan, beside, floor_plan
from .sight_lines import BELOW, COVERED, SEEN, sight_lines

NO_SQUARES, WALKABLE, CROSSABLE, CORNERS, CORNERS_OVER_PITS, SLOW, EXITS, IN_SIGHT = range(8)
"""A map's boards. From IN_SIGHT there is one for each square, of those that see it through no door; and then one for
each, of those of them that have cover from it."""
POSTS, BEHIND, FRONT = range(3)
"""A side's boards in one encounter."""
PLAIN, SOLID, A_PIT, AN_EXIT = range(4)
"""What a square is."""
LONGEST_PUSH = 4

_NO_MAP = Map((FLOOR,))
"""For an encounter on open ground, in a day that has maps too."""


class Squares(NamedTuple):
    """Each has an entry for each square."""

    kind: Any
    door: Any
    around: Any
    """As bits, those of the nine that someone could be put on from there."""
    adjacent: Any
    """The same with the doors."""
    clearance: Any
    """How far all round it nothing stands in the way of sight."""
    to_a_pit: Any
    """As bits, those of the STEPS along which a push could end in one."""
    to_an_exit: Any


class SquarePairs(NamedTuple):
    """Each has an entry for each two squares."""

    line: Any
    door: Any
    gap: Any
    """With every door open."""
    walk: Any


class MapStart(NamedTuple):
    """How one encounter begins."""

    map: Map | None
    squares: tuple[tuple[Coordinates, ...], ...] = ()
    """By side."""
    is_an_escape: bool = False


@dataclass(frozen=True)
class Maps:
    starts: tuple[MapStart, ...]

    @property
    def identity(self) -> object:
        """One compiled program serves for all maps that have the same kinds of thing on them."""
        return self.has, self.most_doors * (len(self.starts) > 1), self.tables, self.defences

    @cached_property
    def has(self) -> frozenset[str]:
        """The signs that take rules of their own; and FLOOR if an encounter is on open ground."""
        drawn = [start.map for start in self.starts]
        signs = (sign for sign in (DOOR, PIT, EXIT, LOW_COVER, PILLAR) if any(it and it.has(sign) for it in drawn))
        return frozenset([*signs, *[FLOOR] * (None in drawn)])

    @cached_property
    def tables(self) -> MapTables:
        return _tables(tuple(start.map for start in self.starts))

    @cached_property
    def defences(self) -> DefenceTables:
        return _defences(self.starts)

    @property
    def most_doors(self) -> int:
        return max(len(list(start.map.squares(DOOR))) for start in self.starts if start.map)


class MapTables:
    """A square's number is its x times the height, and its y. Each `Table` is by encounter."""

    def __init__(self, drawn: Sequence[Map | None]) -> None:
        distinct = list(dict.fromkeys(each or _NO_MAP for each in drawn))
        plans = list(map(floor_plan, distinct))
        pairs = list(map(_pairs, plans))
        squares, boards = list(map(_squares, plans, pairs)), list(map(_boards, plans, pairs))
        doors = [np.append(0, np.argwhere(plan.doors) @ (64, 1)) for plan in plans]
        if any(plan.doors.any() for plan in plans):
            pairs = [each._replace(door=np.broadcast_to(each.door, each.line.shape)) for each in pairs]

        def by_encounter(values: Iterable[int]) -> Table:
            by_map = dict(zip(distinct, values, strict=False))
            return Table(by_map[each or _NO_MAP] for each in drawn)

        self.is_a_map = Table(each is not None for each in drawn)
        self.width, self.height = by_encounter(p.width for p in plans), by_encounter(p.height for p in plans)
        self.first_square = by_encounter(accumulate((plan.count for plan in plans), initial=0))
        self.first_pair = by_encounter(accumulate((plan.count**2 for plan in plans), initial=0))
        self.first_word = by_encounter(accumulate((each.size for each in boards), initial=0))
        self.first_door = by_encounter(accumulate(map(len, doors), initial=0))
        self.door_count = by_encounter(len(each) - 1 for each in doors)
        self.squares = Squares(*(_joined(each, np.int16) for each in zip(*squares, strict=True)))
        self.pairs = SquarePairs(*(_joined(each, each[0].dtype) for each in zip(*pairs, strict=True)))
        self.words, self.doors = _joined(boards, _word_type(plans)), _joined(doors, np.int16)


class DefenceTables:
    def __init__(self, starts: Sequence[MapStart]) -> None:
        plans = [floor_plan(start.map or _NO_MAP) for start in starts]
        sides = max(len(start.squares) for start in starts)
        found = [[_defences_of(*each, side) for side in range(sides)] for each in zip(plans, starts, strict=True)]
        boards = [_words(np.array(own)) for own in found]
        self.words = _joined(boards, _word_type(plans))
        self.first_word = Table([*accumulate((each.size for each in boards), initial=0)][:-1])
        self.has_posts = Table(int(each.posts.any()) for own in found for each in own)
        """By encounter, and then side."""


_tables, _defences = lru_cache(6)(MapTables), lru_cache(64)(DefenceTables)


def _defences_of(plan: FloorPlan, start: MapStart, side: int) -> chokepoints.Defences:
    nowhere = plan.marked(())
    if not start.map:
        return chokepoints.Defences(nowhere, nowhere, nowhere)
    if side and start.is_an_escape:
        return chokepoints.at_posts(plan, plan.of(EXIT), nowhere)
    theirs = plan.marked(square for other, own in enumerate(start.squares) if other != side for square in own)
    return chokepoints.defences(plan, plan.marked(start.squares[side]), theirs)


def _joined(parts: Sequence[ndarray], dtype: Any) -> LargeTable:
    return LargeTable(np.concatenate([part.ravel() for part in parts], dtype=dtype, casting="unsafe"))


def _word_type(plans: Sequence[FloorPlan]) -> Any:
    tallest = max(plan.height for plan in plans)
    return np.int16 if tallest <= 16 else np.int32 if tallest <= 32 else np.int64


def _words(boards: ndarray) -> ndarray:
    """The last axis, which is y, as bits."""
    packed = np.packbits(boards, axis=-1, bitorder="little")
    return np.pad(packed, [(0, 0)] * (packed.ndim - 1) + [(0, 8 - packed.shape[-1])]).view("<i8")[..., 0]


def _pairs(plan: FloorPlan) -> SquarePairs:
    line, door = sight_lines(plan)
    x, y, to_x, to_y = (axis.astype(np.int8) for axis in np.ogrid[tuple(map(slice, line.shape))])
    apart = np.maximum(abs(x - to_x), abs(y - to_y))
    gap = np.where(line & SEEN > 0, apart + (line & BELOW > 0), np.int16(CUT_OFF))
    return SquarePairs(line, door, gap, np.maximum(plan.walks(), apart))


def _boards(plan: FloorPlan, pairs: SquarePairs) -> ndarray:
    own = [plan.marked(()), plan.walkable, ~plan.solid, plan.corners(), plan.corners(True), plan.slow, plan.of(EXIT)]
    seen = (pairs.line & SEEN > 0) & (pairs.door == 0)
    by_square = (each.reshape(-1, plan.width, plan.height) for each in (seen, seen & (pairs.line & COVERED > 0)))
    return np.concatenate([_words(np.array(own)), *map(_words, by_square)])


def _squares(plan: FloorPlan, pairs: SquarePairs) -> Squares:
    from scipy.ndimage import distance_transform_cdt

    xs, ys = np.indices(plan.signs.shape)
    around, adjacent, to_a_pit = np.zeros_like(xs), np.zeros_like(xs), np.zeros_like(xs)
    for bit, way in enumerate(product((-1, 0, 1), repeat=2)):
        there = (xs + way[0]) % plan.width, (ys + way[1]) % plan.height
        is_seen = (pairs.line[xs, ys, *there] & SEEN > 0) & plan.walkable[there]
        adjacent |= is_seen << bit
        around |= (is_seen & (plan.doors[there] == 0)) << bit
    for bit, way in enumerate(STEPS if plan.pits.any() else ()):
        is_open = plan.walkable.copy()
        for steps in range(1, LONGEST_PUSH + 1):
            before, at = ((way[0] * n, way[1] * n) for n in (steps - 1, steps))
            is_open &= beside(plan.can_step(way, over_pits=True) & (beside(plan.doors, way) == 0), before)
            to_a_pit |= (is_open & beside(plan.pits, at)) << bit
    hides = plan.of(WALL, PILLAR, DOOR, PIT)
    hides[[0, -1]], hides[:, [0, -1]] = False, False
    clearance = distance_transform_cdt(~hides) - 1 if hides.any() else np.full_like(xs, plan.count)
    kind = plan.solid * SOLID + plan.pits * A_PIT + plan.of(EXIT) * AN_EXIT
    return Squares(kind, plan.doors, around, adjacent, clearance, to_a_pit, plan.walks_from(plan.of(EXIT)))
