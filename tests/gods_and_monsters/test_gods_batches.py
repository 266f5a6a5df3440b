"""Mixed fights go the same in one batch as one by one, down to the last point of damage."""

import pytest
from gods_stage import block, scenario
from one_by_one import assert_same_together_as_one_by_one

ANYONE = {"target": "random"}
WARRIOR = {"archetype": "Warrior", "level": 2, "attack": 2, "verve": 2, "mojo": 3}
CAST = {
    "Archer": block(ANYONE, weapon="Crossbow", attack=4, survival=6, cover="full"),
    "Careful": block(ANYONE | {"fire_into_melee": False}, weapon="Bow", shots=2, sidearm="Mace", survival=6),
    "Thrower": block(ANYONE | {"based_on": "sensible"}, weapon="Dagger", shots=1, survival=6),
    "Wrestler": block(ANYONE | {"maneuver": "immobilize"}, attack=6, survival=9),
    "Veteran": block(ANYONE | {"based_on": "sensible", "maneuver": "knockout"}, survival=4, surprise="roll", **WARRIOR),
    "Brute": block(ANYONE | {"finish_off": True}, survival="d8", endurance=6, movement=6, surprise="roll"),
}


@pytest.mark.parametrize(
    ("ours", "theirs", "distance"),
    [
        (["Archer", "Brute"], ["Brute", "Veteran"], 8),
        (["Careful", "Wrestler"], ["Brute x2"], 8),
        (["Thrower", "Veteran"], ["Brute", "Wrestler"], 22),
    ],
)
@pytest.mark.parametrize("rolls", ["once a round", "once a hit"])
def test_a_batch_changes_no_fight(ours, theirs, distance, rolls):
    keys = {"sides": {"Us": ours, "Them": theirs}, "distance": distance, "rules": {"injury_rolls": rolls}}
    assert_same_together_as_one_by_one(scenario(CAST, max_rounds=4, **keys), 10)


def test_each_fight_has_its_own_time_left_to_the_dying():
    hardy = block(survival=1, fortitude=40, endurance=12, start={"injuries": 8}, attack=4, damage="d2")
    assert_same_together_as_one_by_one(scenario({"A": hardy, "B": hardy}, max_rounds=20), 30)
