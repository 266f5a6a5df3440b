"""Facts about what is happening: the attack, roll, wound, move or turn in hand."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.values import Values, both, either, least, look_up, most, no, plus, when, wide
from worldwalker_sim.scenario.names import fold
from ...model.ladder import INCAPACITATED
from ...model.sheet import Sheet
from ...rules import defence, economy, gear, grid, hits, rolls, state
from ...rules.arms import Arms
from ...rules.context import C
from ...rules.happenings import Attack, Contest, Effect, Hit, Payment, Rest, Roll, Turn, Viewpoint, Wound
from ...rules.tracks import rung
from .. import estimates
from ..contexts import Burst, NewMark, Use
from .fact import Fact
from .moves import MOVES
from .people import weapon_sorts

_Fact = Fact[Callable[[Viewpoint], Values]]


def _in_aisle(s: Viewpoint, length: int) -> Values:
    start, aim = grid.square(s.me), grid.square(s.foe)
    inside = ((who, grid.in_aisle(start, aim, grid.square(who), length)) for who in s.everyone())
    caught = (both(state.allied(s, s.me, who), state.able(who), is_in) for who, is_in in inside)
    return plus(*caught)


def _box_after(w: Wound, lighter: int = 0) -> Values:
    return look_up(w.tables.wounds.box, w.victim.get("wounds"), most(w.severity - min(max(lighter, 0), 6), 0))


def _roll_is(r: Roll, word: str) -> Values:
    wanted = fold(word).removesuffix("attack") or "attack"
    if "attack" in r.tags and wanted != "attack" and not r.the(Attack).power:
        arm = r.the(Attack).arm
        return r.arms.of(arm, lambda a, trait, kind: fold(a.trait) == trait or a.is_kind(kind), wanted, word)
    return wanted in map(fold, r.tags)


def _knows_the_trait(s: Viewpoint) -> Values:
    r = s.the(Roll)
    if "attack" in r.tags and not r.the(Attack).power:
        return look_up(s.arms.derived(_trained_in), r.the(Attack).arm, s.me.of(s.sheets.role))
    trait = "melee" if r.purpose in ("block", "aid") else r.purpose
    return s.sheets.of(s.me, Sheet.has_trait, trait)


def _trained_in(arms: Arms) -> ndarray:
    """By arm and role."""
    return np.array([[sheet.has_trait(arm.trait) for sheet in arms.roles] for arm in arms.all])


def _is_area(a: Attack) -> bool:
    return bool(a.power and a.power.area)


def _includes_other(s: Viewpoint) -> Values:
    a = s.the(Attack)
    caught = burst.caught if _is_area(a) and (burst := s.find(Burst)) else ()
    return either(
        state.same(a.target, s.other), *(both(s.cut(mask), one.index == s.other.index) for one, mask in caught)
    )


def _earns_points(a: Attack) -> Values:
    return not a.power and a.arms.of(a.arm, lambda arm: not (arm.spell and arm.spell.dice))


def _pace_with(s: Viewpoint, arm: Values, bonus: int, value: int) -> Values:
    return estimates.pace(s, arm, s.foe, 2 * min(max(bonus, -9), 9), min(max(value, -9), 9))


def _pace(s: Viewpoint, bonus: int = 0, value: int = 0) -> Values:
    return _pace_with(s, s.me.get("weapon"), bonus, value)


def _in_reach(s: Viewpoint) -> Values:
    loaded = gear.unloaded(s, s.me, s.me.get("weapon")) == 0
    return both(state.able(s.foe), grid.gap(s.me, s.foe) <= gear.reach(s, s.me), loaded)


def _off_hand_pace_with(s: Viewpoint, bonus: int, value: int) -> Values:
    other = gear.off_hand(s, s.me)
    return when(grid.gap(s.me, s.foe) <= s.arms.reach[other], _pace_with(s, other, bonus, value))


def _pace_elsewhere(s: Viewpoint) -> Values:
    span, worst = plus(wide(gear.reach(s, s.foe)), state.speed(s, s.foe)), 0
    for ally in s.everyone():
        if (allied := state.allied(s, s.me, ally)) is not False:
            exposed = both(allied, state.able(ally), grid.gap(s.foe, ally) <= span)
            worst = most(worst, when(exposed, estimates.threat(s, s.foe, ally)))
    return worst


def _stakes_at_maximum(a: Attack) -> Values:
    if a.power and a.power.damage:
        return estimates.stakes(a, a.power.damage[1] - a.power.damage[0])
    faces = a.tables.damage.faces
    above_average = (faces[:, -1] - faces.mean(axis=1)).astype(faces.dtype)
    return estimates.stakes(a, look_up(above_average, rung(hits.effect_value(a))))


def _displacement(s: Viewpoint) -> Values:
    t = s.find(Turn)
    return when(state.own_turn(s, s.me), grid.apart(grid.square(s.me), (t.start_x, t.start_y))) if t else 0


def _of(kind: type[C], about: str, read: Callable[[C], Values], needs: str) -> _Fact:
    """A fact of the innermost context of a kind."""
    return Fact(about, lambda s: read(s.the(kind)), needs)


def _with(kind: type[C], about: str, read: Callable[[C, Any], Values], needs: str, takes: str) -> _Fact:
    """The same, with something in brackets."""
    return Fact[Any](about, lambda s, word: read(s.the(kind), word), needs, takes)


OTHERS: dict[str, _Fact] = {
    "distance": Fact("Squares from me to the foe.", lambda s: grid.gap(s.me, s.foe), "foe"),
    "in_reach": Fact("I could attack the foe from here with the weapon in hand.", _in_reach, "foe"),
    "pace": Fact("Thousandths of the foe that a turn with my weapon should take.", _pace, "foe"),
    "pace_with": Fact[Any]("The same with so much to hit and to Effect Value.", _pace, "foe", "number number"),
    "off_hand_pace_with": Fact[Any](
        "The same for my other hand, or 0 if that cannot reach.", _off_hand_pace_with, "foe", "number number"
    ),
    "spell_pace": Fact(
        "The same for this rule's spell.",
        lambda s: s.spell and _pace_with(s, s.me.of(s.arms.for_spell[s.spell]), 0, 0),
        "spell",
    ),
    "pace_elsewhere": Fact(
        "The foe's best pace against an ally of mine whom it can get at this turn, or 0.", _pace_elsewhere, "foe"
    ),
    "allies_in_aisle": Fact[Any]("My allies in an aisle this long through the foe.", _in_aisle, "foe", "number"),
    "margin": _of(Contest, "By how much the contest or the attack was won.", lambda c: c.margin, "margin"),
    "paid": _of(Use, "What this use cost.", lambda use: use.paid, "paid"),
    "nth": _of(Burst, "How many this `each` has already reached.", lambda burst: burst.reached, "nth"),
    "encounters_left": Fact(
        "How many of a day's encounters are still to come.",
        lambda s: len(s.terms.openings) - 1 - s.rows.get("encounter"),
    ),
    "attack.points": _of(
        Attack, "The hit's Effect Points.", lambda a: most(a.points if isinstance(a, Hit) else 0, a.margin + 1), "hit"
    ),
    "attack.stakes": _of(Attack, "The percentage of its target that the hit should take.", estimates.stakes, "hit"),
    "attack.stakes_with": _with(Attack, "The same with so much more damage.", estimates.stakes, "hit", "number"),
    "attack.stakes_at_maximum": _of(Attack, "About the same with maximum damage.", _stakes_at_maximum, "hit"),
    "attack.stakes_without_ddf": _of(
        Attack, "The same if the target had no DDF.", lambda a: estimates.stakes(a.without_ddf()), "hit"
    ),
    "attack.blockable": Fact("I could still Block it.", lambda s: defence.blockable(s.the(Attack), s.me), "hit"),
    "attack.open_to_block": _of(
        Attack,
        "It is a melee attack that nothing has tried to Block.",
        lambda a: no(either(a.cancelled, a.block_tried, a.arms.ranged[a.arm])),
        "hit",
    ),
    "attack.block_chance": Fact(
        "In percent, that my Block would hold.", lambda s: estimates.block_chance(s.the(Attack), s.me), "hit"
    ),
    "attack.can_react": Fact(
        "I have an action to Block with.",
        lambda s: either(defence.blocks_by_move(s.the(Attack), s.me), economy.reacts_by_standard(s.me)),
        "hit",
    ),
    "attack.maximum": _of(Attack, "It already does maximum damage.", lambda a: a.max_damage, "attack"),
    "attack.hit": _of(Attack, "It hit, and was not Blocked or cancelled.", lambda a: a.hit, "attack"),
    "attack.missed": _of(Attack, "The roll failed, or concealment spoiled it.", lambda a: a.missed, "attack"),
    "attack.cancelled": _of(Attack, "Something has already stopped it.", lambda a: a.cancelled, "attack"),
    "attack.at_me": Fact("I am its target.", lambda s: state.same(s.the(Attack).target, s.me), "attack"),
    "attack.at_other": Fact(
        "The one that this mark is about is its target, or in its area.", _includes_other, "attack other"
    ),
    "attack.area": _of(Attack, "It is a burst or a blast.", _is_area, "attack"),
    "attack.first": Fact(
        "It is not an area attack that has already reached someone else.",
        lambda s: burst.reached == 0 if _is_area(s.the(Attack)) and (burst := s.find(Burst)) else True,
        "attack",
    ),
    "attack.earns_points": _of(
        Attack, "A hit brings Effect Points, unlike a gaze, a blast or a manoeuvre.", _earns_points, "attack"
    ),
    "attack.taken": _of(Attack, "Someone has taken it in its first target's place.", lambda a: a.taken, "attack"),
    "attack.weapon_sort": _of(
        Attack,
        "The same number as `weapon_sort`, for what it is made with.",
        lambda a: 0 if a.power and a.power.of_ability else a.arms.derived(weapon_sorts)[a.arm],
        "attack",
    ),
    "attack.basic": _of(Attack, "It is not part of an ability's action.", lambda a: no(a.special), "attack"),
    "attack.answered": Fact(
        "It has already drawn a free attack of mine.", lambda s: s.me.get("has answered") > 0, "attack"
    ),
    "attack.ignores_shields": Fact(
        "There is an attack, and it ignores shields.",
        lambda s: s.arms.ignores_shields[a.arm] if (a := s.find(Attack)) else False,
    ),
    "roll.of": _with(
        Roll, "It is a roll of this trait or kind, such as attack, social or Willpower.", _roll_is, "roll", "word"
    ),
    "roll.active": _of(Roll, "The roller began it.", lambda r: "active" in r.tags, "roll"),
    "roll.helped": _of(Roll, "A teammate has helped it already.", lambda r: r.helped, "roll"),
    "roll.known": Fact("It is a roll of a trait that I have.", _knows_the_trait, "roll"),
    "roll.forced": _of(Roll, "Its dice have already been set.", lambda r: no(r.is_unforced), "roll"),
    "roll.dice": _of(Roll, "What the dice show.", lambda r: r.dice, "dice"),
    "roll.short": _of(Roll, "How many levels it is from succeeding; 0 or less if it has.", lambda r: r.short, "dice"),
    "roll.natural": _of(Roll, "Every die shows a plus.", rolls.natural_best, "dice"),
    "roll.rerollable": _of(
        Roll, "It has not been rerolled or set.", lambda r: both(no(r.rerolled), r.is_unforced), "dice"
    ),
    "wound.severity": _of(Wound, "The wound as dealt.", lambda w: w.severity, "wound"),
    "wound.box": _of(
        Wound, "The box that it marks, after rolling up.", lambda w: w.box if w.marked else _box_after(w), "wound"
    ),
    "wound.box_after": _with(
        Wound, "The box that it would mark if so many degrees lighter.", _box_after, "wound", "number"
    ),
    "wound.steps_to_stand": _of(
        Wound,
        "How many degrees lighter it must be to leave its victim standing.",
        lambda w: plus(*(_box_after(w, lighter) >= INCAPACITATED for lighter in range(6))),
        "wound",
    ),
    "wound.by_attack": _of(Wound, "It comes from an attack.", lambda w: w.by_attack, "wound"),
    "effect.named": _with(Effect, "It is this effect.", lambda e, word: fold(word) == fold(e.name), "effect", "word"),
    "effect.cancelled": _of(Effect, "Something has already stopped it.", lambda e: e.cancelled, "effect"),
    "effect.points": _of(Effect, "The points in it.", lambda e: e.bought, "effect"),
    "mark.tagged": _with(NewMark, "The new mark has this tag.", lambda m, word: fold(word) in m.tags, "mark", "word"),
    "spend.pool": _with(
        Payment, "The point is of this pool: teamwork or fudge.", lambda p, word: fold(word) == p.pool, "spend", "word"
    ),
    "spend.spoiled": _of(Payment, "Someone has spoiled it already.", lambda p: p.cancelled, "spend"),
    **MOVES,
    "turn.standard": _of(Turn, "Standard actions left.", lambda t: t.standard, "turn"),
    "turn.move": _of(Turn, "Move actions left.", lambda t: t.move, "turn"),
    "turn.minor": _of(Turn, "Minor actions left.", lambda t: t.minor, "turn"),
    "turn.wanted_range": _of(Turn, "How near to the foe I mean to be.", lambda t: t.wanted_range, "plan"),
    "turn.short_by": Fact(
        "Squares that I must come closer to strike.",
        lambda s: most(wide(grid.gap(s.me, s.foe)) - s.the(Turn).wanted_range, 0),
        "plan",
    ),
    "displacement": Fact("On my turn, squares from where I began it.", _displacement),
    "rest.hours": _of(Rest, "Its length.", lambda rest: least(rest.minutes // 60, 10_000), "rest"),
    "rest.minutes": _of(Rest, "The same in minutes, up to 10,000.", lambda rest: min(rest.minutes, 10_000), "rest"),
    "rest.hours_before": _of(
        Rest, "Whole hours in all the earlier rests.", lambda r: min(r.before // 60, 10_000), "rest"
    ),
    "rest.hours_after": _of(
        Rest, "The same with this one.", lambda rest: min((rest.before + rest.minutes) // 60, 10_000), "rest"
    ),
    "rules.gaze_avoided": Fact("That house rule is on.", lambda s: s.rules.gaze_avoided),
    "rules.fudge_point_steps": Fact(
        "How much lighter a Fudge Point makes a wound.", lambda s: s.rules.fudge_point_steps
    ),
    "rules.spells_are_projectiles": Fact("That house rule is on.", lambda s: s.rules.spells_are_projectiles),
    "rules.incapacitated_is_dead": Fact("That house rule is on.", lambda s: s.rules.incapacitated_is_dead),
}
