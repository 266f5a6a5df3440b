"""What comes before the dice of an attack: the events, the wards and the interrupts."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, both, choose, either, no, one
from . import defence, gear, grid, state, targeting
from .context import Context
from .happenings import Attack


def in_range(s: Context, attacker: Who, target: Who, arm: Values) -> Values:
    return grid.gap(s, attacker, target) <= s.arms.reach[arm]


def between_foes(a: Attack, event: str, by_attacker: bool = True) -> None:
    """A friend who is caught in a blast has its wards, but it is not whom the blast is for."""
    if a.hooks.listens(event) and (f := a.only(not a.power or state.hostile(a, a.attacker, a.target))):
        a.hooks.fire(event, f, *((f.attacker, f.target) if by_attacker else (f.target, f.attacker)))


@subroutine
def declare(a: Attack) -> None:
    """What comes before the dice. An interrupt cancels the attack only by making it impossible."""
    between_foes(a, "attacking")
    a.hooks.fire("attacked", a, a.target, a.attacker)
    if away := a.only(both(a.turned_away, not (a.power and a.power.of_ability))):
        _take_another_target(away)
    meet_anti_magic(a)
    if cut_in := a.only(a.answered):
        reaches = (a.power and a.power.of_ability) or both(_is_armed(cut_in), _is_near(cut_in, cut_in.target))
        cut_in.interrupted = no(both(state.alert(cut_in.attacker), reaches))
        cut_in.cancelled = either(cut_in.cancelled, cut_in.interrupted)
    if a.rows.told and one(a.cancelled):
        a.tell("  the attack on {} comes to nothing", a.target)


def meet_anti_magic(a: Attack) -> None:
    is_magic = a.power.magic if a.power else a.arms.spell[a.arm]
    if spell := a.only(both(is_magic, no(a.cancelled))):
        spell.cancelled = defence.wards_off(spell, spell.target, spell.attacker)


def _is_armed(a: Attack) -> Values:
    return either(a.arms.spell[a.arm], gear.usable(a, a.attacker, a.arm))


def _is_near(a: Attack, foe: Who) -> Values:
    return grid.gap(a, a.attacker, foe) <= (1 if a.power else choose(a.reach > 0, a.reach, a.arms.reach[a.arm]))


def _take_another_target(a: Attack) -> None:
    """The nearest in range. If a ward turns it from that one too, the attack is lost."""
    me, among = a.attacker, []
    for foe in a.everyone():
        there = both(state.hostile(a, me, foe), state.able(foe), no(state.same(foe, a.target)))
        among.append((foe, both(there, targeting.may_aim_at(a, me, foe), _is_near(a, foe)), grid.gap(a, me, foe)))
    other, found = targeting.lowest(a, among)
    if turned := a.only(found):
        turned.target, turned.cancelled, turned.turned_away = turned.cut(other), False, False
        turned.tell("  {} turns on {} instead", turned.attacker, turned.target)
        a.hooks.fire("attacked", turned, turned.target, turned.attacker)
