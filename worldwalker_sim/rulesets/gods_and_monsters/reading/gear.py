"""Weapons, armor, shields and helmets. The rules see only the numbers that a sheet takes from them."""

from functools import cache
from typing import NamedTuple, TypeVar

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.common.gear import GearTable
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.scenario.forms import Form
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.problems import Problems
from .forms import ArmorForm, GearForm, HelmetForm, ShieldForm, WeaponForm

Piece = TypeVar("Piece", bound=Form)

_ALIASES = {"Unarmed": "Fists", "Chain Mail": "Chain", "Scale Mail": "Scale", "Plate Mail": "Plate"}


class Gear(NamedTuple):
    """Each table's `noun` is a character's key for it."""

    weapons: GearTable[WeaponForm]
    armor: GearTable[ArmorForm]
    shields: GearTable[ShieldForm]
    helmets: GearTable[HelmetForm]


@cache
def book_gear() -> Gear:
    book = GearForm.model_validate(data_file("gods-and-monsters", "gear"))
    return Gear(
        GearTable("weapons", "weapon", _weapon, dict(book.weapons), _ALIASES),
        GearTable("armor", "armor", _piece, dict(book.armor), _ALIASES),
        GearTable("shields", "shield", _piece, dict(book.shields), _ALIASES),
        GearTable("helmets", "helmet", _piece, dict(book.helmets), _ALIASES),
    )


def read_gear(scenario: Scenario, problems: Problems) -> Gear:
    return Gear._make(table.in_scenario(scenario.settings, problems) for table in book_gear())


def _piece(name: str, base: Piece | None, form: Piece) -> Piece:
    return base.model_copy(update={key: vars(form)[key] for key in form.model_fields_set}) if base else form


def _weapon(name: str, base: WeaponForm | None, form: WeaponForm) -> WeaponForm:
    weapon = _piece(name, base, form)
    if weapon.use != "close" and not weapon.range:
        raise Refusal("A weapon that is thrown or shot needs a `range`, in yards.")
    if weapon.use == "close" and form.model_fields_set & {"range", "actions"}:
        raise Refusal("`range` and `actions` are for missiles. Add `use: shot`, `use: thrown` or `use: either`.")
    return weapon
