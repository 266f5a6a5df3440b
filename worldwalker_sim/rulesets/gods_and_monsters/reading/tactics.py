"""A character's tactics, checked against its sheet."""

from dataclasses import replace

from worldwalker_sim.rulesets.common.house_rules import said
from worldwalker_sim.rulesets.gods_and_monsters.model import tables
from worldwalker_sim.rulesets.gods_and_monsters.model.sheet import Points, Sheet
from worldwalker_sim.rulesets.gods_and_monsters.model.tactics import PRESETS, TARGETS, Tactics
from worldwalker_sim.rulesets.gods_and_monsters.reading.forms import CombatPointsForm, TacticsForm
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, match
from worldwalker_sim.scenario.problems import Problems


def read_tactics(name: str, sheet: Sheet, scenario: Scenario, problems: Problems) -> Tactics:
    form: TacticsForm = scenario.characters[name].tactics
    path, preset = ("characters", name, "tactics"), PRESETS[form.based_on]
    stated = {key: value for key, value in form if key in form.model_fields_set and value is not None}
    changes = [
        f"{key.replace('_', ' ')}: {said(value)}"
        for key, value in stated.items()
        if key not in ("based_on", "combat_points")
    ]
    if form.target:
        with problems.at(*path, "target"):
            target = find(form.target, [*TARGETS, *scenario.characters], "target")
            stated["target"] = match(target, TARGETS) or preset.target
            stated["hunted"] = None if target in TARGETS else target
    for key in ("bid_attack", "bid_unconsciousness"):
        if stated.get(key) and not sheet.warrior:
            problems.add((*path, key), "Only `archetype: Warrior` may spend mojo on that roll.")
    if form.combat_points:
        stated["combat_points"] = points = _points(form.combat_points)
        _check_points(points, sheet, (*path, "combat_points"), problems)
    return replace(preset, **stated, changes=tuple(changes))


def _points(given: CombatPointsForm) -> Points:
    points = Points(**dict(given))
    return replace(points, each_round=given.each_round or points.cost, knockout=tables.KNOCKOUT_POINTS * given.knockout)


def _check_points(points: Points, sheet: Sheet, path: tuple[str, ...], problems: Problems) -> None:
    given_up = points.given_up
    if given_up and not sheet.warrior:
        problems.add(path, "Only `archetype: Warrior` has combat points.")
    elif given_up > sheet.spendable:
        limit = "twice its level, and no more than its attack"
        problems.add(
            path, f"This gives up {given_up} attack in a round, but it may give up {sheet.spendable}: {limit}."
        )
    elif points.cost > sheet.bankable:
        problems.add(path, f"This costs {points.cost} points, but it may bank only twice its level of {sheet.level}.")
    elif points.each_round > points.cost:
        problems.add((*path, "each_round"), f"This is more than the {points.cost} points that are to be spent.")
