"""Fighters as a result describes them."""

from worldwalker_sim.engine.game import Summary
from worldwalker_sim.rulesets.common.house_rules import said
from .model import track
from .model.gear import SHIELDS, protection
from .model.ladder import word
from .model.sheet import Sheet
from .model.tactics import PRESETS, Tactics


def _spoken(value: object) -> str:
    """A value as it would be written in a scenario."""
    return (" and ".join(value) or "never") if isinstance(value, tuple) else said(value)


def summary(sheet: Sheet) -> Summary:
    return Summary(_traits(sheet), _gear(sheet), _tactics(sheet.tactics), _start(sheet), sheet.gifts)


def _traits(sheet: Sheet) -> str:
    levels = {"Ranged": sheet.ranged} if sheet.gun else {}
    levels |= {"Throwing": sheet.throwing} if sheet.missile else {}
    if vehicle := sheet.vehicle:
        levels |= {"Quality": vehicle.quality, "Size": vehicle.size}
    else:
        levels |= {"Melee": sheet.melee, "Strength": sheet.strength, "Vigor": sheet.vigor}
    parts = [f"{name} {word(level)}" for name, level in levels.items()]
    parts += [f"Scale {sheet.scale:+d}"] if sheet.scale else []
    parts += [f"{vehicle.motion} vehicle" + ", evading" * vehicle.evading] if vehicle else []
    return ", ".join(parts)


def _gear(sheet: Sheet) -> str:
    parts = [f"{sheet.gun.name} (ODF {sheet.odf(sheet.gun)})"] if sheet.gun else []
    parts += [f"{sheet.missile.name} x{sheet.missiles}"] if sheet.missile else []
    if not sheet.vehicle and (sheet.has_backup or not sheet.weapon.range):
        parts.append(f"{sheet.hand_weapon.name} (ODF {sheet.odf(sheet.hand_weapon)})")
    armor = " + ".join(piece.name for piece in sheet.armor) or "no armor"
    parts.append(f"{armor} (DDF {sheet.toughness + protection(sheet.armor)})")
    parts += [f"{sheet.shield} shield"] if SHIELDS[sheet.shield] else []
    return ", ".join(parts)


def _tactics(tactics: Tactics) -> str:
    preset = vars(PRESETS[tactics.based_on])
    differing = {key: value for key, value in vars(tactics).items() if value != preset[key]}
    changed = [f"{key.replace('_', ' ')}: {_spoken(value)}" for key, value in differing.items()]
    return ", ".join([tactics.based_on, *changed])


def _start(sheet: Sheet) -> str:
    words = track.VEHICLE_DAMAGE if sheet.vehicle else track.WOUNDS
    parts = [words[wound] for wound in sheet.wounds] or ["undamaged" if sheet.vehicle else "unhurt"]
    parts += ["unaware"] * sheet.unaware
    parts += [f"{sheet.fudge_points} Fudge Point{'s' * (sheet.fudge_points > 1)}"] if sheet.fudge_points else []
    if sheet.gun:
        parts.append(f"{sheet.loaded} loaded" + (f" and {sheet.ammo} spare" if sheet.ammo is not None else ""))
    parts += [f"cover +{sheet.cover}"] if sheet.cover else []
    parts += [f"bad footing -{sheet.bad_footing}"] if sheet.bad_footing else []
    return ", ".join(parts)
