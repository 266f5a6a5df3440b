"""What a rule can do. Each verb is a function of a scene, in which `me` is the rule's owner, and of its options.

An option is described as `kind` or `kind=default`; `reading.py` turns what is written into what the function takes.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, both, either, least, look_up, most, no, plus
from worldwalker_sim.rulesets.worldwalker.abilities import marks
from worldwalker_sim.rulesets.worldwalker.abilities.language import Expression
from worldwalker_sim.rulesets.worldwalker.abilities.marks import Mark
from worldwalker_sim.rulesets.worldwalker.rules import (
    conditions,
    defence,
    economy,
    grid,
    harm,
    movement,
    points,
    rolls,
    state,
    status,
)
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene

Deed = Callable[[Scene], None]


class Verb(NamedTuple):
    about: str
    run: Callable[..., None]
    needs: str
    options: dict[str, str]
    """The first may be written alone, as in `bonus: +2`."""
    special: bool


VERBS: dict[str, Verb] = {}


def verb(
    needs: str = "", special: bool = False, **options: str
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def register(run: Callable[..., None]) -> Callable[..., None]:
        VERBS[run.__name__.rstrip("_")] = Verb((run.__doc__ or "").strip(), run, needs, options, special)
        return run

    return register


def do(s: Scene | None, deeds: Sequence[Deed]) -> None:
    for deed in deeds if s else ():
        deed(s)  # type: ignore[arg-type]


def person(s: Scene, who: str) -> Who:
    return getattr(s, who)  # type: ignore[no-any-return]


@verb("bonus", by="modifier")
def bonus(s: Scene, by: Expression) -> None:
    """Modify the roll that is about to be made."""
    s.put("mods", s.mods.add(by(s), s.ability))


@verb("bonus", to="number")
def dice(s: Scene, to: Expression) -> None:
    """Set the Fudge dice of the coming roll, as to +4."""
    s.put("forced", least(most(to(s), -9), 9))


@verb("dice")
def reroll(s: Scene) -> None:
    """Roll the dice again, and keep the second result."""
    rolls.reroll(s)


@verb("attack", by="number")
def effect_value(s: Scene, by: Expression) -> None:
    """Raise this attack's Effect Value."""
    s.put("extra_value", least(plus(s.extra_value, by(s)), 20))


@verb("attack", by="number")
def extra_damage(s: Scene, by: Expression) -> None:
    """Add to this attack's damage."""
    s.put("extra_damage", least(plus(s.extra_damage, by(s)), 30))


_TWISTS = {
    "maximum damage": "max_damage",
    "no damage": "no_damage",
    "damage becomes scoot": "turned_aside",
    "ignore ddf": "no_ddf",
    "halve armor": "half_armor",
    "halve scale": "half_scale",
    "ignore concealment": "unseen_too",
    "no other help": "helped",
}


@verb("attack", how="|".join(_TWISTS))
def alter(s: Scene, how: str) -> None:
    """Change how this attack is resolved."""
    s.put(_TWISTS[how], True)


@verb("cancel")
def cancel(s: Scene) -> None:
    """Stop what is happening: the attack, the hit, the effect, the surprise, the spending or the death."""
    s.put("off", True)


@verb("soften", steps="number=1")
def soften(s: Scene, steps: Expression) -> None:
    """Make the wound less severe."""
    s.put("severity", least(most(s.severity - steps(s), 0), 6))


@verb("block", level="number=", paying="yes/no=no")
def block(s: Scene, level: Expression | None, paying: bool) -> None:
    """Block the hit: with my own skill or a flat `level`, and for free unless `paying` the usual action."""
    if b := s.only(no(either(s.off, s.block_tried)) if level else defence.blockable(s, s.me)):
        if paying:
            economy.react(b.me, defence.blocks_by_move(b, b.me))
        defence.block(b, b.me, level(b) if level else None)


@verb("hit cancel")
def take_hit(s: Scene) -> None:
    """Suffer the hit in its target's place."""
    s.put("target", s.me)


@verb(test="condition", then="deeds=", else_="deeds=")
def if_(s: Scene, test: Expression, then: Sequence[Deed], else_: Sequence[Deed]) -> None:
    """Do one thing or another."""
    branch(s, test(s), then, else_)


def branch(s: Scene, where: Values, then: Sequence[Deed], otherwise: Sequence[Deed]) -> None:
    do(s.only(where) if then else None, then)
    do(s.only(no(where)) if otherwise else None, otherwise)


@verb(level="number", then="deeds=", else_="deeds=")
def chance(s: Scene, level: Expression, then: Sequence[Deed], else_: Sequence[Deed]) -> None:
    """Take a chance of some level: it comes off if the level and the dice reach Fair."""
    branch(s, rolls.chance(s, s.me, s.ability, level(s)), then, else_)


@verb("foe", pool="pool", then="deeds")
def unless_foe_pays(s: Scene, pool: str, then: Sequence[Deed]) -> None:
    """The foe may spend a point to prevent something, and will unless its tactics never spend."""
    pays = both(points.can_pay(s, s.foe, pool), no(s.foe.of(s.fight.cast.tactic("points", "never"))))
    if paying := s.only(pays):
        points.pay(paying, paying.foe, pool)
        paying.tell("  {} spends a point to shake it off", paying.foe)
    do(s.only(no(pays)), then)


@verb(name="mark", to="person=me", turns="number=1", about="person=")
def mark(s: Scene, name: Mark, to: str, turns: Expression, about: str | None) -> None:
    """Put one of this ability's marks on someone. Its rules know as `other` whoever put it there, or it is `about`."""
    marks.put(s, name, person(s, to), s.me, person(s, about) if about else None, most(turns(s), 1))


@verb(name="mark", from_="person|everyone=me")
def unmark(s: Scene, name: Mark, from_: str) -> None:
    """Take a mark off someone; from `everyone`, those that I put there."""
    for bearer in s.everyone() if from_ == "everyone" else [person(s, from_)]:
        if m := s.where(from_ != "everyone" or bearer.get(name.by) == s.me.index, bearer=bearer):
            marks.remove(m, name, m.bearer)


@verb(tag="word", from_="person=me")
def cure(s: Scene, tag: str, from_: str) -> None:
    """Take off every mark with a tag, whatever ability it comes from."""
    for each in s.fight.book.tagged(tag):
        marks.remove(s, each, person(s, from_))


@verb(name="mark", by="number=1", to="number=", of="person=me")
def count(s: Scene, name: Mark, by: Expression, to: Expression | None, of: str) -> None:
    """Count a lasting mark up or down `by` a number, or set it `to` one."""
    marks.count(s, name, person(s, of), to(s) if to else plus(person(s, of).get(name.column), by(s)))


@verb(pool="pool", amount="number=1", to="person=me", up_to_full="yes/no=no")
def gain(s: Scene, pool: str, amount: Expression, to: str, up_to_full: bool) -> None:
    """Gain points, or get pips back."""
    who, gained = person(s, to), most(amount(s), 0)
    gained = least(gained, points.missing(s, who, pool)) if up_to_full or pool in points.TRACKS else gained
    points.gain(s, who, pool, gained)
    s.tell("  {} gains {} {}", who, gained, points.POOLS[pool])
    if pool in points.TRACKS:
        rise(s, who)


@verb(pool="pool", amount="number=1", to="person=me")
def lose(s: Scene, pool: str, amount: Expression, to: str) -> None:
    """Take points or pips from someone."""
    who, lost = person(s, to), most(amount(s), 0)
    if pool not in points.TRACKS:
        points.gain(s, who, pool, -lost)
    elif to == "me":
        points.pay(s, who, pool, least(lost, points.left(s, who, pool)), s.ability)
        s.tell("  {} loses {} {}", who, lost, points.POOLS[pool])
    else:
        harm.drain(s, who, pool, lost, s.me)


@verb(to="person=me", fully="yes/no=no")
def heal(s: Scene, to: str, fully: bool) -> None:
    """Make the worst wound one degree lighter, or heal them all. It can put someone back in the fight."""
    who = person(s, to)
    if h := s.where(no(who.get("dead")), patient=who):
        h.patient.set("wounds", 0 if fully else look_up(s.fight.track.healed, h.patient.get("wounds")))
        h.tell("  {} is healed{}", h.patient, " fully" * fully)
        rise(h, h.patient)


def rise(s: Scene, who: Who) -> None:
    """Put it back in the fight if no track keeps it out."""
    out = who.get("out")
    fallen = both(out > state.ABLE, out <= state.CRAZED, no(who.get("dead")))
    if fallen is False:
        return
    if r := s.where(both(fallen, no(either(*(done for _, done in harm.reasons_to_drop(s, who))))), riser=who):
        if not hasattr(r, "minutes"):
            movement.make_room(r, r.riser)
        r.riser.set("out", state.ABLE)
        r.riser.set("got_up", 1)
        r.tell("  {} is back in the fight", r.riser)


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
def make(s: Scene, state_: str, to: str) -> None:
    """Put someone in one of the book's states, for its usual time."""
    who = person(s, to)
    if state_ in _CONDITIONS:
        conditions.afflict(s, who, *_CONDITIONS[state_])
    elif state_ in _STANCES:
        who.set(*_STANCES[state_])
        s.tell("  {} is {}", who, state_)
    else:
        harm.put_out(s, who, _EXITS[state_], s.me)


@verb(instead_of="nothing|move=nothing")
def extra_action(s: Scene, instead_of: str) -> None:
    """Gain a standard action, if it is my turn; or trade the move action for one."""
    if s.actor is not None and (t := s.only(state.own_turn(s, s.me))):
        gained = t.move > 0 if instead_of == "move" else True
        t.put("standard", least(plus(t.standard, gained), 20))
        if instead_of == "move":
            t.put("move", plus(t.move, -plus(gained)))


@verb(how="closer|away|around|into|swap", of="person=foe", squares="number=", safe="yes/no=no", flying="yes/no=no")
def move(s: Scene, how: str, of: str, squares: Expression | None, safe: bool, flying: bool) -> None:
    """Move `closer` to someone, `away`, `around` to the far side, `into` its square, or `swap` places with it.

    The distance is my speed unless given. `safe` allows no free attacks, and `flying` is not slowed.
    """
    far = most(squares(s), 0) if squares else status.speed(s, s.me, hampered=not flying)
    if not (m := s.where(both(no(status.stuck(s, s.me)), state.able(s.me)), far=far)):
        return
    me, other = m.me, person(m, of)
    here, there = grid.square(me), grid.square(other)
    if how == "swap":
        movement.place(m, me, there, "steps")
        movement.place(m, other, here, "steps")
        return
    wanted = m.wanted_range if of == "foe" and m.planning else 1
    ways: dict[str, Callable[[], grid.Square]] = {
        "closer": lambda: movement.closer(m, me, other, m.far, wanted),
        "away": lambda: movement.away(m, me, there, m.far),
        "around": lambda: movement.around(m, me, other, m.far),
        "into": lambda: there,
    }
    movement.go(m, me, ways[how](), safe=safe)


@verb(squares="number=1", to="person=foe", from_="person|centre=me")
def push(s: Scene, squares: Expression, to: str, from_: str) -> None:
    """Force someone away from someone else, or from the `centre` of a burst."""
    source: Any = (s.centre_x, s.centre_y) if from_ == "centre" and hasattr(s, "centre_x") else None
    source = source or grid.square(person(s, "me" if from_ == "centre" else from_))
    movement.push(s, person(s, to), source, most(squares(s), 0))
