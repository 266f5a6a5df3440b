"""Team fights drawn at random, in each of the three games."""

from random_sheets import character

GAMES = ("worldwalker", "terra-incognita", "gods-and-monsters")
NAMES = ("Ann", "Bob", "Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lev")
LEVELS = ("Mediocre", "Fair", "Good", "Great")
TARGETS = ("nearest", "nearest", "most wounded", "most dangerous", "focus fire", "random")


def _worldwalker(rng, plain):
    if not plain:
        return character(rng, 4)
    weapon = rng.choice(["Sword", "Spear", "Mace", "Dagger", "Longbow", "Sling"])
    armor = rng.choice(["none", "Light Flexible", "Light Rigid"])
    traits = {trait: rng.choice(LEVELS) for trait in ("melee", "ranged", "evasion")}
    return {**traits, "weapon": weapon, "armor": armor, "tactics": "plain"}


def _terra_incognita(rng, plain):
    sheet = {trait: rng.choice(LEVELS) for trait in ("melee", "ranged", "throwing", "vigor", "dexterity")}
    sheet["weapon"] = rng.choice(["Saber", "Club", "Knife", "Spear", "Luger", "Webley", "Sten"])
    if plain:
        return sheet | {"tactics": "plain"}
    extra = rng.choice([{}, {"fudge_points": 2}, {"grenades": 1}, {"armor": "Flak Vest"}, {"start": {"unaware": True}}])
    return sheet | extra | {"tactics": {"target": rng.choice(TARGETS)}}


def _gods_and_monsters(rng, plain):
    sheet = {"attack": rng.randint(0, 5), "defense": rng.randint(0, 5), "survival": rng.choice(["2d8", 6, 12])}
    if plain:
        return sheet | {"damage": rng.choice(["d6", "d8"]), "tactics": "plain"}
    sheet |= rng.choice([{"weapon": "Mace"}, {"weapon": "Long Sword"}, {"weapon": "Bow", "sidearm": "Knife"}])
    sheet |= rng.choice([{}, {"cover": "strong"}, {"surprise": "roll"}, {"covering": True}, {"movement": 4}])
    return sheet | {"tactics": {"target": rng.choice(TARGETS), "maneuver": rng.choice(["best", "best", "immobilize"])}}


def sheet(rng, game, plain=False):
    """With `plain`, one that has plain tactics and no abilities."""
    return dict(zip(GAMES, (_worldwalker, _terra_incognita, _gods_and_monsters), strict=True))[game](rng, plain)


def scenario(rng, game, sides=2, plain=False):
    names, teams = iter(rng.sample(NAMES, len(NAMES))), {}
    for side in "ABCD"[:sides]:
        teams[side] = {next(names): rng.choice([1, 1, 2]) for _ in range(rng.randint(1 + (side == "A"), 3))}
    written = {"ruleset": game, "sides": teams, "max_rounds": 40 if plain else 8}
    written["characters"] = {name: sheet(rng, game, plain) for team in teams.values() for name in team}
    if plain or rng.random() < 0.5:
        written["distance"] = rng.choice([1, 4, 15])
    if not plain and game == "worldwalker":
        written |= rng.choice([{}, {}, {"surprised": "A"}, {"surprised": min(teams["B"]), "surprise_roll": True}])
    if game == "terra-incognita":
        pacing = "simultaneous" if plain else rng.choice(["simultaneous", "alternating"])
        written["rules"] = {"taking_zero": False, "melee_pacing": pacing}
    return written
