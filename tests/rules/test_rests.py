"""Staged days: what each length of rest restores, and what is put right between encounters."""

import pytest
from lineups import hurt, lineup, next_encounter, wound
from staging import DUMMY, Stage


def rested(rest, rules=None, ann=None, **cy):
    return lineup(rest=rest, rules=rules, Ann=ann or {}, Cy={"weapon": "Sling", **cy})


@pytest.mark.parametrize(
    ("track", "lost", "minutes"),
    [
        ("endurance", 2, 10),
        ("endurance", 3, 60),
        ("endurance", 4, 4 * 60),
        ("endurance", 5, 8 * 60),
        ("endurance", 6, 8 * 60),
        ("sanity", 2, 60),
        ("sanity", 3, 4 * 60),
        ("sanity", 4, 24 * 60),
        ("sanity", 5, 7 * 24 * 60),
    ],
)
def test_the_time_that_each_pip_takes(track, lost, minutes):
    after = [next_encounter(rested(f"{rest} minutes").set("Cy", **{track: lost})) for rest in (minutes - 1, minutes)]
    assert [fight.get("Cy", track) for fight in after] == [lost, lost - 1]
    assert [fight.get("Cy", "out") > 0 for fight in after] == [
        (track, lost) in (("endurance", 6), ("sanity", 5)),
        False,
    ]


@pytest.mark.parametrize(("minutes", "lost"), [(69, 2), (70, 1), (79, 1), (80, 0)])
def test_pips_come_back_one_after_another(minutes, lost):
    assert next_encounter(rested(f"{minutes} minutes", **hurt(endurance_lost=3))).get("Cy", "endurance") == lost


@pytest.mark.parametrize(
    ("minutes", "wounds", "points"), [(479, ["Scratch", "Serious"], (0, 0, 0)), (480, ["Serious"], (3, 2, 1))]
)
def test_eight_hours_restore_scratches_and_points_but_no_fudge_points(minutes, wounds, points):
    cy = {"experience": "Fair", "heroism": "Mediocre", "specific_experience": {"melee": 1}}
    fight = rested(f"{minutes} minutes", **cy, **hurt("Scratch", "Serious", fudge_points=2))
    next_encounter(fight.set("Cy", experience=0, hero=0, fudge=0, **{"experience in melee": 0}))
    assert (fight.wounds("Cy"), fight.left("Cy", "fudge")) == (wounds, 0)
    assert tuple(fight.get("Cy", pool) for pool in ("experience", "hero", "experience in melee")) == points


@pytest.mark.parametrize(("minutes", "points"), [(479, 1), (480, 2)])
def test_a_long_rest_brings_a_new_pool_of_teamwork_points(minutes, points):
    fight = rested(f"{minutes} minutes", teamwork="Great")
    assert next_encounter(fight.set("Ann", teamwork=1)).left("Cy", "teamwork") == points


def test_each_new_band_of_foes_rolls_its_own_teamwork():
    day = {"sides": {"Us": ["Ann"]}, "distance": 1, "day": [{"foes": ["Bob"]}, {"foes": ["Eve x2"]}]}
    fight = next_encounter(Stage(day, Ann={"weapon": "Mace", **DUMMY}, Bob=DUMMY, Eve={"teamwork": "Great"}))
    assert fight.left("Eve 1", "teamwork") == 4


def test_a_fight_may_cost_endurance_before_the_rest():
    assert next_encounter(rested("10 minutes", {"fatigue_per_encounter": 2})).get("Cy", "endurance") == 1


@pytest.mark.parametrize(
    "column", ["prone", "knocked", "hindered", "rooted", "dodging", "exposed", "owed", "unloaded 0"]
)
def test_conditions_end_with_the_encounter(column):
    assert next_encounter(rested("1 minute").set("Cy", **{column: 1})).get("Cy", column) == 0


def test_the_fled_come_back_but_the_incapacitated_stay_down():
    assert next_encounter(rested("1 minute").set("Cy", out=5)).get("Cy", "out") == 0
    assert next_encounter(wound(rested("7 days"), "Cy", "Incapacitated")).get("Cy", "out") == 1


def test_the_dead_do_not_recover():
    fight = rested("1 hour", **hurt(endurance_lost=2))
    next_encounter(wound(wound(fight, "Cy", "Near Death"), "Cy", "Near Death"))
    assert (fight.get("Cy", "dead"), fight.get("Cy", "out"), fight.get("Cy", "endurance")) == (1, 1, 2)


def test_a_party_that_the_last_fight_has_spent_loses_the_day():
    fight = lineup(rest="1 minute", rules={"fatigue_per_encounter": 1}, Ann=hurt(endurance_lost=5))
    assert fight.turn("Ann", {"attack": 4, "damage": 8}).end_round().winner not in (None, "Us")


def test_a_day_ends_when_the_party_falls():
    assert lineup(rest="1 hour", Ann={}).turn("Bob", {"attack": 3, "damage": 8}).winner not in (None, "Us")
