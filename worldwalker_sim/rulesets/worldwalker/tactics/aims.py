"""What the objective asks of the one whose turn it is, if its tactics heed that."""

from collections.abc import Callable

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.objective import Objective
from worldwalker_sim.engine.values import Values, both, choose, either, least, no, wide
from worldwalker_sim.rulesets.common import aims
from ..abilities.stated_or_planned import has_tactic
from ..rules import exits, grid, ground, state
from ..rules.context import Context
from ..rules.happenings import Turn

FURTHEST = 127


def heeds(s: Context, who: Who) -> Values:
    return s.terms.has_objective and has_tactic(s, who, "objective", True)


def _in_this_encounter(s: Context, holds: Callable[[Objective], Values]) -> Values:
    objectives = enumerate(opening.referee.objective for opening in s.terms.openings)
    return either(*(both(not s.terms.is_day or s.rows.get("encounter") == n, holds(each)) for n, each in objectives))


def _is_of_the_party(t: Turn) -> Values:
    return both(heeds(t, t.me), t.me.of(t.sheets.side) == 0)


def is_wanted(s: Context, who: Who) -> Values:
    """Whether its foes win by putting it out."""
    return _in_this_encounter(s, lambda objective: either(*(who.index == n for n in sorted(aims.wanted(objective)))))


def _is_protected(s: Context, who: Who) -> Values:
    return _in_this_encounter(s, lambda objective: either(*(who.index == n for n in objective.protect)))


def is_a_protected_npc(t: Turn) -> Values:
    is_npc = either(*(t.me.index == n for n in t.terms.openings[0].referee.npcs))
    return both(heeds(t, t.me), is_npc, _is_protected(t, t.me))


def is_outlasting(t: Turn) -> Values:
    """Whether time is on its side."""
    return both(_is_of_the_party(t), _in_this_encounter(t, lambda each: bool(each.survive and not each.defeat)))


def must_press_on(t: Turn) -> Values:
    """Whether waiting for the foe to come would give away the objective."""
    ours = _in_this_encounter(t, lambda each: bool(each.defeat or (each.escape and not each.survive)))
    theirs = _in_this_encounter(t, lambda each: bool((each.survive or each.protect) and not each.escape))
    return both(heeds(t, t.me), choose(t.me.of(t.sheets.side) == 0, ours, theirs))


def is_escaping(t: Turn) -> Values:
    """Those who guard someone stay until that one is out."""
    if not any(opening.referee.objective.escape for opening in t.terms.openings):
        return False
    guards = _in_this_encounter(t, lambda objective: either(*(state.able(t.who(n)) for n in objective.protect)))
    return both(heeds(t, t.me), exits.may_escape(t), either(no(guards), _is_protected(t, t.me)))


def urgency(t: Turn, foe: Who) -> Values:
    """From 0, for the most urgent, to FURTHEST: a foe's distance from whom the party protects, or from an exit."""
    is_ours, found = t.me.of(t.sheets.side) == 0, 0
    for number, opening in enumerate(t.terms.openings):
        objective, is_now = opening.referee.objective, not t.terms.is_day or t.rows.get("encounter") == number
        if objective.protect:
            nearest: Values = FURTHEST
            for ward in map(t.who, objective.protect):
                nearest = least(nearest, choose(state.able(ward), grid.approach(t, foe, ward, 1), FURTHEST))
            found = choose(both(is_now, is_ours), nearest, found)
        if objective.escape:
            to_go = least(ground.of(t).at("to_an_exit", grid.square(foe)), FURTHEST)
            found = choose(both(is_now, no(is_ours)), to_go, found)
    return wide(found)
