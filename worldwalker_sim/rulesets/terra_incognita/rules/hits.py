"""What follows a hit or a bad miss: Fudge Points, the wound, and its place on the track."""

from __future__ import annotations

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import DEALT, USED
from worldwalker_sim.engine.values import Values, anywhere, both, choose, no, one, when
from worldwalker_sim.rulesets.terra_incognita.model import track
from worldwalker_sim.rulesets.terra_incognita.model.ladder import CRITICAL
from worldwalker_sim.rulesets.terra_incognita.rules import attacks
from worldwalker_sim.rulesets.terra_incognita.rules.batches import Tabulated
from worldwalker_sim.rulesets.terra_incognita.rules.field import Field, spend


class Hits:
    """Fudge Points are spent here only on a hit that decides whether someone stays up."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self._box = Tabulated(self._marked_box)
        self._softening = Tabulated(self._levels_to_stay_up)
        self._guns = any(fighter.gun for fighter in field.kinds)

    def land(self, attacker: Who, plan: Values, victim: Who, margin: Values, least_margin: Values) -> None:
        """A hit by `margin`, which would have missed by anything under `least_margin`."""
        field = self.field
        die = field.roll(attacker, "damage") if field.rules.damage_die else 0
        before = victim.get("wounds")
        wound = field.wound(plan, victim, margin, die)
        if field.rules.criticals and anywhere(points := field.points_for(attacker, "criticals")):
            critical, price = field.wound(plan, victim, CRITICAL, die), CRITICAL - margin
            decides = both(self._softening(before, critical) > 0, self._softening(before, wound) == 0)
            buys = both(decides, price > 0, price <= points)
            spend(attacker, "Bought critical", when(buys, price))
            attacker.only(buys).rows.tell("  {} spends {} to make it critical.", attacker, lambda: _points(price))
            margin, wound = choose(buys, CRITICAL, margin), choose(buys, critical, wound)
        attacker.count((USED, "Critical hit"), both(field.rules.criticals, margin >= CRITICAL))
        if victim.rows.told:
            self._tell_damage(one(plan), victim, one(margin), one(die))
        wound = self._resisted(victim, before, wound, margin - least_margin + 1)
        victim.set("wounds", field.marked(before, wound))
        attacker.count((DEALT, "wounds"), wound >= track.SCRATCH)
        if self._guns and anywhere(victim.get("aimed")):
            shaken = victim.only(both(self._box(before, wound) >= track.HURT, victim.get("aimed") > 0))
            shaken.set("aimed", 0)
            shaken.set("aimed_at", 0)
            shaken.rows.tell("  {} loses the aim.", victim)
        if victim.rows.told:
            self._tell_mark(victim, one(before), one(wound))

    def fumble(self, who: Who, margin: Values, attempted: Values = True) -> None:
        loses_action = self.field.rules.catastrophic_miss == "lose action"
        botched = both(self.field.rules.criticals or loses_action, attempted, margin <= -CRITICAL)
        who.count((USED, "Catastrophic failure"), botched)
        if loses_action:
            who.only(botched).set("fumbled", 1)
        if who.rows.told and anywhere(botched):
            who.rows.tell("  A catastrophic failure for {}{}.", who, ", who loses the next action" * loses_action)

    def _resisted(self, victim: Who, before: Values, wound: Values, to_dodge: Values) -> Values:
        """The wound that is left once the victim has taken the cheaper way, if any, of staying up."""
        field = self.field
        for_dodges, for_wounds = field.points_for(victim, "dodges"), field.points_for(victim, "wounds")
        if not (anywhere(for_dodges) or anywhere(for_wounds)):
            return wound
        levels = self._softening(before, wound)
        softens = both(levels > 0, levels <= for_wounds)
        dodges = both(levels > 0, to_dodge <= for_dodges, no(both(softens, levels < to_dodge)))
        softens = both(softens, no(dodges))
        spend(victim, "Bought dodge", when(dodges, to_dodge))
        spend(victim, "Lessened wound", when(softens, levels))
        victim.only(dodges).rows.tell("  {} spends {} to turn it into a miss.", victim, lambda: _points(to_dodge))
        victim.only(softens).rows.tell("  {} spends {} to lessen the wound.", victim, lambda: _points(levels))
        return when(no(dodges), wound - when(softens, levels))

    def _levels_to_stay_up(self, state: int, wound: int) -> int:
        """How far a wound must be lowered to leave standing someone who is standing."""
        field = self.field
        if state >= field.first_down:
            return 0
        return next(levels for levels in range(wound + 1) if field.marked(state, wound - levels) < field.first_down)

    def _marked_box(self, state: int, wound: int) -> int:
        before, after = self.field.states[state], self.field.states[self.field.marked(state, wound)]
        grown = (track.SCRATCH + place for place, count in enumerate(after) if count > before[place])
        return next(grown, track.NO_WOUND)

    def _words(self, victim: Who) -> tuple[str, ...]:
        return track.VEHICLE_DAMAGE if one(victim.of(self.field.vehicle)) else track.WOUNDS

    def _tell_damage(self, number: int, victim: Who, margin: int, die: int) -> None:
        plan, rules, words = self.field.plans[number], self.field.rules, self._words(victim)
        blow = attacks.blow(plan, self.field.fighters[one(victim.index)], margin, rules, die)
        causes = ["called attack"] * bool(plan.called) + ["critical hit"] * (rules.criticals and margin >= CRITICAL)
        effects = [f"{blow.ignored} of armor is ignored"] * bool(blow.ignored)
        effects += [f"the wound goes up {'a level' if blow.raised == 1 else 'two levels'}"] * bool(blow.raised)
        if effects:
            victim.rows.tell("  A {}: {}.", " and a ".join(causes), " and ".join(effects))
        sums = f"margin {margin}, ODF {blow.odf}, DDF {blow.ddf}" + f", damage dice {die:+d}" * rules.damage_die
        held = "held to " if blow.wound < rules.track.wound(blow.damage) else ""
        victim.rows.tell("  Damage {} to {} ({}): {}{}.", blow.damage, victim, sums, held, words[blow.wound])

    def _tell_mark(self, victim: Who, before: int, wound: int) -> None:
        field, words, box = self.field, self._words(victim), self._box(before, wound)
        after = field.marked(before, wound)
        if box > wound:
            victim.rows.tell("  The {} boxes are full, so it rolls up to {}.", words[wound], words[box])
        if before < field.first_down <= after:
            victim.rows.tell("  {} is out of the fight.", victim)
        elif after < field.first_down and field.penalty(after) != field.penalty(before):
            victim.rows.tell("  {} is now at {}.", victim, field.penalty(after))


def _points(count: Values) -> str:
    return f"{one(count)} Fudge Point{'s' * (one(count) != 1)}"
