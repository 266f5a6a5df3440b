"""`Presets`: the rules of thumb, as the keys of each sheet's `tactics` set them."""

from collections.abc import Hashable

from worldwalker_sim.engine.values import Values, both
from worldwalker_sim.rulesets.worldwalker.model.abilities import Rule
from worldwalker_sim.rulesets.worldwalker.rules.happenings import Viewpoint
from worldwalker_sim.rulesets.worldwalker.rules.sheet_tables import SheetTables
from worldwalker_sim.rulesets.worldwalker.tactics.buying_effects import EffectTactics
from worldwalker_sim.rulesets.worldwalker.tactics.defending import DefenceTactics
from worldwalker_sim.rulesets.worldwalker.tactics.spending_points import PointTactics
from worldwalker_sim.rulesets.worldwalker.tactics.targets import TargetTactics
from worldwalker_sim.rulesets.worldwalker.tactics.turns import TurnTactics


class Presets(TurnTactics, TargetTactics, EffectTactics, DefenceTactics, PointTactics):
    """A `Policy`. Each of its bases answers one kind of question."""

    def __init__(self, sheets: SheetTables) -> None:
        TurnTactics.__init__(self, sheets)
        self.blockers = sheets.table(lambda sheet: sheet.tactics.block != "never")
        self.batch_key: Hashable = self.is_plain

    def uses(self, view: Viewpoint, rule: Rule) -> Values:
        uses_any = view.sheets.of(view.me, lambda sheet: sheet.tactics.abilities)
        return uses_any if uses_any is False or not rule.use else both(uses_any, rule.use(view))
