"""Plans: the tactics that a side has settled on, as data, so that one game or compiled program can play any of them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from worldwalker_sim.engine.batch import Column, Rows, Who
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, both, either, look_up, plus, times, wide

PLAN = "plan"
"""The column that says which of its side's plans a combatant follows in this fight."""
MOST_PLANS, SHARES = 4, 100

Choice = str | int
Plan = frozenset[tuple[str, str, Choice]]
"""For one side, where it departs from the rules of thumb: a character, the key of one of its knobs, and a choice."""
Mixture = tuple[tuple[Plan, int], ...]
"""A side's plans, likeliest first, each with its part of SHARES. Every fight draws one."""
RULES_OF_THUMB: Plan = frozenset()


def only(plan: Plan) -> Mixture:
    return ((plan, SHARES),)


class Rehearsal(NamedTuple):
    """What was found."""

    mixtures: tuple[Mixture, ...] = ()
    """By side. With none, all follow the rules of thumb."""
    is_settled: bool = True
    """False if the search ran out of time while a side was still gaining."""

    def stored(self) -> dict[str, Any]:
        mixtures = [[(sorted(plan, key=repr), share) for plan, share in side] for side in self.mixtures]
        return {"mixtures": mixtures, "is_settled": self.is_settled}

    @staticmethod
    def restored(stored: Mapping[str, Any]) -> Rehearsal:
        sides = (tuple((frozenset(map(tuple, plan)), share) for plan, share in side) for side in stored["mixtures"])
        return Rehearsal(tuple(sides), stored["is_settled"])


class Way(NamedTuple):
    says: str
    """What the character then does, with each verb's ending in brackets: `never buy(s) {}`."""
    about: str = ""
    """What goes in the braces."""
    written: object = None
    """The value in `tactics` that means the same, if that is not the choice itself."""
    also_with: tuple[str, Choice] | None = None
    """Another key and choice, which may make it or spoil it."""
    does_without: bool = False
    """Whether the character then fights as if it lacked an ability or a weapon."""


@dataclass(frozen=True)
class Knob:
    """A key of a character's `tactics` that is left to rehearsal. Its copies on one side choose alike."""

    side: int
    character: str
    key: str
    """With a dot if it is within another, as `use.Cleave` is."""
    ways: Mapping[Choice, Way]
    """The choices besides the rule of thumb."""


class Rehearsing(NamedTuple):
    """One line-up's part in `Plans`."""

    members: Sequence[tuple[int, str, str]]
    """The side, character and name of each."""
    knobs: Sequence[Knob] = ()
    mixtures: Sequence[Mixture] = ()
    """By side. With none, all follow the rules of thumb."""


class Plans:
    """What a policy asks, to know how someone plays in a fight."""

    unread = ("lineups",)

    def __init__(self, lineups: Sequence[Rehearsing] = ()) -> None:
        self.lineups = lineups
        self._sides = [side for side, _, _ in lineups[0].members] if lineups else []
        found = {(knob.key, choice) for lineup in lineups for knob in lineup.knobs for choice in knob.ways}
        self.choices: dict[str, list[Choice]] = {}
        """By key, all that anyone might choose."""
        for key, choice in sorted(found, key=repr):
            self.choices.setdefault(key, []).append(choice)
        sides = range(len(set(self._sides)) if found else 0)
        mixtures = [lineup.mixtures or [only(RULES_OF_THUMB) for _ in sides] for lineup in lineups]
        drawn = [[[each[min(n, len(each) - 1)][0] for each in own] for n in range(MOST_PLANS)] for own in mixtures]
        self.tables = self._tables(drawn)
        """By key, with a line for each plan and member: 0 for the rule of thumb, or the place of its choice from 1."""
        cuts = [[_cuts(own[side]) for own in mixtures] for side in sides]
        self.cuts = [Table((own[n] for each in cuts for own in each), len(lineups) or 1) for n in range(MOST_PLANS - 1)]
        """By side, the lots from which it follows its second plan, its third, and so on."""
        self._drawers = Table((_first_by_name(each, side) for side in sides for each in lineups), len(lineups) or 1)

    @property
    def knobs(self) -> Sequence[Knob]:
        return self.lineups[0].knobs if self.lineups else ()

    @property
    def mixtures(self) -> Sequence[Mixture]:
        return self.lineups[0].mixtures if self.knobs else ()

    def open_to(self, member: int, key: str) -> Collection[Choice]:
        """What a member of the first line-up might choose."""
        own = (knob for knob in self.knobs if (knob.side, knob.character) == self.lineups[0].members[member][:2])
        return next((knob.ways for knob in own if knob.key == key), ())

    def chosen(self, member: int, key: str) -> list[Choice | None]:
        """What it chooses in each plan of its side; None is the rule of thumb."""
        side, character, _ = self.lineups[0].members[member] if self.mixtures else (0, "", "")
        plans = [plan for plan, _ in self.mixtures[side]] if self.mixtures else [RULES_OF_THUMB]
        ways = self.open_to(member, key)
        return [next((way for way in ways if (character, key, way) in plan), None) for plan in plans]

    def entries(self, side: int, plan: Plan) -> list[tuple[Knob, Choice]]:
        """Those of a plan that are open to this side, in the order of the knobs."""
        own = (knob for knob in self.knobs if knob.side == side)
        return [(knob, way) for knob in own for way in knob.ways if (knob.character, knob.key, way) in plan]

    def as_tactics(self, side: int, plan: Plan) -> dict[str, dict[str, Any]]:
        """By character, the keys of `tactics` that would fix the plan."""
        found: dict[str, dict[str, Any]] = {}
        for knob, choice in self.entries(side, plan):
            keys, (outer, _, inner) = found.setdefault(knob.character, {}), knob.key.partition(".")
            value = knob.ways[choice].written or choice
            keys[outer] = {**keys.get(outer, {}), inner: value} if inner else value
        return found

    def columns(self) -> dict[str, Column]:
        return {PLAN: Column([0] * len(self._sides), np.int16)} if self.choices else {}

    def draw(self, rows: Rows) -> None:
        """As a fight begins. No side knows what the others drew."""
        for side in sorted(set(self._sides)) if self.choices else ():
            if mixing := rows.only(rows.who(side).of(self.cuts[0]) < SHARES):
                line = mixing.who(side)
                lot = mixing.chance.pick(drawer := mixing.who(line.of(self._drawers)), PLAN, SHARES)
                plan = plus(*(lot >= line.of(cut) for cut in self.cuts))
                mixing.tell("{}'s side follows its plan {} in this fight.", drawer, plan + 1)
                for index in (index for index, own in enumerate(self._sides) if own == side):
                    mixing.who(index).set(PLAN, plan)

    def place(self, who: Who, key: str) -> Values:
        """Of its choice among `choices`, from 1; or 0 where it follows its sheet and the rules of thumb."""
        if key not in self.choices:
            return 0
        line = plus(times(who.get(PLAN), len(self._sides)), wide(who.index))
        return who.rows.who(line).of(self.tables[key])

    def chose(self, who: Who, key: str, choice: Choice) -> Values:
        choices = self.choices.get(key, [])
        return choice in choices and self.place(who, key) == 1 + choices.index(choice)

    def has(self, who: Who, key: str, choice: Choice, on_its_sheet: Values) -> Values:
        """Whether that is its way: by its plan, or by its sheet where the plan leaves this key alone."""
        if key not in self.choices:
            return on_its_sheet
        kept = on_its_sheet is not False and both(on_its_sheet, self.place(who, key) == 0)
        return either(kept, self.chose(who, key, choice))

    def of(self, who: Who, key: str, figure: Callable[[Choice], int], otherwise: int) -> Values:
        """A figure that follows from its choice."""
        figures = [otherwise, *map(figure, self.choices.get(key, ()))]
        return look_up(Table(figures).array, self.place(who, key)) if len(set(figures)) > 1 else otherwise

    def places(self, lineup: int, plans: Sequence[Plan]) -> dict[str, list[int]]:
        """By key, each member's line of `tables` when the sides follow these plans. Those all 0 are left out."""
        own, found = self.lineups[lineup], dict[str, list[int]]()
        open_to = {(knob.side, knob.character, knob.key): knob.ways for knob in own.knobs}
        for side, plan in enumerate(plans):
            for character, key, choice in plan:
                if choice in open_to.get((side, character, key), ()):
                    line = found.setdefault(key, [0] * len(self._sides))
                    for index, member in enumerate(own.members):
                        if member[:2] == (side, character):
                            line[index] = 1 + self.choices[key].index(choice)
        return found

    @contextmanager
    def held_to(self, plans: Sequence[Sequence[Plan]]) -> Iterator[None]:
        """Meanwhile nothing is drawn. A fight whose PLAN is N has the Nth of these, with a plan for each side."""
        before = self.tables, self.cuts
        self.tables, self.cuts = self._tables([plans]), [Table([SHARES] * len(self._sides))]
        try:
            yield
        finally:
            self.tables, self.cuts = before

    def _tables(self, by_lineup: Sequence[Sequence[Sequence[Plan]]]) -> dict[str, Table]:
        if not self.choices:
            return {}
        shape = len(by_lineup[0]), len(self._sides), len(by_lineup)
        arrays = {key: np.zeros(shape, int) for key in self.choices}
        for lineup, rows in enumerate(by_lineup):
            for row, plans in enumerate(rows):
                for key, line in self.places(lineup, plans).items():
                    arrays[key][row, :, lineup] = line
        return {key: Table(array.ravel().tolist(), len(by_lineup)) for key, array in arrays.items()}


def _cuts(mixture: Mixture) -> list[int]:
    return [*accumulate(share for _, share in mixture), *[SHARES] * MOST_PLANS]


def _first_by_name(lineup: Rehearsing, side: int) -> int:
    """Its dice draw for the side, so that the order of a list changes nothing."""
    return min((name, index) for index, (own, _, name) in enumerate(lineup.members) if own == side)[1]
