"""What a map says in a fight: who sees whom, how far it is to walk, and what is on a square.

An encounter on open ground, in a day that has maps too, reads as clear floor.
"""

from typing import NamedTuple

import numpy as np

from worldwalker_sim.engine.batch import Column, Rows, Who
from worldwalker_sim.engine.values import Values, both, choose, either, most, no, plus, times, when, wide
from ..model.maps import DOOR, FLOOR
from .context import Context
from .maps.floor_plan import BORDER, CUT_OFF
from .maps.sight_lines import COVERED, STRAIGHT
from .maps.tables import IN_SIGHT, Maps

Square = tuple[Values, Values]

OPENED = "opened"
"""The column with a line for each door of the map, from 1."""
QUIET, WAITED = "quiet rounds", "rounds waited"
"""Columns: the rounds since anyone moved, attacked or was harmed; and since anyone moved or struck hand to hand."""
STANDOFF = 3
"""Once they have waited so many, nobody waits for the foe again in that encounter."""
_CLEAR_FLOOR = 4


def columns(maps: Maps) -> dict[str, Column]:
    lines = max(8, 1 << maps.most_doors.bit_length())
    return {OPENED: Column([1, *[0] * (lines - 1)], is_fixed=True), QUIET: Column([0]), WAITED: Column([0])}


def apart(first: Square, second: Square) -> Values:
    return most(abs(first[0] - second[0]), abs(first[1] - second[1]))


def has(s: Context, *signs: str) -> bool:
    """Whether any map of the battle has one of these."""
    return bool(s.terms.field.maps and not s.terms.field.maps.has.isdisjoint(signs))


def on_a_map(s: Context) -> Values:
    return bool(s.terms.field.maps) and of(s).is_a_map


def corner(s: Context) -> Square:
    """What is added to a square to give it as the scenario does."""
    x, y = (choose(on_a_map(s), -BORDER, each) for each in s.terms.field.corner)
    return x, y


def note_activity(s: Context, ends_waiting: Values = True) -> None:
    if s.terms.field.maps:
        s.rows.set(QUIET, 0)
        if ends_waiting is not False:
            waited = s.rows.get(WAITED)
            s.rows.set(WAITED, when(either(waited >= STANDOFF, no(ends_waiting)), waited))


def of(s: Context, who: Who | None = None) -> "Lookup":
    """Only where the battle has maps. It is for the fights of `who`, if that is given."""
    assert s.terms.field.maps
    return Lookup(s.terms.field.maps, who.rows if who is not None else s.rows)


class Lookup(NamedTuple):
    maps: Maps
    rows: Rows

    @property
    def encounter(self) -> Values:
        return self.rows.get("encounter")

    @property
    def is_a_map(self) -> Values:
        return FLOOR not in self.maps.has or self.maps.tables.is_a_map[self.encounter]

    @property
    def width(self) -> Values:
        return wide(self.maps.tables.width[self.encounter])

    @property
    def height(self) -> Values:
        return wide(self.maps.tables.height[self.encounter])

    def _number(self, spot: Square) -> Values:
        return choose(self.is_a_map, times(spot[0], self.height) + wide(spot[1]), _CLEAR_FLOOR)

    def at(self, figure: str, spot: Square) -> Values:
        """One of the fields of `Squares`."""
        tables = self.maps.tables
        return getattr(tables.squares, figure)[plus(self._number(spot), tables.first_square[self.encounter])]

    def pair(self, first: Square, second: Square) -> Values:
        """Where their figures are among the `SquarePairs`."""
        at = self._number(first) * (self.width * self.height) + self._number(second)
        return plus(at, self.maps.tables.first_pair[self.encounter])

    def gap(self, first: Square, second: Square) -> Values:
        """CUT_OFF between squares that are out of sight of each other. A pit's rim is two from its floor."""
        return self._gap_of(self.pair(first, second), first, second)

    def walk(self, first: Square, second: Square) -> Values:
        """With every door open and nobody in the way."""
        return self._or_apart(self.maps.tables.pairs.walk[self.pair(first, second)], first, second)

    def gap_and_walk(self, first: Square, second: Square) -> tuple[Values, Values]:
        walk = self.maps.tables.pairs.walk[pair := self.pair(first, second)]
        return self._gap_of(pair, first, second), self._or_apart(walk, first, second)

    def _gap_of(self, pair: Values, first: Square, second: Square) -> Values:
        pairs = self.maps.tables.pairs
        gap = self._or_apart(pairs.gap[pair], first, second)
        if DOOR not in self.maps.has:
            return gap
        doors = pairs.door[pair], pairs.door[self.pair(second, first)]
        return choose(both(*map(self.is_open, doors)), gap, CUT_OFF)

    def _or_apart(self, squares: Values, first: Square, second: Square) -> Values:
        return choose(self.is_a_map, squares, apart(first, second)) if FLOOR in self.maps.has else squares

    def is_straight(self, first: Square, second: Square) -> Values:
        return self.maps.tables.pairs.line[self.pair(first, second)] & STRAIGHT > 0

    def has_cover(self, target: Square, attacker: Square) -> Values:
        return self.maps.tables.pairs.line[self.pair(attacker, target)] & COVERED > 0

    def is_open(self, door: Values) -> Values:
        """Door 0 is none, and always is."""
        return DOOR not in self.maps.has or self.rows.who(door).get(OPENED) > 0

    def board(self, number: Values) -> Values:
        """Where it begins among the map's words."""
        return plus(times(number, self.width), self.maps.tables.first_word[self.encounter])

    def in_sight_of(self, spot: Square, with_cover: bool = False) -> Values:
        return self.board(IN_SIGHT + self._number(spot) + with_cover * self.width * self.height)

    def side_board(self, side: Values, number: int) -> Values:
        """The same for one of a side's boards, among the words of the defences."""
        return plus((times(side, 3) + number) * self.width, self.maps.defences.first_word[self.encounter])

    def is_on(self, side: Values, number: int, spot: Square) -> Values:
        word = self.maps.defences.words[self.side_board(side, number) + wide(spot[0])]
        return both(self.is_a_map, wide(word, np.int64) >> (spot[1] & 63) & 1 > 0)
