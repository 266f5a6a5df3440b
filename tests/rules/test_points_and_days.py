"""Staged fights: every use of points that has numbers, and a day's rests."""

import pytest
from staging import ABILITIES_ONLY, DUMMY, EVASIVE, SWORD, Stage, doing, hero


@pytest.mark.parametrize(
    ("level", "points", "bought", "left"),
    [
        ("Poor", 1, "+M", 0),
        ("Fair", 30, "+M", 29),
        ("Good", 30, "+1", 28),
        ("Legendary", 30, "+2", 26),
        ("Transcendent", 30, "+4", 22),
    ],
)
def test_experience_buys_a_bonus_up_to_its_cap(level, points, bought, left):
    fight = Stage(Ann=hero(experience=level, start={"experience_points": points}), Bob=EVASIVE).turn("Ann")
    assert (f"({bought} Experience)" in fight.told, fight.left("Ann", "experience")) == (True, left)


def test_pools_follow_the_ladder():
    fight = Stage(Ann=hero(experience="Great", heroism="Mythical"), Bob=DUMMY)
    assert [fight.left(name, pool) for name in ("Ann", "Bob") for pool in ("experience", "hero")] == [5, 9, 0, 0]


def test_specific_experience_serves_only_its_trait():
    for trait, spent in (("melee", True), ("ranged", False)):
        fight = Stage(
            Ann=hero(experience="Poor", start={"experience_points": 0}, specific_experience={trait: 1}), Bob=EVASIVE
        )
        assert ("specific Experience" in fight.turn("Ann").told) is spent


def test_heroic_action_is_one_more_attack_a_turn():
    fight = Stage(Ann=hero(heroism="Good"), Bob=EVASIVE).turn("Ann")
    assert (fight.told.count("attacks"), fight.left("Ann", "hero")) == (2, 3)


def test_heroic_effort_lifts_penalties_until_its_next_turn():
    ann = hero(heroism="Poor", start={"wounds": ["Critical"]}, tactics=doing("heroic effort", "attack"))
    fight = Stage(Ann=ann, Bob={"durability": "Superhuman", **DUMMY})
    assert fight.turn("Ann").turn("Ann").wounds("Bob") == ["Scratch"]


def team(dice, **ann):
    top = {"sides": {"A": ["Ann", "Cy"], "B": ["Bob"]}, "distance": 1}
    return Stage(top, {"teamwork": dice}, Ann=hero(**ann), Cy=hero(), Bob=EVASIVE)


def test_teamwork_points_are_rolled_and_spent_one_a_roll():
    fight = team([1, -1], teamwork="Great")
    assert fight.left("Cy", "teamwork") == 2
    assert ("+M Teamwork" in fight.turn("Ann").told, fight.left("Cy", "teamwork")) == (True, 1)


def test_negative_teamwork_burns_on_the_first_attacks():
    fight = team([0, 0], teamwork="Mediocre").turn("Ann").turn("Cy")
    assert fight.told.count("-M poor teamwork") == 1


def test_nobody_has_teamwork_points_by_accident():
    assert team([4, 4]).left("Ann", "teamwork") == 0


@pytest.mark.parametrize(("steps", "wound"), [(2, "Serious"), (1, "Critical")])
def test_a_fudge_point_lightens_a_wound(steps, wound):
    fight = Stage({"rules": {"fudge_point_steps": steps}}, Ann=SWORD, Bob=hero(start={"fudge_points": 1}))
    assert (fight.turn("Ann", {"damage": 8}).wounds("Bob"), fight.left("Bob", "fudge")) == ([wound], 0)


def test_a_fudge_point_turns_a_stun_into_a_daze():
    ann = {**SWORD, "tactics": {"based_on": "plain", "effects": "stun"}}
    assert Stage(Ann=ann, Bob=hero(start={"fudge_points": 2})).turn("Ann", {"attack": 1}).get("Bob", "knocked") == 1


def test_a_fudge_point_stands_in_for_the_last_pip():
    ann = {**SWORD, "tactics": {"based_on": "plain", "effects": "tire"}}
    fight = Stage(Ann=ann, Bob=hero(start={"fudge_points": 1, "endurance_lost": 5})).turn("Ann", {"attack": -2})
    assert (fight.winner, fight.left("Bob", "fudge")) == (None, 0)


@pytest.mark.parametrize(
    ("held", "dice", "use", "wound"),
    [(2, 0, "Critical Hit", "Light"), (3, -1, "Alter Result", "Light"), (4, -4, "+4", "Critical")],
)
def test_fudge_points_on_the_attack(held, dice, use, wound):
    # The die's 8, +1 against the unarmored, less 2 for scale; and 4 more boosts from dice of +4.
    fight = Stage(Ann=hero(start={"fudge_points": held}), Bob={"durability": "Superhuman", "scale": 2, **DUMMY})
    fight.turn("Ann", {"attack": dice})
    assert (fight.used("Ann", f"Fudge Point: {use}"), fight.wounds("Bob")) == (1, [wound])


def test_the_thrifty_wait_for_a_serious_wound():
    for wounds, left in (([], 1), (["Serious"], 0)):
        ann = hero(heroism="Poor", start={"wounds": wounds}, tactics={**ABILITIES_ONLY, "points": "thrifty"})
        assert Stage(Ann=ann, Bob=EVASIVE).turn("Ann").left("Ann", "hero") == left


def a_day(rest):
    top = {"sides": {"Party": ["Ann"]}, "distance": 1, "day": [{"foes": ["Rat"]}, {"foes": ["Orc"], "rest": rest}]}
    start = {"wounds": ["Light", "Scratch"], "endurance_lost": 3, "hero_points": 1}
    fight = Stage(top, Ann={**SWORD, "heroism": "Good", "start": start}, Rat=DUMMY, Orc=SWORD)
    return fight.turn("Ann", {"attack": 3, "damage": 8}).end_round()


@pytest.mark.parametrize(
    ("rest", "wounds", "endurance", "hero_points"),
    [
        ("30 minutes", ["Scratch", "Light"], 3, 1),
        ("1 hour", ["Scratch", "Light"], 4, 1),
        ("80 minutes", ["Scratch", "Light"], 6, 1),
        ("8 hours", ["Light"], 6, 4),
    ],
)
def test_what_a_rest_restores(rest, wounds, endurance, hero_points):
    fight = a_day(rest)
    assert (fight.wounds("Ann"), fight.left("Ann", "endurance"), fight.left("Ann", "hero")) == (
        wounds,
        endurance,
        hero_points,
    )


def test_a_day_is_won_with_its_last_encounter():
    fight = a_day("1 hour")
    assert (fight.winner, set(fight.order)) == (None, {"Ann", "Orc"})
    assert fight.turn("Ann", {"attack": 3, "damage": 8}).winner == "Party"


@pytest.mark.parametrize(("level", "general", "specific"), [("Terrible", 2, 2), ("Fair", 2, 1), ("Good", 1, 1)])
def test_specific_experience_counts_toward_the_limit_per_roll(level, general, specific):
    ann = hero(experience=level, start={"experience_points": 2}, specific_experience={"melee": 2})
    fight = Stage(Ann=ann, Bob=EVASIVE).turn("Ann")
    assert (fight.left("Ann", "experience"), fight.get("Ann", "experience in melee")) == (general, specific)


def test_a_fudge_point_stands_in_for_a_hero_point():
    ann = {"weapon": "Sword", "start": {"fudge_points": 1}, "tactics": doing("heroic action", "attack", "attack")}
    fight = Stage(Ann=ann, Bob=EVASIVE).turn("Ann")
    assert (fight.told.count("Ann attacks"), fight.left("Ann", "fudge")) == (2, 0)


@pytest.mark.parametrize("points", [0, 2])
def test_one_planning_point_serves_a_whole_ambush(points):
    """Poor Stealth is one short of Mediocre Perception, which +M on the middle throw makes up."""
    top = {"sides": {"Us": ["Ann"], "Them": ["Bob x2"]}, "surprised": ["Them"], "surprise_roll": True}
    fight = Stage(top, Ann=hero(start={"planning_points": points}), Bob={"perception": "Mediocre", **DUMMY})
    assert [fight.get(name, "unaware") for name in ("Bob 1", "Bob 2")] == [points > 0] * 2
    assert fight.left("Ann", "planning") == points // 2
