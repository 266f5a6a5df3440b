"""A competent player's rough sense of what a blow is worth. Only choices rest on it, never a result.

A `share` is the percentage of what keeps a target fighting that one hit takes. A `pace` is the share, in thousandths,
that a turn of attacking takes from an unhurt target, misses included.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy import ndarray

from worldwalker_sim.dice.die import EVEN
from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, look_up, plus, times, when, wide, within
from worldwalker_sim.rulesets.worldwalker.model.house_rules import HouseRules
from worldwalker_sim.rulesets.worldwalker.model.ladder import MEDIOCRE, POOR
from worldwalker_sim.rulesets.worldwalker.model.sheet import Sheet
from worldwalker_sim.rulesets.worldwalker.rules import tracks
from worldwalker_sim.rulesets.worldwalker.rules.arms import STANDARD, Arm, weapon_bonus
from worldwalker_sim.rulesets.worldwalker.rules.modifiers import fudge_die, split
from worldwalker_sim.rulesets.worldwalker.rules.tracks import rung

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.worldwalker.game import Fight

_ADDED = 24
_USUAL_WOUNDS = np.array([0, 0.3, 0.25, 0.2, 0.13, 0.07, 0.05])
_WORTH_OF_A_HALF_STEP = 0.09


class Judgement:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self._paces: dict[tuple[int, int], ndarray] = {}

    def share(self, target: Who, value: Values, added: Values, top: Values = False) -> Values:
        """Of a Damage effect at this Effect Value, with so much added to the die, or to its `top` face."""
        return self.shares(target, value, top)(added)

    def shares(self, target: Who, value: Values, top: Values = False) -> Callable[[Values], Values]:
        """The same, for trying several additions."""
        rules = self.fight.rules
        likeness, shares = _shares(rules)
        die = plus(rung(value), when(top, len(rules.damage_dice)))
        at = target.of(self.fight.cast.durability), look_up(likeness, target.get("wounds")), die
        middle = plus(*map(times, at, shares.strides), _ADDED)  # bytes are places, in a table of bytes
        flat = shares.reshape(-1)
        return lambda added: look_up(flat, plus(wide(within(added, -_ADDED, _ADDED)), middle))

    def pace(self, arm: Values, target: Who, bonus: int = 0, value: int = 0) -> Values:
        """Of an arm, with so many half steps to hit and steps of Effect Value."""
        return look_up(self.paces(bonus, value), arm, target.of(self.fight.cast.role))

    def threat(self, who: Who, target: Who) -> Values:
        """The pace of its best weapon or spell."""
        role = self.fight.cast.role
        return look_up(self._threats, who.of(role), target.of(role))

    def paces(self, bonus: int = 0, value: int = 0) -> ndarray:
        if (bonus, value) not in self._paces:
            fight = self.fight
            rows = [[_guess(fight.rules, arm, foe, bonus, value) for foe in fight.cast.roles] for arm in fight.arms.all]
            self._paces[bonus, value] = np.array(rows, np.int16)
        return self._paces[bonus, value]

    @cached_property
    def _threats(self) -> ndarray:
        arms = self.fight.arms.all
        own = [[n for n, arm in enumerate(arms) if arm.sheet is sheet] for sheet in self.fight.cast.roles]
        return np.array([self.paces()[numbers].max(axis=0) for numbers in own])

    def chance(self, lead: Values) -> Values:
        """In percent, that the bare dice and this lead reach 0."""
        return look_up(_chances(self.fight.rules), within(lead, -6, 6) + 6)


def _guess(rules: HouseRules, arm: Arm, foe: Sheet, bonus: int, value: int) -> int:
    gear = [item for item in (foe.armor, foe.shield) if item]
    added = weapon_bonus(arm.weapon, foe.armor, rules) - sum(item.ddf for item in gear) - foe.scale - foe.natural_ddf
    by_will = bool(arm.spell and arm.spell.against == "willpower")
    defence = 2 * foe.level("willpower") if by_will else 2 * foe.level("evasion") + sum(item.evasion for item in gear)
    floor = -20 if by_will else (MEDIOCRE if arm.weapon.range else POOR) + 2 * arm.weapon.entangles
    earns = not (arm.spell and arm.spell.dice)
    pace = _pace(rules, 2 * arm.skill + bonus, defence, floor, arm.effect_value + value, added, foe.durability, earns)
    return pace // (1 + arm.reloads * (arm.reload == STANDARD))


@lru_cache(maxsize=4096)
def _pace(
    rules: HouseRules, attack: int, defence: int, floor: int, value: int, added: int, durability: int, earns: bool
) -> int:
    faces = fudge_die(rules).faces
    mine, theirs = (faces[variant].astype(int) + whole for whole, variant in map(split, (attack, defence)))
    margins = (mine[:, None] - np.maximum(theirs, floor)).ravel()
    likeness, shares = _shares(rules)
    boosts: ndarray = np.clip(margins[margins >= 0] * earns + added, -_ADDED, _ADDED) + _ADDED
    return int(10 * shares[durability, likeness[0], rung(value)][boosts].sum(dtype=int) / len(margins))


@cache
def _chances(rules: HouseRules) -> ndarray:
    return np.array([100 * np.mean(fudge_die(rules).faces[EVEN] + lead >= 0) for lead in range(-6, 7)]).astype(np.int8)


@cache
def _shares(rules: HouseRules) -> tuple[ndarray, ndarray]:
    """Which states of the track are alike, and the share by Durability, such a state, die and addition.

    The dice are those of each Effect Value, and then their top faces.
    """
    track = tracks.wound_track(rules)
    standing = np.arange(len(track.states)) < track.down_from
    wounds_left = standing * 1.0
    for _ in range(30):
        wounds_left = standing * (1 + wounds_left[track.after] @ _USUAL_WOUNDS)
    strength = wounds_left * np.maximum(1 + _WORTH_OF_A_HALF_STEP * track.penalty[0], 0.2)
    taken = np.where(standing[:, None], 1 - strength[track.after] / np.maximum(strength, 1e-9)[:, None], 0.4)
    taken[:, 0] = 0
    kinds, likeness = np.unique((taken * 50).round() * 2, axis=0, return_inverse=True)
    dice = [tracks.dice(*die) for die in rules.damage_dice]
    dice += [[max(faces)] for faces in dice]
    odds = np.zeros((len(rules.wound_thresholds), len(dice), 2 * _ADDED + 1, taken.shape[1]))
    for value, faces in enumerate(dice):
        damage = np.clip(np.arange(-_ADDED, _ADDED + 1)[:, None] + faces, 0, tracks.MOST_DAMAGE)
        odds[:, value] = (tracks.severities(rules)[:, damage, None] == np.arange(taken.shape[1])).mean(axis=2)
    return likeness.ravel().astype(np.int16), np.einsum("dvas,ks->dkva", odds, kinds).round().astype(np.int8, order="C")
