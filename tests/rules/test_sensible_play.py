"""Staged fights for choices that a competent player would not get wrong."""

import pytest
from staging import DUMMY, Stage

BOW = {"weapon": "Longbow", **DUMMY}


def test_a_critical_hit_is_followed_by_damage():
    """The top of 1d8, +1 against the unarmored, less DDF 4, is a Serious wound."""
    ann = {"weapon": "Sword", "start": {"fudge_points": 2}}
    fight = Stage(Ann=ann, Bob={"ddf": 4, "fortitude": "Poor", **DUMMY}).turn("Ann")
    assert (fight.left("Ann", "fudge"), fight.get("Bob", "holders")) == (1, 0)
    assert fight.wounds("Bob") == ["Serious"]


def test_no_critical_hit_is_wasted_on_what_cannot_be_hurt():
    ann = {"weapon": "Sword", "start": {"fudge_points": 2}}
    assert Stage(Ann=ann, Bob={"ddf": 15, "weapon": "Sword", **DUMMY}).turn("Ann").left("Ann", "fudge") == 2


@pytest.mark.parametrize(("spare", "disarmed"), [("Dagger/Knife", True), ("Great Sword", False)])
def test_a_foe_is_disarmed_unless_its_spare_is_as_good(spare, disarmed):
    ann = {"melee": "Great", "weapon": {"based_on": "Dagger/Knife", "natural": True}, "armor": "Medium Rigid"}
    bob = {"weapon": "Great Axe", "spare_weapons": [spare], "armor": "Heavy Flexible", "fortitude": "Great", **DUMMY}
    bob |= {"evasion": "Poor", "endurance": "Superhuman"}
    assert ("takes Bob's Great Axe" in Stage(Ann=ann, Bob=bob).turn("Ann", {"attack": -2}).told) is disarmed


@pytest.mark.parametrize(("foe", "squares"), [(BOW, 14), (DUMMY, 10)])
def test_open_ground_is_crossed_at_a_run_under_fire(foe, squares):
    fight = Stage({"distance": 30}, Ann={"weapon": "Sword"}, Bob=foe).turn("Ann")
    assert 30 - fight.gap("Ann", "Bob") == squares


def test_a_hero_point_buys_back_the_attack_given_up_to_a_block():
    ann = {"weapon": "Sword", "heroism": "Poor", "tactics": {"block": "always", "effects": "damage"}}
    fight = Stage(Ann=ann, Bob={"weapon": "Sword", **DUMMY}).turn("Bob", {"block": 1}).turn("Ann")
    assert (fight.wounds("Ann"), fight.wounds("Bob"), fight.left("Ann", "hero")) == ([], ["Serious"], 0)


def test_a_caster_looks_for_a_hidden_foe_before_casting():
    ann = {"magic": "Great", "abilities": ["Mystic Missile"]}
    fight = Stage({"distance": 8}, Ann=ann, Bob={"concealment": "Fair", **DUMMY}).turn("Ann")
    assert (fight.used("Ann", "Spot"), "Ann concealment" in fight.dice.rolled, bool(fight.wounds("Bob"))) == (
        1,
        False,
        True,
    )


@pytest.mark.parametrize(("standing", "finished"), [(True, True), (False, False)])
def test_the_ruthless_give_up_an_attack_only_while_they_are_winning(standing, finished):
    sides = {
        "Us": {"Ann": {"at": [0, 0]}, "Cy": {"at": [9, 9]}},
        "Them": {"Bob": {"at": [1, 0]}, "Eve": {"at": [0, 1]}},
    }
    ann = {"weapon": "Sword", "tactics": {"based_on": "ruthless", "target": "Bob", "effects": "damage"}}
    fight = Stage({"sides": sides}, Ann=ann, Cy=DUMMY, Bob=DUMMY, Eve=DUMMY).turn("Ann", {"damage": 8})
    fight.set("Cy", out=0 if standing else 1).turn("Ann")
    assert (fight.wounds("Bob")[-1], bool(fight.wounds("Eve"))) == (
        ("Near Death", False) if finished else ("Incapacitated", True)
    )


def test_a_caster_is_robbed_of_its_wand():
    bob = {"magic": "Great", "abilities": ["Mystic Missile"], "melee": "Poor", "fortitude": "Mediocre"}
    bob |= {"acrobatics": "Poor", "athletics": "Poor", "durability": "Superhuman"}
    assert "takes Bob's wand" in Stage(Ann={"melee": "Great", "weapon": "Dagger/Knife"}, Bob=bob).turn("Ann").told


def test_a_wizard_gets_its_wand_out_before_raising_its_shield():
    ann = {"magic": "Great", "weapon": "Staff", "abilities": ["Mystic Missile", "Mystic Shield"]}
    fight = Stage({"distance": 10}, Ann=ann, Bob=DUMMY).turn("Ann")
    assert (fight.used("Ann", "Mystic Shield"), fight.used("Ann", "Mystic Missile")) == (0, 1)


@pytest.mark.parametrize(("foe", "throws"), [(BOW, False), ({"weapon": "Sword", **DUMMY}, True)])
def test_knives_are_thrown_at_a_foe_who_is_coming_but_an_archer_is_run_down(foe, throws):
    ann = {"weapon": "Sword", "spare_weapons": ["Throwing Knife"]}
    assert ("changes to Throwing Knife" in Stage({"distance": 10}, Ann=ann, Bob=foe).turn("Ann").told) is throws


def test_a_spare_that_is_barely_better_is_not_drawn_after_a_move():
    bob = {"armor": "Medium Flexible", "durability": "Tough", **DUMMY}
    ann = {"weapon": "Flail", "spare_weapons": ["Sword"], "tactics": {"effects": "damage"}}
    fight = Stage({"distance": 3}, Ann=ann, Bob=bob).turn("Ann").turn("Ann")
    assert (fight.told.count("attacks Bob with Flail"), "changes to" in fight.told) == (2, False)


def test_one_who_meets_a_days_foes_alone_and_singly_fights_as_in_a_duel():
    ann, bob = {"melee": "Good", "weapon": "Sword"}, {"armor": "Heavy Rigid", **DUMMY}
    day = {"sides": {"Us": ["Ann"], "Them": ["Bob"]}, "day": [{}, {}]}
    assert ["on Grab" in Stage(top, Ann=ann, Bob=bob).turn("Ann").told for top in ({}, day)] == [True, True]
