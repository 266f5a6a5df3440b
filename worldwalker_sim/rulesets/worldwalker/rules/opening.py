"""How an encounter begins: the formation, Teamwork Points, surprise and initiative."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, reduce

import numpy as np

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.formation import Group
from worldwalker_sim.engine.values import Table, Values, both, choose, either, least, no, plus, when, wide, within
from ..model.ladder import FAIR, TERRIBLE, TRANSCENDENT
from ..model.sheet import permanent
from . import point_uses, points, rolls, state
from .context import Context
from .happenings import Cancellable, Roll
from .modifiers import Mods
from .sheet_tables import SheetTables
from .terms import Opening

_SILENT = 100
Peers = tuple[Group, ...]
"""Members in groups of equal Initiative and Experience, the lowest first."""


def open_encounter(s: Context, number: int) -> None:
    opening = s.terms.openings[number]
    present = opening.deployment.present
    opening.deployment.deploy(s.rows, with_starts=s.hooks.listens("scorch"))
    for side in range(int(number > 0), len(s.terms.sides)):
        roll_teamwork(s, opening, side)
    for index in present:
        s.hooks.fire("fight_start", s, s.who(index))
    _surprise(s, opening)
    for lineups, peers in s.sheets.derived(_peers)[number]:
        if alike := s.only(s.who(0).of(lineups)):
            _initiative(alike, present, peers)


def roll_teamwork(s: Context, opening: Opening, side: int) -> None:
    team = [index for index in opening.deployment.present if s.terms.side_of[index] == side]
    total: Values = 0
    for who in map(s.who, team if side in opening.teams else ()):
        result = within(rolls.contest(rolls.trait_roll(s, who, None, "teamwork"), None, FAIR), TERRIBLE, TRANSCENDENT)
        total = plus(total, wide(when(state.able(who), plus(result, s.sheets.of(who, permanent, "teamwork_points")))))
    captain, total = s.who(s.sheets.captain[team[0]]), within(total, -points.MOST_POINTS, points.MOST_POINTS)
    captain.set("teamwork", total)
    if s.terms.is_day:
        captain.set("teamwork_rolled", total)
    if side in opening.teams:
        s.tell("{} has {} Teamwork Points", s.terms.sides[side], total)


def _surprise(s: Context, opening: Opening) -> None:
    side_of = s.terms.side_of

    @cache
    def planned(side: int, facet: str) -> Values:
        return point_uses.plan_for(s, (index for index in opening.rollers if side_of[index] == side), facet)

    def roll(r: Context, index: int, trait: str, *tags: str) -> Roll:
        mods = Mods().add(1, "planning", r.cut(planned(side_of[index], trait.title())))
        return rolls.trait_roll(r, r.who(index), None, trait, *tags, mods=mods)

    for index in opening.surprised:
        surprise = Cancellable(s)
        if opening.rollers:
            foes = [s.who(foe) for foe in opening.rollers if side_of[foe] != side_of[index]]
            for foe, is_loudest in _loudest(s, foes):
                if r := surprise.only(is_loudest):
                    sneak = roll(r, foe.index, "stealth", "active")
                    r.cancelled = rolls.contest(sneak, roll(r, index, "perception"), needs="hit") < 0
        if caught := surprise.only(no(surprise.cancelled)):
            s.hooks.fire("surprised", caught, caught.who(index))
        if caught := surprise.only(no(surprise.cancelled)):
            caught.who(index).set("unaware", 1)
            caught.rows.set("surprise_round", 1)
            caught.tell("{} is surprised", caught.who(index))


def _loudest(s: Context, foes: Sequence[Who]) -> Iterator[tuple[Who, Values]]:
    """Each with the fights in which it is the first whose Stealth, with its armor and wounds, is the worst."""
    results = []
    for foe in foes:
        mods = rolls.hamper(s, Mods().add(s.sheets.of(foe, lambda sheet: sheet.nudges.get("stealth", 0))), foe)
        halves = plus(2 * wide(s.sheets.level(foe, "stealth")), mods.halves(s.rules), state.penalty(s, foe))
        results.append(choose(state.able(foe), halves, _SILENT))
    worst, found = reduce(least, results), False
    for foe, result in zip(foes, results, strict=True):
        yield foe, both(result == worst, no(found))
        found = either(found, result == worst)


def _peers(sheets: SheetTables) -> list[list[tuple[Table, Peers]]]:
    """For each encounter, each way in which ties in initiative are broken, and the line-ups that it holds for."""
    found = []
    for opening in sheets.terms.openings:
        ways = []
        for lineup, members in enumerate(sheets.members):
            own, equals = sheets.in_lineup(lineup), defaultdict(list)
            for _, index in sorted((members[index].roller, index) for index in opening.deployment.present):
                equals[own[index].level("initiative"), own[index].level("experience")].append(index)
            ways.append(tuple(tuple(tied) for _, tied in sorted(equals.items())))
        found.append([(Table((each == way for each in ways), sheets.lineups), way) for way in dict.fromkeys(ways)])
    return found


def _initiative(s: Context, present: Group, peers: Peers) -> None:
    """Highest first; then the higher trait, the higher Experience, and chance. List order decides nothing."""
    scores: dict[int, Values] = {}
    for tied in peers:
        queue = s.rows.chance.shuffle([s.who(index) for index in tied], "tie")
        below = len(scores)
        for index, place in zip(tied, queue, strict=True):
            result = rolls.contest(rolls.trait_roll(s, s.who(index), None, "initiative"), None, FAIR)
            scores[index] = np.int16(128) * result + plus(place, below)
    if len(present) == 2:
        first = scores[present[0]] > scores[present[1]]
        order = [choose(first, *present), choose(first, *reversed(present))]
    else:
        ranked = np.array([np.broadcast_to(scores[index], s.rows.size) for index in present], np.int16)
        order = list(np.array(present, np.int8)[np.argsort(-ranked, axis=0, kind="stable")])
    for slot in range(s.terms.turns):
        s.who(slot).set("order", order[slot] if slot < len(order) else -1)
    if s.rows.told:
        s.tell("The order of play: " + ", ".join(["{}"] * len(order)), *map(s.who, order))
