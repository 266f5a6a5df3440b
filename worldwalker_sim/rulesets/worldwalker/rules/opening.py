"""How an encounter begins: Teamwork Points, surprise and initiative (rulings A18, D17, D18)."""

from collections import defaultdict
from functools import cache

import numpy as np

from worldwalker_sim.engine.values import Values, choose, no, one, plus, when, wide, within
from worldwalker_sim.rulesets.worldwalker.abilities.standing import standing
from worldwalker_sim.rulesets.worldwalker.rules import rolls, state
from worldwalker_sim.rulesets.worldwalker.rules.modifiers import Mods
from worldwalker_sim.rulesets.worldwalker.rules.points import MOST_POINTS
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.sheet import FAIR, TERRIBLE, TRANSCENDENT
from worldwalker_sim.rulesets.worldwalker.tactics import thrift


def open_encounter(s: Scene, number: int) -> None:
    fight = s.fight
    present = [i for i, member in enumerate(fight.members) if member.side == 0 or member.encounter == number]
    for side in range(int(number > 0), len(fight.sides)):
        roll_teamwork(s, [i for i in present if fight.members[i].side == side])
    for index in present:
        fight.book.fire("fight_start", s, s.who(index))
    _surprise(s, number, present)
    _initiative(s, present)


def roll_teamwork(s: Scene, team: list[int]) -> None:
    """A side has a pool only if someone's sheet speaks of teamwork, so that no mob has points by accident."""
    cast = s.fight.cast
    sheets = [cast.sheets[index] for index in team]
    speaks = any("teamwork" in sheet.traits or any(a.entry.is_teamwork for a in sheet.abilities) for sheet in sheets)
    if len(team) < 2 and not s.fight.encounters:
        return
    total: Values = 0
    for index, sheet in zip(team, sheets, strict=True) if speaks and len(team) > 1 else ():
        roll = rolls.trait_roll(s, s.who(index), None, "teamwork")
        result = within(rolls.contest(roll, None, FAIR), TERRIBLE, TRANSCENDENT)
        total = plus(total, wide(when(state.able(s.who(index)), plus(result, standing(sheet, "teamwork_points")))))
    captain = s.who(cast.captain[team[0]])
    total = within(total, -MOST_POINTS, MOST_POINTS)
    captain.set("teamwork", total)
    if s.fight.encounters:
        captain.set("teamwork_rolled", total)
    if speaks and len(team) > 1:
        s.tell("{} has {} Teamwork Points", s.fight.sides[s.fight.members[team[0]].side], total)


def _surprise(s: Scene, number: int, present: list[int]) -> None:
    fight = s.fight
    encounter, stealth = fight.battle.encounters[number], fight.cast.trait("stealth")
    side = fight.cast.side

    @cache
    def planned(team: int, facet: str) -> Values:
        return thrift.plan_for(s, (i for i in present if side[i] == team), facet)

    def roll(index: int, trait: str, *tags: str) -> Scene:
        mods = Mods().add(1, "planning", planned(side[index], trait.title()))
        return rolls.trait_roll(s, s.who(index), None, trait, *tags, mods=mods)

    for index in (index for index in encounter.surprised if index in present):
        u = s.new(me=s.who(index), off=False)
        if encounter.surprise_rolled:
            foes = (i for i in present if side[i] != side[index])
            sneak = roll(min(foes, key=lambda i: (stealth[i], fight.members[i].name)), "stealth", "active")
            u.put("off", rolls.contest(sneak, roll(index, "perception"), needs="hit") < 0)
        if caught := u.only(no(u.off)):
            fight.book.fire("surprised", caught, caught.me)
        if caught := u.only(no(u.off)):
            caught.me.set("unaware", 1)
            caught.rows.set("surprise_round", 1)
            caught.tell("{} is surprised", caught.me)


def _initiative(s: Scene, present: list[int]) -> None:
    """Highest first; then the higher trait, the higher Experience, and chance. List order decides nothing."""
    fight, cast = s.fight, s.fight.cast
    peers = defaultdict(list)
    for index in sorted(present, key=lambda index: fight.members[index].roller):
        peers[cast.trait("initiative")[index], cast.trait("experience")[index]].append(index)
    scores: dict[int, Values] = {}
    for _, tied in sorted(peers.items()):
        # Each in turn cuts into the queue of its peers at a random place, which shuffles them evenly.
        queue: list[Values] = []
        for index in tied:
            place = s.rows.chance.pick(s.who(index), "tie", len(queue) + 1) if queue else 0
            queue = [*(plus(other, other >= place) for other in queue), place]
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
