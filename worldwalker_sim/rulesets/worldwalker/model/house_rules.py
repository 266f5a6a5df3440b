"""The rulings that a scenario can change."""

from dataclasses import dataclass

from worldwalker_sim.rulesets.worldwalker.model.ladder import LIGHT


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
