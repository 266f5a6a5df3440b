"""Whether to Block, or to Dive for Cover."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, both, either, no, times
from worldwalker_sim.rulesets.worldwalker.abilities import estimates
from worldwalker_sim.rulesets.worldwalker.model.ladder import FAIR
from worldwalker_sim.rulesets.worldwalker.rules import defence
from worldwalker_sim.rulesets.worldwalker.rules.context import Context
from worldwalker_sim.rulesets.worldwalker.rules.happenings import Attack
from worldwalker_sim.rulesets.worldwalker.tactics import moving


class DefenceTactics:
    def blocks(self, a: Attack, by_move: Values) -> Values:
        wanted = either(by_move, a.sheets.of(a.target, lambda sheet: sheet.tactics.block == "always"))
        if costly := a.only(both(no(by_move), a.sheets.of(a.target, lambda sheet: sheet.tactics.block == "sensible"))):
            # The Block takes the place of its own next attack, so it must promise to save more than that would gain.
            saved = times(estimates.block_chance(costly, costly.target), estimates.stakes(costly)) // 10
            return a.paste(wanted, costly, saved > estimates.threat(costly, costly.target, costly.attacker) + 100)
        return wanted

    def dives(self, s: Context, who: Who, source: Who, mean_damage: int, by_move: Values) -> Values:
        """A dive costs the next attack, so a competent player dives only cheaply or from a grave wound."""
        grave = estimates.share(s, who, FAIR, mean_damage - 3 - defence.ddf(s, who, source)) >= 45
        return both(moving.manoeuvres(s, who), either(by_move, grave))
