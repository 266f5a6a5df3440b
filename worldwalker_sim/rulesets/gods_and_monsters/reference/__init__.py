"""What `list`, `show`, `new`, `odds` and `table` print for Gods & Monsters."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from worldwalker_sim.rulesets.common.reference import fragment, rule_entry
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.rulesets.contract.reference import BuiltIn, Cell, Reference
from worldwalker_sim.scenario.model import Scenario
from .. import summary as describing
from ..model.dice_sum import DiceSum
from ..reading.forms import RULES, CharacterForm
from ..reading.gear import Gear, read_gear
from ..reading.sheets import SheetReader
from .odds import TABLES, read_odds

_GAME = "gods-and-monsters"


def _written(value: Any) -> Any:
    """A form's value as a scenario would give it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) if isinstance(value, DiceSum) else value


def _gear(kind: str, scenario: Scenario) -> Iterator[BuiltIn]:
    for name, piece in read_gear(scenario, scenario.problems())._asdict()[kind].pieces.items():
        facts = {key: _written(value) for key, value in piece if key != "based_on"}
        unused = ("range", "actions") if facts.get("use") == "close" else ()
        stated = {key: value for key, value in facts.items() if key not in unused}
        yield BuiltIn(name, facts, fragment(kind, name, stated, scenario))


def _characters(scenario: Scenario) -> Iterator[BuiltIn]:
    gear, rules = read_gear(scenario, scenario.problems()), RULES.read(scenario.settings.rules)
    for name, written in data_file(_GAME, "characters").items():
        sheet = SheetReader(name, CharacterForm.model_validate(written), gear, scenario.problems()).sheet(rules)
        facts: dict[str, Cell] = {
            "kind": sheet.kind,
            "attack": sheet.first_arm.attack,
            "defense": sheet.defense,
            "survival": str(sheet.survival),
            "verve": sheet.verve,
            "gear": describing.gear(sheet),
            "tags": ", ".join(written["tags"]),
        }
        yield BuiltIn(name, facts, {"characters": {name: written}}, describing.traits(sheet))


def _rules(scenario: Scenario) -> Iterator[BuiltIn]:
    for name, value in vars(RULES.read(scenario.settings.rules)).items():
        yield rule_entry(RULES, name, _written(value))


_LISTINGS = {kind: partial(_gear, kind) for kind in Gear._fields}
_ROLLS = ("attack +4 vs defense 3", "attack +4 vs defense 3, called shot", "3d6", "d8+2")
REFERENCE = Reference({**_LISTINGS, "characters": _characters, "rules": _rules}, read_odds, TABLES, _ROLLS)
