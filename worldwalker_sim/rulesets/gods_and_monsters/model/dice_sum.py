"""Damage and survival: dice with a bonus, never less than 1."""

from dataclasses import dataclass
from functools import cache

from worldwalker_sim.dice import notation
from worldwalker_sim.dice.die import Die
from worldwalker_sim.dice.distribution import Distribution

_MOST_FACES = 256


@dataclass(frozen=True)
class DiceSum:
    #: The sides of each die.
    sides: tuple[int, ...] = ()
    bonus: int = 0

    def plus(self, bonus: int) -> "DiceSum":
        return DiceSum(self.sides, self.bonus + bonus)

    @property
    def mean(self) -> float:
        return _mean(self)

    @property
    def dice(self) -> tuple[Die, ...]:
        """The dice, joined into as few as stay small enough to look up."""
        return _joined(self.sides)

    def __str__(self) -> str:
        counts = {sides: self.sides.count(sides) for sides in self.sides}
        dice = "+".join(f"{count if count > 1 else ''}d{sides}" for sides, count in counts.items())
        return f"{dice}{self.bonus:+}" if dice and self.bonus else dice or str(self.bonus)


@cache
def _mean(amount: DiceSum) -> float:
    return _sum_of(amount.sides).map(lambda rolled: max(rolled + amount.bonus, 1)).mean


@cache
def _sum_of(sides: tuple[int, ...]) -> Distribution:
    return notation.DiceExpression(tuple(notation.Dice(1, 1, highest) for highest in sides), 0).distribution()


@cache
def _joined(sides: tuple[int, ...]) -> tuple[Die, ...]:
    groups: list[list[int]] = []
    for count in sides:
        so_far = groups.pop() if groups and len(groups[-1]) * count <= _MOST_FACES else [0]
        groups.append([rolled + face for rolled in so_far for face in range(1, count + 1)])
    return tuple(Die(faces) for faces in groups)
