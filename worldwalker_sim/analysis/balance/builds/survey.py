"""Finding the abilities that are worth a place in a build, alone or only in company.

There are thousands of pairs, but most abilities do next to nothing alone. Those are tried a dozen at a time, whatever
the budget allows, in groups that bring every two together. A group that does far better than its members is then taken
apart to find the cause (group testing).
"""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import combinations, count
from typing import NamedTuple

from worldwalker_sim.analysis.balance.builds.contest import BuildContest
from worldwalker_sim.analysis.balance.builds.search import Reach
from worldwalker_sim.analysis.balance.builds.space import Build, Package

#: In log odds: what an ability changes at least if it is to be tried apart, and what a group must add beyond its parts.
_TELLING, _SURPRISING = 0.15, 0.3
_GROUP, _MOST_TAKEN_APART = 12, 6


class Findings(NamedTuple):
    #: The most promising: some that go together, and some alone.
    packages: list[Package]
    #: Builds in which some did well.
    seeds: list[Build]
    #: Abilities that changed no fight by themselves.
    idle: set[str]


class _Trial(NamedTuple):
    """Some abilities, laid on a build."""

    build: Build
    group: tuple[Package, ...]

    @property
    def whole(self) -> Build:
        return self.build.having([*self.build.abilities, *(name for package in self.group for name in package)])


def survey(contest: BuildContest, frames: Sequence[Build], reach: Reach) -> Findings:
    """`frames` are good builds without abilities, the best first, each with another way of attacking."""
    space, fights = contest.space, reach.heats[0]
    alone = [frame.having(package) for frame in frames for package in space.packages]
    contest.scores([*frames, *alone], fights)
    # Groups are slow to play, so each meets one opponent. An even fight shows the most.
    singly = [contest.against([fight]) for fight in contest.opposition.fights]
    singly.sort(key=lambda each: abs(each.scores(frames[:1], fights)[frames[0]].win - 0.5))
    first = _GroupTests(singly[0], frames[0], reach)
    found = [*first.among_the_quiet(seed=0), *first.beside_the_telling()]
    if reach.is_thorough:
        # A third member may spoil what two do, so each pair meets again in other company, and in another fight.
        found += _GroupTests(singly[:2][-1], frames[-1], reach).among_the_quiet(seed=1)
        found += first.with_other_gear_and_traits()
    gains = [_gains(contest, frame, fights) for frame in frames]
    best = {package: max(each[package] for each in gains) for package in space.packages}
    useful = [package for package in sorted(best, key=lambda each: -best[each]) if best[package] > 0]
    fitting = list(contest.scores(filter(space.fits, found), reach.heats[1]))
    joint = list(dict.fromkeys(build.abilities for build in fitting))[: reach.packages // 3]
    packages = list(dict.fromkeys([*joint, *useful[: reach.packages]]))
    return Findings(packages, [*frames, *fitting, *filter(space.fits, alone)], idle_abilities(contest, frames, fights))


def idle_abilities(contest: BuildContest, frames: Sequence[Build], fights: int) -> set[str]:
    """Those that changed no fight, when added alone to any of these builds."""
    gains = [_gains(contest, frame, fights) for frame in frames]
    return {package[0] for package in contest.space.packages if not any(each[package] for each in gains)}


def _strengths(contest: BuildContest, builds: Sequence[Build], fights: int) -> dict[Build, float]:
    """As log odds, in which gains about add up. A score runs from minus a quarter to one and a quarter."""
    scores = contest.scores(builds, fights)
    return {build: math.log((score.value + 0.3) / (1.3 - score.value)) for build, score in scores.items()}


def _gains(contest: BuildContest, frame: Build, fights: int) -> dict[Package, float]:
    packages = contest.space.packages
    strengths = _strengths(contest, [frame, *map(frame.having, packages)], fights)
    return {each: strengths.get(frame.having(each), strengths[frame]) - strengths[frame] for each in packages}


class _GroupTests:
    """Each kind of test gives its own best finds, so that one strong combination cannot crowd out all the others."""

    def __init__(self, contest: BuildContest, frame: Build, reach: Reach) -> None:
        self._contest, self._space, self._frame, self._fights = contest, contest.space, frame, reach.heats[:2]
        self._gains = gains = _gains(contest, frame, reach.heats[0])
        ranked = sorted(gains, key=lambda each: -abs(gains[each]))[: reach.packages]
        self._telling = [package for package in ranked if abs(gains[package]) > _TELLING]
        self._quiet = [package for package in gains if package not in self._telling]
        self._groups = [tuple(self._quiet[at : at + _GROUP]) for at in range(0, len(self._quiet), _GROUP)]

    def among_the_quiet(self, seed: int) -> Iterator[Build]:
        groups = covering(self._quiet, seed) if self._space.most > 1 else []
        return self._causes([_Trial(self._frame, group) for group in groups])

    def beside_the_telling(self) -> Iterator[Build]:
        frame, telling = self._frame, self._telling * (self._space.most > 1)
        pairs = [_Trial(frame.having(first), (second,)) for first, second in combinations(telling, 2)]
        return self._causes(
            [*pairs, *(_Trial(frame.having(each), group) for each in telling for group in self._groups)]
        )

    def with_other_gear_and_traits(self) -> Iterator[Build]:
        space, frame = self._space, self._frame
        others = [space.with_piece(frame, key, name)[0] for key, names in space.gear.items() for name in names]
        others += [
            move(frame, at) for move in (space.with_most_of, space.with_least_of) for at in range(len(space.traits))
        ]
        fitting = [build for build in dict.fromkeys(others) if build != frame and space.fits(build)]
        return self._causes([_Trial(build, group) for group in self._groups for build in fitting])

    def _causes(self, trials: Sequence[_Trial]) -> Iterator[Build]:
        """Of the trials that most surpass their parts, each cut down to the abilities that it needs for that."""
        for fights, room in zip(self._fights, (3 * _MOST_TAKEN_APART, _MOST_TAKEN_APART), strict=True):
            builds = [each for trial in trials for each in (trial.build, trial.whole)]
            strengths = _strengths(self._contest, builds, fights)
            surpluses = {
                trial: strengths[trial.whole] - strengths[trial.build] - sum(map(self._gains.__getitem__, trial.group))
                for trial in trials
                if trial.whole in strengths and trial.build in strengths
            }
            ranked = sorted(surpluses, key=lambda trial: -surpluses[trial])
            trials = [trial for trial in ranked if surpluses[trial] > _SURPRISING][:room]
        lacking = {
            (trial, package): _Trial(trial.build, tuple(each for each in trial.group if each != package)).whole
            for trial in trials
            for package in trial.group
        }
        strengths |= _strengths(self._contest, list(lacking.values()), fights)
        for trial in trials:
            shares = {
                each: strengths[trial.whole] - strengths.get(lacking[trial, each], 0) - self._gains[each]
                for each in trial.group
            }
            first, *rest = sorted(trial.group, key=lambda each: -shares[each])
            needed = [first, *(each for each in rest if shares[each] > surpluses[trial] / 4)]
            yield from (_Trial(trial.build, tuple(needed[: size + 1])).whole for size in range(len(needed)))


def covering(packages: Sequence[Package], seed: int) -> list[tuple[Package, ...]]:
    """Groups in which every two meet once: the lines of an affine plane, whose side must be a prime."""
    side = next(n for n in count(2) if n * n >= len(packages) and all(n % factor for factor in range(2, n)))
    points = dict(enumerate(random.Random(seed).sample(list(packages), len(packages))))
    lines = [[x * side + (slope * x + y) % side for x in range(side)] for slope in range(side) for y in range(side)]
    lines += [[x * side + y for y in range(side)] for x in range(side)]
    groups = (tuple(points[at] for at in line if at in points) for line in lines)
    return [group for group in groups if group[1:]]
