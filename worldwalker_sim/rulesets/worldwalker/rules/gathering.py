"""What becomes of items between the encounters of a day."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import both, choose, most, one, plus
from ..model.sheet import HELD_FOCI
from . import gear, items, readying, state
from .context import Context
from .kits import HANDS


def gather(s: Context) -> None:
    """The party gets back what is its own, unless that is broken or was carried off. It leaves its foes' gear."""
    kits = s.arms.kits
    for item in range(1, kits.count):
        owner, keeper = kits.owner[item], items.keeper(s, item)
        if not (away := s.only(both(keeper != owner, keeper >= items.LYING))):
            continue
        if s.terms.side_of[owner]:
            items.move(away, item, items.GONE)
            continue
        holder = away.who(most(keeper := away.cut(keeper), 0))
        fled = both(keeper >= 0, holder.get("out") == state.FLED, holder.of(s.sheets.side) > 0)
        if away.rows.told:
            away.tell("{} {}", items.name(away, item), "has been carried off" if one(fled) else "is recovered")
        items.move(away, item, choose(fled, items.GONE, owner))
    for item in range(1, kits.count) if s.arms.quick_loads.any else ():
        s.who(item).set("quick-loaded", 0)
    for who in s.everyone():
        if s.terms.side_of[who.index] == 0:
            _equip(s, who)


def _equip(s: Context, who: Who) -> None:
    """As at the start of the day, with whatever it still has."""
    arms, kits = s.arms, s.arms.kits
    for kind in ("shield", "armor"):
        who.set(kind, plus(items.has(s, who, who.of(kits.of_kind[kind]))))
    for hand in HANDS:
        who.set(hand, 0)
    first = who.of(arms.bare)
    for arm in map(who.of, reversed(arms.in_slot)):
        first = choose(gear.usable(s, who, arm), arm, first)
    readying.wield(s, who, first, gear.item_of(s, who, first))
    for item in map(who.of, kits.in_slot):
        is_at_hand = both(items.is_a(s, item, *HELD_FOCI), items.has(s, who, item))
        if holding := s.only(both(is_at_hand, gear.free_hands(s, who) > 0)):
            items.hold(holding.cut(who), holding.cut(item))
