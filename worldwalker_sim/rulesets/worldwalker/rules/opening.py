"""How an encounter begins: Teamwork Points, surprise and initiative (rulings A18, D17, D18)."""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from worldwalker_sim.engine.values import Table, Values, choose, no, one, plus, when, wide, within
from worldwalker_sim.rulesets.worldwalker.abilities.standing import standing
from worldwalker_sim.rulesets.worldwalker.model.ladder import FAIR, TERRIBLE, TRANSCENDENT
from worldwalker_sim.rulesets.worldwalker.model.sheet import Sheet
from worldwalker_sim.rulesets.worldwalker.rules import rolls, state
from worldwalker_sim.rulesets.worldwalker.rules.modifiers import Mods
from worldwalker_sim.rulesets.worldwalker.rules.points import MOST_POINTS
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.tactics import thrift

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.worldwalker.game import Fight

Peers = tuple[tuple[int, ...], ...]
"""Members in groups of equal Initiative and Experience, the lowest first."""


def open_encounter(s: Scene, number: int) -> None:
    fight = s.fight
    present = list(fight.field.formations[number].present)
    fight.field.deploy(s.rows, number, with_starts=fight.book.scorches)
    for side in range(int(number > 0), len(fight.sides)):
        roll_teamwork(s, [i for i in present if fight.members[i].side == side])
    for index in present:
        fight.book.fire("fight_start", s, s.who(index))
    _surprise(s, number, present)
    for lineups, tied in fight.peers[number]:
        if alike := s.only(s.who(0).of(lineups)):
            _initiative(alike, present, tied)


def speaks_of_teamwork(sheet: Sheet) -> bool:
    """A side has a pool only if someone's sheet does, so that no mob has points by accident."""
    return "teamwork" in sheet.traits or any(ability.entry.is_teamwork for ability in sheet.abilities)


def roll_teamwork(s: Scene, team: list[int]) -> None:
    cast = s.fight.cast
    speaks = any(speaks_of_teamwork(cast.first[index]) for index in team)
    if len(team) < 2 and not s.fight.encounters:
        return
    total: Values = 0
    for who in map(s.who, team if speaks and len(team) > 1 else ()):
        roll = rolls.trait_roll(s, who, None, "teamwork")
        result = within(rolls.contest(roll, None, FAIR), TERRIBLE, TRANSCENDENT)
        extra = who.of(cast.table(lambda sheet: standing(sheet, "teamwork_points"), "teamwork points"))
        total = plus(total, wide(when(state.able(who), plus(result, extra))))
    captain = s.who(cast.captain[team[0]])
    total = within(total, -MOST_POINTS, MOST_POINTS)
    captain.set("teamwork", total)
    if s.fight.encounters:
        captain.set("teamwork_rolled", total)
    if speaks and len(team) > 1:
        s.tell("{} has {} Teamwork Points", s.fight.sides[s.fight.members[team[0]].side], total)


def _surprise(s: Scene, number: int, present: list[int]) -> None:
    fight = s.fight
    encounter, side = fight.battle.encounters[number], fight.cast.side

    @cache
    def planned(team: int, facet: str) -> Values:
        return thrift.plan_for(s, (i for i in present if side[i] == team), facet)

    def roll(index: int, trait: str, *tags: str) -> Scene:
        mods = Mods().add(1, "planning", planned(side[index], trait.title()))
        return rolls.trait_roll(s, s.who(index), None, trait, *tags, mods=mods)

    for index in (index for index in present if index in encounter.formation.surprised):
        u = s.new(me=s.who(index), off=False)
        if encounter.surprise_rolled:
            foes = (i for i in present if side[i] != side[index])
            loudest = min(foes, key=lambda i: (fight.cast.first[i].level("stealth"), fight.members[i].name))
            sneak = roll(loudest, "stealth", "active")
            u.put("off", rolls.contest(sneak, roll(index, "perception"), needs="hit") < 0)
        if caught := u.only(no(u.off)):
            fight.book.fire("surprised", caught, caught.me)
        if caught := u.only(no(u.off)):
            caught.me.set("unaware", 1)
            caught.rows.set("surprise_round", 1)
            caught.tell("{} is surprised", caught.me)


def peers(fight: Fight, number: int) -> list[tuple[Table, Peers]]:
    """Each way in which an encounter's ties in initiative are broken, and the line-ups that it holds for."""
    ways = []
    for lineup, members in enumerate((fight.members, *fight.others)):
        sheets, equals = fight.cast.sheets[lineup :: fight.lineups], defaultdict(list)
        for _, index in sorted((members[index].roller, index) for index in fight.field.formations[number].present):
            equals[sheets[index].level("initiative"), sheets[index].level("experience")].append(index)
        ways.append(tuple(tuple(tied) for _, tied in sorted(equals.items())))
    return [(Table((each == way for each in ways), fight.lineups), way) for way in dict.fromkeys(ways)]


def _initiative(s: Scene, present: list[int], peers: Peers) -> None:
    """Highest first; then the higher trait, the higher Experience, and chance. List order decides nothing."""
    fight = s.fight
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
    for slot in range(fight.slots):
        s.who(slot).set("order", order[slot] if slot < len(order) else -1)
    s.tell("The order of play: {}", lambda: ", ".join(fight.members[one(index)].name for index in order))
