"""Paths: what bars the way, and how far it is from square to square.

A path goes through allies and the fallen, but not through an able foe. A diagonal step between two foes is allowed.
A straight path takes its diagonal steps first. One that goes `through` is barred by nobody.
"""

from __future__ import annotations

from typing import NamedTuple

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
    plus,
    when,
    wide,
    within,
)
from . import crowd
from .context import Context
from .grid import Square, apart, cut, sign, square
from .state import MOST_SQUARES


class Route(NamedTuple):
    """Where a move would end, and the length of the shortest path there."""

    x: Values
    y: Values
    length: Values
    left: Values = 0
    """Where the way round foes is too long for one move, how many squares of it remain."""

    @property
    def end(self) -> Square:
        return self.x, self.y

    @staticmethod
    def straight(who: Who, end: Square) -> Route:
        return Route(*end, apart(square(who), end))

    def cut(self, s: Context) -> Route:
        return Route(*map(s.cut, self))

    def pasted(self, s: Context, part: Context, route: Route) -> Route:
        """This, with another route in the fights of a narrower context."""
        return Route(*(s.paste(whole, part, own) for whole, own in zip(self, route, strict=True)))

    def unless(self, who: Who, refused: Values) -> Route:
        """This, or staying put."""
        return Route(*(choose(refused, *each) for each in zip((*square(who), 0, self.left), self, strict=True)))


@subroutine
def is_barred(s: Context, who: Who, end: Square, through: bool = False) -> Values:
    """Whether a foe stands on the straight path, between its ends."""
    if through or s.rules.pass_through_foes:
        return False
    (x, y), foes = square(who), crowd.foes(s, who)
    dx, dy, px, py = end[0] - x, end[1] - y, foes.x - x, foes.y - y
    steps = most(abs(px), abs(py))
    if not anywhere(between := both(foes.counts, steps > 0, steps < most(abs(dx), abs(dy)))):
        return False
    return lines.anyone(both(between, px == within(dx, -steps, steps), py == within(dy, -steps, steps)))


@subroutine
def search(
    s: Context,
    who: Who,
    centre: Square,
    reach: Values,
    squares: Values,
    through: bool = False,
    *,
    goes_round: bool = False,
    at_least: int = 0,
    stops: bool = True,
) -> Route:
    """The shortest way to within `reach` of a square, or what `path_search.search` gives when that is too far.

    A mover who `stops` there needs a free square.
    """
    here, them = square(who), crowd.others(s, who)
    barred = both(them.counts, crowd.is_foe(s, who), not (through or s.rules.pass_through_foes))
    # Sides that face each other search mirror images, so that neither is favoured.
    turned = 1 - 2 * who.get("facing")

    def seen(x: Values, y: Values) -> Square:
        return (wide(x, np.int16) - here[0]) * turned, wide(y, np.int16) - here[1]

    (near, top), (far, bottom) = seen(0, 0), seen(*s.terms.field.far)
    corners = (least(near, far), top), (most(near, far), bottom)
    ground = path_search.Ground(*seen(them.x, them.y), them.counts if stops else barred, barred, *corners)
    errand = path_search.Errand(seen(*centre), reach, squares)
    x, y, length, left = path_search.search(s.rows, ground, errand, at_least, goes_round)
    end = (each.astype(s.terms.field.dtype) for each in (x * turned + here[0], y + here[1]))
    return Route(next(end), next(end), length.astype(np.int8), left.astype(np.int8))


@subroutine
def to_square(s: Context, who: Who, end: Square, squares: Values, through: bool = False) -> Route:
    """The way to a square, whoever is on it. The mover stays put where that is more than so many squares."""
    route = Route.straight(who, end)
    if s.terms.is_duel:
        # One foe makes a path longer only by standing on a pure diagonal.
        is_diagonal = abs(end[0] - who.get("x")) == abs(end[1] - who.get("y"))
        if slanting := s.only(is_diagonal):
            longer = s.paste(False, slanting, is_barred(slanting, slanting.cut(who), cut(slanting, end), through))
            route = route._replace(length=plus(route.length, longer))
    elif b := s.only(both(route.length <= squares, is_barred(s, who, end, through))):
        beside = search(b, b.cut(who), cut(b, end), 1, b.cut(squares) - 1, stops=False)
        length = choose(beside.left == 0, beside.length, b.cut(squares)) + 1
        route = route._replace(length=s.paste(route.length, b, length))
    return route.unless(who, route.length > squares)


@subroutine
def next_square(s: Context, who: Who, end: Square, through: bool = False) -> Square:
    """The first step of a shortest path. It is the mover's own square if there is no path."""
    x, y = square(who)
    step = Route(x + sign(end[0] - x), y + sign(end[1] - y), 1)
    if b := s.only(is_barred(s, who, end, through)):
        detour = search(b, b.cut(who), cut(b, end), 1, 1, goes_round=True, stops=False)
        step = step.pasted(s, b, detour.unless(b.cut(who), detour.left == path_search.NO_WAY))
    return step.end


@subroutine
def clear_run(s: Context, who: Who, way: Square, squares: Values) -> Route:
    """Straight on in a direction, of any slope, stopping before the edge or anyone able."""
    here, longer = square(who), most(most(abs(way[0]), abs(way[1])), 1)
    across, longer = [wide(abs(each)) for each in way], wide(longer)

    def offset(axis: int, steps: Values) -> Values:
        return wide(sign(way[axis])) * ((2 * steps * across[axis] + longer) // (2 * longer))

    length = when(either(across[0] > 0, across[1] > 0), wide(squares))
    for axis in (0, 1):
        room = wide(choose(way[axis] > 0, s.terms.field.far[axis] - here[axis], here[axis]))
        fits = (longer * (2 * room + 1) - 1) // most(2 * across[axis], 1)
        length = choose(across[axis] > 0, least(length, fits), length)
    them = crowd.others(s, who)
    px, py = them.x - here[0], them.y - here[1]
    steps = wide(most(abs(px), abs(py)))
    in_the_way = both(them.counts, steps > 0, px == offset(0, steps), py == offset(1, steps))
    length = least(length, lines.lowest(choose(in_the_way, steps - 1, MOST_SQUARES)))
    return Route(here[0] + offset(0, length), here[1] + offset(1, length), length)
