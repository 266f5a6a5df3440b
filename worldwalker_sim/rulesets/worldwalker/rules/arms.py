"""Every weapon and spell of the fight, each as its wielder uses it. An `arm` is an index into these tables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from worldwalker_sim.engine.values import Table, Values
from worldwalker_sim.scenario.names import fold
from ..model.gear import Spell, Weapon
from ..model.sheet import Sheet, Wielded
from .sheet_tables import Given, SheetTables, Tabulation

MOST_CARRIED = 7
"""Which weapons have been lost is kept as bits of one small number."""
_RELOADS = ("", "move", "standard", "standard x2")
READY, MINOR, MOVE, STANDARD = range(4)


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

    @staticmethod
    def of(sheet: Sheet, weapon: Weapon, slot: int = 0, spell: Spell | None = None) -> Arm:
        held = Wielded(sheet, weapon, spell)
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
        return Arm(sheet, weapon, spell, slot, trait, skill, max(reach, 1), reload, bool(reload) + (speed == 3), value)

    @property
    def training(self) -> int:
        return self.sheet.nudges.get(self.trait, 0)

    @property
    def is_bare(self) -> bool:
        return self.weapon.natural and not self.weapon.range


class Arms(Tabulation[Arm]):
    def __init__(self, sheets: SheetTables, spells: Callable[[Sheet], Iterable[Spell]]) -> None:
        arms: list[Arm] = []
        carried: dict[int, range] = {}
        casters: dict[Spell, dict[int, int]] = defaultdict(dict)
        for sheet in sheets.roles:
            weapons = list(sheet.weapons[:MOST_CARRIED])
            weapons += [] if any(weapon.natural and not weapon.range for weapon in weapons) else [sheets.terms.unarmed]
            carried[id(sheet)] = range(len(arms), len(arms) + len(weapons))
            arms += [Arm.of(sheet, weapon, slot) for slot, weapon in enumerate(weapons)]
            for spell in spells(sheet):
                casters[spell][id(sheet)] = len(arms)
                arms.append(Arm.of(sheet, spell.weapon, spell=spell))
        super().__init__(arms)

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
        self.slot, self.skill, self.reach = table(lambda a: a.slot), table(lambda a: a.skill), table(lambda a: a.reach)
        self.bit = table(lambda a: 0 if a.weapon.natural else 1 << a.slot)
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
