"""Fights in which the rules ask another policy than the presets."""

from gods_stage import Stage, block

from worldwalker_sim.rulesets.gods_and_monsters.model.sheet import Points
from worldwalker_sim.rulesets.gods_and_monsters.tactics.presets import Presets

WARRIOR = {"archetype": "Warrior", "level": 2, "attack": 4, "verve": 0, "mojo": 0}
SIDES = {"Party": ["Hero", "Friend"], "Foes": ["Foe", "Other"]}


def asking(**answers):
    """The presets, but for these constant answers. Everyone may buy with combat points."""
    methods = {name: lambda *_, answer=answer: answer for name, answer in answers.items()}

    class Asking(type("Answers", (Presets,), methods)):
        def __init__(self, setup):
            super().__init__(setup)
            self.buyers = dict.fromkeys(setup.everyone, 1)

    return Asking


def test_another_policy_is_obeyed():
    stage = Stage({"Hero": block(), "Foe": block()}, policy=asking(calls_shot=True)).play()
    assert stage.needs("Hero") == [11 - 3]


def test_combat_points_are_granted_only_to_a_warrior():
    policy = asking(combat_points=Points(extra_attacks=1, each_round=4))
    stage = Stage({"Hero": block(**WARRIOR), "Foe": block(attack=4)}, policy=policy).play()
    assert (stage.needs("Hero"), stage.needs("Foe")) == ([11, 11], [11 + 4])


def test_combat_points_past_twice_the_level_are_not_granted():
    policy = asking(combat_points=Points(damage=5, each_round=5))
    stage = Stage({"Hero": block(**WARRIOR | {"attack": 6}), "Foe": block()}, policy=policy).play()
    assert stage.needs("Hero") == [11 + 6]


def test_only_a_warrior_gets_its_bid_on_an_attack():
    cast = {"Hero": block(**WARRIOR | {"attack": 0, "mojo": 5}), "Foe": block(mojo=5)}
    stage = Stage(cast, {"attack": [13, 13]}, policy=asking(bid=5)).play()
    assert (stage.get("Hero", "mojo"), stage.get("Foe", "mojo"), stage.harm("Hero")) == (3, 5, "Unhurt")


def test_a_knockout_is_not_granted_against_a_ready_foe():
    for foe, need in ((block(), 11), (block(defending=False), 11 + 4 - 3)):
        assert Stage({"Hero": block(), "Foe": foe}, policy=asking(knocks_out=True)).play().needs("Hero") == [need]


def test_a_friend_is_not_granted_as_a_target():
    cast = {name: block() for name in ("Hero", "Friend", "Foe", "Other")}
    stage = Stage(cast, sides=SIDES, policy=asking(new_target=1)).play()
    assert stage.told("Foe turns on Friend")
    assert stage.told("Hero turns on Foe")
