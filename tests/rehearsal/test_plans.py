"""A plan plays as the keys of `tactics` that it stands for, on either engine and in exact odds."""

import numpy as np
import pytest
from both_engines import agree
from program import brawl

from worldwalker_sim.engine.exact import exact
from worldwalker_sim.engine.plan_trials import Stretch, plan_trials
from worldwalker_sim.engine.plans import RULES_OF_THUMB, Rehearsal, only
from worldwalker_sim.engine.play import play
from worldwalker_sim.rulesets.loading import load

ANN = {"based_on": "Guard", "experience": "Good", "spare_weapons": ["Javelin"], "start": {"fudge_points": 2}}
ANN |= {"abilities": ["Power Attack", "Uncanny Dodge", "Mystic Missile"], "magic": "Great"}
ARCHER = {"based_on": "Poacher", "archetype": "Warrior", "level": 3, "attack": 3, "mojo": 8}
FIGHTS = {
    "worldwalker": {"characters": {"Ann": ANN}, "sides": {"A": ["Ann"], "B": ["Goblin", "Bandit Archer"]}},
    "terra-incognita": {
        "characters": {"Ann": {"based_on": "Stormtrooper", "fudge_points": 2}},
        "sides": {"A": ["Ann"], "B": ["Thug x2", "Strongman"]},
    },
    "gods-and-monsters": {"characters": {"Ann": ARCHER}, "sides": {"A": ["Ann", "Pilgrim"], "B": ["Orc", "Goblin"]}},
}


def fight(ruleset):
    return load({"ruleset": ruleset, "max_rounds": 8, **FIGHTS[ruleset]})


def plans_of(scenario):
    return [
        frozenset({("Ann", knob.key, way)}) for knob in scenario.knobs if knob.character == "Ann" for way in knob.ways
    ]


def lines(game, count=60):
    return np.array(play(game, 3, 0, count, keep=True).kept.lines)


@pytest.mark.parametrize("ruleset", FIGHTS)
def test_each_choice_gives_the_very_fights_of_its_key(ruleset):
    scenario = fight(ruleset)
    plans, game = [RULES_OF_THUMB, *plans_of(scenario)], scenario.following(Rehearsal()).game()
    with plan_trials([game], [0], 3, "numpy", 1) as [trials]:
        played = np.split(
            np.array(trials.play([Stretch((plan, RULES_OF_THUMB), 0, 60) for plan in plans]).lines), len(plans), 1
        )
    for plan, planned in zip(plans, played, strict=True):
        keys = game.plans.as_tactics(0, plan).get("Ann", {})
        # In Terra Incognita a foe knows of a habit of taking 0 only if it is on the sheet.
        if "take_zero" not in keys:
            assert np.array_equal(planned, lines(scenario.changed({"Ann.tactics": keys or None}).game())), keys
    assert len({each.tobytes() for each in played}) > len(plans) / 3


@pytest.mark.parametrize("ruleset", FIGHTS)
def test_the_engines_agree_on_trials_and_on_mixtures(ruleset):
    plans = plans_of(scenario := fight(ruleset))
    stretches, found = [Stretch((plan, RULES_OF_THUMB), at, at + 30) for at, plan in enumerate(plans)], []
    for engine in ("numpy", "compiled"):
        with plan_trials([scenario.following(Rehearsal()).game()], [0], -1, engine, 2) as [trials]:
            found.append(np.array(trials.play(stretches).lines))
    assert np.array_equal(*found)
    mixture = tuple(zip(plans[1::4], (50, 30, 20), strict=False))
    agree(scenario.following(Rehearsal((mixture, only(RULES_OF_THUMB)))).game(), fights=100)


@pytest.mark.parametrize("engine", ["numpy", "compiled"])
def test_a_very_long_trial_is_cut_short_as_a_stalemate(engine):
    slow = {"weapon": "Club", "evasion": "Superb", "armor": "Heavy Rigid", "tactics": {"effects": "damage"}}
    game = load({"characters": {"Ann": slow, "Bob": slow}, "max_rounds": 400}).following(Rehearsal()).game()
    lengths = play(game, 1, 0, 40, keep=True).kept.rounds
    with plan_trials([game], [0], 1, engine, 1) as [trials]:
        tried = trials.play([Stretch((RULES_OF_THUMB,) * 2, 0, 40)]).rounds
    assert np.array_equal(tried, np.where(lengths > 200, 400, lengths)) and not np.array_equal(tried, lengths)


def test_a_mixture_is_drawn_in_its_shares_and_its_exact_odds_are_the_weighted_sum():
    written = brawl(1, 1) | {"max_rounds": 6}
    written["characters"]["Guard"]["tactics"] = "sensible"
    scenario, shares = load(written), {"damage": 70, "daze": 30}
    each = {way: exact(scenario.changed({"Guard.tactics.effects": way}).game()).wins[0] for way in shares}
    assert each["damage"] - each["daze"] > 0.05
    mixture = tuple((frozenset({("Guard", "effects", way)}), share) for way, share in shares.items())
    game = scenario.following(Rehearsal((mixture, only(RULES_OF_THUMB)))).game()
    assert exact(game).wins[0] == pytest.approx(mixed := 0.7 * each["damage"] + 0.3 * each["daze"])
    assert play(game, 0, 0, 40_000).wins[0] / 40_000 == pytest.approx(mixed, abs=0.008)
