"""Paths: what bars the way, and how far it is from square to square.

A path goes through allies and the fallen, but not through an able foe. A diagonal step between two foes is allowed.
A straight path takes its diagonal steps first. One that goes `through` is barred by nobody.
`map_paths.py` has what a map adds.
"""

from __future__ import annotations

from functools import partial

import numpy as np

from worldwalker_sim.engine import lines, path_search
from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import (
    Values,
    anywhere,
    both,
    choose,
    either,
    least,
    most,
    no,
    plus,
    when,
    wide,
    within,
)
from . import crowd, ground, map_paths
from .context import Context
from .grid import Square, along, cut, is_taken, sign, square
from .route import ON_FOOT, Route, by_ground
from .state import MOST_SQUARES


def is_barred(s: Context, who: Who, end: Square, through: int = ON_FOOT) -> Values:
    """Whether the straight path will not do: a foe stands between its ends, or it is not all plain floor."""
    is_rough = bool(s.terms.field.maps) and no(ground.of(s).is_straight(square(who), end))
    is_stopped = map_paths.is_stopped_by_foes(s, who, through)
    return either(is_rough, is_stopped is not False and both(is_stopped, _has_a_foe_on_it(s, who, end)))


@subroutine
def _has_a_foe_on_it(s: Context, who: Who, end: Square) -> Values:
    (x, y), foes = square(who), crowd.foes(s, who)
    dx, dy, px, py = end[0] - x, end[1] - y, foes.x - x, foes.y - y
    steps = most(abs(px), abs(py))
    if not anywhere(between := both(foes.counts, steps > 0, steps < most(abs(dx), abs(dy)))):
        return False
    return lines.anyone(both(between, px == within(dx, -steps, steps), py == within(dy, -steps, steps)))


def search(
    s: Context,
    who: Who,
    centre: Square,
    reach: Values,
    squares: Values,
    through: int = ON_FOOT,
    *,
    goes_round: bool = False,
    at_least: int = 0,
    stops: bool = True,
) -> Route:
    """The shortest way to within `reach` of a square, or what `path_search.search` gives when that is too far.

    A mover who `stops` there needs a free square. On a map the square must be in sight too, and it always goes round.
    """

    def on_a_map(s: Context, who: Who, centre: Square, reach: Values, squares: Values) -> Route:
        goal = map_paths.in_sight_of(s, centre, reach)
        return map_paths.search(s, who, goal, squares, through, at_least=at_least, stops=stops)

    in_the_open = partial(_search, through=through, goes_round=goes_round, at_least=at_least, stops=stops)
    return by_ground(s, in_the_open, on_a_map, who, centre, reach, squares)


@subroutine
def _search(
    s: Context,
    who: Who,
    centre: Square,
    reach: Values,
    squares: Values,
    *,
    through: int,
    goes_round: bool,
    at_least: int,
    stops: bool,
) -> Route:
    here, them = square(who), crowd.others(s, who)
    barred = both(them.counts, crowd.is_foe(s, who), map_paths.is_stopped_by_foes(s, who, through))
    # Sides that face each other search mirror images, so that neither is favoured.
    turned = 1 - 2 * who.get("facing")

    def seen(x: Values, y: Values) -> Square:
        return (wide(x, np.int16) - here[0]) * turned, wide(y, np.int16) - here[1]

    (near, top), (far, bottom) = seen(0, 0), seen(*s.terms.field.far)
    corners = (least(near, far), top), (most(near, far), bottom)
    field = path_search.Ground(*seen(them.x, them.y), them.counts if stops else barred, barred, *corners)
    errand = path_search.Errand(seen(*centre), reach, squares)
    x, y, length, left = path_search.search(s.rows, field, errand, at_least, goes_round)
    end = (each.astype(s.terms.field.dtype) for each in (x * turned + here[0], y + here[1]))
    return Route(next(end), next(end), length.astype(np.int8), left.astype(np.int8))


@subroutine
def to_square(s: Context, who: Who, end: Square, squares: Values, through: int = ON_FOOT) -> Route:
    """The way to a square, whoever is on it. The mover stays put where that is more than so many squares."""
    route = Route.straight(who, end)
    if s.terms.is_duel and not s.terms.field.maps:
        # One foe makes a path longer only by standing on a pure diagonal.
        is_diagonal = abs(end[0] - who.get("x")) == abs(end[1] - who.get("y"))
        if slanting := s.only(is_diagonal):
            longer = s.paste(False, slanting, is_barred(slanting, slanting.cut(who), cut(slanting, end), through))
            route = route._replace(length=plus(route.length, longer))
    elif b := s.only(both(route.length <= squares, is_barred(s, who, end, through))):
        beside = search(b, b.cut(who), cut(b, end), 1, b.cut(squares) - 1, through, stops=False)
        length = choose(beside.left == 0, beside.length, b.cut(squares)) + 1
        route = route._replace(length=s.paste(route.length, b, length))
    return route.unless(who, route.length > squares)


@subroutine
def next_square(s: Context, who: Who, end: Square, through: int = ON_FOOT) -> Square:
    """The first step of a shortest path. It is the mover's own square if there is no path."""
    x, y = square(who)
    step = Route(x + sign(end[0] - x), y + sign(end[1] - y), 1)
    if b := s.only(is_barred(s, who, end, through)):
        # On a map a square beside the end may be no step from it, across the corner of a pit.
        reach = plus(either(no(ground.on_a_map(b)), is_taken(b, b.cut(who), cut(b, end))))
        detour = search(b, b.cut(who), cut(b, end), reach, 1, through, goes_round=True, stops=False)
        if s.terms.field.maps:
            is_beside = both(detour.length == 0, detour.left == 0)
            detour = Route(*(choose(is_beside, *each) for each in zip(step.cut(b), detour, strict=True)))
        step = step.pasted(s, b, detour.unless(b.cut(who), detour.left == path_search.NO_WAY))
    return step.end


def clear_run(s: Context, who: Who, way: Square, squares: Values) -> Route:
    """Straight on in a direction, of any slope, stopping before the edge or anyone able."""
    return by_ground(s, _clear_run, map_paths.clear_run, who, way, squares)


@subroutine
def _clear_run(s: Context, who: Who, way: Square, squares: Values) -> Route:
    here, longer = square(who), most(most(abs(way[0]), abs(way[1])), 1)
    across, longer = [wide(abs(each)) for each in way], wide(longer)

    length = when(either(across[0] > 0, across[1] > 0), wide(squares))
    for axis in (0, 1):
        room = wide(choose(way[axis] > 0, s.terms.field.far[axis] - here[axis], here[axis]))
        fits = (longer * (2 * room + 1) - 1) // most(2 * across[axis], 1)
        length = choose(across[axis] > 0, least(length, fits), length)
    them = crowd.others(s, who)
    px, py = them.x - here[0], them.y - here[1]
    steps = wide(most(abs(px), abs(py)))
    x, y = along(way, steps)
    in_the_way = both(them.counts, steps > 0, px == x, py == y)
    length = least(length, lines.lowest(choose(in_the_way, steps - 1, MOST_SQUARES)))
    x, y = along(way, length)
    return Route(here[0] + x, here[1] + y, length)
