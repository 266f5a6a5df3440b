"""Each rule in a staged fight with scripted dice."""

import pytest
from gods_stage import Stage, block

from worldwalker_sim.engine.batch import DRAW, OPEN, STALEMATE

WARRIOR = {"archetype": "Warrior", "level": 4, "attack": 4, "verve": 0, "mojo": 0}
PAIR = {"Party": ["Hero", "Friend"], "Foes": ["Foe"]}


def duel(hero=None, foe=None, script=None, **keys):
    return Stage({"Hero": hero or block(), "Foe": foe or block()}, script, **keys)


@pytest.mark.parametrize(
    ("hero", "foe", "need"),
    [
        ({}, {"cover": "weak"}, 11),
        ({}, {"cover": "strong"}, 10),
        ({}, {"cover": "full"}, 9),
        ({}, {"cover": "weak", "archetype": "Warrior"}, 10),
        ({}, {"cover": "full", "archetype": "Warrior"}, 8),
        ({"high_ground": "attack"}, {}, 12),
        ({"high_ground": "defense"}, {"high_ground": "defense"}, 10),
        ({}, {"unseen": True}, 8),
        ({"weapon": "Bow"}, {"unseen": True}, 5),
        ({}, {"defending": False}, 15),
        ({}, {"surprise": "surprised"}, 13),
        ({}, {"agility": 18}, 7),
        ({}, {"immobilized": True, "agility": 18}, 21),
        ({"covering": True}, {"defending": False}, 15),
        ({"covering": True}, {"defending": False, "immobilized": True}, 21),
    ],
)
def test_situations(hero, foe, need):
    assert duel(block(**hero), block(**foe)).play().needs("Hero")[0] == need


def test_both_can_fall_in_one_round():
    stage = duel(block(survival=1), block(survival=1), {"attack": [1, 1], "fortitude": [20, 20]}).play()
    assert (stage.result, stage.needs("Foe")) == (DRAW, [11])


@pytest.mark.parametrize(("surprise", "need"), [("roll", 8), ("aware", 12), ("asleep", 2)])
def test_surprise_and_recovery(surprise, need):
    hero = block(surprise=surprise, perception=8, willpower=12)
    stage = duel(hero, script={"perception": 13, "recovery": [13, 12]}).play(4)
    assert (stage.needs("Hero", "perception"), stage.needs("Hero", "recovery")) == ([need], [12, 12])
    assert (stage.needs("Hero"), stage.needs("Foe")) == ([8, 11, 11], [13, 13, 11, 11])


@pytest.mark.parametrize(
    ("evasion", "perception", "needs"), [(20, 20, [15, 11, 11]), (1, 1, [15, 11, 11]), (1, 20, [15, 11])]
)
def test_a_covered_target_suffers_a_free_attack_unless_it_goes_first(evasion, perception, needs):
    script = {"evasion": evasion, "perception": perception, "Hero attack": 1, "damage": 3}
    stage = duel(block(covering=True), script=script).play(2)
    assert (stage.needs("Hero"), stage.get("Foe", "survival")) == (needs, 46)


@pytest.mark.parametrize(("quickdraw", "roll", "needs"), [(False, 1, [11]), (True, 7, [11, 11]), (True, 8, [8])])
def test_quickdraw(quickdraw, roll, needs):
    hero = block({"quickdraw": quickdraw}, drawn=False, evasion=7)
    assert duel(hero, script={"quickdraw": roll, "recovery": 20}).play(2).needs("Hero") == needs


def test_a_knockout_needs_an_exposed_target_and_can_be_evaded():
    hero = block({"maneuver": "knockout"})
    assert duel(hero).play().needs("Hero") == [11]
    foe = block(surprise="surprised", helmet="Full Helmet", evasion=5)
    stage = duel(hero, foe, {"Hero attack": 1, "evasion": 7}).play()
    assert (stage.needs("Foe", "evasion"), stage.harm("Foe")) == ([7], "Unhurt")


def test_two_combat_points_make_a_knockout_two_injuries():
    hero = block({"maneuver": "knockout", "combat_points": {"knockout": True}}, **WARRIOR)
    stage = duel(hero, block(defending=False), {"Hero attack": 1, "evasion": 20, "damage": 5}).play()
    assert (stage.needs("Hero"), stage.get("Foe", "survival", "injuries")) == ([14], (47, 2))


def test_immobilization_from_grab_to_escape():
    script = {"Hero attack": 1, "evasion": 20, "Hero hold": [1, 1, 20], "Foe hold": [1, 20, 1]}
    stage = duel(block({"maneuver": "immobilize"}), block(size="large", evasion=5), script)
    assert [stage.play().get("Foe", "held") for _ in range(5)] == [1, 1, 2, 0, 0]
    assert (stage.needs("Foe", "evasion"), stage.needs("Foe", "hold")) == ([7], [14, 14, 11])
    assert (stage.needs("Hero"), stage.needs("Foe")) == ([8, 21, 8], [13, 13])
    assert stage.get("Foe", "survival") == 46  # The one blow at +10; a grab does no damage.


def test_two_grabs_cancel():
    wrestler = block({"maneuver": "immobilize"})
    stage = duel(wrestler, wrestler, {"attack": [1, 1], "evasion": [20, 20]}).play()
    assert (stage.get("Hero", "held"), stage.get("Foe", "held")) == (0, 0)


def test_a_quickdraw_gets_only_the_combat_points_that_recovery_left():
    tactics = {"quickdraw": True, "combat_points": {"recovery": 3, "quickdraw": 4}}
    hero = block(tactics, surprise="surprised", drawn=False, evasion=10, **WARRIOR)
    stage = duel(hero).play(2)
    assert (stage.needs("Hero", "quickdraw"), stage.needs("Hero")) == ([10 + 1], [11 + 4 - 4])


@pytest.mark.parametrize(("quickdraw", "given_up", "injuries"), [(2, 4, 2), (3, 3, 1)])
def test_a_knockout_is_paid_for_only_if_the_quickdraw_left_enough(quickdraw, given_up, injuries):
    tactics = {"maneuver": "knockout", "quickdraw": True, "combat_points": {"quickdraw": quickdraw, "knockout": True}}
    script = {"Hero attack": 1, "quickdraw": 1, "evasion": 20, "damage": 5}
    stage = duel(block(tactics, drawn=False, **WARRIOR), block(defending=False), script).play()
    assert (stage.needs("Hero"), stage.get("Foe", "injuries")) == ([11 + 4 + 4 - 3 - given_up], injuries)


def test_combat_points_on_defense_recovery_and_in_the_bank():
    stage = duel(block({"combat_points": {"defense": 3}}, **WARRIOR)).play()
    assert (stage.needs("Hero"), stage.needs("Foe")) == ([12], [8])
    saver = block({"combat_points": {"extra_attacks": 1, "each_round": 2}}, **WARRIOR)
    stage = duel(saver)
    assert [len(stage.play().needs("Hero")) for _ in range(4)] == [1, 3, 4, 6]
    stage = duel(block({"combat_points": {"recovery": 3}}, surprise="surprised", **WARRIOR)).play(3)
    assert (stage.needs("Hero", "recovery"), stage.needs("Hero")) == ([13], [12, 15])


@pytest.mark.parametrize(("roll", "mojo", "hit"), [(15, 5, True), (17, 3, True), (19, 5, False)])
def test_mojo_is_spent_only_as_needed(roll, mojo, hit):
    stage = duel(block({"bid_attack": 3}, **WARRIOR | {"mojo": 5}), script={"Hero attack": roll}).play()
    assert (stage.get("Hero", "mojo"), stage.harm("Foe") != "Unhurt") == (mojo, hit)
    assert mojo == 5 or stage.counted("Hero", "earned", "experience") == 100


def test_mojo_against_death_and_for_semi_consciousness():
    hero = block({"bid_death": 9, "rouse": True}, survival=1, mojo=4)
    script = {"Foe attack": 1, "damage": 3, "fortitude": 20, "injury": 1, "endurance": 18}
    stage = duel(hero, script=script).play()
    assert (stage.harm("Hero"), stage.get("Hero", "mojo"), stage.result) == ("Semi-conscious", 0, 1)
    assert stage.counted("Hero", "earned", "experience") == 150


def test_the_dying_fight_on_until_their_time_is_up():
    script = {"Foe attack": 1, "damage": 5, "fortitude": 1, "injury": 1, "endurance": 20}
    for rules in ({}, {"injury_rolls": "once a hit"}):
        stage = duel(block(survival=1, endurance=5), script=script, rules=rules).play(6)
        assert (stage.result, stage.harm("Hero")) == (OPEN, "Dying")
        assert (stage.play().result, stage.harm("Hero")) == (1, "Dead")
    assert duel(block(survival=1, endurance=4), script=script).play().harm("Hero") == "Dead"


@pytest.mark.parametrize(("damage", "rolls"), [(4, []), (5, [6])])
def test_a_huge_creature_ignores_three_injuries(damage, rolls):
    stage = duel(foe=block(size="huge", survival=1), script={"Hero attack": 1, "damage": damage}).play()
    assert stage.needs("Foe", "fortitude") == rolls


@pytest.mark.parametrize(
    ("rules", "hero", "damage", "purpose", "usual", "changed"),
    [
        ({"roll_at_zero_survival": "yes"}, {}, [2, 2], "fortitude", [], [10]),
        ({"injury_rolls": "once a hit"}, {}, [5, 2], "fortitude", [7], [9, 7]),
        ({"level_on_death_roll": "yes"}, WARRIOR, [4, 2], "endurance", [13], [17]),
        ({"verve": "off"}, {"verve": 5}, [4, 2], "fortitude", [], [8]),
    ],
)
def test_house_rules(rules, hero, damage, purpose, usual, changed):
    script = {"Foe attack": [1, 1], "damage": damage, "fortitude": [1, 1], "injury": 1, "endurance": 1}
    for given, needs in (({}, usual), (rules, changed)):
        stage = duel(block(survival=4, **hero), block(attacks=2), script, rules=given).play()
        assert stage.needs("Hero", purpose) == needs


@pytest.mark.parametrize(("survival", "contests"), [(3, []), (2, [3])])
def test_death_is_contested_only_when_injuries_exceed_survival(survival, contests):
    """A knockout of 1 damage adds a third injury and leaves survival as it was."""
    foe = block(start={"survival": survival, "injuries": 2}, defending=False)
    stage = duel(block({"maneuver": "knockout"}), foe, {"Hero attack": 1, "evasion": 20, "damage": 1}).play()
    assert (stage.get("Foe", "survival", "injuries"), stage.needs("Foe", "injury")) == ((survival, 3), contests)


@pytest.mark.parametrize(("threshold", "contests"), [("survival", [1]), ("survival + verve", [])])
def test_the_death_threshold(threshold, contests):
    foe = block(verve=9, start={"survival": 0}, defending=False)
    script = {"Hero attack": 1, "evasion": 20}
    stage = duel(block({"maneuver": "knockout"}), foe, script, rules={"death_threshold": threshold}).play()
    assert stage.needs("Foe", "injury") == contests


def shooting_past(script, friends=1, **friend):
    cast = {"Hero": block(weapon="Bow"), "Friend": block(**friend), "Foe": block({"target": "Friend"})}
    return Stage(cast, script, sides=PAIR | {"Party": ["Hero", f"Friend x{friends}"]}, distance=15).play()


@pytest.mark.parametrize(("friends", "need"), [(1, 10), (3, 10), (4, 9)])
def test_close_combat_is_cover(friends, need):
    assert shooting_past({}, friends).needs("Hero") == [need]


@pytest.mark.parametrize(
    ("attack", "evasion", "needs", "survival"),
    [
        (7, 20, [4], (44, 44)),
        (7, 4, [4], (44, 50)),
        (8, 20, [], (44, 50)),
        (11, 8, [7], (50, 44)),
        (11, 7, [7], (50, 50)),
    ],
)
def test_firing_into_close_combat(attack, evasion, needs, survival):
    stage = shooting_past({"Hero attack": attack, "evasion": evasion, "damage": 6}, defense=3)
    assert stage.needs("Friend", "evasion") == needs
    assert (stage.get("Foe", "survival"), stage.get("Friend", "survival")) == survival


@pytest.mark.parametrize(("distance", "shots"), [(10, [1, 1, 2, 2, 3]), (1, [1, 1, 1, 2, 2])])
def test_loading_is_slower_in_close_combat(distance, shots):
    stage = duel(block(weapon="Heavy Crossbow"), block(movement=0), distance=distance)
    assert [len(stage.play().needs("Hero")) for _ in range(5)] == shots


def test_closing_takes_rounds_and_the_last_shot_brings_out_the_sidearm():
    stage = duel(block(weapon="Bow", shots=2, sidearm="Mace", high_ground="yes"), distance=40).play(4)
    assert (stage.needs("Hero"), stage.needs("Foe")) == ([11, 12, 12], [11])
    assert stage.told("attacks Foe with Mace")


def test_cover_is_lost_by_leaving_it():
    stage = duel(block(weapon="Bow"), block(cover="full"), distance=20).play()
    assert stage.needs("Hero") == [11]


def test_a_small_shield_faces_one_foe():
    cast = {"Hero": block(), "Friend": block(), "Foe": block({"target": "Hero"}, shield="Small Shield")}
    stage = Stage(cast, sides=PAIR).play()
    assert (stage.needs("Hero"), stage.needs("Friend")) == ([10], [11])


@pytest.mark.parametrize(("finish_off", "mojo", "needs"), [(False, 0, [7, 11]), (True, 0, [7, 21]), (True, 1, [7, 11])])
def test_finishing_off_the_fallen(finish_off, mojo, needs):
    cast = {
        "Hero": block({"rouse": True}, survival=1, agility=18, mojo=mojo),
        "Friend": block(),
        "Foe": block({"target": "Hero", "finish_off": finish_off}),
    }
    stage = Stage(cast, {"Foe attack": 1, "fortitude": 20, "injury": 20}, sides=PAIR).play(2)
    assert (stage.needs("Foe"), stage.needs("Hero")) == (needs, [11])
    assert stage.told("turns on Friend") != finish_off


def test_those_who_cannot_hit_each_other_stop_at_once():
    assert duel(block(defense=11), block(defense=11)).result == STALEMATE
    assert duel(block(defense=11), block(defense=10)).result == OPEN


@pytest.mark.parametrize(
    ("armor", "sidearm", "doing"), [(9, None, "shoots"), (0, None, "holds fire"), (0, "Mace", "stops")]
)
def test_a_sensible_archer_weighs_the_risk_to_a_friend(armor, sidearm, doing):
    hero = block({"based_on": "sensible"}, weapon="Bow", sidearm=sidearm)
    cast = {"Hero": hero, "Friend": block(defense=armor), "Foe": block({"target": "Friend"})}
    assert Stage(cast, sides=PAIR, distance=15).play().told(f"Hero {doing}")


SENSIBLE = {"based_on": "sensible"}


def test_the_last_missile_thrown_costs_no_round_of_closing():
    # It throws from the dagger's range of 3 yards, and steps in to stab in the very next round.
    stage = duel(block(weapon="Dagger", shots=1), block(movement=0), distance=3).play(2)
    assert stage.needs("Hero") == [11, 11]


def test_fists_need_no_drawing():
    stage = duel(block({"switch_weapons": True}, weapon="Sling", drawn=False), distance=1).play()
    assert stage.told("attacks Foe with Fists")


@pytest.mark.parametrize(("tactics", "needs"), [(None, [10, 11, 11]), (SENSIBLE, [9, 10, 10])])
def test_a_sensible_archer_lets_its_attacker_come(tactics, needs):
    # The foe covers 10 yards a round: shots at 50, 40 and 30 yards, against 40, 20 and 10 for one who advances.
    assert duel(block(tactics, weapon="Bow"), distance=60).play(3).needs("Hero") == needs


def test_a_sensible_thrower_saves_its_daggers_for_a_fair_range():
    stage = duel(block(SENSIBLE, weapon="Dagger", shots=1), block(movement=0), distance=33).play(3)
    assert stage.told("waits for a closer shot")
    assert stage.needs("Hero") == [11]


@pytest.mark.parametrize(("survival", "weapon"), [(50, "attacks Foe with Long Sword"), (3, "shoots at Foe with Bow")])
def test_a_sensible_archer_closes_with_a_better_sword_if_the_fight_will_last(survival, weapon):
    hero = block(SENSIBLE, weapon="Bow", sidearm="Long Sword", strength=16)
    stage = duel(hero, block(weapon="Bow", survival=survival), distance=10).play(2)
    assert stage.told(weapon)
    assert stage.told("stops shooting") == (survival == 50)


def test_one_who_focuses_fire_turns_on_a_foe_in_reach():
    cast = {"Hero": block(SENSIBLE), "Archer": block(weapon="Bow", survival=5, movement=0), "Foe": block()}
    stage = Stage(cast, sides={"Party": ["Hero"], "Foes": ["Archer", "Foe"]}, distance=40).play(2)
    assert stage.told("Hero turns on Archer")
    assert stage.told("Hero attacks Foe")


def test_cover_is_kept_while_the_foe_makes_for_a_friend_beside_it():
    cast = {"Hero": block(cover="full"), "Friend": block(movement=0), "Foe": block({"target": "Friend"})}
    stage = Stage(cast, sides=PAIR, distance=20).play(2)
    assert (stage.told("Hero moves"), stage.needs("Hero")) == (False, [11])


def test_an_archer_in_cover_does_not_walk_to_a_far_melee():
    hero = block(SENSIBLE, weapon="Bow", sidearm="Mace", cover="full")
    cast = {"Hero": hero, "Friend": block(movement=50), "Foe": block({"target": "Friend"}, movement=0)}
    stage = Stage(cast, sides=PAIR, distance=40).play(2)
    assert (stage.told("Hero moves"), stage.get("Hero", "shooting")) == (False, 1)
