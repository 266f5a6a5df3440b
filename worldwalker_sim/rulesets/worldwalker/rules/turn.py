"""One combatant's turn, and the reckoning after it."""

import numpy as np

from worldwalker_sim.engine.batch import DRAW, OPEN, Rows
from worldwalker_sim.engine.values import Values, anywhere, both, choose, look_up, no, one, plus, when
from worldwalker_sim.rulesets.worldwalker.model.ladder import GOOD, MEDIOCRE
from worldwalker_sim.rulesets.worldwalker.rules import conditions, economy, harm, rolls, state
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene, outermost
from worldwalker_sim.rulesets.worldwalker.rules.tracks import MOST_PIPS, PIPS, pip_levels
from worldwalker_sim.rulesets.worldwalker.tactics import plan

_CALM = -60
_LOSS_OF_CONTROL = np.array(
    [
        [(_CALM, MEDIOCRE, GOOD, GOOD, GOOD)[max(pip_levels(grade)[:lost], default=0)] for lost in range(MOST_PIPS + 1)]
        for grade in range(len(PIPS))
    ],
    np.int8,
)


def take_turn(s: Scene) -> None:
    """The turn of `s.actor`. Time passes for those who are out too, so that what they kept going lapses."""
    fight, me = s.fight, s.actor
    t = s.new(me=me, acted=False, was_heroic=False, spotted=False, **economy.deal(s, me))
    if fight.book.rules:
        t = t.new(start_x=me.get("x"), start_y=me.get("y"))
    for condition in state.UNTIL_NEXT_TURN:
        me.set(condition, 0)
    fight.book.start_turn(t)
    if holding := t.only(me.get("grabbing") > 0):
        if loses := holding.only(no(economy.spare(holding, "minor"))):
            conditions.let_go(loses, loses.me)
        if keeps := holding.only(holding.me.get("grabbing") > 0):
            economy.spend(keeps, "minor")
    if awake := t.only(fight.is_duel or state.able(me)):
        awake.tell("{}'s turn", awake.me)
        fight.book.fire("turn_start", awake, awake.me)
        _keep_control(awake)
        if acting := awake.only(economy.can(awake, "minor")):
            if acting.rows.told and not one(acting.standard):
                acting.tell("  {} has used this turn's standard action already, on a reaction", acting.me)
            plan.play(acting)
        else:
            awake.tell("  {} cannot act", awake.me)
        fight.book.fire("turn_end", awake, awake.me)
    economy.save(t)
    me.set("aided", 0)
    conditions.lapse(t, me)
    fight.book.end_turn(t)


def _keep_control(t: Scene) -> None:
    """A Shaken mind may lose the turn (ruling B14)."""
    lost = t.me.get("sanity")
    if not t.fight.rules.sanity_checks or not anywhere(lost):
        return
    risk = look_up(_LOSS_OF_CONTROL, t.me.of(t.fight.cast.grade["sanity"]), lost)
    if (shaken := t.where(risk > _CALM, risk=risk)) and (
        mad := shaken.only(rolls.chance(shaken, shaken.me, "sanity", shaken.risk))
    ):
        mad.tell("  {} loses control", mad.me)
        for kind in economy.KINDS[1:]:
            mad.put(kind, 0)


def reckon(s: Scene) -> None:
    """Drop those who spent their last pip, and end the fights in which at most one side stands."""
    fight = s.fight
    while s.drained:
        who = s.drained.pop()
        later = outermost(fight, who.rows)
        harm.collapse(later, who)
        s.fallen.extend(later.fallen)
    if s.fallen:
        decide(outermost(fight, _union(s.fallen)))


def decide(s: Scene) -> None:
    fight = s.fight
    standing: list[Values] = [0] * len(fight.sides)
    for who in s.everyone():
        side = fight.members[who.index].side
        standing[side] = plus(standing[side], state.able(who))
    up = [count > 0 for count in standing]
    sides_up = plus(*up)
    result = choose(
        sides_up > 1, OPEN, choose(sides_up == 0, DRAW, plus(*(when(u, side) for side, u in enumerate(up))))
    )
    if fight.encounters:
        goes_on = both(result == 0, s.rows.get("encounter") < len(fight.encounters) - 1)
        s.rows.set("lull", goes_on)
        result = choose(goes_on, OPEN, result)
    s.rows.end(result)


def _union(parts: list[Rows]) -> Rows:
    if len(parts) == 1:
        return parts[0]
    whole = parts[0].fights.rows()
    mask = np.zeros(whole.size, bool)
    for part in parts:
        mask[slice(None) if part.at is None else part.at] = True
    return whole.only(mask)
