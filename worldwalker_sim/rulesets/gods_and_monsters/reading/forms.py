"""What a scenario may say. The bounds keep every sum of the rules within 16 bits."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field

from worldwalker_sim.rulesets.gods_and_monsters.model import tables
from worldwalker_sim.rulesets.gods_and_monsters.model.amounts import LARGEST, Amount
from worldwalker_sim.scenario.forms import Form, ReadBy, Text, YesNo, one_of, whole
from worldwalker_sim.scenario.names import fold
from worldwalker_sim.scenario.scalars import read_text

MOST_SCORE = 40
MOST_BONUS = 40
MOST_MOJO = 50
PRESETS = ("sensible", "plain")
TARGETS = ("nearest", "random", "most wounded", "most dangerous", "focus fire")
MANEUVERS = ("attack", "best", "called shot", "knockout", "immobilize")
SURPRISES = ("none", *tables.ALERTNESS, "surprised", "unaware")
GROUNDS = ("no", "attack", "defense")
USES = ("close", "either", "thrown", "shot")
#: Each house rule that is one of a few words, the default first.
RULINGS = {
    "injury_rolls": ("once a round", "once a hit"),
    "death_threshold": ("survival", "survival and verve"),
    "verve": ("warriors only", "off"),
}

Dice = Annotated[Amount, ReadBy(Amount.read, {"type": ["string", "integer"]})]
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
Piece = Annotated[str, ReadBy(_read_gear, {"type": "string"})]


class CombatPoints(Form):
    damage: Few = 0
    defense: Few = 0
    extra_attacks: Annotated[int, whole(0, 5)] = 0
    each_round: Annotated[int, whole(1, MOST_BONUS)] | None = None
    recovery: Few = 0
    quickdraw: Few = 0
    knockout: YesNo = False


class Tactics(Form):
    """What is left unstated is as the preset has it."""

    shorthand = "based_on"
    aliases: ClassVar = {"targeting": "target", "manoeuvre": "maneuver"}

    based_on: Annotated[str, one_of("tactics", PRESETS)] = PRESETS[0]
    target: Text | None = None
    maneuver: Annotated[str, one_of("maneuver", MANEUVERS, {"grapple": "immobilize"})] | None = None
    combat_points: CombatPoints | None = None
    quickdraw: YesNo | None = None
    switch_weapons: YesNo | None = None
    fire_into_melee: YesNo | None = None
    finish_off: YesNo = False
    bid_attack: Mojo | None = None
    bid_unconsciousness: Mojo | None = None
    bid_death: Mojo | None = None
    rouse: YesNo | None = None


class Start(Form):
    survival: Pool | None = None
    verve: Pool | None = None
    injuries: Annotated[int, whole(0, MOST_SCORE)] = 0
    mojo: Mojo | None = None
    #: Since it was left in that state.
    nights_of_rest: Annotated[int, whole(0, 7)] = 0


class Character(Form):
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
    weapon: Piece = ""
    sidearm: Piece = ""
    shots: Annotated[int, whole(0, 100)] | None = None
    armor: Piece = ""
    shield: Piece = ""
    helmet: Piece = ""

    surprise: Annotated[str, one_of("surprise", SURPRISES, {"no": "none", "yes": "surprised"})] = "none"
    cover: Annotated[str, one_of("cover", tables.COVERS, {"no": "none"})] = "none"
    high_ground: Annotated[str, one_of("use of high ground", GROUNDS, {"yes": "attack", "none": "no"})] = "no"
    covering: YesNo = False
    immobilized: YesNo = False
    defending: YesNo = True
    unseen: YesNo = False
    drawn: YesNo = True
    start: Start = Field(default_factory=Start)
    tactics: Tactics = Field(default_factory=Tactics)


class Weapon(Form):
    based_on: Text | None = None
    damage: Dice = Amount((6,))
    use: Annotated[str, one_of("use", USES)] = "close"
    range: Yards | None = None
    actions: Annotated[int, whole(1, 20)] = 1
    hands: Annotated[int, whole(1, 2)] = 1


class Armor(Form):
    based_on: Text | None = None
    defense: Few = 0


class Shield(Armor):
    one_foe: YesNo = False


class Helmet(Armor):
    #: On attack and Perception.
    penalty: Few = 0


class Gear(Form):
    aliases: ClassVar = {"weapon": "weapons", "shield": "shields", "helmet": "helmets"}

    weapons: Mapping[str, Weapon] = Field(default_factory=dict)
    armor: Mapping[str, Armor] = Field(default_factory=dict)
    shields: Mapping[str, Shield] = Field(default_factory=dict)
    helmets: Mapping[str, Helmet] = Field(default_factory=dict)


def _ruling(name: str, aliases: Mapping[str, str] | None = None) -> ReadBy:
    return one_of("ruling", RULINGS[name], aliases)


class HouseRules(Form):
    key_noun = "house rule"

    roll_at_zero_survival: YesNo = Field(
        default=False, description="A hit that leaves exactly 0 survival risks a fall."
    )
    injury_rolls: Annotated[str, _ruling("injury_rolls")] = Field(
        default="once a round", description="How often new injuries are rolled for."
    )
    death_threshold: Annotated[str, _ruling("death_threshold", {"survival + verve": "survival and verve"})] = Field(
        default="survival", description="What injuries must exceed for death to be contested."
    )
    level_on_death_roll: YesNo = Field(default=False, description="A warrior adds its level to the roll against death.")
    verve: Annotated[str, _ruling("verve", {"no": "off", "yes": "warriors only", "on": "warriors only"})] = Field(
        default="warriors only", description="Whether verve takes damage at all. The reference sheet alone has none."
    )
    called_shot_damage: Few = Field(
        default=0, description="The extra damage of a called shot, which the rules leave open."
    )
    minutes_counted: Annotated[int, whole(0, 60)] = Field(
        default=5, description="Someone dying with more minutes to live than this is taken to outlast the fight."
    )


class Settings(Gear):
    aliases: ClassVar = {"house rules": "rules"}

    rules: HouseRules = Field(default_factory=HouseRules)
    changes: Gear = Field(default_factory=Gear)


def as_written(value: Any) -> Any:
    """A form's value as a scenario would give it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) if isinstance(value, Amount) else value
