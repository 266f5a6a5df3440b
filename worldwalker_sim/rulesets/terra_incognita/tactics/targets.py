"""Who goes for whom."""

from collections.abc import Sequence

import numpy as np

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.formation import PLACE, holder
from worldwalker_sim.engine.lines import CombatantLines, PerCombatant, lines_of, lowest
from worldwalker_sim.engine.tables import Table, figure
from worldwalker_sim.engine.values import Values, anywhere, both, choose, most, no, plus, times, wide
from worldwalker_sim.rulesets.common import aims, targeting
from worldwalker_sim.rulesets.common.targeting import LEAST_WEIGHT, RULED_OUT
from ..model.ladder import RANGE_BANDS
from ..rules.attacks import CLOSE, MOST_ATTACKERS
from ..rules.policy import Order
from ..rules.setup import Setup

# The weights of the objections to a foe: how many allies chose it already, the fighter's preference, and from there on
# the reasons to pass it over.
_CLAIMS, _PREFERENCE, _NOT_AIMED_AT, _OUT_OF_REACH, _NOT_WANTED, _SURROUNDED, _DOWN = (
    LEAST_WEIGHT << bits for bits in (0, 7, 18, 19, 20, 21, 22)
)


def heeds_objective(setup: Setup, who: Who) -> Values:
    return setup.plans.has(who, "objective", True, who.of(setup.table(lambda fighter: fighter.tactics.objective)))


class _Everyone:
    """What the choices of one round go by."""

    def __init__(self, setup: Setup, orders: Sequence[Order], with_wounds: bool) -> None:
        rows, everyone = orders[0].who.rows, [order.who for order in orders]
        self.acts = PerCombatant(rows, [order.acts for order in orders], bool)
        self.standing = PerCombatant(rows, [order.standing for order in orders], bool)
        self.advanced = PerCombatant(rows, [who.get("advanced") for who in everyone], np.int16)
        self.places = PerCombatant(rows, [who.get(PLACE) for who in everyone])
        self.worst = PerCombatant(rows, [setup.worst(who.get("wounds")) for who in everyone if with_wounds])
        #: How many are about to attack each combatant hand to hand, and how many of one rank have chosen it.
        self.attackers, self.claims = (PerCombatant(rows, [0] * len(everyone)) for _ in range(2))


class Targeting:
    """The choices are made in the order of the formation.

    Allies with no other reason to prefer a foe spread themselves evenly, so that each faces the one opposite.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup, formation, fighters = setup, setup.formation, setup.fighters
        #: For each place of the formation, all who may be foes of the one that has it.
        line = formation.line_up(formation.orders[0])
        self.foes_of_place = [list(setup.by_name) if formation.orders[1:] else setup.foes[index] for index in line]
        self.in_front = Table(index in formation.melee for index in setup.everyone)
        self.is_wanted = Table(index in aims.wanted(setup.battle.objective) for index in setup.everyone)
        self.rank = Table(2 * side + (index in formation.melee) for index, side in enumerate(setup.sides))
        self.longest_reach = setup.table(lambda each: max(CLOSE, int(each.weapon.range * max(RANGE_BANDS.values()))))
        self.danger = setup.table(lambda foe: 2 * foe.skill(foe.weapon) + foe.odf(foe.weapon))
        styles = sorted(
            {*(fighter.tactics.target for fighter in fighters), *map(str, setup.plans.choices.get("target", ()))}
        )
        self.styles = {style: Table(fighter.tactics.target == style for fighter in fighters) for style in styles}

    def targets(self, orders: Sequence[Order]) -> list[Values]:
        """For each combatant. That of one who does not act is any foe."""
        rows, everyone = orders[0].who.rows, _Everyone(self.setup, orders, "most wounded" in self.styles)
        targets, last_rank = PerCombatant(rows, [order.target for order in orders]), -1
        for place, foes in enumerate(self.foes_of_place):
            if len(foes) == 1:
                continue
            who = holder(rows, place)
            rank = who.of(self.rank)
            if anywhere(is_new_rank := rank != last_rank):
                everyone.claims.clear(is_new_rank)
            last_rank = rank
            if anywhere(acts := everyone.acts[who.index]):
                targets[who.index] = self._choose(who, foes, acts, everyone)
        return [targets[index] for index in self.setup.everyone]

    def _choose(self, who: Who, foes: list[int], acts: Values, everyone: _Everyone) -> Values:
        setup, them, advanced = self.setup, lines_of(who.rows, foes), everyone.advanced
        gaps = most(figure(setup.distance) - advanced[who.index] - them.of(advanced), CLOSE)
        objections = times(no(them.of(everyone.standing)), _DOWN)
        if len(foes) == len(setup.fighters):
            objections = objections + times(them.table(setup.side) == who.of(setup.side), RULED_OUT)
        if setup.distance > CLOSE:
            objections = objections + times(gaps > who.of(self.longest_reach), _OUT_OF_REACH)
        by_hand = setup.is_crowded and who.of(self.in_front)
        if anywhere(by_hand):
            objections = objections + times(both(them.of(everyone.attackers) >= MOST_ATTACKERS, by_hand), _SURROUNDED)
        if anywhere(aimed := who.get("aimed")):
            objections = objections + times(both(aimed > 0, them.numbers() != who.get("aimed_at")), _NOT_AIMED_AT)
        if self.is_wanted.any:
            objections = objections + times(
                both(no(them.table(self.is_wanted)), heeds_objective(setup, who)), _NOT_WANTED
            )
        objections = choose(them.there, objections, RULED_OUT)
        target: Values = foes[0]
        for style, users in self.styles.items():
            if not anywhere(uses := setup.plans.has(who, "target", style, who.of(users))):
                continue
            if style == "random":
                found = targeting.drawn_by_lot(who, foes, them.each(objections == lowest(objections)), both(acts, uses))
            else:
                ranked = objections if style == "focus fire" else objections + self._liking(style, them, gaps, everyone)
                found = targeting.chosen(who.rows, lowest(ranked + them.of(everyone.places)))[0].index
            target = choose(uses, found, target)
        everyone.claims[target] = plus(everyone.claims[target], acts)
        if anywhere(by_hand):
            is_close = figure(setup.distance) - advanced[who.index] - advanced[target] <= CLOSE
            everyone.attackers[target] = plus(everyone.attackers[target], both(acts, by_hand, is_close))
        return target

    def _liking(self, style: str, them: CombatantLines, gaps: Values, everyone: _Everyone) -> Values:
        """Lower for the foes that this style prefers, and then for those that fewer allies have chosen."""
        if style == "most wounded":
            preference = 10 - them.of(everyone.worst)
        elif style == "most dangerous":
            preference = 200 - wide(them.table(self.danger))
        else:
            preference = targeting.nearness(gaps, them.table(self.in_front))
        return times(preference, _PREFERENCE) + times(them.of(everyone.claims), _CLAIMS)
