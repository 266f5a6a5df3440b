"""The verbs that change someone's marks, pools, wounds, conditions, actions or square."""

from collections.abc import Callable

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import both, either, least, look_up, most, no, plus
from ...model.abilities import Expression, Mark
from ...rules import conditions, grid, harm, movement, points, state
from ...rules.happenings import Rest, Turn
from .. import marks
from ..contexts import Burst, Use
from ..index import index_of
from .verb import verb


@verb(name="mark", to="person=me", turns="number=1", about="person=")
def mark(s: Use, name: Mark, to: str, turns: Expression, about: str | None) -> None:
    """Put one of this ability's marks on someone. Its rules know as `other` whoever put it there, or it is `about`."""
    other = s.person(about) if about else None if to == "me" else s.me
    marks.put(s, name, s.person(to), s.me, other, most(turns(s), 1))


@verb(name="mark", from_="person|everyone=me")
def unmark(s: Use, name: Mark, from_: str) -> None:
    """Take a mark off someone; from `everyone`, those that I put there."""
    for bearer in s.everyone() if from_ == "everyone" else [s.person(from_)]:
        if m := s.only(from_ != "everyone" or bearer.get(name.by) == s.me.index):
            marks.remove(m, name, m.cut(bearer))


@verb(tag="word", from_="person=me")
def cure(s: Use, tag: str, from_: str) -> None:
    """Take off every mark with a tag, whatever ability it comes from."""
    for each in index_of(s).tagged(tag):
        marks.remove(s, each, s.person(from_))


@verb(name="mark", by="number=1", to="number=", of="person=me")
def count(s: Use, name: Mark, by: Expression, to: Expression | None, of: str) -> None:
    """Count a lasting mark up or down `by` a number, or set it `to` one."""
    marks.count(s, name, s.person(of), to(s) if to else plus(s.person(of).get(name.column), by(s)))


@verb(pool="pool", amount="number=1", to="person=me", up_to_full="yes/no=no")
def gain(s: Use, pool: str, amount: Expression, to: str, up_to_full: bool) -> None:
    """Gain points, or get pips back."""
    who, gained = s.person(to), most(amount(s), 0)
    gained = least(gained, points.missing(s, who, pool)) if up_to_full or pool in points.TRACKS else gained
    points.gain(s, who, pool, gained)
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
        points.pay(s, who, pool, least(lost, points.left(s, who, pool)), s.owned.label)
        s.tell("  {} loses {} {}", who, lost, points.POOLS[pool])
    else:
        harm.drain(s, who, pool, lost, s.me)


@verb(to="person=me", fully="yes/no=no")
def heal(s: Use, to: str, fully: bool) -> None:
    """Make the worst wound one degree lighter, or heal them all. It can put someone back in the fight."""
    who = s.person(to)
    if h := s.only(no(who.get("dead"))):
        who = h.cut(who)
        who.set("wounds", 0 if fully else look_up(s.tables.wounds.healed, who.get("wounds")))
        h.tell("  {} is healed{}", who, " fully" * fully)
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


_CONDITIONS = {
    "dazed": ("knocked", state.DAZED),
    "stunned": ("knocked", state.STUNNED),
    "unconscious": ("knocked", state.UNCONSCIOUS),
    "hindered": ("hindered", 1),
    "slowed": ("rooted", 1),
    "rooted": ("rooted", 2),
}
_STANCES = {"prone": ("prone", 1), "standing": ("prone", 0), "dodging": ("dodging", 1), "clear-headed": ("knocked", 0)}
_EXITS = {"surrendered": state.SURRENDERED, "gone": state.FLED}


@verb(state_="|".join([*_CONDITIONS, *_STANCES, *_EXITS]), to="person=me")
def make(s: Use, state_: str, to: str) -> None:
    """Put someone in one of the book's states, for its usual time."""
    who = s.person(to)
    if state_ in _CONDITIONS:
        conditions.afflict(s, who, *_CONDITIONS[state_])
    elif state_ in _STANCES:
        who.set(*_STANCES[state_])
        s.tell("  {} is {}", who, state_)
    else:
        harm.put_out(s, who, _EXITS[state_], s.me)


@verb(instead_of="nothing|move=nothing")
def extra_action(s: Use, instead_of: str) -> None:
    """Gain a standard action, if it is my turn; or trade the move action for one."""
    if (turn := s.find(Turn)) and (t := turn.only(state.own_turn(s, s.me))):
        gained = t.move > 0 if instead_of == "move" else True
        t.standard = least(plus(t.standard, gained), 20)
        if instead_of == "move":
            t.move = plus(t.move, -plus(gained))


@verb(how="closer|away|around|into|swap", of="person=foe", squares="number=", safe="yes/no=no", flying="yes/no=no")
def move(s: Use, how: str, of: str, squares: Expression | None, safe: bool, flying: bool) -> None:
    """Move `closer` to someone, `away`, `around` to the far side, `into` its square, or `swap` places with it.

    The distance is my speed unless given. `safe` allows no free attacks, and `flying` is not slowed.
    """
    far = most(squares(s), 0) if squares else state.speed(s, s.me, hampered=not flying)
    if not (m := s.only(both(no(state.stuck(s, s.me)), state.able(s.me)))):
        return
    me, other, far = m.me, m.person(of), m.cut(far)
    here, there = grid.square(me), grid.square(other)
    if how == "swap":
        movement.place(m, me, there, "steps")
        movement.place(m, other, here, "steps")
        return
    wanted = m.the(Turn).wanted_range if of == "foe" and not m.triggered else 1
    ways: dict[str, Callable[[], grid.Square]] = {
        "closer": lambda: movement.closer(m, me, other, far, wanted),
        "away": lambda: movement.away(m, me, there, far),
        "around": lambda: movement.around(m, me, other, far),
        "into": lambda: there,
    }
    movement.go(m, me, ways[how](), safe=safe)


@verb(squares="number=1", to="person=foe", from_="person|centre=me")
def push(s: Use, squares: Expression, to: str, from_: str) -> None:
    """Force someone away from someone else, or from the `centre` of a burst."""
    burst = s.find(Burst) if from_ == "centre" else None
    source = (burst.x, burst.y) if burst else grid.square(s.person("me" if from_ == "centre" else from_))
    movement.push(s, s.person(to), source, most(squares(s), 0))
