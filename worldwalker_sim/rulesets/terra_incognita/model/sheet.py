"""A character as the rules need it: its traits, and its gear looked up."""

from dataclasses import dataclass

from .gear import Armor, Weapon
from .tactics import Tactics

_MOTION = {"immobile": 1, "moving": 0, "fast": -1}


@dataclass(frozen=True)
class Vehicle:
    quality: int
    size: int
    motion: str
    evading: bool


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    melee: int
    ranged: int
    throwing: int
    dodge: int
    strength: int
    dexterity: int
    vigor: int
    scale: int
    gifts: tuple[str, ...]
    tactics: Tactics

    hand_weapon: Weapon
    #: Whether the hand weapon was named for when it cannot shoot.
    has_backup: bool
    gun: Weapon | None
    #: Spare rounds; None if they never run out.
    ammo: int | None
    #: What it throws, of which it has `missiles`.
    missile: Weapon | None
    missiles: int
    armor: tuple[Armor, ...]
    shield: str
    vehicle: Vehicle | None

    # How it starts the fight.
    cover: int
    bad_footing: int
    wounds: tuple[int, ...]
    loaded: int
    fudge_points: int
    unaware: bool

    @property
    def weapon(self) -> Weapon:
        """The one that it fights with by choice."""
        return self.gun or self.missile or self.hand_weapon

    @property
    def encumbrance(self) -> int:
        return sum(piece.encumbrance for piece in self.armor)

    @property
    def toughness(self) -> int:
        """The part of DDF that no critical hit ignores."""
        return (self.vehicle.quality if self.vehicle else self.vigor) + self.scale

    @property
    def conspicuousness(self) -> int:
        """What a vehicle's size and motion add to attacks against it."""
        return self.vehicle.size + _MOTION[self.vehicle.motion] if self.vehicle else 0

    def odf(self, weapon: Weapon) -> int:
        by_muscle = weapon.muscle or not weapon.range
        return weapon.odf + (self.strength + self.scale if by_muscle else 0)

    def skill(self, weapon: Weapon) -> int:
        """With this weapon and where it stands, but unhurt."""
        if not weapon.range:
            return self.melee - self.bad_footing
        jolting = (self.vehicle.motion == "fast") + self.vehicle.evading if self.vehicle else 0
        return (self.throwing if weapon.thrown else self.ranged) - jolting

    def stride(self, pace: int) -> int:
        """Metres in a round. Each level of encumbrance takes off a fifth."""
        if self.vehicle:
            return pace * (1 - _MOTION[self.vehicle.motion])
        return max(1, pace * (5 - self.encumbrance) // 5)
