"""One combatant's turn."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import repeat, subroutine
from worldwalker_sim.engine.formation import PLACE
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, look_up, no, one, plus, when
from worldwalker_sim.rulesets.common.targeting import RULED_OUT, least_objectionable
from ..model.ladder import GOOD, MEDIOCRE
from . import actions, conditions, economy, ground, holds, rolls, state
from .context import Context
from .happenings import Cancellable, Turn
from .policy import ask
from .sheet_tables import grade
from .tracks import by_pips_lost

_MOST_STANDARD_ACTIONS = 12
_FORBIDDEN, _FREE_CHOICE = 2**29, 2**28
"""What an ability's compulsion adds to the policy's objection to a target."""
_CALM = -60
_LOSS_OF_CONTROL = by_pips_lost(lambda levels: (_CALM, MEDIOCRE, GOOD, GOOD, GOOD)[max(levels, default=0)])


def take_turn(s: Context, me: Who) -> None:
    """Time passes for those who are out too, so that what they kept going lapses."""
    t = economy.begin_turn(s, me)
    for condition in state.UNTIL_NEXT_TURN:
        me.set(condition, 0)
    s.hooks.start_turn(t)
    if (holding := t.only(me.get("grabbing") > 0)) and (loses := holding.only(no(economy.keep_up(holding)))):
        holds.let_go(loses, loses.me)
    if awake := t.only(s.terms.is_duel or state.able(me)):
        awake.tell("{}'s turn", awake.me)
        s.hooks.fire("turn_start", awake, awake.me)
        _keep_control(awake)
        if acting := awake.only(economy.can(awake, "minor")):
            if acting.rows.told and not one(acting.standard):
                acting.tell("  {} has used this turn's standard action already, on a reaction", acting.me)
            aim(aimed := acting.against(acting.me, False))
            _act(aimed)
        else:
            awake.tell("  {} cannot act", awake.me)
        s.hooks.fire("turn_end", awake, awake.me)
    for who in t.everyone() if s.hooks.listens("moving", "moved") else ():
        who.set("struck the mover", 0)
    economy.save(t)
    me.set("aided", 0)
    # One who is yet to arrive has had no turn.
    if there := t.only(not s.terms.late or me.get("out") != state.ABSENT):
        conditions.lapse(there, there.me)
    s.hooks.end_turn(t)


def _keep_control(t: Turn) -> None:
    """A Shaken mind may lose the turn."""
    if not t.rules.sanity_checks or not anywhere(lost := t.me.get("sanity")):
        return
    risk = look_up(_LOSS_OF_CONTROL, t.sheets.of(t.me, grade, "sanity"), lost)
    shaken = t.only(risk > _CALM)
    if shaken and (mad := shaken.only(rolls.chance(shaken, shaken.me, "sanity", shaken.cut(risk)))):
        mad.tell("  {} loses control", mad.me)
        ground.note_activity(mad)
        lapse = Cancellable(mad)
        t.hooks.fire("losing_control", lapse, mad.me)
        if lost := mad.only(no(lapse.cancelled)):
            economy.forfeit(lost)


def _act(first: Turn) -> None:
    policy = ask(first)
    for fleeing in (False, True):
        if broken := first.only(policy.gives_up(first, fleeing)):
            actions.give_up(broken, fleeing)
    _run_in_fear(first)
    policy.first_actions(first)
    aim_again(first)
    if spent := first.only(first.acted is not False and both(first.acted, first.standard == 0)):
        _go_on(spent)
    if t := first.against(first.foe, first.aiming).only(_has_an_action(first)):
        repeat(t, _MOST_STANDARD_ACTIONS, _standard_action)
    policy.last_actions(first)


def _has_an_action(t: Turn) -> Values:
    return both(t.standard > 0, t.aiming)


def _standard_action(t: Turn, _: Values) -> Values:
    """Says where another follows."""
    t.acted = False
    ask(t).standard_action(t)
    again = _go_on(t, aims=True)
    return t.paste(False, again, _has_an_action(again)) if again else False


def _go_on(turn: Turn, aims: bool = False) -> Turn | None:
    """After a standard action: the fights in which it takes another, which may be a Heroic Action."""
    policy, t = ask(turn), None
    if (again := policy.acts_again(turn)) is not False:
        t = turn.only(both(again, state.alert(turn.me), not turn.terms.is_duel or state.able(turn.foe)))
    if t and aims:
        aim(t)
    if t and (eager := t.only(policy.heroic_action(t))):
        actions.heroic(eager, "Action")
    return t


def aim_again(t: Turn) -> None:
    """Where its foe has fallen, or a ward has turned it away, choose another."""
    if not t.terms.is_duel and (
        lost := t.only(both(t.aiming, either(no(state.able(t.foe)), t.foe.index == t.shunned)))
    ):
        aim(lost)


def _run_in_fear(t: Turn) -> None:
    if afraid := t.only(t.hooks.grants("fleeing", t, t.me)):
        ask(t).before_running_in_fear(afraid)
        if afraid := afraid.only(t.hooks.grants("fleeing", afraid, afraid.me)):
            source, known = t.hooks.cause("fleeing", afraid, afraid.me)
            feared = afraid.who(choose(known, source.index, afraid.foe.index))
            actions.run_in_fear(afraid.against(feared, either(known, afraid.aiming)))


@subroutine
def aim(t: Turn) -> None:
    t.foe, t.aiming = _target(t)
    t.wanted_range = ask(t).wanted_range(t)


def _target(t: Turn) -> tuple[Who, Values]:
    """The foe whom the player wants most among those that it may attack, and where there really is one."""
    me, hooks = t.me, t.hooks
    if t.terms.is_duel:
        foe = t.who(1 - me.index)
        return foe, no(hooks.grants("untargetable", t, foe, me))
    candidates = []
    for foe in t.everyone():
        if (hostile := state.hostile(t, me, foe)) is not False:
            valid = both(hostile, state.able(foe), no(hooks.grants("untargetable", t, foe, me)), t.shunned != foe.index)
            candidates += [(foe, valid)] if valid is not False else []
    objections = [
        plus(objection, when(no(valid), RULED_OUT))
        for (_, valid), objection in zip(candidates, ask(t).targets(t, candidates), strict=True)
    ]
    if hooks.listens("must_attack", "cannot_attack"):
        compelled = t.only(either(hooks.may_grant("must_attack", me), hooks.may_grant("cannot_attack", me)))
        for place, (foe, _) in enumerate(candidates) if compelled else ():
            assert compelled
            bound, barred = (
                hooks.grants(switch, compelled, compelled.me, compelled.cut(foe))
                for switch in ("must_attack", "cannot_attack")
            )
            more = plus(when(no(bound), _FREE_CHOICE), when(barred, _FORBIDDEN))
            objections[place] = plus(objections[place], t.paste(0, compelled, more))
    return least_objectionable(t.rows, objections, (foe.get(PLACE) for foe, _ in candidates))
