"""Staged fights: an item is knocked down, taken, picked up, carried off or broken."""

import pytest
from item_places import drop, place, weapons_used
from lineups import dealt, having, lineup, next_encounter, wound
from roll_worth import worth
from staging import ABILITIES_ONLY, doing

from worldwalker_sim.rulesets.worldwalker.rules import items, state

WALL = {"ddf": 20}
SENSIBLE = {"tactics": ABILITIES_ONLY}
BARE = {"weapon": "Unarmed"}
BY_3 = {"attack": 2}
"""Three Effect Points."""


def does(*actions, **sheet):
    return {"tactics": doing(*actions), **sheet}


def disarms(points=3, **sheet):
    """With Melee and Ranged Attack Fair, its Disarm lands on anyone ordinary."""
    return {"tactics": {"based_on": "plain", "effects": [f"disarm x{points}"]}, **sheet}


def test_a_dropped_weapon_stays_in_its_square_however_far_its_owner_goes():
    fight = lineup(Ann=disarms(2), Bob=does("move away", "move away")).turn("Ann", {"attack": 1})
    fight.turn("Bob").turn("Bob")
    assert (fight.gap("Ann", "Bob"), place(fight, "Bob's Mace")) == (21, (1, 0))


@pytest.mark.parametrize(("square", "has_it"), [((-1, 1), True), ((-2, 0), False)])
def test_snatching_reaches_one_square(square, has_it):
    fight = drop(lineup(Ann=does("snatch", "attack")), "Ann's Mace", square).turn("Ann")
    assert weapons_used(fight, "Ann") == ["Mace" if has_it else "Unarmed"]


@pytest.mark.parametrize(
    ("weapon", "spare", "square", "ends_with"),
    [
        ("Great Sword", None, (-4, 0), "Great Sword"),
        ("Great Sword", "Great Axe", (-4, 0), "Great Axe"),
        ("Mace", "Club", (-19, 0), "Club"),
    ],
)
def test_it_goes_back_only_for_a_weapon_that_is_worth_the_walk(weapon, spare, square, ends_with):
    ann = {"weapon": weapon, "spare_weapons": [spare] if spare else None, **SENSIBLE}
    fight = drop(
        lineup(Ann=ann, Bob={"armor": "Light Flexible", "durability": "Superhuman"}), f"Ann's {weapon}", square
    )
    assert weapons_used(fight.turn("Ann").turn("Ann"), "Ann")[-1] == ends_with


def test_a_taken_weapon_is_used_with_its_new_holders_skill_and_abilities():
    """Superb with axes; the Great Axe's 1d10 shows 5, with 3 points to spare from Superb against Fair."""
    ann = disarms(attacks={"Axe": "Superb"}, **BARE)
    fight = lineup(Ann=ann, Bob={"weapon": "Great Axe"}).turn("Ann", BY_3).turn("Ann", {"damage": 5})
    assert (weapons_used(fight, "Ann"), worth(fight, "Ann", "attack")[-1]) == (["Unarmed", "Great Axe"], 3)
    assert dealt(fight) == [8]


@pytest.mark.parametrize(("shield", "then"), [(None, "Bob"), ("Light", "Ann")])
def test_the_owner_can_disarm_it_back_from_a_hand_but_not_from_a_belt(shield, then):
    ann = disarms(weapon="Dagger", shield=shield)
    bob = disarms(weapon="Battleaxe", melee="Great")
    fight = lineup(Ann=ann | {"melee": "Great"}, Bob=bob).turn("Ann", {"attack": 0})
    assert place(fight, "Bob's Battleaxe") == "Ann"
    assert place(fight.turn("Bob", {"attack": 0, "evasion": 0}), "Bob's Battleaxe") == then


@pytest.mark.parametrize(
    ("ann", "rules"),
    [
        ({"weapon": "Sling", "at": (-1, 0)}, {}),
        (having("Mystic Missile", at=(-1, 0), **BARE), {}),
        ({}, {"disarm_takes_item": "no"}),
    ],
)
def test_three_points_only_knock_it_down_from_afar_or_by_the_house_rule(ann, rules):
    ann = ann | {"tactics": {**ABILITIES_ONLY, "effects": ["disarm x3"]}}
    assert place(lineup(Ann=ann, rules=rules).turn("Ann", BY_3), "Bob's Mace") == (1, 0)


def test_a_shot_from_the_next_square_takes_it():
    assert place(lineup(Ann=disarms(weapon="Sling")).turn("Ann", BY_3), "Bob's Mace") == "Ann"


def test_points_that_could_disarm_nothing_go_on_damage():
    fight = lineup(Ann=disarms(), Bob={"weapon": "Unarmed", "shield": "Light"}).turn("Ann", {"attack": 2, "evasion": 0})
    assert fight.wounds("Bob") == ["Serious"]


@pytest.mark.parametrize(("theirs", "stowed"), [("Club", True), ("Great Axe", False)])
def test_sensible_tactics_put_away_what_they_will_not_use(theirs, stowed):
    ann = {"weapon": "Club", "tactics": {"effects": ["disarm x3"]}}
    fight = lineup(Ann=ann, Bob={"weapon": theirs, "armor": "Light Rigid"}).turn("Ann", {"attack": 2, "evasion": 0})
    assert (place(fight, f"Bob's {theirs}"), "puts away" in fight.told) == ("Ann", stowed)


def test_a_spear_takes_from_two_squares_away():
    fight = lineup(Ann=disarms(weapon="Spear"), Bob={"at": (2, 0)}).turn("Ann", BY_3)
    assert place(fight, "Bob's Mace") == "Ann"


@pytest.mark.parametrize(("magic", "melee", "taken"), [("Superb", "Poor", "wand"), ("Terrible", "Fair", "Mace")])
def test_the_item_chosen_is_the_one_that_makes_its_holder_dangerous(magic, melee, taken):
    fight = lineup(Ann=disarms(), Bob=having("Mystic Missile", magic=magic, melee=melee)).turn("Ann", BY_3)
    assert [item for item in ("wand", "Mace") if place(fight, f"Bob's {item}") == "Ann"] == [taken]


def test_a_taken_wand_serves_a_caster_whose_own_is_broken():
    ann = having("Mystic Missile", tactics={"effects": ["disarm x3"]}, magic="Superb", **BARE)
    fight = lineup(Ann=ann, Bob=having("Mystic Missile", **BARE))
    s = fight.game.context(fight.fights.rows())
    items.move(s, fight.who("Ann").of(s.arms.kits.of_kind["wand"]), items.BROKEN)
    fight.turn("Ann", BY_3).turn("Bob").turn("Ann")
    assert (fight.used("Bob", "Mystic Missile"), fight.used("Ann", "Mystic Missile")) == (0, 1)


def test_a_beast_takes_a_weapon_away_but_does_not_fight_with_it():
    wolf = {"weapon": {"name": "Bite", "effect_value": "Poor", "natural": True}, "tactics": {"effects": ["disarm x3"]}}
    fight = lineup(Ann=wolf).turn("Ann", BY_3).turn("Ann")
    assert (place(fight, "Bob's Mace"), weapons_used(fight, "Ann")) == ("Ann", ["Bite", "Bite"])


def test_only_the_thrown_weapon_in_hand_is_lost_and_an_empty_hand_loses_nothing():
    fight = lineup(Ann=disarms(), Bob={"weapon": "Javelin", **WALL}).turn("Ann", BY_3).turn("Ann", BY_3)
    assert (fight.told.count("3 on Disarm"), place(fight, "Bob's Javelin")) == (1, "Bob")
    assert fight.turn("Bob").told.index("Bob draws another") < fight.told.index("Bob attacks Ann with Javelin")


def test_a_shield_that_is_knocked_down_must_be_snatched_and_readied():
    def after(*actions):
        fight = lineup(Ann=disarms(4), Bob=does(*actions, shield="Light")).turn("Ann", {"attack": 3, "evasion": 0})
        return place(fight.turn("Bob"), "Bob's shield"), fight.get("Bob", "shield")

    assert after("ready shield") == ((1, 0), 0)
    assert after("snatch") == ("Bob", 0)
    assert after("snatch", "ready shield") == ("Bob", 1)


def test_a_shield_that_is_put_away_goes_along():
    fight = lineup(Ann=does("put away shield", "move away", shield="Light")).turn("Ann")
    assert (place(fight, "Ann's shield"), fight.get("Ann", "shield")) == ("Ann", 0)


@pytest.mark.parametrize(("out", "keeper"), [(state.WOUNDED, "Ann"), (state.SURRENDERED, "Ann"), (state.FLED, "Bob")])
def test_what_the_holder_had_can_be_picked_up_unless_it_fled(out, keeper):
    fight = lineup(Ann={}, Bob=disarms(shield="Light"), Eve={}).turn("Bob", BY_3).set("Bob", out=out)
    assert place(fight.turn("Ann"), "Ann's Mace") == keeper


@pytest.mark.parametrize(("theirs", "used"), [("Great Sword", "Great Sword"), ("Club", "Dagger/Knife")])
def test_a_fallen_foes_weapon_is_picked_up_if_it_is_clearly_better(theirs, used):
    fight = lineup(Ann={"weapon": "Dagger", **SENSIBLE}, Bob={"weapon": theirs}, Eve={})
    assert weapons_used(wound(fight, "Bob", "Incapacitated").turn("Ann"), "Ann") == [used]


def test_skill_is_not_given_up_for_a_heavier_weapon():
    ann = {"weapon": "Dagger", "attacks": {"Knife": "Good"}, **SENSIBLE}
    fight = lineup(Ann=ann, Bob={"weapon": "Great Axe"}, Eve={"armor": "Medium Rigid"})
    assert weapons_used(wound(fight, "Bob", "Incapacitated").turn("Ann"), "Ann") == ["Dagger/Knife"]


def test_a_magic_weapons_powers_go_with_it():
    """The Peacock Blade gives +1 to hit, and Frog's Tongue a reach of six."""
    fight = lineup(Ann=disarms(**BARE, **WALL), Bob={"weapon": "Peacock Blade", "spare_weapons": ["Sword"], **WALL})
    fight.turn("Ann", BY_3)
    assert [worth(fight.turn(name), name, "attack")[-1] for name in ("Bob", "Ann")] == [0, 1]
    fight = lineup(Ann=disarms(**BARE), Bob=does("move away", weapon="Frog's Tongue")).turn("Ann", BY_3).turn("Bob")
    assert (weapons_used(fight.turn("Ann"), "Ann")[-1], fight.gap("Ann", "Bob")) == ("Frog's Tongue", 6)


def test_a_taken_crossbow_is_as_loaded_as_it_was():
    def shots(*before):
        fight = lineup(Ann=disarms(ranged="Legendary", **BARE, **WALL), Bob=does(*before, weapon="Crossbow")).turn(
            "Bob"
        )
        return weapons_used(fight.turn("Ann", BY_3).turn("Ann"), "Ann").count("Crossbow")

    assert (shots(), shots("attack")) == (1, 0)


def test_two_hands_hold_a_mace_and_one_focus():
    """Changing from the wand to the holy symbol takes two minor actions, and so the move."""
    ann = does(
        "Turn Undead", "move away", abilities=["Mystic Missile", "Turn Undead"], heroism="Good", experience="Good"
    )
    fight = lineup(Ann=ann, Bob={"species": "undead"}).turn("Ann")
    assert ("puts away Ann's wand" in fight.told, fight.used("Ann", "Turn Undead")) == (True, 1)
    assert fight.square("Ann") == (0, 0)


@pytest.mark.parametrize(("focus", "holds"), [("none", 1), ("wand", 0)])
def test_a_focus_takes_the_hand_that_a_grab_may_need(focus, holds):
    fight = lineup(Ann=does("wrestle", focus=focus), rules={"grab_needs_hand": "yes"}).turn("Ann")
    assert fight.get("Bob", "holders") == holds


def test_attunement_is_to_the_first_weapon_of_the_kind():
    """The second sword's 1d8 would be 1d10 if it were attuned."""
    ann = does("attack", "switch weapon", weapon=["Sword", "Sword"], abilities=["Attune to Weapon (Sword)"])
    fight = lineup(Ann=ann, Bob=WALL).turn("Ann").turn("Ann")
    assert [line.split()[-3] for line in fight.told.splitlines() if "Effect Value" in line] == ["Great", "Good"]


def test_attunement_passes_to_no_taken_weapon_nor_to_its_taker():
    attuned = {"weapon": "Sword", "abilities": ["Attune to Weapon (Sword)"], **WALL}
    fight = drop(lineup(Ann=disarms(**attuned), Bob=attuned), "Ann's Sword", (-9, 0)).turn("Ann", BY_3).turn("Ann")
    assert (weapons_used(fight, "Ann")[-1], "at Great Effect Value" in fight.told) == ("Sword", False)


@pytest.mark.parametrize(("first", "dodges"), [("wait if me.dazed", 1), ("switch weapon", 0)])
def test_the_fact_attuned_asks_of_the_weapon_in_hand(first, dodges):
    ann = does(first, "dodge if me.attuned", weapon=["Spear", "Spear"], abilities=["Attune to Weapon (Spear)"])
    assert lineup(Ann=ann).turn("Ann").used("Ann", "Dodge") == dodges


def brittle(name):
    return {"based_on": name, "breakable": {"ddf": 0, "breaks_at": 5}}


SUNDERS = {"tactics": {"based_on": "plain", "effects": "sunder"}}


@pytest.mark.parametrize(("key", "item"), [("weapon", "Mace"), ("shield", "shield"), ("armor", "armor")])
def test_damage_to_an_item_lasts_the_day(key, item):
    gear = {key: brittle({"weapon": "Mace", "shield": "Light", "armor": "Light Flexible"}[key])}
    fight = lineup(Ann=gear, Bob=SUNDERS, Fay=SUNDERS, rest="9 hours").turn("Bob", {"sunder": 3, "evasion": 0})
    assert place(next_encounter(fight), f"Ann's {item}") == "Ann"
    assert place(fight.turn("Fay", {"sunder": 2, "evasion": 0}), f"Ann's {item}") == "broken"


def test_the_next_fight_begins_with_the_spare_of_what_was_broken():
    ann = {"weapon": brittle("Sword"), "spare_weapons": ["Mace"], "shield": brittle("Light")}
    fight = lineup(Ann=ann, Bob=SUNDERS, rest="1 hour")
    for _ in range(2):
        fight.turn("Bob", {"sunder": 5, "evasion": 0})
    next_encounter(fight).turn("Ann")
    assert (weapons_used(fight, "Ann"), fight.told.count("changes to"), fight.get("Ann", "shield")) == (
        ["Mace"] * 2,
        1,
        0,
    )


@pytest.mark.parametrize(("leaves", "then", "used"), [("surrender", "Ann", "Mace"), ("flee", "gone", "Unarmed")])
def test_the_winners_get_back_what_was_not_carried_off(leaves, then, used):
    bob = {"tactics": doing("attack", leaves, effects=["disarm x3"])}
    fight = lineup(Ann={}, Bob=bob, rest="1 hour").turn("Bob", BY_3).end_round()
    assert (place(fight, "Ann's Mace"), weapons_used(fight.turn("Ann"), "Ann")) == (then, [used])


def test_the_winners_gather_their_own_and_leave_their_foes():
    fight = drop(lineup(Ann=disarms(weapon="Club"), Bob=does("surrender"), rest="1 hour"), "Ann's Club", (-9, 0))
    fight.turn("Ann", BY_3).turn("Bob").end_round().turn("Ann")
    assert (place(fight, "Bob's Mace"), weapons_used(fight, "Ann")) == ("gone", ["Unarmed", "Club"])
