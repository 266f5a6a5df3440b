"""How an encounter begins: the formation, Teamwork Points, surprise and initiative."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, reduce

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.lines import highest_first
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, both, choose, either, least, no, plus, times, when, wide, within
from ..model.ladder import FAIR, TERRIBLE, TRANSCENDENT
from ..model.maps import DOOR
from ..model.sheet import permanent
from . import grid, ground, pits, point_uses, points, rolls, state
from .context import Context
from .happenings import Cancellable, Roll
from .modifiers import Mods
from .sheet_tables import SheetTables
from .terms import Opening

_SILENT = 100


def open_encounter(s: Context, number: int) -> None:
    opening = s.terms.openings[number]
    present = opening.deployment.present
    opening.deployment.deploy(s.rows, with_starts=s.hooks.listens("scorch"))
    if s.terms.field.maps:
        _take_the_map(s, present)
    for side in range(int(number > 0), len(s.terms.sides)):
        roll_teamwork(s, opening, side)
    for index in present:
        s.hooks.fire("fight_start", s, s.who(index))
    _surprise(s, opening)
    _initiative(s, len(present), *s.sheets.derived(_ranks)[number])


def _take_the_map(s: Context, present: Sequence[int]) -> None:
    """Every door is shut but those that someone stands in."""
    assert s.terms.field.maps
    for door in range(1, 1 + s.terms.field.maps.most_doors) if s.terms.is_day else ():
        s.who(door).set(ground.OPENED, 0)
    for column in (ground.QUIET, ground.WAITED):
        s.rows.set(column, 0)
    for who in map(s.who, present):
        who.set("climbing", pits.is_one(s, grid.square(who)))
        if ground.has(s, DOOR):
            s.who(ground.of(s).at("door", grid.square(who))).set(ground.OPENED, 1)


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


def _ranks(sheets: SheetTables) -> list[tuple[Table, Table]]:
    """For each encounter, those present by Initiative and Experience, the lowest first; and how many each outranks."""
    found = []
    for opening in sheets.terms.openings:
        ranked, below = [], []
        for lineup, members in enumerate(sheets.members):
            own, present = sheets.in_lineup(lineup), opening.deployment.present
            levels = sorted(
                (own[n].level("initiative"), own[n].level("experience"), members[n].roller, n) for n in present
            )
            ranked.append([each[-1] for each in levels])
            below.append([bisect_left(levels, each[:2]) for each in levels])
        by_rank = ((value for line in zip(*each, strict=True) for value in line) for each in (ranked, below))
        found.append((Table(next(by_rank), sheets.lineups), Table(next(by_rank), sheets.lineups)))
    return found


def _initiative(s: Context, count: int, ranked: Table, below: Table) -> None:
    """Highest first; then the higher trait, the higher Experience, and chance. List order decides nothing."""
    everyone = [s.who(s.who(rank).of(ranked)) for rank in range(count)]
    places = s.rows.chance.shuffle(everyone, "tie", [s.who(rank).of(below) for rank in range(count)])
    scores = [plus(times(_initiative_roll(s, who), 128), place) for who, place in zip(everyone, places, strict=True)]
    indices = [who.index for who in everyone]
    if count == 2:
        order = [choose(first := scores[0] > scores[1], *indices), choose(first, *reversed(indices))]
    else:
        order = highest_first(s.rows, indices, scores)
    for slot in range(s.terms.turns):
        s.who(slot).set("order", order[slot] if slot < len(order) else -1)
    if s.rows.told:
        s.tell("The order of play: " + ", ".join(["{}"] * len(order)), *map(s.who, order))


@subroutine
def _initiative_roll(s: Context, who: Who) -> Values:
    return rolls.contest(rolls.trait_roll(s, who, None, "initiative"), None, FAIR)
