"""Staged fights for what monsters can do, and the bestiary that has them."""

import pytest
from entries import fires, holds_back
from lineups import ARCHER, MISS, buying, dealt, having, hurt, lineup
from on_maps import staged
from program import data, refusal

from worldwalker_sim.engine.play import play
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.rulesets.loading import load

BESTIARY = data_file("worldwalker", "bestiary")
TORCH = {"weapon": {"name": "Torch", "effect_value": "Good", "kind": "fire"}}


def struck(ability, bob=None):
    return lineup(Ann=having(ability), Bob=bob or {}).turn("Bob")


@fires("Immunity", "Resistance", "Weakness")
@pytest.mark.parametrize(
    ("ability", "wounds"), [("Immunity", []), ("Resistance", ["Scratch"]), ("Weakness", ["Critical"])]
)
def test_a_kind_of_harm_does_nothing_or_less_or_more(ability, wounds):
    assert struck(f"{ability} (fire)", TORCH).wounds("Ann") == struck(f"{ability} (mace)").wounds("Ann") == wounds


@holds_back("Immunity", "Resistance", "Weakness")
@pytest.mark.parametrize("ability", ["Immunity (fire)", "Resistance (ranged)", "Weakness (magic)"])
def test_other_harm_is_as_ever(ability):
    assert struck(ability).wounds("Ann") == ["Light"]


@fires("Immunity")
def test_an_immunity_may_be_to_a_combat_effect():
    def is_toppled(ability):
        fight = lineup(Ann=having(ability), Bob=buying("topple") | {"athletics": "Legendary", "melee": "Great"})
        return fight.turn("Bob", {"Bob attack": 3}).get("Ann", "prone")

    assert (is_toppled("Immunity (topple)"), is_toppled("Immunity (fire)")) == (0, 1)


def test_an_unknown_kind_of_harm_is_refused():
    assert "'fire'" in refusal("duel", "Orc", "Guard", "--set", "Orc.abilities=Immunity (fier)")


@fires("Regeneration")
def test_regeneration_lightens_a_wound_each_turn():
    fight = lineup(Ann=having("Regeneration", **hurt("Serious")))
    assert (fight.turn("Ann", MISS).wounds("Ann"), fight.turn("Ann", MISS).wounds("Ann")) == (["Light"], ["Scratch"])


@holds_back("Regeneration")
def test_fire_stops_it_for_a_turn():
    fight = struck("Regeneration", TORCH)
    assert (fight.turn("Ann", MISS).wounds("Ann"), fight.turn("Ann", MISS).wounds("Ann")) == (["Light"], ["Scratch"])


@fires("Poison")
def test_poison_costs_a_pip_on_each_of_three_turns():
    fight = lineup(Ann=having("Poison"), Bob={"endurance": "Superhuman"}).turn("Ann")
    before = fight.left("Bob", "endurance")
    assert [before - fight.turn("Bob", MISS).left("Bob", "endurance") for _ in range(4)] == [1, 2, 3, 3]


@holds_back("Poison")
@pytest.mark.parametrize("bob", [{"fortitude": "Superb"}, {"ddf": 9}, {"abilities": ["Immunity (poison)"]}])
def test_poison_needs_a_wound_and_a_failed_roll(bob):
    fight = lineup(Ann=having("Poison"), Bob=bob).turn("Ann")
    assert fight.left("Bob", "endurance") == fight.turn("Bob", MISS).left("Bob", "endurance")


@fires("Several Attacks")
@pytest.mark.parametrize(("ability", "hits"), [("Several Attacks", 2), ("Several Attacks (3)", 3)])
def test_several_attacks_every_turn(ability, hits):
    fight = lineup(Ann=having(ability), Bob={"ddf": 9})
    assert (len(dealt(fight.turn("Ann"))), len(dealt(fight.turn("Ann")))) == (hits, 2 * hits)


@holds_back("Several Attacks")
def test_one_who_is_dazed_has_only_one():
    assert len(dealt(lineup(Ann=having("Several Attacks", start={"dazed": True})).turn("Ann"))) == 1


@fires("Breath")
def test_a_breath_burns_all_in_a_line_and_must_be_waited_for():
    tough = {"ddf": 3, "durability": "Superhuman"}
    fight = lineup(Ann=having("Breath", melee="Terrible"), Bob=tough, Eve={"at": (4, 0)}, Fay={"at": (0, 4)}).turn(
        "Ann"
    )
    assert [bool(fight.wounds(name)) for name in ("Bob", "Eve", "Fay")] == [True, True, False]
    assert [fight.turn("Ann").used("Ann", "Breath") for _ in range(4)] == [1, 1, 1, 2]


@holds_back("Breath")
def test_it_is_not_breathed_over_a_friend():
    assert not lineup(Ann=having("Breath"), Cy={"at": (3, 0)}, Eve={"at": (4, 0)}).turn("Ann").used("Ann", "Breath")


@fires("Swarm")
def test_blows_do_little_to_a_swarm_and_it_gets_under_armor():
    assert dealt(struck("Swarm")) == [4 - 2]
    armored = {"armor": "Light Rigid"}
    plain, swarm = (lineup(Ann=ann, Bob=armored).turn("Ann") for ann in ({}, having("Swarm")))
    assert dealt(swarm)[0] == dealt(plain)[0] + 1


@holds_back("Swarm")
def test_a_swarm_is_no_better_against_the_unarmored():
    assert dealt(lineup(Ann=having("Swarm")).turn("Ann")) == [4]


@fires("Flight")
def test_a_flyer_crosses_a_pit_and_is_out_of_reach_until_it_strikes():
    assert staged("A___.B", Ann=having("Flight")).turn("Ann").square("Ann") == (4, 0)
    fight = struck("Flight")
    assert not fight.wounds("Ann")
    assert fight.turn("Ann", MISS).turn("Bob").wounds("Ann")


@holds_back("Flight")
def test_flight_is_no_help_against_a_sling():
    assert struck("Flight", ARCHER).wounds("Ann")


def test_homebrew_may_have_a_monsters_name():
    own = {"abilities": {"Flight": {"rules": [{"modifies": "ddf", "by": 1}]}}}
    assert dealt(staged("AB", own, Ann={"abilities": ["Flight"]}).turn("Bob")) == [3]


@pytest.mark.parametrize("name", BESTIARY)
def test_every_creature_loads_with_no_warning_and_can_win(name):
    victim = {"durability": "Frail", "melee": "Poor", "evasion": "Poor", "tactics": "plain"}
    scenario = load({"characters": {"Victim": victim}, "sides": {"Us": [name], "Them": ["Victim"]}, "distance": 3})
    assert play(scenario.game(), 1, 0, 20).wins[0] > 10
    assert not scenario.warnings
    assert scenario.ruleset.is_whole(BESTIARY[name])


def test_the_bestiary_is_listed_by_tag():
    def names(*tags):
        return {row["name"] for row in data("list", "characters", *(f"--tag={tag}" for tag in tags))["rows"]}

    assert len(BESTIARY) >= 60
    assert names("Undead") == {name for name, sheet in BESTIARY.items() if sheet["species"] == "undead"}
    assert names("soldiers", "undead") == {"Barrow Wight"}
    assert "Did you mean 'beast'?" in refusal("list", "characters", "--tag", "beest")
