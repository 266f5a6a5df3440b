"""The data files against the rulebook's tables, row by row. Levels count from Fair, and modifiers in half steps."""

import pytest

from worldwalker_sim.rulesets.worldwalker.reading.gear import book_gear

UNARMORED, FLEXIBLE, RIGID = "unarmored", "flexible", "rigid"
MELEE = {  # Effect Value, damage bonus, hands, reach
    "Battleaxe": (1, RIGID, 1, 1),
    "Club": (0, FLEXIBLE, 1, 1),
    "Dagger/Knife": (-1, UNARMORED, 1, 1),
    "Flail": (0, FLEXIBLE, 1, 1),
    "Glaive": (2, UNARMORED, 2, 2),
    "Great Axe": (2, RIGID, 2, 1),
    "Great Sword": (2, UNARMORED, 2, 1),
    "Halberd": (1, RIGID, 2, 2),
    "Hammer": (0, FLEXIBLE, 1, 1),
    "Handaxe": (0, RIGID, 1, 1),
    "Long Spear": (1, UNARMORED, 2, 3),
    "Mace": (1, FLEXIBLE, 1, 1),
    "Pick": (1, RIGID, 1, 1),
    "Short Sword": (0, UNARMORED, 1, 1),
    "Spear": (1, UNARMORED, 2, 2),
    "Staff": (0, FLEXIBLE, 2, 2),
    "Sword": (1, UNARMORED, 1, 1),
    "Unarmed": (-1, "", 1, 1),
}
RANGED = {  # Effect Value, damage bonus, hands, range, reload
    "Bola": (-1, "", 1, (5, 10, 15), ""),
    "Crossbow": (2, RIGID, 2, (15, 30, 45), "standard"),
    "Javelin": (0, UNARMORED, 1, (10, 20, 30), ""),
    "Longbow": (1, UNARMORED, 2, (20, 40, 60), "move"),
    "Musket": (2, RIGID, 2, (15, 30, 45), "standard"),
    "Pistol": (1, RIGID, 1, (5, 10, 15), "standard"),
    "Rifle (Muzzle Loaded)": (2, RIGID, 2, (25, 50, 75), "standard x2"),
    "Rifled Pistol": (1, RIGID, 1, (10, 20, 30), "standard x2"),
    "Shortbow": (0, UNARMORED, 2, (15, 30, 45), "move"),
    "Sling": (0, FLEXIBLE, 1, (10, 20, 30), "move"),
    "Throwing Club": (-1, FLEXIBLE, 1, (5, 10, 15), ""),
    "Throwing Hatchet": (0, RIGID, 1, (5, 10, 15), ""),
    "Throwing Knife": (-1, UNARMORED, 1, (5, 10, 15), ""),
}
WEAPONS = book_gear().weapons.pieces


def test_melee_weapons():
    found = {w.name: (w.effect_value, w.bonus_against, 1 + w.two_handed, w.reach) for w in WEAPONS.values()}
    assert {name: row for name, row in found.items() if not WEAPONS[name].range} == MELEE


def test_ranged_weapons():
    found = {w.name: (w.effect_value, w.bonus_against, 1 + w.two_handed, w.range, w.reload) for w in WEAPONS.values()}
    assert {name: row for name, row in found.items() if WEAPONS[name].range} == RANGED


@pytest.mark.parametrize(
    ("quality", "names"),
    [
        ("ignores_shields", ["Flail"]),
        ("entangles", ["Bola"]),
        ("short", ["Club", "Dagger/Knife", "Handaxe", "Short Sword", "Unarmed"]),
        ("thrown", ["Bola", "Javelin", "Throwing Club", "Throwing Hatchet", "Throwing Knife"]),
    ],
)
def test_special_qualities(quality, names):
    assert [name for name, weapon in WEAPONS.items() if getattr(weapon, quality)] == names


def test_armor():
    assert [
        (a.name, a.type, a.ddf, a.resist, a.speed, a.evasion, a.action) for a in book_gear().armor.pieces.values()
    ] == [
        ("Light Flexible", FLEXIBLE, 1, 0, 0, 0, -1),
        ("Light Rigid", RIGID, 2, 0, 0, -1, -2),
        ("Medium Flexible", FLEXIBLE, 3, 1, -1, -1, -4),
        ("Medium Rigid", RIGID, 4, 1, -1, -2, -6),
        ("Heavy Flexible", FLEXIBLE, 5, 2, -2, -2, -8),
        ("Heavy Rigid", RIGID, 6, 2, -2, -4, -10),
    ]


def test_shields():
    found = [(s.name, s.ddf, s.evasion, s.block, s.speed, s.action) for s in book_gear().shields.pieces.values()]
    assert found == [("Light", 0, 1, 1, 0, -1), ("Heavy", 1, 1, 2, -1, -2)]


def test_cover():
    assert book_gear().cover == {-2: (1, 0), -1: (2, 0), 0: (3, 1), 1: (4, 1), 2: (5, 2), 3: (6, 2)}
