"""Being caught out, and getting over it."""

from __future__ import annotations

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.game import SPENT
from worldwalker_sim.engine.values import least, no
from worldwalker_sim.rulesets.gods_and_monsters.model import tables
from worldwalker_sim.rulesets.gods_and_monsters.rules.field import FROZEN, READY, SURPRISED, Field
from worldwalker_sim.rulesets.gods_and_monsters.rules.rolls import react


def notice(field: Field, rows: Rows) -> None:
    """Before the fight, those who might be caught out roll Perception."""
    for index, sheet in enumerate(field.sheets):
        me = rows.who(index)
        if sheet.surprise in tables.ALERTNESS:
            rows.tell("{} may be surprised.", me)
            noticed = react(me, "perception", sheet.reactions["perception"], tables.ALERTNESS[sheet.surprise])
            catch_out(me.only(no(noticed)))
        elif sheet.surprise != "none":
            rows.tell("{} is {}, and loses the first round.", me, sheet.surprise)


def catch_out(me: Who) -> None:
    me.set("surprise", FROZEN)
    me.rows.tell("  {} is surprised, and loses a round.", me)


def recover(field: Field, index: int, rows: Rows) -> None:
    me = field.standing(rows, index)
    if me and (me := me.only(me.get("surprise") == SURPRISED)):
        me.rows.tell("{} tries to throw off surprise.", me)
        points = pay_for_roll(me, field.plans[index].points.recovery)
        me.only(react(me, "recovery", field.sheets[index].recovery, points)).set("surprise", READY)


def pay_for_roll(me: Who, points: int) -> int:
    """Combat points put into a roll, which come off this round's attack."""
    if points:
        me.add("paid", points)
        me.count((SPENT, "combat points"), points)
        me.rows.tell("  {} puts {} combat points into it.", me, points)
    return points


def thaw(me: Who) -> None:
    """Whoever lost this round to surprise acts in the next, at a penalty."""
    me.set("surprise", least(me.get("surprise"), SURPRISED))
