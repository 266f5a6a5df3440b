"""What `list`, `show`, `new`, `odds` and `table` print for Terra Incognita."""

from collections.abc import Callable, Iterator
from dataclasses import fields
from typing import Any

from worldwalker_sim.rulesets.common.gear import GearTable
from worldwalker_sim.rulesets.common.reference import fragment, rule_entry
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.rulesets.contract.reference import BuiltIn, Cell, Reference
from worldwalker_sim.scenario.model import Scenario
from .. import summary as summaries
from ..model import ladder
from ..model.gear import SHIELDS, Armor, Weapon
from ..reading.battle import equipped
from ..reading.forms import FAULTS, FURTHEST, GIFTS, CharacterForm
from ..reading.gear import gear_of
from ..reading.house_rules import RULES
from .odds import read_odds
from .tables import TABLES

_GAME = "terra-incognita"


def _gear(table: GearTable[Any], facts: Callable[[Any], dict[str, Cell]], scenario: Scenario) -> Iterator[BuiltIn]:
    for name, piece in table.pieces.items():
        stated = {f.name: vars(piece)[f.name] for f in fields(piece)[1:] if vars(piece)[f.name] != f.default}
        yield BuiltIn(name, facts(piece), fragment(table.key, name, stated, scenario), aliases=table.other_names(name))


def _weapon_facts(weapon: Weapon) -> dict[str, Cell]:
    is_gun = weapon.range and not weapon.thrown
    notes = [f"reach {weapon.reach:g} m"] * bool(weapon.reach) + [f"radius {weapon.radius} m"] * bool(weapon.radius)
    notes += ["loose rounds"] * (weapon.loading == "loose") + ["adds Strength"] * weapon.muscle + ["gas"] * weapon.gas
    return {
        "odf": weapon.odf,
        "range": weapon.range or None,
        "action": weapon.action if is_gun else "thrown" if weapon.thrown else "hand",
        "shots": weapon.shots if is_gun else None,
        "notes": ", ".join(notes),
    }


def _armor_facts(armor: Armor) -> dict[str, Cell]:
    notes = ["adds to other armor"] * armor.stacks + ["against gas only"] * armor.gas_only
    return {"ddf": armor.ddf, "encumbrance": armor.encumbrance, "notes": ", ".join(notes)}


def _shields(scenario: Scenario) -> list[BuiltIn]:
    return [
        BuiltIn(name, {"foe_melee": -penalty}, {"characters": {"Bearer": {"shield": name}}}, "From standard Fudge.")
        for name, penalty in SHIELDS.items()
        if penalty
    ]


def _abilities(scenario: Scenario) -> Iterator[BuiltIn]:
    for kind, names in (("Gift", GIFTS), ("Fault", FAULTS)):
        for name in names:
            status, effect = "not simulated", "The rules name it, but give it no numbers."
            if name == "Combat Reflexes":
                status, effect = "simulated", "+1 to initiative, when `melee_pacing` is alternating."
            bearer = {"characters": {"Bearer": {f"{kind.lower()}s": [name]}}}
            yield BuiltIn(name, {"kind": kind, "status": status, "description": effect}, bearer, effect)


def _characters(scenario: Scenario) -> Iterator[BuiltIn]:
    gear = gear_of(scenario)
    for name, sheet in data_file(_GAME, "characters").items():
        shown = summaries.summary(equipped(name, CharacterForm.model_validate(sheet), gear, scenario.problems()))
        facts = {"traits": shown.traits, "gear": shown.gear, "tags": ", ".join(sheet["tags"])}
        yield BuiltIn(name, facts, {"characters": {name: sheet}}, "Invented for this program, not from the rules.")


def _rules(scenario: Scenario) -> Iterator[BuiltIn]:
    rules = RULES.read(scenario.settings.rules)
    for name, value in vars(rules).items():
        if name == "wound_thresholds":
            yield rule_entry(RULES, name, list(rules.track.thresholds))
        else:
            yield rule_entry(RULES, name, value)


REFERENCE = Reference(
    {
        "weapons": lambda scenario: _gear(gear_of(scenario).weapons, _weapon_facts, scenario),
        "armor": lambda scenario: _gear(gear_of(scenario).armor, _armor_facts, scenario),
        "shields": _shields,
        "abilities": _abilities,
        "characters": _characters,
        "rules": _rules,
    },
    read_odds,
    TABLES,
    ("Great vs Good", "Good vs Hard", "Good, half time vs Hard", "4dF"),
    ladders=[[ladder.word(level) for level in range(-FURTHEST, FURTHEST + 1)]],
)
