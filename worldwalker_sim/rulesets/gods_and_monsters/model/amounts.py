"""Damage and survival: dice with a bonus, never less than 1."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Any

from worldwalker_sim.dice import notation
from worldwalker_sim.dice.die import Die
from worldwalker_sim.dice.distribution import Distribution
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.scalars import read_text

LARGEST = 999
_MOST_FACES = 256


@dataclass(frozen=True)
class Amount:
    #: The sides of each die.
    sides: tuple[int, ...] = ()
    bonus: int = 0

    @staticmethod
    def read(value: Any) -> Amount:
        """From `d8+4`, `2d6` or `7`."""
        text = read_text(value)
        roll = notation.parse(text)
        if any(dice.lowest != 1 for dice in roll.dice):
            raise Refusal(f"'{text}' must add ordinary dice, like d8+4 or 2d6.")
        amount = Amount(tuple(dice.highest for dice in roll.dice for _ in range(dice.count)), roll.bonus)
        if not 1 <= sum(amount.sides) + amount.bonus <= LARGEST or sum(amount.sides) > LARGEST:
            raise Refusal(f"The most that '{text}' can come to must be from 1 to {LARGEST}.")
        return amount

    def plus(self, bonus: int) -> Amount:
        return Amount(self.sides, self.bonus + bonus)

    @property
    def distribution(self) -> Distribution:
        return _sum_of(self.sides).map(lambda rolled: max(rolled + self.bonus, 1))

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
def _mean(amount: Amount) -> float:
    return amount.distribution.mean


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
