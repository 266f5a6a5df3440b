"""The combatants' sheets, as tables that can be read for many fights at once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic, Self, TypeVar, TypeVarTuple, cast

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import untraced, worked_out
from worldwalker_sim.engine.plans import Plans
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, plus, when
from ..model.battle import Battle
from ..model.gear import Armor
from ..model.sheet import Sheet, permanent
from .terms import Terms
from .tracks import PIPS, rung

NOWHERE = -9
"""The level of cover or concealment that there is none of."""
EXPERIENCE_CAPS = (0, 1, 1, 1, 2, 2, 2, 4, 4, 6, 8)
POOL_TRAITS = {"experience": "experience", "hero": "heroism"}
"""The pools that a long rest fills."""
_NO_ARMOR = Armor("none", "")

T = TypeVar("T")
Row = TypeVar("Row")
Given = TypeVarTuple("Given")


class Tabulation(Generic[Row]):
    """Records, with a table for whatever is asked of them. Each table is worked out once."""

    unread: tuple[str, ...] = ("all", "lineups", "_tables", "_derived")
    """In a fight, the records are read only through tables. See `Game.shape`."""

    def __init__(self, records: Sequence[Row], lineups: int = 1) -> None:
        self.all, self.lineups = records, lineups
        self._tables: dict[object, Table] = {}
        self._derived: dict[object, Any] = {}

    def table(self, value: Callable[[Row, *Given], int], *given: *Given) -> Table:
        """A table is known by the function's code, so all else that the function depends on must be `given`."""
        key = id(value.__code__), given
        if (found := self._tables.get(key)) is None:
            assert not value.__closure__
            with untraced():
                found = self._tables[key] = Table((value(record, *given) for record in self.all), self.lineups)
        return worked_out(found, self, "table", value, *given)

    def derived(self, make: Callable[[Self, *Given], T], *given: *Given) -> T:
        """Anything else that follows from the records, made once."""
        if (found := self._derived.get((make, given))) is None:
            with untraced():
                found = self._derived[make, given] = make(self, *given)
        return worked_out(cast(T, found), self, "derived", make, *given)


class SheetTables(Tabulation[Sheet]):
    """`all` has, for each member, its sheet in each line-up."""

    unread = (*Tabulation.unread, "roles", "members", "_written")

    def __init__(self, terms: Terms, battles: Sequence[Battle]) -> None:
        given = [sheet for own in zip(*(battle.sheets for battle in battles), strict=True) for sheet in own]
        distinct = [sheet for place, sheet in enumerate(given) if given.index(sheet) == place]
        self.roles = [_prepared(sheet, terms.armors) for sheet in distinct]
        """Each distinct sheet once."""
        roles = list(map(distinct.index, given))
        super().__init__([self.roles[role] for role in roles], len(battles))
        self.terms, self.members = terms, [battle.members for battle in battles]
        self.plans = Plans([battle.rehearsing for battle in battles])
        self.role, self.side = Table(roles, self.lineups), Table(terms.side_of, is_fixed=True)
        self.captain = Table(map(terms.side_of.index, terms.side_of), is_fixed=True)
        """Whose line of a column holds what a whole side shares."""
        self.durability = self.table(lambda sheet: sheet.durability)
        self._written = given
        self._has_lapses = any(0 < a.duration <= terms.clock[-1] for sheet in distinct for a in sheet.abilities)
        self.specialties = sorted({trait for sheet in self.roles for trait in sheet.specific_experience})
        gains = (rule.gains for sheet in self.roles for ability in sheet.abilities for rule in ability.rules)
        self.has_fudge = self.table(starting_points, "fudge").any or any("fudge" in pools for pools in gains)
        self.has_fudge |= "fudge" in terms.effects.gains

    def of(self, who: Who, value: Callable[[Sheet, *Given], int], *given: *Given) -> Values:
        return who.of(self.table(value, *given))

    def now(self, who: Who, value: Callable[[Sheet, *Given], int], *given: *Given, earlier: int = 0) -> Values:
        """The same as `of`, without the party's rituals that have run out by this encounter, or an `earlier` one."""
        if not self._has_lapses:
            return self.of(who, value, *given)
        reached, later = who.rows.get("encounter") - earlier, self.derived(SheetTables._by_encounter)
        return plus(*(when(reached == n, who.of(each.table(value, *given))) for n, each in enumerate(later)))

    def _by_encounter(self) -> list[Tabulation[Sheet]]:
        def after(minutes: int, place: int, sheet: Sheet) -> Sheet:
            minutes *= self.terms.side_of[place // self.lineups] == 0
            lasting = tuple(each for each in sheet.abilities if not 0 < each.duration <= minutes)
            return _prepared(replace(sheet, abilities=lasting), self.terms.armors)

        written = list(enumerate(self._written))
        return [Tabulation([after(minutes, *each) for each in written], self.lineups) for minutes in self.terms.clock]

    def level(self, who: Who, trait: str) -> Values:
        return who.of(self.table(Sheet.level, trait))

    def in_lineup(self, lineup: int) -> Sequence[Sheet]:
        return self.all[lineup :: self.lineups]


def grade(sheet: Sheet, track: str) -> int:
    return sheet.endurance if track == "endurance" else sheet.sanity


def all_pips(sheet: Sheet, track: str) -> int:
    """How many lost pips put it out: the one at Spent, or the one at Crazed."""
    return sum(PIPS[grade(sheet, track)]) + (2 if track == "endurance" else 1)


def experience_cap(sheet: Sheet) -> int:
    return EXPERIENCE_CAPS[rung(sheet.level("experience"))]


def full_pool(sheet: Sheet, pool: str) -> int:
    return max(0, int(rung(sheet.level(POOL_TRAITS[pool]))) + permanent(sheet, f"{pool}_points"))


def starting_points(sheet: Sheet, pool: str) -> int:
    start = sheet.start
    if pool == "fudge":
        return max(0, start.fudge_points + permanent(sheet, "fudge_points"))
    given = {"experience": start.experience_points, "hero": start.hero_points, "planning": start.planning_points}[pool]
    return full_pool(sheet, pool) if given is None else given


def _prepared(sheet: Sheet, armors: Sequence[Armor]) -> Sheet:
    """The sheet with what its abilities change for good."""
    raised = {name: sheet.level(name) + by for name in ("experience", "heroism") if (by := permanent(sheet, name))}
    armor, lighter = sheet.armor, permanent(sheet, "armor_ease")
    if armor and lighter:
        # Armor of the user's own stands in the table where its penalties would put it.
        row = next((i for i, known in enumerate(armors) if known.name == armor.name), None)
        row = sum(known.action > armor.action for known in armors) if row is None else row
        like = armors[min(row - lighter, len(armors) - 1)] if row >= lighter else _NO_ARMOR
        best = max if lighter > 0 else min
        eased = {name: best(getattr(like, name), getattr(armor, name)) for name in ("speed", "evasion", "action")}
        armor = replace(armor, **eased)
    return replace(sheet, traits={**sheet.traits, **raised}, armor=armor)
