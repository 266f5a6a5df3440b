"""What is in hand: readying, reloading, dropping and picking up."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, no, one, plus, when
from ..model.sheet import HELD_FOCI, Wielded
from . import economy
from .context import Context
from .happenings import Turn
from .state import DROPPED, GONE, HELD, shielded


def name(s: Context, arm: Values) -> str:
    return s.arms.all[int(one(arm))].weapon.name


def reach(s: Context, who: Who) -> Values:
    return s.arms.reach[who.get("weapon")]


def unloaded(s: Context, who: Who, arm: Values) -> Values:
    """How many actions of reloading the arm still needs."""
    arms = s.arms
    if not anywhere(arms.reloads[arm]):
        return 0
    by_slot = (when(arms.slot[arm] == n, who.get(f"unloaded {n}")) for n in range(arms.slots))
    return when(arms.reloads[arm] > 0, plus(*by_slot))


def set_unloaded(s: Context, who: Who, arm: Values, actions: Values) -> None:
    arms = s.arms
    for slot in range(arms.slots) if arms.reloads.any else ():
        if (here := both(arms.reloads[arm] > 0, arms.slot[arm] == slot)) is not False:
            who.set(f"unloaded {slot}", choose(here, actions, who.get(f"unloaded {slot}")))


def reload(t: Turn) -> None:
    """Put one action into reloading, where that is needed and can be paid for."""
    arms = t.arms
    r = t.only(unloaded(t, t.me, t.me.get("weapon")) > 0)
    for index, kind in enumerate(economy.KINDS) if r else ():
        if r and index and (loads := r.only(both(arms.reload[r.me.get("weapon")] == index, economy.can(r, kind)))):
            arm = loads.me.get("weapon")
            economy.spend(loads, kind)
            set_unloaded(loads, loads.me, arm, unloaded(loads, loads.me, arm) - 1)
            loads.tell("  {} {} ({} action)", loads.me, "draws another" if kind == "minor" else "reloads", kind)


def usable(s: Context, who: Who, arm: Values) -> Values:
    """Whether it still has that weapon, and the hands for it."""
    arms = s.arms
    kept = both(who.get("lost") & arms.bit[arm] == 0, who.get("dropped") != arm)
    return both(kept, no(both(arms.two_handed[arm], shielded(who))))


def swap_cost(t: Turn, arm: Values) -> Values:
    """A minor action for what is put away, and one for what is drawn. A focus in a bare hand counts as an item."""
    fills = t.arms.table(lambda a: not a.weapon.natural or a.holds_focus)
    held = t.me.get("weapon")
    return when(held != arm, plus(fills[held], fills[arm]))


def swap(turn: Turn, arm: Values) -> None:
    """Change to another weapon, where it has that and the actions."""
    cost = swap_cost(turn, arm)
    is_other = both(arm != turn.me.get("weapon"), usable(turn, turn.me, arm))
    if not (t := turn.only(both(is_other, economy.can(turn, "minor", cost)))):
        return
    arm, cost = t.cut(arm), t.cut(cost)
    for count in (1, 2):
        if paying := t.only(cost >= count):
            economy.spend(paying, "minor")
    t.me.set("weapon", arm)
    t.tell("  {} changes to {}", t.me, lambda: name(t, arm))


def holds(s: Context, who: Who, focus: str, arm: Values = None) -> Values:
    allows = s.arms.of(who.get("weapon") if arm is None else arm, Wielded.allows, focus)
    return both(allows, focus not in HELD_FOCI or who.get("focus") == HELD)


def can_be_disarmed(s: Context, who: Who) -> Values:
    return either(no(s.arms.natural[who.get("weapon")]), _has_focus(s, who))


def _has_focus(s: Context, who: Who) -> Values:
    return both(s.arms.of(who.get("weapon"), lambda arm: arm.holds_focus), who.get("focus") == HELD)


def disarm(s: Context, who: Who, for_good: Values) -> None:
    """Knock its weapon from its hand, or its focus if it has no weapon."""
    arms, arm = s.arms, who.get("weapon")
    armed = no(arms.natural[arm])
    s.tell("  {} {} {}", who, "loses" if one(for_good) else "drops", lambda: name(s, arm) if one(armed) else "a focus")
    who.set("focus", choose(both(no(armed), _has_focus(s, who)), choose(for_good, GONE, DROPPED), who.get("focus")))
    who.set("lost", who.get("lost") | when(for_good, arms.bit[arm]))
    who.set("dropped", choose(both(armed, no(for_good)), arm, who.get("dropped")))
    who.set("weapon", choose(armed, who.of(arms.bare), arm))


def has_dropped(who: Who) -> Values:
    return either(who.get("dropped") >= 0, who.get("focus") == DROPPED)


def snatch(turn: Turn) -> None:
    """Pick up what it dropped, which readies it."""
    if not (t := turn.only(both(has_dropped(turn.me), economy.can(turn, "minor")))):
        return
    me, dropped = t.me, t.me.get("dropped")
    economy.spend(t, "minor")
    me.set("focus", choose(both(dropped < 0, me.get("focus") == DROPPED), HELD, me.get("focus")))
    me.set("weapon", choose(dropped >= 0, dropped, me.get("weapon")))
    me.set("dropped", -1)
    t.tell("  {} snatches up what it dropped", me)


def abandon(s: Context, who: Who) -> None:
    dropped = who.get("dropped")
    who.set("lost", who.get("lost") | when(dropped >= 0, s.arms.bit[when(dropped >= 0, dropped)]))
    who.set("dropped", -1)
    who.set("focus", choose(who.get("focus") == DROPPED, GONE, who.get("focus")))


def has_free_hand(s: Context, who: Who) -> Values:
    arm = who.get("weapon")
    return plus(no(s.arms.natural[arm]), s.arms.two_handed[arm], shielded(who)) < 2
