"""From a character's form to its `Sheet`: looking up names, and refusing what does not go together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, fold, match, quoted
from worldwalker_sim.scenario.scalars import as_one_item, read_whole, split_list
from ..abilities import prerequisites
from ..model.effects import DAMAGE
from ..model.gear import Weapon
from ..model.hook_points import MADE
from ..model.ladder import BASIC_TRAITS, SCRATCH, WOUNDS, level_word
from ..model.sheet import Sheet, Start
from ..model.tactics import ACTIONS, ANY_WEAPON, TARGETING, Buy, Step, Tactics
from ..rules.tracks import pip_levels
from .character import CharacterForm
from .gear import with_quick_load
from .gear_forms import WeaponForm
from .harms import HARM_WORDS, kinds_of_harm
from .library import POWERS, Library
from .tactics import read_strategy
from .words import Rated, read_level

if TYPE_CHECKING:
    from ..model.abilities import Ability

MOST_WEAPONS = 6
SANCTIFIED = "Sanctified Weapon"
TRAITS = (*BASIC_TRAITS, "magic", "stealth")
_KIND_WORDS = {"Ax": "Axe", "Dagger": "Knife", "Daggers": "Knife", "Knives": "Knife"}
_TARGET_WORDS = {"closest": "nearest", "focus": "focus fire", "weakest": "most wounded"}


class SheetReader:
    """Reads one character. After a mistake, which goes to the library's `problems`, it carries on without that part."""

    def __init__(self, name: str, scenario: Scenario, library: Library) -> None:
        self.name, self.scenario, self.library = name, scenario, library
        self.form: CharacterForm = scenario.characters[name]
        self.abilities: list[Ability] = []

    def sheet(self) -> Sheet:
        form, gear = self.form, self.library.gear
        traits, skills = self._traits()
        self._take_abilities()
        weapons = self._weapons()
        foci = self._foci(skills)
        if "staff" in foci and not any("Staff" in (weapon.name, *weapon.kinds) for weapon in weapons):
            weapons.append(gear.weapons.named("Staff"))
        armor = shield = None
        with self._at("armor"):
            armor = gear.armor.worn(form.armor)
        with self._at("shield"):
            shield = gear.shields.worn(form.shield)
            if shield and weapons[0].two_handed:
                cure = "Remove the shield, or choose a one-handed weapon."
                raise Refusal(f"{weapons[0].name} takes two hands, so {self.name} cannot also use a shield. {cure}")
        with self._at("cover"):
            self._check_cover()
        start = self._start()
        sheet = Sheet(
            name=self.name,
            traits={trait: rated.level for trait, rated in traits.items()},
            nudges={trait.lower(): rated.nudge for trait, rated in (traits | skills).items() if rated.nudge},
            specific_experience=self._specific_experience([*TRAITS, *traits, *skills]),
            weapon_skills={kind: rated.level for kind, rated in skills.items()},
            durability=form.durability,
            endurance=form.endurance,
            sanity=form.sanity,
            weapons=tuple(weapons),
            armor=armor,
            shield=shield,
            foci=foci,
            # One that says how often it can be used comes back when that allows. Any other that is used is gone.
            abilities=tuple(each for each in self.abilities if each.label not in start.used or each.has_a_limit),
            kinds=tuple(kind.casefold() for kind in (*form.species, *form.tags)),
            scale=form.scale,
            natural_ddf=form.ddf,
            cover=form.cover,
            cover_concealment=form.cover_concealment,
            concealment=form.concealment,
            start=start,
            tactics=self._tactics(weapons),
        )
        return self._without_the_unusable(sheet)

    def _without_the_unusable(self, sheet: Sheet) -> Sheet:
        """Losing one ability may cost another its prerequisite."""
        for ability in sheet.abilities:
            if reason := prerequisites.lacking(sheet, ability):
                self.scenario.warn(f"{self.name} cannot use {ability.label} {reason}.")
                usable = tuple(each for each in sheet.abilities if each is not ability)
                return self._without_the_unusable(replace(sheet, abilities=usable, unusable=(*sheet.unusable, ability)))
        return sheet

    def _at(self, *path: str | int) -> AbstractContextManager[None]:
        return self.library.problems.at("characters", self.name, *path)

    def _traits(self) -> tuple[dict[str, Rated], dict[str, Rated]]:
        """The stated traits, and the attack traits that go with a kind of weapon."""
        stated = {trait: getattr(self.form, trait) for trait in TRAITS if trait in self.form.model_fields_set}
        traits = {trait: value if isinstance(value, Rated) else Rated(value) for trait, value in stated.items()}
        skills: dict[str, Rated] = {}
        for key in ("support", "attacks"):
            for name, rated in getattr(self.form, key).items():
                with self._at(key, name):
                    if (trait := CharacterForm.key_for(name)) in TRAITS:
                        # A key of its own wins, so that `--set Thief.stealth=Poor` does what it says.
                        traits.setdefault(str(trait), rated)
                    elif key == "support":
                        traits[name.casefold()] = rated
                    else:
                        skills[self._weapon_kind(name)] = rated
        return traits, skills

    def _weapon_kind(self, name: str) -> str:
        table = self.library.gear.weapons
        carried = [*self.form.weapon, *self.form.spare_weapons, *filter(None, [self.form.natural_weapon])]
        kinds = [kind for weapon in table.pieces.values() for kind in weapon.kinds]
        kinds += [*table.pieces, SANCTIFIED, *(kind for own in carried for kind in (own.name, *own.kind) if kind)]
        others = {f"{kind}{ending}": kind for kind in kinds for ending in ("s", " attack")}
        others = _KIND_WORDS | table.aliases | others
        return find(name, dict.fromkeys(kinds), "kind of weapon", others)

    def _specific_experience(self, traits: list[str]) -> dict[str, int]:
        points = {}
        for name, count in self.form.specific_experience.items():
            with self._at("specific_experience", name):
                points[find(name, traits, "trait", CharacterForm.aliases).lower()] = count
        return points

    def _take_abilities(self) -> None:
        uses = {}
        for name, condition in self.form.tactics.use.items():
            with self._at("tactics", "use", name):
                uses[self.library.catalogue.find(name).name] = condition, name
        for kind in POWERS:
            for position, text in enumerate(getattr(self.form, kind)):
                with self._at(kind, position):
                    ability = self._chosen(self.library.catalogue.take(None, text))
                    if any(fold(ability.label) == fold(other.label) for other in self.abilities):
                        raise Refusal(f"{self.name} has {quoted(ability.label)} twice. Keep one.")
                    if ability.entry.name in uses:
                        condition, name = uses[ability.entry.name]
                        with self._at("tactics", "use", name):
                            ability = self.library.catalogue.take(None, ability.label, use=condition)
                    self.abilities.append(ability)
        for name in uses:
            self._has(name)

    def _chosen(self, ability: Ability) -> Ability:
        """With what is in its brackets spelled properly, as a misspelling would silently never apply."""
        kind = ability.choice and ability.entry.form.choice
        if kind == "harm":
            return ability.entry.take(
                find(ability.choice, kinds_of_harm(self.scenario, self.library), "kind of harm", HARM_WORDS)
            )
        if kind in ("level", "number"):
            chosen = (
                level_word(read_level(ability.choice)) if kind == "level" else str(read_whole(ability.choice, 1, 10))
            )
            return ability.entry.take(chosen)
        if kind != "weapon":
            return ability
        magic = [name for name, item in self.library.catalogue.entries("items").items() if item.written.get("weapon")]
        return ability.entry.take(match(ability.choice, magic) or self._weapon_kind(ability.choice))

    def _has(self, ability: str) -> bool:
        """Tactics may name an ability that is missing, as they must when `compare` takes it away."""
        if not (has := any(ability == own.entry.name for own in self.abilities)):
            self.scenario.warn(f"The tactics of {self.name} name {ability}, which {self.name} does not have.")
        return has

    def _weapons(self) -> list[Weapon]:
        """The one in hand first. A magic weapon is in hand unless the sheet gives it another place."""
        form, weapons = self.form, []
        natural = [form.natural_weapon] if form.natural_weapon else []
        for key, given in (("weapon", form.weapon), ("natural_weapon", natural), ("spare_weapons", form.spare_weapons)):
            for position, written in enumerate(given):
                with self._at(key, position):
                    weapon = self._weapon(written, "Natural weapon" if key == "natural_weapon" else "")
                    weapon = with_quick_load(weapon, self.library.gear.weapons)
                    weapons.append(replace(weapon, natural=True) if key == "natural_weapon" else weapon)
        unarmed = self.library.gear.weapons.named("Unarmed")
        magic = [self._magic_weapon(ability) for ability in self.abilities if ability.entry.form.weapon]
        magic = [weapon for weapon in magic if weapon.name not in [other.name for other in weapons]]
        weapons = [*magic, *([] if magic or form.weapon or natural else [unarmed]), *weapons] or [unarmed]
        with self._at("spare_weapons"):
            if len(weapons) > MOST_WEAPONS:
                raise Refusal(f"A character can carry {MOST_WEAPONS} weapons, but {self.name} has {len(weapons)}.")
        return weapons

    def _weapon(self, written: WeaponForm, name: str) -> Weapon:
        table = self.library.gear.weapons
        if written.based_on and not table.match(written.based_on):
            if whole := next((each for each in table.pieces if written.based_on in split_list(each)), None):
                raise Refusal(f"A comma parts two weapons. For {quoted(whole)}, write {as_one_item(whole)}.")
            items = {key: entry for key, entry in self.library.catalogue.entries("items").items() if entry.form.weapon}
            others = {key.removeprefix("The "): key for key in items}
            item = find(written.based_on, [*table.pieces, *items], "weapon", table.aliases | others)
            ability = next((own for own in self.abilities if own.entry.name == item), None)
            if ability is None:
                self.abilities.append(ability := self.library.catalogue.take("items", item))
            magic: dict[str, Any] = {item: self._magic_weapon(ability)}
            table = replace(table, pieces=magic)
            written = written.model_copy(update={"based_on": item})
        return table.made(written, "" if written.based_on else name)

    def _magic_weapon(self, item: Ability) -> Weapon:
        base = self.library.gear.weapons.named("Unarmed")
        with self._at("items"):
            base = self.library.gear.weapons.named(item.entry.form.weapon)
        weapon = replace(base, name=item.entry.name, kinds=(base.name, *base.kinds))
        return with_quick_load(weapon, self.library.gear.weapons)

    def _foci(self, skills: dict[str, Rated]) -> tuple[str, ...]:
        if "focus" not in self.form.model_fields_set:
            needed = [focus for ability in self.abilities for focus in ability.entry.form.needs]
            return tuple(sorted({*needed, *([SANCTIFIED.lower()] if SANCTIFIED in skills else [])}))
        return self.form.focus

    def _check_cover(self) -> None:
        if self.form.cover is None and self.form.cover_concealment is not None:
            raise Refusal("`cover_concealment` says how well cover hides. Add `cover`, or use `concealment`.")
        if self.form.cover is not None and self.form.cover not in self.library.gear.cover:
            raise Refusal("Cover is from Poor to Superb, or none.")

    def _start(self) -> Start:
        start = self.form.start
        with self._at("start", "wounds"):
            for wound, count in Counter(start.wounds).items():
                if count > (boxes := self.library.rules.wound_boxes[wound - SCRATCH]):
                    cure = "List the boxes that are filled, after any rolling up."
                    raise Refusal(f"The track has room for {boxes} of {WOUNDS[wound]}, not {count}. {cure}")
        # The last pip of Sanity is Insane, which comes after the one that puts it out.
        for track, beyond in (("endurance", 0), ("sanity", 1)):
            most = len(pip_levels(getattr(self.form, track))) - beyond
            with self._at("start", f"{track}_lost"):
                if getattr(start, f"{track}_lost") > most:
                    raise Refusal(f"{self.name} can lose at most {most} pips of {track.title()}, which puts them out.")
        conditions: dict[str, Any] = {column: degree for word, (column, degree) in MADE.items() if getattr(start, word)}
        stated = {key: value for key, value in start if key not in (*MADE, "used")}
        return Start(**stated, **conditions, used=tuple(self._used()))

    def _used(self) -> Iterator[str]:
        for position, text in enumerate(self.form.start.used):
            with self._at("start", "used", position):
                name = self.library.catalogue.take(None, text).entry.name
                if not (own := [ability.label for ability in self.abilities if ability.entry.name == name]):
                    self.scenario.warn(f"{self.name} is said to have used {name}, which {self.name} does not have.")
                yield from own

    def _tactics(self, weapons: Sequence[Weapon]) -> Tactics:
        form = self.form.tactics
        tactics, buys, steps = form.preset(), [], []
        for position, buy in enumerate(() if isinstance(form.effects, str) else form.effects):
            with self._at("tactics", "effects", position):
                _check_condition(buy.condition, "hit")
                buys.append(buy.bought(self.library.effects))
        for position, step in enumerate(form.turn):
            with self._at("tactics", "turn", position):
                _check_condition(step.condition, "turn")
                if action := self._action(step.do):
                    steps.append(Step(action, step.condition))
        with self._at("tactics", "target"):
            tactics = replace(tactics, target=self._target(tactics.target))
        effects: str | tuple[Buy, ...] = tuple(buys)
        if isinstance(form.effects, str):
            with self._at("tactics", "effects"):
                effects = read_strategy(str(tactics.effects), self.library.effects)
        ways, known = {}, [each.key for each in self.library.effects if each.key != DAMAGE]
        for name, way in form.buy.items():
            with self._at("tactics", "buy", name):
                ways[find(name, known, "effect")] = way
        with self._at("tactics", "weapon"):
            tactics = replace(tactics, weapon=self._preferred(form.weapon, weapons))
        for name, way in form.draw.items():
            with self._at("tactics", "draw", name):
                if 0 <= (slot := self._preferred(name, weapons)) < len(weapons) and way == "never":
                    tactics = replace(tactics, undrawn=(*tactics.undrawn, weapons[slot].name))
        return replace(tactics, effects=effects, turn=tuple(steps), buys=tuple(sorted(ways.items())))

    def _preferred(self, name: str, weapons: Sequence[Weapon]) -> int:
        """Tactics may name a weapon that is not carried, as they must when `compare` gives it another."""
        if not name:
            return ANY_WEAPON
        own, table = [weapon.name for weapon in weapons], self.library.gear.weapons
        # Whoever has no natural weapon has its fists, after all that it carries.
        own += ["Unarmed"] * (not any(weapon.natural and not weapon.range for weapon in weapons))
        if (found := find(name, dict.fromkeys([*own, *table.pieces]), "weapon", table.aliases)) in own:
            return own.index(found)
        self.scenario.warn(f"The tactics of {self.name} name the {found}, which {self.name} does not carry.")
        return ANY_WEAPON

    def _action(self, name: str) -> str | None:
        if action := match(name, ACTIONS):
            return action
        try:
            ability = self.library.catalogue.find(name).name
        except Refusal:
            return find(name, [*ACTIONS, *(own.entry.name for own in self.abilities)], "action")
        return ability if self._has(ability) else None

    def _target(self, name: str) -> str:
        members = self.scenario.members
        names = [*TARGETING, *self.scenario.characters, *(member.name for member in members)]
        # Without sides there is no telling yet who the foes will be.
        target = find(name, names, "target", _TARGET_WORDS) if members else match(name, names, _TARGET_WORDS) or name
        sides = {member.side for member in members if member.character == self.name}
        foes = {known for foe in members if sides - {foe.side} for known in (foe.name, foe.character)}
        if sides and target not in (*TARGETING, *foes):
            self.scenario.warn(f"{self.name} is to target {target}, who is not a foe, and so attacks the nearest.")
            return "nearest"
        return target


def _check_condition(condition: str, moment: str) -> None:
    if condition:
        from ..abilities.language import check_condition

        check_condition(condition, moment)
