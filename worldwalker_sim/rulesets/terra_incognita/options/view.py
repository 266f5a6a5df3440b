"""One character's options: a method for each kind."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from worldwalker_sim.engine.batch import Count
from worldwalker_sim.engine.game import SPENT, USED
from worldwalker_sim.engine.play import play
from worldwalker_sim.rulesets.common.options import CharacterView, rule_options
from worldwalker_sim.rulesets.contract.options import Edits, Firing, Option, Setting, changed_in_place
from worldwalker_sim.scenario.model import Scenario
from ..model import ladder
from ..model.gear import MODES, SHIELDS, Weapon
from ..model.sheet import Sheet
from ..model.tactics import POINT_USES, PRESETS, TARGETING
from ..reading.battle import read_fighters
from ..reading.forms import GIFTS, CharacterForm, VehicleForm
from ..reading.gear import gear_of
from ..reading.house_rules import RULES

SKILLS = ("melee", "ranged", "throwing", "dodge")
ATTRIBUTES = ("strength", "vigor", "dexterity", "perception", "reasoning", "resolve")
_GIFT_COST = 6
TACTICS: Mapping[str, Sequence[str]] = {
    "target": TARGETING,
    "fire": ("best", *(mode.name for mode in MODES)),
    "aim": ("best", "0", "1", "7"),
    "called": ("best", "never", "torso", "head", "neck", "eye"),
    "payoff": ("best", "ignore armor", "raise wound"),
    "take_zero": ("best", "never", "always"),
    "spend": ("all", "never", *POINT_USES),
}


def skill_for(weapon: Weapon) -> str:
    return "throwing" if weapon.thrown else "ranged" if weapon.range else "melee"


def _watch(character: str, count: Count, scenario: Scenario, fights: int) -> Firing | None:
    """A missile can go unused, as when its blast is wider than its range."""
    times = play(scenario.game(), 0, 0, fights).counts.get(count, [0] * len(scenario.members))
    is_used = any(own for own, member in zip(times, scenario.members, strict=True) if member.character == character)
    return Firing() if is_used else None


def with_full_guns(scenario: Scenario, edits: Edits) -> tuple[Edits, str]:
    """Another gun starts full, since it may hold less than the scenario says is loaded."""
    paths = {each for path in edits for each in scenario.for_each(scenario.path(path))}
    loaded = [("characters", name) for name, sheet in scenario.characters.items() if sheet.start.loaded is not None]
    refilled = {(*who, "start", "loaded") for who in loaded if (*who, "weapon") in paths} - paths
    return {**dict.fromkeys(refilled), **edits}, "starts fully loaded" if refilled else ""


class View(CharacterView):
    def __init__(self, scenario: Scenario, name: str) -> None:
        super().__init__(scenario, name)
        self.form: CharacterForm = scenario.characters[name]
        self.gear, self.rules = gear_of(scenario), RULES.read(scenario.settings.rules)

    @cached_property
    def fighter(self) -> Sheet:
        return read_fighters(self.scenario, [self.name])[self.name]

    def _holding(self, weapon: str) -> tuple[Edits, str]:
        return with_full_guns(self.scenario, self.edits({"weapon": weapon}))

    def weapons(self) -> Iterator[Option]:
        settings: dict[tuple[str, int], Setting | None] = {}
        for name, weapon in self.gear.weapons.pieces.items():
            if self.fighter.vehicle and not weapon.range:
                yield Option(name, not_applicable="a vehicle cannot fight hand to hand")
                continue
            if (needs := (skill_for(weapon), weapon.radius)) not in settings:
                settings[needs] = self._setting_for(*needs)
            edits, note = self._holding(name)
            spends = (USED, name) if weapon.thrown else (SPENT, "ammunition")
            watch = partial(_watch, self.name, spends) if weapon.range else None
            yield Option(name, edits, setting=settings[needs], note=note, watch=watch)

    def _setting_for(self, skill: str, radius: int) -> Setting | None:
        """A weapon is not judged in untrained hands, nor a grenade from inside its own blast."""
        sheet, words = self.form, []
        edits: dict[Any, Any] = {}
        if skill != "melee" and skill not in sheet.model_fields_set:
            level = ladder.word(getattr(sheet, skill_for(self.fighter.weapon)))
            edits |= self.edits({skill: level})
            words.append(f"with {level} {skill.capitalize()}")
        if self.scenario.distance <= radius:
            edits["distance"] = 2 * radius
            words.append(f"from {2 * radius} m")
        return self.setting(", ".join(words), edits) if edits else None

    def _against_gas(self, gas: Weapon) -> Setting | None:
        """A mask is tried against foes who have what it stops."""
        foes = read_fighters(self.scenario, self.foe_names)
        if any(foe.weapon.gas for foe in foes.values()) or gas.name not in self.gear.weapons.pieces:
            return None
        scenario = self.scenario
        for name in foes:
            foe = View(scenario, name)
            ready = foe._setting_for(skill_for(gas), gas.radius)
            edits, _ = foe._holding(gas.name)
            scenario = changed_in_place(ready.scenario if ready else scenario, edits)
        return Setting(f"against {gas.name}", scenario)

    def armor(self) -> Iterator[Option]:
        pieces = self.gear.armor.pieces
        carried = read_fighters(self.scenario, (member.character for member in self.scenario.members)).values()
        weapons = [*self.gear.weapons.pieces.values(), *(fighter.weapon for fighter in carried)]
        gas = next((weapon for weapon in weapons if weapon.gas), None)
        yield Option("none", self.edits({"armor": []}))
        for name, piece in pieces.items():
            useless = "it stops only gas, and no weapon here is one" if piece.gas_only and not gas else ""
            setting = self._against_gas(gas) if piece.gas_only and gas else None
            yield Option(name, self.edits({"armor": [name]}), setting=setting, not_applicable=useless)
        for name, piece in pieces.items():
            for extra in pieces.values():
                if piece.takes(extra):
                    yield Option(f"{name} + {extra.name}", self.edits({"armor": [name, extra.name]}))

    def shields(self) -> Iterator[Option]:
        useless = "a vehicle cannot use one" if self.fighter.vehicle else ""
        return (Option(name, self.edits({"shield": name}), not_applicable=useless) for name in SHIELDS)

    def _taking_turns(self) -> Setting | None:
        if self.rules.melee_pacing == "alternating":
            return None
        return Setting("with alternating turns", self.scenario.changed({"rules.melee_pacing": "alternating"}))

    def abilities(self) -> Iterator[Option]:
        for gift in GIFTS:
            if gift != "Combat Reflexes":
                yield Option(gift, not_applicable="the rules give it no numbers", cost=_GIFT_COST)
                continue
            others = [own for own in self.fighter.gifts if own != gift]
            given, taken = self.edits({"gifts": [*others, gift]}), self.edits({"gifts": others})
            yield Option(gift, given, taken, self._taking_turns(), cost=_GIFT_COST)

    def strategies(self) -> Iterator[Option]:
        """The presets, then each one choice forced on the character's own tactics."""
        fighter = self.fighter
        yield from (Option(preset, self.edits({"tactics": preset})) for preset in PRESETS)
        modes = fighter.gun.modes(self.rules.selective_fire) if fighter.gun else ()
        offered = {
            "target": TARGETING if sum(member.side != self.side for member in self.scenario.members) > 1 else (),
            "fire": [mode.name for mode in modes] if modes[1:] else (),
            "aim": TACTICS["aim"][1:] if fighter.gun else (),
            "called": () if fighter.tactics.spare else TACTICS["called"][1:],
            "take_zero": TACTICS["take_zero"][1:] if self.rules.taking_zero else (),
            "spend": TACTICS["spend"][1:] if fighter.fudge_points else (),
        }
        for key, values in offered.items():
            for value in values:
                yield Option(f"{key.replace('_', ' ')}: {value}", self.edits({f"tactics.{key}": value}))

    def advancement(self) -> Iterator[Option]:
        """One level of each trait that a fight can use, at its price in Fudge Points."""
        fighter, sheet = self.fighter, self.form
        if sheet.vehicle:
            yield self._raised("quality", sheet.vehicle, "vehicle.")
        unused = {"ranged": not fighter.gun, "throwing": not fighter.missile}
        for trait in ("ranged", "throwing") if sheet.vehicle else (*SKILLS, *ATTRIBUTES[:3]):
            if unused.get(trait):
                yield Option(trait.capitalize(), not_applicable=f"{self.name} has no weapon that uses it")
            else:
                yield self._raised(trait, sheet)
        if (points := fighter.fudge_points + 1) <= 20:
            edits = self.edits({"fudge_points": points, "start.fudge_points": None})
            useless = "" if fighter.tactics.spend else f"{self.name}'s tactics never spend one"
            yield Option("Fudge Point", edits, note="kept, to spend in this fight", not_applicable=useless, cost=1)

    def _raised(self, trait: str, holder: object, inside: str = "") -> Option:
        level = getattr(holder, trait)
        if level not in ladder.RAISING_COSTS:
            unpriced = f"the rules give no price for raising {ladder.word(level)}"
            return Option(trait.capitalize(), not_applicable=unpriced)
        cost = ladder.RAISING_COSTS[level] * (1 if trait in SKILLS else self.rules.attribute_cost)
        return Option(
            trait.capitalize(),
            self.edits({inside + trait: ladder.word(level + 1)}),
            setting=self._taking_turns() if trait in ("dodge", "dexterity") else None,
            note=f"{ladder.word(level)} to {ladder.word(level + 1)}",
            cost=None if isinstance(holder, VehicleForm) else cost,
        )

    def rulings(self) -> Iterator[Option]:
        return rule_options(RULES, self.rules, last=("fudge_dice", "criticals", "wound_penalties"))
