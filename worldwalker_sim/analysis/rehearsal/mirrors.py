"""Two sides with the same numbers of each kind of fighter, between which a plan can be copied."""

from collections import Counter
from typing import Any

from worldwalker_sim.engine.objective import Objective
from worldwalker_sim.engine.plans import Knob, Plan
from worldwalker_sim.scenario.model import Scenario


class Mirror:
    def __init__(self, scenario: Scenario, knobs: tuple[Knob, ...]) -> None:
        sheets: dict[str, Any] = scenario.stated["characters"]
        sides = (
            Counter(each.character for each in scenario.members if each.side == n) for n in range(len(scenario.sides))
        )
        casts = [sorted((count, _unordered(sheets[name]), name) for name, count in side.items()) for side in sides]
        counted, described = ([[each[at] for each in cast] for cast in casts] for at in range(2))
        self._names = [[name for _, _, name in cast] for cast in casts]
        self.exists = len(casts) == 2 and not scenario.day and counted[0] == counted[1]
        start, is_placed = scenario.formations[0], any(member.square for member in scenario.members)
        is_even = not (
            is_placed or start.surprised or start.waiting or start.map or scenario.objectives[0] != Objective()
        )
        self.is_exact = self.exists and is_even and described[0] == described[1]
        """Whether nothing but their names tells the two sides apart."""
        self._ways = {(knob.side, knob.character, knob.key): knob.ways for knob in knobs}

    def copied(self, plan: Plan, side: int) -> Plan:
        """As much of one side's plan as is open to the other."""
        own, theirs = self._names[side], self._names[1 - side]
        twins, targets = dict(zip(own, theirs, strict=True)), dict(zip(theirs, own, strict=True))
        entries = ((twins[who], key, targets.get(str(way), way) if key == "target" else way) for who, key, way in plan)
        return frozenset(entry for entry in entries if entry[2] in self._ways.get((1 - side, *entry[:2]), ()))


def _unordered(written: Any) -> str:
    if isinstance(written, dict):
        return repr(sorted((key, _unordered(value)) for key, value in written.items() if key != "notes"))
    return repr(written).casefold()
