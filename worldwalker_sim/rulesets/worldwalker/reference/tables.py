"""`table hits` and `table wounds`: the exact odds of one attack."""

from collections.abc import Mapping
from dataclasses import replace

from worldwalker_sim.dice.distribution import Distribution
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.common.reference import Assumptions
from worldwalker_sim.rulesets.contract.reference import AttackTable, Cell
from worldwalker_sim.scenario.model import Scenario
from ..model.gear import Armor, Shield
from ..model.house_rules import HouseRules
from ..model.ladder import DEAD, DURABILITY, POOR, SCRATCH, TERRIBLE, TRANSCENDENT, WOUNDS, level_word, modifier_word
from ..model.sheet import Sheet
from ..reading.gear_forms import ShieldForm
from ..reading.library import Library
from ..reading.words import Rated, is_nothing, read_level, read_rated, read_signed, read_wound
from ..rules.arms import Arm
from ..rules.profile import Defender, Profile, margins, results, stacked
from ..rules.tracks import severity


class _RollAssumptions(Assumptions):
    """Reads those about the roll at once."""

    def __init__(self, given: Mapping[str, str], rules: HouseRules) -> None:
        super().__init__(given)

        def net(modifiers: list[int]) -> str:
            return modifier_word(halves) if (halves := stacked(modifiers, rules)) else "0"

        self.modifiers = self.read("modifier", read_signed, net)
        self.evasion_modifiers = self.read("evasion_modifier", read_signed, net)
        self.floor = self.read(
            "floor",
            lambda text: None if is_nothing(text) else read_level(text),
            lambda floor: "none" if floor is None else level_word(floor),
        )


def hits(assumptions: Mapping[str, str], scenario: Scenario) -> AttackTable:
    library = Library(scenario)
    assumed, levels = _RollAssumptions(assumptions, library.rules), range(TERRIBLE, TRANSCENDENT + 1)
    attack, evasion = (results(0, each, library.rules) for each in (assumed.modifiers, assumed.evasion_modifiers))
    rows: list[dict[str, Cell]] = [
        {
            "attack": level_word(acting),
            "evasion": level_word(opposing),
            "modifier": assumed.shown["modifier"],
            "hit": margins(attack + acting, evasion + opposing, assumed.floor).at_least(0),
        }
        for acting in levels
        for opposing in levels
    ]
    notes = ["A tie hits. The floor is the attack's fixed value: Poor in melee, up to Great at extreme range."]
    return AttackTable("Chance to hit", rows, "attack", "evasion", "hit", assumed.shown, notes=notes)


def _profile(rules: HouseRules, assumed: _RollAssumptions, arm: Arm, target: Sheet, boosts: bool) -> Profile:
    own = Profile.of(rules, arm, Defender.of(target, not arm.weapon.ignores_shields), (assumed.floor or 0) - POOR)
    return own._replace(
        attack_modifiers=(*own.attack_modifiers, *assumed.modifiers),
        defence_modifiers=(*own.defence_modifiers, *assumed.evasion_modifiers),
        fixed_value=None if assumed.floor is None else own.fixed_value,
        boosts=boosts,
    )


def _rated(rated: Rated, *traits: str) -> Sheet:
    return Sheet("", dict.fromkeys(traits, rated.level), dict.fromkeys(traits, rated.nudge))


def wounds(assumptions: Mapping[str, str], scenario: Scenario) -> AttackTable:
    library = Library(scenario)
    rules, gear = library.rules, library.gear
    assumed = _RollAssumptions(assumptions, rules)
    attacker = _rated(assumed.read("attack", read_rated), "melee", "ranged")
    target = _rated(assumed.read("evasion", read_rated), "evasion")
    shield = assumed.read("shield", lambda text: gear.shields.worn(ShieldForm(based_on=text or "none")), _name)
    boosts = assumed.choice("points", "damage", "unspent") == "damage"
    durability = DURABILITY.index(assumed.choice("durability", *DURABILITY))
    per, which = assumed.choice("per", "attack", "hit"), assumed.choice("weapons", "all", "melee", "ranged")
    least = assumed.read("wound", read_wound, WOUNDS.__getitem__)
    measure = f"{_key(least)}_or_worse"
    weapons = [w for w in gear.weapons.pieces.values() if which in ("all", "ranged" if w.range else "melee")]
    rows: list[dict[str, Cell]] = []
    for weapon in weapons:
        for armor in (None, *gear.armor.pieces.values()):
            target = replace(target, armor=armor, shield=shield)
            attack = _profile(rules, assumed, Arm.of(attacker, weapon), target, boosts)
            by = attack.margins(rules)
            counted = by if per == "attack" else Distribution({m: ways for m, ways in by.ways.items() if m >= 0})
            if not counted.total:
                raise Refusal(f"{weapon.name} can never hit at these levels, so there are no odds per hit.")
            damage = attack.damage(rules, counted)
            harm = damage.map(lambda points: int(severity(rules, durability, points)))
            each = {_key(wound): harm.ways.get(wound, 0) / harm.total for wound in range(DEAD)}
            figures = {"hit": by.at_least(0), **each, measure: harm.at_least(least), "mean_damage": damage.mean}
            rows.append({"weapon": weapon.name, "armor": _name(armor), **figures})
    spent = "the rest on +1 damage each" if boosts else "the rest are left unspent"
    notes = [
        f"One Effect Point goes on Damage, and {spent}. The target is unhurt and does not Block.",
        "Armor and shield change Evasion as well as DDF. Ranged weapons face the same floor: Poor is point-blank.",
    ]
    what = "any wound" if least == SCRATCH else f"{WOUNDS[least]} or worse"
    title = f"Chance of {what}, per {per}"
    return AttackTable(title, rows, "weapon", "armor", measure, assumed.shown, ["mean_damage"], notes)


def _name(piece: Armor | Shield | None) -> str:
    return piece.name if piece else "none"


def _key(wound: int) -> str:
    return WOUNDS[wound].lower().replace(" ", "_")


_ROLL = {"modifier": "0", "evasion_modifier": "0", "floor": "Poor"}
_WOUNDS = {
    **{"attack": "Fair", "evasion": "Fair", **_ROLL, "durability": "Standard", "shield": "none"},
    **{"points": "damage", "per": "attack", "wound": "Light", "weapons": "all"},
}
TABLES = {"hits": (hits, _ROLL), "wounds": (wounds, _WOUNDS)}
