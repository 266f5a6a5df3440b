"""`Presets`: the rules of thumb, as the keys of each sheet's `tactics` set them."""

from collections.abc import Hashable

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, both, either, no, times
from ..abilities import estimates
from ..abilities.stated_or_planned import has_tactic
from ..model.abilities import Rule
from ..model.ladder import FAIR
from ..rules import defence
from ..rules.context import Context
from ..rules.happenings import Attack, Viewpoint
from ..rules.sheet_tables import SheetTables
from . import moving
from .buying_effects import EffectTactics
from .disarm_worth import DisarmTactics
from .scooting import ScootTactics
from .spending_points import PointTactics
from .targets import TargetTactics
from .turns import TurnTactics


class DefenceTactics:
    def blocks(self, a: Attack, by_move: Values) -> Values:
        wanted = either(
            both(by_move, no(a.sheets.plans.chose(a.target, "block", "never"))),
            has_tactic(a, a.target, "block", "always"),
        )
        if costly := a.only(both(no(by_move), has_tactic(a, a.target, "block", "sensible"))):
            # The Block takes the place of its own next attack, so it must promise to save more than that would gain.
            saved = times(estimates.block_chance(costly, costly.target), estimates.stakes(costly)) // 10
            return a.paste(wanted, costly, saved > estimates.threat(costly, costly.target, costly.attacker) + 100)
        return wanted

    def dives(self, s: Context, who: Who, source: Who, mean_damage: int, by_move: Values) -> Values:
        """A dive costs the next attack, so a competent player dives only cheaply or from a grave wound."""
        grave = estimates.share(s, who, FAIR, mean_damage - 3 - defence.ddf(s, who, source)) >= 45
        return both(moving.manoeuvres(s, who), either(by_move, grave))


class Presets(TurnTactics, TargetTactics, EffectTactics, DisarmTactics, DefenceTactics, PointTactics, ScootTactics):
    """A `Policy`. Each of its bases answers one kind of question."""

    def __init__(self, sheets: SheetTables) -> None:
        TurnTactics.__init__(self, sheets)
        self.blockers = sheets.table(lambda sheet: sheet.tactics.block != "never")
        self.batch_key: Hashable = self.is_plain

    def uses(self, view: Viewpoint, rule: Rule) -> Values:
        uses_any = view.sheets.of(view.me, lambda sheet: sheet.tactics.abilities)
        if (willing := both(uses_any, no(_has_rehearsed(view, rule, "never")))) is False or not rule.use:
            return willing
        return both(willing, either(self.insists(view, rule), rule.use(view)))

    def insists(self, view: Viewpoint, rule: Rule) -> Values:
        return not rule.mimicked_by and _has_rehearsed(view, rule, "always")


def _has_rehearsed(view: Viewpoint, rule: Rule, use: str) -> Values:
    """As with a user's own `use`, the rules of a mark are left as they are."""
    return not rule.mark and view.sheets.plans.chose(view.me, f"use.{rule.mimicked_by or rule.scope.name}", use)
