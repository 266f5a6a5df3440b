"""Staged fights: who acts in a whole round, what ends a turn, and how the end of a fight is recorded."""

import re

import pytest
from lineups import buying, hurt, lineup, next_encounter
from staging import Stage, doing

from worldwalker_sim.engine.game import FATES
from worldwalker_sim.engine.values import one

WALL = {"ddf": 20}


@pytest.mark.parametrize("fallen", [None, "Eve", "Cy", "Ann"])
def test_everyone_who_is_able_has_one_turn_in_order_of_initiative(fallen):
    initiative = {"Eve initiative": 3, "Cy initiative": 2, "Bob initiative": 1}
    fight = lineup(initiative, **{name: {"evasion": "Superb"} for name in ("Ann", "Cy", "Bob", "Eve")})
    if fallen:
        fight.set(fallen, out=1)
    fight.game.play_round(fight.fights.rows())
    assert re.findall(r"(\w+)'s turn", fight.told) == [name for name in ("Eve", "Cy", "Bob", "Ann") if name != fallen]


def test_waiting_ends_the_turn_with_a_hero_point_unspent():
    ann = {"heroism": "Good", "tactics": {"turn": ["attack", "wait"], "effects": "damage"}}
    fight = lineup(Ann=ann, Bob=WALL).turn("Ann")
    assert (fight.told.count("attacks"), fight.left("Ann", "hero")) == (1, 4)


def test_a_turn_lost_to_madness_saves_no_reaction():
    bob = {"shield": "Light", **hurt(sanity_lost=3), "tactics": {"based_on": "plain", "block": "always"}}
    fight = lineup(Ann={}, Bob=bob, rules={"reactions": "saved"}).turn("Bob", {"sanity": 1})
    assert fight.turn("Ann", {"attack": 1}).used("Bob", "Block") == 0


def test_a_bolas_root_outlasts_a_stun():
    ann = {"weapon": "Bola", "ranged": "Epic", "tactics": doing("attack", effects=["root", "stun"])}
    fight = lineup(Ann=ann, Bob={"at": (3, 0)}).turn("Ann")
    assert (fight.get("Bob", "knocked"), fight.turn("Bob").get("Bob", "knocked"), fight.get("Bob", "rooted")) == (
        2,
        0,
        1,
    )


def ending(fight):
    return fight.game.ending(fight.fights.rows())


@pytest.mark.parametrize(
    ("ann", "bob", "how", "fate"),
    [
        ({}, {}, "wounds", "wounded"),
        (buying("tire") | {"weapon": "Unarmed"}, hurt(endurance_lost=5) | WALL, "exhaustion", "spent"),
        ({}, WALL | {"tactics": doing("surrender")}, "surrender", "surrendered"),
        ({}, WALL | {"tactics": doing("flee")}, "flight", "fled"),
    ],
)
def test_how_a_fight_ended(ann, bob, how, fate):
    fight = lineup(Ann={"melee": "Epic", **ann}, Bob=bob).turn("Ann")
    ended = ending(fight if fight.winner else fight.turn("Bob"))
    assert (fight.game.endings[one(ended.how)], [FATES[one(each)] for each in ended.fate]) == (how, ["standing", fate])


def test_the_fates_of_a_day_outlast_their_encounter():
    fight = lineup(rest="8 hours", Ann={}, Cy={}, Bob={"tactics": doing("surrender")})
    assert FATES[one(ending(fight).fate[fight.names.index("Fay")])] == "absent"
    assert FATES[one(ending(fight.turn("Bob").end_round()).fate[fight.names.index("Bob")])] == "surrendered"


def test_one_who_sleeps_off_being_spent_has_still_dropped():
    fight = next_encounter(lineup(rest="8 hours", Ann={}, Cy={}).set("Cy", endurance=6, out=2))
    assert [one(got_up) for got_up in ending(fight).got_up[:2]] == [False, True]


def test_a_small_encounter_of_a_day_has_no_turns_to_spare():
    day = {"sides": {"Us": ["Ann"]}, "day": [{"foes": ["Bob"]}, {"foes": ["Bob x3"]}]}
    fight = Stage(day, **{name: {"evasion": "Superb", "tactics": "plain"} for name in ("Ann", "Bob")})
    fight.game.play_round(fight.fights.rows())
    assert fight.told.count("'s turn") == 2


def test_untangling_ends_a_bolas_root():
    fight = lineup(Ann={}, Bob={"at": (9, 0)}).set("Bob", tangled=1, rooted=2).turn("Bob")
    assert (fight.get("Bob", "tangled"), fight.get("Bob", "rooted")) == (0, 0)


@pytest.mark.parametrize(("perception", "unaware"), [(0, 1), (1, 0)])
def test_an_ambush_is_as_quiet_as_its_least_stealthy_member(perception, unaware):
    top = {"sides": {"Us": ["Ann", "Cy"], "Them": ["Bob"]}, "surprised": ["Them"], "surprise_roll": True}
    fight = Stage(top, {"perception": perception}, Ann={"stealth": "Superb"}, Cy={"stealth": "Fair"}, Bob={})
    assert fight.get("Bob", "unaware") == unaware
