"""The open, bounded grid of ruling D9: diagonals cost 1, and only the able hold a square."""

from __future__ import annotations

from collections import Counter
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.fights import Who
from worldwalker_sim.engine.values import Values, both, either, look_up, most, no, number, plus, varies, when, wide
from worldwalker_sim.rulesets.worldwalker.rules.state import able, hostile, same
from worldwalker_sim.rulesets.worldwalker.sheet import Battle

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene

Square = tuple[Values, Values]
_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
NO_ROOM = 9


class Field:
    """Where everyone starts, moved so that the field's corner is (0, 0)."""

    def __init__(self, battle: Battle) -> None:
        ranks = [(member.side, member.encounter) for member in battle.members]
        sizes, placed = Counter(ranks), Counter[tuple[int, int]]()
        taken = {member.square for member in battle.members if member.square}
        squares = []
        for member, rank in zip(battle.members, ranks, strict=True):
            square = member.square
            while square is None or (not member.square and square in taken):
                square = _in_line(member.side, placed[rank], sizes[rank], battle.encounters[member.encounter].distance)
                placed[rank] += 1
            squares.append(square)
        room = battle.rules.room
        self.corner = tuple(min(square[axis] for square in squares) - room for axis in (0, 1))
        self.squares = [(x - self.corner[0], y - self.corner[1]) for x, y in squares]
        self.far = tuple(max(square[axis] for square in self.squares) + room for axis in (0, 1))
        # A move may overshoot the edge by its length before it is cut short.
        self.dtype = np.int8 if max(self.far) <= 85 else np.int16


def _in_line(side: int, place: int, length: int, distance: int) -> tuple[int, int]:
    """The sides stand in parallel lines, in the order that they are listed."""
    return side * distance, place - (length - 1) // 2


def square(who: Who) -> Square:
    return who.get("x"), who.get("y")


def apart(first: Square, second: Square) -> Values:
    return most(abs(first[0] - second[0]), abs(first[1] - second[1]))


def gap(first: Who, second: Who) -> Values:
    return apart(square(first), square(second))


def sign(values: Values) -> Values:
    return number(values > 0) - number(values < 0)


def count_near(s: Scene, who: Who, within: Values, foes: bool) -> Values:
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


def edges(s: Scene, spot: Square) -> Values:
    """How many of the eight squares around this one are on the field."""
    wide_, high = (plus(1, spot[axis] > 0, spot[axis] < s.fight.field.far[axis]) for axis in (0, 1))
    return wide_ * high - 1


def free_square(
    s: Scene, who: Who, centre: Square, facing: Square, *bounds: tuple[Square, Values]
) -> tuple[Square, Values]:
    """The best free square of the nine at `centre`, and whether there is one.

    It must be within each of `bounds`, a square and a distance. Squares toward `facing`, a pair of signs, are better.
    """
    allowed = []
    for axis in (0, 1):
        bits = 0
        for bit, offset in enumerate((-1, 0, 1)):
            at = centre[axis] + offset
            inside = (abs(at - spot[axis]) <= within for spot, within in bounds)
            bits = plus(bits, when(both(at >= 0, at <= s.fight.field.far[axis], *inside), 1 << bit))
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
    # The second side prefers the mirror image of what the first does, so that neither is favoured.
    best = look_up(_preferred(), who.of(s.fight.cast.side) % 2, facing[0] * 3 + facing[1] + 4, free)
    found = best != NO_ROOM
    return (centre[0] + when(found, best // 3 - 1), centre[1] + when(found, best % 3 - 1)), found


@cache
def _allowed() -> ndarray:
    return np.array(
        [[sum(1 << i for i in range(9) if xs >> i // 3 & ys >> i % 3 & 1) for ys in range(8)] for xs in range(8)],
        np.int16,
    )


@cache
def _preferred() -> ndarray:
    table = np.full((2, 9, 512), NO_ROOM, np.int8)
    for side, mirror in enumerate((1, -1)):
        for facing, (fx, fy) in enumerate(_AROUND):
            ranked = sorted(((dx - fx) ** 2 + (dy - fy) ** 2, dx * mirror, dy, i) for i, (dx, dy) in enumerate(_AROUND))
            for *_, spot in reversed(ranked):
                table[side, facing, np.arange(512) >> spot & 1 > 0] = spot
    return table
