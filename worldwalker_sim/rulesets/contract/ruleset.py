"""What a game must offer. Its folder's `__init__.py` subclasses `Ruleset` and exposes one as `RULESET`.

Keep that file light: import the rules, and each facet, inside the method that needs them.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from worldwalker_sim import rulesets
from worldwalker_sim.errors import Refusal

if TYPE_CHECKING:
    from worldwalker_sim.engine.game import Game
    from worldwalker_sim.rulesets.common.formation import Formation
    from worldwalker_sim.rulesets.contract.best_play import BestPlay
    from worldwalker_sim.rulesets.contract.options import Options
    from worldwalker_sim.rulesets.contract.reference import Reference
    from worldwalker_sim.scenario.forms import Form
    from worldwalker_sim.scenario.model import Scenario
    from worldwalker_sim.scenario.pasted import Imported


class Ruleset(ABC):
    """One game."""

    #: As written after `ruleset:`.
    name: str
    #: As printed: "Gods & Monsters".
    title: str
    #: What `distance` counts.
    unit: str
    #: Reads one character. `based_on` has been resolved by then, so the form does not have it.
    character_form: type[Form]
    #: Reads the game's own top-level keys, such as `rules`, `changes` and homebrew gear. All have defaults.
    settings_form: type[Form]
    #: Reads one encounter of a `day`, all but its `foes`, `name` and `distance`. A game without one refuses `day`.
    encounter_form: type[Form] | None = None
    #: Built-in characters who oppose an imported party until the user names others, the best first.
    stand_ins: Sequence[str] = ()

    #: A character's keys that give it a weapon, and those that give it an attack skill.
    weapon_keys: Sequence[str] = ("weapon",)
    attack_keys: Sequence[str] = ()

    def is_armed(self, written: Any) -> bool:
        return _states_any(written, self.weapon_keys)

    def is_whole(self, written: Any) -> bool:
        """Whether an entry is a sheet of its own. Less than that, under a built-in's name, changes the built-in."""
        return self.is_armed(written) and _states_any(written, self.attack_keys)

    def displaced(self, sheet: Mapping[str, Any], change: Mapping[str, Any]) -> Iterable[str]:
        """The keys of a changed sheet that cannot stay beside the change, as a shield beside a great axe."""
        return ()

    def built_in_characters(self) -> Mapping[str, Mapping[str, Any]]:
        """The characters that a scenario may name without defining, as they would be written in one. Cache it."""
        return {}

    @abstractmethod
    def compile(self, scenario: Scenario) -> Game:
        """Make the scenario playable. It must refuse all that `check` does: a changed scenario comes here unchecked."""

    @abstractmethod
    def formations(self, scenario: Scenario) -> Sequence[Formation]:
        """How each of its encounters starts."""

    def check(self, scenario: Scenario) -> None:
        """Refuse what the forms alone cannot see, such as an unknown weapon, through `scenario.problems()`.

        Loading calls this once. The scenario may have no members, and should have every character checked all the
        same. Warnings go to `scenario.warn`. Override it with something cheaper than compiling.
        """
        if scenario.members:
            self.compile(scenario)

    @property
    @abstractmethod
    def reference(self) -> Reference:
        """What `list`, `show`, `new`, `odds` and `table` need."""

    @property
    @abstractmethod
    def options(self) -> Options:
        """What `compare`, `sweep` and `tune` need."""

    @property
    def best_play(self) -> BestPlay | None:
        """What `solve` needs, if the game has choices to solve."""
        return None

    @cached_property
    def changeable(self) -> Mapping[str, Sequence[str]]:
        """The built-in names under each key of `changes`, which lets `Sword.odf` stand for its whole path."""
        from worldwalker_sim.scenario.model import Scenario

        blank = Scenario.blank(self)
        kinds = [kind for kind in self.reference.kinds if kind not in ("characters", "rules")]
        return {kind: [entry.name for entry in self.reference.entries(kind, blank)] for kind in kinds}

    def read_stat_blocks(self, text: str, scenario: Scenario) -> Imported:
        """The characters in pasted text. The scenario is there for its homebrew."""
        raise Refusal(f"Stat blocks of {self.title} cannot be imported. Write its characters in a scenario or roster.")

    def others(self) -> list[Ruleset]:
        """Every other game, to tell a user whose key belongs to one of them."""
        return [rulesets.find_ruleset(name) for name in rulesets.NAMES if name != self.name]

    def __reduce__(self) -> tuple[Any, ...]:
        return rulesets.find_ruleset, (self.name,)


def _states_any(written: Any, keys: Sequence[str]) -> bool:
    return isinstance(written, Mapping) and any(written.get(key) is not None for key in keys)
