"""Facts about what is happening: the attack, roll, wound, move or turn in hand."""

from __future__ import annotations

from worldwalker_sim.engine.values import Values, both, either, least, look_up, most, no, plus, when, wide, within
from worldwalker_sim.rulesets.worldwalker.abilities.facts.fact import Fact
from worldwalker_sim.rulesets.worldwalker.model.ladder import INCAPACITATED
from worldwalker_sim.rulesets.worldwalker.rules import (
    defence,
    economy,
    effects,
    gear,
    grid,
    rolls,
    state,
    status,
)
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.rules.tracks import rung
from worldwalker_sim.rulesets.worldwalker.tactics import guarding
from worldwalker_sim.scenario.names import fold


def _in_aisle(s: Scene, length: int) -> Values:
    start, aim = grid.square(s.me), grid.square(s.foe)
    caught = (
        both(state.allied(s, s.me, w), state.able(w), grid.in_aisle(start, aim, grid.square(w), length))
        for w in s.everyone()
    )
    return plus(*caught)


def _foe_gap(s: Scene, x: Values, y: Values) -> Values:
    return grid.apart(grid.square(s.me), (x, y)) <= gear.reach(s, s.me)


def _armed_for_melee(s: Scene) -> Values:
    return both(no(s.safe), no(s.fight.arms.ranged[s.me.get("weapon")]))


def _box_after(s: Scene, lighter: int) -> Values:
    return look_up(s.fight.track.box, s.victim.get("wounds"), most(s.severity - min(max(lighter, 0), 6), 0))


def _roll_is(s: Scene, word: str) -> Values:
    wanted = fold(word).removesuffix("attack") or "attack"
    if "attack" in s.tags and wanted != "attack":
        return s.fight.arms.table(lambda arm: fold(arm.trait) == wanted or arm.is_kind(word), ("uses", wanted))[s.arm]
    return wanted in map(fold, s.tags)


def _pace_with(s: Scene, arm: Values, bonus: int, value: int) -> Values:
    return s.fight.judgement.pace(arm, s.foe, 2 * min(max(bonus, -9), 9), min(max(value, -9), 9))


def _off_hand_pace_with(s: Scene, bonus: int, value: int) -> Values:
    arms = s.fight.arms
    other = arms.other[s.me.get("weapon")]
    return when(grid.gap(s.me, s.foe) <= arms.reach[other], _pace_with(s, other, bonus, value))


def _pace_elsewhere(s: Scene) -> Values:
    span, worst = plus(wide(gear.reach(s, s.foe)), status.speed(s, s.foe)), 0
    for ally in s.everyone():
        if (allied := state.allied(s, s.me, ally)) is not False:
            exposed = both(allied, state.able(ally), grid.gap(s.foe, ally) <= span)
            worst = most(worst, when(exposed, s.fight.judgement.threat(s.foe, ally)))
    return worst


def _stakes_with(s: Scene, more: Values) -> Values:
    added = plus(effects.damage_added(s), s.margin, within(more, -30, 30))
    return s.fight.judgement.share(s.target, effects.effect_value(s), added)


def _stakes_at_maximum(s: Scene) -> Values:
    faces = s.fight.damage_die.faces
    above_average = (faces[:, -1] - faces.mean(axis=1)).astype(faces.dtype)
    return _stakes_with(s, look_up(above_average, rung(effects.effect_value(s))))


OTHERS: dict[str, Fact] = {
    "distance": Fact("Squares from me to the foe.", lambda s: grid.gap(s.me, s.foe), "foe"),
    "in_reach": Fact(
        "I could attack the foe from here with the weapon in hand.",
        lambda s: both(
            state.able(s.foe),
            grid.gap(s.me, s.foe) <= gear.reach(s, s.me),
            gear.unloaded(s, s.me, s.me.get("weapon")) == 0,
        ),
        "foe",
    ),
    "pace": Fact(
        "Thousandths of the foe that a turn with my weapon should take.",
        lambda s: _pace_with(s, s.me.get("weapon"), 0, 0),
        "foe",
    ),
    "pace_with": Fact(
        "The same with so much to hit and to Effect Value.",
        lambda s, *more: _pace_with(s, s.me.get("weapon"), *more),
        "foe",
        "number number",
    ),
    "off_hand_pace_with": Fact(
        "The same for my other hand, or 0 if that cannot reach.",
        _off_hand_pace_with,
        "foe",
        "number number",
    ),
    "spell_pace": Fact("The same for this rule's spell.", lambda s: _pace_with(s, s.spell_arm, 0, 0), "spell"),
    "pace_elsewhere": Fact(
        "The foe's best pace against an ally of mine whom it can get at this turn, or 0.", _pace_elsewhere, "foe"
    ),
    "allies_in_aisle": Fact("My allies in an aisle this long through the foe.", _in_aisle, "foe", "number"),
    "margin": Fact("By how much the contest or the attack was won.", lambda s: s.margin, "margin"),
    "paid": Fact("What this use cost.", lambda s: s.paid, "paid"),
    "nth": Fact("How many this `each` has already reached.", lambda s: s.nth, "nth"),
    "encounters_left": Fact(
        "How many of a day's encounters are still to come.",
        lambda s: max(len(s.fight.encounters) - 1, 0) - s.rows.get("encounter"),
    ),
    "attack.points": Fact("The hit's Effect Points.", lambda s: most(s.points, s.margin + 1), "hit"),
    "attack.stakes": Fact("The percentage of its target that the hit should take.", guarding.stakes, "hit"),
    "attack.stakes_with": Fact("The same with so much more damage.", _stakes_with, "hit", "number"),
    "attack.stakes_at_maximum": Fact("About the same with maximum damage.", _stakes_at_maximum, "hit"),
    "attack.stakes_without_ddf": Fact(
        "The same if the target had no DDF.", lambda s: guarding.stakes(s.new(no_ddf=True)), "hit"
    ),
    "attack.blockable": Fact("I could still Block it.", lambda s: defence.blockable(s, s.me), "hit"),
    "attack.open_to_block": Fact(
        "It is a melee attack that nothing has tried to Block.",
        lambda s: no(either(s.off, s.block_tried, s.fight.arms.ranged[s.arm])),
        "hit",
    ),
    "attack.block_chance": Fact(
        "In percent, that my Block would hold.", lambda s: guarding.block_chance(s, s.me), "hit"
    ),
    "attack.can_react": Fact(
        "I have an action to Block with.",
        lambda s: either(defence.blocks_by_move(s, s.me), economy.reacts_by_standard(s.me)),
        "hit",
    ),
    "attack.maximum": Fact("It already does maximum damage.", lambda s: s.max_damage, "attack"),
    "attack.hit": Fact("It hit, and was not Blocked or cancelled.", lambda s: s.hit, "attack"),
    "attack.missed": Fact("The roll failed, or concealment spoiled it.", lambda s: s.missed, "attack"),
    "attack.cancelled": Fact("Something has already stopped it.", lambda s: s.off, "attack"),
    "attack.at_me": Fact("I am its target.", lambda s: state.same(s.target, s.me), "attack"),
    "attack.at_other": Fact(
        "Its target is the one that this mark is about.", lambda s: state.same(s.target, s.other), "attack other"
    ),
    "attack.basic": Fact("It is not part of an ability's action.", lambda s: no(s.special), "attack"),
    "attack.answered": Fact("It has already drawn a free attack.", lambda s: s.answered, "attack"),
    "attack.ignores_shields": Fact(
        "There is an attack, and it ignores shields.",
        lambda s: hasattr(s, "target") and s.fight.arms.of_weapon("ignores_shields")[s.arm],
    ),
    "roll.of": Fact(
        "It is a roll of this trait or kind, such as attack, social or Willpower.", _roll_is, "roll", "word"
    ),
    "roll.active": Fact("The roller began it.", lambda s: "active" in s.tags, "roll"),
    "roll.forced": Fact("Its dice have already been set.", lambda s: s.forced != rolls.UNFORCED, "roll"),
    "roll.dice": Fact("What the dice show.", lambda s: s.dice, "dice"),
    "roll.short": Fact("How many levels it is from succeeding; 0 or less if it has.", lambda s: s.short, "dice"),
    "roll.natural": Fact("Every die shows a plus.", rolls.natural_best, "dice"),
    "roll.rerollable": Fact(
        "It has not been rerolled or set.", lambda s: both(no(s.rerolled), s.forced == rolls.UNFORCED), "dice"
    ),
    "wound.severity": Fact("The wound as dealt.", lambda s: s.severity, "wound"),
    "wound.box": Fact(
        "The box that it marks, after rolling up.",
        lambda s: s.box if s.marked else look_up(s.fight.track.box, s.victim.get("wounds"), s.severity),
        "wound",
    ),
    "wound.box_after": Fact("The box that it would mark if so many degrees lighter.", _box_after, "wound", "number"),
    "wound.steps_to_stand": Fact(
        "How many degrees lighter it must be to leave its victim standing.",
        lambda s: plus(*(_box_after(s, lighter) >= INCAPACITATED for lighter in range(6))),
        "wound",
    ),
    "wound.by_attack": Fact("It comes from an attack.", lambda s: s.by_attack, "wound"),
    "effect.named": Fact("It is this effect.", lambda s, word: fold(word) == fold(s.effect), "effect", "word"),
    "effect.cancelled": Fact("Something has already stopped it.", lambda s: s.off, "effect"),
    "effect.points": Fact("The points in it.", lambda s: s.bought, "effect"),
    "mark.tagged": Fact("The new mark has this tag.", lambda s, word: fold(word) in s.mark_tags, "mark", "word"),
    "spend.pool": Fact(
        "The point is of this pool: teamwork or fudge.", lambda s, word: fold(word) == s.pool, "spend", "word"
    ),
    "move.squares": Fact("Its length.", lambda s: s.length, "move"),
    "move.safe": Fact("It allows no free attacks, or has drawn one.", lambda s: either(s.safe, s.answered), "move"),
    "move.enters": Fact(
        "It comes into my melee reach.",
        lambda s: both(_armed_for_melee(s), no(_foe_gap(s, s.from_x, s.from_y)), _foe_gap(s, s.to_x, s.to_y)),
        "move",
    ),
    "move.leaves": Fact(
        "It goes out of my melee reach.",
        lambda s: both(_armed_for_melee(s), _foe_gap(s, s.from_x, s.from_y), no(_foe_gap(s, s.to_x, s.to_y))),
        "move",
    ),
    "turn.standard": Fact("Standard actions left.", lambda s: s.standard, "turn"),
    "turn.move": Fact("Move actions left.", lambda s: s.move, "turn"),
    "turn.minor": Fact("Minor actions left.", lambda s: s.minor, "turn"),
    "turn.wanted_range": Fact("How near to the foe I mean to be.", lambda s: s.wanted_range, "plan"),
    "turn.short_by": Fact(
        "Squares that I must come closer to strike.",
        lambda s: most(wide(grid.gap(s.me, s.foe)) - s.wanted_range, 0),
        "plan",
    ),
    "displacement": Fact(
        "On my turn, squares from where I began it.",
        lambda s: (
            0
            if s.actor is None
            else when(state.own_turn(s, s.me), grid.apart(grid.square(s.me), (s.start_x, s.start_y)))
        ),
    ),
    "rest.hours": Fact("Its length.", lambda s: least(s.minutes // 60, 10_000), "rest"),
    "rules.fudge_point_steps": Fact(
        "How much lighter a Fudge Point makes a wound.", lambda s: s.fight.rules.fudge_point_steps
    ),
    "rules.spells_are_projectiles": Fact("That house rule is on.", lambda s: s.fight.rules.spells_are_projectiles),
    "rules.incapacitated_is_dead": Fact("That house rule is on.", lambda s: s.fight.rules.incapacitated_is_dead),
}
