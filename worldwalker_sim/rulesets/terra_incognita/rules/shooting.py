"""Ranged combat: aiming, reloading, unopposed shots, sprays and blasts."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

import numpy as np

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.formation import HOLDER, PLACE
from worldwalker_sim.engine.game import SPENT, USED
from worldwalker_sim.engine.values import Values, anywhere, both, choose, least, no, one, plus, when
from worldwalker_sim.rulesets.terra_incognita.model.gear import MODES, SINGLE, SPRAY, Weapon
from worldwalker_sim.rulesets.terra_incognita.model.ladder import IMPOSSIBLE, difficulty_word, word
from worldwalker_sim.rulesets.terra_incognita.model.track import HURT
from worldwalker_sim.rulesets.terra_incognita.rules.attacks import AIM, PLUS_FOUR, RELOAD, ROLL, SHOOT, THROW
from worldwalker_sim.rulesets.terra_incognita.rules.batches import Ledger
from worldwalker_sim.rulesets.terra_incognita.rules.field import Field, Order, spend
from worldwalker_sim.rulesets.terra_incognita.rules.hits import Hits
from worldwalker_sim.rulesets.terra_incognita.rules.telling import roll_words

LOOSE_ROUNDS = 2


class Shooting:
    def __init__(self, field: Field, hits: Hits) -> None:
        self.field, self.hits = field, hits
        self._bullets = field.of_plan(lambda plan: plan.mode.bullets)
        self._mode = field.of_plan(lambda plan: MODES.index(plan.mode))
        self._called = field.of_plan(lambda plan: bool(plan.called))
        #: Shots are simultaneous, but a Fudge Point that is spent on one is gone for the next.
        self.order_matters = any(each.fudge_points for each in field.kinds) and any(
            each.weapon.range for each in field.kinds
        )

    def play(self, rows: Rows, orders: Sequence[Order], acting: Sequence[int]) -> None:
        field = self.field
        # Aim is taken before any shot lands, so that a wound in this same round spoils it.
        for index in acting:
            if gun := field.fighters[index].gun:
                self._aim(orders[index])
                self._reload(orders[index], gun)
        # Where the sides take turns, only one is acting.
        turns = range(max(field.sides) + 1) if self.order_matters and len(acting) == len(orders) else [None]
        for turn, index in product(turns, acting):
            order, fighter = orders[index], field.fighters[index]
            is_due = turn is None or order.who.get("turn") == turn
            if fighter.gun and (firing := rows.only(both(is_due, order.action == SHOOT))):
                self._fire(firing, order, orders, fighter.gun)
            if fighter.missile and (throwing := rows.only(both(is_due, order.action == THROW))):
                throwing.cut(order.who).add("missiles", -1)
                throwing.cut(order.who).count((USED, fighter.missile.name))
                self._attack(throwing, order, orders, fighter.missile)

    def _aim(self, order: Order) -> None:
        who, aims = order.who, order.action == AIM
        who.set("aimed", when(aims, order.aimed + 1))
        who.set("aimed_at", when(aims, order.target))
        who.count((USED, "Aiming"), aims)
        if who.rows.told and anywhere(aims):
            who.rows.tell("{} aims at {}.", who, who.rows.who(order.target))

    def _reload(self, order: Order, gun: Weapon) -> None:
        reloads = order.action == RELOAD
        order.who.count((USED, "Reloading"), reloads)
        progress = when(reloads, order.who.get("reloading") + 1)
        done = progress == gun.reload_rounds
        order.who.set("reloading", when(no(done), progress))
        if who := order.who.only(done):
            loaded = who.get("loaded")
            added = least(gun.shots - loaded, LOOSE_ROUNDS) if gun.loading == "loose" else gun.shots - loaded
            if self.field.fighters[who.index].sheet.ammo is not None:
                added = least(added, who.get("ammo"))
                who.add("ammo", -added)
            who.set("loaded", loaded + added)
        if order.who.rows.told and anywhere(reloads):
            order.who.rows.tell("{} reloads the {}: {} loaded.", order.who, gun.name, order.who.get("loaded"))

    def _fire(self, rows: Rows, order: Order, orders: Sequence[Order], gun: Weapon) -> None:
        who, plan = rows.cut(order.who), rows.cut(order.plan)
        bullets, mode = self._bullets(plan), self._mode(plan)
        who.add("loaded", -bullets)
        who.count((SPENT, "ammunition"), bullets)
        for each in gun.modes(self.field.rules.selective_fire):
            if each != SINGLE:
                who.count((USED, f"{each.name.capitalize()} fire"), mode == MODES.index(each))
        self._attack(rows, order, orders, gun)
        if anywhere(sprays := mode == MODES.index(SPRAY)):
            self._spray(rows, order, orders, gun, when(sprays, SPRAY.targets - 1))

    def _spray(self, rows: Rows, order: Order, orders: Sequence[Order], gun: Weapon, left: Values) -> None:
        """The other targets of a spray are the next foes along the line, each with a roll of its own."""
        field, who, place = self.field, rows.cut(order.who), rows.who(rows.cut(order.target)).get(PLACE)
        standing = Ledger(rows.size, [rows.cut(each.standing) for each in orders], np.bool_)
        for _ in orders[1:]:
            place = (place + 1) % len(orders)
            foe = rows.who(rows.who(place).get(HOLDER))
            wanted = both(left > 0, foe.of(field.side) != who.of(field.side), standing[foe.index])
            if not anywhere(wanted):
                continue
            wanted = both(wanted, self._difficulty(who, foe, gun) < IMPOSSIBLE)
            left = left - plus(wanted)
            if more := rows.only(wanted):
                plan, penalty = more.cut(rows.cut(order.plan)), more.cut(rows.cut(order.penalty))
                # A bought +4 and careful aim are for the first target alone.
                dice = field.dice(plan)
                self._shot(more.cut(who), plan, choose(dice == PLUS_FOUR, ROLL, dice), penalty, 0, more.cut(foe), gun)

    def _attack(self, rows: Rows, order: Order, orders: Sequence[Order], weapon: Weapon) -> None:
        field, who, plan = self.field, rows.cut(order.who), rows.cut(order.plan)
        target, dice = rows.who(rows.cut(order.target)), field.dice(plan)
        aim = 0 if weapon.thrown else field.aim_bonus(who.of(field.kind), rows.cut(order.aimed))
        who.count((USED, "Called attack"), self._called(plan))
        margin = self._shot(who, plan, dice, rows.cut(order.penalty), aim, target, weapon)
        if not weapon.radius:
            return
        for index in field.foes[who.index]:
            inside = both(target.index != index, self._within(target, rows.who(index), weapon.radius))
            if caught := rows.only(both(margin >= 0, rows.cut(orders[index].standing), inside)):
                caught.tell("  The blast catches {}.", caught.who(index))
                self.hits.land(caught.cut(who), caught.cut(plan), caught.who(index), caught.cut(margin), 0)

    def _within(self, target: Who, other: Who, radius: int) -> Values:
        field = self.field
        is_ally = target.of(field.side) == other.of(field.side)
        beside = abs(target.get(PLACE) - other.get(PLACE)) <= radius // field.settings.spacing
        level = abs(target.get("advanced") - other.get("advanced")) <= radius
        return choose(is_ally, both(beside, level), field.gap(target, other) <= radius)

    def _difficulty(self, who: Who, target: Who, weapon: Weapon) -> Values:
        field = self.field
        table = field.missile_difficulty if weapon.thrown else field.gun_difficulty
        return table(who.of(field.kind), target.of(field.kind), field.gap(who, target))

    def _shot(
        self, who: Who, plan: Values, dice: Values, penalty: Values, aim: Values, target: Who, weapon: Weapon
    ) -> Values:
        """Roll against the difficulty and wound the target. Gives the margin."""
        field, rows = self.field, who.rows
        modifiers = {"wounds": penalty, "aim": aim, "the target's size and motion": target.of(field.conspicuousness)}
        difficulty, faces = self._difficulty(who, target, weapon), field.roll(who, "shot", dice)
        margin = plus(field.skill(plan), *modifiers.values(), faces) - difficulty
        if rows.told:
            verb = "throws a {} at" if weapon.thrown else "fires the {} at"
            mode = field.plans[one(plan)].mode
            rows.tell(
                "{} " + verb + " {}{}, {} m away: {}, needing {} ({}). {}.",
                *(who, weapon.name, target, " in a spray" * (mode == SPRAY), field.gap(who, target)),
                *(difficulty_word(one(difficulty)), word(one(difficulty))),
                roll_words(field.plans[one(plan)], modifiers, dice, faces),
                "A hit" if one(margin) >= 0 else "A miss",
            )
        if anywhere(points := field.points_for(who, "sure hit")):
            buys = both(margin < 0, points > 0, field.wound(plan, target, 0) >= HURT)
            spend(who, "Bought hit", buys)
            who.only(buys).rows.tell("  {} spends a Fudge Point to hit all the same.", who)
            margin = when(no(buys), margin)
        self.hits.fumble(who, margin)
        if hit := rows.only(margin >= 0):
            self.hits.land(hit.cut(who), hit.cut(plan), hit.cut(target), hit.cut(margin), 0)
        return margin
