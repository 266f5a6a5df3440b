"""Staged fights: what injuries do to rolls, the contest with death, the time left to the dying, and rest."""

import pytest
from gods_stage import Stage, block

WARRIOR = {"archetype": "Warrior", "level": 4, "verve": 0, "mojo": 0}
DYING = {"fortitude": 1, "injury": 1, "endurance": 20}


def struck(hero, damage, script=None, rounds=1, foe=None, **keys):
    """The foe hits once for each damage given. The hero has 1 survival, so the rest is injuries."""
    dice = {"Foe attack": [1] * len(damage), "damage": damage, **(script or {})}
    return Stage({"Hero": block(**{"survival": 1} | hero), "Foe": foe or block()}, dice, **keys).play(rounds)


@pytest.mark.parametrize(("damage", "pools"), [(2, (1, 4, 0)), (3, (0, 4, 0)), (7, (0, 0, 0)), (8, (0, 0, 1))])
def test_damage_takes_verve_then_survival(damage, pools):
    assert struck({"verve": 3, "survival": 4}, [damage]).get("Hero", "verve", "survival", "injuries") == pools


@pytest.mark.parametrize("rolls", ["once a round", "once a hit"])
def test_injuries_add_up_and_count_on_attacks_from_the_next_round(rolls):
    stage = struck({}, [3, 1], {"fortitude": [1, 1], "injury": [20, 20]}, 3, rules={"injury_rolls": rolls})
    assert (stage.needs("Hero"), stage.needs("Foe")) == ([11, 9, 8], [11, 11, 11])
    assert (stage.needs("Hero", "fortitude"), stage.needs("Hero", "injury")) == ([8, 7], [2, 3])


def test_injuries_count_on_reactions():
    hero = block(start={"injuries": 2}, surprise="roll", perception=9)
    assert Stage({"Hero": hero, "Foe": block()}).needs("Hero", "perception") == [7]


@pytest.mark.parametrize(
    ("size", "least"), [("medium", 1), ("large", 2), ("huge", 4), ("gigantic", 8), ("titanic", 16)]
)
def test_the_injuries_from_which_each_size_rolls(size, least):
    for injuries, rolls in ((least - 1, 0), (least, 1)):
        stage = struck({"size": size}, [injuries + 1], foe=block(damage="d20"))
        assert (len(stage.needs("Hero", "fortitude")), len(stage.needs("Hero", "injury"))) == (rolls, rolls)


@pytest.mark.parametrize("rolls", ["once a round", "once a hit"])
@pytest.mark.parametrize(
    ("script", "endurance", "harm", "result"),
    [
        ({"fortitude": 7, "injury": 4}, [], "Injured", None),
        ({"fortitude": 8, "injury": 4}, [], "Unconscious", 1),
        ({"fortitude": 7, "injury": 3, "endurance": 12}, [12], "Injured", None),
        ({"fortitude": 7, "injury": 3, "endurance": 13}, [12], "Dying", None),
        ({"fortitude": 8, "injury": 3, "endurance": 14}, [14], "Unconscious", 1),
        ({"fortitude": 8, "injury": 3, "endurance": 15}, [14], "Dying", 1),
    ],
)
def test_the_rolls_for_three_injuries(script, endurance, harm, result, rolls):
    stage = struck({}, [4], script, rules={"injury_rolls": rolls})
    assert (stage.needs("Hero", "endurance"), stage.harm("Hero"), stage.result == 1) == (endurance, harm, bool(result))


@pytest.mark.parametrize("rolls", ["once a round", "once a hit"])
def test_exactly_no_survival_can_call_for_fortitude_but_never_for_death(rolls):
    rules = {"roll_at_zero_survival": True, "injury_rolls": rolls}
    for damage, needs in ((2, []), (3, [8])):
        stage = struck({"survival": 3, "start": {"injuries": 2}}, [damage], {"fortitude": 1}, 2, rules=rules)
        assert (stage.needs("Hero", "fortitude"), stage.needs("Hero", "injury")) == (needs, [])


@pytest.mark.parametrize(("hero", "need"), [(WARRIOR, 16), (WARRIOR | {"archetype": "Thief"}, 12)])
def test_only_a_warrior_may_add_its_level_against_death(hero, need):
    assert struck(hero, [4], DYING, rules={"level_on_death_roll": True}).needs("Hero", "endurance") == [need]


def last_round(stage):
    return next((number for number in range(1, 40) if stage.harm("Hero") == "Dead" or not stage.play()), None)


@pytest.mark.parametrize(
    ("endurance", "counted", "dies_in"), [(3, 5, 1), (4, 5, 7), (5, 5, 13), (5, 2, 13), (6, 2, None)]
)
def test_the_conscious_dying_have_six_rounds_a_minute(endurance, counted, dies_in):
    stage = struck({"endurance": endurance}, [4], DYING, rules={"minutes_counted": counted})
    assert last_round(stage) == dies_in


@pytest.mark.parametrize(("hit_in", "dies_in"), [(2, 8), (9, 13)])
def test_a_new_injury_can_only_shorten_the_time_left(hit_in, dies_in):
    """Two minutes from round 1, or one from the second hit."""
    script = DYING | {"Foe attack": [1, *[20] * (hit_in - 2), 1], "fortitude": [1, 1]}
    stage = struck({"endurance": 5}, [4, 1], script)
    assert (last_round(stage), stage.needs("Hero", "injury")) == (dies_in, [3])


def with_a_friend(hero, damage, script, rounds, **foe):
    cast = {"Hero": block(**{"survival": 1} | hero), "Friend": block(), "Foe": block({"target": "Hero", **foe})}
    dice = {"Foe attack": [1] * len(damage), "Foe damage": damage, **script}
    return Stage(cast, dice, sides={"Party": ["Hero", "Friend"], "Foes": ["Foe"]}).play(rounds)


@pytest.mark.parametrize("fortitude", [[20], [1, 20]], ids=["at once", "after a second hit"])
def test_the_unconscious_dying_have_hours(fortitude):
    stage = with_a_friend({"endurance": 5}, [4, 1][: len(fortitude)], DYING | {"fortitude": fortitude}, 14)
    assert stage.harm("Hero") == "Dying"


def test_the_fallen_roll_no_more_to_stay_conscious_and_have_two_against_death():
    stage = with_a_friend({}, [2, 1], {"fortitude": 20, "injury": [20, 1]}, 2, finish_off=True)
    assert (stage.needs("Hero", "fortitude"), stage.needs("Hero", "endurance")) == ([9], [15])


def test_the_semi_conscious_can_fall_again_and_have_two_against_death():
    hero = {"mojo": 1, "tactics": {"rouse": True}}
    stage = with_a_friend(hero, [2, 1], {"fortitude": [20, 20], "injury": [20, 1]}, 2, finish_off=True)
    assert (stage.needs("Hero", "fortitude"), stage.needs("Hero", "endurance")) == ([9, 8], [15])
    assert (stage.harm("Hero"), stage.get("Hero", "mojo")) == ("Unconscious", 0)


def test_no_mojo_is_spent_to_rouse_the_conscious():
    assert struck({"mojo": 1, "tactics": {"rouse": True}}, [2], {"fortitude": 1}).get("Hero", "mojo") == 1


@pytest.mark.parametrize(
    ("mojo", "roll", "left", "harm"),
    [
        (3, 9, 3, "Injured"),
        (3, 10, 2, "Injured"),
        (3, 11, 1, "Injured"),
        (3, 12, 3, "Unconscious"),
        (1, 11, 1, "Unconscious"),
    ],
)
def test_a_bid_of_two_mojo_to_stay_conscious(mojo, roll, left, harm):
    hero = WARRIOR | {"mojo": mojo, "tactics": {"bid_unconsciousness": 2}}
    stage = struck(hero, [2], {"fortitude": roll})
    assert (stage.get("Hero", "mojo"), stage.harm("Hero")) == (left, harm)


@pytest.mark.parametrize(("damage", "roll", "taken"), [("d8-3", 2, 1), ("d8-3", 5, 2), ("d8-1", 1, 1), ("2d4+1", 4, 5)])
def test_a_hit_does_at_least_one(damage, roll, taken):
    stage = Stage({"Hero": block(), "Foe": block(damage=damage)}, {"Foe attack": 1, "damage": roll}).play()
    assert stage.get("Hero", "survival") == 50 - taken


def test_survival_is_rolled_unless_a_start_is_given():
    for start, survival in (({}, 9 + 2), ({"survival": 4}, 4)):
        stage = Stage({"Hero": block(survival="2d8+2", start=start), "Foe": block()}, {"survival": 9})
        assert stage.get("Hero", "survival") == survival


@pytest.mark.parametrize(
    ("start", "health", "rested"),
    [
        ({"survival": 2}, [1, 20], (7, 0)),
        ({"survival": 48}, [1], (50, 0)),
        ({"survival": 0, "injuries": 1}, [1, 1], (4, 0)),
        ({"survival": 0, "injuries": 2}, [20], (1, 2)),
    ],
)
def test_nights_of_rest(start, health, rested):
    hero = block(**WARRIOR, health=10, start=start | {"nights_of_rest": len(health)})
    assert Stage({"Hero": hero, "Foe": block()}, {"health": health}).get("Hero", "survival", "injuries") == rested


def test_the_dying_lose_time_to_any_new_injury_whatever_survival_is_left():
    """Each knockout of 1 damage is one more injury, and the third leaves Endurance 3 no time."""
    hero = block(survival=1, endurance=3, defending=False, start={"injuries": 1})
    script = DYING | {"Foe attack": [1, 1], "damage": [1, 1], "evasion": [20, 20], "fortitude": [1, 1]}
    stage = Stage({"Hero": hero, "Foe": block({"maneuver": "knockout"})}, script).play()
    stage.fights.rows().who(0).set("survival", 9)
    assert (stage.harm("Hero"), stage.play().harm("Hero")) == ("Dying", "Dead")


def test_a_hit_that_verve_takes_leaves_nobody_at_exactly_no_survival():
    stage = struck({"verve": 9, "start": {"survival": 0}}, [3], rules={"roll_at_zero_survival": True})
    assert stage.needs("Hero", "fortitude") == []


def test_a_single_point_of_verve_counts():
    assert struck({"verve": 1}, [1]).get("Hero", "verve", "survival") == (0, 1)
