"""The actions that change what is in hand."""

from collections.abc import Callable

from worldwalker_sim.engine.formation import PLACE
from worldwalker_sim.engine.values import Values, both, choose, either, no, plus, times, when
from . import economy, gear, grid, items, loading, move_actions, paths, readying, state
from .grid import Square
from .happenings import Turn

MOST_SLOTS = 16
LAST = 129 * MOST_SLOTS
"""Beyond any `precedence`."""


def precedence(t: Turn, item: Values) -> Values:
    """Which of equal items comes first: its own, and then by their owners' places in the formation."""
    owner = items.owner(t, item)
    place = when(no(state.same(owner, t.me)), plus(owner.get(PLACE), 1))
    return plus(times(place, MOST_SLOTS), t.arms.kits.slot[item])


def ready_shield(t: Turn) -> None:
    has_it = both(items.has(t, t.me, t.me.of(t.arms.kits.of_kind["shield"])), no(state.shielded(t.me)))
    has_hand = either(
        gear.free_hands(t, t.me) > 0, both(t.arms.hands[t.me.get("weapon")] < 2, economy.spare(t, "minor"))
    )
    if done := economy.begin(t, "Ready Shield", "standard", has_it, has_hand):
        if full := done.only(gear.free_hands(done, done.me) < 1):
            economy.spend(full, "minor")
            readying.free_a_hand(full, full.me)
        done.me.set("shield", 1)


def put_away_shield(t: Turn) -> None:
    if done := economy.begin(t, "Put Away Shield", "standard", state.shielded(t.me)):
        done.me.set("shield", 0)


def switch_weapon(t: Turn) -> None:
    """Change to the next of its own weapons that it still has."""
    arms = t.arms
    arm = arms.following[t.me.get("weapon")]
    for _ in range(arms.slots - 1):
        kept = either(arms.natural[arm], items.has(t, t.me, gear.item_of(t, t.me, arm)))
        arm = choose(kept, arm, arms.following[arm])
    readying.swap(t, arm)


def snatch(t: Turn) -> None:
    """Pick up the first thing within reach."""
    first, chosen = LAST, 0
    for item in range(1, t.arms.kits.count):
        if (loose := items.is_loose(t, item)) is not False:
            rank = choose(both(loose, readying.can_snatch(t, t.me, item)), precedence(t, item), LAST)
            first, chosen = choose(rank < first, rank, first), choose(rank < first, item, chosen)
    if found := t.only(chosen > 0):
        readying.snatch(found, found.cut(chosen))


def walk_to(turn: Turn, spot: Square) -> None:
    """A move action toward a square, which ends within reach of it on the foe's side if it can."""
    squares = state.speed(turn, turn.me)
    if not (t := turn.only(both(squares > 0, economy.can(turn, "move")))):
        return
    squares, spot = t.cut(squares), grid.cut(t, spot)
    facing = grid.toward(spot, grid.square(t.foe))
    beside, is_near = grid.free_square(t, t.me, spot, facing, (grid.square(t.me), squares))
    goal = choose(is_near, beside[0], spot[0]), choose(is_near, beside[1], spot[1])
    move_actions.follow(t, paths.search(t, t.me, goal, plus(no(is_near)), squares, goes_round=True))


GEAR_ACTIONS: dict[str, Callable[[Turn], None]] = {
    "put away shield": put_away_shield,
    "quick load": loading.quick_load,
    "ready shield": ready_shield,
    "snatch": snatch,
    "switch weapon": switch_weapon,
}
