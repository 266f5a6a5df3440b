"""Everyone else at once, for the questions about squares that would take too long to ask of each in turn."""

from typing import NamedTuple

import numpy as np

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, number, varies
from .context import Context
from .state import ABLE, able


class Crowd(NamedTuple):
    """Each field has a line of values for each combatant. In a duel it is just the other's values."""

    x: Values
    y: Values
    counts: Values
    """Whether it is able, and one of those who were asked for."""


def others(s: Context, who: Who) -> Crowd:
    if s.terms.is_duel:
        other = s.who(1 - who.index)
        return Crowd(other.get("x"), other.get("y"), able(other))
    x, y, out = (_lines(s, name) for name in ("x", "y", "out"))
    return Crowd(x, y, (out == ABLE) & (np.arange(s.terms.size, dtype=np.int8)[:, None] != who.index))


def foes(s: Context, who: Who) -> Crowd:
    if s.terms.is_duel:
        return others(s, who)
    if varies(side := who.of(s.sheets.side)):
        x, y, out = (_lines(s, name) for name in ("x", "y", "out"))
        return Crowd(x, y, (out == ABLE) & is_foe(s, who))
    among = [index for index, own in enumerate(s.terms.side_of) if own != side]
    x, y, out = (_lines(s, name, among) for name in ("x", "y", "out"))
    return Crowd(x, y, out == ABLE)


def is_foe(s: Context, who: Who) -> Values:
    """For each of `others`."""
    return s.terms.is_duel or np.array(s.terms.side_of, np.int8)[:, None] != who.of(s.sheets.side)


def _lines(s: Context, name: str, among: list[int] | None = None) -> np.ndarray:
    lines = s.rows.fights.column(name)
    if among:
        is_one_run = among[-1] - among[0] + 1 == len(among)
        lines = lines[among[0] : among[-1] + 1] if is_one_run else lines[among]
    return lines if s.rows.at is None else lines.take(s.rows.at, axis=1)


def anyone(mask: Values) -> Values:
    return mask.any(axis=0) if np.ndim(mask) == 2 else mask


def how_many(mask: Values) -> Values:
    return number(mask).sum(axis=0, dtype=np.int8) if np.ndim(mask) == 2 else number(mask)


def all_bits(bits: Values) -> Values:
    return np.bitwise_or.reduce(bits) if np.ndim(bits) == 2 else bits


def lowest(values: Values) -> Values:
    return values.min(axis=0) if np.ndim(values) == 2 else values
