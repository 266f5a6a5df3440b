"""Whom to attack."""

from collections.abc import Iterator, Sequence

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.plans import Choice
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, both, choose, either, least, no, plus, times, when, wide
from worldwalker_sim.rulesets.common.targeting import LEAST_WEIGHT, drawn_by_lot, foremost, is_named
from ..abilities import estimates
from ..abilities.stated_or_planned import has_tactic, states_tactic
from ..model.tactics import TARGETING
from ..rules import gear, grid, state
from ..rules.happenings import Turn
from ..rules.sheet_tables import SheetTables
from . import aims, moving

_OUT_OF_REACH, _LIKING, _SQUARE, _WOUND = (LEAST_WEIGHT << bit for bit in (20, 13, 3, 0))
"""What each objection to a target weighs."""
_CUT_OFF = 900
"""What is added to the gap to a foe who cannot be walked to."""


class TargetTactics:
    def targets(self, t: Turn, candidates: Sequence[tuple[Who, Values]]) -> Iterator[Values]:
        likings, competent = _likings(t, candidates), moving.manoeuvres(t, t.me)
        heeds = both(aims.heeds(t, t.me), no(_hunts_by_name(t))) if t.terms.has_objective else False
        is_choosy, reach, here = likings or heeds is not False, gear.reach(t, t.me), grid.square(t.me)
        span = plus(wide(reach), state.speed(t, t.me)) if is_choosy else 0
        for foe, _ in candidates:
            gap = wide(grid.apart(here, grid.square(foe)))
            if t.terms.field.maps:
                gap = least(grid.approach(t, t.me, foe, reach), gap + _CUT_OFF)
            objection = least(gap, 1000) * _SQUARE
            if competent is not False:
                objection = plus(objection, wide(when(competent, 7 - state.worst(t, foe))) * _WOUND)
            if is_choosy:
                liking, is_far = wide(likings.get(foe.index, 0)), gap > span
                if heeds is not False:
                    liking = choose(both(heeds, has_tactic(t, t.me, "target", "nearest")), aims.urgency(t, foe), liking)
                    is_wanted = both(heeds, aims.is_wanted(t, foe), gap < _CUT_OFF)
                    liking, is_far = choose(is_wanted, 0, plus(liking, heeds)), both(is_far, no(is_wanted))
                objection = plus(objection, times(least(liking, 127), _LIKING), when(is_far, _OUT_OF_REACH))
            yield objection


def _hunts_by_name(t: Turn) -> Values:
    """A target that is named comes before the objective."""
    is_stated = t.sheets.of(t.me, lambda sheet: sheet.tactics.target not in TARGETING)
    return either(is_stated, t.sheets.plans.of(t.me, "target", _is_a_name, 0) > 0)


def _likings(t: Turn, candidates: Sequence[tuple[Who, Values]]) -> dict[int, Values]:
    """For each foe a number from 0 to 127, lower for those that the tactics prefer. Empty if all go for the nearest."""
    me, foes, likings = t.me, [foe.index for foe, _ in candidates], dict[int, Values]()
    frenzied = t.hooks.grants("melee_only", t, me)
    hunted, rehearsed = t.sheets.derived(_hunted), t.sheets.plans.place(me, "target")
    if hunted.any and (hunts := both(t.sheets.plans.of(me, "target", _is_a_name, 0) > 0, no(frenzied))) is not False:
        likings = {foe.index: when(hunts, foe.of(hunted) != rehearsed) for foe, _ in candidates}
    for way in t.sheets.derived(_ways):
        users = both((has_tactic if way in TARGETING else states_tactic)(t, me, "target", way), no(frenzied))
        if users is False or not foes:
            continue
        drawn = way == "random" and drawn_by_lot(me, foes, (valid for _, valid in candidates), users)
        for foe, _ in candidates:
            if way == "most wounded":
                liking = 7 - state.worst(t, foe)
            elif way == "most dangerous":
                liking = 127 - least(estimates.threat(t, foe, me) // 8, 127)
            elif way == "focus fire":
                # Whoever is closest to falling, on which allies agree: the frailest, and soon the one already hurt.
                frailty = times(estimates.threat(t, me, foe), 1 + state.worst(t, foe))
                liking = 127 - least(frailty // 12, 127)
            elif way == "random":
                liking = drawn != foe.index
            else:
                liking = foe.of(t.sheets.derived(_is_other_than, way))
            likings[foe.index] = plus(likings.get(foe.index, 0), when(users, liking))
    return likings


def _ways(sheets: SheetTables) -> list[str]:
    rehearsed = set(TARGETING).intersection(sheets.plans.choices.get("target", ()))
    return sorted({sheet.tactics.target for sheet in sheets.roles}.union(rehearsed) - {"nearest"})


def _is_a_name(target: Choice) -> int:
    return int(target not in TARGETING)


def _hunted(sheets: SheetTables) -> Table:
    """For each member, the place from 1 of its character among the targets that a plan may have; or 0."""
    places = {name: place for place, name in enumerate(sheets.plans.choices.get("target", ()), 1) if _is_a_name(name)}
    members = (member for place in zip(*sheets.members, strict=True) for member in place)
    return Table((places.get(member.character, 0) for member in members), sheets.lineups)


def _is_other_than(sheets: SheetTables, name: str) -> Table:
    members = (member for place in zip(*sheets.members, strict=True) for member in place)
    return Table((int(not is_named(member, name)) for member in members), sheets.lineups)


def has_the_upper_hand(t: Turn) -> Values:
    """Whether a larger share of its side is still standing than of its foes."""
    everyone = [(state.hostile(t, t.me, other), other.get("out")) for other in t.everyone()]

    def count(foes: bool, at_worst: int) -> Values:
        return plus(*(both(hostile if foes else no(hostile), out <= at_worst) for hostile, out in everyone))

    friends, foes = count(False, state.SURRENDERED), count(True, state.SURRENDERED)
    return times(count(False, state.ABLE), foes) > times(count(True, state.ABLE), friends)


def fallen_foe(t: Turn) -> tuple[Who, Values]:
    """An adjacent foe who is out but not dead, and where there is one."""
    near, here = [], grid.square(t.me)
    for foe in t.everyone():
        out = foe.get("out")
        lying = both(state.hostile(t, t.me, foe), either(out == state.WOUNDED, out == state.SPENT), no(foe.get("dead")))
        lying = lying is not False and both(lying, no(t.hooks.grants("deathless", t, foe)))
        if lying is not False:
            near.append((foe, both(lying, grid.between(t, here, grid.square(foe)) <= 1)))
    return foremost(t.rows, near)
