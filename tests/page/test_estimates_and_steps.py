"""The two answers that the API has for the page's sake."""

import pytest

import worldwalker_sim as ww

FIGHT = {
    "characters": {"Ann": {"melee": "Good", "weapon": "Saber"}},
    "ruleset": "terra-incognita",
    "sides": {"Party": ["Ann"], "Foes": ["Thug x2"]},
}


def test_rough_estimates_say_so_and_the_last_is_the_commands(brief_rehearsals):
    found = list(ww.estimates(FIGHT, workers=1))
    assert [each.is_rough for each in found] == [True, True, False, False]
    assert ["rough" in " ".join(each.result.warnings) for each in found] == [True, True, False, False]
    assert found[-1].result.to_dict() == ww.encounter(FIGHT, workers=1).to_dict()
    assert found[-2].result["rows"] == found[-1].result["rows"]

    edit = {"Ann.melee": "Poor"}
    *_, last = ww.estimates(FIGHT, after=found[-1], set=edit, workers=1)
    assert last.result["rows"] == ww.encounter(FIGHT, set=edit, what_ifs=False, workers=1)["rows"]


@pytest.mark.parametrize("name", ["escort", "three-fight-day", "terra-incognita-temple", "gods-and-monsters-ambush"])
def test_steps_tell_the_same_fight_and_end_as_it_ends(name):
    plain, stepped = (ww.replay(name, steps=steps, set={"rehearse": "no"}) for steps in (False, True))
    steps = stepped["steps"]
    assert [line for step in steps for line in step["lines"]] == [row["text"] for row in plain["rows"]]
    ends = {each["name"]: (each["wounds"], each["fate"]) for each in plain["characters"]}
    assert all(ends[each["name"]] == (each["wounds"], each["fate"]) for each in steps[-1]["characters"])
    assert len(steps) > 2 * plain["rounds"]


def test_a_figure_stands_where_its_step_says_that_it_went():
    moves = 0
    for step in ww.replay("doorway", steps=True, set={"rehearse": "no"})["steps"]:
        for each in step["characters"]:
            went = [line for line in step["lines"] if line.strip().startswith(each["name"]) and ", to (" in line]
            if went and each["square"]:
                moves += 1
                assert went[-1].endswith("to ({}, {})".format(*each["square"]))
    assert moves > 5
