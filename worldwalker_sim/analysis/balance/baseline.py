"""Where a character tries its options: in the scenario's own fight, or against each of a panel in turn."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from worldwalker_sim.analysis.store import UNPLAYED
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.options import Edits, Options
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, fold, listed, match, quoted
from worldwalker_sim.scenario.problems import Mistakes


@dataclass(frozen=True)
class Baseline:
    #: As the user gave it, with the panel's characters if there is one.
    scenario: Scenario
    character: str
    fights: Sequence[Scenario]
    #: Empty in the scenario's own fight.
    panel: Sequence[str] = ()

    @property
    def options(self) -> Options:
        return ruleset_of(self.scenario).options

    @property
    def against(self) -> str:
        if self.panel:
            return f"a panel of {len(self.panel)} opponents"
        own = side_of(self.scenario, self.character)
        return listed(name for side, name in enumerate(self.scenario.sides) if side != own)

    def changed(self, edits: Edits) -> Self:
        fights = [fight.changed(self.options.made_legal(fight, edits)[0]) for fight in self.fights]
        return replace(self, fights=fights)


def own_fight(scenario: Scenario, character: str | None) -> Baseline:
    """The character is by default the first. The name of a side stands for the first character on it."""
    fighting = list(dict.fromkeys(member.character for member in scenario.members))
    if character is None:
        name = fighting[0]
    elif not match(character, fighting) and (side := match(character, scenario.sides)):
        name = next(member.character for member in scenario.members if scenario.sides[member.side] == side)
    elif not match(character, fighting) and match(character, scenario.characters):
        raise Refusal(f"{quoted(character)} is on no side. Those who fight are {listed(fighting)}.")
    else:
        name = find(character, fighting, "character")
    if len({member.side for member in scenario.members if member.character == name}) > 1:
        raise Refusal(f"{quoted(name)} is on both sides. Give one side a copy: `{name} 2: {{based_on: {name}}}`.")
    return Baseline(scenario, name, [scenario])


def with_panel(scenario: Scenario, character: str | None) -> tuple[Scenario, str]:
    """The scenario with the panel's characters in it, and who faces them: by default the scenario's first."""
    panel, own = ruleset_of(scenario).options.panel, list(scenario.characters)
    known = [*own, *scenario.draft.library, *panel.characters, *scenario.ruleset.built_in_characters()]
    name = find(character or next(iter(own), panel.subject), dict.fromkeys(known), "character")
    users = [*own, *scenario.draft.library]
    sheets = {name: {"based_on": name}} | {key: sheet for key, sheet in panel.characters.items() if key not in users}
    scenario = scenario.changed({("characters", key): sheet for key, sheet in sheets.items() if key not in own})
    for namesake in (key for key in users if key in panel.characters and key != name):
        scenario.warn(f"Your own {namesake} stands in for the panel's.")
    return scenario, name


def panel_fights(scenario: Scenario, character: str) -> Baseline:
    """Takes what `with_panel` gives. A character who is on the panel does not meet itself."""
    opponents = ruleset_of(scenario).options.panel.opponents
    fights = {opponent: lined_up(scenario, character, opponent) for opponent in opponents}
    fights = {name: fight for name, fight in fights.items() if len({each.character for each in fight.members}) > 1}
    return Baseline(scenario, character, list(fights.values()), list(fights))


def mirror_match(baseline: Baseline) -> Scenario:
    return lined_up(baseline.scenario, baseline.character, baseline.character)


def lined_up(scenario: Scenario, first: str, second: str) -> Scenario:
    """A fight of two entries such as `Knight` and `Bandit x3`, without the characters who have no part in it.

    Leaving them out keeps a cell small, and keeps it in the store when one of them is edited.
    """
    sides = {first: [first], second if fold(second) != fold(first) else f"{second} 2": [second]}
    fight = with_sides(scenario, sides)
    sheets = fight.stated["characters"]
    needed = {member.character for member in fight.members}
    rest = {key: value for key, value in fight.stated.items() if key not in (*UNPLAYED, "characters")}
    while more := {name for name in sheets if name not in needed and mentions([rest, *map(sheets.get, needed)], name)}:
        needed |= more
    return fight.changed({("characters",): {name: sheet for name, sheet in sheets.items() if name in needed}})


def with_sides(scenario: Scenario, sides: Mapping[str, object]) -> Scenario:
    try:
        return scenario.between(sides)
    except Mistakes as mistakes:
        # Their paths would point into sides that the user never wrote.
        raise Refusal(" ".join(problem.message for problem in mistakes.problems)) from None


def mentions(data: object, name: str) -> bool:
    return fold(name) in fold(json.dumps(data, default=str, ensure_ascii=False))


def side_of(scenario: Scenario, character: str) -> int:
    return next(member.side for member in scenario.members if member.character == character)
