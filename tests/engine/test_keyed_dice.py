"""The dice are hashes, so they are checked as any generator would be: for being even, and for being unrelated."""

import numpy as np
import pytest
from scipy.stats import chisquare

from worldwalker_sim.engine.batch import Batch
from worldwalker_sim.engine.chance import KeyedDice
from worldwalker_sim.engine.game import Member

FIGHTS = 200_000
UNLIKELY = 1e-4


def rolls(sides=9, *, seed=0, first=0, round_=1, names=("Knight/1",), roller=0, purpose="attack", times=1):
    dice = KeyedDice(names, seed, np.arange(first, first + FIGHTS, dtype=np.uint32))
    dice.start_round(round_)
    who = Batch({}, FIGHTS, dice).rows().who(roller)
    return [dice.pick(who, purpose, sides).astype(int) for _ in range(times)][-1]


def is_even(results, outcomes):
    return chisquare(np.bincount(results, minlength=outcomes)).pvalue > UNLIKELY


@pytest.mark.parametrize("sides", [2, 6, 8, 20, 81])
def test_every_face_is_as_likely(sides):
    assert is_even(rolls(sides), sides)


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 1},
        {"first": 1},
        {"first": 2**16},
        {"round_": 2},
        {"names": ("Knight/2",)},
        {"purpose": "evade"},
        {"times": 2},
    ],
    ids=str,
)
def test_rolls_that_differ_in_one_thing_are_independent(change):
    assert is_even(9 * rolls() + rolls(**change), 81)


def test_the_rolls_of_an_attack_are_independent_together():
    for round_ in range(1, 6):
        attack, evade, damage = (rolls(round_=round_, purpose=purpose) for purpose in ("attack", "evade", "damage"))
        assert is_even(81 * attack + 9 * evade + damage, 729)


def test_a_newcomer_shifts_nobodys_luck():
    assert np.array_equal(rolls(), rolls(names=("Bandit/1", "Knight/1"), roller=1))


def test_a_name_rolls_the_same_dice_however_its_accents_were_typed():
    assert Member("Zo\u00eb", "Zo\u00eb", 0).roller == Member("Zoe\u0308", "Zoe\u0308", 0).roller
