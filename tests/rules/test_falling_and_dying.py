"""Staged fights: going out of the fight, the Coup de Grace, death, and losing control."""

import pytest
from lineups import hurt, lineup, wound
from roll_worth import worth
from staging import Stage, doing


def finishing(*wounds, weapon="Mace", ddf=0, at=(1, 0)):
    """Ann's mace does at most 8, a Critical Wound. Eve keeps the fight open."""
    ann = {"weapon": weapon, "tactics": doing("coup de grace", target="Bob")}
    fight = lineup(Ann=ann, Bob={"ddf": ddf, "at": at}, Eve={"at": (19, 19)}).set("Bob", knocked=3)
    for severity in wounds:
        wound(fight, "Bob", severity)
    return fight.turn("Ann")


@pytest.mark.parametrize(
    ("ddf", "wounds", "dead"),
    [
        (8, [], 0),
        (7, ["Light"], 0),
        (2, ["Critical"], 0),
        (0, ["Incapacitated"], 0),
        (-2, ["Near Death"], 0),
        (-3, ["Near Death"], 1),
    ],
)
def test_a_coup_de_grace_is_one_step_graver_if_it_wounds_at_all(ddf, wounds, dead):
    fight = finishing(ddf=ddf)
    assert (fight.wounds("Bob"), fight.get("Bob", "dead")) == (wounds, dead)


def test_a_coup_de_grace_needs_an_adjacent_foe():
    assert finishing(weapon="Spear", at=(2, 0)).wounds("Bob") == []


def test_a_coup_de_grace_empties_a_crossbow():
    assert finishing(weapon="Crossbow").get("Ann", "unloaded 0") == 1


@pytest.mark.parametrize(
    ("wounds", "out", "dead"),
    [
        (["Critical"], 0, 0),
        (["Critical", "Critical"], 1, 0),
        (["Near Death"], 1, 0),
        (["Near Death", "Incapacitated"], 1, 0),
        (["Incapacitated", "Incapacitated"], 1, 0),
        (["Near Death", "Near Death"], 1, 1),
        (["Near Death", "Incapacitated", "Incapacitated"], 1, 1),
    ],
)
def test_death_is_a_wound_past_near_death(wounds, out, dead):
    fight = lineup(Ann={}, Eve={})
    for severity in wounds:
        wound(fight, "Bob", severity)
    assert (fight.get("Bob", "out"), fight.get("Bob", "dead")) == (out, dead)


@pytest.mark.parametrize(
    ("again", "penalty"),
    [([], -0.5), (["Scratch"], -0.5), (["Light"], -1), (["Light", "Light"], -1.5), (["Serious"], -1)],
)
def test_a_wound_on_a_filled_box_can_be_a_minor_penalty(again, penalty):
    fight = lineup(Ann={}, Bob=hurt("Light"), rules={"filled_box": "penalty"})
    for severity in again:
        wound(fight, "Bob", severity)
    assert worth(fight.turn("Bob"), "Bob", "attack") == [penalty]


@pytest.mark.parametrize(("lost", "dice", "acts"), [(3, 0, True), (3, 1, False), (4, -2, True), (4, -1, False)])
def test_the_shaken_lose_control_on_a_mediocre_chance_and_the_disturbed_on_a_good_one(lost, dice, acts):
    assert bool(lineup(Ann=hurt(sanity_lost=lost)).turn("Ann", {"sanity": dice}).wounds("Bob")) == acts


@pytest.mark.parametrize(("sanity", "checks"), [("Standard", True), ("Stable", False)])
def test_the_uneasy_keep_control(sanity, checks):
    fight = lineup(Ann={"sanity": sanity, **hurt(sanity_lost=3)}).turn("Ann")
    assert ("Ann sanity" in fight.dice.rolled) == checks


@pytest.mark.parametrize(("rules", "points", "tier"), [({}, 2, 2), ({}, 4, 3), ({"unconscious_cost": 3}, 3, 3)])
def test_the_price_of_unconsciousness(rules, points, tier):
    ann = {"tactics": doing("attack", effects=[f"knock out x{points}"])}
    assert lineup(Ann=ann, rules=rules).turn("Ann", {"attack": points - 1}).get("Bob", "knocked") == tier


@pytest.mark.parametrize(("effect", "column"), [("daze", "knocked"), ("hinder", "hindered"), ("root", "rooted")])
def test_a_weaker_condition_does_not_replace_a_stronger(effect, column):
    fight = lineup(Ann={"tactics": doing("attack", effects=[effect])}).set("Bob", **{column: 2})
    assert (fight.turn("Ann").get("Bob", column), fight.turn("Bob").get("Bob", column)) == (2, 0)


def test_without_repeat_stuns_a_turn_in_between_allows_another():
    fight = lineup(Ann={"ddf": 20, "tactics": doing("attack", effects=["stun"])}, rules={"repeat_stuns": False})
    tiers = []
    for _ in range(3):
        tiers.append(fight.turn("Ann", {"attack": 1}).get("Bob", "knocked"))
        fight.turn("Bob")
    assert tiers == [2, 1, 2]


def test_a_fight_of_three_sides_goes_on_until_one_stands():
    sides = {name: {name: {"at": [x, 0]}} for name, x in (("Ann", 0), ("Bob", 1), ("Cy", -2))}
    plain = {"weapon": "Mace", "tactics": "plain"}
    fight = Stage({"sides": sides}, Ann=plain, Bob=plain, Cy=plain)
    assert [fight.turn("Ann", {"attack": 3, "damage": 8}).winner for _ in range(2)] == [None, "Ann"]


@pytest.mark.parametrize("reading", ["lost", "penalty"])
@pytest.mark.parametrize(
    ("severity", "wounds"), [("Critical", ["Critical"]), ("Incapacitated", ["Incapacitated", "Near Death"])]
)
def test_from_incapacitated_on_a_wound_always_rolls_up(reading, severity, wounds):
    fight = lineup(Ann={}, Eve={}, rules={"filled_box": reading})
    assert wound(wound(fight, "Bob", severity), "Bob", severity).wounds("Bob") == wounds


@pytest.mark.parametrize(
    ("before", "rules", "words"),
    [
        ([], {}, "a Light wound"),
        (["Light"], {}, "a Light wound, which rolls up to Serious"),
        (["Light"], {"filled_box": "lost"}, "a Light wound, but its box is already full"),
    ],
)
def test_the_replay_says_which_box_was_marked(before, rules, words):
    assert wound(lineup(Ann=hurt(*before), rules=rules), "Ann", "Light").told.endswith(f"Ann takes {words}")
