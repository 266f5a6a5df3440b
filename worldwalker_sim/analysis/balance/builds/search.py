"""The search for strong builds that differ from each other.

Each of a few leaders is raced against the builds that are one change from it, until none of them is overtaken.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, Self

from worldwalker_sim.analysis.balance.builds.contest import BuildContest
from worldwalker_sim.analysis.balance.builds.space import Build, BuildSpace, Package
from worldwalker_sim.analysis.effort import Effort

#: The fights against each opponent in each heat, and how many of each idea go on to the next.
_HEATS, _ROOM = (160, 960, 4800), (12, 4)
_A_HAIR = 0.005


class Reach(NamedTuple):
    """How widely a search looks."""

    heats: Sequence[int]
    steps: int
    #: How many abilities, and pieces of each kind of gear, a leader tries until its last step.
    packages: int
    pieces: int
    is_thorough: bool

    @classmethod
    def of(cls, effort: Effort) -> Self:
        if effort.fights and effort.is_rough:
            return cls([max(1, effort.fights // part) for part in (8, 2, 1)], 4, 12, 4, is_thorough=False)
        return cls(_HEATS, 10, 20, 8, is_thorough=True)


class BuildSearch:
    """By the rules of thumb, unless the contest has other plans."""

    def __init__(self, contest: BuildContest, packages: Sequence[Package] = ()) -> None:
        """`packages` are the abilities to try at every step."""
        self.contest, self.space, self.reach = contest, contest.space, Reach.of(contest.runner.effort)
        self.packages, self.is_finished = packages, True
        self._pieces: Mapping[str, Sequence[str]] = self.space.gear
        #: Those that keep to the budget, and have been played.
        self.tried: dict[Build, None] = {}

    def against(self, contest: BuildContest) -> "BuildSearch":
        """Another search, which starts with what this one has learned of gear and abilities."""
        search = BuildSearch(contest, self.packages)
        search._pieces = self._pieces
        return search

    def ranked(self, heat: int) -> list[Build]:
        """Those that played it, best first."""
        fights = self.reach.heats[heat]
        return list(self.contest.scores((each for each in self.contest.played(fights) if each in self.tried), fights))

    def win(self, build: Build) -> float:
        return self.contest.scores([build], self.reach.heats[-1])[build].win

    def frames(self, seeds: Iterable[Build], enough: float = math.inf) -> list[Build]:
        """The best traits and gear without abilities, and the best for another way of attacking."""
        space, self._pieces = self.space, self.space.gear
        [best] = self.climbed(seeds, 1, looks_further=False, enough=enough)
        ranked = self.ranked(0)
        self._pieces = {
            key: list(dict.fromkeys(space.piece(build, key).name for build in ranked))[: self.reach.pieces]
            for key in space.gear
        }
        return [best, *islice((each for each in ranked if space.weapon(each).trait != space.weapon(best).trait), 1)]

    def climbed(
        self,
        seeds: Iterable[Build],
        count: int,
        looks_further: bool = True,
        enough: float = math.inf,
        steps: int | None = None,
    ) -> list[Build]:
        """The best build, the best that differs from it, and so on. The first at last tries every single change.

        It stops early at a win chance that is `enough`, or after so many `steps`.
        """
        leaders, done, done_thoroughly = self.raced(seeds, count), list[Build](), list[Build]()
        for _ in range(steps or self.reach.steps):
            if due := [leader for leader in leaders if not self._is_much_like(leader, done)]:
                near = {leader: self.neighbours(leader) for leader in due}
            elif looks_further and self.reach.is_thorough and not self._is_much_like(leaders[0], done_thoroughly):
                near = {leaders[0]: self.neighbours(leaders[0], is_thorough=True)}
                done_thoroughly.append(leaders[0])
            else:
                break
            done += near
            scores = self.contest.scores((each for builds in near.values() for each in builds), self.reach.heats[0])
            merged = [each for leader, builds in near.items() for each in self._merged(leader, set(builds), scores)]
            leaders = self.raced([*scores, *merged], count, leaders)
            if self.win(leaders[0]) > enough:
                break
        self.is_finished = self._is_much_like(leaders[0], done)
        return leaders

    def _is_much_like(self, leader: Build, done: Sequence[Build]) -> bool:
        """One that leads by a hair, with the same abilities, has nothing new near it."""
        scores = self.contest.scores([leader, *done], self.reach.heats[-1])
        alike = (each for each in done if each.abilities == leader.abilities and not self.space.differs(leader, each))
        return any(scores[leader].value - scores[each].value < _A_HAIR for each in alike)

    def neighbours(self, build: Build, is_thorough: bool = False) -> list[Build]:
        space = self.space
        near = [
            *space.other_levels(build, is_thorough),
            *space.other_gear(build, space.gear if is_thorough else self._pieces),
            *space.other_abilities(build, [*self.packages, *space.packages * is_thorough]),
        ]
        return list(filter(space.fits, dict.fromkeys([build, *near])))

    def _merged(self, leader: Build, near: set[Build], ranked: Iterable[Build]) -> Iterator[Build]:
        """Gains from traits, from each piece of gear and from abilities mostly add up, which saves a step for each."""
        parts, taken = _parts(leader), set[int]()
        for build in (each for each in ranked if each in near):
            changes = {at: part for at, part in enumerate(_parts(build)) if part != _parts(leader)[at]}
            if not changes:
                return
            if taken.isdisjoint(changes):
                taken.update(changes)
                parts = [changes.get(at, part) for at, part in enumerate(parts)]
                yield Build(parts[0], tuple(each[0] for each in parts[2:]), parts[1])

    def raced(self, builds: Iterable[Build], count: int, holders: Sequence[Build] = (), more: int = 1) -> list[Build]:
        """The leaders among these and all earlier ones. With `more`, so many times as many outlast each heat."""
        self.tried |= dict.fromkeys(filter(self.space.fits, builds))
        running = list(self.tried)
        for fights, room in zip(self.reach.heats, [*_ROOM, 1], strict=True):
            ranked = list(self.contest.scores([*holders, *running], fights))
            running = best_of_each_idea(self.space, ranked, count, room * more)
        return leaders_among(self.space, self.ranked(-1), count)


def best_of_each_idea(space: BuildSpace, ranked: Sequence[Build], count: int, room: int) -> list[Build]:
    """The first few; then the first few that differ from the best; and so on, `count` times."""
    found: list[Build] = []
    for _ in range(count):
        found += ranked[:room]
        ranked = [build for build in ranked[1:] if space.differs(build, ranked[0])]
    return list(dict.fromkeys(found))


def leaders_among(space: BuildSpace, ranked: Sequence[Build], count: int) -> list[Build]:
    """The best of each idea, from a ranking that can be trusted. One that a plainer build beats is no idea."""
    places = {build: place for place, build in enumerate(ranked)}
    sound = [build for build, at in places.items() if all(places.get(each, at) >= at for each in space.plainer(build))]
    return best_of_each_idea(space, sound, count, 1)


def _parts(build: Build) -> list[tuple[Any, ...]]:
    return [build.levels, build.abilities, *zip(build.gear)]
