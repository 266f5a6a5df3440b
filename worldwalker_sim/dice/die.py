"""A die as the engine rolls it: a table of equally likely faces."""

import itertools
import math
from collections.abc import Iterable
from functools import cache

import numpy as np


class Die:
    """One or more variants of a die, such as 4dF with -M, plain and with +M, so that one roll can serve unlike rows.

    Faces are kept in rising order: the same luck then gives a like result on any variant or any other die, which is
    what lets two versions of a scenario share their luck.
    """

    def __init__(self, *variants: Iterable[int]) -> None:
        listed = [sorted(variant) for variant in variants]
        self.sides = math.lcm(*map(len, listed))
        faces = np.array([np.repeat(variant, self.sides // len(variant)) for variant in listed])
        self.faces = faces.astype(np.int8 if np.abs(faces).max() < 64 else np.int16)
        self.is_plain = listed == [[*range(1, self.sides + 1)]]


@cache
def plain(sides: int) -> Die:
    """The ordinary die numbered from 1."""
    return Die(range(1, sides + 1))


MINUS_M, EVEN, PLUS_M = range(3)


@cache
def fudge(count: int = 4) -> Die:
    """Fudge dice. Variant MINUS_M blanks one plus, EVEN is the bare roll, and PLUS_M blanks one minus."""
    throws = list(itertools.product((-1, 0, 1), repeat=count))
    worse = [sum(throw) - (1 in throw) for throw in throws]
    better = [sum(throw) + (-1 in throw) for throw in throws]
    return Die(worse, map(sum, throws), better)
