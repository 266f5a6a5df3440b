"""Between the encounters of a day: what is put right, what a rest restores, and what is carried over."""

from functools import partial

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import is_down
from worldwalker_sim.engine.values import Values, both, choose, look_up, no, plus, when
from . import gathering, harm, opening, points, state, turn
from .context import Context
from .happenings import Rest
from .sheet_tables import POOL_TRAITS, full_pool, grade
from .tracks import by_pips_lost

HOUR = 60
LONG_REST = 8 * HOUR
_NEVER = 10**9
_MINUTES_A_PIP = {
    "endurance": (10, HOUR, 4 * HOUR, 8 * HOUR, 8 * HOUR),
    "sanity": (HOUR, 4 * HOUR, 24 * HOUR, 7 * 24 * HOUR, _NEVER),
}


def next_encounter(s: Context, number: int) -> None:
    """From the end of the encounter before this one to this one's first round."""
    terms, coming = s.terms, s.terms.openings[number]
    party = [who for who in s.everyone() if terms.side_of[who.index] == 0]
    s.tell("The encounter is won. After {} minutes of rest: {}", coming.rest_minutes, coming.name)
    for who in party:
        who.only(is_down(harm.fate(s, who))).set("got_up", 1)
    for who in party:
        s.hooks.fire("fight_end", s, who)
    s.hooks.forget(s, "encounter")
    gathering.gather(s)
    for who in s.everyone():
        for column in (*state.PASSING, "x", "y", *(f"unloaded {slot}" for slot in range(s.arms.slots))):
            who.reset(column)
        if terms.side_of[who.index]:
            who.set("out", state.ABLE if terms.encounter_of[who.index] == number else _left_behind(who.get("out")))
    rest = Rest(s, minutes=coming.rest_minutes)
    for who in party:
        points.gain(s, who, "endurance", -s.rules.fatigue_per_encounter)
        _recover(rest, who)
    # In three passes, so that a healer's place in the list changes nothing.
    for who in party:
        s.hooks.fire("rest", rest, who)
    for who in party:
        _get_up(s, who)
    if rest.minutes >= LONG_REST:
        s.hooks.forget(s, "day")
        opening.roll_teamwork(s, coming, 0)
    for column, value in (("encounter", number), ("lull", 0), ("surprise_round", 0)):
        s.rows.set(column, value)
    opening.open_encounter(s, number)
    s.fallen.append(s.rows)
    turn.end_step(s)


def _left_behind(out: Values) -> Values:
    """The foes of an earlier encounter can no longer be reached, but their fates stand."""
    return plus(out, when(out < state.ABSENT, state.ABSENT))


def _recover(rest: Rest, me: Who) -> None:
    alive = no(me.get("dead"))
    for track in points.TRACKS:
        still_lost = by_pips_lost(partial(_still_lost, track, rest.minutes))
        rested = look_up(still_lost, rest.sheets.of(me, grade, track), me.get(track))
        me.set(track, choose(alive, rested, me.get(track)))
    if rest.minutes >= LONG_REST:
        me.set("wounds", look_up(rest.tables.wounds.rested, me.get("wounds")))
        for pool in POOL_TRAITS:
            me.set(pool, rest.sheets.of(me, full_pool, pool))
        for trait in rest.sheets.specialties:
            me.reset(f"experience in {trait}")


def _get_up(s: Context, me: Who) -> None:
    """Whoever can stand again does, and those who fled or gave up rejoin the winners."""
    me.set("out", choose(both(no(me.get("dead")), me.get("out") != state.ABSENT), state.ABLE, me.get("out")))
    for reason, done in harm.reasons_to_drop(s, me):
        me.set("out", choose(both(done, state.able(me)), reason, me.get("out")))


def _still_lost(track: str, minutes: int, levels: list[int]) -> int:
    """The last pip lost comes back first, each in its level's time."""
    while levels and minutes >= _MINUTES_A_PIP[track][levels[-1]]:
        minutes -= _MINUTES_A_PIP[track][levels.pop()]
    return len(levels)
