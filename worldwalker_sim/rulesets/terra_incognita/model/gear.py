"""Weapons, their fire modes, and armor."""

from dataclasses import dataclass

#: What a shield takes off a foe's Melee.
SHIELDS = {"none": 0, "small": 1, "medium": 1, "large": 2}


@dataclass(frozen=True)
class Mode:
    name: str
    bullets: int = 1
    skill: int = 0
    odf: int = 0
    targets: int = 1


SINGLE = Mode("single")
PANIC = Mode("panic", bullets=3, skill=-1, odf=2)
BURST = Mode("burst", bullets=5, skill=2)
SATURATION = Mode("saturation", bullets=15, skill=2, odf=2)
SPRAY = Mode("spray", bullets=15, targets=3)
MODES = (SINGLE, PANIC, BURST, SATURATION, SPRAY)

#: The fire modes of each action, the basic one first.
ACTIONS = {
    "manual": (SINGLE,),
    "repeating": (SINGLE, PANIC),
    "burst": (BURST,),
    "full-auto": (SATURATION, SPRAY),
    "selective": MODES,
}


@dataclass(frozen=True)
class Weapon:
    name: str
    odf: int
    #: The base range in metres; 0 for a hand weapon.
    range: int = 0
    reach: float = 0
    action: str = "manual"
    shots: int = 1
    loading: str = "magazine"
    reload_rounds: int = 1
    radius: int = 0
    thrown: bool = False
    muscle: bool = False
    gas: bool = False

    def modes(self, selective_fire: bool) -> tuple[Mode, ...]:
        modes = ACTIONS[self.action]
        modes = (SINGLE, BURST, *modes) if selective_fire and self.action == "full-auto" else modes
        return tuple(mode for mode in modes if mode.bullets <= self.shots)


@dataclass(frozen=True)
class Armor:
    name: str
    ddf: int
    encumbrance: int = 0
    stacks: bool = False
    gas_only: bool = False

    def takes(self, extra: "Armor") -> bool:
        """Whether another piece adds to this one."""
        return extra.stacks and not self.stacks and not self.gas_only


def protection(worn: tuple[Armor, ...], *, gas: bool = False) -> int:
    """The best piece, and every piece that is marked as stacking. Against gas only a mask helps."""
    pieces = [piece for piece in worn if piece.gas_only == gas]
    best = max((piece.ddf for piece in pieces if not piece.stacks), default=0)
    return best + sum(piece.ddf for piece in pieces if piece.stacks)
