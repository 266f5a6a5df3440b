"""The search for each side's plans.

The sides take turns to race every change of their plan, and adopt the best, until none gains. If they go round in
circles, each keeps all the plans that it has had, mixes them as the payoffs between them dictate, and looks for a
better answer to the other's mixture (the double oracle method).
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product

import numpy as np

from worldwalker_sim.analysis.racing import Race, Showing, difference, race
from worldwalker_sim.analysis.rehearsal.care import (
    EVEN_SPREAD,
    FOR_ALL_PAIRS,
    FOR_NEW_KNOBS,
    LOPSIDED_SPREAD,
    QUICK,
    Care,
)
from worldwalker_sim.analysis.rehearsal.changes import (
    all_pairs,
    change_between,
    changed,
    combined,
    known_pairs,
    neighbours,
    pairs,
    unlike,
    with_no_options,
)
from worldwalker_sim.analysis.rehearsal.mirrors import Mirror
from worldwalker_sim.analysis.rehearsal.mixing import best_mixture
from worldwalker_sim.analysis.rehearsal.scores import Scores
from worldwalker_sim.engine import progress
from worldwalker_sim.engine.plan_trials import PlanTrials
from worldwalker_sim.engine.plans import RULES_OF_THUMB, Knob, Plan, Rehearsal, only
from worldwalker_sim.scenario.model import Scenario

#: Sides that mix their plans are the slowest to settle, and get more.
_MOST_WORK, _MOST_WORK_OF_MIXING, _MOST_STEPS = 60_000_000, 150_000_000, 40
#: A side that has changed its mind about a knob so often is going round in circles.
_MOST_SECOND_THOUGHTS = 3
#: Combatants.
_MOST_TO_LOOK_FURTHER = 6
_STEPS_AFRESH = 3


class PlanSearch:
    def __init__(self, scenario: Scenario, trials: PlanTrials, care: Care) -> None:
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
        self._steps, self._looks_further = 0, bool(care.pairs) and at_once <= _MOST_TO_LOOK_FURTHER

    def start_from(self, base: Scenario) -> None:
        """From the plans of a like scenario. The knobs that its characters lacked are set first, and with full care."""
        for side, mixture in enumerate(base.rehearsal.mixtures if base.rehearsal else ()):
            own = {(knob.character, knob.key, way) for knob in self._knobs[side] for way in knob.ways}
            self._mixtures[side] = tuple((plan & own, share) for plan, share in mixture)
            self._tried[side] = list(dict.fromkeys(plan for plan, _ in self._mixtures[side]))
        self._is_mixing = any(plans[1:] for plans in self._tried)
        known = {(knob.side, knob.character, knob.key) for knob in base.knobs}
        for side in self._sides:
            theirs = (knob for knob in self._knobs[side] if knob.character in base.characters)
            new = [knob for knob in theirs if (knob.side, knob.character, knob.key) not in known]
            if new and (better := self._better(side, [self._mixtures[side][0][0]], new, FOR_NEW_KNOBS)):
                change = change_between(self._mixtures[side][0][0], better.entrant)
                self._mixtures[side] = tuple((changed(plan, change), share) for plan, share in self._mixtures[side])
                self._tried[side] = [changed(plan, change) for plan in self._tried[side]]

    def finished(self) -> Rehearsal:
        is_settled = self._settles()
        while is_settled and self._looks_further and any(map(self._has_gained_further_off, self._sides)):
            is_settled = self._settles()
        for side in self._sides:
            self._drop_what_does_nothing(side)
        if self._mirror.is_exact:
            side = self._sides[0]
            self._mixtures[1 - side] = tuple((self._mirror.copied(plan, side), n) for plan, n in self._mixtures[side])
        return Rehearsal(tuple(self._mixtures), is_settled)

    def _settles(self) -> bool:
        """Take turns until no side gains, or the work allowed is done."""
        content: set[int] = set()
        while len(content) < len(self._sides):
            most = _MOST_WORK_OF_MIXING if self._is_mixing else _MOST_WORK
            if self._steps >= _MOST_STEPS or self._scores.rounds * self._work_of_a_round > most:
                return False
            side, self._steps = self._sides[self._steps % len(self._sides)], self._steps + 1
            progress.report(self._scores.fights, None, "fights rehearsed")
            earlier = () if self._is_mixing else self._tried[side]
            better = self._better(side, self._plans(side), self._knobs[side], self._care, earlier)
            content = set() if self._has_taken_up(side, better) else content | {side}
        return True

    def _has_gained_further_off(self, side: int) -> bool:
        """Two changes may gain much where each alone loses; and an early choice may have hidden a better way."""
        plans = self._plans(side)
        self._scores.change_dice()
        winner, _ = self._raced(side, plans, all_pairs(plans[0], self._knobs[side]), FOR_ALL_PAIRS)
        if not winner:
            afresh = self._found_afresh(side)
            self._scores.change_dice()
            winner, _ = self._raced(side, plans, [afresh, afresh - with_no_options(self._knobs[side])], self._care)
        return self._has_taken_up(side, winner)

    def _found_afresh(self, side: int) -> Plan:
        """By a quick search from another start, at first kept from the choices that the side makes now."""
        plan = with_no_options(own := self._knobs[side])
        for knobs in (unlike(self._plans(side)[0], own), own):
            for _ in range(_STEPS_AFRESH):
                if not (better := self._better(side, [plan], knobs, QUICK)):
                    break
                plan = better.entrant
        return plan

    def _plans(self, side: int) -> list[Plan]:
        return [plan for plan, _ in self._mixtures[side]]

    def _has_taken_up(self, side: int, better: Showing[Plan] | None) -> bool:
        if not better or (self._is_mixing and better.entrant in self._tried[side]):
            return False
        held = self._plans(side)[0]
        self._adopt(side, better.entrant)
        if self._mirror.exists and not self._is_mixing:
            self._imitate(side, held, better)
        if len(self._sides) == len(self._mixtures) == 2 and max(self._second_thoughts) >= _MOST_SECOND_THOUGHTS:
            self._is_mixing = True
        if self._is_mixing:
            self._mix()
        return True

    def _better(
        self, side: int, plans: Sequence[Plan], knobs: Sequence[Knob], care: Care, earlier: Sequence[Plan] = ()
    ) -> Showing[Plan] | None:
        """An earlier plan, or a change to one of these, that clearly beats the first as the others now play."""
        self._scores.change_dice()
        spread = self._spread(side, plans[0], care)
        winner, standings = self._raced(side, plans, [*earlier, *neighbours(plans, knobs)], care, spread)
        if not winner and care.pairs and spread > LOPSIDED_SPREAD:
            # Some changes tell only together, such as another weapon and another target.
            hopeful = sorted(standings, key=lambda each: -each.gain - 2 * each.error)
            others = [each.entrant for each in hopeful]
            # The most hopeful single changes get a second chance, on other dice.
            self._scores.change_dice()
            others = [*others[: care.pairs // 4], *known_pairs(plans[0], knobs), *pairs(plans[0], others, care.pairs)]
            winner, standings = self._raced(side, plans, others, care, spread)
        return winner and self._with_other_gains(side, plans[0], winner, standings)

    def _spread(self, side: int, plan: Plan, care: Care) -> float:
        return float(self._scores.against(self._mixtures, side, [plan], care.fights[0])[0].std())

    def _raced(
        self, side: int, held: Sequence[Plan], others: Iterable[Plan], care: Care, spread: float = EVEN_SPREAD
    ) -> Race[Plan]:
        entrants = [plan for plan in dict.fromkeys(others) if plan not in held]
        heats = care.heats(self._work_of_a_fight(), len(entrants), spread)
        scores = partial(self._scores.against, self._mixtures, side)
        return race(held[0], entrants, scores, heats, care.gain_sought(spread))

    def _with_other_gains(
        self, side: int, held: Plan, winner: Showing[Plan], standings: Sequence[Showing[Plan]]
    ) -> Showing[Plan]:
        """Gains from different knobs mostly add up, and to take them together saves a race for each."""
        gainers = (each.entrant for each in standings if each.gain > 1.5 * each.error)
        candidates, best = list(combined(held, [winner.entrant, *gainers])), winner
        usual, *played = self._scores.against(self._mixtures, side, [held, *candidates], winner.fights)
        for plan, line in zip(candidates, played, strict=True):
            each = Showing(plan, *difference(line, usual), winner.fights)
            best = each if each.gain > best.gain + each.error else best
        return best

    def _work_of_a_fight(self) -> float:
        return self._work_of_a_round * max(self._scores.rounds / self._scores.fights, 1)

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
        fights = self._care.fights_for_a_payoff(self._work_of_a_fight())
        played = self._scores.of(list(product(own, theirs)), fights)
        payoffs = np.reshape([difference(*scores)[0] for scores in played], (len(own), len(theirs)))
        self._mixtures = [best_mixture(own, payoffs), best_mixture(theirs, -payoffs.T)]

    def _drop_what_does_nothing(self, side: int) -> None:
        """A later change can leave an earlier one idle, and nobody should be told of that."""
        shares = Counter[Plan]()
        for plan, share in self._mixtures[side]:
            for entry in sorted(plan, key=repr):
                fewer = plan - {entry}
                having, lacking = self._scores.against(self._mixtures, side, [plan, fewer], self._care.fights[0])
                plan = fewer if np.array_equal(having, lacking) else plan
            shares[plan] += share
        self._mixtures[side] = tuple(shares.most_common())
