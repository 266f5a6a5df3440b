"""What the builders of the games have in common."""

from collections.abc import Mapping
from typing import Any

from worldwalker_sim.rulesets.common.gear import GearTable


class GearBuilder:
    #: By a sheet's key.
    tables: Mapping[str, GearTable[Any]]

    def pieces_named(self, name: str) -> list[tuple[str, str]]:
        return [(key, found) for key, table in self.tables.items() if (found := table.match(name))]
