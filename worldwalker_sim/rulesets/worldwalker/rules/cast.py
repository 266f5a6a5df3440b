"""What never changes about the combatants, as a table for each thing."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from worldwalker_sim.engine.values import Table
from worldwalker_sim.rulesets.worldwalker.abilities.standing import standing
from worldwalker_sim.rulesets.worldwalker.rules.tracks import PIPS, rung
from worldwalker_sim.rulesets.worldwalker.sheet import Armor, Battle, Sheet, Shield

NOWHERE = -9
"""The level of cover or concealment that there is none of."""
EXPERIENCE_CAPS = (0, 1, 1, 1, 2, 2, 2, 4, 4, 6, 8)
_NO_ARMOR, _NO_SHIELD = Armor("none", ""), Shield("none")


class Cast:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        ready = {name: _prepared(sheet, battle) for name, sheet in {s.name: s for s in battle.sheets}.items()}
        self.roles = list(ready.values())
        """Each distinct sheet once."""
        self.sheets = [ready[sheet.name] for sheet in battle.sheets]
        self._tables: dict[object, Table] = {}
        table, members = self.table, battle.members
        self.role = Table(list(ready).index(sheet.name) for sheet in self.sheets)
        self.side = Table(member.side for member in members)
        self.captain = Table(self.side.values.index(member.side) for member in members)
        """Whose line of a column holds what a whole side shares."""
        self.durability = table(lambda s: s.durability)
        self.eased = table(lambda s: min(max(standing(s, "pain_tolerance"), 0), 3))
        self.grade = {"endurance": table(lambda s: s.endurance), "sanity": table(lambda s: s.sanity)}
        self.pips = {
            "endurance": table(lambda s: sum(PIPS[s.endurance]) + 2),
            "sanity": table(lambda s: sum(PIPS[s.sanity]) + 1),
        }
        """How many lost pips put it out: the one at Spent, or the one at Crazed."""
        self.full = {
            pool: table(lambda s: _pool(s, pool, trait))  # noqa: B023 (called at once)
            for pool, trait in (("experience", "experience"), ("hero", "heroism"))
        }
        self.experience_cap = table(lambda s: EXPERIENCE_CAPS[rung(s.level("experience"))])
        self.scale, self.natural_ddf = table(lambda s: s.scale), table(lambda s: s.natural_ddf)
        self.cover = table(lambda s: NOWHERE if s.cover is None else s.cover)
        self.cover_hides = table(lambda s: next(c for c in (s.cover_concealment, s.cover, NOWHERE) if c is not None))
        self.concealment = table(lambda s: NOWHERE if s.concealment is None else s.concealment)

    def table(self, value: Callable[[Sheet], int], key: object = None) -> Table:
        """A value for each member. One with a key is worked out once."""
        if key is None:
            return Table(map(value, self.sheets))
        if key not in self._tables:
            self._tables[key] = Table(map(value, self.sheets))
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
        return Table([1, 0]) if len(self.sheets) == 2 else None


def _pool(sheet: Sheet, pool: str, trait: str) -> int:
    return max(0, int(rung(sheet.level(trait))) + standing(sheet, f"{pool}_points"))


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
