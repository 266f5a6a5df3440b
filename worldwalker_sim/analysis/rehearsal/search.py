"""The search for each side's plans.

The sides take turns to race every change of their plan, and adopt the best, until none gains. If they go round in
circles, each keeps all the plans that it has had, mixes them as the payoffs between them dictate, and looks for a
better answer to the other's mixture (the double oracle method).
"""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import cycle, pairwise, product
from typing import NamedTuple

import numpy as np

from worldwalker_sim.analysis.racing import Heat, Race, Showing, difference, race
from worldwalker_sim.analysis.rehearsal.changes import change_between, changed, combined, neighbours, pairs
from worldwalker_sim.analysis.rehearsal.mirrors import Mirror
from worldwalker_sim.analysis.rehearsal.mixing import best_mixture
from worldwalker_sim.analysis.rehearsal.scores import Scores
from worldwalker_sim.engine import progress
from worldwalker_sim.engine.plan_trials import PlanTrials
from worldwalker_sim.engine.plans import RULES_OF_THUMB, Knob, Plan, Rehearsal, only
from worldwalker_sim.scenario.model import Scenario


class Care(NamedTuple):
    """How small a gain a search looks for."""

    heats: tuple[int, ...]
    worthwhile: float
    """As a share of the scores' standard deviation, which in an even duel is 0.5."""
    least_gain: float
    paired: int = 0
    """How many pairs of changes are tried where no single one gains."""


FULL = Care((128, 384, 1024, 2560, 6400, 16000), 0.01, 0.003, 48)
QUICK = Care((48, 144, 432, 1296), 0.04, 0.006)
#: Work is counted in turns of a duel, so that where a search stops does not depend on the machine.
_WORK_OF_A_HEAT, _MOST_WORK = 700_000, 60_000_000
#: A lopsided fight has less luck to see through, and gets less of that, down to this part.
_LEAST_PART = 0.15
_LOPSIDED = 0.15
"""The standard deviation of scores, below which a fight is."""
_MOST_STEPS = 30
#: A side that has changed its mind about a knob so often is going round in circles.
_MOST_SECOND_THOUGHTS = 3


class PlanSearch:
    def __init__(self, scenario: Scenario, trials: PlanTrials, care: Care = FULL) -> None:
        game, sides, self._care = trials.game, range(len(scenario.sides)), care
        self._scores, self._mirror = Scores(trials), Mirror(scenario, tuple(game.plans.knobs))
        self._knobs = [[knob for knob in game.plans.knobs if knob.side == side] for side in sides]
        casts = [sorted(member.roller for member in game.members if member.side == side) for side in sides]
        #: By who is in them, so that neither their names nor the order of a file changes anything.
        self._sides = sorted((side for side in sides if self._knobs[side]), key=casts.__getitem__)
        self._mixtures = [only(RULES_OF_THUMB) for _ in sides]
        self._tried: list[list[Plan]] = [[RULES_OF_THUMB] for _ in sides]
        self._second_thoughts, self._is_mixing = [0] * len(sides), False
        at_once = sum(not member.encounter for member in game.members)
        self._work_of_a_round = at_once * (8 + at_once) / 10

    def start_from(self, base: Scenario) -> None:
        """From the plans of a like scenario. The knobs that it lacked are set first, and with full care."""
        for side, mixture in enumerate(base.rehearsal.mixtures if base.rehearsal else ()):
            own = {(knob.character, knob.key, way) for knob in self._knobs[side] for way in knob.ways}
            self._mixtures[side] = tuple((plan & own, share) for plan, share in mixture)
            self._tried[side] = list(dict.fromkeys(plan for plan, _ in self._mixtures[side]))
        self._is_mixing = any(plans[1:] for plans in self._tried)
        known = {(knob.side, knob.character, knob.key) for knob in base.knobs}
        for side in self._sides:
            new = [knob for knob in self._knobs[side] if (knob.side, knob.character, knob.key) not in known]
            if new and (better := self._better(side, new, FULL._replace(heats=FULL.heats[:-1], paired=0), likeliest=1)):
                change = change_between(self._mixtures[side][0][0], better.entrant)
                self._mixtures[side] = tuple((changed(plan, change), share) for plan, share in self._mixtures[side])
                self._tried[side] = [changed(plan, change) for plan in self._tried[side]]

    def finished(self) -> Rehearsal:
        content: set[int] = set()
        for _, side in zip(range(_MOST_STEPS), cycle(self._sides)):
            if len(content) == len(self._sides) or self._scores.rounds * self._work_of_a_round > _MOST_WORK:
                break
            progress.report(self._scores.fights, None, "fights rehearsed")
            content = set() if self._has_improved(side) else content | {side}
        for side in self._sides:
            self._drop_what_does_nothing(side)
        if self._mirror.is_exact:
            side = self._sides[0]
            self._mixtures[1 - side] = tuple((self._mirror.copied(plan, side), n) for plan, n in self._mixtures[side])
        return Rehearsal(tuple(self._mixtures), len(content) == len(self._sides))

    def _has_improved(self, side: int) -> bool:
        held = self._mixtures[side][0][0]
        better = self._better(side, self._knobs[side], self._care)
        if not better or (self._is_mixing and better.entrant in self._tried[side]):
            return False
        self._adopt(side, better.entrant)
        if self._mirror.exists and not self._is_mixing:
            self._imitate(side, held, better)
        if len(self._sides) == len(self._mixtures) == 2 and max(self._second_thoughts) >= _MOST_SECOND_THOUGHTS:
            self._is_mixing = True
        if self._is_mixing:
            self._mix()
        return True

    def _better(
        self, side: int, knobs: Sequence[Knob], care: Care, likeliest: int | None = None
    ) -> Showing[Plan] | None:
        """A plan that clearly does better against the others as they now play."""
        plans, scores = (
            [plan for plan, _ in self._mixtures[side][:likeliest]],
            partial(self._scores.against, self._mixtures, side),
        )
        self._scores.change_dice()
        [first] = scores(plans[:1], care.heats[0])
        least_gain = max(care.worthwhile * (spread := float(first.std())), care.least_gain)

        def raced(others: Iterable[Plan]) -> Race[Plan]:
            entrants = [plan for plan in dict.fromkeys(others) if plan not in plans]
            return race(plans[0], entrants, scores, self._heats(care, len(entrants), spread), least_gain)

        earlier = [] if self._is_mixing or likeliest else self._tried[side]
        winner, standings = raced([*earlier, *neighbours(plans, knobs)])
        if not winner and care.paired and spread > _LOPSIDED:
            # Some changes tell only together, such as another weapon and another target.
            hopeful = sorted(standings, key=lambda each: -each.gain - 2 * each.error)
            winner, standings = raced(pairs(plans[0], [each.entrant for each in hopeful], care.paired))
        if not winner:
            return None
        # Gains from different knobs mostly add up, and to take them together saves a race for each.
        gainers = (each.entrant for each in standings if each.gain > 1.5 * each.error)
        candidates = list(combined(plans[0], [winner.entrant, *gainers]))
        held, *played = scores([plans[0], *candidates], winner.fights)
        gains = (
            Showing(plan, *difference(line, held), winner.fights) for plan, line in zip(candidates, played, strict=True)
        )
        best = winner
        for each in gains:
            best = each if each.gain > best.gain + each.error else best
        return best

    def _heats(self, care: Care, entrants: int = 0, spread: float = 0.5) -> list[Heat]:
        """Costly fights leave room for fewer entrants in each."""
        work = self._work_of_a_round * max(self._scores.rounds / self._scores.fights, 1)
        affordable = _WORK_OF_A_HEAT * min(max(2 * spread, _LEAST_PART), 1) / work
        heats = [Heat(fights, round(affordable / (fights - before))) for before, fights in pairwise((0, *care.heats))]
        glance = Heat(care.heats[0] // 3, max(4 * heats[0].room, 16))
        return [glance] * (heats[0].room < entrants) + [heat for heat in heats if heat.room]

    def _adopt(self, side: int, plan: Plan) -> None:
        self._second_thoughts[side] += not self._mixtures[side][0][0] <= plan
        self._mixtures[side] = only(plan)
        if plan in self._tried[side]:
            self._second_thoughts[side] = _MOST_SECOND_THOUGHTS
        else:
            self._tried[side].append(plan)

    def _imitate(self, side: int, before: Plan, found: Showing[Plan]) -> None:
        """Between like sides, what one has found the other needs less proof of. So both end with the same plan."""
        other, copied = 1 - side, self._mirror.copied
        held = self._mixtures[other][0][0]
        if (plan := changed(held, change_between(copied(before, side), copied(found.entrant, side)))) != held:
            gain, error = difference(*self._scores.against(self._mixtures, other, [plan, held], found.fights))
            if gain > max(0, found.gain - 4 * error):
                self._adopt(other, plan)

    def _mix(self) -> None:
        own, theirs = self._tried
        fights = max(
            (heat.fights for heat in self._heats(self._care)[:5] if heat.room > 1), default=self._care.heats[0]
        )
        played = self._scores.of(list(product(own, theirs)), fights)
        payoffs = np.reshape([difference(*scores)[0] for scores in played], (len(own), len(theirs)))
        self._mixtures = [best_mixture(own, payoffs), best_mixture(theirs, -payoffs.T)]

    def _drop_what_does_nothing(self, side: int) -> None:
        """A later change can leave an earlier one idle, and nobody should be told of that."""
        if self._mixtures[side][1:]:
            return
        for entry in sorted(plan := self._mixtures[side][0][0], key=repr):
            having, lacking = self._scores.against(self._mixtures, side, [plan, plan - {entry}], self._care.heats[0])
            if np.array_equal(having, lacking):
                self._mixtures[side] = only(plan := plan - {entry})
