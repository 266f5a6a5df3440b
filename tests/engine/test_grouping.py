"""A fight played as one line-up among several goes exactly as it does alone."""

import random

import numpy as np
import pytest
from random_sheets import ENTRIES, character

from worldwalker_sim.engine.batch import LINEUP, Batch, Column
from worldwalker_sim.engine.grouping import GroupKey, group_key, grouped, play_together
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.rulesets.loading import load

DICE = 7, 20, 120


def group_sizes(scenarios):
    """Play them grouped and alone, and check that no fight differs."""
    games = [load(scenario).game() for scenario in scenarios]
    groups = grouped({game: group_key(game, *DICE) for game in games}, workers=1)
    for group in groups:
        for game, together in zip(group, play_together(group, *DICE), strict=True):
            np.testing.assert_equal(vars(together), vars(play_together([game], *DICE)[0]))
    return [len(group) for group in groups]


def duel(ann, bob=None, **top):
    characters = {"Ann": {"weapon": "Sword", **ann}, "Bob": {"weapon": "Mace", **(bob or {})}}
    return {"characters": characters, "max_rounds": 6, **top}


@pytest.mark.parametrize(
    ("seed", "count", "top"),
    [
        (0, 1, {"distance": 1}),
        (1, 1, {"distance": 12}),
        (2, 2, {"distance": 4, "surprised": "B"}),
        (3, 1, {"day": [{}, {"rest": "8 hours"}], "distance": 6}),
        (4, 2, {"day": [{}, {"rest": "1 hour"}], "distance": 70}),
    ],
)
def test_random_sheets(seed, count, top):
    rng, scenarios = random.Random(seed), []
    entries = [entry for entry in ENTRIES if entry.name not in ("Mimic", "Animal Companion")]
    # Team fights share a group only if their names sort alike.
    for first in ("Ann", "Zoe" if count == 1 and "day" not in top else "Abe") * 3:
        characters = {name: character(rng, 6, entries) | {"teamwork": "Good"} for name in (first, "Bob")}
        sides = {"A": [f"{first} x{count}"], "B": [f"Bob x{count}"]}
        scenarios.append({"characters": characters, "sides": sides, "max_rounds": 5, **top})
    assert group_sizes(scenarios) == [6]


def test_starts_and_ties_in_initiative_are_each_line_ups_own():
    sheets = [{}, {"initiative": "Good"}, {"experience": "Good"}, {"start": {"wounds": ["Critical"]}}]
    assert group_sizes([duel(sheet) for sheet in [*sheets, {"start": {"fudge_points": 2}, "shield": "Light"}]]) == [5]


def test_line_ups_may_have_more_items_between_them_than_a_byte_can_count():
    designs = Table([100 * item + lineup for item in range(10) for lineup in range(40)], 40)
    rows = Batch({LINEUP: Column([0])}, 3, None).rows()
    rows.set(LINEUP, np.array([0, 17, 39], np.int8))
    assert rows.who(np.array([1, 9, 4], np.int8)).of(designs).tolist() == [100, 917, 439]
    assert rows.who(7).of(designs).tolist() == [700, 717, 739]


def sneaking(ann, cy):
    scenario = duel({"stealth": ann}, sides={"Us": ["Ann", "Cy"], "Them": ["Bob"]}, surprised="Bob", surprise_roll=True)
    scenario["characters"]["Cy"] = {"weapon": "Sword", "stealth": cy}
    return scenario


def test_stealth_and_a_named_target_are_each_line_ups_own():
    assert group_sizes([sneaking("Poor", "Good"), sneaking("Superb", "Fair")]) == [2]
    hunts = [sneaking("Poor", "Good") for _ in range(2)]
    for scenario, prey in zip(hunts, ("Ann", "Cy"), strict=True):
        scenario["characters"]["Bob"]["tactics"] = {"target": prey}
    assert group_sizes(hunts) == [2]


def jinx(lasts):
    marks = {"jinxed": {"lasts": lasts, "rules": [{"modifies": "attack", "by": "-2"}]}}
    rules = [{"on": "hitting", "do": [{"mark": {"name": "jinxed", "to": "foe"}}]}]
    return duel({"abilities": ["Jinx"]}, abilities={"Jinx": {"marks": marks, "rules": rules}})


@pytest.mark.parametrize(
    "scenarios",
    [
        [duel({}), duel({}, distance=9)],
        [duel({}), duel({}, rules={"reactions": "saved"})],
        [duel({}), duel({"abilities": ["Mimic"], "heroism": "Great"})],
        [jinx("encounter"), jinx("its next turn")],
    ],
    ids=["distance", "house rule", "mimic", "two versions of a mark"],
)
def test_what_is_taken_from_the_first_line_up_keeps_runs_apart(scenarios):
    assert group_sizes(scenarios) == [1, 1]


def test_groups_keep_to_their_room_and_leave_no_worker_idle():
    runs = {**dict.fromkeys(range(10), GroupKey(4, "alike")), "odd": GroupKey(), "other": GroupKey()}
    assert grouped(runs, workers=1) == [[6, 7, 8, 9], [0, 1, 2], [3, 4, 5], ["odd"], ["other"]]
    assert max(map(len, grouped(runs, workers=6))) == 2
