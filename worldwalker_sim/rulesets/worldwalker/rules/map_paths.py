"""Paths on a map.

No step cuts the corner of a wall, a door or a pit. Hard going and low cover take two squares of a move, and a shut
door ends it.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from worldwalker_sim.engine import map_search
from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import repeat, subroutine
from worldwalker_sim.engine.tables import LargeTable
from worldwalker_sim.engine.values import Values, both, choose, either, least, no, number, plus
from ..model.maps import DOOR
from . import crowd, grid, ground
from .context import Context, Inner
from .grid import Square, square
from .maps import tables
from .route import LEAPING, ON_FOOT, Route
from .state import MOST_SQUARES

ANYWHERE = map_search.WIDEST
"""As a reach, the whole map."""


class Goal(NamedTuple):
    """Any square of a board that is within `reach` of the `centre`."""

    words: LargeTable
    board: Values
    centre: Square
    reach: Values = ANYWHERE


def in_sight_of(s: Context, centre: Square, reach: Values, with_cover: bool = False) -> Goal:
    on_map = ground.of(s)
    return Goal(on_map.maps.tables.words, on_map.in_sight_of(centre, with_cover), centre, least(reach, ANYWHERE))


def any_of(s: Context, board: int, near: Square) -> Goal:
    """One of the boards that `maps/tables.py` lists."""
    return Goal(ground.of(s).maps.tables.words, ground.of(s).board(board), near)


def is_stopped_by_foes(s: Context, who: Who, through: int) -> Values:
    return not (through or s.rules.pass_through_foes) and no(s.hooks.grants("flies", s, who))


@subroutine
def search(
    s: Context,
    who: Who,
    goal: Goal,
    squares: Values,
    through: int = ON_FOOT,
    *,
    at_least: int = 0,
    stops: bool = True,
    flees: bool = False,
) -> Route:
    """As `map_search.search` has it. A mover who `stops` there needs a free square, with floor under it."""
    on_map, them = ground.of(s), crowd.others(s, who)
    own, number_of = on_map.maps.tables, on_map.encounter
    barred = both(them.counts, crowd.is_foe(s, who), is_stopped_by_foes(s, who, through))
    is_aloft = either(through == LEAPING, grid.crosses_pits(s, who))
    passable, corners, slow = (
        on_map.board(choose(is_aloft, *boards))
        for boards in (
            (tables.CROSSABLE, tables.WALKABLE),
            (tables.CORNERS_OVER_PITS, tables.CORNERS),
            (tables.NO_SQUARES, tables.SLOW),
        )
    )
    stoppable = on_map.board(tables.WALKABLE) if stops else passable
    doors = own.first_door[number_of], own.door_count[number_of]
    x, y, length, left = map_search.search(
        s.rows,
        map_search.Terrain(own.words, on_map.width, passable, stoppable, corners, slow),
        map_search.Obstacles(them.x, them.y, them.counts if stops else barred, barred),
        map_search.Gates(own.doors, *doors, ground.OPENED if ground.has(s, DOOR) else "", stops),
        map_search.Journey(square(who), *goal, squares, at_least, flees, who.get("facing")),
    )
    dtype = s.terms.field.dtype
    return Route(x.astype(dtype), y.astype(dtype), length.astype(np.int8), left.astype(np.int8))


class _Push(Inner):
    pushed: Who
    way_x: Values
    way_y: Values
    squares: Values
    x: Values
    y: Values
    length: Values = 0


@subroutine
def clear_run(s: Context, who: Who, way: Square, squares: Values) -> Route:
    """Straight on in a direction, stopping before a wall, a shut door or anyone able, or in the first pit."""
    (x, y), is_free = square(who), both(either(way[0] != 0, way[1] != 0), squares > 0, no(who.get("climbing")))
    push = _Push(s, pushed=who, way_x=way[0], way_y=way[1], squares=squares, x=x, y=y)
    if moving := push.only(is_free):
        repeat(moving, MOST_SQUARES, _one_square_more)
    return Route(push.x, push.y, push.length)


def _one_square_more(p: _Push, done: Values) -> Values:
    on_map = ground.of(p)
    x, y = map(plus, square(p.pushed), grid.along((p.way_x, p.way_y), done + 1))
    is_pit = on_map.at("kind", (x, y)) == tables.A_PIT
    is_open = both(on_map.gap((p.x, p.y), (x, y)) <= 2, on_map.is_open(on_map.at("door", (x, y))))
    flies_clear = both(is_pit, p.hooks.grants("flies", p, p.pushed))
    goes = both(is_open, no(flies_clear), no(grid.is_taken(p, p.pushed, (x, y))))
    p.x, p.y, p.length = choose(goes, x, p.x), choose(goes, y, p.y), plus(p.length, number(goes))
    return both(goes, no(is_pit), p.length < p.squares)
