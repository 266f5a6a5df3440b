"""A Worldwalker fight as the rules take it: every name looked up and every number checked.

Levels count from Fair, so Terrible is -3 and Transcendent is 7. Modifiers to rolls count in half steps: +M is 1, +1 is
2 and -2 is -4. Wounds count from 0 (unhurt) along `WOUNDS`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from worldwalker_sim.scenario.names import fold

if TYPE_CHECKING:
    from worldwalker_sim.engine.game import Member, WhatIf
    from worldwalker_sim.rulesets.formation import Formation
    from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import Ability

LADDER = (
    *("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great"),
    *("Superb", "Legendary", "Epic", "Mythical", "Transcendent"),
)
TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB, LEGENDARY, EPIC, MYTHICAL, TRANSCENDENT = range(-3, 8)
WOUNDS = ("Unhurt", "Scratch", "Light", "Serious", "Critical", "Incapacitated", "Near Death", "Dead")
UNHURT, SCRATCH, LIGHT, SERIOUS, CRITICAL, INCAPACITATED, NEAR_DEATH, DEAD = range(8)
DURABILITY = ("Frail", "Standard", "Tough", "Very Tough", "Die-Hard", "Superhuman")
ENDURANCE = ("Feeble", "Standard", "Fit", "Very Fit", "Iron Man", "Superhuman")
SANITY = ("Unstable", "Standard", "Stable", "Very Stable", "Rock Solid", "Superhuman")

SOCIAL = ("deception", "infuriation", "insight", "intimidation", "persuasion", "teamwork")
BASIC_TRAITS = (
    *("melee", "ranged", "evasion", "fortitude", "willpower", "experience", "heroism"),
    *("acrobatics", "athletics", "speed", "swimming", "initiative", "perception", *SOCIAL),
)
FOCI = ("wand", "staff", "holy symbol", "bracer", "talisman", "bag", "sanctified weapon")

EFFECTS = ("damage", "disarm", "escape", "grab", "hinder", "knock out", "root", "scoot", "sunder", "tire", "topple")
STRATEGIES = (
    *("damage", "stun", "tire", "daze", "knock out", "disarm", "escape", "grab", "hinder", "root", "scoot"),
    *("sunder", "topple", "random", "greedy"),
)
TARGETING = ("nearest", "most wounded", "most dangerous", "random", "focus fire")
BLOCKING = ("never", "cheap", "sensible", "always")
THRIFT = ("never", "thrifty", "freely")
ACTIONS = (
    *("attack", "aid another", "break free", "charge", "coup de grace", "dodge", "drag", "drop prone", "flee"),
    *("heroic action", "heroic effort", "move away", "move closer", "push", "put away shield", "ready shield"),
    *("run", "spot", "sprint", "stand up", "surrender", "sweep", "switch weapon", "tackle", "wait", "wrestle"),
    "wriggle free",
)


def level_word(level: int) -> str:
    """`Good`, or off the ladder's ends `Terrible -1`."""
    rung = min(max(level, TERRIBLE), TRANSCENDENT)
    return LADDER[rung - TERRIBLE] + (f" {level - rung:+}" if level != rung else "")


def modifier_word(halves: int) -> str:
    """`+M`, `-1` or `+1 +M`."""
    sign, (whole, minor) = "-" if halves < 0 else "+", divmod(abs(halves), 2)
    return " ".join([f"{sign}{whole}"] * bool(whole) + [f"{sign}M"] * minor) or "+0"


@dataclass(frozen=True)
class Breakable:
    """What Sunder needs to know of an item. The book gives no figures, so only a scenario can."""

    ddf: int
    breaks_at: int


@dataclass(frozen=True)
class Weapon:
    name: str
    effect_value: int = MEDIOCRE
    kinds: tuple[str, ...] = ()
    """Other names that it answers to, such as Sword for a Great Sword."""
    bonus_against: str = ""
    """`unarmored`, `flexible`, `rigid` or nothing."""
    reach: int = 1
    range: tuple[int, int, int] | None = None
    reload: str = ""
    """`move`, `standard`, `standard x2` or nothing."""
    attack: int = 0
    """A modifier to attack rolls, as for throwing something unbalanced."""
    two_handed: bool = False
    ignores_shields: bool = False
    short: bool = False
    natural: bool = False
    """Part of the body, so it cannot be dropped."""
    thrown: bool = False
    entangles: bool = False
    breakable: Breakable | None = None


UNARMED = Weapon("Unarmed", short=True, natural=True)


@dataclass(frozen=True)
class Armor:
    name: str
    type: str
    """`flexible` or `rigid`."""
    ddf: int = 0
    resist: int = 0
    speed: int = 0
    evasion: int = 0
    action: int = 0
    breakable: Breakable | None = None


@dataclass(frozen=True)
class Shield:
    name: str
    ddf: int = 0
    evasion: int = 0
    block: int = 0
    speed: int = 0
    action: int = 0
    breakable: Breakable | None = None


@dataclass(frozen=True)
class Buy:
    """A line of a user's list for Effect Points: buy this, with the boosts that make it land, if the points suffice."""

    effect: str
    """One of EFFECTS. Damage takes all the points that are left, as it does in any case after the last line."""
    points: int = 0
    """How many go into the effect itself, such as 2 for a stun. 0 means its least price."""
    condition: str = ""


@dataclass(frozen=True)
class Step:
    """A line of a user's list for a turn: do this, if it is possible and its actions are left."""

    action: str
    """One of ACTIONS, or the name of one of the character's abilities."""
    condition: str = ""


@dataclass(frozen=True)
class Tactics:
    label: str = "sensible"
    """How a result names them."""
    effects: str | tuple[Buy, ...] = "greedy"
    block: str = "sensible"
    points: str = "freely"
    abilities: bool = True
    """Whether it activates abilities. Those that need no choice always apply."""
    manoeuvres: bool = True
    """Whether it charges, runs, keeps its distance, changes weapon and so on, or just walks into range."""
    target: str = "nearest"
    """One of TARGETING, or the name of a character or member."""
    finish_off: bool = False
    """Whether it gives the Coup de Grace to foes who are already out."""
    flee_at: int = 0
    """The wound at which it runs from the fight; 0 for never."""
    surrender_at: int = 0
    turn: tuple[Step, ...] = ()
    """Tried in order before the usual turn, which then uses what actions are left."""


PLAIN = Tactics("plain", "damage", "never", "never", abilities=False, manoeuvres=False)


@dataclass(frozen=True)
class Start:
    """None is a full pool."""

    wounds: tuple[int, ...] = ()
    endurance_lost: int = 0
    sanity_lost: int = 0
    experience_points: int | None = None
    hero_points: int | None = None
    fudge_points: int = 0
    planning_points: int = 0
    prone: bool = False


@dataclass(frozen=True)
class Sheet:
    name: str
    traits: Mapping[str, int] = field(default_factory=dict)
    """Only those stated, in lower case: BASIC_TRAITS, `magic` for Magic Attack, and any other, such as `stealth`."""
    nudges: Mapping[str, int] = field(default_factory=dict)
    """A lasting modifier to a trait's rolls, as in `Good+M`."""
    specific_experience: Mapping[str, int] = field(default_factory=dict)
    """Experience Points for one trait's rolls."""
    weapon_skills: Mapping[str, int] = field(default_factory=dict)
    """Attack traits by weapon name or kind, such as Knife, or `Sanctified Weapon` for the first weapon."""
    durability: int = 1
    endurance: int = 1
    sanity: int = 1
    weapons: tuple[Weapon, ...] = (UNARMED,)
    """The first is in hand; the rest are spares."""
    armor: Armor | None = None
    shield: Shield | None = None
    foci: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()
    """Abilities, items and rituals alike."""
    kinds: tuple[str, ...] = ()
    """Species and the like: `undead`, `goblin`."""
    scale: int = 0
    natural_ddf: int = 0
    cover: int | None = None
    """The level of what it starts behind, which it keeps until it moves."""
    cover_concealment: int | None = None
    """How well that cover hides it, if not as well as it protects."""
    concealment: int | None = None
    """Darkness or fog, which it keeps wherever it goes."""
    start: Start = Start()
    tactics: Tactics = Tactics()

    @property
    def fights_in_melee(self) -> bool:
        """Whether it holds a melee weapon and has no attack spell."""
        return not (self.weapons[0].range or any(map(_is_attack_spell, self.abilities)))

    def answers_to(self, kind: str) -> bool:
        """Whether this is its name or species."""
        return fold(kind) in map(fold, (self.name, *self.kinds))

    def level(self, trait: str) -> int:
        """A stated trait, or its default: Fair for a basic one, and the untrained level for any other."""
        if trait in self.traits:
            return self.traits[trait]
        if trait in ("experience", "heroism"):
            return TERRIBLE
        if trait in BASIC_TRAITS:
            return FAIR
        if trait == "magic":
            # The book has Ranged Attack aim a spell when there is nothing better.
            return max((v for k, v in self.traits.items() if k.endswith(" magic")), default=self.level("ranged"))
        experience = self.level("experience")
        return FAIR if experience >= TRANSCENDENT else MEDIOCRE if experience >= SUPERB else POOR


def _is_attack_spell(ability: Ability) -> bool:
    is_spell = ability.entry.magic and not ability.entry.weapon
    actions = (rule for rule in ability.rules if rule.form.action and not rule.mark)
    return any(rule.spell or (is_spell and "damage" in rule.verbs) for rule in actions)


@dataclass(frozen=True)
class HouseRules:
    """The defaults are the rulings. A comment lists the other readings."""

    minor_modifier: str = "blank a die"  # half a level, reroll a die
    penalties: str = "pair"  # add
    fudge_point_steps: int = 2
    filled_box: str = "roll up"  # lost, penalty
    track_penalty: str = "worst"  # add
    fourth_scratch: int = LIGHT  # SERIOUS
    sanity_checks: bool = True
    rolled_effects: bool = False
    repeat_stuns: bool = True
    unconscious_cost: int = 4
    reactions: str = "next turn"  # saved
    block_against: str = "attack total"  # fresh roll
    action_penalty: str = "movement"  # attacks too
    weapon_bonus: bool = True
    spells_are_projectiles: bool = False
    incapacitated_is_dead: bool = False
    """For Soul Theft."""
    fatigue_per_encounter: int = 0
    room: int = 20
    """Squares of open ground around the starting positions."""
    fudge_dice: int = 4
    wound_boxes: tuple[int, ...] = (3, 1, 1, 1, 1, 1)
    """From Scratch to Near Death."""
    wound_thresholds: tuple[tuple[int, ...], ...] = tuple(tuple(range(light, light + 10, 2)) for light in range(2, 8))
    """For each of DURABILITY, the least damage for each wound from Light to Near Death."""
    wound_penalties: tuple[int, int, int] = (-1, -2, -4)
    fatigue_penalties: tuple[int, int, int] = (-1, -2, -4)
    sanity_penalties: tuple[int, int, int] = (-2, -4, -4)
    damage_dice: tuple[tuple[int, int, int], ...] = (
        *((1, 6, -4), (1, 4, -2), (1, 4, 0), (1, 6, 0), (1, 8, 0), (1, 10, 0)),
        *((1, 12, 0), (1, 12, 2), (1, 12, 4), (1, 12, 6), (1, 12, 8)),
    )
    """For each Effect Value on the ladder: how many dice, their sides, and what is added."""


@dataclass(frozen=True)
class Encounter:
    name: str
    formation: Formation
    """Its `surprised` are those who may be caught unaware."""
    surprise_rolled: bool = False
    """If so, each of them rolls Perception against the least stealthy foe; otherwise all are surprised."""
    rest_minutes: int = 0
    """The rest before it, in a day."""


@dataclass(frozen=True)
class Battle:
    members: tuple[Member, ...]
    sheets: tuple[Sheet, ...]
    """One for each member."""
    sides: tuple[str, ...]
    encounters: tuple[Encounter, ...]
    """One, unless this is a day."""
    max_rounds: int = 200
    """For each encounter."""
    rules: HouseRules = HouseRules()
    armors: tuple[Armor, ...] = ()
    """The book's armor table, lightest first, for Armor Expert."""
    cover: Mapping[int, tuple[int, int]] = field(default_factory=dict)
    """DDF and Resist by level."""
    unarmed: Weapon = UNARMED
    house_rules: Mapping[str, str] = field(default_factory=dict)
    """As a result should print them."""
    notes: tuple[str, ...] = ()
    footnotes: tuple[str, ...] = ()
    what_ifs: tuple[WhatIf, ...] = ()


def summoned(members: Sequence[Member], sheets: Sequence[Sheet]) -> set[int]:
    """Those whom an ally can summon. They are left out of the fight until then."""
    calls = [
        (index, rule.summons)
        for index, sheet in enumerate(sheets)
        for ability in sheet.abilities
        for rule in ability.rules
        if rule.summons
    ]
    return {
        index
        for caller, kind in calls
        for index, sheet in enumerate(sheets)
        if index != caller and members[index].side == members[caller].side and sheet.answers_to(kind)
    }
