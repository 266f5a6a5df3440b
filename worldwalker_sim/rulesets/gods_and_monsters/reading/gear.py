"""Weapons, armor, shields and helmets: the book's, with a scenario's changes and homebrew."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import yaml

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.gods_and_monsters.reading.forms import Gear, Settings, Weapon
from worldwalker_sim.scenario.forms import Form
from worldwalker_sim.scenario.names import find, match

if TYPE_CHECKING:
    from worldwalker_sim.scenario.problems import Problems

#: Each kind of gear, with the character's key for it.
KINDS = {"weapons": "weapon", "armor": "armor", "shields": "shield", "helmets": "helmet"}
_ALIASES = {"Unarmed": "Fists", "Chain Mail": "Chain", "Scale Mail": "Scale", "Plate Mail": "Plate"}


@cache
def read_data(name: str) -> dict[str, Any]:
    text = (
        files("worldwalker_sim.rulesets.gods_and_monsters").joinpath("data", f"{name}.yaml").read_text(encoding="utf-8")
    )
    return dict(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


@cache
def _book() -> Gear:
    return Gear.model_validate(read_data("gear"))


def book_weapon(name: str) -> Weapon | None:
    return _book().weapons.get(match(name, _book().weapons, _ALIASES) or "")


class Armory:
    def __init__(self, settings: Settings, problems: Problems) -> None:
        self.kinds: dict[str, dict[str, Any]] = {kind: dict(getattr(_book(), kind)) for kind in KINDS}
        for kind, pieces in self.kinds.items():
            for name, change in getattr(settings.changes, kind).items():
                with problems.at("changes", kind, name):
                    known = self.name(kind, name)
                    pieces[known] = self._made(kind, change, pieces[known])
            for name, piece in getattr(settings, kind).items():
                with problems.at(kind, name):
                    if match(name, pieces):
                        raise Refusal(f"There already is a {KINDS[kind]} of this name. Alter it under `changes`.")
                    pieces[name] = self._made(kind, piece, piece)

    def name(self, kind: str, written: str) -> str:
        return find(written, self.kinds[kind], KINDS[kind], _ALIASES)

    def get(self, kind: str, written: str) -> Any:
        return self.kinds[kind][self.name(kind, written)]

    def _made(self, kind: str, stated: Any, base: Form) -> Any:
        if stated.based_on:
            base = self.get(kind, stated.based_on)
        piece: Any = base.model_copy(update={key: getattr(stated, key) for key in stated.model_fields_set})
        if kind == "weapons" and piece.use != "close" and not piece.range:
            raise Refusal("A weapon that is thrown or shot needs a `range`, in yards.")
        if kind == "weapons" and piece.use == "close" and stated.model_fields_set & {"range", "actions"}:
            raise Refusal("`range` and `actions` are for missiles. Add `use: shot`, `use: thrown` or `use: either`.")
        return piece
