"""Whole fights: against the reference, a second solver and exact odds, and over random rosters."""

import random
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
from gods_stage import block, scenario

from worldwalker_sim.engine.exact import exact
from worldwalker_sim.engine.play import narrate, play
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.rulesets.gods_and_monsters.model import tables
from worldwalker_sim.rulesets.gods_and_monsters.model.tactics import TARGETS
from worldwalker_sim.rulesets.gods_and_monsters.reading import forms
from worldwalker_sim.rulesets.loading import load

ROOT = Path(__file__).parents[2]
REFERENCE = {
    "Warrior": block(attack=4, defense=4, damage="d8+4", survival=7, verve=7, fortitude=10, endurance=18),
    "Orc": block(attack=2, defense=3, damage="d8", survival=11, fortitude=5, endurance=15),
}


def close(counts, fights, chances):
    chances = np.asarray(chances).clip(0, 1)
    return (abs(counts / fights - chances) <= 4.5 * np.sqrt(chances * (1 - chances) / fights) + 2 / fights).all()


def test_the_reference_duel():
    game = scenario(REFERENCE).game()
    odds, tally = exact(game), play(game, 0, 0, 200_000)
    assert [*odds.wins, odds.measure("draw")] == pytest.approx([0.922571, 0.042941, 0.034488], abs=1e-6)
    assert close(tally.wins, tally.fights, [0.922571, 0.042941])


def after_a_blow(need, faces, health, fortitude):
    """Health below 0 is injuries, and None is unconscious."""
    hit = min(max(need, 0), 20) / 20
    outcomes = defaultdict(float, {health: 1 - hit})
    for left in (health - damage for damage in faces):
        stays_up = 1 if left >= 0 else max(fortitude + left, 0) / 20
        outcomes[left] += hit / len(faces) * stays_up
        outcomes[None] += hit / len(faces) * (1 - stays_up)
    return [(left, chance) for left, chance in outcomes.items() if chance]


def test_against_a_solver_that_shares_no_code():
    cast = {
        "A": block(attack=1, defense=2, damage="d4+1", survival=4, verve=2, fortitude=7, endurance=20),
        "B": block(attack=3, damage="d6-1", survival=7, fortitude=4, endurance=20),
    }
    states, ends = {(6, 7): 1.0}, defaultdict(float)
    for _ in range(60):
        states, before = defaultdict(float), states
        for (a, b), chance in before.items():
            for new_b, first in after_a_blow(12 + min(a, 0), [2, 3, 4, 5], b, 4):
                for new_a, second in after_a_blow(12 + min(b, 0), [1, 1, 2, 3, 4, 5], a, 7):
                    over = None in (new_a, new_b)
                    key = (new_a is None, new_b is None) if over else (new_a, new_b)
                    (ends if over else states)[key] += chance * first * second
    assert list(exact(scenario(cast).game()).wins) == pytest.approx([ends[False, True], ends[True, False]])


SMALL = {"survival": 3, "damage": "d3", "fortitude": 4}
GALLANT = SMALL | {"archetype": "Warrior", "level": 2, "attack": 2, "verve": 0, "mojo": 2}


@pytest.mark.parametrize(
    ("hero", "keys"),
    [
        (block({"based_on": "sensible"}, **GALLANT, surprise="roll"), {}),
        (block({"maneuver": "immobilize"}, **SMALL), {"rules": {"injury_rolls": "once a hit"}}),
        (block({"maneuver": "knockout", "quickdraw": True}, **SMALL, covering=True, drawn=False), {}),
        (block(survival="d4", fortitude=4, weapon="Dart", shots=2, sidearm="Knife"), {"distance": 30}),
        (block(survival=1, fortitude=1, damage=1, range=20), {"sides": {"A": ["Hero", "Pal"], "B": ["Foe"]}}),
    ],
)
def test_simulation_agrees_with_enumeration(hero, keys):
    pal = {"Pal": block(survival=1, fortitude=1, damage=1)} if "sides" in keys else {}
    game = scenario({"Hero": hero, "Foe": block(**SMALL), **pal}, **keys).game()
    odds, tally = exact(game), play(game, 1, 0, 20_000)
    assert close(tally.wins, tally.fights, odds.wins)
    assert close(tally.harm, tally.fights, odds.harm)


def anyone(rng):
    weapon, piece = rng.choice(list(data_file("gods-and-monsters", "gear")["weapons"].items()))
    missile = piece.get("use", "close") != "close"
    flags = {key: rng.random() < 0.15 for key in ("covering", "unseen")} | {"drawn": rng.random() < 0.7}
    tactics = {key: rng.random() < 0.5 for key in ("finish_off", "fire_into_melee", "quickdraw", "switch_weapons")}
    return {
        "archetype": rng.choice(["Warrior", *tables.ARCHETYPES]),
        "level": rng.randint(1, 8),
        "size": rng.choice(tables.SIZES[2:6]),
        **{ability: rng.randint(6, 18) for ability in tables.ABILITIES},
        "weapon": weapon,
        **({"shots": rng.randint(1, 6), "sidearm": rng.choice(["none", "Mace"])} if missile else {}),
        "surprise": rng.choice(forms.SURPRISES),
        "cover": rng.choice(tables.COVERS),
        "mojo": rng.randint(0, 5),
        **flags,
        "tactics": tactics | {"target": rng.choice(TARGETS), "maneuver": rng.choice(forms.MANEUVERS)},
    }


@pytest.mark.parametrize("seed", range(6))
def test_a_fight_alone_is_the_same_as_in_a_batch(seed):
    rng = random.Random(seed)
    sides = {"One": ["A", f"B x{rng.randint(1, 2)}"], "Two": ["C x2", "D"]} | (
        {"Three": ["E"]} if seed % 3 == 0 else {}
    )
    rules = {rule: rng.choice(forms.RULES.readings(rule)) for rule in ("injury_rolls", "death_threshold", "verve")}
    cast = {name: anyone(rng) for name in "ABCDE"}
    game = scenario(cast, sides=sides, rules=rules, distance=rng.choice([1, 12, 40]), max_rounds=25).game()
    tally = play(game, seed, 0, 60, keep=True)
    assert [narrate(game, seed, number).result for number in range(3)] == list(tally.kept.result[:3])
    for member, sheet in enumerate(game.setup.sheets):
        assert tally.counts.get(("spent", "mojo"), [0] * 9)[member] <= 60 * sheet.mojo


def test_mirrored_teams_are_even():
    band = ["Sellsword", "Poacher", "Wrestler"]
    cast = {"Wrestler": {"based_on": "Hermit", "tactics": {"maneuver": "immobilize"}}}
    tally = play(scenario(cast, sides={"A": band, "B": band[::-1]}, distance=25, max_rounds=60).game(), 0, 0, 4_000)
    assert abs(tally.wins[0] - tally.wins[1]) < 4 * np.sqrt(tally.wins.sum())
    assert tally.measure("stalemate") < 80


def test_the_largest_numbers_do_not_wrap():
    giant = block(attack=40, attack_bonus=40, damage="d8+991", damage_bonus=999, attacks=10, defense=40, level=30)
    mouse = block(attack=-20, attack_bonus=-20, defense=-20, survival=999, verve=999, endurance=40, fortitude=40)
    game = scenario({"Giant": giant, "Mouse": mouse}, sides={"A": ["Giant x20"], "B": ["Mouse"]}).game()
    tally = play(game, 0, 0, 50)
    assert (tally.wins[0], tally.mean_rounds, tally.harm[20, game.harm_levels.index("Dead")]) == (50, 1, 50)


@pytest.mark.parametrize(("name", "foe"), [("Sellsword", "Yeti"), ("Toromeen", "Orc"), ("Poacher", "Orc")])
def test_sensible_is_no_worse_than_plain(name, foe):
    start = load([name, foe], ruleset="gods-and-monsters")
    plain, sensible = (
        play(start.changed({f"{name}.tactics": way}).game(), 0, 0, 5_000) for way in ("plain", "sensible")
    )
    assert sensible.wins[0] >= plain.wins[0] + 100 * (name != "Poacher")


@pytest.mark.parametrize("path", sorted(ROOT.glob("scenarios/gods-and-monsters-*.yaml")), ids=lambda path: path.stem)
def test_the_examples_are_contests(path):
    tally = play(load(path).game(), 0, 0, 1_000)
    assert 100 < tally.wins[0] < 950
    assert tally.measure("stalemate") == 0


def test_focus_fire_does_not_waste_a_crowd_on_one_foe():
    cast = {"Dullard": {"based_on": "Orc", "tactics": "plain"}}
    tally = play(scenario(cast, sides={"Sensible": ["Orc x16"], "Plain": ["Dullard x16"]}).game(), 0, 0, 400)
    assert tally.wins[0] > 1.5 * tally.wins[1]
