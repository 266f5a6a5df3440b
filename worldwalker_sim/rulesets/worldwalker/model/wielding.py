"""A weapon or a spell in one character's hands, and what abilities change for good."""

from dataclasses import dataclass

from worldwalker_sim.rulesets.worldwalker.model.gear import Spell, Weapon
from worldwalker_sim.rulesets.worldwalker.model.sheet import Sheet
from worldwalker_sim.scenario.names import fold

_LARGEST = 20
HELD_FOCI = ("wand", "holy symbol", "bag")
"""The foci that take a hand. The others are worn, or are the weapon itself."""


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
        """Whether the focus can be used with this weapon in hand."""
        if focus == "staff":
            return self.is_kind("staff")
        if focus == "sanctified weapon":
            return not self.weapon.natural and focus in self.sheet.foci
        hands = (0 if self.weapon.natural else 1 + self.weapon.two_handed) + bool(self.sheet.shield)
        return focus in self.sheet.foci and (hands < 2 or focus not in HELD_FOCI)

    @property
    def holds_focus(self) -> bool:
        return any(map(self.allows, HELD_FOCI))

    @property
    def by_will(self) -> bool:
        return bool(self.spell and self.spell.against == "willpower")

    def permanent(self, figure: str) -> int:
        """The sum of the character's modifiers to one of `hook_points.PERMANENT`."""
        rules = (rule for ability in self.sheet.abilities for rule in ability.rules if rule.modifies == figure)
        return min(max(sum(int(rule.by(self)) for rule in rules if rule.condition(self)), -_LARGEST), _LARGEST)


def permanent(sheet: Sheet, figure: str) -> int:
    """The same, for a figure that no weapon has a part in."""
    return Wielded(sheet, sheet.weapons[0]).permanent(figure)
