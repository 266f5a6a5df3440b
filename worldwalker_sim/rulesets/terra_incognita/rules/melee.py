"""Close combat: one roll each that is both attack and defense, or attack against parry when sides take turns."""

from collections.abc import Sequence

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.formation import PLACE
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.lines import PerCombatant
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, least, no, one, plus
from ..model.ladder import POOR, word
from .attacks import FIGHT, MOVE, ROLL, TAKE_ZERO, WAIT, lands, outnumbered
from .policy import Order
from .rolls import roll, roll_words
from .setup import Setup
from .wounding import Wounding

_UNOPPOSED, _NO_HIT = 100, -1


class Melee:
    def __init__(self, setup: Setup, wounding: Wounding) -> None:
        self.setup, self.wounding = setup, wounding

    def simultaneous(self, rows: Rows, orders: Sequence[Order]) -> None:
        """Everyone in a melee rolls once, and that roll is compared with each foe who attacks or is attacked."""
        setup, count = self.setup, len(orders)
        fights = [order.action == FIGHT for order in orders]
        if not any(map(anywhere, fights)):
            return
        bouts, foes = self._bouts(rows, orders, fights)
        exposed = PerCombatant(rows, [self._exposed(order) for order in orders], bool)
        results = PerCombatant(rows, [self._result(o, fights[i], foes[i], exposed[i]) for i, o in enumerate(orders)])

        # For each fighter: the margin against the best foe, and the foe that it could hit by most.
        worst, best = PerCombatant(rows, [_UNOPPOSED] * count), PerCombatant(rows, [_NO_HIT] * count)
        victims = PerCombatant(rows, [order.target for order in orders])
        places = PerCombatant(rows, [order.who.get(PLACE) for order in orders])
        for own, foe, joined in bouts:
            kinds = setup.kind[own], setup.kind[foe]
            mine = plus(results[own], setup.melee_edge(*kinds))
            theirs = choose(exposed[foe], POOR, plus(results[foe], setup.melee_edge(*kinds[::-1])))
            margin = mine - theirs
            if rows.told and anywhere(joined):
                self._tell_bout(rows, own, foe, one(mine), one(theirs), one(exposed[foe]))
            for who, other, result, against, lead, opposed in (
                (own, foe, mine, theirs, margin, no(exposed[foe])),
                (foe, own, theirs, mine, -margin, True),
            ):
                worst[who] = least(choose(both(joined, opposed), lead, _UNOPPOSED), worst[who])
                needed = setup.least_hit(setup.kind[who], setup.kind[other])
                is_better = lead > best[who]
                if count > 2:
                    is_better = either(is_better, both(lead == best[who], places[other] < places[victims[who]]))
                better = both(joined, lands(result, against, needed, opposed), is_better)
                best[who], victims[who] = choose(better, lead, best[who]), choose(better, other, victims[who])

        for index, order in enumerate(orders):
            self.wounding.fumble(order.who, worst[index], no(exposed[index]))
        for index in setup.by_name:
            order, lead, margin = orders[index], worst[index], best[index]
            # One who only ties the best of several foes can still wound another that it leads by 2.
            unbeaten = either(lead > 0, both(lead == 0, margin >= 2)) if count > 2 else True
            if hit := rows.only(both(fights[index], margin != _NO_HIT, unbeaten)):
                victim, opposed = hit.who(hit.cut(victims[index])), hit.cut(no(exposed[victims[index]]))
                self._land(hit.cut(order.who), hit.cut(order.declared), victim, hit.cut(margin), opposed)

    def _bouts(
        self, rows: Rows, orders: Sequence[Order], fights: Sequence[Values]
    ) -> tuple[list[tuple[int, Values, Values]], PerCombatant]:
        """Each attacker, its target and the rows in which they meet; and how many foes everyone has to face."""
        targets = [choose(f, order.target, -1) for f, order in zip(fights, orders, strict=True)]
        attacked = PerCombatant(rows, targets)
        bouts, foes = [], PerCombatant(rows, [0] * len(orders))
        for own, order in enumerate(orders):
            # Two who attack each other have one bout between them, not two.
            joined = both(fights[own], no(both(order.target < own, attacked[order.target] == own)))
            if anywhere(joined):
                bouts.append((own, order.target, joined))
                foes[own] = plus(foes[own], joined)
                foes[order.target] = plus(foes[order.target], joined)
        return bouts, foes

    def _exposed(self, order: Order) -> Values:
        """Whether attacks on this combatant are unopposed."""
        setup = self.setup
        busy = setup.rules.busy_defender == "exposed" and both(*(order.action != free for free in (FIGHT, WAIT, MOVE)))
        return either(order.who.of(setup.vehicle), order.who.get("unaware") > 0, busy)

    def _result(self, order: Order, fights: Values, foes: Values, exposed: Values) -> Values:
        setup = self.setup
        who = order.who.only(both(foes > 0, no(exposed)))
        if not who:
            return 0
        rows = who.rows
        fights, penalty, crowded = rows.cut(fights), rows.cut(order.penalty), outnumbered(rows.cut(foes))
        declared = choose(fights, rows.cut(order.declared), setup.waiting[who.index])
        dice = choose(fights, rows.cut(order.dice), self._defense_dice(who))
        faces = self._roll(who, declared, dice)
        if rows.told:
            modifiers = {"wounds": penalty, "outnumbered": crowded}
            words = roll_words(setup.declarations[one(declared)], modifiers, dice, faces)
            weapon = setup.fighters[who.index].hand_weapon.name
            rows.tell("{} {} ({}).", who, f"fights with {weapon}" if one(fights) else "defends", words)
        return rows.paste(0, plus(setup.skill(declared), penalty, crowded, faces))

    def _defense_dice(self, who: Who) -> Values:
        return choose(both(self.setup.rules.taking_zero, self.setup.policy.defends_with_zero(who)), TAKE_ZERO, ROLL)

    def _roll(self, who: Who, declared: Values, dice: Values) -> Values:
        who.count((USED, "Called attack"), self.setup.called(declared))
        return roll(who, "melee", self.setup.rules, dice)

    def in_turn(self, rows: Rows, orders: Sequence[Order]) -> None:
        """One side's attacks, each against a parry or Dodge and taking effect at once. The defender wins a tie."""
        setup = self.setup
        attackers = PerCombatant(rows, [0] * len(orders))
        fighting = [orders[index] for index in setup.by_name if anywhere(orders[index].action == FIGHT)]
        for order in fighting:
            attackers[order.target] = plus(attackers[order.target], order.action == FIGHT)
        for order in fighting:
            if able := rows.only(both(order.action == FIGHT, setup.standing(order.foe))):
                self._attack(order.cut(able), able.cut(attackers[order.target]))

    def _attack(self, order: Order, attackers: Values) -> None:
        setup, who, foe, rows = self.setup, order.who, order.foe, order.who.rows
        declared, penalty, dice = order.declared, order.penalty, order.dice
        kinds = who.of(setup.kind), foe.of(setup.kind)
        faces = self._roll(who, declared, dice)
        if rows.told:
            words = roll_words(setup.declarations[one(declared)], {"wounds": penalty}, dice, faces)
            rows.tell("{} attacks {} with {} ({}).", who, foe, setup.declarations[one(declared)].weapon.name, words)
        mine, theirs = plus(setup.skill(declared), penalty, setup.melee_edge(*kinds), faces), POOR
        opposed = no(either(foe.of(setup.vehicle), foe.get("unaware") > 0))
        if defender := foe.only(opposed):
            parrying = defender.rows
            defense = plus(self._parry(defender, parrying.cut(attackers)), parrying.cut(setup.melee_edge(*kinds[::-1])))
            theirs = parrying.paste(POOR, defense)
        if rows.told:
            self._tell_bout(rows, who.index, foe.index, one(mine), one(theirs), not one(opposed))
        margin = mine - theirs
        self.wounding.fumble(who, margin)
        if hit := rows.only(lands(mine, theirs, setup.least_hit(*kinds), opposed)):
            self._land(hit.cut(who), hit.cut(declared), hit.cut(foe), hit.cut(margin), hit.cut(opposed))

    def _parry(self, who: Who, attackers: Values) -> Values:
        setup = self.setup
        dice, skill = self._defense_dice(who), who.of(setup.parry)
        modifiers = {"wounds": setup.penalty(who.get("wounds")), "outnumbered": outnumbered(attackers)}
        faces = roll(who, "defense", setup.rules, dice)
        if who.rows.told:
            guard = setup.declarations[setup.waiting[one(who.index)]]
            who.rows.tell("  {} defends ({}).", who, roll_words(guard, modifiers, dice, faces, one(skill)))
        return plus(skill, *modifiers.values(), faces)

    def _land(self, attacker: Who, declared: Values, victim: Who, margin: Values, opposed: Values) -> None:
        attacker.rows.tell("{} hits {}.", attacker, victim)
        self.wounding.land(attacker, declared, victim, margin, plus(opposed))

    def _tell_bout(self, rows: Rows, own: Values, foe: Values, mine: int, theirs: int, unopposed: bool) -> None:
        setup = self.setup
        kinds = setup.kind[one(own)], setup.kind[one(foe)]
        edges = setup.melee_edge(*kinds), 0 if unopposed else setup.melee_edge(*kinds[::-1])
        rolled = zip((mine, theirs), edges, strict=True)
        shown = [word(result) + (f" (with {edge:+d} for the foe)" if edge else "") for result, edge in rolled]
        needed = setup.least_hit(*(kinds if mine > theirs else kinds[::-1]))
        if unopposed:
            verdict = f"unopposed, {'a miss' if mine < theirs else f'margin {mine - theirs}'}"
        elif mine != theirs and max(mine, theirs) < needed:
            verdict = f"a stand-off, as a hit needs {word(needed)}"
        else:
            verdict = f"won by {abs(mine - theirs)}" if mine != theirs else "a tie"
        rows.tell("  {} against {}: {} to {}, {}.", rows.who(own), rows.who(foe), *shown, verdict)
