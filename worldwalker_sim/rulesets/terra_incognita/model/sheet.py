"""A character as the rules need it: its traits, and its gear looked up."""

from dataclasses import dataclass

from worldwalker_sim.rulesets.terra_incognita.model.gear import SHIELDS, Armor, Weapon
from worldwalker_sim.rulesets.terra_incognita.model.tactics import Tactics

_MOTION = {"immobile": 1, "moving": 0, "fast": -1}


@dataclass(frozen=True)
class Vehicle:
    quality: int
    size: int
    motion: str
    evading: bool


@dataclass(frozen=True)
class Start:
    wounds: tuple[int, ...]
    #: None for a full gun, and for the sheet's own Fudge Points.
    loaded: int | None
    fudge_points: int | None
    unaware: bool


@dataclass(frozen=True)
class Sheet:
    melee: int
    ranged: int
    throwing: int
    dodge: int
    strength: int
    dexterity: int
    vigor: int
    scale: int
    gifts: tuple[str, ...]
    fudge_points: int
    #: Whether it has a hand weapon named for when it cannot shoot.
    backup: bool
    #: Spare rounds; None if they never run out.
    ammo: int | None
    shield: str
    vehicle: Vehicle | None
    cover: int
    bad_footing: int
    start: Start


@dataclass(frozen=True, eq=False)
class Fighter:
    """A sheet with its tactics and gear."""

    name: str
    sheet: Sheet
    tactics: Tactics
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
