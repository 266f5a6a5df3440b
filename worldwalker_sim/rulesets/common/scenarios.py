"""For a game with no grid and no day: refusing squares, naming changed gear, and the variations of `encounter`."""

from collections.abc import Mapping, Sequence

from worldwalker_sim.engine.game import Member, WhatIf
from worldwalker_sim.rulesets.common.house_rules import said
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.problems import Problems


def note_the_ground(scenario: Scenario, problems: Problems, instead: str) -> None:
    """Notes every `at`, and an escape, as a mistake. `instead` is the sentence that says what the game has."""
    for member in scenario.members:
        if member.square is not None and member.copy == 1:
            path = ("sides", scenario.sides[member.side], member.character, "at")
            problems.add(path, f"Squares belong to Worldwalker. {instead}")
    if any(objective.escape for objective in scenario.objectives):
        problems.add(("objective", "escape"), f"To escape takes a map with an exit, as in Worldwalker. {instead}")


def gear_changes(scenario: Scenario) -> dict[str, str]:
    """As a result prints them among the house rules: {"Dagger damage": "d6"}."""
    found: dict[str, str] = {}
    for pieces in (scenario.draft.written.get("changes") or {}).values():
        for name, change in (pieces or {}).items():
            figures = change if isinstance(change, Mapping) else {"": change}
            found |= {f"{name} {figure}".strip(): said(value) for figure, value in figures.items() if value is not None}
    return found


def what_ifs(
    members: Sequence[Member], ruthless: Mapping[str, str], surprised: Mapping[str, object], remark: str = ""
) -> list[WhatIf]:
    """Given a game's `ruthless` tactics, a `remark` on them, and the keys of a character who is `surprised`."""
    party = dict.fromkeys(member.character for member in members if member.side == 0)
    foes = dict.fromkeys(member.character for member in members if member.side != 0)
    if party.keys() & foes.keys():
        return []
    return [
        WhatIf(label, {f"characters.{name}.{key}": value for name in names for key, value in keys.items()})
        for label, names, keys in (
            ("Foes play dumb", foes, {"tactics": "plain"}),
            (f"Foes play ruthless{remark}", foes, {"tactics": ruthless}),
            ("Foes get surprise", party, surprised),
        )
    ]
