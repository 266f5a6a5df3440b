"""What is in hand: readying, reloading, dropping and picking up (rulings C13, D7, D13)."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, no, one, plus, when
from worldwalker_sim.rulesets.worldwalker.rules import economy
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.rules.state import DROPPED, GONE, HELD, shielded


def name(s: Scene, arm: Values) -> str:
    return s.fight.arms.all[int(one(arm))].weapon.name


def reach(s: Scene, who: Who) -> Values:
    return s.fight.arms.reach[who.get("weapon")]


def unloaded(s: Scene, who: Who, arm: Values) -> Values:
    """How many actions of reloading the arm still needs."""
    arms = s.fight.arms
    if not anywhere(arms.reloads[arm]):
        return 0
    return when(
        arms.reloads[arm] > 0, plus(*(when(arms.slot[arm] == n, who.get(f"unloaded {n}")) for n in range(arms.slots)))
    )


def set_unloaded(s: Scene, who: Who, arm: Values, actions: Values) -> None:
    arms = s.fight.arms
    for slot in range(arms.slots) if arms.reloads.any else ():
        if (here := both(arms.reloads[arm] > 0, arms.slot[arm] == slot)) is not False:
            who.set(f"unloaded {slot}", choose(here, actions, who.get(f"unloaded {slot}")))


def reload(t: Scene, keeping_standard: bool = False) -> None:
    """Put one action into reloading, where that is needed and can be paid for."""
    arms = t.fight.arms
    r = t.only(unloaded(t, t.me, t.me.get("weapon")) > 0)
    affords = economy.spare if keeping_standard else economy.can
    for index, kind in enumerate(economy.KINDS) if r else ():
        if r and index and (loads := r.only(both(arms.reload[r.me.get("weapon")] == index, affords(r, kind)))):
            arm = loads.me.get("weapon")
            economy.spend(loads, kind)
            set_unloaded(loads, loads.me, arm, unloaded(loads, loads.me, arm) - 1)
            loads.tell("  {} {} ({} action)", loads.me, "draws another" if kind == "minor" else "reloads", kind)


def usable(s: Scene, who: Who, arm: Values) -> Values:
    """Whether it still has that weapon, and the hands for it."""
    arms = s.fight.arms
    kept = both(who.get("lost") & arms.bit[arm] == 0, who.get("dropped") != arm)
    return both(kept, no(both(arms.of_weapon("two_handed")[arm], shielded(who))))


def swap_cost(t: Scene, arm: Values) -> Values:
    """A minor action for what is put away, and one for what is drawn. A focus in a bare hand counts as an item."""
    arms = t.fight.arms
    fills = arms.table(lambda a: not a.weapon.natural or a.holds_focus, "fills a hand")
    held = t.me.get("weapon")
    return when(held != arm, plus(fills[held], fills[arm]))


def swap(t: Scene, arm: Values) -> None:
    cost = swap_cost(t, arm)
    for count in (1, 2):
        if paying := t.only(cost >= count):
            economy.spend(paying, "minor")
    t.me.set("weapon", arm)
    t.tell("  {} changes to {}", t.me, lambda: name(t, arm))


def holds(s: Scene, who: Who, focus: str, arm: Values = None) -> Values:
    arms = s.fight.arms
    allows = arms.table(lambda a: a.allows(focus), ("allows", focus))[who.get("weapon") if arm is None else arm]
    return both(allows, focus not in ("wand", "holy symbol", "bag") or who.get("focus") == HELD)


def can_be_disarmed(s: Scene, who: Who) -> Values:
    return either(no(s.fight.arms.of_weapon("natural")[who.get("weapon")]), _has_focus(s, who))


def _has_focus(s: Scene, who: Who) -> Values:
    arms = s.fight.arms
    return both(arms.table(lambda a: a.holds_focus, "holds a focus")[who.get("weapon")], who.get("focus") == HELD)


def disarm(s: Scene, who: Who, for_good: Values) -> None:
    """Knock its weapon from its hand, or its focus if it has no weapon."""
    arms, arm = s.fight.arms, who.get("weapon")
    armed = no(arms.of_weapon("natural")[arm])
    s.tell("  {} {} {}", who, "loses" if one(for_good) else "drops", lambda: name(s, arm) if one(armed) else "a focus")
    who.set("focus", choose(both(no(armed), _has_focus(s, who)), choose(for_good, GONE, DROPPED), who.get("focus")))
    who.set("lost", who.get("lost") | when(for_good, arms.bit[arm]))
    who.set("dropped", choose(both(armed, no(for_good)), arm, who.get("dropped")))
    who.set("weapon", choose(armed, who.of(arms.bare), arm))


def has_dropped(who: Who) -> Values:
    return either(who.get("dropped") >= 0, who.get("focus") == DROPPED)


def snatch(t: Scene) -> None:
    """Pick up what it dropped, which readies it."""
    me, dropped = t.me, t.me.get("dropped")
    economy.spend(t, "minor")
    me.set("focus", choose(both(dropped < 0, me.get("focus") == DROPPED), HELD, me.get("focus")))
    me.set("weapon", choose(dropped >= 0, dropped, me.get("weapon")))
    me.set("dropped", -1)
    t.tell("  {} snatches up what it dropped", me)


def abandon(s: Scene, who: Who) -> None:
    dropped = who.get("dropped")
    who.set("lost", who.get("lost") | when(dropped >= 0, s.fight.arms.bit[when(dropped >= 0, dropped)]))
    who.set("dropped", -1)
    who.set("focus", choose(who.get("focus") == DROPPED, GONE, who.get("focus")))
