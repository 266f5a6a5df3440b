"""`paste` for one fight: a variable that has the whole's value, and is given the part's under the narrower guard."""

from dataclasses import dataclass

import numpy as np

from worldwalker_sim.engine import symbols
from worldwalker_sim.engine.compiled.trace import Array, Guard, Trace
from worldwalker_sim.engine.symbols import Symbol
from worldwalker_sim.engine.values import Values


@dataclass
class Assignment:
    """It is made only if a value that comes of it is used."""

    variable: Array
    replaces: Values = None
    earlier: Symbol | None = None
    """The assignment before it; None for the first."""
    is_needed: bool = False


def paste(trace: Trace, wide: Guard, narrow: Guard, whole: Values, part: Values) -> Values:
    """A context writes a field back through every narrowing, and all of that comes to one assignment."""
    wide, narrow = trace.inside(wide), trace.inside(narrow)
    if narrow is wide or _is_same(whole, part):
        return part
    if _is_pasted(part) and narrow.holds(part.args[0].home) and _is_same((made := part.args[0].detail).replaces, whole):
        if not (_is_pasted(whole) and whole.detail is made.variable):
            _begin(made.earlier, wide, narrow)
        part.home = min(part.home, wide, key=lambda guard: guard.depth)
        return part
    is_mask = symbols.is_mask(whole) and symbols.is_mask(part)
    (_, low, high), (number, part_low, part_high) = symbols.ranged(whole), symbols.ranged(part)
    if _is_pasted(whole) and whole.detail.latest is whole and whole.time > trace.loop.time:
        variable, earlier = whole.detail, whole.args[0]
    else:
        variable = Array(np.int64, is_local=True)
        earlier = Symbol("assign", (whole,), 0, 0, False, Assignment(variable))
        _begin(earlier, wide, narrow)
    assignment = Symbol("assign", (number,), 0, 0, False, Assignment(variable, whole, earlier))
    value = Symbol("pasted", (assignment,), min(low, part_low), max(high, part_high), is_mask, variable)
    assignment.home, value.home, variable.latest = narrow, wide, value
    return value


def _begin(first: Symbol, wide: Guard, narrow: Guard) -> None:
    """As early as it can be, so as not to interrupt what is under the narrower guard."""
    (whole,), entered = first.args, narrow.chain[wide.depth + 1]
    first.home, first.time = wide, max(entered.time - 0.25, whole.time + 0.25 if type(whole) is Symbol else 0)


def _is_pasted(value: Values) -> bool:
    return type(value) is Symbol and value.op == "pasted"


def _is_same(first: Values, second: Values) -> bool:
    return first is second or (type(first) is not Symbol and type(second) is not Symbol and first == second)
