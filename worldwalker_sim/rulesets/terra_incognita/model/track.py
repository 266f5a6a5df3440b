"""The wound track: which wound a damage total is, and which box it marks."""

from dataclasses import dataclass
from functools import cache

NO_WOUND, GRAZE, SCRATCH, HURT, VERY_HURT, INCAPACITATED, NEAR_DEATH, DEAD = range(8)
WOUNDS = ("No wound", "Graze", "Scratch", "Hurt", "Very Hurt", "Incapacitated", "Near Death", "Dead")
VEHICLE_DAMAGE = ("No damage", "Graze", "Scratch", "Damaged", "Very Damaged", "Inoperable", "Near Destroyed", "Wrecked")
PENALTIES = {HURT: -1, VERY_HURT: -2}

#: How many boxes are marked at each level from Scratch to Dead.
Marks = tuple[int, ...]
UNMARKED: Marks = (0,) * (DEAD - SCRATCH + 1)


@dataclass(frozen=True)
class Track:
    #: The least damage for each level from Scratch to Near Death. Less than a Scratch, but over 0, is a Graze.
    thresholds: tuple[int, ...]
    #: The boxes of those same levels.
    boxes: tuple[int, ...]

    def wound(self, damage: int) -> int:
        return NO_WOUND if damage <= 0 else GRAZE + sum(damage >= least for least in self.thresholds)

    def marked(self, marks: Marks, wound: int) -> Marks:
        """The track after one more wound, which rolls up to the first level with room. Past Near Death is death."""
        if wound < SCRATCH or worst(marks) == DEAD:
            return marks
        room = (*self.boxes, 1)
        place = next(place for place in range(wound - SCRATCH, len(room)) if marks[place] < room[place])
        if place + SCRATCH == DEAD:
            return (*UNMARKED[:-1], 1)
        return (*marks[:place], marks[place] + 1, *marks[place + 1 :])


ALTERNATIVE = Track(thresholds=(2, 3, 5, 7, 8), boxes=(3, 2, 2, 2, 1))
STANDARD = Track(thresholds=(1, 3, 5, 7, 9), boxes=(3, 1, 1, 1, 1))


def worst(marks: Marks) -> int:
    return max((SCRATCH + place for place, count in enumerate(marks) if count), default=NO_WOUND)


def penalty(marks: Marks) -> int:
    """Penalties do not add up: only the worst wound counts."""
    return PENALTIES[VERY_HURT] if worst(marks) > VERY_HURT else PENALTIES.get(worst(marks), 0)


@cache
def states(track: Track) -> tuple[Marks, ...]:
    """Every way that a track can be marked, mildest first, so that a state's number says how bad it is."""
    found, fresh = {UNMARKED}, {UNMARKED}
    while fresh:
        fresh = {track.marked(marks, wound) for marks in fresh for wound in range(SCRATCH, DEAD)} - found
        found |= fresh
    return tuple(sorted(found, key=lambda marks: marks[::-1]))
