"""Weapons and armor: the chart, the formulas behind it, and a scenario's changes and homebrew."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, ClassVar, Generic, TypeVar

import yaml

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.forms import Form, Text, YesNo, number, one_of, whole
from worldwalker_sim.scenario.names import find, listed, match

HAND_WEAPON_SIZES = {"none": 0, "small": 1, "medium": 2, "large": 3, "two-handed": 4}
#: ODF and base range in metres. A firearm is one class and one load, added together.
GUN_CLASSES = {"handgun": (1, 10), "smg": (2, 25), "carbine": (3, 50), "rifle": (4, 75), "shotgun": (5, 10)}
GUN_LOADS = {
    "small": (1, 5),
    "medium": (2, 10),
    "large": (3, 10),
    "magnum": (4, 5),
    "buckshot": (1, 5),
    "slugs": (2, 10),
}
ARMOR_WEIGHTS = {"light": 1, "medium": 2, "heavy": 3}


@dataclass(frozen=True)
class Mode:
    name: str
    bullets: int = 1
    skill: int = 0
    odf: int = 0
    targets: int = 1


SINGLE = Mode("single")
PANIC = Mode("panic", bullets=3, skill=-1, odf=2)
BURST = Mode("burst", bullets=5, skill=2)
SATURATION = Mode("saturation", bullets=15, skill=2, odf=2)
SPRAY = Mode("spray", bullets=15, targets=3)
MODES = (SINGLE, PANIC, BURST, SATURATION, SPRAY)

#: The fire modes of each action, the basic one first.
ACTIONS = {
    "manual": (SINGLE,),
    "repeating": (SINGLE, PANIC),
    "burst": (BURST,),
    "full-auto": (SATURATION, SPRAY),
    "selective": MODES,
}
_ACTION_ALIASES = {
    **dict.fromkeys(("bolt-action", "lever-action", "pump-action", "single-action"), "manual"),
    **dict.fromkeys(("semi-auto", "double-action"), "repeating"),
}
_LOADING_ALIASES = dict.fromkeys(("clip", "drum", "belt", "speed-loader"), "magazine")


@dataclass(frozen=True)
class Weapon:
    name: str
    odf: int
    #: The base range in metres; 0 for a hand weapon.
    range: int = 0
    reach: float = 0
    action: str = "manual"
    shots: int = 1
    loading: str = "magazine"
    reload_rounds: int = 1
    radius: int = 0
    thrown: bool = False
    muscle: bool = False
    gas: bool = False

    def modes(self, selective_fire: bool) -> tuple[Mode, ...]:
        modes = ACTIONS[self.action]
        modes = (SINGLE, BURST, *modes) if selective_fire and self.action == "full-auto" else modes
        return tuple(mode for mode in modes if mode.bullets <= self.shots)


@dataclass(frozen=True)
class Armor:
    name: str
    ddf: int
    encumbrance: int = 0
    stacks: bool = False
    gas_only: bool = False


def protection(worn: tuple[Armor, ...], *, gas: bool = False) -> int:
    """The best piece, and every piece that is marked as stacking. Against gas only a mask helps."""
    pieces = [piece for piece in worn if piece.gas_only == gas]
    best = max((piece.ddf for piece in pieces if not piece.stacks), default=0)
    return best + sum(piece.ddf for piece in pieces if piece.stacks)


class GearForm(Form):
    """A name, or a mapping. Only the keys that were written count, so that one form can be laid over another."""

    shorthand = "based_on"
    naming_keys = ("based_on", "size", "gun", "weight")

    based_on: Text | None = None

    def written(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.model_fields_set - {"based_on"}}


class WeaponForm(GearForm):
    aliases: ClassVar = {"class": "gun", "base range": "range", "capacity": "shots", "rof": "action"}

    odf: Annotated[int, whole(-5, 30)] = 0
    size: Annotated[str, one_of("weapon size", HAND_WEAPON_SIZES)] = "none"
    sharp: YesNo = False
    powered: YesNo = False
    reach: Annotated[float, number(0, 2)] = 0
    gun: Annotated[str, one_of("class of gun", GUN_CLASSES)] = "handgun"
    load: Annotated[str, one_of("load", GUN_LOADS)] = "medium"
    range: Annotated[int, whole(1, 5_000)] = 0
    action: Annotated[str, one_of("action", ACTIONS, _ACTION_ALIASES)] = "manual"
    shots: Annotated[int, whole(1, 1_000)] = 1
    loading: Annotated[str, one_of("way of loading", ["magazine", "loose"], _LOADING_ALIASES)] = "magazine"
    reload_rounds: Annotated[int, whole(1, 30)] = 1
    radius: Annotated[int, whole(0, 100)] = 0
    thrown: YesNo = False
    muscle: YesNo = False
    gas: YesNo = False


class ArmorForm(GearForm):
    ddf: Annotated[int, whole(0, 30)] = 0
    weight: Annotated[str, one_of("weight of armor", ARMOR_WEIGHTS)] = "light"
    metal: YesNo = False
    rigid: YesNo = False
    powered: YesNo = False
    encumbrance: Annotated[int, whole(0, 5)] = 0
    stacks: YesNo = False
    gas_only: YesNo = False


def _weapon(name: str, base: Weapon | None, form: WeaponForm) -> Weapon:
    """A stated ODF or range wins over the formula, and the formula over the weapon that this one is based on."""
    written = form.written()
    made: dict[str, Any] = {}
    if {"gun", "load"} & written.keys():
        if not {"gun", "load"} <= written.keys() or "size" in written:
            raise Refusal("A firearm is built from both `gun` and `load`, such as {gun: rifle, load: magnum}, alone.")
        (odf, metres), (more_odf, more_metres) = GUN_CLASSES[form.gun], GUN_LOADS[form.load]
        made = {"odf": odf + more_odf, "range": metres + more_metres}
    elif "size" in written:
        made = {"odf": HAND_WEAPON_SIZES[form.size] + form.sharp + form.powered}
    if "size" not in written and {"sharp", "powered"} & written.keys():
        raise Refusal("`sharp` and `powered` build a hand weapon, so it also needs a `size`.")
    values = _laid_over(Weapon, name, base, made | written)
    if "odf" not in values:
        raise Refusal("A weapon needs an `odf`, a `size`, a `gun` and `load`, or a weapon to be `based_on`.")
    weapon = Weapon(**values)
    loaded = sorted({"action", "shots", "loading", "reload_rounds"} & written.keys())
    if not weapon.range and (stray := loaded + sorted({"radius", "thrown", "muscle"} & written.keys())):
        raise Refusal(f"A hand weapon has no use for {listed(stray)}. Give it a `range`, or remove that.")
    if weapon.thrown and loaded:
        raise Refusal(f"A thrown weapon has no use for {listed(loaded)}. A character's `grenades` says how many.")
    if weapon.range and not weapon.modes(selective_fire=False):
        raise Refusal(f"A {weapon.action} weapon must hold at least {ACTIONS[weapon.action][0].bullets} `shots`.")
    return weapon


def _armor(name: str, base: Armor | None, form: ArmorForm) -> Armor:
    written = form.written()
    if "weight" not in written and {"metal", "rigid", "powered"} & written.keys():
        raise Refusal("`metal`, `rigid` and `powered` build armor, so it also needs a `weight`.")
    made = {"ddf": ARMOR_WEIGHTS[form.weight] + form.metal + form.rigid + form.powered} if "weight" in written else {}
    values = _laid_over(Armor, name, base, made | written)
    if "ddf" not in values:
        raise Refusal("Armor needs a `ddf`, a `weight`, or armor to be `based_on`.")
    return Armor(**values)


def _laid_over(kind: Any, name: str, base: object, values: Mapping[str, Any]) -> dict[str, Any]:
    own = {key: value for key, value in values.items() if key in kind.__dataclass_fields__}
    return (vars(base) if base else {}) | own | {"name": name}


Piece = TypeVar("Piece", Weapon, Armor)


class Rack(Generic[Piece]):
    """Every weapon, or all armor, that a scenario can name."""

    def __init__(self, noun: str, pieces: Mapping[str, Piece], aliases: Mapping[str, str]) -> None:
        self.noun = noun
        self.pieces: dict[str, Piece] = dict(pieces)
        self.aliases = aliases

    def named(self, name: str) -> Piece:
        return self.pieces[find(name, self.pieces, self.noun, self.aliases)]

    def make(self, form: GearForm, name: str = "") -> Piece:
        base = self.named(form.based_on) if form.based_on else None
        if not name:
            name = f"custom {self.noun}" if base is None else f"altered {base.name}" if form.written() else base.name
        return self._build(name, base, form)

    def change(self, name: str, form: GearForm) -> None:
        old = self.named(name)
        self.pieces[old.name] = self.make(form, old.name) if form.based_on else self._build(old.name, old, form)

    def add(self, name: str, form: GearForm) -> None:
        if known := match(name, self.pieces):
            raise Refusal(f"{known} is on the chart already. Alter it under `changes`, or choose another name.")
        self.pieces[name] = self.make(form, name)

    def _build(self, name: str, base: Piece | None, form: GearForm) -> Piece:
        build: Any = _weapon if isinstance(form, WeaponForm) else _armor
        piece: Piece = build(name, base, form)
        return piece


@cache
def data(name: str) -> dict[str, dict[str, Any]]:
    text = files("worldwalker_sim.rulesets.terra_incognita").joinpath("data", f"{name}.yaml").read_text("utf-8")
    read: dict[str, dict[str, Any]] = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return read


@cache
def _chart() -> tuple[dict[str, Weapon], dict[str, str]]:
    rows = {name: dict(row) for name, row in data("weapons").items()}
    aliases = {alias: name for name, row in rows.items() for alias in row.pop("also_called", ())}
    return {name: Weapon(name, **row) for name, row in rows.items()}, aliases | {"none": "Unarmed"}


def charted_weapons() -> Rack[Weapon]:
    return Rack("weapon", *_chart())


def charted_armor() -> Rack[Armor]:
    pieces = {name: Armor(name, **row) for name, row in data("armor").items()}
    return Rack("armor", pieces, {"Helmet": "Steel Helmet"})
