"""Staged fights for the magical abilities."""

import pytest
from entries import fires, holds_back
from item_places import destroy
from lineups import having, hurt, lineup, wound

from worldwalker_sim.rulesets.worldwalker.rules import state

DREAD = "Dread Force of the Many-Angled Ones"
BLAST = "Four Elements Blast"
UNDEAD = {"species": "undead"}


def caster(name, **sheet):
    return having(name, **{"weapon": None, **sheet})


def dreadful(points, **others):
    ann = caster(DREAD, weapon="Staff", start={"fudge_points": points})
    return lineup(Ann=ann, Bob={"at": (4, 0), "ddf": 5}, **others)


@fires(DREAD)
def test_the_dread_force_fills_an_aisle_and_costs_its_caster():
    """Bob's Good is 2 short of Superb, so he goes 3 squares. Eve evades, and Fay is outside."""
    dice = {"Bob evasion": 1, "Eve evasion": 3, f"{DREAD} damage": [3, 7, 2]}
    fight = dreadful(1, Eve={"at": (12, 1)}, Fay={"at": (12, 2)}).turn("Ann", dice)
    assert [fight.wounds(name) for name in ("Bob", "Eve", "Fay", "Ann")] == [["Critical"], ["Light"], [], ["Scratch"]]
    assert (fight.square("Bob"), fight.square("Ann")) == ((7, 0), (-1, 0))
    assert [fight.get("Ann", pool) for pool in ("fudge", "endurance", "sanity")] == [0, 1, 1]


@holds_back(DREAD)
def test_no_dread_force_without_a_point_or_through_a_friend():
    assert dreadful(0).turn("Ann").used("Ann", DREAD) == 0
    assert dreadful(1, Cy={"at": (2, 1)}).turn("Ann").used("Ann", DREAD) == 0


MISSILES = ("Mystic Missile", "Elemental Missile")


@fires(*MISSILES)
@pytest.mark.parametrize("name", MISSILES)
def test_a_missile_is_a_good_attack_at_range(name):
    fight = lineup(Ann=caster(name, magic="Good"), Bob={"at": (10, 0)}).turn("Ann", {"damage": 8})
    assert fight.wounds("Bob") == ["Incapacitated"]


@holds_back(*MISSILES, "Freeze Ray")
@pytest.mark.parametrize("name", [*MISSILES, "Freeze Ray"])
def test_no_bolt_without_a_wand(name):
    fight = destroy(lineup(Ann=caster(name, use="always"), Bob={"at": (10, 0)}), "Ann's wand").turn("Ann")
    assert (fight.wounds("Bob"), fight.used("Ann", name)) == ([], 0)


def eyed(dice):
    return lineup(Ann=caster("Evil Eye", magic="Good"), Bob={"sanity": "Superhuman"}).turn("Ann", {"magic": dice})


@fires("Evil Eye")
def test_the_evil_eye_takes_a_pip_and_hides_the_caster():
    """Great concealment is a fixed value that Good does not reach, for one turn and one for the margin."""
    fight = eyed(0).turn("Bob", {"attack": 1}).turn("Bob", {"attack": 1})
    assert (fight.get("Bob", "sanity"), fight.wounds("Ann")) == (1, [])
    assert fight.turn("Bob", {"attack": 1}).wounds("Ann") == ["Serious"]


@holds_back("Evil Eye")
def test_a_stronger_will_meets_the_eye():
    fight = eyed(-2).turn("Bob")
    assert (fight.get("Bob", "sanity"), fight.wounds("Ann")) == (0, ["Light"])


def blasted():
    foes = {"Bob": {"at": (6, 0)}, "Eve": {"at": (9, 0), "ddf": 6}, "Fay": {"at": (6, 4)}}
    return lineup(Ann=caster(BLAST), **foes).turn("Ann", {"Bob evasion": 3, f"{BLAST} damage": [12, 3]})


@fires(BLAST)
def test_the_blast_dazes_those_who_evade_and_stuns_the_rest():
    fight = blasted()
    assert [fight.wounds(name) for name in ("Bob", "Eve", "Fay")] == [["Light"], ["Serious"], []]
    assert [fight.get(name, "knocked") for name in ("Bob", "Eve", "Fay")] == [state.DAZED, state.STUNNED, 0]
    assert fight.square("Eve") == (10, 0)


@holds_back(BLAST)
def test_the_blast_comes_once_a_day_and_not_at_arms_length():
    assert blasted().turn("Ann").used("Ann", BLAST) == 1
    assert lineup(Ann=caster(BLAST)).turn("Ann").used("Ann", BLAST) == 0


@fires("Freeze Ray")
def test_a_frozen_foe_cannot_move_for_a_turn():
    fight = lineup(Ann=caster("Freeze Ray", use="always"), Bob={"at": (4, 0)}).turn("Ann", {"damage": 2}).turn("Bob")
    assert (fight.wounds("Bob"), fight.square("Bob")) == (["Scratch"], (4, 0))
    assert fight.turn("Bob").wounds("Ann") == ["Light"]


@fires("Freeze Ray")
def test_a_frozen_foe_attacks_at_minus_one():
    fight = lineup(Ann=caster("Freeze Ray", use="always")).turn("Ann", {"damage": 1}).turn("Bob", {"attack": 1})
    assert fight.wounds("Ann") == ["Light"]


def tricked(dice):
    return lineup(Ann=caster("Mind Trick", use="always")).turn("Ann", {"Ann willpower": dice})


@fires("Mind Trick")
def test_a_trick_dazes_until_the_casters_next_turn_ends():
    fight = tricked(0).turn("Bob", {"attack": -4})
    assert state.tier(fight.who("Bob"), "knocked") == state.DAZED
    assert state.tier(fight.turn("Ann", {"Ann willpower": -1}).who("Bob"), "knocked") == 0


@holds_back("Mind Trick")
def test_a_lost_contest_dazes_nobody():
    assert state.tier(tricked(-1).who("Bob"), "knocked") == 0


def shielded(**bob):
    return lineup(Ann=having("Mystic Shield"), Bob=bob).turn("Ann", {"attack": -4})


@fires("Mystic Shield")
def test_the_shield_adds_two_ddf_and_stops_mystic_missiles():
    assert shielded().turn("Bob").wounds("Ann") == ["Scratch"]
    assert shielded(**caster("Mystic Missile")).turn("Bob", {"attack": 4}).wounds("Ann") == []


@holds_back("Mystic Shield")
def test_the_shield_lets_other_missiles_through_and_drops_unpaid():
    assert shielded(**caster("Elemental Missile")).turn("Bob", {"damage": 8}).wounds("Ann") == ["Serious"]
    assert shielded().set("Ann", knocked=state.STUNNED).turn("Ann").turn("Bob", {"evasion": 0}).wounds("Ann") == [
        "Light"
    ]


PRICK = "Prick the Guilty Conscience"


@fires(PRICK)
def test_a_guilty_foe_spares_the_caster_but_resists_better_next_time():
    fight = lineup(Ann=caster(PRICK, use="always")).turn("Ann").turn("Bob")
    assert fight.wounds("Ann") == []
    assert fight.turn("Ann").turn("Bob").wounds("Ann") == ["Light"]


@holds_back(PRICK)
def test_a_teammates_attack_frees_the_foe_to_strike_at_minus_one():
    bob = {"melee": "Good", "tactics": {"based_on": "plain", "target": "Ann"}}
    fight = lineup(Ann=caster(PRICK, use="always"), Cy={}, Bob=bob).turn("Ann").turn("Cy", {"attack": -4})
    assert fight.turn("Bob").wounds("Ann") == ["Light"]


def sheltered():
    ann = caster("Sanctuary", use="me.allies == 0 and me.wound == Unhurt")
    return lineup(Ann=ann, Bob={"melee": "Good"}).turn("Ann")


@fires("Sanctuary")
def test_a_foe_must_win_to_attack_and_then_at_minus_one():
    assert sheltered().turn("Bob", {"willpower": -1}).wounds("Ann") == []
    assert sheltered().turn("Bob", {"willpower": 0}).wounds("Ann") == ["Light"]


@holds_back("Sanctuary")
def test_attacking_ends_the_ward():
    assert sheltered().turn("Ann", {"attack": -4}).turn("Bob").wounds("Ann") == ["Serious"]


def smiting(**bob):
    return lineup(Ann=caster("Smite the Infidel"), Bob={"at": (10, 0), "evasion": "Epic", **bob})


@fires("Smite the Infidel")
def test_smiting_goes_by_willpower_with_a_d6_or_a_d10_for_the_undead():
    assert smiting().turn("Ann").wounds("Bob") == ["Light"]
    assert smiting(**UNDEAD).turn("Ann", {"damage": 10}).wounds("Bob") == ["Incapacitated"]


@holds_back("Smite the Infidel")
def test_smiting_fails_on_a_strong_will_or_out_of_range():
    assert smiting(willpower="Good").turn("Ann").wounds("Bob") == []
    assert smiting(at=(30, 0)).turn("Ann").wounds("Bob") == []


def forgotten(willpower):
    ann = having("Social Invisibility", use="me.endurance_lost == 0", endurance="Superhuman")
    return lineup(Ann=ann).turn("Ann", {"willpower": willpower}).turn("Bob", {} if willpower < 0 else {"damage": 1})


@fires("Social Invisibility")
def test_a_forgetful_foe_neither_attacks_nor_evades_until_struck():
    """Against the fixed value of Poor, Fair hits by 2."""
    fight = forgotten(-1).turn("Ann")
    assert (fight.wounds("Ann"), fight.wounds("Bob"), fight.get("Ann", "endurance")) == ([], ["Serious"], 2)
    assert fight.turn("Bob", {"attack": 1}).wounds("Ann") == ["Light"]


@holds_back("Social Invisibility")
def test_a_tie_keeps_the_caster_in_mind():
    assert forgotten(0).wounds("Ann") == ["Scratch"]


def claiming(**more):
    fight = lineup(Ann=having("Soul Theft", **hurt("Serious")), Eve={"at": (20, 0)}, **more)
    return fight.turn("Ann", {"attack": 2, "damage": 8})


@fires("Soul Theft")
def test_a_claimed_foes_death_heals_for_a_pip():
    died = wound(wound(claiming(), "Bob", "Near Death"), "Bob", "Near Death")
    for fight in (died, claiming(rules={"incapacitated_is_dead": "yes"})):
        assert (fight.wounds("Ann"), fight.get("Ann", "sanity")) == (["Light"], 1)


@holds_back("Soul Theft")
def test_the_incapacitated_keep_their_souls():
    fight = claiming()
    assert (fight.wounds("Bob"), fight.wounds("Ann"), fight.get("Ann", "sanity")) == (["Incapacitated"], ["Serious"], 0)


def turning(**eve):
    fight = lineup(Ann=caster("Turn Undead"), Bob={"armor": "Heavy Rigid", **UNDEAD}, Eve=eve)
    return fight.turn("Ann", {"Turn Undead damage": 4})


@fires("Turn Undead")
def test_the_undead_are_hurt_through_armor_and_flee():
    fight = turning(**UNDEAD).turn("Bob")
    assert (fight.wounds("Bob"), fight.wounds("Eve"), fight.wounds("Ann")) == (["Light"], ["Scratch"], [])
    assert fight.gap("Ann", "Bob") > 1


@holds_back("Turn Undead")
def test_the_living_are_not_turned():
    fight = turning().turn("Eve", {"evasion": 0})
    assert (fight.wounds("Eve"), fight.wounds("Ann")) == ([], ["Light"])


def uttering():
    ann = caster("Unwholesome Utterance", use="always", support={"Alien Magic": "Fair"})
    return lineup(Ann=ann, Cy={}, Bob={"sanity": "Superhuman"})


@fires("Unwholesome Utterance")
def test_a_secret_shakes_friend_and_foe_and_a_second_may_bring_a_visit():
    fight = uttering().turn("Ann")
    assert [fight.get(name, "sanity") for name in ("Ann", "Cy", "Bob")] == [0, 1, 1]
    fight.turn("Ann", {"Bob willpower": 1, "Unwholesome Utterance": 2})
    assert (fight.get("Bob", "sanity"), fight.get("Ann", "out")) == (2, state.FLED)


@holds_back("Unwholesome Utterance")
def test_a_strong_will_is_unshaken_and_a_poor_chance_may_miss():
    fight = uttering().turn("Ann", {"Bob willpower": 1}).turn("Ann", {"Bob willpower": 1, "Unwholesome Utterance": 1})
    assert (fight.get("Bob", "sanity"), fight.get("Ann", "out")) == (0, state.ABLE)
