"""What `compare`, `sweep` and `tune` need: each option as a few edits to a scenario."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from worldwalker_sim.rulesets.contract.options import Edits, Kind, Option, Panel, Scale, Setting, changed_in_place
from worldwalker_sim.rulesets.gods_and_monsters.model import tables
from worldwalker_sim.rulesets.gods_and_monsters.model.sheet import Sheet
from worldwalker_sim.rulesets.gods_and_monsters.model.tactics import MOST_MOJO, TARGETS
from worldwalker_sim.rulesets.gods_and_monsters.reading import forms
from worldwalker_sim.rulesets.gods_and_monsters.reading.forms import CharacterForm, as_written
from worldwalker_sim.rulesets.gods_and_monsters.reading.gear import read_gear
from worldwalker_sim.rulesets.gods_and_monsters.reading.sheets import SheetReader
from worldwalker_sim.rulesets.gods_and_monsters.rules.field import REACH
from worldwalker_sim.scenario.names import find, match

if TYPE_CHECKING:
    from worldwalker_sim.scenario.model import Scenario

KINDS = {"weapons": "weapon", "armor": "armor", "shields": "shield", "helmets": "helmet"}
_PRICE = "Price, weight and upkeep are not counted."
_BEYOND_FIGHTS = "Abilities also serve fields, skills and magic, which no fight here shows."
#: How far apart missiles are tried, so that a foe on foot needs a round or two to arrive.
_SHOOTING_YARDS, _THROWING_YARDS = 25, 15
_ONE_HANDED = "Long Sword"
_KINDS = {
    "weapons": Kind(unseen=[_PRICE]),
    "armor": Kind(unseen=[_PRICE]),
    "shields": Kind(unseen=[_PRICE]),
    "helmets": Kind(unseen=[_PRICE, "Every helmet also helps against a knockout, if the foe tries one."]),
    "abilities": Kind(currency="mojo", unseen=[_BEYOND_FIGHTS]),
    "advancement": Kind(unseen=["Only abilities are bought with mojo: compare abilities for the gain per mojo."]),
    "situations": Kind(),
    "strategies": Kind(unseen=["Mojo spent in a fight is not there to buy fields and abilities afterwards."]),
    "rules": Kind(),
}
_PANEL = Panel(
    {
        "Adventurer": {
            "archetype": "Warrior",
            "level": 3,
            **dict(zip(tables.ABILITIES, (14, 11, 14, 14, 11, 10), strict=True)),
            "weapon": "Long Sword",
            "armor": "Banded Leather",
            "mojo": 0,
        },
        "Veteran": {"based_on": "Sellsword", "level": 2, "armor": "Leather", "mojo": 0},
        "Ogre": {"creature": "fantastic", "level": 4, "size": "large", "natural_defense": 2, "damage": "d10"},
    },
    "Adventurer",
    ("Veteran", "Ogre", "Yeti", "Orc x2", "Goblin x5"),
)
_SITUATIONS: dict[str, dict[str, Any]] = {
    **{f"{cover} cover": {"cover": cover} for cover in tables.COVERS[1:]},
    **{f"high ground for {use}": {"high_ground": use} for use in forms.GROUNDS[1:]},
    "foe covered": {"covering": "yes"},
    "unseen": {"unseen": "yes"},
    "weapon not drawn": {"drawn": "no"},
    **{state: {"surprise": state} for state in ("asleep", "surprised", "unaware")},
}
_YES_NO = ("no", "yes")
_SCALES: dict[str, Scale] = {
    **dict.fromkeys(tables.ABILITIES, Scale(range(3, 21), True)),
    **dict.fromkeys(tables.REACTIONS, Scale(range(1, 21), True)),
    **dict.fromkeys(("covering", "immobilized", "defending", "unseen", "drawn", "knockout"), Scale(_YES_NO)),
    **dict.fromkeys(("quickdraw", "switch_weapons", "fire_into_melee", "finish_off", "rouse"), Scale(_YES_NO)),
    "archetype": Scale([*tables.ARCHETYPES]),
    "creature": Scale([*tables.CREATURES]),
    "size": Scale(tables.SIZES, True),
    "cover": Scale(tables.COVERS, True),
    "surprise": Scale(forms.SURPRISES),
    "high_ground": Scale(forms.GROUNDS),
    "tactics": Scale(forms.PRESETS),
    "target": Scale(TARGETS),
    "maneuver": Scale(forms.MANEUVERS),
}
_RULE_VALUES = {
    name: forms.RULES.readings(name) for name in ("injury_rolls", "death_threshold", "verve")
} | dict.fromkeys(("roll_at_zero_survival", "level_on_death_roll"), _YES_NO)


class GodsOptions:
    kinds = _KINDS
    panel = _PANEL
    step = "+1 to attack"

    def of_kind(self, kind: str, scenario: Scenario, character: str, only: Sequence[str] = ()) -> Sequence[Option]:
        bench = _Bench(scenario, character)
        found = {option.name: option for option in (bench.gear(kind) if kind in KINDS else getattr(bench, kind)())}
        return [found[find(name, found, "option")] for name in only] if only else list(found.values())

    def stepped(self, scenario: Scenario, character: str, steps: int) -> Edits | None:
        # A stat block's own figure moves, so that `tune` names the number to write in it.
        given = scenario.characters[character]
        key = "attack_bonus" if given.attack is None else "attack"
        bonus = getattr(given, key) + steps
        return {f"characters.{character}.{key}": bonus} if -20 <= bonus <= forms.MOST_BONUS else None

    def scale(self, scenario: Scenario, path: Sequence[str]) -> Scale | None:
        if path[0] == "rules":
            return Scale(_RULE_VALUES[path[-1]]) if path[-1] in _RULE_VALUES else None
        if path[0] != "characters" or tuple(path[-2:]) == ("combat_points", "quickdraw"):
            return None
        kinds: Any = {t.key: t.pieces for t in read_gear(scenario, scenario.problems())}
        if path[-1] == "sidearm":
            return Scale(["none", *(name for name, w in kinds["weapons"].items() if w.use in ("close", "either"))])
        for kind, key in KINDS.items():
            if path[-1] == key:
                return Scale([*(["none"] * (kind != "weapons")), *kinds[kind]])
        return _SCALES.get(path[-1])

    def made_legal(self, scenario: Scenario, edits: Edits) -> tuple[Edits, str]:
        fitted, notes = dict(edits), []
        paths = {scenario.path(path): value for path, value in edits.items()}
        for path, value in paths.items():
            if len(path) == 3 and path[0] == "characters" and path[2] in KINDS.values():
                bench = _Bench(scenario, str(path[1]))
                varied = {str(other[2]): new for other, new in paths.items() if other[:2] == path[:2] and other[2:]}
                changes, note = bench.making_room(str(path[2]), str(value), varied)
                for key in varied.keys() & changes.keys():
                    fitted = {old: new for old, new in fitted.items() if scenario.path(old) != (*path[:2], key)}
                fitted |= bench.edits(changes)
                notes += note
        return fitted, "; ".join(dict.fromkeys(notes))


class _Bench:
    """The options of one character. Each method but `gear` is named for a kind."""

    def __init__(self, scenario: Scenario, name: str) -> None:
        self.scenario, self.name = scenario, name
        self.given: CharacterForm = scenario.characters[name]
        self.armory = read_gear(scenario, scenario.problems())

    def edits(self, changes: dict[str, Any]) -> dict[str, Any]:
        return {f"characters.{self.name}.{key}": value for key, value in changes.items()}

    def _builder(self, **changes: Any) -> SheetReader:
        return SheetReader(self.name, self.given.model_copy(update=changes), self.armory, self.scenario.problems())

    def _sheet(self, **changes: Any) -> Sheet:
        return self._builder(**changes).sheet(forms.RULES.read(self.scenario.settings.rules))

    def gear(self, kind: str) -> Iterator[Option]:
        key = KINDS[kind]
        for name in [*(["None"] * (kind != "weapons")), *self.armory._asdict()[kind].pieces]:
            changes, notes = self.making_room(key, name, {})
            setting = self._room_to_shoot(name) if kind == "weapons" else None
            if "shield" in changes and key == "shield":
                setting = self._one_handed()
                changes, notes = _Bench(setting.scenario, self.name).making_room(key, name, {})
            elif (
                kind == "helmets"
                and name in self.armory._asdict()[kind].pieces
                and not self.armory._asdict()[kind].pieces[name].defense
            ):
                setting = self._against_knockouts()
            yield Option(name, self.edits({key: name} | changes), setting=setting, note="; ".join(notes))

    def _one_handed(self) -> Setting:
        """A shield is not judged beside a weapon that leaves no hand for it."""
        name = next(
            name
            for name in (_ONE_HANDED, *self.armory._asdict()["weapons"].pieces)
            if self.armory.weapons.named(name).hands == 1
        )
        edits = self.edits({"weapon": name} | self.making_room("weapon", name, {})[0])
        return Setting(f"with a {name}", changed_in_place(self.scenario, edits))

    def _against_knockouts(self) -> Setting:
        """A helmet with no defense does nothing else, and a knockout needs a target who is caught off guard."""
        side = next(member.side for member in self.scenario.members if member.character == self.name)
        foes = dict.fromkeys(member.character for member in self.scenario.members if member.side != side)
        edits: dict[Any, Any] = {("characters", foe, "tactics", "maneuver"): "knockout" for foe in foes}
        edits |= self.edits({"surprise": "surprised"})
        return Setting("surprised by foes who try knockouts", changed_in_place(self.scenario, edits))

    def _room_to_shoot(self, name: str) -> Setting | None:
        """A missile is not judged in a fight that starts hand to hand."""
        weapon = self.armory._asdict()["weapons"].pieces[name]
        if weapon.use not in ("shot", "thrown") or self.scenario.distance > REACH:
            return None
        yards = _SHOOTING_YARDS if weapon.use == "shot" else _THROWING_YARDS
        return Setting(f"from {yards} yards", self.scenario.changed({"distance": yards}))

    def making_room(self, key: str, name: str, varied: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
        """What else must change for the character to take a piece of gear, with a few words on each."""
        given, weapons = self.given, self.armory._asdict()["weapons"].pieces
        changes: dict[str, Any] = {}
        notes = []
        held = {"weapon": given.weapon, "shield": given.shield} | varied | {key: name}
        weapon = weapons.get(match(str(held["weapon"]), weapons) or "")
        if weapon and weapon.hands > 1 and match(str(held["shield"]), self.armory._asdict()["shields"].pieces):
            changes["shield"] = "none"
            notes.append("shield dropped")
        if key != "weapon" and given.defense is not None and "defense" not in varied:
            changes |= {"defense": None, "natural_defense": given.defense - self._builder().major("agility")}
            notes.append(f"on top of defense {given.defense}")
        if key != "weapon" or not weapon:
            return changes, notes
        if given.damage and "damage" not in varied:
            bonus = given.damage.bonus - self._builder().strength_on_damage("shot" if given.range else "close")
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
        variants: dict[str, dict[str, Any]] = {
            maneuver: {"maneuver": maneuver} for maneuver in ("called shot", "knockout", "immobilize")
        }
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
        yield from (Option(preset, self.edits({"tactics": preset})) for preset in forms.PRESETS)
        for name, changes in variants.items():
            yield Option(name, self.edits({"tactics": {"based_on": "sensible", **changes}}))

    def rules(self) -> Iterator[Option]:
        for rule, values in _RULE_VALUES.items():
            now = as_written(getattr(forms.RULES.read(self.scenario.settings.rules), rule))
            yield from (Option(f"{rule}: {value}", {f"rules.{rule}": value}) for value in values if value != now)
