"""Staged fights: who is in an aisle, and the Dive for Cover."""

import pytest
from lineups import having, lineup, lucky
from roll_worth import M, worth

DREAD, BLAST = "Dread Force of the Many-Angled Ones", "Four Elements Blast"


@pytest.mark.parametrize(
    ("aim", "square", "caught"),
    [
        ((4, 0), (20, -1), True),
        ((4, 0), (21, 0), False),
        ((4, 0), (1, 1), True),
        ((4, 0), (5, -2), False),
        ((4, 0), (0, 1), False),
        ((4, 0), (-3, 0), False),
        ((0, -4), (1, -9), True),
        ((0, -4), (2, -9), False),
        ((3, 3), (9, 7), True),
        ((3, 3), (9, 6), False),
        ((3, 3), (-3, 3), False),
    ],
)
def test_an_aisle_is_three_squares_wide_and_twenty_long(aim, square, caught):
    ann = having(DREAD, use="always", tactics={"target": "Bob"}, weapon="Staff", **lucky())
    fight = lineup(Ann=ann, Bob={"at": aim}, Eve={"at": square}).turn("Ann")
    assert (bool(fight.wounds("Bob")), bool(fight.wounds("Eve"))) == (True, caught)


def blasted(dive, damage=9, **state):
    """Bob fails to evade the blast, and 1d12 is grave enough for him to dive."""
    bob = {"at": (8, 0), "durability": "Frail", "tactics": "sensible"}
    fight = lineup(Ann=having(BLAST, use="always", weapon=None), Bob=bob).set("Bob", **state)
    return fight.turn("Ann", {"Bob evasion": [0, *dive], f"{BLAST} damage": damage})


@pytest.mark.parametrize(
    ("dice", "damage", "wound", "prone"), [(0, 7, "Light", 1), (0, 8, "Serious", 1), (-1, 7, "Critical", 0)]
)
def test_a_fair_dive_halves_the_damage_rounding_down_and_leaves_the_diver_prone(dice, damage, wound, prone):
    fight = blasted([dice], damage)
    assert (fight.wounds("Bob"), fight.get("Bob", "prone"), fight.get("Bob", "owed")) == ([wound], prone, 2)


@pytest.mark.parametrize("state", [{"prone": 1}, {"knocked": 2}, {"owed": 2}])
def test_no_dive_for_the_prone_the_stunned_or_those_with_no_action(state):
    assert blasted([], **state).used("Bob", "Dive for Cover") == 0


def test_a_dive_that_is_a_move_action_needs_no_standard_action():
    bob = having("Acrobatic Fighting Style", use="never", tactics={"manoeuvres": "yes"}, at=(8, 0))
    fight = lineup(Ann=having(BLAST, use="always", weapon=None), Bob=bob).set("Bob", owed=2).turn("Ann")
    assert (fight.used("Bob", "Dive for Cover"), fight.get("Bob", "owed")) == (1, 3)


def test_a_shield_helps_a_dive():
    bob = {"at": (8, 0), "durability": "Frail", "shield": "Light", "tactics": "sensible"}
    fight = lineup(Ann=having(BLAST, use="always", weapon=None), Bob=bob).turn("Ann")
    assert worth(fight, "Bob", "evasion") == [M, M]
