"""One attack, in plain numbers: what it needs and what it does.

Fights, tactics and the printed tables all read these functions.
"""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from worldwalker_sim.dice.notation import distribution
from worldwalker_sim.engine.values import Values, both, least, plus
from ..model import ladder
from ..model.battle import Battle
from ..model.gear import MODES, SHIELDS, SINGLE, Mode, Weapon, protection
from ..model.house_rules import HouseRules
from ..model.sheet import Sheet
from ..model.track import HURT, INCAPACITATED, NEAR_DEATH, NO_WOUND, PENALTIES, SCRATCH, VERY_HURT

#: Close combat is fought at up to this many metres, the longest reach on the chart.
CLOSE = 2
MOST_ATTACKERS = 6
#: The rounds of aiming that make a shot take eight times as long.
LONGEST_AIM = 7
_AIM_BONUSES = [ladder.time_effect(Fraction(rounds + 1)) or 0 for rounds in range(LONGEST_AIM + 1)]

WAIT, FIGHT, SHOOT, THROW, AIM, RELOAD, MOVE = range(7)
ROLL, TAKE_ZERO, PLUS_FOUR = range(3)
#: What stands in for the dice when they are not rolled.
FIXED_DICE = {TAKE_ZERO: 0, PLUS_FOUR: 4}

#: Results or margins, each with its chance.
Spread = list[tuple[int, float]]


@dataclass(frozen=True)
class Declaration:
    """What someone declares for a round."""

    action: int
    fighter: Sheet
    weapon: Weapon
    mode: Mode = SINGLE
    #: The part of the body aimed at, if the attack is called.
    called: str = ""
    #: Whether a called attack goes for a gap in the armor rather than for a sensitive spot.
    past_armor: bool = False
    #: Whether a called attack stops at Incapacitated.
    spare: bool = False
    #: Whether any other part that is as easy would do, so that a replay names none.
    any_part: bool = False
    dice: int = ROLL

    @property
    def skill(self) -> int:
        """Before wounds, aiming and whatever depends on the foe."""
        return self.fighter.skill(self.weapon) + self.mode.skill - ladder.CALLED_PARTS.get(self.called, 0)

    @property
    def parts(self) -> Collection[str]:
        """Those that could be called: none with a blast or a spray."""
        return () if self.weapon.radius or self.mode.targets > 1 else ladder.CALLED_PARTS


class Blow(NamedTuple):
    """What a hit does, before the wound rolls up."""

    wound: int
    damage: int
    odf: int
    #: Without whatever armor was `ignored`.
    ddf: int
    ignored: int
    raised: int


def is_critical(margin: Values, rules: HouseRules) -> Values:
    return both(rules.criticals, margin >= ladder.CRITICAL)


def blow(declared: Declaration, target: Sheet, margin: int, rules: HouseRules, damage_die: int = 0) -> Blow:
    armor = protection(target.armor, gas=declared.weapon.gas)
    odf = declared.fighter.odf(declared.weapon) + declared.mode.odf
    worst = INCAPACITATED if declared.called and declared.spare else NEAR_DEATH

    def struck(*, ignored: int = 0, raised: int = 0) -> Blow:
        ddf = target.toughness + armor - ignored
        damage = margin + odf - ddf + damage_die
        level = rules.track.wound(damage)
        if rules.grazing and margin == 1 and not declared.weapon.range:
            level = min(level, NO_WOUND if odf < ddf else SCRATCH if odf - ddf < 5 else HURT)
        return Blow(min(level + raised, worst) if level else NO_WOUND, damage, odf, ddf, ignored, raised)

    critical = is_critical(margin, rules)
    if critical and declared.called:
        return max(struck(raised=2), struck(ignored=armor, raised=1), key=lambda either: either.wound)
    if critical or declared.called:
        past_armor = armor > 0 if critical else declared.past_armor
        return struck(ignored=armor) if past_armor else struck(raised=1)
    return struck()


def shot_difficulty(weapon: Weapon | None, target: Sheet, metres: int, battle: Battle) -> int:
    """From Easy to Impossible."""
    easier = battle.rules.range_band == "easier"
    by_range = ladder.range_difficulty(metres, weapon.range, easier=easier) if weapon else None
    if by_range is None:
        return ladder.IMPOSSIBLE
    return max(ladder.EASY, min(ladder.IMPOSSIBLE, by_range + target.cover + battle.shot_difficulty))


def aim_bonus(fighter: Sheet, rounds: int) -> int:
    """The time effect of aiming for some rounds and shooting in the next. A vehicle's gunner gets +1 at most."""
    return min(_AIM_BONUSES[rounds], 1) if fighter.vehicle else _AIM_BONUSES[rounds]


def melee_edge(fighter: Sheet, foe: Sheet, rules: HouseRules) -> int:
    """What this foe's shield, weapon and bulk do to the fighter's melee roll."""
    own_shield, shield = SHIELDS[fighter.shield], SHIELDS[foe.shield]
    outmatched = foe.hand_weapon.odf + shield - fighter.hand_weapon.odf - own_shield >= 2
    return foe.conspicuousness - shield - (rules.weapon_size and outmatched)


def least_hit(fighter: Sheet, foe: Sheet) -> int:
    """The result that the winner of a melee roll needs in order to land: Poor, but for a foe of very different size."""
    larger = foe.scale - fighter.scale
    return ladder.POOR - 1 if larger >= 3 else ladder.POOR + (larger <= -3) + (larger <= -6)


def lands(result: Values, against: Values, needed: Values, opposed: Values = True) -> Values:
    """Whether a melee result hits. It must beat an opposing roll, but need only equal a fixed difficulty."""
    return both(result - against >= plus(opposed), result >= needed)


def outnumbered(foes: Values) -> Values:
    """What facing so many at once does to a melee roll."""
    return 1 - least(foes, MOST_ATTACKERS)


@cache
def _faces(dice: int, count: int) -> dict[int, float]:
    """The chance of each total of so many Fudge dice, or of what stands in for them."""
    if dice in FIXED_DICE:
        return {FIXED_DICE[dice]: 1.0}
    rolled = distribution(f"{count}dF")
    return {face: ways / rolled.total for face, ways in rolled.ways.items()}


def results(skill: int, rules: HouseRules, dice: int = ROLL) -> Spread:
    return [(skill + face, chance) for face, chance in _faces(dice, rules.fudge_dice).items()]


def shot_hits(own: Spread, difficulty: int = 0) -> Spread:
    """The margin of each way of hitting, given the results that the shooter may get."""
    return [(result - difficulty, chance) for result, chance in own if result >= difficulty]


def melee_hits(own: Spread, against: Spread, needed: int = ladder.POOR, opposed: bool = True) -> Spread:
    """The margin of each way of hitting, given the results that each of the two may get."""
    return [
        (mine - theirs, chance * their_chance)
        for mine, chance in own
        for theirs, their_chance in against
        if lands(mine, theirs, needed, opposed)
    ]


def parry(fighter: Sheet) -> int:
    """The defense against one attack when sides take turns: the better of the weapon and Dodge."""
    return max(fighter.melee, fighter.dodge - fighter.encumbrance) - fighter.bad_footing


def initiative(fighter: Sheet) -> int:
    return fighter.dexterity - min(fighter.encumbrance, 20) + ("Combat Reflexes" in fighter.gifts)


def widest_margin(fighter: Sheet, weapon: Weapon, foe: Sheet, rules: HouseRules) -> int:
    """A margin that no attack with this weapon can exceed, whatever the wounds, numbers and luck."""
    best = fighter.skill(weapon) + foe.conspicuousness + max(rules.fudge_dice, FIXED_DICE[PLUS_FOUR])
    if weapon.range:
        return best + max(mode.skill for mode in MODES) + aim_bonus(fighter, LONGEST_AIM) - ladder.EASY
    handicaps = -PENALTIES[VERY_HURT] + max(ladder.CALLED_PARTS.values()) + MOST_ATTACKERS + max(SHIELDS.values())
    return best - min(ladder.POOR, foe.skill(foe.hand_weapon) - handicaps - rules.fudge_dice)
