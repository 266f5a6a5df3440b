"""A set of combatants for each fight, small enough to be a field of a context."""

from __future__ import annotations

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.values import Values, either, when, wide

_PER_WORD = 16


class Several:
    """A bit for each combatant."""

    __slots__ = ("parts",)

    def __init__(self, *words: Values) -> None:
        self.parts = words

    @staticmethod
    def none_of(combatants: int) -> Several:
        return Several(*[0] * -(-combatants // _PER_WORD))

    def including(self, who: Who, where: Values = True) -> Several:
        return Several(*(word | wide(when(where, bit)) for word, bit in zip(self.parts, self._bits(who), strict=True)))

    def has(self, who: Who) -> Values:
        return either(*(word & bit != 0 for word, bit in zip(self.parts, self._bits(who), strict=True)))

    def _bits(self, who: Who) -> list[Values]:
        word, bit = who.index // _PER_WORD, 1 << wide(who.index & _PER_WORD - 1)
        return [wide(when(word == n, bit)) for n in range(len(self.parts))]

    def cut(self, rows: Rows) -> Several:
        return Several(*map(rows.cut, self.parts))

    def pasted(self, rows: Rows, part: Several) -> Several:
        return Several(*map(wide, map(rows.paste, self.parts, part.parts)))
