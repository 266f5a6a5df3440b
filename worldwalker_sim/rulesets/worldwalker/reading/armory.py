"""All the gear of one scenario: the book's, as the scenario changes it, and the scenario's own."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, Generic, TypeVar

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.worldwalker.model.gear import Armor, Shield, Weapon
from worldwalker_sim.rulesets.worldwalker.model.ladder import level_word, modifier_word
from worldwalker_sim.rulesets.worldwalker.reading.book import data_file
from worldwalker_sim.rulesets.worldwalker.reading.gear_forms import ArmorForm, GearForm, ShieldForm, WeaponForm
from worldwalker_sim.rulesets.worldwalker.reading.house_rules import said
from worldwalker_sim.rulesets.worldwalker.reading.settings import Settings
from worldwalker_sim.rulesets.worldwalker.reading.words import is_nothing, read_level
from worldwalker_sim.scenario.names import find, fold, match, quoted
from worldwalker_sim.scenario.problems import Problems

Gear = TypeVar("Gear", Weapon, Armor, Shield)

_WEAPON_WORDS = {
    **dict.fromkeys(["Rifle", "Muzzle Loaded Rifle", "Muzzle Loading Rifle"], "Rifle (Muzzle Loaded)"),
    **dict.fromkeys(["Fist", "Fists", "Bare Hands", "Unarmed Strike"], "Unarmed"),
    **dict.fromkeys(["Throwing Axe", "Throwing Ax"], "Throwing Hatchet"),
    **dict.fromkeys(["Throwing Knives", "Throwing Dagger"], "Throwing Knife"),
    **dict.fromkeys(["Hand Ax", "Hatchet"], "Handaxe"),
    **{"Battle Ax": "Battleaxe", "Great Ax": "Great Axe", "Quarterstaff": "Staff", "Bolas": "Bola"},
    **dict.fromkeys(["Longsword", "Broadsword", "Arming Sword"], "Sword"),
    **{"Two-Handed Sword": "Great Sword", "Warhammer": "Hammer"},
    "Knife/Dagger": "Dagger/Knife",
}


@dataclass(frozen=True)
class Rack(Generic[Gear]):
    """The gear of one kind, by name."""

    noun: str
    gear: dict[str, Gear]
    #: Makes a piece from nothing, given its name and stated figures.
    forge: Callable[[str, Mapping[str, Any]], Gear]

    def aliases(self) -> dict[str, str]:
        longer = {f"{name} {self.noun}": name for name in self.gear}
        longer |= {f"{self.noun} {name}": name for name in self.gear}
        if self.noun == "armor":
            return longer | {" ".join(name.split()[::-1]): name for name in self.gear}
        return _WEAPON_WORDS if self.noun == "weapon" else longer

    def match(self, name: str) -> str | None:
        return match(name, self.gear) or match(name, self.gear, self.aliases())

    def named(self, name: str) -> Gear:
        return self.gear[self.match(name) or find(name, self.gear, self.noun, self.aliases())]

    def made(self, form: GearForm, name: str = "") -> Gear:
        """The piece that a form describes. One that takes the name of another is based on it."""
        name, figures = form.name or name, form.stated()
        base_name = form.based_on or match(name, self.gear)
        if not base_name:
            return _checked(self.forge(name or f"Own {self.noun}", figures))
        base: Gear = self.named(base_name)
        if name and fold(name) != fold(base.name):
            figures["name"] = name
            if self.noun == "weapon":
                figures.setdefault("kinds", (base.name, *vars(base)["kinds"]))
        return _checked(replace(base, **figures))

    def worn(self, form: GearForm | None) -> Gear | None:
        """As `made`, where the form may say `none`."""
        if form is None or not form.model_fields_set:
            return None
        if form.based_on and (is_nothing(form.based_on) or fold(form.based_on) in (f"no{self.noun}", "unarmored")):
            if form.stated():
                raise Refusal(f"There is no {self.noun} here to alter. Give the name of one as `based_on`.")
            return None
        return self.made(form)

    def stocked(self, key: str, own: Mapping[str, Any], changes: Mapping[str, Any], problems: Problems) -> Rack[Gear]:
        """With a scenario's gear. The book's is changed first, so that what is based on it follows."""
        rack = replace(self, gear=dict(self.gear))
        of_the_book = [name for name in changes if self.match(name) and not match(name, own)]
        for name in of_the_book:
            with problems.at("changes", key, name):
                rack._change(name, changes[name])
        for name in sorted(own, key=lambda name: _depth(name, own)):
            with problems.at(key, name):
                if _depth(name, own) > len(own):
                    raise Refusal(f"Following `based_on` from {quoted(name)} goes round in a circle.")
                piece = rack.made(own[name].model_copy(update={"name": ""}), name)
                rack.gear[match(name, self.gear) or name] = piece
                for changed in changes:
                    if fold(changed) == fold(name):
                        rack._change(changed, changes[changed])
        for name in changes:
            if name not in of_the_book and not match(name, own):
                with problems.at("changes", key, name):
                    rack.named(name)
        return rack

    def _change(self, name: str, form: GearForm) -> None:
        old = self.named(name)
        if form.based_on or form.name:
            raise Refusal(f"A change gives new figures for {quoted(old.name)}, and cannot rename it or swap it.")
        self.gear[old.name] = _checked(replace(old, **form.stated()))


@dataclass(frozen=True)
class Armory:
    weapons: Rack[Weapon]
    armor: Rack[Armor]
    shields: Rack[Shield]
    #: DDF and Resist by level.
    cover: Mapping[int, tuple[int, int]]

    def racks(self) -> dict[str, Rack[Any]]:
        return {"weapons": self.weapons, "armor": self.armor, "shields": self.shields}

    def changes(self) -> dict[str, str]:
        """How the book's gear was changed, as a result prints it: {"Heavy Rigid ddf": "5"}."""
        found: dict[str, str] = {}
        for key, rack in book_armory().racks().items():
            for name, old in rack.gear.items():
                if (new := self.racks()[key].gear[name]) != old:
                    label = f"{name} shield" if key == "shields" else name
                    before, after = written(old), written(new)
                    changed = [figure for figure in before | after if before.get(figure) != after.get(figure)]
                    found |= {f"{label} {figure}": said(after.get(figure)) for figure in changed}
        for level, (ddf, resist) in self.cover.items():
            if (ddf, resist) != book_armory().cover[level]:
                found[f"{level_word(level)} cover"] = f"DDF {ddf}, Resist {resist}"
        return found


@cache
def book_armory() -> Armory:
    tables = data_file("gear")
    weapons = {name: _weapon(name, WeaponForm(**row).stated()) for name, row in tables["weapons"].items()}
    armor = {name: _armor(name, ArmorForm(**row).stated()) for name, row in tables["armor"].items()}
    shields = {name: _shield(name, ShieldForm(**row).stated()) for name, row in tables["shields"].items()}
    cover = {read_level(name): (row["ddf"], row["resist"]) for name, row in tables["cover"].items()}
    return Armory(
        Rack("weapon", weapons, _weapon), Rack("armor", armor, _armor), Rack("shield", shields, _shield), cover
    )


def read_armory(settings: Settings, problems: Problems) -> Armory:
    book, changes = book_armory(), settings.changes
    cover = dict(book.cover)
    for name, form in changes.cover.items():
        with problems.at("changes", "cover", name):
            level = read_level(find(name, data_file("gear")["cover"], "level of cover"))
            figures = dict(zip(("ddf", "resist"), cover[level], strict=True)) | form.model_dump(exclude_unset=True)
            cover[level] = figures["ddf"], figures["resist"]
    return Armory(
        book.weapons.stocked("weapons", settings.weapons, changes.weapons, problems),
        book.armor.stocked("armor", settings.armor, changes.armor, problems),
        book.shields.stocked("shields", settings.shields, changes.shields, problems),
        cover,
    )


def written(piece: Weapon | Armor | Shield) -> dict[str, Any]:
    """A piece as a scenario would write it. A weapon leaves out what is ordinary."""
    figures: dict[str, Any] = {}
    for field in fields(piece)[1:]:
        key, value = field.name, getattr(piece, field.name)
        if value == field.default and key != "effect_value" and (isinstance(piece, Weapon) or key == "breakable"):
            continue
        if key == "effect_value":
            value = level_word(value)
        elif key in ("attack", "evasion", "block", "action"):
            value = modifier_word(value) if value else 0
        elif key == "range":
            value = "/".join(map(str, value))
        elif key == "breakable":
            value = vars(value).copy()
        elif key == "kinds":
            key, value = "kind", list(value)
        figures[key] = value
    return figures


def _weapon(name: str, figures: Mapping[str, Any]) -> Weapon:
    if "effect_value" not in figures:
        raise Refusal("A new weapon needs an `effect_value`, such as Good, or a weapon that it is `based_on`.")
    return Weapon(name, **figures)


def _armor(name: str, figures: Mapping[str, Any]) -> Armor:
    if "type" not in figures:
        raise Refusal("New armor needs a `type`, flexible or rigid, or armor that it is `based_on`.")
    return Armor(name, **figures)


def _shield(name: str, figures: Mapping[str, Any]) -> Shield:
    return Shield(name, **figures)


def _checked(piece: Gear) -> Gear:
    if isinstance(piece, Weapon):
        if piece.range is None and (piece.reload or piece.thrown or piece.entangles):
            raise Refusal("Only a weapon with a `range`, such as 10/20/30, can reload, be thrown or entangle.")
        if piece.range is not None and piece.reach > 1:
            raise Refusal("A weapon has either a `reach` or a `range`. For both, make it two weapons.")
    return piece


def _depth(name: str, own: Mapping[str, GearForm]) -> int:
    """How many of the scenario's own pieces this one rests on: more than there are, if they form a circle."""
    depth = 0
    while depth <= len(own) and (base := match(own[name].based_on, own)) and base != name:
        name, depth = base, depth + 1
    return depth
