"""The state of a combatant: what its columns mean, and what wounds, fatigue and gear take off its traits."""

from collections.abc import Iterator

from worldwalker_sim.engine import game
from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, both, choose, either, look_up, most, no, plus, varies, when, within
from ..model.ladder import NEAR_DEATH, SOCIAL
from ..model.sheet import permanent
from .context import Context
from .modifiers import steps
from .sheet_tables import grade
from .tracks import rung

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
KEPT = {condition: f"kept {condition}" for condition in LAPSING}
"""The columns for the same conditions where a mark holds its bearer in them."""
RESTED = {track: f"rested {track}" for track in ("wounds", "endurance", "sanity")}
"""The columns for minutes of rest that have not yet added up to a wound healed, or a pip."""
UNTIL_NEXT_TURN = ("dodging", "exposed", "effort")
PASSING = (
    *(*LAPSING, *UNTIL_NEXT_TURN, "prone", "tangled", "holders", "grabbing", "unaware", "aided", "just_stunned"),
    *("owed", "covered", "climbing"),
)
"""What is put right between encounters. `climbing` is 1 in a pit, and one more for each foothold found there."""
STARTING = ("prone", *LAPSING)
"""Those of them that a sheet's `start` can set, for its first encounter."""


def tier(who: Who, condition: str) -> Values:
    own, kept = who.get(condition) & (FRESH - 1), who.get(KEPT[condition])
    return most(own, kept) if varies(kept) or kept else own


def able(who: Who) -> Values:
    return who.get("out") == ABLE


def present(who: Who) -> Values:
    """Alive and on the field, though perhaps out of the fight."""
    return both(who.get("out") < FLED, no(who.get("dead")))


def helpless(who: Who) -> Values:
    out = who.get("out")
    return either(out == WOUNDED, out == SPENT, tier(who, "knocked") == UNCONSCIOUS)


def conscious(s: Context, who: Who) -> Values:
    """Someone Incapacitated still is."""
    out = who.get("out")
    return both(out < FLED, out != SPENT, worst(s, who) < NEAR_DEATH, tier(who, "knocked") < UNCONSCIOUS)


def unaware(s: Context, who: Who, of: Who | None) -> Values:
    return either(who.get("unaware") > 0, s.hooks.grants("unaware", s, who, of))


def alert(who: Who) -> Values:
    """Able to react."""
    return both(able(who), tier(who, "knocked") < STUNNED, no(who.get("unaware")))


def armored(who: Who) -> Values:
    return who.get("armor") > 0


def shielded(who: Who) -> Values:
    return who.get("shield") > 0


def same(first: Who, second: Who) -> Values:
    return first.index == second.index


def hostile(s: Context, first: Who, second: Who) -> Values:
    return first.of(s.sheets.side) != second.of(s.sheets.side)


def allied(s: Context, first: Who, second: Who) -> Values:
    return both(no(hostile(s, first, second)), no(same(first, second)))


def able_allies(s: Context, who: Who) -> Iterator[tuple[Who, Values]]:
    """Each who may be an ally still in the fight, with where it is one."""
    for other in s.everyone():
        if (there := both(allied(s, who, other), able(other))) is not False:
            yield other, there


def own_turn(s: Context, who: Who) -> Values:
    return False if s.actor is None else same(s.actor, who)


MENTAL = frozenset({"initiative", "perception", "willpower", "magic", *SOCIAL})
MOST_SQUARES = 40


def worst(s: Context, who: Who) -> Values:
    return look_up(s.tables.wounds.worst, who.get("wounds"))


@subroutine
def penalty(s: Context, who: Who, mental: Values = False, social: bool = False) -> Values:
    """The tracks' penalties, summed, in half steps. Sanity counts only for a mental trait."""
    eased = s.sheets.of(who, lambda sheet: min(max(permanent(sheet, "pain_tolerance"), 0), 3))
    total = plus(look_up(s.tables.wounds.penalty, eased, who.get("wounds")), -who.get("strain"))
    total = when(no(s.hooks.grants("ignore_wounds", s, who)), total)
    for track, applies in (("endurance", True), ("sanity", mental)):
        lost = 0 if applies is False else who.get(track)
        if varies(lost) or lost:
            ignored = not (social and track == "sanity") and s.hooks.grants(f"ignore_{track}", s, who)
            pips = look_up(s.tables.pip_penalties[track], s.sheets.of(who, grade, track), lost)
            total = plus(total, when(no(ignored), when(applies, pips)))
    return when(no(who.get("effort")), total)


def value(s: Context, who: Who, trait: str, body: Values = None) -> Values:
    """A trait as an unrolled Acting or Resisting Value. `body` saves working out the physical penalty again."""
    lost = steps(penalty(s, who, trait in MENTAL)) if body is None or trait in MENTAL else body
    return plus(s.sheets.level(who, trait), lost)


@subroutine
def speed(s: Context, who: Who, bonus: int = 0, hampered: bool = True, free: bool = False) -> Values:
    """Squares for one move action; if `free`, as though nothing held it."""
    level = plus(
        value(s, who, "speed"),
        when(armored(who), s.sheets.of(who, lambda sheet: sheet.armor.speed if sheet.armor else 0)),
        when(shielded(who), s.sheets.of(who, lambda sheet: sheet.shield.speed if sheet.shield else 0)),
        bonus,
    )
    squares = within(plus(rung(level), 2, s.hooks.total("squares", s, who)), 0, MOST_SQUARES // 2)
    if hampered:
        crawling = when(who.get("prone") > 0, no(s.hooks.grants("ignore_prone", s, who)))
        squares = choose(tier(who, "rooted") > 0, squares // 2, squares)
        squares = choose(crawling > 0, squares // 2, squares)
    return when(free or no(stuck(s, who)), squares)


def stuck(s: Context, who: Who) -> Values:
    return either(is_held(s, who), who.get("climbing") > 0)


def is_held(s: Context, who: Who) -> Values:
    """In a hold, or rooted to the spot."""
    held = either(who.get("holders") > 0, who.get("grabbing") > 0)
    return either(held, tier(who, "rooted") > 1, s.hooks.grants("cannot_move", s, who))
