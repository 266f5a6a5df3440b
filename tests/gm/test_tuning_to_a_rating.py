import pytest

import worldwalker_sim as ww

FIGHT = {
    "ruleset": "gods-and-monsters",
    "characters": {
        "Hero": {"attack": 3, "defense": 3, "damage": "d8+1", "survival": 14, "fortitude": 10},
        "Thug": {"attack": 0, "defense": 1, "damage": "d4", "survival": 4},
    },
    "sides": {"Party": ["Hero"], "Foes": ["Thug x2"]},
    "rehearse": "no",
    "distance": 1,
}
RUN = {"fights": 4_000, "workers": 1, "engine": "numpy"}
GRID = {"Thug.count": "1..4", "Thug.attack": "-4..4 step 2"}


@pytest.fixture(scope="module")
def every_cell():
    return ww.sweep(FIGHT, GRID, **RUN).to_dict()["rows"]


def steps(row):
    return abs(row["Thug.count"] - 2) + abs(row["Thug.attack"]) / 2


@pytest.mark.parametrize("target", ["Trivial", "Moderate", "Hard", "Deadly", "Overwhelming"])
def test_no_smaller_change_in_the_whole_grid_has_the_rating(every_cell, target):
    found = ww.tune(FIGHT, GRID, target=target, **RUN)
    again = ww.encounter(FIGHT, set=found.changes, what_ifs=False, **RUN)
    assert (found.outcome, found.rating, again.rating) == ("met", target, target)
    least = min(steps(row) for row in every_cell if row["rating"] == target)
    assert steps({"Thug.count": 2, "Thug.attack": 0} | found.changes) == least or "edge" in found.findings[1]
    assert len(found.rows) < len(every_cell)


def test_a_sweeps_rating_is_that_of_encounter(every_cell):
    [row] = [row for row in every_cell if not steps(row)]
    assert row["rating"] == ww.encounter(FIGHT, what_ifs=False, **RUN).rating


def test_a_rating_that_the_steps_pass_over_is_between(every_cell):
    assert "Easy" not in {row["rating"] for row in every_cell}
    assert ww.tune(FIGHT, GRID, target="Easy", **RUN).outcome == "between"


def test_changes_that_cannot_be_played_are_reported():
    cramped = {"sides": {"Party": ["Guard"], "Foes": ["Giant Rat"]}, "map": "1.2\n", "everyone": {"tactics": "plain"}}
    found = ww.tune(cramped, "Giant Rat.count=1..3", target="Hard", **RUN | {"fights": 20})
    assert "2 changes could not be played" in found.warnings[0] and "starting squares" in found.warnings[0]


def test_a_rating_out_of_reach_gives_the_nearest():
    found = ww.tune(FIGHT, {"Thug.survival": "2..5"}, target="overwhelming", **RUN)
    assert (found.outcome, found.changes) == ("out of reach", {"Thug.survival": 5})


def test_a_level_that_is_left_unstated_counts_from_its_default():
    duel = {"ruleset": "terra-incognita", "characters": {"Ann": {"melee": "Superb"}, "Bob": {}}, "rehearse": "no"}
    rows = ww.tune(duel, "Bob.melee=Great..Superb", target="Overwhelming", **RUN).to_dict()["rows"]
    assert [(row["Bob.melee"], row["steps"]) for row in rows] == [("Fair", 0), ("Great", 2), ("Superb", 3)]


@pytest.mark.parametrize(
    ("flags", "said"),
    [({"target": "Hrad"}, "Hard"), ({"target": "Hard", "measure": "any_dead"}, "--measure"), ({}, "give a rating")],
)
def test_what_a_rating_cannot_go_with_is_refused(flags, said):
    with pytest.raises(ww.Refusal, match=said):
        ww.tune(FIGHT, GRID, **flags)
