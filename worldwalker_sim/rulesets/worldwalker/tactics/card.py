"""`TacticsCard`: the lists that a user, or `solve`, wrote in `tactics`. Where they are silent, the presets decide."""

from collections.abc import Iterator

from worldwalker_sim.engine.values import both
from worldwalker_sim.scenario.names import fold
from ..abilities import ability_actions
from ..abilities.index import index_of
from ..abilities.language import tactical
from ..model.tactics import Step
from ..rules import actions, state
from ..rules.happenings import Hit, Turn, Viewpoint
from ..rules.policy import Spending
from ..rules.sheet_tables import SheetTables
from ..rules.turn import aim_again
from .buying_effects import buys_by, down_the_list
from .presets import Presets


class TacticsCard(Presets):
    def __init__(self, sheets: SheetTables) -> None:
        super().__init__(sheets)
        written = [sheet.tactics for sheet in sheets.roles]
        self._turns = list(dict.fromkeys(tactics.turn for tactics in written if tactics.turn))
        self._buys = list(dict.fromkeys(each.effects for each in written if not isinstance(each.effects, str)))

    def first_actions(self, t: Turn) -> None:
        for steps in self._turns:
            if own := t.only(t.sheets.of(t.me, lambda sheet, these: sheet.tactics.turn == these, steps)):
                for step in steps:
                    # The Coup de Grace is for the one who has just fallen.
                    if step.action != "coup de grace":
                        aim_again(own)
                    _follow(own, step)
                aim_again(own)
        super().first_actions(t)

    def effects(self, hit: Hit) -> Iterator[tuple[Hit, Spending]]:
        for buys in self._buys:
            if h := hit.only(hit.sheets.of(hit.attacker, buys_by, buys)):
                yield h, down_the_list(buys, h)
        yield from super().effects(hit)


def _follow(turn: Turn, step: Step) -> None:
    wanted = not step.condition or tactical(step.condition, "turn")(Viewpoint.of(turn, turn.me, turn.foe))
    if not (t := turn.only(both(wanted, state.alert(turn.me), not turn.terms.is_duel or state.able(turn.foe)))):
        return
    if step.action in actions.BY_NAME:
        actions.BY_NAME[step.action](t)
        return
    for owned in index_of(t).rules:
        is_named = fold(step.action) in (fold(owned.label), fold(owned.ability.entry.name))
        if is_named and owned.rule.form.action and not owned.rule.mark and (own := t.only(owned.applies(t.me))):
            ability_actions.try_action(owned, own, ordered=True)
