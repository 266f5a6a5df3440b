"""Facts about a weapon."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from worldwalker_sim.engine.values import Values
from worldwalker_sim.rulesets.worldwalker.abilities.facts.fact import Fact
from worldwalker_sim.rulesets.worldwalker.abilities.standing import standing
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.rules.wielding import Wielded

WEAPON: dict[str, Fact] = {
    "melee": Fact("A melee attack.", lambda held: not held.weapon.range),
    "ranged": Fact("A ranged weapon or a spell.", lambda held: bool(held.weapon.range)),
    "unarmed": Fact("A fist or a natural weapon.", lambda held: held.weapon.natural and not held.spell),
    "short": Fact("Short and one-handed, or unarmed.", lambda held: held.weapon.short),
    "thrown": Fact("Thrown.", lambda held: held.weapon.thrown),
    "two_handed": Fact("Takes both hands.", lambda held: held.weapon.two_handed),
    "spell": Fact("A spell.", lambda held: bool(held.spell)),
    "aimed": Fact("Is rolled against Evasion.", lambda held: not held.spell or held.spell.against == "evasion"),
    "effect_value": Fact("Its printed Effect Value.", lambda held: held.weapon.effect_value),
    "attuned": Fact("Its wielder is attuned to it.", lambda held: standing(held.sheet, "attunement", held) > 0),
    "kind": Fact(
        "Has this name or kind. An empty choice is the character's first weapon.",
        lambda held, kind: held.is_kind(kind) if kind else held.weapon == held.sheet.weapons[0],
        takes="word",
    ),
}
"""After `weapon.`: the weapon of the attack if there is one, and otherwise the one in my hand."""


def of_weapon(s: Scene, arm: Values, read: Callable[..., Any], words: tuple[Any, ...]) -> Values:
    def value(held: Wielded) -> Any:
        return read(held, *words)

    return s.fight.arms.table(value, (read, words))[arm]
