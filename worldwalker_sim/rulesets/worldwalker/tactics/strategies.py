"""The named strategies for Effect Points, as lists of what to buy at this scenario's prices."""

from collections.abc import Sequence

from ..model.effects import DAMAGE, CombatEffect, Effects, Tier
from ..model.tactics import STRATEGIES, Buy

LOWEST = "lowest"
_TIERS = {
    "daze": ("knock out", [""]),
    "stun": ("knock out", ["stun"]),
    "knock out": ("knock out", ["unconscious", "stun"]),
    "disarm": ("disarm", ["take", ""]),
    "hinder": ("hinder", ["worse", ""]),
    "scoot": ("scoot", [""]),
}
"""Any other that is named after an effect buys the highest tier that it can."""


def strategies(effects: Effects) -> list[str]:
    return [*STRATEGIES, *(effect.key for effect in effects if effect.is_new)]


def single_tiers(effects: Effects) -> dict[str, tuple[CombatEffect, Tier]]:
    """`disarm take` and `disarm lowest`, which can be named as a strategy or in a list."""
    tiered = (effect for effect in effects if effect.tiers[1:])
    return {f"{effect.key} {tier.name or LOWEST}": (effect, tier) for effect in tiered for tier in effect.tiers}


def _plan(strategy: str, effects: Effects) -> tuple[CombatEffect | None, Sequence[Tier]]:
    if strategy in _TIERS:
        key, names = _TIERS[strategy]
        return effects[key], list(map(effects[key].tier, names))
    if effect := effects.by_key.get(strategy):
        return effect, effect.tiers[::-1]
    single = single_tiers(effects).get(strategy)
    return (single[0], [single[1]]) if single else (None, ())


def effect_of(strategy: str, effects: Effects) -> CombatEffect | None:
    """The one that a strategy is built around. `greedy` and `random` have none."""
    return _plan(strategy, effects)[0]


def tiers_of(strategy: str, effects: Effects) -> list[Tier]:
    """Those that it tries, in order."""
    return [tier for tier in _plan(strategy, effects)[1] if not tier.is_banned]


def is_banned(strategy: str, effects: Effects) -> bool:
    """Whether all that it would buy is."""
    return bool(effect_of(strategy, effects)) and not tiers_of(strategy, effects)


def buys_of(strategy: str, effects: Effects) -> tuple[Buy, ...]:
    if strategy == DAMAGE or not (effect := effect_of(strategy, effects)):
        return ()
    return tuple(Buy(effect.key, tier.price) for tier in tiers_of(strategy, effects))
