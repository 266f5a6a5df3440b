"""What a Terra Incognita character can be built from."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from worldwalker_sim.rulesets.common.builder import GearBuilder
from worldwalker_sim.rulesets.contract.builds import NONE, Makeup, Piece, Talent, TraitLevels
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, match
from ..model import ladder
from ..model.gear import SHIELDS, Armor, Weapon
from ..reading.battle import read_fighters
from ..reading.forms import FURTHEST, GIFTS, CharacterForm, read_level
from .view import ATTRIBUTES, SKILLS, View, skill_for


class TerraBuilder(GearBuilder):
    combat_traits: Sequence[str] = (*SKILLS, *ATTRIBUTES[:3])
    abilities_key = "gifts"
    zero = "Fair"
    usual_budget: Mapping[str, Any] = {"abilities": 1, "trait_points": 2, "cap": "Great", "floor": "Mediocre"}
    level = staticmethod(read_level)

    def __init__(self, scenario: Scenario, name: str) -> None:
        self._view = View(scenario, name)
        self.tables = {"weapon": self._view.gear.weapons, "armor": self._view.gear.armor}

    def trait(self, name: str) -> TraitLevels:
        key = find(name, [*SKILLS, *ATTRIBUTES], "trait", CharacterForm.aliases)
        return TraitLevels(key, {level: ladder.word(level) for level in range(ladder.TERRIBLE, FURTHEST + 1)})

    def gear(self) -> dict[str, list[Piece]]:
        pieces, is_a_vehicle = list(self._view.gear.armor.pieces.values()), bool(self._view.form.vehicle)
        suits = [(piece, extra) for piece in pieces for extra in pieces if piece.takes(extra)]
        weapons = (weapon for weapon in self._view.gear.weapons.pieces.values() if weapon.range or not is_a_vehicle)
        return {
            "weapon": list(map(_weapon, weapons)),
            "armor": list(map(_armor, [(), *zip(pieces), *suits])),
            "shield": [Piece(name, penalty) for name, penalty in SHIELDS.items() if not (is_a_vehicle and penalty)],
        }

    def pieces_named(self, name: str) -> list[tuple[str, str]]:
        shields = {f"{size} shield": size for size in SHIELDS}
        suits = [("armor", suit) for suit in [match(name, (each.name for each in self.gear()["armor"][1:]))] if suit]
        shield = match(name, SHIELDS, shields)
        return (super().pieces_named(name) or suits) + ([("shield", shield)] if shield else [])

    def talents(self, names: Sequence[str] | None = None) -> list[Talent]:
        # The rules give no other Gift any numbers.
        return [Talent(find(name, GIFTS, "Gift")) for name in (["Combat Reflexes"] if names is None else names)]

    def makeup(self, traits: Sequence[str], among: Sequence[str]) -> Makeup:
        form, fighter = self._view.form, self._view.fighter
        shield = Piece(form.shield, SHIELDS[form.shield])
        gear = {"weapon": _weapon(fighter.weapon), "armor": _armor(fighter.armor), "shield": shield}
        spares = [fighter.hand_weapon.name] * fighter.has_backup * bool(fighter.weapon.range)
        spares += [fighter.missile.name] if fighter.missile and fighter.missile != fighter.weapon else []
        return Makeup({key: getattr(form, key) for key in traits}, gear, form.gifts, spares)

    def keys(self, makeup: Makeup, among: Sequence[str]) -> dict[str, Any]:
        keys: dict[str, Any] = {key: ladder.word(level) for key, level in makeup.traits.items()}
        keys |= {key: piece.name for key, piece in makeup.gear.items()}
        if not makeup.spares and self.makeup((), ()).spares:
            keys |= {"backup": None, "grenades": None}
        if "weapon" in keys and self._view.form.start.loaded is not None:
            start = self._view.scenario.written(("characters", self._view.name, "start"))
            keys["start"] = {key: value for key, value in start.items() if key != "loaded"}
        return keys | ({} if makeup.abilities is None else {"gifts": list(makeup.abilities) or None})

    def unusable(self, scenario: Scenario) -> list[str]:
        read_fighters(scenario, [self._view.name])
        return []


def _weapon(weapon: Weapon) -> Piece:
    return Piece(weapon.name, replace(weapon, name=""), trait=skill_for(weapon))


def _armor(worn: tuple[Armor, ...]) -> Piece:
    return Piece(" + ".join(piece.name for piece in worn) or NONE, tuple(replace(piece, name="") for piece in worn))


BUILDER = TerraBuilder
