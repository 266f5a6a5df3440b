import pytest
from program import BASELINE, brawl, data, refusal, text

import worldwalker_sim as ww
from worldwalker_sim.report.pages.replay import draw


def test_replayed_fights_add_up_to_the_duel():
    told = [data("replay", BASELINE, "--fight", number, "--seed", "2") for number in range(10)]
    duel = data("duel", BASELINE, "--fights", "10", "--seed", "2")
    assert sum(fight["winner"] == "Knight" for fight in told) / 10 == duel["sides"][0]["win"]
    assert sum(fight["rounds"] for fight in told) / 10 == pytest.approx(duel["mean_rounds"])


def test_shortest_median_and_longest():
    duel = data("duel", BASELINE, "--fights", "999")
    found = [data("replay", BASELINE, "--fight", pick, "--fights", "999") for pick in ("Shortest", "median", "longest")]
    lengths = [duel["lengths"][0]["rounds"], duel["median_rounds"], duel["lengths"][-1]["rounds"]]
    assert [fight["rounds"] for fight in found] == lengths
    assert data("replay", BASELINE, "--fight", found[2]["fight"])["rows"] == found[2]["rows"]


def test_the_first_fight_in_which_someone_dies():
    fight = data("replay", BASELINE, "--dies", "knight")
    assert fight["characters"][0]["dead"]
    assert data("duel", BASELINE, "--fights", fight["fight"] + 1)["any_dead"] == 1 / (fight["fight"] + 1)


def test_it_is_told_in_the_games_words():
    shown = text("replay", BASELINE)
    assert all(words in shown for words in ("Round 1", "Knight", "Effect Point", "At the end"))


def test_the_grid_shows_everyone():
    lines = ww.replay(brawl(), grid=True).render().splitlines()
    assert "A Guard 1, B Guard 2, a Bandit 1, b Bandit 2, c Bandit 3" in lines
    field = lines[lines.index("Round 1") + 1 :][:3]
    assert sorted("".join(field).replace(".", "").split()) == list("ABabc")


def test_a_long_field_is_folded_and_shared_squares_are_named():
    board = {"Archer": (0, 0), "Wolf": (100, 1), "Rider": (100, 1)}
    assert draw(board, {"Archer": "A", "Wolf": "a", "Rider": "b"}) == [
        "  A ~ .",
        "  . ~ *",
        "  * a and b share a square",
        "  ~ 99 empty columns",
    ]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--fight", "best"], "shortest, median or longest"),
        (["--fight", "-1"], "from 0"),
        (["--fights", "7"], "--fight N"),
        (["--dies", "Knigt"], "Did you mean 'Knight'"),
        (["--dies", "Knight", "--fight", "3"], "Leave one"),
        (["--dies", "Knight", "--fights", "50", "--set", "Raider.melee=Terrible"], "none of the first 50"),
    ],
)
def test_a_fight_that_cannot_be_found_is_refused(flags, cause):
    assert cause in refusal("replay", BASELINE, *flags)
