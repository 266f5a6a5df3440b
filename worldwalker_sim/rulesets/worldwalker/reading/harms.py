"""The kinds of harm that an immunity, a weakness or a breath can name."""

from worldwalker_sim.scenario.model import Scenario
from .library import Library

_USUAL = (
    "fire",
    "cold",
    "acid",
    "lightning",
    "poison",
    "silver",
    "holy",
    "magic",
    "mundane",
    "melee",
    "ranged",
    "area",
)
HARM_WORDS = {
    **{"flame": "fire", "frost": "cold", "ice": "cold", "electricity": "lightning", "venom": "poison"},
    **{"spells": "magic", "missiles": "ranged", "nonmagical": "mundane", "normal weapons": "mundane"},
}


def kinds_of_harm(scenario: Scenario, library: Library) -> list[str]:
    """The usual ones, and whatever this scenario's weapons, abilities, marks and combat effects answer to."""
    weapons = library.gear.weapons.pieces
    words = [*_USUAL, *weapons, *(kind for weapon in weapons.values() for kind in weapon.kinds)]
    for form in scenario.characters.values():
        for own in filter(None, (*form.weapon, *form.spare_weapons, form.natural_weapon)):
            words += [own.name, *own.kind]
    for name, entry in library.catalogue.entries(None).items():
        words += [name, *entry.form.deals, *(tag for mark in entry.form.marks.values() for tag in mark.tags)]
    return [
        word
        for word in dict.fromkeys([*words, *(effect.name for effect in library.effects)])
        if word not in ("", "choice")
    ]
