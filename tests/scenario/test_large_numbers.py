"""A number too large for one byte is played as it is, or refused: never wrapped."""

import pytest
from writing import refusal

from worldwalker_sim.engine.play import play
from worldwalker_sim.rulesets.loading import load

BRAWLERS = {
    "worldwalker": {"melee": "Epic", "evasion": "Terrible", "durability": "Frail", "weapon": "Great Axe"},
    "terra-incognita": {"strength": "Superb", "vigor": "Terrible", "weapon": "Saber"},
    "gods-and-monsters": {"attack": 0, "defense": 0, "damage": "d8+20", "survival": 1},
}


def wins(game, first, second, **rest):
    scenario = load({"ruleset": game, "characters": {"A": first, "B": second}, **rest})
    return play(scenario.game(), 0, 0, 200).wins.tolist()


@pytest.mark.parametrize("game", BRAWLERS)
def test_a_distance_of_257_is_not_1(game):
    brawler = BRAWLERS[game]
    assert sum(wins(game, brawler, brawler, distance=1, max_rounds=2)) > 0
    assert wins(game, brawler, brawler, distance=257, max_rounds=2) == [0, 0]


def test_a_gun_of_256_shots_is_not_empty():
    gunner = {"ranged": "Superb", "weapon": {"based_on": "Webley No.2 Mk.I", "shots": 256}}
    assert wins("terra-incognita", gunner, {}, distance=20, max_rounds=4)[0] > 0


@pytest.mark.parametrize("setting", ["Orc.ddf=256", "Orc.scale=-200", "Orc.start.fudge_points=128", "Sword.reach=257"])
def test_what_would_not_fit_is_refused(setting):
    assert "out of range" in refusal(["Orc", "Wolf"], set=setting)
