"""Every weapon and spell of the fight, each as its wielder uses it. An `arm` is an index into these tables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from worldwalker_sim.engine.tables import Grid, Table
from worldwalker_sim.engine.values import Values
from worldwalker_sim.scenario.names import fold
from ..model.abilities import Ability
from ..model.gear import Spell, Weapon
from ..model.sheet import TAKEN, Sheet, Wielded
from .kits import Kits
from .sheet_tables import Given, SheetTables, Tabulation

_RELOADS = ("", "move", "standard", "standard x2")
READY, MINOR, MOVE, STANDARD = range(4)


@dataclass(frozen=True)
class Arm(Wielded):
    trait: str = "melee"
    skill: int = 0
    reach: int = 1
    """The furthest that it can strike."""
    reload: int = READY
    reloads: int = 0
    effect_value: int = 0

    @staticmethod
    def of(
        sheet: Sheet, weapon: Weapon, slot: int = 0, spell: Spell | None = None, powers: tuple[Ability, ...] = ()
    ) -> Arm:
        held = Wielded(sheet, weapon, spell, slot, powers)
        trait = spell.trait if spell else "ranged" if weapon.range else "melee"
        skill = sheet.level(trait)
        for name, level in {} if spell else sheet.weapon_skills.items():
            if held.is_kind(name) or (fold(name) == "sanctifiedweapon" and not slot):
                trait, skill = (name.lower(), level) if level >= skill else (trait, skill)
        reach = weapon.reach + held.permanent("reach")
        if weapon.range:
            reach = weapon.range[2] * (1 if held.by_will else 2)
        speed = min(max(_RELOADS.index(weapon.reload) + held.permanent("reload"), 0), 3)
        reload = (MINOR if weapon.thrown else READY, MOVE, STANDARD, STANDARD)[speed]
        value = weapon.effect_value + held.permanent("weapon_effect_value")
        reloads = bool(reload) + (speed == 3)
        return Arm(sheet, weapon, spell, slot, powers, trait, skill, max(reach, 1), reload, reloads, value)

    @property
    def training(self) -> int:
        return self.sheet.nudges.get(self.trait, 0)

    @property
    def quick_loaded(self) -> Arm | None:
        """The same weapon loaded in haste, if that saves its wielder any time."""
        if not self.weapon.quick_loaded or self.weapon.natural:
            return None
        quick = Arm.of(self.sheet, self.weapon.quick_loaded, self.slot, powers=self.powers)
        return quick if (quick.reload, quick.reloads) < (self.reload, self.reloads) else None

    @property
    def is_bare(self) -> bool:
        return self.weapon.natural and not self.weapon.range


class Arms(Tabulation[Arm]):
    unread = (*Tabulation.unread, "roles", "dtype")

    def __init__(
        self, sheets: SheetTables, spells: Callable[[Sheet], Iterable[Spell]], may_take: Callable[[Sheet], bool]
    ) -> None:
        self.kits = kits = sheets.derived(Kits)
        arms: list[Arm] = []
        carried: dict[int, range] = {}
        casters: dict[Spell, dict[int, int]] = defaultdict(dict)
        own_arms = np.full((len(sheets.roles), kits.slots), -1)
        taken_arms = np.full((len(sheets.roles), len(kits.all)), -1)
        for role, sheet in enumerate(sheets.roles):
            weapons = list(sheet.weapons)
            weapons += [] if any(weapon.natural and not weapon.range for weapon in weapons) else [sheets.terms.unarmed]
            carried[id(sheet)] = range(len(arms), len(arms) + len(weapons))
            own_arms[role, : len(sheet.weapons)] = carried[id(sheet)][: len(sheet.weapons)]
            arms += [Arm.of(sheet, weapon, slot) for slot, weapon in enumerate(weapons)]
            for spell in spells(sheet):
                casters[spell][id(sheet)] = len(arms)
                arms.append(Arm.of(sheet, spell.weapon, spell=spell))
            for number in kits.weapons_met(sheet) if sheet.has_hands and may_take(sheet) else ():
                design, taken_arms[role, number] = kits.all[number], len(arms)
                assert isinstance(design.gear, Weapon)
                arms.append(Arm.of(sheet, design.gear, TAKEN, powers=design.powers))
        hasty = {n: quick for n, arm in enumerate(arms) if (quick := arm.quick_loaded)}
        quick_of = {n: len(arms) + place for place, n in enumerate(hasty)}
        self.proper = Table([*range(len(arms)), *hasty])
        """Of a quick-loaded arm, the same weapon loaded properly. `quick` is the reverse."""
        arms += hasty.values()
        super().__init__(arms)
        self.quick = Table(quick_of.get(n, n) for n in range(len(arms)))
        self.quick_loads = Table(n in hasty for n in range(len(arms)))
        self.dtype: type[np.signedinteger[Any]] = np.int8 if len(arms) < 128 else np.int16
        self.own, self.of_design = Grid(own_arms.astype(self.dtype)), Grid(taken_arms.astype(self.dtype))
        """By role, the arm for each slot of its kit and for each design that it could take; -1 if there is none."""

        def by_member(values: Iterable[int]) -> Table:
            return Table(values, sheets.lineups)

        own = [carried[id(sheet)] for sheet in sheets.all]
        self.rules, self.roles, self.slots = sheets.terms.rules, sheets.roles, max(map(len, own))
        self.in_slot = [by_member(each[min(slot, len(each) - 1)] for each in own) for slot in range(self.slots)]
        self.bare = by_member(map(self._bare, own))
        self.for_spell = {spell: by_member(arm.get(id(c), 0) for c in sheets.all) for spell, arm in casters.items()}
        """Each member's arm for a spell; 0 for those who cannot cast it."""
        self.other = Table(self._off_hand(arm, carried[id(arm.sheet)]) for arm in arms)
        self.following = Table(carried[id(a.sheet)][(a.slot + 1) % len(carried[id(a.sheet)])] for a in arms)
        table = self.table
        self.slot = table(lambda a: max(a.slot, 0))
        self.skill, self.reach = table(lambda a: a.skill), table(lambda a: a.reach)
        self.taken, self.thrown = table(lambda a: a.slot == TAKEN), table(lambda a: a.weapon.thrown)
        self.hands = table(lambda a: a.weapon.hands)
        self.ranged, self.spell = table(lambda a: bool(a.weapon.range)), table(lambda a: bool(a.spell))
        self.natural, self.two_handed = table(lambda a: a.weapon.natural), table(lambda a: a.weapon.two_handed)
        self.by_will, self.entangles = table(lambda a: a.by_will), table(lambda a: a.weapon.entangles)
        self.ignores_shields = table(lambda a: a.weapon.ignores_shields)
        self.bands = [table(lambda a, band: (a.weapon.range or (999,) * 3)[band], band) for band in range(3)]
        self.reload, self.reloads = table(lambda a: a.reload), table(lambda a: a.reloads)
        self.own_dice = [(n, arm.spell.dice) for n, arm in enumerate(arms) if arm.spell and arm.spell.dice]

    def of(self, arm: Values, value: Callable[[Arm, *Given], int], *given: *Given) -> Values:
        return self.table(value, *given)[arm]

    def _bare(self, carried: range) -> int:
        return next(arm for arm in carried if self.all[arm].is_bare)

    def _off_hand(self, arm: Arm, carried: range) -> int:
        """What goes with this in a double attack: a second one-handed weapon if a hand is free, or else a fist."""
        spares = [i for i in carried if self.all[i].slot != arm.slot and not self.all[i].weapon.range]
        spares = [i for i in spares if not self.all[i].weapon.two_handed]
        return self._bare(carried) if arm.weapon.two_handed or arm.sheet.shield or not spares else spares[0]
