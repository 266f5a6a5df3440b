"""A weapon or a spell in one character's hands."""

from dataclasses import dataclass

from worldwalker_sim.rulesets.worldwalker.model.gear import Weapon
from worldwalker_sim.rulesets.worldwalker.model.sheet import Sheet
from worldwalker_sim.scenario.names import fold

_HELD = ("wand", "holy symbol", "bag")
"""The foci that take a hand. The others are worn, or are the weapon itself."""


@dataclass(frozen=True)
class Spell:
    """An attack that an ability brings with it."""

    weapon: Weapon
    trait: str
    against: str
    dice: tuple[int, int, int] | None = None
    """If it has dice of its own, it earns no Effect Points."""


@dataclass(frozen=True)
class Wielded:
    sheet: Sheet
    weapon: Weapon
    spell: Spell | None = None

    def is_kind(self, kind: str) -> bool:
        """Sword covers every sword, and an exact name just that weapon."""
        names = {fold(part) for name in (self.weapon.name, *self.weapon.kinds) for part in (name, *name.split("/"))}
        wanted = fold(kind).replace("knives", "knife")
        return bool(names & {wanted, wanted + "e", wanted.removesuffix("s")})

    def allows(self, focus: str) -> bool:
        """Whether the focus can be used with this weapon in hand (ruling D7)."""
        if focus == "staff":
            return self.is_kind("staff")
        if focus == "sanctified weapon":
            return not self.weapon.natural and focus in self.sheet.foci
        hands = (0 if self.weapon.natural else 1 + self.weapon.two_handed) + bool(self.sheet.shield)
        return focus in self.sheet.foci and (hands < 2 or focus not in _HELD)

    @property
    def holds_focus(self) -> bool:
        return any(map(self.allows, _HELD))
