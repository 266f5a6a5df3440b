"""A warrior's combat points: attack that is given up for something else."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import SPENT
from worldwalker_sim.engine.tables import figure
from worldwalker_sim.engine.values import Values, anywhere, both, least, one, varies, when
from ..model.sheet import Points
from .setup import Setup


def granted(setup: Setup, me: Who) -> Points:
    """Those that the policy asks for, or none if they are past the limits."""
    sheet = setup.sheets[me.index]
    if not sheet.spendable:
        return Points()
    asked = setup.policy.combat_points(me)
    parts = vars(asked).values()
    limits = asked.given_up <= sheet.spendable, asked.each_round <= asked.cost, asked.cost <= sheet.bankable
    is_legal = both(*limits, *(part >= 0 for part in parts))
    return Points(*(when(is_legal, part if varies(part) else figure(part)) for part in parts))


def unspent(setup: Setup, me: Who) -> Values:
    """What is left of the most that it may give up this round."""
    return figure(setup.sheets[me.index].spendable) - me.get("paid")


def put_into_roll(setup: Setup, me: Who, asked: Values) -> Values:
    """They come off this round's attack."""
    points = least(asked, unspent(setup, me)) if anywhere(asked) else 0
    if paying := me.only(points):
        me.add("paid", points)
        me.count((SPENT, "combat points"), points)
        paying.rows.tell("  {} puts {} combat points into it.", me, points)
    return points


def buy(me: Who, points: Points) -> None:
    """Bank this round's share, and make the purchase if there is now enough."""
    me.set("paid", points.each_round)
    me.count((SPENT, "combat points"), points.each_round)
    bank = me.get("bank") + points.each_round
    enough = bank >= points.cost
    me.set("bank", bank - when(enough, points.cost))
    me.set("bought_damage", when(enough, points.damage))
    me.set("bought_defense", when(enough, points.defense))
    me.set("bought_attacks", when(enough, points.extra_attacks))
    if me.rows.told and (told := Points(*map(one, vars(points).values()))).cost:
        if one(enough):
            me.rows.tell("{} gives up {} attack for combat points: {}.", me, told.each_round, told.bought)
        else:
            me.rows.tell("{} banks {} combat points, and has {}.", me, told.each_round, bank)
