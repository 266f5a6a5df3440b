"""What an objective asks of each combatant, for those whose tactics heed it."""

from collections.abc import Sequence

from worldwalker_sim.engine.game import Member
from worldwalker_sim.engine.objective import Objective
from worldwalker_sim.engine.plans import Way
from worldwalker_sim.rulesets.common.rehearsing import Ways


def wanted(objective: Objective) -> set[int]:
    """Those whom their foes go for before anyone else."""
    return {*objective.protect, *objective.defeat}


def hangs_back(members: Sequence[Member], objective: Objective, index: int) -> bool:
    """Whether it has more to gain by letting the foe come to it."""
    return index in objective.protect or bool(objective.survive and not objective.defeat and not members[index].side)


def knob(objectives: Sequence[Objective]) -> Ways:
    """For rehearsal, since the shortest way to an objective is sometimes just to fight."""
    return {False: Way("fight(s) without regard to the objective")} if any(o.is_given for o in objectives) else {}
