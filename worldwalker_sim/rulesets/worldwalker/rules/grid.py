"""The open, bounded grid: diagonals cost 1, and only the able hold a square."""

from functools import cache

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine import lines
from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import (
    Values,
    both,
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
from . import crowd
from .context import Context

Square = tuple[Values, Values]
_Bound = tuple[Square, Values]
_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
NO_ROOM = 9
RING = 0b111_101_111
"""As bits, the eight squares around a centre."""


def square(who: Who) -> Square:
    return who.get("x"), who.get("y")


def apart(first: Square, second: Square) -> Values:
    return most(abs(first[0] - second[0]), abs(first[1] - second[1]))


def gap(first: Who, second: Who) -> Values:
    return apart(square(first), square(second))


def sign(values: Values) -> Values:
    return number(values > 0) - number(values < 0)


def toward(start: Square, end: Square) -> Square:
    """The direction, as a pair of signs."""
    return sign(end[0] - start[0]), sign(end[1] - start[1])


def cut(s: Context, spot: Square) -> Square:
    return s.cut(spot[0]), s.cut(spot[1])


@subroutine
def count_near(s: Context, who: Who, within: Values, foes: bool) -> Values:
    """How many able foes, or allies, stand within so many squares."""
    them = crowd.foes(s, who) if foes else crowd.others(s, who)
    wanted = both(them.counts, foes or no(crowd.is_foe(s, who)))
    return 0 if wanted is False else lines.how_many(both(wanted, apart(square(who), (them.x, them.y)) <= within))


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


def inside(s: Context, centre: Square, *bounds: _Bound) -> Values:
    """As bits, those of the nine squares that are on the field and within each bound, a square and a distance."""
    allowed = []
    for axis in (0, 1):
        bits = 0
        for bit, offset in enumerate((-1, 0, 1)):
            at = centre[axis] + offset
            near = (abs(at - spot[axis]) <= within for spot, within in bounds)
            bits = plus(bits, when(both(at >= 0, at <= s.terms.field.far[axis], *near), 1 << bit))
        allowed.append(bits)
    return look_up(_allowed(), *allowed)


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
