"""What a Worldwalker character can be built from."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from worldwalker_sim.rulesets.common.builder import GearBuilder
from worldwalker_sim.rulesets.contract.builds import NONE, Makeup, Piece, Talent, TraitLevels
from worldwalker_sim.scenario.forms import as_list
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, match
from ..abilities.prerequisites import needs_attunement
from ..model.gear import Armor, Shield, Weapon
from ..model.ladder import DURABILITY, ENDURANCE, LADDER, SANITY, TERRIBLE
from ..reading.character import CharacterForm
from ..reading.library import POWERS, Library
from ..reading.sheets import TRAITS, SheetReader
from ..reading.words import Rated, read_level
from .steps import main_attack, rated
from .view import View, taking_up

#: Standard is level 0 of each.
_TRACKS = {"durability": DURABILITY, "endurance": ENDURANCE, "sanity": SANITY}
_ATTACKS = ("melee", "ranged")


class WorldwalkerBuilder(GearBuilder):
    #: The book's groups Attack and Defense. Ranged Attack also aims a spell.
    combat_traits: Sequence[str] = (*_ATTACKS, "evasion", "fortitude", "willpower")
    abilities_key = "abilities"
    zero = "Fair"
    usual_budget: Mapping[str, Any] = {"abilities": 3, "trait_points": 4, "cap": "Great", "floor": "Mediocre"}

    def __init__(self, scenario: Scenario, name: str) -> None:
        self._view, self._form = View(scenario, name), scenario.characters[name]
        self._catalogue, gear = self._view.library.catalogue, self._view.library.gear
        self.tables = {"weapon": gear.weapons, "armor": gear.armor, "shield": gear.shields}

    def trait(self, name: str) -> TraitLevels:
        key = find(name, [*TRAITS, *_TRACKS], "trait", CharacterForm.aliases)
        return TraitLevels(key, dict(enumerate(_TRACKS[key], -1) if key in _TRACKS else enumerate(LADDER, TERRIBLE)))

    def level(self, written: str) -> int:
        levels = {word: level for words in _TRACKS.values() for level, word in enumerate(words, -1)}
        return levels[word] if (word := match(written, levels)) else read_level(written)

    def gear(self) -> dict[str, list[Piece]]:
        return {
            key: list(map(_piece, [*[None] * (key != "weapon"), *table.pieces.values()]))
            for key, table in self.tables.items()
        }

    def talents(self, names: Sequence[str] | None = None) -> list[Talent]:
        entries = self._catalogue.entries("abilities")
        usual = [name for name, each in entries.items() if not each.is_for_monsters and each.form.status == "simulated"]
        return [self._talent(name) for name in (usual if names is None else names)]

    def _talent(self, text: str) -> Talent:
        ability, known = self._catalogue.take(None, text), self._catalogue.entries(None)
        requires = [*ability.entry.form.requires, *["Attune to Weapon"] * needs_attunement(ability)]
        # What is no entry's name is a trait.
        return Talent(self._label(text), tuple(filter(None, (match(name, known) for name in requires))))

    def _label(self, text: str) -> str:
        ability = self._catalogue.take(None, text)
        return ability.entry.name if ability.choice == ability.entry.form.default else ability.label

    def _counts(self, text: str, among: Sequence[str]) -> bool:
        return self._catalogue.take(None, text).entry.kind == "abilities" or self._label(text) in among

    def makeup(self, traits: Sequence[str], among: Sequence[str]) -> Makeup:
        me = self._view.me
        levels = {key: getattr(me, key) - 1 if key in _TRACKS else _paid_for(rated(me, key)) for key in traits}
        held = _piece(me.weapons[0])
        if held.trait in levels:
            levels[held.trait] = max(levels[held.trait], _paid_for(rated(me, main_attack(me))))
        texts = (text for kind in POWERS for text in getattr(self._form, kind) if self._counts(text, among))
        gear = {"weapon": held, "armor": _piece(me.armor), "shield": _piece(me.shield)}
        written = [*self._form.weapon[1:], *self._form.spare_weapons]
        spares = [self.tables["weapon"].match(each.based_on or "") or each.name for each in written]
        return Makeup(levels, gear, list(map(self._label, texts)), [name or "own weapon" for name in spares])

    def keys(self, makeup: Makeup, among: Sequence[str]) -> dict[str, Any]:
        form = self._form
        keys: dict[str, Any] = {key: self.trait(key).words[level] for key, level in makeup.traits.items()}
        if form.attacks and keys.keys() & _ATTACKS:
            # A skill with one kind of weapon would stand in for the trait that the budget pays for.
            kept = {name: str(level) for name, level in form.attacks.items() if CharacterForm.key_for(name) in TRAITS}
            keys["attacks"] = kept or None
        keys |= {key: piece.name for key, piece in makeup.gear.items()}
        if weapon := makeup.gear.get("weapon"):
            keys |= taking_up(self._view, self.tables["weapon"].pieces[weapon.name])[0]
        if not makeup.spares and (form.weapon[1:] or form.spare_weapons):
            held = as_list(keys.get("weapon") or self._view.scenario.written(("characters", self._view.name, "weapon")))
            keys |= {"weapon": next(iter(held), None), "spare_weapons": None}
        if makeup.abilities is not None:
            entries = {text: self._catalogue.take(None, text).entry for text in makeup.abilities}
            for kind in POWERS:
                kept_texts = [text for text in keys.get(kind, getattr(form, kind)) if not self._counts(text, among)]
                keys[kind] = [*kept_texts, *(text for text, entry in entries.items() if entry.kind == kind)] or None
            if "focus" in form.model_fields_set:
                needed = (focus for entry in entries.values() for focus in entry.form.needs)
                keys["focus"] = list(dict.fromkeys([*form.focus, *needed]))
        return keys

    def unusable(self, scenario: Scenario) -> list[str]:
        sheet = SheetReader(self._view.name, scenario, library := Library(scenario)).sheet()
        library.problems.refuse()
        return [self._label(each.label) for each in sheet.unusable]


def _paid_for(trait: Rated) -> int:
    """`Good+M` is more than Good."""
    return trait.level + (trait.nudge + 1) // 2


def _piece(gear: Weapon | Armor | Shield | None) -> Piece:
    if isinstance(gear, Weapon):
        return Piece(gear.name, replace(gear, quick_loaded=None), 1 + gear.two_handed, _ATTACKS[bool(gear.range)])
    return Piece(gear.name, gear, int(isinstance(gear, Shield))) if gear else Piece(NONE, None)


BUILDER = WorldwalkerBuilder
