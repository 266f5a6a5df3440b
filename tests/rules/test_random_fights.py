"""What must hold in any fight, tried on seeded random rosters."""

import random

import numpy as np
import pytest
from random_sheets import character

from worldwalker_sim.engine.batch import Batch
from worldwalker_sim.engine.chance import KeyedDice
from worldwalker_sim.engine.play import narrate, play, play_round
from worldwalker_sim.rulesets.loading import load


def scenario(seed, abilities):
    rng = random.Random(seed)
    sides = {"A": [f"Ann x{rng.randint(1, 2)}"], "B": [f"Bob x{rng.randint(1, 2)}"]}
    characters = {name: character(rng, abilities) for name in ("Ann", "Bob")}
    return {"characters": characters, "sides": sides, "distance": rng.choice([1, 4, 12]), "max_rounds": 6}


@pytest.mark.parametrize(("seed", "abilities"), [(seed, 12 * (seed % 3 > 0)) for seed in range(18)])
def test_nothing_impossible_happens(seed, abilities):
    game = load(scenario(seed, abilities)).game()
    dice = KeyedDice([member.roller for member in game.members], seed, np.arange(200, dtype=np.uint32))
    fights = Batch(game.columns, 200, dice)
    game.begin(fights.rows())
    shares = any(ability.entry.name == "Close the Gap" for sheet in game.sheets.roles for ability in sheet.abilities)
    for round_ in range(1, 6):
        play_round(game, fights, round_)
        for pool in ("experience", "hero", "fudge", "planning", "endurance", "sanity"):
            assert fights.column(pool).min() >= 0
        x, y, able = fights.column("x"), fights.column("y"), fights.column("out") == 0
        assert (min(x.min(), y.min()) >= 0, x.max() <= game.terms.field.far[0], y.max() <= game.terms.field.far[1]) == (
            True,
        ) * 3
        together = (x[:, None] == x) & (y[:, None] == y) & able[:, None] & able
        assert shares or together.sum() == able.sum()


@pytest.mark.parametrize("seed", range(20, 26))
def test_a_fight_alone_goes_as_in_its_batch_and_nobody_acts_while_out(seed):
    game = load(scenario(seed, 10)).game()
    kept = play(game, seed, 0, 50, keep=True).kept
    for number in (0, 17, 49):
        story = narrate(game, seed, number)
        assert story.result == kept.result[number]
        out = set()
        for _, line in story.lines:
            name = next((name for name in story.names if line.strip().startswith(f"{name} ")), None)
            if any(words in line for words in ("is out,", "collapses", "is Crazed", "surrenders", "flees")):
                out.add(name)
            out -= {name} if "back in the fight" in line else set()
            assert not (" attacks " in line and name in out), line


@pytest.mark.parametrize("seed", range(30, 33))
def test_the_order_of_lists_changes_nothing(seed):
    written = scenario(seed, 10)
    first = play(load(written).game(), 0, 0, 200, keep=True).kept
    for sheet in written["characters"].values():
        sheet["abilities"].reverse()
    written["characters"] = dict(reversed(written["characters"].items()))
    assert (play(load(written).game(), 0, 0, 200, keep=True).kept.result == first.result).all()


def test_swapping_the_duellists_swaps_the_result():
    ann, bob = {"melee": "Good", "weapon": "Mace"}, {"weapon": "Sword", "shield": "Heavy"}
    wins = [
        play(load({"characters": dict(pair)}).game(), 0, 0, 3000).wins.tolist()
        for pair in ([("Ann", ann), ("Bob", bob)], [("Bob", bob), ("Ann", ann)])
    ]
    assert wins[0] == wins[1][::-1]


@pytest.mark.parametrize("team", [["Guard"], ["Guard x2", "Bandit Archer"]])
def test_mirrored_sides_are_even(team):
    wins = play(load({"sides": {"A": team, "B": team}}).game(), 1, 0, 20_000).wins
    assert abs(wins[0] - wins[1]) < 3.5 * wins.sum() ** 0.5


def test_x3_is_three_listed_copies():
    tallies = [
        play(load({"sides": {"A": ["Ogre"], "B": foes}}).game(), 0, 0, 500) for foes in (["Orc x3"], ["Orc"] * 3)
    ]
    assert (tallies[0].harm == tallies[1].harm).all()


def test_fighters_who_cannot_hurt_each_other_stop_at_once():
    wall = {"armor": "Heavy Rigid", "scale": 6, "tactics": "plain"}
    game = load({"characters": {"A": wall, "B": wall}}).game()
    assert (narrate(game, 0, 0).round, play(game, 0, 0, 100).measure("stalemate")) == (0, 100)
