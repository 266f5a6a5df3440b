"""Playing builds against the same opponents on the same dice, to tell which are better."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from worldwalker_sim.analysis.balance.baseline import side_of
from worldwalker_sim.analysis.balance.builds.space import Build, BuildSpace
from worldwalker_sim.analysis.balance.cells import Cell
from worldwalker_sim.analysis.balance.estimates import Mix, Sample
from worldwalker_sim.analysis.balance.runner import Question, Runner, question_of
from worldwalker_sim.analysis.rehearsal import RehearsalRequest
from worldwalker_sim.scenario.model import Scenario

#: The lead in harm counts in full over so many fights, and ever less over more. It steadies a short run's score, and
#: sorts builds that always win or always lose.
_LEAD_COUNTS_FOR = 200
#: What an ability must add to be worth naming.
_LEAST_GAIN = 0.001


@dataclass(frozen=True)
class Opposition:
    """Fights that the character has a part in, and how much each counts."""

    fights: Sequence[Scenario]
    weights: Sequence[float]
    #: Whether a fight that nobody wins scores half, as between builds.
    halves_draws: bool = False


class Score(NamedTuple):
    value: float
    win: float


class BuildContest:
    """`plans` says how the tactics of a build's fight are found, given that and its place in the opposition."""

    def __init__(
        self,
        runner: Runner,
        space: BuildSpace,
        opposition: Opposition,
        luck: str,
        plans: Callable[[Scenario, int], RehearsalRequest] = lambda fight, _: RehearsalRequest(fight, searches=False),
    ) -> None:
        self.runner, self.space, self.opposition, self._luck, self._plans = runner, space, opposition, luck, plans
        self._cells: dict[Build, list[Cell]] = {}
        self._scores: dict[int, dict[Build, Score]] = {}

    def against(self, fights: Sequence[Scenario], weights: Sequence[float] = (1,)) -> "BuildContest":
        opposition = replace(self.opposition, fights=fights, weights=weights)
        return BuildContest(self.runner, self.space, opposition, self._luck)

    def rehearsed(self, luck: str) -> "BuildContest":
        """The same, with each fight rehearsed as it would be alone."""
        return BuildContest(self.runner, self.space, self.opposition, luck, lambda fight, _: RehearsalRequest(fight))

    def from_plans_of(self, cells: Sequence[Cell], searches: bool, luck: str) -> "BuildContest":
        """The same, by the plans of some build's fights; or, if it `searches`, by a quick rehearsal from them."""

        def plans(fight: Scenario, at: int) -> RehearsalRequest:
            base = cells[at].request
            return base if fight.stated == base.scenario.stated else RehearsalRequest(fight, base, searches)

        return BuildContest(self.runner, self.space, self.opposition, luck, plans)

    def cells(self, build: Build) -> list[Cell]:
        if build not in self._cells:
            name, sheet = self.space.character, self.space.sheet(build)
            fights = [fight.changed({("characters", name): sheet}) for fight in self.opposition.fights]
            self._cells[build] = [
                Cell(fight, side_of(fight, name), True, self._luck, self._plans(fight, at))
                for at, fight in enumerate(fights)
            ]
        return self._cells[build]

    def mix(self, build: Build) -> Mix:
        return dict(zip(self.cells(build), self.opposition.weights, strict=True))

    def question(self, build: Build) -> Question:
        return question_of(self.mix(build), len(self.opposition.fights))

    def scores(self, builds: Iterable[Build], fights: int) -> dict[Build, Score]:
        """Best first, over so many fights against each opponent, or with 0 as many as the user asks for.

        Each number of fights has its own dice, so the luck that got a build through one heat is not in the next. Builds
        that the rules refuse are left out.
        """
        known, luck = self._scores.setdefault(fights, {}), f"{self._luck} {fights}"
        wanted = [build for build in dict.fromkeys(builds) if self.space.sheet(build) is not None]
        new = {
            build: {replace(cell, luck=luck): weight for cell, weight in self.mix(build).items()}
            for build in wanted
            if build not in known
        }
        samples = self.runner.settle([replace(question_of(mix), fights=fights) for mix in new.values()])
        known |= zip(new, map(self._score, new.values(), samples), strict=True)
        return {build: known[build] for build in sorted(wanted, key=lambda build: self._order(build, known[build]))}

    def played(self, fights: int) -> list[Build]:
        return list(self._scores.get(fights, ()))

    def _order(self, build: Build, score: Score) -> tuple[float, int]:
        return _LEAST_GAIN * len(build.abilities) - score.value, -sum(build.levels)

    def _score(self, mix: Mix, sample: Sample) -> Score:
        win = lead = 0.0
        for cell, weight in mix.items():
            won = sample.chance(cell).value
            win += weight * ((1 + won - sample.chance(cell, "loss").value) / 2 if self.opposition.halves_draws else won)
            lead += weight * sample.lead(cell)
        return Score(win + lead * min(1, _LEAD_COUNTS_FOR / (sample.fights or 1)), win)
