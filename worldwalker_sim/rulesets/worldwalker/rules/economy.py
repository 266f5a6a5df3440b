"""The standard, move and minor actions of a turn, which trade down, and the reactions that borrow from the next."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, no, number, plus, when
from . import grid, state
from .context import Context
from .happenings import Turn
from .policy import ask

KINDS = ("free", "minor", "move", "standard")
_MOVE, _STANDARD = 1, 2


def begin_turn(s: Context, me: Who) -> Turn:
    knocked, owed = state.tier(me, "knocked"), 0
    if s.rules.reactions == "next turn":
        owed = me.get("owed")
        me.set("owed", 0)
    acts = both(knocked < state.STUNNED, no(me.get("unaware")), s.terms.is_duel or state.able(me))
    # One action of any kind is a standard action, since that can be traded down.
    single = either(knocked == state.DAZED, s.rows.get("surprise_round") > 0)
    standard = number(both(acts, owed & _STANDARD == 0, no(both(single, owed > 0))))
    move, minor = number(both(acts, no(single), owed & _MOVE == 0)), number(both(acts, no(single)))
    x, y = (0, 0) if s.hooks.is_empty else grid.square(me)
    return Turn(s, me=me, foe=me, start_x=x, start_y=y, standard=standard, move=move, minor=minor)


def save(t: Turn) -> None:
    if t.rules.reactions == "saved":
        t.me.set("owed", plus(when(t.move == 0, _MOVE), when(t.standard == 0, _STANDARD)))


def can(t: Turn, kind: str, count: Values = 1) -> Values:
    """Whether the turn can still pay for so many actions of a kind."""
    return kind == "free" or plus(t.standard, kind != "standard" and t.move, kind == "minor" and t.minor) >= count


def spare(t: Turn, kind: str, count: Values = 1) -> Values:
    """The same, while keeping a standard action if there is one."""
    return can(t, kind, plus(count, t.standard > 0))


def spend(t: Turn, kind: str) -> None:
    """Use the least action that will do."""
    due: Values = kind != "free"
    if kind == "minor":
        due = t.minor <= 0
        t.minor = plus(t.minor, -number(no(due)))
    if kind != "standard" and anywhere(due):
        pays = both(due, t.move > 0)
        t.move, due = plus(t.move, -number(pays)), both(due, no(pays))
    if anywhere(due):
        t.standard, t.acted = plus(t.standard, -number(due)), either(t.acted, due)


def keep_up(t: Turn) -> Values:
    """Spend a minor action on keeping something going, if the player will. Says where."""
    kept = both(can(t, "minor"), ask(t).keeps_up(t))
    if paying := t.only(kept):
        spend(paying, "minor")
    return kept


def forfeit(t: Turn) -> None:
    t.standard = t.move = t.minor = 0


def end_turn(t: Turn) -> None:
    forfeit(t)
    t.was_heroic = t.acted = t.ended = True


def reacts_by_move(who: Who, allowed: Values) -> Values:
    """Whether a reaction that may be a move action can be paid as one. A dazed character has only its one action."""
    return both(allowed, who.get("owed") & _MOVE == 0, state.tier(who, "knocked") != state.DAZED)


def reacts_by_standard(who: Who) -> Values:
    owed = who.get("owed")
    return both(owed & _STANDARD == 0, either(owed == 0, state.tier(who, "knocked") != state.DAZED))


def react(who: Who, by_move: Values) -> None:
    who.set("owed", who.get("owed") | choose(by_move, _MOVE, _STANDARD))


def begin(t: Turn, name: str, kind: str, *possible: Values) -> Turn | None:
    """Pay for an action in the rows where it can be taken."""
    if taken := t.only(both(can(t, kind), *possible)):
        spend(taken, kind)
        taken.me.count((USED, name))
        taken.tell("  {}: {}", taken.me, name)
    return taken
