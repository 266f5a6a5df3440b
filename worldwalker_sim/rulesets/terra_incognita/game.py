"""A scenario as the engine plays it: its combatants, the rules, and the policy that answers them."""

from collections.abc import Callable, Sequence

from worldwalker_sim.engine.batch import Rows
from worldwalker_sim.engine.game import Costs, Ending, Game, Summary
from worldwalker_sim.engine.values import Values, most
from worldwalker_sim.rulesets.common.scenarios import what_ifs
from . import summary as summaries
from .model import track
from .model.battle import Battle
from .rules.attacks import CLOSE
from .rules.policy import Policy
from .rules.rounds import Rounds
from .rules.setup import Setup
from .tactics.presets import Presets

_TAKING_ZERO = (
    "Sensible fighters take 0 when that beats rolling, which makes the better one far surer to win. "
    "If your table always rolls, add --set rules.taking_zero=no."
)
# Focus fire is no help here: it leaves the others free to shoot, and to join the melee unopposed.
_RUTHLESS = {"based_on": "sensible", "target": "most dangerous"}


_ENDINGS = ("wounds",)


class TerraGame(Game):
    harm_levels = ("Unhurt", *track.WOUNDS[track.SCRATCH :])

    def __init__(self, battle: Battle, policy: Callable[[Setup], Policy] = Presets) -> None:
        self.members, self.sides, self.max_rounds = battle.members, battle.sides, battle.max_rounds
        self.setup = setup = Setup(battle, policy)
        self.plans, self.endings = setup.plans, setup.referee.endings(_ENDINGS)
        self.columns, self.copies, self.house_rules = setup.columns, battle.formation.copies, battle.house_rules
        self.notes: list[str] = list(battle.cautions)
        if setup.rules.taking_zero and any(fighter.tactics.take_zero == "best" for fighter in setup.kinds):
            self.notes.append(_TAKING_ZERO)
        is_guessed = not setup.formation.is_stated or setup.distance <= CLOSE
        if is_guessed and any(fighter.weapon.range for fighter in setup.kinds):
            self.notes.append(f"The shooting starts at {setup.distance} m. For a longer range, add --set distance=30.")
        if setup.vehicle.any:
            self.notes.append("For a vehicle, read Hurt as Damaged, Incapacitated as inoperable, and worse as wrecked.")
        self.what_ifs = what_ifs(self.members, _RUTHLESS, {"start.unaware": True})
        self._rounds = Rounds(setup)
        self.steps = self._rounds.steps

    def begin(self, rows: Rows) -> None:
        self.plans.draw(rows)
        self._rounds.begin(rows)

    def fates(self, rows: Rows) -> Sequence[Values]:
        return self.setup.fates(rows)

    def ending(self, rows: Rows) -> Ending:
        worst = [self.setup.worst(rows.who(index).get("wounds")) for index in self.setup.everyone]
        return Ending(
            harm=[most(level - track.GRAZE, 0) for level in worst],
            fate=(fates := self.fates(rows)),
            dead=[level >= track.NEAR_DEATH for level in worst],
            how=self.setup.referee.ending(rows, fates, 0, _ENDINGS),
        )

    def costs(self) -> Costs:
        """Its rules are mostly look-ups, at which numpy is the quicker in a long run."""
        size = len(self.members)
        return Costs(0.003 * size, 5e-8 * size**2, 0.25 + 0.002 * size**2, gain=0.8)

    def summary(self, member: int) -> Summary:
        return summaries.summary(self.setup.fighters[member])
