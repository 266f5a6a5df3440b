"""When to spend Experience, Hero, Teamwork and Fudge Points on the uses that everyone has."""

from worldwalker_sim.engine.fights import Who
from worldwalker_sim.engine.game import SPENT, USED
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, least, look_up, most, no, plus, when
from worldwalker_sim.rulesets.worldwalker.rules import points, status
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.sheet import CRITICAL, INCAPACITATED, SERIOUS


def surplus(s: Scene, who: Who, pool: str) -> Values:
    """What it can spend after keeping some for its abilities, for the rest of the day, or out of thrift."""
    fight, held = s.fight, points.left(s, who, pool)
    willing = held > 0 if isinstance(held, int) else anywhere(held)
    if not willing or (spends := no(who.of(fight.cast.tactic("points", "never")))) is False:
        return 0
    # One Fudge Point is always kept, for the wound that would end the fight.
    kept = plus(who.of(fight.book.keeps(pool)), pool == "fudge")
    saved: Values = when(who.of(fight.cast.tactic("points", "thrifty")), points.MOST_POINTS)
    if fight.encounters and pool in fight.cast.full:
        to_come, total = len(fight.encounters) - 1 - s.rows.get("encounter"), len(fight.encounters)
        share = plus(*(when(to_come == n, who.of(fight.cast.full[pool]) // total * n) for n in range(1, total)))
        saved = most(saved, when(who.of(fight.cast.side) == 0, share))
    if anywhere(saved):
        kept = plus(kept, when(status.worst(s, who) < SERIOUS, saved))
    return when(both(spends, pool == "fudge" or points.may_spend(s, who, pool)), most(held - kept, 0))


def _fudge(s: Scene, who: Who, use: str) -> Values:
    who.count((USED, f"Fudge Point: {use}"))
    s.tell("  {} spends a Fudge Point: {}", who, use)
    return points.pay(s, who, "fudge")


def before_roll(r: Scene) -> None:
    if "attack" in r.tags:
        if lucky := r.fight.has_fudge and r.only(both(surplus(r, r.roller, "fudge") >= 3, r.forced > 9)):
            lucky.put("forced", choose(_fudge(lucky, lucky.roller, "+4"), 4, lucky.forced))
        _specific_experience(r)
        _experience(r, plenty=0)
        _teamwork(r)
    elif "evasion" in r.tags:
        _specific_experience(r)
        _experience(r, plenty=4)


def _experience(r: Scene, plenty: int) -> None:
    """A single point buys the most for its price, so more are spent only from a deep pool."""
    spare = surplus(r, r.roller, "experience")
    if not (e := r.where(spare > plenty, spare=spare)):
        return
    most_useful = 1 if plenty else least(e.roller.of(r.fight.cast.experience_cap), most(e.spare // 2, 1))
    cap = least(e.roller.of(r.fight.cast.experience_cap), e.spare)
    amount: Values = 0
    for price, halves in points.EXPERIENCE_BONUS.items():
        # A bonus too small to pair with those already there would be wasted, and the next size up is tried instead.
        wanted = either(price <= most_useful, both(amount == 0, price <= cap, price <= 2))
        amount = choose(both(wanted, price <= cap, e.mods.would_gain(halves)), price, amount)
    if spends := e.where(both(amount > 0, e.forced > 9), amount=amount):
        points.pay(spends, spends.roller, "experience", spends.amount)
        spends.put("mods", spends.mods.add(spends.amount, "Experience"))


def _specific_experience(r: Scene) -> None:
    fight = r.fight
    for trait in fight.specialties:
        fits = trait in r.tags
        if "attack" in r.tags:
            fits = fight.arms.table(lambda arm: arm.trait == trait, ("trait", trait))[r.arm]  # noqa: B023 (called at once)
        column, willing = f"experience in {trait}", no(r.roller.of(fight.cast.tactic("points", "never")))
        has = both(fits, willing, r.roller.get(column) > 0, points.may_spend(r, r.roller, "experience"))
        if spends := r.only(both(has, r.mods.would_gain(1))):
            spends.roller.add(column, -1)
            spends.roller.count((SPENT, points.POOLS["experience"]))
            spends.put("mods", spends.mods.add(1, "specific Experience"))


def _teamwork(r: Scene) -> None:
    pool = points.left(r, r.roller, "teamwork")
    if not anywhere(pool):
        return
    if clumsy := r.only(pool < 0):
        points.gain(clumsy, clumsy.roller, "teamwork", 1)
        clumsy.put("mods", clumsy.mods.add(-1, "poor teamwork"))
    able = r.only(both(surplus(r, r.roller, "teamwork") > 0, r.mods.would_gain(1), r.forced > 9, no(r.helped)))
    if able and (helped := able.only(points.has_helper(able, able.roller))):
        helped.put("mods", helped.mods.add(1, "Teamwork", points.pay(helped, helped.roller, "teamwork")))


def after_roll(r: Scene) -> None:
    """Alter Result, when one level turns a miss into a hit or a hit into a miss."""
    if (
        r.fight.has_fudge
        and r.tags & {"attack", "evasion"}
        and (near := r.only(both(r.short == 1, surplus(r, r.roller, "fudge") >= 2)))
    ):
        near.put("dice", plus(near.dice, _fudge(near, near.roller, "Alter Result")))


def critical_hit(a: Scene) -> None:
    if a.fight.has_fudge and (c := a.only(both(no(a.max_damage), surplus(a, a.attacker, "fudge") >= 1))):
        c.put("max_damage", _fudge(c, c.attacker, "Critical Hit"))


def _will_spend(s: Scene, who: Who) -> Values:
    return both(who.get("fudge") > 0, no(who.of(s.fight.cast.tactic("points", "never"))))


def soften_wound(w: Scene) -> None:
    """Spend for as long as the wound would end the fight, and on a Critical Wound too."""
    for attempt in range(3 * w.fight.has_fudge):
        box = look_up(w.fight.track.box, w.victim.get("wounds"), w.severity)
        if not (grave := w.only(both(_will_spend(w, w.victim), box >= (INCAPACITATED if attempt else CRITICAL)))):
            return
        steps = when(_fudge(grave, grave.victim, "Reduce Wound"), w.fight.rules.fudge_point_steps)
        grave.put("severity", most(grave.severity - steps, 0))


def soften_effect(e: Scene) -> None:
    severe = {"knock out": 2, "disarm": 3}.get(e.effect)
    if (
        severe
        and e.fight.has_fudge
        and (s := e.only(both(no(e.off), e.bought >= severe, surplus(e, e.target, "fudge") >= 1)))
    ):
        milder = choose(s.bought >= 4, 2, s.bought - 1) if e.effect == "knock out" else 2
        s.put("bought", choose(_fudge(s, s.target, "Reduce Effect"), milder, s.bought))


def save_last_pip(d: Scene) -> None:
    if d.fight.has_fudge and (
        last := d.only(both(_will_spend(d, d.victim), points.left(d, d.victim, d.pool) == d.pips))
    ):
        last.put("pips", plus(last.pips, -plus(_fudge(last, last.victim, "in place of a pip"))))
