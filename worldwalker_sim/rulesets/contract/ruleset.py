"""What a game must provide. Its folder's `__init__.py` subclasses `Ruleset` and exposes one as `RULESET`.

Keep that file light: import the rules inside the method that needs them.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib import import_module
from typing import Any, cast

from worldwalker_sim.rulesets import DEFAULT, NAMES
from worldwalker_sim.rulesets.contract.best_play import BestPlay
from worldwalker_sim.rulesets.contract.builds import Builder
from worldwalker_sim.rulesets.contract.data_files import data_file, data_path
from worldwalker_sim.rulesets.contract.gm_aids import GmAids
from worldwalker_sim.rulesets.contract.importer import Importer
from worldwalker_sim.rulesets.contract.options import Options
from worldwalker_sim.rulesets.contract.reference import Reference
from worldwalker_sim.scenario.model import Compiler, Scenario
from worldwalker_sim.scenario.names import find


class Ruleset(Compiler):
    """One game. It also fills in its base classes: `GameFormat` to read a scenario, and `Compiler` to play one."""

    def built_in_characters(self) -> Mapping[str, Mapping[str, Any]]:
        return data_file(self.name, "characters")

    def starter(self, party: bool = False) -> str:
        """A commented scenario file that runs as it stands, or one with just a party."""
        return data_path(self.name, "party.yaml" if party else "starter.yaml").read_text(encoding="utf-8")

    @property
    def reference(self) -> Reference:
        """What `list`, `show`, `odds` and `table` need."""
        return cast(Reference, import_module(f"{self.__module__}.reference").REFERENCE)

    @property
    def options(self) -> Options:
        """What `compare`, `sweep` and `tune` need."""
        return cast(Options, import_module(f"{self.__module__}.options").OPTIONS)

    def builder(self, scenario: Scenario, character: str) -> Builder:
        """What `optimize` needs."""
        return cast(Builder, import_module(f"{self.__module__}.options.builder").BUILDER(scenario, character))

    @property
    def gm_aids(self) -> GmAids:
        """What `build`, `handout` and the party's what-ifs need."""
        return cast(GmAids, import_module(f"{self.__module__}.gm_aids").GM_AIDS)

    @property
    def best_play(self) -> BestPlay | None:
        """What `solve` needs, if the game has choices to solve."""
        return None

    @property
    def importer(self) -> Importer | None:
        """What `import` needs, if the game's stat blocks can be read."""
        return None

    @cached_property
    def changeable(self) -> Mapping[str, Sequence[str]]:
        blank = Scenario.blank(self)
        kinds = [kind for kind in self.reference.listings if kind not in ("characters", "rules")]
        return {kind: [entry.name for entry in self.reference.entries(kind, blank)] for kind in kinds}

    def others(self) -> list["Ruleset"]:
        return [find_ruleset(name) for name in NAMES if name != self.name]

    def __reduce__(self) -> tuple[Any, ...]:
        return find_ruleset, (self.name,)


def find_ruleset(name: str = DEFAULT) -> Ruleset:
    """The game of that name, in any spelling."""
    folder = find(name, NAMES, "ruleset", {"Worldwalker Fudge": DEFAULT}).replace("-", "_")
    found: Ruleset = import_module(f"worldwalker_sim.rulesets.{folder}").RULESET
    return found


def ruleset_of(scenario: Scenario) -> Ruleset:
    """`scenario.ruleset` in full. A scenario itself knows only the part that reads and plays it."""
    assert isinstance(scenario.ruleset, Ruleset)
    return scenario.ruleset
