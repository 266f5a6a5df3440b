"""What stands between an attack and its target: Evasion, cover, concealment, DDF and the Block."""

import numpy as np

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import Values, both, choose, either, look_up, most, no, one, plus, when, within
from worldwalker_sim.rulesets.worldwalker.model.ladder import POOR, SUPERB
from worldwalker_sim.rulesets.worldwalker.rules import economy, grid, rolls, state
from worldwalker_sim.rulesets.worldwalker.rules.cast import NOWHERE
from worldwalker_sim.rulesets.worldwalker.rules.modifiers import Mods
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene

_EVASION = frozenset({"evasion", "defense"})


def evasion(s: Scene, who: Who, attacker: Who, shield_counts: Values = True) -> Scene:
    """Prepare an Evasion roll."""
    cast, mods = s.fight.cast, Mods()
    mods.add(who.of(cast.nudge("evasion")), "training")
    mods.add(who.of(cast.armor("evasion")), "armor", who.get("armor") > 0)
    mods.add(who.of(cast.shield("evasion")), "shield", both(shield_counts, state.shielded(who)))
    mods.add(4, "Dodge", who.get("dodging") > 0)
    mods.add(-2, "running", who.get("exposed") > 0)
    knocked = state.tier(who, "knocked")
    mods.add(-1, "dazed", knocked == state.DAZED).add(-2, "stunned", knocked == state.STUNNED)
    grappling(mods, who, attacker)
    if s.fight.size > 2:
        flankers = grid.count_near(s, who, 1, foes=True)
        # Against an edge, or among its friends, it takes fewer to leave no free square.
        hemmed = flankers >= 4
        if crowded := s.where(flankers >= 2, hemmed=hemmed, flanked=who, flankers=flankers):
            others = grid.count_near(crowded, crowded.flanked, 1, foes=False)
            full = plus(crowded.flankers, others) >= grid.edges(crowded, grid.square(crowded.flanked))
            surrounded = full if crowded.rows is s.rows else crowded.rows.paste(False, full)
            mods.add(-1, "flanked", both(flankers >= 2, no(hemmed), no(surrounded)))
            mods.add(-2, "hemmed in", both(hemmed, no(surrounded))).add(-4, "surrounded", surrounded)
    return rolls.prepare(s, who, attacker, "evasion", who.of(cast.trait("evasion")), _EVASION, mods)


def grappling(mods: Mods, who: Who, opponent: Who) -> None:
    """What a hold costs attack and Evasion rolls."""
    mods.add(-2, "grabbed", who.get("grabbed_by") > 0)
    if (holding := who.get("grabbing") > 0) is not False:
        mods.add(-2, "holding another", both(holding, who.get("grabbing") != opponent.index + 1))


def behind_cover(s: Scene, who: Who, attacker: Who) -> Values:
    """Cover does nothing against a foe who has come right up to it, or within the reach of a melee weapon."""
    if (covered := who.get("covered") > 0) is False:
        return False
    arms, held = s.fight.arms, attacker.get("weapon")
    return both(covered, grid.gap(who, attacker) > choose(arms.ranged[held], 1, arms.reach[held]))


def cover(s: Scene, who: Who, attacker: Who, column: int) -> Values:
    """The DDF (column 0) or Resist (column 1) of its cover."""
    fight, behind = s.fight, behind_cover(s, who, attacker)
    if behind is False:
        return 0
    level = plus(who.of(fight.cast.cover), fight.book.total("foe_cover", s, attacker, who))
    table = np.array([0, *(fight.battle.cover[known][column] for known in range(POOR, SUPERB + 1))], np.int8)
    return when(behind, look_up(table, within(level, POOR - 1, SUPERB) - (POOR - 1)))


def concealment(s: Scene, who: Who, attacker: Who) -> Values:
    """Its level against this attacker, or NOWHERE."""
    cast, book = s.fight.cast, s.fight.book
    level = most(who.of(cast.concealment), choose(behind_cover(s, who, attacker), who.of(cast.cover_hides), NOWHERE))
    level = book.highest("concealment", s, who, attacker, level)
    hidden = level > NOWHERE
    if hidden is not False:
        level = plus(level, when(hidden, book.total("concealment_degree", s, who, attacker)))
    level = book.highest("foe_concealment", s, attacker, who, level)
    hidden = level > NOWHERE
    return level if hidden is False else plus(level, when(hidden, book.total("foe_cover", s, attacker, who)))


def worn_ddf(s: Scene, who: Who) -> Values:
    return when(who.get("armor") > 0, who.of(s.fight.cast.armor("ddf")))


def ddf(s: Scene, who: Who, attacker: Who, worn: Values = True, shield: Values = True) -> Values:
    """All of its DDF, or without its armor or its shield."""
    cast, book = s.fight.cast, s.fight.book
    return plus(
        when(worn, worn_ddf(s, who)),
        when(both(shield, state.shielded(who)), who.of(cast.shield("ddf"))),
        who.of(cast.scale),
        who.of(cast.natural_ddf),
        cover(s, who, attacker, 0),
        book.total("ddf", s, who, attacker),
    )


def blockable(a: Scene, blocker: Who) -> Values:
    """Whether this hit is still open to a Block by it. There is one Block an attack (ruling D3)."""
    arms, book = a.fight.arms, a.fight.book
    ranged = arms.ranged[a.arm]
    if ranged is not False:
        ranged = both(ranged, either(arms.by_will[a.arm], no(book.grants("block_missiles", a, blocker))))
    stopped = either(a.off, a.block_tried, ranged, book.grants("no_defense", a, blocker))
    return both(no(stopped), state.alert(blocker), no(book.grants("unaware", a, blocker, a.attacker)))


def shield_helps(a: Scene, who: Who) -> Values:
    return both(state.shielded(who), no(a.fight.arms.of_weapon("ignores_shields")[a.arm]))


def blocks_by_move(a: Scene, blocker: Who) -> Values:
    allowed = either(shield_helps(a, blocker), a.fight.book.grants("block_as_move", a, blocker))
    return allowed is not False and economy.reacts_by_move(blocker, allowed)


def block_skill(a: Scene, blocker: Who) -> Values:
    arms, held = a.fight.arms, blocker.get("weapon")
    return choose(arms.ranged[held], blocker.of(a.fight.cast.trait("melee")), arms.skill[held])


def block(a: Scene, blocker: Who, flat: Values = None) -> None:
    """Roll a Block that has been paid for. `flat` is the level of something that Blocks by itself."""
    fight = a.fight
    a.put("block_tried", True)
    blocker.count((USED, "Block"))
    if flat is None:
        mods = Mods().add(blocker.of(fight.cast.shield("block")), "shield", shield_helps(a, blocker))
        mods.add(fight.arms.nudge[blocker.get("weapon")], "training", no(fight.arms.ranged[blocker.get("weapon")]))
        tags = frozenset({"block", "melee", "active", "defense"})
        mine = rolls.prepare(a, blocker, a.attacker, "block", block_skill(a, blocker), tags, mods)
    else:
        mine = rolls.prepare(a, blocker, a.attacker, "block", flat, frozenset({"flat"}))
    if fight.rules.block_against == "attack total":
        margin = rolls.contest(mine, None, a.total, needs="hit")
    else:
        again = rolls.prepare(a, a.attacker, blocker, "melee", fight.arms.skill[a.arm], frozenset({"melee"}))
        margin = rolls.contest(mine, again, needs="hit")
    a.put("off", margin >= 0)
    a.tell("  the Block {}", lambda: "holds" if one(margin) >= 0 else "fails")
    if flat is None:
        fight.book.fire("blocked", a, blocker, a.attacker)
