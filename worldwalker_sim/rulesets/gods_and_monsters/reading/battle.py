"""From a scenario to a battle, with each character's tactics checked against its sheet."""

from collections.abc import Collection
from dataclasses import replace

from worldwalker_sim.engine.formation import formation
from worldwalker_sim.rulesets.common.house_rules import said
from worldwalker_sim.rulesets.common.scenarios import gear_changes, note_the_ground
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, match
from worldwalker_sim.scenario.problems import Problems
from ..model import tables
from ..model.battle import Battle
from ..model.sheet import Points, Sheet
from ..model.tactics import PRESETS, TARGETS, Tactics
from .forms import RULES, CombatPointsForm, TacticsForm
from .gear import read_gear
from .knobs import left_open
from .sheets import SheetReader


def read_tactics(name: str, sheet: Sheet, scenario: Scenario, problems: Problems) -> Tactics:
    form: TacticsForm = scenario.characters[name].tactics
    path, preset = ("characters", name, "tactics"), PRESETS[form.based_on]
    stated = {key: value for key, value in form if key in form.model_fields_set - {"rehearse"} and value is not None}
    unsaid = ("based_on", "combat_points")
    changes = [f"{key.replace('_', ' ')}: {said(value)}" for key, value in stated.items() if key not in unsaid]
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
        too_much = f"This gives up {given_up} attack in a round, but it may give up {sheet.spendable}"
        problems.add(path, f"{too_much}: {limit}.")
    elif points.cost > sheet.bankable:
        problems.add(path, f"This costs {points.cost} points, but it may bank only twice its level of {sheet.level}.")
    elif points.each_round > points.cost:
        problems.add((*path, "each_round"), f"This is more than the {points.cost} points that are to be spent.")


def read_characters(scenario: Scenario, names: Collection[str]) -> tuple[list[Sheet], list[Tactics]]:
    """A sheet and tactics for each name, or a refusal with every mistake in them."""
    problems, rules = scenario.problems(), RULES.read(scenario.settings.rules)
    gear, sheets, tactics = read_gear(scenario, problems), {}, {}
    for name in dict.fromkeys(names):
        sheets[name] = SheetReader(name, scenario.characters[name], gear, problems).sheet(rules)
        tactics[name] = read_tactics(name, sheets[name], scenario, problems)
    note_the_ground(scenario, problems, "Gods & Monsters has only `distance`, in yards.")
    problems.refuse()
    return [sheets[name] for name in names], [tactics[name] for name in names]


def read_battle(scenario: Scenario) -> Battle:
    members, rules = scenario.members, RULES.read(scenario.settings.rules)
    sheets, tactics = read_characters(scenario, [member.character for member in members])
    melee = [index for index, sheet in enumerate(sheets) if not sheet.missile]
    surprised = [index for index, sheet in enumerate(sheets) if sheet.surprise != "none"]
    [objective] = scenario.objectives
    start = formation(members, melee, surprised, scenario.stated_distance, named=objective.named)
    changed = RULES.differences(rules) | gear_changes(scenario)
    knobs = left_open(scenario, sheets, tactics, bool(rules.called_shot_damage))
    return Battle(
        members, sheets, tactics, scenario.sides, scenario.max_rounds, start, rules, changed, knobs, objective
    )
