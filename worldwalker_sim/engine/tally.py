"""What is remembered of fights once they end."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.batch import DRAW, OPEN, RESULT, STALEMATE, Count, Rows
from worldwalker_sim.engine.game import ABSENT, FATES, Game, is_down, is_out
from worldwalker_sim.engine.values import Values, both, choose, either, most, no, plus, times, when, wide

MEASURES = ("win", "draw", "stalemate", "any_down", "any_dead", "all_down", "any_down_at_end")
"""Things that happen, or not, to the first side in a fight. Its npcs are left out, unless it has nobody else.

`any_down` is for dropping at any moment. `any_down_at_end` is for ending out of the fight, by flight or surrender too.
"""


@dataclass
class Kept:
    """A line for each fight of a run, in order of fight number."""

    result: ndarray
    """The winning side's number, DRAW or STALEMATE."""
    rounds: ndarray
    ending: ndarray
    """An index into `Game.endings`, which means nothing for a stalemate."""
    happened: ndarray
    """MEASURES by fights."""
    dead: ndarray
    """Members by fights."""
    lost: ndarray
    """Sides by fights: how many dropped at any moment, fled or surrendered."""
    harm: ndarray
    """Sides by fights: the sum of the others' levels of harm."""

    @staticmethod
    def empty(game: Game, size: int) -> Kept:
        flags = (np.zeros((count, size), bool) for count in (len(MEASURES), len(game.members)))
        sums = (np.zeros((len(game.sides), size), np.int16) for _ in range(2))
        return Kept(np.zeros(size, np.int8), np.zeros(size, np.int32), np.zeros(size, np.int8), *flags, *sums)

    @property
    def lines(self) -> list[ndarray]:
        return [self.result, self.rounds, self.ending, *self.happened, *self.dead, *self.lost, *self.harm]

    def measure(self, name: str) -> ndarray:
        return self.happened[MEASURES.index(name)]  # type: ignore[no-any-return]


@dataclass
class Tally:
    """Counts of fights; or, when `exact`, probabilities, with `fights` 1."""

    fights: int
    wins: ndarray
    """By side."""
    happened: ndarray
    """By MEASURES."""
    rounds: ndarray
    """By the round in which the fight ended; a stalemate counts as `max_rounds`."""
    harm: ndarray
    """Members by harm levels."""
    dead: ndarray
    """By member."""
    down: ndarray
    """By member: dropped at any moment."""
    fates: ndarray
    """Members by FATES."""
    out_ended: ndarray
    """Members by rounds: out of a fight that ended in that round."""
    out_open: ndarray
    """Members by rounds: out after that round, in a fight that went on. Duels leave it empty."""
    endings: ndarray
    """By `Game.endings`; stalemates are left out."""
    encounters: ndarray
    """By the encounter of a day in which the fight ended."""
    counts: dict[Count, ndarray] = field(default_factory=dict)
    """Totals from `Who.count`, by member. Exact odds have none."""
    exact: bool = False
    kept: Kept | None = None

    @staticmethod
    def empty(game: Game, exact: bool = False) -> Tally:
        members, rounds = len(game.members), game.max_rounds + 1
        shapes = [
            len(game.sides),
            len(MEASURES),
            rounds,
            (members, len(game.harm_levels)),
            members,
            members,
            (members, len(FATES)),
            (members, rounds),
            (members, rounds),
            len(game.endings),
            max(1, len(game.encounters)),
        ]
        arrays = [np.zeros(shape, float if exact else np.int64) for shape in shapes]
        return Tally(int(exact), *arrays, exact=exact)  # type: ignore[misc]

    def __add__(self, other: Tally) -> Tally:
        """The two runs together. Their kept fights are left out."""
        sums = {f.name: getattr(self, f.name) + getattr(other, f.name) for f in fields(self)[:12]}
        counts = {key: self.counts.get(key, 0) + other.counts.get(key, 0) for key in self.counts | other.counts}
        return Tally(**sums, counts=dict(sorted(counts.items())))  # type: ignore[arg-type]

    def add_share(self, other: Tally, share: float) -> None:
        """Of exact odds: those of one case, which has this chance."""
        for each in fields(self)[1:12]:
            getattr(self, each.name)[...] += share * getattr(other, each.name)

    def tidied(self) -> Tally:
        """With its counts in order, and without those that came to nothing."""
        self.counts = {key: counts for key, counts in sorted(self.counts.items()) if counts.any()}
        return self

    def measure(self, name: str) -> float:
        """How many fights that one of MEASURES happened in."""
        return self.happened[MEASURES.index(name)].item()  # type: ignore[no-any-return]

    @property
    def mean_rounds(self) -> float:
        return float(self.rounds @ np.arange(len(self.rounds)) / self.fights)

    @property
    def out_by_round(self) -> ndarray:
        """Members by rounds: out after that round, whether or not the fight was over."""
        return self.out_open + self.out_ended.cumsum(axis=1)  # type: ignore[no-any-return]

    def record(self, game: Game, rows: Rows, round_: int, weights: ndarray | None = None, at: Values = None) -> None:
        """Add fights that ended in this round, or are still open after the last. `at` is their place in `kept`."""

        def total(mask: Values) -> float:
            if type(mask) is not ndarray:
                return (rows.size if weights is None else weights.sum()) if mask else 0
            return int(np.count_nonzero(mask)) if weights is None else float(weights[mask].sum())

        def spread(counts: ndarray, values: Values, mask: Values = True) -> None:
            if type(values) is not ndarray:
                counts[values] += total(mask)
                return
            for value in range(int(values.min()), int(values.max()) + 1):
                counts[value] += total(both(mask, values == value))

        entries, kept = when_ended(game, rows, round_)
        self.fights += 0 if self.exact else rows.size
        for entry in entries:
            spread(self.line(entry.name, entry.member), entry.at, entry.mask)
        if self.kept:
            for line, values in zip(self.kept.lines, kept(), strict=True):
                line[at] = values

    def line(self, name: str, member: int | None) -> ndarray:
        return getattr(self, name) if member is None else getattr(self, name)[member]  # type: ignore[no-any-return]


class Counted(NamedTuple):
    """Each fight in which the mask is true counts at this place of a `Tally.line`."""

    name: str
    member: int | None
    at: Values
    mask: Values = True


def when_ended(game: Game, rows: Rows, round_: Values) -> tuple[list[Counted], Callable[[], list[Values]]]:
    """What fights that are over add to a tally, and what is kept of each."""
    result, ending = rows.get(RESULT), game.ending(rows)
    stalemate = either(result == STALEMATE, result == OPEN)
    ours = [index for index, member in enumerate(game.members) if member.side == 0]
    ours = [index for index in ours if not game.members[index].is_npc] or ours
    out, down = list(map(is_out, ending.fate)), list(map(is_down, ending.fate))
    dropped = list(map(either, down, ending.got_up)) if ending.got_up else down
    happened = [
        result == 0,
        result == DRAW,
        stalemate,
        reduce(either, (dropped[index] for index in ours)),
        reduce(either, (ending.dead[index] for index in ours)),
        reduce(both, (either(down[index], ending.fate[index] == ABSENT) for index in ours)),
        reduce(either, (out[index] for index in ours)),
    ]
    entries = [
        Counted("wins", None, most(result, 0), result >= 0),
        *(Counted("happened", None, measure, mask) for measure, mask in enumerate(happened)),
        Counted("rounds", None, round_, no(stalemate)),
        Counted("rounds", None, game.max_rounds, stalemate),
        Counted("endings", None, ending.how, no(stalemate)),
        Counted("encounters", None, ending.encounter),
    ]
    for index in range(len(game.members)):
        entries += [
            Counted("harm", index, ending.harm[index]),
            Counted("fates", index, ending.fate[index]),
            Counted("out_ended", index, round_, out[index]),
            Counted("dead", None, index, ending.dead[index]),
            Counted("down", None, index, dropped[index]),
        ]

    def kept() -> list[Values]:
        length = plus(times(stalemate, game.max_rounds), times(no(stalemate), round_))
        lost: list[Values] = [0] * len(game.sides)
        harm = lost.copy()
        for member, *own, level in zip(game.members, out, dropped, ending.harm, strict=True):
            lost[member.side] = plus(lost[member.side], is_lost := either(*own))
            harm[member.side] = plus(harm[member.side], wide(when(no(is_lost), level)))
        return [choose(stalemate, STALEMATE, result), length, ending.how, *happened, *ending.dead, *lost, *harm]

    return entries, kept


def while_open(game: Game, rows: Rows, round_: Values) -> list[Counted]:
    """What fights that go on after a round add. A duel adds nothing."""
    fates = game.fates(rows) if len(game.members) > 2 else ()
    return [Counted("out_open", index, round_, is_out(fate)) for index, fate in enumerate(fates)]
