"""The duel of tests/reference/baseline.yaml, written again with icepool and nothing of the package."""

from functools import cache
from itertools import product

import icepool

KNIGHT, RAIDER = 0, 1
# A Sword against Light Flexible armor, and a Great Axe against Medium Flexible, which also costs -M to Evasion.
DAMAGE_DIE, DDF, EVASION_HALVES = (8, 10), (3, 1), (-1, 0)
GREAT, GOOD, POOR = 2, 1, -2
SCRATCH, LIGHT, SERIOUS, CRITICAL, INCAPACITATED, NEAR_DEATH = range(1, 7)
LEAST_DAMAGE = (1, 5, 7, 9, 11, 13)  # Very Tough
PENALTY_HALVES = {LIGHT: -1, SERIOUS: -2, CRITICAL: -4}
UNHURT = (0, ())
"""A track is its Scratches, and its other filled boxes in order."""


def worst(track):
    scratches, boxes = track
    return boxes[-1] if boxes else min(scratches, SCRATCH)


@cache
def fudge(halves):
    """4dF with a penalty in half steps. An odd half is -M, which blanks one plus."""
    whole, minor = divmod(-halves, 2)
    return icepool.Die([sum(dice) - whole - (minor and 1 in dice) for dice in product((-1, 0, 1), repeat=4)])


@cache
def wound(attacker, own_penalty, foe_penalty):
    evasion = (GOOD + fudge(foe_penalty + EVASION_HALVES[1 - attacker])).map(lambda level: max(level, POOR))
    margin = GREAT + fudge(own_penalty) - evasion
    damage = margin.map(lambda by: icepool.d(DAMAGE_DIE[attacker]) + by - DDF[1 - attacker] if by >= 0 else 0)
    return damage.map(lambda points: sum(points >= least for least in LEAST_DAMAGE))


def marked(track, severity):
    scratches, boxes = track
    if not severity:
        return track
    if severity == SCRATCH and scratches < 3:
        return scratches + 1, boxes
    box = next(box for box in range(max(severity, LIGHT), NEAR_DEATH + 1) if box not in boxes)
    if severity == SCRATCH:
        return 0, boxes if box > CRITICAL else tuple(sorted((*boxes, box)))
    return scratches, tuple(sorted((*boxes, box)))


def turn(attacker, knight, raider):
    tracks = knight, raider
    if max(map(worst, tracks)) >= INCAPACITATED:
        return attacker, knight, raider
    own, foe = (PENALTY_HALVES.get(worst(tracks[who]), 0) for who in (attacker, 1 - attacker))
    if attacker == KNIGHT:
        return wound(attacker, own, foe).map(lambda severity: (RAIDER, knight, marked(raider, severity)))
    return wound(attacker, own, foe).map(lambda severity: (KNIGHT, marked(knight, severity), raider))


def worst_wounds(turns):
    """The chance of each pair of worst wounds, the Knight's first, after so many turns."""
    start = icepool.Die([(KNIGHT, UNHURT, UNHURT), (RAIDER, UNHURT, UNHURT)])
    pairs = start.map(turn, star=True, repeat=turns).map(lambda _, *tracks: tuple(map(worst, tracks)), star=True)
    return {pair: count / pairs.denominator() for pair, count in pairs.items()}
