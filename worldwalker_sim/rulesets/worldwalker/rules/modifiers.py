"""Fudge dice and the stacking of modifiers. Modifiers count in half steps: +M is 1, +1 is 2."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from worldwalker_sim.dice.die import Die, fudge
from worldwalker_sim.engine.batch import Rows
from worldwalker_sim.engine.values import Values, least, look_up, most, one, plus, varies, when
from ..model.house_rules import HouseRules
from ..model.ladder import modifier_word

LARGEST = 20
# Two of a kind make one of the next, so each degree weighs twice the last and a stack is worth its highest bit.
_WEIGHTS = np.array([0, 1, *(2 ** (halves // 2) + halves % 2 for halves in range(2, LARGEST + 1))], np.int16)
_HEAVIEST = 4095
_WORTH = np.array([0, 1, *(2 * (weight.bit_length() - 1) for weight in range(2, _HEAVIEST + 1))], np.int8)


class Modifier(NamedTuple):
    halves: Values
    why: str = ""
    where: Values = True


class Mods:
    """The bonuses and penalties gathered for one roll."""

    __slots__ = ("bonuses", "penalties", "reasons", "summed")

    def __init__(self, bonuses: Values = 0, penalties: Values = 0, summed: Values = 0) -> None:
        self.bonuses, self.penalties, self.summed = bonuses, penalties, summed
        self.reasons: list[tuple[Values, str]] = []

    def add(self, halves: Values, why: str = "", where: Values = True) -> Mods:
        if where is False or (not varies(halves) and not halves):
            return self
        if varies(halves):
            halves = when(where, halves)
            up, down = least(most(halves, 0), LARGEST), least(most(-halves, 0), LARGEST)
            self.bonuses = plus(self.bonuses, look_up(_WEIGHTS, up))
            self.penalties, self.summed = plus(self.penalties, look_up(_WEIGHTS, down)), plus(self.summed, down)
        else:
            weight = _WEIGHTS[min(abs(halves), LARGEST)]
            weight = where * weight if varies(where) else int(weight) * bool(where)
            halves, is_bonus = when(where, halves), halves > 0
            if is_bonus:
                self.bonuses = plus(self.bonuses, weight)
            else:
                self.penalties, self.summed = plus(self.penalties, weight), plus(self.summed, -halves)
        self.reasons.append((halves, why))
        return self

    def add_all(self, modifiers: Iterable[Modifier]) -> Mods:
        for modifier in modifiers:
            self.add(*modifier)
        return self

    def halves(self, rules: HouseRules) -> Values:
        """The net modifier."""
        penalty = self.summed if rules.penalties == "add" else look_up(_WORTH, least(self.penalties, _HEAVIEST))
        return plus(look_up(_WORTH, least(self.bonuses, _HEAVIEST)), -penalty)

    def would_gain(self, halves: int) -> Values:
        """Whether one more bonus would count, rather than be left over."""
        now, then = (least(plus(self.bonuses, extra), _HEAVIEST) for extra in (0, int(_WEIGHTS[halves])))
        return look_up(_WORTH, then) > look_up(_WORTH, now)

    def words(self) -> list[str]:
        """For the one fight being told."""
        return [f"{modifier_word(one(halves))} {why}".strip() for halves, why in self.reasons if one(halves)]

    @property
    def parts(self) -> tuple[Values, ...]:
        return self.bonuses, self.penalties, self.summed

    def cut(self, rows: Rows) -> Mods:
        return Mods(rows.cut(self.bonuses), rows.cut(self.penalties), rows.cut(self.summed))

    def pasted(self, rows: Rows, part: Mods) -> Mods:
        bonuses, penalties = rows.paste(self.bonuses, part.bonuses), rows.paste(self.penalties, part.penalties)
        return Mods(_roomy(bonuses), _roomy(penalties), rows.paste(self.summed, part.summed))


def _roomy(weights: Values) -> Values:
    return weights.astype(np.int16) if varies(weights) else weights


def steps(halves: Values) -> Values:
    """The whole steps in a modifier, rounded toward zero."""
    return (halves - (halves >> 7)) >> 1 if varies(halves) else int(halves / 2)


def split(halves: Values) -> tuple[Values, Values]:
    """A modifier's whole steps, and the variant of the Fudge dice that its leftover M calls for."""
    whole = steps(halves)
    return whole, halves - whole - whole + 1


def fudge_die(rules: HouseRules) -> Die:
    return _fudge_die(rules.fudge_dice, rules.minor_modifier)


@cache
def _fudge_die(count: int, reading: str) -> Die:
    if reading == "blank a die":
        return fudge(count)
    throws = list(itertools.product((-1, 0, 1), repeat=count))
    if reading == "half a level":
        better = [sum(throw) + extra for throw in throws for extra in (0, 1)]
    else:
        better = [sum(throw) + (again + 1) * (-1 in throw) for throw in throws for again in (-1, 0, 1)]
    return Die([-total for total in better], map(sum, throws), better)
