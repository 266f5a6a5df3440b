"""Staged fights: a rifle loaded as a musket, and a rifled pistol as a pistol."""

import pytest
from item_places import weapons_used
from lineups import lineup
from staging import ABILITIES_ONLY, Stage, doing

from worldwalker_sim.errors import Refusal

HASTY = {"tactics": doing("quick load", "attack")}


def target(gap):
    return {"at": (gap, 0), "tactics": doing()}


def shots(fight, turns=5):
    """How many in each turn."""
    fired = []
    for _ in range(turns):
        before = len(weapons_used(fight, "Ann"))
        fight.set("Bob", wounds=0).turn("Ann")
        fired.append(len(weapons_used(fight, "Ann")) - before)
    return fired


@pytest.mark.parametrize(
    ("weapon", "abilities", "turns"),
    [
        ("Rifle", [], [1, 0, 1, 0, 1]),
        ("Rifled Pistol", [], [1, 0, 1, 0, 1]),
        ("Rifle", ["Musketeer"], [1, 1, 1, 1, 1]),
        ("Rifled Pistol", ["Musketeer"], [1, 0, 1, 0, 1]),
    ],
)
def test_it_loads_as_fast_as_the_lesser_weapon(weapon, abilities, turns):
    assert shots(lineup(Ann={"weapon": weapon, "abilities": abilities, **HASTY}, Bob=target(5))) == turns


def test_it_has_the_lesser_weapons_range():
    """A rifle reaches 150 squares, and a musket 90."""
    assert shots(lineup(Ann={"weapon": "Rifle", **HASTY}, Bob=target(91)), 3) == [1, 0, 0]
    assert shots(lineup(Ann={"weapon": "Rifle", **HASTY}, Bob=target(90)), 3) == [1, 0, 1]


@pytest.mark.parametrize(("gap", "turns"), [(30, [1, 0, 1, 0, 1]), (45, [1, 0, 0, 1, 0])])
def test_sensible_tactics_do_it_when_the_foe_is_near_enough(gap, turns):
    ann = {"weapon": "Rifle", "cover": "Fair", "tactics": ABILITIES_ONLY}
    assert shots(lineup(Ann=ann, Bob=target(gap))) == turns


def test_the_next_load_can_be_a_proper_one():
    ann = {
        "weapon": "Rifled Pistol",
        "spare_weapons": ["Sling"],
        "tactics": {"based_on": "plain", "turn": ["quick load if me.prone"]},
    }
    fight = lineup(Ann=ann, Bob={"ddf": 20, **target(5)}).turn("Ann").set("Ann", prone=1).turn("Ann")
    assert shots(fight, 4) == [1, 0, 0, 1]
    assert weapons_used(fight, "Ann") == ["Rifled Pistol", "Rifled Pistol, loaded as a Pistol", "Rifled Pistol"]


def test_homebrew_says_what_it_quick_loads_as():
    arbalest = {"Arbalest": {"based_on": "Crossbow", "quick_loads_as": "Shortbow"}}
    fight = Stage({"weapons": arbalest}, Ann={"weapon": "Arbalest", **HASTY}, Bob={"ddf": 20})
    assert (shots(fight, 3), fight.told.count("at Fair Effect Value")) == ([1, 1, 1], 2)


@pytest.mark.parametrize(("named", "says"), [("Muskit", "Musket"), ("Sword", "has no `range`")])
def test_it_must_name_a_ranged_weapon(named, says):
    with pytest.raises(Refusal, match=says):
        Stage({"changes": {"weapons": {"Rifle": {"quick_loads_as": named}}}}, Ann={}, Bob={})
