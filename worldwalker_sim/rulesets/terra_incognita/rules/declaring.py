"""The start of a round: everyone chooses a target and one action."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import partial, reduce

import numpy as np

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.formation import HOLDER
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, least, no, plus, when
from worldwalker_sim.rulesets.terra_incognita.model.gear import MODES, SPRAY
from worldwalker_sim.rulesets.terra_incognita.model.ladder import IMPOSSIBLE
from worldwalker_sim.rulesets.terra_incognita.model.sheet import Fighter
from worldwalker_sim.rulesets.terra_incognita.rules.attacks import CLOSE, FIGHT, MOST_ATTACKERS, PLUS_FOUR, WAIT, Plan
from worldwalker_sim.rulesets.terra_incognita.rules.batches import Ledger, Tabulated
from worldwalker_sim.rulesets.terra_incognita.rules.field import Field, Order, spend
from worldwalker_sim.rulesets.terra_incognita.rules.targeting import Targeting
from worldwalker_sim.rulesets.terra_incognita.tactics import LONGEST_CHARGE, Situation, Tactician

_BULLETS = sorted({0, *(mode.bullets for mode in MODES)})


class _Strength:
    """How one side stands against all others as a round begins."""

    def __init__(self, field: Field, side: int, standing: Sequence[Values]) -> None:
        own = [index for index in field.everyone if field.sides[index] == side]
        foes = [index for index in field.everyone if field.sides[index] != side]
        self.own, self.foes = (plus(*(standing[index] for index in team)) for team in (own, foes))
        armed, threatened = (
            either(*(standing[i] for i in team if field.fighters[i].weapon.range)) for team in (own, foes)
        )
        self.outguns = both(armed, no(threatened))


def _outnumbered(own: int, foes: int) -> int:
    ratio = min(max(own, foes) // max(1, min(own, foes)), MOST_ATTACKERS)
    return ratio - 1 if foes > own else 1 - ratio


class Declaring:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.tactician = Tactician(field.rules)
        self._chosen = {kind: Tabulated(partial(self._choose, kind), np.int16) for kind in field.kinds}
        self._idle = {kind: field.numbered(Plan(WAIT, kind, kind.hand_weapon)) for kind in field.kinds}
        self._outnumbered = Tabulated(lambda own, foes: _outnumbered(own, foes) + MOST_ATTACKERS)
        self._fullness = Tabulated(lambda loaded: sum(loaded >= bullets for bullets in _BULLETS) - 1)

    def orders(self, rows: Rows, acting: Collection[int]) -> list[Order]:
        """An order for every combatant. Those who are not `acting` just wait."""
        field = self.field
        everyone = [rows.who(index) for index in field.everyone]
        wounds = [who.get("wounds") for who in everyone]
        # Where a side has one member, the fight would be over if that one were down.
        alone = [len(field.foes[field.foes[index][0]]) == 1 for index in field.everyone]
        up = [lone or state < field.first_down for lone, state in zip(alone, wounds, strict=True)]
        standing = Ledger(rows.size, up, np.bool_)
        penalties = Ledger(rows.size, [field.penalty(state) for state in wounds])
        strengths = [_Strength(field, side, up) for side in range(max(field.sides) + 1)]
        orders = [
            Order(who, up[index], penalties[index], self._idle[field.fighters[index]], WAIT, field.foes[index][0])
            for index, who in enumerate(everyone)
        ]
        acts = [order.who.index in acting and self._able(order) for order in orders]
        targets = None if len(orders) == 2 else Targeting(field, rows, standing).targets(acts)
        for index, order in enumerate(orders):
            if anywhere(acts[index]):
                who, order.target = order.who, order.target if targets is None else targets[index]
                order.aimed = when(who.get("aimed_at") == order.target, who.get("aimed")) if self._aims(who) else 0
                plan = self._plan(order, penalties, standing, strengths[field.sides[index]])
                order.plan = choose(acts[index], plan, order.plan)
                order.action = field.action(order.plan)
        if field.is_crowded:
            self._leave_out_those_with_no_room(rows, orders)
        for order in orders:
            # Paid for now, so that a wound earlier in the round cannot take the same point.
            spend(order.who, "Bought +4", field.dice(order.plan) == PLUS_FOUR)
        return orders

    def _leave_out_those_with_no_room(self, rows: Rows, orders: Sequence[Order]) -> None:
        """Only so many can attack one foe hand to hand. The last in the formation wait."""
        fights = Ledger(rows.size, [order.action == FIGHT for order in orders], np.bool_)
        targets, attackers = Ledger(rows.size, [order.target for order in orders]), Ledger(rows.size, [0] * len(orders))
        waits = Ledger(rows.size, [False] * len(orders), np.bool_)
        for place in self.field.everyone:
            index = rows.who(place).get(HOLDER)
            target = targets[index]
            attackers[target] = plus(attackers[target], fights[index])
            waits[index] = both(fights[index], attackers[target] > MOST_ATTACKERS)
        for index, order in enumerate(orders):
            order.plan = choose(waits[index], self._idle[self.field.fighters[index]], order.plan)
            order.action = self.field.action(order.plan)

    def _aims(self, who: Who) -> bool:
        fighter = self.field.fighters[who.index]
        return fighter.gun is not None and fighter.tactics.aim != "0"

    def _able(self, order: Order) -> Values:
        who = order.who
        unaware, fumbled = who.get("unaware"), who.get("fumbled")
        if who.rows.told and anywhere(order.standing) and (anywhere(unaware) or anywhere(fumbled)):
            who.rows.tell("{} is caught unaware." if anywhere(unaware) else "{} loses this action.", who)
        who.set("fumbled", 0)
        return both(order.standing, no(unaware), no(fumbled))

    def _plan(self, order: Order, penalties: Ledger, standing: Ledger, strength: _Strength) -> Values:
        field, who = self.field, order.who
        fighter, foe = field.fighters[who.index], who.rows.who(order.target)
        gap, kinds = field.gap(who, foe), (who.of(field.kind), foe.of(field.kind))
        gun = missile = IMPOSSIBLE
        fullness = can_reload = crowd = 0
        if fighter.gun:
            gun = self._safely(order, fighter.gun.radius, field.gun_difficulty(*kinds, gap), standing)
            fullness = self._fullness(loaded := who.get("loaded"))
            can_reload = both(loaded < fighter.gun.shots, fighter.sheet.ammo is None or who.get("ammo") > 0)
        if fighter.missile:
            missile = self._safely(order, fighter.missile.radius, field.missile_difficulty(*kinds, gap), standing)
            missile = choose(who.get("missiles") > 0, missile, IMPOSSIBLE)
        if fighter.gun or fighter.missile:
            crowd = least(strength.foes, SPRAY.targets)
        weighs = _weighs_odds(fighter)
        under_fire, charge = self._against_a_gun(who, foe, gap) if weighs else (IMPOSSIBLE, 0)
        return self._chosen[fighter](
            kinds[1],
            -order.penalty if weighs else 0,
            -penalties[order.target] if weighs else 0,
            self._outnumbered(strength.own, strength.foes) if weighs else MOST_ATTACKERS,
            strength.outguns if weighs else False,
            gap <= CLOSE,
            IMPOSSIBLE - gun,
            IMPOSSIBLE - missile,
            fullness,
            can_reload,
            order.aimed,
            crowd,
            field.points_for(who, "plus four") > 0,
            weighs and field.points_for(foe, "plus four") > 0,
            IMPOSSIBLE - under_fire,
            charge,
        )

    def _against_a_gun(self, who: Who, foe: Who, gap: Values) -> tuple[Values, Values]:
        """For a shooter: the difficulty of the foe's own shot, and the rounds that a charge would take."""
        field, fighter = self.field, self.field.fighters[who.index]
        if not fighter.weapon.range or not anywhere(armed := foe.get("loaded") > 0):
            return IMPOSSIBLE, 0
        difficulty = field.gun_difficulty(foe.of(field.kind), who.of(field.kind), gap)
        under_fire = choose(both(armed, no(foe.get("unaware"))), difficulty, IMPOSSIBLE)
        if fighter.sheet.vehicle:
            return under_fire, 0
        stride = fighter.stride(field.rules.pace)
        rounds = (gap - CLOSE + stride - 1) // stride
        return under_fire, when(both(armed, gap > CLOSE, rounds <= LONGEST_CHARGE), rounds)

    def _safely(self, order: Order, radius: int, difficulty: Values, standing: Ledger) -> Values:
        """Nobody sets off a blast that would catch their own side."""
        if not radius:
            return difficulty
        field, rows = self.field, order.who.rows
        friends = [index for index in field.everyone if field.sides[index] == field.sides[order.who.index]]
        caught = [
            both(standing[friend], field.gap(rows.who(friend), rows.who(order.target)) <= radius) for friend in friends
        ]
        return choose(reduce(either, caught), IMPOSSIBLE, difficulty)

    def _choose(self, fighter: Fighter, foe: int, *facts: int) -> int:
        hurt, foe_hurt, outnumbered, outguns, close, gun, missile = facts[:7]
        fullness, can_reload, aimed, crowd, rich, foe_rich, under_fire, charge = facts[7:]
        situation = Situation(
            foe=self.field.kinds[foe],
            penalty=-hurt,
            foe_penalty=-foe_hurt,
            outnumbered=outnumbered - MOST_ATTACKERS,
            outguns=bool(outguns),
            close=bool(close),
            gun_difficulty=IMPOSSIBLE - gun,
            missile_difficulty=IMPOSSIBLE - missile,
            bullets=_BULLETS[fullness],
            can_reload=bool(can_reload),
            aimed=aimed,
            crowd=crowd,
            has_points=bool(rich),
            foe_has_points=bool(foe_rich),
            under_fire=IMPOSSIBLE - under_fire,
            charge=charge,
        )
        return self.field.numbered(self.tactician.plan(fighter, situation))


def _weighs_odds(fighter: Fighter) -> bool:
    """If not, wounds cannot change its choice, which is then often the same in every fight and costs nothing."""
    tactics = fighter.tactics
    fixed = tactics.based_on == "plain" and tactics.called == "never" and not tactics.spend
    return not fixed or "best" in (tactics.fire, tactics.aim, tactics.take_zero)
