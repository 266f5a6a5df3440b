"""A scenario as the engine plays it: its members, the rules, and the policy that answers them."""

from collections.abc import Callable, Sequence
from functools import reduce

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.game import WOUNDED, Ending, Game, Summary
from worldwalker_sim.engine.tables import figure
from worldwalker_sim.engine.values import Values, both, either, most, plus, when
from worldwalker_sim.rulesets.common.scenarios import what_ifs
from . import summary as describing
from .model.battle import Battle
from .rules import rounds
from .rules.policy import Policy
from .rules.rolls import D20
from .rules.setup import DEAD, SEMI_CONSCIOUS, Setup
from .tactics.presets import Presets

_RUTHLESS = {"based_on": "sensible", "target": "focus fire", "finish_off": "yes"}


_ENDINGS = ("unconsciousness", "death")


class GodsGame(Game):
    harm_levels = ("Unhurt", "Verve lost", "Survival lost", "Injured", "Semi-conscious", "Unconscious", "Dying", "Dead")
    rolled_under = (D20,)

    def __init__(self, battle: Battle, policy: Callable[[Setup], Policy] = Presets) -> None:
        self.members, self.sides, self.max_rounds = battle.members, battle.sides, battle.max_rounds
        self.setup = setup = Setup(battle, policy)
        self.plans, self.endings = setup.plans, setup.referee.endings(_ENDINGS)
        self.columns, self.copies, self.house_rules = setup.columns(), battle.formation.copies, battle.house_rules
        self.steps, self.notes = list(rounds.steps(setup)), describing.notes(setup)
        self.what_ifs = what_ifs(self.members, _RUTHLESS, {"surprise": "surprised"}, ", killing the fallen")

    def begin(self, rows: Rows) -> None:
        self.plans.draw(rows)
        rounds.begin(self.setup, rows)

    def fates(self, rows: Rows) -> Sequence[Values]:
        return self.setup.fates(rows)

    def ending(self, rows: Rows) -> Ending:
        everyone = [rows.who(index) for index in range(len(self.members))]
        fates = self.fates(rows)
        dead = [who.get("dying") > 0 for who in everyone]
        fatal = either(*(both(fate == WOUNDED, dying) for fate, dying in zip(fates, dead, strict=True)))
        how = self.setup.referee.ending(rows, fates, plus(fatal), _ENDINGS)
        return Ending([self._harm(who) for who in everyone], fates, dead, how)

    def _harm(self, who: Who) -> Values:
        sheet, state = self.setup.sheets[who.index], who.get("state")
        bled = who.get("bled") > 0 if sheet.survival.sides else who.get("survival") < figure(sheet.survival.bonus)
        signs = (
            who.get("verve") < figure(sheet.verve),
            bled,
            who.get("injuries") > 0,
            state == SEMI_CONSCIOUS,
            state > SEMI_CONSCIOUS,
            who.get("dying") > 0,
            state == DEAD,
        )
        return reduce(most, (when(sign, level) for level, sign in enumerate(signs, 1)))

    def summary(self, member: int) -> Summary:
        return describing.summary(self.setup.sheets[member], self.setup.policy.described(member))
