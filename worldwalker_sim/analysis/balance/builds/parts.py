"""What each part of a build adds to it, and which parts work only together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from worldwalker_sim.analysis.balance.builds.contest import BuildContest
from worldwalker_sim.analysis.balance.builds.space import Build, BuildSpace
from worldwalker_sim.analysis.balance.estimates import Sample, less
from worldwalker_sim.analysis.balance.pairs import Combinations
from worldwalker_sim.analysis.balance.pricing import widening
from worldwalker_sim.analysis.balance.runner import Question, question_of
from worldwalker_sim.analysis.intervals import Interval, Z, z_for
from worldwalker_sim.rulesets.contract.builds import NONE

ABILITY, TRAIT = "ability", "trait"
#: Two parts are tried apart if each adds so much. They work only together if, apart, they add under this share of what
#: they add together, and clearly less than multiplying their odds would explain.
_TELLING, _LITTLE = 0.03, 1 / 3
_QUICK_PRECISION = 1.5


class Part(NamedTuple):
    #: ABILITY, TRAIT, or a sheet's key for a piece of gear.
    kind: str
    name: str
    #: What the build has in its place when it goes without.
    instead: str = ""


@dataclass(frozen=True)
class PricedPart:
    part: Part
    #: The win chance with it, less that without.
    change: Interval
    #: What goes with it: the abilities that require it, or a shield that the other weapon has no hand for.
    dependants: Sequence[Part]


@dataclass(frozen=True)
class Partners:
    """The gains are over the build with neither."""

    first: Part
    second: Part
    first_alone: Interval
    second_alone: Interval
    both: Interval


@dataclass(frozen=True)
class Anatomy:
    #: Those that add most first.
    parts: Sequence[PricedPart]
    partners: Sequence[Partners]
    is_quick: bool


def parts_of(space: BuildSpace, build: Build) -> Iterator[Part]:
    """A trait is set against level 0. Gear is set against none, and a weapon against the one on the sheet."""
    yield from (Part(ABILITY, name) for name in build.abilities)
    for at, (key, name) in enumerate(zip(space.gear, build.gear, strict=True)):
        if name != (instead := NONE if at else space.own_gear[key].name) and key in space.free_gear:
            yield Part(key, name, instead)
    for trait, level in zip(space.traits, build.levels, strict=True):
        yield from [Part(TRAIT, trait, str(space.budget.builder.trait(trait).words[0]))] * bool(level)


def lacking(space: BuildSpace, build: Build, part: Part) -> Build:
    if part.kind == ABILITY:
        return space.without(build, part.name)
    if part.kind == TRAIT:
        levels = (level * (trait != part.name) for trait, level in zip(space.traits, build.levels, strict=True))
        return build._replace(levels=tuple(levels))
    return space.with_piece(build, part.kind, part.instead)[0]


def anatomies(contest: BuildContest, builds: Sequence[Build]) -> list[Anatomy]:
    """`contest` plays each build as it rehearsed. Without a part, the sides rehearse quickly from those plans."""
    each = [_Dissection(contest, build) for build in builds]
    # Asked all at once, they share programs and workers. The runner then has each answer ready.
    each[0].settle([question for one in each for question in one.of_parts().values()])
    each[0].settle([four.question for one in each for four in one.of_pairs().values()])
    return [Anatomy(one.priced(), list(one.partners()), one.is_quick) for one in each]


class _Dissection:
    def __init__(self, contest: BuildContest, build: Build) -> None:
        self._space, self._build, self._runner = contest.space, build, contest.runner
        self.is_quick = any(cell.scenario.knobs for cell in contest.cells(build)) and not contest.runner.effort.exact
        self._contest = contest.from_plans_of(contest.cells(build), True, "") if self.is_quick else contest
        without = {part: lacking(self._space, build, part) for part in parts_of(self._space, build)}
        self._without = {part: other for part, other in without.items() if self._space.sheet(other) is not None}

    def settle(self, questions: Sequence[Question]) -> list[Sample]:
        """More fights would not narrow the error of a quick rehearsal."""
        return self._runner.settle(questions, _QUICK_PRECISION if self.is_quick else None)

    def _change(self, part: Part, sample: Sample) -> Interval:
        mix = less(self._contest.mix(self._build), self._contest.mix(self._without[part]))
        return sample.mixed(mix, self._z(sample))

    def _z(self, sample: Sample, z: float = Z) -> float:
        return z * widening(sample) if self.is_quick else z

    def of_parts(self) -> dict[Part, Question]:
        return {part: self._question(other) for part, other in self._without.items()}

    def _question(self, other: Build) -> Question:
        having = self._contest.mix(self._build)
        return question_of(less(having, self._contest.mix(other)), len(having))

    def priced(self) -> list[PricedPart]:
        questions, priced = self.of_parts(), []
        for part, sample in zip(questions, self.settle(list(questions.values())), strict=True):
            priced.append(PricedPart(part, self._change(part, sample), self._lost_with(part)))
        return sorted(priced, key=lambda each: -each.change.value)

    def _lost_with(self, part: Part) -> list[Part]:
        kept = {part, *parts_of(self._space, self._without[part])}
        return [each for each in self._without if each not in kept and each.kind != TRAIT]

    def of_pairs(self) -> dict[tuple[Part, Part], Combinations]:
        """If two work only together, to lose either costs about the same. That a weapon needs skill is no news."""
        changes = {each.part: each.change.value for each in self.priced() if each.part.kind != TRAIT}
        fours = {}
        for first, second in combinations(changes, 2):
            is_for_a_hand = first.kind != ABILITY and (
                second in self._lost_with(first) or first in self._lost_with(second)
            )
            if is_for_a_hand or changes[second] < max(_TELLING, changes[first] / 2):
                continue
            neither = lacking(self._space, self._without[first], second)
            if self._space.sheet(neither) is not None:
                builds = neither, self._without[second], self._without[first], self._build
                neither_of, one, other, both = map(self._contest.mix, builds)
                fours[first, second] = Combinations(neither_of, one, other, both, "")
        return fours

    def partners(self) -> Iterator[Partners]:
        fours = self.of_pairs()
        samples = self.settle([four.question for four in fours.values()])
        for (two, four), sample in zip(fours.items(), samples, strict=True):
            z = self._z(sample)
            one, other, both = (
                sample.mixed(less(mix, four.neither), z) for mix in (four.first, four.second, four.both)
            )
            is_clear = four.synergy(sample, self._z(sample, z_for(len(fours)))).low > 0
            if is_clear and max(one.value, 0) + max(other.value, 0) < _LITTLE * both.value:
                yield Partners(*two, one, other, both)
