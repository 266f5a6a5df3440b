"""The strongest builds against some foes, with figures from dice that had no part in picking them."""

from collections.abc import Sequence
from dataclasses import dataclass

from worldwalker_sim.analysis.balance.baseline import Baseline
from worldwalker_sim.analysis.balance.builds.budget import read_budget
from worldwalker_sim.analysis.balance.builds.contest import BuildContest, Opposition
from worldwalker_sim.analysis.balance.builds.parts import Anatomy, anatomies
from worldwalker_sim.analysis.balance.builds.space import Build, BuildSpace
from worldwalker_sim.analysis.balance.builds.strongest import Shortlist, chosen, shortlist
from worldwalker_sim.analysis.balance.estimates import Sample, mean
from worldwalker_sim.analysis.balance.pricing import paired
from worldwalker_sim.analysis.balance.runner import Method, Runner, question_of
from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.engine import progress
from worldwalker_sim.scenario.model import Scenario

OFFERED = 4
#: In percentage points. Builds are often close, and their order should not be luck's.
PRECISION = 0.5


@dataclass(frozen=True)
class FoundBuild:
    build: Build
    win: Interval
    #: Against each opponent.
    fights: Sequence[Scenario]
    wins: Sequence[Interval]
    #: Against the tougher foes, if there are any. Its parts are then priced against those too.
    win_if_tougher: Interval | None
    anatomy: Anatomy
    sample: Sample


@dataclass(frozen=True)
class Optimum:
    baseline: Baseline
    space: BuildSpace
    listed: Shortlist
    #: Best first.
    builds: Sequence[FoundBuild]
    as_written: Interval
    method: Method

    @property
    def strongest(self) -> FoundBuild:
        """Where all win nearly always, the tougher foes decide."""
        return max(self.builds, key=lambda each: (each.win_if_tougher or each.win).value)


def contest_for(runner: Runner, baseline: Baseline) -> BuildContest:
    fights, name = baseline.fights, baseline.character
    space = BuildSpace(baseline.scenario, name, read_budget(baseline.scenario, name))
    return BuildContest(runner, space, Opposition(fights, [1 / len(fights)] * len(fights)), "search")


def optimize(runner: Runner, baseline: Baseline) -> Optimum:
    contest = contest_for(runner, baseline)
    listed = shortlist(contest, OFFERED)
    builds, precision = chosen(listed, OFFERED), runner.effort.precision or PRECISION
    # With no luck of its own, a fight has the dice that `duel` would give it.
    asked, ranking = contest.rehearsed(""), listed.search.contest.rehearsed("")
    written = mean(paired(fight, baseline.character) for fight in baseline.fights)
    with progress.stage("confirming the best builds"):
        own, *samples = runner.settle([question_of(written, len(written)), *map(asked.question, builds)], precision)
        tougher = runner.settle(list(map(ranking.question, builds)), precision)
    with progress.stage("pricing their parts"):
        parts = anatomies(ranking, builds)
    found = [
        FoundBuild(
            build,
            sample.mixed(asked.mix(build)),
            [cell.scenario for cell in asked.cells(build)],
            [sample.chance(cell) for cell in asked.cells(build)],
            tough.mixed(ranking.mix(build)) if listed.steps else None,
            anatomy,
            sample,
        )
        for build, sample, tough, anatomy in zip(builds, samples, tougher, parts, strict=True)
    ]
    found.sort(key=lambda each: (-round(each.win.value, 9), -(each.win_if_tougher or each.win).value))
    return Optimum(baseline, contest.space, listed, found, own.mixed(written), runner.method(samples, precision))
