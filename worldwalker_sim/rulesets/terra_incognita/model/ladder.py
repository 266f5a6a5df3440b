"""The game's words for numbers: trait levels, difficulties, time effects and range bands."""

from fractions import Fraction

LEVELS = {"Terrible": -3, "Poor": -2, "Mediocre": -1, "Fair": 0, "Good": 1, "Great": 2, "Superb": 3}
TERRIBLE, POOR, FAIR, SUPERB = -3, -2, 0, 3

DIFFICULTIES = {"Easy": -2, "Simple": -1, "Average": 0, "Hard": 1, "Daunting": 2, "Extreme": 3}
EASY, EXTREME = -2, 3
IMPOSSIBLE = EXTREME + 1

#: A margin of this much is a critical success, and the same margin against you a catastrophic failure.
CRITICAL = 4

#: What hurrying or taking care does to a trait, by the share of the regular time that is taken.
TIME_EFFECTS = {Fraction(1, 4): -2, Fraction(1, 2): -1, Fraction(1): 0, Fraction(2): 1, Fraction(8): 2}

#: Each band's ratio of distance to base range. Their difficulties run from Easy to Extreme.
RANGE_BANDS = {
    "point blank": Fraction(1, 4),
    "short": Fraction(1, 2),
    "normal": Fraction(1),
    "long": Fraction(2),
    "far": Fraction(4),
    "extreme": Fraction(6),
}

#: The skill that a called attack gives up, by the part aimed at.
CALLED_PARTS = {
    **dict.fromkeys(("torso", "leg", "arm"), 1),
    **dict.fromkeys(("head", "hand", "foot"), 2),
    **dict.fromkeys(("neck", "throat", "wrist", "ankle"), 3),
    **dict.fromkeys(("eye", "finger", "toe"), 4),
}
VITAL_PARTS = frozenset({"torso", "head", "neck", "throat", "eye"})

#: The Fudge Points that raise a skill from each level to the next.
RAISING_COSTS = {-3: 1, -2: 1, -1: 1, 0: 2, 1: 4, 2: 8}

_LEVEL_WORDS = {level: word for word, level in LEVELS.items()}
_DIFFICULTY_WORDS = {level: word for word, level in DIFFICULTIES.items()}


def word(level: int) -> str:
    """A level's name. Results are not held to the ladder, so one beyond it reads "Superb+2"."""
    nearest = max(TERRIBLE, min(SUPERB, level))
    return _LEVEL_WORDS[nearest] + (f"{level - nearest:+d}" if level != nearest else "")


def difficulty_word(difficulty: int) -> str:
    return _DIFFICULTY_WORDS.get(difficulty, "Impossible")


def time_effect(share: Fraction) -> int | None:
    """The modifier for taking this share of the regular time, or None when that is too little to try."""
    return max((effect for needed, effect in TIME_EFFECTS.items() if share >= needed), default=None)


def range_difficulty(distance: int, base_range: int, *, easier: bool = False) -> int | None:
    """The difficulty of a shot before cover and the like, or None beyond extreme range."""
    ratio, limits = Fraction(distance, base_range), RANGE_BANDS.values()
    if ratio > max(limits):
        return None
    if easier:
        return EASY + max(0, sum(limit <= ratio for limit in limits) - 1)
    return EASY + sum(limit < ratio for limit in limits)
