"""Where a rule can attach: the events it can answer, the numbers it can modify and the switches it can grant.

Each says what is `known` there, which decides the facts and verbs that a rule may use.
"""

from typing import NamedTuple

from .ladder import BASIC_TRAITS


class HookPoint(NamedTuple):
    about: str
    known: frozenset[str]


def _point(about: str, known: str = "") -> HookPoint:
    return HookPoint(about, frozenset(known.split()))


EVENTS = {
    "fight_start": _point("An encounter begins."),
    "fight_end": _point("An encounter of a day has been won, and another is to come.", "even_down"),
    "rest": _point("The rest between two encounters is over.", "rest even_down"),
    "surprised": _point("It is about to be caught unaware.", "cancel"),
    "turn_start": _point("Its turn begins.", "turn"),
    "turn_end": _point("Its turn ends.", "turn"),
    "losing_control": _point("Lost Sanity is about to cost it this turn.", "turn cancel"),
    "round_end": _point("A round ends.", "even_down"),
    "before_roll": _point("It is about to roll a trait.", "foe roll bonus"),
    "after_roll": _point("Both sides' dice are on the table.", "foe roll dice"),
    "attacking": _point("It declares an attack.", "foe attack bonus cancel"),
    "attacked": _point("An attack on it is declared.", "foe attack bonus cancel declared"),
    "threatened": _point("It has been hit, and a Block is still possible.", "foe attack hit block"),
    "blocked": _point("It has tried a Block.", "foe attack hit"),
    "dived": _point("It has paid for a Dive for Cover with a move action.", "foe"),
    "hit": _point("It has been hit, and any Block has failed.", "foe attack hit cancel"),
    "hitting": _point(
        "It has hit with a weapon, or with an action that is rolled or deals damage. Any Effect Points are next.",
        "foe attack hit",
    ),
    "damaged": _point("Damage has been chosen against it, and not yet rolled.", "foe attack hit"),
    "affected": _point("An effect other than Damage is landing on it.", "foe effect cancel"),
    "after_hit": _point("The effects of such a hit are resolved.", "foe attack hit"),
    "attack_over": _point("An attack on it is over, hit or miss.", "foe attack"),
    "attack_made": _point("Its own attack is over, hit or miss.", "foe attack"),
    "wounded": _point("A wound is about to be marked on it.", "foe wound soften"),
    "hurt": _point("A wound has been marked on it.", "foe wound even_down"),
    "wounding": _point("It has wounded a foe.", "foe wound"),
    "falling": _point("It is out, from wounds, fatigue or madness.", "foe even_down"),
    "felling": _point("It has put a foe out.", "foe"),
    "dying": _point("It dies.", "foe cancel even_down"),
    "moving": _point("It is about to move of its own will.", "move"),
    "moved": _point("It has moved of its own will.", "move"),
    "bewitched": _point("Magic is about to work on it.", "foe"),
    "marked": _point("A mark has been put on it.", "foe mark"),
    "spending": _point("It has spent a Teamwork or Fudge Point, which can still be spoiled.", "spend cancel"),
}

ROLLS = {
    "any_roll": _point("Every trait roll.", "foe roll"),
    "attack": _point("Attack rolls.", "foe roll attack"),
    "attacks_on_me": _point("Others' attack rolls against it.", "foe attack"),
    "block": _point("Block rolls.", "foe roll"),
    "defense": _point("Evasion, Blocks, and rolls to resist a power.", "foe roll"),
    "social": _point("Rolls of any Social trait.", "foe roll"),
    "fear": _point("Rolls to resist fear.", "foe roll"),
    **{
        trait: _point(f"{trait.title()} rolls.", "foe roll")
        for trait in (*BASIC_TRAITS[2:], "stealth")
        if trait not in ("experience", "heroism", "speed", "swimming")
    },
}
"""These modifiers pair like any others, and may be +M or -M."""

SUMS = {
    "effect_value": _point("Steps of Effect Value on its attacks.", "foe attack"),
    "effect_points": _point("Effect Points on its hits.", "foe attack"),
    "damage": _point("Damage on its attacks.", "foe attack"),
    "foe_ddf": _point("The DDF of whoever it hits.", "foe attack"),
    "ddf": _point("Its DDF.", "foe"),
    "resist": _point("Its Resisting Values.", "foe attack"),
    "grappling": _point("Its Athletics in a Grab or Escape, rolled or not."),
    "squares": _point("Squares on each of its moves."),
    "foe_cover": _point("Levels of cover and concealment of whoever it attacks.", "foe"),
    "concealment_degree": _point("Levels of any concealment that it has.", "foe"),
}
LEVELS = {
    "concealment": _point("Its concealment; the highest counts.", "foe"),
    "foe_concealment": _point("The concealment of whoever it attacks; the highest counts.", "foe"),
    "fixed_value": _point("The fixed value of attacks on its Evasion; the highest counts.", "foe"),
}
PERMANENT = {
    "reach": _point("Squares of reach.", "standing held"),
    "reload": _point("Steps along: none, move, standard, two standard.", "standing held"),
    "weapon_effect_value": _point("A weapon's own Effect Value.", "standing held"),
    "attunement": _point(
        "It is attuned to its first weapon with more than 0, and the entry alters no other.", "standing held"
    ),
    "armor_ease": _point("Rows up the armor table, for penalties only.", "standing"),
    "pain_tolerance": _point("Wound levels by which the penalties start later.", "standing"),
    "experience": _point("Levels of Experience.", "standing"),
    "heroism": _point("Levels of Heroism.", "standing"),
    "experience_points": _point("Its pool of Experience Points.", "standing"),
    "hero_points": _point("Its pool of Hero Points.", "standing"),
    "fudge_points": _point("The Fudge Points that it starts with.", "standing"),
    "teamwork_points": _point("Its team's pool.", "standing"),
}
"""These are settled before the fight, so their conditions may ask only about traits and the weapon."""
STATS = ROLLS | SUMS | LEVELS | PERMANENT

SWITCHES = {
    "ignore_wounds": "No penalty from wounds.",
    "ignore_endurance": "No penalty from fatigue.",
    "ignore_sanity": "No penalty from lost Sanity, but for Social traits.",
    "ignore_prone": "No penalty for being prone, and full speed when crawling.",
    "fight_on": "Stays in the fight while Incapacitated.",
    "fight_crazed": "Stays in the fight while Crazed.",
    "cannot_yield": "Does not flee of its own will, or surrender.",
    "no_peace": "Regains no Sanity by resting.",
    "deathless": "Never counts as dying.",
    "fearless": "Immune to fear.",
    "spellproof": "Immune to magic.",
    "block_as_move": "May Block with a move action.",
    "block_missiles": "May Block ranged attacks.",
    "dive_as_move": "May Dive for Cover with a move action.",
    "break_balance": "Its targets cannot resist with Athletics or Acrobatics.",
    "damage_only": "May buy only Damage.",
    "melee_only": "Must fight hand to hand: it casts no spell, and its standard actions are melee attacks.",
    "no_defense": "Cannot Block, Dodge or use an ability marked defensive.",
    "no_experience": "Cannot spend Experience Points.",
    "no_teamwork": "Cannot spend or be helped by Teamwork Points.",
    "no_hero": "Cannot spend Hero Points.",
    "cannot_move": "Cannot move.",
    "flies": "Passes over foes, pits and hard going, and is never pushed into a pit.",
    "climbs": "Crosses pits and hard going by the walls, and gets out of a pit with no roll.",
    "lands_lightly": "Takes half damage from a fall, and lands on its feet.",
    "lands_safely": "Takes no damage from a fall, and lands on its feet.",
    "fleeing": "Spends its turns running away, and makes no attack.",
    "must_attack": "Must attack this foe.",
    "cannot_attack": "Cannot attack this foe.",
    "unaware": "Has no Evasion or Block against this foe.",
    "untargetable": "Is not attacked by this foe.",
}

LASTS = {
    "its next turn": "Until the end of the bearer's next turn.",
    "my next turn": "Until the end of the next turn of whoever put it there.",
    "its turn starts": "Until the bearer's next turn begins.",
    "my turn starts": "Until the next turn of whoever put it there begins.",
    "upkeep": "While whoever put it there spends a minor action on it each later turn.",
    "encounter": "Until the encounter ends. It can be counted up and down.",
    "day": "Until a long rest. It can be counted up and down.",
    "always": "For good. It can be counted up and down.",
}
COUNTED = ("encounter", "day", "always")
SOURCE_CLOCKS = ("my next turn", "my turn starts", "upkeep")
MADE = {
    "dazed": ("knocked", 1),
    "stunned": ("knocked", 2),
    "unconscious": ("knocked", 3),
    "hindered": ("hindered", 1),
    "slowed": ("rooted", 1),
    "rooted": ("rooted", 2),
}
"""The book's conditions that an ability can bring about, each as its column and degree."""
