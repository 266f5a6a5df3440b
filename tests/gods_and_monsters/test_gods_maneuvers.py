"""Staged fights: the limits of holds, knockouts, called shots, combat points and drawing a weapon."""

import pytest
from gods_stage import Stage, block, chances

from worldwalker_sim.engine.batch import OPEN, STALEMATE
from worldwalker_sim.rulesets.gods_and_monsters.model.sheet import Points
from worldwalker_sim.rulesets.gods_and_monsters.tactics.presets import Presets

WARRIOR = {"archetype": "Warrior", "level": 4, "attack": 4, "verve": 0, "mojo": 0}
GRABS, KNOCKS_OUT = {"maneuver": "immobilize"}, {"maneuver": "knockout"}
TAKES_HOLD = {"Hero attack": 1, "evasion": 20}


def duel(hero=None, foe=None, script=None, **keys):
    return Stage({"Hero": hero or block(), "Foe": foe or block()}, script, **keys)


@pytest.mark.parametrize(
    ("mine", "theirs", "evasion", "holds"),
    [("medium", "medium", 5, [10, 10]), ("medium", "huge", 9, [10, 18]), ("large", "small", 5, [18, 10])],
)
def test_size_in_a_grab(mine, theirs, evasion, holds):
    stage = duel(block(GRABS, size=mine), block(size=theirs, evasion=5), TAKES_HOLD).play(2)
    assert (stage.needs("Foe", "evasion"), stage.needs("Hero", "hold") + stage.needs("Foe", "hold")) == (
        [evasion],
        holds,
    )


@pytest.mark.parametrize(("attack", "evasion", "held"), [(8, 6, 1), (9, 6, 0), (8, 5, 0)])
def test_a_grab_must_hit_and_not_be_evaded(attack, evasion, held):
    stage = duel(block(GRABS), block(evasion=5), {"Hero attack": attack, "evasion": evasion}).play()
    assert (stage.get("Foe", "held"), stage.get("Hero", "holding")) == (held, held)


@pytest.mark.parametrize(("mine", "theirs", "held"), [(1, 1, 1), (20, 20, 1), (1, 20, 2), (20, 1, 0)])
def test_only_a_lone_success_changes_a_hold(mine, theirs, held):
    stage = duel(block(GRABS), script=TAKES_HOLD | {"Hero hold": mine, "Foe hold": theirs}).play(2)
    assert (stage.get("Foe", "held"), stage.needs("Hero"), stage.needs("Foe")) == (held, [8], [13])


def test_a_grab_takes_the_place_of_all_attacks():
    assert duel(block(GRABS, attacks=2)).play().needs("Hero") == [8]


@pytest.mark.parametrize(
    ("hero", "foe"),
    [
        ({"weapon": "Bow"}, {}),
        ({"covering": True}, {}),
        ({}, {"immobilized": True}),
        ({"surprise": "surprised", "fortitude": 1, "willpower": 1}, {}),
    ],
)
def test_no_grab_while_shooting_covering_or_surprised_or_of_one_already_held(hero, foe):
    stage = duel(block(GRABS, **hero), block(**foe)).play(1 + ("surprise" in hero))
    assert (bool(stage.needs("Hero")), stage.told("grabs at")) == (True, False)


def brawl(script, hero=None, foe=None, friend=None, other=None, **keys):
    cast = {
        "Hero": block(GRABS | {"target": "Foe"}, **hero or {}),
        "Friend": block({"target": "Foe", **(friend or {})}),
        "Foe": block({"target": "Hero"}, **foe or {}),
        "Other": block({"target": "Hero", **(other or {})}),
    }
    return Stage(cast, script, sides={"Party": ["Hero", "Friend"], "Foes": ["Foe", "Other"]}, **keys)


@pytest.mark.parametrize("when", [1, 2])
@pytest.mark.parametrize("felled_by", ["Friend", "Other"])
def test_a_hold_ends_or_never_begins_when_either_falls(felled_by, when):
    script = TAKES_HOLD | {f"{felled_by} attack": [20, 1][-when:], "fortitude": 20}
    stage = brawl(script, {"survival": 1}, {"survival": 1}).play(when)
    assert (stage.get("Foe", "held"), stage.get("Hero", "holding")) == (0, 0)


def test_the_holder_is_easier_to_hit_and_the_held_only_once_immobilized():
    stage = brawl(TAKES_HOLD | {"Hero hold": 1, "Foe hold": 20}).play(3)
    assert (stage.needs("Other"), stage.needs("Friend")) == ([13, 13, 13], [11, 11, 21])


def test_of_two_who_grab_one_foe_only_one_takes_hold():
    stage = brawl({"Hero attack": 1, "Friend attack": 1, "evasion": [20, 20]}, friend=GRABS).play()
    assert sorted(stage.get(name, "holding") for name in ("Hero", "Friend")) == [0, 1]


def test_nobody_grabs_one_who_is_holding_another():
    stage = brawl(TAKES_HOLD, other=GRABS).play(2)
    assert stage.needs("Other") == [11 - 3 + 2, 11 + 2]


@pytest.mark.parametrize(
    ("hero", "foe", "need"),
    [
        ({}, {"surprise": "surprised"}, 11 - 3 + 2),
        ({}, {"surprise": "unaware"}, 11 - 3 + 4),
        ({}, {"immobilized": True}, 11 - 3 + 10),
        ({"covering": True}, {}, 11 - 3 + 4),
        ({"weapon": "Bow"}, {"defending": False}, 11 + 4),
    ],
)
def test_who_can_be_knocked_out(hero, foe, need):
    assert duel(block(KNOCKS_OUT, **hero), block(**foe)).play().needs("Hero")[0] == need


@pytest.mark.parametrize("maneuver", ["knockout", "called shot"])
def test_no_special_maneuver_while_surprised(maneuver):
    stage = duel(block({"maneuver": maneuver}, surprise="surprised"), block(defending=False), {"recovery": [20, 1]})
    assert stage.play(3).needs("Hero") == [11 + 4 - 3, 11 + 4 - 3]
    assert stage.counted("Hero", "used", maneuver) == 1


@pytest.mark.parametrize(("points", "damage", "left"), [(False, 5, (46, 1)), (True, 1, (50, 1)), (True, 2, (50, 2))])
def test_a_knockout_turns_no_more_damage_into_injuries_than_it_does(points, damage, left):
    hero = block(KNOCKS_OUT | {"combat_points": {"knockout": points}}, **WARRIOR)
    stage = duel(hero, block(defending=False), TAKES_HOLD | {"damage": damage}).play()
    assert stage.get("Foe", "survival", "injuries") == left


@pytest.mark.parametrize("weapon", ["Mace", "Bow"])
@pytest.mark.parametrize(("maneuver", "need", "taken"), [("attack", 11, 3), ("called shot", 8, 5)])
def test_a_called_shot_can_be_given_extra_damage(maneuver, need, taken, weapon):
    hero = block({"maneuver": maneuver}, weapon=weapon)
    stage = duel(hero, script={"Hero attack": 1, "damage": 3}, rules={"called_shot_damage": 2}).play()
    assert (stage.needs("Hero"), stage.get("Foe", "survival")) == ([need], 50 - taken)


def test_a_covered_target_who_cannot_act_does_not_contest_and_only_the_free_attack_has_the_bonus():
    stage = duel(block(covering=True), block(immobilized=True), {"Hero attack": [1, 1], "damage": [3, 3]}).play()
    assert (stage.needs("Foe", "evasion"), stage.get("Foe", "survival")) == ([], 50 - 4 - 3)


def test_an_unaware_target_is_surprised_afterwards():
    stage = duel(block(surprise="unaware"), script={"recovery": [20, 1]}).play(3)
    assert (stage.needs("Foe"), stage.needs("Hero")) == ([15, 13, 11], [8, 11])


def test_noticing_in_time_costs_nothing():
    stage = duel(block(surprise="roll", perception=8), script={"perception": 8}).play()
    assert (stage.needs("Hero"), stage.needs("Foe")) == ([11], [11])


@pytest.mark.parametrize(
    ("points", "needs", "against", "survival"),
    [
        ({"damage": 2}, [13] * 3, [11] * 3, 50 - 3 * 5),
        ({"damage": 3, "each_round": 2}, [13] * 3, [11] * 3, 50 - 3 - 6 - 6),
        ({"defense": 2, "each_round": 1}, [14] * 3, [11, 9, 11], 50 - 3 * 3),
    ],
)
def test_combat_points_buy_for_one_round_once_there_are_enough(points, needs, against, survival):
    stage = duel(block({"combat_points": points}, **WARRIOR), script={"Hero attack": [1] * 3, "damage": [3] * 3}).play(
        3
    )
    assert (stage.needs("Hero"), stage.needs("Foe"), stage.get("Foe", "survival")) == (needs, against, survival)
    assert stage.counted("Hero", "spent", "combat points") == 3 * (15 - needs[0])


def test_points_put_into_a_quickdraw_replace_that_rounds_other_purchases():
    tactics = {"quickdraw": True, "combat_points": {"quickdraw": 3, "defense": 1}}
    stage = duel(block(tactics, drawn=False, evasion=7, **WARRIOR)).play(2)
    assert (stage.needs("Hero", "quickdraw"), stage.needs("Hero"), stage.needs("Foe")) == ([10], [12, 14], [11, 10])


def test_the_surprised_draw_slowly():
    stage = duel(block({"quickdraw": True}, drawn=False, surprise="surprised"), script={"recovery": [20, 20]}).play(3)
    assert (stage.needs("Hero", "quickdraw"), stage.needs("Hero")) == ([], [8])


@pytest.mark.parametrize(("agility", "mojo", "need"), [(18, 0, 21), (3, 0, 21), (18, 1, 11), (3, 1, 14)])
def test_the_unconscious_have_no_agility_and_the_semi_conscious_no_bonus_from_it(agility, mojo, need):
    cast = {
        "Hero": block({"rouse": True}, survival=1, agility=agility, mojo=mojo),
        "Friend": block(),
        "Foe": block({"target": "Hero", "finish_off": True}),
    }
    script = {"Foe attack": 1, "fortitude": 20, "injury": 20}
    stage = Stage(cast, script, sides={"Party": ["Hero", "Friend"], "Foes": ["Foe"]}).play(2)
    assert stage.needs("Foe")[1] == need


@pytest.mark.parametrize(
    ("hero", "foe", "result"),
    [
        ({}, {}, STALEMATE),
        ({"attack": 1}, {}, OPEN),
        ({"high_ground": "attack"}, {}, OPEN),
        ({"covering": True}, {}, OPEN),
        ({"immobilized": True}, {}, OPEN),
        ({"defending": False}, {}, OPEN),
        ({"surprise": "surprised"}, {}, OPEN),
        ({"drawn": False, "tactics": {"quickdraw": True}}, {}, OPEN),
        (WARRIOR | {"attack": 0, "mojo": 1, "tactics": {"bid_attack": 1}}, {}, OPEN),
    ],
)
def test_no_fight_is_called_off_while_a_hit_is_possible(hero, foe, result):
    assert duel(block(defense=11, **hero), block(defense=11, **foe)).result == result


@pytest.mark.parametrize(
    ("tactics", "sheet", "used"),
    [
        ({"quickdraw": True}, {"drawn": False}, "quickdraw"),
        (GRABS, {}, "immobilize"),
        ({}, {"covering": True}, "free attack"),
    ],
)
def test_a_maneuver_is_counted(tactics, sheet, used):
    assert duel(block(tactics, **sheet)).play().counted("Hero", "used", used) == 1


def test_damage_dealt_and_points_spent_are_counted():
    tactics = KNOCKS_OUT | {"quickdraw": True, "combat_points": {"knockout": True, "quickdraw": 1}}
    hero = block(tactics, drawn=False, evasion=15, **WARRIOR)
    stage = duel(hero, block(defending=False), TAKES_HOLD | {"damage": 5}).play()
    assert (stage.counted("Hero", "dealt", "damage"), stage.counted("Hero", "spent", "combat points")) == (5, 1 + 2)


def test_no_attack_is_gained_by_spending_less_than_nothing():
    class Borrows(Presets):
        def combat_points(self, me):
            return Points(damage=2, defense=-1, each_round=1)

    stage = duel(block({"combat_points": {"damage": 1}}, **WARRIOR), policy=Borrows).play()
    assert (stage.needs("Hero"), stage.needs("Foe")) == ([15], [11])


@pytest.mark.parametrize(("evasion", "asked"), [(20, 1), (1, 2)])
def test_one_who_has_a_foe_in_a_hold_cannot_turn_to_another(evasion, asked):
    turns = []

    class Fickle(Presets):
        def keeps_target(self, me, foe):
            return False

        def new_target(self, me, for_a_clear_shot):
            turns.append(me.index)
            return super().new_target(me, for_a_clear_shot)

    brawl({"Hero attack": 1, "evasion": evasion}, policy=Fickle).play(2)
    assert turns.count(0) == asked


def test_the_odds_give_a_warrior_in_the_open_no_cover():
    assert chances("+0 vs 0, warrior")["Hit"] == 11 / 20
