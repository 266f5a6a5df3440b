"""Between the encounters of a day: what is put right, what a rest restores, and what is carried over."""

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.game import is_down
from worldwalker_sim.engine.values import Values, both, choose, look_up, no, plus, when
from worldwalker_sim.rulesets.worldwalker.rules import harm, opening, points, state, turn
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.rules.tracks import MOST_PIPS, PIPS, pip_levels

HOUR = 60
LONG_REST = 8 * HOUR
_NEVER = 10**9
_MINUTES_A_PIP = {
    "endurance": (10, HOUR, 4 * HOUR, 8 * HOUR, 8 * HOUR),
    "sanity": (HOUR, 4 * HOUR, 24 * HOUR, 7 * 24 * HOUR, _NEVER),
}


def next_encounter(s: Scene, number: int) -> None:
    """From the end of the encounter before this one to this one's first round."""
    fight, book = s.fight, s.fight.book
    encounter = fight.battle.encounters[number]
    party = [who for who in s.everyone() if fight.members[who.index].side == 0]
    s.tell("The encounter is won. After {} minutes of rest: {}", encounter.rest_minutes, fight.encounters[number])
    for who in party:
        who.only(is_down(harm.fate(fight, who))).set("got_up", 1)
    for who in party:
        book.fire("fight_end", s, who)
    book.forget(s, "encounter")
    for who in s.everyone():
        for column in (*state.PASSING, "x", "y", *(f"unloaded {slot}" for slot in range(fight.arms.slots))):
            who.reset(column)
        member = fight.members[who.index]
        if member.side:
            who.set("out", state.ABLE if member.encounter == number else _left_behind(who.get("out")))
    for who in party:
        points.gain(s, who, "endurance", -fight.rules.fatigue_per_encounter)
        _rest(s.new(me=who, minutes=encounter.rest_minutes))
    # In three passes, so that a healer's place in the list changes nothing.
    for who in party:
        book.fire("rest", s.new(me=who, minutes=encounter.rest_minutes), who)
    for who in party:
        _get_up(s.new(me=who))
    if encounter.rest_minutes >= LONG_REST:
        book.forget(s, "day")
        opening.roll_teamwork(s, [who.index for who in party])
    for column, value in (("encounter", number), ("lull", 0), ("surprise_round", 0)):
        s.rows.set(column, value)
    opening.open_encounter(s, number)
    s.fallen.append(s.rows)
    turn.reckon(s)


def _left_behind(out: Values) -> Values:
    """The foes of an earlier encounter can no longer be reached, but their fates stand."""
    return plus(out, when(out < state.ABSENT, state.ABSENT))


def _rest(r: Scene) -> None:
    fight, me = r.fight, r.me
    alive = no(me.get("dead"))
    for track in points.TRACKS:
        rested = look_up(_after_rest(track, r.minutes), me.of(fight.cast.grade[track]), me.get(track))
        me.set(track, choose(alive, rested, me.get(track)))
    if r.minutes >= LONG_REST:
        me.set("wounds", look_up(fight.track.rested, me.get("wounds")))
        for pool, full in fight.cast.full.items():
            me.set(pool, me.of(full))
        for trait in fight.specialties:
            me.reset(f"experience in {trait}")


def _get_up(r: Scene) -> None:
    """Whoever can stand again does, and those who fled or gave up rejoin the winners."""
    me = r.me
    me.set("out", choose(both(no(me.get("dead")), me.get("out") != state.ABSENT), state.ABLE, me.get("out")))
    for reason, done in harm.reasons_to_drop(r, me):
        me.set("out", choose(both(done, state.able(me)), reason, me.get("out")))


def _after_rest(track: str, minutes: int) -> ndarray:
    """By grade and pips lost. The last pip lost comes back first, each in its level's time."""
    table = np.zeros((len(PIPS), MOST_PIPS + 1), np.int8)
    for grade, lost in np.ndindex(table.shape):
        levels, time = pip_levels(grade)[:lost], minutes
        while levels and time >= _MINUTES_A_PIP[track][levels[-1]]:
            time -= _MINUTES_A_PIP[track][levels.pop()]
        table[grade, lost] = len(levels)
    return table
