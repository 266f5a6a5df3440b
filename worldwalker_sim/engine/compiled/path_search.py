"""`engine/path_search.py` for one fight. A board is a word for each x, with a bit for each y."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from worldwalker_sim.engine import symbols
from worldwalker_sim.engine.compiled.loops import Variable, passes
from worldwalker_sim.engine.compiled.rows import TracedRows
from worldwalker_sim.engine.compiled.trace import Array
from worldwalker_sim.engine.lines import lowest
from worldwalker_sim.engine.path_search import NO_WAY, SIGHT, Errand, Ground
from worldwalker_sim.engine.values import Values, both, choose, either, least, most, no, number, when, within

_TALLEST = 62
"""A taller board is turned on its side. A fight that needs one as wide too is left to numpy."""
_WIDEST = 256
_FIELD, _PASSABLE, _FREE, _GOAL, _REACHED, _STOPS = range(6)
_ENDLESS = _TALLEST * _WIDEST


class PathSearch:
    def __init__(self, trace: Any) -> None:
        self._trace = trace
        self._boards = Array(np.int64, 8 * _WIDEST)
        self._things = [Array(np.int32, trace.fight.chance.combatants) for _ in range(4)]

    def search(self, rows: TracedRows, ground: Ground, errand: Errand, at_least: int, goes_round: bool) -> list[Values]:
        seen = both(either(ground.taken, ground.barred), most(abs(ground.x), abs(ground.y)) <= SIGHT)
        things = when(seen, ground.x), when(seen, ground.y)
        margin, centre = max(at_least, 1), [_in_sight(each) for each in errand.centre]
        corner = [least(least(lowest(things[axis]), centre[axis]), 0) - margin for axis in (0, 1)]
        size = [most(most(-lowest(-things[axis]), centre[axis]), 0) + margin + 1 - corner[axis] for axis in (0, 1)]
        is_turned = size[1] > _TALLEST

        def turned(pair: Sequence[Values]) -> tuple[Values, Values]:
            return choose(is_turned, pair[1], pair[0]), choose(is_turned, pair[0], pair[1])

        marks = both(seen, ground.taken), both(seen, ground.barred)
        for array, lines in zip(self._things, (*turned(things), *marks), strict=True):
            self._trace.store_lines(rows.guard, array, lines)
        given = *map(turned, (corner, size, ground.first, ground.last)), errand._replace(centre=turned(errand.centre))
        options = at_least, int(goes_round), number(is_turned)
        *stop, length, left = self._trace.subroutines.call(_search, (rows, self, *given, *options), {})
        return [*turned(stop), length, left]

    def get(self, rows: TracedRows, board: Values, x: Values) -> Values:
        return rows.load(self._boards, board * _WIDEST + x)

    def set(self, rows: TracedRows, board: Values, x: Values, word: Values) -> None:
        rows.store(self._boards, board * _WIDEST + x, word)

    def strike_out_things(self, rows: TracedRows, corner: list[Values]) -> None:
        for this in passes(rows, rows.chance.combatants):
            x, y, taken, barred = (this.rows.load(array, this.done) for array in self._things)
            for board, is_out in ((_FREE, taken), (_PASSABLE, barred)):
                word = self.get(this.rows, board, x - corner[0])
                self.set(this.rows, board, x - corner[0], word & ~(is_out << y - corner[1]))

    def spread(self, rows: TracedRows, width: Values, passable: Values, wanted: Values, steps: Values) -> Any:
        return self._trace.subroutines.call(_spread, (rows, self, width, passable, wanted, steps), {})

    def give_up(self, rows: TracedRows) -> None:
        self._trace.give_up(rows)


def _in_sight(squares: Values) -> Values:
    return within(squares, -SIGHT, SIGHT)


def _search(
    rows: TracedRows,
    boards: PathSearch,
    corner: list[Values],
    size: list[Values],
    first: list[Values],
    last: list[Values],
    errand: Errand,
    at_least: Values,
    goes_round: Values,
    is_turned: Values,
) -> list[Values]:
    boards.give_up(rows.only(size[1] > _TALLEST))
    width, centre = within(size[0], 0, _WIDEST - 1), [_in_sight(each) for each in errand.centre]

    def box(x: Values, low: Any, high: Any) -> Values:
        """The word for this x of the squares between two corners."""
        bottom, top = (within(y - corner[1], 0, least(size[1], _TALLEST)) for y in (low[1], high[1] + 1))
        return when(both(low[0] <= x + corner[0], x + corner[0] <= high[0]), (1 << top) - 1 & ~((1 << bottom) - 1))

    def fill(where: TracedRows, board: int, word: Any) -> None:
        for this in passes(where, width):
            boards.set(this.rows, board, this.done, word(this.rows, this.done))

    def start(_: TracedRows, x: Values) -> Values:
        return when(x + corner[0] == 0, 1 << -corner[1])

    for this in passes(rows, width):
        for board in (_FIELD, _PASSABLE, _FREE):
            boards.set(this.rows, board, this.done, box(this.done, first, last))
        boards.set(this.rows, _REACHED, this.done, start(this.rows, this.done))
    boards.strike_out_things(rows, corner)
    near, far = ([_in_sight(each + way * errand.reach) for each in errand.centre] for way in (-1, 1))
    too_near = [1 - at_least] * 2, [at_least - 1] * 2
    fill(rows, _GOAL, lambda r, x: boards.get(r, _FREE, x) & box(x, near, far) & ~box(x, *too_near))
    walked, arrives = boards.spread(rows, width, _PASSABLE, _GOAL, errand.squares)

    short, left, is_found = rows.only(no(arrives)), Variable(rows, 0), Variable(rows, arrives)
    fill(short, _STOPS, lambda r, x: boards.get(r, _REACHED, x) & boards.get(r, _FREE, x) | start(r, x))
    round_ = short.only(goes_round != 0)
    fill(round_, _REACHED, lambda r, x: boards.get(r, _GOAL, x))
    fill(round_, _PASSABLE, lambda r, x: boards.get(r, _PASSABLE, x) | start(r, x))
    for variable, value in zip(
        (left, is_found), boards.spread(round_, width, _PASSABLE, _STOPS, _ENDLESS), strict=True
    ):
        variable.set(round_, value)
    lost = rows.only(is_lost := no(is_found.get(rows)))
    fill(lost, _REACHED, lambda _, x: box(x, centre, centre))
    boards.give_up(lost.only(no(boards.spread(lost, width, _FIELD, _STOPS, _ENDLESS)[1])))

    aim = [when(both(is_lost, errand.reach == 0), each) - edge for each, edge in zip(centre, corner, strict=True)]
    x, y = _nearest(rows, boards, width, choose(arrives, _GOAL, _STOPS), aim, is_turned)
    length = Variable(rows, walked)
    fill(short, _REACHED, start)
    fill(short, _GOAL, lambda _, at: when(at == x, 1 << y))
    length.set(short, boards.spread(short, width, _PASSABLE, _GOAL, _ENDLESS)[0])
    return [x + corner[0], y + corner[1], length.get(rows), choose(is_lost, NO_WAY, least(left.get(rows), NO_WAY - 1))]


def _spread(
    rows: TracedRows, boards: PathSearch, width: Values, passable: Values, wanted: Values, steps: Values
) -> tuple[Values, Values]:
    """From what is reached, until that includes what is wanted. Gives the steps taken, and whether it does."""
    met, taken = Variable(rows, 0), Variable(rows, 0)
    for at in passes(rows, width):
        met.set(
            at.rows, met.get(at.rows) | boards.get(at.rows, _REACHED, at.done) & boards.get(at.rows, wanted, at.done)
        )
    boards.set(rows, _REACHED, width, 0)
    for step in passes(rows.only(met.get(rows) == 0), steps):
        before, grown = Variable(step.rows, 0), Variable(step.rows, 0)
        for at in passes(step.rows, width):
            r, x = at.rows, at.done
            here = boards.get(r, _REACHED, x)
            across = before.get(r) | here | boards.get(r, _REACHED, x + 1)
            new = (across | across << 1 | across >> 1) & boards.get(r, passable, x) & ~here
            met.set(r, met.get(r) | new & boards.get(r, wanted, x))
            grown.set(r, grown.get(r) | new)
            before.set(r, here)
            boards.set(r, _REACHED, x, here | new)
        taken.set(step.rows, step.done + 1)
        step.again = both(grown.get(step.rows) != 0, met.get(step.rows) == 0)
    return taken.get(rows), met.get(rows) != 0


def _nearest(
    rows: TracedRows, boards: PathSearch, width: Values, among: Values, aim: list[Values], is_turned: Values
) -> list[Values]:
    """Of the squares that are reached. Ties go to the lower x, and then y, as the field has them."""
    x_bit, y_bit = 8 - 8 * is_turned, 8 * is_turned
    best = Variable(rows, symbols.HIGHEST)
    for at in passes(rows, width):
        word = Variable(at.rows, boards.get(at.rows, _REACHED, at.done) & boards.get(at.rows, among, at.done))
        for bit in passes(at.rows.only(word.get(at.rows) != 0), _TALLEST):
            bits = word.get(bit.rows)
            y = symbols.made("lowest bit", (bits,), 0, 64)
            off_x, off_y = at.done - aim[0], y - aim[1]
            best.set(
                bit.rows,
                least(best.get(bit.rows), (off_x * off_x + off_y * off_y) << 16 | at.done << x_bit | y << y_bit),
            )
            word.set(bit.rows, bits & bits - 1)
            bit.again = bits & bits - 1 != 0
    return [best.get(rows) >> x_bit & 255, best.get(rows) >> y_bit & 255]
