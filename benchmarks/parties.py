"""Seeded parties such as players make, in the three games."""

from random import Random
from typing import Any

Sheet = dict[str, Any]

NAMES = ("Aldric", "Bryn", "Cass", "Doran", "Elka", "Fenn")
GAMES = ("worldwalker", "terra-incognita", "gods-and-monsters")
_ABILITIES = ("Power Attack", "Cleave", "Iron Skin", "High Pain Tolerance", "Roll with the Blow", "Fortune's Favorite")


def _worldwalker(rng: Random) -> Sheet:
    skill = rng.choice(("Good", "Good", "Great", "Great", "Superb"))
    sheet: Sheet = {
        "evasion": rng.choice(("Fair", "Good", "Good", "Great")),
        "fortitude": rng.choice(("Fair", "Good", "Great")),
        "durability": rng.choice(("Standard", "Standard", "Tough", "Very Tough")),
        "endurance": rng.choice(("Standard", "Fit")),
    }
    if rng.random() < 0.4:
        sheet |= {"experience": "Poor", "heroism": "Poor"}
    role = rng.random()
    if role < 0.6:
        sheet |= {"melee": skill, "weapon": rng.choice(("Sword", "Mace", "Battleaxe", "Spear", "Great Sword"))}
        sheet["armor"] = rng.choice(("Light Flexible", "Light Rigid", "Medium Flexible", "Medium Rigid"))
        sheet |= {"shield": "Light"} if sheet["weapon"] in ("Sword", "Mace") else {}
        return sheet | {"abilities": rng.sample(_ABILITIES, rng.choice((0, 1, 2)))}
    if role < 0.85:
        bow = rng.choice(("Longbow", "Shortbow", "Crossbow"))
        return sheet | {"ranged": skill, "weapon": bow, "spare_weapons": ["Short Sword"], "armor": "Light Flexible"}
    return sheet | {"magic": skill, "weapon": "Unarmed", "abilities": ["Mystic Missile", "Mystic Shield"]}


def _terra_incognita(rng: Random) -> Sheet:
    sheet: Sheet = {trait: rng.choice(("Fair", "Good", "Good", "Great")) for trait in ("melee", "vigor")}
    sheet |= {"fudge_points": rng.choice((0, 1, 2)), **({"armor": "Leather"} if rng.random() < 0.5 else {})}
    if rng.random() < 0.5:
        return sheet | {"weapon": rng.choice(("Saber", "Club", "Spear")), "strength": rng.choice(("Fair", "Good"))}
    gun = rng.choice(("Webley No.2 Mk.I", "Lee-Enfield No.4", "Mauser K98k"))
    return sheet | {"ranged": rng.choice(("Fair", "Good", "Great")), "weapon": gun, "backup": "Knife"}


def _gods_and_monsters(rng: Random) -> Sheet:
    archetype = rng.choice(("Warrior", "Warrior", "Thief", "Prophet"))
    scores = {ability: rng.randint(9, 16) for ability in ("strength", "agility", "endurance")}
    gear = {
        "Warrior": {"weapon": "Long Sword", "armor": "Scale", "shield": "Shield"},
        "Thief": {"weapon": "Bow", "sidearm": "Short Sword", "armor": "Leather"},
        "Prophet": {"weapon": "Mace", "armor": "Banded Leather"},
    }
    return {"archetype": archetype, "level": rng.randint(1, 4), "mojo": rng.randint(0, 4), **scores, **gear[archetype]}


def party(game: str, size: int, seed: int) -> Sheet:
    """A file with no sides."""
    rng, make = Random(f"{game} {size} {seed}"), (_worldwalker, _terra_incognita, _gods_and_monsters)[GAMES.index(game)]
    return {"ruleset": game, "characters": {name: make(rng) for name in NAMES[:size]}}
