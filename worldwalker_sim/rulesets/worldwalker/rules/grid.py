"""The open, bounded grid: diagonals cost 1, and only the able hold a square."""

from functools import cache

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, both, either, look_up, most, no, number, plus, varies, when, wide
from .context import Context
from .state import able, hostile, same

Square = tuple[Values, Values]
_Bound = tuple[Square, Values]
_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
NO_ROOM = 9


def square(who: Who) -> Square:
    return who.get("x"), who.get("y")


def apart(first: Square, second: Square) -> Values:
    return most(abs(first[0] - second[0]), abs(first[1] - second[1]))


def gap(first: Who, second: Who) -> Values:
    return apart(square(first), square(second))


def sign(values: Values) -> Values:
    return number(values > 0) - number(values < 0)


def count_near(s: Context, who: Who, within: Values, foes: bool) -> Values:
    """How many able foes, or allies, stand within so many squares."""
    here, total = square(who), 0
    for other in s.everyone():
        wanted = hostile(s, who, other) if foes else both(no(hostile(s, who, other)), no(same(who, other)))
        if varies(wanted) or wanted:
            total = plus(total, both(wanted, able(other), apart(here, square(other)) <= within))
    return total


def in_aisle(start: Square, aim: Square, spot: Square, length: Values, width: int = 3) -> Values:
    """Whether a square lies in a strip that runs from `start` through `aim`."""
    ax, ay, px, py = (wide(end[axis] - start[axis]) * 1.0 for end in (aim, spot) for axis in (0, 1))
    ahead, across = ax * px + ay * py > 0, (2 * (ax * py - ay * px)) ** 2 <= width**2 * (ax * ax + ay * ay)
    return either(both(ahead, across, apart(start, spot) <= length), apart(aim, spot) == 0)


def edges(s: Context, spot: Square) -> Values:
    """How many of the eight squares around this one are on the field."""
    wide_, high = (plus(1, spot[axis] > 0, spot[axis] < s.terms.field.far[axis]) for axis in (0, 1))
    return wide_ * high - 1


def free_square(s: Context, who: Who, centre: Square, facing: Square, *bounds: _Bound) -> tuple[Square, Values]:
    """The best free square of the nine at `centre`, and whether there is one.

    It must be within each of `bounds`, a square and a distance. Squares toward `facing`, a pair of signs, are better.
    """
    allowed = []
    for axis in (0, 1):
        bits = 0
        for bit, offset in enumerate((-1, 0, 1)):
            at = centre[axis] + offset
            inside = (abs(at - spot[axis]) <= within for spot, within in bounds)
            bits = plus(bits, when(both(at >= 0, at <= s.terms.field.far[axis], *inside), 1 << bit))
        allowed.append(bits)
    free = look_up(_allowed(), *allowed)
    for other in s.everyone():
        if (blocks := both(no(same(who, other)), able(other))) is not False:
            x, y = square(other)
            dx, dy = x - centre[0], y - centre[1]
            near = both(blocks, abs(dx) <= 1, abs(dy) <= 1)
            if near is not False:
                bit = when(near, dx) * 3 + when(near, dy) + 4
                free = free & ~np.left_shift(number(near), bit, dtype=np.int16)
    # Sides that face each other prefer mirror images, so that neither is favoured.
    best = look_up(_preferred(), who.get("facing"), facing[0] * 3 + facing[1] + 4, free)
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
