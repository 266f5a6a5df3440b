"""Fighters as a result describes them."""

from __future__ import annotations

from worldwalker_sim.engine.game import Summary
from worldwalker_sim.rulesets.terra_incognita.model import track
from worldwalker_sim.rulesets.terra_incognita.model.gear import protection
from worldwalker_sim.rulesets.terra_incognita.model.ladder import word
from worldwalker_sim.rulesets.terra_incognita.model.sheet import Fighter
from worldwalker_sim.rulesets.terra_incognita.model.tactics import PRESETS, Tactics


def spoken(value: object) -> str:
    """A value as it would be written in a scenario."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (" and ".join(value) or "never") if isinstance(value, tuple) else str(value)


def summary(fighter: Fighter) -> Summary:
    return Summary(_traits(fighter), _gear(fighter), _tactics(fighter.tactics), _start(fighter), fighter.sheet.gifts)


def _traits(fighter: Fighter) -> str:
    sheet, vehicle = fighter.sheet, fighter.sheet.vehicle
    levels = {"Ranged": sheet.ranged} if fighter.gun else {}
    levels |= {"Throwing": sheet.throwing} if fighter.missile else {}
    if vehicle:
        levels |= {"Quality": vehicle.quality, "Size": vehicle.size}
    else:
        levels |= {"Melee": sheet.melee, "Strength": sheet.strength, "Vigor": sheet.vigor}
    parts = [f"{name} {word(level)}" for name, level in levels.items()]
    parts += [f"Scale {sheet.scale:+d}"] if sheet.scale else []
    parts += [f"{vehicle.motion} vehicle" + ", evading" * vehicle.evading] if vehicle else []
    return ", ".join(parts)


def _gear(fighter: Fighter) -> str:
    sheet = fighter.sheet
    parts = [f"{fighter.gun.name} (ODF {fighter.odf(fighter.gun)})"] if fighter.gun else []
    parts += [f"{fighter.missile.name} x{fighter.missiles}"] if fighter.missile else []
    if not sheet.vehicle and (sheet.backup or not fighter.weapon.range):
        parts.append(f"{fighter.hand_weapon.name} (ODF {fighter.odf(fighter.hand_weapon)})")
    armor = " + ".join(piece.name for piece in fighter.armor) or "no armor"
    parts.append(f"{armor} (DDF {fighter.toughness + protection(fighter.armor)})")
    parts += [f"{sheet.shield} shield"] if fighter.shield else []
    return ", ".join(parts)


def _tactics(tactics: Tactics) -> str:
    preset = vars(PRESETS[tactics.based_on])
    changed = [
        f"{key.replace('_', ' ')}: {spoken(value)}" for key, value in vars(tactics).items() if value != preset[key]
    ]
    return ", ".join([tactics.based_on, *changed])


def _start(fighter: Fighter) -> str:
    sheet = fighter.sheet
    words = track.VEHICLE_DAMAGE if sheet.vehicle else track.WOUNDS
    parts = [words[wound] for wound in sheet.start.wounds] or ["undamaged" if sheet.vehicle else "unhurt"]
    parts += ["unaware"] * sheet.start.unaware
    parts += [f"{fighter.fudge_points} Fudge Point{'s' * (fighter.fudge_points > 1)}"] if fighter.fudge_points else []
    if fighter.gun:
        parts.append(f"{fighter.loaded} loaded" + (f" and {sheet.ammo} spare" if sheet.ammo is not None else ""))
    parts += [f"cover +{sheet.cover}"] if sheet.cover else []
    parts += [f"bad footing -{sheet.bad_footing}"] if sheet.bad_footing else []
    return ", ".join(parts)
