"""Putting claims to the test. A claim gets more fights only while it is undecided."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from worldwalker_sim.analysis.balance.amounts import FAIL, PASS, POINTS, UNDECIDED
from worldwalker_sim.analysis.balance.builds.optimize import OFFERED, contest_for
from worldwalker_sim.analysis.balance.builds.space import Build
from worldwalker_sim.analysis.balance.builds.strongest import chosen, shortlist
from worldwalker_sim.analysis.balance.claims import Claim, read_claims
from worldwalker_sim.analysis.balance.estimates import Mix, Sample, less
from worldwalker_sim.analysis.balance.pricing import price
from worldwalker_sim.analysis.balance.runner import DEFAULT_PRECISION, Method, Runner, chances, question_of
from worldwalker_sim.analysis.intervals import Interval, certain, z_for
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
    #: That which `option` describes, in a claim about builds.
    build: Build | None = None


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
    play_first_looks(runner, claims := read_claims(scenario))
    checked = [tested(runner, claim) for claim in claims]
    return Check(scenario, checked, method_of(runner, checked))


def method_of(runner: Runner, checked: Sequence[CheckedClaim]) -> Method:
    samples = (next((each.sample for each in claim.evidence if each.sample), None) for claim in checked)
    return runner.method(samples, _looks(runner)[-1])


def _looks(runner: Runner) -> list[float]:
    """The precisions at which a claim is judged, until it is decided."""
    last = runner.effort.precision or LAST_PRECISION
    halvings = 0 if runner.effort.fights else max(0, int(math.log2(DEFAULT_PRECISION / last)))
    return [last * 2**halving for halving in range(halvings, -1, -1)]


def play_first_looks(runner: Runner, claims: Iterable[Claim]) -> None:
    """Of those about one cell. Asked together, they keep every worker busy."""
    runner.settle([chances(claim.cell, [claim.measure]) for claim in claims if claim.cell], _looks(runner)[0])


def tested(runner: Runner, claim: Claim, suspects: Sequence[Build] | None = None) -> CheckedClaim:
    """For a claim about builds, any `suspects` are tried in place of a search."""
    looks, builds = _looks(runner), _builds(runner, claim, suspects)
    options = [""] if claim.cell else [*builds, *(name for name, each in claim.options.items() if each.trial)]
    options = [] if claim.rival and not claim.rival.trial else options
    untried = (
        [claim.rival.name] if claim.rival and not options else [name for name in claim.options if name not in options]
    )
    found = {name: Evidence(name, _UNKNOWN, UNDECIDED, None) for name in untried}
    z = z_for(len(looks) * len(options))
    for precision in looks if options else ():
        if builds:
            figures = _mixes(runner, [builds[option][1] for option in options], precision, z)
        else:
            figures = _figures(runner, claim, options, precision, z)
        for option, (figure, sample) in zip(options, figures, strict=True):
            build = builds[option][0] if builds else None
            found[option] = Evidence(option, figure, claim.range.judge(figure), sample, build)
        options = [option for option in options if found[option].verdict == UNDECIDED]
        if not options or any(each.verdict == FAIL for each in found.values()):
            break

    def telling(each: Evidence) -> tuple[int, bool, float]:
        value, bounds = max(-1e9, min(1e9, each.figure.value)), claim.range
        margin = min(value - bounds.low, bounds.high - value)
        return (FAIL, UNDECIDED, PASS).index(each.verdict), each.sample is not None, margin

    return CheckedClaim(claim, sorted(found.values(), key=telling))


def _builds(runner: Runner, claim: Claim, suspects: Sequence[Build] | None) -> dict[str, tuple[Build, Mix]]:
    """Those that `optimize` finds, by their descriptions. A claim with a lower bound is about the best alone."""
    if not claim.builds:
        return {}
    contest = contest_for(runner, claim.builds)
    if suspects is None:
        suspects = chosen(shortlist(contest, OFFERED), OFFERED)[: OFFERED if math.isinf(claim.range.low) else 1]
    asked = contest.rehearsed("")
    return {contest.space.described(each): (each, asked.mix(each)) for each in suspects if contest.space.fits(each)}


def _mixes(runner: Runner, mixes: Sequence[Mix], precision: float, z: float) -> list[tuple[Interval, Sample]]:
    samples = runner.settle(list(map(question_of, mixes)), precision)
    return [(sample.mixed(mix, z), sample) for mix, sample in zip(mixes, samples, strict=True)]


def _figures(
    runner: Runner, claim: Claim, options: Sequence[str], precision: float, z: float
) -> list[tuple[Interval, Sample]]:
    if claim.cell:
        [sample] = runner.settle([chances(claim.cell, [claim.measure])], precision)
        return [(sample.figure(claim.cell, claim.measure, z), sample)]
    trials = [trial for option in options if (trial := claim.options[option].trial)]
    rival = claim.rival.trial if claim.rival else None
    if claim.range.unit == POINTS and rival:
        return _mixes(runner, [less(trial.change, rival.change) for trial in trials], precision, z)
    if claim.range.unit == POINTS:
        samples = runner.settle([trial.question for trial in trials], precision)
        return [(sample.mixed(trial.change, z), sample) for trial, sample in zip(trials, samples, strict=True)]
    prices = price(runner, [*trials, *filter(None, [rival])], precision, z)
    other = (prices.pop().steps or _UNKNOWN) if rival else certain(0)
    return [(_less(each.steps or _UNKNOWN, other), each.sample) for each in prices]


def _less(steps: Interval, other: Interval) -> Interval:
    """Each bound is the worst that the two allow, since either may be known only to lie past the ladder's end."""
    return Interval(steps.value - other.value, steps.low - other.high, steps.high - other.low)
