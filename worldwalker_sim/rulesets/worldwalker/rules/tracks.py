"""The wound, Endurance and Sanity tracks and the damage dice, as tables."""

import itertools
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
from numpy import ndarray

from worldwalker_sim.dice.die import Die
from worldwalker_sim.engine.values import Values, look_up, plus, within
from ..model.house_rules import HouseRules
from ..model.ladder import (
    CRITICAL,
    DEAD,
    INCAPACITATED,
    LIGHT,
    NEAR_DEATH,
    SCRATCH,
    TERRIBLE,
    TRANSCENDENT,
    UNHURT,
    WOUNDS,
)
from .modifiers import fudge_die

PIPS = ((1, 1, 1), (2, 1, 1), (3, 1, 1), (3, 2, 1), (3, 3, 1), (3, 3, 2))
"""Pips at the first three levels of Endurance or Sanity, for each grade of the trait. The last two have one each."""
MOST_PIPS = 10
MOST_DAMAGE = 63
Boxes = tuple[int, ...]


class WoundTrack:
    """Every state of a track is numbered, the gravest boxes counting most, so that what a wound does is a look-up."""

    def __init__(self, rules: HouseRules) -> None:
        self.rules = rules
        sizes = [range(count + 1) for count in reversed(rules.wound_boxes)]
        self.states: list[Boxes] = [(0, *reversed(boxes)) for boxes in itertools.product(*sizes)]
        self.dtype = np.int8 if len(self.states) <= 128 else np.int16
        number = {boxes: state for state, boxes in enumerate(self.states)}
        marks = [[self._mark(boxes, severity) for severity in range(DEAD)] for boxes in self.states]
        self.after: ndarray = np.array([[number[boxes] for boxes, _ in line] for line in marks], self.dtype)
        """By state and severity."""
        self.box = np.array([[box for _, box in line] for line in marks], np.int8)
        """By state and severity: the box that is finally marked, which is DEAD past the last."""
        self.worst = self._table(_worst)
        self.scratches = self._table(lambda boxes: boxes[SCRATCH])
        self.healed = self._table(lambda boxes: number[self._heal(boxes, _worst(boxes))])
        """With the worst wound one degree lighter."""
        self.eased = self._table(lambda boxes: number[self._ease(boxes)])
        """The same for the gravest wound that can be."""
        self.mended = np.array(
            [[number[_without(boxes, level)] for boxes in self.states] for level in range(DEAD)], self.dtype
        )
        """By level and state: with no wound of that level or below."""
        self.lowest_empty = self._table(self._lowest_empty)
        self.down_from = int(np.argmax(self.worst >= INCAPACITATED))
        self.dying_from = int(np.argmax(self.worst >= NEAR_DEATH))
        self.penalty = np.array([self._table(self._penalty(eased)) for eased in range(4)], np.int8)
        """By how many rows the table of penalties is eased, and state."""

    def state_of(self, wounds: Iterable[int]) -> int:
        state = 0
        for wound in wounds:
            state = int(self.after[state, wound])
        return state

    def _table(self, value: Callable[[Boxes], int]) -> ndarray:
        values = [value(boxes) for boxes in self.states]
        return np.array(values, np.int8 if max(values) < 128 else np.int16)

    def _full(self, boxes: Boxes, level: int) -> bool:
        return boxes[level] >= self.rules.wound_boxes[level - 1]

    def _lowest_empty(self, boxes: Boxes) -> int:
        return next((level for level in range(SCRATCH, DEAD) if not self._full(boxes, level)), NEAR_DEATH)

    def _mark(self, boxes: Boxes, level: int) -> tuple[Boxes, int]:
        if level == UNHURT:
            return boxes, UNHURT
        highest = NEAR_DEATH
        if level == SCRATCH and self._full(boxes, SCRATCH):
            boxes, level, highest = (0, 0, *boxes[LIGHT:]), self.rules.fourth_scratch, CRITICAL
        if self.rules.filled_box != "roll up" and level < INCAPACITATED:
            highest = level
        for box in range(level, highest + 1):
            if not self._full(boxes, box):
                return _with(boxes, box, 1), box
        return boxes, DEAD if highest == NEAR_DEATH else UNHURT

    def words(self, state: int) -> list[str]:
        """The filled boxes, lightest first."""
        return [WOUNDS[level] for level, filled in enumerate(self.states[state]) for _ in range(filled)]

    def _heal(self, boxes: Boxes, level: int) -> Boxes:
        """A wound drops by one degree, unless that box is full."""
        if level > SCRATCH and self._full(boxes, level - 1) and self.rules.wound_boxes[level - 2]:
            return boxes
        lighter = _with(boxes, level, -1) if level else boxes
        return _with(lighter, level - 1, 1) if level > SCRATCH and not self._full(boxes, level - 1) else lighter

    def _ease(self, boxes: Boxes) -> Boxes:
        tried = (self._heal(boxes, level) for level in range(NEAR_DEATH, UNHURT, -1) if boxes[level])
        return next((after for after in tried if after != boxes), boxes)

    def _penalty(self, eased: int) -> Callable[[Boxes], int]:
        table = (*[0] * eased, *self.rules.wound_penalties)

        def penalty(boxes: Boxes) -> int:
            # Someone who fights on through a graver wound does so with a Critical Wound's penalty.
            filled = [min(level, CRITICAL) for level in range(LIGHT, DEAD) for _ in range(boxes[level])]
            return _combined([table[level - LIGHT] for level in filled], self.rules)

        return penalty


def _worst(boxes: Boxes) -> int:
    return max((level for level, filled in enumerate(boxes) if filled), default=UNHURT)


def _without(boxes: Boxes, level: int) -> Boxes:
    return (*[0] * (level + 1), *boxes[level + 1 :])


def _with(boxes: Boxes, level: int, more: int) -> Boxes:
    return (*boxes[:level], boxes[level] + more, *boxes[level + 1 :])


def _combined(penalties: list[int], rules: HouseRules) -> int:
    return max(-24, sum(penalties)) if rules.track_penalty == "add" else penalties[-1] if penalties else 0


@cache
def wound_track(rules: HouseRules) -> WoundTrack:
    return WoundTrack(rules)


def pip_levels(grade: int) -> list[int]:
    """The level, from 0 to 4, of each pip in the order that they fill."""
    return [level for level, count in enumerate((*PIPS[grade], 1, 1)) for _ in range(count)]


def by_pips_lost(value: Callable[[list[int]], int]) -> ndarray:
    """A table by grade of the trait and pips lost, from a function of those pips' levels."""
    grades = map(pip_levels, range(len(PIPS)))
    return np.array([[value(levels[:lost]) for lost in range(MOST_PIPS + 1)] for levels in grades], np.int8)


@cache
def pip_penalties(rules: HouseRules, penalties: tuple[int, int, int]) -> ndarray:
    table = (0, *penalties, penalties[-1])
    return by_pips_lost(lambda levels: _combined([table[level] for level in sorted(set(levels))], rules))


@cache
def severities(rules: HouseRules) -> ndarray:
    """By Durability and damage."""
    damage = np.arange(MOST_DAMAGE + 1)
    return np.array([np.searchsorted([1, *least], damage, side="right") for least in rules.wound_thresholds], np.int8)


def severity(rules: HouseRules, durability: Values, damage: Values) -> Values:
    """The wound that this much damage, after DDF, does."""
    return look_up(severities(rules), durability, within(damage, 0, MOST_DAMAGE))


@cache
def dice(count: int, sides: int, added: int = 0) -> list[int]:
    """Every equally likely total."""
    return [sum(throw) + added for throw in itertools.product(range(1, sides + 1), repeat=count)]


@cache
def damage_die(rules: HouseRules) -> Die:
    return Die(*(dice(*kind) for kind in rules.damage_dice))


def rung(level: Values) -> Values:
    """A level's place on the ladder, from 0. Only table look-ups are held to the ladder's ends."""
    return plus(within(level, TERRIBLE, TRANSCENDENT), -TERRIBLE)


class RuleTables:
    """The dice and tracks that some house rules give."""

    def __init__(self, rules: HouseRules) -> None:
        self.fudge, self.damage, self.wounds = fudge_die(rules), damage_die(rules), wound_track(rules)
        penalties = {"endurance": rules.fatigue_penalties, "sanity": rules.sanity_penalties}
        self.pip_penalties = {track: pip_penalties(rules, own) for track, own in penalties.items()}
