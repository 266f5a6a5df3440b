"""Taking apart what is passed to a loop or a subroutine: its form, and the values in it that may differ by fight."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.symbols import Symbol
from worldwalker_sim.engine.values import Values

_VALUE, _WHO, _AS_IT_IS, _PARTS = range(4)


class Leaf(NamedTuple):
    value: Values
    is_who: bool = False


def flattened(given: Any) -> tuple[Hashable, list[Leaf]]:
    """Tuples and lists are opened, and so is a record whose `parts` are what it is made from."""
    leaves: list[Leaf] = []

    def form(each: Any) -> Any:
        if type(each) is Symbol or isinstance(each, int | np.integer | np.bool_):
            leaves.append(Leaf(each.item() if isinstance(each, np.generic) else each))
            return _VALUE
        if isinstance(each, Who):
            leaves.append(Leaf(each.index, is_who=True))
            return _WHO
        if isinstance(each, tuple | list) or hasattr(each, "parts"):
            return _PARTS, type(each), tuple(map(form, getattr(each, "parts", each)))
        return as_it_is(each)

    return form(given), leaves


def as_it_is(given: Any) -> Hashable:
    return _AS_IT_IS, given


def rebuilt(form: Any, values: Sequence[Values], rows: Rows) -> Any:
    return _built(form, iter(values), rows)


def _built(form: Any, values: Iterator[Values], rows: Rows) -> Any:
    if form in (_VALUE, _WHO):
        return next(values) if form == _VALUE else rows.who(next(values))
    if form[0] == _AS_IT_IS:
        return form[1]
    parts = [_built(each, values, rows) for each in form[2]]
    return form[1](parts) if form[1] in (tuple, list) else form[1](*parts)
