"""Staged fights for the abilities that avoid a blow or soften it."""

import pytest
from entries import fires, holds_back
from lineups import HEROIC, MISS, PRACTISED, WIZARD, buying, having, hurt, lineup, lucky
from staging import DUMMY, Stage

from worldwalker_sim.rulesets.worldwalker.rules import state


def tumbling(**ann):
    return lineup(Ann=having("Acrobatic Fighting Style", **ann))


@fires("Acrobatic Fighting Style")
def test_an_acrobat_attacks_and_dodges_and_its_next_attack_is_at_minus_one():
    fight = tumbling().turn("Ann", {"damage": 1}).turn("Bob", {"attack": 1})
    assert (fight.wounds("Bob"), fight.wounds("Ann")) == (["Scratch"], [])
    assert fight.turn("Ann").wounds("Bob") == ["Scratch"]
    # A second Dodge leaves it at -1, not -2.
    assert fight.turn("Ann", {"attack": 1}).wounds("Bob") == ["Scratch", "Light"]


@fires("Acrobatic Fighting Style")
def test_an_acrobat_stands_up_and_still_has_its_move():
    fight = tumbling(start={"prone": True}).turn("Ann")
    assert (fight.get("Ann", "prone"), fight.get("Ann", "dodging"), fight.wounds("Bob")) == (0, 1, ["Light"])


@fires("Acrobatic Fighting Style")
def test_a_dive_for_cover_leaves_the_attack_at_minus_one():
    blaster = having("Four Elements Blast", use="always", at=(2, 0), ddf=20, evasion="Legendary")
    ann = having("Acrobatic Fighting Style", use="never", tactics={"manoeuvres": "yes"}, weapon="Spear", ddf=20)
    fight = lineup(Ann=ann, Bob=blaster).turn("Bob", {"Ann evasion": [3, 0]})
    assert (fight.used("Ann", "Dive for Cover"), "Ann is off balance" in fight.told) == (1, True)


@holds_back("Acrobatic Fighting Style")
def test_no_dodge_once_the_move_is_spent():
    fight = tumbling(at=(-3, 0)).turn("Ann")
    assert (fight.wounds("Bob"), fight.get("Ann", "dodging")) == (["Light"], 0)


@fires("Anti-magic")
def test_a_hero_point_shuts_out_magic_until_the_end_of_the_next_turn():
    fight = lineup(Ann=having("Anti-magic", **HEROIC), Bob=WIZARD).turn("Bob").turn("Bob")
    assert (fight.wounds("Ann"), fight.left("Ann", "hero")) == ([], 0)
    assert fight.turn("Ann", MISS).turn("Bob").wounds("Ann") == ["Light"]


@fires("Anti-magic")
def test_a_fudge_point_shuts_it_out_for_the_encounter():
    fight = lineup(Ann=having("Anti-magic", **lucky()), Bob=WIZARD).turn("Bob").turn("Ann", MISS).turn("Bob")
    assert (fight.wounds("Ann"), fight.left("Ann", "fudge")) == ([], 0)


@holds_back("Anti-magic")
def test_a_mace_is_not_magic():
    fight = lineup(Ann=having("Anti-magic", **HEROIC)).turn("Bob")
    assert (fight.wounds("Ann"), fight.left("Ann", "hero")) == (["Light"], 1)


def armored(armor, dice):
    return lineup(Ann=having("Armor Expert", armor=armor)).turn("Bob", {"evasion": 0, "damage": 8} | dice).wounds("Ann")


@fires("Armor Expert")
def test_heavy_rigid_costs_one_evasion_and_keeps_its_ddf():
    assert (armored("Heavy Rigid", {"attack": -1}), armored("Heavy Rigid", {"attack": 0})) == (["Scratch"], ["Light"])
    fight = lineup(Ann=having("Armor Expert", armor="Heavy Rigid")).turn("Bob", {"attack": -2})
    assert "a miss" in fight.told


@holds_back("Armor Expert")
def test_the_lightest_armor_does_not_become_a_bonus():
    """8 on the die, +1 for a mace against flexible armor, less 1 DDF."""
    assert armored("Light Flexible", {"attack": 0}) == ["Critical"]


def shaken(ability, **bob):
    """Three pips gone from Standard Sanity are -1, and its control is not tested here."""
    ann = having(ability, use="always", persuasion="Good", start={"sanity_lost": 3})
    ann["abilities"] += ["Crazy like a Fox"]
    return lineup(rules={"sanity_checks": "no"}, Ann=ann, Bob=bob).turn("Ann")


@fires("Crazy like a Fox")
def test_lost_sanity_does_not_spoil_a_spell():
    assert shaken("Mystic Missile").wounds("Bob") == ["Light"]


@holds_back("Crazy like a Fox")
def test_lost_sanity_still_spoils_persuasion():
    """Good would just have reached the Good that is needed."""
    fight = shaken("Demand Surrender", **hurt("Serious"))
    assert (fight.used("Ann", "Demand Surrender"), fight.winner) == (1, None)


def wary(*dice):
    return Stage(None, {"Ann initiative": dice}, Ann=having("Danger Sense"), Bob=DUMMY | {"initiative": "Good"})


def ambushed(**ann):
    return Stage({"surprised": ["Ann"]}, Ann=having("Danger Sense", **ann), Bob=DUMMY)


@fires("Danger Sense")
def test_a_poor_initiative_is_rerolled_and_the_second_stands():
    assert (wary(-1, 2).order, wary(-1, -3).used("Ann", "Danger Sense")) == (["Ann", "Bob"], 1)


@fires("Danger Sense")
def test_a_hero_point_spares_it_from_surprise():
    fight = ambushed(**HEROIC)
    assert (fight.get("Ann", "unaware"), fight.left("Ann", "hero")) == (0, 0)


@holds_back("Danger Sense")
def test_a_good_initiative_is_kept_and_surprise_needs_the_point():
    assert (wary(2).used("Ann", "Danger Sense"), ambushed().get("Ann", "unaware")) == (0, 1)


def floored(**ann):
    return lineup(Ann=having("Ground Fighter", start={"prone": True}, **ann))


@fires("Ground Fighter")
def test_lying_down_costs_nothing_to_evade_or_attack():
    assert floored().turn("Bob", {"attack": -1}).wounds("Ann") == []
    fight = floored(tactics={"turn": ["attack", "wait"]}).turn("Ann")
    assert (fight.get("Ann", "prone"), fight.wounds("Bob")) == (1, ["Light"])


@fires("Ground Fighter")
def test_it_crawls_its_full_five_squares():
    assert floored(at=(-5, 0), tactics={"manoeuvres": "yes"}).turn("Ann").wounds("Bob") == ["Light"]


@holds_back("Ground Fighter")
def test_lying_down_is_no_bonus():
    assert floored().turn("Bob").wounds("Ann") == ["Light"]


def recovering(effect, margin):
    return lineup(Ann=having("Heroic Recovery", **HEROIC), Bob=buying(effect)).turn("Bob", {"attack": margin})


@fires("Heroic Recovery")
def test_a_hero_point_cancels_a_stun_and_not_the_damage_with_it():
    fight = recovering("stun", 2)
    assert (state.tier(fight.who("Ann"), "knocked"), fight.left("Ann", "hero")) == (0, 0)
    assert fight.wounds("Ann") == ["Light"]


@holds_back("Heroic Recovery")
@pytest.mark.parametrize("effect", ["damage", "topple"])
def test_the_point_is_not_spent_on_damage_or_a_trifle(effect):
    assert recovering(effect, 2).left("Ann", "hero") == 1


def struck(name, damage, **ann):
    """Damage above 8 comes from the margin."""
    return lineup(Ann=having(name, **ann)).turn("Bob", {"attack": max(damage - 8, 0), "damage": min(damage, 8)})


@fires("Heroic Survival")
def test_a_hero_point_turns_incapacitated_into_critical():
    fight = struck("Heroic Survival", 9, **HEROIC)
    assert (fight.wounds("Ann"), fight.left("Ann", "hero"), fight.winner) == (["Critical"], 0, None)


@holds_back("Heroic Survival")
def test_one_point_a_wound_and_none_that_would_not_help():
    assert struck("Heroic Survival", 7, heroism="Great").wounds("Ann") == ["Serious"]
    assert struck("Heroic Survival", 11, **HEROIC).left("Ann", "hero") == 1


@fires("High Pain Tolerance")
@pytest.mark.parametrize(("worst", "dice"), [("Light", {}), ("Serious", {"attack": 0}), ("Critical", {"attack": 1})])
def test_each_wound_hinders_like_a_lighter_one(worst, dice):
    assert lineup(Ann=having("High Pain Tolerance", **hurt(worst))).turn("Ann", dice).wounds("Bob") == ["Light"]


@holds_back("High Pain Tolerance")
@pytest.mark.parametrize("start", [{"wounds": ["Critical"]}, {"endurance_lost": 4}])
def test_a_critical_wound_and_fatigue_still_tell(start):
    assert lineup(Ann=having("High Pain Tolerance", start=start)).turn("Ann", {"attack": 0}).wounds("Bob") == []


@fires("Iron Skin")
def test_iron_skin_takes_one_from_damage():
    assert [struck("Iron Skin", damage).wounds("Ann") for damage in (1, 5, 6)] == [[], ["Light"], ["Serious"]]


@holds_back("Iron Skin")
def test_iron_skin_is_not_armor_so_a_sword_keeps_its_bonus():
    fight = lineup(Ann=having("Iron Skin"), Bob={"weapon": "Sword"}).turn("Bob", {"damage": 5})
    assert fight.wounds("Ann") == ["Serious"]


@fires("Master of Concealment")
@pytest.mark.parametrize(("dice", "wounds"), [(-1, []), (0, ["Light"])])
def test_mediocre_concealment_counts_as_fair(dice, wounds):
    fight = lineup(Ann=having("Master of Concealment", concealment="Mediocre"))
    assert fight.turn("Bob", {"concealment": dice}).wounds("Ann") == wounds


@holds_back("Master of Concealment")
def test_there_is_nothing_to_improve_in_the_open():
    fight = lineup(Ann=having("Master of Concealment")).turn("Bob")
    assert (fight.wounds("Ann"), "concealment" in fight.told) == (["Light"], False)


@fires("Roll with the Blow")
@pytest.mark.parametrize(("damage", "wound", "pips"), [(5, "Scratch", 2), (7, "Scratch", 3), (11, "Serious", 3)])
def test_each_pip_takes_a_degree_from_the_wound(damage, wound, pips):
    """Someone Fit has three pips to lose before any penalty."""
    fight = struck("Roll with the Blow", damage, endurance="Fit")
    assert (fight.wounds("Ann"), fight.get("Ann", "endurance")) == ([wound], pips)


@holds_back("Roll with the Blow")
def test_the_last_pip_is_kept():
    fight = struck("Roll with the Blow", 7, start={"endurance_lost": 5})
    assert (fight.left("Ann", "endurance"), fight.used("Ann", "Roll with the Blow")) == (1, 0)


@holds_back("Roll with the Blow")
def test_no_rolling_with_what_is_not_an_attack():
    ann = having("Dread Force of the Many-Angled Ones", use="always", weapon="Staff", endurance="Superhuman", **lucky())
    ann["abilities"] += ["Roll with the Blow"]
    ann["tactics"]["use"]["Roll with the Blow"] = "always"
    fight = lineup(Ann=ann, Bob={"durability": "Superhuman"})
    fight.turn("Ann", {"Dread Force of the Many-Angled Ones damage": [2, 4]})
    assert (fight.wounds("Ann"), fight.get("Ann", "endurance")) == (["Light"], 1)


@fires("Roll with the Blow")
def test_a_berserker_may_still_roll_with_the_blow():
    ann = having("Berserk Rage!", use="always", endurance="Superhuman")
    ann["abilities"] += ["Roll with the Blow"]
    fight = lineup(Ann=ann).turn("Ann", MISS).turn("Bob")
    assert ("Ann is raging" in fight.told, fight.used("Ann", "Roll with the Blow")) == (True, 1)


@holds_back("Roll with the Blow")
def test_someone_enraged_by_an_insult_may_not():
    fight = lineup(Ann=having("Roll with the Blow"), Bob=having("Add Insult to Injury", use="always"))
    fight.turn("Bob", {"infuriation": 1}).turn("Bob", {"evasion": 0})
    assert (fight.wounds("Ann"), fight.used("Ann", "Roll with the Blow")) == (["Light", "Serious"], 0)


def disbelieving():
    ann = having("Solipsism", use="always", tactics={"target": "Bob"}, **lucky())
    return lineup(Ann=ann, Eve={"at": (2, 1), "weapon": "Spear"}).turn("Ann", MISS)


@fires("Solipsism")
def test_a_mace_that_does_not_exist_does_no_harm():
    fight = disbelieving().turn("Bob")
    assert (fight.wounds("Ann"), fight.left("Ann", "fudge")) == ([], 0)


@holds_back("Solipsism")
def test_other_weapons_exist_and_so_does_the_mace_a_turn_later():
    assert disbelieving().turn("Eve").wounds("Ann") == ["Serious"]
    assert disbelieving().turn("Ann", MISS).turn("Bob").wounds("Ann") == ["Light"]


@fires("'Tis but a Scratch")
def test_a_fudge_point_turns_near_death_into_a_scratch():
    fight = struck("'Tis but a Scratch", 11, **lucky())
    assert (fight.wounds("Ann"), fight.left("Ann", "fudge")) == (["Scratch"], 0)


@holds_back("'Tis but a Scratch")
def test_the_last_point_is_kept_for_a_grave_wound():
    fight = struck("'Tis but a Scratch", 5, **lucky())
    assert (fight.wounds("Ann"), fight.left("Ann", "fudge")) == (["Serious"], 1)


@fires("Uncanny Dodge")
def test_damage_becomes_a_push_and_a_stun_with_it_stays():
    fight = lineup(Ann=having("Uncanny Dodge", **PRACTISED), Bob=buying("stun")).turn("Bob", {"attack": 4})
    assert (fight.wounds("Ann"), fight.gap("Ann", "Bob"), fight.left("Ann", "experience")) == ([], 2, 0)
    assert state.tier(fight.who("Ann"), "knocked") == state.STUNNED


@holds_back("Uncanny Dodge")
def test_no_dodge_of_a_hit_that_buys_no_damage():
    fight = lineup(Ann=having("Uncanny Dodge", use="always", **PRACTISED), Bob=buying("topple")).turn("Bob")
    assert (fight.get("Ann", "prone"), fight.gap("Ann", "Bob"), fight.left("Ann", "experience")) == (1, 1, 1)
