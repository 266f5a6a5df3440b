"""The Fudge dice, the points that are spent on them, and the words that a replay has for a roll."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from worldwalker_sim.dice.die import EVEN, fudge
from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import Values, look_up, one
from worldwalker_sim.rulesets.common import shared_rules
from ..model.house_rules import HouseRules
from ..model.ladder import CALLED_PARTS, word
from .attacks import FIXED_DICE, PLUS_FOUR, ROLL, TAKE_ZERO, Declaration

_FIXED = np.array([FIXED_DICE.get(dice, 0) for dice in (ROLL, TAKE_ZERO, PLUS_FOUR)], np.int8)

spend = partial(shared_rules.spend, "points", "Fudge Points")


def roll(who: Who, purpose: str, rules: HouseRules, dice: Values = ROLL) -> Values:
    """The Fudge dice, or what is taken in their place."""
    faces = look_up(_FIXED, dice)
    if rolling := who.only(dice == ROLL):
        faces = rolling.rows.paste(faces, who.rows.chance.roll(rolling, purpose, fudge(rules.fudge_dice), EVEN))
    who.count((USED, "Taking 0"), dice == TAKE_ZERO)
    return faces


def roll_words(
    declared: Declaration, modifiers: Mapping[str, Values], dice: Values, faces: Values, skill: int | None = None
) -> str:
    """Such as "Good, wounds -1, rolls +2: Great"."""
    skill = declared.fighter.skill(declared.weapon) if skill is None else skill
    called = "called attack" if declared.any_part else f"called at the {declared.called}"
    named = {f"{declared.mode.name} fire": declared.mode.skill, called: -CALLED_PARTS.get(declared.called, 0)}
    named |= {name: one(amount) for name, amount in modifiers.items()}
    thrown = {TAKE_ZERO: "takes 0", PLUS_FOUR: "a Fudge Point for +4"}.get(one(dice), f"rolls {one(faces):+d}")
    parts = [word(skill), *(f"{name} {amount:+d}" for name, amount in named.items() if amount), thrown]
    return f"{', '.join(parts)}: {word(skill + sum(named.values()) + one(faces))}"
