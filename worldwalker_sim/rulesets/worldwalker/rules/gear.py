"""What someone has in hand, what it could have, and whether its weapon is loaded."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, look_up, most, no, one, plus, when
from ..model.sheet import HELD_FOCI, Wielded
from . import items
from .context import Context
from .kits import HANDS
from .state import shielded


def name(s: Context, arm: Values) -> str:
    return s.arms.all[int(one(arm))].weapon.name


def reach(s: Context, who: Who) -> Values:
    return s.arms.reach[who.get("weapon")]


def item_of(s: Context, who: Who, arm: Values) -> Values:
    """The item of one of its own arms, or of the one in its hand; 0 for a fist or a spell."""
    arms = s.arms
    in_slot = plus(look_up(arms.kits.first, who.index), arms.slot[arm])
    own = when(no(either(arms.natural[arm], arms.spell[arm])), in_slot)
    if not anywhere(taken := arms.taken[arm]):
        return own
    return choose(taken, when(arms.proper[who.get("weapon")] == arms.proper[arm], who.get("wielded")), own)


@subroutine
def arm_for(s: Context, who: Who, item: Values) -> tuple[Values, Values]:
    """The arm that an item would be in its hands, and where it could wield that."""
    arms, role = s.arms, who.of(s.sheets.role)
    own, taken = arms.own[role, arms.kits.slot[item]], arms.of_design[role, items.design(s, item)]
    arm = choose(arms.kits.owner[item] == who.index, own, taken)
    wields = both(item > 0, arm >= 0)
    arm = most(arm, 0)
    if arms.quick_loads.any:
        arm = choose(s.who(item).get("quick-loaded") > 0, arms.quick[arm], arm)
    return arm, both(wields, _fits(s, who, arm))


def _fits(s: Context, who: Who, arm: Values) -> Values:
    return no(both(s.arms.two_handed[arm], shielded(who)))


@subroutine
def usable(s: Context, who: Who, arm: Values) -> Values:
    """Whether it still has that weapon, and the hands for it. One taken from another counts only while in hand."""
    kept = either(s.arms.natural[arm], s.arms.spell[arm], items.has(s, who, item_of(s, who, arm)))
    return both(kept, _fits(s, who, arm))


def free_hands(s: Context, who: Who) -> Values:
    return 2 - plus(s.arms.hands[who.get("weapon")], shielded(who), *(who.get(hand) > 0 for hand in HANDS))


def has_free_hand(s: Context, who: Who) -> Values:
    return either(free_hands(s, who) > 0, _has_thrown(s, who))


def off_hand(s: Context, who: Who) -> Values:
    """The second arm of a double attack: another weapon of its own if it has a hand for that, or else a fist."""
    arms = s.arms
    other, held = arms.other[who.get("weapon")], who.get(HANDS[0])
    has_hand = either(arms.natural[other], free_hands(s, who) > 0, both(held > 0, held == item_of(s, who, other)))
    return choose(both(has_hand, usable(s, who, other)), other, who.of(arms.bare))


def in_hand(s: Context, who: Who) -> list[Values]:
    """The items that a Disarm could knock from its grasp: its weapon, and what else it holds. Each may be 0."""
    return [when(no(_has_thrown(s, who)), who.get("wielded")), *map(who.get, HANDS)]


def can_be_disarmed(s: Context, who: Who) -> Values:
    return either(*(item > 0 for item in in_hand(s, who)[:2]))


def _has_thrown(s: Context, who: Who) -> Values:
    thrown = s.arms.thrown[arm := who.get("weapon")]
    return anywhere(thrown) and both(thrown, unloaded(s, who, arm) > 0)


def holds(s: Context, who: Who, focus: str, arm: Values = None) -> Values:
    """Whether it can use the focus now, or could with this arm for its weapon."""
    if focus in HELD_FOCI:
        return either(*(items.is_a(s, who.get(hand), focus) for hand in HANDS))
    return s.arms.of(who.get("weapon") if arm is None else arm, Wielded.allows, focus)


@subroutine
def focus_item(s: Context, who: Who, focus: str) -> tuple[Values, Values]:
    """The item that serves as the focus, which is 0 if that is worn; and where it is in hand or could be drawn."""
    arms = s.arms
    if focus in HELD_FOCI:
        item = who.of(arms.kits.of_kind[focus])
        for held in map(who.get, HANDS):
            item = choose(items.is_a(s, held, focus), held, item)
        return item, items.has(s, who, item)
    if focus not in ("staff", "sanctified weapon"):
        return 0, holds(s, who, focus)
    item = 0
    for arm in (*map(who.of, reversed(arms.in_slot)), who.get("weapon")):
        item = choose(both(holds(s, who, focus, arm), usable(s, who, arm)), item_of(s, who, arm), item)
    return item, either(item > 0, holds(s, who, focus))


def _load(s: Context, who: Who, arm: Values) -> tuple[Who, Values]:
    """A weapon's load is kept by its slot, in the line of whoever brought it."""
    arms = s.arms
    if not anywhere(taken := arms.taken[arm]):
        return who, arms.slot[arm]
    item = who.get("wielded")
    return s.who(choose(taken, arms.kits.owner[item], who.index)), choose(taken, arms.kits.slot[item], arms.slot[arm])


@subroutine
def unloaded(s: Context, who: Who, arm: Values) -> Values:
    """How many actions of reloading the arm still needs."""
    arms = s.arms
    if not (loads := s.only(arms.reloads.any and arms.reloads[arm] > 0)):
        return 0
    owner, slot = _load(loads, loads.cut(who), loads.cut(arm))
    return s.paste(0, loads, plus(*(when(slot == n, owner.get(f"unloaded {n}")) for n in range(arms.slots))))


def set_unloaded(s: Context, who: Who, arm: Values, actions: Values) -> None:
    arms = s.arms
    if not (loads := s.only(arms.reloads.any and arms.reloads[arm] > 0)):
        return
    owner, slot = _load(loads, loads.cut(who), loads.cut(arm))
    for n in range(arms.slots):
        if (here := slot == n) is not False:
            owner.set(f"unloaded {n}", choose(here, loads.cut(actions), owner.get(f"unloaded {n}")))


@subroutine
def discharge(s: Context, who: Who, arm: Values) -> None:
    """Use up the shot. A weapon that was quick-loaded is itself again."""
    arms = s.arms
    if arms.quick_loads.any:
        if quick := s.only(arms.proper[arm] != arm):
            shooter = quick.cut(who)
            quick.who(shooter.get("wielded")).set("quick-loaded", 0)
            shooter.set("weapon", arms.proper[shooter.get("weapon")])
        arm = arms.proper[arm]
    set_unloaded(s, who, arm, arms.reloads[arm])
