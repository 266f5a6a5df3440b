"""One character, with every name looked up and every number checked, and a weapon in its hands."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from worldwalker_sim.scenario.names import fold
from .abilities import Ability
from .gear import UNARMED, Armor, Shield, Spell, Weapon
from .ladder import BASIC_TRAITS, FAIR, MEDIOCRE, POOR, SUPERB, TERRIBLE, TRANSCENDENT
from .tactics import Tactics


@dataclass(frozen=True)
class Start:
    """None is a full pool."""

    wounds: tuple[int, ...] = ()
    endurance_lost: int = 0
    sanity_lost: int = 0
    experience_points: int | None = None
    hero_points: int | None = None
    fudge_points: int = 0
    planning_points: int = 0
    prone: bool = False
    knocked: int = 0
    """Like the two below, the degree of a condition that lasts until the end of its first turn."""
    hindered: int = 0
    rooted: int = 0
    used: tuple[str, ...] = ()
    """The labels of the abilities that it has used up."""


@dataclass(frozen=True)
class Sheet:
    name: str
    traits: Mapping[str, int] = field(default_factory=dict)
    """Only those stated, in lower case: BASIC_TRAITS, `magic` for Magic Attack, and any other, such as `stealth`."""
    nudges: Mapping[str, int] = field(default_factory=dict)
    """A lasting modifier to a trait's rolls, as in `Good+M`."""
    specific_experience: Mapping[str, int] = field(default_factory=dict)
    """Experience Points for one trait's rolls."""
    weapon_skills: Mapping[str, int] = field(default_factory=dict)
    """Attack traits by weapon name or kind, such as Knife, or `Sanctified Weapon` for the first weapon."""
    durability: int = 1
    endurance: int = 1
    sanity: int = 1
    weapons: tuple[Weapon, ...] = (UNARMED,)
    """The first is in hand; the rest are spares."""
    armor: Armor | None = None
    shield: Shield | None = None
    foci: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()
    """Abilities, items and rituals alike."""
    unusable: tuple[Ability, ...] = ()
    """Those that it has besides, but lacks a prerequisite of."""
    kinds: tuple[str, ...] = ()
    """Species and the like: `undead`, `goblin`."""
    scale: int = 0
    natural_ddf: int = 0
    cover: int | None = None
    """The level of what it starts behind, which it keeps until it moves."""
    cover_concealment: int | None = None
    """How well that cover hides it, if not as well as it protects."""
    concealment: int | None = None
    """Darkness or fog, which it keeps wherever it goes."""
    start: Start = Start()
    tactics: Tactics = field(default_factory=Tactics)

    @property
    def fights_in_melee(self) -> bool:
        """Whether it holds a melee weapon and has no attack spell."""
        return not (self.weapons[0].range or any(ability.is_attack_spell for ability in self.abilities))

    @property
    def has_hands(self) -> bool:
        """Whether it can use gear. A creature with nothing but its claws or teeth is taken not to."""
        return bool(self.shield) or any(not weapon.natural or weapon.name == UNARMED.name for weapon in self.weapons)

    def answers_to(self, kind: str) -> bool:
        """Whether this is its name or species."""
        return fold(kind) in map(fold, (self.name, *self.kinds))

    def has_trait(self, trait: str) -> bool:
        """Whether it is trained in it. Everyone has the basic traits."""
        own = {*BASIC_TRAITS, *self.traits, *map(str.lower, self.weapon_skills)}
        return trait in own or (trait == "magic" and any(name.endswith(" magic") for name in own))

    def level(self, trait: str) -> int:
        """A stated trait, or its default: Fair for a basic one, and the untrained level for any other."""
        if trait in self.traits:
            return self.traits[trait]
        if trait in ("experience", "heroism"):
            return TERRIBLE
        if trait in BASIC_TRAITS:
            return FAIR
        if trait == "magic":
            # The book has Ranged Attack aim a spell when there is nothing better.
            return max((v for k, v in self.traits.items() if k.endswith(" magic")), default=self.level("ranged"))
        experience = self.level("experience")
        return FAIR if experience >= TRANSCENDENT else MEDIOCRE if experience >= SUPERB else POOR


_LARGEST = 20
_OF_A_WEAPON = ("reach", "reload", "weapon_effect_value")
HELD_FOCI = ("wand", "holy symbol", "bag")
"""The foci that take a hand. The others are worn, or are the weapon itself."""
TAKEN = -1
"""The slot of a weapon that someone else brought."""


@dataclass(frozen=True)
class Wielded:
    sheet: Sheet
    weapon: Weapon
    spell: Spell | None = None
    slot: int = 0
    """Its place among the sheet's weapons."""
    powers: tuple[Ability, ...] = ()
    """Those that come with a magic weapon that is TAKEN."""

    def is_kind(self, kind: str) -> bool:
        """Sword covers every sword, and an exact name just that weapon."""
        names = {fold(part) for name in (self.weapon.name, *self.weapon.kinds) for part in (name, *name.split("/"))}
        wanted = fold(kind).replace("knives", "knife")
        return bool(names & {wanted, wanted + "e", wanted.removesuffix("s")})

    def allows(self, focus: str) -> bool:
        """Whether a focus that takes no hand of its own can be used with this weapon."""
        if focus == "staff":
            return self.is_kind("staff")
        is_own = not self.weapon.natural and self.slot != TAKEN
        return focus in self.sheet.foci and (is_own or focus != "sanctified weapon")

    @property
    def is_first(self) -> bool:
        """Whether it is the sheet's first weapon, or just like it."""
        return self.weapon in (self.sheet.weapons[0], self.sheet.weapons[0].quick_loaded)

    @property
    def is_attuned(self) -> bool:
        """Attunement is to one weapon: the first of its own that qualifies."""
        if self.spell or self.slot == TAKEN:
            return False
        weapons = (*self.sheet.weapons[: self.slot], self.weapon)
        *earlier, this = (Wielded(self.sheet, each).permanent("attunement") > 0 for each in weapons)
        return this and not any(earlier)

    @property
    def by_will(self) -> bool:
        return bool(self.spell and self.spell.against == "willpower")

    def permanent(self, figure: str) -> int:
        """The sum of the character's modifiers to one of `hook_points.PERMANENT`."""
        abilities = self.sheet.abilities
        if self.powers:
            names = [power.entry.name for power in self.powers]
            abilities = (*(own for own in abilities if own.entry.name not in names), *self.powers)
        if figure in _OF_A_WEAPON:
            abilities = tuple(each for each in abilities if not _attunes(each) or self.is_attuned)
        rules = (rule for ability in abilities for rule in ability.rules if rule.modifies == figure)
        return min(max(sum(int(rule.by(self)) for rule in rules if rule.condition(self)), -_LARGEST), _LARGEST)


def _attunes(ability: Ability) -> bool:
    return any(rule.modifies == "attunement" for rule in ability.rules)


def permanent(sheet: Sheet, figure: str) -> int:
    """The same, for a figure that no weapon has a part in."""
    return Wielded(sheet, sheet.weapons[0]).permanent(figure)
