"""What abilities change about a character for good, worked out before the fight."""

from __future__ import annotations

from types import SimpleNamespace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.worldwalker.abilities.reading import Rule
    from worldwalker_sim.rulesets.worldwalker.model.sheet import Sheet
    from worldwalker_sim.rulesets.worldwalker.rules.wielding import Wielded

_LARGEST = 20


def standing(sheet: Sheet, stat: str, held: Wielded | None = None) -> int:
    """The sum of a character's modifiers to one of `moments.STANDING`."""
    total = 0
    for ability in sheet.abilities:
        for rule in ability.rules:
            if rule.modifies == stat and applies(rule, sheet, held):
                total += int(rule.by(SimpleNamespace(sheet=sheet, held=held)))
    return min(max(total, -_LARGEST), _LARGEST)


def applies(rule: Rule, sheet: Sheet, held: Wielded | None) -> bool:
    return bool(rule.condition(SimpleNamespace(sheet=sheet, held=held)))
