"""Staged fights: what the keys of `tactics` choose."""

import pytest
from staging import DUMMY, EVASIVE, SWORD, Stage, hero


@pytest.mark.parametrize(
    ("target", "dice", "chosen"),
    [
        ("nearest", {}, "Near"),
        ("most wounded", {}, "Hurt"),
        ("focus fire", {}, "Hurt"),
        ("most dangerous", {}, "Deadly"),
        ("Deadly", {}, "Deadly"),
        ("random", {"target": 1}, "Hurt"),
    ],
)
def test_targeting(target, dice, chosen):
    foes = {"Near": {"at": [3, 0]}, "Hurt": {"at": [6, 0]}, "Deadly": {"at": [9, 0]}}
    fight = Stage(
        {"sides": {"A": {"Ann": {"at": [0, 0]}}, "B": foes}},
        Ann={"weapon": "Longbow", "tactics": {"based_on": "plain", "target": target}},
        Near=DUMMY,
        Hurt={"start": {"wounds": ["Serious"]}},
        Deadly={"melee": "Superb", "weapon": "Great Axe"},
    )
    assert f"attacks {chosen}" in fight.turn("Ann", dice).told


@pytest.mark.parametrize("tactic", ["flee_at", "surrender_at"])
def test_losing_heart(tactic):
    for wound, winner in (("Light", None), ("Serious", "Bob")):
        ann = hero(start={"wounds": [wound]}, tactics={tactic: "Serious"})
        assert Stage(Ann=ann, Bob=EVASIVE).turn("Ann").winner == winner


def test_a_sensible_shooter_keeps_its_distance():
    fight = Stage({"distance": 6}, Ann=hero(weapon="Javelin"), Bob={**SWORD, **EVASIVE}).turn("Ann")
    assert fight.gap("Ann", "Bob") == 11


def test_a_sensible_fighter_shoots_from_afar_and_draws_steel_up_close():
    ann = hero(melee="Superb", spare_weapons=["Shortbow"])
    assert "with Shortbow" in Stage({"distance": 20}, Ann=ann, Bob=DUMMY).turn("Ann").told
    ann = hero(melee="Superb", weapon="Shortbow", spare_weapons=["Sword"])
    assert "with Sword" in Stage({"distance": 1}, Ann=ann, Bob=DUMMY).turn("Ann").told


def test_greedy_tires_whom_it_cannot_wound():
    ann = {
        "weapon": "Dagger",
        "melee": "Terrible",
        "athletics": "Great",
        "tactics": {"based_on": "plain", "effects": "greedy"},
    }
    bob = {"armor": "Heavy Rigid", "melee": "Epic", "start": {"endurance_lost": 2}, **DUMMY}
    assert Stage(Ann=ann, Bob=bob).turn("Ann", {"attack": 1}).left("Bob", "endurance") == 3
