"""Staged fights for the abilities that tell over a day, or in who survives."""

import pytest
from entries import fires, holds_back
from lineups import THRIFTY, having, hurt, lineup, next_encounter, wound

from worldwalker_sim.engine.values import one
from worldwalker_sim.rulesets.worldwalker.rules import state

#: Keeps its points from plain bonuses until it is badly hurt.


def slept(rest):
    ann = having("Amazing Recovery", melee="Superb", **hurt("Light", "Critical", fudge_points=1, endurance_lost=3))
    fight = next_encounter(lineup(rest=rest, Ann=ann))
    return fight.wounds("Ann"), fight.left("Ann", "fudge")


@fires("Amazing Recovery")
def test_a_days_sleep_and_a_fudge_point_heal_everything():
    assert slept("24 hours") == ([], 0)


@holds_back("Amazing Recovery")
def test_a_shorter_sleep_does_not():
    wounds, points = slept("23 hours")
    assert ("Critical" in wounds, points) == (True, 1)


BOUNDLESS = [("Boundless Experience", "experience", "experience"), ("Boundless Heroism", "heroism", "hero")]


def after_an_encounter(name, trait, pool, left):
    """Fair gives a pool of 3."""
    fight = lineup(rest="none", Ann=having(name, tactics=THRIFTY, **{trait: "Fair"})).set("Ann", **{pool: left})
    return next_encounter(fight).left("Ann", pool)


@fires("Boundless Experience", "Boundless Heroism")
@pytest.mark.parametrize(("name", "trait", "pool"), BOUNDLESS)
def test_one_point_comes_back(name, trait, pool):
    assert after_an_encounter(name, trait, pool, left=1) == 2


@holds_back("Boundless Experience", "Boundless Heroism")
@pytest.mark.parametrize(("name", "trait", "pool"), BOUNDLESS)
def test_a_full_pool_does_not_grow(name, trait, pool):
    assert after_an_encounter(name, trait, pool, left=3) == 3


def near_death():
    """Bob will finish Ann off. Her Fudge Point comes after the wound, which it might otherwise have softened."""
    cy = {"at": (-9, 0), "start": {"fudge_points": 1}}
    return wound(lineup(Ann=having("Nine Lives"), Cy=cy, Bob={"tactics": "ruthless"}), "Ann", "Near Death")


def is_counted_dead(fight):
    return bool(one(fight.game.ending(fight.fights.rows()).dead[fight.names.index("Ann")]))


@fires("Nine Lives")
def test_a_fudge_point_cheats_death_and_leaves_it_down():
    fight = near_death().set("Ann", fudge=1).turn("Bob")
    assert (fight.used("Ann", "Nine Lives"), fight.left("Ann", "fudge")) == (1, 0)
    assert (fight.get("Ann", "dead"), is_counted_dead(fight), fight.get("Ann", "out")) == (0, False, state.WOUNDED)


@holds_back("Nine Lives")
def test_no_point_no_reprieve():
    fight = near_death().turn("Bob")
    assert (fight.get("Ann", "dead"), is_counted_dead(fight)) == (1, True)


def offering(**others):
    return lineup(Ann=having("Sacrificial Offering", tactics=THRIFTY), **others)


FELLING = {"attack": 4, "damage": 8}


@fires("Sacrificial Offering")
def test_beating_an_equal_alone_gives_a_hero_point():
    assert offering().turn("Ann", FELLING).left("Ann", "hero") == 1


@holds_back("Sacrificial Offering")
def test_none_for_a_lesser_foe_or_with_help():
    assert offering(Bob={"melee": "Mediocre"}).turn("Ann", FELLING).left("Ann", "hero") == 0
    helped = offering(Cy={}).turn("Ann", {"attack": -4}).turn("Cy", {"damage": 1}).turn("Ann", FELLING)
    assert (helped.winner, helped.left("Ann", "hero")) == ("Us", 0)
