"""What reading a scenario needs to know of its game. `Ruleset` is the subclass that a game starts from."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from worldwalker_sim.scenario.forms import Form, Texts, YesNo


class CharacterKeys(Form):
    """What a character may have in every game."""

    aliases: ClassVar = {"tag": "tags"}

    npc: YesNo = False
    leader: YesNo = False
    tags: Texts = ()


class GameFormat(ABC):
    """How one game's scenarios are written."""

    #: As written after `ruleset:`.
    name: str
    #: As printed: "Gods & Monsters".
    title: str
    #: What `distance` counts.
    unit: str
    #: Reads one character. `based_on` has been resolved by then, so the form does not have it.
    character_form: type[CharacterKeys]
    #: Reads the game's own top-level keys, such as `rules`, `changes` and homebrew gear. All have defaults.
    settings_form: type[Form]
    #: Reads one encounter of a `day`, all but its `foes`, `name` and `distance`. A game without one refuses `day`.
    encounter_form: type[Form] | None = None

    #: Top-level keys that may favor one side, which a duel on even terms leaves out.
    one_sided_keys: Sequence[str] = ()

    #: Built-in characters who oppose a party until the user names others, the best first.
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

    @property
    @abstractmethod
    def changeable(self) -> Mapping[str, Sequence[str]]:
        """The built-in names under each key of `changes`, which lets `Sword.odf` stand for its whole path."""

    @abstractmethod
    def others(self) -> Sequence["GameFormat"]:
        """Every other game, to tell a user whose key belongs to one of them."""


def _states_any(written: Any, keys: Sequence[str]) -> bool:
    return isinstance(written, Mapping) and any(written.get(key) is not None for key in keys)
