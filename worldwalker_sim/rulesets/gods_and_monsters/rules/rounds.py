"""The order of play: what comes before the first round, the steps of a round, and when a fight is over."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from worldwalker_sim.engine.batch import STALEMATE, Rows
from worldwalker_sim.engine.values import Values, either
from worldwalker_sim.rulesets.common import victory
from worldwalker_sim.rulesets.gods_and_monsters.rules import (
    actions,
    attacks,
    holds,
    injuries,
    surprise,
    targets,
    to_hit,
)
from worldwalker_sim.rulesets.gods_and_monsters.rules.policy import Policy
from worldwalker_sim.rulesets.gods_and_monsters.rules.rolls import roll_amount
from worldwalker_sim.rulesets.gods_and_monsters.rules.setup import PASSING, UP, Setup


def begin(setup: Setup, policy: Policy, rows: Rows) -> None:
    if policy.goes_by_place:
        setup.formation.draw(rows)
    for index, sheet in enumerate(setup.sheets):
        me = rows.who(index)
        for _ in range(sheet.nights_of_rest):
            injuries.rest(setup, me)
        if sheet.survival.sides and sheet.start_survival is None:
            me.set("survival", rolled := roll_amount(me, "survival", sheet.survival))
            rows.tell("{} rolls {} for survival: {}.", me, str(sheet.survival), rolled)
    surprise.notice(setup, rows)
    if not (policy.grapplers or policy.bids_on_attacks) and to_hit.is_never_met(setup):
        rows.tell("Nobody can hit anybody.")
        rows.end(STALEMATE)


def steps(setup: Setup, policy: Policy) -> Iterator[Callable[[Rows], None]]:
    """Those of a round, without any that nobody here has a use for."""
    cast = [(at, setup.sheets[at]) for at in setup.everyone]
    shaken = [at for at, sheet in cast if sheet.surprise != "none" or not sheet.drawn or sheet.sidearm]
    yield from (partial(surprise.recover, setup, policy, at) for at in shaken)
    yield from (partial(targets.keep_or_change, setup, policy, at) for at, _ in cast if len(setup.foes[at]) > 1)
    if setup.spread_out:
        yield partial(targets.move, setup, policy)
    if setup.missiles:
        yield partial(targets.engage, setup)
    for at, sheet in cast:
        if at in shaken or setup.spread_out or policy.grapplers or sheet.immobilized or at in policy.buyers:
            yield partial(actions.declare, setup, policy, at)
    yield from (partial(attacks.free_attack, setup, policy, at) for at, sheet in cast if sheet.covering)
    for at, sheet in cast:
        yield from (partial(attacks.act, setup, policy, at, n) for n in range(sheet.attacks + policy.buyers.get(at, 0)))
    yield from (partial(holds.struggle, setup, at) for at in policy.grapplers)
    yield from (partial(injuries.settle, setup, policy, at) for at, _ in cast)
    yield partial(_end_round, setup, policy)


def _end_round(setup: Setup, policy: Policy, rows: Rows) -> None:
    holds.settle(policy.grapplers, rows)
    standing: list[Values] = [False] * len(setup.battle.sides)
    for index, member in enumerate(setup.members):
        me = rows.who(index)
        standing[member.side] = either(standing[member.side], me.get("state") == UP)
        surprise.thaw(me)
        for column in (*PASSING, "covering"):
            me.set(column, 0)
    rows.end(victory.result(standing))
