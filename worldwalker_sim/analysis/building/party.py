"""The party, with the map, objective and wounds of its file, and the scenario that sets it against other foes."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import fold
from worldwalker_sim.scenario.outline import SECTIONS
from worldwalker_sim.scenario.sides import is_plain, written_group

_FOES = 1
#: These ask about the file's own foes.
_QUESTIONS = [key for key in SECTIONS if key != "deadliness"]


def _as_a_list(side: Mapping[str, Mapping[str, Any]]) -> list[Any]:
    return [
        name + f" x{group['count']}" * (group["count"] != 1) if len(group) == 1 and is_plain(name) else {name: group}
        for name, group in side.items()
    ]


class Party:
    def __init__(self, scenario: Scenario) -> None:
        self.notes = ["The file's `day` is left out: these are single fights."] * bool(scenario.day)
        if scenario.day:
            first = scenario.written(("day", 0, "foes")) or scenario.written(("sides", scenario.sides[_FOES]))
            scenario = scenario.changed({("day",): None, ("sides", scenario.sides[_FOES]): first})
        self.scenario = scenario
        self.members = [member for member in scenario.members if not member.side]
        self._old = [member for member in scenario.members if member.side == _FOES]
        if not scenario.formations[0].map and any(member.square for member in self._old):
            self.notes.append("The new foes do not take the squares of the file's. Give a `distance` for them.")
        self._squares: list[tuple[int, int]] = []

    @cached_property
    def kept(self) -> dict[str, dict[str, Any]]:
        """The foes whom the objective names, who are in every line-up."""
        scenario, side = self.scenario, self.scenario.sides[_FOES]
        named = [scenario.members[at] for at in scenario.objectives[0].defeat if scenario.members[at].side == _FOES]
        if named == self._old and fold(side) in fold(repr(scenario.written(("objective",)))):
            return {}
        return {member.character: written_group(scenario.copies_of(member)) for member in named}

    @property
    def kept_counts(self) -> Counter[str]:
        return Counter({name: group["count"] for name, group in self.kept.items()})

    def room_for(self, creature: str, wanted: int) -> int:
        """How many more foes the map and the program have room for, up to so many."""

        def fits(count: int) -> bool:
            try:
                return bool(self._with({creature: count}).formations)
            except Refusal:
                return False

        if not fits(1):
            # The map has no starting squares for them, so they take those of the foes that they replace.
            self._squares = [each.square for each in self._old if each.square and each.character not in self.kept]
            self._with({creature: 1}).game()
            return min(wanted, len(self._squares) or wanted)
        low, high = 1, min(wanted, limits.COMBATANTS)
        if fits(high):
            return high
        while high - low > 1:
            low, high = ((low + high) // 2, high) if fits((low + high) // 2) else (low, (low + high) // 2)
        return low

    def foes(self, counts: Mapping[str, int]) -> list[Any]:
        """As `sides` takes them."""
        groups, squares = dict(self.kept), iter(self._squares)
        for name, count in counts.items():
            at = [[*square] for _, square in zip(range(count), squares, strict=False)]
            groups[name] = {"count": count, **({"at": at} if at else {})}
        return _as_a_list(groups)

    def document(self, counts: Mapping[str, int]) -> dict[str, Any]:
        """A scenario that needs no other file, and has no sheet that it could do without."""
        scenario = self._with(counts)
        draft, fighting = scenario.draft, scenario.draft.fighting()
        written = {key: value for key, value in scenario.stated.items() if key not in _QUESTIONS}
        sheets = written.pop("characters")
        written["sides"] = {name: _as_a_list(side) for name, side in written["sides"].items()}
        if "max_rounds" not in draft.written:
            del written["max_rounds"]
        mentioned = fold(repr([written, *(sheets[name].get("tactics") for name in fighting)]))
        needed = [
            name for name in sheets if (not draft.is_built_in(name) if name in fighting else fold(name) in mentioned)
        ]
        characters = {"characters": {name: sheets[name] for name in needed}} if needed else {}
        return {key: written.pop(key) for key in ("title", "ruleset") if key in written} | characters | written

    def against(self, counts: Mapping[str, int]) -> Scenario:
        """Read from the document, so that what is played is what would be saved."""
        return load(self.document(counts))

    def _with(self, counts: Mapping[str, int]) -> Scenario:
        return self.scenario.changed({("sides", self.scenario.sides[_FOES]): self.foes(counts)})
