"""Getting things in hand. There are two hands, and each item put away, drawn or snatched up takes a minor action."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, both, choose, either, most, no, plus, when
from ..model.sheet import HELD_FOCI
from . import economy, gear, grid, items
from .context import Context
from .happenings import Turn
from .kits import HANDS
from .state import shielded

IMPOSSIBLE = 9
"""The cost of what cannot be done."""
_MOST_ACTIONS = 3


def _paid(turn: Turn, where: Values, cost: Values) -> Turn | None:
    t = turn.only(both(where, economy.can(turn, "minor", cost)))
    for count in range(_MOST_ACTIONS) if t else ():
        if t and (paying := t.only(t.cut(cost) > count)):
            economy.spend(paying, "minor")
    return t


def _room(s: Context, who: Who, arm: Values) -> Values:
    """The hands that this weapon and the shield would leave."""
    return most(2 - plus(s.arms.hands[arm], shielded(who)), 0)


@subroutine
def wield_cost(s: Context, who: Who, arm: Values, item: Values) -> Values:
    """To put away its weapon and whatever else is in the way, and to draw or snatch this one."""
    held = [who.get(hand) for hand in HANDS]
    in_the_way = most(plus(*(both(each > 0, each != item) for each in held)) - _room(s, who, arm), 0)
    return plus(who.get("wielded") > 0, in_the_way, both(item > 0, *(each != item for each in held)))


@subroutine
def wield(s: Context, who: Who, arm: Values, item: Values) -> None:
    """Make it the weapon in use. What there is no hand for goes on the belt."""
    items.put_away(s, who, item)
    who.set("weapon", arm)
    who.set("wielded", item)
    for number, hand in enumerate(HANDS):
        who.set(hand, when(_room(s, who, arm) > number, who.get(hand)))


def swap_cost(t: Turn, arm: Values) -> Values:
    is_other = t.arms.proper[t.me.get("weapon")] != arm
    return when(is_other, wield_cost(t, t.me, arm, gear.item_of(t, t.me, arm)))


@subroutine
def swap(turn: Turn, arm: Values) -> None:
    """Change to another weapon of its own, where it has that and the actions."""
    is_other = arm != turn.arms.proper[turn.me.get("weapon")]
    if t := turn.only(both(is_other, gear.usable(turn, turn.me, arm))):
        item = gear.item_of(t, t.me, arm := t.cut(arm))
        _change(t, choose(item > 0, gear.arm_for(t, t.me, item)[0], arm), item)


@subroutine
def draw(turn: Turn, item: Values) -> None:
    """Change to any weapon that it has, on its belt or in its other hand."""
    arm, wields = gear.arm_for(turn, turn.me, item)
    if t := turn.only(both(wields, items.has(turn, turn.me, item), item != turn.me.get("wielded"))):
        _change(t, t.cut(arm), t.cut(item))


@subroutine
def _change(turn: Turn, arm: Values, item: Values) -> None:
    if t := _paid(turn, True, wield_cost(turn, turn.me, arm, item)):
        wield(t, t.me, t.cut(arm), t.cut(item))
        t.tell("  {} changes to {}", t.me, lambda: gear.name(t, arm))


def focus_cost(t: Turn, focus: str) -> Values:
    """Of getting out a focus that is not in hand."""
    item, found = gear.focus_item(t, t.me, focus)
    if focus in HELD_FOCI:
        return choose(found, plus(1, gear.free_hands(t, t.me) < 1), IMPOSSIBLE)
    return choose(item > 0, wield_cost(t, t.me, gear.arm_for(t, t.me, item)[0], item), IMPOSSIBLE)


@subroutine
def ready_focus(turn: Turn, focus: str) -> None:
    """With both hands full, something else that is held is put away rather than the weapon."""
    item = gear.focus_item(turn, turn.me, focus)[0]
    if focus not in HELD_FOCI:
        draw(turn, item)
    elif t := _paid(turn, no(gear.holds(turn, turn.me, focus)), focus_cost(turn, focus)):
        if full := t.only(gear.free_hands(t, t.me) < 1):
            free_a_hand(full, full.me)
        items.hold(t.me, t.cut(item))
        t.tell("  {} takes out the {}", t.me, focus)


def free_a_hand(s: Context, who: Who) -> None:
    spare = who.get("wielded")
    for held in map(who.get, HANDS):
        spare = choose(held > 0, held, spare)
    s.tell("  {} puts away {}", who, lambda: items.name(s, spare))
    items.put_away(s, who, spare)


def stow(turn: Turn, item: Values) -> None:
    """Put what is in its other hand on the belt."""
    if t := _paid(turn, both(item > 0, either(*(turn.me.get(hand) == item for hand in HANDS))), 1):
        t.tell("  {} puts away {}", t.me, lambda: items.name(t, item))
        items.put_away(t, t.me, t.cut(item))


@subroutine
def can_snatch(s: Context, who: Who, item: Values) -> Values:
    """Armor is not put on in a fight, and a shield is of use only to its owner."""
    kits, near = s.arms.kits, grid.between(s, grid.square(who), items.square(s, item)) <= 1
    small = either(items.is_a(s, item, "weapon", *HELD_FOCI), item == who.of(kits.of_kind["shield"]))
    return both(items.is_loose(s, item), near, small)


def snatch_cost(s: Context, who: Who, item: Values) -> Values:
    arm, wields = gear.arm_for(s, who, item)
    return choose(wields, wield_cost(s, who, arm, item), 1)


@subroutine
def snatch(turn: Turn, item: Values) -> None:
    """Pick up an item within reach. That readies a weapon, and a focus if a hand is free, but not a shield."""
    if not (t := _paid(turn, can_snatch(turn, turn.me, item), snatch_cost(turn, turn.me, item))):
        return
    item = t.cut(item)
    t.tell("  {} snatches up {}", t.me, lambda: items.name(t, item))
    items.move(t, item, t.me.index)
    arm, wields = gear.arm_for(t, t.me, item)
    if armed := t.only(wields):
        wield(armed, armed.me, armed.cut(arm), armed.cut(item))
    if holding := t.only(both(items.is_a(t, item, *HELD_FOCI), gear.free_hands(t, t.me) > 0)):
        items.hold(holding.me, holding.cut(item))
