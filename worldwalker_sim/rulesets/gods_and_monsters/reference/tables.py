"""The exact odds of one attack: `hits` by attack and defense, and `wounds` by weapon and armor."""

from collections.abc import Mapping

from worldwalker_sim.rulesets.common.reference import Assumptions
from worldwalker_sim.rulesets.contract.reference import AttackTable, Cell
from worldwalker_sim.rulesets.gods_and_monsters.reading.gear import read_gear
from worldwalker_sim.rulesets.gods_and_monsters.rules.to_hit import chance
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.scalars import read_whole


def _bonus(assumed: Assumptions, key: str) -> int:
    return assumed.read(key, lambda text: read_whole(text, -40, 40), "{:+}".format)


def hits(assumptions: Mapping[str, str], scenario: Scenario) -> AttackTable:
    assumed = Assumptions(assumptions)
    modifier = _bonus(assumed, "modifier")
    rows = [
        {"attack": attack, "defense": defense, "modifier": modifier, "hit": chance(attack, modifier, -defense)}
        for attack in range(-2, 11)
        for defense in range(11)
    ]
    return AttackTable("The chance to hit", rows, "attack", "defense", "hit", assumed.shown)


def wounds(assumptions: Mapping[str, str], scenario: Scenario) -> AttackTable:
    assumed, gear = Assumptions(assumptions), read_gear(scenario, scenario.problems())
    given = {key: _bonus(assumed, key) for key in assumptions}
    armors = {"None": 0} | {armor: piece.defense for armor, piece in gear.armor.pieces.items()}
    rows: list[dict[str, Cell]] = []
    for weapon, piece in gear.weapons.pieces.items():
        for armor, defense in armors.items():
            hit = chance(given["attack"], -given["defense"], -defense)
            damage = hit * piece.damage.plus(given["damage_bonus"]).mean
            rows.append({"weapon": weapon, "armor": armor, "hit": hit, "damage": damage})
    notes = ["Armor makes hits rarer, not lighter. Missiles are within range, and time to reload is not counted."]
    title = "The average damage of one attack"
    return AttackTable(title, rows, "weapon", "armor", "damage", assumed.shown, ("damage",), notes)


TABLES = {"hits": (hits, {"modifier": "0"}), "wounds": (wounds, {"attack": "+2", "damage_bonus": "0", "defense": "0"})}
