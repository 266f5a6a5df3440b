"""Every weapon and spell of the fight, each as its wielder uses it. An `arm` is an index into these tables."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from worldwalker_sim.engine.values import Table
from worldwalker_sim.rulesets.worldwalker.abilities.standing import standing
from worldwalker_sim.rulesets.worldwalker.model.gear import Armor, Weapon
from worldwalker_sim.rulesets.worldwalker.model.house_rules import HouseRules
from worldwalker_sim.rulesets.worldwalker.model.sheet import Sheet
from worldwalker_sim.rulesets.worldwalker.rules.cast import Cast
from worldwalker_sim.rulesets.worldwalker.rules.wielding import Spell, Wielded
from worldwalker_sim.scenario.names import fold

MOST_CARRIED = 7
"""Which weapons have been lost is kept as bits of one small number."""
_RELOADS = ("", "move", "standard", "standard x2")
READY, MINOR, MOVE, STANDARD = range(4)


def weapon_bonus(weapon: Weapon, armor: Armor | None, rules: HouseRules) -> int:
    """The +1 damage of the right weapon for the armor."""
    return int(rules.weapon_bonus and weapon.bonus_against == (armor.type if armor else "unarmored"))


@dataclass(frozen=True)
class Arm(Wielded):
    slot: int = 0
    trait: str = "melee"
    skill: int = 0
    reach: int = 1
    """The furthest that it can strike."""
    reload: int = READY
    reloads: int = 0
    effect_value: int = 0


class Arms:
    def __init__(self, cast: Cast, spells: Callable[[Sheet], Iterable[Spell]]) -> None:
        battle = cast.battle
        self.all: list[Arm] = []
        carried: dict[int, list[int]] = {}
        self._spells: dict[tuple[int, Spell], int] = {}
        for sheet in cast.roles:
            weapons = list(sheet.weapons[:MOST_CARRIED])
            weapons += [] if any(weapon.natural and not weapon.range for weapon in weapons) else [battle.unarmed]
            carried[id(sheet)] = [self._add(Wielded(sheet, weapon), slot) for slot, weapon in enumerate(weapons)]
            for spell in spells(sheet):
                self._spells[id(sheet), spell] = self._add(Wielded(sheet, spell.weapon, spell), 0)
        self.cast, self._tables = cast, dict[object, Table]()
        self.carried = [carried[id(sheet)] for sheet in cast.sheets]
        """For each of the cast's sheets, its arms by slot."""
        self.slots = max(map(len, self.carried))
        self.in_slot = [
            cast.by_sheet(arms[min(slot, len(arms) - 1)] for arms in self.carried) for slot in range(self.slots)
        ]
        self.bare = cast.by_sheet(map(self._bare, self.carried))
        table = self.table
        self.other = table(lambda arm: self._off_hand(arm, carried[id(arm.sheet)]))
        self.following = table(lambda arm: (own := carried[id(arm.sheet)])[(arm.slot + 1) % len(own)])
        self.slot, self.skill, self.reach = table(lambda a: a.slot), table(lambda a: a.skill), table(lambda a: a.reach)
        self.bit = table(lambda a: 0 if a.weapon.natural else 1 << a.slot)
        self.effect_value = table(lambda a: a.effect_value)
        self.nudge = table(lambda a: a.sheet.nudges.get(a.trait, 0))
        self.ranged, self.spell = table(lambda a: bool(a.weapon.range)), table(lambda a: bool(a.spell))
        self.by_will = table(lambda a: bool(a.spell and a.spell.against == "willpower"))
        self.bands = [table(lambda a: (a.weapon.range or (999,) * 3)[band]) for band in range(3)]  # noqa: B023
        self.reload, self.reloads = table(lambda a: a.reload), table(lambda a: a.reloads)
        worn = [[None, sheet.armor] for sheet in cast.roles]
        self.bonus = np.array(
            [[[weapon_bonus(a.weapon, armor, battle.rules) for armor in both] for both in worn] for a in self.all],
            np.int8,
        )
        """By arm, the target's role, and whether the target's armor is whole."""

    def table(self, value: Callable[[Arm], int], key: object = None) -> Table:
        if key is None:
            return Table(map(value, self.all))
        if key not in self._tables:
            self._tables[key] = Table(map(value, self.all))
        return self._tables[key]

    def of_weapon(self, name: str) -> Table:
        return self.table(lambda arm: getattr(arm.weapon, name), name)

    def for_spell(self, spell: Spell) -> Table:
        """Each member's arm for a spell; 0 for those who cannot cast it."""
        return self.cast.table(lambda sheet: self._spells.get((id(sheet), spell), 0), spell)

    def _bare(self, carried: list[int]) -> int:
        return next(arm for arm in carried if self.all[arm].weapon.natural and not self.all[arm].weapon.range)

    def _off_hand(self, arm: Arm, carried: list[int]) -> int:
        """What goes with this in a double attack: a second one-handed weapon if a hand is free, or else a fist."""
        spares = [i for i in carried if self.all[i].slot != arm.slot and not self.all[i].weapon.range]
        spares = [i for i in spares if not self.all[i].weapon.two_handed]
        return self._bare(carried) if arm.weapon.two_handed or arm.sheet.shield or not spares else spares[0]

    def _add(self, held: Wielded, slot: int) -> int:
        sheet, weapon, spell = held.sheet, held.weapon, held.spell
        trait = spell.trait if spell else "ranged" if weapon.range else "melee"
        skill = sheet.level(trait)
        for name, level in {} if spell else sheet.weapon_skills.items():
            if held.is_kind(name) or (fold(name) == "sanctifiedweapon" and not slot):
                trait, skill = (name.lower(), level) if level >= skill else (trait, skill)
        reach = weapon.reach + standing(sheet, "reach", held)
        if weapon.range:
            reach = weapon.range[2] * (1 if spell and spell.against == "willpower" else 2)
        speed = min(max(_RELOADS.index(weapon.reload) + standing(sheet, "reload", held), 0), 3)
        reload = (MINOR if weapon.thrown else READY, MOVE, STANDARD, STANDARD)[speed]
        value = weapon.effect_value + standing(sheet, "weapon_effect_value", held)
        reloads = bool(reload) + (speed == 3)
        self.all.append(Arm(sheet, weapon, spell, slot, trait, skill, max(reach, 1), reload, reloads, value))
        return len(self.all) - 1
