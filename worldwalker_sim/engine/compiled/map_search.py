"""`engine/map_search.py` for one fight."""

from collections.abc import Callable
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
_PASSABLE, _WALKABLE, _FREE, _WANTED, _GOAL, _STOPS, _REACHED, _ENTERED, _CORNERS, _SLOW, _NOTHING = range(11)


class MapSearch:
    def __init__(self, trace: Any) -> None:
        self._trace = trace
        self._boards = Array(np.int64, 16 * _ROOM)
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
            for board, is_out in ((_FREE, taken), (_PASSABLE, barred), (_WALKABLE, barred)):
                self.strike_out(this.rows, board, x, y, is_out)

    def spread(self, rows: TracedRows, *given: Values) -> Any:
        return self._trace.subroutines.call(_spread, (rows, self, *given), {})


def _box(x: Values, centre: Pair, reach: Values) -> Values:
    low, high = (within(y, 0, WIDEST) for y in (centre[1] - reach, centre[1] + reach + 1))
    return when(abs(x - centre[0]) <= reach, (1 << high) - 1 & ~((1 << low) - 1))


def _search(rows: TracedRows, boards: MapSearch, terrain: Terrain, gates: Gates, journey: Journey) -> list[Values]:
    width, here, words, flees = within(terrain.width, 0, WIDEST), journey.start, terrain.words, journey.flees != 0

    def fill(where: TracedRows, board: int, word: Callable[[TracedRows, Values], Values]) -> None:
        for this in passes(where, width):
            boards.set(this.rows, board, this.done, word(this.rows, this.done))

    def start(_: TracedRows, x: Values) -> Values:
        return when(x == here[0], 1 << here[1])

    for this in passes(rows, width):
        r, x = this.rows, this.done
        for board, first in ((_FREE, terrain.stoppable), (_CORNERS, terrain.corners), (_SLOW, terrain.slow)):
            boards.set(r, board, x, words[first + x])
        for board in (_PASSABLE, _WALKABLE):
            boards.set(r, board, x, words[terrain.passable + x])
        wanted = journey.goals[journey.goal + x] & _box(x, journey.centre, journey.reach)
        boards.set(r, _WANTED, x, when(no(flees), wanted & ~_box(x, here, journey.at_least - 1)))
        boards.set(r, _REACHED, x, start(r, x))
    boards.strike_out_obstacles(rows)
    for board in (_PASSABLE, _WALKABLE):
        boards.set(rows, board, here[0] & 63, boards.get(rows, board, here[0] & 63) | 1 << here[1])
    for this in passes(rows, within(gates.count, 0, 127)) if gates.column else ():
        square, is_shut = (
            gates.squares[gates.first + this.done + 1],
            this.rows.who(this.done + 1).get(gates.column) == 0,
        )
        boards.strike_out(this.rows, _WALKABLE, square >> 6, square & 63, is_shut)
    fill(rows, _GOAL, lambda r, x: boards.get(r, _WANTED, x) & boards.get(r, _FREE, x))
    slow = choose(journey.squares > 1, _SLOW, _NOTHING)
    walked, arrives = boards.spread(rows, width, _WALKABLE, slow, _GOAL, journey.squares)

    elsewhere, left, is_found = rows.only(no(arrives)), Variable(rows, 0), Variable(rows, True)
    fill(elsewhere, _STOPS, lambda r, x: boards.get(r, _REACHED, x) & boards.get(r, _FREE, x) | start(r, x))
    short = elsewhere.only(no(flees))
    fill(short, _REACHED, lambda r, x: boards.get(r, _GOAL, x))
    onward = choose(gates.can_open != 0, _PASSABLE, _WALKABLE)
    for variable, value in zip(
        (left, is_found), boards.spread(short, width, onward, _SLOW, _STOPS, ENDLESS), strict=True
    ):
        variable.set(short, value)
    lost = rows.only(is_lost := no(is_found.get(rows)))
    fill(lost, _REACHED, lambda r, x: boards.get(r, _WANTED, x))
    fill(lost, _PASSABLE, lambda r, x: words[terrain.passable + x] | start(r, x))
    fill(lost.only(no(boards.spread(lost, width, _PASSABLE, _SLOW, _STOPS, ENDLESS)[1])), _REACHED, start)
    x, y = _chosen(rows, boards, width, choose(arrives, _GOAL, _STOPS), journey)

    length = Variable(rows, when(arrives, walked))
    moved = elsewhere.only(no(both(x == here[0], y == here[1])))
    fill(moved, _REACHED, start)
    fill(moved, _GOAL, lambda _, at: when(at == x, 1 << y))
    length.set(moved, boards.spread(moved, width, _WALKABLE, slow, _GOAL, journey.squares)[0])
    return [x, y, length.get(rows), choose(is_lost, NO_WAY, least(left.get(rows), NO_WAY - 1))]


def _spread(
    rows: TracedRows, boards: MapSearch, width: Values, passable: Values, slow: Values, wanted: Values, steps: Values
) -> tuple[Values, Values]:
    """From what is reached, until that includes what is wanted. Gives the steps taken, and whether it does."""
    met, taken, first, last = Variable(rows, 0), Variable(rows, 0), Variable(rows, _ROOM), Variable(rows, 0)
    for at in passes(rows, width):
        r, x = at.rows, at.done
        word = boards.get(r, _REACHED, x)
        met.set(r, met.get(r) | word & boards.get(r, wanted, x))
        first.set(r, least(first.get(r), choose(word != 0, x, _ROOM)))
        last.set(r, most(last.get(r), when(word != 0, x)))
        boards.set(r, _ENTERED, x, 0)
    for step in passes(rows.only(both(met.get(rows) == 0, first.get(rows) < _ROOM)), steps):
        # Only the columns beside those that have just changed can gain a square.
        low, high = most(first.get(step.rows) - 1, 1), least(last.get(step.rows) + 1, width - 2)
        before = Variable(step.rows, boards.get(step.rows, _REACHED, low - 1))
        first.set(step.rows, _ROOM)
        last.set(step.rows, 0)
        for at in passes(step.rows, high - low + 1):
            r, x = at.rows, low + at.done
            now = boards.get(r, _REACHED, x)
            near = now << 1 | now >> 1
            for out_of, edge in ((before.get(r), x - 1), (boards.get(r, _REACHED, x + 1), x)):
                corners = boards.get(r, _CORNERS, edge)
                near = near | out_of | (out_of & corners) << 1 | out_of >> 1 & corners
            near = near & boards.get(r, passable, x) & ~now
            new = near & (boards.get(r, _ENTERED, x) | ~boards.get(r, slow, x))
            met.set(r, met.get(r) | new & boards.get(r, wanted, x))
            first.set(r, least(first.get(r), choose(near != 0, x, _ROOM)))
            last.set(r, choose(near != 0, x, last.get(r)))
            before.set(r, now)
            boards.set(r, _ENTERED, x, near)
            boards.set(r, _REACHED, x, now | new)
        taken.set(step.rows, step.done + 1)
        step.again = both(first.get(step.rows) < _ROOM, met.get(step.rows) == 0)
    return taken.get(rows), met.get(rows) != 0


def _chosen(rows: TracedRows, boards: MapSearch, width: Values, among: Values, journey: Journey) -> Pair:
    """Of the squares that are reached."""
    best = Variable(rows, symbols.HIGHEST)
    for at in passes(rows, width):
        word = Variable(at.rows, boards.get(at.rows, _REACHED, at.done) & boards.get(at.rows, among, at.done))
        for bit in passes(at.rows.only(word.get(at.rows) != 0), WIDEST):
            bits = word.get(bit.rows)
            y = symbols.made("lowest bit", (bits,), 0, 64)
            its = preference(at.done, y, journey.start, journey.centre, journey.flees, journey.mirror)
            best.set(bit.rows, least(best.get(bit.rows), its))
            word.set(bit.rows, bits & bits - 1)
            bit.again = bits & bits - 1 != 0
    return best.get(rows) >> 6 & 63 ^ 63 * journey.mirror, best.get(rows) & 63
