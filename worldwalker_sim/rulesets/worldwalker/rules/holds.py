"""Holds. Each combatant holds at most one, whose number plus 1 is its `grabbing`, and counts its own `holders`."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, both, no, plus
from worldwalker_sim.rulesets.common.targeting import foremost
from . import gear, grid, state
from .context import Context

_TOO_LARGE = 3
"""Nobody holds a foe this much larger in Scale."""


def has_hold_of(grabber: Who, victim: Who) -> Values:
    held = grabber.get("grabbing")
    return both(held > 0, held - 1 == victim.index)


def holder(s: Context, who: Who) -> tuple[Who, Values]:
    """The foremost of those who hold it, and where there is one."""
    return foremost(s.rows, ((other, has_hold_of(other, who)) for other in s.everyone()))


def can_grab(s: Context, grabber: Who, victim: Who) -> Values:
    own, theirs = (s.sheets.of(who, lambda sheet: sheet.scale) for who in (grabber, victim))
    fits = s.rules.grab_any_size or theirs - own < _TOO_LARGE
    has_hand = not s.rules.grab_needs_hand or gear.has_free_hand(s, grabber)
    return both(fits, has_hand, grid.gap(s, grabber, victim) <= 1)


def grab(s: Context, grabber: Who, victim: Who) -> None:
    """A new hold ends the grabber's older one."""
    if held := s.only(both(state.able(victim), can_grab(s, grabber, victim), no(has_hold_of(grabber, victim)))):
        grabber, victim = held.cut(grabber), held.cut(victim)
        let_go(held, grabber)
        grabber.set("grabbing", plus(victim.index, 1))
        victim.add("holders", 1)
        held.tell("  {} has hold of {}", grabber, victim)


def let_go(s: Context, who: Who) -> None:
    """End the hold that it has on someone."""
    partner = who.get("grabbing")
    if held := s.only(partner > 0):
        who, victim = held.cut(who), held.who(held.cut(partner) - 1)
        victim.add("holders", -1)
        who.set("grabbing", 0)
        held.tell("  {} and {} are no longer grappling", who, victim)


@subroutine
def part(s: Context, who: Who) -> None:
    """End its hold, and every hold on it."""
    let_go(s, who)
    if held := s.only(who.get("holders") > 0):
        for other in held.everyone():
            if holding := held.only(has_hold_of(other, held.cut(who))):
                let_go(holding, holding.cut(other))
