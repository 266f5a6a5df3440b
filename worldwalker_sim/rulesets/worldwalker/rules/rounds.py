"""What comes before and after the turns of a round, and seeing after each turn whether the encounter is over."""

from collections.abc import Iterator
from functools import partial

from worldwalker_sim.engine.batch import OPEN, STALEMATE, Rows
from worldwalker_sim.engine.values import Values, both, choose, either, least, no, plus
from worldwalker_sim.rulesets.common.referee import Referee
from . import ground, harm, movement, state
from .context import Context

_STALEMATE = 6
"""On a map, the quiet rounds after which the fight ends."""


def by_encounter(s: Context) -> Iterator[tuple[Context, Referee]]:
    for number, opening in enumerate(s.terms.openings):
        if here := s.only(not s.terms.is_day or s.rows.get("encounter") == number):
            yield here, opening.referee


def fates(s: Context, rows: Rows) -> list[Values]:
    """As the referee takes them."""
    everyone = map(rows.who, range(s.terms.size))
    return [choose(who.get("left standing") > 0, state.ABLE, who.get("out")) for who in everyone]


def begin_round(whole: Context) -> None:
    for s, referee in by_encounter(whole):
        for due in referee.begin_round(s.rows, partial(fates, s)):
            if who := due.only(due.get("out") == state.ABSENT):
                movement.make_room(arriving := s.anew(who.rows), who)
                who.set("out", state.ABLE)
                harm.collapse(arriving, who)
                ground.note_activity(arriving)


def end_round(s: Context) -> None:
    if not (going := s.only(no(s.rows.get("lull")))):
        return
    for who in going.everyone():
        who.set("unaware", 0)
        s.hooks.fire("round_end", going, who)
    going.rows.set("surprise_round", 0)
    if any(opening.referee.objective.survive or opening.referee.departures for opening in s.terms.openings):
        going.rows.set("fallen", 1)
    end_step(s, ends_round=True)
    if s.terms.field.maps and (undecided := s.rows.open()):
        _count_quiet_rounds(s.anew(undecided))


def _count_quiet_rounds(whole: Context) -> None:
    for s, referee in by_encounter(whole):
        if idle := s.only(both(ground.on_a_map(s), no(s.rows.get("lull")), no(referee.is_waiting(s.rows)))):
            idle.rows.set(ground.QUIET, quiet := plus(idle.rows.get(ground.QUIET), 1))
            idle.rows.set(ground.WAITED, least(plus(idle.rows.get(ground.WAITED), 1), ground.STANDOFF))
            stalled = idle.rows.only(quiet >= _STALEMATE)
            stalled.tell("Nobody can get at anybody.")
            stalled.end(STALEMATE)


def end_step(s: Context, ends_round: bool = False) -> None:
    """Drop those who spent their last pip, and end the fights that are decided."""
    spent = s.only(s.rows.may_be_set("drained"))
    for who in spent.everyone() if spent else ():
        if drained := who.only(who.get("drained") > 0):
            drained.set("drained", 0)
            harm.collapse(s.anew(drained.rows), drained)
    if fallen := s.rows.only(s.rows.get("fallen") > 0):
        for here, referee in by_encounter(s.anew(fallen)):
            _decide(here, referee, ends_round)
        fallen.set("fallen", 0)


def _decide(s: Context, referee: Referee, ends_round: bool) -> None:
    for who in referee.fleeing(s.rows, partial(fates, s), s.terms.sides, ends_round):
        harm.put_out(s.anew(who.rows), who, state.FLED)
    is_away = referee.objective.escape and no(either(*(state.able(s.who(index)) for index in referee.teams[0])))
    result = referee.result(s.rows, now := fates(s, s.rows), ends_round, is_away)
    if by_objective := s.only(both(result != OPEN, referee.is_by_objective(s.rows, now))):
        by_objective.rows.set("how", len(state.ENDINGS))
        by_objective.tell("The objective is {}.", lambda: "met" if by_objective.cut(result) == 0 else "lost")
    if s.terms.is_day:
        goes_on = both(result == 0, s.rows.get("encounter") < len(s.terms.openings) - 1)
        s.rows.set("lull", goes_on)
        result = choose(goes_on, OPEN, result)
    s.rows.end(result)
