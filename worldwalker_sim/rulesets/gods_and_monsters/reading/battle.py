"""From a scenario to a battle."""

from collections.abc import Collection

from worldwalker_sim.engine.formation import formation
from worldwalker_sim.rulesets.common.squares import note_squares
from worldwalker_sim.rulesets.gods_and_monsters.model.battle import Battle
from worldwalker_sim.rulesets.gods_and_monsters.model.sheet import Sheet
from worldwalker_sim.rulesets.gods_and_monsters.model.tactics import Tactics
from worldwalker_sim.rulesets.gods_and_monsters.reading.forms import RULES
from worldwalker_sim.rulesets.gods_and_monsters.reading.gear import read_gear
from worldwalker_sim.rulesets.gods_and_monsters.reading.sheets import SheetReader
from worldwalker_sim.rulesets.gods_and_monsters.reading.tactics import read_tactics
from worldwalker_sim.scenario.model import Scenario


def read_characters(scenario: Scenario, names: Collection[str]) -> tuple[list[Sheet], list[Tactics]]:
    """A sheet and tactics for each name, or a refusal with every mistake in them."""
    problems, rules = scenario.problems(), RULES.read(scenario.settings.rules)
    gear, sheets, tactics = read_gear(scenario, problems), {}, {}
    for name in dict.fromkeys(names):
        sheets[name] = SheetReader(name, scenario.characters[name], gear, problems).sheet(rules)
        tactics[name] = read_tactics(name, sheets[name], scenario, problems)
    note_squares(scenario, problems, "Gods & Monsters has only `distance`, in yards.")
    problems.refuse()
    return [sheets[name] for name in names], [tactics[name] for name in names]


def read_battle(scenario: Scenario) -> Battle:
    members, rules = scenario.members, RULES.read(scenario.settings.rules)
    sheets, tactics = read_characters(scenario, [member.character for member in members])
    melee = [index for index, sheet in enumerate(sheets) if not sheet.missile]
    surprised = [index for index, sheet in enumerate(sheets) if sheet.surprise != "none"]
    start = formation(members, melee, surprised, scenario.stated_distance)
    return Battle(members, sheets, tactics, scenario.sides, scenario.max_rounds, start, rules, RULES.differences(rules))
