"""The plans that are one change away from another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

from worldwalker_sim.engine.plans import Choice, Knob, Plan, Way

Change = dict[tuple[str, str], Choice | None]
"""By character and key. None is back to the rule of thumb."""


def changed(plan: Plan, change: Change) -> Plan:
    kept = (entry for entry in plan if entry[:2] not in change)
    return frozenset([*kept, *((*knob, choice) for knob, choice in change.items() if choice is not None)])


def change_between(before: Plan, after: Plan) -> Change:
    undone: Change = {entry[:2]: None for entry in before - after}
    return undone | {entry[:2]: entry[2] for entry in after - before}


def neighbours(plans: Iterable[Plan], knobs: Sequence[Knob]) -> list[Plan]:
    """The changes of several knobs come first, since a large side may have no time for all."""
    found = dict.fromkeys(changed(plan, change) for plan in plans for change in _changes(knobs))
    return list(found)


def combined(plan: Plan, others: Iterable[Plan]) -> Iterator[Plan]:
    """With the changes of the first of the others, then of the first two, and so on. The earlier has its way."""
    together: Change = {}
    for other in others:
        if together.keys().isdisjoint(change := change_between(plan, other)):
            together |= change
            yield changed(plan, together)


def pairs(plan: Plan, others: Sequence[Plan], count: int) -> list[Plan]:
    """With the changes of two of the others, the earlier ones first. Of each knob only the earliest change is taken."""
    changes = {frozenset(change): change for change in (change_between(plan, other) for other in others[::-1])}
    best = [change for other in others if (change := change_between(plan, other)) == changes[frozenset(change)]]
    both = ((first, second) for at, second in enumerate(best) for first in best[:at] if first.keys().isdisjoint(second))
    return [changed(plan, first | second) for first, second in islice(both, count)]


def all_pairs(plan: Plan, knobs: Sequence[Knob]) -> list[Plan]:
    """With any two changes to one character's keys."""
    found: dict[Plan, None] = {}
    for character in dict.fromkeys(knob.character for knob in knobs):
        changes = _changes([knob for knob in knobs if knob.character == character])
        real = (change for change in changes if changed(plan, change) != plan)
        found |= {changed(plan, a | b): None for a, b in combinations(real, 2) if a.keys().isdisjoint(b)}
    return list(found)


def known_pairs(plan: Plan, knobs: Sequence[Knob]) -> Iterator[Plan]:
    """Each choice with the other that the game says may go with it; or without that, if the plan has it."""
    keys = {(knob.character, knob.key) for knob in knobs}
    for knob in knobs:
        for choice, way in knob.ways.items():
            if way.also_with and (other := (knob.character, way.also_with[0])) in keys:
                theirs = None if (*other, way.also_with[1]) in plan else way.also_with[1]
                yield changed(plan, {(knob.character, knob.key): choice, other: theirs})


def with_no_options(knobs: Sequence[Knob]) -> Plan:
    """In which all do without their optional abilities and spare weapons."""
    ways = ((knob, choice, way) for knob in knobs for choice, way in knob.ways.items())
    return frozenset((knob.character, knob.key, choice) for knob, choice, way in ways if way.does_without)


def unlike(plan: Plan, knobs: Sequence[Knob]) -> list[Knob]:
    """Without the choices that this plan makes."""

    def others(knob: Knob) -> dict[Choice, Way]:
        return {choice: way for choice, way in knob.ways.items() if (knob.character, knob.key, choice) not in plan}

    return [replace(knob, ways=others(knob)) for knob in knobs]


def _changes(knobs: Sequence[Knob]) -> Iterator[Change]:
    """Of one key for the whole side; of all a character's keys of one family, such as `use`; and of each knob."""
    together: dict[object, Change] = defaultdict(dict)
    each: list[Change] = []
    for knob in knobs:
        for choice in (None, *knob.ways):
            each.append(change := {(knob.character, knob.key): choice})
            together[knob.key, choice] |= change
            together[knob.character, knob.key.partition(".")[0], choice] |= change
    yield from (change for change in together.values() if len(change) > 1)
    yield from each
