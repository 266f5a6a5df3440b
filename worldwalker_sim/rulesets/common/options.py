"""What every game's options for `compare`, `sweep` and `tune` have in common."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from worldwalker_sim.rulesets.common.house_rules import Record, RuleTable, said
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.rulesets.contract.options import Edits, Option, Panel, Scale, Setting, changed_in_place
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find

Offer = TypeVar("Offer")

YES_NO = Scale(("no", "yes"))


class CharacterView:
    """One character in one fight, as its options see it."""

    def __init__(self, scenario: Scenario, name: str) -> None:
        self.scenario, self.name = scenario, name

    @cached_property
    def side(self) -> int:
        return next((member.side for member in self.scenario.members if member.character == self.name), 0)

    @cached_property
    def foe_names(self) -> list[str]:
        return list(dict.fromkeys(member.character for member in self.scenario.members if member.side != self.side))

    def edits(self, values: Mapping[str, Any], name: str = "") -> dict[Any, Any]:
        """Edits to a sheet, its own by default, from keys such as `start.fudge_points`."""
        return {("characters", name or self.name, *key.split(".")): value for key, value in values.items()}

    def setting(self, name: str, edits: Edits) -> Setting:
        return Setting(name, changed_in_place(self.scenario, edits))


def panel_of(game: str) -> Panel:
    return Panel(**data_file(game, "panel"))


def chosen(
    offers: Mapping[str, Offer], only: Sequence[str], noun: str = "option", aliases: Mapping[str, str] | None = None
) -> list[Offer]:
    """Those that `only` names, in its order; or all of them."""
    return [offers[find(name, offers, noun, aliases)] for name in only] or list(offers.values())


def by_name(options: Iterable[Option]) -> dict[str, Option]:
    return {option.name: option for option in options}


def rule_options(table: RuleTable[Record], rules: Record, last: Sequence[str] = ()) -> Iterator[Option]:
    """Every reading but those in force. The rules named in `last` come after the others."""
    for name in [*(name for name in table.rules if name not in last), *last]:
        for reading in table.readings(name):
            if reading != table.written(rules, name):
                yield Option(f"{name}: {said(reading)}", {("rules", name): reading})


def rule_scale(table: RuleTable[Any], name: str) -> Scale | None:
    return Scale([said(reading) for reading in table.readings(name)]) if table.readings(name) else None
