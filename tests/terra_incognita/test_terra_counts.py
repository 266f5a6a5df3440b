"""Staged fights: what a result counts as used, spent and dealt, and the verdicts that a replay gives."""

import pytest
from terra_stage import Stage, plain

GUN = {"ranged": "Fair", "weapon": "Luger"}
SMG = {"ranged": "Fair", "weapon": "MP40"}
TARGET = {"vehicle": {}, "scale": 12}


def counts(a, b, dice, distance):
    fight = Stage({"A": a, "B": b}, distance=distance)
    fight.fights.counts = {}
    return {key[1]: counted[0] for key, counted in fight.round(dice).fights.counts.items() if counted[0]}


@pytest.mark.parametrize(
    ("a", "dice", "expected"),
    [
        (GUN, 0, {"ammunition": 1}),
        (GUN, -4, {"ammunition": 1, "Catastrophic failure": 1}),
        (GUN, 4, {"ammunition": 1, "Critical hit": 1}),
        (GUN | plain(fire="panic"), 0, {"ammunition": 3, "Panic fire": 1}),
        (SMG | plain(fire="spray"), 0, {"ammunition": 15, "Spray fire": 1}),
        (GUN | plain(called="head"), 0, {"ammunition": 1, "Called attack": 1}),
        (GUN | plain(take_zero="always"), None, {"ammunition": 1, "Taking 0": 1}),
        (GUN | plain(aim=1), None, {"Aiming": 1}),
        (GUN | {"start": {"loaded": 0}}, None, {"Reloading": 1}),
        ({"throwing": "Good", "weapon": "Hand Grenade"}, 0, {"Hand Grenade": 1}),
    ],
)
def test_a_round_of_shooting(a, dice, expected):
    assert counts(a, TARGET, {} if dice is None else {"A shot": dice}, 20) == expected


@pytest.mark.parametrize(
    ("a", "dice", "expected"),
    [
        ({}, 1, {}),
        ({}, 2, {"wounds": 1}),
        ({}, -3, {}),
        ({}, -4, {"Catastrophic failure": 1}),
        (plain(called="torso"), 1, {"Called attack": 1}),
    ],
)
def test_a_round_of_melee(a, dice, expected):
    """Bare hands that win by 1 only Graze."""
    assert counts(a, {}, {"A melee": dice}, 1) == expected


@pytest.mark.parametrize(
    ("b", "dice", "verdict"),
    [
        ({"start": {"unaware": True}}, -3, "unopposed, a miss"),
        ({"start": {"unaware": True}}, -2, "unopposed, margin 0"),
        ({"start": {"unaware": True}}, 1, "unopposed, margin 3"),
        ({}, 0, "a tie"),
        ({}, -2, "won by 2"),
        ({"melee": "Terrible", "bad_footing": 1}, -3, "a stand-off, as a hit needs Poor"),
        ({"melee": "Terrible"}, -2, "won by 1"),
        ({"melee": "Terrible"}, -3, "a tie"),
        ({"shield": "large"}, 2, "Fair (with -2 for the foe) to Fair, a tie"),
    ],
)
def test_the_verdict_on_a_bout(b, dice, verdict):
    assert f"{verdict}." in Stage({"A": {}, "B": b}).round({"A melee": dice}).text


@pytest.mark.parametrize(
    ("b", "dice", "lines"),
    [
        ({}, 3, ["Damage 3 to B (margin 3, ODF 0, DDF 0): Hurt.", "B is now at -1."]),
        ({"start": {"wounds": ["Hurt"]}}, 2, ["Damage 3 to B (margin 3, ODF 0, DDF 0): Hurt."]),
        (
            {"start": {"wounds": ["Hurt", "Hurt"]}},
            2,
            [
                "Damage 3 to B (margin 3, ODF 0, DDF 0): Hurt.",
                "The Hurt boxes are full, so it rolls up to Very Hurt.",
                "B is now at -2.",
            ],
        ),
        (
            {"armor": "Leather", "vigor": "Terrible"},
            4,
            [
                "A critical hit: 1 of armor is ignored.",
                "Damage 7 to B (margin 4, ODF 0, DDF -3): Incapacitated.",
                "B is out of the fight.",
            ],
        ),
        (
            {},
            4,
            [
                "A critical hit: the wound goes up a level.",
                "Damage 4 to B (margin 4, ODF 0, DDF 0): Very Hurt.",
                "B is now at -2.",
            ],
        ),
    ],
)
def test_what_is_told_of_a_wound(b, dice, lines):
    told = Stage({"A": {}, "B": b}).round({"A melee": dice}).text.partition("A hits B.\n")[2]
    assert [line.strip() for line in told.splitlines()] == lines


def test_a_roll_is_told_with_its_parts_and_their_sum():
    fight = Stage({"A": GUN | plain(fire="panic", called="head") | {"start": {"wounds": ["Hurt"]}}, "B": {}})
    assert (
        "Fair, panic fire -1, called at the head -2, wounds -1, rolls +3: Mediocre" in fight.round({"A shot": 3}).text
    )


def test_a_roll_with_no_modifiers_is_told_with_none():
    assert "(Fair, rolls +1: Good)" in Stage({"A": GUN, "B": {}}).round({"A shot": 1}).text
