"""Whole fights: against independent answers, and for what must hold of any fight."""

import json
import random
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from terra_stage import scenario

from worldwalker_sim.engine.batch import STALEMATE
from worldwalker_sim.engine.exact import exact
from worldwalker_sim.engine.play import narrate, play
from worldwalker_sim.rulesets.loading import examples, load

REFERENCE = Path(__file__).parent.parent / "reference"
FOUR_DF = Counter(map(sum, product((-1, 0, 1), repeat=4)))


def assert_near(count, fights, chance):
    assert abs(count / fights - chance) <= 4 * abs(chance * (1 - chance) / fights) ** 0.5 + 1e-9


def test_the_reference_duel():
    expected = json.loads((REFERENCE / "expected.json").read_text())["terra-incognita"]
    game = load(REFERENCE / "terra-incognita.yaml").game()
    solved, played = exact(game), play(game, 0, 0, 200_000)
    assert solved.wins == pytest.approx(list(expected["win"].values()), abs=1e-6)
    assert solved.mean_rounds == pytest.approx(expected["mean_rounds"], abs=1e-5)
    assert_near(played.wins[0], played.fights, expected["win"]["Explorer"])


def shot_at(boxes, skill, odf, armor):
    """The chances of a track (Scratches, Hurts, Very Hurts; None when out) after one shot at Average."""
    after = defaultdict(float)
    for face, ways in FOUR_DF.items():
        margin, marks = skill + face, list(boxes)
        damage = margin + odf - (0 if margin >= 4 else armor)
        level = sum(damage >= least for least in (2, 3, 5, 7)) - 1 + (margin >= 4 and not armor)
        if margin >= 0 and level >= 0:
            while level < 3 and marks[level] == (3, 2, 2)[level]:
                level += 1
            if level < 3:
                marks[level] += 1
            else:
                marks = None
        after[marks and tuple(marks)] += ways / 81
    return after


def test_a_gunfight_against_a_solver_written_apart():
    def penalty(boxes):
        return -2 if boxes[2] else -1 if boxes[1] else 0

    going, ends = {((0, 0, 0), (0, 0, 0)): 1.0}, defaultdict(float)
    for round_ in range(1, 13):
        # The Colt holds 7 and the Luger 8, so each spends one round reloading.
        after = defaultdict(float)
        for (a, b), chance in going.items():
            on_a = {a: 1} if round_ == 9 else shot_at(a, 0 + penalty(b), 3, 0)
            on_b = {b: 1} if round_ == 8 else shot_at(b, -1 + penalty(a), 4, 2)
            for (new_a, p), (new_b, q) in product(on_a.items(), on_b.items()):
                if new_a and new_b:
                    after[new_a, new_b] += chance * p * q
                else:
                    ends[bool(new_a), bool(new_b)] += chance * p * q
        going = after
    cast = {
        "A": {"ranged": "Mediocre", "weapon": "Colt"},
        "B": {"ranged": "Fair", "weapon": "Luger", "armor": "Flak Vest"},
    }
    solved = exact(scenario(cast, distance=20, max_rounds=12).game())
    assert solved.wins == pytest.approx([ends[True, False], ends[False, True]])
    assert solved.measure("draw") == pytest.approx(ends[False, False])


def anyone(luck):
    levels = ["Mediocre", "Fair", "Good", "Great"]
    weapons = ["Knife", "Spear", "Saber", "Webley", "MP40", "K98k", "Hand Grenade", "Rifle Grenade"]
    return {
        **{trait: luck.choice(levels) for trait in ("melee", "ranged", "throwing", "strength", "vigor")},
        "weapon": luck.choice(weapons),
        "ammo": luck.choice([0, 4, 40]),
        "armor": luck.choice([[], ["Leather"], ["Flak Vest", "Steel Helmet"]]),
        "shield": luck.choice(["none", "none", "large"]),
        "fudge_points": luck.choice([0, 0, 1, 3]),
        "start": {"unaware": luck.random() < 0.2},
        "tactics": {
            "based_on": luck.choice(["plain", "sensible"]),
            "target": luck.choice(["nearest", "random", "most wounded", "most dangerous", "focus fire"]),
            "aim": luck.choice(["best", 0, 1]),
        },
    }


def any_rules(luck):
    choices = {
        "melee_pacing": ["simultaneous", "simultaneous", "alternating"],
        "wound_track": ["alternative", "standard"],
        "catastrophic_miss": ["no effect", "lose action"],
        "busy_defender": ["defends", "exposed"],
        **{switch: [False, False, True] for switch in ("selective_fire", "grazing", "damage_die", "weapon_size")},
    }
    return {name: luck.choice(values) for name, values in choices.items()}


@pytest.mark.parametrize("seed", range(10))
def test_any_fight_goes_the_same_alone_and_in_any_batch(seed):
    luck = random.Random(seed)
    cast = {name: anyone(luck) for name in "ABCDE"}
    sides = {"Us": ["A", "B x2"], "Them": ["C", f"D x{luck.choice([1, 7])}"]} | ({"Others": ["E"]} if seed % 3 else {})
    game = scenario(cast, sides=sides, distance=luck.choice([1, 8, 40]), rules=any_rules(luck), max_rounds=15).game()
    whole, pieces = play(game, seed, 0, 120, keep=True), play(game, seed, 0, 120, keep=True, batch=64)
    assert np.array_equal(whole.harm, pieces.harm)
    for number in range(2):
        story = narrate(game, seed, number)
        assert story.result == whole.kept.result[number]
        assert story.round == whole.kept.rounds[number] or story.result == STALEMATE
    pools = [game.setup.fighters[index].fudge_points * 120 for index in range(len(game.members))]
    assert (whole.counts.get(("spent", "Fudge Points"), np.zeros(1)) <= pools).all()


@pytest.mark.parametrize("seed", range(8))
def test_exact_odds_match_the_simulation(seed):
    luck = random.Random(100 + seed)
    cast = {"A": anyone(luck), "B": anyone(luck)}
    game = scenario(cast, distance=luck.choice([1, 15]), rules=any_rules(luck), max_rounds=5).game()
    solved, played = exact(game), play(game, seed, 0, 20_000)
    for measure in ("win", "draw", "stalemate", "any_dead"):
        assert_near(played.measure(measure), played.fights, solved.measure(measure))


@pytest.mark.parametrize("pacing", ["simultaneous", "alternating"])
@pytest.mark.parametrize("tactics", ["plain", "sensible"])
def test_mirrored_teams_are_even(pacing, tactics):
    team = {"Blade": {"weapon": "Saber", "fudge_points": 1}, "Gun": {"weapon": "Webley", "ranged": "Mediocre"}}
    cast = {f"{side} {name}": sheet | {"tactics": tactics} for side in ("Red", "Blue") for name, sheet in team.items()}
    sides = {side: [f"{side} Blade x2", f"{side} Gun"] for side in ("Red", "Blue")}
    tally = play(scenario(cast, sides=sides, distance=10, rules={"melee_pacing": pacing}).game(), 1, 0, 10_000)
    assert tally.measure("stalemate") == 0
    assert_near(tally.wins[0], tally.wins.sum(), 0.5)


@pytest.mark.parametrize("name", ["Cultist", "Swashbuckler", "Gunslinger", "Stormtrooper"])
def test_sensible_does_better_than_plain(name):
    cast = {"Wise": {"based_on": name, "tactics": "sensible"}, "Simple": {"based_on": name}}
    cast = {who: sheet | {"fudge_points": 1} for who, sheet in cast.items()}
    wins = play(scenario(cast, distance=30).game(), 0, 0, 4_000).wins
    assert wins[0] > 1.2 * wins[1]


def test_the_most_extreme_numbers_do_not_wrap():
    best = dict.fromkeys(("melee", "strength", "vigor"), "Superb+3") | {"scale": 20, "weapon": {"odf": 30}}
    worst = dict.fromkeys(("melee", "strength", "vigor"), "Terrible-3") | {"scale": -10, "bad_footing": 2}
    cast = {"Titan": best | {"shield": "large"}, "Gnat": worst | {"tactics": {"called": "eye"}}}
    tally = play(scenario(cast, sides={"Us": ["Titan"], "Them": ["Gnat x8"]}, distance=1_000).game(), 0, 0, 200)
    assert (tally.wins[0], tally.harm[0, 0]) == (200, 200)


@pytest.mark.parametrize("name", [name for name in examples() if name.startswith("terra-incognita")])
def test_each_example_can_go_either_way(name):
    tally = play(load(name).game(), 0, 0, 1_000)
    assert tally.wins.min() > 20
    assert tally.measure("stalemate") == 0
