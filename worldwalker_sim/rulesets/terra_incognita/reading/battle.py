"""From a scenario to a battle: gear looked up, defaults settled, contradictions refused."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from worldwalker_sim.engine.formation import formation
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.common.scenarios import gear_changes, note_the_ground
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import listed
from worldwalker_sim.scenario.problems import Problems
from ..model.battle import Battle
from ..model.house_rules import HouseRules
from ..model.ladder import CALLED_PARTS, VITAL_PARTS
from ..model.sheet import Sheet, Vehicle
from ..model.tactics import PRESETS
from .forms import CharacterForm
from .gear import Gear, carried, read_gear
from .house_rules import RULES, differences
from .knobs import left_open

#: How many are carried of a thrown weapon when the scenario does not say.
MISSILES = 3
_TRAITS = ("melee", "ranged", "throwing", "dodge", "strength", "dexterity", "vigor", "scale", "gifts")


def equipped(name: str, form: CharacterForm, gear: Gear, problems: Problems) -> Sheet:
    """One character with its gear. Mistakes are noted in `problems`, and the fighter is then of no use."""
    weapon = backup = gear.weapons.named("Unarmed")
    armor = []
    with problems.at("characters", name, "weapon"):
        weapon = carried(gear.weapons, form.weapon) if form.weapon else weapon
    with problems.at("characters", name, "backup"):
        backup = carried(gear.weapons, form.backup) if form.backup else backup
        if backup.range:
            raise Refusal(f"The backup is for close combat, and the {backup.name} is a ranged weapon.")
    for position, piece in enumerate(form.armor):
        with problems.at("characters", name, "armor", *([position] if form.armor[1:] else [])):
            armor.append(carried(gear.armor, piece))
            if armor[-1] in armor[:-1]:
                raise Refusal(f"The {armor[-1].name} is worn twice. Keep one.")

    stated = {key: value for key, value in form.tactics if key in form.tactics.model_fields_set - {"rehearse"}}
    tactics = replace(PRESETS[form.tactics.based_on], **stated)
    if tactics.spare and (tactics.called in VITAL_PARTS or tactics.called == "never"):
        parts = listed([part for part in CALLED_PARTS if part not in VITAL_PARTS], "or")
        problems.add(("characters", name, "tactics"), f"To `spare` a foe, an attack must be `called` at the {parts}.")

    gun = weapon if weapon.range and not weapon.thrown else None
    if gun and (form.start.loaded or 0) > gun.shots:
        problems.add(("characters", name, "start", "loaded"), f"The {gun.name} holds only {gun.shots}.")
    missiles = MISSILES if weapon.thrown and form.grenades is None else form.grenades or 0
    missile = weapon if weapon.thrown else gear.weapons.named("Hand Grenade") if missiles else None
    start, full = form.start, gun.shots if gun else 0
    return Sheet(
        name=name,
        **{key: vars(form)[key] for key in (*_TRAITS, "ammo", "shield", "cover", "bad_footing")},
        tactics=tactics,
        hand_weapon=backup if weapon.range else weapon,
        has_backup=bool(form.backup),
        gun=gun,
        missile=missile,
        missiles=missiles,
        armor=tuple(armor),
        vehicle=Vehicle(**vars(form.vehicle)) if form.vehicle else None,
        wounds=start.wounds,
        loaded=full if start.loaded is None else start.loaded,
        fudge_points=form.fudge_points if start.fudge_points is None else start.fudge_points,
        unaware=start.unaware,
    )


def cautions(fighter: Sheet, form: CharacterForm, rules: HouseRules) -> Iterator[str]:
    """What a user may not expect of this fighter: untrained skills, and keys that can have no effect."""
    name, gun = fighter.name, fighter.gun
    written = form.model_fields_set
    for weapon, skill in ((gun, "ranged"), (fighter.missile, "throwing")):
        if weapon and skill not in written:
            yield f"{name} has no `{skill}` skill, so uses the {weapon.name} untrained, at Poor."
    fire = fighter.tactics.fire
    modes = [mode.name for mode in gun.modes(rules.selective_fire)] if gun else []
    if fire not in ("best", "basic", *modes):
        yield f"{name}'s {fighter.weapon.name} has no {fire} fire, so it makes its basic attack."
    if fighter.tactics.take_zero == "always" and not rules.taking_zero:
        yield f"{name} rolls, as the house rules forbid taking 0."
    if idle := [trait for trait in (*form.gifts, *form.faults) if trait != "Combat Reflexes"]:
        yield f"The rules give no numbers for {name}'s {listed(idle)}: not simulated."
    if form.vehicle and (idle := sorted(written & {"melee", "dodge", "strength", "vigor", "shield", "backup"})):
        yield f"{name} is a vehicle, so has no use for {listed(idle)}."
    if not gun and ("ammo" in written or form.start.loaded is not None):
        yield f"{name} has no gun, so its ammunition does nothing."


def read_fighters(scenario: Scenario, names: Iterable[str]) -> dict[str, Sheet]:
    """These characters as fighters; or a refusal with every mistake in them and in the scenario's gear."""
    problems = scenario.problems()
    gear = read_gear(scenario, problems)
    fighters = {name: equipped(name, scenario.characters[name], gear, problems) for name in dict.fromkeys(names)}
    note_the_ground(scenario, problems, "Terra Incognita has only a `distance`, in metres.")
    problems.refuse()
    return fighters


def read_battle(scenario: Scenario) -> Battle:
    members, settings, rules = scenario.members, scenario.settings, RULES.read(scenario.settings.rules)
    by_name = read_fighters(scenario, (member.character for member in members))
    fighters = [by_name[member.character] for member in members]
    melee = [index for index, fighter in enumerate(fighters) if not fighter.weapon.range]
    unaware = [index for index, fighter in enumerate(fighters) if fighter.unaware]
    [objective] = scenario.objectives
    return Battle(
        members,
        fighters,
        scenario.sides,
        scenario.max_rounds,
        formation(members, melee, unaware, scenario.stated_distance, are_copies_alike="always", named=objective.named),
        rules,
        differences(rules) | gear_changes(scenario),
        settings.shot_difficulty,
        settings.spacing,
        [note for name, fighter in by_name.items() for note in cautions(fighter, scenario.characters[name], rules)],
        left_open(scenario, fighters, rules),
        objective,
    )
