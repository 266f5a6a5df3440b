"""The actions that change what is in hand."""

from collections.abc import Callable

from worldwalker_sim.engine.values import no
from . import (
    economy,
    gear,
    state,
)
from .happenings import Turn


def ready_shield(t: Turn) -> None:
    has_hand = no(t.arms.two_handed[t.me.get("weapon")])
    if done := economy.begin(t, "Ready Shield", "standard", has_hand, t.me.get("shield") == state.DROPPED):
        done.me.set("shield", state.HELD)


def switch_weapon(t: Turn) -> None:
    """Change to the next weapon carried."""
    gear.swap(t, t.arms.following[t.me.get("weapon")])


def put_away_shield(t: Turn) -> None:
    if done := economy.begin(t, "Put Away Shield", "standard", state.shielded(t.me)):
        done.me.set("shield", state.DROPPED)


GEAR_ACTIONS: dict[str, Callable[[Turn], None]] = {
    "put away shield": put_away_shield,
    "ready shield": ready_shield,
    "switch weapon": switch_weapon,
}
