"""What must hold on any map, tried on seeded random ones with random sheets."""

import random

import numpy as np
import pytest
from both_engines import agree
from random_sheets import character

from worldwalker_sim.engine.batch import Batch
from worldwalker_sim.engine.chance import KeyedDice
from worldwalker_sim.engine.play import play_round
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.worldwalker.rules.maps.floor_plan import BORDER

WIDTH, HEIGHT, MIDDLE = 11, 5, 5
OBJECTIVES = [{}, {"survive": 4}, {"protect": "Ann 1"}, {"defeat": "Eve"}, {"escape": True}]


def scenario(seed, is_divided=False):
    rng = random.Random(seed)
    rows = [rng.choices(".#+o=~_", (16, 2, 1, 1, 1, 1, 3), k=WIDTH) for _ in range(HEIGHT)]
    for row in rows:
        row[MIDDLE] = "#" if is_divided else row[MIDDLE]
    for row in rows[1:4]:
        row[2], row[-3] = "12"
    rows[0][-1] = "X"
    return {
        "characters": {name: character(rng, 10) for name in ("Ann", "Bob", "Eve")},
        "sides": {"A": ["Ann x2"], "B": {"Bob": 2, "Eve": {"arrives": rng.choice([1, 2])}}},
        "map": list(map("".join, rows)),
        "objective": rng.choice(OBJECTIVES),
        "morale": rng.choice(["never", "half down"]),
        "max_rounds": 5,
    }


@pytest.mark.parametrize("seed", range(6))
def test_nobody_is_where_nobody_could_be(seed):
    written = scenario(seed, is_divided := seed % 3 == 0)
    game, signs = load(written).game(), np.array(list(map(list, written["map"])))
    fights = Batch(game.columns, 60, KeyedDice([m.roller for m in game.members], seed, np.arange(60, dtype=np.uint32)))
    game.begin(fights.rows())
    shares = any(ability.entry.name == "Close the Gap" for sheet in game.sheets.roles for ability in sheet.abilities)
    for round_ in range(1, 5):
        play_round(game, fights, round_)
        x, y, able = fights.column("x") - BORDER, fights.column("y") - BORDER, fights.column("out") == 0
        assert min(x.min(), y.min()) >= 0
        assert not np.isin(signs[y, x], ["#", "o"]).any()
        assert ((signs[y, x] == "_") == (fights.column("climbing") > 0))[able].all()
        assert shares or ((x[:, None] == x) & (y[:, None] == y) & able[:, None] & able).sum() == able.sum()
        assert not is_divided or ((x[:2] < MIDDLE).all() and (x[2:] > MIDDLE).all())


@pytest.mark.parametrize("seed", range(2))
def test_the_engines_agree(seed):
    agree(load(scenario(seed)).game(), fights=100)
