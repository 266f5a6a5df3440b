"""When to spend Experience, Hero, Teamwork, Planning and Fudge Points."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, least, look_up, most, no, plus, when
from ..abilities import estimates
from ..abilities.index import index_of
from ..abilities.stated_or_planned import has_tactic, may_use
from ..model.ladder import CRITICAL, INCAPACITATED, NEAR_DEATH, SERIOUS
from ..rules import points, state
from ..rules.context import Context
from ..rules.happenings import Effect, Hit, Roll, Wound
from ..rules.sheet_tables import SheetTables


def _spends(s: Context, who: Who) -> Values:
    return no(has_tactic(s, who, "points", "never"))


def surplus(s: Context, who: Who, pool: str) -> Values:
    """What it can spend after keeping some for its abilities, for the rest of the day, or as `thrifty`."""
    held = points.left(s, who, pool)
    willing = held > 0 if isinstance(held, int) else anywhere(held)
    if not willing or (spends := _spends(s, who)) is False:
        return 0
    # One Fudge Point is always kept, for the wound that would end the fight.
    kept = plus(_kept_for_abilities(s, who, pool), pool == "fudge")
    saved = when(has_tactic(s, who, "points", "thrifty"), points.MOST_POINTS)
    if anywhere(saved := most(saved, estimates.needed_later(s, who, pool))):
        kept = plus(kept, when(state.worst(s, who) < SERIOUS, saved))
    return when(both(spends, pool == "fudge" or points.may_spend(s, who, pool)), most(held - kept, 0))


def _kept_for_abilities(s: Context, who: Who, pool: str) -> Values:
    if pool == "teamwork":
        return who.of(s.sheets.derived(_kept_for_the_team))
    kept: Values = 0
    for ability in index_of(s).abilities:
        if ability.keep.get(pool):
            has = s.sheets.of(who, lambda sheet, this: this in sheet.abilities, ability)
            kept = most(kept, when(has is not False and both(has, may_use(s, who, ability)), ability.keep[pool]))
    return kept


def _kept_for_the_team(sheets: SheetTables) -> Table:
    """The Teamwork Points that any ally's abilities ask for."""
    own = [c.tactics.abilities * max((a.keep.get("teamwork", 0) for a in c.abilities), default=0) for c in sheets.all]
    sides, lineups = sheets.terms.side_of, sheets.lineups
    kept = (
        max(kept for kept, theirs in zip(own[lineup::lineups], sides, strict=True) if theirs == side)
        for side in sides
        for lineup in range(lineups)
    )
    return Table(kept, lineups)


class PointTactics:
    def plans(self, s: Context, who: Who) -> Values:
        return surplus(s, who, "planning") > 0

    def experience(self, r: Roll, most_points: Values) -> Values:
        """A single point buys the most for its price, so more are spent only from a deep pool, and on attacks."""
        if not r.tags & {"attack", "evasion"}:
            return 0
        attacks, spare = "attack" in r.tags, surplus(r, r.roller, "experience")
        if not (e := r.only(spare > (0 if attacks else 4))):
            return 0
        cap, most_useful = e.cut(least(most_points, spare)), most(e.cut(spare) // 2, 1) if attacks else 1
        amount: Values = 0
        for price in points.EXPERIENCE_PRICES:
            # A bonus too small to pair with those already there would be wasted, and the next size up is tried instead.
            wanted = either(price <= most_useful, both(amount == 0, price <= 2))
            amount = choose(both(wanted, price <= cap, e.mods.would_gain(price)), price, amount)
        return r.paste(0, e, amount)

    def specific_experience(self, r: Roll) -> Values:
        return bool(r.tags & {"attack", "evasion"}) and both(_spends(r, r.roller), r.mods.would_gain(1))

    def teamwork(self, r: Roll) -> Values:
        """On whatever is rolled against a foe. It is a teammate who spends, so the roller may be dazed."""
        kept = r.roller.of(r.sheets.derived(_kept_for_the_team))
        thrifty = has_tactic(r, r.roller, "points", "thrifty")
        freely = both(_spends(r, r.roller), either(no(thrifty), state.worst(r, r.roller) >= SERIOUS))
        spare = points.left(r, r.roller, "teamwork") > kept
        return r.opponent is not None and r.purpose != "perception" and both(freely, spare, r.mods.would_gain(1))

    def sets_dice(self, r: Roll) -> Values:
        return "attack" in r.tags and surplus(r, r.roller, "fudge") >= 3

    def alters_result(self, r: Roll) -> Values:
        """When one level turns a miss into a hit, or a hit into a miss."""
        return bool(r.tags & {"attack", "evasion"}) and both(r.short == 1, surplus(r, r.roller, "fudge") >= 2)

    def critical_hit(self, hit: Hit) -> Values:
        """Where the die's top face would take clearly more from the target than a roll."""
        if not (h := hit.only(surplus(hit, hit.attacker, "fudge") >= 1)):
            return False
        rolled, top = (estimates.share(h, h.target, h.value, h.added + h.points - 1, top) for top in (False, True))
        return hit.paste(False, h, top - rolled >= 10)

    def reduces_wound(self, w: Wound, times_already: int) -> Values:
        """A Critical Wound, and a graver one if the points can keep it fighting or, failing that, alive."""
        boxes, wounds = w.tables.wounds.box, w.victim.get("wounds")
        box, lighter = look_up(boxes, wounds, w.severity), least(w.victim.get("fudge"), 3) * w.rules.fudge_point_steps
        at_best = look_up(boxes, wounds, most(w.severity - lighter, 0))
        grave = box >= (INCAPACITATED if times_already else CRITICAL)
        # One whose points can cheat death keeps them for that.
        lives = both(box >= NEAR_DEATH, at_best < box, no(index_of(w).answers("dying", w.victim)))
        return both(_spends(w, w.victim), either(both(state.able(w.victim), grave, at_best < INCAPACITATED), lives))

    def reduces_effect(self, e: Effect) -> Values:
        return e.name in ("knock out", "disarm") and both(e.tier >= 2, surplus(e, e.target, "fudge") >= 1)

    def saves_pip(self, s: Context, who: Who, track: str, pips: Values) -> Values:
        return _spends(s, who)

    def pays(self, s: Context, who: Who, pool: str) -> Values:
        return pool in points.TRACKS or _spends(s, who)

    def pays_with_fudge(self, s: Context, who: Who, amount: Values, insists: Values) -> Values:
        return insists is True or either(insists, surplus(s, who, "fudge") >= amount)

    def shakes_off(self, s: Context, who: Who, pool: str) -> Values:
        return _spends(s, who)
