"""Facts about a person, which follow `me.`, `foe.`, `ally.` or `other.`, and about its weapon."""

from collections.abc import Callable
from functools import partial
from typing import Any

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, both, choose, look_up, most, no, plus
from worldwalker_sim.scenario.names import fold
from ...model.ladder import BASIC_TRAITS, TERRIBLE
from ...model.sheet import Sheet, Wielded
from ...rules import actions, defence, gear, grid, harm, points, state, targeting
from ...rules.arms import STANDARD, Arm, Arms
from ...rules.context import Context
from ...rules.happenings import Viewpoint
from ...rules.modifiers import steps
from ...rules.sheet_tables import NOWHERE, grade
from ...rules.tracks import PIPS
from .. import estimates, marks
from ..index import index_of
from ..stated_or_planned import has_tactic
from .fact import Fact


def is_of_kind(held: Wielded, kind: str) -> bool:
    return held.is_kind(kind) if kind else held.is_first


WEAPON: dict[str, Fact[Callable[[Wielded], Values]]] = {
    "melee": Fact("A melee attack.", lambda held: not held.weapon.range),
    "ranged": Fact("A ranged weapon or a spell.", lambda held: bool(held.weapon.range)),
    "unarmed": Fact("A fist or a natural weapon.", lambda held: held.weapon.natural and not held.spell),
    "short": Fact("Short and one-handed, or unarmed.", lambda held: held.weapon.short),
    "thrown": Fact("Thrown.", lambda held: held.weapon.thrown),
    "two_handed": Fact("Takes both hands.", lambda held: held.weapon.two_handed),
    "spell": Fact("A spell, or any other harm that an ability does by itself.", lambda held: bool(held.spell)),
    "aimed": Fact("Is rolled against Evasion.", lambda held: not held.spell or held.spell.against == "evasion"),
    "effect_value": Fact("Its printed Effect Value.", lambda held: held.weapon.effect_value),
    "attuned": Fact("Its wielder is attuned to it.", lambda held: held.is_attuned),
    "kind": Fact[Any](
        "Has this name or kind. An empty choice is the character's first weapon.", is_of_kind, takes="word"
    ),
}
"""After `weapon.`: the weapon of the attack if there is one, and otherwise the one in my hand."""


_Fact = Fact[Callable[[Viewpoint, Who], Values]]


def _sheet(about: str, value: Callable[[Sheet], int]) -> _Fact:
    return Fact(about, lambda s, who: s.sheets.of(who, value))


def _sheet_with_word(about: str, value: Callable[[Sheet, str], int]) -> _Fact:
    return Fact[Any](about, lambda s, who, word: s.sheets.of(who, value, word), "", "word")


def _weapon(about: str, value: Callable[[Arm], int]) -> _Fact:
    return Fact(about, lambda s, who: s.arms.of(who.get("weapon"), value))


def _trait(name: str) -> _Fact:
    return Fact("Its level in that trait.", lambda s, who: s.sheets.level(who, name))


def _pool(pool: str) -> _Fact:
    about = "Pips left, counting the one that puts it out." if pool in points.TRACKS else f"{points.POOLS[pool]} held."
    return Fact(about, lambda s, who: points.left(s, who, pool))


def _fresh(track: str) -> _Fact:
    def read(s: Context, who: Who) -> Values:
        harmless = s.sheets.of(who, lambda sheet, its: PIPS[grade(sheet, its)][0], track)
        return most(plus(harmless, -who.get(track)), 0)

    return Fact("Pips that it can lose before any penalty.", read)


def _count(s: Viewpoint, who: Who, column: str) -> Values:
    """On me it is that of the pair whose mark's rule this is, and outside such a rule the greatest."""
    mark = index_of(s).mark_in[column]
    if not mark.is_paired:
        return who.get(column)
    own = choose(state.same(s.other, s.me), who.get(column), marks.left(mark, who, s.other))
    return choose(state.same(who, s.me), own, marks.left(mark, who, s.me))


def _has_my(s: Viewpoint, who: Who, column: str) -> Values:
    mark = index_of(s).mark_in[column]
    return both(mark.is_paired or mark.is_on_others or state.same(who, s.me), marks.bears(mark, who, s.me))


def _prowess(sheet: Sheet) -> int:
    casts = [sheet.level(rule.spell.trait) for ability in sheet.abilities for rule in ability.rules if rule.spell]
    return (
        max(*(Arm.of(sheet, weapon, slot).skill for slot, weapon in enumerate(sheet.weapons)), *casts, TERRIBLE)
        + sheet.scale
    )


def weapon_sorts(arms: Arms) -> Table:
    """By arm: one number for equal melee weapons, or for missiles of one kind; 0 for the body and for spells."""
    weapons = [arm.weapon for arm in arms.all]
    names = ["" if each.natural else (each.name, *each.kinds)[-1 if each.range else 0] for each in weapons]
    known = sorted({"", *names})
    return Table(min(known.index(name), marks.MOST) for name in names)


def _on_call(s: Context) -> list[Who]:
    """A wave comes in its own time, and cannot be summoned."""
    return [one for one in s.everyone() if one.index not in s.terms.late]


def absent_allies(s: Context, who: Who, kind: str) -> list[tuple[Who, Values]]:
    """Those of a name or species, each with the fights in which it waits to be summoned."""
    named = ((one, both(s.sheets.of(one, Sheet.answers_to, kind), state.allied(s, who, one))) for one in _on_call(s))
    now, sides, encounters = s.rows.get("encounter"), s.terms.side_of, s.terms.encounter_of
    due = ((one, both(fits, not sides[one.index] or now == encounters[one.index])) for one, fits in named)
    return [(one, both(fits, one.get("out") == state.ABSENT)) for one, fits in due if fits is not False]


def _allies_standing(s: Viewpoint, who: Who) -> Values:
    return plus(*(both(there, no(s.hooks.grants("untargetable", s, one))) for one, there in state.able_allies(s, who)))


def _is_kind(sheet: Sheet, kind: str) -> bool:
    return not kind or bool({fold(kind), fold(kind).removesuffix("s")} & {fold(n) for n in (sheet.name, *sheet.kinds)})


def _knows(sheet: Sheet, name: str) -> bool:
    return any(fold(ability.entry.name) == fold(name) for ability in sheet.abilities)


_allies, _foes = partial(grid.count_near, foes=False), partial(grid.count_near, foes=True)
TRAITS = (*BASIC_TRAITS, "magic", "stealth")
PERSON: dict[str, _Fact] = {
    "wound": Fact("Its worst wound, from Unhurt to Dead.", harm.level),
    "scratches": Fact("Scratches marked.", lambda s, who: look_up(s.tables.wounds.scratches, who.get("wounds"))),
    "penalty": Fact("Whole steps lost to wounds and fatigue.", lambda s, who: -steps(state.penalty(s, who))),
    **{track: _pool(track) for track in points.TRACKS},
    **{f"{pool}_points": _pool(pool) for pool in points.POOLS if pool not in points.TRACKS},
    "spare_experience": Fact(
        "Experience Points held, less an even share for each later fight of the day.",
        lambda s, who: most(points.left(s, who, "experience") - estimates.needed_later(s, who, "experience"), 0),
    ),
    **{f"fresh_{track}": _fresh(track) for track in points.TRACKS},
    "endurance_lost": Fact("Endurance pips lost.", lambda s, who: who.get("endurance")),
    "sanity_lost": Fact("Sanity pips lost.", lambda s, who: who.get("sanity")),
    "able": Fact("Still in the fight.", lambda s, who: state.able(who)),
    "conscious": Fact("Is there and awake, though it may be Incapacitated.", state.conscious),
    "dazed": Fact("Dazed.", lambda s, who: state.tier(who, "knocked") == state.DAZED),
    "stunned": Fact("Stunned or unconscious.", lambda s, who: state.tier(who, "knocked") >= state.STUNNED),
    "unconscious": Fact("Knocked unconscious.", lambda s, who: state.tier(who, "knocked") == state.UNCONSCIOUS),
    "helpless": Fact("Unconscious, Incapacitated or Spent.", lambda s, who: state.helpless(who)),
    "hindered": Fact("The degree of Hinder on it.", lambda s, who: state.tier(who, "hindered")),
    "rooted": Fact("The degree of Root on it.", lambda s, who: state.tier(who, "rooted")),
    "prone": Fact("Prone.", lambda s, who: who.get("prone") > 0),
    "in_a_pit": Fact("At the bottom of a pit.", lambda s, who: who.get("climbing") > 0),
    "dodging": Fact("Has taken the Dodge action.", lambda s, who: who.get("dodging") > 0),
    "grabbed": Fact("Held by someone.", lambda s, who: who.get("holders") > 0),
    "grabbing": Fact("Holding someone.", lambda s, who: who.get("grabbing") > 0),
    "unaware": Fact("Surprised, or not aware of me.", lambda s, who: state.unaware(s, who, s.me)),
    "spellproof": Fact("Immune to magic.", lambda s, who: s.hooks.grants("spellproof", s, who)),
    "its_turn": Fact("It is this one's turn.", state.own_turn),
    "armed": Fact("Holds something that it could lose.", gear.can_be_disarmed),
    "attuned": _weapon("Holds the weapon that it is attuned to.", lambda arm: arm.is_attuned),
    "shoots": Fact("Holds a ranged weapon.", lambda s, who: s.arms.ranged[who.get("weapon")]),
    "wields": Fact[Any](
        "Holds a weapon of this name or kind.",
        lambda s, who, kind: s.arms.of(who.get("weapon"), is_of_kind, kind),
        "",
        "word",
    ),
    "weapon_sort": Fact(
        "A number for the sort of weapon or missile that it holds, or 0 for none.",
        lambda s, who: s.arms.derived(weapon_sorts)[who.get("weapon")],
    ),
    "wields_short": _weapon("Holds a short weapon, or none.", lambda arm: arm.weapon.short),
    "hostile": Fact("Is on another side than mine.", lambda s, who: state.hostile(s, s.me, who)),
    "shuns_teamwork": Fact("Cannot be helped by Teamwork Points.", lambda s, w: s.hooks.grants("no_teamwork", s, w)),
    "healed_wound": Fact(
        "Its worst wound after one healing.",
        lambda s, who: look_up(s.tables.wounds.worst[s.tables.wounds.healed], who.get("wounds")),
    ),
    "healable": Fact(
        "One of its wounds has an empty box below it.",
        lambda s, who: look_up(s.tables.wounds.eased, who.get("wounds")) != who.get("wounds"),
    ),
    "absent_allies": Fact(
        "Its allies who wait to be summoned.",
        lambda s, who: plus(*(both(state.allied(s, who, one), one.get("out") == state.ABSENT) for one in _on_call(s))),
    ),
    "absent": Fact[Any](
        "Those of them who have this name or species.",
        lambda s, who, kind: plus(*(waits for _, waits in absent_allies(s, who, kind))),
        takes="word",
    ),
    "may_attack": Fact(
        "Is alert, and nothing forbids it to attack the foe.",
        lambda s, who: both(state.alert(who), targeting.may_aim_at(s, who, s.foe)),
        "foe",
    ),
    "yields": Fact("Could be brought to surrender.", actions.would_surrender),
    "approaches": Fact("Has nobody in reach, and will have to come to its foes.", estimates.approaches),
    "casts_better": Fact(
        "Has an attack spell that outdoes its weapon.", lambda s, who: estimates.best_spell(s, who, s.foe)[1], "foe"
    ),
    "loaded": Fact("Its weapon needs no reloading.", lambda s, who: gear.unloaded(s, who, who.get("weapon")) == 0),
    "slow_to_load": _weapon(
        "Its weapon takes a standard action or more to reload.", lambda arm: arm.reload == STANDARD
    ),
    "reach": Fact("How far its weapon can strike.", gear.reach),
    "squares": Fact("How far one move takes it now.", state.speed),
    "shield": Fact("Has a shield ready.", lambda s, who: state.shielded(who)),
    "armor_ddf": Fact("The DDF of its worn armor.", lambda s, who: defence.protection(s, who).armor_ddf()),
    "ddf": Fact("All of its DDF.", lambda s, who: defence.ddf(s, who, s.me)),
    "covered": Fact("Behind cover.", lambda s, who: defence.is_covered(s, who, s.me if who is s.foe else s.foe)),
    "concealed": Fact("Concealed from me.", lambda s, who: defence.concealment(s, who, s.me) > NOWHERE),
    "concealment": Fact(
        "Its level of concealment from me, or less than Terrible if it has none.",
        lambda s, who: defence.concealment(s, who, s.me),
    ),
    "distance": Fact("Squares from me. Out of sight, it is beyond any range.", lambda s, who: grid.gap(s, s.me, who)),
    "foe_distance": Fact("Squares from the foe.", lambda s, who: grid.gap(s, s.foe, who), "foe"),
    "pace": Fact(
        "Thousandths of the foe (for the foe, of me) that a turn of its attacks should take.",
        lambda s, who: estimates.threat(s, who, s.me if who is s.foe else s.foe),
        "foe",
    ),
    "allies": Fact("Its able allies.", lambda s, who: grid.count_near(s, who, grid.ANY_DISTANCE, foes=False)),
    "allies_standing": Fact("Those of them whom foes do not take for dead.", _allies_standing),
    "foes": Fact("Its able foes.", lambda s, who: grid.count_near(s, who, grid.ANY_DISTANCE, foes=True)),
    "allies_within": Fact[Any]("Its able allies within so many squares.", _allies, "", "number"),
    "foes_within": Fact[Any]("Its able foes within so many squares.", _foes, "", "number"),
    "has": Fact[Any](
        "Bears one of this ability's marks, whoever put it there.", lambda s, who, mark: who.get(mark) > 0, "", "mark"
    ),
    "count": Fact[Any]("The count, or the turns left, of such a mark. On another, of mine.", _count, "", "mark"),
    "has_my": Fact[Any]("Bears such a mark, put there by me or about me.", _has_my, "", "mark"),
    "suffers": Fact[Any](
        "Bears any mark with this tag, such as fear.", lambda s, who, tag: index_of(s).suffers(who, tag), "", "word"
    ),
    "is_other": Fact("Is the one that this mark is about.", lambda s, who: state.same(who, s.other), "other"),
    "holds": Fact[Any]("Can use this focus now.", gear.holds, "", "word"),
    "kind": _sheet_with_word("Has this name or species.", _is_kind),
    "knows": _sheet_with_word("Has this ability, item or ritual.", _knows),
    "prowess": _sheet("Its best level with its weapons and attack spells, plus its scale.", _prowess),
    "scale": _sheet("Its scale.", lambda sheet: sheet.scale),
    "flexible": _sheet("Wears flexible armor.", lambda sheet: bool(sheet.armor and sheet.armor.type == "flexible")),
    "rigid": _sheet("Wears rigid armor.", lambda sheet: bool(sheet.armor and sheet.armor.type == "rigid")),
    "blocks": Fact("Its tactics allow Blocks.", lambda s, who: no(has_tactic(s, who, "block", "never"))),
    "casts": _sheet("Has an ability that is magic.", lambda sheet: any(a.entry.form.magic for a in sheet.abilities)),
    "level": _sheet_with_word("Its level in any trait.", Sheet.level),
    **{trait: _trait(trait) for trait in TRAITS},
}
