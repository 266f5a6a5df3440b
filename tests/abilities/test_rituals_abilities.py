"""Staged fights for the rituals, which are taken as cast beforehand."""

import pytest
from entries import fires, holds_back
from item_places import place
from lineups import MISS, having, hurt, lineup, next_encounter, wound

from worldwalker_sim.rulesets.worldwalker.rules import state

ACCESS, SALTS = "Access Collective Unconsciousness", "Resurrection via Reduction to Essential Salts"


def under(name, **sheet):
    return having(name, "rituals", **sheet)


def kill(fight, name):
    return wound(wound(fight, name, "Near Death"), name, "Near Death")


@fires(ACCESS)
def test_the_collective_adds_four_to_social_rolls_for_a_pip():
    ann = under(ACCESS, abilities=["Demand Surrender"], tactics={"use": {"Demand Surrender": "always"}})
    fight = lineup(Ann=ann, Bob=hurt("Serious")).turn("Ann", {"persuasion": -3})
    assert (fight.winner, fight.get("Ann", "sanity")) == ("Us", 1)


@holds_back(ACCESS)
def test_the_collective_does_not_help_an_attack():
    assert lineup(Ann=under(ACCESS)).turn("Ann").wounds("Bob") == ["Light"]


@fires("Bubble of Protection")
def test_the_bubble_outlasts_a_miss_and_stops_a_hit():
    assert lineup(Ann=under("Bubble of Protection")).turn("Bob", MISS).turn("Bob", {"attack": 4}).wounds("Ann") == []


@holds_back("Bubble of Protection")
def test_the_second_hit_lands():
    assert lineup(Ann=under("Bubble of Protection")).turn("Bob").turn("Bob").wounds("Ann") == ["Light"]


@fires("Buff!")
def test_the_fudge_point_makes_a_wound_two_steps_lighter():
    assert lineup(Ann=under("Buff!")).turn("Bob", {"attack": 1, "damage": 8}).wounds("Ann") == ["Serious"]


@holds_back("Buff!")
def test_the_point_does_not_come_back():
    fight = lineup(rest="8 hours", Ann=under("Buff!")).turn("Bob", {"damage": 7})
    assert next_encounter(fight).left("Ann", "fudge") == 0


def burning(x, rounds):
    fight = lineup(Ann=under("Hellish Conflagration", at=(x, 0)), Bob={"ddf": 20})
    for _ in range(rounds):
        fight.end_round()
    return fight


@fires("Hellish Conflagration")
def test_the_radiance_fills_the_lowest_box_each_round():
    fight = burning(-19, 4)
    assert fight.wounds("Bob") == fight.wounds("Ann") == ["Scratch", "Scratch", "Scratch", "Light"]


@holds_back("Hellish Conflagration")
def test_twenty_one_squares_away_is_safe_and_wins():
    fight = burning(-20, 7)
    assert (fight.wounds("Ann"), fight.winner) == ([], "Us")


RAISED = [("Hero's Light", "heroism", "hero"), ("Voice of Experience", "experience", "experience")]


@fires("Hero's Light", "Voice of Experience")
@pytest.mark.parametrize(("name", "trait", "pool"), RAISED)
def test_the_trait_becomes_great(name, trait, pool):
    assert lineup(Ann=under(name, **{trait: "Poor"})).left("Ann", pool) == 5


@holds_back("Hero's Light", "Voice of Experience")
@pytest.mark.parametrize(("name", "trait", "pool"), RAISED)
def test_a_better_trait_is_left_alone(name, trait, pool):
    assert lineup(Ann=under(name, **{trait: "Legendary"})).left("Ann", pool) == 7


def mourned(rest):
    return next_encounter(kill(lineup(rest=rest, Ann={"weapon": "Long Spear"}, Cy=under(SALTS)), "Cy"))


@fires(SALTS)
def test_a_week_brings_back_the_dead():
    fight = mourned("7 days")
    assert (fight.get("Cy", "out"), fight.wounds("Cy")) == (state.ABLE, [])


@holds_back(SALTS)
def test_six_days_do_not():
    assert mourned("6 days").get("Cy", "dead") == 1


@fires("Spontaneous Revivification")
def test_the_clone_is_unhurt_and_has_no_gear():
    fight = kill(lineup(Ann=under("Spontaneous Revivification", armor="Heavy Rigid")), "Ann")
    assert (fight.get("Ann", "out"), fight.wounds("Ann")) == (state.ABLE, [])
    assert [place(fight, f"Ann's {item}") for item in ("Mace", "armor")] == [(0, 0)] * 2
    assert fight.turn("Bob").wounds("Ann") == ["Light"]


@holds_back("Spontaneous Revivification")
def test_no_clone_of_the_living_and_no_second_clone():
    ann = under("Spontaneous Revivification")
    assert lineup(Ann=ann).turn("Bob", {"attack": 4, "damage": 8}).winner == "Them"
    assert kill(kill(lineup(Ann=ann), "Ann"), "Ann").get("Ann", "dead") == 1


def missed_twice():
    return (
        lineup(Ann=under("Three Strikes"), Bob={"ddf": 5}, Eve={"at": (2, 1), "weapon": "Spear"})
        .turn("Bob", MISS)
        .turn("Bob", MISS)
    )


@fires("Three Strikes")
def test_the_third_miss_hurts_and_stuns_once():
    fight = missed_twice().turn("Bob", MISS | {"Three Strikes damage": 6})
    assert (fight.wounds("Bob"), state.tier(fight.who("Bob"), "knocked")) == (["Serious"], state.STUNNED)
    assert fight.turn("Eve", MISS).turn("Eve", MISS).turn("Eve", MISS).wounds("Eve") == []


@holds_back("Three Strikes")
def test_misses_must_be_one_foes_and_in_a_row():
    fight = missed_twice().turn("Eve", MISS).turn("Bob").turn("Bob", MISS)
    assert fight.wounds("Bob") == fight.wounds("Eve") == []
