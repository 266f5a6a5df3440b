"""Staged fights for the abilities that work through allies."""

import pytest
from entries import fires, holds_back
from lineups import AT_CY, having, hurt, lineup, next_encounter, wound
from staging import doing

from worldwalker_sim.rulesets.worldwalker.rules import state

AT_ANN = {"tactics": {"based_on": "plain", "target": "Ann"}}
OUT_OF_REACH = {"at": (-1, 1)}
"""Next to Cy, and two squares from Bob."""
RAGING = having("Berserk Rage!", use="always")


def companion(points):
    return lineup(Ann=having("Animal Companion (Cy)", start={"fudge_points": points}), Cy={})


@fires("Animal Companion")
def test_a_fudge_point_brings_the_animal():
    fight = companion(1).turn("Cy", {"evasion": 0})
    assert (fight.wounds("Bob"), fight.left("Ann", "fudge")) == (["Light"], 0)


@holds_back("Animal Companion")
def test_no_animal_comes_for_nothing():
    assert companion(0).turn("Cy").wounds("Bob") == []


def guarding(teamwork=0, **ann):
    guard = having("Bodyguard", tactics={"turn": ["Bodyguard", "wait"]}, **ann)
    return lineup(teamwork=teamwork, Ann=guard, Cy={}, Bob=AT_CY).turn("Ann")


@fires("Bodyguard")
def test_a_bodyguard_strikes_first():
    fight = guarding(teamwork=1).turn("Bob", {"Bob evasion": 0, "Ann damage": 6})
    assert (fight.wounds("Bob"), fight.wounds("Cy"), fight.left("Ann", "teamwork")) == (["Serious"], [], 0)


@fires("Bodyguard")
def test_a_bodyguard_blocks_for_a_teamwork_point():
    fight = guarding(teamwork=1, **OUT_OF_REACH).turn("Bob", {"Ann block": 0})
    assert (fight.wounds("Cy"), fight.left("Ann", "teamwork"), fight.get("Ann", "owed")) == ([], 0, 0)


@fires("Bodyguard")
def test_a_bodyguard_takes_the_hit_on_its_own_ddf():
    fight = guarding(ddf=2).turn("Bob")
    assert (fight.wounds("Ann"), fight.wounds("Cy")) == (["Scratch"], [])


@holds_back("Bodyguard")
def test_a_bodyguard_must_be_adjacent():
    fight = guarding(teamwork=1, ddf=2, at=(2, 0)).turn("Bob")
    assert (fight.wounds("Cy"), fight.wounds("Bob")) == (["Light"], [])


@fires("Double-Team")
def test_the_teammate_attacks_even_after_a_miss():
    fight = lineup(teamwork=1, Ann=having("Double-Team"), Cy={}).turn("Ann", {"Ann attack": -4, "Cy damage": 7})
    assert (fight.wounds("Bob"), fight.left("Ann", "teamwork")) == (["Critical"], 0)


@holds_back("Double-Team")
def test_the_teammate_must_be_in_reach():
    fight = lineup(teamwork=1, Ann=having("Double-Team"), Cy=OUT_OF_REACH).turn("Ann", {"Ann attack": -4})
    assert (fight.wounds("Bob"), fight.left("Ann", "teamwork")) == ([], 1)


@holds_back("Double-Team", "Inspire Celerity")
@pytest.mark.parametrize("name", ["Double-Team", "Inspire Celerity"])
def test_a_berserker_gains_nothing_from_teamwork_points(name):
    fight = lineup(teamwork=1, Ann=having(name), Cy=RAGING).turn("Cy", {"attack": -4}).turn("Ann")
    assert (fight.used("Ann", name), fight.left("Ann", "teamwork")) == (0, 1)


def encouraged(points):
    fight = lineup(teamwork=points, Ann=having("Encourage Resolve", at=(-9, 0)), Cy=hurt("Critical"))
    return fight.turn("Ann").turn("Cy", {"attack": 0, "evasion": 0})


@fires("Encourage Resolve")
def test_three_points_lift_a_critical_wound_for_one_turn():
    fight = encouraged(3)
    assert (fight.wounds("Bob"), fight.left("Ann", "teamwork")) == (["Light"], 0)
    assert fight.turn("Cy").wounds("Bob") == ["Light"]


@holds_back("Encourage Resolve")
def test_two_points_do_not():
    assert encouraged(2).wounds("Bob") == []


def morale(damage):
    return lineup(Ann=having("Esprit de Corps"), Cy={}, Eve={"at": (9, 9)}).turn(
        "Cy", {"attack": 1, "evasion": 0, "damage": damage}
    )


@fires("Esprit de Corps")
def test_a_felled_foe_gives_a_teamwork_point():
    assert morale(8).left("Ann", "teamwork") == 1


@holds_back("Esprit de Corps")
def test_a_wounded_foe_gives_none():
    assert morale(7).left("Ann", "teamwork") == 0


def frightened(victim):
    """The Serious wound's -1 and dice of +2 make Good, which Bob's Good equals."""
    bob = having("Fearsome Blow", use="always", tactics={"target": victim}, intimidation="Good")
    fight = lineup(Ann=having("Fearless Leader"), Cy={}, Bob=bob).turn("Bob", {"damage": 5, "willpower": 2})
    return f"{victim} is terrified" in fight.told


@fires("Fearless Leader")
def test_a_leader_steadies_allies():
    assert not frightened("Cy")


@holds_back("Fearless Leader")
def test_a_leader_does_not_steady_itself():
    assert frightened("Ann")


POOLS = {"Fearless Leader": 2, "Heroic Inspiration": 1, "Inspiring Presence": 2, "Superior Teamwork": 2}


@fires(*POOLS)
@pytest.mark.parametrize("name", POOLS)
def test_some_abilities_add_to_the_pool_of_a_team_but_not_of_one(name):
    assert lineup(Ann=having(name), Cy={}).left("Cy", "teamwork") == POOLS[name]
    assert lineup(Ann=having(name)).left("Ann", "teamwork") == 0


def formation(cy, **ann):
    return lineup(teamwork=1, Ann=having("Formation Fighting", **ann), Cy=cy, Bob=AT_CY)


@fires("Formation Fighting")
def test_a_comrade_in_formation_strikes_or_blocks():
    cy = {"abilities": ["Formation Fighting"]}
    assert formation(cy).turn("Bob", {"Ann damage": 7}).wounds("Bob") == ["Critical"]
    fight = formation(cy, **OUT_OF_REACH).turn("Bob", {"Ann block": 0})
    assert (fight.wounds("Cy"), fight.left("Ann", "teamwork")) == ([], 0)


@holds_back("Formation Fighting")
def test_a_formation_takes_two():
    fight = formation({}).turn("Bob")
    assert (fight.wounds("Bob"), fight.wounds("Cy")) == ([], ["Light"])


def charmed(points, **cy):
    return lineup(Ann=having("Good Luck Charm", start={"fudge_points": points}, at=(-3, 0)), Cy=cy)


@fires("Good Luck Charm")
def test_its_fudge_points_serve_an_ally():
    assert charmed(1).turn("Bob", {"attack": 1, "damage": 8}).wounds("Cy") == ["Serious"]
    assert charmed(3, melee="Good").turn("Cy").wounds("Bob") == ["Incapacitated"]


@holds_back("Good Luck Charm")
def test_they_are_not_spent_on_a_light_wound():
    fight = charmed(1).turn("Bob")
    assert (fight.wounds("Cy"), fight.left("Ann", "fudge")) == (["Light"], 1)


@fires("Healing Touch")
def test_a_touch_raises_the_fallen():
    fight = wound(lineup(Ann=having("Healing Touch"), Cy={}), "Cy", "Incapacitated").turn("Ann")
    assert (fight.wounds("Cy"), fight.get("Cy", "out"), fight.get("Ann", "endurance")) == (["Critical"], state.ABLE, 1)
    assert fight.wounds("Bob") == []


@fires("Healing Touch")
def test_a_touch_is_given_between_encounters():
    fight = lineup(rest="1 minute", Ann=having("Healing Touch", weapon="Long Spear"), Cy=hurt("Serious"))
    assert next_encounter(fight).wounds("Cy") == ["Light"]


@holds_back("Healing Touch")
def test_a_healer_cannot_heal_itself():
    fight = lineup(Ann=having("Healing Touch", use="always", **hurt("Serious")), Cy={}).turn("Ann")
    assert (fight.wounds("Ann"), fight.get("Ann", "endurance")) == (["Serious"], 0)


def inspiring(**ann):
    ann = having("Heroic Inspiration", tactics={"turn": ["Heroic Inspiration"]}, at=(-30, 0), **ann)
    return lineup(teamwork=1, Ann=ann, Cy={}).turn("Ann")


@fires("Heroic Inspiration")
def test_a_hero_point_buys_two_teamwork_points():
    fight = inspiring(heroism="Poor")
    assert (fight.left("Ann", "teamwork"), fight.left("Ann", "hero")) == (3, 0)


@holds_back("Heroic Inspiration")
def test_no_hero_point_buys_none():
    assert inspiring().left("Ann", "teamwork") == 1


def rallied(intimidation):
    bob = having("Fearsome Blow", use="always")
    fight = lineup(teamwork=1, Ann=having("Inspire Bravery", at=(-30, 0)), Cy={}, Bob=bob)
    return fight.turn("Bob", {"damage": 5, "intimidation": intimidation}).turn("Ann")


@fires("Inspire Bravery")
def test_a_terrified_ally_stands_and_fights():
    fight = rallied(1).turn("Cy", {"attack": 1})
    assert (fight.wounds("Bob"), fight.left("Ann", "teamwork")) == (["Light"], 0)


@holds_back("Inspire Bravery")
def test_a_calm_ally_needs_no_rallying():
    assert rallied(0).left("Ann", "teamwork") == 1


def quickened(x):
    ann = having("Inspire Celerity", at=(x, 1), weapon="Sling")
    return lineup(teamwork=1, Ann=ann, Cy={}, Bob={"evasion": "Epic"}).turn("Ann").turn("Cy")


@fires("Inspire Celerity")
def test_a_quickened_ally_attacks_twice_for_one_turn():
    fight = quickened(-5)
    assert fight.told.count("Cy attacks") == 2
    assert fight.turn("Cy").told.count("Cy attacks") == 3


@holds_back("Inspire Celerity")
def test_six_squares_is_too_far_to_quicken():
    assert quickened(-6).told.count("Cy attacks") == 1


def avenged(attack):
    fight = lineup(teamwork=1, Ann=having("Inspire Retaliation"), Cy={}, Bob=AT_ANN)
    return fight.turn("Bob", {"attack": attack, "evasion": 0}).turn("Cy", {"attack": 0, "evasion": 0}).wounds("Bob")


@fires("Inspire Retaliation")
def test_an_ally_avenges_its_wound_with_maximum_damage():
    assert avenged(0) == ["Critical"]


@holds_back("Inspire Retaliation")
def test_a_miss_is_not_avenged():
    assert avenged(-1) == ["Light"]


def after_a_fight(points):
    ann = having("Inspiring Presence", weapon="Long Spear", tactics={"points": "never"})
    return next_encounter(lineup(teamwork=points, rest="1 minute", Ann=ann, Cy={})).left("Ann", "teamwork")


@fires("Inspiring Presence")
def test_a_lost_teamwork_point_comes_back():
    assert after_a_fight(1) == 2


@holds_back("Inspiring Presence")
def test_a_full_pool_does_not_grow():
    assert after_a_fight(2) == 2


@fires("Rest for the Weary")
def test_a_fudge_point_restores_all_endurance():
    fight = lineup(Ann=having("Rest for the Weary", start={"fudge_points": 1}), Cy={"start": {"endurance_lost": 4}})
    assert (fight.turn("Ann").get("Cy", "endurance"), fight.left("Ann", "fudge")) == (0, 0)


@holds_back("Rest for the Weary")
def test_it_cannot_rest_itself():
    ann = having("Rest for the Weary", use="always", start={"fudge_points": 1, "endurance_lost": 4})
    assert lineup(Ann=ann, Cy={}).turn("Ann").get("Ann", "endurance") == 4


def advised():
    return lineup(teamwork=2, Ann=having("Sage Advice"), Cy=OUT_OF_REACH | {"weapon": "Glaive"})


@fires("Sage Advice")
def test_an_ally_rerolls_once():
    fight = advised().turn("Cy", {"attack": [-2, 1], "damage": 3})
    assert (fight.wounds("Bob"), fight.left("Ann", "teamwork")) == (["Serious"], 1)
    assert advised().turn("Cy", {"attack": [-2, -3]}).left("Ann", "teamwork") == 1


@holds_back("Sage Advice")
def test_a_sage_cannot_advise_itself():
    fight = advised().turn("Ann", {"attack": -2})
    assert (fight.wounds("Bob"), fight.used("Ann", "Sage Advice")) == ([], 0)


def doubting(willpower):
    ann, bob = having("Sow Dissent", use="always"), having("Double-Team")
    fight = lineup(their_teamwork=1, Ann=ann, Bob=bob, Eve={}).turn("Ann")
    fight.turn("Bob", {"Bob willpower": willpower, "Bob attack": -4})
    return "Eve attacks" in fight.told, fight.left("Bob", "teamwork")


@fires("Sow Dissent")
def test_a_doubting_foe_wastes_its_point():
    assert doubting(-1) == (False, 0)


@holds_back("Sow Dissent")
def test_a_tie_overcomes_the_doubt():
    assert doubting(0) == (True, 0)


@fires("Strike!")
def test_the_better_fighter_strikes_in_its_place():
    fight = lineup(Ann=having("Strike!"), Cy={"melee": "Great"}).turn("Ann", {"evasion": 0})
    assert (fight.wounds("Bob"), "Ann attacks" in fight.told) == (["Serious"], False)


@fires("Strike!")
def test_a_caster_may_be_told_to_cast():
    cy = having("Mystic Missile", magic="Superb", weapon=None, at=(-4, 0))
    assert lineup(Ann=having("Strike!"), Cy=cy).turn("Ann").wounds("Bob") == ["Critical"]


@holds_back("Strike!")
@pytest.mark.parametrize("abilities", [[], ["Healing Touch"]])
def test_an_ally_who_cannot_reach_is_not_ordered(abilities):
    cy = {"melee": "Great", "abilities": abilities, "tactics": doing(), **OUT_OF_REACH}
    fight = lineup(Ann=having("Strike!"), Cy=cy).turn("Ann")
    assert (fight.wounds("Bob"), fight.used("Ann", "Strike!")) == (["Light"], 0)


def helped(points):
    fight = lineup(teamwork=points, Ann=having("Superior Teamwork", use="always", at=(-3, 0)), Cy={})
    return fight.turn("Cy", {"attack": 0}).wounds("Bob"), fight.left("Ann", "teamwork")


@fires("Superior Teamwork")
def test_two_points_give_a_whole_step():
    assert helped(2) == (["Serious"], 0)


@holds_back("Superior Teamwork")
def test_one_point_does_not():
    assert helped(1) == (["Light"], 1)
