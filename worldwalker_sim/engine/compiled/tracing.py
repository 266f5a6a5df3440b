"""Tracing a game: the order of play of `engine/play.py`, for fights one after another."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from worldwalker_sim.engine import stalemates, symbols
from worldwalker_sim.engine.batch import OPEN, RESULT, Column
from worldwalker_sim.engine.compiled.composing import Composer
from worldwalker_sim.engine.compiled.layout import (
    COUNT,
    CUTS_SHORT,
    GIVEN_UP,
    KEEPS,
    MOST_FIGHTS,
    SALTED,
    SALTS,
    room_for,
)
from worldwalker_sim.engine.compiled.lines import LineTracer
from worldwalker_sim.engine.compiled.loops import Loops, Variable, passes
from worldwalker_sim.engine.compiled.map_search import MapSearch
from worldwalker_sim.engine.compiled.path_search import PathSearch
from worldwalker_sim.engine.compiled.questions import Questions
from worldwalker_sim.engine.compiled.rows import Changes, TracedFight, TracedRows
from worldwalker_sim.engine.compiled.side_by_side import WIDTH, can_be_side_by_side
from worldwalker_sim.engine.compiled.subroutines import Subroutines
from worldwalker_sim.engine.compiled.tables import Tables
from worldwalker_sim.engine.compiled.trace import Array, Function, Trace
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.symbols import TRACE, Symbol
from worldwalker_sim.engine.tally import Counted, Tally, when_ended, while_open
from worldwalker_sim.engine.values import Values, both, no, within

_SMALL = 3000


@dataclass
class Copy:
    """Arrays that lie one after another, filled from a row of `source`."""

    targets: list[Array]
    source: Array
    row: int


class GameTrace(Trace):
    def __init__(
        self, game: Game, expected: set[str], most_operations: int, is_tailored: bool, is_inlined: bool, width: int
    ) -> None:
        super().__init__(most_operations)
        self.width, self.tells_apart = width, is_tailored and not is_inlined and len(game.members) == 2
        self.game, self.changes = game, Changes(expected)
        declared = {**game.columns, RESULT: Column([OPEN], is_fixed=True)}
        self.fight = TracedFight(self, declared, len(game.members), self.changes)
        self.tables, self.lines, self.questions = Tables(self, is_tailored), LineTracer(self), Questions(self)
        self.composer = Composer(self.tables) if is_tailored else None
        self.subroutines, self.loops = Subroutines(self, is_inlined), Loops(self, self.changes)
        self.paths, self.maps = PathSearch(self), MapSearch(self)
        self.last_round = stalemates.first_trial(game) or game.max_rounds
        self.header, self.keys = Array(np.int64, 5), Array(np.int32, MOST_FIGHTS)
        self.is_given_up, self.given_up = Array(bool), Array(bool, MOST_FIGHTS)
        self.totals: list[tuple[Array, str, int | None, int]] = []
        """Each with the line of a tally that it adds to, and where in that it begins."""

    def give_up(self, rows: TracedRows) -> None:
        """Leave this fight to numpy."""
        rows.store(self.is_given_up, 0, True)

    def parameter(self) -> Symbol:
        return self.given(symbols.LOWEST, symbols.HIGHEST)

    def call_anywhere(self, function: Function, arguments: Iterable[Values]) -> Symbol:
        """Of a function that depends on its arguments alone."""
        return symbols.made("call", tuple(arguments), 0, 1, detail=function)  # type: ignore[no-any-return]

    def run(self) -> None:
        self.changes.note(RESULT)
        token = TRACE.set(self)
        try:
            with self.in_function("play") as function:
                rows = TracedRows(self.fight, function.body)
                count = within(rows.load(self.header, COUNT), 0, MOST_FIGHTS)
                for each in passes(rows, (count + self.width - 1) // self.width):
                    number = each.done * self.width + symbols.made("lane", (), 0, self.width - 1)
                    self._fight(each.rows.only(self.width == 1 or number < count), number)
                self.effect(function.body, "return")
        finally:
            TRACE.reset(token)

    def _fight(self, rows: TracedRows, number: Values) -> None:
        game, fight = self.game, self.fight
        # Which columns and dice there are is known only once the rules have been traced.
        self.start, self.dice = Copy([], Array(np.int8), 0), Copy([], Array(np.int8), 0)
        self.effect(rows.guard, "copy", 0, detail=self.start)
        rows.store(fight.chance.key, 0, rows.load(self.keys, number))
        self._start_round(rows, 0)
        self.subroutines.call(_begin, (rows, game), {})
        played = Variable(rows, 0, self.last_round)
        for round_ in passes(rows.open(), self.last_round):  # type: ignore[arg-type]
            now = symbols.smaller(round_.done + 1, self.last_round)
            played.set(round_.rows, now)
            self._start_round(round_.rows, now)
            self.subroutines.call(_round, (round_.rows, game), {})
            round_.again = both(round_.rows.get(RESULT) == OPEN, no(round_.rows.load(self.is_given_up)))
            if going := round_.rows.only(both(round_.again, now < game.max_rounds)):
                self._add(going, while_open(game, going, now))
        if self.last_round < game.max_rounds:
            self.give_up(rows.only(both(rows.get(RESULT) == OPEN, rows.load(self.header, CUTS_SHORT) == 0)))
        entries, lines = when_ended(game, rows, played.get(rows))
        self._add(rows, entries)
        kept = lines()
        self.kept_lines = len(kept)
        self.kept = Array(np.int32, MOST_FIGHTS * room_for(len(kept)))
        keeping = rows.only(rows.load(self.header, KEEPS) != 0)
        for line, value in enumerate(kept):
            keeping.store(self.kept, number * len(kept) + line, value)
        lost = rows.only(rows.load(self.is_given_up))
        lost.store(self.given_up, number, True)
        self.increase(lost.guard, self.header, GIVEN_UP, 1)
        own, dice = [*fight.columns.values(), self.is_given_up, fight.chance.key], fight.chance
        for array in (*own, *dice.rolled.values()):
            array.width = self.width
        self._fill(self.start, own, 1)
        self._fill(self.dice, [*dice.salts.values(), *dice.rolled.values()], self.last_round + 1)

    def _start_round(self, rows: TracedRows, round_: Values) -> None:
        self.questions.ask(rows.only(rows.load(self.header, SALTED) <= round_), SALTS, [round_])
        self.effect(rows.guard, "copy", round_, detail=self.dice)

    def _fill(self, copy: Copy, targets: list[Array], rows: int) -> None:
        copy.targets, copy.row = targets, sum(aligned(array.size) for array in targets)
        copy.source = Array(np.int8, room_for(rows) * copy.row)

    def _add(self, rows: TracedRows, entries: Sequence[Counted]) -> None:
        empty: Any = Tally.empty(self.game)
        for name, member, at, mask in entries:
            is_one = type(at) is not Symbol
            length = 1 if is_one else min(len(empty.line(name, member)), max(self.last_round + 1, 128))
            self.totals.append((array := Array(np.int64, length), name, member, at if is_one else 0))
            self.increase(rows.guard, array, 0 if is_one else at, mask)


def aligned(size: int) -> int:
    return -(-size // 8) * 8


def _begin(rows: TracedRows, game: Game) -> None:
    game.begin(rows)


def _round(rows: TracedRows, game: Game) -> None:
    game.play_round_alone(rows)


def traced(game: Game, is_tailored: bool, most_operations: int) -> GameTrace:
    """A tailored program is worth more traces, to have only what really changes, and no calls if it is small."""

    def settled(expected: set[str], is_inlined: bool = False, width: int = 1) -> GameTrace:
        while True:
            trace = GameTrace(game, expected, most_operations, is_tailored, is_inlined, width)
            trace.run()
            if not trace.changes.is_wrong:
                return trace

    trace = settled(set() if is_tailored else game.likely_changes())
    if not is_tailored or trace.clock > _SMALL:
        return trace
    changing: set[str] = set()
    is_wide = WIDTH > 1 and len(game.members) == 2 and can_be_side_by_side(settled(changing, True, WIDTH).functions[-1])
    return settled(changing, is_inlined=True, width=WIDTH if is_wide else 1)
