"""When to spend Experience, Hero, Teamwork, Planning and Fudge Points on the uses that everyone has."""

from collections.abc import Iterable

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import SPENT, USED
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, least, look_up, most, no, plus, when
from worldwalker_sim.rulesets.worldwalker.model.ladder import CRITICAL, INCAPACITATED, NEAR_DEATH, SERIOUS
from worldwalker_sim.rulesets.worldwalker.rules import points, state, status
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene


def put_by(s: Scene, who: Who, pool: str) -> Values:
    """An even share of the pool for each of the day's later fights."""
    fight = s.fight
    if not fight.encounters or pool not in fight.cast.full:
        return 0
    to_come, total = len(fight.encounters) - 1 - s.rows.get("encounter"), len(fight.encounters)
    share = plus(*(when(to_come == n, who.of(fight.cast.full[pool]) // total * n) for n in range(1, total)))
    return when(who.of(fight.cast.side) == 0, share)


def surplus(s: Scene, who: Who, pool: str) -> Values:
    """What it can spend after keeping some for its abilities, for the rest of the day, or out of thrift."""
    fight, held = s.fight, points.left(s, who, pool)
    willing = held > 0 if isinstance(held, int) else anywhere(held)
    if not willing or (spends := no(who.of(fight.cast.tactic("points", "never")))) is False:
        return 0
    # One Fudge Point is always kept, for the wound that would end the fight.
    kept = plus(who.of(fight.book.keeps(pool)), pool == "fudge")
    saved: Values = when(who.of(fight.cast.tactic("points", "thrifty")), points.MOST_POINTS)
    if anywhere(saved := most(saved, put_by(s, who, pool))):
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
        _experience(r, plenty=0)
        _teamwork(r)
    elif "evasion" in r.tags:
        _experience(r, plenty=4)


def _experience(r: Scene, plenty: int) -> None:
    """A single point buys the most for its price, so more are spent only from a deep pool."""
    specific, spare = _specific_experience(r), surplus(r, r.roller, "experience")
    if not (e := r.where(spare > plenty, spare=spare, specific=specific)):
        return
    most_useful = 1 if plenty else least(e.roller.of(r.fight.cast.experience_cap), most(e.spare // 2, 1))
    cap = e.roller.of(r.fight.cast.experience_cap)
    cap = least(choose(e.specific, least(cap - 1, 1), cap), e.spare)
    amount: Values = 0
    for price, halves in points.EXPERIENCE_BONUS.items():
        # A bonus too small to pair with those already there would be wasted, and the next size up is tried instead.
        wanted = either(price <= most_useful, both(amount == 0, price <= cap, price <= 2))
        amount = choose(both(wanted, price <= cap, e.mods.would_gain(halves)), price, amount)
    if spends := e.where(both(amount > 0, e.forced > 9), amount=amount):
        points.pay(spends, spends.roller, "experience", spends.amount)
        spends.put("mods", spends.mods.add(spends.amount, "Experience"))


def _specific_experience(r: Scene) -> Values:
    """Spend one point that is good only for this kind of roll, and say where. It counts toward the limit per roll."""
    fight, spent = r.fight, False
    for trait in fight.specialties:
        fits = trait in r.tags
        if "attack" in r.tags:
            fits = fight.arms.table(lambda arm: arm.trait == trait, ("trait", trait))[r.arm]  # noqa: B023 (called at once)
        column, willing = f"experience in {trait}", no(r.roller.of(fight.cast.tactic("points", "never")))
        has = both(fits, willing, r.roller.get(column) > 0, points.may_spend(r, r.roller, "experience"))
        wanted = both(has, no(spent), r.roller.of(fight.cast.experience_cap) > 0, r.mods.would_gain(1))
        spent = either(spent, wanted)
        if spends := r.only(wanted):
            spends.roller.add(column, -1)
            spends.roller.count((SPENT, points.POOLS["experience"]))
            spends.put("mods", spends.mods.add(1, "specific Experience"))
    return spent


def plan_for(s: Scene, team: Iterable[int], facet: str) -> Values:
    """Spend one Planning Point, if anyone can spare it, on +M for the whole team. Says where."""
    planned: Values = False
    for index in sorted(team, key=lambda index: s.fight.members[index].name):
        wanted = both(no(planned), surplus(s, s.who(index), "planning") > 0)
        if spends := s.only(wanted):
            spends.tell("{} has planned for {}", spends.who(index), facet)
            points.pay(spends, spends.who(index), "planning")
        planned = either(planned, wanted)
    return planned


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
    """Where the die's top face would take clearly more from the target than a roll."""
    if a.fight.has_fudge and (c := a.only(both(no(a.max_damage), surplus(a, a.attacker, "fudge") >= 1))):
        rolled, top = (c.fight.judgement.share(c.target, c.value, c.added + c.points - 1, top) for top in (False, True))
        if telling := c.only(top - rolled >= 10):
            telling.put("max_damage", _fudge(telling, telling.attacker, "Critical Hit"))


def _will_spend(s: Scene, who: Who) -> Values:
    return both(who.get("fudge") > 0, no(who.of(s.fight.cast.tactic("points", "never"))))


def soften_wound(w: Scene) -> None:
    """Spend on a Critical Wound, and on a graver one if the points can keep it fighting or, failing that, alive."""
    fight = w.fight
    for attempt in range(3 * fight.has_fudge):
        wounds, points_left = w.victim.get("wounds"), least(w.victim.get("fudge"), 3)
        box = look_up(fight.track.box, wounds, w.severity)
        at_best = look_up(fight.track.box, wounds, most(w.severity - points_left * fight.rules.fudge_point_steps, 0))
        fights_on = both(state.able(w.victim), box >= (INCAPACITATED if attempt else CRITICAL), at_best < INCAPACITATED)
        # One whose points can cheat death keeps them for that.
        lives = both(box >= NEAR_DEATH, at_best < box, no(fight.book.answers("dying", w.victim)))
        if not (grave := w.only(both(_will_spend(w, w.victim), either(fights_on, lives)))):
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
