"""The game's fixed numbers: abilities, archetypes, creatures, sizes, situations and the prices of mojo."""

from bisect import bisect_right
from dataclasses import dataclass

ABILITIES = ("strength", "agility", "endurance", "intelligence", "wisdom", "charisma")
AVERAGE_SCORE = 10

#: Each reaction's major and minor ability.
REACTIONS = {
    "fortitude": ("strength", "endurance"),
    "evasion": ("agility", "intelligence"),
    "willpower": ("wisdom", "charisma"),
    "perception": ("charisma", "agility"),
    "health": ("endurance", "strength"),
    "reason": ("intelligence", "wisdom"),
}
REACTION_BASE = 4
FIRST_LEVEL_POINTS = 5
FIRST_LEVEL_MOJO = 12

TO_HIT = 11
CALLED_SHOT = 3
UNAWARE_TARGET = 4
COVERED_TARGET = 4
COVERED_DAMAGE = 1
IMMOBILIZED_TARGET = 10
UNSEEN_CLOSE = 3
UNSEEN_RANGED = 6
HIGH_GROUND = 1
SURPRISED_ATTACK = 3
SURPRISED_DEFENSE = 2
#: The bonus on the Perception roll against surprise.
ALERTNESS = {"roll": 0, "aware": 4, "asleep": -6}
GRAPPLER_DEFENSE = 2
SIZE_ON_EVASION = 2
SIZE_ON_FORTITUDE = 4
BREAKING_A_HOLD = 3
UNCONSCIOUS_ON_DEATH = 2
ROUNDS_A_MINUTE = 6
EXTRA_ATTACK_POINTS = 4
KNOCKOUT_POINTS = 2
EXPERIENCE_PER_MOJO = 50
COVERS = ("none", "weak", "strong", "full")
#: Close combat of this many, the target included, is full cover. A smaller one is strong cover.
CROWD = 5

SIZES = ("fine", "tiny", "small", "medium", "large", "huge", "gigantic", "titanic")
MEDIUM = SIZES.index("medium")

_LOWEST_SCORES = (1, 2, 3, 4, 6, 9, 12, 15, 17, 18, 19, 20)
_MINOR = (-3, -2, -2, -1, 0, 0, 0, 1, 2, 2, 2, 3)
_WEAPON_DICE = ("1", "d2", "d4", "d6", "d8", "d10", "d12", "2d8", "3d6")
#: Dice that are not on the list of sizes, with the places of their smaller and larger neighbours on it.
_DICE_BETWEEN = {"d3": (1, 2), "2d6": (5, 7)}


@dataclass(frozen=True)
class Archetype:
    ability: str
    reaction: str
    second_ability: str
    #: Levels for each point of Fighting Art.
    levels_per_attack: int


ARCHETYPES = {
    "Warrior": Archetype("strength", "fortitude", "intelligence", 1),
    "Thief": Archetype("agility", "evasion", "wisdom", 2),
    "Prophet": Archetype("wisdom", "willpower", "strength", 2),
    "Monk": Archetype("charisma", "perception", "endurance", 2),
    "Sorceror": Archetype("intelligence", "reason", "charisma", 3),
}

#: Each kind of creature's survival die, and its levels for each point of attack.
CREATURES = {
    "fantastic": (8, 1),
    "divine": (8, 1),
    "demon": (8, 1),
    "animal": (6, 2),
    "faerie": (6, 2),
    "undead": (10, 2),
}


def chance(need: int) -> float:
    """Of rolling that or less on a d20."""
    return min(max(need, 0), 20) / 20


def major(score: int) -> int:
    return bisect_right(_LOWEST_SCORES, score) - 6


def minor(score: int) -> int:
    return _MINOR[bisect_right(_LOWEST_SCORES, score) - 1]


def cover_bonus(cover: int, warrior: bool) -> int:
    """The defense from one of `COVERS`, by its place in that list."""
    return cover if warrior else max(cover - 1, 0)


def injuries_ignored(size: int) -> int:
    """A big creature makes no injury rolls until it has more injuries than this."""
    return (1 << size - MEDIUM) - 1 if size > MEDIUM else 0


def sized_dice(dice: str, size: int) -> str:
    """A weapon's dice when it is made for a wielder of that size. Dice of the user's own devising stay as they are."""
    steps = size - MEDIUM
    if steps and dice in _DICE_BETWEEN:
        smaller, larger = _DICE_BETWEEN[dice]
        place = larger + steps - 1 if steps > 0 else smaller + steps + 1
    elif dice in _WEAPON_DICE:
        place = _WEAPON_DICE.index(dice) + steps
    else:
        return dice
    return _WEAPON_DICE[min(max(place, 0), len(_WEAPON_DICE) - 1)]


def mojo_to_raise(ability: str, score: int, archetype: str | None) -> int:
    """The price of the next point of an ability."""
    return score * (2 if archetype and ARCHETYPES[archetype].ability == ability else 3)
