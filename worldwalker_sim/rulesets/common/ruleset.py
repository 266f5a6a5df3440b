"""The part of `Ruleset` that follows from the layout of a game's folder."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from worldwalker_sim.rulesets.common.data_files import data_file
from worldwalker_sim.rulesets.contract.options import Options
from worldwalker_sim.rulesets.contract.reference import Reference
from worldwalker_sim.rulesets.contract.ruleset import Ruleset


class FolderRuleset(Ruleset):
    """A game with `data/characters.yaml`, `reference.REFERENCE` and `options.OPTIONS`. Each is loaded on first use."""

    def built_in_characters(self) -> Mapping[str, Mapping[str, Any]]:
        return data_file(self.name, "characters")

    @property
    def reference(self) -> Reference:
        found: Reference = import_module(f"{self.__module__}.reference").REFERENCE
        return found

    @property
    def options(self) -> Options:
        found: Options = import_module(f"{self.__module__}.options").OPTIONS
        return found
