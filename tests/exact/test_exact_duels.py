"""Exact odds of real duels, against independent solvers and against simulation."""

import random
from pathlib import Path

import icepool_duel
import numpy as np
import pytest

from worldwalker_sim.engine.exact import TooLarge, exact
from worldwalker_sim.engine.play import play
from worldwalker_sim.rulesets.loading import load

REFERENCE = Path(__file__).parent.parent / "reference"


def test_wounds_after_three_rounds_agree_with_icepool():
    tally = exact(load(REFERENCE / "baseline.yaml", set={"max_rounds": 3}).game())
    expected = np.zeros((8, 8))
    for pair, chance in icepool_duel.worst_wounds(6).items():
        expected[pair] = chance
    assert tally.harm == pytest.approx(np.array([expected.sum(axis=1), expected.sum(axis=0)]), abs=1e-12)
    assert tally.wins == pytest.approx([expected[:, 5:].sum(), expected[5:].sum()], abs=1e-12)
    assert tally.measure("stalemate") == pytest.approx(expected[:5, :5].sum(), abs=1e-12)


def random_fighter(dice, effects):
    return {
        "melee": dice.choice(["Fair", "Good", "Great"]),
        "evasion": dice.choice(["Mediocre", "Fair", "Good"]),
        "initiative": dice.choice(["Fair", "Good"]),
        "durability": dice.choice(["Frail", "Standard", "Tough"]),
        "weapon": dice.choice(["Sword", "Mace", "Dagger", "Flail"]),
        "armor": dice.choice(["none", "Light Flexible", "Medium Rigid"]),
        "shield": dice.choice(["none", "none", "Light"]),
        "start": {"wounds": [dice.choice(["Light", "Serious"])]},
        "tactics": {"based_on": "plain", "effects": effects, "block": dice.choice(["never", "cheap"])},
    }


@pytest.mark.parametrize("effects", ["stun", "tire", "hinder", "topple", "disarm", "grab", "greedy"])
def test_random_duels_agree_with_simulation(effects):
    dice = random.Random(effects)
    characters = {"A": random_fighter(dice, effects), "B": random_fighter(dice, "damage")}
    game = load({"characters": characters, "max_rounds": dice.choice([4, 25])}).game()
    worked, played = exact(game), play(game, 0, 0, 30_000)
    assert worked.rounds.sum() == pytest.approx(1)
    for name in ("wins", "happened", "rounds", "harm", "endings"):
        chance, seen = getattr(worked, name), getattr(played, name) / played.fights
        assert (np.abs(chance - seen) <= 4.5 * np.sqrt((chance * (1 - chance) + 1e-4) / played.fights)).all(), name


def test_unlike_fighters_with_sensible_tactics_agree_with_simulation():
    game = load({"characters": {name: {"based_on": name} for name in ("Orc", "Guard")}, "max_rounds": 3}).game()
    worked, played = exact(game), play(game, 0, 0, 30_000)
    assert worked.harm == pytest.approx(played.harm / played.fights, abs=0.012)


HOMEBREW = {
    "Wild Swing": {"rules": [{"on": "hitting", "cost": {"endurance": 1}, "do": [{"effect_value": 2}]}]},
}


@pytest.mark.parametrize("ability", ["Wild Swing", "Berserk Rage!", "Flurry of Blows", "Uncanny Dodge"])
def test_abilities_and_homebrew_agree_with_simulation(ability):
    able = {"melee": "Superb", "weapon": "Dagger", "experience": "Poor", "abilities": [ability]}
    characters = {"A": able, "B": {"weapon": "Mace", "tactics": "plain"}}
    scenario = load({"characters": characters, "abilities": HOMEBREW, "max_rounds": 2})
    worked, played = exact(scenario.game()), play(scenario.game(), 0, 0, 30_000)
    assert worked.harm == pytest.approx(played.harm / played.fights, abs=0.012)
    assert worked.wins != pytest.approx(exact(scenario.changed({"A.abilities": []}).game()).wins, abs=1e-4)


def test_fighters_who_cannot_hurt_each_other_are_a_stalemate():
    wall = {"armor": "Heavy Rigid", "tactics": "plain", "start": {"wounds": ["Light"]}}
    scenario = load({"characters": {"A": wall, "B": wall}, "changes": {"armor": {"Heavy Rigid": {"ddf": 20}}}})
    tally = exact(scenario.game())
    assert (tally.measure("stalemate"), tally.mean_rounds) == pytest.approx((1, 200))


def test_a_crowd_is_refused():
    scenario = load({"characters": {"A": {}, "B": {}}, "sides": {"One": ["A x6"], "Other": ["B x6"]}})
    with pytest.raises(TooLarge, match="Simulate it instead"):
        exact(scenario.game())
