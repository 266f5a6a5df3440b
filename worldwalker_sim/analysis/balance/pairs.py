"""Which two options come to more, or less, than their parts.

Parts are taken to multiply the odds of winning. Adding their points would make any two strong options look as if
they clashed, merely because a chance cannot pass 100%.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from worldwalker_sim.analysis.balance.baseline import Baseline
from worldwalker_sim.analysis.balance.compare import NOT_APPLICABLE, NOT_TRIED, Candidate, candidates, kinds, verdict
from worldwalker_sim.analysis.balance.estimates import ROUNDING, Mix, Sample, blend, less, mean
from worldwalker_sim.analysis.balance.firing import NEVER_FIRED, fired_in
from worldwalker_sim.analysis.balance.pricing import edited, paired
from worldwalker_sim.analysis.balance.runner import Method, Question, Runner
from worldwalker_sim.analysis.intervals import Interval, Z, z_for
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.options import Option
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import listed

MORE, LESS, ADDS_UP = "more than their parts", "less than their parts", "just their parts"
#: How many options are paired when the user names none, and at most.
STRONGEST, MOST_OPTIONS = 8, 40


@dataclass(frozen=True)
class Combinations:
    """The four ways to have two options."""

    neither: Mix
    first: Mix
    second: Mix
    both: Mix
    setting: str

    def synergy(self, sample: Sample, z: float = Z) -> Interval:
        """The win chance with both, less what the parts predict. Its interval is by the delta method."""
        edge = 0.5 / sample.fights if sample.fights else 1e-12
        parts = [
            (sign, mix, min(1 - edge, max(edge, sample.mixed(mix).value)))
            for sign, mix in ((1, self.first), (1, self.second), (-1, self.neither))
        ]
        predicted = 1 / (1 + math.exp(-sum(sign * math.log(win / (1 - win)) for sign, _, win in parts)))
        slopes = [(-sign * predicted * (1 - predicted) / (win * (1 - win)), mix) for sign, mix, win in parts]
        arm = sample.mixed(blend((1, self.both), *slopes), z).half_width
        value = sample.mixed(self.both).value - predicted
        value = 0.0 if abs(value) < ROUNDING else value
        return Interval(value, max(-1.0, value - arm), min(1.0, value + arm))

    def gain(self, sample: Sample, mix: Mix) -> Interval:
        return sample.mixed(less(mix, self.neither))

    def width(self, sample: Sample) -> float:
        return max(self.gain(sample, self.both).half_width, self.synergy(sample).half_width)

    @property
    def question(self) -> Question:
        return Question([*self.neither, *self.first, *self.second, *self.both], self.width, opponents=len(self.neither))


@dataclass(frozen=True)
class Pair:
    first: str
    second: str
    verdict: str = NOT_APPLICABLE
    combinations: Combinations | None = None
    sample: Sample | None = None
    note: str = ""


@dataclass(frozen=True)
class Pairs:
    baseline: Baseline
    what: str
    names: Sequence[str]
    #: True if the names are the strongest alone, rather than the user's.
    picked: bool
    rows: Sequence[Pair]
    method: Method


def pairs(runner: Runner, baseline: Baseline, what: str, only: Sequence[str] = ()) -> Pairs:
    every = kinds(baseline.scenario)
    if not every[what].combines:
        fitting = listed(name for name, kind in every.items() if kind.combines) or "nothing in this game"
        raise Refusal(f"A character cannot have two of the {what} at once. --pairs is for {fitting}.")
    ready = candidates(baseline, what, only)
    names = [each.name for each in ready]
    if is_picked := not only and len(names) > STRONGEST:
        trials = {each.name: each.trial for each in ready if each.trial and not each.setting}
        samples = runner.settle([trial.question for trial in trials.values()])
        gains = {name: at.mixed(trials[name].change).value for name, at in zip(trials, samples, strict=True)}
        names = sorted(gains, key=lambda name: -gains[name])[:STRONGEST]
    if not 2 <= len(names) <= MOST_OPTIONS:
        raise Refusal(f"--pairs takes from 2 to {MOST_OPTIONS} options, not {len(names)}. Name them with --only.")

    # Fresh dice, so that the luck which got an option picked does not flatter it here.
    by_name = {each.name: each for each in ready}
    found = {
        two: _combinations(baseline, what, [by_name[name] for name in two], "pairs" * is_picked)
        for two in combinations(names, 2)
    }
    priced = {two: each for two, each in found.items() if isinstance(each, Combinations)}
    samples, z = runner.settle([each.question for each in priced.values()]), z_for(len(priced))
    played = sorted(zip(priced.items(), samples, strict=True), key=lambda row: -row[0][1].synergy(row[1]).value)
    rows = [Pair(*two, verdict(each.synergy(at, z), MORE, LESS, ADDS_UP), each, at) for (two, each), at in played]
    rows += [unfit for unfit in found.values() if isinstance(unfit, Pair)]
    return Pairs(baseline, what, names, is_picked, rows, runner.method(samples))


class _Incompatible(Exception):
    """The verdict on two options that cannot be tried together, and why."""


def _combinations(baseline: Baseline, what: str, two: Sequence[Candidate], luck: str) -> Combinations | Pair:
    """A `Pair` without figures if they cannot be priced."""

    def option(fight: Scenario, wanted: Candidate) -> Option:
        offered = baseline.options.of_kind(what, fight, baseline.character, [wanted.name])[0]
        if wanted.moved_to is not None and offered.elsewhere:
            offered = offered.elsewhere[wanted.moved_to]()
        if reason := offered.not_tried or offered.not_applicable:
            raise _Incompatible(NOT_TRIED if offered.not_tried else NOT_APPLICABLE, f"{wanted.name}: {reason}")
        return offered

    def having(fight: Scenario, wanted: Candidate) -> Scenario:
        offered = option(fight, wanted)
        if offered.setting and offered.setting.scenario.stated != fight.stated:
            raise _Incompatible(NOT_APPLICABLE, "they need different settings")
        return edited(fight, offered.edits)

    by_opponent, settings, unfit, idle = [], {}, (NOT_APPLICABLE, ""), list(two)
    for fight in baseline.fights:
        try:
            for each in two:
                if setting := option(fight, each).setting:
                    fight, settings[setting.name] = setting.scenario, True
            for each in two:
                fight = edited(fight, option(fight, each).without)
            alone = [having(fight, each) for each in two]
            both = having(alone[0], two[1])
            for each, own in zip(two, alone, strict=True):
                if each in idle and any(fired_in(at, option(fight, each)) for at in (own, both)):
                    idle.remove(each)
            by_opponent.append([paired(at, baseline.character, luck) for at in (fight, *alone, both)])
        except _Incompatible as error:
            unfit = error.args
    if by_opponent and idle:
        unfit = NOT_TRIED, f"{listed(each.name for each in idle)} {NEVER_FIRED}"
    if not by_opponent or idle:
        return Pair(two[0].name, two[1].name, unfit[0], note=unfit[1])
    neither, one, other, together = map(mean, zip(*by_opponent, strict=True))
    return Combinations(neither, one, other, together, ", ".join(settings))
