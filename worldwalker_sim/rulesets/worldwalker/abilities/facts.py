"""What a condition can ask. A fact about a person follows `me.`, `foe.`, `ally.` or `other.`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from worldwalker_sim.engine.fights import Who
from worldwalker_sim.engine.values import Values, both, either, least, look_up, most, no, plus, when, wide
from worldwalker_sim.rulesets.worldwalker.abilities.standing import standing
from worldwalker_sim.rulesets.worldwalker.rules import (
    defence,
    economy,
    effects,
    gear,
    grid,
    harm,
    points,
    rolls,
    state,
    status,
)
from worldwalker_sim.rulesets.worldwalker.rules.cast import NOWHERE
from worldwalker_sim.rulesets.worldwalker.rules.modifiers import steps
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.rules.tracks import PIPS
from worldwalker_sim.rulesets.worldwalker.rules.wielding import Wielded
from worldwalker_sim.rulesets.worldwalker.sheet import BASIC_TRAITS, INCAPACITATED, Sheet
from worldwalker_sim.rulesets.worldwalker.tactics import guarding
from worldwalker_sim.scenario.names import fold


class Fact(NamedTuple):
    about: str
    read: Callable[..., Values]
    needs: str = ""
    """What the moment must know."""
    takes: str = ""
    """What goes in its brackets: `word`, `mark`, or `number` once or twice."""


def _sheet(about: str, value: Callable[..., int], takes: str = "") -> Fact:
    return Fact(
        about, lambda s, who, *words: who.of(s.fight.cast.table(lambda c: value(c, *words), (value, words))), "", takes
    )


def _pool(pool: str) -> Fact:
    about = "Pips left, counting the one that puts it out." if pool in points.TRACKS else f"{points.POOLS[pool]} held."
    return Fact(about, lambda s, who: points.left(s, who, pool))


def _fresh(track: str) -> Fact:
    def read(s: Scene, who: Who) -> Values:
        harmless = s.fight.cast.table(lambda sheet: PIPS[getattr(sheet, track)][0], ("fresh", track))
        return most(plus(who.of(harmless), -who.get(track)), 0)

    return Fact("Pips that it can lose before any penalty.", read)


def _is_kind(sheet: Sheet, kind: str) -> bool:
    return not kind or bool({fold(kind), fold(kind).removesuffix("s")} & {fold(n) for n in (sheet.name, *sheet.kinds)})


def _knows(sheet: Sheet, name: str) -> bool:
    return any(fold(ability.entry.name) == fold(name) for ability in sheet.abilities)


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


TRAITS = (*BASIC_TRAITS, "magic", "stealth")
PERSON: dict[str, Fact] = {
    "wound": Fact("Its worst wound, from Unhurt to Dead.", harm.level),
    "scratches": Fact("Scratches marked.", lambda s, who: look_up(s.fight.track.scratches, who.get("wounds"))),
    "penalty": Fact("Whole steps lost to wounds and fatigue.", lambda s, who: -steps(status.penalty(s, who))),
    **{track: _pool(track) for track in points.TRACKS},
    **{f"{pool}_points": _pool(pool) for pool in points.POOLS if pool not in points.TRACKS},
    **{f"fresh_{track}": _fresh(track) for track in points.TRACKS},
    "endurance_lost": Fact("Endurance pips lost.", lambda s, who: who.get("endurance")),
    "sanity_lost": Fact("Sanity pips lost.", lambda s, who: who.get("sanity")),
    "able": Fact("Still in the fight.", lambda s, who: state.able(who)),
    "dazed": Fact("Dazed.", lambda s, who: state.tier(who, "knocked") == state.DAZED),
    "stunned": Fact("Stunned or unconscious.", lambda s, who: state.tier(who, "knocked") >= state.STUNNED),
    "helpless": Fact("Unconscious, Incapacitated or Spent.", lambda s, who: state.helpless(who)),
    "hindered": Fact("The degree of Hinder on it.", lambda s, who: state.tier(who, "hindered")),
    "rooted": Fact("The degree of Root on it.", lambda s, who: state.tier(who, "rooted")),
    "prone": Fact("Prone.", lambda s, who: who.get("prone") > 0),
    "dodging": Fact("Has taken the Dodge action.", lambda s, who: who.get("dodging") > 0),
    "grabbed": Fact("Held by someone.", lambda s, who: who.get("grabbed_by") > 0),
    "grabbing": Fact("Holding someone.", lambda s, who: who.get("grabbing") > 0),
    "unaware": Fact("Surprised, or not aware of me.", lambda s, who: state.unaware(s, who, s.me)),
    "spellproof": Fact("Immune to magic.", lambda s, who: s.fight.book.grants("spellproof", s, who)),
    "its_turn": Fact("It is this one's turn.", state.own_turn),
    "armed": Fact("Holds something that it could lose.", gear.can_be_disarmed),
    "shoots": Fact("Holds a ranged weapon.", lambda s, who: s.fight.arms.ranged[who.get("weapon")]),
    "wields": Fact(
        "Holds a weapon of this name or kind.",
        lambda s, who, kind: of_weapon(s, who.get("weapon"), WEAPON["kind"].read, (kind,)),
        "",
        "word",
    ),
    "wields_short": Fact(
        "Holds a short weapon, or none.", lambda s, who: s.fight.arms.of_weapon("short")[who.get("weapon")]
    ),
    "hostile": Fact("Is on another side than mine.", lambda s, who: state.hostile(s, s.me, who)),
    "shuns_teamwork": Fact(
        "Cannot be helped by Teamwork Points.", lambda s, who: s.fight.book.grants("no_teamwork", s, who)
    ),
    "healed_wound": Fact(
        "Its worst wound after one healing.",
        lambda s, who: look_up(s.fight.track.worst[s.fight.track.healed], who.get("wounds")),
    ),
    "absent_allies": Fact(
        "Its allies who wait to be summoned.",
        lambda s, who: plus(*(both(state.allied(s, who, one), one.get("out") == state.ABSENT) for one in s.everyone())),
    ),
    "casts_better": Fact(
        "Has an attack spell that outdoes its weapon.", lambda s, who: s.fight.book.best_spell(s, who, s.foe)[1], "foe"
    ),
    "loaded": Fact("Its weapon needs no reloading.", lambda s, who: gear.unloaded(s, who, who.get("weapon")) == 0),
    "reach": Fact("How far its weapon can strike.", gear.reach),
    "squares": Fact("How far one move takes it now.", status.speed),
    "shield": Fact("Has a shield ready.", lambda s, who: state.shielded(who)),
    "armor_ddf": Fact("The DDF of its worn armor.", defence.worn_ddf),
    "ddf": Fact("All of its DDF.", lambda s, who: defence.ddf(s, who, s.me)),
    "covered": Fact("Behind cover.", lambda s, who: who.get("covered") > 0),
    "concealed": Fact("Concealed from me.", lambda s, who: defence.concealment(s, who, s.me) > NOWHERE),
    "distance": Fact("Squares from me.", lambda s, who: grid.gap(s.me, who)),
    "foe_distance": Fact("Squares from the foe.", lambda s, who: grid.gap(s.foe, who), "foe"),
    "pace": Fact(
        "Thousandths of the foe (for the foe, of me) that a turn of its attacks should take.",
        lambda s, who: s.fight.judgement.threat(who, s.me if who is s.foe else s.foe),
        "foe",
    ),
    "allies": Fact("Its able allies.", lambda s, who: grid.count_near(s, who, 9999, foes=False)),
    "foes": Fact("Its able foes.", lambda s, who: grid.count_near(s, who, 9999, foes=True)),
    "allies_within": Fact(
        "Its able allies within so many squares.", lambda s, w, n: grid.count_near(s, w, n, False), "", "number"
    ),
    "foes_within": Fact(
        "Its able foes within so many squares.", lambda s, w, n: grid.count_near(s, w, n, True), "", "number"
    ),
    "has": Fact("Bears one of this ability's marks.", lambda s, who, mark: who.get(mark) > 0, "", "mark"),
    "count": Fact("The count, or the turns left, of such a mark.", lambda s, who, mark: who.get(mark), "", "mark"),
    "has_my": Fact(
        "Bears such a mark, put there by me.",
        lambda s, who, mark: both(who.get(mark) > 0, who.get(f"{mark} by") == s.me.index),
        takes="mark",
    ),
    "suffers": Fact(
        "Bears any mark with this tag, such as fear.", lambda s, who, tag: s.fight.book.suffers(who, tag), "", "word"
    ),
    "is_other": Fact("Is the one that this mark is about.", lambda s, who: state.same(who, s.other), "other"),
    "holds": Fact("Can use this focus now.", gear.holds, "", "word"),
    "kind": _sheet("Has this name or species.", _is_kind, "word"),
    "knows": _sheet("Has this ability, item or ritual.", _knows, "word"),
    "scale": _sheet("Its scale.", lambda sheet: sheet.scale),
    "flexible": _sheet("Wears flexible armor.", lambda sheet: bool(sheet.armor and sheet.armor.type == "flexible")),
    "rigid": _sheet("Wears rigid armor.", lambda sheet: bool(sheet.armor and sheet.armor.type == "rigid")),
    "blocks": _sheet("Its tactics allow Blocks.", lambda sheet: sheet.tactics.block != "never"),
    "casts": _sheet("Has an ability that is magic.", lambda sheet: any(a.entry.magic for a in sheet.abilities)),
    "level": _sheet("Its level in any trait.", Sheet.level, "word"),
    **{trait: _sheet("Its level in that trait.", lambda sheet, trait=trait: sheet.level(trait)) for trait in TRAITS},
}

WEAPON: dict[str, Fact] = {
    "melee": Fact("A melee attack.", lambda held: not held.weapon.range),
    "ranged": Fact("A ranged weapon or a spell.", lambda held: bool(held.weapon.range)),
    "unarmed": Fact("A fist or a natural weapon.", lambda held: held.weapon.natural and not held.spell),
    "short": Fact("Short and one-handed, or unarmed.", lambda held: held.weapon.short),
    "thrown": Fact("Thrown.", lambda held: held.weapon.thrown),
    "two_handed": Fact("Takes both hands.", lambda held: held.weapon.two_handed),
    "spell": Fact("A spell.", lambda held: bool(held.spell)),
    "aimed": Fact("Is rolled against Evasion.", lambda held: not held.spell or held.spell.against == "evasion"),
    "effect_value": Fact("Its printed Effect Value.", lambda held: held.weapon.effect_value),
    "attuned": Fact("Its wielder is attuned to it.", lambda held: standing(held.sheet, "attunement", held) > 0),
    "kind": Fact(
        "Has this name or kind. An empty choice is the character's first weapon.",
        lambda held, kind: held.is_kind(kind) if kind else held.weapon == held.sheet.weapons[0],
        takes="word",
    ),
}
"""After `weapon.`: the weapon of the attack if there is one, and otherwise the one in my hand."""


def of_weapon(s: Scene, arm: Values, read: Callable[..., Any], words: tuple[Any, ...]) -> Values:
    def value(held: Wielded) -> Any:
        return read(held, *words)

    return s.fight.arms.table(value, (read, words))[arm]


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
        "The same for my other hand.",
        lambda s, *more: _pace_with(s, s.fight.arms.other[s.me.get("weapon")], *more),
        "foe",
        "number number",
    ),
    "spell_pace": Fact("The same for this rule's spell.", lambda s: _pace_with(s, s.spell_arm, 0, 0), "spell"),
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
    "attack.stakes_with": Fact(
        "The same with so much more damage.",
        lambda s, more: s.fight.judgement.share(
            s.target, effects.effect_value(s), plus(effects.damage_added(s), s.margin, min(max(more, -30), 30))
        ),
        "hit",
        "number",
    ),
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
