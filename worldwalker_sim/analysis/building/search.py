"""The search. It plays the line-ups that look likeliest, learns from each, and stops when three unlike ones fit.

What it plays depends on the fights alone, so the answer is the same on any machine and any number of workers.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from random import Random

import numpy as np
from numpy import ndarray

from worldwalker_sim.analysis.building import trials
from worldwalker_sim.analysis.building.creatures import creatures
from worldwalker_sim.analysis.building.forecast import Forecast, LineupResult
from worldwalker_sim.analysis.building.goal import BuildTarget, probit
from worldwalker_sim.analysis.building.limits import BuildLimits
from worldwalker_sim.analysis.building.lineups import BAND, LED, LONE, MIXED, MOB, lineups
from worldwalker_sim.analysis.building.party import Party
from worldwalker_sim.analysis.building.pressure import Pressure
from worldwalker_sim.analysis.deadliness import MEASURES, Rating, rate, thresholds_of
from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.analysis.outcome import Outcome
from worldwalker_sim.engine import progress
from worldwalker_sim.engine.pool import Pool
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario import limits as scenario_limits
from worldwalker_sim.scenario.model import Scenario

OFFERED = 3
#: Fewer could not show that a chance is under 1%.
FEWEST_FIGHTS = 2_000
_MOST_TRIALS, _MOST_CANDIDATES = 44, 5_000
#: A line-up with a lesser chance of fitting is not worth a trial.
_LEAST_PROSPECT = 0.01
_PATIENCE = 12
_STYLES = {LONE: 1.4, LED: 1.2, MOB: 1.1, MIXED: 0.7, BAND: 0.6}
#: Past this many foes, only every second or fourth number is tried.
_EVERY_NUMBER = 12


@dataclass(frozen=True)
class Offer:
    style: str
    counts: dict[str, int]
    outcome: Outcome
    rating: Rating
    fits: bool


@dataclass(frozen=True)
class Built:
    party: Party
    limits: BuildLimits
    #: Those that fit, best first; or if none does, the nearest.
    offers: Sequence[Offer]
    creatures: Sequence[str]
    #: The most foes that were considered, and how many line-ups were played.
    most: int
    played: int
    seed: int


def build(scenario: Scenario, limits: BuildLimits, asked: Sequence[str], effort: Effort) -> Built:
    effort = replace(effort, fights=effort.fights and max(effort.fights, FEWEST_FIGHTS))
    with Pool(effort.workers) as pool:
        return _BuildSearch(Party(scenario), limits, asked, effort, pool).finished()


def _sizes(party: Party, limits: BuildLimits, creature: str) -> list[int]:
    """The numbers of foes to choose, besides those whom the objective keeps."""
    kept, others = party.kept_counts.total(), sum(member.side != 1 for member in party.scenario.members)
    if limits.most is not None and limits.most < kept:
        raise Refusal(f"--count: the objective names {kept} foes, who are in every line-up.")
    least = max(limits.least - kept, 0)
    most = limits.most - kept if limits.most else max(scenario_limits.REHEARSING - others - kept, least + 8)
    room = party.room_for(creature, most) if most else 0
    if room < least:
        where = "the map has starting squares" if party.scenario.formations[0].map else "a fight has room"
        raise Refusal(f"--count: {where} for only {room + kept} foes.")
    return [
        n
        for n in range(least, room + 1)
        if n in (least, room) or not n % (1 if n <= _EVERY_NUMBER else 2 if n <= 2 * _EVERY_NUMBER else 4)
    ]


class _BuildSearch:
    def __init__(self, party: Party, limits: BuildLimits, asked: Sequence[str], effort: Effort, pool: Pool) -> None:
        self.party, self.effort, self.pool = party, effort, pool
        self.goal = BuildTarget(limits, thresholds_of(party.scenario))
        self.creatures, cast = creatures(party, asked)
        names, ours = [each.name for each in self.creatures], [member.character for member in party.members]
        pressure = Pressure(ruleset_of(cast).gm_aids.pace(cast), ours, names, party.kept_counts)
        self.sizes = _sizes(party, limits, names[0])
        every = lineups(self.creatures, pressure.strengths, len(ours), self.sizes, Random(effort.seed))
        forecast = partial(Forecast, pressure=pressure, party=len(ours), kept=party.kept_counts.total())
        # A crowd is slow at the table too.
        crowds = np.maximum([lineup.size - 2 * len(ours) - 2 for lineup in every], 0)
        appeal = np.array([each.appeal * _STYLES[each.style] for each in every]) / (1 + crowds / 4)
        if len(every) > _MOST_CANDIDATES:
            nearness = np.exp(-(np.maximum(self.goal.miss(forecast(every).after([])[0]), 0) ** 2) / 8)
            best = np.argsort(-appeal * nearness, kind="stable")[:_MOST_CANDIDATES]
            every, appeal = [every[at] for at in best], appeal[best]
        self.lineups, self.appeal, self.forecast = every, appeal, forecast(every)
        self.readings: dict[int, LineupResult] = {}
        self.tried: set[int] = set()
        self.offers: dict[int, Offer] = {}
        #: Those that have more of everything than one that was too grave, or less than one that was too mild.
        self.ruled_out = np.zeros(len(every), bool)
        self.scenario: Callable[[int], Scenario] = cache(lambda number: party.against(self._counts(number)))

    def finished(self) -> Built:
        while len(fitting := self._fitting()) < OFFERED and len(self.tried) < _MOST_TRIALS:
            prospects = self.goal.prospects(*self.forecast.after(list(self.readings.values())))
            picks = self._picks(
                prospects * (prospects > _LEAST_PROSPECT) * ~self.ruled_out, fitting, max(OFFERED - len(fitting), 2)
            )
            if not picks:
                break
            self._try(picks, self.goal)
        offers = [self.offers[number] for number in self._fitting() or self._nearest()]
        names, most = [each.name for each in self.creatures], self.sizes[-1] + self.party.kept_counts.total()
        return Built(self.party, self.goal.limits, offers, names, most, len(self.readings), self.effort.seed)

    def _counts(self, number: int) -> dict[str, int]:
        return {self.creatures[kind].name: count for kind, count in self.lineups[number].groups}

    def _miss(self, number: int) -> float:
        outcome = self.offers[number].outcome
        miss = self.goal.miss(probit(np.array([outcome.measure(name).value for name in MEASURES])))
        return max(float(miss), -0.3) + 3 * outcome.measure("stalemate").value

    def _fitting(self) -> list[int]:
        """Those furthest from an edge first, and none that is like an earlier one."""
        return self._unlike(sorted((number for number, offer in self.offers.items() if offer.fits), key=self._miss))

    def _nearest(self) -> list[int]:
        """Those that are offered have been played to the end, like any other."""
        means, _ = self.forecast.after(list(self.readings.values()))
        nearness = np.exp(-4 * np.maximum(self.goal.miss(means), 0).clip(max=100))
        self.tried, self.appeal = set(self.offers), self.appeal**0.2
        self._try(self._picks(nearness, [], OFFERED), None)
        return self._fitting() or self._unlike(sorted(self.offers, key=self._miss))[:OFFERED]

    def _unlike(self, numbers: Sequence[int]) -> list[int]:
        found: list[int] = []
        for number in numbers:
            found += [number] * all(self.lineups[number].unlikeness(self.lineups[other]) for other in found)
        return found

    def _picks(self, prospects: ndarray, beside: Sequence[int], count: int) -> list[int]:
        """The best, each as unlike those before it as can be."""
        # The longer it takes, the more a good prospect counts against a good idea.
        choosiness = 1 / (1 + len(self.tried) / _PATIENCE)
        scores = prospects * self.appeal**choosiness
        scores[[*self.tried]] = 0
        picks: list[int] = []
        for turn in range(len(beside) + count):
            if turn >= len(beside) and not scores.any():
                break
            picks.append(beside[turn] if turn < len(beside) else int(scores.argmax()))
            scores *= np.array([self.lineups[picks[-1]].unlikeness(each) for each in self.lineups]) ** choosiness
        return picks[len(beside) :]

    def _try(self, picks: Sequence[int], goal: BuildTarget | None) -> None:
        self.tried.update(picks)
        # The largest first, so that the workers end together.
        picks = sorted(picks, key=lambda number: -self.lineups[number].size)
        tasks = [partial(trials.trial, number, self.scenario(number), self.effort, goal) for number in picks]
        done: dict[int, trials.LineupTrial] = {}
        for at, trial in self.pool.run(tasks):
            done[at] = trial
            progress.report(len(self.readings) + len(done), None, "line-ups played")
        for _, trial in sorted(done.items()):
            self._note(trial)

    def _note(self, trial: trials.LineupTrial) -> None:
        number = trial.reading.lineup
        self.readings[number] = trial.reading
        lineup, (short, over) = self.lineups[number], self.goal.short_and_over(probit(np.array(trial.reading.chances)))
        if (short > 0) != (over > 0):
            self.ruled_out |= [lineup.includes(each) if short > 0 else each.includes(lineup) for each in self.lineups]
        if trial.stalemate > 0.1:
            self.appeal *= [0.2 if lineup.kinds <= each.kinds else 1 for each in self.lineups]
        if trial.tally:
            scenario = self.scenario(number).following(trial.plans)
            outcome = Outcome(scenario, scenario.game(), trial.tally, self.effort.seed)
            rating, style = rate(outcome.measure, self.goal.thresholds), self.lineups[number].style
            if self.party.kept:
                style = LED if lineup.groups else LONE if self.party.kept_counts.total() == 1 else BAND
            self.offers[number] = Offer(style, self._counts(number), outcome, rating, self.goal.is_met(outcome))
