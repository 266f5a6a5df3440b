"""What players would come to build if they built against each other.

The builds found so far are mixed so that none of them beats the mixture. The search then looks for a build that does,
which joins them, until it finds none (the double oracle method). That is done first by the rules of thumb, which is
quick, and then with every duel rehearsed.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from worldwalker_sim.analysis.balance.builds.budget import read_budget
from worldwalker_sim.analysis.balance.builds.matchups import Duels, Matchups, Shares
from worldwalker_sim.analysis.balance.builds.optimize import OFFERED
from worldwalker_sim.analysis.balance.builds.parts import ABILITY
from worldwalker_sim.analysis.balance.builds.search import leaders_among
from worldwalker_sim.analysis.balance.builds.space import Build, BuildSpace
from worldwalker_sim.analysis.balance.builds.strongest import SMALL_SPACE, shortlist
from worldwalker_sim.analysis.balance.builds.survey import idle_abilities, survey
from worldwalker_sim.analysis.balance.runner import Method, Runner
from worldwalker_sim.engine import progress
from worldwalker_sim.rulesets.contract.builds import NONE
from worldwalker_sim.scenario.model import Scenario

MIXED, ALSO_GOOD, NOT_TAKEN, IDLE = "in the mixture", "in a good build", "in no good build", "changes nothing here"
#: Against the mixture: what an answer must score to join it, and what a good build scores.
GAINS, GOOD = 0.515, 0.45
_MOST_REHEARSED_STEPS, _MOST_CHALLENGERS, _MOST_SHOWN = 6, 6, 8
#: For each option, how many builds that have it outlast each heat.
_CARRIERS = (6, 2, 1)


class OptionUse(NamedTuple):
    #: ABILITY, or a sheet's key for a piece of gear.
    kind: str
    name: str
    use: str


@dataclass(frozen=True)
class Metagame:
    space: BuildSpace
    shares: Shares
    #: Those of the mixture, and then the nearest of the others.
    builds: Sequence[Build]
    #: Among those, on dice that had no part in picking them.
    matchups: Matchups
    #: False if an answer still gained when the search had to stop.
    is_settled: bool
    is_whole: bool
    options: Sequence[OptionUse]
    #: One of the duels, for what holds in all of them.
    duel: Scenario
    method: Method


def metagame(runner: Runner, scenario: Scenario, character: str) -> Metagame:
    space = BuildSpace(scenario, character, read_budget(scenario, character))
    answers = _Answers(runner, duels := Duels(space))
    with progress.stage("letting builds answer each other"):
        shares, is_settled = answers.settled(chosen := Matchups(runner, duels, "choice", rehearses=False))
    others = answers.found
    if any(duels.between(each, each).knobs for each in shares):
        with progress.stage("rehearsing their duels"):
            shares, is_settled = answers.settled_again(chosen := Matchups(runner, duels, "choice", True), shares)
        others = answers.rehearsed
    chosen.play(others := [each for each in others if each not in shares], list(shares))
    others.sort(key=lambda each: -chosen.against_all(each, shares).value)
    unlike = [each for each in others if all(space.differs(each, mixed) for mixed in shares)]
    builds = [*shares, *leaders_among(space, unlike or others, max(2, min(OFFERED, _MOST_SHOWN - len(shares))))]
    with progress.stage("confirming the mixture"):
        (confirmed := Matchups(runner, duels, "", rehearses=True)).play(builds, builds)
    with progress.stage("trying each option in the best builds"):
        good = [*shares, *(each for each in others if chosen.against_all(each, shares).value >= GOOD)]
        options = list(answers.uses(shares, good))
    method = runner.method(sample for _, sample in confirmed.played.values())
    duel = duels.between(builds[0], builds[:2][-1])
    return Metagame(space, shares, builds, confirmed, is_settled, bool(answers.whole), options, duel, method)


class _Answers:
    def __init__(self, runner: Runner, duels: Duels) -> None:
        self._runner, self._duels, self._space = runner, duels, duels.space
        self.whole = self._space.whole(SMALL_SPACE)
        first = shortlist(duels.contest(runner, {self._space.start(): 1}), OFFERED)
        self._search, self._has_surveyed = first.search, False
        #: All that have been the best answer to some mixture; and those of them that have rehearsed.
        self.found, self.rehearsed = list(first.leaders), list[Build]()

    def settled(self, matchups: Matchups) -> tuple[Shares, bool]:
        for _ in range(2 * self._search.reach.steps):
            shares = matchups.mixture(self.found)
            for looks_further in (False, True):
                answers = self._to(shares, looks_further)
                matchups.play(answers, list(shares))
                if gainers := [each for each in answers if self._gains(matchups, each, shares)]:
                    break
            if not (new := [each for each in gainers if each not in self.found]):
                self.found += [each for each in answers if each not in self.found]
                return shares, True
            self.found += new
        return matchups.mixture(self.found), False

    def settled_again(self, matchups: Matchups, shares: Shares) -> tuple[Shares, bool]:
        """A rehearsal takes seconds, so a challenger meets only the builds of the mixture until it has beaten that."""
        mixed = list(shares)
        for _ in range(min(_MOST_REHEARSED_STEPS, self._search.reach.steps)):
            shares = matchups.mixture(mixed)
            answers = self._to(shares, looks_further=False)
            likeliest = self._search.contest.scores(self.found, self._search.reach.heats[1])
            challengers = [each for each in dict.fromkeys([*answers, *likeliest]) if each not in mixed]
            matchups.play(challengers := challengers[:_MOST_CHALLENGERS], list(shares))
            self.found += [each for each in answers if each not in self.found]
            self.rehearsed = list(dict.fromkeys([*mixed, *challengers]))
            if not (gainers := [each for each in challengers if self._gains(matchups, each, shares)]):
                return shares, True
            mixed += sorted(gainers, key=lambda each: -matchups.against_all(each, shares).value)[:2]
        return matchups.mixture(mixed), False

    def _gains(self, matchups: Matchups, build: Build, shares: Shares) -> bool:
        score = matchups.against_all(build, shares)
        return score.value > GAINS and score.low > 0.5

    def _to(self, shares: Shares, looks_further: bool) -> list[Build]:
        """The best few answers that differ. The first look further also tries pairs of abilities anew."""
        contest = self._duels.contest(self._runner, shares)
        search = self._search = self._search.against(contest)
        if self.whole:
            return search.raced(self.whole, OFFERED, more=2)
        seeds = self.found
        if looks_further and search.reach.is_thorough and not self._has_surveyed:
            packages, more, _ = survey(contest, [next(iter(shares)).having(())], search.reach)
            search.packages, seeds, self._has_surveyed = packages, [*seeds, *more], True
        return search.climbed(seeds, 2, looks_further)

    def uses(self, shares: Shares, good: Sequence[Build]) -> Iterator[OptionUse]:
        """Each option's best build is looked for by the rules of thumb: among all, or next to the commonest two."""
        space, search = self._space, self._search.against(self._duels.contest(self._runner, shares))
        contest, holders = search.contest, list(shares)[:2]
        options = [(ABILITY, talent.name) for talent in space.budget.talents if space.most]
        options += [(key, name) for key, names in space.gear.items() for name in names if names[1:] and name != NONE]
        idle = idle_abilities(contest, [each.having(()) for each in holders], search.reach.heats[0])

        def has(build: Build, kind: str, name: str) -> bool:
            return name in build.abilities if kind == ABILITY else space.piece(build, kind).name == name

        running = self.whole or [each for holder in holders for each in search.neighbours(holder, is_thorough=True)]
        untaken = [each for each in options if each[1] not in idle and not any(has(build, *each) for build in good)]
        for fights, room in zip(search.reach.heats, _CARRIERS, strict=True):
            scores = contest.scores([*holders, *running], fights)
            # The mixture's own builds score half as they rehearse, whatever they do by the rules of thumb.
            least = min(0.5, *(scores[each].win for each in holders)) - (0.5 - GOOD)
            hopeful = [each for each in scores if scores[each].win >= least - (room > 1) * 1.5 / math.sqrt(fights)]
            running = [each for option in untaken for each in [one for one in hopeful if has(one, *option)][:room]]
        for kind, name in options:
            if any(has(each, kind, name) for each in shares):
                yield OptionUse(kind, name, MIXED)
            elif kind == ABILITY and name in idle and not any(has(each, kind, name) for each in good):
                yield OptionUse(kind, name, IDLE)
            else:
                is_good = any(has(each, kind, name) for each in (*good, *running))
                yield OptionUse(kind, name, ALSO_GOOD if is_good else NOT_TAKEN)
