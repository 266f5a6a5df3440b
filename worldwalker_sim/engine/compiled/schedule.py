"""When and where each operation of a function is carried out.

What nothing uses is left out. The rest is done once, as late as may be and under the narrowest guard that holds all its
uses, so a fight pays only for the branches that it takes.
"""

from math import inf
from operator import attrgetter

from worldwalker_sim.engine.compiled.trace import Array, Function, Guard
from worldwalker_sim.engine.symbols import Symbol, Uncompilable


def scheduled(function: Function) -> list[Symbol]:
    """Each has its `guard` set. Its `first` is the effect that it comes just before."""
    kept, stored = [], dict[Array, float]()
    for item in sorted(function.items, key=attrgetter("time"), reverse=True):
        if type(item) is Guard:
            if item.first is not None and item.parent:
                _enter(item.parent, item.first)
                _use(item.condition, item.parent, item.first, function)
            continue
        if item.op == "assign" and item.detail.is_needed:
            item.guard, item.first = item.home, item
        if item.first is None:
            continue
        if item.first is not item:
            _place(item, stored)
        _enter(item.guard, item.first)
        if item.op == "pasted":
            item.args[0].detail.is_needed = True
        elif item.op == "assign" and item.detail.earlier is not None:
            item.detail.earlier.detail.is_needed = True
        for argument in item.args if item.op != "pasted" else ():
            _use(argument, item.guard, item.first, function)
        stored |= dict.fromkeys(_written(item), item.time)
        kept.append(item)
    return sorted(kept, key=lambda item: (item.first.time, item.guard.depth, item.time))


def _written(item: Symbol) -> list[Array]:
    if item.op == "assign":
        return [item.detail.variable]
    if item.op in ("store", "store lines"):
        return [item.detail]
    return [*item.detail.writes] if item.op == "call" else item.detail.targets if item.op == "copy" else []


def _enter(guard: Guard, first: Symbol) -> None:
    if guard.first is None or first.time < guard.first.time:
        guard.first = first


def _use(value: object, guard: Guard, first: Symbol, function: Function) -> None:
    if type(value) is not Symbol:
        return
    if value.time < function.body.time:
        raise Uncompilable(f"{function.name} uses a value that it was not given.")
    if value.first is value:
        if not value.guard.holds(guard):
            raise Uncompilable(f"{function.name} uses a value outside the fights that it is for.")
    elif value.first is None:
        value.guard, value.first = guard, first
    else:
        while not value.guard.holds(guard):
            value.guard = value.guard.parent
        if first.time < value.first.time:
            value.first = first


def _place(item: Symbol, stored: dict[Array, float]) -> None:
    """Its uses are all known by now."""
    while item.guard.loop.time > item.time:
        item.guard, item.first = item.guard.loop.parent, item.guard.loop.first
    # It comes before any narrower guard that it can, and so never in the middle of a loop that it is no part of.
    for entered in item.first.guard.chain[item.guard.depth + 1 :]:
        if entered.time > item.time:
            item.first = entered.first
            break
    if item.home is None:
        return
    read = item.detail.reads if item.op == "call" else [item.detail]
    if min((stored.get(array, inf) for array in read), default=inf) < item.first.time:
        # What it reads will have changed by then.
        while not item.home.holds(item.guard):
            item.home = item.home.parent
        item.guard, item.first = item.home, item
