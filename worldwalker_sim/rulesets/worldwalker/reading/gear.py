"""All the gear of one scenario: the book's, as the scenario changes it, and the scenario's own."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.common.gear import GearTable
from worldwalker_sim.rulesets.common.house_rules import said
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.scenario.names import find, fold, match, quoted
from worldwalker_sim.scenario.problems import Problems
from ..model.gear import Armor, Shield, Weapon
from ..model.ladder import level_word, modifier_word
from .gear_forms import ArmorForm, GearForm, ShieldForm, WeaponForm
from .settings import SettingsForm
from .words import is_nothing, read_level

Piece = TypeVar("Piece", Weapon, Armor, Shield)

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


class WorldwalkerGearTable(GearTable[Piece]):
    """Homebrew may replace a piece of the book, be changed in its turn, and be based on later homebrew."""

    @property
    def aliases(self) -> dict[str, str]:
        longer = {f"{name} {self.noun}": name for name in self.pieces}
        longer |= {f"{self.noun} {name}": name for name in self.pieces}
        if self.noun == "armor":
            return longer | {" ".join(name.split()[::-1]): name for name in self.pieces}
        return _WEAPON_WORDS if self.noun == "weapon" else longer

    def match(self, written: str) -> str | None:
        return match(written, self.pieces) or super().match(written)

    def made(self, form: GearForm, name: str = "", old: Piece | None = None) -> Piece:
        """The piece that a form describes. One that takes the name of another is based on it."""
        name = form.name or name
        if base := form.based_on or match(name, self.pieces):
            return self.build(name, self.named(base), form)
        return self.build(name or f"Own {self.noun}", None, form)

    def worn(self, form: GearForm | None) -> Piece | None:
        """As `made`, where the form may say `none`."""
        if form is None or not form.model_fields_set:
            return None
        if form.based_on and (is_nothing(form.based_on) or fold(form.based_on) in (f"no{self.noun}", "unarmored")):
            if form.stated():
                raise Refusal(f"There is no {self.noun} here to alter. Give the name of one as `based_on`.")
            return None
        return self.made(form)

    def _alter(self, changes: Mapping[str, Any], homebrew: Mapping[str, Any], problems: Problems) -> None:
        book = list(self.pieces)
        of_the_book = [name for name in changes if self.match(name) and not match(name, homebrew)]
        for name in of_the_book:
            with problems.at("changes", self.key, name):
                self._change(name, changes[name])
        for name in sorted(homebrew, key=lambda name: _depth(name, homebrew)):
            with problems.at(self.key, name):
                if _depth(name, homebrew) > len(homebrew):
                    raise Refusal(f"Following `based_on` from {quoted(name)} goes round in a circle.")
                self.pieces[match(name, book) or name] = self.made(homebrew[name].model_copy(update={"name": ""}), name)
                for changed in changes:
                    if fold(changed) == fold(name):
                        self._change(changed, changes[changed])
        for name in changes:
            if name not in of_the_book and not match(name, homebrew):
                with problems.at("changes", self.key, name):
                    self.find(name)

    def _change(self, name: str, form: GearForm) -> None:
        old = self.named(name)
        if form.based_on or form.name:
            raise Refusal(f"A change gives new figures for {quoted(old.name)}, and cannot rename it or swap it.")
        self.pieces[old.name] = self.build(old.name, old, form)


class Gear(NamedTuple):
    weapons: WorldwalkerGearTable[Weapon]
    armor: WorldwalkerGearTable[Armor]
    shields: WorldwalkerGearTable[Shield]
    #: DDF and Resist by level.
    cover: Mapping[int, tuple[int, int]]

    def tables(self) -> dict[str, WorldwalkerGearTable[Any]]:
        return {"weapons": self.weapons, "armor": self.armor, "shields": self.shields}

    def changes(self) -> dict[str, str]:
        """How the book's gear was changed, as a result prints it: {"Heavy Rigid ddf": "5"}."""
        found: dict[str, str] = {}
        for key, table in book_gear().tables().items():
            for name, old in table.pieces.items():
                if (new := self.tables()[key].pieces[name]) != old:
                    label = f"{name} shield" if key == "shields" else name
                    before, after = written(old), written(new)
                    changed = [figure for figure in before | after if before.get(figure) != after.get(figure)]
                    found |= {f"{label} {figure}": said(after.get(figure)) for figure in changed}
        for level, (ddf, resist) in self.cover.items():
            if (ddf, resist) != book_gear().cover[level]:
                found[f"{level_word(level)} cover"] = f"DDF {ddf}, Resist {resist}"
        return found


@cache
def book_gear() -> Gear:
    rows = data_file("worldwalker", "gear")

    def table(key: str, noun: str, build: Callable[..., Piece], form: type[GearForm]) -> WorldwalkerGearTable[Piece]:
        pieces = {name: build(name, None, form(**row)) for name, row in rows[key].items()}
        return WorldwalkerGearTable(key, noun, build, pieces)

    return Gear(
        table("weapons", "weapon", _weapon, WeaponForm),
        table("armor", "armor", _armor, ArmorForm),
        table("shields", "shield", partial(_piece, Shield), ShieldForm),
        {read_level(name): (row["ddf"], row["resist"]) for name, row in rows["cover"].items()},
    )


def read_gear(settings: SettingsForm, problems: Problems) -> Gear:
    book, changes = book_gear(), settings.changes
    cover = dict(book.cover)
    for name, form in changes.cover.items():
        with problems.at("changes", "cover", name):
            level = read_level(find(name, data_file("worldwalker", "gear")["cover"], "level of cover"))
            figures = dict(zip(("ddf", "resist"), cover[level], strict=True)) | form.model_dump(exclude_unset=True)
            cover[level] = figures["ddf"], figures["resist"]
    weapons, armor, shields = (table.in_scenario(settings, problems) for table in book.tables().values())
    for name, weapon in weapons.pieces.items():
        with problems.at(*(["changes"] if name in book.weapons.pieces else []), "weapons", name):
            with_quick_load(weapon, weapons)
    return Gear(weapons, armor, shields, cover)


def with_quick_load(weapon: Weapon, table: WorldwalkerGearTable[Weapon]) -> Weapon:
    if not weapon.reload or not weapon.quick_loads_as or is_nothing(weapon.quick_loads_as):
        return weapon
    if not (other := table.named(weapon.quick_loads_as)).range:
        raise Refusal(f"{weapon.name} cannot be quick-loaded as {other.name}, which has no `range`.")
    return replace(weapon, quick_loaded=weapon.loaded_as(other))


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


def _weapon(name: str, base: Weapon | None, form: GearForm) -> Weapon:
    figures = form.stated()
    if not base and "effect_value" not in figures:
        raise Refusal("A new weapon needs an `effect_value`, such as Good, or a weapon that it is `based_on`.")
    weapon = _piece(Weapon, name, base, form)
    if base and weapon.name != base.name and "kinds" not in figures:
        weapon = replace(weapon, kinds=(base.name, *base.kinds))
    if weapon.range is None and (weapon.reload or weapon.thrown or weapon.entangles):
        raise Refusal("Only a weapon with a `range`, such as 10/20/30, can reload, be thrown or entangle.")
    if weapon.range is not None and weapon.reach > 1:
        raise Refusal("A weapon has either a `reach` or a `range`. For both, make it two weapons.")
    return weapon


def _armor(name: str, base: Armor | None, form: GearForm) -> Armor:
    if not base and "type" not in form.stated():
        raise Refusal("New armor needs a `type`, flexible or rigid, or armor that it is `based_on`.")
    return _piece(Armor, name, base, form)


def _piece(kind: type[Piece], name: str, base: Piece | None, form: GearForm) -> Piece:
    if base is None:
        return kind(name, **form.stated())
    return replace(base, name=name if name and fold(name) != fold(base.name) else base.name, **form.stated())


def _depth(name: str, own: Mapping[str, GearForm]) -> int:
    """How many of the scenario's own pieces this one rests on: more than there are, if they form a circle."""
    depth = 0
    while depth <= len(own) and (base := match(own[name].based_on, own)) and base != name:
        name, depth = base, depth + 1
    return depth
