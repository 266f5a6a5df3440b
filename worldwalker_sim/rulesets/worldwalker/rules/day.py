"""Between the encounters of a day: what is put right, what a rest restores, and what is carried over."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import is_down
from worldwalker_sim.engine.values import Values, both, choose, either, no, plus, when
from . import gathering, harm, opening, points, resting, rounds, smoke, state
from .context import Context
from .happenings import Rest


def next_encounter(s: Context, number: int) -> None:
    """From the end of the encounter before this one to this one's first round."""
    terms, coming = s.terms, s.terms.openings[number]
    party = [who for who in s.everyone() if terms.side_of[who.index] == 0]
    s.tell("The encounter is won. After {} of rest: {}", _in_words(coming.rest_minutes), coming.name, is_decisive=True)
    for who in party:
        who.only(is_down(harm.fate(s, who))).set("got_up", 1)
    for who in party:
        s.hooks.fire("fight_end", s, who)
    s.hooks.forget(s, "encounter")
    gathering.gather(s)
    for who in s.everyone():
        for column in (*state.PASSING, "x", "y", *(f"unloaded {slot}" for slot in range(s.arms.slots))):
            who.reset(column)
        if terms.side_of[who.index] == 0:
            for column in (*state.STARTING, "left standing"):
                who.set(column, 0)
        elif terms.encounter_of[who.index] == number:
            who.set("out", state.ABSENT if who.index in {*terms.summoned, *terms.late} else state.ABLE)
            _get_up(s, who)
        else:
            if terms.has_objective:
                who.set("left standing", either(who.get("left standing") > 0, state.able(who)))
            who.set("out", _left_behind(who.get("out")))
    if s.hooks.listens("smoke"):
        smoke.clear(s)
    rest = Rest(s, minutes=coming.rest_minutes, before=terms.clock[number - 1])
    for who in party:
        points.gain(s, who, "endurance", -s.rules.fatigue_per_encounter)
        resting.recover(rest, who)
    # In three passes, so that a healer's place in the list changes nothing.
    for who in party:
        s.hooks.fire("rest", rest, who)
    s.rows.set("encounter", number)
    for who in party:
        resting.lose_what_has_run_out(rest, who)
        _get_up(s, who)
        if who.index in terms.late:
            who.set("out", choose(state.able(who), state.ABSENT, who.get("out")))
    if rest.minutes >= resting.LONG_REST:
        s.hooks.forget(s, "day")
        opening.roll_teamwork(s, coming, 0)
    for column in ("lull", "surprise_round", *terms.openings[number - 1].referee.columns()):
        s.rows.set(column, 0)
    opening.open_encounter(s, number)
    s.rows.set("fallen", 1)
    rounds.end_step(s)


def _in_words(minutes: int) -> str:
    units = (("day", 24 * resting.HOUR), ("hour", resting.HOUR), ("minute", 1))
    word, count = next((word, minutes // each) for word, each in units if each == 1 or (minutes and not minutes % each))
    return f"{count} {word}{'s' * (count != 1)}"


def _left_behind(out: Values) -> Values:
    """The foes of an earlier encounter can no longer be reached, but their fates stand."""
    return plus(out, when(out < state.ABSENT, state.ABSENT))


def _get_up(s: Context, me: Who) -> None:
    """Whoever can stand again does, and those who fled or gave up rejoin the winners."""
    me.set("out", choose(both(no(me.get("dead")), me.get("out") != state.ABSENT), state.ABLE, me.get("out")))
    for reason, done in harm.reasons_to_drop(s, me):
        me.set("out", choose(both(done, state.able(me)), reason, me.get("out")))
