"""Immobilization: a grab, a partial hold, and the contest that breaks it or makes it fast."""

from collections.abc import Iterable

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.values import Values, both, either, most, no, when
from ..model import tables
from .rolls import contest, evades, react
from .setup import FREE, IMMOBILIZED, PARTLY_HELD, UP, Setup, target_of


def take_hold(setup: Setup, me: Who) -> None:
    """After a grab has hit."""
    foe = target_of(me)
    bulk = tables.SIZE_ON_EVASION * _larger(setup, foe, me)
    me.set("grabbed", no(evades(setup, foe, bulk)))


def struggle(setup: Setup, index: int, rows: Rows) -> None:
    me = rows.who(index)
    if not (me := me.only(me.get("holding"))):
        return
    foe, fast = target_of(me), me.get("holding") == IMMOBILIZED
    me.rows.tell("{} struggles in {}'s hold.", foe, me)
    escapes = _hold_roll(setup, foe, me, when(fast, -tables.BREAKING_A_HOLD))
    broken, won = contest(escapes, _hold_roll(setup, me, foe, 0))
    _set_hold(me.only(broken), FREE, "  {} is free.")
    _set_hold(me.only(both(won, no(fast))), IMMOBILIZED, "  {} is immobilized.")


def settle(grapplers: Iterable[int], rows: Rows) -> None:
    """As the round ends, the fallen let go and new holds begin. A grab fails on someone whose own grab took hold."""
    for index in grapplers:
        me = rows.who(index)
        if me := me.only(either(me.get("holding") > 0, me.get("grabbed") > 0)):
            foe = target_of(me)
            both_up = both(me.get("state") == UP, foe.get("state") == UP)
            _set_hold(me.only(both(no(both_up), me.get("holding") > 0)), FREE, "The hold on {} ends.")
            caught = both(both_up, me.get("grabbed") > 0, no(foe.get("grabbed")), no(foe.get("held")))
            _set_hold(me.only(caught), PARTLY_HELD, "{} is partly held.")


def _hold_roll(setup: Setup, me: Who, other: Who, penalty: Values) -> Values:
    bulk = tables.SIZE_ON_FORTITUDE * _larger(setup, me, other)
    return react(me, "hold", me.of(setup.reaction["fortitude"]), bulk, penalty)


def _larger(setup: Setup, me: Who, other: Who) -> Values:
    return most(me.of(setup.size) - other.of(setup.size), 0)


def _set_hold(me: Who, hold: int, news: str) -> None:
    if me:
        foe = target_of(me)
        me.set("holding", hold)
        foe.set("held", hold)
        me.rows.tell(news, foe)
