"""Moving along the ladder: the step that `compare` measures by, and the book's steps of advancement."""

from ..model.ladder import TERRIBLE, TRANSCENDENT
from ..model.sheet import Sheet
from ..reading.sheets import SANCTIFIED
from ..reading.words import Rated
from .view import Edits, View


def main_attack(sheet: Sheet) -> str:
    """The trait that goes with the weapon in hand: `melee`, `ranged`, or one of the sheet's weapon skills."""
    weapon = sheet.weapons[0]
    skills = [skill for skill in sheet.weapon_skills if skill in (weapon.name, *weapon.kinds, SANCTIFIED)]
    return max(skills, key=sheet.weapon_skills.__getitem__, default="ranged" if weapon.range else "melee")


def rated(sheet: Sheet, trait: str) -> Rated:
    return Rated(sheet.weapon_skills.get(trait, sheet.level(trait)), sheet.nudges.get(trait.lower(), 0))


def stepped(view: View, steps: int, to_the_end: bool = False) -> Edits | None:
    """Every attack trait moves. None if the main one would leave the ladder, unless it may stop at the end."""
    sheet, form = view.me, view.scenario.characters[view.name]
    if not to_the_end and not TERRIBLE <= rated(sheet, main_attack(sheet)).level + steps <= TRANSCENDENT:
        return None

    def moved(trait: Rated) -> str:
        return str(trait._replace(level=min(max(trait.level + steps, TERRIBLE), TRANSCENDENT)))

    traits = ("melee", "ranged", "magic") if "magic" in sheet.traits else ("melee", "ranged")
    values: dict[str, object] = {trait: moved(rated(sheet, trait)) for trait in traits}
    if form.attacks:
        values["attacks"] = {name: moved(trait) for name, trait in form.attacks.items()}
    if schools := [name for name in form.support if name.casefold().endswith(" magic")]:
        values["support"] = {name: (moved if name in schools else str)(trait) for name, trait in form.support.items()}
    return view.edits(values)
