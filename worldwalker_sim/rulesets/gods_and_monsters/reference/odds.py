"""The exact odds of one roll, and the tables of one attack: `hits` and `wounds`."""

import re
from collections.abc import Mapping
from typing import Any

from worldwalker_sim.dice import notation
from worldwalker_sim.dice.distribution import Distribution
from worldwalker_sim.engine.batch import Batch, Chance
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.common.reference import Assumptions
from worldwalker_sim.rulesets.contract.reference import AttackTable, Cell, Odds
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find
from worldwalker_sim.scenario.scalars import read_whole
from ..model import tables
from ..model.tables import chance
from ..reading.battle import read_battle
from ..reading.gear import read_gear
from ..rules.attacks import number_to_hit
from ..rules.setup import Setup
from ..tactics.presets import Presets

_SUM = r"([+-]? ?\d{1,3}(?: ?[+-] ?\d{1,3})*)"
_ATTACK = re.compile(rf"(?:attack ?)?{_SUM} ?(?:vs\.?|versus|against) ?(?:defen[sc]e ?)?{_SUM}\b[ ,]*(.*)")
_REACTION = re.compile(rf"(?:(?:{'|'.join((*tables.REACTIONS, *tables.ABILITIES))}) |d20 ?<= ?){_SUM}")
_OR_LESS = re.compile(rf"{_SUM} or less")
_DEATH = re.compile(r"death,? endurance (\d{1,3}),? injuries (\d{1,3}),?( unconscious)?")
_EXAMPLES = '"attack +4 vs defense 3, called shot", "Fortitude 10 -2", "death, Endurance 15, injuries 2" or "d8+4"'

#: Each situation as keys of the attacker and of the target.
_SITUATIONS: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "called shot": ({"tactics": {"maneuver": "called shot"}}, {}),
    "high ground": ({"high_ground": "attack"}, {}),
    "covered": ({"covering": True}, {}),
    "ranged": ({"damage": 1, "range": 1}, {}),
    "unaware": ({}, {"defending": False}),
    "surprised": ({}, {"surprise": "surprised"}),
    "immobilized": ({}, {"immobilized": True}),
    "unseen": ({}, {"unseen": True}),
    "warrior": ({}, {"archetype": "Warrior"}),
    **{f"{cover} cover": ({}, {"cover": cover}) for cover in tables.COVERS[1:]},
}


def read_odds(roll: str, scenario: Scenario) -> Odds:
    text = " ".join(notation.plain_signs(roll[: notation.MOST_CHARACTERS + 1]).lower().split())
    if found := _ATTACK.fullmatch(text):
        attack, defense = (notation.parse(figure).bonus for figure in found.group(1, 2))
        return _roll_under(_need(scenario, attack, defense, found[3]), "Hit")
    if found := _REACTION.fullmatch(text) or _OR_LESS.fullmatch(text):
        return _roll_under(notation.parse(found[1]).bonus, "Success")
    if found := _DEATH.fullmatch(text):
        return _death(read_whole(found[1], 1), read_whole(found[2], 1), bool(found[3]))
    if re.search(r"[a-z]{2}", text.replace("df", "d")):
        raise Refusal(f'Cannot read the roll "{roll[:80]}". In Gods & Monsters, write it like {_EXAMPLES}.')
    return Odds(notation.distribution(roll))


def _need(scenario: Scenario, attack: int = 0, defense: int = 0, situations: str = "") -> int:
    """Asks the rules of a fight, with the scenario's house rules, so that the two cannot differ."""
    attacker: dict[str, Any] = {"attack": attack}
    target: dict[str, Any] = {"defense": defense}
    for words in filter(str.strip, situations.split(",")):
        mine, theirs = _SITUATIONS[find(words.strip(), _SITUATIONS, "situation", {"not defending": "unaware"})]
        attacker, target = attacker | mine, target | theirs
    duel = {"characters": {"Attacker": attacker, "Target": target}, "rules": scenario.stated.get("rules")}
    setup = Setup(read_battle(load(duel, ruleset=scenario.ruleset.name)), Presets)
    return int(number_to_hit(setup, Batch(setup.columns(), 1, Chance(2)).rows().who(0)))


def _margins(need: int) -> Distribution:
    return Distribution.of(need - face for face in range(1, 21))


def _roll_under(need: int, success: str) -> Odds:
    notes = [
        f"The d20 must show {need} or less. A margin below 0 fails, and is the mojo that it would take to succeed."
    ]
    return Odds(_margins(need), "Margin", chances={success: chance(need)}, notes=notes)


def _death(endurance: int, injuries: int, unconscious: bool) -> Odds:
    left = endurance - injuries
    need = left + tables.UNCONSCIOUS_ON_DEATH * unconscious
    outcomes = _margins(injuries).combine(_margins(need), lambda threat, resisted: int(threat >= 0 > resisted))
    time = f"after {left} {'hours' if unconscious else 'minutes'}" if left > 0 else "at once"
    notes = [f"Dying takes a d20 of {injuries} or less, then a second d20 above {need}. Death then comes {time}."]
    return Odds(outcomes, words={0: "Lives", 1: "Dying"}, chances={"Dying": outcomes.at_least(1)}, notes=notes)


def _bonus(assumed: Assumptions, key: str) -> int:
    return assumed.read(key, lambda text: read_whole(text, -40, 40), "{:+}".format)


def hits(assumptions: Mapping[str, str], scenario: Scenario) -> AttackTable:
    assumed = Assumptions(assumptions)
    modifier, even = _bonus(assumed, "modifier"), _need(scenario)
    rows = [
        {"attack": attack, "defense": defense, "modifier": modifier, "hit": chance(even + attack + modifier - defense)}
        for attack in range(-2, 11)
        for defense in range(11)
    ]
    return AttackTable("The chance to hit", rows, "attack", "defense", "hit", assumed.shown)


def wounds(assumptions: Mapping[str, str], scenario: Scenario) -> AttackTable:
    assumed, gear = Assumptions(assumptions), read_gear(scenario, scenario.problems())
    given = {key: _bonus(assumed, key) for key in assumptions}
    armors = {"None": 0} | {armor: piece.defense for armor, piece in gear.armor.pieces.items()}
    unarmored = _need(scenario) + given["attack"] - given["defense"]
    rows: list[dict[str, Cell]] = []
    for weapon, piece in gear.weapons.pieces.items():
        for armor, defense in armors.items():
            hit = chance(unarmored - defense)
            damage = hit * piece.damage.plus(given["damage_bonus"]).mean
            rows.append({"weapon": weapon, "armor": armor, "hit": hit, "damage": damage})
    notes = ["Armor makes hits rarer, not lighter. Missiles are within range, and time to reload is not counted."]
    title = "The average damage of one attack"
    return AttackTable(title, rows, "weapon", "armor", "damage", assumed.shown, ("damage",), notes)


TABLES = {"hits": (hits, {"modifier": "0"}), "wounds": (wounds, {"attack": "+2", "damage_bonus": "0", "defense": "0"})}
