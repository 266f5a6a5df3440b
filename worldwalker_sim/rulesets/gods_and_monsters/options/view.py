"""One character's options: `pieces` for gear, and a method for each other kind."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from worldwalker_sim.rulesets.common.options import CharacterView, rule_options
from worldwalker_sim.rulesets.contract.options import Option, Setting
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import match
from ..model import tables
from ..model.sheet import Sheet
from ..model.tactics import MOST_MOJO, PRESETS, TARGETS
from ..reading import forms
from ..reading.gear import read_gear
from ..reading.sheets import SheetReader
from ..rules.setup import REACH

#: How far apart missiles are tried, so that a foe on foot needs a round or two to arrive.
_SHOOTING_YARDS, _THROWING_YARDS = 25, 15
_ONE_HANDED = "Long Sword"
_SITUATIONS: dict[str, dict[str, Any]] = {
    **{f"{cover} cover": {"cover": cover} for cover in tables.COVERS[1:]},
    **{f"high ground for {use}": {"high_ground": use} for use in forms.GROUNDS[1:]},
    "foe covered": {"covering": "yes"},
    "unseen": {"unseen": "yes"},
    "weapon not drawn": {"drawn": "no"},
    **{state: {"surprise": state} for state in ("asleep", "surprised", "unaware")},
}


class View(CharacterView):
    def __init__(self, scenario: Scenario, name: str) -> None:
        super().__init__(scenario, name)
        self.given: forms.CharacterForm = scenario.characters[name]
        self.gear, self.rules = read_gear(scenario, scenario.problems()), forms.RULES.read(scenario.settings.rules)

    def _reader(self, **changes: Any) -> SheetReader:
        return SheetReader(self.name, self.given.model_copy(update=changes), self.gear, self.scenario.problems())

    def _sheet(self, **changes: Any) -> Sheet:
        return self._reader(**changes).sheet(self.rules)

    def pieces(self, kind: str) -> Iterator[Option]:
        table = self.gear._asdict()[kind]
        key = table.noun
        for name in [*(["None"] * (kind != "weapons")), *table.pieces]:
            changes, notes = self.making_room(key, name, {})
            setting = self._room_to_shoot(name) if kind == "weapons" else None
            if "shield" in changes and key == "shield":
                setting = self._one_handed()
                changes, notes = View(setting.scenario, self.name).making_room(key, name, {})
            elif kind == "helmets" and name in table.pieces and not table.pieces[name].defense:
                setting = self._against_knockouts()
            yield Option(name, self.edits({key: name} | changes), setting=setting, note="; ".join(notes))

    def _one_handed(self) -> Setting:
        """A shield is not judged beside a weapon that leaves no hand for it."""
        weapons = self.gear.weapons
        name = next(name for name in (_ONE_HANDED, *weapons.pieces) if weapons.named(name).hands == 1)
        edits = self.edits({"weapon": name} | self.making_room("weapon", name, {})[0])
        return self.setting(f"with a {name}", edits)

    def _against_knockouts(self) -> Setting:
        """A helmet with no defense does nothing else, and a knockout needs a target who is caught off guard."""
        edits = {("characters", foe, "tactics", "maneuver"): "knockout" for foe in self.foe_names}
        edits |= self.edits({"surprise": "surprised"})
        return self.setting("surprised by foes who try knockouts", edits)

    def _room_to_shoot(self, name: str) -> Setting | None:
        """A missile is not judged in a fight that starts hand to hand."""
        weapon = self.gear.weapons.pieces[name]
        if weapon.use not in ("shot", "thrown") or self.scenario.distance > REACH:
            return None
        yards = _SHOOTING_YARDS if weapon.use == "shot" else _THROWING_YARDS
        return Setting(f"from {yards} yards", self.scenario.changed({"distance": yards}))

    def making_room(self, key: str, name: str, varied: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
        """What else must change for the character to take a piece of gear, with a few words on each."""
        given, weapons = self.given, self.gear.weapons.pieces
        changes: dict[str, Any] = {}
        notes = []
        held = {"weapon": given.weapon, "shield": given.shield} | varied | {key: name}
        weapon = weapons.get(match(str(held["weapon"]), weapons) or "")
        if weapon and weapon.hands > 1 and match(str(held["shield"]), self.gear.shields.pieces):
            changes["shield"] = "none"
            notes.append("shield dropped")
        if key != "weapon" and given.defense is not None and "defense" not in varied:
            changes |= {"defense": None, "natural_defense": given.defense - self._reader().major("agility")}
            notes.append(f"on top of defense {given.defense}")
        if key != "weapon" or not weapon:
            return changes, notes
        if given.damage and "damage" not in varied:
            bonus = given.damage.bonus - self._reader().strength_on_damage("shot" if given.range else "close")
            changes |= {"damage": None, "range": None, "damage_bonus": given.damage_bonus + bonus}
            notes += [f"{self.name}'s {given.damage.bonus:+} to damage is kept"] * bool(given.damage.bonus)
        if weapon.use == "close" or (weapon.use == "either" and not given.shots):
            changes |= {unused: None for unused in ("sidearm", "shots") if getattr(given, unused)}
        return changes, notes

    def abilities(self) -> Iterator[Option]:
        """Each ability raised to the next score that changes a number of the fight, at the price of all its points."""
        now = self._fighting_numbers(self._sheet())
        for ability in tables.ABILITIES:
            score = getattr(self.given, ability) or (self._sheet().endurance if ability == "endurance" else 10)
            higher = range(score + 1, min(max(score + 1, 20), forms.MOST_SCORE) + 1)
            new = next((new for new in higher if self._fighting_numbers(self._sheet(**{ability: new})) != now), None)
            if new is None:
                yield Option(ability.title(), not_applicable="changes none of its numbers in this fight")
                continue
            cost = sum(tables.mojo_to_raise(ability, old, self.given.archetype) for old in range(score, new))
            yield Option(ability.title(), self.edits({ability: new}), note=f"{score} to {new}", cost=cost)

    def _fighting_numbers(self, sheet: Sheet) -> Sheet:
        """The sheet without what only some other fight would use, and without Endurance, which only wards off death."""
        cast = self.scenario.characters.values()
        tricks = any(c.surprise != "none" or c.covering or not c.drawn or c.sidearm or c.tactics.maneuver for c in cast)
        used = ("fortitude", "evasion", "willpower", "perception") if tricks else ("fortitude",)
        return replace(sheet, reactions={name: sheet.reactions[name] for name in used}, endurance=0, agility_defense=0)

    def advancement(self) -> Iterator[Option]:
        given, sheet = self.given, self._sheet()
        if sheet.kind and given.level < 30:
            yield Option("+1 level", self.edits({"level": given.level + 1}))
        defense = "natural_defense" if given.defense is None else "defense"
        gains = {
            "+1 attack": {"attack_bonus": given.attack_bonus + 1},
            "+1 defense": {defense: getattr(given, defense) + 1},
            "+1 damage": {"damage_bonus": given.damage_bonus + 1},
            "+1 survival": {"survival": str(sheet.survival.plus(1))},
            "+1 verve": {"verve": sheet.verve + 1},
            "+1 Fortitude": {"fortitude": sheet.reactions["fortitude"] + 1},
        }
        yield from (Option(name, self.edits(changes)) for name, changes in gains.items())

    def situations(self) -> Iterator[Option]:
        for name, changes in _SITUATIONS.items():
            yield Option(name, self.edits(changes), without=self.edits(dict.fromkeys(changes)))

    def strategies(self) -> Iterator[Option]:
        sheet = self._sheet()
        variants: dict[str, Any] = {each: {"maneuver": each} for each in ("called shot", "knockout", "immobilize")}
        if len(self.scenario.members) > 2:
            variants |= {f"target {target}": {"target": target} for target in TARGETS}
        for gain, price in (("damage", 1), ("defense", 1), ("extra_attacks", tables.EXTRA_ATTACK_POINTS)):
            if amount := min(sheet.spendable // price, 5):
                variants[f"combat points on {gain.replace('_', ' ')}"] = {"combat_points": {gain: amount}}
        if sheet.mojo:
            bids = ("bid_death", "bid_attack", "bid_unconsciousness") if sheet.warrior else ("bid_death",)
            variants["keep all mojo"] = dict.fromkeys(bids, 0) | {"rouse": "no"}
            variants["bid all mojo"] = dict.fromkeys(bids, MOST_MOJO)
        if not sheet.drawn or sheet.sidearm:
            variants |= {"always quickdraw": {"quickdraw": "yes"}, "never quickdraw": {"quickdraw": "no"}}
        yield from (Option(preset, self.edits({"tactics": preset})) for preset in PRESETS)
        for name, changes in variants.items():
            yield Option(name, self.edits({"tactics": {"based_on": "sensible", **changes}}))

    def rulings(self) -> Iterator[Option]:
        return rule_options(forms.RULES, self.rules, last=("roll_at_zero_survival", "level_on_death_roll"))
