"""One attack, from the declaration to the last thing that it sets off."""

from collections.abc import Callable
from functools import partial

from worldwalker_sim.dice.die import EVEN
from worldwalker_sim.engine.batch import Throw
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, both, choose, either, most, no, one, plus, when
from ..model.ladder import level_word
from . import defence, gear, grid, ground, hits, rolls, state
from .declaring import between_foes, declare, meet_anti_magic
from .happenings import Attack, Roll, Turn
from .modifiers import Mods
from .profile import attack_modifiers, fixed_value
from .sheet_tables import NOWHERE

_ATTACK = frozenset({"attack", "active"})


@subroutine
def make(a: Attack) -> None:
    """Make an attack that is in range and paid for. Afterwards it says where it `hit`."""
    a.tell("  {} attacks {} with {}", a.attacker, a.target, lambda: gear.name(a, a.arm))
    _carry_through(a, _roll_and_land)


def with_power(a: Attack, resolve: Callable[[Attack], None]) -> None:
    """Make an attack that is a power. `resolve` makes any rolls, and asks whether it `lands` before doing harm."""

    def work(made: Attack) -> None:
        made.pending = made.block_tried = True
        assert made.power
        if not made.power.rolled:
            made.missed = _through_concealment(made, _hidden(made), 0) < 0
        if seen := made.only(no(made.missed)):
            resolve(seen)
        made.missed = either(made.missed, made.power.rolled and made.pending)
        if landed := made.only(made.power.is_a_blow and made.hit):
            a.hooks.fire("after_hit", landed, landed.attacker, landed.target)

    _carry_through(a, work)


def lands(a: Attack) -> Values:
    """A power is about to do harm. Says where it may."""
    if new := a.only(a.pending):
        new.pending, new.hit = False, True
        assert a.power
        if a.power.hits and (landed := _is_hit(new)) and a.power.is_a_blow:
            a.hooks.fire("hitting", landed, landed.attacker, landed.target)
    return a.hit


def _carry_through(a: Attack, resolve: Callable[[Attack], None]) -> None:
    ground.note_activity(a, bool(a.terms.field.maps) and grid.gap(a, a.attacker, a.target) <= grid.MELEE)
    if a.hooks.listens("attacking", "attacked", "bewitched", "spellproof"):
        declare(a)
    if shot := a.only(not a.power and no(either(a.turned_away, a.interrupted))):
        gear.discharge(shot, shot.attacker, shot.arm)
    if made := a.only(no(a.cancelled)):
        resolve(made)
        if not a.power or a.power.hits:
            between_foes(made, "attack_over", by_attacker=False)
    between_foes(a, "attack_made")
    if answered := a.only(a.answered):
        for who in answered.everyone():
            who.set("has answered", 0)


def _roll_and_land(a: Attack) -> None:
    _roll(a)
    if hitting := a.only(a.hit):
        _land(hitting)


@subroutine
def _roll(a: Attack) -> None:
    if by_will := a.only(a.arms.by_will[a.arm]):
        mine = _attack_roll(by_will)
        theirs = rolls.trait_roll(by_will, by_will.target, by_will.attacker, "willpower", "defense")
        _settle(by_will, mine, _concealed_contest(by_will, mine, theirs, rolls.NO_FLOOR, "hit"))
    if aimed := a.only(no(a.arms.by_will[a.arm])):
        _against_evasion(aimed)


def modifiers(a: Attack) -> Mods:
    """To the attacker's roll, from what has happened and whom it is against."""
    defence.grappling(a.mods, a.attacker, a.target)
    a.hooks.modify(("attacks_on_me",), a, a.target, a.attacker)
    return a.mods


def _attack_roll(a: Attack) -> Roll:
    a.mods.add_all(attack_modifiers(partial(a.arms.of, a.arm)))
    skill, mental = plus(a.arms.skill[a.arm], a.extra_skill), a.arms.spell[a.arm]
    return rolls.prepare(a, a.attacker, a.target, "attack", skill, _ATTACK, modifiers(a), mental)


def roll_for_power(a: Attack, mine: Roll, theirs: Roll | None, floor: Values, absent: Values = False) -> Values:
    """The margin of a power that its attacker rolls for."""
    if a.power and a.power.against == "evasion":
        floor = a.hooks.highest("fixed_value", a, a.target, a.attacker, floor) if not a.power.area else floor
        absent = theirs.absent if theirs else False
    a.margin = _concealed_contest(a, mine, theirs, floor, "margin", absent)
    return a.margin


def _concealed_contest(
    a: Attack, mine: Roll, theirs: Roll | None, floor: Values, needs: str, absent: Values = False
) -> Values:
    hidden = _hidden(a)
    if (unseen := hidden > NOWHERE) is not False:
        floor = choose(unseen, most(floor, hidden), floor)
    margin = rolls.contest(mine, theirs, floor, needs, absent)
    if a.rows.told and one(unseen) and (not theirs or one(floor) > one(rolls.total(theirs))):
        a.tell("  the fixed value, {}, is what must be reached", level_word(one(floor)))
    return _through_concealment(a, hidden, margin)


def _hidden(a: Attack) -> Values:
    """The target's concealment, where it counts against this attack."""
    if a.power and not a.power.aimed:
        return NOWHERE
    return when(no(a.ignores_concealment), defence.concealment(a, a.target, a.attacker) - NOWHERE) + NOWHERE


def _against_evasion(a: Attack) -> None:
    arms, target, floor = a.arms, a.target, fixed_value(False)
    if (ranged := arms.ranged[a.arm]) is not False:
        gap = grid.gap(a, a.attacker, target)
        beyond = [both(ranged, gap > limit) for limit in (1, *(band[a.arm] for band in arms.bands))]
        floor = fixed_value(arms.entangles[a.arm], plus(*beyond))
        a.extra_value = plus(a.extra_value, -plus(*beyond[2:]))
    hidden = _hidden(a)
    floor = a.hooks.highest("fixed_value", a, target, a.attacker, most(floor, hidden))
    mine = _attack_roll(a)
    theirs = defence.evasion(a, target, a.attacker, no(arms.ignores_shields[a.arm]))
    defenceless = theirs.absent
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


@subroutine
def _land(a: Attack) -> None:
    """A hit can still be Blocked or turned aside before its Effect Points are spent."""
    if defence.has_blocks(a):
        a.hooks.fire("threatened", a, a.target, a.attacker, costing=False)
        defence.offer_block(a)
        a.hooks.fire("threatened", a, a.target, a.attacker, costing=True)
    if landed := _is_hit(a):
        a.hooks.fire("hitting", landed, landed.attacker, landed.target)
        hits.resolve(landed)
        a.hooks.fire("after_hit", landed, landed.attacker, landed.target)


def _is_hit(a: Attack) -> Attack | None:
    """The fights in which nothing turns the hit aside."""
    if a.hooks.listens("hit") and (unblocked := a.only(no(a.cancelled))):
        a.hooks.fire("hit", unblocked, unblocked.target, unblocked.attacker)
        # Whoever takes it in another's place has its own wards.
        if taken := unblocked.only(both(unblocked.taken, no(unblocked.cancelled))):
            meet_anti_magic(taken)
            if taken := taken.only(no(taken.cancelled)):
                a.hooks.fire("hit", taken, taken.target, taken.attacker)
    if a.cancelled is not False:
        a.hit = no(a.cancelled)
    return a.only(no(a.cancelled))
