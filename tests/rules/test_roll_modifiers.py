"""Staged fights: what crowds, holds and conditions do to attack, Evasion and Block rolls."""

import pytest
from lineups import lineup
from roll_worth import M, worth
from staging import DUMMY, Stage, doing

RING = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [1, -1], [-1, 1]]


@pytest.fixture(params=["pair", "add"])
def rules(request):
    """A lone penalty is the same either way, but pairing would hide an M too many."""
    return {"penalties": request.param}


def mobbed(squares, rules=None):
    sides = {"A": {"Ann": {"at": [0, 0]}}, "B": {"Orc": {"count": len(squares), "at": squares}}}
    return Stage({"sides": sides, "rules": rules or {}}, Ann=DUMMY, Orc=DUMMY)


@pytest.mark.parametrize(("foes", "penalty"), [(1, 0), (2, -M), (3, -M), (4, -1), (5, -1), (7, -1), (8, -2)])
def test_flanked_hemmed_in_and_surrounded(rules, foes, penalty):
    """One more foe stands two squares off, and does not count."""
    assert worth(mobbed([*RING[:foes], [2, 0]], rules).turn("Orc 1"), "Ann", "evasion") == [penalty]


def test_a_fallen_foe_hems_nobody_in():
    assert worth(mobbed(RING[:4]).set("Orc 4", out=1).turn("Orc 1"), "Ann", "evasion") == [-M]


def test_friends_alongside_are_no_flankers():
    assert worth(lineup(Ann={}, Cy={}, Di={}).turn("Bob"), "(?:Ann|Cy)", "evasion") == [0]


def held_by_ann(target, rules):
    """Ann has hold of Bob, and Eve stands by with a spear, too far off to flank."""
    ann = {"weapon": "Spear", "tactics": {"based_on": "plain", "target": target}}
    fight = lineup(Ann=ann, Eve={"weapon": "Spear", "at": (2, 1)}, rules=rules)
    place = {name: fight.names.index(name) + 1 for name in ("Ann", "Bob")}
    return fight.set("Ann", grabbing=place["Bob"]).set("Bob", holders=1)


@pytest.mark.parametrize(("foe", "penalty"), [("Bob", 0), ("Eve", -1)])
def test_holding_someone_costs_a_level_against_everyone_else(rules, foe, penalty):
    assert worth(held_by_ann(foe, rules).turn("Ann"), "Ann", "attack") == [penalty]
    assert worth(held_by_ann(foe, rules).turn(foe), "Ann", "evasion") == [penalty]


def test_being_held_costs_a_level_even_against_the_holder(rules):
    assert worth(held_by_ann("Bob", rules).turn("Bob"), "Bob", "attack") == [-1]
    assert worth(held_by_ann("Bob", rules).turn("Ann"), "Bob", "evasion") == [-1]


def buying(effect):
    return {"tactics": {"based_on": "plain", "effects": [effect]}}


@pytest.mark.parametrize(("effect", "points", "penalty"), [("daze", 1, -M), ("stun", 2, -1), ("hinder x3", 3, 0)])
def test_evasion_while_dazed_stunned_or_hindered(rules, effect, points, penalty):
    fight = lineup(Ann=buying(effect), rules=rules).turn("Ann", {"attack": points - 1}).turn("Ann", {"attack": -4})
    assert worth(fight, "Bob", "evasion") == [0, penalty]


@pytest.mark.parametrize(("points", "penalty"), [(1, -M), (2, -1), (3, -2)])
def test_hinder_is_on_attacks_and_blocks(rules, points, penalty):
    fight = lineup(Ann=buying(f"hinder x{points}"), rules=rules).turn("Ann", {"attack": points - 1})
    assert worth(fight.turn("Bob").turn("Bob"), "Bob", "attack") == [penalty, 0]
    bob = {"tactics": {"based_on": "plain", "block": "always"}}
    assert worth(lineup(Ann={}, Bob=bob).set("Bob", hindered=points).turn("Ann"), "Bob", "block") == [penalty]


@pytest.mark.parametrize(("ann", "bob", "rolls"), [(1, 0, [-1, 0]), (0, 1, [0, -1]), (1, 1, [0, 0])])
def test_being_prone_costs_a_level_only_against_the_standing(rules, ann, bob, rolls):
    fight = (
        lineup(Ann={"tactics": doing("attack")}, rules=rules).set("Ann", prone=ann).set("Bob", prone=bob).turn("Ann")
    )
    assert worth(fight, "Ann", "attack") + worth(fight, "Bob", "evasion") == rolls


@pytest.mark.parametrize(("action", "change"), [("dodge", 2), ("run", -1), ("sprint", -1), ("move closer", 0)])
def test_evasion_after_an_action(rules, action, change):
    fight = lineup(Ann={"tactics": doing(action)}, Bob={"weapon": "Longbow", "at": (15, 0)}, rules=rules)
    assert worth(fight.turn("Ann").turn("Bob"), "Ann", "evasion") == [change]


@pytest.mark.parametrize(
    ("gear", "evasion", "action"),
    [
        ({"armor": "Light Flexible"}, 0, -M),
        ({"armor": "Light Rigid"}, -M, -1),
        ({"armor": "Medium Flexible"}, -M, -2),
        ({"armor": "Medium Rigid"}, -1, -3),
        ({"armor": "Heavy Flexible"}, -1, -4),
        ({"armor": "Heavy Rigid"}, -2, -5),
        ({"shield": "Light"}, M, -M),
        ({"shield": "Heavy"}, M, -1),
    ],
)
def test_armor_and_shields_on_evasion_and_athletics_but_not_attacks(gear, evasion, action):
    assert worth(lineup(Ann=gear).turn("Bob"), "Ann", "evasion") == [evasion]
    assert worth(lineup(Ann={**gear, "tactics": doing("push")}).turn("Ann"), "Ann", "athletics") == [action]
    assert worth(lineup(Ann=gear).turn("Ann"), "Ann", "attack") == [0]
    assert worth(lineup(Ann=gear, rules={"action_penalty": "attacks too"}).turn("Ann"), "Ann", "attack") == [action]


@pytest.mark.parametrize(
    ("start", "penalty"),
    [
        ({"wounds": ["Scratch"]}, 0),
        ({"wounds": ["Light"]}, -M),
        ({"wounds": ["Serious", "Light"]}, -1),
        ({"wounds": ["Critical"]}, -2),
        ({"endurance_lost": 2}, 0),
        ({"endurance_lost": 3}, -M),
        ({"endurance_lost": 4}, -1),
        ({"endurance_lost": 5}, -2),
        ({"wounds": ["Light"], "endurance_lost": 3}, -1),
        ({"sanity_lost": 4}, 0),
    ],
)
def test_the_tracks_on_evasion(start, penalty):
    assert worth(lineup(Ann={"start": start}).turn("Bob"), "Ann", "evasion") == [penalty]


@pytest.mark.parametrize(("lost", "penalty"), [(2, 0), (3, -1), (4, -2)])
def test_lost_sanity_is_on_magic(lost, penalty):
    ann = {"magic": "Fair", "abilities": ["Mystic Missile"], "weapon": "Unarmed", "start": {"sanity_lost": lost}}
    fight = lineup(Ann=ann | {"tactics": doing("Mystic Missile")}, rules={"sanity_checks": False})
    assert worth(fight.turn("Ann"), "Ann", "attack") == [penalty]


@pytest.mark.parametrize(
    ("gear", "gone"), [({"shield": "Heavy"}, {"shield": 0}), ({"armor": "Heavy Rigid"}, {"armor": 0})]
)
def test_gear_that_is_gone_neither_helps_nor_hampers(gear, gone):
    fight = lineup(Ann={**gear, "tactics": doing("push")}).set("Ann", **gone).turn("Bob", {"attack": -4}).turn("Ann")
    assert worth(fight, "Ann", "evasion") + worth(fight, "Ann", "athletics") == [0, 0]


def test_a_reach_weapon_has_no_range_bands():
    fight = lineup(Ann={"weapon": "Long Spear"}, Bob={"at": (3, 0), "evasion": "Terrible", "weapon": "Sling"})
    assert fight.turn("Ann", {"attack": -2}).wounds("Bob") == ["Serious"]
