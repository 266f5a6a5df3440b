"""The arithmetic of an attack: what a weapon and a target's sheet each put into it.

Fights call these functions with a number for each fight. `Profile` calls them for one weapon against one sheet, for
the printed tables, the tactics' estimates and the test for a stalemate.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from worldwalker_sim.dice.distribution import Distribution
from worldwalker_sim.engine.values import Values, most, plus, when
from ..model.gear import Armor, Weapon
from ..model.house_rules import HouseRules
from ..model.ladder import POOR
from ..model.sheet import Sheet
from .arms import Arm
from .modifiers import Modifier, Mods, fudge_die, split
from .tracks import damage_die, rung


def attack_modifiers(read: Callable[[Callable[[Arm], int]], Values]) -> list[Modifier]:
    """`read` gives a figure of the arm."""
    training, balance = read(lambda arm: arm.training), read(lambda arm: arm.weapon.attack)
    return [Modifier(training, "training"), Modifier(balance, "weapon")]


def fixed_value(entangles: Values, range_steps: Values = 0) -> Values:
    """What an attack must reach however badly its target evades."""
    return plus(POOR, range_steps, when(entangles, 2))


def weapon_bonus(weapon: Weapon, armor: Armor | None, rules: HouseRules) -> int:
    """The +1 damage of the right weapon for the armor."""
    return int(rules.weapon_bonus and weapon.bonus_against == (armor.type if armor else "unarmored"))


def effect_points(margin: Values, more: Values = 0) -> Values:
    """Of a hit. The first buys Damage, and each of the rest can add 1 to it."""
    return most(plus(margin, 1, more), 1)


class Protection(NamedTuple):
    """What a target's sheet sets against an attack. `read` gives a figure of the sheet."""

    read: Callable[[Callable[[Sheet], int]], Values]
    armored: Values = True
    shielded: Values = True

    def evasion_modifiers(self) -> list[Modifier]:
        return [
            Modifier(self.read(lambda sheet: sheet.nudges.get("evasion", 0)), "training"),
            Modifier(self.read(lambda sheet: sheet.armor.evasion if sheet.armor else 0), "armor", self.armored),
            Modifier(self.read(lambda sheet: sheet.shield.evasion if sheet.shield else 0), "shield", self.shielded),
        ]

    def armor_ddf(self) -> Values:
        return when(self.armored, self.read(lambda sheet: sheet.armor.ddf if sheet.armor else 0))

    def ddf(self) -> Values:
        shield = when(self.shielded, self.read(lambda sheet: sheet.shield.ddf if sheet.shield else 0))
        return plus(self.armor_ddf(), shield, self.read(lambda sheet: sheet.scale + sheet.natural_ddf))


class Defender(NamedTuple):
    """A sheet's `Protection` as plain numbers."""

    sheet: Sheet
    evasion_modifiers: tuple[int, ...]
    ddf: int

    @staticmethod
    def of(sheet: Sheet, shielded: bool = True) -> Defender:
        own = Protection(lambda figure: figure(sheet), shielded=shielded)
        return Defender(sheet, _applying(own.evasion_modifiers()), own.ddf())


class Profile(NamedTuple):
    """One arm against one unhurt target, with no abilities, cover or conditions. Modifiers are in half steps."""

    skill: int
    attack_modifiers: tuple[int, ...]
    defence: int
    defence_modifiers: tuple[int, ...]
    fixed_value: int | None
    effect_value: int
    added: int
    """To the damage die: the weapon's bonus, less DDF."""
    boosts: bool
    """Whether Effect Points after the first go to damage."""

    @staticmethod
    def of(rules: HouseRules, arm: Arm, target: Defender, range_steps: int = 0) -> Profile:
        by_will = arm.by_will
        return Profile(
            arm.skill,
            _applying(attack_modifiers(lambda figure: figure(arm))),
            target.sheet.level("willpower" if by_will else "evasion"),
            () if by_will else target.evasion_modifiers,
            None if by_will else fixed_value(arm.weapon.entangles, range_steps),
            arm.effect_value,
            weapon_bonus(arm.weapon, target.sheet.armor, rules) - target.ddf,
            not (arm.spell and arm.spell.dice),
        )

    def margins(self, rules: HouseRules) -> Distribution:
        attack = results(self.skill, self.attack_modifiers, rules)
        return margins(attack, results(self.defence, self.defence_modifiers, rules), self.fixed_value)

    def added_at(self, margin: int) -> int:
        """All that a hit by this margin adds to the damage die."""
        return self.added + self.boosts * int(effect_points(margin) - 1)

    def damage(self, rules: HouseRules, by: Distribution) -> Distribution:
        """After DDF, for attacks with these margins."""
        die = Distribution.of(damage_die(rules).faces[rung(self.effect_value)].tolist())
        return by.combine(die, lambda margin, face: 0 if margin < 0 else max(0, face + self.added_at(margin)))


def _applying(modifiers: Iterable[Modifier]) -> tuple[int, ...]:
    return tuple(modifier.halves for modifier in modifiers if modifier.where)


def stacked(modifiers: Iterable[int], rules: HouseRules) -> int:
    """What several modifiers come to, in half steps."""
    return int(Mods().add_all(map(Modifier, modifiers)).halves(rules))


def results(level: int, modifiers: Iterable[int], rules: HouseRules) -> Distribution:
    """Of a trait roll."""
    whole, variant = split(stacked(modifiers, rules))
    return Distribution.of(fudge_die(rules).faces[variant].tolist()) + (level + int(whole))


def margins(acting: Distribution, opposing: Distribution | None, fixed: int | None) -> Distribution:
    """By how much a roll beats the higher of an opposing roll and a fixed value. A margin of 0 succeeds."""
    if fixed is not None:
        opposing = opposing.map(lambda result: max(result, fixed)) if opposing else Distribution.of([fixed])
    return acting - opposing if opposing else acting
