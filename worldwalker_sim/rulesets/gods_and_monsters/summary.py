"""What a result says about the cast and the assumptions, in the game's words."""

from worldwalker_sim.engine.game import Summary
from worldwalker_sim.rulesets.common.targeting import is_named
from worldwalker_sim.scenario.names import listed
from .model import tables
from .model.sheet import Sheet, Weapon
from .rules.setup import Setup


def summary(sheet: Sheet, tactics: str) -> Summary:
    return Summary(traits(sheet), gear(sheet), tactics, _start(sheet))


def traits(sheet: Sheet) -> str:
    size = tables.SIZES[sheet.size] if sheet.size != tables.MEDIUM else ""
    attacks = f"{sheet.attacks} attacks" if sheet.attacks > 1 else ""
    numbers = f"attack {sheet.first_arm.attack:+}, defense {sheet.defense}"
    reactions = f"Fortitude {sheet.reactions['fortitude']}, Endurance {sheet.endurance}"
    return ", ".join(filter(None, (sheet.kind, size, numbers, attacks, reactions)))


def gear(sheet: Sheet) -> str:
    weapons = [sheet.first_arm, sheet.close] if sheet.sidearm else [sheet.first_arm]
    return ", ".join([*map(_weapon, weapons), *sheet.worn])


def _weapon(weapon: Weapon) -> str:
    return f"{weapon.name or 'damage'} {weapon.damage}" + (f" (range {weapon.range})" if weapon.range else "")


def _start(sheet: Sheet) -> str:
    survival = sheet.survival if sheet.start_survival is None else sheet.start_survival
    pools = {"verve": sheet.start_verve, "injuries": sheet.start_injuries, "mojo": sheet.mojo, "shots": sheet.shots}
    situation = {
        f"{sheet.surprise}": sheet.surprise not in ("none", "roll", "aware"),
        "may be surprised": sheet.surprise == "roll",
        "on watch for a surprise": sheet.surprise == "aware",
        f"{tables.COVERS[sheet.cover]} cover": sheet.cover,
        f"high ground for {sheet.high_ground}": sheet.high_ground != "no",
        "has its foe covered": sheet.covering,
        "unconscious": sheet.starts_unconscious,
        "immobilized": sheet.immobilized,
        "not defending": not sheet.defending,
        "unseen": sheet.unseen,
        f"then nights of rest: {sheet.nights_of_rest}": sheet.nights_of_rest,
        "weapon not drawn": not sheet.drawn,
    }
    held = [f"{name} {amount}" for name, amount in pools.items() if amount]
    return ", ".join([f"survival {survival}", *held, *(words for words, holds in situation.items() if holds)])


def notes(setup: Setup) -> list[str]:
    found = []
    for member, sheet, tactics, foes in zip(setup.members, setup.sheets, setup.battle.tactics, setup.foes, strict=True):
        name = member.character
        if fixed := sheet.stated_over_scores:
            found.append(f"{name}'s ability scores are not added to its stated {listed(fixed)}.")
        if sheet.archetype and not sheet.is_mojo_stated and tactics.bid_death:
            found.append("A character whose `mojo` is unstated has all its first-level mojo, and spends it freely.")
        if sheet.archetype and not sheet.warrior:
            found.append("Spells, spirits, psychic powers and specialties are not simulated.")
        if tactics.maneuver == "called shot" and not setup.rules.called_shot_damage:
            found.append("A called shot only costs -3 here. Give it an effect with the house rule called_shot_damage.")
        if tactics.hunted and not any(is_named(setup.members[foe], tactics.hunted) for foe in foes):
            found.append(f"{name}'s target, {tactics.hunted}, is not among its foes.")
    return list(dict.fromkeys(found))
