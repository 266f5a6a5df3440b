"""Paying a cost, with Fudge Points in place of the points that are lacking or of the last pip."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import Values, anywhere, both, either, most, plus, when
from . import points
from .context import Context
from .policy import ask


def _in_fudge(s: Context, who: Who, pool: str, amount: Values, insists: Values) -> Values:
    """How much of a cost it would pay in Fudge Points."""
    if not s.sheets.has_fudge or pool in ("fudge", "planning"):
        return 0
    held, is_track = points.left(s, who, pool), pool in points.TRACKS
    short = plus(amount, -(held - 1 if is_track else when(points.may_spend(s, who, pool), most(held, 0))))
    if not anywhere(can := both(amount > 0, short > 0, short <= amount, points.can_pay(s, who, "fudge", short))):
        return 0
    wanted = ask(s).saves_pip(s, who, pool, amount) if is_track else ask(s).pays_with_fudge(s, who, short, insists)
    return when(both(can, wanted), short)


def affords(s: Context, who: Who, pool: str, amount: Values = 1, insists: Values = True) -> Values:
    """One who `insists` has been told to do this, so that even its last Fudge Point may go."""
    return either(points.can_pay(s, who, pool, amount), _in_fudge(s, who, pool, amount, insists) > 0)


@subroutine
def pay(s: Context, who: Who, pool: str, amount: Values = 1, ability: str = "") -> Values:
    """Pay what it `affords`, and say where that took effect."""
    fudge, works = _in_fudge(s, who, pool, amount, insists=True), True
    if lucky := s.only(fudge > 0):
        works = s.paste(True, lucky, _substitute(lucky, lucky.cut(who), pool, lucky.cut(fudge), ability))
    if own := s.only(amount > fudge):
        paid = points.pay(own, own.cut(who), pool, own.cut(plus(amount, -fudge)), ability)
        works = both(works, s.paste(True, own, paid))
    return works


def pips_lost(s: Context, who: Who, track: str, pips: Values) -> Values:
    """Of the pips that it is about to lose, those for which no Fudge Point stands in."""
    fudge = _in_fudge(s, who, track, pips, insists=True)
    if not (lucky := s.only(fudge > 0)):
        return pips
    saved = when(_substitute(lucky, lucky.cut(who), track, lucky.cut(fudge)), lucky.cut(fudge))
    return plus(pips, -s.paste(0, lucky, saved))


def _substitute(s: Context, who: Who, pool: str, amount: Values, ability: str = "") -> Values:
    if pool in points.TRACKS:
        who.count((USED, "Fudge Point: in place of a pip"), amount)
    s.tell("  {} spends {} Fudge in place of {}", who, amount, points.POOLS[pool])
    return points.pay(s, who, "fudge", amount, ability)
