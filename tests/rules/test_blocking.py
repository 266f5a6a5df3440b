"""Staged fights: when each of the `block` tactics Blocks, what the Block is worth, and what it costs."""

from itertools import product

import pytest
from lineups import lineup
from roll_worth import M, worth
from staging import doing

from worldwalker_sim.engine.exact import exact
from worldwalker_sim.rulesets.loading import load


def blocker(block, **sheet):
    return {**sheet, "tactics": {"based_on": "plain", "block": block}}


def blocks(bob, ann=None, dice=None):
    fight = lineup(Ann=ann or {}, Bob=bob).turn("Ann", {"evasion": 0, **(dice or {})})
    assert "a hit" in fight.told
    return fight.used("Bob", "Block")


#: Cannot be hurt by Bob, so that his next attack is worth nothing. Any hit of hers is 11 or more: Near Death.
OGRE = {"ddf": 20, "weapon": {"based_on": "Mace", "effect_value": "Transcendent"}}
#: Does 1d4 to Superhuman Durability, a Scratch, and has no defence to speak of.
IMP = {"weapon": "Unarmed", "evasion": "Terrible", "durability": "Frail"}


@pytest.mark.parametrize(
    ("block", "with_a_shield", "against_an_ogre", "against_an_imp"),
    [("never", 0, 0, 0), ("cheap", 1, 0, 0), ("sensible", 1, 1, 0), ("always", 1, 1, 1)],
)
def test_who_blocks(block, with_a_shield, against_an_ogre, against_an_imp):
    """Without a shield, the Block costs Bob his next attack."""
    assert blocks(blocker(block, shield="Light", durability="Superhuman"), IMP) == with_a_shield
    assert blocks(blocker(block), OGRE) == against_an_ogre
    assert blocks(blocker(block, durability="Superhuman"), IMP) == against_an_imp


@pytest.mark.parametrize(("attack", "tries"), [(2, 1), (3, 0)])
def test_the_sensible_give_up_an_attack_only_for_a_real_chance(attack, tries):
    """Fair Blocks a Great blow 15 times in 81, and a Superb one only 5."""
    assert blocks(blocker("sensible"), OGRE, {"attack": attack}) == tries


@pytest.mark.parametrize(
    ("sheet", "tries"), [({}, 1), ({"start": {"wounds": ["Serious"]}}, 0), ({"melee": "Mediocre"}, 0)]
)
def test_the_sensible_know_what_their_block_is_worth(sheet, tries):
    assert blocks(blocker("sensible", **sheet), OGRE, {"attack": 2}) == tries


def test_the_sensible_keep_an_attack_that_promises_more_than_the_block():
    """The Block would save Bob 15 times in 81. His mace fells this frail, unguarded ogre more often than not."""
    assert blocks(blocker("sensible"), OGRE | {"ddf": 0, **IMP, "weapon": OGRE["weapon"]}, {"attack": 2}) == 0


def test_the_sensible_do_not_block_a_blow_that_cannot_wound():
    assert blocks(blocker("sensible", ddf=20), {"ddf": 20}) == 0


@pytest.mark.parametrize(
    ("sheet", "weapon", "level"),
    [
        ({}, "Mace", 0),
        ({"shield": "Light"}, "Mace", M),
        ({"shield": "Heavy"}, "Mace", 1),
        ({"shield": "Heavy"}, "Flail", 0),
        ({"melee": "Great"}, "Mace", 2),
        ({"melee": "Good +M"}, "Mace", 1 + M),
        ({"melee": "Good", "ranged": "Superb +M", "weapon": "Sling"}, "Mace", 1),
    ],
)
def test_what_a_block_is_rolled_with(sheet, weapon, level):
    fight = lineup(Ann={"weapon": weapon}, Bob=blocker("always", **sheet)).turn("Ann", {"attack": 2})
    assert worth(fight, "Bob", "block") == [level]


@pytest.mark.parametrize(("again", "wounds"), [(0, []), (1, ["Serious"])])
def test_a_block_against_a_fresh_roll(again, wounds):
    fight = lineup(Ann={}, Bob=blocker("always"), rules={"block_against": "fresh roll"})
    assert fight.turn("Ann", {"attack": 2, "melee": again}).wounds("Bob") == wounds


@pytest.mark.parametrize(
    ("sheet", "state", "count"),
    [
        ({}, {}, 1),
        ({"shield": "Light"}, {}, 2),
        ({"shield": "Light"}, {"knocked": 1}, 1),
        ({"shield": "Light"}, {"knocked": 2}, 0),
        ({"shield": "Light"}, {"unaware": 1}, 0),
    ],
    ids=["the standard action", "the move and the standard", "dazed", "stunned", "unaware"],
)
def test_each_action_pays_for_one_block(sheet, state, count):
    fight = lineup(Ann={}, Bob=blocker("always", ddf=20, **sheet)).set("Bob", **state)
    for _ in range(3):
        fight.turn("Ann", {"attack": 2})
    assert fight.used("Bob", "Block") == count


def test_the_action_is_owed_for_one_turn_only():
    fight = lineup(Ann={}, Bob=blocker("always")).turn("Ann")
    assert [len(worth(fight.turn("Bob", {}), "Bob", "attack")) for _ in range(2)] == [0, 1]


def test_a_shield_block_costs_the_next_move():
    bob = {"shield": "Light", "tactics": doing("attack", "move away", block="cheap")}
    fight = lineup(Ann={"ddf": 20}, Bob=bob).turn("Ann", {"evasion": 0})
    assert [fight.turn("Bob").gap("Ann", "Bob") for _ in range(2)] == [1, 6]


def test_the_dazed_who_have_blocked_have_no_action_left():
    fight = lineup(Ann={}, Bob=blocker("cheap", shield="Light")).turn("Ann", {"evasion": 0})
    assert worth(fight.set("Bob", knocked=1).turn("Bob"), "Bob", "attack") == []


@pytest.mark.parametrize(
    ("rooted", "actions", "cheap", "always"),
    [(2, [], 1, 2), (2, ["dodge"], 1, 1), (0, ["dodge", "move closer"], 0, 0)],
    ids=["both left", "the move left", "none left"],
)
def test_saved_reactions_are_the_actions_left_over(rooted, actions, cheap, always):
    for block, count in (("cheap", cheap), ("always", always)):
        bob = {
            "shield": "Light",
            "ddf": 20,
            "at": (2, 0),
            "tactics": {"based_on": "plain", "block": block, "turn": actions},
        }
        fight = lineup(Ann={"melee": "Epic", "weapon": "Spear"}, Bob=bob, rules={"reactions": "saved"})
        fight.set("Bob", rooted=rooted).turn("Bob").turn("Ann").turn("Ann").turn("Ann")
        assert fight.used("Bob", "Block") == count


def test_the_exact_odds_of_getting_past_evasion_and_a_block():
    ways = dict(zip(range(-4, 5), (1, 4, 10, 16, 19, 16, 10, 4, 1), strict=True))
    through = sum(ways[a] * ways[e] * ways[b] for a, e, b in product(ways, repeat=3) if a >= max(e, -2) and b < a)
    cast = {"Ann": {"weapon": "Mace", "ddf": 20, "tactics": "plain"}, "Bob": blocker("always")}
    game = load({"characters": cast, "max_rounds": 1}).game()
    assert 1 - exact(game).harm[1, 0] == pytest.approx(through / 81**3)


def test_one_who_is_dazed_after_a_shield_block_cannot_block_again():
    fight = lineup(Ann={}, Bob=blocker("always", shield="Light")).turn("Ann", {"attack": 1, "block": 4})
    assert fight.set("Bob", knocked=1).turn("Ann", {"attack": 1}).used("Bob", "Block") == 1
