"""The start of a round: everyone chooses a target and one action."""

from collections.abc import Collection, Sequence
from functools import partial

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.formation import holder
from worldwalker_sim.engine.lines import PerCombatant
from worldwalker_sim.engine.tables import figure
from worldwalker_sim.engine.tabulated import Tabulated
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, no, plus, when
from worldwalker_sim.rulesets.common.targeting import legal_target
from ..model.gear import SINGLE
from ..model.ladder import IMPOSSIBLE
from .attacks import AIM, CLOSE, FIGHT, MOST_ATTACKERS, PLUS_FOUR, RELOAD, ROLL, SHOOT, TAKE_ZERO, THROW, WAIT
from .policy import Means, Order
from .rolls import spend
from .setup import Setup

_FORBIDDEN = -1


class Declaring:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._action = Tabulated(self._action_if_allowed)

    def orders(self, rows: Rows, acting: Collection[int]) -> list[Order]:
        """An order for every combatant. Those who are not `acting` just wait."""
        setup = self.setup
        orders = [self._undeclared(rows.who(index), index in acting) for index in setup.everyone]
        standing = PerCombatant(rows, [order.standing for order in orders], bool)
        if len(orders) > 2:
            for order, asked in zip(orders, setup.policy.targets(orders), strict=True):
                if anywhere(order.acts) and setup.foes[order.who.index][1:]:
                    order.target = legal_target(rows, asked, partial(self._may_attack, order, standing))
        able = [order for order in orders if anywhere(order.acts)]
        for order in able:
            if anywhere(aimed := order.who.get("aimed")):
                order.aimed = when(order.who.get("aimed_at") == order.target, aimed)
        means = {order.who.index: self._means(order, standing) for order in able}
        declared = setup.policy.declarations(orders, means)
        for index in means:
            self._declare(orders[index], declared[index], means[index])
        if setup.is_crowded:
            self._leave_out_those_with_no_room(rows, orders)
        for order in orders:
            # Paid for now, so that a wound earlier in the round cannot take the same point.
            spend(order.who, "Bought +4", order.dice == PLUS_FOUR)
        return orders

    def _leave_out_those_with_no_room(self, rows: Rows, orders: Sequence[Order]) -> None:
        """Only so many can attack one foe hand to hand. The last in the formation wait."""
        fights = PerCombatant(rows, [order.action == FIGHT for order in orders], bool)
        targets = PerCombatant(rows, [order.target for order in orders])
        attackers = PerCombatant(rows, [0] * len(orders))
        waits = PerCombatant(rows, [False] * len(orders), bool)
        for place in self.setup.everyone:
            index = holder(rows, place).index
            target = targets[index]
            attackers[target] = plus(attackers[target], fights[index])
            waits[index] = both(fights[index], attackers[target] > MOST_ATTACKERS)
        for index, order in enumerate(orders):
            self._wait(order, waits[index])

    def _undeclared(self, who: Who, is_acting: bool) -> Order:
        setup, wounds = self.setup, who.get("wounds")
        # Where one of two sides has one member, the fight would be over if that one were down.
        is_alone = len(setup.foes[setup.foes[who.index][0]]) == 1 and not setup.referee.waves
        standing = is_alone or setup.standing(who)
        has_a_foe = not setup.referee.waves or either(*(setup.standing(who.rows.who(n)) for n in setup.foes[who.index]))
        acts = is_acting and both(standing, _is_ready(who, standing), has_a_foe)
        return Order(who, standing, acts, setup.penalty(wounds), setup.foes[who.index][0], setup.waiting[who.index])

    def _may_attack(self, order: Order, standing: PerCombatant, foe: Who) -> Values:
        is_foe = foe.of(self.setup.side) != order.who.of(self.setup.side)
        return both(is_foe, either(no(order.acts), standing[foe.index]))

    def _means(self, order: Order, standing: PerCombatant) -> Means:
        setup, who = self.setup, order.who
        fighter, foe = setup.fighters[who.index], order.foe
        gap, gun, missile, can_reload = setup.gap(who, foe), IMPOSSIBLE, IMPOSSIBLE, False
        if fighter.gun:
            gun = self._safely(order, fighter.gun.radius, setup.difficulty(who, foe, fighter.gun, gap), standing)
            can_reload = both(
                who.get("loaded") < figure(fighter.gun.shots), fighter.ammo is None or who.get("ammo") > 0
            )
        if fighter.missile:
            missile = setup.difficulty(who, foe, fighter.missile, gap)
            missile = self._safely(order, fighter.missile.radius, missile, standing)
            missile = choose(who.get("missiles") > 0, missile, IMPOSSIBLE)
        return Means(gap, gun, missile, can_reload)

    def _safely(self, order: Order, radius: int, difficulty: Values, standing: PerCombatant) -> Values:
        """Nobody sets off a blast that would catch their own side."""
        if not radius:
            return difficulty
        setup, rows = self.setup, order.who.rows
        friends = setup.teams[setup.sides[order.who.index]]
        caught = (
            both(standing[friend], setup.gap(rows.who(friend), order.foe) <= figure(radius)) for friend in friends
        )
        return choose(either(*caught), IMPOSSIBLE, difficulty)

    def _declare(self, order: Order, asked: Values, means: Means) -> None:
        setup, who = self.setup, order.who
        action, dice = self._action(who.of(setup.kind), asked), setup.dice(asked)
        can_shoot = means.gun_difficulty < IMPOSSIBLE
        conditions = {
            FIGHT: means.gap <= CLOSE,
            SHOOT: anywhere(can_shoot) and both(can_shoot, who.get("loaded") >= setup.bullets(asked)),
            THROW: means.missile_difficulty < IMPOSSIBLE,
            AIM: can_shoot,
            RELOAD: means.can_reload,
        }
        granted = both(
            order.acts,
            action != _FORBIDDEN,
            *(either(holds, action != needs_it) for needs_it, holds in conditions.items()),
            either(dice != PLUS_FOUR, who.get("points") > 0),
        )
        order.declared, order.action, order.dice = asked, action, dice
        if anywhere(refused := no(granted)):
            self._wait(order, refused)

    def _wait(self, order: Order, where: Values) -> None:
        order.declared = choose(where, self.setup.waiting[order.who.index], order.declared)
        order.action, order.dice = choose(where, WAIT, order.action), choose(where, ROLL, order.dice)

    def _action_if_allowed(self, kind: int, number: int) -> int:
        """That of a declaration, unless this character's gear or the house rules forbid it."""
        rules, fighter, asked = self.setup.rules, self.setup.kinds[kind], self.setup.declarations[number]
        weapons = {**dict.fromkeys((SHOOT, AIM, RELOAD), fighter.gun), THROW: fighter.missile}
        is_allowed = (
            (asked.fighter, asked.weapon) == (fighter, weapons.get(asked.action, fighter.hand_weapon))
            and not (asked.action == FIGHT and fighter.vehicle)
            and asked.mode in (asked.weapon.modes(rules.selective_fire) if asked.action == SHOOT else (SINGLE,))
            and (not asked.called or asked.called in asked.parts)
            and (asked.dice != TAKE_ZERO or rules.taking_zero)
        )
        return asked.action if is_allowed else _FORBIDDEN


def _is_ready(who: Who, standing: Values) -> Values:
    """Neither unaware nor losing this action to a catastrophic failure, which is then paid for."""
    unaware, fumbled = who.get("unaware"), who.get("fumbled")
    if who.rows.told and anywhere(standing) and (anywhere(unaware) or anywhere(fumbled)):
        who.rows.tell("{} is caught unaware." if anywhere(unaware) else "{} loses this action.", who)
    who.set("fumbled", 0)
    return both(no(unaware), no(fumbled))
