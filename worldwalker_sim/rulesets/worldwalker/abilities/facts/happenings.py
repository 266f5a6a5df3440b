"""Facts about what is happening: the attack, roll, wound, move or turn in hand."""

from typing import Any

import numpy as np

from worldwalker_sim.engine.tables import Grid
from worldwalker_sim.engine.values import Values, both, least, look_up, most, no, plus, when, wide
from worldwalker_sim.scenario.names import fold
from ...model.ladder import INCAPACITATED
from ...model.sheet import Sheet
from ...rules import gear, grid, rolls, state, targeting
from ...rules.arms import Arms
from ...rules.happenings import Attack, Contest, Effect, Payment, Rest, Roll, Turn, Viewpoint, Wound
from .. import estimates
from ..contexts import Burst, NewMark, Use
from .attacks import ATTACKS
from .fact import Fact, MomentFact, of_context, with_word
from .moves import MOVES


def _in_aisle(s: Viewpoint, length: int, foes: bool = False) -> Values:
    start, aim, is_one = grid.square(s.me), grid.square(s.foe), state.hostile if foes else state.allied
    inside = ((who, grid.in_aisle(start, aim, grid.square(who), length)) for who in s.everyone())
    caught = (both(is_one(s, s.me, who), state.able(who), is_in, grid.sees(s, s.me, who)) for who, is_in in inside)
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
        return s.arms.derived(_trained_in)[r.the(Attack).arm, s.me.of(s.sheets.role)]
    trait = "melee" if r.purpose in ("block", "aid") else r.purpose
    return s.sheets.of(s.me, Sheet.has_trait, trait)


def _trained_in(arms: Arms) -> Grid:
    """By arm and role."""
    return Grid(np.array([[sheet.has_trait(arm.trait) for sheet in arms.roles] for arm in arms.all]))


def _pace_with(s: Viewpoint, arm: Values, bonus: int, value: int) -> Values:
    return estimates.pace(s, arm, s.foe, 2 * min(max(bonus, -9), 9), min(max(value, -9), 9))


def _pace(s: Viewpoint, bonus: int = 0, value: int = 0) -> Values:
    return _pace_with(s, s.me.get("weapon"), bonus, value)


def _in_reach(s: Viewpoint) -> Values:
    loaded = gear.unloaded(s, s.me, s.me.get("weapon")) == 0
    return both(state.able(s.foe), grid.gap(s, s.me, s.foe) <= gear.reach(s, s.me), loaded)


def _off_hand_in_reach(s: Viewpoint) -> Values:
    near = grid.gap(s, s.me, s.foe) <= s.arms.reach[gear.off_hand(s, s.me)]
    return both(state.able(s.foe), near, targeting.may_aim_at(s, s.me, s.foe))


def _off_hand_pace_with(s: Viewpoint, bonus: int, value: int) -> Values:
    other = gear.off_hand(s, s.me)
    return when(grid.gap(s, s.me, s.foe) <= s.arms.reach[other], _pace_with(s, other, bonus, value))


def _pace_elsewhere(s: Viewpoint) -> Values:
    span, worst = plus(wide(gear.reach(s, s.foe)), state.speed(s, s.foe)), 0
    for ally in s.everyone():
        if (allied := state.allied(s, s.me, ally)) is not False:
            exposed = both(allied, state.able(ally), grid.gap(s, s.foe, ally) <= span)
            worst = most(worst, when(exposed, estimates.threat(s, s.foe, ally)))
    return worst


def _short_by(s: Viewpoint) -> Values:
    t = s.the(Turn)
    # Across a pit there may be no walk, but a leap is as long as the gap.
    gap = least(grid.gap(s, s.me, s.foe), grid.approach(s, s.me, s.foe, t.wanted_range))
    return when(no(t.stays), most(wide(gap) - t.wanted_range, 0))


def _displacement(s: Viewpoint) -> Values:
    t = s.find(Turn)
    return when(state.own_turn(s, s.me), grid.apart(grid.square(s.me), (t.start_x, t.start_y))) if t else 0


OTHERS: dict[str, MomentFact] = {
    "distance": Fact("Squares from me to the foe.", lambda s: grid.gap(s, s.me, s.foe), "foe"),
    "in_reach": Fact("I could attack the foe from here with the weapon in hand.", _in_reach, "foe"),
    "off_hand_in_reach": Fact("I could attack the foe from here with my other hand.", _off_hand_in_reach, "foe"),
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
    "foes_in_aisle": Fact[Any]("My foes in it.", lambda s, length: _in_aisle(s, length, True), "foe", "number"),
    "margin": of_context(Contest, "By how much the contest or the attack was won.", lambda c: c.margin, "margin"),
    "paid": of_context(Use, "What this use cost.", lambda use: use.paid, "paid"),
    "nth": of_context(Burst, "How many this `each` has already reached.", lambda burst: burst.reached, "nth"),
    "encounters_left": Fact(
        "How many of a day's encounters are still to come.",
        lambda s: len(s.terms.openings) - 1 - s.rows.get("encounter"),
    ),
    **ATTACKS,
    "roll.of": with_word(
        Roll, "It is a roll of this trait or kind, such as attack, social or Willpower.", _roll_is, "roll", "word"
    ),
    "roll.active": of_context(Roll, "The roller began it.", lambda r: "active" in r.tags, "roll"),
    "roll.helped": of_context(Roll, "A teammate has helped it already.", lambda r: r.helped, "roll"),
    "roll.known": Fact("It is a roll of a trait that I have.", _knows_the_trait, "roll"),
    "roll.forced": of_context(Roll, "Its dice have already been set.", lambda r: no(r.is_unforced), "roll"),
    "roll.dice": of_context(Roll, "What the dice show.", lambda r: r.dice, "dice"),
    "roll.short": of_context(
        Roll, "How many levels it is from succeeding; 0 or less if it has.", lambda r: r.short, "dice"
    ),
    "roll.natural": of_context(Roll, "Every die shows a plus.", rolls.natural_best, "dice"),
    "roll.rerollable": of_context(
        Roll, "It has not been rerolled or set.", lambda r: both(no(r.rerolled), r.is_unforced), "dice"
    ),
    "wound.severity": of_context(Wound, "The wound as dealt.", lambda w: w.severity, "wound"),
    "wound.box": of_context(
        Wound, "The box that it marks, after rolling up.", lambda w: w.box if w.marked else _box_after(w), "wound"
    ),
    "wound.box_after": with_word(
        Wound, "The box that it would mark if so many degrees lighter.", _box_after, "wound", "number"
    ),
    "wound.steps_to_stand": of_context(
        Wound,
        "How many degrees lighter it must be to leave its victim standing.",
        lambda w: plus(*(_box_after(w, lighter) >= INCAPACITATED for lighter in range(6))),
        "wound",
    ),
    "wound.by_attack": of_context(Wound, "It comes from an attack.", lambda w: w.by_attack, "wound"),
    "effect.named": with_word(
        Effect, "It is this effect.", lambda e, word: fold(word) == fold(e.name), "effect", "word"
    ),
    "effect.cancelled": of_context(Effect, "Something has already stopped it.", lambda e: e.cancelled, "effect"),
    "effect.points": of_context(Effect, "The points in it.", lambda e: e.bought, "effect"),
    "mark.tagged": with_word(
        NewMark, "The new mark has this tag.", lambda m, word: fold(word) in m.tags, "mark", "word"
    ),
    "spend.pool": with_word(
        Payment, "The point is of this pool: teamwork or fudge.", lambda p, word: fold(word) == p.pool, "spend", "word"
    ),
    "spend.spoiled": of_context(Payment, "Someone has spoiled it already.", lambda p: p.cancelled, "spend"),
    **MOVES,
    "turn.standard": of_context(Turn, "Standard actions left.", lambda t: t.standard, "turn"),
    "turn.move": of_context(Turn, "Move actions left.", lambda t: t.move, "turn"),
    "turn.minor": of_context(Turn, "Minor actions left.", lambda t: t.minor, "turn"),
    "turn.wanted_range": of_context(Turn, "How near to the foe I mean to be.", lambda t: t.wanted_range, "plan"),
    "turn.short_by": Fact(
        "Squares that I must come closer to strike.",
        _short_by,
        "plan",
    ),
    "displacement": Fact("On my turn, squares from where I began it.", _displacement),
    "rest.hours": of_context(Rest, "Its length.", lambda rest: least(rest.minutes // 60, 10_000), "rest"),
    "rest.minutes": of_context(
        Rest, "The same in minutes, up to 10,000.", lambda rest: min(rest.minutes, 10_000), "rest"
    ),
    "rest.hours_before": of_context(
        Rest, "Whole hours in all the earlier rests.", lambda r: min(r.before // 60, 10_000), "rest"
    ),
    "rest.hours_after": of_context(
        Rest, "The same with this one.", lambda rest: min((rest.before + rest.minutes) // 60, 10_000), "rest"
    ),
    "rules.gaze_avoided": Fact("That house rule is on.", lambda s: s.rules.gaze_avoided),
    "rules.fudge_point_steps": Fact(
        "How much lighter a Fudge Point makes a wound.", lambda s: s.rules.fudge_point_steps
    ),
    "rules.spells_are_projectiles": Fact("That house rule is on.", lambda s: s.rules.spells_are_projectiles),
    "rules.incapacitated_is_dead": Fact("That house rule is on.", lambda s: s.rules.incapacitated_is_dead),
}
