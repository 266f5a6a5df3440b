"""What never changes about the combatants, as a table for each thing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial

from worldwalker_sim.engine.values import Table
from worldwalker_sim.rulesets.worldwalker.abilities.standing import standing
from worldwalker_sim.rulesets.worldwalker.model.battle import Battle
from worldwalker_sim.rulesets.worldwalker.model.gear import Armor, Shield
from worldwalker_sim.rulesets.worldwalker.model.sheet import Sheet
from worldwalker_sim.rulesets.worldwalker.rules.tracks import PIPS, rung

NOWHERE = -9
"""The level of cover or concealment that there is none of."""
EXPERIENCE_CAPS = (0, 1, 1, 1, 2, 2, 2, 4, 4, 6, 8)
_POOL_TRAITS = {"experience": "experience", "hero": "heroism"}
_NO_ARMOR, _NO_SHIELD = Armor("none", ""), Shield("none")


class Cast:
    def __init__(self, battle: Battle, others: Sequence[Battle] = ()) -> None:
        self.battle, self.lineups = battle, 1 + len(others)
        given = [sheet for own in zip(*(each.sheets for each in (battle, *others)), strict=True) for sheet in own]
        distinct = [sheet for place, sheet in enumerate(given) if given.index(sheet) == place]
        self.roles = [_prepared(sheet, battle) for sheet in distinct]
        """Each distinct sheet once."""
        self.sheets = [self.roles[distinct.index(sheet)] for sheet in given]
        """For each member, its sheet in each line-up."""
        self.first = self.sheets[:: self.lineups]
        """By member, the sheets of the first line-up: for what `lineups.likeness` keeps the same in all."""
        self._tables: dict[object, Table] = {}
        table, members = self.table, battle.members
        self.role = self.by_sheet(map(distinct.index, given))
        self.side = Table(member.side for member in members)
        self.captain = Table(self.side.values.index(member.side) for member in members)
        """Whose line of a column holds what a whole side shares."""
        self.durability = table(lambda s: s.durability)
        self.eased = table(lambda s: min(max(standing(s, "pain_tolerance"), 0), 3))
        self.grade = {"endurance": table(lambda s: s.endurance), "sanity": table(lambda s: s.sanity)}
        self.pips = {track: table(partial(all_pips, track=track)) for track in self.grade}
        self.full = {pool: table(partial(full_pool, pool=pool)) for pool in _POOL_TRAITS}
        self.experience_cap = table(lambda s: EXPERIENCE_CAPS[rung(s.level("experience"))])
        self.scale, self.natural_ddf = table(lambda s: s.scale), table(lambda s: s.natural_ddf)
        self.cover = table(lambda s: NOWHERE if s.cover is None else s.cover)
        self.cover_hides = table(lambda s: next(c for c in (s.cover_concealment, s.cover, NOWHERE) if c is not None))
        self.concealment = table(lambda s: NOWHERE if s.concealment is None else s.concealment)

    def table(self, value: Callable[[Sheet], int], key: object = None) -> Table:
        """A value for each member. One with a key is worked out once."""
        if key is None:
            return self.by_sheet(map(value, self.sheets))
        if key not in self._tables:
            self._tables[key] = self.by_sheet(map(value, self.sheets))
        return self._tables[key]

    def by_sheet(self, values: Iterable[int]) -> Table:
        """From a value for each of `sheets`."""
        return Table(values, self.lineups)

    def team_table(self, value: Callable[[Sheet], int], key: object) -> Table:
        """For each member, the highest value on its side."""
        if key not in self._tables:
            own, sides = list(map(value, self.sheets)), self.side.values
            self._tables[key] = self.by_sheet(
                max(each for each, theirs in zip(own[lineup :: self.lineups], sides, strict=True) if theirs == side)
                for side in sides
                for lineup in range(self.lineups)
            )
        return self._tables[key]

    def trait(self, name: str) -> Table:
        return self.table(lambda s: s.level(name), ("trait", name))

    def nudge(self, name: str) -> Table:
        return self.table(lambda s: s.nudges.get(name, 0), ("nudge", name))

    def armor(self, column: str) -> Table:
        return self.table(lambda s: getattr(s.armor or _NO_ARMOR, column), ("armor", column))

    def shield(self, column: str) -> Table:
        return self.table(lambda s: getattr(s.shield or _NO_SHIELD, column), ("shield", column))

    def tactic(self, name: str, *values: object) -> Table:
        """Whether each member's tactics have one of these values; with none given, the value itself."""
        return self.table(
            lambda s: getattr(s.tactics, name) in values if values else getattr(s.tactics, name), (name, values)
        )

    @cached_property
    def only_foe(self) -> Table | None:
        """In a duel, each one's opponent."""
        return Table([1, 0]) if len(self.first) == 2 else None


def all_pips(sheet: Sheet, track: str) -> int:
    """How many lost pips put it out: the one at Spent, or the one at Crazed."""
    return sum(PIPS[sheet.endurance]) + 2 if track == "endurance" else sum(PIPS[sheet.sanity]) + 1


def full_pool(sheet: Sheet, pool: str) -> int:
    return max(0, int(rung(sheet.level(_POOL_TRAITS[pool]))) + standing(sheet, f"{pool}_points"))


def _prepared(sheet: Sheet, battle: Battle) -> Sheet:
    """The sheet with what its abilities change for good."""
    raised = {name: sheet.level(name) + by for name in ("experience", "heroism") if (by := standing(sheet, name))}
    armor, lighter = sheet.armor, standing(sheet, "armor_ease")
    if armor and lighter:
        # Armor of the user's own stands in the table where its penalties would put it.
        row = next((i for i, known in enumerate(battle.armors) if known.name == armor.name), None)
        row = sum(known.action > armor.action for known in battle.armors) if row is None else row
        like = battle.armors[min(row - lighter, len(battle.armors) - 1)] if row >= lighter else _NO_ARMOR
        best = max if lighter > 0 else min
        eased = {name: best(getattr(like, name), getattr(armor, name)) for name in ("speed", "evasion", "action")}
        armor = replace(armor, **eased)
    return replace(sheet, traits={**sheet.traits, **raised}, armor=armor)
