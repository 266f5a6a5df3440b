"""What a Gods & Monsters character can be built from. Its traits are the ability scores, and it has no talents."""

from collections.abc import Mapping, Sequence
from typing import Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.common.builder import GearBuilder
from worldwalker_sim.rulesets.contract.builds import NONE, Makeup, Piece, Talent, TraitLevels
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find
from worldwalker_sim.scenario.scalars import read_whole
from ..model.tables import ABILITIES, AVERAGE_SCORE
from ..reading import forms
from ..reading.sheets import SheetReader
from .view import View

#: What three dice can roll.
_SCORES = range(3, 19)


class GodsBuilder(GearBuilder):
    combat_traits: Sequence[str] = ABILITIES[:3]
    abilities_key = ""
    zero = str(AVERAGE_SCORE)
    usual_budget: Mapping[str, Any] = {"trait_points": 9, "floor": 8}

    def __init__(self, scenario: Scenario, name: str) -> None:
        self._view = View(scenario, name)
        self.tables = {table.noun: table for table in self._view.gear}

    def trait(self, name: str) -> TraitLevels:
        key = find(name, ABILITIES, "ability score", forms.CharacterForm.aliases)
        return TraitLevels(key, {score - AVERAGE_SCORE: score for score in _SCORES})

    def level(self, written: str) -> int:
        if written.isalpha():
            raise Refusal(f"Gods & Monsters has no ladder. Give an ability score, from {_SCORES[0]} to {_SCORES[-1]}.")
        return read_whole(written, _SCORES[0], _SCORES[-1]) - AVERAGE_SCORE

    def gear(self) -> dict[str, list[Piece]]:
        return {
            key: [self._piece(key, name) for name in [*[""] * (key != "weapon"), *table.pieces]]
            for key, table in self.tables.items()
        }

    def _piece(self, key: str, written: str) -> Piece:
        if not written:
            return Piece("attack" if key == "weapon" else NONE, None, trait="strength" * (key == "weapon"))
        name, form = self.tables[key].find(written), self.tables[key].named(written)
        figures = tuple(value for field, value in form if field != "based_on")
        if isinstance(form, forms.WeaponForm):
            return Piece(name, figures, form.hands, "agility" if form.use in ("thrown", "shot") else "strength")
        return Piece(name, figures, int(key == "shield"))

    def talents(self, names: Sequence[str] | None = None) -> list[Talent]:
        if names:
            raise Refusal(
                "Gods & Monsters has no special abilities to choose among. Name ability scores under `traits`."
            )
        return []

    def makeup(self, traits: Sequence[str], among: Sequence[str]) -> Makeup:
        given = self._view.given
        levels = {key: (getattr(given, key) or AVERAGE_SCORE) - AVERAGE_SCORE for key in traits}
        names = {key: getattr(given, key) for key in self.tables}
        names["weapon"] = given.weapon or "Fists" * (not given.damage)
        spares = [self.tables["weapon"].find(given.sidearm)] if given.sidearm else []
        return Makeup(levels, {key: self._piece(key, name) for key, name in names.items()}, (), spares)

    def keys(self, makeup: Makeup, among: Sequence[str]) -> dict[str, Any]:
        keys: dict[str, Any] = {key: level + AVERAGE_SCORE for key, level in makeup.traits.items()}
        names = {key: piece.name for key, piece in makeup.gear.items()}
        for key, name in names.items():
            keys |= self._view.making_room(key, name, names)[0]
        return keys | names | ({} if makeup.spares else {"sidearm": None})

    def unusable(self, scenario: Scenario) -> list[str]:
        view, problems = self._view, scenario.problems()
        SheetReader(view.name, scenario.characters[view.name], view.gear, problems).sheet(view.rules)
        problems.refuse()
        return []


BUILDER = GodsBuilder
