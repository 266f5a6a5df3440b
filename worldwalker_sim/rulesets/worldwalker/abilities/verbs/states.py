"""The verbs that change someone's pools, wounds, conditions or actions."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, both, either, least, look_up, most, no, one, plus
from ...model.abilities import Expression
from ...model.hook_points import MADE
from ...rules import actions, conditions, harm, movement, paying, point_uses, points, state
from ...rules.happenings import Attack, Effect, Rest, Turn
from ..contexts import Use
from .verb import verb


@verb(pool="pool", amount="number=1", to="person=me", up_to_full="yes/no=no")
def gain(s: Use, pool: str, amount: Expression, to: str, up_to_full: bool) -> None:
    """Gain points, or get pips back."""
    who, gained = s.person(to), most(amount(s), 0)
    gained = least(gained, points.missing(s, who, pool)) if up_to_full or pool in points.TRACKS else gained
    points.gain(s, who, pool, gained)
    if s.rows.told and one(gained):
        s.tell("  {} gains {} {}", who, gained, points.POOLS[pool])
    if pool in points.TRACKS:
        rise(s, who)


@verb(pool="pool", amount="number=1", to="person=me")
def lose(s: Use, pool: str, amount: Expression, to: str) -> None:
    """Take points or pips from someone."""
    who, lost = s.person(to), most(amount(s), 0)
    if pool not in points.TRACKS:
        points.gain(s, who, pool, -lost)
    elif to == "me":
        lost = paying.pips_lost(s, who, pool, lost)
        points.pay(s, who, pool, least(lost, points.left(s, who, pool)), s.owned.label)
        if s.rows.told and one(lost):
            s.tell("  {} loses {} {}", who, lost, points.POOLS[pool])
    else:
        harm.drain(s, who, pool, lost, s.me)


@verb(to="person=me", fully="yes/no=no", wound="worst|any=worst")
def heal(s: Use, to: str, fully: bool, wound: str) -> None:
    """Make the `worst` wound one degree lighter, which fails if that box is full; or the gravest of `any` that can be.

    It can put someone back in the fight.
    """
    who = s.person(to)
    if h := s.only(no(who.get("dead"))):
        who, track = h.cut(who), s.tables.wounds
        before = who.get("wounds")
        after = 0 if fully else look_up(track.healed if wound == "worst" else track.eased, before)
        who.set("wounds", after)
        if h.rows.told:
            left = ", ".join(track.words(one(after))) or "no wound"
            h.tell("  {} is healed, and has {}" if one(after) != one(before) else "  {} is no better", who, left)
        rise(h, who)


def rise(s: Use, who: Who) -> None:
    """Put it back in the fight if no track keeps it out."""
    out = who.get("out")
    fallen = both(out > state.ABLE, out <= state.CRAZED, no(who.get("dead")))
    if fallen is False:
        return
    if r := s.only(both(fallen, no(either(*(done for _, done in harm.reasons_to_drop(s, who)))))):
        who = r.cut(who)
        if not r.find(Rest):
            movement.make_room(r, who)
        who.set("out", state.ABLE)
        who.set("got_up", 1)
        r.tell("  {} is back in the fight", who)


_STANCES = {"prone": ("prone", 1), "standing": ("prone", 0), "dodging": ("dodging", 1), "clear-headed": ("knocked", 0)}
_EXITS = {"surrendered": state.SURRENDERED, "gone": state.FLED}


@verb(state_="|".join([*MADE, *_STANCES, *_EXITS]), to="person=me")
def make(s: Use, state_: str, to: str) -> None:
    """Put someone in one of the book's states, for its usual time."""
    who = s.person(to)
    if state_ in MADE:
        condition, degree = MADE[state_]
        conditions.afflict(s, who, condition, _reduced(s, who, degree) if condition == "knocked" else degree)
    elif state_ in _STANCES:
        who.set(*_STANCES[state_])
        s.tell("  {} is {}", who, state_)
    elif going := s.only(state_ == "gone" or actions.would_surrender(s, who)):
        harm.put_out(going, going.cut(who), _EXITS[state_], going.me)


def _reduced(s: Use, who: Who, degree: int) -> Values:
    """A Fudge Point eases the daze or stun of a power, as it does a Knock Out."""
    a = s.find(Attack)
    if not (a and a.power and a.power in s.owned.rule.powers and s.sheets.has_fudge):
        return degree
    point_uses.reduce_effect(e := Effect(s, name="knock out", target=who, tier=degree, bought=degree, boosts=0))
    return e.tier


@verb(instead_of="nothing|move=nothing")
def extra_action(s: Use, instead_of: str) -> None:
    """Gain a standard action, if it is my turn; or trade the move action for one."""
    if (turn := s.find(Turn)) and (t := turn.only(state.own_turn(s, s.me))):
        gained = t.move > 0 if instead_of == "move" else True
        t.standard = least(plus(t.standard, gained), 20)
        if instead_of == "move":
            t.move = plus(t.move, -plus(gained))
