"""The words of a roll, for the one fight that is being told."""

from __future__ import annotations

from collections.abc import Mapping

from worldwalker_sim.engine.values import Values, one
from worldwalker_sim.rulesets.terra_incognita.model.ladder import CALLED_PARTS, word
from worldwalker_sim.rulesets.terra_incognita.rules.attacks import PLUS_FOUR, TAKE_ZERO, Plan


def roll_words(
    plan: Plan, modifiers: Mapping[str, Values], dice: Values, faces: Values, skill: int | None = None
) -> str:
    """Such as "Good, wounds -1, rolls +2: Great"."""
    skill = plan.fighter.skill(plan.weapon) if skill is None else skill
    called = "called attack" if plan.fighter.tactics.called == "best" else f"called at the {plan.called}"
    named = {
        f"{plan.mode.name} fire": plan.mode.skill,
        called: -CALLED_PARTS.get(plan.called, 0),
    }
    named |= {name: one(amount) for name, amount in modifiers.items()}
    thrown = {TAKE_ZERO: "takes 0", PLUS_FOUR: "a Fudge Point for +4"}.get(one(dice), f"rolls {one(faces):+d}")
    parts = [word(skill), *(f"{name} {amount:+d}" for name, amount in named.items() if amount), thrown]
    return f"{', '.join(parts)}: {word(skill + sum(named.values()) + one(faces))}"
