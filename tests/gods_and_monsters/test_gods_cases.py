"""The published examples (G1 to G6) and the worked figures (G7 to G9)."""

import pytest
from gods_stage import Stage, block, chances, scenario, sheet

from worldwalker_sim.engine.exact import exact


def test_g1_verve_goes_first():
    script = {"Foe attack": [1, 20, 1, 1, 1], "Foe damage": [5, 6, 7, 4]}
    stage = Stage({"Hero": block(archetype="Warrior", level=2, survival=7, verve=17), "Foe": block()}, script)
    seen = [stage.play().get("Hero", "verve", "survival") for _ in range(5)]
    assert seen == [(12, 7), (12, 7), (6, 7), (0, 6), (0, 2)]


@pytest.mark.parametrize(
    ("start", "health", "rested"),
    [
        ({"verve": 0, "survival": 2}, 1, (17, 4, 0)),
        ({"verve": 0, "survival": 2}, 20, (17, 3, 0)),
        ({"survival": 6}, 1, (17, 7, 0)),
        ({"survival": 0, "injuries": 2}, 1, (17, 0, 1)),
    ],
)
def test_g1_a_night_of_rest(start, health, rested):
    hero = block(archetype="Warrior", level=2, survival=7, verve=17, health=8, start=start | {"nights_of_rest": 1})
    stage = Stage({"Hero": hero, "Foe": block()}, {"health": health})
    assert stage.get("Hero", "verve", "survival", "injuries") == rested


def test_g2_creation():
    scores = {"str": 18, "agi": 10, "end": 15, "int": 12, "wis": 15, "cha": 8}
    made = sheet(archetype="Warrior", armor="Banded Leather", shield="Shield", **scores)
    assert (str(made.survival), made.verve, made.mojo, made.defense) == ("7", 7, 16, 4)
    assert [made.reactions[name] for name in ("fortitude", "willpower", "evasion")] == [10, 6, 4]


def test_g3_injury():
    script = {"Foe attack": 1, "Foe damage": 6, "Hero fortitude": 6}
    stage = Stage({"Hero": block(survival=4, fortitude=11), "Foe": block()}, script).play(2)
    assert stage.get("Hero", "survival", "injuries") == (0, 2)
    assert stage.needs("Hero", "fortitude") == [9]
    assert stage.needs("Hero") == [11, 9]


def test_g4_the_yeti():
    cast = {
        "Sam": block(attack=1, defense=4, survival=18, surprise="roll", perception=5),
        "Charlotte": block(attack=1, damage="d4", surprise="roll", perception=10, willpower=9, fortitude=4),
        "Toromeen": block(attack=4, damage="d8+4", surprise="roll", perception=5),
        "Yeti": {"based_on": "Yeti", "survival": 20, "tactics": {"based_on": "plain", "target": "Sam"}},
    }
    script = {
        "perception": [2, 18, 4],
        "Charlotte recovery": 6,
        "Sam attack": [4, 14, 17],
        "Sam damage": 7,
        "Toromeen attack": [17, 13, 16, 6],
        "Toromeen damage": 8,
        "Charlotte attack": [3, 10],
        "Charlotte damage": 1,
        "Yeti attack": [9, 5, 18, 20, 11, 14],
        "Yeti damage": [1, 6, 4],
    }
    stage = Stage(cast, script, sides={"Party": ["Sam", "Charlotte", "Toromeen"], "Beast": ["Yeti"]})
    seen = [(stage.play().get("Yeti", "survival"), stage.get("Sam", "survival")) for _ in range(4)]
    assert seen == [(13, 11), (12, 11), (12, 7), (0, 7)]
    assert [stage.needs(name) for name in cast] == [[9] * 4, [9] * 3, [12] * 4, [11] * 8]


@pytest.mark.parametrize(("weapon", "penalty"), [("Spear", 2), ("Sling", 1), ("Bow", 0)])
def test_g5_range(weapon, penalty):
    cast = {"Hero": block(weapon=weapon, shots=3, movement=0), "Foe": block(movement=0)}
    assert Stage(cast, distance=13).play().needs("Hero") == [11 - penalty]


def test_g6_combat_points():
    points = {"combat_points": {"extra_attacks": 1, "damage": 2}}
    cast = {"Hero": block(points, archetype="Warrior", level=9, attack=None), "Foe": block()}
    stage = Stage(cast, {"Hero attack": [14, 14], "Hero damage": [1, 5]}).play()
    assert stage.needs("Hero") == [14, 14]
    assert stage.get("Foe", "survival") == 50 - 3 - 7


@pytest.mark.parametrize(
    ("hero", "foe", "roll", "chance"),
    [
        (block(), block(), "+0 vs 0", 0.55),
        (block({"maneuver": "called shot"}), block(), "attack 0 vs defense 0, called shot", 0.40),
        (block(), block(surprise="unaware"), "0 vs 0 unaware", 0.75),
        (block(), block(immobilized=True, armor="Chain", agility=18), "0 vs 5, immobilized", 0.80),
    ],
)
def test_g7_chances_to_hit(hero, foe, roll, chance):
    game = scenario({"Hero": hero, "Foe": foe}, max_rounds=1).game()
    assert 1 - exact(game).harm[1, game.harm_levels.index("Unhurt")] == pytest.approx(chance)
    assert chances(roll)["Hit"] == chance


@pytest.mark.parametrize(
    ("endurance", "injuries", "unconscious", "chance"),
    [(15, 2, False, 0.035), (15, 2, True, 0.025), (10, 3, False, 0.0975), (10, 5, False, 0.1875), (10, 10, False, 0.5)],
)
def test_g8_chance_of_dying(endurance, injuries, unconscious, chance):
    victim = block(survival=1, endurance=endurance, fortitude=0 if unconscious else 40)
    game = scenario({"Hero": victim, "Foe": block(attack=9, damage=injuries + 1)}, max_rounds=1).game()
    assert exact(game).dead[0] == pytest.approx(chance)
    roll = f"death, Endurance {endurance}, injuries {injuries}" + ", unconscious" * unconscious
    assert chances(roll)["Dying"] == pytest.approx(chance)


@pytest.mark.parametrize(("fortitude", "time"), [(1, "13 minutes"), (20, "13 hours")])
def test_g8_time_to_death(fortitude, time):
    script = {"Foe attack": 1, "Foe damage": 3, "fortitude": fortitude, "injury": 2, "endurance": 20}
    stage = Stage({"Hero": block(survival=1), "Foe": block()}, script).play()
    assert stage.harm("Hero") == "Dying"
    assert stage.told(time)


def test_g9_knockout():
    cast = {"Hero": block({"maneuver": "knockout"}), "Foe": block(survival=8, surprise="unaware")}
    stage = Stage(cast, {"Hero attack": 1, "evasion": 20, "damage": 4}).play()
    assert stage.get("Foe", "survival", "injuries") == (5, 1)
    assert (stage.needs("Hero"), stage.needs("Foe", "fortitude"), stage.needs("Foe", "injury")) == ([12], [9], [])
