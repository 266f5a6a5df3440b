"""Who goes for whom."""

from __future__ import annotations

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.fights import Rows, Who
from worldwalker_sim.engine.values import Values, anywhere
from worldwalker_sim.rulesets.terra_incognita.attacks import CLOSE, MOST_ATTACKERS
from worldwalker_sim.rulesets.terra_incognita.ladder import RANGE_BANDS
from worldwalker_sim.rulesets.terra_incognita.rules.batches import Ledger
from worldwalker_sim.rulesets.terra_incognita.rules.field import Field

# Each foe gets a score, and the lowest is chosen. These are the places of its parts, the least weighty first:
# the foe's number, how many allies chose it already, the fighter's own preference, and then reasons to pass it over.
_CLAIMS, _PREFERENCE, _NOT_AIMED_AT, _OUT_OF_REACH, _SURROUNDED, _DOWN = 7, 14, 24, 25, 26, 27


class Targeting:
    """The choices of one round. Allies with no other reason to prefer a foe spread themselves evenly."""

    def __init__(self, field: Field, rows: Rows, standing: Ledger) -> None:
        self.field, self.rows, self.standing = field, rows, standing
        everyone = [rows.who(index) for index in field.everyone]
        self.advanced = Ledger(rows.size, [who.get("advanced") for who in everyone], np.int16)
        #: How many are attacking each combatant hand to hand.
        self.attackers = Ledger(rows.size, [0] * len(everyone))
        self._claims: dict[tuple[int, bool], Ledger] = {}
        self._worst: Ledger | None = None

    def choose(self, who: Who, acts: Values) -> Values:
        field, foes = self.field, self.field.foes[who.index]
        if len(foes) == 1:
            return foes[0]
        fighter = field.fighters[who.index]
        style, weapon = fighter.tactics.target, fighter.weapon
        numbers = np.array(foes, np.int32)[:, None]
        gaps = np.maximum(field.distance - self.advanced[who.index] - self.advanced.grid[foes], CLOSE)

        score = numbers + _placed(~self.standing.grid[foes], _DOWN)
        if field.distance > CLOSE:
            score += _placed(gaps > max(CLOSE, int(weapon.range * max(RANGE_BANDS.values()))), _OUT_OF_REACH)
        if not weapon.range and len(field.fighters) > MOST_ATTACKERS + 1:
            score += _placed(self.attackers.grid[foes] >= MOST_ATTACKERS, _SURROUNDED)
        if anywhere(aimed := who.get("aimed")):
            score += _placed((aimed > 0) & (numbers != who.get("aimed_at")), _NOT_AIMED_AT)
        if style == "random":
            return self._by_lot(who, score, acts)

        claims = self._claims.setdefault(
            (field.sides[who.index], bool(weapon.range)), Ledger(self.rows.size, [0] * len(field.fighters))
        )
        if style != "focus fire":
            score += _placed(self._preference(style, foes, gaps), _PREFERENCE) + _placed(claims.grid[foes], _CLAIMS)
        target = _number(score.min(axis=0))
        claims[target] = claims[target] + acts
        return target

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
        return gaps

    def _by_lot(self, who: Who, score: ndarray, acts: Values) -> Values:
        reasons = score >> _NOT_AIMED_AT
        counted = (reasons == reasons.min(axis=0)).cumsum(axis=0, dtype=np.int8)
        drawn: Values = 0
        if drawing := who.only(acts):
            drawn = drawing.rows.paste(0, who.rows.chance.pick(drawing, "target", drawing.rows.cut(counted[-1])))
        return np.array(self.field.foes[who.index], np.int8).take((counted <= drawn).sum(axis=0))


def _placed(part: Values, place: int) -> Values:
    return np.asarray(part, np.int32) * np.int32(1 << place)


def _number(score: ndarray) -> Values:
    return (score & ((1 << _CLAIMS) - 1)).astype(np.int8)
