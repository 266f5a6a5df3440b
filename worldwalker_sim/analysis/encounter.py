"""How deadly a fight is for the first side, and how far that moves if the foes behave otherwise."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from worldwalker_sim.analysis import intervals
from worldwalker_sim.analysis.deadliness import DEFAULTS, Deadliness, Rating, Thresholds, rate
from worldwalker_sim.analysis.duel import play_to
from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.analysis.outcome import Outcome
from worldwalker_sim.engine import progress
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.pool import Pool, Unit, fight_cost, spans
from worldwalker_sim.engine.tally import MEASURES, Tally
from worldwalker_sim.scenario.model import Scenario

DEFAULT_PRECISION = 1.0
#: Enough for one point either way. What-ifs play no more, unless a precision asks for it.
WHAT_IF_FIGHTS = 10_000
#: Fights whose single results are held at once, for pairing.
_STRETCH = 2**20


@dataclass(frozen=True)
class Variation:
    label: str
    outcome: Outcome
    rating: Rating
    #: By measure, against the same fights as the scenario has them.
    changes: dict[str, Interval]


@dataclass(frozen=True)
class RatedEncounter:
    outcome: Outcome
    thresholds: Thresholds
    rating: Rating
    what_ifs: Sequence[Variation]
    #: The what-ifs that were too large to work out exactly.
    left_out: Sequence[str] = ()


def encounter(scenario: Scenario, effort: Effort, what_ifs: bool = True) -> RatedEncounter:
    section = scenario.section("deadliness", Deadliness)
    thresholds = section.thresholds() if section else DEFAULTS
    game = scenario.game()
    varied = {what_if.label: scenario.changed(what_if.changes) for what_if in game.what_ifs if what_ifs}
    if not (effort.exact or effort.fights or effort.precision):
        effort = replace(effort, precision=DEFAULT_PRECISION)
    tally, played = _exactly(game, varied) if effort.exact else _by_simulation(scenario, game, varied, effort)
    outcome = Outcome(scenario, game, tally, effort.seed)
    variations = []
    for label, (theirs, changes) in played.items():
        # Only its chances are read, and for those the original game serves.
        other = Outcome(varied[label], game, theirs, effort.seed)
        variations.append(Variation(label, other, rate(other, thresholds), changes))
    left_out = [label for label in varied if label not in played]
    return RatedEncounter(outcome, thresholds, rate(outcome, thresholds), variations, left_out)


_Played = tuple[Tally, dict[str, tuple[Tally, dict[str, Interval]]]]


def _exactly(game: Game, varied: dict[str, Scenario]) -> _Played:
    from worldwalker_sim.engine.exact import TooLarge, exact

    tally, played = exact(game), {}
    for label, scenario in varied.items():
        try:
            theirs = exact(scenario.game())
        except TooLarge:
            continue
        played[label] = (
            theirs,
            {name: intervals.certain(theirs.measure(name) - tally.measure(name)) for name in MEASURES},
        )
    return tally, played


def _by_simulation(scenario: Scenario, game: Game, varied: dict[str, Scenario], effort: Effort) -> _Played:
    with Pool(effort.workers) as pool:
        run = _PairedRun(
            pool, scenario, {label: _Pairing(other) for label, other in varied.items()}, effort, fight_cost(game)
        )
        tally = play_to(effort, run.play)
    return tally, {label: pairing.summary() for label, pairing in run.pairings.items()}


@dataclass
class _Pairing:
    """One what-if, with the fights in which each measure came true only there, or only in the original."""

    scenario: Scenario
    tally: Tally | None = None
    gained: np.ndarray = field(default_factory=lambda: np.zeros(len(MEASURES), np.int64))
    lost: np.ndarray = field(default_factory=lambda: np.zeros(len(MEASURES), np.int64))

    def add(self, tally: Tally, happened: np.ndarray, originally: np.ndarray) -> None:
        self.tally = self.tally + tally if self.tally else tally
        self.gained += (happened & ~originally).sum(axis=1)
        self.lost += (originally & ~happened).sum(axis=1)

    def summary(self) -> tuple[Tally, dict[str, Interval]]:
        assert self.tally
        counts = zip(MEASURES, self.gained, self.lost, strict=True)
        return self.tally, {name: intervals.paired(up, down, self.tally.fights) for name, up, down in counts}


@dataclass
class _PairedRun:
    pool: Pool
    scenario: Scenario
    pairings: dict[str, _Pairing]
    effort: Effort
    fight_cost: int

    def play(self, start: int, stop: int) -> Tally:
        paired_to = min(stop, WHAT_IF_FIGHTS) if self.effort.fights else stop
        paired_to = paired_to if self.pairings else start
        tallies = []
        for first in range(start, paired_to, _STRETCH):
            with progress.part(first - start, stop - start):
                tallies.append(self._play_paired(first, min(paired_to, first + _STRETCH)))
        if paired_to < stop:
            with progress.part(paired_to - start, stop - start):
                tallies.append(self.pool.tally(self.scenario.game, self.effort.seed, paired_to, stop, self.fight_cost))
        return sum(tallies[1:], tallies[0])

    def _play_paired(self, start: int, stop: int) -> Tally:
        scenarios = [self.scenario, *(pairing.scenario for pairing in self.pairings.values())]
        ranges = spans(start, stop, -(-self.pool.workers // len(scenarios)), self.fight_cost)
        units = [Unit(one.game, self.effort.seed, *span, keep=True) for span in ranges for one in scenarios]
        results = {}
        for index, result in self.pool.run(partial(_marked, unit) for unit in units):
            results[index] = result
            progress.report((stop - start) * len(results) / len(units), stop - start)
        tallies = []
        for first in range(0, len(units), len(scenarios)):
            tally, originally = results[first]
            tallies.append(tally)
            for offset, pairing in enumerate(self.pairings.values(), 1):
                pairing.add(*results[first + offset], originally)
        return sum(tallies[1:], tallies[0])


def _marked(unit: Unit) -> tuple[Tally, np.ndarray]:
    """A unit's tally, and what happened in each of its fights."""
    tally = unit()
    assert tally.kept
    return replace(tally, kept=None), tally.kept.happened
