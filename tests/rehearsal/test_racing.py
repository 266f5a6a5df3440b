"""Racing and mixing, on candidates whose worth is known."""

import numpy as np
import pytest

from worldwalker_sim.analysis.racing import Heat, race
from worldwalker_sim.analysis.rehearsal.mixing import best_mixture

HEATS = [Heat(fights, 50) for fights in (100, 400, 1600, 6400)]


class Coins:
    """A candidate is its chance of winning. Half of the fights are decided by luck that all candidates share."""

    def __init__(self, seed):
        self.seed, self.played = seed, {}

    def __call__(self, chances, fights):
        self.played |= dict.fromkeys(chances, fights)
        shared, is_shared = np.random.default_rng(self.seed).random((2, HEATS[-1].fights))
        own = (np.random.default_rng([self.seed, round(1e6 * chance)]).random(len(shared)) for chance in chances)
        return [(np.where(is_shared < 0.5, shared, luck) < p)[:fights] for p, luck in zip(chances, own, strict=True)]


def test_a_gain_of_four_points_is_found_among_losers_who_drop_out_early():
    losers = [0.2 + 0.01 * n for n in range(20)]
    races = [(race(0.5, [*losers, 0.54], coins := Coins(seed), HEATS, 0.005), coins) for seed in range(20)]
    assert sum(bool(each.winner) and each.winner.entrant == 0.54 for each, _ in races) >= 17
    assert not any(each.winner and each.winner.entrant < 0.5 for each, _ in races)
    assert np.mean([coins.played[loser] for _, coins in races for loser in losers]) < 200


def test_an_equal_entrant_seldom_wins():
    assert sum(bool(race(0.5, [0.500001], Coins(seed), HEATS).winner) for seed in range(100)) <= 4


def test_one_that_plays_just_as_the_holder_is_left_out():
    coins = Coins(0)
    assert race(0.5, [0.5], coins, HEATS) == (None, [])
    assert coins.played == {0.5: 100}


def test_a_heat_takes_no_more_than_it_has_room_for():
    coins = Coins(0)
    race(0.5, [0.5 + n / 1e5 for n in range(1, 30)], coins, [Heat(100, 20), Heat(400, 3)])
    assert (len(coins.played), sum(fights == 400 for fights in coins.played.values())) == (21, 4)


@pytest.mark.parametrize(
    ("payoffs", "shares"),
    [
        ([[0, -1, 2], [1, 0, -1], [-2, 1, 0]], {"a": 25, "b": 50, "c": 25}),
        ([[3, -1], [-1, 0], [-2, -2]], {"a": 20, "b": 80}),
        ([[1, 2], [0, 1], [0, 0]], {"a": 100}),
    ],
)
def test_a_mixture_is_the_solution_of_the_matrix_game(payoffs, shares):
    assert dict(best_mixture("abc", np.array(payoffs, float))) == shares
