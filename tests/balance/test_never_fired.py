"""An option that never came into play has no price, and passes no claim."""

import pytest
from balance_cases import EXPECTED, HERE, ONE_LEVEL, by, swordsmen

from worldwalker_sim import Refusal
from worldwalker_sim.api.balance import check, compare, tune

FEW = {**HERE, "fights": 300}
#: No wound is worse than Dead, and no setting can make one so.
NEVER = "me.wound > Dead"
IDLE = {
    "modifier": {"rules": [{"modifies": "attack", "by": 3, "if": NEVER}]},
    "sum of nothing": {"rules": [{"modifies": "attack", "by": "max(0, me.wound - Dead)"}]},
    "switch": {"rules": [{"grants": "ignore_wounds", "if": NEVER}]},
    "before the fight": {"rules": [{"modifies": "weapon_effect_value", "by": 3, "if": "weapon.kind(spoon)"}]},
    "unwanted": {"rules": [{"action": "free", "use": "never", "do": ["extra_action"]}]},
    "inner test": {"rules": [{"on": "hitting", "do": [{"if": {"test": NEVER, "then": [{"extra_damage": 9}]}}]}]},
    "bare mark": {
        "marks": {"ready": {"lasts": "encounter", "rules": [{"modifies": "attack", "by": 3, "if": NEVER}]}},
        "rules": [{"on": "fight_start", "do": [{"mark": "ready"}]}],
    },
}
SHARPSHOOTER = {"rules": [{"modifies": "attack", "by": 1, "if": "weapon.ranged"}]}


def fight(**more):
    return swordsmen(Ann="Fair", Bob="Fair") | more


def short(**more):
    """An option that does not fire is looked for in thousands of fights, in one setting after another."""
    return fight(max_rounds=3, **more)


def verdicts(scenario, *claims, **flags):
    return [row["verdict"] for row in check(scenario | {"claims": list(claims)}, **FEW | flags)["rows"]]


def test_a_bonus_to_shooting_is_priced_with_a_bow():
    scenario = fight(abilities={"Sharpshooter": SHARPSHOOTER})
    # +1 to hit is about one level of attack skill.
    claims = "Sharpshooter is worth at most 0.1 steps", "Sharpshooter is worth 0.7 to 1.4 steps"
    assert verdicts(scenario, *claims, fights=4_000) == ["fail", "pass"]


@pytest.mark.parametrize("kind", IDLE)
def test_what_never_fires_has_no_numbers(kind):
    (row,) = compare("abilities", short(abilities={"Dud": IDLE[kind]}), only="Dud", **FEW)["rows"]
    assert (row["verdict"], row["change"], row["steps"], row["win"]) == ("not tried", None, None, None)


@pytest.mark.parametrize("effort", [{"fights": 300}, {"exact": True}])
def test_no_claim_about_it_is_decided(effort):
    claims = ["Dud is worth at most 50 points", "Dud is worth more than 3 steps"]
    result = check(short(abilities={"Dud": IDLE["modifier"]}, claims=claims), **HERE, **effort)
    assert [(row["verdict"], row["figure"], row["not_tried"]) for row in result["rows"]] == [
        ("undecided", None, "Dud")
    ] * 2
    assert result.page.status == 3
    assert "--precision" not in result.render()


def test_a_claim_about_every_row_waits_on_it_but_not_on_what_no_fight_can_price():
    wide, narrow = "no ritual is worth more than 100 points", "no ritual is worth more than 1 point"
    quick, flags = {"rehearse": "no", "max_rounds": 5}, {"fights": 100, "engine": "numpy"}
    assert verdicts(fight(**quick), wide, **flags) == ["pass"]
    with_a_dud = fight(rituals={"Dud": IDLE["modifier"]}, **quick)
    assert verdicts(with_a_dud, wide, narrow, **flags) == ["undecided", "fail"]


def test_what_applies_and_makes_no_difference_is_worth_nothing():
    scenario = fight(
        abilities={"Placebo": {"rules": [{"modifies": "attack", "by": 0}]}}, weapons={"Sabre": {"based_on": "Sword"}}
    )
    claims = [f"{name} is worth -0.01 to 0.01 steps" for name in ("Placebo", "Sabre")]
    assert verdicts(scenario, *claims, fights=None, exact=True) == ["pass", "pass"]


def test_a_foe_firing_it_does_not_count():
    scenario = short(abilities={"Bob's Own": {"rules": [{"modifies": "attack", "by": 1, "if": "me.wields(fang)"}]}})
    scenario["characters"]["Bob"] |= {"abilities": ["Bob's Own"], "weapon": {"based_on": "Sword", "name": "Fang"}}
    assert verdicts(scenario, "Bob's Own is worth at most 50 points") == ["undecided"]


def test_a_rule_that_never_fired_beside_one_that_did_is_named():
    mixed = {"rules": [{"modifies": "ddf", "by": 1}, *IDLE["modifier"]["rules"]]}
    (row,) = compare("abilities", short(abilities={"Mixed": mixed}), only="Mixed", **FEW)["rows"]
    assert (row["verdict"], row["note"], row["setting"]) == ("better", "its rule 2 never fired", "")


def test_one_that_needs_a_fight_which_cannot_be_made_is_not_left_out():
    scenario = swordsmen(Ann="Fair", Bob="Fair", Cat="Fair") | {"sides": {"A": ["Ann"], "B": ["Bob"], "C": ["Cat"]}}
    assert verdicts(scenario, "Boundless Heroism is worth at most 50 points") == ["undecided"]


def test_a_pair_is_tried_in_the_setting_or_not_at_all():
    scenario = fight(abilities={"Sharpshooter": SHARPSHOOTER, "Dud": IDLE["modifier"]})
    rows = by(compare("abilities", scenario, only="Sharpshooter, Iron Skin, Dud", pairs=True, **FEW))
    assert rows["Sharpshooter + Iron Skin"]["first_change_low"] > 0
    assert (rows["Iron Skin + Dud"]["verdict"], rows["Iron Skin + Dud"]["synergy"]) == ("not tried", None)


def test_tune_never_chooses_a_value_at_which_it_did_not_fire():
    rules = [{"modifies": "attack", "by": 1, "if": "me.wound >= from_wound"}]
    scenario = short(abilities={"Grit": {"numbers": {"from_wound": 0}, "rules": rules}})
    result = tune(scenario, "Grit.from_wound=0,9", option="Grit", target="0 points", **FEW)
    assert (result["outcome"], str(result["value"]), result["rows"][1]["change"]) == ("out of reach", "0", None)
    with pytest.raises(Refusal, match="never fired"):
        tune(scenario, "Grit.from_wound=8,9", option="Grit", target="0 points", **FEW)


def test_a_change_is_tried_where_it_tells():
    changes = {
        "abilities": {"Sharpshooter": {"rules": [{"modifies": "attack", "by": 3, "if": "weapon.ranged"}]}},
        "weapons": {"Flail": {"ignores_shields": "no"}},
        "cover": {"Superb": {"ddf": 1}},
    }
    scenario = fight(abilities={"Sharpshooter": SHARPSHOOTER}, changes=changes)
    scenario["characters"]["Ann"]["abilities"] = ["Sharpshooter"]
    rows = by(compare("changes", scenario, **HERE, fights=2_000))
    assert {name: row["verdict"] for name, row in rows.items()} == {
        "Sharpshooter": "better",
        "Flail": "worse",
        "Superb": "not tried",
        "All changes": "not tried",
    }
    assert rows["Sharpshooter"]["setting"].startswith("with a bow")
    assert rows["Flail"]["setting"] == "lent to Ann, against a shield"


def test_exact_odds_are_still_exact_after_the_watching():
    knack = {"Knack": {"rules": [{"modifies": "attack", "by": 0}]}}
    (row,) = compare("abilities", ONE_LEVEL, with_={"abilities": knack}, only="Knack", exact=True, **HERE)["rows"]
    assert (row["method"], row["win"]) == ("exact", pytest.approx(EXPECTED["one-level"]["win"]["Veteran"]))


def test_gear_that_does_one_thing_is_tried_where_it_does_it():
    gear = {"shields": {"Buckler": {"block": "+3"}}, "armor": {"Padding": {"type": "flexible", "resist": 4}}}
    claims = [f"{name} is worth at most 0 points" for name in ("Buckler", "Padding")]
    assert verdicts(fight(**gear), *claims, fights=4_000) == ["fail", "fail"]


def test_terra_incognita():
    scenario = {
        "ruleset": "terra-incognita",
        "weapons": {
            "Ether Flask": {"odf": 4, "range": 15, "thrown": "yes", "gas": "yes"},
            "Doomsday Bomb": {"odf": 20, "range": 5, "radius": 90, "thrown": "yes"},
        },
        "armor": {"Respirator": {"ddf": 8, "gas_only": "yes"}},
        "characters": {"Ann": {"weapon": "Club"}, "Bob": {"weapon": "Club"}},
    }
    claims = [f"{name} is worth at most 1 point" for name in ("Respirator", "Doomsday Bomb")]
    assert verdicts(scenario, *claims) == ["fail", "undecided"]


def test_gods_and_monsters():
    warrior = {"archetype": "Warrior", "level": 2, "weapon": "Battleaxe", "mojo": 0}
    scenario = {
        "ruleset": "gods-and-monsters",
        "shields": {"Pavise": {"defense": 5}},
        "helmets": {"Skullcap": {"defense": 0}},
        "characters": {"Ann": warrior, "Bob": warrior},
    }
    claims = "no shield is worth more than 5 points", "Skullcap is worth at most 0 points"
    assert verdicts(scenario, *claims, fights=10_000) == ["fail", "fail"]
