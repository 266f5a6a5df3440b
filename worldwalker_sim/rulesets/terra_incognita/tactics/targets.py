"""Who goes for whom."""

from collections.abc import Sequence

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.formation import PLACE, holder
from worldwalker_sim.engine.values import Table, Values, anywhere, both, choose, no, plus, times
from worldwalker_sim.rulesets.common import targeting
from worldwalker_sim.rulesets.common.arrays import PerCombatant
from worldwalker_sim.rulesets.common.targeting import LEAST_WEIGHT, RULED_OUT
from ..model.ladder import RANGE_BANDS
from ..rules.attacks import CLOSE, MOST_ATTACKERS
from ..rules.policy import Order
from ..rules.setup import Setup

# The weights of the objections to a foe: how many allies chose it already, the fighter's preference, and from there on
# the reasons to pass it over.
_CLAIMS, _PREFERENCE, _NOT_AIMED_AT, _OUT_OF_REACH, _SURROUNDED, _DOWN = (
    LEAST_WEIGHT << bits for bits in (0, 7, 18, 19, 20, 21)
)


class _Everyone:
    """What the choices of one round go by."""

    def __init__(self, setup: Setup, orders: Sequence[Order], with_wounds: bool) -> None:
        size, everyone = orders[0].who.rows.size, [order.who for order in orders]
        self.acts = PerCombatant(size, [order.acts for order in orders], bool)
        self.standing = PerCombatant(size, [order.standing for order in orders], bool)
        self.advanced = PerCombatant(size, [who.get("advanced") for who in everyone], np.int16)
        self.places = PerCombatant(size, [who.get(PLACE) for who in everyone])
        self.worst = PerCombatant(size, [setup.worst(who.get("wounds")) for who in everyone if with_wounds])
        #: How many are about to attack each combatant hand to hand, and how many of one rank have chosen it.
        self.attackers, self.claims = (PerCombatant(size, [0] * len(everyone)) for _ in range(2))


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
        self.rank = Table(2 * side + (index in formation.melee) for index, side in enumerate(setup.sides))
        self.longest_reach = setup.table(lambda each: max(CLOSE, int(each.weapon.range * max(RANGE_BANDS.values()))))
        styles = sorted({fighter.tactics.target for fighter in fighters})
        self.styles = {style: Table(fighter.tactics.target == style for fighter in fighters) for style in styles}

    def targets(self, orders: Sequence[Order]) -> list[Values]:
        """For each combatant. That of one who does not act is any foe."""
        rows, everyone = orders[0].who.rows, _Everyone(self.setup, orders, "most wounded" in self.styles)
        targets, last_rank = PerCombatant(rows.size, [order.target for order in orders]), -1
        for place, foes in enumerate(self.foes_of_place):
            if len(foes) == 1:
                continue
            who = holder(rows, place)
            rank = who.of(self.rank)
            if anywhere(is_new_rank := rank != last_rank):
                everyone.claims.grid[:] *= no(is_new_rank)
            last_rank = rank
            if anywhere(acts := everyone.acts[who.index]):
                targets[who.index] = self._choose(who, foes, acts, everyone)
        return [targets[index] for index in self.setup.everyone]

    def _choose(self, who: Who, foes: list[int], acts: Values, everyone: _Everyone) -> Values:
        setup, numbers, advanced = self.setup, np.array(foes, np.int32)[:, None], everyone.advanced
        gaps = np.maximum(setup.distance - advanced[who.index] - advanced.grid[foes], CLOSE)
        objections = times(~everyone.standing.grid[foes], _DOWN)
        if len(foes) == len(setup.fighters):
            objections += times(setup.side.array[numbers] == who.of(setup.side), RULED_OUT)
        if setup.distance > CLOSE:
            objections += times(gaps > who.of(self.longest_reach), _OUT_OF_REACH)
        by_hand = setup.is_crowded and who.of(self.in_front)
        if anywhere(by_hand):
            objections += times((everyone.attackers.grid[foes] >= MOST_ATTACKERS) & by_hand, _SURROUNDED)
        if anywhere(aimed := who.get("aimed")):
            objections += times((aimed > 0) & (numbers != who.get("aimed_at")), _NOT_AIMED_AT)
        target: Values = foes[0]
        for style, users in self.styles.items():
            if not anywhere(uses := who.of(users)):
                continue
            if style == "random":
                found = targeting.drawn_by_lot(who, foes, objections == objections.min(axis=0), both(acts, uses))
            else:
                ranked = objections if style == "focus fire" else objections + self._liking(style, foes, gaps, everyone)
                found = targeting.least_objectionable(who.rows, ranked, everyone.places.grid[foes])[0].index
            target = choose(uses, found, target)
        everyone.claims[target] = plus(everyone.claims[target], acts)
        if anywhere(by_hand):
            is_close = setup.distance - advanced[who.index] - advanced[target] <= CLOSE
            everyone.attackers[target] = plus(everyone.attackers[target], both(acts, by_hand, is_close))
        return target

    def _liking(self, style: str, foes: list[int], gaps: ndarray, everyone: _Everyone) -> Values:
        """Lower for the foes that this style prefers, and then for those that fewer allies have chosen."""
        if style == "most wounded":
            preference = 10 - everyone.worst.grid[foes]
        elif style == "most dangerous":
            fighters = [self.setup.fighters[index] for index in foes]
            preference = np.array([[200 - 2 * foe.skill(foe.weapon) - foe.odf(foe.weapon)] for foe in fighters])
        else:
            preference = targeting.nearness(gaps, self.in_front.array[foes, None])
        return times(preference, _PREFERENCE) + times(everyone.claims.grid[foes], _CLAIMS)
