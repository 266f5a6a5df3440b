"""Taking wounds, losing pips, and going out of the fight (rulings B7, B11)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import DEALT
from worldwalker_sim.engine.values import Values, both, choose, either, least, look_up, most, no, one, plus, when
from worldwalker_sim.rulesets.worldwalker.model.ladder import DEAD, LIGHT, NEAR_DEATH, SCRATCH, UNHURT, WOUNDS
from worldwalker_sim.rulesets.worldwalker.rules import conditions, points, state
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.tactics import thrift

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.worldwalker.game import Fight

_FATES = ("", "is out, from wounds", "collapses, Spent", "is Crazed", "surrenders", "flees the field")
_WOUND_EVENTS = ("wounded", "hurt", "wounding")


def wound(s: Scene, victim: Who, severity: Values, source: Who, damage: Values = 0, by_attack: bool = False) -> None:
    """Mark a wound, after whatever may soften it."""
    fight, track, book = s.fight, s.fight.track, s.fight.book
    w: Scene | None = s.new(
        victim=victim, source=source, severity=severity, damage=damage, by_attack=by_attack, marked=False
    )
    watched = book.listens(*_WOUND_EVENTS) or s.rows.told
    if w and (watched or fight.has_fudge) and (w := w.only(severity > 0)):
        book.fire("wounded", w, w.victim, w.source)
        thrift.soften_wound(w)
    if not w:
        return
    victim, before = w.victim, w.victim.get("wounds")
    after = look_up(track.after, before, w.severity)
    victim.set("wounds", after)
    w.source.count((DEALT, "wounds"), w.severity > 0)
    if fight.rules.filled_box == "penalty":
        victim.set("strain", least(plus(victim.get("strain"), both(after == before, w.severity >= LIGHT)), 8))
    if watched:
        w = w.new(box=look_up(track.box, before, w.severity), marked=True)
        w.tell("  {} takes {}", victim, lambda: _named(w.severity, w.box))
    if grave := w.where(after >= track.down_from, before=before, after=after):
        _fall(grave)
    if watched and (marked := w.only(w.box > 0)):
        book.fire("hurt", marked, marked.victim, marked.source)
        if by_foe := marked.only(state.hostile(marked, marked.victim, marked.source)):
            book.fire("wounding", by_foe, by_foe.source, by_foe.victim)


def _named(severity: Values, box: Values = None) -> str:
    level = one(severity)
    name = {UNHURT: "no wound", SCRATCH: "a Scratch"}.get(level, f"a {WOUNDS[level]} wound".replace("a I", "an I"))
    if box is None or one(box) == level:
        return name
    return f"{name}, " + (f"which rolls up to {WOUNDS[one(box)]}" if one(box) else "but its box is already full")


def _fall(w: Scene) -> None:
    track, book = w.fight.track, w.fight.book
    if falls := w.only(either(w.after >= track.dying_from, no(book.grants("fight_on", w, w.victim)))):
        put_out(falls, falls.victim, state.WOUNDED, falls.source)
    again = w.only(w.before >= track.dying_from)
    if again and (dies := again.only(look_up(track.box, again.before, again.severity) == DEAD)):
        die(dies, dies.victim, dies.source)


def die(s: Scene, victim: Who, source: Who) -> None:
    d = s.where(no(victim.get("dead")), victim=victim, source=source, off=False)
    if not d:
        return
    d.victim.set("dead", 1)
    d.tell("  {} dies", d.victim)
    s.fight.book.fire("dying", d, d.victim, d.source)
    if spared := d.only(d.off):
        spared.victim.set("dead", 0)


def put_out(s: Scene, victim: Who, reason: int, source: Who | None = None) -> None:
    o = s.where(state.able(victim), victim=victim, source=source)
    if not o:
        return
    o.victim.set("out", reason)
    o.rows.set("how", reason - 1)
    o.fallen.append(o.rows)
    o.tell("  {} {}", o.victim, _FATES[reason])
    conditions.let_go(o, o.victim, either_end=True)
    if reason <= state.CRAZED and s.fight.book.listens("falling", "felling"):
        s.fight.book.fire("falling", o, o.victim, o.source)
        if source is not None and (felled := o.only(state.hostile(o, o.victim, o.source))):
            s.fight.book.fire("felling", felled, felled.source, felled.victim)


def drain(s: Scene, victim: Who, track: str, pips: Values, source: Who | None = None) -> None:
    """Take pips against the victim's will."""
    d = s.new(victim=victim, source=source, pips=pips, pool=track)
    thrift.save_last_pip(d)
    points.gain(d, victim, track, -d.pips)
    d.tell(
        "  {} loses {} {}, and has {} left", victim, d.pips, points.POOLS[track], lambda: points.left(d, victim, track)
    )
    collapse(d, victim, source)


def reasons_to_drop(s: Scene, who: Who) -> list[tuple[int, Values]]:
    grave = who.get("wounds") >= s.fight.track.down_from
    return [
        (state.WOUNDED, grave is not False and both(grave, no(s.fight.book.grants("fight_on", s, who)))),
        (state.SPENT, points.left(s, who, "endurance") <= 0),
        (state.CRAZED, points.left(s, who, "sanity") <= 0),
    ]


def collapse(s: Scene, who: Who, source: Who | None = None) -> None:
    """Put it out if any of its tracks says so."""
    for reason, done in reasons_to_drop(s, who):
        if c := s.where(done, victim=who, source=source):
            put_out(c, c.victim, reason, c.source)


def level(s: Scene, who: Who) -> Values:
    """Its worst wound, or DEAD."""
    return most(look_up(s.fight.track.worst, who.get("wounds")), who.get("dead") * DEAD)


def fate(fight: Fight, who: Who) -> Values:
    """An index into the engine's FATES. Someone who fights on through a grave wound drops when the fight is over."""
    out = who.get("out")
    if fight.encounters:
        out = out - when(out > state.ABSENT, state.ABSENT)
    return choose(who.get("wounds") >= fight.track.down_from, state.WOUNDED, out)


def finish(s: Scene, victim: Who, severity: Values, source: Who) -> None:
    """A finishing blow: one step graver if it wounds at all, and death to someone Near Death (ruling C7)."""
    f = s.where(severity > 0, victim=victim, source=source, severity=severity, was=level(s, victim))
    if f:
        graver = least(f.severity + 1, NEAR_DEATH)
        # A wound that overflows the track kills by itself, and nobody dies twice of one blow.
        overflows = look_up(s.fight.track.box, f.victim.get("wounds"), graver) == DEAD
        wound(f, f.victim, graver, f.source, by_attack=True)
        if killed := f.only(both(no(overflows), either(f.was >= NEAR_DEATH, f.severity >= NEAR_DEATH))):
            killed = killed.only(level(killed, killed.victim) >= NEAR_DEATH)
        if killed:
            die(killed, killed.victim, killed.source)
