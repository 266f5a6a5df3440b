import pytest
from program import BASELINE, REFERENCE, brawl, data, refusal

import worldwalker_sim as ww
from worldwalker_sim.analysis.encounter import WHAT_IF_FIGHTS
from worldwalker_sim.analysis.party_what_ifs import setbacks
from worldwalker_sim.rulesets.loading import load

ONE_LEVEL = REFERENCE / "one-level.yaml"


def test_by_default_every_chance_is_within_one_point():
    result = data("encounter", BASELINE, "--no-what-ifs")
    assert result["what_ifs"] == []
    assert [row["measure"] for row in result["rows"]] == ["win", "any_down", "any_dead", "all_down"]
    assert all(row["chance_high"] - row["chance_low"] <= 0.02 for row in result["rows"])


def test_it_plays_the_same_fights_as_duel():
    fights = WHAT_IF_FIGHTS + 500
    duel, encounter = (data(command, ONE_LEVEL, "--fights", fights) for command in ("duel", "encounter"))
    for field in ("sides", "mean_rounds", "characters"):
        assert encounter[field] == duel[field]


def test_a_what_if_is_the_scenario_with_its_changes():
    scenario = load(brawl())
    result = ww.encounter(scenario, fights=300)
    assert len(result.what_ifs) >= 2
    for row, what_if in zip(result.what_ifs[:-1], [*scenario.game().what_ifs, *setbacks(scenario)], strict=True):
        win = ww.duel(scenario.changed(what_if.changes), fights=300).sides[0]["win"]
        assert (row["what_if"], row["win"]) == (what_if.label, win)
        assert row["change"] == pytest.approx(win - result.sides[0]["win"])
    assert result.all_down <= result.any_down >= result.any_dead


@pytest.mark.parametrize(
    ("changes", "rating"),
    [
        ([], "Deadly"),
        (["overwhelming.defeat=35%"], "Overwhelming"),
        (["deadly.defeat=36%", "deadly.any_dead=36%"], "Hard"),
    ],
)
def test_the_rating_follows_its_thresholds(changes, rating):
    """The Veteran loses 35.6% of these fights."""
    flags = [part for change in changes for part in ("--set", f"deadliness.{change}")]
    assert data("encounter", ONE_LEVEL, "--exact", "--no-what-ifs", *flags)["rating"] == rating


def test_a_rating_in_doubt_says_so():
    result = ww.encounter(ONE_LEVEL, fights=200, what_ifs=False, set="deadliness.overwhelming.defeat=35%")
    assert (result.rating_low, result.rating_high) == ("Deadly", "Overwhelming")
    assert "could also be" in result.findings[0]


def test_an_unknown_rating_is_refused():
    assert "deadly" in refusal("encounter", ONE_LEVEL, "--set", "deadliness.dedly.defeat=10%")


def test_a_day_shows_how_far_the_party_gets():
    day = {**brawl(), "sides": {"Party": ["Guard x2"]}, "day": [{"foes": ["Bandit"]}, {"foes": ["Bandit x3"]}]}
    result = ww.encounter(day, fights=300, what_ifs=False)
    first, second = result.day
    assert 1 == first["reached"] >= first["won"] == second["reached"] > second["won"] == result.sides[0]["win"]


def test_survival_starts_whole_and_ends_at_the_chance_of_standing():
    result = ww.encounter(brawl(), fights=500, what_ifs=False)
    for line, guard in zip(result.page.chart.charts[0].series, result.characters, strict=False):
        assert line.values[0] == 1
        assert line.values[-1] == pytest.approx(1 - guard["down"], abs=0.011)
