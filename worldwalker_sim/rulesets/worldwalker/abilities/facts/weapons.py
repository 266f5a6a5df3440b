"""Facts about a weapon."""

from collections.abc import Callable
from typing import Any

from worldwalker_sim.engine.values import Values
from ...model.sheet import Wielded
from .fact import Fact


def is_of_kind(held: Wielded, kind: str) -> bool:
    return held.is_kind(kind) if kind else held.weapon == held.sheet.weapons[0]


WEAPON: dict[str, Fact[Callable[[Wielded], Values]]] = {
    "melee": Fact("A melee attack.", lambda held: not held.weapon.range),
    "ranged": Fact("A ranged weapon or a spell.", lambda held: bool(held.weapon.range)),
    "unarmed": Fact("A fist or a natural weapon.", lambda held: held.weapon.natural and not held.spell),
    "short": Fact("Short and one-handed, or unarmed.", lambda held: held.weapon.short),
    "thrown": Fact("Thrown.", lambda held: held.weapon.thrown),
    "two_handed": Fact("Takes both hands.", lambda held: held.weapon.two_handed),
    "spell": Fact("A spell.", lambda held: bool(held.spell)),
    "aimed": Fact("Is rolled against Evasion.", lambda held: not held.spell or held.spell.against == "evasion"),
    "effect_value": Fact("Its printed Effect Value.", lambda held: held.weapon.effect_value),
    "attuned": Fact("Its wielder is attuned to it.", lambda held: held.permanent("attunement") > 0),
    "kind": Fact[Any](
        "Has this name or kind. An empty choice is the character's first weapon.", is_of_kind, takes="word"
    ),
}
"""After `weapon.`: the weapon of the attack if there is one, and otherwise the one in my hand."""
