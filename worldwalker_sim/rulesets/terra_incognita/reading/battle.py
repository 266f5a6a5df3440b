"""From a scenario to a battle."""

from collections.abc import Iterable

from worldwalker_sim.engine.formation import formation
from worldwalker_sim.rulesets.common.squares import note_squares
from worldwalker_sim.rulesets.terra_incognita.model.battle import Battle
from worldwalker_sim.rulesets.terra_incognita.model.sheet import Sheet
from worldwalker_sim.rulesets.terra_incognita.reading.gear import read_gear
from worldwalker_sim.rulesets.terra_incognita.reading.house_rules import RULES, differences
from worldwalker_sim.rulesets.terra_incognita.reading.sheets import cautions, equipped
from worldwalker_sim.scenario.model import Scenario


def read_fighters(scenario: Scenario, names: Iterable[str]) -> dict[str, Sheet]:
    """These characters as fighters; or a refusal with every mistake in them and in the scenario's gear."""
    problems = scenario.problems()
    gear = read_gear(scenario, problems)
    fighters = {name: equipped(name, scenario.characters[name], gear, problems) for name in dict.fromkeys(names)}
    note_squares(scenario, problems, "Terra Incognita has only a `distance`, in metres.")
    problems.refuse()
    return fighters


def read_battle(scenario: Scenario) -> Battle:
    members, settings, rules = scenario.members, scenario.settings, RULES.read(scenario.settings.rules)
    by_name = read_fighters(scenario, (member.character for member in members))
    fighters = [by_name[member.character] for member in members]
    melee = [index for index, fighter in enumerate(fighters) if not fighter.weapon.range]
    unaware = [index for index, fighter in enumerate(fighters) if fighter.unaware]
    return Battle(
        members,
        fighters,
        scenario.sides,
        scenario.max_rounds,
        formation(members, melee, unaware, scenario.stated_distance, are_copies_alike="always"),
        rules,
        differences(rules),
        settings.shot_difficulty,
        settings.spacing,
        [note for name, fighter in by_name.items() for note in cautions(fighter, scenario.characters[name], rules)],
    )
