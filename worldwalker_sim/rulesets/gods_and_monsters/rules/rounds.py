"""The order of play: what comes before the first round, the steps of a round, and when a fight is over."""

from collections.abc import Callable, Iterator
from functools import partial

from worldwalker_sim.engine.batch import STALEMATE, Rows, Who
from worldwalker_sim.engine.game import Step
from worldwalker_sim.engine.values import least
from . import actions, attacks, holds, injuries, surprise, targets, to_hit
from .rolls import roll_amount
from .setup import FLED, PASSING, SURPRISED, UNCONSCIOUS, Setup


def begin(setup: Setup, rows: Rows) -> None:
    if setup.policy.goes_by_place:
        setup.formation.draw(rows)
    for index, sheet in enumerate(setup.sheets):
        me = rows.who(index)
        for _ in range(sheet.nights_of_rest):
            injuries.rest(setup, me)
        if sheet.survival.sides and sheet.start_survival is None:
            me.set("survival", rolled := roll_amount(me, "survival", sheet.survival))
            rows.tell("{} rolls {} for survival: {}.", me, str(sheet.survival), rolled)
    surprise.notice(setup, rows)
    if any(sheet.starts_unconscious for sheet in setup.sheets):
        _settle(setup, rows)
    may_end = setup.referee.objective.survive or setup.policy.grapplers or setup.policy.bids_on_attacks
    if not may_end and to_hit.is_never_met(setup):
        rows.tell("Nobody can hit anybody.")
        rows.open().end(STALEMATE)


def steps(setup: Setup) -> Iterator[Step]:
    """Those of a round, without any that nobody here has a use for."""
    policy, cast = setup.policy, [(at, setup.sheets[at]) for at in setup.everyone]

    def if_standing(index: int, act: Callable[[Setup, Who], None]) -> Step:
        def step(rows: Rows) -> None:
            if me := setup.standing(rows, index):
                act(setup, me)

        return step

    if setup.referee.counts_rounds:
        yield partial(_begin_round, setup)
    shaken = [at for at, sheet in cast if sheet.surprise != "none" or not sheet.drawn or sheet.sidearm]
    yield from (if_standing(at, surprise.recover) for at in shaken)
    yield from (if_standing(at, targets.keep_or_change) for at, _ in cast if len(setup.foes[at]) > 1)
    if setup.spread_out:
        yield partial(targets.move, setup)
    if setup.missiles:
        yield partial(targets.engage, setup)
    for at, sheet in cast:
        if at in shaken or setup.spread_out or policy.grapplers or sheet.immobilized or at in policy.buyers:
            yield if_standing(at, actions.declare)
    yield from (if_standing(at, attacks.free_attack) for at, sheet in cast if sheet.covering)
    for at, sheet in cast:
        for swing in range(sheet.attacks + policy.buyers.get(at, 0)):
            yield if_standing(at, partial(attacks.act, swing=swing))
    yield from (partial(holds.struggle, setup, at) for at in policy.grapplers)
    yield from (partial(injuries.settle, setup, at) for at, _ in cast)
    yield partial(_end_round, setup)


def _begin_round(setup: Setup, rows: Rows) -> None:
    for me in setup.referee.begin_round(rows, setup.fates):
        me.set("state", UNCONSCIOUS * setup.sheets[me.index].starts_unconscious)


def _end_round(setup: Setup, rows: Rows) -> None:
    _settle(setup, rows, ends_round=True)
    holds.settle(setup.policy.grapplers, rows)
    for me in map(rows.who, range(len(setup.members))):
        # Whoever lost this round to surprise acts in the next, at a penalty.
        me.set("surprise", least(me.get("surprise"), SURPRISED))
        for column in (*PASSING, "covering"):
            me.set(column, 0)


def _settle(setup: Setup, rows: Rows, ends_round: bool = False) -> None:
    for me in setup.referee.fleeing(rows, setup.fates, setup.battle.sides, ends_round):
        me.set("state", FLED)
    rows.end(setup.referee.result(rows, setup.fates(rows), ends_round))
