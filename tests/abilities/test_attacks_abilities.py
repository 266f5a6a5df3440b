"""Staged fights for the abilities that make more attacks, or that bring in a second foe."""

import pytest
from entries import fires, holds_back
from lineups import dealt, having, lineup
from staging import doing

APART = {"at": (-1, 0)}
"""Next to Ann, and two squares from Bob."""
FAR = {"at": (8, 0)}
TWO_MACES = {"spare_weapons": ["Mace"]}


def shots(name, weapon):
    """How many times Ann shoots in six turns, missing each time."""
    fight = lineup(Ann=having(name, weapon=weapon), Bob=FAR | {"evasion": "Great"})
    for _ in range(6):
        fight.turn("Ann")
    return fight.told.count("Ann attacks")


def two_turns_of_shooting(weapon):
    """Ann spends no action on reloading."""
    ann = {"abilities": ["Archer"], "weapon": weapon, "tactics": doing("attack")}
    return dealt(lineup(Ann=ann, Bob=FAR).turn("Ann", {"damage": 1}).turn("Ann"))


@fires("Archer")
def test_an_archer_shoots_without_reloading():
    assert two_turns_of_shooting("Shortbow") == [1 + 1, 3 + 1]


@holds_back("Archer")
@pytest.mark.parametrize("weapon", ["Crossbow", "Sling"])
def test_an_archer_must_reload_anything_but_a_bow(weapon):
    assert two_turns_of_shooting(weapon) == [1]


@fires("Crossbowman", "Musketeer")
@pytest.mark.parametrize(
    ("name", "weapon", "count"), [("Crossbowman", "Crossbow", 6), ("Musketeer", "Musket", 6), ("Musketeer", "Rifle", 3)]
)
def test_reloading_is_a_step_quicker(name, weapon, count):
    assert shots(name, weapon) == count


@holds_back("Crossbowman", "Musketeer")
@pytest.mark.parametrize(
    ("name", "weapon", "count"),
    [("Crossbowman", "Musket", 3), ("Musketeer", "Crossbow", 3), ("Musketeer", "Rifled Pistol", 2)],
)
def test_other_weapons_reload_as_slowly_as_ever(name, weapon, count):
    assert shots(name, weapon) == count


@fires("Cleave")
def test_a_cleave_carries_on_once_at_minus_one():
    fight = lineup(Ann=having("Cleave"), Eve={}, Fay={}).turn("Ann", {"Ann attack": [0, 2]})
    assert (dealt(fight), fight.wounds("Eve"), fight.wounds("Fay")) == ([4, 4 + 1], ["Serious"], [])


@holds_back("Cleave")
@pytest.mark.parametrize(
    ("attack", "eve", "damage"),
    [(-1, {}, []), (0, APART, [4]), (0, {"at": (2, 0)}, [4])],
    ids=["a miss", "not beside the first", "out of reach"],
)
def test_a_cleave_stops(attack, eve, damage):
    fight = lineup(Ann=having("Cleave"), Eve=eve).turn("Ann", {"Ann attack": attack})
    assert (dealt(fight), fight.told.count("Ann attacks")) == (damage, 1)


@fires("Flurry of Blows")
def test_a_flurry_is_two_attacks_at_minus_one_and_the_second_is_weaker():
    fight = lineup(Ann=having("Flurry of Blows", use="always", **TWO_MACES), Bob={"durability": "Superhuman"})
    assert dealt(fight.turn("Ann", {"Ann attack": [1, 1]})) == [4, 3]


@fires("Storm of Blows")
@pytest.mark.parametrize(
    ("gear", "second"),
    [(TWO_MACES, 4), ({}, 2), (TWO_MACES | {"shield": "Light"}, 2)],
    ids=["two weapons", "one weapon", "no hand free"],
)
def test_a_storm_uses_a_second_weapon_or_a_fist(gear, second):
    fight = lineup(Ann=having("Storm of Blows", use="always", **gear)).turn("Ann", {"damage": 1})
    assert (dealt(fight), fight.get("Ann", "endurance")) == ([1, second], 1)


@fires("Flurry of Blows", "Storm of Blows")
@pytest.mark.parametrize("name", ["Flurry of Blows", "Storm of Blows"])
def test_the_second_blow_finds_another_foe_if_the_first_falls(name):
    fight = lineup(Ann=having(name, use="always", **TWO_MACES), Eve=APART)
    fight.turn("Ann", {"Ann attack": [2, 1], "Ann damage": [8, 2]})
    assert (fight.wounds("Bob"), len(fight.wounds("Eve"))) == (["Incapacitated"], 1)


@holds_back("Flurry of Blows", "Storm of Blows")
@pytest.mark.parametrize("name", ["Flurry of Blows", "Storm of Blows"])
def test_a_sling_shoots_once(name):
    fight = lineup(Ann=having(name, use="always", weapon="Sling")).turn("Ann")
    assert (dealt(fight), fight.get("Ann", "endurance")) == ([3], 0)


@holds_back("Storm of Blows")
def test_no_pip_is_spent_on_a_kick_that_cannot_reach():
    fight = lineup(Ann=having("Storm of Blows", weapon="Staff"), Bob={"at": (2, 0)}).turn("Ann")
    assert (dealt(fight), fight.get("Ann", "endurance")) == ([3], 0)


@holds_back("Storm of Blows")
@pytest.mark.parametrize(("rest", "pips"), [(None, 2), ("1 hour", 1)], ids=["a lone fight", "more to come"])
def test_a_second_pip_is_kept_for_the_rest_of_the_day(rest, pips):
    ann = having("Storm of Blows", endurance="Fit", start={"endurance_lost": 1})
    assert lineup(rest=rest, Ann=ann).turn("Ann", {"Ann attack": -1}).get("Ann", "endurance") == pips


def rampage(*damage):
    fight = lineup(Ann=having("Rampage!"), Eve={}, Fay={})
    return fight.turn("Ann", {"Ann attack": [1] * len(damage), "Ann damage": damage})


@fires("Rampage!")
@pytest.mark.parametrize(("damage", "pips"), [((8, 1), 0), ((8, 8, 1), 1)])
def test_each_felled_foe_gives_an_attack_and_the_first_is_free(damage, pips):
    fight = rampage(*damage)
    assert (dealt(fight), fight.get("Ann", "endurance")) == ([die + 1 for die in damage], pips)


@holds_back("Rampage!")
def test_a_critical_wound_starts_no_rampage():
    assert rampage(7).told.count("Ann attacks") == 1


def trickster(bob, eve):
    """Ann throws javelins at Bob, and Eve may be the decoy."""
    ann = having("Trickster's Throw", weapon="Javelin", tactics={"target": "Bob"})
    return lineup(Ann=ann, Bob={"at": bob, "durability": "Superhuman"}, Eve={"at": eve})


@fires("Trickster's Throw")
@pytest.mark.parametrize(("bob", "eve"), [((8, 0), (2, 0)), ((1, 0), (1, 1)), ((2, 0), (2, 1))])
def test_a_decoy_jumps_aside_and_the_throw_has_two_more(bob, eve):
    fight = trickster(bob, eve).turn("Ann")
    # A javelin is 1d6, and +1 against the unarmored.
    assert (dealt(fight), fight.gap("Ann", "Eve"), fight.used("Ann", "Trickster's Throw")) == ([4 + 2], eve[0] + 1, 1)


@fires("Trickster's Throw")
def test_the_second_trick_is_one_harder_and_the_throw_is_made_anyway():
    fight = trickster((8, 0), (1, 0)).turn("Ann").turn("Ann")
    assert (dealt(fight), fight.gap("Ann", "Eve")) == ([4 + 2, 4], 2)


@holds_back("Trickster's Throw")
@pytest.mark.parametrize("eve", [(3, 0), (-1, 0)], ids=["too far", "the wrong way"])
def test_no_trick_without_a_decoy_in_place(eve):
    fight = trickster((4, 0), eve).turn("Ann")
    assert (dealt(fight), fight.used("Ann", "Trickster's Throw")) == ([4], 0)
