"""A character as the rules need it: finished numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from worldwalker_sim.engine.values import Values, most
from . import tables
from .dice_sum import DiceSum


@dataclass(frozen=True)
class Weapon:
    """One way to attack."""

    name: str
    attack: int
    damage: DiceSum
    #: In yards; 0 for close combat.
    range: int = 0
    actions: int = 1


@dataclass(frozen=True)
class Sheet:
    #: "level 3 Warrior", or nothing for a bare stat block.
    kind: str
    archetype: str | None
    warrior: bool
    level: int
    size: int
    endurance: int
    reactions: Mapping[str, int]
    survival: DiceSum
    verve: int
    mojo: int
    defense: int
    #: The parts of `defense` that come from Agility, and from a shield that serves against one foe only.
    agility_defense: int
    one_foe_defense: int
    #: The bonus on Evasion against a knockout.
    headgear: int
    worn: tuple[str, ...]
    close: Weapon
    missile: Weapon | None
    #: None if they never run out.
    shots: int | None
    #: Whether `close` has to be drawn when `missile` is put away.
    sidearm: bool
    #: Whether the missile is a hand weapon, of which one is always kept back.
    throws: bool
    attacks: int
    movement: int

    start_survival: int | None
    start_verve: int
    start_injuries: int
    starts_unconscious: bool
    nights_of_rest: int
    drawn: bool
    surprise: str
    cover: int
    high_ground: str
    covering: bool
    immobilized: bool
    defending: bool
    unseen: bool

    is_mojo_stated: bool
    #: The finished numbers that were stated beside the ability scores that they stand in for.
    stated_over_scores: tuple[str, ...] = field(compare=False)

    @property
    def first_arm(self) -> Weapon:
        return self.missile or self.close

    @property
    def recovery(self) -> int:
        """The reaction that throws off surprise."""
        return max(self.reactions["willpower"], self.reactions["fortitude"])

    @property
    def spendable(self) -> int:
        """The most attack that can become combat points in a round."""
        arms = [self.close, self.first_arm] if self.sidearm else [self.first_arm]
        return max(0, min(2 * self.level, *(arm.attack for arm in arms))) if self.warrior else 0

    @property
    def bankable(self) -> int:
        """The most combat points that can be saved up."""
        return 2 * self.level

    @property
    def stamina(self) -> float:
        """The damage that it can expect to take before any injury."""
        return self.start_verve + (self.survival.mean if self.start_survival is None else self.start_survival)

    @property
    def attack_from_ground(self) -> int:
        return tables.HIGH_GROUND * (self.high_ground == "attack")

    @property
    def defense_from_ground(self) -> int:
        return tables.HIGH_GROUND * (self.high_ground == "defense") + tables.cover_bonus(self.cover, self.warrior)


@dataclass(frozen=True)
class Points:
    """A warrior's combat points."""

    damage: int = 0
    defense: int = 0
    extra_attacks: int = 0
    #: The attack given up each round. If it is less than `cost`, it is banked until there is enough.
    each_round: int = 0
    recovery: int = 0
    quickdraw: int = 0
    knockout: int = 0

    @property
    def cost(self) -> int:
        return self.damage + self.defense + tables.EXTRA_ATTACK_POINTS * self.extra_attacks

    @property
    def given_up(self) -> Values:
        """The most attack that these take in one round."""
        return most(most(self.each_round, self.recovery) + self.knockout, self.quickdraw)

    @property
    def bought(self) -> str:
        gains = {
            f"+{self.damage} damage": self.damage,
            f"+{self.defense} defense": self.defense,
            f"{self.extra_attacks} extra attacks" if self.extra_attacks > 1 else "an extra attack": self.extra_attacks,
        }
        return ", ".join(words for words, gain in gains.items() if gain)
