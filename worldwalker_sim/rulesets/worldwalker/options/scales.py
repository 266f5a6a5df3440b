"""What `all` and `Fair..Superb` mean at each path."""

from collections.abc import Sequence

from worldwalker_sim.rulesets.common.options import YES_NO
from worldwalker_sim.rulesets.contract.options import Scale
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.scalars import as_one_item
from ..model.ladder import DURABILITY, ENDURANCE, INCAPACITATED, LADDER, SANITY, SCRATCH, WOUNDS
from ..model.tactics import BLOCKING, PUSHING, SPENDING, STANCES, TARGETING
from ..reading import maps
from ..reading.house_rules import RULES
from ..reading.library import POWERS
from ..reading.sheets import TRAITS
from ..reading.tactics import PRESETS
from ..tactics.strategies import strategies
from .view import View

_LEVELS = Scale(LADDER, ordered=True)
_WOUNDS = WOUNDS[SCRATCH:INCAPACITATED]
_COVER = Scale(["none", *LADDER[1:7]], ordered=True)
_MODIFIERS = Scale(["-2", "-1", "-M", "0", "+M", "+1", "+2"], ordered=True)
_OF_A_SHEET = {
    **dict.fromkeys(TRAITS, _LEVELS),
    **dict.fromkeys(["cover", "cover_concealment", "concealment"], _COVER),
    "durability": Scale(DURABILITY, ordered=True),
    "endurance": Scale(ENDURANCE, ordered=True),
    "sanity": Scale(SANITY, ordered=True),
    "start.wounds": Scale(["none", *_WOUNDS], ordered=True),
    **dict.fromkeys(["tactics", "tactics.based_on"], Scale(list(PRESETS))),
    "tactics.damage_first": YES_NO,
    "tactics.block": Scale(BLOCKING, ordered=True),
    "tactics.points": Scale(SPENDING, ordered=True),
    "tactics.stance": Scale(STANCES),
    "tactics.pits": Scale(PUSHING, ordered=True),
    **dict.fromkeys(["tactics.take_cover", "tactics.objective", "start.dazed", "start.stunned"], YES_NO),
    "tactics.target": Scale(TARGETING),
    **dict.fromkeys(["tactics.flee_at", "tactics.surrender_at"], Scale([*_WOUNDS, "never"], ordered=True)),
    **dict.fromkeys(["tactics.abilities", "tactics.manoeuvres", "tactics.finish_off", "start.prone"], YES_NO),
}
_OF_GEAR = {
    "effect_value": _LEVELS,
    **dict.fromkeys(["attack", "evasion", "block", "action"], _MODIFIERS),
    **dict.fromkeys(["two_handed", "ignores_shields", "short", "natural", "thrown", "entangles"], YES_NO),
    "bonus_against": Scale(["none", "unarmored", "flexible", "rigid"]),
    "reload": Scale(["none", "move", "standard", "standard x2"], ordered=True),
    "type": Scale(["flexible", "rigid"]),
}


def scale(scenario: Scenario, path: Sequence[str]) -> Scale | None:
    first, *rest = map(str, path)
    if first == "characters" and len(rest) > 1:
        return _of_a_character(View(scenario, rest[0]), rest[1:])
    if first == "rules" and len(rest) == 1:
        readings = RULES.readings(rest[0])
        return Scale(readings) if readings and type(readings[0]) is not int else None
    if path[-1] == "map":
        return Scale(maps.PRESETS)
    if path[-1] == "surprised":
        return Scale(["none", *scenario.sides])
    if path[-1] in ("surprise_roll", "banned", "armor_resists"):
        return YES_NO
    return _OF_GEAR.get(path[-1]) if {"weapons", "armor", "shields"} & set(path[:2]) else None


def _of_a_character(view: View, keys: Sequence[str]) -> Scale | None:
    key, gear = ".".join(keys), view.library.gear
    if key in ("weapon", "spare_weapons"):
        # Bows against swords at one distance would say little, so `all` keeps to the kind that is in hand.
        is_ranged = bool(view.me.weapons[0].range)
        weapons = gear.weapons.pieces.items()
        names = [name for name, weapon in weapons if key != "weapon" or bool(weapon.range) == is_ranged]
        return Scale(list(map(as_one_item, names)))
    if key in ("armor", "shield"):
        return Scale(["none", *(gear.armor if key == "armor" else gear.shields).pieces], ordered=True)
    if key == "tactics.effects":
        return Scale(strategies(view.library.effects))
    if key in POWERS:
        entries = view.library.catalogue.entries(key).items()
        return Scale(["none", *(name for name, entry in entries if entry.form.status == "simulated")])
    if keys[0] in ("attacks", "support") and keys[1:]:
        return _LEVELS
    if keys[0] in ("weapon", "natural_weapon", "spare_weapons", "armor", "shield"):
        return _OF_GEAR.get(keys[-1])
    return _OF_A_SHEET.get(key)
