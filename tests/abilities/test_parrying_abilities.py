"""Staged fights for the abilities that Block a blow or answer it."""

import pytest
from entries import fires, holds_back
from lineups import ARCHER, AT_CY, HEROIC, MISS, PRACTISED, THRIFTY, WIZARD, having, lineup


def cutting(bob=ARCHER, attuned=True, **others):
    ann = having("Arrow Cutting Shield", use="always", tactics=THRIFTY | {"turn": ["Arrow Cutting Shield", "wait"]})
    ann["abilities"] += ["Attune to Weapon"] * attuned
    return lineup(Ann=ann | HEROIC, Bob=bob, **others).turn("Ann")


@fires("Arrow Cutting Shield")
def test_arrows_are_cut_down_for_a_round():
    fight = cutting().turn("Bob")
    assert (fight.wounds("Ann"), fight.left("Ann", "hero")) == ([], 0)
    assert fight.turn("Ann").turn("Bob").wounds("Ann") == ["Light"]


@fires("Arrow Cutting Shield")
@holds_back("Arrow Cutting Shield")
@pytest.mark.parametrize(("x", "wounds"), [(-2, []), (-3, ["Light"]), (1, ["Light"])])
def test_only_allies_up_to_two_squares_behind_are_sheltered(x, wounds):
    assert cutting(ARCHER | AT_CY, Cy={"at": (x, 0)}).turn("Bob").wounds("Cy") == wounds


@holds_back("Arrow Cutting Shield")
@pytest.mark.parametrize(("bob", "attuned"), [(ARCHER, False), ({}, True), (WIZARD, True)])
def test_it_needs_attunement_and_stops_neither_maces_nor_spells(bob, attuned):
    assert cutting(bob, attuned).turn("Bob").wounds("Ann") == ["Light"]


def parrying(**ann):
    return lineup(
        Ann=having("Damaging Block", tactics={"block": "always", "points": "thrifty"}, experience="Mediocre", **ann)
    )


@fires("Damaging Block")
def test_a_block_that_holds_is_answered():
    fight = parrying().turn("Bob", {"block": 0})
    assert (fight.wounds("Ann"), fight.wounds("Bob"), fight.left("Ann", "experience")) == ([], ["Light"], 1)


@fires("Damaging Block")
def test_so_is_one_that_fails():
    fight = parrying().turn("Bob", {"block": -1, "Bob damage": 1})
    assert (fight.wounds("Ann"), fight.wounds("Bob")) == (["Scratch"], ["Light"])


@holds_back("Damaging Block")
def test_no_answer_from_the_felled_or_without_a_block():
    fight = parrying().turn("Bob", {"attack": 2, "block": -1, "damage": 8})
    assert (fight.winner, fight.wounds("Bob"), fight.left("Ann", "experience")) == ("Them", [], 2)
    assert parrying().turn("Bob", {"block": 0}).turn("Bob", MISS).used("Ann", "Damaging Block") == 1


def fending():
    ann = having("Defensive Strike", tactics={"target": "Bob"}, **PRACTISED)
    return lineup(Ann=ann, Eve={"at": (2, 1), "weapon": "Spear"}).turn("Ann", MISS)


@fires("Defensive Strike")
def test_even_a_miss_gives_two_evasion_against_that_foe():
    assert fending().turn("Bob", {"attack": 1}).wounds("Ann") == []
    assert fending().turn("Bob", {"attack": 2}).wounds("Ann") == ["Light"]


@holds_back("Defensive Strike")
def test_but_not_against_another_or_after_its_turn():
    assert fending().turn("Eve").wounds("Ann") == ["Serious"]
    assert fending().turn("Bob").turn("Bob").wounds("Ann") == ["Light"]


@fires("Deflection")
def test_a_slingstone_is_blocked_for_the_usual_action():
    fight = lineup(Ann=having("Deflection", tactics={"block": "always"}), Bob=ARCHER).turn("Bob", {"block": 0})
    assert (fight.wounds("Ann"), fight.turn("Ann").wounds("Bob")) == ([], [])


@fires("Deflection")
@pytest.mark.parametrize(("sheet", "pool"), [(PRACTISED, "experience"), (HEROIC, "hero")])
def test_or_for_a_point(sheet, pool):
    fight = lineup(Ann=having("Deflection", **sheet), Bob=ARCHER).turn("Bob", {"block": 0})
    assert (fight.wounds("Ann"), fight.left("Ann", pool), fight.turn("Ann").wounds("Bob")) == ([], 0, ["Light"])


@holds_back("Deflection")
@pytest.mark.parametrize("bob", [{}, having("Smite the Infidel", use="always")])
def test_no_free_block_of_a_mace_or_of_an_attack_on_willpower(bob):
    fight = lineup(Ann=having("Deflection", use="always", **PRACTISED), Bob=bob).turn("Bob")
    assert (fight.wounds("Ann"), fight.left("Ann", "experience")) == (["Light"], 1)


def fencing(name, **ann):
    return lineup(Ann=having(name, tactics={"block": "cheap"}, **ann))


@fires("Expert Parry")
def test_one_block_for_the_move_action_and_another_for_a_point():
    fight = fencing("Expert Parry (Mace)", **PRACTISED).turn("Bob", {"block": 0})
    assert (fight.wounds("Ann"), fight.left("Ann", "experience")) == ([], 1)
    assert (fight.turn("Bob", {"block": 0}).wounds("Ann"), fight.left("Ann", "experience")) == ([], 0)
    assert fight.turn("Ann").wounds("Bob") == ["Light"]


@holds_back("Expert Parry")
def test_no_parry_with_another_kind_of_weapon():
    assert fencing("Expert Parry (Sword)", **PRACTISED).turn("Bob").wounds("Ann") == ["Light"]


def watching(**bob):
    return lineup(Ann=having("Opportunity Attack", **PRACTISED), Bob=bob)


@fires("Opportunity Attack")
def test_a_foe_who_walks_up_is_struck_first():
    fight = watching(at=(4, 0)).turn("Bob", {"Ann attack": 2, "damage": 8})
    assert (fight.winner, fight.wounds("Ann"), fight.left("Ann", "experience")) == ("Us", [], 0)


@fires("Opportunity Attack")
def test_so_is_one_who_walks_away():
    fight = watching(tactics={"based_on": "plain", "turn": ["move away", "wait"]}).turn("Bob")
    assert (fight.wounds("Bob"), fight.gap("Ann", "Bob") > 1) == (["Light"], True)


@holds_back("Opportunity Attack")
@pytest.mark.parametrize("bob", [{}, {"at": (5, 0), "weapon": "Spear"}])
def test_no_opening_from_one_who_stands_still_or_stops_short(bob):
    fight = watching(**bob).turn("Bob", MISS)
    assert (fight.wounds("Bob"), fight.left("Ann", "experience")) == ([], 1)


def possum(**others):
    ann = having("Play Possum", use="always", **PRACTISED)
    return lineup(Ann=ann, Bob={"tactics": {"based_on": "plain", "target": "Ann"}}, **others)


@fires("Play Possum")
def test_foes_turn_to_another_until_it_stirs():
    fight = possum(Cy={}).turn("Bob", {"damage": 1}).turn("Bob")
    assert (fight.wounds("Ann"), fight.wounds("Cy"), fight.left("Ann", "experience")) == (["Scratch"], ["Light"], 0)
    assert fight.turn("Ann", MISS).turn("Bob").wounds("Ann") == ["Scratch", "Light"]


@holds_back("Play Possum")
def test_nobody_feigns_death_unhurt_or_alone():
    assert possum(Cy={}).turn("Bob", MISS).left("Ann", "experience") == 1
    assert possum().turn("Bob").left("Ann", "experience") == 1


@fires("Shield Expert")
def test_a_free_block_then_the_move_action_then_a_point():
    fight = fencing("Shield Expert", shield="Light", **PRACTISED)
    for points_left in (1, 1, 0):
        fight.turn("Bob", {"evasion": 0, "block": 0})
        assert (fight.wounds("Ann"), fight.left("Ann", "experience")) == ([], points_left)
    assert fight.turn("Bob", {"evasion": 0, "damage": 1}).wounds("Ann") == ["Scratch"]
    assert fight.turn("Ann", MISS).turn("Bob", {"evasion": 0, "block": 0}).used("Ann", "Shield Expert") == 3


@holds_back("Shield Expert")
@pytest.mark.parametrize(("shield", "weapon"), [(None, "Mace"), ("Light", "Flail")])
def test_no_block_without_a_shield_or_against_a_flail(shield, weapon):
    ann = having("Shield Expert", tactics={"block": "cheap"}, shield=shield, **PRACTISED)
    assert lineup(Ann=ann, Bob={"weapon": weapon}).turn("Bob", {"evasion": 0}).wounds("Ann") == ["Light"]


def intervening(**others):
    return lineup(Ann=having("Timely Intervention", **HEROIC), **others)


@fires("Timely Intervention")
def test_an_interrupt_that_fells_the_attacker_saves_the_ally():
    fight = intervening(Cy={}, Bob=AT_CY).turn("Bob", {"Ann attack": 1, "damage": 8})
    assert (fight.winner, fight.wounds("Cy"), fight.left("Ann", "hero")) == ("Us", [], 0)


@fires("Timely Intervention")
def test_the_new_wound_tells_on_the_attack_that_goes_ahead():
    fight = intervening().turn("Bob", {"Ann damage": 5, "Bob attack": 1})
    assert (fight.wounds("Bob"), fight.wounds("Ann")) == (["Serious"], ["Light"])


@holds_back("Timely Intervention")
def test_no_interrupt_of_a_foe_out_of_reach():
    assert intervening(Bob=ARCHER).turn("Bob").left("Ann", "hero") == 1
