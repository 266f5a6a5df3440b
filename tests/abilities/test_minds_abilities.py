"""Staged fights for the abilities of fear, rage, persuasion and luck."""

import pytest
from entries import fires, holds_back
from lineups import AT_CY, having, hurt, lineup

from worldwalker_sim.rulesets.worldwalker.rules import state

HERO = {"heroism": "Poor", "tactics": {"based_on": "plain", "points": "thrifty"}}
LUCKY = {"start": {"fudge_points": 1}}
EVEN = {"attack": 0, "evasion": 0}


def insulted(dice, **bob):
    return lineup(Ann=having("Add Insult to Injury", use="always"), Cy={}, Bob=AT_CY | bob).turn("Ann", dice)


@fires("Add Insult to Injury")
def test_an_enraged_foe_hits_harder_at_the_taunter_and_is_easier_to_hit():
    """Its Light wound takes -M from the +1, which leaves +M."""
    fight = insulted({"infuriation": 1, "evasion": 0}).turn("Bob")
    assert fight.wounds("Ann") == ["Serious"]
    assert fight.turn("Bob", EVEN).wounds("Cy") == ["Light"]
    duel = lineup(Ann=having("Add Insult to Injury", use="always")).turn("Ann", {"infuriation": 1})
    assert duel.turn("Ann", {"attack": -1, "evasion": 0, "damage": 1}).wounds("Bob") == ["Scratch", "Light"]


@holds_back("Add Insult to Injury")
@pytest.mark.parametrize(
    ("dice", "bob"), [({"damage": 2}, {}), ({"infuriation": 0, "willpower": -4}, {}), ({"infuriation": 4}, HERO)]
)
def test_no_rage_after_a_scratch_below_good_or_for_a_hero_point(dice, bob):
    assert "enraged" not in insulted(dice, **bob).told


def charming(name):
    """Unscripted dice show +1 with +M, which lifts Fair to the Good that is needed."""
    ann = having("Demand Surrender", use="always") | {"abilities": ["Demand Surrender", name]}
    return lineup(Ann=ann, Bob={"species": "orc", **hurt("Serious")}).turn("Ann").winner


@fires("Attractive")
def test_looks_help_persuasion():
    assert charming("Attractive") == charming("Attractive (orc)") == "Us"


@holds_back("Attractive")
def test_looks_are_lost_on_other_kinds():
    assert charming("Attractive (elf)") is None


@fires("Berserk Rage!")
def test_rage_gives_a_step_to_hit_and_a_larger_die_whatever_the_wounds():
    fight = lineup(Ann=having("Berserk Rage!", **hurt("Critical")), Bob={"ddf": 4}).turn("Ann", {"damage": 10})
    assert (fight.wounds("Bob"), fight.get("Ann", "endurance")) == (["Critical"], 1)


@fires("Berserk Rage!")
def test_a_berserker_is_easier_to_hit_and_fights_on_until_near_death():
    fight = lineup(Ann=having("Berserk Rage!", use="always")).turn("Ann", {"attack": -4}).turn("Bob", {"damage": 8})
    assert (fight.wounds("Ann"), fight.winner) == (["Incapacitated"], None)
    assert (fight.turn("Bob", {"damage": 8}).wounds("Ann"), fight.winner) == (["Incapacitated", "Near Death"], "Them")


@fires("Berserk Rage!")
@pytest.mark.parametrize(("dice", "rages"), [(0, True), (-1, False)])
def test_an_insult_has_a_fair_chance_to_start_the_rage(dice, rages):
    fight = lineup(Ann={"abilities": ["Berserk Rage!"]}, Bob=having("Add Insult to Injury", use="always"))
    assert ("Ann is raging" in fight.turn("Bob", {"infuriation": 1, "Berserk Rage!": dice}).told) is rages


@holds_back("Berserk Rage!")
def test_no_rage_on_its_last_pips():
    fight = lineup(Ann=having("Berserk Rage!", start={"endurance_lost": 4})).turn("Ann")
    assert (fight.used("Ann", "Berserk Rage!"), fight.get("Ann", "endurance")) == (0, 4)


def gazed_at(dice):
    ann = having("Clear the Mind", heroism="Poor", sanity="Superhuman")
    return lineup(Ann=ann, Bob=having("Evil Eye", use="always")).turn("Bob", {"magic": dice}).turn("Ann")


@fires("Clear the Mind")
def test_a_hero_point_ends_an_illusion():
    fight = gazed_at(3)
    assert (fight.wounds("Bob"), fight.left("Ann", "hero")) == (["Light"], 0)


@holds_back("Clear the Mind")
def test_a_clear_mind_needs_no_clearing():
    assert gazed_at(-1).used("Ann", "Clear the Mind") == 0


@fires("Curse")
def test_a_cursed_foe_evades_at_minus_four():
    """Superb Evasion falls to Mediocre, so Fair hits by 1."""
    fight = lineup(Ann=having("Curse", **LUCKY), Bob={"evasion": "Superb"}).turn("Ann")
    assert (fight.wounds("Bob"), fight.left("Ann", "fudge")) == (["Serious"], 0)


@fires("Curse")
def test_a_curse_undoes_a_fudge_point():
    bob = {"tactics": {"based_on": "plain", "points": "freely"}, **LUCKY}
    fight = lineup(Ann=having("Curse", **LUCKY), Bob=bob).turn("Ann", {"damage": 7})
    assert (fight.wounds("Bob"), fight.left("Ann", "fudge"), fight.left("Bob", "fudge")) == (["Critical"], 0, 0)


@holds_back("Curse")
def test_a_curse_without_fudge_points_is_only_words():
    assert lineup(Ann=having("Curse", use="always"), Bob={"evasion": "Superb"}).turn("Ann").wounds("Bob") == []


def demanding(**bob):
    return lineup(Ann=having("Demand Surrender", persuasion="Superb"), Bob=bob)


@fires("Demand Surrender")
def test_a_seriously_wounded_foe_gives_up():
    fight = demanding(**hurt("Serious")).turn("Ann", {"persuasion": -2})
    assert (fight.get("Bob", "out"), fight.winner) == (state.SURRENDERED, "Us")


@holds_back("Demand Surrender")
def test_no_demand_of_the_lightly_wounded_and_never_a_second():
    assert demanding(**hurt("Light")).turn("Ann").used("Ann", "Demand Surrender") == 0
    fight = demanding(**hurt("Serious")).turn("Ann", {"persuasion": -3}).turn("Ann", {"attack": -4})
    assert (fight.used("Ann", "Demand Surrender"), fight.winner) == (1, None)


@fires("Divine Favor")
def test_favor_turns_a_miss_into_a_hit():
    assert lineup(Ann=having("Divine Favor")).turn("Ann", {"attack": -1}).wounds("Bob") == ["Light"]


@holds_back("Divine Favor")
def test_favor_comes_once_an_encounter():
    fight = lineup(Ann=having("Divine Favor")).turn("Ann", {"attack": -4}).turn("Ann", {"attack": -1})
    assert fight.wounds("Bob") == []


@fires("Expert")
@pytest.mark.parametrize("name", ["Expert", "Expert (Melee Attack)"])
def test_an_expert_rerolls_a_miss(name):
    fight = lineup(Ann=having(name, experience="Poor")).turn("Ann", {"attack": [-2, 1]})
    assert (fight.wounds("Bob"), fight.left("Ann", "experience")) == (["Serious"], 0)


@holds_back("Expert")
def test_an_expert_rerolls_only_its_own_trait():
    fight = lineup(Ann=having("Expert (Evasion)", experience="Poor")).turn("Ann", {"attack": -2})
    assert (fight.wounds("Bob"), fight.left("Ann", "experience")) == ([], 1)


def terrifying(damage, **bob):
    ann = having("Fearsome Blow", use="always", intimidation="Great")
    return lineup(Ann=ann, Bob=bob).turn("Ann", {"damage": damage})


@fires("Fearsome Blow")
def test_a_terrified_foe_runs_for_one_turn_and_one_for_the_margin():
    fight = terrifying(5).turn("Bob")
    assert fight.gap("Ann", "Bob") > 1
    assert "no longer terrified" not in fight.told
    assert "no longer terrified" in fight.turn("Bob").told
    assert "Bob attacks" not in fight.told


@holds_back("Fearsome Blow")
def test_no_terror_from_a_light_wound_or_in_a_hero():
    assert "terrified" not in terrifying(4).told + terrifying(5, **HERO).told


def favored(*evasion):
    fight = lineup(Ann=having("Fortune's Favorite", heroism="Poor")).turn("Bob", {"attack": 1, "evasion": evasion})
    return fight.wounds("Ann"), fight.left("Ann", "hero")


@fires("Fortune's Favorite")
def test_a_hero_point_rerolls_and_the_second_roll_stands():
    assert favored(-2, 2) == ([], 0)


@holds_back("Fortune's Favorite")
def test_a_good_roll_is_kept():
    assert favored(1) == (["Light"], 1)


def mimicking():
    return lineup(Ann=having("Mimic", magic="Great", **LUCKY), Bob=having("Evil Eye", use="always"))


@fires("Mimic")
def test_a_mimic_repeats_what_it_saw():
    fight = mimicking().turn("Bob", {"magic": -1}).turn("Ann")
    assert (fight.get("Bob", "sanity"), fight.left("Ann", "fudge"), fight.wounds("Bob")) == (1, 0, [])


@holds_back("Mimic")
def test_a_mimic_must_have_seen_it():
    fight = mimicking().turn("Ann")
    assert (fight.get("Bob", "sanity"), fight.left("Ann", "fudge")) == (0, 1)


@holds_back("Mimic")
def test_a_mimic_told_never_to_does_not():
    ann = having("Mimic", use="never", magic="Great", **LUCKY)
    fight = lineup(Ann=ann, Bob=having("Evil Eye", use="always")).turn("Bob", {"magic": -1}).turn("Ann")
    assert fight.left("Ann", "fudge") == 1


def sworn(victim):
    ann = having("Nemesis", use="always", start={"fudge_points": 2})
    bob = {"melee": "Good", "tactics": {"based_on": "plain", "target": victim}}
    fight = lineup(Ann=ann, Cy={}, Bob=bob).turn("Ann", {"attack": -4}).turn("Bob")
    return fight.wounds(victim), fight.get("Bob", "sanity"), fight.left("Ann", "fudge")


@fires("Nemesis")
def test_a_nemesis_pays_for_attacking_another():
    assert sworn("Cy") == (["Light"], 1, 1)


@holds_back("Nemesis")
def test_a_nemesis_attacks_its_enemy_freely():
    assert sworn("Ann") == (["Serious"], 0, 1)


def goading(**ann):
    ann = having("Shoot Me!", use="always", **ann)
    return lineup(Ann=ann, Cy={}, Bob=AT_CY).turn("Ann", {"attack": -4}).turn("Bob")


@fires("Shoot Me!")
def test_a_goaded_foe_changes_target_for_a_turn():
    fight = goading()
    assert (fight.wounds("Ann"), fight.wounds("Cy")) == (["Light"], [])
    assert fight.turn("Bob").wounds("Cy") == ["Light"]


@holds_back("Shoot Me!")
def test_nobody_goads_from_hiding():
    assert goading(concealment="Poor").wounds("Cy") == ["Light"]


def thrilled(dice):
    return lineup(Ann=having("Thrill of Victory")).turn("Bob", {"evasion": dice}).left("Ann", "hero")


@fires("Thrill of Victory")
def test_four_pluses_give_a_hero_point():
    assert thrilled(4) == 1


@holds_back("Thrill of Victory")
def test_three_pluses_or_a_foes_four_give_none():
    assert thrilled(3) == 0
    assert lineup(Ann=having("Thrill of Victory")).turn("Ann", {"evasion": 4}).left("Ann", "hero") == 0
