"""What every game's reference for `list`, `show`, `new`, `odds` and `table` has in common."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.common.house_rules import Record, RuleTable, said
from worldwalker_sim.rulesets.contract.reference import BuiltIn
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find

Value = TypeVar("Value")
#: A rule's value that is longer than this is left for `show` to print.
_LONGEST_CELL = 49


class Assumptions:
    """Reads a table's assumptions one by one, keeping each as it was understood."""

    def __init__(self, given: Mapping[str, str]) -> None:
        self.shown = dict(given)

    def read(self, key: str, read: Callable[[str], Value], write: Callable[[Value], str] = str) -> Value:
        try:
            value = read(self.shown[key])
        except Refusal as refusal:
            raise Refusal(f"{key}: {refusal}") from refusal
        self.shown[key] = write(value)
        return value

    def choice(self, key: str, *choices: str) -> str:
        return self.read(key, lambda text: find(text, choices, "choice"))


def fragment(kind: str, name: str, written: Any, scenario: Scenario) -> dict[str, Any]:
    """As `show` prints it: homebrew under its own key, and a built-in under `changes`."""
    stated = {kind: {name: written}}
    return stated if name in vars(scenario.settings)[kind] else {"changes": stated}


def rule_entry(table: RuleTable[Record], name: str, value: Any) -> BuiltIn:
    """A row of `list rules`, given the value in force as a scenario would write it."""
    description = table.rules[name].description
    alternatives = ", ".join(said(reading) for reading in table.readings(name) if said(reading) != said(value))
    facts = {"value": _cell(value), "alternatives": alternatives, "description": description}
    return BuiltIn(name, facts, {"rules": {name: value}}, f"{description.removesuffix('.')}.")


def _cell(value: Any) -> str:
    return said(value) if len(said(value)) <= _LONGEST_CELL else "(a table)"
