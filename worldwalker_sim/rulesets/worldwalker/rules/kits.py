"""Every item that is brought to the fight. An `item` is the number of one, and 0 is none.

Each has a line in the columns that say where it is. Equal items, such as a mob's swords, share a `design`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from worldwalker_sim.engine.tables import Table
from ..model.abilities import Ability
from ..model.gear import Armor, Shield, Weapon
from ..model.sheet import HELD_FOCI, Sheet, Wielded
from .sheet_tables import SheetTables, Tabulation

HANDS = ("held 0", "held 1")
"""The columns for what is in hand besides the weapon in use and the shield. The first is filled first."""


@dataclass(frozen=True)
class Design:
    name: str
    kind: str
    """`weapon`, `shield`, `armor`, or one of HELD_FOCI."""
    gear: Weapon | Armor | Shield | None = None
    powers: tuple[Ability, ...] = ()
    """Those of a magic weapon."""

    def is_a(self, *kinds: str) -> bool:
        return self.kind in kinds


NOTHING = Design("nothing", "")


def kit(sheet: Sheet) -> list[Design]:
    """By slot. The weapons come first, with NOTHING for one that is part of the body."""
    magic = [ability for ability in sheet.abilities if ability.entry.form.weapon]
    found = []
    for weapon in sheet.weapons:
        powers = tuple(ability for ability in magic if Wielded(sheet, weapon).is_kind(ability.entry.name))
        found.append(NOTHING if weapon.natural else Design(weapon.name, "weapon", weapon, powers))
    # With too few hands for all its foci, it begins with what it attacks with.
    attacks_with = {focus for each in sheet.abilities if each.is_attack_spell for focus in each.entry.form.needs}
    foci = sorted((focus for focus in HELD_FOCI if focus in sheet.foci), key=lambda focus: focus not in attacks_with)
    found += [Design(focus, focus) for focus in foci]
    return found + [
        Design(kind, kind, worn) for kind, worn in (("shield", sheet.shield), ("armor", sheet.armor)) if worn
    ]


class Kits(Tabulation[Design]):
    unread = (*Tabulation.unread, "_kits", "designs")

    def __init__(self, sheets: SheetTables) -> None:
        by_role = {id(sheet): kit(sheet) for sheet in sheets.roles}
        designs = dict.fromkeys([NOTHING, *(design for each in by_role.values() for design in each)])
        super().__init__(list(designs))
        self._sheets, self._kits = sheets, [by_role[id(sheet)] for sheet in sheets.all]
        lineups, members = sheets.lineups, range(sheets.terms.size)
        sizes = [max(map(len, self._kits[index * lineups : (index + 1) * lineups])) for index in members]
        self._first = list(accumulate(sizes, initial=1))
        self.count, self.slots = self._first[-1], max(sizes)
        self.dtype = np.int8 if self.count + self.slots < 127 else np.int16
        self.first = np.array(self._first, self.dtype)
        """Each member's item in slot 0, which the rest follow."""
        self.owner = Table([0, *(index for index in members for _ in range(sizes[index]))], is_fixed=True)
        self.slot = Table([0, *(slot for size in sizes for slot in range(size))], is_fixed=True)
        self.designs = np.zeros((lineups, self.count), np.int8 if len(designs) < 128 else np.int16)
        """By line-up and item."""
        numbers = {design: number for number, design in enumerate(designs)}
        for place, own in enumerate(self._kits):
            first = self._first[place // lineups]
            self.designs[place % lineups, first : first + len(own)] = [numbers[design] for design in own]
        self.design = Table(self.designs.T.ravel().tolist(), lineups)
        self.in_slot = list(map(self._in_slot, range(self.slots)))
        self.of_kind = {kind: self._of_kind(kind) for kind in (*HELD_FOCI, "shield", "armor")}
        self.powers = {
            ability: f"carries {number}"
            for number, ability in enumerate(dict.fromkeys(power for design in designs for power in design.powers))
        }
        """For each magic weapon's powers, the column that counts how many such weapons someone has."""

    def own(self, slots: Callable[[Sheet, list[Design]], list[int]], nth: int = 0) -> Table:
        """Each member's own item in one of the slots that are picked from its kit."""
        lineups, found = self._sheets.lineups, []
        for place, (sheet, own) in enumerate(zip(self._sheets.all, self._kits, strict=True)):
            picked = [slot for slot in slots(sheet, own) if slot < len(own) and own[slot] is not NOTHING]
            found.append(self._first[place // lineups] + picked[nth] if nth < len(picked) else 0)
        return Table(found, lineups)

    def _in_slot(self, slot: int) -> Table:
        return self.own(lambda _, __: [slot])

    def _of_kind(self, kind: str) -> Table:
        return self.own(lambda _, own: [slot for slot, design in enumerate(own) if design.kind == kind])

    def held_at_first(self, hand: int) -> Table:
        def foci_that_fit(sheet: Sheet, own: list[Design]) -> list[int]:
            room = 2 - sheet.weapons[0].hands - bool(sheet.shield)
            return [slot for slot, design in enumerate(own) if design.kind in HELD_FOCI][: max(room, 0)]

        return self.own(foci_that_fit, hand)

    def carried_at_first(self, power: Ability) -> list[int]:
        return [sum(power in design.powers for design in own) for own in self._kits]

    def weapons_met(self, sheet: Sheet) -> list[int]:
        """The designs of the weapons that others bring to any fight that this role is in."""
        lineups, met = self._sheets.lineups, np.zeros(len(self.all), bool)
        for place in (place for place, each in enumerate(self._sheets.all) if each is sheet):
            met[self.designs[place % lineups, self.owner.array != place // lineups]] = True
        return [number for number in met.nonzero()[0].tolist() if self.all[number].kind == "weapon"]
