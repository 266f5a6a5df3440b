"""Weapons and armor: the chart, the formulas behind it, and what a scenario may say of a piece."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.common.gear import GearTable, Piece
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.scenario.forms import Form, Text, YesNo, number, one_of, whole
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import listed
from worldwalker_sim.scenario.problems import Problems
from ..model.gear import ACTIONS, Armor, Weapon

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
_ACTION_ALIASES = {
    **dict.fromkeys(("bolt-action", "lever-action", "pump-action", "single-action"), "manual"),
    **dict.fromkeys(("semi-auto", "double-action"), "repeating"),
}
_LOADING_ALIASES = dict.fromkeys(("clip", "drum", "belt", "speed-loader"), "magazine")
_NAME_TAKEN = "{name} is on the chart already. Alter it under `changes`, or choose another name."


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


class Gear(NamedTuple):
    weapons: GearTable[Weapon]
    armor: GearTable[Armor]


@cache
def book_gear() -> Gear:
    rows = {name: dict(row) for name, row in data_file("terra-incognita", "weapons").items()}
    aliases = {alias: name for name, row in rows.items() for alias in row.pop("also_called", ())}
    weapons = {name: Weapon(name, **row) for name, row in rows.items()}
    armor = {name: Armor(name, **row) for name, row in data_file("terra-incognita", "armor").items()}
    return Gear(
        GearTable("weapons", "weapon", _weapon, weapons, aliases | {"none": "Unarmed"}, _NAME_TAKEN),
        GearTable("armor", "armor", _armor, armor, {"Helmet": "Steel Helmet"}, _NAME_TAKEN),
    )


def read_gear(scenario: Scenario, problems: Problems) -> Gear:
    return Gear._make(table.in_scenario(scenario.settings, problems) for table in book_gear())


def gear_of(scenario: Scenario) -> Gear:
    """Or a refusal with every mistake in it."""
    problems = scenario.problems()
    gear = read_gear(scenario, problems)
    problems.refuse()
    return gear


def carried(table: GearTable[Piece], form: GearForm) -> Piece:
    """The piece that a character's sheet names or describes."""
    base = form.based_on and table.find(form.based_on)
    return table.made(form, f"custom {table.noun}" if not base else f"altered {base}" if form.written() else base)
