"""Whom to attack."""

from functools import reduce
from math import ceil

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.formation import PLACE
from worldwalker_sim.engine.lines import PerCombatant
from worldwalker_sim.engine.tables import figure
from worldwalker_sim.engine.values import Values, both, least, most, no, plus, times, when, wide
from worldwalker_sim.rulesets.common import aims, targeting
from worldwalker_sim.rulesets.common.targeting import LEAST_WEIGHT, RULED_OUT
from ..model.tactics import TARGETS
from ..rules import to_hit
from ..rules.setup import NOBODY, REACH, UP, Setup, last_target_of, total

#: The weights of the objections to a foe. A round's walk outweighs any wound, so that nobody walks past one foe
#: to reach a weaker one.
_A_ROUND_AWAY, _WANTED, _HUNTED, _IN_MELEE = 2**20, RULED_OUT // 8, RULED_OUT // 4, RULED_OUT // 2
_FAR_OFF = 100
#: A gang is enough fighters to take this share of a foe's verve and survival in a round.
_GANG = 0.4
_MIDDLING_DEFENSE = 4


def has_style(setup: Setup, me: Who, style: str) -> Values:
    """A plan that names a foe leaves the style as it is, for when that foe is down."""
    usual = TARGETS.index(setup.battle.tactics[me.index].target)
    styles = setup.plans.of(me, "target", lambda way: TARGETS.index(way) if way in TARGETS else usual, usual)
    return styles == TARGETS.index(style)


def heeds_objective(setup: Setup, me: Who) -> Values:
    return setup.plans.has(me, "objective", True, setup.battle.tactics[me.index].objective)


def best_target(setup: Setup, me: Who, for_a_clear_shot: bool) -> Values:
    target: Values = setup.foes[me.index][0]
    for style in TARGETS:
        may = style == setup.battle.tactics[me.index].target or style in setup.plans.open_to(me.index, "target")
        if may and (user := me.only(has_style(setup, me, style))):
            target = user.rows.paste(target, _best_by(style, setup, user, for_a_clear_shot))
    return target


def _best_by(style: str, setup: Setup, me: Who, for_a_clear_shot: bool) -> Values:
    """The conscious foe that suits it best. Those who focus fire must agree among equals, and others draw lots."""
    foes = [me.rows.who(index) for index in setup.foes[me.index]]
    objections = [
        _objection(style, setup, me, foe)
        + when(for_a_clear_shot and foe.get("mobbed") > 0, _IN_MELEE)
        + when(foe.get("state") != UP, RULED_OUT)
        for foe in foes
    ]
    if style == "focus fire":
        crowded = map(plus, objections, (times(gangs, _A_ROUND_AWAY) for gangs in _crowding(setup, me)))
        return targeting.least_objectionable(me.rows, crowded, [foe.get(PLACE) for foe in foes])[0].index
    lowest = reduce(least, objections)
    return targeting.drawn_by_lot(me, setup.foes[me.index], [objection == lowest for objection in objections])


def _objection(style: str, setup: Setup, me: Who, foe: Who) -> Values:
    sheet, tactics = setup.sheets[foe.index], setup.battle.tactics[me.index]
    objection: Values = 0
    if style in ("most wounded", "focus fire"):
        left = wide(total(foe.get("verve"), foe.get("survival"), -foe.get("injuries")))
        full = figure(round(sheet.verve + sheet.survival.mean))
        objection = left * LEAST_WEIGHT if style == "focus fire" else left * 100 // full
        if setup.spread_out:
            beyond = most(setup.distance(me, foe) - REACH - 1, 0) // figure(max(setup.sheets[me.index].movement, 1))
            objection = objection + times(when(no(me.get("shooting")), least(beyond, _FAR_OFF)), _A_ROUND_AWAY)
    elif style == "most dangerous":
        objection = figure(-round(100 * sheet.attacks * to_hit.damage_rate(sheet.first_arm, _MIDDLING_DEFENSE)))
    elif style == "nearest":
        objection = targeting.nearness(wide(setup.distance(me, foe)), foe.index in setup.formation.melee)
    member = setup.members[foe.index]
    is_planned = member.character not in TARGETS and setup.plans.chose(me, "target", member.character)
    is_wanted = foe.index in aims.wanted(setup.battle.objective) and heeds_objective(setup, me)
    objection = objection - times(plus(is_wanted), _WANTED)
    return objection - times(targeting.is_named(member, tactics.hunted) or plus(is_planned), _HUNTED)


def _crowding(setup: Setup, me: Who) -> list[Values]:
    """For each foe, how many gangs of friends are on it. Blows are simultaneous, so a second gang is wasted."""
    sheet, foes, side = setup.sheets[me.index], setup.foes[me.index], setup.members[me.index].side
    claimed = PerCombatant(me.rows, [0] * len(setup.members))
    for index, member in enumerate(setup.members):
        if member.side == side and index != me.index:
            friend = me.rows.who(index)
            target = last_target_of(friend).index
            claimed[target] = plus(claimed[target], both(friend.get("state") == UP, friend.get("target") != NOBODY))
    rates = [sheet.attacks * max(to_hit.damage_rate(sheet.first_arm, setup.sheets[foe].defense), 0.1) for foe in foes]
    gangs = [ceil(_GANG * setup.sheets[foe].stamina / rate) or 1 for foe, rate in zip(foes, rates, strict=True)]
    return [wide(claimed[foe]) // figure(gang) for foe, gang in zip(foes, gangs, strict=True)]
