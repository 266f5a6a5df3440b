"""Dice that show what a test tells them to."""

import numpy as np

from worldwalker_sim.engine.batch import Chance
from worldwalker_sim.engine.values import one


class ScriptedDice(Chance):
    """For staged fights. The script gives results in order, by `"<name> <purpose>"` or by purpose alone.

    A roll that the script leaves out is the die's middle face (0 on Fudge dice), and a pick is 0. Sides line up
    as they are listed.
    """

    def __init__(self, names, script):
        super().__init__(len(names))
        self.names = names
        self.script = {key: [given] if isinstance(given, int) else list(given) for key, given in script.items()}
        self.rolled = []
        """Every `"<name> <purpose>"` asked for so far."""

    def _next(self, who, purpose, otherwise):
        self.rolled.append(f"{self.names[one(who.index)]} {purpose}")
        queue = self.script.get(self.rolled[-1]) or self.script.get(purpose)
        return np.full(who.rows.size, queue.pop(0) if queue else otherwise, np.int16)

    def roll(self, who, purpose, die, variant=0):
        faces = die.faces[one(variant)]
        result = self._next(who, purpose, int(faces[(die.sides - 1) // 2]))
        if result[0] not in faces:
            raise ValueError(f"{self.rolled[-1]} cannot roll {result[0]}")
        return result.astype(faces.dtype)

    def pick(self, who, purpose, count):
        return self._next(who, purpose, 0).astype(np.int8)

    def line_up(self, several, matters):
        listed = sorted(who.index for who in several)
        return [listed.index(who.index) for who in several]
