"""A cell is one scenario to be played. This is what a worker does with it, and what comes back."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from worldwalker_sim.engine import progress
from worldwalker_sim.engine.play import play
from worldwalker_sim.engine.tally import MEASURES, Tally
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.outline import SECTIONS

#: The keys of a scenario that no fight reads.
UNPLAYED = ("title", "notes", *SECTIONS)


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
    key: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", _digest([_inputs(self.scenario), self.side, self.paired, self.luck]))

    def seed(self, seed: int) -> int:
        return int(_digest([seed, self.luck])[:8], 16) if self.luck else seed


@dataclass(frozen=True)
class Record:
    """What happened in some of a cell's fights. Exact odds have chances for counts, and `fights` 1."""

    fights: int = 0
    counts: Mapping[str, float] = field(default_factory=dict)
    #: For a paired cell, bit N says whether fight N was won.
    wins: int = 0

    def then(self, later: Record) -> Record:
        counts = {name: self.counts.get(name, 0) + count for name, count in later.counts.items()}
        return Record(self.fights + later.fights, counts, self.wins | later.wins << self.fights)

    def stored(self) -> dict[str, Any]:
        return {"fights": self.fights, "counts": self.counts, "wins": f"{self.wins:x}"}

    @staticmethod
    def restored(stored: Mapping[str, Any]) -> Record:
        return Record(stored["fights"], stored["counts"], int(stored["wins"], 16))


@dataclass(frozen=True)
class Job:
    """Fights `start` to `stop - 1` of a cell; with no fights, its exact odds."""

    cell: Cell
    seed: int = 0
    start: int = 0
    stop: int = 0

    @property
    def key(self) -> str:
        return f"{self.cell.key} {self.seed} {self.start} {self.stop}"


def work(job: Job) -> Record:
    """Do a job. Exact odds that do not fit give an empty record."""
    cell, game = job.cell, job.cell.scenario.game()
    if job.stop:
        return _record(cell, play(game, cell.seed(job.seed), job.start, job.stop, keep=cell.paired))
    from worldwalker_sim.engine.exact import TooLarge, exact

    try:
        with progress.watching(None):
            return _record(cell, exact(game))
    except TooLarge:
        return Record()


def _record(cell: Cell, tally: Tally) -> Record:
    counts = {name: tally.measure(name) for name in MEASURES} | {"win": tally.wins[cell.side].item()}
    counts["loss"] = np.delete(tally.wins, cell.side).sum().item()
    counts["rounds"] = (tally.rounds @ np.arange(len(tally.rounds))).item()
    won = np.packbits(tally.kept.result == cell.side, bitorder="little").tobytes() if tally.kept else b""
    return Record(tally.fights, counts, int.from_bytes(won, "little"))


def _inputs(scenario: Scenario) -> Any:
    return {key: value for key, value in scenario.data.items() if key not in UNPLAYED}


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, default=repr).encode()).hexdigest()
