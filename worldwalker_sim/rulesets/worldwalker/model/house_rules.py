"""The rulings that a scenario can change."""

from dataclasses import dataclass

from worldwalker_sim.rulesets.common.house_rules import choice, house_rule, switch
from worldwalker_sim.scenario.forms import whole
from .ladder import FAIR, LIGHT, MEDIOCRE


@dataclass(frozen=True)
class HouseRules:
    """The defaults are the rulings. Those with a bare default are declared beside their readers."""

    minor_modifier: str = choice(["blank a die", "half a level", "reroll a die"], "What +M and -M do to a roll")
    penalties: str = choice(["pair", "add"], "Whether penalties to a roll pair up as bonuses do, or add")
    fudge_point_steps: int = house_rule(2, "How many steps a Fudge Point takes off a wound", whole(1, 6), 1)
    filled_box: str = choice(["roll up", "lost", "penalty"], "What becomes of a wound whose box is already filled")
    track_penalty: str = choice(["worst", "add"], "Whether only a track's worst box counts, or every filled one")
    fourth_scratch: int = LIGHT
    sanity_checks: bool = switch(True, "Whether the Shaken and the Disturbed may lose their turn")
    rolled_effects: bool = switch(False, "Whether an effect is rolled for, in place of comparing two levels")
    repeat_stuns: bool = switch(True, "Whether someone can be stunned two turns running")
    unconscious_cost: int = house_rule(4, "The Effect Points that knock someone unconscious", whole(3, 8), 3)
    reactions: str = choice(
        ["next turn", "saved"], "Whether a reaction uses an action of the next turn, or one saved from the last"
    )
    block_against: str = choice(["attack total", "fresh roll"], "What a Block must equal")
    action_penalty: str = choice(
        ["movement", "attacks too"], "Which rolls suffer the Action penalty of armor and shields"
    )
    weapon_bonus: bool = switch(True, "Whether weapons do +1 damage against their kind of armor")
    spells_are_projectiles: bool = switch(False, "Whether Arrow Cutting Shield stops the two Missile spells")
    incapacitated_is_dead: bool = switch(False, "Whether Soul Theft pays out on an Incapacitated foe")
    grab_needs_hand: bool = switch(False, "Whether a Grab needs a free hand")
    grab_any_size: bool = switch(False, "Whether a foe 3 or more Scale larger can be held")
    disarm_takes_item: bool = switch(True, "Whether a Disarm of 3 Effect Points gives the attacker the item")
    pass_through_foes: bool = switch(False, "Whether a move may go through an able foe's square")
    gaze_avoided: bool = switch(True, "Whether a foe who has felt or seen the Evil Eye avoids it unless tricked")
    fatigue_per_encounter: int = house_rule(0, "Endurance pips lost to each fight of a day", whole(0, 5), 1)
    room: int = house_rule(20, "Squares of open ground around the starting positions", whole(2, 100))
    low_cover: int = MEDIOCRE
    fall_dice: int = house_rule(2, "The d6 of damage from a fall into a pit", whole(0, 4))
    climb_difficulty: int = FAIR
    fudge_dice: int = house_rule(4, "How many Fudge dice are rolled", whole(1, 5))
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
