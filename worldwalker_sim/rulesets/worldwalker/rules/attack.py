"""One attack, from the declaration to the last thing that it sets off."""

from functools import partial

from worldwalker_sim.dice.die import EVEN
from worldwalker_sim.engine.batch import Throw, Who
from worldwalker_sim.engine.values import Values, both, either, most, no, one, plus, when
from ..model.ladder import level_word
from . import defence, gear, grid, hits, rolls, state
from .context import Context
from .happenings import Attack, Roll, Turn
from .profile import attack_modifiers, fixed_value
from .sheet_tables import NOWHERE

_ATTACK = frozenset({"attack", "active"})


def in_range(s: Context, attacker: Who, target: Who, arm: Values) -> Values:
    return grid.gap(attacker, target) <= s.arms.reach[arm]


def make(a: Attack) -> None:
    """Make an attack that is in range and paid for. Afterwards it says where it `hit`."""
    a.tell("  {} attacks {} with {}", a.attacker, a.target, lambda: gear.name(a, a.arm))
    gear.discharge(a, a.attacker, a.arm)
    if a.hooks.listens("attacking", "attacked", "bewitched"):
        _declare(a)
    if made := a.only(no(a.cancelled)):
        _roll(made)
        if hitting := made.only(made.hit):
            _land(hitting)
        a.hooks.fire("attack_over", made, made.target, made.attacker)
    a.hooks.fire("attack_made", a, a.attacker, a.target)


def _declare(a: Attack) -> None:
    """What comes before the dice. An interrupt cancels the attack only by making it impossible."""
    a.hooks.fire("attacking", a, a.attacker, a.target)
    a.hooks.fire("attacked", a, a.target, a.attacker)
    if spell := a.only(both(a.arms.spell[a.arm], no(a.cancelled))):
        spell.cancelled = defence.wards_off(spell, spell.target, spell.attacker)
    if cut_in := a.only(a.answered):
        attacker, arm = cut_in.attacker, cut_in.arm
        armed = either(a.arms.spell[arm], gear.usable(cut_in, attacker, arm))
        still = both(state.alert(attacker), armed, in_range(cut_in, attacker, cut_in.target, arm))
        cut_in.cancelled = either(cut_in.cancelled, no(still))
    if a.rows.told and one(a.cancelled):
        a.tell("  the attack comes to nothing")


def _roll(a: Attack) -> None:
    if by_will := a.only(a.arms.by_will[a.arm]):
        mine = _attack_roll(by_will)
        theirs = rolls.trait_roll(by_will, by_will.target, by_will.attacker, "willpower", "defense")
        _settle(by_will, mine, rolls.contest(mine, theirs, needs="hit"))
    if aimed := a.only(no(a.arms.by_will[a.arm])):
        _against_evasion(aimed)


def _attack_roll(a: Attack) -> Roll:
    defence.grappling(a.mods.add_all(attack_modifiers(partial(a.arms.of, a.arm))), a.attacker, a.target)
    a.hooks.modify(("attacks_on_me",), a, a.target, a.attacker)
    skill, mental = plus(a.arms.skill[a.arm], a.extra_skill), a.arms.spell[a.arm]
    return rolls.prepare(a, a.attacker, a.target, "attack", skill, _ATTACK, a.mods, mental, a.forced)


def _against_evasion(a: Attack) -> None:
    arms, target, floor = a.arms, a.target, fixed_value(False)
    if (ranged := arms.ranged[a.arm]) is not False:
        gap = grid.gap(a.attacker, target)
        beyond = [both(ranged, gap > limit) for limit in (1, *(band[a.arm] for band in arms.bands))]
        floor = fixed_value(arms.entangles[a.arm], plus(*beyond))
        a.extra_value = plus(a.extra_value, -plus(*beyond[2:]))
    hidden = when(no(a.ignores_concealment), defence.concealment(a, target, a.attacker) - NOWHERE) + NOWHERE
    floor = a.hooks.highest("fixed_value", a, target, a.attacker, most(floor, hidden))
    mine = _attack_roll(a)
    defenceless = either(state.unaware(a, target, a.attacker), state.helpless(target))
    theirs = defence.evasion(a, target, a.attacker, no(arms.ignores_shields[a.arm]))
    margin = rolls.contest(mine, theirs, floor, "total" if defence.has_blocks(a) else "hit", defenceless)
    if a.rows.told and (one(defenceless) or one(floor) > one(rolls.total(theirs))):
        a.tell("  the fixed value, {}, is what must be reached", level_word(one(floor)))
    _settle(a, mine, _through_concealment(a, hidden, margin))


def _through_concealment(a: Attack, hidden: Values, margin: Values) -> Values:
    """A hit on a concealed foe who has not been spotted may still miss."""
    if (unseen := hidden > NOWHERE) is False:
        return margin
    spotted = both(t.spotted, state.own_turn(a, a.attacker)) if (t := a.find(Turn)) else False
    if not (blind := a.only(both(unseen, margin >= 0, no(spotted)))):
        return margin
    level, throw = blind.cut(hidden), [Throw(blind.attacker, "concealment", a.tables.fudge, EVEN)]
    lost = blind.rows.chance.roll_together(throw, lambda dice: dice < level)[0] < level
    blind.tell("  {} concealment {} the aim", level_word(one(level)), "spoils" if one(lost) else "does not spoil")
    return a.paste(margin, blind, when(no(lost), blind.cut(margin) + 1) - 1)


def _settle(a: Attack, mine: Roll, margin: Values) -> None:
    a.margin, a.hit = margin, (hit := margin >= 0)
    if defence.has_blocks(a):
        a.total = rolls.total(mine)
    if a.hooks.listens("attack_over", "attack_made"):
        a.missed = no(hit)
    a.tell("  {}", lambda: f"a hit, by {one(margin)}" if one(hit) else "a miss")


def _land(a: Attack) -> None:
    """A hit can still be Blocked or turned aside before its Effect Points are spent."""
    if defence.has_blocks(a):
        a.hooks.fire("threatened", a, a.target, a.attacker, costing=False)
        defence.offer_block(a)
        a.hooks.fire("threatened", a, a.target, a.attacker, costing=True)
    if a.hooks.listens("hit") and (unblocked := a.only(no(a.cancelled))):
        a.hooks.fire("hit", unblocked, unblocked.target, unblocked.attacker)
    if a.cancelled is not False:
        a.hit = no(a.cancelled)
    if landed := a.only(no(a.cancelled)):
        a.hooks.fire("hitting", landed, landed.attacker, landed.target)
        hits.resolve(landed)
        a.hooks.fire("after_hit", landed, landed.attacker, landed.target)
