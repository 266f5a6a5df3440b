"""From a character as written to a fighter: gear looked up, defaults settled, contradictions refused."""

from collections.abc import Iterator
from dataclasses import replace

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.terra_incognita.model.house_rules import HouseRules
from worldwalker_sim.rulesets.terra_incognita.model.ladder import CALLED_PARTS, VITAL_PARTS
from worldwalker_sim.rulesets.terra_incognita.model.sheet import Sheet, Vehicle
from worldwalker_sim.rulesets.terra_incognita.model.tactics import PRESETS
from worldwalker_sim.rulesets.terra_incognita.reading.forms import CharacterForm
from worldwalker_sim.rulesets.terra_incognita.reading.gear import Gear, carried
from worldwalker_sim.scenario.names import listed
from worldwalker_sim.scenario.problems import Problems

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

    stated = {key: value for key, value in form.tactics if key in form.tactics.model_fields_set}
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
