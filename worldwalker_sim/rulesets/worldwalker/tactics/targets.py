"""Whom to attack."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.formation import HOLDER, PLACE
from worldwalker_sim.engine.values import Values, both, choose, either, least, no, plus, times, when, wide
from worldwalker_sim.rulesets.worldwalker.rules import gear, grid, state, status
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene

_NOBODY = 2**30
_FORBIDDEN, _FREE_CHOICE, _OUT_OF_REACH, _LIKING, _SQUARE, _WOUND = (2**bit for bit in (29, 28, 27, 20, 10, 7))
"""What each objection to a target weighs, the lowest bits being its place. The least objectionable is chosen."""


def choose_target(t: Scene) -> tuple[Who, Values]:
    """A foe for each row, and where there really is one."""
    fight, me, book = t.fight, t.me, t.fight.book
    if fight.cast.only_foe:
        foe = t.who(me.of(fight.cast.only_foe))
        return foe, no(book.grants("untargetable", t, foe, me))
    candidates = []
    for foe in t.everyone():
        if (hostile := state.hostile(t, me, foe)) is not False:
            valid = both(hostile, state.able(foe), no(book.grants("untargetable", t, foe, me)))
            candidates += [(foe, valid)] if valid is not False else []
    likings = _likings(t, candidates)
    canny = me.of(fight.cast.tactic("manoeuvres"))
    within = plus(wide(gear.reach(t, me)), status.speed(t, me)) if likings else 0
    here, best = grid.square(me), _NOBODY
    for foe, valid in candidates:
        gap = wide(grid.apart(here, grid.square(foe)))
        objection = plus(least(gap, 1000) * _SQUARE, foe.get(PLACE), when(no(valid), _NOBODY))
        if canny is not False:
            objection = plus(objection, wide(when(canny, 7 - status.worst(t, foe))) * _WOUND)
        if likings:
            objection = plus(objection, wide(likings[foe.index]) * _LIKING, when(gap > within, _OUT_OF_REACH))
        if book.granted & {"must_attack", "cannot_attack"}:
            bound, barred = (book.grants(flag, t, me, foe) for flag in ("must_attack", "cannot_attack"))
            objection = plus(objection, when(no(bound), _FREE_CHOICE), when(barred, _FORBIDDEN))
        best = least(best, objection)
    found = best < _NOBODY
    place = best & (_WOUND - 1)
    return t.who(t.who(place.astype("int8") if hasattr(place, "astype") else place).get(HOLDER)), found


def _likings(t: Scene, candidates: list[tuple[Who, Values]]) -> dict[int, Values]:
    """For each foe a number from 0 to 127, lower for those that the tactics prefer. Empty if all go for the nearest."""
    fight, me = t.fight, t.me
    likings: dict[int, Values] = {}
    frenzied = fight.book.grants("melee_only", t, me)
    for way in sorted({sheet.tactics.target for sheet in fight.cast.roles} - {"nearest"}):
        users = both(me.of(fight.cast.tactic("target", way)), no(frenzied))
        if users is False:
            continue
        drawn = _draw(t, candidates, users) if way == "random" else 0
        for foe, valid in candidates:
            member = fight.members[foe.index]
            if way == "most wounded":
                liking = 7 - status.worst(t, foe)
            elif way == "most dangerous":
                liking = 127 - least(fight.judgement.threat(foe, me) // 8, 127)
            elif way == "focus fire":
                # Whoever is closest to falling, on which allies agree: the frailest, and soon the one already hurt.
                frailty = times(fight.judgement.threat(me, foe), 1 + status.worst(t, foe))
                liking = 127 - least(frailty // 12, 127)
            elif way == "random":
                liking, drawn = choose(both(valid, drawn == 0), 0, 1), plus(drawn, -plus(valid))
            else:
                liking = int(way not in (member.name, member.character))
            likings[foe.index] = plus(likings.get(foe.index, 0), when(users, liking))
    return likings


def _draw(t: Scene, candidates: list[tuple[Who, Values]], users: Values) -> Values:
    count = plus(*(valid for _, valid in candidates))
    d = t.new(count=count, drawn=0)
    if drawing := d.only(both(users, count > 1)):
        drawing.put("drawn", drawing.rows.chance.pick(drawing.me, "target", drawing.count))
    return d.drawn


def has_the_upper_hand(t: Scene) -> Values:
    """Whether a larger share of its side is still standing than of its foes."""
    everyone = [(state.hostile(t, t.me, other), other.get("out")) for other in t.everyone()]

    def count(foes: bool, at_worst: int) -> Values:
        return plus(*(both(hostile if foes else no(hostile), out <= at_worst) for hostile, out in everyone))

    friends, foes = count(False, state.SURRENDERED), count(True, state.SURRENDERED)
    return times(count(False, state.ABLE), foes) > times(count(True, state.ABLE), friends)


def fallen_foe(t: Scene) -> tuple[Who, Values]:
    """An adjacent foe who is out but not dead, and where there is one."""
    near, here = [], grid.square(t.me)
    for foe in t.everyone():
        out = foe.get("out")
        lying = both(state.hostile(t, t.me, foe), either(out == state.WOUNDED, out == state.SPENT), no(foe.get("dead")))
        lying = lying is not False and both(lying, no(t.fight.book.grants("deathless", t, foe)))
        if lying is not False:
            near.append((foe, both(lying, grid.apart(here, grid.square(foe)) <= 1)))
    return state.foremost(t, near)
