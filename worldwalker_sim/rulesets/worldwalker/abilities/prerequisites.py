"""What an ability cannot be used without."""

import re

from worldwalker_sim.scenario.names import fold, listed
from ..model.abilities import Ability
from ..model.gear import UNARMED
from ..model.sheet import Sheet, Wielded


def lacking(sheet: Sheet, ability: Ability) -> str:
    """Why this character cannot use it at all, or nothing. The words follow "cannot use it"."""
    form = ability.entry.form
    weapons = [Wielded(sheet, weapon) for weapon in (*sheet.weapons, UNARMED)]
    if foci := [focus for focus in form.needs if not any(held.allows(focus) for held in weapons)]:
        return f"without a {listed(foci)} as `focus`"
    if form.choice == "weapon" and ability.choice and not any(held.is_kind(ability.choice) for held in weapons):
        return "without such a weapon"
    if needs_attunement(ability) and not any(held.permanent("attunement") > 0 for held in weapons):
        return "without a weapon that it is attuned to. Add Attune to Weapon"
    if schools := sorted({trait for rule in ability.rules for trait in rule.schools} - set(sheet.traits)):
        return f"without training in {schools[0].title()}. Add that under `support`"
    known = {fold(own.entry.name) for own in sheet.abilities}
    if missing := [name for name in form.requires if fold(name) not in known and not sheet.has_trait(name.lower())]:
        return f"without {listed(missing)}"
    return ""


def needs_attunement(ability: Ability) -> bool:
    conditions = [rule.form.condition.lower() for rule in ability.rules if not rule.mark]
    return bool(conditions) and all(re.match(r"(weapon|me)\.attuned( and (?!.* or )|$)", each) for each in conditions)
