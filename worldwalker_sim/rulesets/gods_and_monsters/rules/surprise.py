"""Being caught out, and getting over it."""

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.tables import figure
from worldwalker_sim.engine.values import no
from ..model import tables
from . import combat_points
from .rolls import react
from .setup import FROZEN, READY, SURPRISED, Setup


def notice(setup: Setup, rows: Rows) -> None:
    """Before the fight, those who might be caught out roll Perception."""
    for index, sheet in enumerate(setup.sheets):
        me = rows.who(index)
        if sheet.surprise in tables.ALERTNESS:
            rows.tell("{} may be surprised.", me)
            noticed = react(me, "perception", me.of(setup.reaction["perception"]), tables.ALERTNESS[sheet.surprise])
            catch_out(me.only(no(noticed)))
        elif sheet.surprise != "none":
            rows.tell("{} is {}, and loses the first round.", me, sheet.surprise)


def catch_out(me: Who) -> None:
    me.set("surprise", FROZEN)
    me.rows.tell("  {} is surprised, and loses a round.", me)


def recover(setup: Setup, me: Who) -> None:
    if me := me.only(me.get("surprise") == SURPRISED):
        me.rows.tell("{} tries to throw off surprise.", me)
        points = combat_points.put_into_roll(setup, me, combat_points.granted(setup, me).recovery)
        me.only(react(me, "recovery", figure(setup.sheets[me.index].recovery), points)).set("surprise", READY)
