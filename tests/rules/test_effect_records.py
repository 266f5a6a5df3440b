"""Repriced, banned and new combat effects in staged fights. Fair hits Fair by 0, so a roll of N brings N + 1 points."""

import pytest
from staging import DUMMY, Stage, doing

from worldwalker_sim.engine.game import EFFECTS

PRONE = [{"make": {"state": "prone", "to": "foe"}}]
BLEED = {
    "cost": 2,
    "do": [{"mark": {"name": "bleeding", "to": "foe"}}],
    "marks": {
        "bleeding": {
            "lasts": "encounter",
            "rules": [{"on": "turn_start", "do": [{"damage": {"dice": 3, "to": "me", "ddf": "none"}}]}],
        }
    },
}


def staged(buys, changes=None, new=None, bob=None, tactics=None, **top):
    ann = {"weapon": "Sword", "tactics": {"based_on": "plain", "effects": buys, **(tactics or {})}}
    scenario = {"changes": {"effects": changes or {}}, "effects": new or {}, **top}
    return Stage(scenario, Ann=ann, Bob={"weapon": "Sword", **DUMMY, **(bob or {})})


def hit(points, *given, **more):
    return staged(*given, **more).turn("Ann", {"Ann attack": points - 1})


def bought(fight):
    return {key[1]: int(counts[0]) for key, counts in fight.fights.counts.items() if key[0] == EFFECTS and counts[0]}


@pytest.mark.parametrize(
    ("buys", "points", "expected"),
    [
        ("disarm", 2, {"Damage": 1, "+1 damage": 1}),
        ("disarm", 3, {"Disarm": 3}),
        ("disarm", 4, {"Disarm": 4}),
        (["disarm"], 4, {"Disarm": 3, "Damage": 1}),
        (["disarm x2"], 4, {"Damage": 1, "+1 damage": 3}),
        (["disarm x3"], 4, {"Disarm": 3, "Damage": 1}),
        (["disarm take"], 3, {"Damage": 1, "+1 damage": 2}),
        (["disarm shield"], 5, {"Disarm": 5}),
    ],
)
def test_disarm_at_three_points(buys, points, expected):
    assert bought(hit(points, buys, {"Disarm": {"cost": 3}})) == expected


@pytest.mark.parametrize(
    ("change", "prices"),
    [
        ({}, (1, 2, 4)),
        ({"cost": 2}, (2, 3, 5)),
        ({"tiers": {"stun": {"cost": 3}}}, (1, 3, 5)),
        ({"Unconscious": 3}, (1, 2, 3)),
        ({"cost": 2, "stun": {"extra": 2}, "unconscious": {"cost": 5}}, (2, 4, 5)),
    ],
)
def test_a_dearer_tier_takes_those_above_it_along(change, prices):
    for degree, (word, price) in enumerate(zip(("daze", "stun", "unconscious"), prices, strict=True), 1):
        fight = hit(price, [word], {"Knock Out": change})
        assert (bought(fight), fight.get("Bob", "knocked")) == ({"Knock Out": price}, degree)


def test_the_house_rule_prices_unconsciousness_above_a_dearer_stun():
    fight = hit(5, ["unconscious"], {"Knock Out": {"cost": 2}}, rules={"unconscious_cost": 3})
    assert (bought(fight), fight.get("Bob", "knocked")) == ({"Knock Out": 4, "Damage": 1}, 3)


@pytest.mark.parametrize("buys", ["grab", ["grab"], "stun", ["stun"], ["knock out x2"]])
def test_what_is_banned_gives_way_to_damage(buys):
    bans = {"Grab": {"banned": "yes"}, "Knock Out": {"stun": {"banned": "yes"}}}
    assert bought(hit(3, buys, bans)) == {"Damage": 1, "+1 damage": 2}


def test_wrestle_and_sweep_need_no_effect_points():
    changes = {"effects": {"Grab": {"banned": True}, "Topple": {"cost": 9}}}
    for action, column in (("wrestle", "holders"), ("sweep", "prone")):
        fight = Stage({"changes": changes}, Ann={"tactics": doing(action)}, Bob=DUMMY).turn("Ann")
        assert fight.get("Bob", column) == 1


@pytest.mark.parametrize(("buys", "points", "left"), [("stun", 4, 1), ("unconscious", 5, 2)])
def test_a_fudge_point_takes_off_one_tier_whatever_it_cost(buys, points, left):
    lucky = {"start": {"fudge_points": 2}, "tactics": {"based_on": "plain", "points": "freely"}}
    fight = staged([buys], {"Knock Out": {"cost": 3, "unconscious": 5}}, bob=lucky)
    fight.turn("Ann", {"Ann attack": points - 1})
    assert "Reduce Effect" in fight.told
    assert fight.get("Bob", "knocked") == left


@pytest.mark.parametrize(("buys", "knocked"), [("daze", 1), ("stun", 0)])
def test_heroic_recovery_is_kept_for_a_stun_when_a_daze_costs_two(buys, knocked):
    hero = {"abilities": ["Heroic Recovery"], "heroism": "Good", "tactics": {"block": "never"}}
    assert hit(3, [buys], {"Knock Out": {"cost": 2}}, bob=hero).get("Bob", "knocked") == knocked


def test_an_ability_can_name_a_new_effect_and_count_its_points():
    ward = {"rules": [{"on": "affected", "if": "effect.named(Trip) and effect.points == 3", "do": ["cancel"]}]}
    for cost, prone in ((2, 1), (3, 0)):
        new = {"Trip": {"cost": cost, "do": PRONE}}
        fight = hit(3, "trip", new=new, bob={"abilities": ["Ward"]}, abilities={"Ward": ward})
        assert fight.get("Bob", "prone") == prone


def test_a_mark_has_rules_of_its_own_and_is_not_bought_twice():
    fight = hit(2, "Bleed", new={"Bleed": BLEED})
    assert fight.wounds("Bob") == []
    assert fight.turn("Bob", {"Bob attack": -4}).wounds("Bob") == ["Light"]
    # The wound costs Bob a step of Evasion, so this hit too has 2 points.
    assert bought(fight.turn("Ann", {"Ann attack": 0})) == {"Bleed": 2, "Damage": 1, "+1 damage": 1}


@pytest.mark.parametrize(
    ("values", "boosts"),
    [
        ({"resisting": "willpower"}, 1),
        ({"resisting": "fortitude"}, 0),
        ({"resisting": "fortitude, willpower", "acting": "melee"}, 2),
        ({"resisting": "willpower", "armor_resists": True}, 2),
        ({"resisting": "Superb", "acting": ["Poor", "effect value"]}, 2),
    ],
)
def test_a_new_effect_is_boosted_until_it_lands(values, boosts):
    # A sword is Good, and this armor has 1 Resist.
    bob = {"willpower": "Great", "armor": {"based_on": "Light Flexible", "resist": 1, "evasion": 0}}
    fight = hit(4, "Trip", new={"Trip": {"do": PRONE, **values}}, bob=bob)
    assert (bought(fight).get("+1 Acting Value", 0), fight.get("Bob", "prone")) == (boosts, 1)


@pytest.mark.parametrize("buys", ["trip", ["trip"], "greedy"])
def test_its_if_is_the_rule_for_all_tactics(buys):
    for condition, prone in (("weapon.melee", 1), ("weapon.ranged", 0)):
        fight = hit(1, buys, new={"Trip": {"if": condition, "worth": 100, "do": PRONE}})
        assert fight.get("Bob", "prone") == prone
        assert sum(bought(fight).values()) == 1


@pytest.mark.parametrize(("points", "spent"), [(2, None), (3, 2), (4, 2), (5, 4)])
def test_without_a_worth_a_new_effect_gets_what_damage_leaves(points, spent):
    fight = hit(points, "greedy", new={"Bleed": BLEED | {"tiers": {"deep": {"extra": 2}}}})
    assert bought(fight).get("Bleed") == spent
    assert sum(bought(fight).values()) == points


def test_a_worth_makes_sensible_fighters_buy_one_of_the_books():
    assert "Topple" not in bought(hit(2, "greedy"))
    assert "Topple" in bought(hit(2, "greedy", {"Topple": {"worth": 90}}))


def test_an_effect_that_adds_damage_comes_first_and_needs_a_point_for_damage():
    new = {"Heavy Blow": {"cost": 2, "do": [{"extra_damage": 4}]}}
    assert bought(hit(2, "heavy blow", new=new)) == {"Damage": 1, "+1 damage": 1}
    # 2 on the die, 1 against the unarmored, and 4: a Critical wound is 7 or 8.
    fight = staged(["heavy blow", "topple"], new=new).turn("Ann", {"Ann attack": 2, "damage": 2})
    assert (fight.wounds("Bob"), fight.get("Bob", "prone")) == (["Critical"], 0)


def test_a_copy_has_its_own_numbers():
    fight = hit(3, ["sap", "tire"], new={"Sap": {"based_on": "Tire", "cost": 2, "pips": 3}})
    assert fight.get("Bob", "endurance") == 4


def test_damage_first_leaves_an_effect_only_the_spare_points():
    first = {"damage_first": True}
    assert bought(hit(2, "stun", tactics=first)) == {"Damage": 1, "+1 damage": 1}
    assert bought(hit(3, "stun", tactics=first)) == {"Knock Out": 2, "Damage": 1}


def test_a_new_effect_can_break_a_stalemate():
    def told(**top):
        hard = {"ddf": 20, "fortitude": "Transcendent", "tactics": {"based_on": "plain", "effects": "random"}}
        return Stage(top, Ann=hard | {"melee": "Poor"}, Bob=hard | {"melee": "Poor"}).told

    assert "Nobody here can hurt anybody" in told()
    assert "Nobody here can hurt anybody" not in told(effects={"Bleed": BLEED})
