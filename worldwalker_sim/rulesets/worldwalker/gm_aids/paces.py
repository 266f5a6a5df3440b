"""How fast one character wears another down, by the estimate that tactics use."""

from functools import cache

from worldwalker_sim.rulesets.contract.gm_aids import Pace
from worldwalker_sim.scenario.model import Scenario
from ..abilities.estimates import pace_of
from ..model.sheet import Sheet
from ..reading.library import Library
from ..reading.sheets import SheetReader
from ..rules.arms import STANDARD, Arm
from ..rules.profile import Defender, Profile

#: What an ability multiplies its owner's pace by, for each of these verbs in a rule that costs nothing.
_STRIKING = {"extra_action": 1.8, "attack": 1.15, "damage": 1.6, "mark": 1.1}
#: And the pace of those who attack it, for these verbs, modifiers and switches.
_LASTING = {"heal": 0.75, "ddf": 0.85, "untargetable": 0.75, "pain_tolerance": 0.9}


def pace(scenario: Scenario) -> Pace:
    library = Library(scenario)
    sheets = {name: SheetReader(name, scenario, library).sheet() for name in scenario.characters}
    library.problems.refuse()

    @cache
    def arms(name: str) -> list[Arm]:
        sheet = sheets[name]
        spells = (rule.spell for ability in sheet.abilities for rule in ability.rules if rule.spell and not rule.costs)
        held = (Arm.of(sheet, weapon, slot) for slot, weapon in enumerate(sheet.weapons))
        return [*held, *(Arm.of(sheet, spell.weapon, spell=spell) for spell in spells)]

    def with_one(arm: Arm, foe: Sheet) -> float:
        profile = Profile.of(library.rules, arm, Defender.of(foe), bool(arm.weapon.range))
        turns = 1 + arm.reloads * (arm.reload == STANDARD)
        return pace_of(library.rules, profile, 0, 0, foe.durability) / 1000 / turns

    def between(name: str, foe: str) -> float:
        best = max(with_one(arm, sheets[foe]) for arm in arms(name))
        return best * _by_abilities(sheets[name], _STRIKING) * _by_abilities(sheets[foe], _LASTING)

    return between


def _by_abilities(sheet: Sheet, factors: dict[str, float]) -> float:
    found = 1.0
    for ability in sheet.abilities:
        rules = [rule for rule in ability.rules if not (rule.costs or rule.spell or rule.form.by.startswith("-"))]
        words = {word for rule in rules for word in (*rule.verbs, rule.modifies, *rule.form.grants)}
        found *= next((factor for word, factor in factors.items() if word in words), 1)
    return found
