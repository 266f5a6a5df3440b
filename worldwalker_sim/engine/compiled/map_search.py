"""`engine/map_search.py` for one fight."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from worldwalker_sim.engine import symbols
from worldwalker_sim.engine.compiled.loops import Variable, passes
from worldwalker_sim.engine.compiled.rows import TracedRows
from worldwalker_sim.engine.compiled.trace import Array
from worldwalker_sim.engine.map_search import ENDLESS, WIDEST, Gates, Journey, Obstacles, Terrain, preference
from worldwalker_sim.engine.path_search import NO_WAY, Pair
from worldwalker_sim.engine.values import Values, both, choose, least, most, no, number, when, within

_ROOM = 64
_PASSABLE, _WALKABLE, _FREE, _GOAL, _STOPS, _REACHED, _ENTERED = range(7)


class MapSearch:
    def __init__(self, trace: Any) -> None:
        self._trace = trace
        self._boards = Array(np.int64, 8 * _ROOM)
        self._obstacles = [Array(np.int32, trace.fight.chance.combatants) for _ in Obstacles._fields]

    def search(self, rows: TracedRows, terrain: Terrain, obstacles: Obstacles, gates: Gates, journey: Journey) -> Any:
        for array, lines in zip(self._obstacles, obstacles, strict=True):
            self._trace.store_lines(rows.guard, array, lines)
        journey = journey._replace(flees=number(journey.flees))
        gates = gates._replace(can_open=number(gates.can_open))
        return self._trace.subroutines.call(_search, (rows, self, terrain, gates, journey), {})

    def get(self, rows: TracedRows, board: Values, x: Values) -> Values:
        return rows.load(self._boards, board * _ROOM + x)

    def set(self, rows: TracedRows, board: Values, x: Values, word: Values) -> None:
        rows.store(self._boards, board * _ROOM + x, word)

    def strike_out(self, rows: TracedRows, board: int, x: Values, y: Values, is_out: Values) -> None:
        self.set(rows, board, x & 63, self.get(rows, board, x & 63) & ~(number(is_out) << y))

    def strike_out_obstacles(self, rows: TracedRows) -> None:
        for this in passes(rows, rows.chance.combatants):
            x, y, taken, barred = (this.rows.load(array, this.done) for array in self._obstacles)
            for board, is_out in ((_FREE, taken), (_PASSABLE, barred)):
                self.strike_out(this.rows, board, x, y, is_out)

    def spread(self, rows: TracedRows, *given: Any) -> Any:
        return self._trace.subroutines.call(_spread, (rows, self, *given), {})


def _box(centre: Pair, reach: Values) -> Callable[[Values], Values]:
    """Its word at any x."""
    low, high = (within(y, 0, WIDEST) for y in (centre[1] - reach, centre[1] + reach + 1))
    word = (1 << high) - 1 & ~((1 << low) - 1)
    return lambda x: when(abs(x - centre[0]) <= reach, word)


def _search(rows: TracedRows, boards: MapSearch, terrain: Terrain, gates: Gates, journey: Journey) -> list[Values]:
    width, here, words, flees = within(terrain.width, 0, WIDEST), journey.start, terrain.words, journey.flees != 0
    in_reach, too_near = _box(journey.centre, choose(flees, -1, journey.reach)), _box(here, journey.at_least - 1)
    # Only the whole way round needs more than the columns that one move can reach.
    whole, near = (
        (0, width - 1),
        (most(here[0] - journey.squares - 1, 0), least(here[0] + journey.squares + 1, width - 1)),
    )

    def fill(where: TracedRows, board: int, word: Callable[[TracedRows, Values], Values], span: Pair = whole) -> None:
        for r, x in _columns(where, span):
            boards.set(r, board, x, word(r, x))

    def start(_: TracedRows, x: Values) -> Values:
        return when(x == here[0], 1 << here[1])

    def wanted(_: TracedRows, x: Values) -> Values:
        return journey.goals[journey.goal + x] & in_reach(x) & ~too_near(x)

    def goal(r: TracedRows, x: Values) -> Values:
        return wanted(r, x) & boards.get(r, _FREE, x)

    def lay_out(where: TracedRows, span: Pair) -> None:
        for r, x in _columns(where, span):
            boards.set(r, _FREE, x, words[terrain.stoppable + x])
            boards.set(r, _PASSABLE, x, words[terrain.passable + x])
        boards.strike_out_obstacles(where)
        boards.set(where, _PASSABLE, here[0] & 63, boards.get(where, _PASSABLE, here[0] & 63) | 1 << here[1])
        if gates.column:
            fill(where, _WALKABLE, lambda r, x: boards.get(r, _PASSABLE, x), span)
            for this in passes(where, within(gates.count, 0, 127)):
                square, door = gates.squares[gates.first + this.done + 1], this.rows.who(this.done + 1)
                boards.strike_out(this.rows, _WALKABLE, square >> 6, square & 63, door.get(gates.column) == 0)

    def spread(where: TracedRows, span: Pair, passable: Values, until: int, steps: Values) -> Any:
        """However hard the going, a move covers one square."""
        return boards.spread(where, terrain, span, passable, -number(steps > 1), until, steps)

    walkable = _WALKABLE if gates.column else _PASSABLE
    lay_out(rows, near)
    for r, x in _columns(rows, near):
        boards.set(r, _GOAL, x, goal(r, x))
        boards.set(r, _REACHED, x, start(r, x))
    walked, arrives = spread(rows, near, walkable, _GOAL, journey.squares)

    elsewhere, left, is_found = rows.only(no(arrives)), Variable(rows, 0), Variable(rows, True)
    short = elsewhere.only(no(flees))
    fill(short, _STOPS, lambda r, x: 0)
    fill(elsewhere, _STOPS, lambda r, x: boards.get(r, _REACHED, x) & boards.get(r, _FREE, x) | start(r, x), near)
    lay_out(short, whole)
    fill(short, _REACHED, goal)
    found = spread(short, whole, choose(gates.can_open != 0, _PASSABLE, walkable), _STOPS, ENDLESS)
    for variable, value in zip((left, is_found), found, strict=True):
        variable.set(short, value)
    lost = rows.only(is_lost := no(is_found.get(rows)))
    for r, x in _columns(lost, whole):
        boards.set(r, _REACHED, x, wanted(r, x))
        boards.set(r, _GOAL, x, words[terrain.passable + x] | start(r, x))
    fill(lost.only(no(spread(lost, whole, _GOAL, _STOPS, ENDLESS)[1])), _REACHED, start, near)
    x, y = _chosen(rows, boards, near, choose(arrives, _GOAL, _STOPS), journey)

    length = Variable(rows, when(arrives, walked))
    moved = elsewhere.only(no(both(x == here[0], y == here[1])))
    for r, at in _columns(moved, near):
        boards.set(r, _REACHED, at, start(r, at))
        boards.set(r, _GOAL, at, when(at == x, 1 << y))
    length.set(moved, spread(moved, near, walkable, _GOAL, journey.squares)[0])
    return [x, y, length.get(rows), choose(is_lost, NO_WAY, least(left.get(rows), NO_WAY - 1))]


def _columns(rows: TracedRows, span: Pair) -> Iterator[tuple[TracedRows, Values]]:
    for this in passes(rows, within(span[1] - span[0] + 1, 0, WIDEST)):
        yield this.rows, span[0] + this.done & 63


def _spread(
    rows: TracedRows,
    boards: MapSearch,
    terrain: Terrain,
    span: Pair,
    passable: Values,
    slowing: Values,
    wanted: Values,
    steps: Values,
) -> tuple[Values, Values]:
    """From what is reached, until that includes what is wanted. Gives the steps taken, and whether it does.

    `slowing` is all ones or none, as slow squares count or not. The first and last columns of `span` gain nothing.
    """
    met, taken, first, last = Variable(rows, 0), Variable(rows, 0), Variable(rows, _ROOM), Variable(rows, 0)
    for r, x in _columns(rows, span):
        word = boards.get(r, _REACHED, x)
        met.set(r, met.get(r) | word & boards.get(r, wanted, x))
        first.set(r, least(first.get(r), choose(word != 0, x, _ROOM)))
        last.set(r, most(last.get(r), when(word != 0, x)))
        boards.set(r, _ENTERED, x, 0)
    for step in passes(rows.only(both(met.get(rows) == 0, first.get(rows) < _ROOM)), steps):
        # Only the columns beside those that have just changed can gain a square.
        low, high = most(first.get(step.rows) - 1, span[0] + 1), least(last.get(step.rows) + 1, span[1] - 1)
        before = Variable(step.rows, boards.get(step.rows, _REACHED, low - 1 & 63))
        first.set(step.rows, _ROOM)
        last.set(step.rows, 0)
        for r, x in _columns(step.rows, (low, high)):
            now = boards.get(r, _REACHED, x)
            near = now << 1 | now >> 1
            for out_of, edge in ((before.get(r), x - 1), (boards.get(r, _REACHED, x + 1), x)):
                corners = terrain.words[terrain.corners + edge]
                near = near | out_of | (out_of & corners) << 1 | out_of >> 1 & corners
            near = near & boards.get(r, passable, x) & ~now
            before.set(r, now)
            if gains := r.only(near != 0):
                slow = terrain.words[terrain.slow + x] & slowing
                new = near & (boards.get(gains, _ENTERED, x) | ~slow)
                met.set(gains, met.get(gains) | new & boards.get(gains, wanted, x))
                first.set(gains, least(first.get(gains), x))
                last.set(gains, x)
                boards.set(gains, _ENTERED, x, near)
                boards.set(gains, _REACHED, x, now | new)
        taken.set(step.rows, step.done + 1)
        step.again = both(first.get(step.rows) < _ROOM, met.get(step.rows) == 0)
    return taken.get(rows), met.get(rows) != 0


def _chosen(rows: TracedRows, boards: MapSearch, span: Pair, among: Values, journey: Journey) -> Pair:
    """Of the squares that are reached."""
    best = Variable(rows, symbols.HIGHEST)
    for r, x in _columns(rows, span):
        word = Variable(r, boards.get(r, _REACHED, x) & boards.get(r, among, x))
        for bit in passes(r.only(word.get(r) != 0), WIDEST):
            bits = word.get(bit.rows)
            y = symbols.made("lowest bit", (bits,), 0, 64)
            its = preference(x, y, journey.start, journey.centre, journey.flees, journey.mirror)
            best.set(bit.rows, least(best.get(bit.rows), its))
            word.set(bit.rows, bits & bits - 1)
            bit.again = bits & bits - 1 != 0
    return best.get(rows) >> 6 & 63 ^ 63 * journey.mirror, best.get(rows) & 63
