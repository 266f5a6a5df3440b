"""What `list`, `show`, `new`, `odds` and `table` print for Terra Incognita."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import fields
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from worldwalker_sim.rulesets.common.data_files import data_file
from worldwalker_sim.rulesets.common.gear import GearTable
from worldwalker_sim.rulesets.contract.reference import AttackTable, BuiltIn, Cell, Odds
from worldwalker_sim.rulesets.terra_incognita import summary as summaries
from worldwalker_sim.rulesets.terra_incognita.model.gear import SHIELDS, Armor, Weapon
from worldwalker_sim.rulesets.terra_incognita.reading.forms import FAULTS, GIFTS, CharacterForm
from worldwalker_sim.rulesets.terra_incognita.reading.gear import gear_of
from worldwalker_sim.rulesets.terra_incognita.reading.house_rules import RULES
from worldwalker_sim.rulesets.terra_incognita.reading.sheets import equipped
from worldwalker_sim.rulesets.terra_incognita.reference import odds, tables

if TYPE_CHECKING:
    from worldwalker_sim.scenario.model import Scenario


class TerraReference:
    kinds = ("weapons", "armor", "shields", "abilities", "characters", "rules")
    tables = tables.ASSUMPTIONS

    def entries(self, kind: str, scenario: Scenario) -> Sequence[BuiltIn]:
        if kind in ("weapons", "armor"):
            return _gear(kind, getattr(gear_of(scenario), kind), scenario)
        return {"shields": _shields, "abilities": _abilities, "characters": _characters, "rules": _rules}[kind](
            scenario
        )

    def starter(self) -> str:
        return files("worldwalker_sim.rulesets.terra_incognita").joinpath("data", "starter.yaml").read_text("utf-8")

    def odds(self, roll: str, scenario: Scenario) -> Odds:
        return odds.odds(roll, RULES.read(scenario.settings.rules))

    def table(self, name: str, assumptions: Mapping[str, str], scenario: Scenario) -> AttackTable:
        return {"hits": tables.hits, "shots": tables.shots, "wounds": tables.wounds}[name](assumptions, scenario)


def _gear(kind: str, rack: GearTable[Any], scenario: Scenario) -> list[BuiltIn]:
    entries = []
    for name, piece in rack.pieces.items():
        stated = {f.name: getattr(piece, f.name) for f in fields(piece)[1:] if getattr(piece, f.name) != f.default}
        fragment = {kind: {name: stated}}
        entries.append(
            BuiltIn(
                name,
                _weapon_facts(piece) if isinstance(piece, Weapon) else _armor_facts(piece),
                fragment if name in getattr(scenario.settings, kind) else {"changes": fragment},
                aliases=[alias for alias, known in rack.aliases.items() if known == name],
            )
        )
    return entries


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


def _abilities(scenario: Scenario) -> list[BuiltIn]:
    entries = []
    for kind, names in (("Gift", GIFTS), ("Fault", FAULTS)):
        for name in names:
            status, effect = "not simulated", "The rules name it, but give it no numbers."
            if name == "Combat Reflexes":
                status, effect = "simulated", "+1 to initiative, when `melee_pacing` is alternating."
            fragment = {"characters": {"Bearer": {f"{kind.lower()}s": [name]}}}
            entries.append(BuiltIn(name, {"kind": kind, "status": status, "description": effect}, fragment, effect))
    return entries


def _characters(scenario: Scenario) -> list[BuiltIn]:
    gear, entries = gear_of(scenario), []
    for name, sheet in data_file("terra-incognita", "characters").items():
        shown = summaries.summary(equipped(name, CharacterForm.model_validate(sheet), gear, scenario.problems()))
        facts = {"traits": shown.traits, "gear": shown.gear}
        entries.append(
            BuiltIn(name, facts, {"characters": {name: sheet}}, "Invented for this program, not from the rules.")
        )
    return entries


def _rules(scenario: Scenario) -> list[BuiltIn]:
    entries = []
    for name, field in RULES.rules.items():
        value, meaning = getattr(RULES.read(scenario.settings.rules), name), field.description or ""
        default = getattr(RULES.defaults, name)
        if name == "wound_thresholds":
            value, default = list(RULES.read(scenario.settings.rules).track.thresholds), "the track's"
        others = ", ".join(map(summaries.spoken, field.alternatives))
        facts = {"default": summaries.spoken(default), "alternatives": others, "description": meaning}
        entries.append(BuiltIn(name, facts, {"rules": {name: value}}, f"{meaning}."))
    return entries
