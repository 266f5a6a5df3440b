"""What the values of a fight's columns mean, and the few questions that every rule asks of them."""

from worldwalker_sim.engine import game
from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, both, either, no
from .context import Context

ABLE, WOUNDED, SPENT, CRAZED = game.STANDING, game.WOUNDED, game.SPENT_OUT, game.MAD
SURRENDERED, FLED, ABSENT = game.SURRENDERED, game.FLED, game.ABSENT
"""The column `out`, in this game's words. A foe of an earlier encounter has ABSENT added to its own."""
ENDINGS = ("wounds", "exhaustion", "madness", "surrender", "flight")
DAZED, STUNNED, UNCONSCIOUS = 1, 2, 3
"""The column `knocked`."""
FRESH = 4
"""Added to a condition that began in its bearer's own turn, and so outlasts that turn."""
LAPSING = ("knocked", "hindered", "rooted")
"""Conditions that last until the end of the bearer's next turn."""
UNTIL_NEXT_TURN = ("dodging", "exposed", "effort")
GONE, HELD, DROPPED = range(3)
"""The columns `shield` and `focus`."""
PASSING = (
    *(*LAPSING, *UNTIL_NEXT_TURN, "prone", "tangled", "grabbed_by", "grabbing", "unaware", "aided", "just_stunned"),
    *("dropped", "lost", "weapon", "shield", "focus", "owed", "covered"),
)
"""What is put right between encounters."""


def tier(who: Who, condition: str) -> Values:
    return who.get(condition) & (FRESH - 1)


def able(who: Who) -> Values:
    return who.get("out") == ABLE


def helpless(who: Who) -> Values:
    out = who.get("out")
    return either(out == WOUNDED, out == SPENT, tier(who, "knocked") == UNCONSCIOUS)


def unaware(s: Context, who: Who, of: Who | None) -> Values:
    return either(who.get("unaware") > 0, s.hooks.grants("unaware", s, who, of))


def alert(who: Who) -> Values:
    """Able to react."""
    return both(able(who), tier(who, "knocked") < STUNNED, no(who.get("unaware")))


def armored(who: Who) -> Values:
    return who.get("armor") > 0


def shielded(who: Who) -> Values:
    return who.get("shield") == HELD


def same(first: Who, second: Who) -> Values:
    return first.index == second.index


def hostile(s: Context, first: Who, second: Who) -> Values:
    return first.of(s.sheets.side) != second.of(s.sheets.side)


def allied(s: Context, first: Who, second: Who) -> Values:
    return both(no(hostile(s, first, second)), no(same(first, second)))


def own_turn(s: Context, who: Who) -> Values:
    return False if s.actor is None else same(s.actor, who)
