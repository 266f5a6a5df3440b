"""Choosing one of several combatants, in every game.

A game says what it has against each foe as one number, its objection: the sum of its reasons, each times a weight
that is more than all the lesser reasons can come to.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import accumulate

import numpy as np

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.formation import PLACE, holder
from worldwalker_sim.engine.game import Member
from worldwalker_sim.engine.values import Values, both, choose, least, look_up, no, plus, varies, when, within

LEAST_WEIGHT = 2**7
"""Every weight is a multiple of this, which leaves the lowest bits for a place in the formation."""
RULED_OUT = 2**30
"""The objection to one who cannot be chosen."""
_NO_PLACE = LEAST_WEIGHT - 1

ForEachFoe = Iterable[Values]


def least_objectionable(rows: Rows, objections: ForEachFoe, places: ForEachFoe) -> tuple[Who, Values]:
    """That foe, with ties going to the first in the formation; and the rows in which it is not ruled out."""
    return chosen(rows, reduce(least, map(plus, objections, places), RULED_OUT))


def chosen(rows: Rows, best: Values) -> tuple[Who, Values]:
    """The same, from the least of the objections with each foe's place added."""
    place = best & _NO_PLACE
    return holder(rows, place.astype(np.int8) if varies(place) else place), best < RULED_OUT


def foremost(rows: Rows, among: Iterable[tuple[Who, Values]]) -> tuple[Who, Values]:
    """Of some combatants, each with the rows in which it will do, the first in the formation, and where one does."""
    first = reduce(least, (choose(will_do, who.get(PLACE), _NO_PLACE) for who, will_do in among), _NO_PLACE)
    found = first < _NO_PLACE
    return holder(rows, when(found, first)), found


def drawn_by_lot(chooser: Who, foes: Sequence[int], valid: ForEachFoe, draws: Values = True) -> Values:
    """One of the valid foes, each as likely. It is the first of them in rows where the chooser `draws` no lot."""
    _, *counted, count = accumulate(valid, plus, initial=0)
    lot: Values = 0
    if drawing := chooser.only(both(draws, count > 1)):
        lot = drawing.rows.paste(0, drawing.rows.chance.pick(drawing, "target", drawing.rows.cut(count)))
    return look_up(np.array(foes, np.int8), plus(*(so_far <= lot for so_far in counted)))


def is_named(member: Member, target: str | None) -> bool:
    """Whether a target that is given by name means this member: it names one copy, or all of a character."""
    return target in (member.name, member.character)


def nearness(distance: Values, in_front: Values) -> Values:
    """Lower is nearer. Of foes at one distance, the front rank is the nearer."""
    return 2 * distance + no(in_front)


def legal_target(rows: Rows, asked: Values, is_legal: Callable[[Who], Values]) -> Values:
    """The target that a policy asked for. Where that is not a legal one, the first in the formation who is."""
    everyone = range(rows.chance.combatants)
    foe = rows.who(within(asked, 0, everyone[-1]))
    if not (refused := rows.only(no(both(foe.index == asked, is_legal(foe))))):
        return asked
    instead, _ = foremost(rows, ((other, is_legal(other)) for other in map(rows.who, everyone)))
    return refused.paste(foe.index, refused.cut(instead.index))
