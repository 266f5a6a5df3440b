"""Staged fights: each way in which an ability can alter a rule, as docs/vocabulary.md describes it."""

import pytest
from item_places import drop, place
from lineups import dealt, having, hurt, lineup, lucky, wound
from roll_worth import M, worth
from staging import ABILITIES_ONLY, DUMMY, Stage, doing

from worldwalker_sim.engine.game import COST


def gifted(*rules, ann=None, bob=None, at=(1, 0), **top):
    """Ann has one ability of these rules."""
    plays = {"abilities": ["Gift"], "tactics": ABILITIES_ONLY | {"manoeuvres": "no"}}
    sides = {"Us": {"Ann": {"at": [0, 0]}}, "Them": {"Bob": {"at": list(at)}}}
    return Stage(
        {"abilities": {"Gift": {"rules": list(rules)}}, "sides": sides, **top},
        Ann={"weapon": "Mace", **plays, **(ann or {})},
        Bob={"weapon": "Mace", **DUMMY, **(bob or {})},
    )


def modifies(figure, by):
    return {"modifies": figure, "by": by}


@pytest.mark.parametrize(("levels", "penalty"), [(-1, -2), (1, -1), (2, -M), (3, 0), (4, 0)])
def test_pain_tolerance(levels, penalty):
    fight = gifted(modifies("pain_tolerance", levels), ann=hurt("Critical")).turn("Ann")
    assert worth(fight, "Ann", "attack") == [penalty]


@pytest.mark.parametrize(
    ("armor", "rows", "evasion", "action", "squares"),
    [
        ("Light Flexible", 1, 0, 0, 5),
        ("Light Rigid", 1, 0, -M, 5),
        ("Heavy Rigid", 2, -1, -3, 4),
        ("Light Rigid", -1, -M, -2, 4),
        ("Heavy Rigid", -1, -2, -5, 3),
        ({"type": "rigid", "ddf": 4, "action": -3, "evasion": -2, "speed": -2}, 1, -M, -2, 4),
    ],
)
def test_armor_is_eased_by_rows_of_its_table(armor, rows, evasion, action, squares):
    ann = {"armor": armor, "tactics": doing("sweep", "move away")}
    fight = gifted(modifies("armor_ease", rows), ann=ann).turn("Bob", {"attack": -4}).turn("Ann")
    assert worth(fight, "Ann", "evasion") + worth(fight, "Ann", "acrobatics") == [evasion, action]
    assert fight.square("Ann") == (-squares, 0)


@pytest.mark.parametrize(("by", "points"), [(2, [3, 3, 3]), (-2, [0, 0, 0])])
def test_a_pool_is_never_below_nothing(by, points):
    pools = ("experience", "hero", "fudge")
    fight = gifted(
        *(modifies(f"{pool}_points", by) for pool in pools), ann={"experience": -2, "heroism": -2, **lucky()}
    )
    assert [fight.left("Ann", pool) for pool in pools] == points


@pytest.mark.parametrize(
    ("pool", "held", "verb", "left"),
    [
        ("hero", 0, {"gain": {"amount": 5, "up_to_full": True}}, 3),
        ("hero", 4, {"gain": {"amount": 5, "up_to_full": True}}, 4),
        ("fudge", 1, {"gain": {"amount": 5, "up_to_full": True}}, 1),
        ("hero", 3, {"gain": {"amount": 5}}, 8),
        ("hero", 3, {"lose": {"amount": 5}}, 0),
        ("endurance", 2, {"gain": {"amount": 5}}, 6),
    ],
)
def test_gaining_and_losing_points(pool, held, verb, left):
    do = [{name: {"pool": pool, **options}} for name, options in verb.items()]
    fight = gifted({"on": "turn_start", "do": do}, ann={"heroism": "Fair", "tactics": doing(abilities=True)})
    assert fight.set("Ann", **{pool: held}).turn("Ann").left("Ann", pool) == left


@pytest.mark.parametrize(("by", "squares"), [(3, 8), (-9, 0)])
def test_more_or_fewer_squares(by, squares):
    fight = gifted(modifies("squares", by), ann={"tactics": doing("move closer")}, at=(30, 0))
    assert fight.turn("Ann").square("Ann") == (squares, 0)


@pytest.mark.parametrize(("by", "gap", "attacks"), [(1, 2, 1), (1, 3, 0), (-1, 1, 1)])
def test_reach_is_at_least_one(by, gap, attacks):
    fight = gifted(modifies("reach", by), ann={"tactics": doing("attack")}, at=(gap, 0))
    assert len(worth(fight.turn("Ann"), "Ann", "attack")) == attacks


@pytest.mark.parametrize(
    ("figure", "by", "damage"),
    [("damage", 2, 6), ("foe_ddf", 1, 3), ("effect_value", 1, 5), ("effect_points", 2, 6), ("effect_points", -2, 4)],
)
def test_what_adds_to_a_maces_four(figure, by, damage):
    assert dealt(gifted(modifies(figure, by)).turn("Ann")) == [damage]


@pytest.mark.parametrize(
    ("how", "bob", "damage"),
    [
        ("halve armor", {"armor": "Heavy Flexible", "ddf": 2}, 8 + 1 - 3 - 2),
        ("halve scale", {"scale": 5, "ddf": 2}, 8 - 3 - 2),
        ("halve scale", {"scale": -2}, 8 + 2),
        ("ignore ddf", {"scale": 5}, 8),
        ("ignore ddf", {"scale": -2}, 8 + 2),
    ],
)
def test_ignoring_some_of_the_ddf(how, bob, damage):
    fight = gifted({"on": "hitting", "do": [{"alter": how}]}, bob=bob | {"evasion": "Terrible"})
    assert dealt(fight.turn("Ann", {"attack": -2, "damage": 8})) == [damage]


@pytest.mark.parametrize(
    ("rule", "bob", "floor"),
    [
        (modifies("foe_cover", 2), {}, -1),
        (modifies("foe_cover", -1), {"concealment": "Great"}, 1),
        (modifies("foe_concealment", "Good"), {}, 1),
        (modifies("foe_concealment", "Good"), {"concealment": "Great"}, 2),
        ({"on": "attacking", "do": [{"alter": "ignore concealment"}]}, {"concealment": "Great"}, -1),
    ],
)
def test_altered_concealment_is_the_fixed_value(rule, bob, floor):
    def hits(attack):
        fight = gifted(rule, ann={"weapon": "Sling"}, bob=bob | {"evasion": "Terrible"}, at=(5, 0))
        return "Ann concealment" in fight.turn("Ann", {"attack": attack}).dice.rolled or bool(dealt(fight))

    assert (hits(floor - 1), hits(floor)) == (False, True)


def test_nobody_is_concealed_by_more_of_no_concealment():
    for rule, shooter in ((modifies("foe_cover", 2), "Ann"), (modifies("concealment_degree", 2), "Bob")):
        assert f"{shooter} concealment" not in gifted(rule).turn(shooter).dice.rolled


@pytest.mark.parametrize(("track", "rolls"), [("wounds", [-1, -3]), ("endurance", [-2, -4]), ("sanity", [-3, -3])])
def test_ignoring_one_track(track, rolls):
    """A Critical Wound and Very Fatigued on the attack; with Disturbed too on Perception."""
    ann = hurt("Critical", endurance_lost=4, sanity_lost=4) | {"tactics": doing("spot", "attack")}
    fight = gifted({"grants": f"ignore_{track}"}, ann=ann, bob={"concealment": "Poor"}, rules={"sanity_checks": False})
    assert worth(fight.turn("Ann"), "Ann", "attack") + worth(fight, "Ann", "perception") == rolls


@pytest.mark.parametrize(
    ("switch", "action", "sheet"),
    [
        ("no_defense", "dodge", {}),
        ("damage_only", "wrestle", {}),
        ("cannot_attack", "attack", {}),
        ("cannot_attack", "push", {}),
        ("melee_only", "attack", {"weapon": "Sling"}),
        ("cannot_move", "move away", {}),
        ("no_hero", "heroic action", {"heroism": "Good"}),
    ],
)
def test_an_action_that_a_switch_bars(switch, action, sheet):
    fight = gifted({"grants": switch}, ann=sheet | {"tactics": doing(action)})
    assert fight.turn("Ann").told.endswith("Ann's turn")


@pytest.mark.parametrize("switch", ["no_defense", "unaware"])
def test_a_block_that_a_switch_bars(switch):
    fight = gifted({"grants": switch}, ann={"tactics": doing(block="always")})
    assert fight.turn("Bob").used("Ann", "Block") == 0


@pytest.mark.parametrize(("prone", "squares"), [(False, 10), (True, 5)])
def test_the_terrified_get_up_and_spend_the_whole_turn_running(prone, squares):
    fight = gifted({"grants": "fleeing"}, ann={"weapon": "Sling", **hurt(prone=prone)}).turn("Ann")
    assert (fight.square("Ann"), fight.get("Ann", "prone"), fight.wounds("Bob")) == ((-squares, 0), 0, [])


def test_a_blow_that_does_no_wound_is_no_wound_marked():
    rule = {"on": "hurt", "do": [{"gain": {"pool": "hero"}}]}
    fight = gifted(rule, ann={"tactics": doing(abilities=True), **hurt("Light")}, rules={"filled_box": "lost"})
    assert [fight.turn("Bob", {"damage": damage, "evasion": 0}).left("Ann", "hero") for damage in (4, 1)] == [0, 1]


def test_a_condition_that_begins_in_ones_own_turn_lasts_through_the_next():
    fight = gifted({"on": "hitting", "do": [{"make": "hindered"}]}, bob={"ddf": 20}).turn("Ann")
    assert worth(fight.turn("Ann").turn("Ann"), "Ann", "attack") == [0, -M, 0]


def test_a_bolas_great_drops_with_range():
    """At long range it is Good, which does not root Great Fortitude with the one point."""
    ann = {"weapon": "Bola", "tactics": doing("attack", effects=["root"])}
    for fortitude, rooted in (("Good", 1), ("Great", 0)):
        fight = lineup(Ann=ann, Bob={"fortitude": fortitude, "at": (15, 0)})
        assert fight.turn("Ann", {"attack": 3}).get("Bob", "rooted") == rooted


def test_no_fudge_point_goes_on_an_effect_that_is_cancelled_already():
    bob = having("Heroic Recovery", heroism="Poor", **lucky(3))
    fight = lineup(Ann={"tactics": doing("attack", effects=["stun"])}, Bob=bob).turn("Ann", {"attack": 1})
    assert (fight.get("Bob", "knocked"), fight.left("Bob", "hero"), fight.left("Bob", "fudge")) == (0, 0, 3)


@pytest.mark.parametrize(("effect", "casts"), [("disarm", 1), ("disarm x3", 0)])
def test_a_dropped_wand_is_picked_up_and_a_taken_one_is_not(effect, casts):
    bob = having("Mystic Missile", use="always", weapon="Unarmed")
    fight = lineup(Ann={"tactics": doing("attack", effects=[effect])}, Bob=bob).turn("Ann", {"attack": 2 - casts})
    assert fight.turn("Bob").used("Bob", "Mystic Missile") == casts


@pytest.mark.parametrize(("taken", "gap"), [(False, 0), (True, 1)])
def test_one_who_gets_up_steps_aside_if_its_square_is_taken(taken, gap):
    fight = wound(lineup(Ann=having("Healing Touch"), Cy={}, Di={}), "Cy", "Incapacitated")
    if taken:
        fight.set("Di", x=fight.get("Cy", "x"), y=fight.get("Cy", "y"))
    fight.turn("Ann")
    assert (fight.get("Cy", "out"), max(abs(fight.square("Cy")[0]), abs(fight.square("Cy")[1] - 1))) == (0, gap)
    assert len(set(map(fight.square, fight.names))) == 4


@pytest.mark.parametrize(("effects", "attacks"), [("damage", 1), (["stun"], 0), (["scoot x2"], 0)])
def test_a_charge_ends_without_a_blow_if_a_free_attack_stops_it(effects, attacks):
    bob = having("Opportunity Attack", use="always", tactics={"effects": effects}, experience="Poor", at=(4, 0))
    fight = lineup(Ann={"ddf": 20, "tactics": doing("charge")}, Bob=bob).turn("Ann", {"Bob attack": 1})
    assert (fight.used("Bob", "Opportunity Attack"), fight.told.count("Ann attacks")) == (1, attacks)


@pytest.mark.parametrize(
    ("effects", "gap"), [("damage", 6), (["root"], 1), (["root x2"], 1), (["stun"], 1), (["grab"], 1)]
)
def test_a_free_attack_can_stop_one_who_is_leaving(effects, gap):
    bob = having("Opportunity Attack", use="always", tactics={"effects": effects}, experience="Poor")
    fight = lineup(Ann={"ddf": 20, "tactics": doing("move away")}, Bob=bob).turn("Ann", {"Bob attack": 1})
    assert fight.gap("Ann", "Bob") == gap


def test_a_move_that_goes_nowhere_sets_nothing_off():
    bob = having("Opportunity Attack", use="always", experience="Poor", at=(1, 1))
    fight = lineup(Ann={"tactics": doing("move away")}, Bob=bob, rules={"room": 2})
    fight.set("Ann", x=0, y=0).set("Bob", x=1, y=1).turn("Ann")
    assert (fight.square("Ann"), fight.used("Bob", "Opportunity Attack")) == ((-2, -2), 0)


def test_each_dropped_item_takes_its_own_action_to_snatch():
    bob = {"tactics": doing("attack", effects=["disarm"])}
    fight = lineup(Ann=having("Mystic Missile"), Bob=bob).turn("Bob", {"attack": 1}).turn("Bob", {"attack": 1})
    assert fight.set("Ann", knocked=1).turn("Ann").told.count("snatches") == 1


def test_one_who_gets_up_in_a_crowd_finds_the_nearest_free_ground():
    block = [[x, y] for x in (-1, 0, 1) for y in (-1, 0, 1) if (x, y) != (1, 0)]
    us = {"Ann": {"at": [1, 0]}, "Cy": {"at": [9, 9]}, "Di": {"count": 8, "at": block}}
    fight = Stage(
        {"sides": {"Us": us, "Them": {"Bob": {"at": [30, 0]}}}}, Ann=having("Healing Touch"), Cy={}, Di={}, Bob={}
    )
    wound(fight, "Cy", "Incapacitated").set("Cy", x=fight.get("Ann", "x") - 1, y=fight.get("Ann", "y")).turn("Ann")
    assert (fight.get("Cy", "out"), max(map(abs, fight.square("Cy")))) == (0, 2)


@pytest.mark.parametrize("by", [-10, 10])
def test_the_largest_modifier(by):
    assert worth(gifted(modifies("attack", by)).turn("Ann"), "Ann", "attack") == [by]


def test_no_fudge_point_buys_dice_that_are_set_already():
    fight = gifted({"on": "before_roll", "do": [{"dice": 2}]}, ann=lucky(4), bob={"evasion": "Transcendent"})
    assert (fight.turn("Ann").left("Ann", "fudge"), "dice +2" in fight.told) == (4, True)


def test_there_is_one_block_an_attack():
    fight = gifted({"on": "threatened", "do": ["block"]}, ann={"tactics": ABILITIES_ONLY | {"block": "always"}})
    assert fight.turn("Bob", {"attack": 2}).used("Ann", "Block") == 1


def test_strength_in_a_grapple_is_in_whole_levels():
    fight = gifted(modifies("grappling", 2), ann={"tactics": doing("wrestle")})
    assert worth(fight.turn("Ann"), "Ann", "athletics") == [2]


def test_an_ordinary_attack_is_basic():
    assert dealt(gifted(modifies("damage", 1) | {"if": "attack.basic"}).turn("Ann")) == [5]


@pytest.mark.parametrize("effect", ["disarm", "escape", "grab", "topple"])
def test_damage_only_bars_every_other_effect(effect):
    fight = gifted({"grants": "damage_only"}, ann={"tactics": doing("attack", effects=[effect])})
    assert dealt(fight.set("Ann", holders=1).set("Bob", grabbing=1).turn("Ann", {"attack": 3})) == [4 + 2]


def test_an_attack_that_is_answered_and_cancelled_stays_cancelled():
    fight = gifted({"on": "attacked", "do": ["attack", "cancel"]}, bob={"melee": "Great"}).turn("Bob")
    assert (fight.wounds("Bob"), fight.wounds("Ann")) == (["Light"], [])


def test_one_who_fights_on_is_not_dropped_by_losing_a_pip():
    fight = wound(gifted({"grants": "fight_on"}, ann={"tactics": doing("sprint")}, at=(30, 0)), "Ann", "Incapacitated")
    assert (fight.turn("Ann").left("Ann", "endurance"), fight.winner) == (5, None)


def test_surrendering_is_not_falling():
    rule = {"on": "falling", "do": [{"gain": {"pool": "hero"}}]}
    assert gifted(rule, ann={"tactics": doing("surrender", abilities=True)}).turn("Ann").left("Ann", "hero") == 0


def test_a_coup_de_grace_is_a_wound_from_an_attack():
    rule = {"on": "wounding", "if": "wound.by_attack", "do": [{"gain": {"pool": "hero"}}]}
    fight = gifted(rule, ann={"tactics": doing("coup de grace", abilities=True)}, bob={"ddf": 4})
    assert fight.set("Bob", knocked=3).turn("Ann").left("Ann", "hero") == 1


def test_what_an_ability_costs_is_counted_under_its_name():
    fight = gifted({"on": "turn_start", "cost": {"endurance": 2}, "do": [{"make": "dodging"}]}).turn("Ann")
    assert fight.fights.counts[COST, "Gift", "Endurance"][0] == 2


def test_casting_a_spell_does_not_load_a_pistol():
    ann = {"weapon": "Pistol", "abilities": ["Mystic Missile"], "tactics": doing("Mystic Missile")}
    fight = lineup(Ann=ann).set("Ann", **{"unloaded 0": 1}).turn("Ann")
    assert (fight.used("Ann", "Mystic Missile"), fight.get("Ann", "unloaded 0")) == (1, 1)


def test_one_who_cannot_get_around_a_foe_stays_put():
    wall = {"count": 6, "at": [[x, y] for x in (1, 2) for y in (0, -1, 1)]}
    sides = {"Us": {"Ann": {"at": [0, 0]}}, "Them": {"Bob": wall}}
    rule = {"action": "move", "range": 1, "do": [{"move": "around"}]}
    fight = gifted(rule, ann={"tactics": doing("Gift", target="Bob 1")}, sides=sides).turn("Ann")
    assert (fight.used("Ann", "Gift"), fight.square("Ann")) == (1, (0, 0))


def test_snatching_a_wand_changes_no_weapon():
    fight = lineup(Ann=having("Mystic Missile", weapon="Unarmed")).set("Ann", knocked=1)
    fists = fight.get("Ann", "weapon")
    assert (place(drop(fight, "Ann's wand", (0, 0)).turn("Ann"), "Ann's wand"), fight.get("Ann", "weapon")) == (
        "Ann",
        fists,
    )
