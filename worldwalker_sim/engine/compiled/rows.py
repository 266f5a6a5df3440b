"""`Rows`, `Who` and the dice of one fight that is being traced."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np

from worldwalker_sim.dice.die import Die
from worldwalker_sim.engine import symbols
from worldwalker_sim.engine.batch import Chance, Column, Count, Rows, Who
from worldwalker_sim.engine.compiled.layout import room_for
from worldwalker_sim.engine.compiled.pasting import paste
from worldwalker_sim.engine.compiled.trace import Array, Guard
from worldwalker_sim.engine.lines import PerCombatant, anyone, lines_of
from worldwalker_sim.engine.symbols import Symbol
from worldwalker_sim.engine.tables import Table, figure
from worldwalker_sim.engine.values import Values, anywhere, choose, look_up, number, when

T = TypeVar("T")


class Changes:
    """What is taken to change in a fight. A column that does not is a constant, and all that hangs on it falls away.

    If something changes after it was taken not to, the trace `is_wrong`, and is made again knowing that.
    """

    def __init__(self, expected: set[str]) -> None:
        self.expected, self.is_wrong = expected, False
        self._relied_on: set[str] = set()

    def is_expected(self, name: str) -> bool:
        if name not in self.expected:
            self._relied_on.add(name)
        return name in self.expected

    def note(self, name: str) -> None:
        self.expected.add(name)
        self.is_wrong |= name in self._relied_on


class TracedFight:
    """In the place of a `Batch`."""

    story = None

    def __init__(self, trace: Any, declared: Mapping[str, Column], combatants: int, changes: Changes) -> None:
        self.trace, self.declared, self.changes = trace, declared, changes
        self.chance = TracedDice(combatants)
        self.columns: dict[str, Array] = {}
        self.counts: dict[Count, Array] = {}

    def column(self, name: str) -> Array:
        if name not in self.columns:
            column = self.declared[name]
            self.changes.note(name)
            self.columns[name] = Array(column.dtype, len(column.start.values))
        return self.columns[name]


class TracedRows(Rows):
    __slots__ = ("guard", "trace", "wider")

    def __init__(self, fight: Any, guard: Guard | None, wider: Guard | None = None) -> None:
        self.fights, self.trace, self.guard, self.wider = fight, fight.trace, guard, wider or guard
        self.size, self.at = int(guard is not None), None
        self.pick: Any = None if guard is self.wider else True

    @property
    def last_line(self) -> int:
        """No combatant's number is higher."""
        return room_for(self.fights.chance.combatants) - 1

    def under(self, guard: Guard) -> TracedRows:
        return TracedRows(self.fights, guard)

    def only(self, mask: Values) -> TracedRows:
        return TracedRows(self.fights, self.trace.narrowed(self.guard, mask), self.guard)

    def cut(self, values: T) -> T:
        given: Any = values
        return TracedWho(self, given.index) if type(given) is TracedWho else given  # type: ignore[return-value]

    def paste(self, whole: Values, part: Values) -> Values:
        return paste(self.trace, self.wider, self.guard, whole, part) if self.guard and self.wider else whole

    def who(self, index: Values) -> TracedWho:
        return TracedWho(self, index)

    def may_have_changed(self, name: str) -> bool:
        return self.fights.changes.is_expected(name)  # type: ignore[attr-defined, no-any-return]

    def may_be_set(self, name: str) -> Values:
        is_crowd = self.chance.combatants > 2
        return self.may_have_changed(name) and (not is_crowd or anyone(lines_of(self).column(name) != 0))

    def load(self, array: Array, index: Values = 0) -> Values:
        return self.trace.load(self.guard, array, index)

    def store(self, array: Array, index: Values, value: Values) -> None:
        self.trace.store(self.guard, array, index, value)


class TracedWho(Who):
    __slots__ = ()
    rows: Any

    def __init__(self, rows: TracedRows, index: Values) -> None:
        self.rows, self.index = rows, index
        self.low = self.high = index
        if type(index) is Symbol:
            self.low, self.high = max(index.low, 0), min(index.high, rows.fights.chance.combatants - 1)

    def apart(self) -> Iterator[Who]:
        if not self.rows.trace.tells_apart:
            return super().apart()
        return filter(None, (self.rows.who(index).only(self.index & 1 == index) for index in (0, 1)))

    def of(self, table: Table) -> Values:
        return self.rows.trace.tables.read(table, self.index, self.rows.guard)

    def get(self, name: str) -> Values:
        fight = self.rows.fights
        if fight.changes.is_expected(name):
            return self.rows.load(fight.column(name), self.index)
        starts = fight.declared[name].starts
        return self.of(starts) if starts.any else 0

    def set(self, name: str, values: Values) -> None:
        fight = self.rows.fights
        if self.rows and not (name not in fight.changes.expected and _is_same(self.get(name), values)):
            self.rows.store(fight.column(name), self.index, values)

    def reset(self, name: str) -> None:
        if self.rows.may_have_changed(name):
            super().reset(name)

    def add(self, name: str, amount: Values) -> None:
        if anywhere(amount):
            self.set(name, self.get(name) + amount)

    def count(self, what: Count, amount: Values = 1) -> None:
        fight = self.rows.fights
        if self.rows and anywhere(amount):
            if what not in fight.counts:
                fight.counts[what] = Array(np.int64, fight.chance.combatants)
            self.rows.trace.increase(self.rows.guard, fight.counts[what], self.index, amount)


def _is_same(first: Values, second: Values) -> bool:
    return first is second or (Symbol not in (type(first), type(second)) and first == second)


class TracedDice(Chance):
    """The rolls of `KeyedDice`. For each purpose and roller, it keeps this round's salt and its rolls so far."""

    def __init__(self, combatants: int) -> None:
        super().__init__(combatants)
        self.key = Array(np.int32)
        self.salts: dict[str, Array] = {}
        self.rolled: dict[str, Array] = {}

    def _uniform(self, who: Any, purpose: str, count: Values) -> Values:
        if not (rows := who.rows):
            return 0
        salts, rolled = (
            each.setdefault(purpose, Array(np.int32, self.combatants)) for each in (self.salts, self.rolled)
        )
        given = rows.load(self.key), rows.load(salts, who.index), (before := rows.load(rolled, who.index))
        rows.store(rolled, who.index, (before & 0xFFFF) + 1)
        count, _, most = symbols.ranged(count)
        top = symbols.made("scrambled", given, 0, 2**24 - 1, detail=24)
        if most <= 255:
            return symbols.made("share", (top, count), 0, max(most - 1, 0))
        return choose(count > 255, symbols.made("scrambled", given, 0, 2**32 - 1, detail=32), top << 8) * count >> 32

    def roll(self, who: Who, purpose: str, die: Die, variant: Values = 0) -> Values:
        if die.is_plain:
            # Which die it is can be a sheet's choice.
            return self._uniform(who, purpose, figure(die.sides) & 0xFFFF) + 1
        return look_up(die.faces, variant, self._uniform(who, purpose, die.sides))

    def pick(self, who: Who, purpose: str, count: Values) -> Values:
        return self._uniform(who, purpose, symbols.as_number(count) & 127)

    def shuffle(self, several: Sequence[Who], purpose: str, behind: Sequence[Values] = ()) -> list[Values]:
        rows, fronts, count = several[0].rows, behind or [0] * len(several), len(several)
        if count == 1:
            return [0]
        if count == 2:
            second = fronts[1] + self.pick(several[1], purpose, 2 - fronts[1])
            return [1 - second, second]
        queue, everyone = PerCombatant(rows, [0] * self.combatants), lines_of(rows)
        for length, (who, front) in enumerate(zip(several[1:], fronts[1:], strict=True), 1):
            place = front + self.pick(who, purpose, length + 1 - front)
            places = everyone.of(queue)
            queue.traced.set_lines(places + when(everyone.numbers() < length, number(places >= place)))
            queue[length] = place
        return [queue[length] for length in range(count)]
