"""How a result describes a combatant, and what it should warn of."""

from collections.abc import Collection

from worldwalker_sim.engine.game import Summary
from .model.hook_points import MADE
from .model.ladder import DURABILITY, ENDURANCE, SANITY, TERRIBLE, WOUNDS, level_word, modifier_word
from .model.sheet import Sheet, Start
from .rules.points import POOLS
from .rules.sheet_tables import starting_points

_SHOWN = ("melee", "ranged", "magic", "evasion", "fortitude", "willpower")


def summary(sheet: Sheet, prepared: Sheet, shelved: Collection[str]) -> Summary:
    """`prepared` is the same sheet with what its abilities change for good. It has rehearsed not using `shelved`."""
    start, uses_any = sheet.start, sheet.tactics.abilities or sheet.tactics.turn
    state = [f"{WOUNDS[wound]} wound".replace("Scratch wound", "Scratch") for wound in start.wounds] or ["unhurt"]
    pips = {"Endurance": start.endurance_lost, "Sanity": start.sanity_lost}
    state += [f"{lost} {name} lost" for name, lost in pips.items() if lost]
    for pool in ("experience", "hero", "fudge", "planning"):
        if held := starting_points(prepared, pool):
            state.append(f"{held} {POOLS[pool].removesuffix('s' * (held == 1))}")
    return Summary(
        traits=_traits(sheet),
        gear=_gear(sheet),
        tactics=sheet.tactics.label,
        start=", ".join([*state, *_conditions(start), *(f"{label} used" for label in start.used)]),
        abilities=tuple(ability.label for ability in (*sheet.abilities, *sheet.unusable)),
        watched=tuple(
            a.label
            for a in sheet.abilities
            if a.entry.is_watched and uses_any and a.label not in (*shelved, *start.used)
        ),
    )


def _conditions(start: Start) -> list[str]:
    lapsing = [word for word, (column, degree) in MADE.items() if getattr(start, column) == degree]
    return lapsing + ["prone"] * start.prone


def _traits(sheet: Sheet) -> str:
    shown = [name for name in _SHOWN if name in sheet.traits or name in ("melee", "evasion")]
    words = [
        f"{name.title()} {level_word(sheet.level(name))}{modifier_word(sheet.nudges.get(name, 0)).removeprefix('+0')}"
        for name in shown
    ]
    words += [f"{name} {level_word(level)}" for name, level in sheet.weapon_skills.items()]
    tracks = (
        ("Durability", DURABILITY, sheet.durability),
        ("Endurance", ENDURANCE, sheet.endurance),
        ("Sanity", SANITY, sheet.sanity),
    )
    words += [f"{name} {grades[grade]}" for name, grades, grade in tracks if grade != 1]
    figures = {"scale": sheet.scale, "natural DDF": sheet.natural_ddf}
    return ", ".join(words + [f"{name} {n}" for name, n in figures.items() if n])


def _gear(sheet: Sheet) -> str:
    words = [weapon.name for weapon in sheet.weapons]
    words += [focus for focus in sheet.foci if focus not in ("staff", "sanctified weapon")]
    words.append(f"{sheet.armor.name} armor" if sheet.armor else "no armor")
    words += [f"{sheet.shield.name.removesuffix(' Shield')} shield"] if sheet.shield else []
    hiding = (("cover", sheet.cover), ("concealment", sheet.concealment))
    return ", ".join(words + [f"{level_word(level)} {name}" for name, level in hiding if level is not None])


def caveats(sheets: list[Sheet]) -> list[str]:
    notes = []
    for sheet in sheets:
        if sheet.specific_experience and sheet.level("experience") <= TERRIBLE:
            notes.append(f"{sheet.name} has specific Experience, but Terrible Experience lets none be spent on a roll.")
        for ability in sheet.abilities:
            entry = ability.entry
            if entry.form.status == "not simulated":
                notes.append(f"{sheet.name} has {entry.name}, which is not simulated. {entry.form.reason}")
    return list(dict.fromkeys(notes))


def footnotes(sheets: list[Sheet]) -> dict[str, str]:
    """Where an ability is played otherwise than its reader might expect."""
    abilities = (ability for sheet in sheets for ability in sheet.abilities)
    return {f"{each.entry.name}: {each.entry.form.caveat}": each.label for each in abilities if each.entry.form.caveat}
