"""A character made ready to fight: gear looked up, defaults settled, contradictions refused."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from worldwalker_sim.engine.formation import Formation, formation
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.terra_incognita.model import gear
from worldwalker_sim.rulesets.terra_incognita.model.gear import Armor, Rack, Weapon
from worldwalker_sim.rulesets.terra_incognita.model.ladder import CALLED_PARTS, VITAL_PARTS
from worldwalker_sim.rulesets.terra_incognita.reading.forms import SHIELDS, CharacterForm, SettingsForm, TacticsForm
from worldwalker_sim.scenario.names import listed

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from worldwalker_sim.scenario.model import Scenario
    from worldwalker_sim.scenario.problems import Problems

PLAIN = {"fire": "basic", "aim": "0", "called": "never", "take_zero": "never", "spend": ()}
#: How many are carried of a thrown weapon when the scenario does not say.
MISSILES = 3
_MOTION = {"immobile": 1, "moving": 0, "fast": -1}


@dataclass(frozen=True, eq=False)
class Fighter:
    name: str
    sheet: CharacterForm
    tactics: TacticsForm
    hand_weapon: Weapon
    gun: Weapon | None
    #: What it throws, of which it has `missiles`.
    missile: Weapon | None
    missiles: int
    armor: tuple[Armor, ...]

    @property
    def weapon(self) -> Weapon:
        """The one that it fights with by choice."""
        return self.gun or self.missile or self.hand_weapon

    @property
    def fudge_points(self) -> int:
        return self.sheet.fudge_points if self.sheet.start.fudge_points is None else self.sheet.start.fudge_points

    @property
    def loaded(self) -> int:
        full = self.gun.shots if self.gun else 0
        return full if self.sheet.start.loaded is None else self.sheet.start.loaded

    @property
    def encumbrance(self) -> int:
        return sum(piece.encumbrance for piece in self.armor)

    @property
    def shield(self) -> int:
        return SHIELDS[self.sheet.shield]

    @property
    def toughness(self) -> int:
        """The part of DDF that no critical hit ignores."""
        return (self.sheet.vehicle.quality if self.sheet.vehicle else self.sheet.vigor) + self.sheet.scale

    @property
    def conspicuousness(self) -> int:
        """What a vehicle's size and motion add to attacks against it."""
        vehicle = self.sheet.vehicle
        return vehicle.size + _MOTION[vehicle.motion] if vehicle else 0

    def odf(self, weapon: Weapon) -> int:
        by_muscle = weapon.muscle or not weapon.range
        return weapon.odf + (self.sheet.strength + self.sheet.scale if by_muscle else 0)

    def skill(self, weapon: Weapon) -> int:
        """With this weapon and where it stands, but unhurt."""
        if not weapon.range:
            return self.sheet.melee - self.sheet.bad_footing
        vehicle = self.sheet.vehicle
        jolting = (vehicle.motion == "fast") + vehicle.evading if vehicle else 0
        return (self.sheet.throwing if weapon.thrown else self.sheet.ranged) - jolting

    def stride(self, pace: int) -> int:
        """Metres in a round. Each level of encumbrance takes off a fifth."""
        if self.sheet.vehicle:
            return pace * (1 - _MOTION[self.sheet.vehicle.motion])
        return max(1, pace * (5 - self.encumbrance) // 5)


@dataclass(frozen=True)
class Armory:
    weapons: Rack[Weapon]
    armor: Rack[Armor]

    @staticmethod
    def of(settings: SettingsForm, problems: Problems) -> Armory:
        """The chart with the scenario's changes, and then its homebrew, which may be based on a changed entry."""
        armory = Armory(gear.charted_weapons(), gear.charted_armor())
        for key in ("weapons", "armor"):
            rack = getattr(armory, key)
            for name, form in getattr(settings.changes, key).items():
                with problems.at("changes", key, name):
                    rack.change(name, form)
            for name, form in getattr(settings, key).items():
                with problems.at(key, name):
                    rack.add(name, form)
        return armory


def armory_of(scenario: Scenario) -> Armory:
    problems = scenario.problems()
    armory = Armory.of(scenario.settings, problems)
    problems.refuse()
    return armory


def muster(scenario: Scenario, names: Iterable[str]) -> dict[str, Fighter]:
    """These characters as fighters; or a refusal with every mistake in them and in the scenario's gear."""
    problems = scenario.problems()
    armory = Armory.of(scenario.settings, problems)
    fighters = {name: equipped(name, scenario.characters[name], armory, problems) for name in dict.fromkeys(names)}
    for member in scenario.members:
        if member.square is not None and member.copy == 1:
            path = ("sides", scenario.sides[member.side], member.character, "at")
            problems.add(path, "Squares belong to Worldwalker. Terra Incognita has only a `distance`, in metres.")
    problems.refuse()
    return fighters


def formation_of(scenario: Scenario, fighters: Sequence[Fighter]) -> Formation:
    """Given a fighter for each member."""
    melee = [index for index, fighter in enumerate(fighters) if not fighter.weapon.range]
    unaware = [index for index, fighter in enumerate(fighters) if fighter.sheet.start.unaware]
    return formation(scenario.members, melee, unaware, scenario.stated_distance, are_copies_alike="always")


def equipped(name: str, sheet: CharacterForm, armory: Armory, problems: Problems) -> Fighter:
    """One character with its gear. Mistakes are noted in `problems`, and the fighter is then of no use."""
    weapon = backup = armory.weapons.named("Unarmed")
    armor = []
    with problems.at("characters", name, "weapon"):
        weapon = armory.weapons.make(sheet.weapon) if sheet.weapon else weapon
    with problems.at("characters", name, "backup"):
        backup = armory.weapons.make(sheet.backup) if sheet.backup else backup
        if backup.range:
            raise Refusal(f"The backup is for close combat, and the {backup.name} is a ranged weapon.")
    for position, piece in enumerate(sheet.armor):
        with problems.at("characters", name, "armor", *([position] if sheet.armor[1:] else [])):
            armor.append(armory.armor.make(piece))
            if armor[-1] in armor[:-1]:
                raise Refusal(f"The {armor[-1].name} is worn twice. Keep one.")

    tactics = sheet.tactics
    if tactics.based_on == "plain":
        tactics = tactics.model_copy(update={k: v for k, v in PLAIN.items() if k not in tactics.model_fields_set})
    if tactics.spare and (tactics.called in VITAL_PARTS or tactics.called == "never"):
        parts = listed([part for part in CALLED_PARTS if part not in VITAL_PARTS], "or")
        problems.add(("characters", name, "tactics"), f"To `spare` a foe, an attack must be `called` at the {parts}.")

    gun = weapon if weapon.range and not weapon.thrown else None
    if gun and (sheet.start.loaded or 0) > gun.shots:
        problems.add(("characters", name, "start", "loaded"), f"The {gun.name} holds only {gun.shots}.")
    missiles = MISSILES if weapon.thrown and sheet.grenades is None else sheet.grenades or 0
    missile = weapon if weapon.thrown else armory.weapons.named("Hand Grenade") if missiles else None
    return Fighter(name, sheet, tactics, backup if weapon.range else weapon, gun, missile, missiles, tuple(armor))


def cautions(fighter: Fighter, settings: SettingsForm) -> Iterator[str]:
    """What a user may not expect of this fighter: untrained skills, and keys that can have no effect."""
    name, sheet, gun = fighter.name, fighter.sheet, fighter.gun
    written = sheet.model_fields_set
    for weapon, skill in ((gun, "ranged"), (fighter.missile, "throwing")):
        if weapon and skill not in written:
            yield f"{name} has no `{skill}` skill, so uses the {weapon.name} untrained, at Poor."
    fire = fighter.tactics.fire
    modes = [mode.name for mode in gun.modes(settings.rules.selective_fire)] if gun else []
    if fire not in ("best", "basic", *modes):
        yield f"{name}'s {fighter.weapon.name} has no {fire} fire, so it makes its basic attack."
    if fighter.tactics.take_zero == "always" and not settings.rules.taking_zero:
        yield f"{name} rolls, as the house rules forbid taking 0."
    if idle := [trait for trait in (*sheet.gifts, *sheet.faults) if trait != "Combat Reflexes"]:
        yield f"The rules give no numbers for {name}'s {listed(idle)}: not simulated."
    if sheet.vehicle and (idle := sorted(written & {"melee", "dodge", "strength", "vigor", "shield", "backup"})):
        yield f"{name} is a vehicle, so has no use for {listed(idle)}."
    if not gun and ("ammo" in written or sheet.start.loaded is not None):
        yield f"{name} has no gun, so its ammunition does nothing."
