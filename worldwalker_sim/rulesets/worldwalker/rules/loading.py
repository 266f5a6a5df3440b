"""Reloading, in the proper way or the quick one."""

from worldwalker_sim.engine.values import both, either, least
from . import economy, gear
from .happenings import Turn


def reload(t: Turn) -> None:
    """Put one action into reloading, where that is needed and can be paid for."""
    arms = t.arms
    r = t.only(gear.unloaded(t, t.me, t.me.get("weapon")) > 0)
    for index, kind in enumerate(economy.KINDS) if r else ():
        if r and index and (loads := r.only(both(arms.reload[r.me.get("weapon")] == index, economy.can(r, kind)))):
            arm = loads.me.get("weapon")
            economy.spend(loads, kind)
            gear.set_unloaded(loads, loads.me, arm, gear.unloaded(loads, loads.me, arm) - 1)
            loads.tell("  {} {} ({} action)", loads.me, "draws another" if kind == "minor" else "reloads", kind)


def quick_load(t: Turn) -> None:
    """Load an empty weapon as a lesser one, whose figures its next shot has."""
    arms, arm = t.arms, t.me.get("weapon")
    affords = either(
        *(both(arms.reload[arms.quick[arm]] == n, economy.can(t, kind)) for n, kind in enumerate(economy.KINDS))
    )
    empty = both(arms.quick_loads[arm], gear.unloaded(t, t.me, arm) > 0)
    if q := economy.begin(t, "Quick Load", "free", empty, affords):
        me, arm = q.me, q.cut(arm)
        gear.set_unloaded(q, me, arm, least(gear.unloaded(q, me, arm), arms.reloads[arms.quick[arm]]))
        me.set("weapon", arms.quick[arm])
        q.who(me.get("wielded")).set("quick-loaded", 1)
    if begun := t.only(arms.proper[t.me.get("weapon")] != t.me.get("weapon")):
        reload(begun)
