"""Staged fights: the Experience and Teamwork tables, and who may spend what."""

import pytest
from lineups import hurt, lineup, lucky
from roll_worth import M, worth
from staging import ABILITIES_ONLY, doing

from worldwalker_sim.engine.exact import exact
from worldwalker_sim.rulesets.loading import load

SPENDER = {"tactics": ABILITIES_ONLY | {"manoeuvres": "no"}}
WALL = {"evasion": "Transcendent"}


@pytest.mark.parametrize(
    ("level", "pool", "limit", "bonus"),
    [
        ("Terrible", 0, 0, 0),
        ("Poor", 1, 1, M),
        ("Mediocre", 2, 1, M),
        ("Fair", 3, 1, M),
        ("Good", 4, 2, 1),
        ("Great", 5, 2, 1),
        ("Superb", 6, 2, 1),
        ("Legendary", 7, 4, 2),
        ("Epic", 8, 4, 2),
        ("Mythical", 9, 6, 3),
        ("Transcendent", 10, 8, 4),
    ],
)
def test_the_experience_table(level, pool, limit, bonus):
    fight = lineup(Ann={"experience": level, **SPENDER}, Bob={"heroism": level, **WALL})
    assert (fight.left("Ann", "experience"), fight.left("Bob", "hero")) == (pool, pool)
    fight.set("Ann", experience=30).turn("Ann")
    assert (30 - fight.left("Ann", "experience"), worth(fight, "Ann", "attack")) == (limit, [bonus])


@pytest.mark.parametrize("state", [{"knocked": 1}, {"knocked": 2}, {"unaware": 1}])
def test_the_dazed_and_the_surprised_spend_only_fudge_points(state):
    bob = {"experience": "Transcendent", "specific_experience": {"evasion": 1}, **SPENDER, **lucky()}
    fight = lineup(Ann={}, Bob=bob).set("Bob", **state).turn("Ann", {"attack": 1, "damage": 4})
    assert (fight.left("Bob", "experience"), fight.get("Bob", "experience in evasion")) == (10, 1)
    assert fight.turn("Ann", {"attack": 1, "damage": 7}).left("Bob", "fudge") == 0


def test_specific_experience_is_one_minor_bonus_a_point():
    ann = {"experience": "Poor", "specific_experience": {"melee": 1}, **hurt(experience_points=0), **SPENDER}
    assert worth(lineup(Ann=ann, Bob=WALL).turn("Ann").turn("Ann"), "Ann", "attack") == [M, 0]


@pytest.mark.parametrize(
    ("teamwork", "dice", "points"),
    [("Fair", -3, -3), ("Terrible", -4, -3), ("Fair", 0, 0), ("Superb", 4, 7), ("Epic", 4, 7)],
)
def test_a_teamwork_roll_brings_from_minus_three_to_seven(teamwork, dice, points):
    fight = lineup({"Ann teamwork": dice}, Ann={"teamwork": teamwork}, Cy={})
    assert (fight.left("Cy", "teamwork"), fight.left("Bob", "teamwork")) == (points, 0)


def test_a_lone_fighter_has_no_teamwork_points():
    assert lineup(Ann={"teamwork": "Superb"}).left("Ann", "teamwork") == 0


@pytest.mark.parametrize(("cy", "bonus"), [({}, M), ({"knocked": 1}, 0), ({"out": 1}, 0), ({"unaware": 1}, 0)])
def test_a_teamwork_point_is_spent_by_an_able_teammate(cy, bonus):
    fight = lineup(teamwork=1, Ann=SPENDER, Cy={}, Bob=WALL, Eve={"at": (9, 9)}).set("Cy", **cy).turn("Ann")
    assert (worth(fight, "Ann", "attack"), fight.left("Ann", "teamwork")) == ([bonus], 0 if bonus else 1)


def test_each_negative_teamwork_point_is_one_minor_penalty():
    fight = lineup(teamwork=-2, Ann={}, Cy={}, Bob=WALL).turn("Bob", {"attack": -4}).turn("Ann").turn("Ann").turn("Ann")
    assert worth(fight, "Ann", "attack") == [-M, -M, 0]


@pytest.mark.parametrize(("deed", "attacks"), [("heroic action", [-2, -2]), ("heroic effort", [0])])
def test_a_heroic_deed_is_once_a_turn_and_takes_a_hero_point_before_a_fudge_point(deed, attacks):
    ann = {"heroism": "Good", **hurt("Critical", fudge_points=1), "tactics": doing(deed, deed, *["attack"] * 3)}
    fight = lineup(Ann=ann, Bob=WALL).turn("Ann")
    assert (worth(fight, "Ann", "attack"), fight.left("Ann", "hero"), fight.left("Ann", "fudge")) == (attacks, 3, 1)


def test_heroic_effort_covers_evasion_and_every_track():
    ann = {"heroism": "Poor", **hurt("Serious", endurance_lost=4), "tactics": doing("heroic effort")}
    fight = lineup(Ann=ann).turn("Ann").turn("Bob", {"attack": -4}).turn("Ann").turn("Bob", {"attack": -4})
    assert worth(fight, "Ann", "evasion") == [0, -2]


def test_the_bought_dice_are_plus_four_and_no_experience_is_added():
    fight = lineup(Ann={"experience": "Good", **lucky(4), **SPENDER}, Bob=WALL).turn("Ann")
    assert ("dice +4, for Legendary" in fight.told, fight.left("Ann", "experience")) == (True, 4)


@pytest.mark.parametrize(("attack", "points", "wounds"), [(0, 2, []), (1, 3, ["Serious"])])
def test_altering_an_evasion_roll_is_worth_one_level(attack, points, wounds):
    fight = lineup(Ann={}, Bob=lucky(3) | SPENDER).turn("Ann", {"attack": attack})
    assert (fight.left("Bob", "fudge"), fight.wounds("Bob")) == (points, wounds)


@pytest.mark.parametrize(("points", "damage", "wounds", "left"), [(3, 7, ["Light"], 2), (3, 8, ["Serious"], 2)])
def test_a_fudge_point_takes_two_steps_off_a_wound(points, damage, wounds, left):
    fight = lineup(Ann={}, Bob=lucky(points) | SPENDER).turn("Ann", {"attack": 1, "damage": damage})
    assert (fight.wounds("Bob"), fight.left("Bob", "fudge")) == (wounds, left)


def test_several_fudge_points_can_go_on_one_wound():
    """Near Death, at one step a point, needs two to be only Critical."""
    fight = lineup(Ann={}, Bob=lucky(3) | SPENDER, rules={"fudge_point_steps": 1}).turn(
        "Ann", {"attack": 3, "damage": 8}
    )
    assert (fight.wounds("Bob"), fight.left("Bob", "fudge")) == (["Critical"], 1)


def test_a_fudge_point_makes_unconsciousness_a_stun():
    ann = {"tactics": doing("attack", effects=["unconscious"])}
    assert lineup(Ann=ann, Bob=lucky(2) | SPENDER).turn("Ann", {"attack": 3}).get("Bob", "knocked") == 2


@pytest.mark.parametrize(("level", "general"), [("Fair", 0), ("Good", 1), ("Legendary", 1)])
def test_a_specific_point_pairs_with_at_most_one_general_point(level, general):
    """Two +M make +1. Two general points more would be left over."""
    ann = {"experience": level, "specific_experience": {"melee": 1}, **hurt(experience_points=30), **SPENDER}
    assert lineup(Ann=ann, Bob=WALL).turn("Ann").left("Ann", "experience") == 30 - general


def test_no_fudge_point_is_taken_from_one_who_would_rather_keep_it():
    ann = {"tactics": doing("attack", effects=["stun"])}
    fight = lineup(Ann=ann, Bob=lucky(2)).turn("Ann", {"attack": 1})
    assert (fight.get("Bob", "knocked"), fight.left("Bob", "fudge")) == (2, 2)


def test_no_point_buys_a_bonus_that_would_be_left_over():
    """The weapon's +1 pairs with no +M."""
    ann = {"weapon": {"based_on": "Mace", "attack": "+1"}, "experience": "Poor", "specific_experience": {"melee": 1}}
    fight = lineup(teamwork=1, Ann=ann | SPENDER, Cy={}, Bob=WALL).turn("Ann")
    assert [fight.get("Ann", pool) for pool in ("experience", "experience in melee", "teamwork")] == [1, 1, 1]


def test_the_exact_odds_with_a_roll_to_alter():
    """Fair hits Fair when its dice are at most one short of the higher of the other's and Poor."""
    ways = dict(zip(range(-4, 5), (1, 4, 10, 16, 19, 16, 10, 4, 1), strict=True))
    hits = sum(ways[mine] * ways[theirs] for mine in ways for theirs in ways if mine + 1 >= max(theirs, -2))
    cast = {"Ann": {"weapon": "Mace", "ddf": 20, **lucky(3), **SPENDER}, "Bob": {"tactics": doing()}}
    assert 1 - exact(load({"characters": cast, "max_rounds": 1}).game()).harm[1, 0] == pytest.approx(hits / 81**2)
