"""Close combat: one roll each that is both attack and defense, or attack against parry when sides take turns."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.formation import PLACE
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, least, no, one, plus
from worldwalker_sim.rulesets.terra_incognita.model.ladder import POOR, word
from worldwalker_sim.rulesets.terra_incognita.rules.attacks import FIGHT, MOST_ATTACKERS, MOVE, WAIT, Plan, lands
from worldwalker_sim.rulesets.terra_incognita.rules.batches import Ledger
from worldwalker_sim.rulesets.terra_incognita.rules.field import Field, Order
from worldwalker_sim.rulesets.terra_incognita.rules.hits import Hits
from worldwalker_sim.rulesets.terra_incognita.rules.telling import roll_words

_UNOPPOSED, _NO_HIT = 100, -1


class Melee:
    def __init__(self, field: Field, hits: Hits) -> None:
        self.field, self.hits = field, hits
        self._called = field.of_plan(lambda plan: bool(plan.called))
        self._guard = [field.numbered(Plan(WAIT, fighter, fighter.hand_weapon)) for fighter in field.fighters]

    def simultaneous(self, rows: Rows, orders: Sequence[Order]) -> None:
        """Everyone in a melee rolls once, and that roll is compared with each foe who attacks or is attacked."""
        field, size, count = self.field, rows.size, len(orders)
        fights = [order.action == FIGHT for order in orders]
        if not any(map(anywhere, fights)):
            return
        bouts, foes = self._bouts(rows, orders, fights)
        exposed = Ledger(size, [self._exposed(order) for order in orders], np.bool_)
        results = Ledger(size, [self._result(o, fights[i], foes[i], exposed[i]) for i, o in enumerate(orders)])

        # For each fighter: the margin against the best foe, and the foe that it could hit by most.
        worst, best = Ledger(size, [_UNOPPOSED] * count), Ledger(size, [_NO_HIT] * count)
        victims = Ledger(size, [order.target for order in orders])
        places = Ledger(size, [order.who.get(PLACE) for order in orders])
        for own, foe, joined in bouts:
            kinds = field.kind[own], field.kind[foe]
            mine = plus(results[own], field.melee_edge(*kinds))
            theirs = choose(exposed[foe], POOR, plus(results[foe], field.melee_edge(*kinds[::-1])))
            margin = mine - theirs
            if rows.told and anywhere(joined):
                self._tell_bout(rows, own, foe, one(mine), one(theirs), one(exposed[foe]))
            for who, other, result, against, lead, opposed in (
                (own, foe, mine, theirs, margin, no(exposed[foe])),
                (foe, own, theirs, mine, -margin, True),
            ):
                worst[who] = least(choose(both(joined, opposed), lead, _UNOPPOSED), worst[who])
                needed = field.least_hit(field.kind[who], field.kind[other])
                is_better = lead > best[who]
                if count > 2:
                    is_better = either(is_better, both(lead == best[who], places[other] < places[victims[who]]))
                better = both(joined, lands(result, against, needed, opposed), is_better)
                best[who], victims[who] = choose(better, lead, best[who]), choose(better, other, victims[who])

        for index, order in enumerate(orders):
            self.hits.fumble(order.who, worst[index], no(exposed[index]))
        for index in field.by_name:
            order, lead, margin = orders[index], worst[index], best[index]
            # One who only ties the best of several foes can still wound another that it leads by 2.
            unbeaten = either(lead > 0, both(lead == 0, margin >= 2)) if count > 2 else True
            if hit := rows.only(both(fights[index], margin != _NO_HIT, unbeaten)):
                victim, opposed = hit.who(hit.cut(victims[index])), hit.cut(no(exposed[victims[index]]))
                self._land(hit.cut(order.who), hit.cut(order.plan), victim, hit.cut(margin), opposed)

    def _bouts(
        self, rows: Rows, orders: Sequence[Order], fights: Sequence[Values]
    ) -> tuple[list[tuple[int, Values, Values]], Ledger]:
        """Each attacker, its target and the rows in which they meet; and how many foes everyone has to face."""
        attacked = Ledger(rows.size, [choose(f, order.target, -1) for f, order in zip(fights, orders, strict=True)])
        bouts, foes = [], Ledger(rows.size, [0] * len(orders))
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
        field = self.field
        busy = field.rules.busy_defender == "exposed" and both(*(order.action != free for free in (FIGHT, WAIT, MOVE)))
        return either(order.who.of(field.vehicle), order.who.get("unaware") > 0, busy)

    def _result(self, order: Order, fights: Values, foes: Values, exposed: Values) -> Values:
        field = self.field
        who = order.who.only(both(foes > 0, no(exposed)))
        if not who:
            return 0
        rows = who.rows
        fights, penalty, outnumbered = rows.cut(fights), rows.cut(order.penalty), _outnumbered(rows.cut(foes))
        plan = choose(fights, rows.cut(order.plan), self._guard[who.index])
        dice = choose(fights, field.dice(plan), who.of(field.defense_dice))
        faces = self._roll(who, plan, dice)
        if rows.told:
            words = roll_words(field.plans[one(plan)], {"wounds": penalty, "outnumbered": outnumbered}, dice, faces)
            weapon = field.fighters[who.index].hand_weapon.name
            rows.tell("{} {} ({}).", who, f"fights with {weapon}" if one(fights) else "defends", words)
        return rows.paste(0, plus(field.skill(plan), penalty, outnumbered, faces))

    def _roll(self, who: Who, plan: Values, dice: Values) -> Values:
        who.count((USED, "Called attack"), self._called(plan))
        return self.field.roll(who, "melee", dice)

    def in_turn(self, rows: Rows, orders: Sequence[Order]) -> None:
        """One side's attacks, each against a parry or Dodge and taking effect at once. The defender wins a tie."""
        field = self.field
        attackers = Ledger(rows.size, [0] * len(orders))
        fighting = [orders[index] for index in field.by_name if anywhere(orders[index].action == FIGHT)]
        for order in fighting:
            attackers[order.target] = plus(attackers[order.target], order.action == FIGHT)
        for order in fighting:
            if able := rows.only(both(order.action == FIGHT, field.standing(rows.who(order.target)))):
                who, foe, plan = able.cut(order.who), able.who(able.cut(order.target)), able.cut(order.plan)
                self._attack(who, plan, able.cut(order.penalty), foe, able.cut(attackers[order.target]))

    def _attack(self, who: Who, plan: Values, penalty: Values, foe: Who, attackers: Values) -> None:
        field, rows = self.field, who.rows
        kinds, dice = (who.of(field.kind), foe.of(field.kind)), field.dice(plan)
        faces = self._roll(who, plan, dice)
        if rows.told:
            words = roll_words(field.plans[one(plan)], {"wounds": penalty}, dice, faces)
            rows.tell("{} attacks {} with {} ({}).", who, foe, field.plans[one(plan)].weapon.name, words)
        mine, theirs = plus(field.skill(plan), penalty, field.melee_edge(*kinds), faces), POOR
        opposed = no(either(foe.of(field.vehicle), foe.get("unaware") > 0))
        if defender := foe.only(opposed):
            parrying = defender.rows
            defense = plus(self._parry(defender, parrying.cut(attackers)), parrying.cut(field.melee_edge(*kinds[::-1])))
            theirs = parrying.paste(POOR, defense)
        if rows.told:
            self._tell_bout(rows, who.index, foe.index, one(mine), one(theirs), not one(opposed))
        margin = mine - theirs
        self.hits.fumble(who, margin)
        if hit := rows.only(lands(mine, theirs, field.least_hit(*kinds), opposed)):
            self._land(hit.cut(who), hit.cut(plan), hit.cut(foe), hit.cut(margin), hit.cut(opposed))

    def _parry(self, who: Who, attackers: Values) -> Values:
        field = self.field
        dice, skill = who.of(field.defense_dice), who.of(field.parry)
        modifiers = {"wounds": field.penalty(who.get("wounds")), "outnumbered": _outnumbered(attackers)}
        faces = field.roll(who, "defense", dice)
        if who.rows.told:
            guard = field.plans[self._guard[one(who.index)]]
            who.rows.tell("  {} defends ({}).", who, roll_words(guard, modifiers, dice, faces, one(skill)))
        return plus(skill, *modifiers.values(), faces)

    def _land(self, attacker: Who, plan: Values, victim: Who, margin: Values, opposed: Values) -> None:
        attacker.rows.tell("{} hits {}.", attacker, victim)
        self.hits.land(attacker, plan, victim, margin, plus(opposed))

    def _tell_bout(self, rows: Rows, own: Values, foe: Values, mine: int, theirs: int, unopposed: bool) -> None:
        field = self.field
        kinds = field.kind[one(own)], field.kind[one(foe)]
        edges = field.melee_edge(*kinds), 0 if unopposed else field.melee_edge(*kinds[::-1])
        shown = [
            word(r) + (f" (with {e:+d} for the foe)" if e else "") for r, e in zip((mine, theirs), edges, strict=True)
        ]
        needed = field.least_hit(*(kinds if mine > theirs else kinds[::-1]))
        if unopposed:
            verdict = f"unopposed, {'a miss' if mine < theirs else f'margin {mine - theirs}'}"
        elif mine != theirs and max(mine, theirs) < needed:
            verdict = f"a stand-off, as a hit needs {word(needed)}"
        else:
            verdict = f"won by {abs(mine - theirs)}" if mine != theirs else "a tie"
        rows.tell("  {} against {}: {} to {}, {}.", rows.who(own), rows.who(foe), *shown, verdict)


def _outnumbered(foes: Values) -> Values:
    return 1 - least(foes, MOST_ATTACKERS)
