"""The options that `compare`, `sweep` and `tune` try in Gods & Monsters."""

from collections.abc import Mapping, Sequence

from worldwalker_sim.rulesets.common.options import YES_NO, by_name, chosen, panel_of, rule_scale
from worldwalker_sim.rulesets.contract.options import Edits, Kind, Option, Scale
from worldwalker_sim.scenario.model import Scenario
from ..model import tables
from ..model.tactics import PRESETS, TARGETS
from ..reading import forms
from ..reading.gear import book_gear, read_gear
from .view import View

_PRICE = "Price, weight and upkeep are not counted."
_BEYOND_FIGHTS = "Abilities also serve fields, skills and magic, which no fight here shows."
_KINDS = {
    "weapons": Kind(unseen=[_PRICE]),
    "armor": Kind(unseen=[_PRICE]),
    "shields": Kind(unseen=[_PRICE]),
    "helmets": Kind(unseen=[_PRICE, "Every helmet also helps against a knockout, if the foe tries one."]),
    "abilities": Kind(currency="mojo", unseen=[_BEYOND_FIGHTS]),
    "advancement": Kind(
        unseen=["Only abilities are bought with mojo: compare abilities for the gain per mojo."], is_audited=False
    ),
    "situations": Kind(is_audited=False),
    "strategies": Kind(unseen=["Mojo spent in a fight is not there to buy fields and abilities afterwards."]),
    "rules": Kind(),
}
_OFFERS = {
    "abilities": View.abilities,
    "advancement": View.advancement,
    "situations": View.situations,
    "strategies": View.strategies,
    "rules": View.rulings,
}
_SCALES: dict[str, Scale] = {
    **dict.fromkeys(tables.ABILITIES, Scale(range(3, 21), True)),
    **dict.fromkeys(tables.REACTIONS, Scale(range(1, 21), True)),
    **dict.fromkeys(("covering", "immobilized", "defending", "unseen", "drawn", "knockout"), YES_NO),
    **dict.fromkeys(("quickdraw", "switch_weapons", "fire_into_melee", "finish_off", "rouse"), YES_NO),
    "archetype": Scale([*tables.ARCHETYPES]),
    "creature": Scale([*tables.CREATURES]),
    "size": Scale(tables.SIZES, True),
    "cover": Scale(tables.COVERS, True),
    "surprise": Scale(forms.SURPRISES),
    "high_ground": Scale(forms.GROUNDS),
    "tactics": Scale([*PRESETS]),
    "target": Scale(TARGETS),
    "maneuver": Scale(forms.MANEUVERS),
}


class GodsOptions:
    kinds: Mapping[str, Kind] = _KINDS
    panel = panel_of("gods-and-monsters")
    step = "+1 to attack"

    def of_kind(self, kind: str, scenario: Scenario, character: str, only: Sequence[str] = ()) -> Sequence[Option]:
        view = View(scenario, character)
        return chosen(by_name(_OFFERS[kind](view) if kind in _OFFERS else view.pieces(kind)), only)

    def stepped(self, scenario: Scenario, character: str, steps: int) -> Edits | None:
        # A stat block's own figure moves, so that `tune` names the number to write in it.
        given = scenario.characters[character]
        key = "attack_bonus" if given.attack is None else "attack"
        bonus = getattr(given, key) + steps
        return {f"characters.{character}.{key}": bonus} if -20 <= bonus <= forms.MOST_BONUS else None

    def scale(self, scenario: Scenario, path: Sequence[str]) -> Scale | None:
        if path[0] == "rules":
            return rule_scale(forms.RULES, path[-1])
        if path[0] != "characters" or tuple(path[-2:]) == ("combat_points", "quickdraw"):
            return None
        gear = read_gear(scenario, scenario.problems())
        if path[-1] == "sidearm":
            return Scale(["none", *(name for name, w in gear.weapons.pieces.items() if w.use in ("close", "either"))])
        for table in gear:
            if path[-1] == table.noun:
                return Scale([*(["none"] * (table.key != "weapons")), *table.pieces])
        return _SCALES.get(path[-1])

    def made_legal(self, scenario: Scenario, edits: Edits) -> tuple[Edits, str]:
        fitted, notes = dict(edits), []
        paths = {each: value for path, value in edits.items() for each in scenario.for_each(scenario.path(path))}
        for path, value in paths.items():
            if len(path) == 3 and path[0] == "characters" and any(path[2] == table.noun for table in book_gear()):
                view = View(scenario, str(path[1]))
                varied = {str(other[2]): new for other, new in paths.items() if other[:2] == path[:2] and other[2:]}
                changes, note = view.making_room(str(path[2]), str(value), varied)
                for key in varied.keys() & changes.keys():
                    fitted = {old: new for old, new in fitted.items() if scenario.path(old) != (*path[:2], key)}
                fitted |= view.edits(changes)
                notes += note
        return fitted, "; ".join(dict.fromkeys(notes))


OPTIONS = GodsOptions()
