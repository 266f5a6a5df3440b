"""Which item a Disarm should be for, and what it is worth."""

from functools import reduce

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, most, no, plus, times, when, wide
from ..abilities import estimates
from ..abilities.index import index_of
from ..abilities.stated_or_planned import may_use, would_draw
from ..model.sheet import HELD_FOCI, Sheet
from ..rules import disarming, gear, items
from ..rules.context import Context
from ..rules.happenings import Attack

Means = list[tuple[Values, list[Values]]]
"""The pace of each way in which someone could attack, with the items that it needs."""

_TAKEN, _KNOCKED_DOWN = 70, 4
"""The share of a foe that all of its danger is as good as. What is only knocked down is soon picked up."""
_GAINED = 20
"""The same for what a taken item adds to the attacker, which counts for less as it may be taken back."""


class DisarmTactics:
    def may_take(self, sheet: Sheet) -> bool:
        tactics = sheet.tactics
        return bool(tactics.manoeuvres or tactics.turn or sheet.abilities or tactics.effects != "damage")

    def disarms(self, a: Attack, take: Values) -> Values:
        """What does most for the attacker. If all are alike, what the target's best attack needs."""
        best, choice = -1, 0
        for item, worth, is_in_use in _options(a, take):
            better = both(item > 0, (score := plus(times(worth, 2), is_in_use)) > best)
            best, choice = choose(better, score, best), choose(better, item, choice)
        return choice

    def wields_taken(self, a: Attack, arm: Values) -> Values:
        return estimates.pace(a, arm, a.target) >= estimates.pace(a, a.attacker.get("weapon"), a.target)


def worth_of_taking(a: Attack) -> Values:
    """The share of the target that a Disarm is as good as, if the attacker takes the item where it can."""
    return reduce(most, (worth for _, worth, _ in _options(a, disarming.can_take(a))), 0)


def _options(a: Attack, take: Values) -> list[tuple[Values, Values, Values]]:
    """Each item in the target's hands, what it is worth, and where its best attack needs it."""
    attacker, target = a.attacker, a.target
    theirs, found = means(a, target, attacker), []
    now = danger(theirs)
    for item in filter(anywhere, gear.in_hand(a, target)):
        # Of two attacks that are as good, the later is a spell, which it would use.
        is_in_use: Values = False
        for pace, needs in theirs:
            is_in_use = choose(pace == now, either(*(item == each for each in needs)), is_in_use)
        worth = times(now - danger(theirs, item), choose(take, _TAKEN, _KNOCKED_DOWN)) // (now + 20)
        if anywhere(take):
            mine = wide(estimates.pace(a, estimates.best_attack(a, attacker, target), target))
            gain = times(take, most(pace_with(a, attacker, item, target) - mine, 0))
            worth = worth + (100 - worth) * (gain * _GAINED // (mine + gain + 20)) // 100
        found.append((item, when(both(item > 0, no(disarming.is_thrown(a, item))), worth), is_in_use))
    return found


def means(s: Context, who: Who, foe: Who) -> Means:
    """With what it has in hand, and what is its own on its belt."""
    arms = s.arms
    found: Means = [(estimates.pace(s, who.get("weapon"), foe), [who.get("wielded")])]
    for arm in map(who.of, arms.in_slot):
        is_open = both(gear.usable(s, who, arm), would_draw(s, who, arm))
        found.append((when(is_open, estimates.pace(s, arm, foe)), [gear.item_of(s, who, arm)]))
    for item in filter(anywhere, gear.in_hand(s, who)[1:]):
        arm, wields = gear.arm_for(s, who, item)
        found.append((when(wields, estimates.pace(s, arm, foe)), [item]))
    for pace, foci in _spells(s, who, foe):
        needs = [gear.focus_item(s, who, focus) for focus in foci]
        found.append((when(both(*(has for _, has in needs)), pace), [item for item, _ in needs]))
    return found


def danger(ways: Means, without: Values = -1) -> Values:
    """The pace of the best that does not need an item."""
    return wide(reduce(most, (when(both(*(item != without for item in needs)), pace) for pace, needs in ways)))


@subroutine
def pace_with(s: Context, who: Who, item: Values, foe: Who) -> Values:
    """The pace of the best attack that an item would give it."""
    arm, wields = gear.arm_for(s, who, item)
    best = when(wields, estimates.pace(s, arm, foe))
    for pace, foci in _spells(s, who, foe):
        serves = (
            items.is_a(s, item, focus) if focus in HELD_FOCI else both(wields, gear.holds(s, who, focus, arm))
            for focus in foci
            if focus in (*HELD_FOCI, "staff")
        )
        best = most(best, when(either(*serves), pace))
    return wide(best)


def _spells(s: Context, who: Who, foe: Who) -> list[tuple[Values, tuple[str, ...]]]:
    """The pace of each spell that it would cast turn after turn, with the foci that it needs."""
    found = []
    for owned in index_of(s).at_will:
        assert owned.rule.spell
        if anywhere(casts := both(owned.applies(who), may_use(s, who, owned.ability))):
            pace = estimates.pace(s, who.of(s.arms.for_spell[owned.rule.spell]), foe)
            found.append((when(casts, pace), owned.ability.entry.form.needs))
    return found
