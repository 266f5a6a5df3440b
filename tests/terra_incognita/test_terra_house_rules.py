"""The house rules that make the game plain Fudge."""

from collections import Counter
from functools import cache
from itertools import product

import pytest
from terra_stage import Stage, scenario

import worldwalker_sim as ww
from worldwalker_sim.engine.exact import exact
from worldwalker_sim.engine.play import play
from worldwalker_sim.errors import Refusal

SABER = {"weapon": "Saber"}


def first_wins(dice, criticals, penalties, thresholds, skills=(1, 0), odf=3):
    """Two unarmored fighters on the track 3/1/1/1/1, worked out without the engine."""
    faces = Counter(map(sum, product((-1, 0, 1), repeat=dice)))

    def hit(track, margin):
        level = sum(margin + odf >= least for least in thresholds) - 1 + (criticals and margin >= 4)
        if level < 0:
            return track
        free = next((at for at in range(level, 3) if track[at] < (3, 1, 1)[at]), None)
        return None if free is None else tuple(count + (at == free) for at, count in enumerate(track))

    @cache
    def chance(mine, theirs):
        if mine is None or theirs is None:
            return theirs is None
        ours, foes = (
            skill - penalties * max(2 * track[2], track[1]) for skill, track in zip(skills, (mine, theirs), strict=True)
        )
        after = Counter()
        for (a, ways), (b, more) in product(faces.items(), repeat=2):
            lead = ours + a - foes - b
            if lead and max(ours + a, foes + b) >= -2:
                after[(mine, hit(theirs, lead)) if lead > 0 else (hit(mine, -lead), theirs)] += ways * more
        del after[mine, theirs]
        return sum(ways * chance(*tracks) for tracks, ways in after.items()) / after.total()

    return chance((0, 0, 0), (0, 0, 0))


@pytest.mark.parametrize(
    ("dice", "criticals", "penalties", "thresholds"),
    [
        (3, True, True, (1, 3, 5, 7, 9)),
        (4, False, True, (2, 5, 7, 9, 11)),
        (4, True, False, (1, 3, 5, 7, 9)),
        (5, True, True, (5, 6, 8, 10, 12)),
        (3, False, False, (1, 4, 6, 8, 10)),
    ],
)
def test_simulated_and_exact_odds_agree_with_a_separate_solver(dice, criticals, penalties, thresholds):
    rules = {"fudge_dice": dice, "criticals": criticals, "wound_penalties": penalties, "wound_thresholds": thresholds}
    game = scenario({"A": {"melee": "Good", **SABER}, "B": SABER}, rules=rules | {"wound_track": "standard"}).game()
    expected = first_wins(dice, criticals, penalties, thresholds)
    assert exact(game).wins[0] == pytest.approx(expected, abs=1e-9)
    assert play(game, 0, 0, 40_000).wins[0] / 40_000 == pytest.approx(expected, abs=0.008)


def test_without_criticals_armor_counts_and_no_point_buys_one():
    cast = {
        "A": {**SABER, "fudge_points": 3, "tactics": {"based_on": "plain", "spend": "criticals"}},
        "B": {"armor": "Flak Vest"},
    }
    # Won by 4, with ODF 3 against DDF 2: 5 is Very Hurt, and 7 without the vest Incapacitated.
    assert Stage(cast).round({"A melee": 4}).harm("B") == "Incapacitated"
    assert Stage(cast, rules={"criticals": "no"}).round({"A melee": 4}).harm("B") == "Very Hurt"
    assert Stage(cast, rules={"criticals": "no"}).round({"A melee": 3}).state("A", "points") == 3


@pytest.mark.parametrize(
    "written",
    [
        "2/4/6/8/10",
        "2, 4, 6, 8, 10",
        ["2-3", "4-5", "6–7", "8-9", "10+"],
        {"hurt": 4, "Very Hurt": 6, "incapacitated": 8, "near_death": 10},
    ],
)
def test_thresholds_as_people_write_them(written):
    game = scenario({"A": {}, "B": {}}, rules={"wound_thresholds": written}).game()
    assert game.house_rules == {"wound_thresholds": "2/4/6/8/10"}


@pytest.mark.parametrize(
    ("written", "words"), [([1, 3, 5], "five wounds"), ({"Hurt": 6}, "must rise"), ([0, 1, 2, 3, 4], "from 1")]
)
def test_bad_thresholds(written, words):
    with pytest.raises(Refusal, match=words):
        scenario({"A": {}, "B": {}}, rules={"wound_thresholds": written})


def test_odds_and_tables_roll_the_same_dice():
    house = {"ruleset": "terra-incognita", "set": {"fudge_dice": 3, "criticals": "no"}}
    # 3dF is 1, 3, 6, 7, 6, 3, 1 in 27.
    assert list(27 * ww.odds("Fair", **house).rows["exactly"]) == pytest.approx([1, 3, 6, 7, 6, 3, 1])
    assert "Critical" not in ww.odds("Superb vs Average", **house).render("table")
    shots = ww.table("shots", **house).rows.set_index(["attack", "range"])
    assert shots["hit"]["Fair", "normal"] == pytest.approx(17 / 27)
    assert shots["critical"].max() == 0
