"""Fights in which the rules ask another policy than the presets."""

import pytest
from terra_stage import Stage

from worldwalker_sim.rulesets.terra_incognita.model.gear import PANIC, SATURATION
from worldwalker_sim.rulesets.terra_incognita.rules.attacks import (
    FIGHT,
    PLUS_FOUR,
    RELOAD,
    SHOOT,
    TAKE_ZERO,
    WAIT,
    Declaration,
)
from worldwalker_sim.rulesets.terra_incognita.tactics.presets import Presets

GUNMAN = {"weapon": "Tokarev T-33", "ranged": "Fair"}


def declaring(action, **how):
    """The first combatant declares this, and the others wait."""

    class Declares(Presets):
        def declarations(self, orders, means):
            fighter = self.setup.fighters[0]
            weapon = fighter.hand_weapon if action in (FIGHT, WAIT) else fighter.gun
            asked = self.setup.numbered(Declaration(action, fighter, weapon, **how))
            return {index: self.setup.waiting[index] if index else asked for index in means}

    return Declares


def test_another_policy_is_obeyed():
    stage = Stage({"A": GUNMAN, "B": {}}, policy=declaring(SHOOT, mode=PANIC))
    full = stage.state("A", "loaded")
    assert stage.round().state("A", "loaded") == full - 3


@pytest.mark.parametrize(
    ("sheet", "policy", "settings"),
    [
        ({}, declaring(FIGHT), {"distance": 3}),
        ({}, declaring(SHOOT), {"distance": 1000}),
        ({}, declaring(SHOOT, mode=SATURATION), {}),
        ({"start": {"loaded": 2}}, declaring(SHOOT, mode=PANIC), {}),
        ({}, declaring(SHOOT, dice=PLUS_FOUR), {}),
        ({}, declaring(SHOOT, dice=TAKE_ZERO), {"rules": {"taking_zero": False}}),
        ({"start": {"loaded": 0}, "ammo": 0}, declaring(RELOAD), {}),
    ],
)
def test_one_who_declares_what_is_illegal_waits(sheet, policy, settings):
    assert Stage({"A": GUNMAN | sheet, "B": {}}, policy=policy, **settings).round().text == ""


@pytest.mark.parametrize(("points", "harm", "left"), [(1, "Hurt", 1), (3, "Unhurt", 0)])
def test_a_dodge_is_granted_only_to_one_who_can_pay(points, harm, left):
    class Dodges(Presets):
        def resists(self, hit, price_of_dodge):
            return True, 0

    stage = Stage({"A": {"weapon": {"odf": 0}}, "B": {"fudge_points": points}}, policy=Dodges).round({"A melee": 3})
    assert (stage.harm("B"), stage.state("B", "points")) == (harm, left)


def test_a_friend_is_not_granted_as_a_target():
    class AllOnB(Presets):
        def targets(self, orders):
            return [1] * len(orders)

    cast, sides = dict.fromkeys("ABCD", GUNMAN), {"Party": ["A", "B"], "Foes": ["C", "D"]}
    text = Stage(cast, policy=AllOnB, sides=sides).round().text
    assert "A fires the Tokarev T-33 at C" in text
    assert "D fires the Tokarev T-33 at B" in text
