"""Taking wounds, losing pips, and going out of the fight."""

from functools import partial

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.game import DEALT
from worldwalker_sim.engine.values import Values, both, choose, either, least, look_up, most, no, one, plus, when
from worldwalker_sim.rulesets.common.blame import blame
from ..model.ladder import DEAD, LIGHT, NEAR_DEATH, SCRATCH, UNHURT, WOUNDS
from . import ground, holds, paying, point_uses, points, state
from .context import Context
from .happenings import Cancellable, Wound

_FATES = ("", "is out, from wounds", "collapses, Spent", "is Crazed", "surrenders", "flees the field")
_WOUND_EVENTS = ("wounded", "hurt", "wounding")


@subroutine
def wound(s: Context, victim: Who, severity: Values, source: Who, damage: Values = 0, by_attack: bool = False) -> None:
    """Mark a wound, after whatever may soften it."""
    track, hooks = s.tables.wounds, s.hooks
    w: Wound | None = Wound(s, victim=victim, source=source, severity=severity, damage=damage, by_attack=by_attack)
    watched = hooks.listens(*_WOUND_EVENTS) or s.rows.told
    if w and (watched or s.sheets.has_fudge) and (w := w.only(severity > 0)):
        hooks.fire("wounded", w, w.victim, w.source)
        point_uses.reduce_wound(w)
    if not w:
        return
    victim, before = w.victim, w.victim.get("wounds")
    after = look_up(track.after, before, w.severity)
    victim.set("wounds", after)
    ground.note_activity(w, ends_waiting=False)
    if s.terms.is_day:
        victim.set(state.RESTED["wounds"], when(w.severity < LIGHT, victim.get(state.RESTED["wounds"])))
    w.source.count((DEALT, "wounds"), w.severity > 0)
    if s.rules.filled_box == "penalty":
        victim.set("strain", least(plus(victim.get("strain"), both(after == before, w.severity >= LIGHT)), 8))
    if watched:
        w.box, w.marked = look_up(track.box, before, w.severity), True
        w.tell("  {} takes {}", victim, lambda: _named(w.severity, w.box))
    if grave := w.only(after >= track.down_from):
        _fall(grave, grave.cut(before), grave.cut(after))
    if watched and (marked := w.only(w.box > 0)):
        hooks.fire("hurt", marked, marked.victim, marked.source)
        if by_foe := marked.only(state.hostile(marked, marked.victim, marked.source)):
            hooks.fire("wounding", by_foe, by_foe.source, by_foe.victim)


def _named(severity: Values, box: Values) -> str:
    level = one(severity)
    name = {UNHURT: "no wound", SCRATCH: "a Scratch"}.get(level, f"a {WOUNDS[level]} wound".replace("a I", "an I"))
    if one(box) == level:
        return name
    return f"{name}, " + (f"which rolls up to {WOUNDS[one(box)]}" if one(box) else "but its box is already full")


def _fall(w: Wound, before: Values, after: Values) -> None:
    track = w.tables.wounds
    if falls := w.only(either(after >= track.dying_from, no(w.hooks.grants("fight_on", w, w.victim)))):
        put_out(falls, falls.victim, state.WOUNDED, falls.source)
    again = w.only(before >= track.dying_from)
    if again and (dies := again.only(look_up(track.box, again.cut(before), again.severity) == DEAD)):
        die(dies, dies.victim, dies.source)


@subroutine
def die(s: Context, victim: Who, source: Who) -> None:
    if not (d := Cancellable(s).only(no(victim.get("dead")))):
        return
    victim = d.cut(victim)
    victim.set("dead", 1)
    d.tell("  {} dies", victim)
    s.hooks.fire("dying", d, victim, d.cut(source))
    if spared := d.only(d.cancelled):
        spared.cut(victim).set("dead", 0)


@subroutine
def put_out(s: Context, victim: Who, reason: int, source: Who | None = None) -> None:
    if not (o := s.only(state.able(victim))):
        return
    victim = o.cut(victim)
    victim.set("out", reason)
    o.rows.set("how", reason - 1)
    o.rows.set("fallen", 1)
    if o.rows.told:
        escapes = one(victim.get("left standing"))
        o.tell("  {} {}", victim, "escapes" if escapes else _FATES[reason], is_decisive=escapes)
    if source is not None:
        blame(s.terms.side_of, o.cut(source), victim)
    holds.part(o, victim)
    if reason <= state.CRAZED and s.hooks.listens("falling", "felling"):
        s.hooks.fire("falling", o, victim, source := o.cut(source))
        if source is not None and (felled := o.only(state.hostile(o, victim, source))):
            s.hooks.fire("felling", felled, felled.cut(source), felled.cut(victim))


@subroutine
def drain(s: Context, victim: Who, track: str, pips: Values, source: Who | None = None) -> None:
    """Take pips against the victim's will."""
    pips = paying.pips_lost(s, victim, track, pips)
    points.gain(s, victim, track, -pips)
    ground.note_activity(s, ends_waiting=False)
    left = partial(points.left, s, victim, track)
    s.tell("  {} loses {} {}, and has {} left", victim, pips, points.POOLS[track], left)
    collapse(s, victim, source)


def reasons_to_drop(s: Context, who: Who) -> list[tuple[int, Values]]:
    grave = who.get("wounds") >= s.tables.wounds.down_from
    mad = points.left(s, who, "sanity") <= 0
    return [
        (state.WOUNDED, grave is not False and both(grave, no(s.hooks.grants("fight_on", s, who)))),
        (state.SPENT, points.left(s, who, "endurance") <= 0),
        (state.CRAZED, mad is not False and both(mad, no(s.hooks.grants("fight_crazed", s, who)))),
    ]


@subroutine
def collapse(s: Context, who: Who, source: Who | None = None) -> None:
    """Put it out if any of its tracks says so."""
    for reason, done in reasons_to_drop(s, who):
        if c := s.only(done):
            put_out(c, c.cut(who), reason, c.cut(source))


def level(s: Context, who: Who) -> Values:
    """Its worst wound, or DEAD."""
    return most(state.worst(s, who), who.get("dead") * DEAD)


def fate(s: Context, who: Who) -> Values:
    """An index into the engine's FATES. One who fights on, Incapacitated or Crazed, drops when the fight is over."""
    out = who.get("out")
    if s.terms.is_day:
        out = out - when(out > state.ABSENT, state.ABSENT)
    out = choose(who.get("left standing") > 0, state.ABLE, out)
    if s.hooks.listens("fight_crazed"):
        out = choose(both(out == state.ABLE, points.left(s, who, "sanity") <= 0), state.CRAZED, out)
    return choose(who.get("wounds") >= s.tables.wounds.down_from, state.WOUNDED, out)


def finish(s: Context, victim: Who, severity: Values, source: Who) -> None:
    """A finishing blow: one step graver if it wounds at all, and death to someone Near Death."""
    if not (f := s.only(severity > 0)):
        return
    victim, source, severity = f.cut(victim), f.cut(source), f.cut(severity)
    mortal, graver = either(level(f, victim) >= NEAR_DEATH, severity >= NEAR_DEATH), least(severity + 1, NEAR_DEATH)
    # A wound that overflows the track kills by itself, and nobody dies twice of one blow.
    overflows = look_up(s.tables.wounds.box, victim.get("wounds"), graver) == DEAD
    wound(f, victim, graver, source, by_attack=True)
    if killed := f.only(both(no(overflows), mortal, level(f, victim) >= NEAR_DEATH)):
        die(killed, killed.cut(victim), killed.cut(source))
