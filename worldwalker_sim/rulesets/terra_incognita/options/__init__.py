"""The options that `compare`, `sweep` and `tune` try in Terra Incognita."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from worldwalker_sim.engine.batch import Count
from worldwalker_sim.engine.game import SPENT, USED
from worldwalker_sim.engine.play import play
from worldwalker_sim.rulesets.contract.options import (
    Edits,
    Firing,
    Kind,
    Option,
    Panel,
    Scale,
    Setting,
    changed_in_place,
)
from worldwalker_sim.rulesets.terra_incognita.model import ladder
from worldwalker_sim.rulesets.terra_incognita.model.gear import MODES, SHIELDS, Weapon
from worldwalker_sim.rulesets.terra_incognita.model.sheet import Fighter
from worldwalker_sim.rulesets.terra_incognita.model.tactics import TARGETING
from worldwalker_sim.rulesets.terra_incognita.reading.battle import read_fighters
from worldwalker_sim.rulesets.terra_incognita.reading.forms import FURTHEST, GIFTS, VehicleForm
from worldwalker_sim.rulesets.terra_incognita.reading.gear import Gear, gear_of
from worldwalker_sim.rulesets.terra_incognita.reading.house_rules import RULES
from worldwalker_sim.rulesets.terra_incognita.summary import spoken
from worldwalker_sim.scenario.names import find

if TYPE_CHECKING:
    from worldwalker_sim.scenario.model import Scenario

_SKILLS = ("melee", "ranged", "throwing", "dodge")
_ATTRIBUTES = ("strength", "vigor", "dexterity", "perception", "reasoning", "resolve")
_GIFT_COST = 6
_TACTICS: Mapping[str, Sequence[str]] = {
    "target": TARGETING,
    "fire": ("best", *(mode.name for mode in MODES)),
    "aim": ("best", "0", "1", "7"),
    "called": ("best", "never", "torso", "head", "neck", "eye"),
    "payoff": ("best", "ignore armor", "raise wound"),
    "take_zero": ("best", "never", "always"),
    "spend": ("all", "never", "plus four", "sure hit", "criticals", "dodges", "wounds"),
}


class TerraOptions:
    step = "one level of attack skill"
    kinds: Mapping[str, Kind] = {
        "weapons": Kind(unseen=["A fight does not show what a weapon costs, weighs or takes to hide."]),
        "armor": Kind(unseen=["Encumbrance also hinders climbing, running and the like, which a fight does not show."]),
        "shields": Kind(),
        "abilities": Kind(currency="Fudge Point", unseen=["A Gift costs 6 Fudge Points or more, as the GM decides."]),
        "strategies": Kind(),
        "advancement": Kind(
            combines=True,
            currency="Fudge Point",
            unseen=["A raised trait lasts, and helps outside fights. A Fudge Point spent in a fight is gone."],
        ),
        "rules": Kind(),
    }
    panel = Panel(
        characters={
            "Adventurer": {
                "melee": "Good",
                "ranged": "Good",
                "throwing": "Good",
                "weapon": "Saber",
                "armor": "Leather",
            },
            "Brute": {"melee": "Good", "strength": "Good", "vigor": "Good", "weapon": "Club"},
            "Fencer": {"melee": "Great", "strength": "Mediocre", "vigor": "Mediocre", "weapon": "Knife"},
            "Sentry": {"weapon": "Spear", "armor": ["Flak Vest", "Steel Helmet"]},
            "Giant": {"scale": 2, "weapon": "Club", "shield": "small"},
        },
        subject="Adventurer",
        opponents=("Brute", "Fencer", "Sentry", "Giant", "Thug x2"),
    )

    def of_kind(self, kind: str, scenario: Scenario, character: str, only: Sequence[str] = ()) -> Sequence[Option]:
        subject = _Subject(scenario, character)
        offered = {option.name: option for option in getattr(subject, kind)()}
        aliases = getattr(subject.gear, kind).aliases if kind in ("weapons", "armor") else None
        return [offered[find(name, offered, f"option among the {kind}", aliases)] for name in only or offered]

    def stepped(self, scenario: Scenario, character: str, steps: int) -> Edits | None:
        skill = _skill(read_fighters(scenario, [character])[character].weapon)
        level = getattr(scenario.characters[character], skill) + steps
        return {f"characters.{character}.{skill}": ladder.word(level)} if abs(level) <= FURTHEST else None

    def scale(self, scenario: Scenario, path: Sequence[str]) -> Scale | None:
        if path[0] == "rules" and RULES.readings(path[-1]) and path[-1] != "pace":
            return Scale([spoken(value) for value in RULES.readings(path[-1])])
        if path[0] != "characters" or not path[2:]:
            return None
        key, *inner = (part for part in path[2:] if part != "based_on")
        if key in (*_SKILLS, *_ATTRIBUTES) or (key == "vehicle" and inner in (["quality"], ["size"])):
            return Scale(list(ladder.LEVELS), ordered=True)
        if key == "tactics":
            return Scale(_TACTICS[inner[0]]) if inner and inner[0] in _TACTICS else None if inner else Scale(_PRESETS)
        if inner or key not in ("weapon", "backup", "armor", "shield"):
            return None
        gear = gear_of(scenario)
        weapons = [name for name, weapon in gear.weapons.pieces.items() if key == "weapon" or not weapon.range]
        return Scale({"armor": ["none", *gear.armor.pieces], "shield": list(SHIELDS)}.get(key, weapons))

    def made_legal(self, scenario: Scenario, edits: Edits) -> tuple[Edits, str]:
        """Another gun starts full, since it may hold less than the scenario says is loaded."""
        loaded = [f"characters.{name}" for name, sheet in scenario.characters.items() if sheet.start.loaded is not None]
        refilled = {f"{who}.start.loaded": None for who in loaded if f"{who}.weapon" in edits}
        return {**refilled, **edits}, "starts fully loaded" if refilled.keys() - edits.keys() else ""


_PRESETS = ("sensible", "plain")


def _skill(weapon: Weapon) -> str:
    return "throwing" if weapon.thrown else "ranged" if weapon.range else "melee"


def _watch(character: str, count: Count, scenario: Scenario, fights: int) -> Firing | None:
    """A missile can go unused, as when its blast is wider than its range."""
    times = play(scenario.game(), 0, 0, fights).counts.get(count, [0] * len(scenario.members))
    is_used = any(own for own, member in zip(times, scenario.members, strict=True) if member.character == character)
    return Firing() if is_used else None


@dataclass
class _Subject:
    """The character whose options these are. Each kind is a method."""

    scenario: Scenario
    name: str

    @cached_property
    def fighter(self) -> Fighter:
        return read_fighters(self.scenario, [self.name])[self.name]

    @cached_property
    def gear(self) -> Gear:
        return gear_of(self.scenario)

    def edits(self, **values: Any) -> dict[str, Any]:
        return {f"characters.{self.name}.{key}": value for key, value in values.items()}

    def weapons(self) -> Iterator[Option]:
        settings: dict[tuple[str, int], Setting | None] = {}
        for name, weapon in self.gear.weapons.pieces.items():
            if self.fighter.sheet.vehicle and not weapon.range:
                yield Option(name, not_applicable="a vehicle cannot fight hand to hand")
                continue
            if (needs := (_skill(weapon), weapon.radius)) not in settings:
                settings[needs] = self._setting_for(*needs)
            edits, note = TerraOptions().made_legal(self.scenario, self.edits(weapon=name))
            spends = (USED, name) if weapon.thrown else (SPENT, "ammunition")
            watch = partial(_watch, self.name, spends) if weapon.range else None
            yield Option(name, edits, setting=settings[needs], note=note, watch=watch)

    def _setting_for(self, skill: str, radius: int) -> Setting | None:
        """A weapon is not judged in untrained hands, nor a grenade from inside its own blast."""
        sheet, words = self.scenario.characters[self.name], []
        edits: dict[str, Any] = {}
        if skill != "melee" and skill not in sheet.model_fields_set:
            level = ladder.word(getattr(sheet, _skill(self.fighter.weapon)))
            edits |= self.edits(**{skill: level})
            words.append(f"with {level} {skill.capitalize()}")
        if self.scenario.distance <= radius:
            edits["distance"] = 2 * radius
            words.append(f"from {2 * radius} m")
        return Setting(", ".join(words), changed_in_place(self.scenario, edits)) if edits else None

    def _against_gas(self, gas: Weapon) -> Setting | None:
        """A mask is tried against foes who have what it stops."""
        side = next(member.side for member in self.scenario.members if member.character == self.name)
        foes = read_fighters(
            self.scenario, (member.character for member in self.scenario.members if member.side != side)
        )
        if any(foe.weapon.gas for foe in foes.values()) or gas.name not in self.gear.weapons.pieces:
            return None
        scenario = self.scenario
        for name in foes:
            foe = _Subject(scenario, name)
            ready = foe._setting_for(_skill(gas), gas.radius)
            edits, _ = TerraOptions().made_legal(scenario, foe.edits(weapon=gas.name))
            scenario = changed_in_place(ready.scenario if ready else scenario, edits)
        return Setting(f"against {gas.name}", scenario)

    def armor(self) -> Iterator[Option]:
        pieces = self.gear.armor.pieces
        carried = read_fighters(self.scenario, (member.character for member in self.scenario.members)).values()
        weapons = [*self.gear.weapons.pieces.values(), *(fighter.weapon for fighter in carried)]
        gas = next((weapon for weapon in weapons if weapon.gas), None)
        yield Option("none", self.edits(armor=[]))
        for name, piece in pieces.items():
            useless = "it stops only gas, and no weapon here is one" if piece.gas_only and not gas else ""
            setting = self._against_gas(gas) if piece.gas_only and gas else None
            yield Option(name, self.edits(armor=[name]), setting=setting, not_applicable=useless)
        for name, piece in pieces.items():
            for extra in pieces.values():
                if extra.stacks and not piece.stacks and not piece.gas_only:
                    yield Option(f"{name} + {extra.name}", self.edits(armor=[name, extra.name]))

    def shields(self) -> Iterator[Option]:
        useless = "a vehicle cannot use one" if self.fighter.sheet.vehicle else ""
        return (Option(name, self.edits(shield=name), not_applicable=useless) for name in SHIELDS)

    def _taking_turns(self) -> Setting | None:
        if RULES.read(self.scenario.settings.rules).melee_pacing == "alternating":
            return None
        return Setting("with alternating turns", self.scenario.changed({"rules.melee_pacing": "alternating"}))

    def abilities(self) -> Iterator[Option]:
        for gift in GIFTS:
            if gift != "Combat Reflexes":
                yield Option(gift, not_applicable="the rules give it no numbers", cost=_GIFT_COST)
                continue
            others = [own for own in self.fighter.sheet.gifts if own != gift]
            given, taken = self.edits(gifts=[*others, gift]), self.edits(gifts=others)
            yield Option(gift, given, taken, self._taking_turns(), cost=_GIFT_COST)

    def strategies(self) -> Iterator[Option]:
        """The presets, then each one choice forced on the character's own tactics."""
        fighter = self.fighter
        yield from (Option(preset, self.edits(tactics=preset)) for preset in _PRESETS)
        modes = fighter.gun.modes(RULES.read(self.scenario.settings.rules).selective_fire) if fighter.gun else ()
        side = next(member.side for member in self.scenario.members if member.character == self.name)
        offered = {
            "target": TARGETING if sum(member.side != side for member in self.scenario.members) > 1 else (),
            "fire": [mode.name for mode in modes] if modes[1:] else (),
            "aim": _TACTICS["aim"][1:] if fighter.gun else (),
            "called": () if fighter.tactics.spare else _TACTICS["called"][1:],
            "take_zero": _TACTICS["take_zero"][1:] if RULES.read(self.scenario.settings.rules).taking_zero else (),
            "spend": _TACTICS["spend"][1:] if fighter.fudge_points else (),
        }
        for key, values in offered.items():
            for value in values:
                yield Option(f"{key.replace('_', ' ')}: {value}", self.edits(**{f"tactics.{key}": value}))

    def advancement(self) -> Iterator[Option]:
        """One level of each trait that a fight can use, at its price in Fudge Points."""
        fighter, sheet = self.fighter, self.scenario.characters[self.name]
        if sheet.vehicle:
            yield self._raised("quality", sheet.vehicle, "vehicle.")
        unused = {"ranged": not fighter.gun, "throwing": not fighter.missile}
        for trait in ("ranged", "throwing") if sheet.vehicle else (*_SKILLS, *_ATTRIBUTES[:3]):
            if unused.get(trait):
                yield Option(trait.capitalize(), not_applicable=f"{self.name} has no weapon that uses it")
            else:
                yield self._raised(trait, sheet)
        if (points := fighter.fudge_points + 1) <= 20:
            edits = self.edits(**{"fudge_points": points, "start.fudge_points": None})
            thrifty = "" if fighter.tactics.spend else f"{self.name}'s tactics never spend one"
            yield Option("Fudge Point", edits, note="kept, to spend in this fight", not_applicable=thrifty, cost=1)

    def _raised(self, trait: str, holder: object, inside: str = "") -> Option:
        level = getattr(holder, trait)
        if level not in ladder.RAISING_COSTS:
            return Option(
                trait.capitalize(), not_applicable=f"the rules give no price for raising {ladder.word(level)}"
            )
        cost = ladder.RAISING_COSTS[level] * (
            1 if trait in _SKILLS else RULES.read(self.scenario.settings.rules).attribute_cost
        )
        return Option(
            trait.capitalize(),
            self.edits(**{inside + trait: ladder.word(level + 1)}),
            setting=self._taking_turns() if trait in ("dodge", "dexterity") else None,
            note=f"{ladder.word(level)} to {ladder.word(level + 1)}",
            cost=None if isinstance(holder, VehicleForm) else cost,
        )

    def rules(self) -> Iterator[Option]:
        current = RULES.read(self.scenario.settings.rules)
        for name in sorted(
            RULES.rules, key=lambda name: {"fudge_dice": 1, "criticals": 2, "wound_penalties": 3}.get(name, 0)
        ):
            for value in RULES.readings(name):
                if value != getattr(current, name):
                    yield Option(f"{name}: {spoken(value)}", {f"rules.{name}": value})
