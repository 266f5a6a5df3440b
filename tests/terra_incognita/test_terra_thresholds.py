"""Both sides of each threshold in the rules of a hit: size, shields, criticals, called attacks and Fudge Points."""

import re

import pytest
from terra_stage import Stage, plain

from worldwalker_sim.engine.batch import OPEN, STALEMATE
from worldwalker_sim.rulesets.terra_incognita.tactics.presets import Presets

PACINGS = pytest.mark.parametrize("pacing", ["simultaneous", "alternating"])


def armed(odf, **sheet):
    return {"weapon": {"odf": odf}, **sheet}


def margins(fight, victim):
    return [int(margin) for margin in re.findall(rf"to {victim} \(margin (\d+)", fight.text)]


def bout(a, b, dice=0, against=0, pacing="simultaneous", **rules):
    """A's roll and B's answer to it."""
    fight = Stage({"A": a, "B": b}, {"A initiative": 4}, rules={"melee_pacing": pacing, **rules})
    answer = "B melee" if pacing == "simultaneous" else "B defense"
    return fight.round({"A melee": dice} | ({answer: against} if against else {}))


@PACINGS
@pytest.mark.parametrize(("scale", "least"), [(3, -3), (2, -2), (-2, -2), (-3, -1), (-5, -1), (-6, 0)])
def test_the_least_result_that_hits_a_foe_of_each_size(scale, least, pacing):
    foe = {"melee": "Terrible", "dodge": "Terrible", "scale": scale + 1}
    hits = [bool(margins(bout({"scale": 1}, foe, dice, -4, pacing), "B")) for dice in (least - 1, least)]
    assert hits == [False, True]


@PACINGS
@pytest.mark.parametrize(
    ("a", "b", "margin"),
    [
        ({}, {"shield": "small"}, 2),
        ({}, {"shield": "medium"}, 2),
        ({}, {"shield": "large"}, 1),
        ({"shield": "large"}, {}, 5),
        ({"bad_footing": 2}, {}, 1),
        ({}, {"bad_footing": 1}, 4),
        ({"start": {"wounds": ["Hurt"]}}, {}, 2),
        ({}, {"start": {"wounds": ["Very Hurt"]}}, 5),
        ({"shield": "large"}, {"start": {"unaware": True}, "melee": "Superb"}, 5),
        ({}, {"vehicle": {"size": "Good"}, "melee": "Superb"}, 6),
    ],
)
def test_what_moves_the_margin_of_a_roll_of_three(a, b, margin, pacing):
    assert margins(bout(a, b, 3, pacing=pacing), "B") == [margin]


@pytest.mark.parametrize(
    ("a", "b", "margin"),
    [
        (armed(1), armed(2), 3),
        (armed(1), armed(3), 2),
        (armed(1), armed(2, shield="small"), 1),
        (armed(1, shield="small"), armed(3), 4),
        (armed(3), armed(1), 4),
    ],
)
def test_being_outmatched_by_two_in_weapon_and_shield(a, b, margin):
    assert margins(bout(a, b, 3, weapon_size=True), "B") == [margin]


@pytest.mark.parametrize(
    ("odf", "vigor", "dice", "harm"),
    [(1, 2, 1, "Unhurt"), (2, 2, 1, "Scratch"), (6, 2, 1, "Scratch"), (7, 2, 1, "Hurt"), (4, 0, 2, "Very Hurt")],
)
def test_the_grazing_cap_goes_by_odf_less_ddf(odf, vigor, dice, harm):
    assert bout(armed(odf), {"vigor": vigor}, dice, grazing=True, wound_track="standard").harm("B") == harm


def test_the_grazing_cap_is_not_for_shots():
    gunman = {"ranged": "Fair", "weapon": {"odf": 4, "range": 20}}
    fight = Stage({"A": gunman, "B": {}}, distance=20, rules={"grazing": True})
    assert fight.round({"A shot": 1}).harm("B") == "Very Hurt"


@pytest.mark.parametrize(
    ("called", "armor", "vigor", "margin", "harm"),
    [
        (False, 0, 1, 3, "Scratch"),  # 2
        (False, 0, 1, 4, "Very Hurt"),  # 3, and a level
        (False, 1, 1, 4, "Hurt"),  # 3 without the armor
        (False, 3, 1, 3, "Unhurt"),
        (True, 0, 2, 4, "Very Hurt"),  # 2, and two levels
        (True, 1, 0, 4, "Incapacitated"),  # 3 and two levels is better than 4 and one
        (True, 5, 0, 4, "Very Hurt"),  # 4 without the armor, and one level
    ],
)
def test_criticals_alone_and_with_a_called_attack(called, armor, vigor, margin, harm):
    a = armed(0, melee=int(called), **plain(called="torso" if called else "never"))
    assert bout(a, {"vigor": vigor, **({"armor": {"ddf": armor}} if armor else {})}, margin).harm("B") == harm


@pytest.mark.parametrize(("part", "penalty"), [("torso", 1), ("head", 2), ("neck", 3), ("eye", 4)])
def test_what_each_called_part_costs(part, penalty):
    assert margins(bout({"melee": "Superb", **plain(called=part)}, {}, 2), "B") == [5 - penalty]


@PACINGS
@pytest.mark.parametrize(("dice", "loses"), [(-3, False), (-4, True)])
def test_a_miss_by_four_can_lose_one_action(dice, loses, pacing):
    fight = bout({"vigor": "Superb+3"}, {"vigor": "Superb+3"}, dice, pacing=pacing, catastrophic_miss="lose action")
    assert [fight.round().text.count("A loses this action") for _ in range(2)] == [loses, loses]
    assert len(re.findall(r"^A (?:fights|attacks)", fight.text, re.MULTILINE)) == 3 - loses


@pytest.mark.parametrize(("dice", "shoots"), [(-3, True), (-4, False)])
def test_a_shot_that_misses_by_four_can_lose_one_action(dice, shoots):
    cast = {"A": {"ranged": "Fair", "weapon": {"odf": 1, "range": 60, "shots": 9}}, "B": {}}
    fight = Stage(cast, distance=60, rules={"catastrophic_miss": "lose action", "criticals": False})
    assert ("A shot" in fight.round({"A shot": dice}).round().rolled) == shoots


@pytest.mark.parametrize(("attackers", "margin"), [(1, 1), (2, 2), (3, 3), (6, 6), (7, 6)])
def test_a_parry_is_one_worse_for_each_attacker_after_the_first(attackers, margin):
    cast = {"A": {"melee": "Good"}, "B": {"scale": 2, "vigor": "Superb+3"}}
    sides = {"Us": [f"A x{attackers}"], "Them": ["B"]}
    fight = Stage(cast, {"B initiative": -4}, sides=sides, distance=1, rules={"melee_pacing": "alternating"})
    assert margins(fight.round(), "B") == [margin] * min(attackers, 6)


def test_in_turns_nobody_strikes_a_foe_who_has_just_fallen():
    sides = {"Us": ["A x2"], "Them": ["B"]}
    fight = Stage(
        {"A": armed(9), "B": {}}, {"B initiative": -4}, sides=sides, distance=1, rules={"melee_pacing": "alternating"}
    )
    assert fight.round().rolled == ["A 1 melee", "B defense"]


@pytest.mark.parametrize(
    ("a", "dice", "first"),
    [
        ({"dexterity": "Great"}, 1, "A"),
        ({"dexterity": "Great"}, 3, "B"),
        ({"dexterity": "Good", "gifts": ["Combat Reflexes"]}, 1, "A"),
        ({"dexterity": "Great", "armor": ["Flak Vest", "Gas Mask"]}, 1, "B"),
    ],
)
def test_initiative_is_dexterity_less_encumbrance(a, dice, first):
    fight = Stage({"A": a, "B": {}}, {"B initiative": dice}, rules={"melee_pacing": "alternating"})
    assert fight.round().rolled[0] == f"{first} melee"


@pytest.mark.parametrize(("gap", "fights"), [(2, True), (3, False)])
def test_close_combat_starts_at_two_metres(gap, fights):
    assert bool(Stage({"A": {}, "B": {}}, distance=gap).round().rolled) == fights


def test_a_move_stops_a_metre_short_and_the_fallen_do_not_move():
    gunman = {"ranged": "Fair", "weapon": {"odf": 7, "range": 7}}
    for dice, advanced in ((-1, 6), (0, 0)):
        assert Stage({"A": gunman, "B": {}}, distance=7).round({"A shot": dice}).state("B", "advanced") == advanced


def resisting(dodges, levels):
    return type("Resists", (Presets,), {"resists": lambda *_: (dodges, levels)})


@pytest.mark.parametrize(
    ("a", "b", "price"),
    [
        (armed(2), {}, 2),
        (armed(2), {"start": {"unaware": True}}, 5),
        ({"ranged": "Fair", "weapon": {"odf": 2, "range": 2}}, {}, 3),
    ],
)
def test_a_dodge_costs_the_levels_down_to_a_miss(a, b, price):
    """A roll of 2: a tie misses in an opposed roll, but equalling a difficulty hits."""
    for points, left in ((price, 0), (price - 1, price - 1)):
        fight = Stage({"A": a, "B": b | {"fudge_points": points}}, policy=resisting(True, 0), distance=2)
        fight.round({"A shot" if "ranged" in a else "A melee": 2})
        assert (fight.state("B", "points"), fight.harm("B") == "Unhurt") == (left, not left)


@pytest.mark.parametrize(
    ("dodges", "levels", "points", "harm", "left"),
    [
        (False, 1, 1, "Hurt", 0),
        (False, 2, 2, "Scratch", 0),
        (False, 2, 1, "Very Hurt", 1),
        (False, 9, 9, "Very Hurt", 9),
        (True, 1, 4, "Unhurt", 2),
        (True, 1, 1, "Hurt", 0),
    ],
)
def test_a_wound_is_lessened_only_as_far_as_can_be_paid(dodges, levels, points, harm, left):
    fight = Stage({"A": armed(3), "B": {"fudge_points": points}}, policy=resisting(dodges, levels)).round(
        {"A melee": 2}
    )
    assert (fight.harm("B"), fight.state("B", "points")) == (harm, left)


@pytest.mark.parametrize(("margin", "left"), [(1, 0), (3, 2), (4, 3), (5, 3)])
def test_a_critical_costs_what_the_margin_lacks(margin, left):
    policy = type("Buys", (Presets,), {"buys_critical": lambda *_: True})
    fight = Stage({"A": {"melee": "Good", "fudge_points": 3}, "B": {}}, policy=policy).round({"A melee": margin - 1})
    assert (margins(fight, "B"), fight.state("A", "points")) == ([max(margin, 4)], left)


@pytest.mark.parametrize(
    ("points", "dice", "hits", "left"), [(1, 0, [0], 1), (1, -1, [0], 0), (1, 2, [2], 1), (0, -1, [], 0)]
)
def test_a_point_is_paid_only_for_a_shot_that_missed(points, dice, hits, left):
    policy = type("Buys", (Presets,), {"buys_hit": lambda *_: True})
    cast = {"A": {"ranged": "Fair", "weapon": "Luger", "fudge_points": points}, "B": {}}
    fight = Stage(cast, policy=policy, distance=20).round({"A shot": dice})
    assert (margins(fight, "B"), fight.state("A", "points")) == (hits, left)


@pytest.mark.parametrize(
    ("a", "rules", "scale"),
    [
        # Fair and +4 against Easy is a margin of 6, or 8 with the longest aim. A Scratch takes damage 2.
        ({}, {}, 7),
        ({}, {"damage_die": True}, 11),
        ({"ranged": "Great"}, {}, 9),
        (plain(called="torso"), {}, 7),
    ],
)
def test_no_fight_is_called_off_while_the_luckiest_shot_could_wound(a, rules, scale):
    gunman = {"ranged": "Fair", "weapon": {"odf": 0, "range": 20}, "scale": 20, "vehicle": {"quality": "Superb"}}
    cast = {"A": gunman | a, "B": gunman | {"scale": scale - 1, "vehicle": {}}}
    assert Stage(cast, rules=rules).result == OPEN
    assert Stage(cast | {"B": gunman}, rules=rules).result == STALEMATE


def test_the_least_result_against_a_large_foe_is_terrible_and_no_lower():
    foe = {"melee": "Terrible", "scale": 3}
    assert margins(bout({}, foe, -4, -4), "B") == []


def test_the_quickest_of_a_side_rolls_its_initiative():
    cast = {"A": {"dexterity": "Terrible"}, "C": {"dexterity": "Great"}, "B": {"dexterity": "Good"}}
    fight = Stage(cast, sides={"Us": ["A", "C"], "Them": ["B"]}, rules={"melee_pacing": "alternating"})
    assert fight.fights.chance.rolled[-2:] == ["B initiative", "C initiative"]
    assert "Us will go first" in fight.text


@pytest.mark.parametrize(
    ("rolls", "victim"), [((-1, -3, -2), 2), ((-3, -1, -2), 1), ((-1, -2, -3), 3), ((-1, -2, -2), 2)]
)
def test_one_who_beats_several_wounds_the_one_it_leads_by_most_or_else_the_foremost(rolls, victim):
    cast, sides = {"A": armed(2, melee="Great"), "B": {}}, {"Us": ["A"], "Them": ["B x3"]}
    fight = Stage(cast, sides=sides, distance=1).round({f"B {n} melee": roll for n, roll in enumerate(rolls, 1)})
    assert [harm != "Unhurt" for harm in fight.harms()] == [n == victim for n in range(4)]


def test_ambushers_start_a_metre_from_their_victim():
    cast = {"A": {}, "C": {"weapon": "Luger"}, "B": {"weapon": "Luger", "start": {"unaware": True}}}
    assert Stage(cast, sides={"Us": ["A", "C"], "Them": ["B"]}).state("A", "advanced") == 6 - 1


def test_nobody_pays_for_a_hit_unasked():
    cast = {
        "A": {"ranged": "Fair", "weapon": "Luger", "fudge_points": 1},
        "B": {"weapon": "Luger", "fudge_points": 1, **plain(spend="sure hit")},
    }
    assert Stage(cast, distance=20).round({"A shot": -1}).state("A", "points") == 1


def test_no_fight_is_called_off_while_the_luckiest_blow_could_wound():
    """Six on one who is Very Hurt and calls at an eye: +4 and a shield against -4 win by 8 + 2 + 5 + 2 + 4."""
    tough = {"vigor": "Superb", "armor": {"ddf": 16}, "start": {"wounds": ["Very Hurt"]}, **plain(called="eye")}
    fight = Stage(
        {"A": {"vigor": "Superb+3", "armor": {"ddf": 20}, "shield": "large"}, "B": tough},
        sides={"Us": ["A x6"], "Them": ["B"]},
        rules={"criticals": False},
    )
    assert fight.result == OPEN


def test_the_widest_lead_counts_before_the_place_in_the_line():
    cast = {"A": armed(2, melee="Good", **plain(target="most dangerous")), "B": {}, "C": {"melee": "Good"}}
    fight = Stage(cast, sides={"Us": ["A"], "Them": ["B", "C"]}, distance=1)
    assert fight.round({"B melee": -1, "C melee": -3}).harms() == ["Unhurt", "Unhurt", "Hurt"]


def test_two_on_an_unaware_foe_each_need_only_poor():
    fight = Stage({"A": {}, "B": {"start": {"unaware": True}}}, sides={"Us": ["A x2"], "Them": ["B"]})
    assert margins(fight.round({"A 1 melee": -2, "A 2 melee": -1}), "B") == [0, 1]


@pytest.mark.parametrize(("best", "hits"), [(0, [3]), (1, [])])
def test_one_who_loses_to_either_of_two_wounds_neither(best, hits):
    fight = Stage({"A": {"melee": "Good"}, "B": {}}, sides={"Us": ["A"], "Them": ["B x2"]}, distance=1)
    assert margins(fight.round({"B 1 melee": best, "B 2 melee": -3}), "B 2") == hits


@pytest.mark.parametrize("first", ["A", "B"])
def test_in_turns_the_unaware_lose_the_whole_first_round_and_no_more(first):
    cast = {"A": {}, "B": {"start": {"unaware": True}, "vigor": "Superb"}}
    fight = Stage(cast, {f"{first} initiative": 4}, rules={"melee_pacing": "alternating"})
    assert [len(fight.round().rolled) for _ in range(2)] == [1, 4]


def test_the_unaware_make_no_roll_to_fail_catastrophically():
    b = {"start": {"unaware": True}, "vigor": "Superb+3"}
    assert bout({}, b, 2, catastrophic_miss="lose action").state("B", "fumbled") == 0


@pytest.mark.parametrize(("size", "scale", "dice"), [("Superb", 8, 4), ("Fair", 5, 1)])
def test_a_large_target_and_a_bought_roll_keep_a_fight_open(size, scale, dice):
    """A point for +4, with a round of aim, is 7 over Easy, and 10 against the largest. A Scratch takes damage 2."""
    gunner = {"ranged": "Fair", "weapon": {"odf": 0, "range": 20}, "fudge_points": 1, "vehicle": {}}
    cast = {"A": gunner, "B": {"vehicle": {"size": size}, "scale": scale}}
    assert Stage(cast, distance=5, rules={"fudge_dice": dice, "criticals": False}).result == OPEN


def test_the_second_on_the_list_can_strike_a_first_who_is_not_fighting():
    assert margins(Stage({"A": {"start": {"unaware": True}}, "B": {}}).round(), "A") == [2]
