"""Everyone else at once, for the questions about squares that would take too long to ask of each in turn."""

from typing import NamedTuple

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.lines import CombatantLines, lines_of
from worldwalker_sim.engine.values import Values, both, varies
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
    return _crowd(everyone := lines_of(s.rows), everyone.numbers() != who.index)


def foes(s: Context, who: Who) -> Crowd:
    if s.terms.is_duel:
        return others(s, who)
    if varies(side := who.of(s.sheets.side)):
        return _crowd(lines_of(s.rows), is_foe(s, who))
    return _crowd(lines_of(s.rows, [index for index, own in enumerate(s.terms.side_of) if own != side]))


def is_foe(s: Context, who: Who) -> Values:
    """For each of `others`."""
    return s.terms.is_duel or lines_of(s.rows).table(s.sheets.side) != who.of(s.sheets.side)


def _crowd(lines: CombatantLines, wanted: Values = True) -> Crowd:
    return Crowd(lines.column("x"), lines.column("y"), both(lines.there, lines.column("out") == ABLE, wanted))
