"""Putting claims to the test. A claim gets more fights only while it is undecided."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from worldwalker_sim.analysis.balance.amounts import FAIL, PASS, POINTS, UNDECIDED
from worldwalker_sim.analysis.balance.claims import Claim, read_claims
from worldwalker_sim.analysis.balance.estimates import Sample
from worldwalker_sim.analysis.balance.pricing import price
from worldwalker_sim.analysis.balance.runner import DEFAULT_PRECISION, Method, Runner, chances
from worldwalker_sim.analysis.intervals import Interval, z_for
from worldwalker_sim.scenario.model import Scenario

#: In percentage points: how far an undecided claim is pursued, unless the user says.
LAST_PRECISION = 0.25
_UNKNOWN = Interval(math.nan, -math.inf, math.inf)


@dataclass(frozen=True)
class Evidence:
    """One figure that a claim rests on. Its interval allows for repeated looks and the claim's other figures."""

    option: str
    figure: Interval
    verdict: str
    #: None for an option that was not tried, which leaves its claim undecided.
    sample: Sample | None


@dataclass(frozen=True)
class CheckedClaim:
    claim: Claim
    #: The most telling first: a failure, then what was not tried, then a doubt, and of each the furthest out.
    evidence: Sequence[Evidence]

    @property
    def verdict(self) -> str:
        return self.evidence[0].verdict


@dataclass(frozen=True)
class Check:
    scenario: Scenario
    claims: Sequence[CheckedClaim]
    method: Method


def check(runner: Runner, scenario: Scenario) -> Check:
    claims = read_claims(scenario)
    last = runner.effort.precision or LAST_PRECISION
    halvings = 0 if runner.effort.fights else max(0, int(math.log2(DEFAULT_PRECISION / last)))
    looks = [last * 2**halving for halving in range(halvings, -1, -1)]
    checked = [_test(runner, claim, looks) for claim in claims]
    samples = (next((each.sample for each in claim.evidence if each.sample), None) for claim in checked)
    return Check(scenario, checked, runner.method(samples, last))


def _test(runner: Runner, claim: Claim, looks: Sequence[float]) -> CheckedClaim:
    options = [""] if claim.cell else [name for name, each in claim.options.items() if each.trial]
    found = {name: Evidence(name, _UNKNOWN, UNDECIDED, None) for name in claim.options if name not in options}
    z = z_for(len(looks) * len(options))
    for precision in looks if options else ():
        for option, (figure, sample) in zip(options, _figures(runner, claim, options, precision, z), strict=True):
            found[option] = Evidence(option, figure, claim.range.judge(figure), sample)
        options = [option for option in options if found[option].verdict == UNDECIDED]
        if not options or any(each.verdict == FAIL for each in found.values()):
            break

    def telling(each: Evidence) -> tuple[int, bool, float]:
        value, bounds = max(-1e9, min(1e9, each.figure.value)), claim.range
        margin = min(value - bounds.low, bounds.high - value)
        return (FAIL, UNDECIDED, PASS).index(each.verdict), each.sample is not None, margin

    return CheckedClaim(claim, sorted(found.values(), key=telling))


def _figures(
    runner: Runner, claim: Claim, options: Sequence[str], precision: float, z: float
) -> list[tuple[Interval, Sample]]:
    if claim.cell:
        [sample] = runner.settle([chances(claim.cell, [claim.measure])], precision)
        return [(sample.chance(claim.cell, claim.measure, z), sample)]
    trials = [trial for option in options if (trial := claim.options[option].trial)]
    if claim.range.unit == POINTS:
        samples = runner.settle([trial.question for trial in trials], precision)
        return [(sample.mixed(trial.change, z), sample) for trial, sample in zip(trials, samples, strict=True)]
    return [(each.steps or _UNKNOWN, each.sample) for each in price(runner, trials, precision, z)]
