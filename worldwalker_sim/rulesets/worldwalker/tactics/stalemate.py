"""Seeing at once that a fight can never end, rather than playing it to the round limit."""

from ..model.maps import PIT
from ..model.sheet import Sheet, Start
from ..rules.arms import Arm, Arms
from ..rules.modifiers import fudge_die
from ..rules.profile import Defender, Profile, fixed_value
from ..rules.sheet_tables import SheetTables
from ..rules.terms import Terms
from ..rules.tracks import damage_die, rung


def nobody_can_be_hurt(sheets: SheetTables, arms: Arms) -> bool:
    """True only when it is certain. Anything that might break the deadlock, such as a point, leaves it to be played."""
    terms = sheets.terms
    objective = terms.openings[0].referee.objective
    if objective.survive or objective.escape or (terms.field.maps and PIT in terms.field.maps.has):
        return False
    if terms.is_day or not all(_is_simple(sheet, terms.is_duel) for sheet in sheets.roles):
        return False
    is_rewritten = any(effect.on_offer and not effect.is_built_in for effect in terms.effects)
    if is_rewritten and any(sheet.tactics.effects != "damage" for sheet in sheets.roles):
        return False
    sides = {(id(sheet), side): sheet for sheet, side in zip(sheets.in_lineup(0), terms.side_of, strict=True)}
    pairs = ((own, foe) for (_, side), own in sides.items() for (_, other), foe in sides.items() if other != side)
    return not any(_can_hurt(terms, arm, foe) for own, foe in pairs for arm in arms.all if arm.sheet is own)


def _is_simple(sheet: Sheet, alone: bool) -> bool:
    extras = sheet.abilities or sheet.nudges or sheet.specific_experience or sheet.tactics.turn
    pools = "experience" in sheet.traits or "heroism" in sheet.traits or ("teamwork" in sheet.traits and not alone)
    breakable = any(item and item.breakable for item in (sheet.armor, sheet.shield))
    return not (extras or pools or breakable) and sheet.start == Start()


def _can_hurt(terms: Terms, arm: Arm, foe: Sheet) -> bool:
    # A Charge adds a step of Effect Value, and a shield can be knocked away by those who try more than damage.
    rules, tactics = terms.rules, arm.sheet.tactics
    best = Profile.of(rules, arm, Defender.of(foe, tactics.effects == "damage" and not arm.weapon.ignores_shields))
    value = best.effect_value + tactics.manoeuvres
    bonus = max(sum(best.attack_modifiers) + 1, 0) // 2
    margin = best.skill + bonus + int(fudge_die(rules).faces.max()) - fixed_value(entangles=False)
    if margin < 0:
        return False
    resists = foe.level("fortitude") + (foe.armor.resist if foe.armor else 0)
    acting = max(value, arm.sheet.level("athletics")) + margin + rules.fudge_dice * rules.rolled_effects
    tires = tactics.effects not in ("damage", "stun") and acting >= resists and not terms.effects["tire"].form.banned
    return int(damage_die(rules).faces[rung(value), -1]) + best.added_at(margin) > 0 or tires
