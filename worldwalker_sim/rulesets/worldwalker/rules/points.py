"""The pools that can be spent: five kinds of points, and the pips of two tracks."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import COST, SPENT
from worldwalker_sim.engine.values import Values, anywhere, both, least, most, no, plus
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.rules.state import able, allied, tier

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
EXPERIENCE_BONUS = {1: 1, 2: 2, 4: 4, 6: 6, 8: 8}
"""Points spent on a roll, and the half steps that they buy."""


def _holder(s: Scene, who: Who, pool: str) -> Who:
    return s.who(who.of(s.fight.cast.captain)) if pool == "teamwork" else who


def left(s: Scene, who: Who, pool: str) -> Values:
    """Points held, or the pips that remain up to and including the one that puts it out."""
    if pool in TRACKS:
        return plus(who.of(s.fight.cast.pips[pool]), -who.get(pool))
    return _holder(s, who, pool).get(pool)


def can_pay(s: Scene, who: Who, pool: str, amount: Values = 1) -> Values:
    enough = left(s, who, pool) >= amount
    if pool in (*TRACKS, "fudge") or not anywhere(enough):
        return enough
    return both(enough, may_spend(s, who, pool))


def may_spend(s: Scene, who: Who, pool: str) -> Values:
    """The dazed and the surprised can spend only Fudge Points and pips."""
    return both(tier(who, "knocked") == 0, no(who.get("unaware")), no(s.fight.book.grants(f"no_{pool}", s, who)))


def has_helper(s: Scene, who: Who) -> Values:
    """Whether a teammate could spend a Teamwork Point on it."""
    total = 0
    for other in s.everyone():
        if (ally := allied(s, who, other)) is not False:
            total = plus(total, both(ally, able(other), may_spend(s, other, "teamwork")))
    return total > 0


def pay(s: Scene, who: Who, pool: str, amount: Values = 1, ability: str = "") -> Values:
    """Spend, and say where it took effect: a foe may spoil the spending. The last pip drops it as the turn ends."""
    gain(s, who, pool, -amount)
    who.count((SPENT, POOLS[pool]), amount)
    if ability:
        who.count((COST, ability, POOLS[pool]), amount)
    if pool in TRACKS:
        s.drained.append(who)
    if pool not in ("teamwork", "fudge") or s.reaction or not s.fight.book.listens("spending"):
        return True
    spending = s.new(pool=pool, off=False, reaction=True)
    s.fight.book.fire("spending", spending, who)
    return no(spending.off)


def gain(s: Scene, who: Who, pool: str, amount: Values) -> None:
    """Add to a pool, or take from it. Only Teamwork Points can be owed."""
    holder = _holder(s, who, pool)
    if pool in TRACKS:
        holder.set(pool, least(most(plus(who.get(pool), -amount), 0), who.of(s.fight.cast.pips[pool])))
    else:
        total = least(plus(holder.get(pool), amount), MOST_POINTS)
        holder.set(pool, most(total, -MOST_POINTS if pool == "teamwork" else 0))


def missing(s: Scene, who: Who, pool: str) -> Values:
    """How far a pool is below full."""
    if pool in TRACKS:
        return who.get(pool)
    if pool == "teamwork":
        return most(plus(_holder(s, who, pool).get("teamwork_rolled"), -left(s, who, pool)), 0)
    full = s.fight.cast.full.get(pool)
    return most(plus(who.of(full), -who.get(pool)), 0) if full else 0
