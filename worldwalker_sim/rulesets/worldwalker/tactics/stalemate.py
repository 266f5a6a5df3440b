"""Seeing at once that a fight can never end, rather than playing it to the round limit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from worldwalker_sim.rulesets.worldwalker.model.ladder import POOR
from worldwalker_sim.rulesets.worldwalker.model.sheet import Sheet, Start
from worldwalker_sim.rulesets.worldwalker.rules.arms import Arm, weapon_bonus
from worldwalker_sim.rulesets.worldwalker.rules.tracks import rung

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.worldwalker.game import Fight


def nobody_can_be_hurt(fight: Fight) -> bool:
    """True only when it is certain. Anything that might break the deadlock, such as a point, leaves it to be played."""
    cast = fight.cast
    if fight.encounters or not all(_is_simple(sheet, fight.is_duel) for sheet in cast.roles):
        return False
    sides = {(id(sheet), member.side): sheet for sheet, member in zip(cast.first, fight.members, strict=True)}
    return not any(
        _can_hurt(fight, arm, foe)
        for (_, side), sheet in sides.items()
        for arm in fight.arms.all
        if arm.sheet is sheet
        for (_, other), foe in sides.items()
        if other != side
    )


def _is_simple(sheet: Sheet, alone: bool) -> bool:
    extras = sheet.abilities or sheet.nudges or sheet.specific_experience or sheet.tactics.turn
    pools = "experience" in sheet.traits or "heroism" in sheet.traits or ("teamwork" in sheet.traits and not alone)
    breakable = any(item and item.breakable for item in (sheet.armor, sheet.shield))
    return not (extras or pools or breakable) and sheet.start == Start()


def _can_hurt(fight: Fight, arm: Arm, foe: Sheet) -> bool:
    tactics = arm.sheet.tactics
    margin = arm.skill + max(arm.weapon.attack + 1, 0) // 2 + int(fight.fudge.faces.max()) - POOR
    if margin < 0:
        return False
    # A Charge adds a step of Effect Value, and a shield can be knocked away by those who try more than damage.
    value = arm.effect_value + tactics.manoeuvres
    shield = foe.shield.ddf if foe.shield and tactics.effects == "damage" and not arm.weapon.ignores_shields else 0
    ddf = (foe.armor.ddf if foe.armor else 0) + shield + foe.scale + foe.natural_ddf
    most = int(fight.damage_die.faces[rung(value), -1]) + weapon_bonus(arm.weapon, foe.armor, fight.rules) + margin
    resists = foe.level("fortitude") + (foe.armor.resist if foe.armor else 0)
    dice = fight.rules.fudge_dice * fight.rules.rolled_effects
    tires = (
        tactics.effects not in ("damage", "stun")
        and max(value, arm.sheet.level("athletics")) + margin + dice >= resists
    )
    return most > ddf or tires
