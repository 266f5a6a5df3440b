"""What `list`, `show`, `new`, `odds` and `table` need."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import TYPE_CHECKING

from worldwalker_sim.rulesets.common.data_files import data_file
from worldwalker_sim.rulesets.contract.reference import AttackTable, BuiltIn, Odds
from worldwalker_sim.rulesets.gods_and_monsters import summary as describing
from worldwalker_sim.rulesets.gods_and_monsters.reading.forms import RULES, CharacterForm, as_written
from worldwalker_sim.rulesets.gods_and_monsters.reading.gear import Gear, read_gear
from worldwalker_sim.rulesets.gods_and_monsters.reading.sheets import SheetReader
from worldwalker_sim.rulesets.gods_and_monsters.reference import odds

if TYPE_CHECKING:
    from worldwalker_sim.scenario.model import Scenario


class Shelves:
    kinds = (*Gear._fields, "characters", "rules")
    tables = odds.TABLES

    def entries(self, kind: str, scenario: Scenario) -> Sequence[BuiltIn]:
        if kind == "rules":
            return [_rule(name, value) for name, value in vars(RULES.read(scenario.settings.rules)).items()]
        armory = read_gear(scenario, scenario.problems())
        if kind == "characters":
            return [_character(name, armory, scenario) for name in data_file("gods-and-monsters", "characters")]
        entries = []
        for name, piece in armory._asdict()[kind].pieces.items():
            facts = {key: as_written(value) for key, value in piece if key != "based_on"}
            unused = ("range", "actions") if facts.get("use") == "close" else ()
            stated = {kind: {name: {key: value for key, value in facts.items() if key not in unused}}}
            entries.append(
                BuiltIn(name, facts, stated if name in getattr(scenario.settings, kind) else {"changes": stated})
            )
        return entries

    def starter(self) -> str:
        return (
            files("worldwalker_sim.rulesets.gods_and_monsters")
            .joinpath("data", "starter.yaml")
            .read_text(encoding="utf-8")
        )

    def odds(self, roll: str, scenario: Scenario) -> Odds:
        return odds.odds(roll)

    def table(self, name: str, assumptions: Mapping[str, str], scenario: Scenario) -> AttackTable:
        return odds.table(name, assumptions, scenario)


def _rule(name: str, value: object) -> BuiltIn:
    field = RULES.rules[name]
    choices = list(map(as_written, RULES.readings(name))) or (
        ("no", "yes") if isinstance(value, bool) else ("a number",)
    )
    facts = {"value": str(as_written(value)), "choices": ", ".join(choices), "meaning": field.description}
    return BuiltIn(name, facts, {"rules": {name: as_written(value)}}, field.description or "")


def _character(name: str, armory: Gear, scenario: Scenario) -> BuiltIn:
    written = data_file("gods-and-monsters", "characters")[name]
    sheet = SheetReader(name, CharacterForm.model_validate(written), armory, scenario.problems()).sheet(
        RULES.read(scenario.settings.rules)
    )
    facts = {
        "kind": sheet.kind,
        "attack": sheet.first_arm.attack,
        "defense": sheet.defense,
        "survival": str(sheet.survival),
        "verve": sheet.verve,
        "gear": describing.gear(sheet),
    }
    return BuiltIn(name, facts, {"characters": {name: written}}, describing.traits(sheet))  # type: ignore[arg-type]
