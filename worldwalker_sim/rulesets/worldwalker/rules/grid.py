"""The grid, open and bounded or under a map: diagonals cost 1, and only the able hold a square."""

from functools import cache

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine import lines
from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import (
    Values,
    both,
    choose,
    either,
    least,
    look_up,
    most,
    no,
    number,
    plus,
    when,
    wide,
)
from . import crowd, ground, state
from .context import Context
from .ground import Square as Square
from .ground import apart as apart
from .maps.floor_plan import CUT_OFF

_Bound = tuple[Square, Values]
_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
NO_ROOM = 9
ANY_DISTANCE = 9999
MELEE = 3
"""Whoever wants to be no further off than this fights hand to hand."""
RING = 0b111_101_111
"""As bits, the eight squares around a centre."""


def square(who: Who) -> Square:
    return who.get("x"), who.get("y")


def gap(s: Context, first: Who, second: Who) -> Values:
    """In squares. On a map, one who is out of sight is beyond every range."""
    if s.terms.field.maps:
        return ground.of(s, first).gap(square(first), square(second))
    return apart(square(first), square(second))


def between(s: Context, first: Square, second: Square) -> Values:
    """The same for two squares."""
    return ground.of(s).gap(first, second) if s.terms.field.maps else apart(first, second)


def walk(s: Context, first: Square, second: Square) -> Values:
    """If nobody were in the way."""
    return ground.of(s).walk(first, second) if s.terms.field.maps else apart(first, second)


def sees(s: Context, first: Who, second: Who) -> Values:
    return not s.terms.field.maps or gap(s, first, second) < CUT_OFF


def crosses_pits(s: Context, who: Who) -> Values:
    """And hard going too."""
    return either(s.hooks.grants("flies", s, who), s.hooks.grants("climbs", s, who))


def approach(s: Context, who: Who, other: Who, reach: Values) -> Values:
    """The gap as one who wants to be within `reach` must count it: on a map, by the walk there."""
    if not s.terms.field.maps:
        return gap(s, who, other)
    direct, on_foot = ground.of(s, who).gap_and_walk(square(who), square(other))
    is_direct = either(direct <= reach, both(direct < CUT_OFF, either(reach > MELEE, crosses_pits(s, who))))
    return choose(is_direct, direct, most(on_foot, plus(wide(reach), 1)))


def sign(values: Values) -> Values:
    return number(values > 0) - number(values < 0)


def toward(start: Square, end: Square) -> Square:
    """The direction, as a pair of signs."""
    return sign(end[0] - start[0]), sign(end[1] - start[1])


def along(way: Square, steps: Values) -> Square:
    """How far so many steps go in a direction of any slope."""
    longer = wide(most(most(abs(way[0]), abs(way[1])), 1))
    x, y = (wide(sign(each)) * ((2 * steps * wide(abs(each)) + longer) // (2 * longer)) for each in way)
    return x, y


def cut(s: Context, spot: Square) -> Square:
    return s.cut(spot[0]), s.cut(spot[1])


def count_near(s: Context, who: Who, within: Values, foes: bool) -> Values:
    """How many able foes, or allies, stand within so many squares; and in sight, but for ANY_DISTANCE."""
    count = _count_near(s, who, within, foes)
    if not s.terms.field.maps or (isinstance(within, int) and within >= ANY_DISTANCE):
        return count
    walled = s.only(both(count > 0, ground.of(s).at("clearance", square(who)) < within))
    return s.paste(count, walled, _count_seen(walled, walled.cut(who), walled.cut(within), foes)) if walled else count


@subroutine
def _count_near(s: Context, who: Who, within: Values, foes: bool) -> Values:
    them = crowd.foes(s, who) if foes else crowd.others(s, who)
    wanted = both(them.counts, foes or no(crowd.is_foe(s, who)))
    return 0 if wanted is False else lines.how_many(both(wanted, apart(square(who), (them.x, them.y)) <= within))


@subroutine
def _count_seen(s: Context, who: Who, within: Values, foes: bool) -> Values:
    count: Values = 0
    for other in s.everyone():
        is_one = (state.hostile if foes else state.allied)(s, who, other)
        if is_one is not False and (
            near := s.only(both(is_one, state.able(other), apart(square(who), square(other)) <= within))
        ):
            count = plus(count, s.paste(False, near, gap(near, near.cut(who), near.cut(other)) <= near.cut(within)))
    return count


def in_aisle(start: Square, aim: Square, spot: Square, length: Values, width: int = 3) -> Values:
    """Whether a square lies in a strip that runs from `start` through `aim`."""
    ax, ay, px, py = (wide(end[axis] - start[axis], np.int64) for end in (aim, spot) for axis in (0, 1))
    aside = 2 * (ax * py - ay * px)
    ahead, across = ax * px + ay * py > 0, aside * aside <= width**2 * (ax * ax + ay * ay)
    return both(either(both(ahead, across), apart(aim, spot) == 0), apart(start, spot) <= length)


def crosses(start: Square, end: Square, centre: Square, radius: Values) -> Values:
    """Whether the line between the middles of two squares, ends included, touches a burst by more than a corner."""
    ax, ay, bx, by = (wide(spot[axis]) - wide(centre[axis]) for spot in (start, end) for axis in (0, 1))
    overlaps = (both(least(a, b) <= radius, most(a, b) >= -radius) for a, b in ((ax, bx), (ay, by)))
    breadth = (2 * wide(radius) + 1) * (abs(bx - ax) + abs(by - ay))
    return both(*overlaps, either(breadth == 0, 2 * abs(ax * by - ay * bx) < breadth))


def is_taken(s: Context, who: Who, spot: Square) -> Values:
    """Whether anyone else who is able stands there."""
    them = crowd.others(s, who)
    return lines.anyone(both(them.counts, them.x == spot[0], them.y == spot[1]))


@subroutine
def free_square(s: Context, who: Who, centre: Square, facing: Square, *bounds: _Bound) -> tuple[Square, Values]:
    """The best free square of the nine at `centre` that is within each of `bounds`, and whether there is one."""
    return best_of(who, centre, facing, free_around(s, who, centre) & inside(s, centre, *bounds))


def inside(s: Context, centre: Square, *bounds: _Bound, doors: bool = False) -> Values:
    """As bits, those of the nine squares that are on the field and within each bound, a square and a distance.

    On a map they are floor that the centre sees, and with `doors` doorways too.
    """
    allowed, has_a_map = [], ground.on_a_map(s)
    for axis in (0, 1):
        bits = 0
        for bit, offset in enumerate((-1, 0, 1)):
            at = centre[axis] + offset
            near = (abs(at - spot[axis]) <= within for spot, within in bounds)
            is_on = has_a_map is True or either(has_a_map, both(at >= 0, at <= s.terms.field.far[axis]))
            bits = plus(bits, when(both(is_on, *near), 1 << bit))
        allowed.append(bits)
    if has_a_map is False:
        return look_up(_allowed(), *allowed)
    return look_up(_allowed(), *allowed) & choose(
        has_a_map, ground.of(s).at("adjacent" if doors else "around", centre), 511
    )


@subroutine
def free_around(s: Context, who: Who, centre: Square, of_foes: bool = False) -> Values:
    """As bits, those of the nine squares that have nobody else on them, or no foe."""
    them = crowd.foes(s, who) if of_foes else crowd.others(s, who)
    dx, dy = them.x - centre[0], them.y - centre[1]
    if (near := both(them.counts, abs(dx) <= 1, abs(dy) <= 1)) is False:
        return 511
    bit = when(near, dx) * 3 + when(near, dy) + 4
    return 511 & ~lines.all_bits(wide(near, np.int16) << bit)


def best_of(who: Who, centre: Square, facing: Square, bits: Values) -> tuple[Square, Values]:
    """The best of some of the nine squares, and whether there is one. It is toward `facing`, a pair of signs."""
    # Sides that face each other prefer mirror images, so that neither is favoured.
    best = look_up(_preferred(), who.get("facing"), facing[0] * 3 + facing[1] + 4, bits)
    found = best != NO_ROOM
    return (centre[0] + when(found, best // 3 - 1), centre[1] + when(found, best % 3 - 1)), found


@cache
def _allowed() -> ndarray:
    squares = [[sum(1 << i for i in range(9) if xs >> i // 3 & ys >> i % 3 & 1) for ys in range(8)] for xs in range(8)]
    return np.array(squares, np.int16)


@cache
def _preferred() -> ndarray:
    table = np.full((2, 9, 512), NO_ROOM, np.int8)
    for side, mirror in enumerate((1, -1)):
        for facing, (fx, fy) in enumerate(_AROUND):
            ranked = sorted(((dx - fx) ** 2 + (dy - fy) ** 2, dx * mirror, dy, i) for i, (dx, dy) in enumerate(_AROUND))
            for *_, spot in reversed(ranked):
                table[side, facing, np.arange(512) >> spot & 1 > 0] = spot
    return table
