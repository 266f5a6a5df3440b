"""The pools that can be spent: five kinds of points, and the pips of two tracks."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import COST, SPENT
from worldwalker_sim.engine.values import Values, anywhere, both, least, most, no, plus
from worldwalker_sim.rulesets.common.targeting import foremost
from .context import Context
from .happenings import Payment
from .sheet_tables import POOL_TRAITS, all_pips, full_pool
from .state import able_allies, tier

POOLS = {
    "endurance": "Endurance",
    "sanity": "Sanity",
    "experience": "Experience Points",
    "hero": "Hero Points",
    "teamwork": "Teamwork Points",
    "planning": "Planning Points",
    "fudge": "Fudge Points",
}
TRACKS = ("endurance", "sanity")
MOST_POINTS = 60
EXPERIENCE_PRICES = (1, 2, 4, 6, 8)
"""The numbers of points that can be spent on a roll."""


def _holder(s: Context, who: Who, pool: str) -> Who:
    return s.who(who.of(s.sheets.captain)) if pool == "teamwork" else who


def left(s: Context, who: Who, pool: str) -> Values:
    """Points held, or the pips that remain up to and including the one that puts it out."""
    if pool in TRACKS:
        return plus(s.sheets.of(who, all_pips, pool), -who.get(pool))
    return _holder(s, who, pool).get(pool)


def can_pay(s: Context, who: Who, pool: str, amount: Values = 1) -> Values:
    enough = left(s, who, pool) >= amount
    if pool in (*TRACKS, "fudge") or not anywhere(enough):
        return enough
    return both(enough, may_spend(s, who, pool))


def may_spend(s: Context, who: Who, pool: str) -> Values:
    """The dazed and the surprised can spend only Fudge Points and pips."""
    return both(tier(who, "knocked") == 0, no(who.get("unaware")), no(s.hooks.grants(f"no_{pool}", s, who)))


def helper(s: Context, who: Who) -> tuple[Who, Values]:
    """The foremost teammate who could spend a Teamwork Point on it, and where there is one."""
    return foremost(s.rows, ((one, both(there, may_spend(s, one, "teamwork"))) for one, there in able_allies(s, who)))


def pay(s: Context, who: Who, pool: str, amount: Values = 1, ability: str = "") -> Values:
    """Spend, and say where it took effect: a foe may spoil the spending. The last pip drops it as the turn ends."""
    gain(s, who, pool, -amount)
    who.count((SPENT, POOLS[pool]), amount)
    if ability:
        who.count((COST, ability, POOLS[pool]), amount)
    if pool in TRACKS:
        who.only(left(s, who, pool) <= 0).set("drained", 1)
    if pool not in ("teamwork", "fudge") or not s.hooks.listens("spending") or s.find(Payment):
        return True
    payment = Payment(s.reacting(), pool=pool)
    s.hooks.fire("spending", payment, who)
    return no(payment.cancelled)


def gain(s: Context, who: Who, pool: str, amount: Values) -> None:
    """Add to a pool, or take from it. Only Teamwork Points can be owed."""
    holder = _holder(s, who, pool)
    if pool in TRACKS:
        holder.set(pool, least(most(plus(who.get(pool), -amount), 0), s.sheets.of(who, all_pips, pool)))
    else:
        total = least(plus(holder.get(pool), amount), MOST_POINTS)
        holder.set(pool, most(total, -MOST_POINTS if pool == "teamwork" else 0))


def missing(s: Context, who: Who, pool: str) -> Values:
    """How far a pool is below full."""
    if pool in TRACKS:
        return who.get(pool)
    if pool == "teamwork":
        return most(plus(_holder(s, who, pool).get("teamwork_rolled"), -left(s, who, pool)), 0)
    return most(plus(s.sheets.now(who, full_pool, pool), -who.get(pool)), 0) if pool in POOL_TRAITS else 0
