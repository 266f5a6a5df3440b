"""Builds against each other, one to one, and the mixture of them that none beats."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

import numpy as np

from worldwalker_sim.analysis import intervals
from worldwalker_sim.analysis.balance.baseline import lined_up
from worldwalker_sim.analysis.balance.builds.contest import BuildContest, Opposition
from worldwalker_sim.analysis.balance.builds.space import Build, BuildSpace
from worldwalker_sim.analysis.balance.cells import Cell
from worldwalker_sim.analysis.balance.estimates import Sample
from worldwalker_sim.analysis.balance.runner import Runner, chances
from worldwalker_sim.analysis.intervals import Interval, Z
from worldwalker_sim.analysis.rehearsal import RehearsalRequest
from worldwalker_sim.analysis.rehearsal.mixing import maximin
from worldwalker_sim.scenario.model import Scenario

#: Builds and their shares, the largest first.
Shares = Mapping[Build, float]
_LEAST_SHARE = 0.02


class Duels:
    """On even terms: whatever in the scenario favors one side is left out."""

    def __init__(self, space: BuildSpace) -> None:
        self.space, name = space, space.character
        self._rival = f"{name[:40]}'s rival"
        edits = {("characters", self._rival): space.scenario.written(("characters", name))}
        even = space.scenario.changed(edits | {(key,): None for key in space.scenario.ruleset.one_sided_keys})
        self._duel = lined_up(even, name, self._rival)

    def against(self, rival: Build) -> Scenario:
        return self._duel.changed({("characters", self._rival): self.space.sheet(rival)})

    def between(self, build: Build, rival: Build) -> Scenario:
        return self.against(rival).changed({("characters", self.space.character): self.space.sheet(build)})

    def contest(self, runner: Runner, shares: Shares) -> BuildContest:
        opposition = Opposition(list(map(self.against, shares)), list(shares.values()), halves_draws=True)
        return BuildContest(runner, self.space, opposition, "search")


class Matchups:
    """A build's score is its wins and half of the fights that nobody wins. Each pair is played once."""

    def __init__(self, runner: Runner, duels: Duels, luck: str, rehearses: bool) -> None:
        self._runner, self._duels, self._luck, self._rehearses = runner, duels, luck, rehearses
        self.played: dict[tuple[Build, Build], tuple[Cell, Sample]] = {}

    def play(self, builds: Iterable[Build], rivals: Sequence[Build]) -> None:
        pairs = {(min(each, rival), max(each, rival)): None for each in builds for rival in rivals if each != rival}
        fights = {pair: self._duels.between(*pair) for pair in pairs if pair not in self.played}
        cells = [
            Cell(fight, luck=self._luck, shortcut=RehearsalRequest(fight, searches=self._rehearses))
            for fight in fights.values()
        ]
        samples = self._runner.settle([chances(cell, ("win", "loss")) for cell in cells])
        self.played |= zip(fights, zip(cells, samples, strict=True), strict=True)

    def has_met(self, build: Build, rivals: Iterable[Build]) -> bool:
        return all((min(build, rival), max(build, rival)) in self.played for rival in rivals)

    def score(self, build: Build, rival: Build, z: float = Z) -> Interval:
        if build == rival:
            return intervals.certain(0.5)
        cell, sample = self.played[min(build, rival), max(build, rival)]
        won, lost = (sample.chance(cell, name).value for name in ("win", "loss")[:: 1 if build < rival else -1])
        # Half points vary less than whole ones, so this interval errs wide.
        return intervals.chance((1 + won - lost) / 2 * (sample.fights or 1), sample.fights or 1, sample.exact, z)

    def against_all(self, build: Build, shares: Shares) -> Interval:
        scores = [self.score(build, rival) for rival in shares]
        return Interval(*(np.array(list(shares.values())) @ np.array(scores)).tolist())

    def mixture(self, builds: Sequence[Build]) -> Shares:
        """The shares against which none of these builds scores over half."""
        self.play(builds, builds)
        payoffs = np.full((len(builds), len(builds)), 0.5)
        for (row, build), (column, rival) in combinations(enumerate(builds), 2):
            payoffs[row, column] = self.score(build, rival).value
            payoffs[column, row] = 1 - payoffs[row, column]
        shares = {build: share for build, share in zip(builds, maximin(payoffs), strict=True) if share >= _LEAST_SHARE}
        return {build: shares[build] / sum(shares.values()) for build in sorted(shares, key=lambda each: -shares[each])}
