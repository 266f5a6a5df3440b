"""The options that `compare`, `sweep` and `tune` try in Terra Incognita."""

from collections.abc import Mapping, Sequence

from worldwalker_sim.rulesets.common.options import by_name, chosen, panel_of, rule_scale
from worldwalker_sim.rulesets.contract.options import Edits, Kind, Option, Scale
from worldwalker_sim.scenario.model import Scenario
from ..model import ladder
from ..model.gear import SHIELDS
from ..model.tactics import PRESETS
from ..reading.forms import FURTHEST
from ..reading.gear import gear_of
from ..reading.house_rules import RULES
from .view import ATTRIBUTES, SKILLS, TACTICS, View, skill_for, with_full_guns

_PRICE = "A fight does not show what a weapon costs, weighs or takes to hide."
_ENCUMBRANCE = "Encumbrance also hinders climbing, running and the like, which a fight does not show."
_GIFTS = "A Gift costs 6 Fudge Points or more, as the GM decides."
_LASTING = "A raised trait lasts, and helps outside fights. A Fudge Point spent in a fight is gone."
_KINDS = {
    "weapons": (View.weapons, Kind(unseen=[_PRICE])),
    "armor": (View.armor, Kind(unseen=[_ENCUMBRANCE])),
    "shields": (View.shields, Kind()),
    "abilities": (View.abilities, Kind(currency="Fudge Point", unseen=[_GIFTS])),
    "strategies": (View.strategies, Kind()),
    "advancement": (View.advancement, Kind(combines=True, currency="Fudge Point", unseen=[_LASTING], is_audited=False)),
    "rules": (View.rulings, Kind()),
}


class TerraOptions:
    step = "one level of attack skill"
    kinds: Mapping[str, Kind] = {name: kind for name, (_, kind) in _KINDS.items()}
    panel = panel_of("terra-incognita")
    made_legal = staticmethod(with_full_guns)

    def of_kind(self, kind: str, scenario: Scenario, character: str, only: Sequence[str] = ()) -> Sequence[Option]:
        view, (offers, _) = View(scenario, character), _KINDS[kind]
        aliases = {table.key: table.aliases for table in view.gear}.get(kind)
        return chosen(by_name(offers(view)), only, f"option among the {kind}", aliases)

    def stepped(self, scenario: Scenario, character: str, steps: int) -> Edits | None:
        skill = skill_for(View(scenario, character).fighter.weapon)
        level = getattr(scenario.characters[character], skill) + steps
        return {f"characters.{character}.{skill}": ladder.word(level)} if abs(level) <= FURTHEST else None

    def scale(self, scenario: Scenario, path: Sequence[str]) -> Scale | None:
        if path[0] == "rules" and path[-1] != "pace":
            return rule_scale(RULES, path[-1])
        if path[0] != "characters" or not path[2:]:
            return None
        key, *inner = (part for part in path[2:] if part != "based_on")
        if key in (*SKILLS, *ATTRIBUTES) or (key == "vehicle" and inner in (["quality"], ["size"])):
            return Scale(list(ladder.LEVELS), ordered=True)
        if key == "tactics" and not inner:
            return Scale(list(PRESETS))
        if key == "tactics" and inner[0] in TACTICS:
            return Scale(TACTICS[inner[0]])
        if inner or key not in ("weapon", "backup", "armor", "shield"):
            return None
        gear = gear_of(scenario)
        weapons = [name for name, weapon in gear.weapons.pieces.items() if key == "weapon" or not weapon.range]
        return Scale({"armor": ["none", *gear.armor.pieces], "shield": list(SHIELDS)}.get(key, weapons))


OPTIONS = TerraOptions()
