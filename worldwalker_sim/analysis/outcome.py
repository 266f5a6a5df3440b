"""What a run of fights says, whether simulated or exact."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from worldwalker_sim.analysis import intervals
from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.engine.game import BLAMED, COST, USED, Game, Summary
from worldwalker_sim.engine.tally import Tally
from worldwalker_sim.scenario.model import Scenario


@dataclass(frozen=True)
class Participant:
    """One combatant, or the copies of one, whose figures are then those of an average copy."""

    name: str
    side: int
    members: Sequence[int]
    summary: Summary

    @property
    def label(self) -> str:
        return self.name if len(self.members) == 1 else f"{self.name} x{len(self.members)}"


@dataclass(frozen=True)
class Usage:
    """How often an ability was used in a fight, and what it took from each pool."""

    ability: str
    times: float
    cost: dict[str, float]


@dataclass(frozen=True)
class Outcome:
    scenario: Scenario
    game: Game
    tally: Tally
    seed: int

    def chance(self, count: float, z: float = intervals.Z) -> Interval:
        return intervals.chance(count, self.tally.fights, self.tally.exact, z)

    def win(self, side: int) -> Interval:
        return self.chance(self.tally.wins[side])

    def measure(self, name: str, z: float = intervals.Z) -> Interval:
        """One of the tally's measures, or `defeat`: the first side neither won nor held out to a stalemate."""
        if name == "defeat":
            return self.chance(self.tally.wins[1:].sum() + self.tally.measure("draw"), z)
        return self.chance(self.tally.measure(name), z)

    @property
    def mean_rounds(self) -> Interval:
        if self.tally.exact:
            return intervals.certain(self.tally.mean_rounds)
        lengths = np.arange(len(self.tally.rounds), dtype=float)
        return intervals.mean(self.tally.rounds @ lengths, self.tally.rounds @ lengths**2, self.tally.fights)

    def rounds_within(self, share: float) -> int:
        """The round by which this share of fights has ended."""
        return int(intervals.quantile(dict(enumerate(self.tally.rounds.tolist())), share).value)

    @cached_property
    def _summaries(self) -> Callable[[int], Summary]:
        return cache(self.game.summary)

    def fighters(self, most_apart: int = 8) -> list[Participant]:
        """The first side one by one, unless it is large; the rest with their copies together."""
        members = self.game.members
        apart = sum(member.side == 0 for member in members) <= most_apart
        groups: dict[tuple[int, str], list[int]] = {}
        for index, member in enumerate(members):
            name = member.name if apart and member.side == 0 else member.character
            groups.setdefault((member.side, name), []).append(index)
        return [
            Participant(name if group[1:] else members[group[0]].name, side, group, self._summaries(group[0]))
            for (side, name), group in groups.items()
        ]

    def share(self, counts: np.ndarray, fighter: Participant) -> Interval:
        """A fighter's chance, from counts by member. Copies are not independent, so they count as one fight."""
        return self.chance(sum(counts[at] for at in fighter.members) / len(fighter.members))

    def per_fight(self, kind: str, fighter: Participant) -> dict[tuple[str, ...], float]:
        """The means of one kind of count, by the rest of each key. Those that never happened are left out."""
        totals = {key[1:]: counts.tolist() for key, counts in self.tally.counts.items() if key[0] == kind}
        copies, fights = len(fighter.members), self.tally.fights
        means = {key: sum(each[at] for at in fighter.members) / copies / fights for key, each in totals.items()}
        return {key: mean for key, mean in means.items() if mean}

    def most_to_blame(self, fighter: Participant) -> str:
        """The kind of foe that has most often brought down one of the first side, if that is known."""
        foes = {at: member.character for at, member in enumerate(self.game.members) if member.side}
        blamed = Counter[str]()
        for victim in fighter.members:
            for at, count in enumerate(self.tally.counts.get((BLAMED, str(victim)), ())):
                blamed.update({foes[at]: count} if at in foes and count else {})
        kinds = [name for name, _ in blamed.most_common(1)] or list(set(foes.values()))
        return kinds[0] if len(kinds) == 1 else ""

    def uses(self, fighter: Participant) -> list[Usage]:
        """Most used first. It includes the abilities that never fired. Exact odds count no uses."""
        if self.tally.exact:
            return []
        times = dict.fromkeys(fighter.summary.watched, 0.0)
        times |= {key[0]: mean for key, mean in self.per_fight(USED, fighter).items()}
        costs = self.per_fight(COST, fighter)
        return [
            Usage(ability, mean, {key[1]: cost for key, cost in costs.items() if key[0] == ability})
            for ability, mean in Counter(times).most_common()
        ]
