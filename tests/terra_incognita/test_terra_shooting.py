import pytest
from terra_stage import Stage, plain

from worldwalker_sim.engine.batch import DRAW
from worldwalker_sim.rulesets.terra_incognita.model.ladder import range_difficulty

#: Stays where it is, and no charted weapon marks it.
POST = {"vehicle": {"motion": "immobile", "size": "Mediocre"}, "scale": 12}


def shooter(weapon, tactics=None, **sheet):
    return {"ranged": "Fair", "weapon": weapon, **plain(**tactics or {}), **sheet}


def loads(fight, rounds):
    return [fight.round().state("A", "loaded") for _ in range(rounds)]


def test_range_bands():
    harder = {5: -2, 6: -1, 10: -1, 11: 0, 20: 0, 21: 1, 40: 1, 41: 2, 80: 2, 81: 3, 120: 3, 121: None}
    easier = {1: -2, 9: -2, 10: -1, 19: -1, 20: 0, 39: 0, 119: 2, 120: 3, 121: None}
    assert {metres: range_difficulty(metres, 20) for metres in harder} == harder
    assert {metres: range_difficulty(metres, 20, easier=True) for metres in easier} == easier


def test_two_shooters_can_drop_each_other():
    fight = Stage({"A": shooter("K98k"), "B": shooter("K98k")}, distance=85).round({"A shot": 1, "B shot": 2})
    assert (fight.harms(), fight.result) == (["Near Death", "Incapacitated"], DRAW)


def test_a_wound_counts_from_the_next_round():
    fight = Stage({"A": shooter("Luger"), "B": shooter("Luger")}, distance=20).round()
    assert fight.harms() == ["Hurt", "Hurt"]
    assert fight.round().text.count("A miss") == 2


def test_strength_helps_a_bow_but_no_gun():
    bow = {"odf": 3, "range": 20, "muscle": True}
    fight = Stage({"A": shooter("Luger", strength="Great"), "B": shooter(bow, strength="Great")}, distance=20)
    assert fight.round().harms() == ["Very Hurt", "Hurt"]


def test_cover_and_light_add_to_the_difficulty():
    fight = Stage({"A": shooter("Luger"), "B": {"cover": 2}}, distance=20, shot_difficulty=1).round()
    assert "Extreme, needing Superb" in fight.text
    fight = Stage({"A": shooter("Luger"), "B": {"cover": 3}}, distance=20, shot_difficulty=1).round()
    assert (fight.rolled, fight.state("A", "advanced")) == ([], 10)


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (shooter("K98k"), [4, 3, 2, 1, 0, 5, 4]),
        (shooter("Luger", {"fire": "panic"}), [5, 2, 8, 5]),
        (shooter("Webley", {"fire": "panic"}), [3, 0, 2, 4, 1]),
        (shooter("MP40"), [17, 2, 32, 17]),
        (shooter("Luger", {"fire": "panic"}, ammo=2), [5, 2, 4, 1, 0, 0]),
        (shooter({"odf": 4, "range": 30, "reload_rounds": 3}), [0, 0, 0, 1, 0]),
        (shooter("K98k", start={"loaded": 0}), [5, 4]),
    ],
    ids=["clip", "panic needs 3", "loose rounds", "full-auto", "last rounds", "crossbow", "starts empty"],
)
def test_ammunition_and_reloading(sheet, expected):
    assert loads(Stage({"A": sheet, "B": POST}, distance=20), len(expected)) == expected


def test_an_empty_gun_gives_way_to_the_backup():
    fight = Stage({"A": shooter("Luger", ammo=0, start={"loaded": 0}, backup="Saber"), "B": {}}, distance=1)
    assert fight.round({"A melee": 2}).harm("B") == "Very Hurt"


@pytest.mark.parametrize(("selective", "loaded", "harm"), [(True, 27, "Very Hurt"), (False, 17, "Near Death")])
def test_bursts_need_selective_fire(selective, loaded, harm):
    fight = Stage({"A": shooter("MP40", {"fire": "burst"}), "B": {}}, distance=35, rules={"selective_fire": selective})
    assert (fight.round().state("A", "loaded"), fight.harm("B")) == (loaded, harm)
    assert any("no burst fire" in note for note in fight.game.notes) != selective


def test_a_spray_rolls_for_three_targets():
    cast = {"A": shooter("MP40", {"fire": "spray"}), "B": {}}
    fight = Stage(cast, sides={"Us": ["A"], "Them": ["B x4"]}, distance=35).round({"A shot": [0, -1, 2]})
    assert fight.harms()[1:] == ["Hurt", "Unhurt", "Very Hurt", "Unhurt"]
    assert (len(fight.rolled), fight.state("A", "loaded")) == (3, 17)


@pytest.mark.parametrize(("rounds", "bonus"), [(1, 1), (7, 2)])
def test_aiming(rounds, bonus):
    fight = Stage({"A": shooter("K98k", {"aim": rounds}), "B": POST}, distance=85)
    assert loads(fight, rounds + 2) == [5] * rounds + [4, 4]
    assert f"aim +{bonus}" in fight.text


@pytest.mark.parametrize(("odf", "keeps_aim"), [(2, True), (3, False)])
def test_a_hurt_spoils_the_aim(odf, keeps_aim):
    fight = Stage({"A": shooter("K98k", {"aim": 1}), "B": shooter({"odf": odf, "range": 85})}, distance=85)
    assert ("A shot" in fight.round().round().rolled) == keeps_aim


@pytest.mark.parametrize(("spacing", "caught"), [(1, 4), (3, 2), (6, 1)])
def test_a_grenade_catches_all_within_its_radius(spacing, caught):
    cast = {"A": {"throwing": "Fair", "weapon": "Hand Grenade", "grenades": 1}, "B": {}}
    fight = Stage(cast, sides={"Us": ["A"], "Them": ["B x4"]}, distance=10, spacing=spacing).round()
    assert fight.harms() == ["Unhurt"] + ["Incapacitated"] * caught + ["Unhurt"] * (4 - caught)
    assert (fight.rolled, fight.state("A", "missiles")) == (["A shot"], 0)


def test_nobody_throws_from_inside_the_blast():
    fight = Stage({"A": {"throwing": "Fair", "weapon": "Hand Grenade"}, "B": {}}, distance=5).round()
    assert (fight.rolled, fight.state("A", "missiles")) == ([], 3)


def test_only_a_mask_stops_gas():
    gas = shooter({"odf": 4, "range": 20, "gas": True})
    for armor, harm in (("Flak Vest", "Hurt"), ("Gas Mask", "Scratch")):
        assert Stage({"A": gas, "B": {"armor": armor}}, distance=20).round().harm("B") == harm


@pytest.mark.parametrize(("busy", "harm"), [("defends", "Unhurt"), ("exposed", "Very Hurt")])
def test_shooting_at_arms_length(busy, harm):
    cast = {"A": shooter("Luger", melee="Great"), "B": {"weapon": "Saber"}}
    fight = Stage(cast, distance=1, rules={"busy_defender": busy})
    assert fight.round({"A shot": -3}).harms() == [harm, "Unhurt"]


def test_a_point_buys_a_sure_hit():
    fight = Stage({"A": shooter("Luger", {"spend": "sure hit"}, fudge_points=1), "B": {}}, distance=20)
    assert (fight.round({"A shot": -4}).harm("B"), fight.state("A", "points")) == ("Hurt", 0)


@pytest.mark.parametrize(
    ("target", "own", "damage"),
    [
        ({"quality": "Good"}, {}, "Damage 7"),
        ({"size": "Great"}, {}, "Damage 10"),
        ({"motion": "immobile"}, {}, "Damage 9"),
        ({"motion": "fast"}, {}, "Damage 7"),
        ({}, {"motion": "fast", "evading": True}, "Damage 6"),
    ],
)
def test_vehicle_modifiers(target, own, damage):
    fight = Stage({"A": shooter("K98k", vehicle=own), "B": {"vehicle": target}}, distance=85)
    assert damage in fight.round({"A shot": 2}).text


def test_vehicles_have_their_own_words_and_aim():
    fight = Stage({"A": shooter("Luger", {"aim": 7}, vehicle={}), "B": POST | {"scale": 0}}, distance=20).round(times=8)
    assert "aim +1" in fight.text
    assert "Damage 4 to B (margin 1, ODF 3, DDF 0): Damaged." in fight.text


@pytest.mark.parametrize(
    ("style", "targets"),
    [
        ("nearest", ["Grunt", "Bleeder"]),
        ("focus fire", ["Grunt", "Grunt"]),
        ("most wounded", ["Bleeder", "Bleeder"]),
        ("most dangerous", ["Champion", "Champion"]),
    ],
)
def test_targeting(style, targets):
    foes = {"Grunt": {}, "Bleeder": {"start": {"wounds": ["Hurt"]}}, "Champion": {"melee": "Superb"}}
    fight = Stage({"A": shooter("Luger", {"target": style}), **foes}, sides={"Us": ["A x2"], "Them": list(foes)})
    fight.round()
    assert all(f"A {number} fires the Luger P08 at {name}," in fight.text for number, name in enumerate(targets, 1))


@pytest.mark.parametrize(("foe_skill", "aims"), [("Terrible", True), ("Superb", False)])
def test_a_sensible_shooter_does_not_aim_into_fire_that_would_spoil_it(foe_skill, aims):
    # At 40 m a Luger needs Good. A Fair shot hits 38% of the time, and always after aiming and taking 0.
    cast = {"A": shooter("Luger", {"based_on": "sensible"}), "B": shooter("K98k", ranged=foe_skill)}
    assert ("A aims" in Stage(cast, distance=40).round().text) == aims


@pytest.mark.parametrize(("foe_melee", "charges"), [("Poor", True), ("Superb", False)])
def test_a_poor_shot_charges_a_gunman_whom_it_can_outfight(foe_melee, charges):
    swordsman = shooter("Luger", {"based_on": "sensible"}, ranged="Mediocre", melee="Great", backup="Spear")
    cast = {"A": swordsman, "B": shooter("Luger", ranged="Terrible", melee=foe_melee, cover=1)}
    assert ("A moves" in Stage(cast, distance=10).round().text) == charges
