"""When an encounter is over and who has won it, in every game: waves, morale and the first side's objective."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from worldwalker_sim.engine.batch import DRAW, OPEN, Column, Rows, Who
from worldwalker_sim.engine.formation import Group, by_name
from worldwalker_sim.engine.game import ABSENT, FLED, STANDING, Member, is_out
from worldwalker_sim.engine.objective import Objective
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, both, choose, either, least, no, plus, when

ROUND = "round"
"""The column that counts the rounds begun, until none is left that the objective, a wave or a departure waits for."""
BY_OBJECTIVE, BY_FLIGHT = "objective", "flight"
"""Among `Game.endings`."""

Fates = Sequence[Values]
"""For every member, an index into FATES. One who has escaped is STANDING."""


@dataclass(frozen=True)
class Referee:
    objective: Objective
    teams: tuple[Group, ...]
    """By side, those who are in this encounter, in order of name."""
    npcs: Group
    waves: tuple[tuple[int, int], ...]
    """Each who is not there at first, with the round in which it arrives."""
    departures: tuple[tuple[int, int], ...] = ()
    """Everyone on a side of which some leave, with the last round that it stays for; 0 if it stays."""

    @staticmethod
    def of(members: Sequence[Member], objective: Objective, encounter: int = 0) -> Referee:
        present = [n for n in by_name(members) if members[n].is_in(encounter)]
        sides = range(1 + max(member.side for member in members))
        thinning = {members[n].side for n in present if members[n].leaves}
        return Referee(
            objective,
            tuple(tuple(n for n in present if members[n].side == side) for side in sides),
            tuple(n for n in present if members[n].is_npc),
            tuple((n, members[n].arrives) for n in present if members[n].arrives > 1),
            tuple((n, max(members[n].leaves - 1, 0)) for n in present if members[n].side in thinning),
        )

    @property
    def identity(self) -> object:
        """The rounds are read from a table, so that one compiled program serves a sweep of them."""
        objective = replace(self.objective, survive=bool(self.objective.survive))
        return objective, self.teams, self.npcs, self.late, self._leavers, self._rounds

    @cached_property
    def late(self) -> Group:
        return tuple(index for index, _ in self.waves)

    @cached_property
    def _leavers(self) -> Group:
        return tuple(index for index, _ in self.departures)

    @cached_property
    def _rounds(self) -> Table:
        """The last that is counted, the one to survive, each wave's, and each departure's."""
        rounds = [self.objective.survive, *(round_ for _, round_ in (*self.waves, *self.departures))]
        return Table([max(rounds) + 1, *rounds])

    @property
    def may_flee(self) -> bool:
        """Whether anyone might, for morale or because it is time."""
        return bool(self.objective.morale or self.departures)

    @property
    def counts_rounds(self) -> bool:
        return bool(self.objective.survive or self.waves or self.departures)

    def columns(self) -> dict[str, Column]:
        return {ROUND: Column([0], np.int16)} if self.counts_rounds else {}

    def begin_round(self, rows: Rows, read: Callable[[Rows], Fates]) -> Iterator[Who]:
        """Count it, and give each who arrives, in the fights where it does."""
        if not self.counts_rounds:
            return
        rows.set(ROUND, now := least(plus(rows.get(ROUND), 1), self._rounds[0]))
        for side, team in enumerate(self.teams):
            is_broken = any(index in team for index in self.late) and self._is_broken(side, read(rows))
            for place, index in enumerate(self.late, 2):
                if index in team and (who := rows.who(index).only(both(now == self._rounds[place], no(is_broken)))):
                    who.rows.tell("{} arrives.", who)
                    yield who

    def is_waiting(self, rows: Rows) -> Values:
        """Whether a wave, a departure or the objective waits for a later round."""
        return self.counts_rounds and rows.get(ROUND) < self._rounds[0] - 1

    def _is_broken(self, side: int, fates: Fates) -> Values:
        """Those who flee are losses too, so a broken side stays so. Its later waves do not come."""
        rules = (rule for rule in self.objective.morale if rule.side == side)
        return either(*(plus(*(is_out(fates[index]) for index in rule.among)) >= rule.losses for rule in rules))

    def fleeing(
        self, rows: Rows, read: Callable[[Rows], Fates], sides: Sequence[str], ends_round: bool = False
    ) -> Iterator[Who]:
        """Each who stands and is to leave, or is on a side that breaks. None flees a fight that is decided."""
        if ends_round and self.departures:
            is_open = self.result(rows, fates := read(rows), ends_round) == OPEN
            for place, index in enumerate(self._leavers, 2 + len(self.waves)):
                is_due = both(is_open, rows.get(ROUND) == self._rounds[place], fates[index] == STANDING)
                if who := rows.who(index).only(is_due):
                    who.rows.tell("It is time for {} to leave.", who)
                    yield who
        if not self.objective.morale:
            return
        is_open = self.result(rows, fates := read(rows), ends_round) == OPEN
        for side in sorted({rule.side for rule in self.objective.morale}):
            up = {index: fates[index] == STANDING for index in self.teams[side]}
            if broken := rows.only(both(is_open, either(*up.values()), self._is_broken(side, fates))):
                broken.tell("The morale of {} breaks, and they flee.", sides[side])
                yield from filter(None, (broken.who(index).only(broken.cut(is_up)) for index, is_up in up.items()))

    def standing(self, rows: Rows, fates: Fates) -> list[Values]:
        """By side, whether anyone is in the fight or on the way to it."""
        found = []
        for side, team in enumerate(self.teams):
            due = (
                both(fates[index] == ABSENT, rows.get(ROUND) < self._rounds[place])
                for place, index in enumerate(self.late, 2)
                if index in team
            )
            coming = either(*due)
            coming = coming is not False and both(coming, no(self._is_broken(side, fates)))
            found.append(either(*(fates[index] == STANDING for index in team), coming))
        return found

    def has_done_the_rest(self, rows: Rows, fates: Fates, ends_round: bool = False) -> Values:
        """Whether the rounds are survived and the named foes are defeated, which must come before any escape."""
        return both(self._has_lasted(rows, ends_round), *(is_out(fates[index]) for index in self.objective.defeat))

    def _has_lasted(self, rows: Rows, ends_round: bool) -> Values:
        return not self.objective.survive or plus(rows.get(ROUND), ends_round) > self._rounds[1]

    def result(self, rows: Rows, fates: Fates, ends_round: bool = False, is_away: Values = False) -> Values:
        """OPEN, a side's number or a DRAW. The first side `is_away` if all of it who stand have left by an exit."""
        goal, standing = self.objective, self.standing(rows, fates)
        result = _last_standing(standing)
        if not goal.is_given:
            return result
        party = [index for index in self.teams[0] if index not in self.npcs] or self.teams[0]
        is_up = either(*(fates[index] == STANDING for index in party))
        is_over = both(self.has_done_the_rest(rows, fates, ends_round), not goal.escape or is_away)
        is_over = bool(goal.survive or goal.defeat or goal.escape) and is_over
        # To get an npc out alive is enough only where it is the one to protect.
        needs_party = bool(goal.survive or (goal.escape and not goal.protect))
        fallen = (both(is_out(fates[index]), fates[index] != FLED) for index in goal.protect)
        has_failed = either(*fallen, both(needs_party, is_over, no(is_up)))
        victor = 1 if len(standing) == 2 else _last_standing([False, *standing[1:]])
        return choose(has_failed, choose(victor == OPEN, DRAW, victor), choose(is_over, 0, result))

    def ending(self, rows: Rows, fates: Fates, how: Values, own: Sequence[str]) -> Values:
        """Of a fight that is over, an index into `endings`. `how` is one into the game's `own`."""
        flighty = (*self._leavers, *(index for rule in self.objective.morale for index in rule.among))
        has_fled = either(*(fates[index] == FLED for index in flighty))
        how = choose(has_fled, len(own), how)
        return choose(self.is_by_objective(rows, fates), len(self.endings(own)) - 1, how)

    def endings(self, own: Sequence[str]) -> tuple[str, ...]:
        """For a game in which nobody flees of its own accord."""
        return *own, *[BY_FLIGHT] * self.may_flee, *[BY_OBJECTIVE] * self.objective.is_given

    def is_by_objective(self, rows: Rows, fates: Fates) -> Values:
        """Of a fight that is over: whether it ended with foes still standing."""
        return self.objective.is_given and plus(*self.standing(rows, fates)) > 1


def _last_standing(standing: Sequence[Values]) -> Values:
    """OPEN while several sides have anyone standing, and then the last side's number, or a DRAW."""
    left, last = plus(*standing), plus(*(when(is_up, side) for side, is_up in enumerate(standing)))
    return choose(left > 1, OPEN, choose(left == 1, last, DRAW))
