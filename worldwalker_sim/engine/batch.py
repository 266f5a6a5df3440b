"""The state of a batch of fights, and what rule code uses on it: `Rows`, `Who` and `Chance`.

They share a file because each refers to the others.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy import ndarray

from worldwalker_sim.dice.die import Die
from worldwalker_sim.engine.story import Story
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, anywhere, look_up, number, one, wide

RESULT = "result"
"""The engine's own column: OPEN, DRAW, STALEMATE, or the number of the side that won."""
OPEN, DRAW, STALEMATE = -1, -2, -3
LINEUP = "lineup"
"""In a game of several line-ups, the column that says which one a fight has."""
MOST_SHEETS = 127
"""Combatants times line-ups, which is a small integer too."""

Count = tuple[str, ...]
T = TypeVar("T")


class Column:
    """A declared piece of state: its starting value for each combatant, or a single one if it is the whole fight's."""

    unread = ("start",)

    def __init__(
        self,
        start: Sequence[int],
        dtype: type[np.signedinteger[Any]] = np.int8,
        lineups: int = 1,
        *,
        is_fixed: bool = False,
    ) -> None:
        self.starts = Table(map(int, start), lineups, is_fixed=is_fixed)
        self.start = self.starts if self.starts.lineups == 1 else Table(self.starts.values[::lineups])
        """Those of the first line-up. The others count as changes."""
        self.dtype = dtype

    def filled(self, size: int) -> ndarray:
        return np.repeat(np.array(self.start.values, dtype=self.dtype)[:, None], size, axis=1)


class Batch:
    """A batch. A column has no array until a rule first changes it, and reads as its starting value until then."""

    def __init__(self, declared: Mapping[str, Column], size: int, chance: Chance, story: Story | None = None) -> None:
        self.declared = {**declared, RESULT: Column([OPEN], is_fixed=True)}
        self.size = size
        self.chance = chance
        self.story = story
        self.columns: dict[str, ndarray] = {}
        """Name to an array of combatants by fights."""
        self.changed: dict[str, list[bool]] = {}
        """Name to whether each combatant's line of that column may differ from its start."""
        self.counts: dict[Count, ndarray] | None = None
        """Where `Who.count` adds up; None if nobody is counting."""

    def column(self, name: str) -> ndarray:
        """The column's array, made if need be, and taken as changed for everyone."""
        array = self._made(name)
        self.changed[name] = [True] * len(array)
        return array

    def _made(self, name: str) -> ndarray:
        if name not in self.columns:
            self.columns[name] = self.declared[name].filled(self.size)
            self.changed[name] = [False] * len(self.columns[name])
        return self.columns[name]

    def keep(self, at: ndarray, chance: Chance) -> Batch:
        """A new batch of only these fights."""
        kept = self._like(len(at), chance)
        for name, array in self.columns.items():
            column = self.declared[name]
            if len(array) > 2:
                lines = array.take(at, axis=1)
            else:
                lines = np.empty((len(array), len(at)), array.dtype)
                for line, old, changed in zip(lines, array, self.changed[name], strict=True):
                    old.take(at, out=line, mode="clip") if changed else line.fill(old[0])
            # What is back at its start everywhere, such as a condition that has lapsed, costs nothing again.
            flags = (lines != column.start.array[:, None]).any(axis=1).tolist()
            if any(flags):
                kept.columns[name], kept.changed[name] = lines, flags
        return kept

    @staticmethod
    def joined(batches: Sequence[Batch], chance: Chance) -> Batch:
        """One batch from several."""
        whole = batches[0]._like(sum(batch.size for batch in batches), chance)
        for name in {name for batch in batches for name in batch.columns}:
            whole.columns[name] = np.concatenate([batch._made(name) for batch in batches], axis=1)
            whole.changed[name] = [any(flags) for flags in zip(*(b.changed[name] for b in batches), strict=True)]
        return whole

    def _like(self, size: int, chance: Chance) -> Batch:
        other = Batch({}, size, chance, self.story)
        other.declared, other.counts = self.declared, self.counts
        return other

    def rows(self) -> Rows:
        return Rows(self, None, self.size, None, self.size)


class Rows:
    """Some of a batch's fights. It is false when there are none:

    if hits := rows.only(margin >= 0):
        wound(hits.cut(target), hits.cut(margin))
    """

    __slots__ = ("at", "fights", "parent_size", "pick", "size")

    def __init__(self, fights: Batch, at: ndarray | None, size: int, pick: ndarray | None, parent_size: int) -> None:
        self.fights = fights
        self.at = at
        """Positions in the batch; None for all of it."""
        self.size = size
        self.pick = pick
        """Positions among the rows that these were taken from; None for all of them."""
        self.parent_size = parent_size

    def __bool__(self) -> bool:
        return self.size > 0

    @property
    def chance(self) -> Chance:
        return self.fights.chance

    def only(self, mask: Values) -> Rows:
        """The rows where the mask is true."""
        size = int(np.count_nonzero(mask)) if type(mask) is ndarray else self.size * bool(mask)
        if size in (0, self.size):
            return Rows(self.fights, self.at, size, None, self.size)
        pick = (mask if mask.dtype == bool else mask != 0).nonzero()[0]
        return Rows(self.fights, pick if self.at is None else self.at.take(pick), size, pick, self.size)

    def cut(self, values: T) -> T:
        """Values, or a `Who`, of the rows that these were taken from, narrowed to these."""
        given: Any = values
        if type(given) is Who:
            given = Who(self, self.cut(given.index))
        elif type(given) is ndarray and self.pick is not None:
            given = given.take(self.pick)
        return given  # type: ignore[no-any-return]

    def paste(self, whole: Values, part: Values) -> Values:
        """The reverse of `cut`: a copy of `whole` with `part` in these rows."""
        if self.pick is None:
            return part if self.size else whole
        if type(whole) is not ndarray and type(part) is not ndarray and whole == part:
            return whole
        result = np.empty(self.parent_size, np.result_type(_dtype(whole), _dtype(part)))
        result[:] = whole
        result[self.pick] = part
        return result

    def who(self, index: Values) -> Who:
        return Who(self, index)

    def get(self, name: str) -> Values:
        """A column that belongs to the whole fight."""
        return self.who(0).get(name)

    def set(self, name: str, values: Values) -> None:
        self.who(0).set(name, values)

    def may_have_changed(self, name: str) -> bool:
        """False only if a column is at its start for everyone."""
        return name in self.fights.columns

    def may_be_set(self, name: str) -> Values:
        """False only where a column that starts at 0 is 0 for everyone. It is for skipping what would do nothing."""
        return self.may_have_changed(name)

    def end(self, result: Values) -> None:
        """Finish these fights with a side's number, DRAW or STALEMATE; rows given OPEN go on."""
        self.set(RESULT, result)

    def open(self) -> Rows:
        """Those that have not ended. A step starts with open rows only, so this is for use within one."""
        return self.only(self.get(RESULT) == OPEN)

    @property
    def told(self) -> bool:
        """Whether this is one fight being narrated."""
        return self.fights.story is not None and self.size > 0

    def tell(self, text: str, *parts: Any, is_decisive: Values = False) -> None:
        """Add a line to the story, if there is one. Each `{}` takes a `Who`, values, or a function giving either."""
        if (story := self.fights.story) is not None and self.size:
            if story.before_a_step and not text.startswith(" "):
                story.before_a_step()
            given = (part() if callable(part) else part for part in parts)
            words = (story.names[one(part.index)] if isinstance(part, Who) else one(part) for part in given)
            story.lines.append((story.round, text.format(*words)))
            story.decisive += story.lines[-1:] * bool(one(is_decisive))


def _dtype(values: Values) -> Any:
    if type(values) is ndarray:
        return values.dtype
    return bool if isinstance(values, bool | np.bool_) else np.int8 if -128 <= values < 128 else np.int32


class Who:
    """A combatant in each of some rows: the same one throughout (`index` is a number) or one for each row.

    The first is faster, and `each` splits the second into it. An index is never negative.
    """

    __slots__ = ("_flat", "_sheet", "_wide", "high", "index", "low", "rows")

    def __init__(self, rows: Rows, index: Values) -> None:
        self.rows = rows
        self.low = self.high = index
        if type(index) is ndarray:
            # Knowing the range lets whatever is alike throughout it be read as one number.
            self.low, self.high = (index.item(index.argmin()), index.item(index.argmax())) if len(index) else (0, 0)
        self.index = self.low if self.low == self.high else index
        self._wide: ndarray | None = None
        self._flat: ndarray | None = None
        self._sheet: Who | None = None

    def __bool__(self) -> bool:
        return self.rows.size > 0

    def only(self, mask: Values) -> Who:
        """This combatant in the rows where the mask is true; narrow other things with its `rows.cut`."""
        return self.rows.only(mask).cut(self)

    def each(self) -> Iterator[Who]:
        """The rows grouped by combatant."""
        if type(self.index) is not ndarray:
            yield Who(self.rows.only(True), self.index)
            return
        for index in range(self.low, self.high + 1):
            if rows := self.rows.only(self.index == index):
                yield Who(rows, index)

    def apart(self) -> Iterator[Who]:
        """Itself; or, where compiled code gains by it, each combatant that it may be, in the fights where it is."""
        yield self

    def of(self, table: Table) -> Values:
        """This combatant's constant."""
        who = self
        if (lineups := table.lineups) > 1:
            if table.runs[self.low * lineups] == table.runs[(self.high + 1) * lineups - 1]:
                return table.values[self.low * lineups]
            if self._sheet is None:
                # A table may have a line for each item, and so more than a byte can count.
                self._sheet = Who(self.rows, wide(self.index) * lineups + wide(self.rows.get(LINEUP)))
            who = self._sheet
        if table.runs[who.low] == table.runs[who.high]:
            return table.values[who.low]
        return look_up(table.array, who.index)

    def wide(self) -> ndarray:
        """The array of indices in the type that numpy gathers with."""
        if self._wide is None:
            self._wide = self.index.astype(np.intp)
        return self._wide

    def flat(self) -> ndarray:
        """Positions in a flattened column, when `index` is an array."""
        if self._flat is None:
            rows = self.rows
            self._flat = self.wide() * rows.fights.size
            self._flat += np.arange(rows.size) if rows.at is None else rows.at
        return self._flat

    def get(self, name: str) -> Values:
        fights, index = self.rows.fights, self.index
        array = fights.columns.get(name)
        if array is None:
            start = fights.declared[name].start
            return start.values[0] if start.alike else self.of(start)
        if type(index) is not ndarray:
            if not fights.changed[name][index]:
                return fights.declared[name].start.values[index]
            return array[index].copy() if self.rows.at is None else array[index].take(self.rows.at)
        if True not in fights.changed[name][self.low : self.high + 1]:
            return self.of(fights.declared[name].start)
        return array.take(self.flat() if self._flat is None else self._flat)

    def set(self, name: str, values: Values) -> None:
        rows, index = self.rows, self.index
        fights = rows.fights
        if not rows.size:
            return
        span = slice(self.low, self.high + 1)
        if type(values) is not ndarray and True not in fights.changed.get(name, ())[span]:
            start = self.of(fights.declared[name].start)
            if type(start) is not ndarray and start == values:
                return
        if type(index) is ndarray:
            fights._made(name).reshape(-1)[self.flat()] = values
        else:
            fights._made(name)[index][slice(None) if rows.at is None else rows.at] = values
        fights.changed[name][span] = [True] * (self.high + 1 - self.low)

    def reset(self, name: str) -> None:
        """Put a column back to its start."""
        self.set(name, self.of(self.rows.fights.declared[name].starts))

    def add(self, name: str, amount: Values) -> None:
        if type(amount) is ndarray or amount:
            amount = number(amount)
            if type(amount) is ndarray:
                # A column still at its start reads as a plain number, which may not fit the amount's type.
                amount = amount.astype(self.rows.fights.declared[name].dtype, copy=False)
            self.set(name, self.get(name) + amount)

    def count(self, what: Count, amount: Values = 1) -> None:
        """Add to this combatant's running total over all fights. Totals are not state: no rule can read them."""
        counts = self.rows.fights.counts
        if counts is None or not self.rows.size or (type(amount) is not ndarray and not amount):
            return
        if what not in counts:
            counts[what] = np.zeros(self.rows.chance.combatants, np.int64)
        if type(self.index) is not ndarray:
            counts[what][self.index] += _total(amount) if type(amount) is ndarray else amount * self.rows.size
        elif type(amount) is ndarray:
            counts[what] += np.bincount(self.wide(), amount, len(counts[what])).astype(np.int64)
        else:
            counts[what] += np.bincount(self.wide(), minlength=len(counts[what])) * amount


class Throw(NamedTuple):
    who: Who
    purpose: str
    die: Die
    variant: Values = 0


class Chance:
    """Rules ask it for every roll. Subclasses simulate, script or enumerate; this is for fights that roll nothing."""

    def __init__(self, combatants: int) -> None:
        self.combatants = combatants

    def roll(self, who: Who, purpose: str, die: Die, variant: Values = 0) -> Values:
        """One face of the die for each of `who`'s rows."""
        raise NotImplementedError

    def pick(self, who: Who, purpose: str, count: Values) -> Values:
        """A number from 0 up to but not including `count` (at most 127), each as likely: coins and random targets."""
        raise NotImplementedError

    def roll_together(self, throws: Sequence[Throw], matters: Callable[..., Values]) -> list[Values]:
        """Several rolls in the same rows, of which the fight's future depends only on `matters(*faces)`.

        That is a hint for enumeration, which may then branch on its distinct values and return any faces that give
        each. It must be a pure function that also works on faces with an extra leading axis.
        """
        return [self.roll(*throw) for throw in throws]

    def shuffle(self, several: Sequence[Who], purpose: str, behind: Sequence[Values] = ()) -> list[Values]:
        """A place for each, from 0. Each in turn cuts into the queue at random, which shuffles them evenly.

        `behind` says, for each, how many at the front it stays behind.
        """
        fronts = behind or [0] * len(several)
        if not any(anywhere(front != length) for length, front in enumerate(fronts)):
            return list(range(len(several)))
        queue = np.zeros((len(several), several[0].rows.size), np.int8)
        for length, (who, front) in enumerate(zip(several, fronts, strict=True)):
            queue[length] = front + self.pick(who, purpose, length + 1 - front) if anywhere(front != length) else length
            queue[:length] += queue[:length] >= queue[length]
        return list(queue)

    def line_up(self, several: Sequence[Who], matters: bool) -> list[Values]:
        """Their places in a formation. Enumeration need not branch on an order of which nothing `matters`."""
        return self.shuffle(several, "formation")


def _total(amount: ndarray) -> int:
    return int(np.count_nonzero(amount) if amount.dtype == bool else amount.sum(dtype=np.int32))
