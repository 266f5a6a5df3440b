"""What a result says of new and changed combat effects, and of tactics that they upset."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from ..model.effects import CombatEffect, Effects
from ..model.sheet import Sheet
from ..model.tactics import Buy
from ..tactics import strategies

_NAMED_APART = {"about", "cost", "banned", "numbers", "tiers"}


def differences(effect: CombatEffect, unchanged: Effects) -> list[tuple[str, str]]:
    """As house rules are named. `unchanged` has the new effects, but nothing of `changes`."""
    if effect.form.banned:
        return [(effect.name, "banned")]
    changes = [] if effect.is_built_in else list(_changes(effect, unchanged[effect.key]))
    return changes + [(effect.name, "new effect")] * effect.is_new


def tier_prices(effect: CombatEffect) -> str:
    """`take (3), shield (4)`."""
    return ", ".join(f"{tier.name} ({'banned' if tier.is_banned else tier.price})" for tier in effect.tiers[1:])


def _changes(new: CombatEffect, old: CombatEffect) -> Iterator[tuple[str, str]]:
    for key, value in new.form.numbers.items():
        if value != old.form.numbers.get(key):
            yield f"{new.name} {key}", value
    if new.cost != old.cost:
        yield f"{new.name} cost", str(new.cost)
    steps = {tier.name: tier.price - below.price for below, tier in pairwise(old.tiers)}
    for below, tier in pairwise(new.tiers):
        if tier.is_banned:
            yield f"{new.name} {tier.name}", "banned"
        elif tier.price - below.price != steps.get(tier.name):
            yield f"{new.name} {tier.name} cost", str(tier.price)
    if _workings(new) != _workings(old):
        yield new.name, "rewritten"


def _workings(effect: CombatEffect) -> object:
    tiers = {name: tier.model_dump(include={"do", "worth"}) for name, tier in effect.form.tiers.items()}
    return _as_text([effect.form.model_dump(exclude=_NAMED_APART), tiers])


def _as_text(value: Any) -> Any:
    """A file gives every value as text, and Python and the book's data do not."""
    if isinstance(value, dict):
        return {key: _as_text(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_text, value))
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def upset_tactics(sheets: Iterable[Sheet], effects: Effects) -> Iterator[str]:
    for sheet in sheets:
        way = sheet.tactics.effects
        if isinstance(way, str):
            causes = [f"{way} is banned"] * strategies.is_banned(way, effects)
        else:
            causes = [cause for buy in way if (cause := _buys_nothing(buy, effects[buy.effect]))]
        for cause in dict.fromkeys(causes):
            yield f"In {sheet.name}'s tactics, {cause}, so those points go on damage."


def _buys_nothing(buy: Buy, effect: CombatEffect) -> str:
    if effect.bought_with(buy.points or effect.cost):
        return ""
    if effect.form.banned:
        return f"{effect.key} is banned"
    line = f"{effect.key} x{buy.points}"
    if buy.points < effect.cost:
        return f"{line} is short of the {effect.cost} that it costs"
    tier = [tier for tier in effect.tiers if tier.price <= buy.points][-1]
    return f"{line} ({tier.name}) is banned" if tier.name else f"{line} is banned"


def may_buy(sheet: Sheet, effect: CombatEffect, effects: Effects) -> bool:
    way = sheet.tactics.effects
    if (effect.key, "never") in sheet.tactics.buys:
        return False
    if isinstance(way, str):
        return way in ("greedy", "random") or strategies.effect_of(way, effects) is effect
    return any(buy.effect == effect.key for buy in way)
