"""What a rule does to harm a foe is an attack, whether or not it says so. These deeds are wrapped round the harm."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from worldwalker_sim.engine.values import Values, both, either, no
from ..model.abilities import Deed, Power
from ..rules import attack, defence, state
from ..rules.happenings import Attack
from ..rules.modifiers import Mods
from .contexts import Burst, Use, do

HARMLESS, HARM, ROLL, BRANCH, OWN_ATTACKS = range(5)
"""What a deed is to the foe: nothing; harm itself; a roll or an `if` that leads to harm; or `attack` or `each`."""


class SortedDeed(NamedTuple):
    deed: Deed
    sort: int


def as_attacks(deeds: Sequence[SortedDeed], power: Power, is_outcome: bool = False) -> list[Deed]:
    """The attack runs from the first deed that leads to harm, up to any that makes attacks of its own.

    Deeds that are the outcome of a contest are all lost if their harm is warded off.
    """
    if is_outcome and {each.sort for each in deeds} == {HARMLESS, HARM}:
        deeds = [SortedDeed(each.deed, HARM) for each in deeds]
    first = next((n for n, each in enumerate(deeds) if each.sort in (HARM, ROLL, BRANCH)), len(deeds))
    end = next((n for n in range(first, len(deeds)) if deeds[n].sort == OWN_ATTACKS), len(deeds))
    plain = [each.deed for each in deeds]
    if first == end:
        return plain
    sorts = [each.sort for each in deeds[first:end] if each.sort != HARMLESS]
    # The branches of a lone `if` have their own attacks, so that none is made where it is false.
    if sorts == [BRANCH]:
        return [*plain[:end], *as_attacks(deeds[end:], power)]
    harm = next((n for n in range(first, end) if deeds[n].sort == HARM), end)
    body = plain[first:harm] + [partial(_land, power, plain[harm:end])] * (harm < end)
    return [*plain[:first], partial(_attack, power, body), *as_attacks(deeds[end:], power)]


def against(person: str, deed: Deed, power: Power) -> Deed:
    """Harm to someone who is named by another word than `foe`."""

    def harm(s: Use) -> None:
        hostile = state.hostile(s, s.me, s.person(person))
        if foe := s.only(hostile):
            _attack(power, [partial(_land, power, [deed])], foe.against(foe.person(person)))
        do(s.only(no(hostile)), [deed])

    return harm


def _attack(power: Power, body: Sequence[Deed], s: Use) -> None:
    outer = s.find(Attack)
    if outer and outer.power is power:
        do(s, body)
        return
    # What rides on an attack of mine that is under way, such as a push after a hit, is part of that attack.
    rides: Values = bool(outer) and not power.area and _is_mine_on_the_foe(s, s.the(Attack))
    if rider := s.only(rides):
        do(rider.only(no(power.magic and defence.wards_off(rider, rider.foe, rider.me))), body)
    if own := s.only(no(rides)):
        own = own.reacting() if own.triggered else own
        a = Attack(own, attacker=own.me, target=own.foe, arm=own.me.of(s.arms.bare), mods=Mods(), special=True)
        a.power = power
        attack.with_power(a, lambda made: do(own.within(made).against(made.target), body))
        if power.area:
            burst = own.the(Burst)
            burst.stopped = both(a.interrupted, burst.reached == 0)


def _is_mine_on_the_foe(s: Use, a: Attack) -> Values:
    return both(state.same(a.attacker, s.me), either(state.same(a.target, s.foe), a.taken))


def _land(power: Power, deeds: Sequence[Deed], s: Use) -> None:
    a = s.the(Attack)
    if a.power is not power:
        do(s, deeds)
    elif landed := s.only(attack.lands(a)):
        do(landed.against(landed.the(Attack).target), deeds)
