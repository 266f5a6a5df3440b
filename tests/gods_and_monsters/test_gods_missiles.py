"""Staged fights at a distance: closing, range, loading, running out of shots, and shooting into close combat."""

from itertools import pairwise

import pytest
from gods_stage import Stage, block

from worldwalker_sim.rulesets.gods_and_monsters.tactics.presets import Presets

POST = block(movement=0)


def duel(hero, foe=POST, script=None, **keys):
    return Stage({"Hero": hero, "Foe": foe}, script, **keys)


def attacks_by_round(stage, rounds, name="Hero"):
    totals = [0, *(len(stage.play().needs(name)) for _ in range(rounds))]
    return [after - before for before, after in pairwise(totals)]


@pytest.mark.parametrize(
    ("mine", "theirs", "distance", "first"),
    [
        (10, 0, 11, 1),
        (10, 0, 12, 2),
        (10, 0, 21, 2),
        (10, 0, 22, 3),
        (10, 10, 21, 1),
        (10, 10, 22, 2),
        (3, 10, 14, 1),
        (3, 10, 15, 2),
        (0, 0, 1, 1),
        (1, 0, 3, 2),
    ],
)
def test_the_round_in_which_two_fighters_meet(mine, theirs, distance, first):
    stage = duel(block(movement=mine), block(movement=theirs), distance=distance)
    assert attacks_by_round(stage, 3) == [int(number >= first) for number in (1, 2, 3)]


def test_the_surprised_do_not_move_in_the_round_that_they_lose():
    stage = duel(block(surprise="surprised"), block(movement=0, weapon="Bow"), distance=21)
    assert attacks_by_round(stage, 3) == [0, 0, 1]


def test_ambushers_start_in_reach_however_slow():
    stage = duel(block(movement=0), block(movement=0, surprise="surprised", weapon="Bow"))
    assert attacks_by_round(stage, 1) == [1]


@pytest.mark.parametrize(("distance", "need"), [(1, 11), (20, 11), (21, 10), (40, 10), (41, 9)])
def test_each_range_past_the_first_costs_one(distance, need):
    assert duel(block(weapon="Bow", movement=0), distance=distance).play().needs("Hero") == [need]


@pytest.mark.parametrize(
    ("weapon", "distance", "shots"),
    [
        ("Bow", 1, [1, 1, 1, 1, 1]),
        ("Crossbow", 5, [1, 1, 1, 1, 1]),
        ("Crossbow", 1, [1, 0, 1, 0, 1]),
        ("Hand Gun", 5, [1, 0, 0, 1, 0]),
        ("Hand Gun", 1, [1, 0, 0, 0, 1]),
    ],
)
def test_the_rounds_in_which_each_weapon_shoots(weapon, distance, shots):
    assert attacks_by_round(duel(block(weapon=weapon, movement=0), distance=distance), 5) == shots


@pytest.mark.parametrize(
    ("sheet", "shots"), [({"weapon": "Bow"}, 2), ({"weapon": "Bow", "shots": 1}, 1), ({"weapon": "Heavy Crossbow"}, 1)]
)
def test_a_second_shot_in_a_round_needs_a_missile_loaded(sheet, shots):
    assert attacks_by_round(duel(block(attacks=2, **sheet), distance=10), 1) == [shots]


@pytest.mark.parametrize(("sheet", "attacks"), [({}, [1, 1, 1, 1]), ({"sidearm": "Mace"}, [1, 1, 0, 1])])
def test_after_the_last_shot_a_sidearm_takes_a_round_to_draw(sheet, attacks):
    stage = duel(block(weapon="Bow", shots=2, **sheet), distance=1)
    assert (attacks_by_round(stage, 4), stage.told(f"attacks Foe with {sheet.get('sidearm', 'Fists')}")) == (
        attacks,
        True,
    )


def test_high_ground_is_lost_by_leaving_it():
    stage = duel(block(high_ground="attack"), distance=5).play()
    assert stage.needs("Hero") == [11]


def crowd(script=None, friends=1, foe=None, friend=None, hero=None):
    cast = {
        "Hero": block(weapon="Bow", movement=0, **hero or {}),
        "Friend": block(movement=20, **friend or {}),
        "Foe": block({"target": "Friend"}, movement=0, **foe or {}),
    }
    return Stage(cast, script, sides={"Party": ["Hero", f"Friend x{friends}"], "Foes": ["Foe"]}, distance=15).play()


@pytest.mark.parametrize(
    ("foe", "friends", "need"),
    [
        ({"archetype": "Warrior"}, 1, 9),
        ({"archetype": "Warrior"}, 4, 8),
        ({"archetype": "Warrior", "cover": "weak"}, 1, 9),
        ({"archetype": "Warrior", "cover": "full"}, 1, 8),
        ({"cover": "weak"}, 1, 10),
        ({"cover": "strong"}, 1, 10),
        ({"cover": "strong"}, 4, 9),
        ({"cover": "full"}, 1, 9),
    ],
)
def test_the_better_of_a_targets_cover_and_the_crowd_counts(foe, friends, need):
    assert crowd(friends=friends, foe=foe).needs("Hero") == [need]


def test_a_friend_who_is_shooting_or_still_on_the_way_is_no_cover():
    assert crowd(friend={"weapon": "Bow"}).needs("Hero") == [11]
    cast = {"Hero": block(weapon="Bow", movement=0), "Friend": block(movement=13), "Foe": POST}
    stage = Stage(cast, sides={"Party": ["Hero", "Friend"], "Foes": ["Foe"]}, distance=15)
    assert stage.play(2).needs("Hero") == [11, 10]


def test_a_foe_who_fights_only_the_shooter_has_no_cover():
    cast = {"Hero": block(weapon="Bow"), "Friend": block(weapon="Bow"), "Foe": block({"target": "Hero"})}
    stage = Stage(cast, sides={"Party": ["Hero", "Friend"], "Foes": ["Foe"]}, distance=1).play()
    assert (stage.needs("Hero"), stage.needs("Friend")) == ([11], [10])


@pytest.mark.parametrize("pick", [0, 1, 2])
def test_a_miss_strays_toward_one_of_those_in_the_close_combat(pick):
    stage = crowd({"stray": pick, "evasion": 20, "damage": 6}, friends=3)
    assert [stage.get(f"Friend {number + 1}", "survival") for number in range(3)] == [
        50 - 6 * (n == pick) for n in range(3)
    ]
    assert (stage.get("Foe", "survival"), stage.get("Hero", "survival")) == (50, 50)


def test_a_miss_can_stray_toward_one_whom_the_target_is_attacking():
    cast = {"Hero": block(weapon="Bow"), "Friend": block(weapon="Bow"), "Foe": block({"target": "Friend"})}
    stage = Stage(
        cast,
        {"Friend attack": 1, "evasion": 20, "Hero damage": 6},
        sides={"Party": ["Hero", "Friend"], "Foes": ["Foe"]},
        distance=1,
    )
    assert (stage.play().get("Friend", "survival"), stage.get("Hero", "survival")) == (44, 50)


def test_a_hit_endangers_every_attacker_of_the_target_with_the_same_damage():
    stage = crowd({"Hero attack": 1, "evasion": [20, 1, 20], "damage": 6}, friends=3, hero={"damage_bonus": 1})
    assert [stage.get(name, "survival") for name in ("Foe", "Friend 1", "Friend 2", "Friend 3")] == [43, 43, 50, 43]


def test_with_three_sides_a_fighter_goes_through_the_middle_to_its_foe():
    cast = {"Hero": block({"target": "Foe"}), "Foe": block({"target": "Other"}, movement=0), "Other": POST}
    stage = Stage(cast, sides={name: [name] for name in cast}, distance=22)
    assert attacks_by_round(stage, 3) == [0, 0, 1]


@pytest.mark.parametrize(("endurance", "needs"), [(15, [11, 21]), (3, [11, 11])])
def test_even_one_who_finishes_off_turns_from_the_dead(endurance, needs):
    cast = {
        "Hero": block(survival=1, endurance=endurance),
        "Friend": block(),
        "Foe": block({"target": "Hero", "finish_off": True}),
    }
    script = {"Foe attack": 1, "damage": 4, "fortitude": 20, "injury": 1, "endurance": 10}
    assert Stage(cast, script, sides={"Party": ["Hero", "Friend"], "Foes": ["Foe"]}).play(2).needs("Foe") == needs


def test_only_the_target_of_a_covering_shot_is_at_plus_four():
    """The shot needs 11 + 4 - 1 for the crowd. The friend would be hit on 10."""
    for roll, rolls in ((10, 1), (11, 0)):
        script = {"Hero attack": roll, "perception": 1, "Foe evasion": 20}
        assert len(crowd(script, hero={"covering": True, "shots": 1}).needs("Friend", "evasion")) == rolls


CAREFUL = {"tactics": {"fire_into_melee": False, "target": "nearest"}}


def test_a_careful_archer_shoots_at_a_foe_who_is_alone():
    assert crowd(hero=CAREFUL, friend={"weapon": "Bow"}).needs("Hero") == [11]
    assert crowd(hero=CAREFUL).needs("Hero") == []


def test_a_careful_archer_looks_for_a_clear_shot():
    cast = {
        "Hero": block({"fire_into_melee": False, "target": "most wounded"}, weapon="Bow", movement=0),
        "Friend": block({"target": "Foe"}, movement=20),
        "Foe": block(movement=0, start={"survival": 9}),
        "Other": block({"target": "Hero"}, movement=0),
    }
    stage = Stage(cast, sides={"Party": ["Hero", "Friend"], "Foes": ["Foe", "Other"]}, distance=15).play()
    assert (stage.told("Hero shoots at Other"), stage.needs("Hero")) == (True, [11])


def test_of_three_sides_ambushers_start_beside_the_one_that_is_surprised():
    cast = {"Hero": block({"target": "Foe"}, movement=0), "Foe": block(surprise="surprised", movement=0)}
    cast |= {"Archer": block({"target": "Hero"}, range=5, movement=0), "Other": block(weapon="Bow", movement=0)}
    stage = Stage(cast, sides={"A": ["Hero"], "B": ["Foe", "Other"], "C": ["Archer"]})
    assert (stage.play().needs("Hero"), stage.needs("Archer")) == ([11 + 2], [11 - 1])  # 5 yards, into the fight


def test_a_careful_archer_keeps_a_clear_target_until_its_shots_run_out():
    hero = block({"fire_into_melee": False, "target": "random"}, weapon="Bow", shots=2)
    stage = Stage({"Hero": hero, "Foe": POST}, sides={"Party": ["Hero"], "Foes": ["Foe x2"]}, distance=15).play(3)
    assert (stage.dice.rolled.count("Hero target"), stage.get("Hero", "shooting")) == (1, 0)


@pytest.mark.parametrize(("drawn", "attacks"), [(True, [1, 1]), (False, [0, 1])])
def test_a_dagger_that_is_not_thrown_must_still_be_drawn(drawn, attacks):
    stage = duel(block({"switch_weapons": True}, weapon="Dagger", shots=1, drawn=drawn), distance=1)
    assert attacks_by_round(stage, 2) == attacks


def test_one_who_waits_for_a_closer_shot_loads_meanwhile():
    waits = iter([False, True, True, False])
    policy = type("Waits", (Presets,), {"saves_shot": lambda *_: next(waits)})
    assert attacks_by_round(duel(block(weapon="Heavy Crossbow"), policy=policy, distance=10), 4) == [1, 0, 0, 1]


def over_the_fallen(helper):
    """Foe fells Friend in the first round, and keeps at it in the second."""
    cast = {"Hero": block(weapon="Bow"), "Friend": block(survival=1), "Helper": helper}
    cast["Foe"] = block({"target": "Friend", "finish_off": True})
    script = {"Foe attack": 1, "fortitude": 20, "injury": 20, "evasion": [1] * 4}
    return Stage(cast, script, sides={"Party": ["Hero", "Friend", "Helper"], "Foes": ["Foe"]}, distance=1).play(2)


def test_the_fallen_are_no_cover_and_no_shot_strays_toward_them():
    assert over_the_fallen(block(weapon="Bow")).needs("Hero") == [10, 11]
    stage = over_the_fallen(block())
    assert (len(stage.needs("Friend", "evasion")), len(stage.needs("Helper", "evasion"))) == (1, 1)


def test_a_stray_shot_is_drawn_among_the_others_in_the_fight_but_not_the_shooter(monkeypatch):
    cast = {"Hero": block(weapon="Bow"), "Friend": block(), "Foe": block({"target": "Hero"})}
    stage = Stage(cast, sides={"Party": ["Hero", "Friend x2"], "Foes": ["Foe"]}, distance=1)
    among = []
    monkeypatch.setattr(stage.dice, "pick", lambda who, purpose, count: among.append(count.item()) or 0)
    assert (stage.play().needs("Hero"), among) == ([10], [2])


@pytest.mark.parametrize(("movement", "walks"), [(0, True), (1, False)])
def test_a_sensible_archer_waits_for_any_foe_who_can_come(movement, walks):
    stage = duel(block({"based_on": "sensible"}, weapon="Bow"), block(movement=movement), distance=60)
    assert stage.play().told("Hero moves") == walks


def test_one_who_has_stopped_shooting_only_strikes():
    assert attacks_by_round(duel(block({"switch_weapons": True}, weapon="Bow"), distance=1), 2) == [1, 1]
