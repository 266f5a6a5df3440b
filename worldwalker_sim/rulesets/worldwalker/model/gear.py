"""Weapons, armor, shields and foci."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .ladder import MEDIOCRE

FOCI = ("wand", "staff", "holy symbol", "bracer", "talisman", "bag", "sanctified weapon")


@dataclass(frozen=True)
class Breakable:
    """What Sunder needs to know of an item. The book gives no figures, so only a scenario can."""

    ddf: int
    breaks_at: int


@dataclass(frozen=True)
class Weapon:
    name: str
    effect_value: int = MEDIOCRE
    kinds: tuple[str, ...] = ()
    """Other names that it answers to, such as Sword for a Great Sword."""
    bonus_against: str = ""
    """`unarmored`, `flexible`, `rigid` or nothing."""
    reach: int = 1
    range: tuple[int, int, int] | None = None
    reload: str = ""
    """`move`, `standard`, `standard x2` or nothing."""
    attack: int = 0
    """A modifier to attack rolls, as for throwing something unbalanced."""
    two_handed: bool = False
    ignores_shields: bool = False
    short: bool = False
    natural: bool = False
    """Part of the body, so it cannot be dropped."""
    thrown: bool = False
    entangles: bool = False
    breakable: Breakable | None = None
    quick_loads_as: str = ""
    """The weapon whose figures it has when it is loaded in haste."""
    quick_loaded: Weapon | None = None
    """Itself with those figures, once it is on a sheet."""

    @property
    def hands(self) -> int:
        return 0 if self.natural else 1 + self.two_handed

    def loaded_as(self, other: Weapon) -> Weapon:
        figures = {
            name: getattr(other, name) for name in ("effect_value", "bonus_against", "range", "reload", "attack")
        }
        name, kinds = f"{self.name}, loaded as a {other.name}", (self.name, *self.kinds, other.name, *other.kinds)
        return replace(self, name=name, kinds=kinds, quick_loads_as="", quick_loaded=None, **figures)


UNARMED = Weapon("Unarmed", short=True, natural=True)


@dataclass(frozen=True)
class Armor:
    name: str
    type: str
    """`flexible` or `rigid`."""
    ddf: int = 0
    resist: int = 0
    speed: int = 0
    evasion: int = 0
    action: int = 0
    breakable: Breakable | None = None


@dataclass(frozen=True)
class Shield:
    name: str
    ddf: int = 0
    evasion: int = 0
    block: int = 0
    speed: int = 0
    action: int = 0
    breakable: Breakable | None = None


@dataclass(frozen=True)
class Spell:
    """An attack that an ability brings with it."""

    weapon: Weapon
    trait: str
    against: str
    dice: tuple[int, int, int] | None = None
    """If it has dice of its own, it earns no Effect Points."""
