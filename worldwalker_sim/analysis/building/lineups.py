"""The line-ups that a GM might field, in a few styles."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

from worldwalker_sim.analysis.building.creatures import Creature

LONE, BAND, MOB, LED, MIXED = "a lone foe", "a small band", "a mob", "a leader with guards", "a mixed force"
#: Tags for what a creature does. To share one does not make two belong together.
_ROLES = {"leader", "shooter", "caster", "flying", "swarm"}
_AT_RANGE = {"shooter", "caster"}
#: Among so few, any two may be fielded together.
_FEW = 10
_MOST_PARTNERS, _MOST_OF_THE_SECOND = 10, 5
#: How many times a guard's strength its leader has: at least, unless it is tagged as one, and at most.
_LEADS = 2, 60


class Lineup(NamedTuple):
    style: str
    #: Each kind's place among the creatures, with its number.
    groups: tuple[tuple[int, int], ...]
    #: From 0 to 1, how natural a group it is.
    appeal: float

    @property
    def size(self) -> int:
        return sum(count for _, count in self.groups)

    @property
    def kinds(self) -> frozenset[int]:
        return frozenset(kind for kind, _ in self.groups)

    def includes(self, other: "Lineup") -> bool:
        return all(dict(self.groups).get(kind, 0) >= count for kind, count in other.groups)

    def unlikeness(self, other: "Lineup") -> float:
        """From 0, for two that a GM would call the same fight, to 1."""
        is_same_style, is_same_at_heart = (
            self.style == other.style,
            self.groups[:1] and other.groups[:1] and self.groups[0][0] == other.groups[0][0],
        )
        if self.kinds == other.kinds or (is_same_style and is_same_at_heart):
            return 0
        return (0.15 if is_same_style else 1) * (1 if self.kinds.isdisjoint(other.kinds) else 0.35)


def lineups(
    creatures: Sequence[Creature], strengths: Sequence[float], party: int, sizes: Sequence[int], luck: Random
) -> list[Lineup]:
    """`luck` varies which creatures appeal most, so that another seed gives other ideas."""
    every = sorted(_in_each_style(creatures, strengths, party, sizes, luck), key=lambda lineup: lineup.appeal)
    return list({frozenset(lineup.groups): lineup for lineup in every}.values())


def _in_each_style(
    creatures: Sequence[Creature], strengths: Sequence[float], party: int, sizes: Sequence[int], luck: Random
) -> Iterator[Lineup]:
    liking = [(1 if each.is_chosen else 0.75) * luck.uniform(0.7, 1) for each in creatures]
    if 0 in sizes:
        yield Lineup(LONE, (), 1)
    for kind, creature in enumerate(creatures):
        is_leader = "leader" in creature.tags
        for size in filter(None, sizes):
            style = LONE if size == 1 else MOB if size > max(party, 3) else BAND
            yield Lineup(style, ((kind, size),), liking[kind] * (0.15 if is_leader and size > 1 else 1))
        bonds = {other: _bond(creature, each, len(creatures)) for other, each in enumerate(creatures) if other != kind}
        partners = sorted(filter(bonds.__getitem__, bonds), key=lambda other: -bonds[other] * liking[other])
        for other in partners[:_MOST_PARTNERS]:
            second, appeal = creatures[other], bonds[other] * (liking[kind] + liking[other]) / 2
            appeal *= 0.2 if "leader" in second.tags else 1
            if (1 if is_leader else _LEADS[0]) < strengths[kind] / strengths[other] < _LEADS[1]:
                for guards in (size - 1 for size in sizes if size > 1):
                    fitting = (1 if is_leader else 0.5) * (1 if guards > 1 else 0.5)
                    yield Lineup(LED, ((kind, 1), (other, guards)), appeal * fitting)
            fitting = (1 if _AT_RANGE.intersection(second.tags) else 0.5) * (0.2 if is_leader else 1)
            for size, few in product(sizes, range(1, _MOST_OF_THE_SECOND + 1)):
                if size >= 2 * few:
                    yield Lineup(MIXED, ((kind, size - few), (other, few)), appeal * fitting * (1 if few > 1 else 0.4))


def _bond(one: Creature, other: Creature, among: int) -> float:
    if one.tags[:1] == other.tags[:1] and (one.tags or among <= _FEW):
        return 1 if set(one.tags[1:]) - _ROLES <= set(other.tags) or set(other.tags) - _ROLES <= set(one.tags) else 0.6
    if set(one.tags).intersection(other.tags) - _ROLES or (one.is_chosen and other.is_chosen):
        return 0.4
    return 0.2 * (among <= _FEW)
