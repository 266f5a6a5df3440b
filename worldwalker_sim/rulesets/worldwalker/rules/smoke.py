"""Smoke, which stays where it was made until the encounter ends, and hides whatever is in it or behind it."""

from worldwalker_sim.engine.batch import Column, Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, least, most, no, plus
from ..model.ladder import TRANSCENDENT
from . import grid
from .context import Context
from .deployment import Field
from .sheet_tables import NOWHERE

_MOST_CLOUDS = 24
"""After these, each new cloud takes the place of the oldest."""
_RADIUS = 1


def columns(ground: Field) -> dict[str, Column]:
    places = {f"cloud {n} {axis}": Column([0], ground.dtype) for n in range(_MOST_CLOUDS) for axis in "xy"}
    return {
        "next cloud": Column([0]),
        **places,
        **{f"cloud {n}": Column([NOWHERE], is_fixed=True) for n in range(_MOST_CLOUDS)},
    }


def _centre(s: Context, cloud: int) -> grid.Square:
    return s.rows.get(f"cloud {cloud} x"), s.rows.get(f"cloud {cloud} y")


@subroutine
def make(s: Context, spot: grid.Square, level: Values) -> None:
    """A new cloud, or one degree more for the cloud that is centred there already."""
    thickened: Values = False
    for n in range(_MOST_CLOUDS):
        if anywhere(there := (now := s.rows.get(f"cloud {n}")) > NOWHERE):
            there = both(there, grid.apart(_centre(s, n), spot) == 0)
            s.rows.set(f"cloud {n}", least(plus(now, there), TRANSCENDENT))
            thickened = either(thickened, there)
    following = s.rows.get("next cloud")
    for n in range(_MOST_CLOUDS):
        if new := s.only(both(no(thickened), following == n)):
            for name, value in ((f"cloud {n}", level), (f"cloud {n} x", spot[0]), (f"cloud {n} y", spot[1])):
                new.rows.set(name, new.cut(value))
            new.rows.set("next cloud", (n + 1) % _MOST_CLOUDS)


@subroutine
def between(s: Context, first: Who, second: Who) -> Values:
    """The level of the thickest cloud on the line from one to the other, or NOWHERE."""
    thickest: Values = NOWHERE
    for n in range(_MOST_CLOUDS):
        if anywhere((level := s.rows.get(f"cloud {n}")) > NOWHERE):
            crossed = grid.crosses(grid.square(first), grid.square(second), _centre(s, n), _RADIUS)
            thickest = most(thickest, choose(crossed, level, NOWHERE))
    return thickest


def clear(s: Context) -> None:
    for name in columns(s.terms.field):
        s.who(0).reset(name)
