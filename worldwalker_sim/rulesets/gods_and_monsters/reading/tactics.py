"""A character's tactics, checked against its sheet."""

from worldwalker_sim.rulesets.common.house_rules import said
from worldwalker_sim.rulesets.gods_and_monsters.model import tables
from worldwalker_sim.rulesets.gods_and_monsters.model.sheet import Points, Sheet
from worldwalker_sim.rulesets.gods_and_monsters.model.tactics import TARGETS, Tactics
from worldwalker_sim.rulesets.gods_and_monsters.reading.forms import CombatPointsForm, TacticsForm
from worldwalker_sim.scenario.forms import Form
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find
from worldwalker_sim.scenario.problems import Problems


def read_tactics(name: str, sheet: Sheet, scenario: Scenario, problems: Problems) -> Tactics:
    form: TacticsForm = scenario.characters[name].tactics
    path, read = ("characters", name, "tactics"), dict(form)
    if form.target:
        with problems.at(*path, "target"):
            read["target"] = find(form.target, [*TARGETS, *scenario.characters], "target")
    for key in ("bid_attack", "bid_unconsciousness"):
        if read[key] and not sheet.warrior:
            problems.add((*path, key), "Only `archetype: Warrior` may spend mojo on that roll.")
    if form.combat_points:
        read["combat_points"] = points = _points(form.combat_points)
        _check_points(points, sheet, (*path, "combat_points"), problems)
    changes = tuple(
        f"{key.replace('_', ' ')}: {said(value)}"
        for key, value in form
        if key in form.model_fields_set - {"based_on"} and not isinstance(value, Form | None)
    )
    return Tactics(**read, changes=changes)


def _points(given: CombatPointsForm) -> Points:
    cost = Points(given.damage, given.defense, given.extra_attacks).cost
    return Points(
        given.damage,
        given.defense,
        given.extra_attacks,
        given.each_round or cost,
        given.recovery,
        given.quickdraw,
        tables.KNOCKOUT_POINTS * given.knockout,
    )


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
