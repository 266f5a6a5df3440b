"""What stands between an attack and its target: Evasion, cover, concealment, DDF, the Block and the dive."""

from functools import partial

import numpy as np

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import (
    Values,
    both,
    choose,
    either,
    least,
    look_up,
    most,
    no,
    one,
    plus,
    when,
    within,
)
from ..model.ladder import FAIR, POOR, SUPERB
from ..model.maps import LOW_COVER, PILLAR
from . import conditions, economy, flanking, grid, ground, holds, rolls, smoke, state
from .context import Context
from .happenings import Attack, Roll
from .modifiers import Modifier, Mods
from .policy import ask
from .profile import Protection
from .sheet_tables import NOWHERE

_EVASION = frozenset({"evasion", "defense"})


def protection(s: Context, who: Who, armor: Values = True, shield: Values = True) -> Protection:
    """With what it still wears and holds, or without its armor or its shield."""
    return Protection(partial(s.sheets.of, who), both(armor, state.armored(who)), both(shield, state.shielded(who)))


def is_defenceless(s: Context, who: Who, attacker: Who) -> Values:
    """Whether it gets no roll."""
    return either(state.unaware(s, who, attacker), state.helpless(who))


def evasion(s: Context, who: Who, attacker: Who, shield_counts: Values = True, mods: Mods | None = None) -> Roll:
    """Prepare an Evasion roll."""
    mods = (mods or Mods()).add_all(protection(s, who, shield=shield_counts).evasion_modifiers())
    mods.add(4, "Dodge", who.get("dodging") > 0)
    mods.add(-2, "running", who.get("exposed") > 0)
    knocked = state.tier(who, "knocked")
    mods.add(-1, "dazed", knocked == state.DAZED).add(-2, "stunned", knocked == state.STUNNED)
    grappling(mods, who, attacker)
    if not s.terms.is_duel:
        flanking.add(s, mods, who)
    return rolls.prepare(
        s,
        who,
        attacker,
        "evasion",
        s.sheets.level(who, "evasion"),
        _EVASION,
        mods,
        absent=is_defenceless(s, who, attacker),
    )


def grappling(mods: Mods, who: Who, opponent: Who) -> None:
    """What a hold costs attack and Evasion rolls."""
    mods.add(-2, "grabbed", who.get("holders") > 0)
    if (holding := who.get("grabbing") > 0) is not False:
        mods.add(-2, "holding another", both(holding, no(holds.has_hold_of(who, opponent))))


def is_covered(s: Context, who: Who, attacker: Who) -> Values:
    """By the cover that its sheet gives it, or by the map's."""
    return either(who.get("covered") > 0, _has_cover_on_the_map(s, who, attacker))


def _has_cover_on_the_map(s: Context, who: Who, attacker: Who) -> Values:
    return ground.has(s, LOW_COVER, PILLAR) and ground.of(s, who).has_cover(grid.square(who), grid.square(attacker))


def behind_cover(s: Context, who: Who, attacker: Who) -> Values:
    """Cover does nothing against a foe who has come right up to it, or within the reach of a melee weapon."""
    if (covered := is_covered(s, who, attacker)) is False:
        return False
    a = s.find(Attack)
    arm = (
        attacker.get("weapon") if a is None else choose(state.same(a.attacker, attacker), a.arm, attacker.get("weapon"))
    )
    return both(covered, grid.gap(s, who, attacker) > choose(s.arms.ranged[arm], 1, s.arms.reach[arm]))


def _best_cover(s: Context, who: Who, attacker: Who, own: Values) -> Values:
    """Of the level that its sheet gives, and the map's."""
    if (by_map := _has_cover_on_the_map(s, who, attacker)) is False:
        return own
    return most(choose(who.get("covered") > 0, own, NOWHERE), choose(by_map, s.rules.low_cover, NOWHERE))


def cover(s: Context, who: Who, attacker: Who, column: int) -> Values:
    """The DDF (column 0) or Resist (column 1) of its cover."""
    if (behind := behind_cover(s, who, attacker)) is False:
        return 0
    level = _best_cover(s, who, attacker, s.sheets.of(who, lambda sheet: _level(sheet.cover)))
    level = plus(level, s.hooks.total("foe_cover", s, attacker, who))
    table = np.array([0, *(figures[column] for figures in s.terms.cover)], np.int8)
    return when(behind, look_up(table, within(level, POOR - 1, SUPERB) - (POOR - 1)))


def _level(*stated: int | None) -> int:
    return next((level for level in stated if level is not None), NOWHERE)


@subroutine
def concealment(s: Context, who: Who, attacker: Who) -> Values:
    """Its level against this attacker, or NOWHERE."""
    hooks, level = s.hooks, s.sheets.of(who, lambda sheet: _level(sheet.concealment))
    if (behind := behind_cover(s, who, attacker)) is not False:
        by_cover = s.sheets.of(who, lambda sheet: _level(sheet.cover_concealment, sheet.cover))
        level = most(level, choose(behind, _best_cover(s, who, attacker, by_cover), NOWHERE))
    level = hooks.highest("concealment", s, who, attacker, level)
    if (hidden := level > NOWHERE) is not False:
        level = plus(level, when(hidden, hooks.total("concealment_degree", s, who, attacker)))
    level = hooks.highest("foe_concealment", s, attacker, who, level)
    if hooks.listens("smoke"):
        level = most(level, smoke.between(s, attacker, who))
    hidden = level > NOWHERE
    return level if hidden is False else plus(level, when(hidden, hooks.total("foe_cover", s, attacker, who)))


@subroutine
def ddf(s: Context, who: Who, attacker: Who, armor: Values = True, shield: Values = True) -> Values:
    """All of its DDF, or without its armor or its shield."""
    own = protection(s, who, armor, shield).ddf()
    return plus(own, cover(s, who, attacker, 0), s.hooks.total("ddf", s, who, attacker))


def ddf_against(a: Attack, armor: Values = True, shield: Values = True) -> Values:
    """The target's DDF, less what this attack goes through."""
    target = a.target
    whole = ddf(a, target, a.attacker, armor, shield)
    if a.half_armor is not False:
        whole = plus(whole, -when(a.half_armor, protection(a, target, armor).armor_ddf() // 2))
    if a.half_scale is not False:
        whole = plus(whole, -when(a.half_scale, a.sheets.of(target, lambda sheet: max(sheet.scale, 0) // 2)))
    return choose(a.no_ddf, least(whole, 0), plus(whole, a.hooks.total("foe_ddf", a, a.attacker, target)))


def wards_off(s: Context, who: Who, caster: Who) -> Values:
    """Whether magic from another fails on it."""
    if threatened := s.only(s.hooks.listens("bewitched") and no(state.same(who, caster))):
        s.hooks.fire("bewitched", threatened, threatened.cut(who), threatened.cut(caster))
    return s.hooks.grants("spellproof", s, who, caster)


def has_blocks(s: Context) -> bool:
    """Whether any hit of this battle might be Blocked."""
    return ask(s).blockers.any or s.hooks.listens("threatened")


def blockable(a: Attack, blocker: Who) -> Values:
    """Whether this hit is still open to a Block by it. There is one Block an attack."""
    if (ranged := a.arms.ranged[a.arm]) is not False:
        ranged = both(ranged, either(a.arms.by_will[a.arm], no(a.hooks.grants("block_missiles", a, blocker))))
    stopped = either(a.cancelled, a.block_tried, ranged, a.hooks.grants("no_defense", a, blocker))
    return both(no(stopped), state.alert(blocker), no(a.hooks.grants("unaware", a, blocker, a.attacker)))


def _shield_helps(a: Attack, who: Who) -> Values:
    return both(state.shielded(who), no(a.arms.ignores_shields[a.arm]))


def shield_modifier(a: Attack, blocker: Who) -> Modifier:
    """To a Block."""
    bonus = a.sheets.of(blocker, lambda sheet: sheet.shield.block if sheet.shield else 0)
    return Modifier(bonus, "shield", _shield_helps(a, blocker))


def blocks_by_move(a: Attack, blocker: Who) -> Values:
    allowed = either(_shield_helps(a, blocker), a.hooks.grants("block_as_move", a, blocker))
    return allowed is not False and economy.reacts_by_move(blocker, allowed)


def block_skill(a: Attack, blocker: Who) -> Values:
    held = blocker.get("weapon")
    return choose(a.arms.ranged[held], a.sheets.level(blocker, "melee"), a.arms.skill[held])


def block_modifiers(a: Attack, blocker: Who) -> Mods:
    held, mods = blocker.get("weapon"), Mods().add(*shield_modifier(a, blocker))
    return mods.add(a.arms.of(held, lambda arm: arm.training), "training", no(a.arms.ranged[held]))


def offer_block(a: Attack) -> None:
    """Let the target Block, where it can and wants to."""
    if not (asked := a.only(a.target.of(ask(a).blockers))):
        return
    by_move = blocks_by_move(asked, asked.target)
    affords = either(by_move, economy.reacts_by_standard(asked.target))
    able = asked.only(both(affords, blockable(asked, asked.target)))
    if able and (b := able.only(ask(a).blocks(able, able.cut(by_move)))):
        economy.react(b.target, b.cut(by_move))
        block(b, b.target)


@subroutine
def block(a: Attack, blocker: Who, flat: Values = None) -> None:
    """Roll a Block that has been paid for. `flat` is the level of something that Blocks by itself."""
    a.block_tried = True
    blocker.count((USED, "Block"))
    if flat is None:
        mods, tags = block_modifiers(a, blocker), frozenset({"block", "melee", "active", "defense"})
        mine = rolls.prepare(a, blocker, a.attacker, "block", block_skill(a, blocker), tags, mods)
    else:
        mine = rolls.prepare(a, blocker, a.attacker, "block", flat, frozenset({"flat"}))
    if a.rules.block_against == "attack total":
        margin = rolls.contest(mine, None, a.total, needs="hit")
    else:
        again = rolls.prepare(a, a.attacker, blocker, "melee", a.arms.skill[a.arm], frozenset({"melee"}))
        margin = rolls.contest(mine, again, needs="hit")
    a.cancelled = margin >= 0
    a.tell("  the Block {}", lambda: "holds" if one(margin) >= 0 else "fails")
    if flat is None:
        a.hooks.fire("blocked", a, blocker, a.attacker)


def offer_dive(s: Context, who: Who, source: Who, mean_damage: int) -> Values:
    """Let it Dive for Cover from an area attack, and say where that halves the damage."""
    by_move = economy.reacts_by_move(who, s.hooks.grants("dive_as_move", s, who))
    wants = both(ask(s).dives(s, who, source, mean_damage, by_move), either(by_move, economy.reacts_by_standard(who)))
    may = both(state.alert(who), no(who.get("prone")), no(s.hooks.grants("no_defense", s, who)))
    if not (dives := s.only(both(wants, may))):
        return False
    who, source, by_move = dives.cut(who), dives.cut(source), dives.cut(by_move)
    economy.react(who, by_move)
    who.count((USED, "Dive for Cover"))
    dives.tell("  {} dives for cover", who)
    if nimble := dives.only(by_move):
        s.hooks.fire("dived", nimble, nimble.cut(who), nimble.cut(source))
    halved = rolls.contest(evasion(dives, who, source), None, FAIR, "hit") >= 0
    if down := dives.only(halved):
        conditions.topple(down, down.cut(who))
    return s.paste(False, dives, halved)
