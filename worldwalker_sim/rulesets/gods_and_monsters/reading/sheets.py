"""From a character as written to its sheet. A finished number stands; the rest come from archetype, level and gear."""

from typing import Any

from worldwalker_sim.scenario.problems import Problems
from ..model import tables
from ..model.dice_sum import DiceSum
from ..model.house_rules import HouseRules
from ..model.sheet import Sheet, Weapon
from .forms import CharacterForm, HelmetForm, ShieldForm, WeaponForm, read_dice
from .gear import Gear

_LEVEL_DIE = 10
#: The ability that each finished number stands in for.
_WORKED_OUT_FROM = {"attack": "strength", "damage": "strength", "defense": "agility", "fortitude": "strength"}


class SheetReader:
    def __init__(self, name: str, character: CharacterForm, gear: Gear, problems: Problems) -> None:
        self.name, self.given, self.gear, self.problems = name, character, gear, problems
        self.archetype = tables.ARCHETYPES.get(character.archetype or "")
        self.size = tables.SIZES.index(character.size)
        self.names: dict[str, str] = {}
        self.pieces: dict[str, Any] = {}
        for table, key in [*((table, table.noun) for table in gear), (gear.weapons, "sidearm")]:
            if written := getattr(character, key):
                with problems.at("characters", name, key):
                    self.names[key] = table.find(written)
                    self.pieces[key] = table.named(written)
        self.helmet: HelmetForm = self.pieces.get("helmet") or HelmetForm()
        self.shield: ShieldForm = self.pieces.get("shield") or ShieldForm()

    def sheet(self, rules: HouseRules) -> Sheet:
        given, start = self.given, self.given.start
        self._refuse_clashes()
        survival, verve = self._survival(), self._verve()
        if start.survival is not None and start.survival > sum(survival.sides) + survival.bonus:
            self._refuse(f"This is more than its full survival of {survival}.", "start", "survival")
        if start.verve is not None and start.verve > verve:
            self._refuse(f"This is more than the {verve} verve that it has in a fight.", "start", "verve")
        if start.nights_of_rest and start.survival is not None and survival.sides:
            self._refuse("To regain survival by rest, `survival` must be a number, not dice.", "survival")
        verve *= rules.verve != "off"
        close, missile = self._arms()
        weapon = self.pieces.get("weapon")
        worn = [key for key in ("armor", "shield", "helmet") if key in self.pieces]
        defense = self.major("agility") + given.natural_defense + sum(self.pieces[key].defense for key in worn)
        return Sheet(
            kind=f"level {given.level} {kind}" if (kind := given.archetype or given.creature) else "",
            archetype=given.archetype,
            warrior=given.archetype == "Warrior",
            level=given.level,
            size=self.size,
            endurance=given.endurance or tables.AVERAGE_SCORE + given.level * bool(given.creature),
            reactions={name: self._reaction(name) for name in tables.REACTIONS},
            survival=survival,
            verve=verve,
            mojo=self._mojo() if start.mojo is None else start.mojo,
            defense=defense if given.defense is None else given.defense,
            agility_defense=self.major("agility"),
            one_foe_defense=self.shield.defense * self.shield.one_foe,
            headgear=1 + self.helmet.defense if "helmet" in self.pieces else 0,
            worn=tuple(self.names[key] for key in worn),
            close=close,
            missile=missile,
            shots=given.shots if missile else None,
            sidearm="sidearm" in self.pieces,
            throws=bool(missile and weapon and weapon.use == "either"),
            attacks=given.attacks,
            movement=given.movement,
            start_survival=start.survival,
            start_verve=verve if start.verve is None or start.nights_of_rest else min(start.verve, verve),
            start_injuries=start.injuries,
            starts_unconscious=start.unconscious,
            nights_of_rest=start.nights_of_rest,
            drawn=given.drawn,
            surprise=given.surprise,
            cover=tables.COVERS.index(given.cover),
            high_ground=given.high_ground,
            covering=given.covering,
            immobilized=given.immobilized,
            defending=given.defending,
            unseen=given.unseen,
            is_mojo_stated=given.mojo is not None or start.mojo is not None,
            stated_over_scores=tuple(
                key
                for key, ability in _WORKED_OUT_FROM.items()
                if vars(given)[key] is not None and vars(given)[ability]
            ),
        )

    def major(self, ability: str) -> int:
        return tables.major(getattr(self.given, ability) or tables.AVERAGE_SCORE)

    def minor(self, ability: str) -> int:
        return tables.minor(getattr(self.given, ability) or tables.AVERAGE_SCORE)

    def strength_on_damage(self, use: str) -> int:
        return {"close": self.major("strength"), "thrown": self.minor("strength")}.get(use, 0)

    def _refuse(self, message: str, *path: str) -> None:
        self.problems.add(("characters", self.name, *path), message)

    def _refuse_clashes(self) -> None:
        given, weapon, sidearm = self.given, self.pieces.get("weapon"), self.pieces.get("sidearm")
        if given.archetype and given.creature:
            self._refuse("A character has an `archetype` or is a `creature`, not both.", "creature")
        if given.defense is not None and (given.armor or given.shield or given.natural_defense or self.helmet.defense):
            cure = "Remove it to have it worked out, or give the part without gear as `natural_defense`."
            self._refuse(
                f"`defense` is the finished number, so armor, shield and the like add nothing. {cure}", "defense"
            )
        if weapon and given.damage and given.damage.sides != (dice := self._dice(weapon)).sides:
            cure = "Remove one of the two; `damage_bonus` adds to a weapon's dice."
            self._refuse(f"`damage` is {given.damage}, but a {self.names['weapon']} rolls {dice}. {cure}", "damage")
        if given.range and (given.weapon or not given.damage):
            self._refuse("`range` goes with a stat block's `damage`. A named weapon has its own.", "range")
        if given.shield and weapon and weapon.hands > 1:
            self._refuse(f"A {self.names['weapon']} takes two hands, so there is none for a shield.", "shield")
        if sidearm and sidearm.use in ("thrown", "shot"):
            self._refuse(f"A sidearm is for close combat, and a {self.names['sidearm']} is not.", "sidearm")
        if given.weapon and not weapon:
            return
        if sidearm and not self._missile_use():
            self._refuse("A sidearm is drawn after shooting or throwing, but this weapon does neither.", "sidearm")
        if given.shots and not self._missile_use():
            self._refuse("`shots` needs a weapon that is shot or thrown.", "shots")

    def _missile_use(self) -> str | None:
        weapon = self.pieces.get("weapon")
        if not weapon:
            return "shot" if self.given.range else None
        if weapon.use == "either":
            return "thrown" if self.given.shots else None
        return None if weapon.use == "close" else str(weapon.use)

    def _arms(self) -> tuple[Weapon, Weapon | None]:
        given, use = self.given, self._missile_use()
        fists: tuple[str, Any] = "Fists", self.gear.weapons.named("Fists")
        main = (self.names["weapon"], self.pieces["weapon"]) if "weapon" in self.pieces else fists
        if given.damage and not given.weapon:
            main = "", main[1]
        if not use:
            return self._arm(*main, "close", given.damage), None
        if "sidearm" in self.pieces:
            close = self._arm(self.names["sidearm"], self.pieces["sidearm"], "close")
        else:
            close = self._arm(*main, "close", given.damage) if main[1].use == "either" else self._arm(*fists, "close")
        return close, self._arm(*main, use, given.damage)

    def _arm(self, name: str, weapon: WeaponForm, use: str, damage: DiceSum | None = None) -> Weapon:
        given, attack = self.given, self.given.attack
        if attack is None:
            ability = "strength" if use == "close" else "agility"
            attack = self._fighting_art() + self.minor(ability) - self.helmet.penalty
        damage = (damage or self._dice(weapon).plus(self.strength_on_damage(use))).plus(given.damage_bonus)
        if use == "close":
            return Weapon(name, attack + given.attack_bonus, damage)
        return Weapon(name, attack + given.attack_bonus, damage, given.range or weapon.range or 1, weapon.actions)

    def _dice(self, weapon: WeaponForm) -> DiceSum:
        if not weapon.damage.sides:
            return weapon.damage
        return read_dice(tables.sized_dice(str(DiceSum(weapon.damage.sides)), self.size)).plus(weapon.damage.bonus)

    def _fighting_art(self) -> int:
        if self.archetype:
            return self.given.level // self.archetype.levels_per_attack
        return self.given.level // tables.CREATURES[self.given.creature][1] if self.given.creature else 0

    def _reaction(self, name: str) -> int:
        if (stated := getattr(self.given, name)) is not None:
            return int(stated)
        first, second = tables.REACTIONS[name]
        level = self.given.level // (1 if self.archetype and self.archetype.reaction == name else 2)
        helmet_penalty = self.helmet.penalty * (name == "perception")
        return tables.REACTION_BASE + self.major(first) + self.minor(second) + level - helmet_penalty

    def _survival(self) -> DiceSum:
        given = self.given
        if given.survival:
            return given.survival
        if given.creature:
            return DiceSum((tables.CREATURES[given.creature][0],) * given.level)
        return DiceSum((), _grown(self.major("endurance"), (given.level - 1) // 2))

    def _verve(self) -> int:
        """Only a warrior's own verve serves in an ordinary fight, but a stated figure always does."""
        if self.given.verve is not None:
            return self.given.verve
        if not self.archetype or self.given.archetype != "Warrior":
            return 0
        modifier = self.minor(self.archetype.ability) + self.minor(self.archetype.second_ability)
        return _grown(modifier, self.given.level // 2)

    def _mojo(self) -> int:
        if self.given.mojo is not None:
            return self.given.mojo
        return tables.FIRST_LEVEL_MOJO + self.major(self.archetype.ability) if self.archetype else 0


def _grown(modifier: int, dice: int) -> int:
    """First-level points and the average of the dice of later levels, with a half rounded up."""
    return int(max(tables.FIRST_LEVEL_POINTS + modifier, 1) + dice * DiceSum((_LEVEL_DIE,), modifier).mean + 0.5)
