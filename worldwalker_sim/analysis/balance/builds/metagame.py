"""What players would come to build if they built against each other.

The builds found so far are mixed so that none of them beats the mixture. The search then looks for a build that does,
which joins them, until it finds none (the double oracle method). That is done first by the rules of thumb, which is
quick, and then with every duel rehearsed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from worldwalker_sim.analysis.balance.builds.budget import read_budget
from worldwalker_sim.analysis.balance.builds.matchups import Duels, Matchups, Shares
from worldwalker_sim.analysis.balance.builds.optimize import OFFERED
from worldwalker_sim.analysis.balance.builds.option_uses import GOOD, OptionUse, option_uses
from worldwalker_sim.analysis.balance.builds.search import leaders_among
from worldwalker_sim.analysis.balance.builds.space import Build, BuildSpace
from worldwalker_sim.analysis.balance.builds.strongest import SMALL_SPACE, Shortlist, chosen, shortlist
from worldwalker_sim.analysis.balance.builds.survey import survey
from worldwalker_sim.analysis.balance.runner import Method, Runner
from worldwalker_sim.engine import progress
from worldwalker_sim.scenario.model import Scenario

#: Against the mixture: what an answer must score to join it, and at what the search for one stops.
GAINS, _AMPLE = 0.515, 0.56
_MOST_STEPS, _MOST_REHEARSED_STEPS, _MOST_CHALLENGERS, _MOST_ANSWERED, _MOST_SHOWN = 30, 5, 4, 3, 8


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
        shares, is_settled = answers.settled(played := Matchups(runner, duels, "choice", rehearses=False))
    played.play(others := answers.found, list(shares))
    if any(duels.between(each, each).knobs for each in shares):
        with progress.stage("rehearsing their duels"):
            shares, is_settled = answers.settled_again(played := Matchups(runner, duels, "choice", True), shares)
        others = answers.rehearsed
    # Only the latest have met this mixture, and a rehearsal is too slow to spend on the rest.
    others = [each for each in others if each not in shares and played.has_met(each, shares)]
    others.sort(key=lambda each: -played.against_all(each, shares).value)
    unlike = [each for each in others if all(space.differs(each, mixed) for mixed in shares)]
    builds = [*shares, *leaders_among(space, unlike or others, max(2, min(OFFERED, _MOST_SHOWN - len(shares))))]
    with progress.stage("confirming the mixture"):
        (confirmed := Matchups(runner, duels, "", rehearses=True)).play(builds, builds)
    with progress.stage("trying each option in the best builds"):
        good = [*shares, *(each for each in others if played.against_all(each, shares).value >= GOOD)]
        search = answers.search.against(duels.contest(runner, _commonest(shares)))
        options = list(option_uses(search, answers.whole, list(shares), good))
    method = runner.method(sample for _, sample in confirmed.played.values())
    duel = duels.between(builds[0], builds[:2][-1])
    return Metagame(space, shares, builds, confirmed, is_settled, bool(answers.whole), options, duel, method)


def _commonest(shares: Shares) -> Shares:
    """A search costs as much again for each opponent. What it finds is then played against the whole mixture."""
    kept = dict(islice(shares.items(), _MOST_ANSWERED))
    return {build: share / sum(kept.values()) for build, share in kept.items()}


class _Answers:
    def __init__(self, runner: Runner, duels: Duels) -> None:
        self._runner, self._duels, self._space = runner, duels, duels.space
        self.whole = self._space.whole(SMALL_SPACE)
        first = shortlist(duels.contest(runner, {self._space.start(): 1}), OFFERED)
        self.search, self._has_surveyed = first.search, False
        #: All that have been the best answer to some mixture; and those of them that have rehearsed.
        self.found, self.rehearsed = list(first.leaders), list[Build]()

    def settled(self, matchups: Matchups) -> tuple[Shares, bool]:
        for _ in range(_MOST_STEPS if self.whole else self.search.reach.steps):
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
        for _ in range(min(_MOST_REHEARSED_STEPS, self.search.reach.steps)):
            shares = matchups.mixture(mixed)
            for looks_further in (False, True):
                challengers = self._challengers(shares, mixed, looks_further)
                matchups.play(challengers, list(shares))
                self.rehearsed = list(dict.fromkeys([*self.rehearsed, *mixed, *challengers]))
                if gainers := [each for each in challengers if self._gains(matchups, each, shares)]:
                    break
            if not gainers:
                return shares, True
            mixed += sorted(gainers, key=lambda each: -matchups.against_all(each, shares).value)[:2]
        return matchups.mixture(mixed), False

    def _challengers(self, shares: Shares, mixed: Sequence[Build], looks_further: bool) -> list[Build]:
        """The rules of thumb can miss what beats a build. So at last every build found so far rehearses quickly too."""
        answers = self._to(shares, looks_further)
        self.found += [each for each in answers if each not in self.found]
        contest, heats = self.search.contest, self.search.reach.heats
        if looks_further and self.search.reach.is_thorough:
            answers = chosen(Shortlist(self.search, answers), 2)
            contest = contest.from_plans_of(contest.rehearsed("choice").cells(answers[0]), True, "choice")
        likeliest = dict.fromkeys([*answers, *contest.scores(self.found, heats[1])])
        return [each for each in likeliest if each not in mixed][:_MOST_CHALLENGERS]

    def _gains(self, matchups: Matchups, build: Build, shares: Shares) -> bool:
        score = matchups.against_all(build, shares)
        return score.value > GAINS and score.low > 0.5

    def _to(self, shares: Shares, looks_further: bool) -> list[Build]:
        """The best few answers that differ. The first look further also tries pairs of abilities anew."""
        contest = self._duels.contest(self._runner, shares if self.whole else _commonest(shares))
        search = self.search = self.search.against(contest)
        if self.whole:
            return search.raced(self.whole, OFFERED, more=2)
        seeds = self.found
        if looks_further and search.reach.is_thorough and not self._has_surveyed:
            packages, more, _ = survey(contest, [next(iter(shares)).having(())], search.reach)
            search.packages, seeds, self._has_surveyed = packages, [*seeds, *more], True
        # An answer need only gain: the next step starts from it, and against the mixture that it has changed.
        return search.climbed(seeds, 2, looks_further, enough=_AMPLE, steps=None if looks_further else 2)
