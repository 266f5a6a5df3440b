"""Being caught out, and getting over it."""

from __future__ import annotations

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.values import least, no
from worldwalker_sim.rulesets.gods_and_monsters.model import tables
from worldwalker_sim.rulesets.gods_and_monsters.rules import combat_points
from worldwalker_sim.rulesets.gods_and_monsters.rules.policy import Policy
from worldwalker_sim.rulesets.gods_and_monsters.rules.rolls import react
from worldwalker_sim.rulesets.gods_and_monsters.rules.setup import FROZEN, READY, SURPRISED, Setup


def notice(setup: Setup, rows: Rows) -> None:
    """Before the fight, those who might be caught out roll Perception."""
    for index, sheet in enumerate(setup.sheets):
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


def recover(setup: Setup, policy: Policy, index: int, rows: Rows) -> None:
    me = setup.standing(rows, index)
    if me and (me := me.only(me.get("surprise") == SURPRISED)):
        me.rows.tell("{} tries to throw off surprise.", me)
        points = combat_points.put_into_roll(me, combat_points.granted(setup, policy, me).recovery)
        me.only(react(me, "recovery", setup.sheets[index].recovery, points)).set("surprise", READY)


def thaw(me: Who) -> None:
    """Whoever lost this round to surprise acts in the next, at a penalty."""
    me.set("surprise", least(me.get("surprise"), SURPRISED))
