"""Where the items of a staged fight are. One is named as a replay names it: "Bob's Mace"."""

import re

from worldwalker_sim.engine.values import one
from worldwalker_sim.rulesets.worldwalker.rules import items


def _find(fight, name):
    s = fight.game.context(fight.fights.rows())
    return s, next(item for item in range(1, s.arms.kits.count) if items.name(s, item) == name)


def place(fight, name):
    """Who has it, the square that it lies in, `broken` or `gone`."""
    s, item = _find(fight, name)
    keeper = one(items.keeper(s, item))
    if keeper == items.LYING:
        return tuple(one(at) + corner for at, corner in zip(items.square(s, item), s.terms.field.corner, strict=True))
    return {items.BROKEN: "broken", items.GONE: "gone"}.get(keeper) or fight.names[keeper]


def destroy(fight, name):
    items.move(*_find(fight, name), items.BROKEN)
    return fight


def drop(fight, name, square):
    s, item = _find(fight, name)
    items.move(
        s, item, items.LYING, tuple(at - corner for at, corner in zip(square, s.terms.field.corner, strict=True))
    )
    return fight


def weapons_used(fight, name):
    return re.findall(rf"{name} attacks \w+ with (.+)", fight.told)
