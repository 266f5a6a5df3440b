"""A cell is one scenario to be played. This is what a worker does with it, and what comes back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from worldwalker_sim.analysis.balance.measures import ends_by
from worldwalker_sim.analysis.rehearsal import RehearsalRequest
from worldwalker_sim.analysis.rehearsal.scores import tolls
from worldwalker_sim.analysis.store import digest
from worldwalker_sim.engine import progress
from worldwalker_sim.engine.batch import STALEMATE
from worldwalker_sim.engine.engines import NUMPY, play_compiled
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.grouping import GroupKey, group_key, play_together
from worldwalker_sim.engine.plans import Rehearsal
from worldwalker_sim.engine.play import play
from worldwalker_sim.engine.tally import MEASURES, Kept, Tally
from worldwalker_sim.scenario.model import Scenario

K = TypeVar("K")
#: The count, for a paired cell, of the harm that its side did less that which it took; and how many make 1.
LEAD, LEAD_UNITS = "lead", 10_000


@dataclass(frozen=True)
class Cell:
    """Cells are equal when everything that decides their fights is, so each is played once however often it is used."""

    scenario: Scenario = field(compare=False)
    #: Whose `win` and `loss` are meant. The other measures are always the first side's.
    side: int = 0
    #: Keep who won each fight, to set it against the same fight in another cell.
    paired: bool = False
    #: Cells with different luck are independent. Those with the same luck roll the same dice.
    luck: str = ""
    #: How its plans are found, if not as they would be for the scenario alone.
    shortcut: RehearsalRequest | None = field(default=None, compare=False)
    key: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", digest([self.request.key, self.side, self.paired, self.luck]))

    @cached_property
    def request(self) -> RehearsalRequest:
        return self.shortcut or RehearsalRequest(self.scenario)

    def seed(self, seed: int) -> int:
        return int(digest([seed, self.luck])[:8], 16) if self.luck else seed


@dataclass(frozen=True)
class Record:
    """What happened in some of a cell's fights. Exact odds have chances for counts, and `fights` 1."""

    fights: int = 0
    counts: Mapping[str, float] = field(default_factory=dict)
    #: For a paired cell, bit N says whether fight N was won.
    wins: int = 0
    #: By the round in which they ended. A stalemate counts as the round limit.
    lengths: Mapping[int, float] = field(default_factory=dict)
    is_unsettled: bool = False
    #: A digest of the plans that were followed.
    plans: str = ""

    def then(self, later: Record) -> Record:
        counts, lengths = _added(self.counts, later.counts), _added(self.lengths, later.lengths)
        wins = self.wins | later.wins << self.fights
        return replace(later, fights=self.fights + later.fights, counts=counts, lengths=lengths, wins=wins)

    def stored(self) -> dict[str, Any]:
        return vars(self) | {"wins": f"{self.wins:x}", "lengths": list(self.lengths.items())}

    @staticmethod
    def restored(stored: Mapping[str, Any]) -> Record:
        return Record(**{**stored, "wins": int(stored["wins"], 16), "lengths": dict(stored["lengths"])})


def _added(these: Mapping[K, float], those: Mapping[K, float]) -> dict[K, float]:
    return {**these, **{key: these.get(key, 0) + count for key, count in those.items()}}


@dataclass(frozen=True)
class Job:
    """Fights `start` to `stop - 1` of a cell; with no fights, its exact odds."""

    cell: Cell
    seed: int = 0
    start: int = 0
    stop: int = 0
    engine: str = field(default=NUMPY, compare=False)
    rehearsal: Rehearsal | None = field(default=None, compare=False)

    def game(self) -> Game:
        return self.cell.scenario.following(self.rehearsal).game()

    @property
    def key(self) -> str:
        return f"{self.cell.key} {self.seed} {self.start} {self.stop}"

    @property
    def dice(self) -> tuple[int, int, int]:
        return self.cell.seed(self.seed), self.start, self.stop

    def group_key(self) -> GroupKey:
        may_share = self.stop and self.cell.scenario.ruleset.has_lineups
        return group_key(self.game(), *self.dice) if may_share else GroupKey()


def work(jobs: Sequence[Job]) -> list[Record]:
    """Do a group of jobs. Exact odds that do not fit give an empty record."""
    return list(map(_with_its_plans, _records(jobs), (job.rehearsal or Rehearsal() for job in jobs)))


def _with_its_plans(record: Record, found: Rehearsal) -> Record:
    plans = [(plan, share) for mixture in found.stored()["mixtures"] for plan, share in mixture if plan]
    return replace(record, is_unsettled=not found.is_settled, plans=digest(plans)[:16])


def _records(jobs: Sequence[Job]) -> list[Record]:
    first, cells = jobs[0], [job.cell for job in jobs]
    if not first.stop:
        return [_exact(first)]
    games = [job.game() for job in jobs]
    if len(jobs) == 1 and not first.cell.paired:
        [tally] = play_compiled(games, *first.dice, first.engine) or [play(games[0], *first.dice)]
        return [_totals(first.cell, games[0], tally)]
    return list(map(_fight_by_fight, cells, games, play_together(games, *first.dice, first.engine)))


def _exact(job: Job) -> Record:
    from worldwalker_sim.engine.exact import TooLarge, exact

    try:
        with progress.watching(None):
            return _totals(job.cell, game := job.game(), exact(game))
    except TooLarge:
        return Record()


def _totals(cell: Cell, game: Game, tally: Tally) -> Record:
    counts = {name: tally.measure(name) for name in MEASURES} | {"win": tally.wins[cell.side].item()}
    counts["loss"] = np.delete(tally.wins, cell.side).sum().item()
    counts |= dict(zip(map(ends_by, game.endings), tally.endings.tolist(), strict=True))
    return Record(tally.fights, counts, lengths=_by_round(tally.rounds))


def _fight_by_fight(cell: Cell, game: Game, kept: Kept) -> Record:
    won, is_decided = kept.result == cell.side, kept.result != STALEMATE
    lines = {name: kept.measure(name) for name in MEASURES} | {"win": won, "loss": (kept.result >= 0) & ~won}
    lines |= {ends_by(name): is_decided & (kept.ending == at) for at, name in enumerate(game.endings)}
    counts: dict[str, float] = {name: int(np.count_nonzero(line)) for name, line in lines.items()}
    wins = 0
    if cell.paired:
        dealt, suffered = tolls(game, kept)
        # In whole numbers, whose sum is the same however the fights were split into jobs.
        counts[LEAD] = int(np.rint((dealt - suffered)[cell.side] * LEAD_UNITS).sum())
        wins = int.from_bytes(np.packbits(won, bitorder="little").tobytes(), "little")
    return Record(len(won), counts, wins, _by_round(np.bincount(kept.rounds)))


def _by_round(counts: np.ndarray) -> dict[int, float]:
    return {int(length): counts[length].item() for length in np.flatnonzero(counts)}
