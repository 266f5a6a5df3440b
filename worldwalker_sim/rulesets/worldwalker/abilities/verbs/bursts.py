"""The verb that reaches several: a burst, an aisle or a chain."""

from collections.abc import Sequence

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import repeat
from worldwalker_sim.engine.values import Values, anywhere, both, either, look_up, no, plus, when, wide
from worldwalker_sim.rulesets.common.targeting import foremost
from ...model.abilities import Deed, Expression, Power
from ...rules import defence, grid, harm, smoke, state, targeting
from ...rules.happenings import Attack
from ...rules.maps.floor_plan import CUT_OFF
from ...rules.several import Several
from .. import powers
from ..contexts import Burst, Use, do
from .verb import verb

_FAR = 2**15


@verb(
    who="foes|other foes|allies|others|everyone",
    within="number=",
    around="me|foe|last=me",
    aisle="number=",
    most_="number=",
    test="condition with foe nth=",
    do_="deeds with foe nth",
)
def each(
    s: Use,
    who: str,
    within: Expression | None,
    around: str,
    aisle: Expression | None,
    most_: Expression | None,
    test: Expression | None,
    do_: Sequence[Deed],
    power: Power | None,
) -> None:
    """Do something to each able combatant, who is then the `foe`: in a burst, an aisle or a chain.

    A blast that is evaded catches the fallen too. A chain, `around` the `last`, goes on to the nearest.
    """
    is_chain, is_blast = around == "last", bool(power and power.area and power.against == "evasion")
    x, y = grid.square(s.me if around == "me" and not aisle else s.foe)
    if around == "foe" and "attack" in s.owned.rule.verbs and (a := s.find(Attack)) and a.special and not s.triggered:
        x, y = a.struck_x, a.struck_y
    e = s.inside(burst := Burst(s, x=x, y=y, is_aisle=bool(aisle), done=Several.none_of(s.terms.size)))
    # Who is caught is settled first, since the deeds may move them.
    caught = [
        (one, _caught(e, one, who, None if is_chain else within, aisle, is_blast, is_chain)) for one in e.everyone()
    ]
    burst.caught = [(one, mask) for one, mask in caught if anywhere(mask)]

    def reach_the_next(e: Use, number: Values) -> Values:
        """Each pass takes every row's next victim, so there are only as many passes as the fullest burst holds."""
        now = e.the(Burst)
        waiting = [(e.who(one.index), both(e.cut(mask), no(now.done.has(one)))) for one, mask in burst.caught]
        if power and power.area:
            following, found = _farthest(e, waiting, grid.square(e.me) if aisle else (now.x, now.y), number == 0)
        else:
            following, found = _nearest(e, waiting, within) if is_chain else foremost(e.rows, waiting)
        now.done = now.done.including(following, found)
        goes_on = both(found, no(now.stopped), now.reached < most_(e) if most_ else True)
        turn = e.against(following).only(goes_on)
        hit = turn and turn.only(both(_is_there(turn.foe, is_blast), test(turn) if test else True))
        if hit and not power and "attack" not in hit.owned.rule.verbs and hit.owned.ability.entry.is_magic:
            hit = hit.only(no(defence.wards_off(hit, hit.foe, hit.me)))
        if hit:
            spot = grid.square(hit.foe)
            do(hit, do_)
            moved = hit.the(Burst)
            moved.reached = moved.reached + 1
            if is_chain:
                moved.x, moved.y = spot
        return goes_on

    repeat(e, len(burst.caught), reach_the_next)


def _nearest(e: Use, waiting: Sequence[tuple[Who, Values]], within: Expression | None) -> tuple[Who, Values]:
    here, among = (e.the(Burst).x, e.the(Burst).y), []
    for one, mask in waiting:
        gap = wide(grid.between(e, here, grid.square(one)))
        among.append((one, both(mask, gap <= within(e) if within else gap < CUT_OFF), gap))
    return targeting.lowest(e, among)


def _farthest(
    e: Use, waiting: Sequence[tuple[Who, Values]], centre: grid.Square, foes_first: Values
) -> tuple[Who, Values]:
    """So that there is room to push the nearer. A foe comes first, as it may interrupt the whole attack."""
    among = []
    for one, mask in waiting:
        is_later = foes_first is not False and both(foes_first, no(state.hostile(e, e.me, one)))
        nearness = plus(_FAR - wide(grid.apart(centre, grid.square(one))), when(is_later, _FAR))
        among.append((one, mask, nearness))
    return targeting.lowest(e, among)


def _is_there(one: Who, even_down: bool) -> Values:
    return state.present(one) if even_down else state.able(one)


def _caught(
    e: Use, one: Who, who: str, within: Expression | None, aisle: Expression | None, even_down: bool, is_chain: bool
) -> Values:
    hostile, myself = state.hostile(e, e.me, one), state.same(e.me, one)
    chosen = {
        "foes": hostile,
        "other foes": both(hostile, no(state.same(one, e.foe))),
        "allies": no(either(hostile, myself)),
        "others": no(myself),
        "everyone": True,
    }[who]
    if chosen is False:
        return False
    centre, spot = (e.the(Burst).x, e.the(Burst).y), grid.square(one)
    in_aisle = grid.in_aisle(grid.square(e.me), centre, spot, aisle(e)) if aisle else True
    is_near = grid.between(e, centre, spot) <= within(e) if within else True
    # Walls stop whatever is sent out, but for a call to allies that has no range.
    is_seen = bool(within and not aisle) or (who == "allies" and not aisle) or is_chain or grid.sees(e, e.me, one)
    return both(chosen, _is_there(one, even_down), in_aisle, is_near, is_seen)


@verb(special=True, burst="number")
def scorch(s: Use, burst: Expression, power: Power) -> None:
    """Fill the lowest empty wound box of everyone near where my foremost foe began, until they are dead."""
    foes = ((who, both(state.hostile(s, s.me, who), who.get("out") < state.ABSENT)) for who in s.everyone())
    foe, found = foremost(s.rows, foes)
    x, y = foe.get("first x"), foe.get("first y")
    e = s.inside(area := Burst(s, x=x, y=y, done=Several()))
    near = ((one, grid.apart((x, y), grid.square(one)) <= burst(s)) for one in s.everyone())
    area.caught = [(one, both(found, inside, _is_there(one, even_down=True))) for one, inside in near]
    for one, inside in area.caught:
        do(e.against(one).only(inside), powers.as_attacks([powers.SortedDeed(_burn, powers.HARM)], power))
        area.reached = plus(area.reached, inside)


def _burn(s: Use) -> None:
    harm.wound(s, s.foe, look_up(s.tables.wounds.lowest_empty, s.foe.get("wounds")), s.me)


@verb(level="number")
def smoke_(s: Use, level: Expression) -> None:
    """Fill my square and those around it with smoke of this concealment. More on the same spot adds one degree."""
    smoke.make(s, grid.square(s.me), level(s))
    s.tell("  smoke hangs around {}", s.me)
