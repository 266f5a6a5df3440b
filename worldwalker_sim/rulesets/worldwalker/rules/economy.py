"""The standard, move and minor actions of a turn, which trade down (ruling D8), and reactions (ruling D1)."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, no, number, plus, when
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.rules.state import DAZED, STUNNED, able, tier

KINDS = ("free", "minor", "move", "standard")
_MOVE, _STANDARD = 1, 2


def deal(s: Scene, me: Who) -> dict[str, Values]:
    """The actions that a turn starts with."""
    knocked, owed = tier(me, "knocked"), 0
    if s.fight.rules.reactions == "next turn":
        owed = me.get("owed")
        me.set("owed", 0)
    acts = both(knocked < STUNNED, no(me.get("unaware")), True if s.fight.is_duel else able(me))
    # One action of any kind is a standard action, since that can be traded down.
    single = either(knocked == DAZED, s.rows.get("surprise_round") > 0)
    return {
        "standard": number(both(acts, owed & _STANDARD == 0, no(both(single, owed > 0)))),
        "move": number(both(acts, no(single), owed & _MOVE == 0)),
        "minor": number(both(acts, no(single))),
    }


def save(t: Scene) -> None:
    if t.fight.rules.reactions == "saved":
        t.me.set("owed", plus(when(t.move == 0, _MOVE), when(t.standard == 0, _STANDARD)))


def can(t: Scene, kind: str, count: Values = 1) -> Values:
    """Whether the turn can still pay for so many actions of a kind."""
    return kind == "free" or plus(*(getattr(t, name) for name in KINDS[KINDS.index(kind) :])) >= count


def spare(t: Scene, kind: str, count: Values = 1) -> Values:
    """The same, while keeping a standard action if there is one."""
    return can(t, kind, plus(count, t.standard > 0))


def spend(t: Scene, kind: str) -> None:
    """Use the least action that will do."""
    due: Values = kind != "free"
    for name in KINDS[KINDS.index(kind) :]:
        if not anywhere(due):
            return
        left = getattr(t, name)
        pays = due if name == "standard" else both(due, left > 0)
        t.put(name, plus(left, -number(pays)))
        if name == "standard":
            t.put("acted", either(t.acted, pays))
        due = both(due, no(pays))


def reacts_by_move(who: Who, allowed: Values) -> Values:
    """Whether a reaction that may be a move action can be paid as one. A dazed character has only its one action."""
    return both(allowed, who.get("owed") & _MOVE == 0, tier(who, "knocked") != DAZED)


def reacts_by_standard(who: Who) -> Values:
    owed = who.get("owed")
    return both(owed & _STANDARD == 0, either(owed == 0, tier(who, "knocked") != DAZED))


def react(who: Who, by_move: Values) -> None:
    who.set("owed", who.get("owed") | choose(by_move, _MOVE, _STANDARD))
