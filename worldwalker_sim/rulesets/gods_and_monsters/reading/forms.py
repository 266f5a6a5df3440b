"""What a scenario may say. The bounds keep every sum of the rules within 16 bits."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field

from worldwalker_sim.dice import notation
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.common.house_rules import RuleTable
from worldwalker_sim.rulesets.common.rehearsing import AS_PLAIN
from worldwalker_sim.scenario.forms import Form, ReadBy, Text, YesNo, one_of, whole
from worldwalker_sim.scenario.game_format import CharacterKeys
from worldwalker_sim.scenario.names import fold
from worldwalker_sim.scenario.scalars import read_text
from ..model import tables
from ..model.dice_sum import DiceSum
from ..model.house_rules import HouseRules
from ..model.tactics import MOST_MOJO, PRESETS

MOST_SCORE = 40
MOST_BONUS = 40
LARGEST = 999
MANEUVERS = ("attack", "best", "called shot", "knockout", "immobilize")
SURPRISES = ("none", *tables.ALERTNESS, "surprised", "unaware")
GROUNDS = ("no", "attack", "defense")
USES = ("close", "either", "thrown", "shot")


def read_dice(value: Any) -> DiceSum:
    """From `d8+4`, `2d6` or `7`."""
    text = read_text(value)
    roll = notation.parse(text)
    if any(dice.lowest != 1 for dice in roll.dice):
        raise Refusal(f"'{text}' must add ordinary dice, like d8+4 or 2d6.")
    amount = DiceSum(tuple(dice.highest for dice in roll.dice for _ in range(dice.count)), roll.bonus)
    if not 1 <= sum(amount.sides) + amount.bonus <= LARGEST or sum(amount.sides) > LARGEST:
        raise Refusal(f"The most that '{text}' can come to must be from 1 to {LARGEST}.")
    return amount


Dice = Annotated[DiceSum, ReadBy(read_dice, {"type": ["string", "integer"]})]
Score = Annotated[int, whole(1, MOST_SCORE)]
Reaction = Annotated[int, whole(0, MOST_SCORE)]
Bonus = Annotated[int, whole(-20, MOST_BONUS)]
Pool = Annotated[int, whole(0, LARGEST)]
Mojo = Annotated[int, whole(0, MOST_MOJO)]
Few = Annotated[int, whole(0, 20)]
Yards = Annotated[int, whole(1, 1000)]


def _read_gear(value: Any) -> str:
    text = read_text(value)
    return "" if fold(text) in ("none", "no", "-") else text


#: A piece of gear's name; `none` is read as "".
GearName = Annotated[str, ReadBy(_read_gear, {"type": "string"})]


class CombatPointsForm(Form):
    damage: Few = 0
    defense: Few = 0
    extra_attacks: Annotated[int, whole(0, 5)] = 0
    each_round: Annotated[int, whole(1, MOST_BONUS)] | None = None
    recovery: Few = 0
    quickdraw: Few = 0
    knockout: YesNo = False


class TacticsForm(Form):
    """What is left unstated is as the preset has it."""

    shorthand = "based_on"
    aliases: ClassVar = {"targeting": "target", "manoeuvre": "maneuver"}

    based_on: Annotated[str, one_of("tactics", PRESETS, AS_PLAIN)] = "sensible"
    objective: YesNo = True
    rehearse: YesNo = True
    target: Text | None = None
    maneuver: Annotated[str, one_of("maneuver", MANEUVERS, {"grapple": "immobilize"})] | None = None
    combat_points: CombatPointsForm | None = None
    quickdraw: YesNo | None = None
    switch_weapons: YesNo | None = None
    fire_into_melee: YesNo | None = None
    finish_off: YesNo = False
    bid_attack: Mojo | None = None
    bid_unconsciousness: Mojo | None = None
    bid_death: Mojo | None = None
    rouse: YesNo | None = None


class StartForm(Form):
    survival: Pool | None = None
    verve: Pool | None = None
    injuries: Annotated[int, whole(0, MOST_SCORE)] = 0
    mojo: Mojo | None = None
    unconscious: YesNo = False
    #: Since it was left in that state.
    nights_of_rest: Annotated[int, whole(0, 7)] = 0


class CharacterForm(CharacterKeys):
    aliases: ClassVar = {
        "str": "strength",
        "agi": "agility",
        "end": "endurance",
        "int": "intelligence",
        "wis": "wisdom",
        "cha": "charisma",
        "survival points": "survival",
        "class": "archetype",
    }

    archetype: Annotated[str, one_of("archetype", tables.ARCHETYPES, {"Sorcerer": "Sorceror"})] | None = None
    creature: Annotated[str, one_of("kind of creature", tables.CREATURES)] | None = None
    level: Annotated[int, whole(1, 30)] = 1
    size: Annotated[str, one_of("size", tables.SIZES)] = "medium"
    strength: Score | None = None
    agility: Score | None = None
    endurance: Score | None = None
    intelligence: Score | None = None
    wisdom: Score | None = None
    charisma: Score | None = None

    # Finished numbers, each in place of the one that would be worked out.
    attack: Bonus | None = None
    defense: Bonus | None = None
    damage: Dice | None = None
    survival: Dice | None = None
    verve: Pool | None = None
    mojo: Mojo | None = None
    fortitude: Reaction | None = None
    evasion: Reaction | None = None
    willpower: Reaction | None = None
    perception: Reaction | None = None
    health: Reaction | None = None
    reason: Reaction | None = None

    attack_bonus: Bonus = 0
    damage_bonus: Annotated[int, whole(-LARGEST, LARGEST)] = 0
    natural_defense: Bonus = 0
    attacks: Annotated[int, whole(1, 10)] = 1
    range: Yards | None = None
    movement: Annotated[int, whole(0, 100)] = 10
    weapon: GearName = ""
    sidearm: GearName = Field(default="", json_schema_extra={"names": "weapons"})
    shots: Annotated[int, whole(0, 100)] | None = None
    armor: GearName = ""
    shield: GearName = ""
    helmet: GearName = ""

    surprise: Annotated[str, one_of("surprise", SURPRISES, {"no": "none", "yes": "surprised"})] = "none"
    cover: Annotated[str, one_of("cover", tables.COVERS, {"no": "none"})] = "none"
    high_ground: Annotated[str, one_of("use of high ground", GROUNDS, {"yes": "attack", "none": "no"})] = "no"
    covering: YesNo = False
    immobilized: YesNo = False
    defending: YesNo = True
    unseen: YesNo = False
    drawn: YesNo = True
    start: StartForm = Field(default_factory=StartForm, title="Wounds and points at the start")
    tactics: TacticsForm = Field(default_factory=TacticsForm)


class WeaponForm(Form):
    based_on: Text | None = None
    damage: Dice = DiceSum((6,))
    use: Annotated[str, one_of("use", USES)] = "close"
    range: Yards | None = None
    actions: Annotated[int, whole(1, 20)] = 1
    hands: Annotated[int, whole(1, 2)] = 1


class ArmorForm(Form):
    based_on: Text | None = None
    defense: Few = 0


class ShieldForm(ArmorForm):
    one_foe: YesNo = False


class HelmetForm(ArmorForm):
    #: On attack and Perception.
    penalty: Few = 0


class GearForm(Form):
    aliases: ClassVar = {"weapon": "weapons", "shield": "shields", "helmet": "helmets"}

    weapons: Mapping[str, WeaponForm] = Field(default_factory=dict)
    armor: Mapping[str, ArmorForm] = Field(default_factory=dict)
    shields: Mapping[str, ShieldForm] = Field(default_factory=dict)
    helmets: Mapping[str, HelmetForm] = Field(default_factory=dict)


RULES = RuleTable(HouseRules)
RulesForm: Any = RULES.form(__name__)


class SettingsForm(GearForm):
    aliases: ClassVar = {"house rules": "rules"}

    rules: RulesForm = Field(default_factory=RulesForm)
    changes: GearForm = Field(default_factory=GearForm)
