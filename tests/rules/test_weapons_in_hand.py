"""Staged fights: changing, dropping, picking up, reloading and breaking gear."""

import pytest
from item_places import weapons_used
from lineups import dealt, lineup
from roll_worth import worth
from staging import doing

WALL = {"ddf": 20}


def does(*actions, **sheet):
    return {"tactics": doing(*actions), **sheet}


def buying(*effects, **sheet):
    return {"tactics": doing("attack", effects=list(effects)), **sheet}


@pytest.mark.parametrize(("first", "second", "gap"), [("Mace", "Club", 1), ("Unarmed", "Club", 6)])
def test_putting_away_and_drawing_are_a_minor_action_each(first, second, gap):
    """A second minor action uses up the move."""
    ann = does("switch weapon", "attack", "move away", weapon=first, spare_weapons=[second])
    fight = lineup(Ann=ann).turn("Ann")
    assert (weapons_used(fight, "Ann"), fight.gap("Ann", "Bob")) == ([second], gap)


def test_no_change_of_weapon_without_the_actions_or_the_hands():
    tired = does("move away", "dodge", "switch weapon", spare_weapons=["Club"])
    shielded = does("switch weapon", shield="Light", spare_weapons=["Great Axe"])
    assert ["changes to" in lineup(Ann=ann).turn("Ann").told for ann in (tired, shielded)] == [False, False]


def test_a_shield_is_not_readied_beside_a_two_handed_weapon():
    ann = does("switch weapon", "ready shield", shield="Light", spare_weapons=["Great Axe"])
    assert lineup(Ann=ann).set("Ann", shield=0).turn("Ann").used("Ann", "Ready Shield") == 0


def test_snatching_is_the_one_action_of_the_dazed():
    fight = lineup(Ann=buying("disarm", "daze")).turn("Ann", {"attack": 2})
    assert [len(weapons_used(fight.turn("Bob"), "Bob")) for _ in range(2)] == [0, 1]


def test_one_point_disarms_nobody_and_fists_cannot_be_dropped():
    assert lineup(Ann=buying("disarm")).turn("Ann").wounds("Bob") == ["Light"]
    assert lineup(Ann=buying("disarm"), Bob={"weapon": "Unarmed"}).turn("Ann", {"attack": 1}).wounds("Bob") == [
        "Serious"
    ]


@pytest.mark.parametrize(("points", "shield", "weapon"), [(3, 1, "Unarmed"), (4, 0, "Mace")])
def test_a_disarm_takes_the_weapon_or_the_shield_but_not_both(points, shield, weapon):
    fight = lineup(Ann=buying(f"disarm x{points}"), Bob=does("attack", shield="Light"))
    fight.turn("Ann", {"attack": points - 1, "evasion": 0})
    assert (fight.get("Bob", "shield"), weapons_used(fight.turn("Bob"), "Bob")) == (shield, [weapon])


@pytest.mark.parametrize(
    ("weapon", "turns"),
    [("Javelin", [1, 1, 1, 1]), ("Sling", [1, 1, 1, 1]), ("Crossbow", [1, 0, 1, 0]), ("Rifle", [1, 0, 0, 1])],
)
def test_the_turns_in_which_each_weapon_shoots(weapon, turns):
    fight = lineup(Ann={"weapon": weapon}, Bob={"at": (5, 0), **WALL})
    assert ["Ann attack" in fight.turn("Ann").dice.rolled for _ in turns] == turns


def test_each_weapon_has_its_own_load():
    ann = does("attack", "switch weapon", weapon="Pistol", spare_weapons=["Crossbow"])
    fight = lineup(Ann=ann, Bob={"at": (5, 0), **WALL})
    for _ in range(4):
        fight.turn("Ann")
    assert weapons_used(fight, "Ann") == ["Pistol", "Crossbow"]


@pytest.mark.parametrize(
    ("gap", "floor"), [(1, -2), (2, -1), (10, -1), (11, 0), (20, 0), (21, 1), (30, 1), (31, 2), (60, 2), (61, None)]
)
def test_both_ends_of_each_range_band(gap, floor):
    """A sling's ranges are 10/20/30, and its 1d6 drops to 1d4 and then 1d4-2."""

    def shot(attack):
        ann, bob = does("attack", weapon="Sling"), {"at": (gap, 0), "evasion": "Terrible", "ddf": -5}
        return lineup(Ann=ann, Bob=bob).turn("Ann", {} if floor is None else {"attack": attack})

    if floor is None:
        assert weapons_used(shot(0), "Ann") == []
    else:
        assert (dealt(shot(floor - 1)), dealt(shot(floor))) == ([], [5 + {1: 2, 2: 0}.get(floor, 3)])


@pytest.mark.parametrize(
    ("sheet", "level"),
    [
        ({"melee": "Good", "ranged": "Superb"}, 1),
        ({"melee": "Good", "ranged": "Superb", "weapon": "Sling"}, 3),
        ({"melee": "Good", "attacks": {"Mace": "Great"}}, 2),
        ({"melee": "Good", "attacks": {"Mace": "Poor", "Sword": "Superb"}}, 1),
        ({"melee": "Good +M"}, 1.5),
        ({"weapon": {"based_on": "Mace", "attack": "-M"}}, -0.5),
        ({"attacks": {"Sanctified Weapon": "Great"}}, 2),
        ({"attacks": {"Sanctified Weapon": "Great"}, **does("switch weapon", "attack", spare_weapons=["Club"])}, 0),
    ],
)
def test_the_trait_that_a_weapon_is_used_with(sheet, level):
    assert worth(lineup(Ann=sheet).turn("Ann"), "Ann", "attack") == [level]


def breakable(name):
    return {"based_on": name, "breakable": {"ddf": 2, "breaks_at": 4}}


def sundered(bob, *rolls, attack=0):
    fight = lineup(Ann=buying("sunder", **WALL), Bob=does("attack", evasion="Terrible", **bob))
    for roll in rolls:
        fight.turn("Ann", {"sunder": roll, "attack": attack - 2, "evasion": -3})  # over the fixed Poor
    return fight


@pytest.mark.parametrize(
    ("rolls", "attack", "armor"),
    [([5], 0, 1), ([6], 0, 0), ([5], 1, 0), ([1, 5], 0, 1), ([1, 6], 0, 0), ([3, 5], 0, 0)],
)
def test_sundering_adds_up_damage_less_the_items_ddf(rolls, attack, armor):
    assert sundered({"armor": breakable("Light Flexible")}, *rolls, attack=attack).get("Bob", "armor") == armor


def test_the_shield_breaks_first_then_the_armor_then_the_weapon():
    bob = {"shield": breakable("Light"), "armor": breakable("Light Flexible"), "weapon": breakable("Mace")}
    left = []
    for blows in (1, 2, 3):
        fight = sundered(bob, *[6] * blows)
        left.append((fight.get("Bob", "shield"), fight.get("Bob", "armor"), *weapons_used(fight.turn("Bob"), "Bob")))
    assert left == [(0, 1, "Mace"), (0, 0, "Mace"), (0, 0, "Unarmed")]


def test_broken_armor_leaves_its_wearer_unarmored():
    """The sword's 4 on the die, and +1 against the unarmored."""
    fight = lineup(Ann={"weapon": "Sword"}, Bob={"armor": "Heavy Rigid"}).set("Bob", armor=0).turn("Ann")
    assert (worth(fight, "Bob", "evasion"), dealt(fight)) == ([0], [5])


def test_a_point_that_cannot_sunder_goes_to_damage():
    assert lineup(Ann=buying("sunder"), Bob={"armor": "Light Flexible"}).turn("Ann").wounds("Bob") == ["Light"]


def test_a_shield_leaves_a_hand_for_a_one_handed_spare():
    ann = does("switch weapon", "attack", shield="Light", spare_weapons=["Club"])
    assert weapons_used(lineup(Ann=ann).turn("Ann"), "Ann") == ["Club"]


def test_the_frailest_gear_breaks_at_one_damage():
    armor = {"based_on": "Light Flexible", "breakable": {"ddf": 0, "breaks_at": 1}}
    assert sundered({"armor": armor}, 1).get("Bob", "armor") == 0


@pytest.mark.parametrize(("name", "foe"), [("Ann", "Bob"), ("Bob", "Ann")])
def test_either_side_snatches_up_its_weapon(name, foe):
    fight = lineup(**{name: {}, foe: buying("disarm")}).turn(foe, {"attack": 1})
    assert weapons_used(fight.turn(name), name) == ["Mace"]
