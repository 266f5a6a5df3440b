"""Who goes for whom."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.formation import HOLDER, PLACE
from worldwalker_sim.engine.values import Values, anywhere, both, choose, no, plus
from worldwalker_sim.rulesets.terra_incognita.rules.attacks import CLOSE, MOST_ATTACKERS
from worldwalker_sim.rulesets.terra_incognita.rules.batches import Ledger
from worldwalker_sim.rulesets.terra_incognita.rules.field import Field

# Each foe gets a score, and the lowest is chosen. These are the positions of its parts, the least weighty first:
# its place in the formation, how many allies chose it already, the fighter's preference, and reasons to pass it over.
_CLAIMS, _PREFERENCE, _NOT_AIMED_AT, _OUT_OF_REACH, _SURROUNDED, _NO_TARGET = 7, 14, 25, 26, 27, 28


class Targeting:
    """The choices of one round, made in the order of the formation.

    Allies with no other reason to prefer a foe spread themselves evenly, so that each faces the one opposite.
    """

    def __init__(self, field: Field, rows: Rows, standing: Ledger) -> None:
        self.field, self.rows, self.standing = field, rows, standing
        everyone = [rows.who(index) for index in field.everyone]
        self.advanced = Ledger(rows.size, [who.get("advanced") for who in everyone], np.int16)
        self.places = Ledger(rows.size, [who.get(PLACE) for who in everyone])
        #: How many are about to attack each combatant hand to hand, and how many of one rank have chosen it.
        self.attackers, self.claims = (Ledger(rows.size, [0] * len(everyone)) for _ in range(2))
        self._worst: Ledger | None = None

    def targets(self, acts: Sequence[Values]) -> Ledger:
        """For each combatant. That of one who does not act is any foe."""
        field, rows = self.field, self.rows
        targets = Ledger(rows.size, [foes[0] for foes in field.foes])
        acting, last_rank = Ledger(rows.size, acts, np.bool_), -1
        for place, foes in enumerate(field.foes_of_place):
            if len(foes) == 1:
                continue
            who = rows.who(rows.who(place).get(HOLDER))
            rank = who.of(field.rank)
            if anywhere(is_new_rank := rank != last_rank):
                self.claims.grid[:] *= no(is_new_rank)
            last_rank = rank
            if anywhere(does := acting[who.index]):
                targets[who.index] = self._choose(who, foes, does)
        return targets

    def _choose(self, who: Who, foes: list[int], acts: Values) -> Values:
        field, numbers = self.field, np.array(foes, np.int32)[:, None]
        gaps = np.maximum(field.distance - self.advanced[who.index] - self.advanced.grid[foes], CLOSE)
        score = _placed(~self.standing.grid[foes], _NO_TARGET) + self.places.grid[foes]
        if len(foes) == len(field.fighters):
            score += _placed(field.side.array[numbers] == who.of(field.side), _NO_TARGET + 1)
        if field.distance > CLOSE:
            score += _placed(gaps > who.of(field.longest_reach), _OUT_OF_REACH)
        by_hand = field.is_crowded and who.of(field.in_front)
        if anywhere(by_hand):
            score += _placed((self.attackers.grid[foes] >= MOST_ATTACKERS) & by_hand, _SURROUNDED)
        if anywhere(aimed := who.get("aimed")):
            score += _placed((aimed > 0) & (numbers != who.get("aimed_at")), _NOT_AIMED_AT)
        target: Values = foes[0]
        for style, users in field.styles.items():
            if anywhere(uses := who.of(users)):
                found = self._by_lot(who, foes, score, both(acts, uses)) if style == "random" else None
                target = choose(uses, self._best(style, foes, score, gaps) if found is None else found, target)
        self.claims[target] = plus(self.claims[target], acts)
        if anywhere(by_hand):
            is_close = field.distance - self.advanced[who.index] - self.advanced[target] <= CLOSE
            self.attackers[target] = plus(self.attackers[target], both(acts, by_hand, is_close))
        return target

    def _best(self, style: str, foes: list[int], score: ndarray, gaps: ndarray) -> Values:
        if style != "focus fire":
            score = score + _placed(self._preference(style, foes, gaps), _PREFERENCE)
            score += _placed(self.claims.grid[foes], _CLAIMS)
        return self.rows.who((score.min(axis=0) & ((1 << _CLAIMS) - 1)).astype(np.int8)).get(HOLDER)

    def _preference(self, style: str, foes: list[int], gaps: ndarray) -> Values:
        field = self.field
        if style == "most wounded":
            if self._worst is None:
                worst = [field.worst(self.rows.who(index).get("wounds")) for index in field.everyone]
                self._worst = Ledger(self.rows.size, worst)
            return 10 - self._worst.grid[foes]
        if style == "most dangerous":
            fighters = [field.fighters[index] for index in foes]
            return np.array([[200 - 2 * foe.skill(foe.weapon) - foe.odf(foe.weapon)] for foe in fighters])
        # Of foes at one distance, the front rank is the nearer.
        return 2 * gaps + ~field.in_front.array[foes, None]

    def _by_lot(self, who: Who, foes: list[int], score: ndarray, acts: Values) -> Values:
        reasons = score >> _NOT_AIMED_AT
        counted = (reasons == reasons.min(axis=0)).cumsum(axis=0, dtype=np.int8)
        drawn: Values = 0
        if drawing := who.only(acts):
            drawn = drawing.rows.paste(0, who.rows.chance.pick(drawing, "target", drawing.rows.cut(counted[-1])))
        return np.array(foes, np.int8).take((counted <= drawn).sum(axis=0))


def _placed(part: Values, place: int) -> Values:
    return np.asarray(part, np.int32) * np.int32(1 << place)
