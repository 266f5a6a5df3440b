"""Who pays, who rolls, what ends it, and what a Fudge Point stands in for."""

import pytest
from lineups import MISS, THRIFTY, dealt, having, hurt, lineup, lucky, wound
from staging import Stage, doing

from worldwalker_sim.rulesets.worldwalker.rules import state

RAGE = "Berserk Rage!"


def ordered(name, *more, **sheet):
    return having(name, tactics={"turn": [name, *more]}, **sheet)


# Fudge Points in place of others.


def test_a_fudge_point_shakes_off_a_demand_for_surrender():
    bob = {"start": {"wounds": ["Serious"], "fudge_points": 1}, "tactics": "sensible"}
    fight = lineup(Ann=ordered("Demand Surrender"), Bob=bob).turn("Ann", {"persuasion": 4})
    assert (fight.winner, fight.left("Bob", "fudge")) == (None, 0)


def test_a_fudge_point_goes_in_place_of_the_last_pip_of_a_rage():
    fight = lineup(Ann=ordered(RAGE, "wait", start={"endurance_lost": 5, "fudge_points": 1})).turn("Ann")
    assert (fight.winner, fight.left("Ann", "endurance"), fight.left("Ann", "fudge")) == (None, 1, 0)
    assert fight.turn("Ann").winner == "Them"


def test_and_of_the_last_pip_of_a_cost():
    ann = having("Power Attack", use="always", start={"endurance_lost": 5, "fudge_points": 1})
    fight = lineup(Ann=ann).turn("Ann", {"attack": 2})
    assert (fight.used("Ann", "Power Attack"), fight.left("Ann", "endurance"), fight.left("Ann", "fudge")) == (1, 1, 0)


def test_fudge_points_make_up_what_a_pool_lacks():
    fight = lineup(teamwork=2, Ann=ordered("Encourage Resolve", "wait", **lucky(2)), Cy=hurt("Critical")).turn("Ann")
    assert (fight.used("Ann", "Encourage Resolve"), fight.left("Ann", "teamwork"), fight.left("Ann", "fudge")) == (
        1,
        0,
        1,
    )


@pytest.mark.parametrize(("knocked", "wounds"), [(state.STUNNED, []), (state.UNCONSCIOUS, ["Near Death"])])
def test_the_stunned_can_spend_a_fudge_point_on_a_curse(knocked, wounds):
    ann = having("Curse", use="me.stunned", tactics={"turn": ["Curse", "wait"]}, **lucky())
    fight = lineup(Ann=ann).turn("Ann").set("Ann", knocked=knocked)
    fight.turn("Bob", {"attack": 4, **({"damage": 8} if wounds else {})})
    assert bool(fight.wounds("Ann")) is bool(wounds)


# Teamwork Points.


@pytest.mark.parametrize(("knocked", "used"), [(0, 1), (state.DAZED, 0)])
def test_backstab_needs_a_teammate_who_can_spend(knocked, used):
    fight = lineup(teamwork=1, Ann=having("Backstab"), Cy={}).set("Cy", knocked=knocked).turn("Ann", MISS)
    assert (fight.used("Ann", "Backstab"), fight.left("Ann", "teamwork")) == (used, 1 - used)


def test_the_dazed_can_be_helped():
    fight = lineup(teamwork=1, Ann={"tactics": {"effects": "damage"}}, Cy={}).set("Ann", knocked=state.DAZED)
    assert "+M Teamwork" in fight.turn("Ann").told


@pytest.mark.parametrize("action", ["wrestle", "Demand Surrender"])
def test_a_teamwork_point_helps_any_roll_that_is_begun(action):
    fight = lineup(
        teamwork=1, Ann=having("Demand Surrender", tactics={"turn": [action, "wait"]}), Cy={}, Bob=hurt("Serious")
    )
    assert ("+M Teamwork" in fight.turn("Ann").told, fight.left("Ann", "teamwork")) == (True, 0)


def test_it_is_the_helper_who_rolls_against_dissent():
    fight = lineup(their_teamwork=1, Ann=ordered("Sow Dissent", "wait"), Bob={"tactics": {"effects": "damage"}}, Eve={})
    fight.turn("Ann").turn("Bob", {"Eve willpower": -1, "attack": -4})
    assert ("+M Teamwork" in fight.told, "Bob willpower" in fight.dice.rolled) == (False, False)


def test_double_team_costs_nothing_if_the_first_blow_fells():
    fight = lineup(teamwork=1, Ann=having("Double-Team"), Cy={}, Eve={"at": (9, 0)})
    fight.turn("Ann", {"Ann attack": 3, "damage": 8})
    assert (fight.get("Bob", "out"), fight.left("Ann", "teamwork")) == (state.WOUNDED, 1)


def test_it_is_the_principal_who_pays_for_its_bodyguard():
    bob = {"tactics": {"based_on": "plain", "target": "Ann"}}
    fight = lineup(teamwork=1, Ann={}, Cy=ordered("Bodyguard", "wait"), Bob=bob).turn("Cy")
    assert "Cy attacks" not in fight.set("Ann", knocked=state.DAZED).turn("Bob", MISS).told
    assert (
        "Cy attacks"
        in fight.set("Ann", knocked=0).set("Cy", knocked=state.DAZED).turn("Bob", {"attack": [-4, -4]}).told
    )


@pytest.mark.parametrize(("sage", "used"), [({}, 0), ({"support": {"Gray Magic": "Poor"}}, 1)])
def test_sage_advice_is_for_a_trait_that_the_adviser_has(sage, used):
    cy = having(
        "Mystic Missile (Gray Magic)", use="always", weapon="Unarmed", support={"Gray Magic": "Fair"}, tactics=THRIFTY
    )
    fight = lineup(teamwork=1, Ann=having("Sage Advice", use="roll.of(attack)", **sage), Cy=cy).turn("Cy", MISS)
    assert fight.used("Ann", "Sage Advice") == used


# What ends it.


@pytest.mark.parametrize(("severity", "bonus"), [("Incapacitated", True), ("Near Death", False)])
def test_a_fearless_leader_heartens_while_conscious(severity, bonus):
    bob = having("Fearsome Blow", use="always", tactics={"target": "Cy"})
    fight = wound(lineup(Ann=having("Fearless Leader"), Cy={}, Bob=bob), "Ann", severity).turn("Bob", {"damage": 5})
    assert ("+1 Fearless Leader" in fight.told) is bonus


def test_the_terrified_run_from_whom_they_fear():
    bob = having("Fearsome Blow", use="always", weapon="Long Spear", at=(3, 0))
    fight = lineup(Ann={}, Bob=bob, Eve={"at": (-1, 1)}).turn("Bob", {"damage": 5, "intimidation": 4}).turn("Ann")
    assert fight.gap("Ann", "Bob") > 8


def test_the_casters_own_attack_lifts_the_last_of_the_guilt():
    priest = having(
        "Prick the Guilty Conscience",
        weapon="Club",
        tactics={"turn": ["Prick the Guilty Conscience if not foe.hindered", "attack", "wait"]},
    )
    fight = lineup(Ann=priest, Cy={}, Bob={"tactics": doing("attack", target="Ann")}).turn("Ann").turn("Cy", MISS)
    fight.set("Bob", hindered=1).turn("Ann", MISS).turn("Bob", MISS)
    assert ("Bob is uneasy" in fight.told, "-1 Prick" in fight.told) == (True, False)


@pytest.mark.parametrize(("bob", "energy"), [({"melee": "Mediocre"}, 1), ({"melee": "Poor"}, 0), ({"scale": -2}, 0)])
def test_only_a_peer_charges_a_limit_break(bob, energy):
    fight = lineup(Ann=having("Limit Break"), Bob=bob, Eve={"at": (9, 0)}).turn("Ann", {"attack": 3, "damage": 8})
    assert (fight.get("Bob", "out"), fight.get("Ann", "Limit Break/energy")) == (state.WOUNDED, energy)


def test_the_enraged_buy_only_damage():
    bob = {"tactics": {"based_on": "plain", "effects": "tire"}}
    fight = lineup(Ann=having("Add Insult to Injury", use="always"), Bob=bob).turn("Ann", {"infuriation": 2})
    assert (fight.turn("Bob").get("Ann", "endurance"), bool(fight.wounds("Ann"))) == (0, True)


def test_one_who_must_attack_another_cleaves_nobody_else():
    ann = having("Shoot Me!", tactics={"turn": ["Shoot Me!", "wait"]})
    fight = lineup(Ann=ann, Cy={}, Bob=ordered("Cleave", "wait")).turn("Ann").turn("Bob")
    assert ("Bob attacks Ann" in fight.told, "Bob attacks Cy" in fight.told) == (True, False)


# Rage.


def test_a_berserker_casts_nothing_and_closes_in():
    ann = ordered(RAGE, "Mystic Missile", weapon="Unarmed")
    ann["abilities"].append("Mystic Missile")
    fight = lineup(Ann=ann, Bob={"at": (12, 0)}).turn("Ann").turn("Ann")
    assert (fight.used("Ann", "Mystic Missile"), fight.gap("Ann", "Bob") <= 2) == (0, True)


def test_a_provoked_rage_is_at_the_taunter_and_cannot_be_ended():
    ann = having(RAGE, start={"endurance_lost": 4}, tactics={"target": "Eve"})
    fight = lineup(Ann=ann, Bob=having("Add Insult to Injury", use="always"), Eve={})
    fight.turn("Bob", {"infuriation": 1, "evasion": 0, "Ann willpower": 0, "damage": 3}).turn("Ann", MISS).turn(
        "Ann", MISS
    )
    assert (fight.told.count("Ann attacks Bob"), fight.get("Ann", "out")) == (2, state.SPENT)


@pytest.mark.parametrize(("bob", "victim"), [((1, 0), "Bob"), ((9, 0), "Cy")])
def test_a_berserker_who_loses_control_strikes_whoever_is_nearest(bob, victim):
    fight = lineup(Ann=having(RAGE, start={"sanity_lost": 3}), Cy={}, Bob={"at": bob}).turn("Ann", {"sanity": 1})
    assert ("Ann is raging" in fight.told, f"Ann attacks {victim}" in fight.told) == (True, True)


# Nemesis.


def fated(**bob):
    ann = having("Nemesis", tactics={"turn": ["Nemesis", "wait"]}, **lucky())
    return lineup(rules={"sanity_checks": "no"}, Ann=ann, Cy={}, Bob=bob).turn("Ann")


@pytest.mark.parametrize("key", ["flee_at", "surrender_at"])
def test_a_nemesis_does_not_give_up(key):
    fight = fated(**hurt("Light"), tactics={"based_on": "plain", key: "Light"})
    assert fight.turn("Bob", MISS).winner is None


def test_a_crazed_nemesis_assaults_its_foe_until_one_falls():
    fight = fated(start={"sanity_lost": 4}, tactics={"based_on": "plain", "target": "Cy"}).turn("Bob", MISS)
    assert (fight.left("Bob", "sanity"), fight.winner) == (0, None)
    assert "Bob attacks Ann" in fight.turn("Bob", {"attack": 3, "damage": 8}).told
    assert (fight.turn("Bob").winner, fight.get("Bob", "out")) == ("Us", state.CRAZED)


@pytest.mark.parametrize(("square", "lost"), [((0, 0), 0), ((-5, 0), 1)])
def test_a_blast_costs_a_nemesis_one_pip_at_most(square, lost):
    ann = having("Nemesis", tactics={"turn": ["Nemesis", "wait"]}, **lucky(), at=(0, 0))
    bob = ordered("Four Elements Blast", "wait", weapon="Unarmed", at=(5, 0))
    fight = lineup(Ann=ann, Cy={}, Di={"at": (0, 2)}, Bob=bob).turn("Ann")
    fight.set("Ann", x=fight.get("Ann", "x") + square[0] * 3)
    assert fight.turn("Bob").get("Bob", "sanity") == lost


# Holds.


@pytest.mark.parametrize(
    ("ann", "bob", "rules", "held"),
    [
        ({}, {"scale": 2}, {}, 1),
        ({}, {"scale": 3}, {}, 0),
        ({"scale": 1}, {"scale": 3}, {}, 1),
        ({}, {"scale": 3}, {"grab_any_size": "yes"}, 1),
        ({"shield": "Light"}, {}, {}, 1),
        ({"shield": "Light"}, {}, {"grab_needs_hand": "yes"}, 0),
        ({}, {}, {"grab_needs_hand": "yes"}, 1),
    ],
)
@pytest.mark.parametrize(
    "tactics", [{"based_on": "plain", "effects": "grab"}, doing("wrestle")], ids=["hit", "wrestle"]
)
def test_who_can_hold_whom(ann, bob, rules, held, tactics):
    fight = lineup(rules=rules, Ann={**ann, "athletics": "Great", "tactics": tactics}, Bob=bob).turn("Ann")
    assert fight.get("Bob", "holders") == held


def test_one_who_breaks_free_of_two_is_still_held_by_the_other():
    wrestler = {"tactics": doing("wrestle")}
    fight = lineup(Ann=wrestler, Cy=wrestler, Bob={"tactics": doing("break free")}).turn("Ann").turn("Cy")
    assert (fight.get("Bob", "holders"), fight.turn("Bob").get("Bob", "holders")) == (2, 1)


def test_a_holder_lets_go_to_flee():
    ann = {"tactics": {"based_on": "plain", "turn": ["wrestle"], "flee_at": "Light"}}
    fight = wound(lineup(Ann=ann).turn("Ann"), "Ann", "Light").turn("Ann")
    assert (fight.get("Ann", "out"), fight.get("Bob", "holders")) == (state.FLED, 0)


# Healing.


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["Critical"], ["Serious"]),
        (["Serious", "Critical"], ["Light", "Critical"]),
        (["Light", "Serious", "Critical"], ["Scratch", "Serious", "Critical"]),
        (["Scratch"] * 3 + ["Light"], ["Scratch"] * 2 + ["Light"]),
    ],
)
def test_a_touch_eases_one_wound_by_one_degree(before, after):
    assert lineup(Ann=ordered("Healing Touch", "wait"), Cy=hurt(*before)).turn("Ann").wounds("Cy") == after


def test_a_stolen_soul_eases_only_the_worst_wound():
    ann = ordered("Soul Theft", **hurt("Serious", "Critical"))
    fight = lineup(rules={"incapacitated_is_dead": "yes"}, Ann=ann, Eve={"at": (9, 0)})
    fight.turn("Ann", {"attack": 4, "damage": 8})
    assert (fight.get("Ann", "sanity"), fight.wounds("Ann")) == (1, ["Serious", "Critical"])


# Time.


def day(*rests, **ann):
    """Ann fells one foe after another. Gives the fight as the last encounter begins."""
    sheet = {"weapon": "Great Axe", "melee": "Transcendent", "tactics": "plain", **ann}
    encounters = [{"foes": ["Rat"]}, *({"foes": ["Rat"], "rest": rest} for rest in rests)]
    fight = Stage({"sides": {"Us": ["Ann"]}, "day": encounters, "distance": 1}, Ann=sheet, Rat={"tactics": "plain"})
    for _ in rests:
        fight.turn("Ann", {"damage": 10}).end_round()
    return fight


@pytest.mark.parametrize(
    ("rests", "left"),
    [
        (["6 days"], ["Light", "Serious", "Critical"]),
        (["7 days"], ["Serious", "Critical"]),
        (["4 days", "3 days"], ["Serious", "Critical"]),
        (["14 days"], ["Critical"]),
        (["21 days"], []),
    ],
)
def test_wounds_heal_in_weeks(rests, left):
    assert day(*rests, **hurt("Scratch", "Light", "Serious", "Critical")).wounds("Ann") == left


@pytest.mark.parametrize(("rests", "lost"), [(["50 minutes"], 3), (["50 minutes"] * 2, 0), (["30 minutes"] * 2, 2)])
def test_short_rests_add_up_to_a_pip(rests, lost):
    assert day(*rests, start={"endurance_lost": 3}).get("Ann", "endurance") == lost


@pytest.mark.parametrize(("rests", "drained"), [(["50 minutes"], 4), (["50 minutes"] * 3, 2), (["5 hours"], 0)])
def test_the_ring_recharges_over_short_rests(rests, drained):
    sheet = {"weapon": "Great Axe", "melee": "Transcendent", "items": ["Ring of Deflection"]}
    sheet["tactics"] = {"effects": "damage", "block": "never", "use": {"Ring of Deflection": "always"}}
    encounters = [{"foes": ["Rat"]}, *({"foes": ["Rat"], "rest": rest} for rest in rests)]
    fight = Stage({"sides": {"Us": ["Ann"]}, "day": encounters, "distance": 1}, Ann=sheet, Rat={"tactics": "plain"})
    fight.turn(fight.names[1], {"attack": 4})
    for _ in rests:
        fight.turn("Ann", {"damage": 10}).end_round()
    assert fight.get("Ann", "Ring of Deflection/hours drained") == drained


@pytest.mark.parametrize(
    ("ritual", "pool", "rests", "held"),
    [
        ("Hero's Light", "hero", ["59 minutes"], 5),
        ("Hero's Light", "hero", ["30 minutes"] * 2, 1),
        ("Hero's Light", "hero", ["8 hours"], 1),
        ("Voice of Experience", "experience", ["1 hour"], 0),
        ("Buff!", "fudge", ["3 hours"], 1),
        ("Buff!", "fudge", ["3 hours", "1 hour"], 0),
    ],
)
def test_the_points_of_a_ritual_go_with_it(ritual, pool, rests, held):
    assert day(*rests, rituals=[ritual], heroism="Poor").left("Ann", pool) == held


@pytest.mark.parametrize(("rest", "wounds"), [("3 hours", []), ("4 hours", ["Scratch"])])
def test_a_bubble_lasts_four_hours(rest, wounds):
    fight = day(rest, rituals=["Bubble of Protection"])
    assert fight.turn(fight.names[-1]).wounds("Ann") == wounds


def test_the_ritual_of_a_foe_who_has_not_come_yet_does_nothing():
    top = {"sides": {"Us": ["Ann"]}, "day": [{"foes": ["Rat"]}, {"foes": ["Mage"]}]}
    assert Stage(top, Ann={}, Rat={}, Mage={"rituals": ["Hellish Conflagration"]}).end_round().wounds("Ann") == []


@pytest.mark.parametrize(("armor", "roller"), [("Heavy Rigid", "Knight"), ("Light Flexible", "Scout")])
def test_the_one_who_rolls_for_stealth_is_the_loudest_in_its_armor(armor, roller):
    top = {"sides": {"Us": ["Knight", "Scout"], "Them": ["Guard"]}, "surprised": "Guard", "surprise_roll": "yes"}
    fight = Stage(top, Knight={"stealth": "Good", "armor": armor}, Scout={"stealth": "Mediocre"}, Guard={})
    assert [line.split()[0] for line in fight.told.splitlines() if "rolls stealth" in line] == [roller]


def test_a_bodyguard_who_takes_a_ray_is_the_one_frozen():
    guard = having("Bodyguard", use="always", tactics={"turn": ["Bodyguard", "wait"], "points": "never"}, ddf=2)
    bob = having("Freeze Ray", weapon="Unarmed", tactics={"turn": ["Freeze Ray", "wait"], "target": "Ann"})
    fight = lineup(Ann={}, Cy=guard, Bob=bob).turn("Cy").turn("Bob", {"damage": 4})
    assert (dealt(fight), "Cy is frozen" in fight.told, "Ann is frozen" in fight.told) == ([2], True, False)


# What it is about.


@pytest.mark.parametrize(
    ("bob", "eve", "wounds"),
    [
        ("Musket", "Pistol", []),
        ("Longbow", "Shortbow", []),
        ("Musket", "Shortbow", ["Light"]),
        ("Mace", "Mace", ["Light"]),
    ],
)
def test_solipsism_is_of_a_kind_of_missile_or_of_one_weapon(bob, eve, wounds):
    foes = {"Bob": {"weapon": bob}, "Eve": {"weapon": eve, "at": (2, 0) if eve != "Mace" else (1, 1)}}
    ann = having("Solipsism", tactics={"turn": ["Solipsism", "wait"], "target": "Bob"}, **lucky())
    fight = lineup(Ann=ann, **foes).turn("Ann").turn("Bob")
    assert fight.turn("Eve", {"evasion": 0, "damage": 3 - (eve != "Mace")} if wounds else {}).wounds("Ann") == wounds


def test_arrows_are_cut_only_while_the_attuned_weapon_is_in_hand():
    monk = ordered("Arrow Cutting Shield", "wait", heroism="Poor")
    monk["abilities"].append("Attune to Weapon")
    thug = {"tactics": {"based_on": "plain", "effects": ["disarm x2"]}}
    fight = lineup(Ann=monk, Bob=thug, Eve={"weapon": "Sling", "at": (5, 0)}).turn("Ann")
    assert fight.turn("Eve").wounds("Ann") == []
    assert fight.turn("Bob", {"attack": 1}).turn("Eve").wounds("Ann") == ["Light"]


def test_a_berserker_puts_its_bow_away():
    fight = lineup(Ann=ordered(RAGE, weapon="Longbow"), Bob={"at": (5, 0)}).turn("Ann").turn("Ann")
    assert ("with Unarmed" in fight.told, "with Longbow" in fight.told) == (True, False)


@pytest.mark.parametrize(("shift", "hidden"), [((-9, 0), True), ((0, 9), False)])
def test_smoke_stays_where_it_was_made(shift, hidden):
    gunner = having("Rifleman's Cornucopia", "items", weapon=None, tactics={"turn": ["attack", "wait"]})
    fight = lineup(Ann=gunner, Bob={"at": (10, 0), "weapon": "Longbow"}).turn("Ann", MISS)
    fight.set("Ann", x=fight.get("Ann", "x") + shift[0], y=fight.get("Ann", "y") + shift[1])
    assert ("Bob concealment" in fight.turn("Bob", {"attack": 2}).dice.rolled) is hidden
