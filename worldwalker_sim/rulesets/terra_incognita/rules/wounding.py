"""What follows a hit or a bad miss: Fudge Points, the wound, and its place on the track."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import DEALT, USED
from worldwalker_sim.engine.tabulated import Tabulated
from worldwalker_sim.engine.values import Values, anywhere, both, choose, least, no, one, when
from worldwalker_sim.rulesets.common.blame import blame
from ..model import track
from ..model.ladder import CRITICAL
from . import attacks
from .policy import Hit
from .rolls import roll, spend
from .setup import Setup


class Wounding:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._box = Tabulated(self._marked_box)
        self._guns = any(fighter.gun for fighter in setup.kinds)

    def land(self, attacker: Who, declared: Values, victim: Who, margin: Values, least_margin: Values = 0) -> None:
        """A hit by `margin`, which would have missed by anything under `least_margin`."""
        setup = self.setup
        die = roll(attacker, "damage", setup.rules) if setup.rules.damage_die else 0
        before = victim.get("wounds")
        hit = Hit(attacker, declared, victim, die, before, setup.wound(declared, victim, margin, die))
        if setup.rules.criticals and anywhere(wanted := setup.policy.buys_critical(hit)):
            price = CRITICAL - margin
            buys = both(wanted, price > 0, price <= attacker.get("points"))
            spend(attacker, "Bought critical", when(buys, price))
            attacker.only(buys).rows.tell("  {} spends {} to make it critical.", attacker, lambda: _points(price))
            margin = choose(buys, CRITICAL, margin)
            hit = hit._replace(wound=setup.wound(declared, victim, margin, die))
        attacker.count((USED, "Critical hit"), attacks.is_critical(margin, setup.rules))
        if victim.rows.told:
            self._tell_damage(one(declared), victim, one(margin), one(die))
        wound = self._resisted(hit, margin - least_margin + 1)
        victim.set("wounds", after := setup.marked(before, wound))
        blame(setup.sides, attacker, victim, both(before < setup.first_down, after >= setup.first_down))
        attacker.count((DEALT, "wounds"), wound >= track.SCRATCH)
        if self._guns and anywhere(victim.get("aimed")):
            shaken = victim.only(both(self._box(before, wound) >= track.HURT, victim.get("aimed") > 0))
            shaken.set("aimed", 0)
            shaken.set("aimed_at", 0)
            shaken.rows.tell("  {} loses the aim.", victim)
        if victim.rows.told:
            self._tell_mark(victim, one(before), one(wound))

    def fumble(self, who: Who, margin: Values, attempted: Values = True) -> None:
        loses_action = self.setup.rules.catastrophic_miss == "lose action"
        botched = both(self.setup.rules.criticals or loses_action, attempted, margin <= -CRITICAL)
        who.count((USED, "Catastrophic failure"), botched)
        if loses_action:
            who.only(botched).set("fumbled", 1)
        if who.rows.told and anywhere(botched):
            who.rows.tell("  A catastrophic failure for {}{}.", who, ", who loses the next action" * loses_action)

    def _resisted(self, hit: Hit, to_dodge: Values) -> Values:
        """The wound that is left once the victim has spent what it will."""
        victim, (dodges, levels) = hit.victim, self.setup.policy.resists(hit, to_dodge)
        if not (anywhere(dodges) or anywhere(levels)):
            return hit.wound
        points = victim.get("points")
        dodges = both(dodges, to_dodge <= points)
        softens = both(no(dodges), levels > 0, levels <= least(points, hit.wound))
        spend(victim, "Bought dodge", when(dodges, to_dodge))
        spend(victim, "Lessened wound", when(softens, levels))
        victim.only(dodges).rows.tell("  {} spends {} to turn it into a miss.", victim, lambda: _points(to_dodge))
        victim.only(softens).rows.tell("  {} spends {} to lessen the wound.", victim, lambda: _points(levels))
        return when(no(dodges), hit.wound - when(softens, levels))

    def _marked_box(self, state: int, wound: int) -> int:
        before, after = self.setup.states[state], self.setup.states[self.setup.marked(state, wound)]
        grown = (track.SCRATCH + place for place, count in enumerate(after) if count > before[place])
        return next(grown, track.NO_WOUND)

    def _words(self, victim: Who) -> tuple[str, ...]:
        return track.VEHICLE_DAMAGE if one(victim.of(self.setup.vehicle)) else track.WOUNDS

    def _tell_damage(self, number: int, victim: Who, margin: int, die: int) -> None:
        declared, rules, words = self.setup.declarations[number], self.setup.rules, self._words(victim)
        blow = attacks.blow(declared, self.setup.fighters[one(victim.index)], margin, rules, die)
        causes = ["called attack"] * bool(declared.called) + ["critical hit"] * attacks.is_critical(margin, rules)
        effects = [f"{blow.ignored} of armor is ignored"] * bool(blow.ignored)
        effects += [f"the wound goes up {'a level' if blow.raised == 1 else 'two levels'}"] * bool(blow.raised)
        if effects:
            victim.rows.tell("  A {}: {}.", " and a ".join(causes), " and ".join(effects))
        sums = f"margin {margin}, ODF {blow.odf}, DDF {blow.ddf}" + f", damage dice {die:+d}" * rules.damage_die
        held = "held to " if blow.wound < rules.track.wound(blow.damage) else ""
        victim.rows.tell("  Damage {} to {} ({}): {}{}.", blow.damage, victim, sums, held, words[blow.wound])

    def _tell_mark(self, victim: Who, before: int, wound: int) -> None:
        setup, words, box = self.setup, self._words(victim), self._box(before, wound)
        after = setup.marked(before, wound)
        if box > wound:
            victim.rows.tell("  The {} boxes are full, so it rolls up to {}.", words[wound], words[box])
        if before < setup.first_down <= after:
            victim.rows.tell("  {} is out of the fight.", victim)
        elif after < setup.first_down and setup.penalty(after) != setup.penalty(before):
            victim.rows.tell("  {} is now at {}.", victim, setup.penalty(after))


def _points(count: Values) -> str:
    return f"{one(count)} Fudge Point{'s' * (one(count) != 1)}"
