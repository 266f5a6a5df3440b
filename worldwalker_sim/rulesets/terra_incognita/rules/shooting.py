"""Ranged combat: aiming, reloading, unopposed shots, sprays and blasts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.formation import PLACE, holder
from worldwalker_sim.engine.game import SPENT, USED
from worldwalker_sim.engine.lines import PerCombatant
from worldwalker_sim.engine.tables import figure
from worldwalker_sim.engine.values import Values, anywhere, both, choose, least, no, one, plus, when
from ..model.gear import MODES, SINGLE, SPRAY, Weapon
from ..model.ladder import IMPOSSIBLE, difficulty_word, word
from .attacks import AIM, LONGEST_AIM, PLUS_FOUR, RELOAD, ROLL, SHOOT, THROW
from .policy import Order
from .rolls import roll, roll_words, spend
from .setup import Setup
from .wounding import Wounding

LOOSE_ROUNDS = 2


class Shooting:
    def __init__(self, setup: Setup, wounding: Wounding) -> None:
        self.setup, self.wounding = setup, wounding
        self._mode = setup.of_declared(lambda declared: MODES.index(declared.mode))
        #: Shots are simultaneous, but a Fudge Point that is spent on one is gone for the next.
        has_points = any(each.fudge_points for each in setup.kinds)
        self.order_matters = has_points and any(each.weapon.range for each in setup.kinds)

    def play(self, rows: Rows, orders: Sequence[Order], acting: Sequence[int]) -> None:
        setup = self.setup
        # Aim is taken before any shot lands, so that a wound in this same round spoils it.
        for index in acting:
            if gun := setup.fighters[index].gun:
                self._aim(orders[index])
                self._reload(orders[index], gun)
        # Where the sides take turns, only one is acting.
        turns = range(len(setup.teams)) if self.order_matters and len(acting) == len(orders) else [None]
        for turn, index in product(turns, acting):
            order, fighter = orders[index], setup.fighters[index]
            is_due = turn is None or order.who.get("turn") == turn
            if fighter.gun and (firing := rows.only(both(is_due, order.action == SHOOT))):
                self._fire(order.cut(firing), orders, fighter.gun)
            if fighter.missile and (throwing := rows.only(both(is_due, order.action == THROW))):
                thrown = order.cut(throwing)
                thrown.who.add("missiles", -1)
                thrown.who.count((USED, fighter.missile.name))
                self._attack(thrown, orders, fighter.missile)

    def _aim(self, order: Order) -> None:
        who, aims = order.who, order.action == AIM
        who.set("aimed", when(aims, least(order.aimed + 1, LONGEST_AIM)))
        who.set("aimed_at", when(aims, order.target))
        who.count((USED, "Aiming"), aims)
        if who.rows.told and anywhere(aims):
            who.rows.tell("{} aims at {}.", who, order.foe)

    def _reload(self, order: Order, gun: Weapon) -> None:
        reloads = order.action == RELOAD
        order.who.count((USED, "Reloading"), reloads)
        progress = when(reloads, order.who.get("reloading") + 1)
        done = progress == figure(gun.reload_rounds)
        order.who.set("reloading", when(no(done), progress))
        if who := order.who.only(done):
            loaded = who.get("loaded")
            room = figure(gun.shots) - loaded
            added = least(room, LOOSE_ROUNDS) if gun.loading == "loose" else room
            if self.setup.fighters[who.index].ammo is not None:
                added = least(added, who.get("ammo"))
                who.add("ammo", -added)
            who.set("loaded", loaded + added)
        if order.who.rows.told and anywhere(reloads):
            order.who.rows.tell("{} reloads the {}: {} loaded.", order.who, gun.name, order.who.get("loaded"))

    def _fire(self, order: Order, orders: Sequence[Order], gun: Weapon) -> None:
        who, bullets, mode = order.who, self.setup.bullets(order.declared), self._mode(order.declared)
        who.add("loaded", -bullets)
        who.count((SPENT, "ammunition"), bullets)
        for each in gun.modes(self.setup.rules.selective_fire):
            if each != SINGLE:
                who.count((USED, f"{each.name.capitalize()} fire"), mode == MODES.index(each))
        self._attack(order, orders, gun)
        if anywhere(sprays := mode == MODES.index(SPRAY)):
            self._spray(order, orders, gun, when(sprays, SPRAY.targets - 1))

    def _spray(self, order: Order, orders: Sequence[Order], gun: Weapon, left: Values) -> None:
        """The other targets of a spray are the next foes along the line, each with a roll of its own."""
        setup, who, rows, place = self.setup, order.who, order.who.rows, order.foe.get(PLACE)
        # A bought +4 and careful aim are for the first target alone.
        dice = choose(order.dice == PLUS_FOUR, ROLL, order.dice)
        standing = PerCombatant(rows, [rows.cut(each.standing) for each in orders], bool)
        for _ in orders[1:]:
            place = (place + 1) % len(orders)
            foe = holder(rows, place)
            wanted = both(left > 0, foe.of(setup.side) != who.of(setup.side), standing[foe.index])
            if not anywhere(wanted):
                continue
            wanted = both(wanted, setup.difficulty(who, foe, gun, setup.gap(who, foe)) < IMPOSSIBLE)
            left = left - plus(wanted)
            if more := rows.only(wanted):
                self._shot(replace(order, target=foe.index, dice=dice, aimed=0).cut(more), gun)

    def _attack(self, order: Order, orders: Sequence[Order], weapon: Weapon) -> None:
        setup, who, rows = self.setup, order.who, order.who.rows
        who.count((USED, "Called attack"), setup.called(order.declared))
        margin = self._shot(order, weapon)
        if not weapon.radius:
            return
        target = order.foe
        for index in setup.foes[who.index]:
            inside = both(target.index != index, self._within(target, rows.who(index), weapon.radius))
            if caught := rows.only(both(margin >= 0, rows.cut(orders[index].standing), inside)):
                caught.tell("  The blast catches {}.", caught.who(index))
                self.wounding.land(caught.cut(who), caught.cut(order.declared), caught.who(index), caught.cut(margin))

    def _within(self, target: Who, other: Who, radius: int) -> Values:
        setup = self.setup
        is_ally = target.of(setup.side) == other.of(setup.side)
        beside = abs(target.get(PLACE) - other.get(PLACE)) <= figure(radius // setup.battle.spacing)
        level = abs(target.get("advanced") - other.get("advanced")) <= figure(radius)
        return choose(is_ally, both(beside, level), setup.gap(target, other) <= figure(radius))

    def _shot(self, order: Order, weapon: Weapon) -> Values:
        """Roll against the difficulty and wound the target. Gives the margin."""
        setup, who, rows = self.setup, order.who, order.who.rows
        target, declared, dice = order.foe, order.declared, order.dice
        aim = 0 if weapon.thrown else setup.aim_bonus(who.of(setup.kind), order.aimed)
        size = target.of(setup.conspicuousness)
        modifiers = {"wounds": order.penalty, "aim": aim, "the target's size and motion": size}
        gap = setup.gap(who, target)
        difficulty, faces = setup.difficulty(who, target, weapon, gap), roll(who, "shot", setup.rules, dice)
        margin = plus(setup.skill(declared), *modifiers.values(), faces) - difficulty
        if rows.told:
            verb = "throws a {} at" if weapon.thrown else "fires the {} at"
            mode = setup.declarations[one(declared)].mode
            rows.tell(
                "{} " + verb + " {}{}, {} m away: {}, needing {} ({}). {}.",
                *(who, weapon.name, target, " in a spray" * (mode == SPRAY), gap),
                *(difficulty_word(one(difficulty)), word(one(difficulty))),
                roll_words(setup.declarations[one(declared)], modifiers, dice, faces),
                "A hit" if one(margin) >= 0 else "A miss",
            )
        if anywhere(wanted := setup.policy.buys_hit(who, declared, target)):
            buys = both(wanted, margin < 0, who.get("points") > 0)
            spend(who, "Bought hit", buys)
            who.only(buys).rows.tell("  {} spends a Fudge Point to hit all the same.", who)
            margin = when(no(buys), margin)
        self.wounding.fumble(who, margin)
        if hit := rows.only(margin >= 0):
            self.wounding.land(hit.cut(who), hit.cut(declared), hit.cut(target), hit.cut(margin))
        return margin
