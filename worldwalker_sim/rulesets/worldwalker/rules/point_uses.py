"""What Experience, Teamwork, Planning and Fudge Points do for anyone who spends them."""

from collections.abc import Iterable

import numpy as np

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import SPENT, USED
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, least, look_up, most, no, plus, when
from . import points
from .context import C, Context
from .happenings import Attack, Effect, Hit, Roll, Wound
from .policy import ask
from .sheet_tables import experience_cap

_MOST_ON_A_WOUND = 3
#: Rounds a number of Experience Points down to one that buys something. Each point is then worth a half step.
_PRICES = np.array([max(price for price in (0, *points.EXPERIENCE_PRICES) if price <= n) for n in range(9)], np.int8)


def _fudge(s: C, who: Who, wanted: Values, use: str) -> tuple[C, Values] | None:
    """Spend a Fudge Point. Gives the fights in which it was spent, and where among them no foe spoiled it."""
    if wanted is False or not (spending := s.only(both(wanted, points.can_pay(s, who, "fudge")))):
        return None
    who = spending.cut(who)
    who.count((USED, f"Fudge Point: {use}"))
    spending.tell("  {} spends a Fudge Point: {}", who, use)
    return spending, points.pay(spending, who, "fudge")


def before_roll(r: Roll) -> None:
    if r.sheets.has_fudge and (spent := _fudge(r, r.roller, both(ask(r).sets_dice(r), r.is_unforced), "+4")):
        lucky, works = spent
        lucky.forced = choose(works, 4, lucky.forced)
    _experience(r)
    if "active" in r.tags:
        _teamwork(r)


def _experience(r: Roll) -> None:
    specific = _specific_experience(r)
    if not anywhere(held := points.left(r, r.roller, "experience")):
        return
    cap = r.sheets.now(r.roller, experience_cap)
    cap = least(choose(specific, least(cap - 1, 1), cap), held)
    wanted = ask(r).experience(r, cap)
    if asked := r.only(both(wanted > 0, cap > 0, r.is_unforced)):
        amount = look_up(_PRICES, asked.cut(least(wanted, cap)))
        if spends := asked.only(points.may_spend(asked, asked.roller, "experience")):
            points.pay(spends, spends.roller, "experience", amount := spends.cut(amount))
            spends.mods = spends.mods.add(amount, "Experience")


def _specific_experience(r: Roll) -> Values:
    """Spend one point that is good only for this kind of roll, and say where. It counts toward the limit per roll."""
    spent: Values = False
    for trait in r.sheets.specialties:
        fits: Values = trait in r.tags
        if "attack" in r.tags and not r.the(Attack).power:
            fits = r.arms.of(r.the(Attack).arm, lambda arm, named: arm.trait == named, trait)
        column = f"experience in {trait}"
        has = both(fits, r.roller.get(column) > 0, points.may_spend(r, r.roller, "experience"), no(spent))
        wanted = both(has, r.sheets.now(r.roller, experience_cap) > 0, ask(r).specific_experience(r))
        spent = either(spent, wanted)
        if spends := r.only(wanted):
            spends.roller.add(column, -1)
            spends.roller.count((SPENT, points.POOLS["experience"]))
            spends.mods = spends.mods.add(1, "specific Experience")
    return spent


def _teamwork(r: Roll) -> None:
    if not anywhere(pool := points.left(r, r.roller, "teamwork")):
        return
    if clumsy := r.only("attack" in r.tags and pool < 0):
        points.gain(clumsy, clumsy.roller, "teamwork", 1)
        clumsy.mods = clumsy.mods.add(-1, "poor teamwork")
    asked = r.only(both(ask(r).teamwork(r), r.is_unforced, no(r.helped), points.left(r, r.roller, "teamwork") > 0))
    if not asked or not (asked := asked.only(no(r.hooks.grants("no_teamwork", asked, asked.roller)))):
        return
    helper, found = points.helper(asked, asked.roller)
    if helped := asked.only(found):
        helped.mods = helped.mods.add(1, "Teamwork", points.pay(helped, helped.cut(helper), "teamwork"))


def plan_for(s: Context, team: Iterable[int], facet: str) -> Values:
    """Spend one Planning Point, if anyone will, on +M for the whole team. Says where."""
    planned: Values = False
    for who in map(s.who, team):
        wanted = both(no(planned), ask(s).plans(s, who), points.can_pay(s, who, "planning"))
        if spends := s.only(wanted):
            spends.tell("{} has planned for {}", who, facet)
            points.pay(spends, spends.cut(who), "planning")
        planned = either(planned, wanted)
    return planned


def alter_result(r: Roll) -> None:
    if r.sheets.has_fudge and (spent := _fudge(r, r.roller, ask(r).alters_result(r), "Alter Result")):
        altered, works = spent
        altered.dice = plus(altered.dice, works)


def critical_hit(h: Hit) -> None:
    wanted = h.sheets.has_fudge and both(no(h.max_damage), ask(h).critical_hit(h))
    if spent := _fudge(h, h.attacker, wanted, "Critical Hit"):
        critical, works = spent
        critical.max_damage = works


def reduce_wound(w: Wound) -> None:
    for times_already in range(_MOST_ON_A_WOUND * w.sheets.has_fudge):
        if not (spent := _fudge(w, w.victim, ask(w).reduces_wound(w, times_already), "Reduce Wound")):
            return
        reduced, works = spent
        reduced.severity = most(reduced.severity - when(works, w.rules.fudge_point_steps), 0)


def reduce_effect(e: Effect) -> None:
    """The effect drops to its next lower tier."""
    wanted = e.sheets.has_fudge and both(no(e.cancelled), ask(e).reduces_effect(e))
    if spent := _fudge(e, e.target, wanted, "Reduce Effect"):
        reduced, works = spent
        reduced.tier = plus(reduced.tier, -plus(works))
