"""Trait rolls, opposed and fixed."""

from collections.abc import Sequence
from functools import reduce

from worldwalker_sim.dice.die import EVEN
from worldwalker_sim.engine.batch import Throw, Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, both, choose, either, look_up, most, no, one, plus, wide
from ..model.house_rules import HouseRules
from ..model.ladder import FAIR, SOCIAL, level_word, modifier_word
from . import point_uses, state
from .context import Context
from .happenings import Attack, Roll
from .modifiers import Mods, split
from .state import armored, shielded, tier

NO_FLOOR = -60
_BODILY = frozenset({"acrobatics", "athletics", "swimming", "stealth"})
_HINDRANCES = (-1, -2, -4)


def prepare(
    s: Context,
    roller: Who,
    opponent: Who | None,
    purpose: str,
    level: Values,
    tags: frozenset[str],
    mods: Mods | None = None,
    mental: Values = False,
    absent: Values = False,
) -> Roll:
    """Gather a roll's modifiers."""
    mods = mods or Mods()
    r = Roll(s, roller=roller, opponent=opponent, purpose=purpose, level=level, tags=tags, mods=mods)
    if "attack" in tags:
        r.forced, r.helped = (a := s.the(Attack)).forced, a.helped
    if "flat" in tags:
        return _settled(r, 0)
    _gather(r, mental, absent)
    return r


@subroutine
def _gather(r: Roll, mental: Values, absent: Values) -> None:
    roller, opponent, tags, mods = r.roller, r.opponent, r.tags, r.mods
    if "active" in tags:
        hindered = tier(roller, "hindered")
        for degree, halves in enumerate(_HINDRANCES, 1):
            mods.add(halves, "hindered", hindered == degree)
        if (aided := roller.get("aided") > 0) is not False:
            mods.add(1, "aided", aided)
            roller.set("aided", 0)
    if opponent is not None and (prone := roller.get("prone") > 0) is not False:
        mods.add(-2, "prone", both(prone, no(opponent.get("prone")), no(r.hooks.grants("ignore_prone", r, roller))))
    if is_hampered(r.rules, tags):
        hamper(r, mods, roller)
    r.mods = mods
    r.hooks.modify(tags, r, roller, opponent)
    r.absent = absent
    if made := r.only(no(absent)):
        r.hooks.fire("before_roll", made, made.roller, made.opponent)
        point_uses.before_roll(made)
    _settled(r, state.penalty(r, roller, bool(tags & state.MENTAL) or mental, "social" in tags))


def is_hampered(rules: HouseRules, tags: frozenset[str]) -> bool:
    """Whether armor and shields hinder such a roll."""
    return bool(tags & _BODILY or (rules.action_penalty != "movement" and tags & {"attack", "block"}))


def hamper(s: Context, mods: Mods, who: Who, where: Values = True) -> Mods:
    """Add the Action penalties of its armor and shield."""
    mods.add(s.sheets.of(who, lambda c: c.armor.action if c.armor else 0), "armor", both(where, armored(who)))
    shield = s.sheets.of(who, lambda c: c.shield.action if c.shield else 0)
    return mods.add(shield, "shield", both(where, shielded(who)))


def _settled(r: Roll, hurt: Values) -> Roll:
    whole, r.variant = split(plus(r.mods.halves(r.rules), hurt))
    r.base, r.hurt = plus(r.level, whole), hurt
    return r


def trait_roll(
    s: Context,
    roller: Who,
    opponent: Who | None,
    traits: str | Sequence[str],
    *tags: str,
    mods: Mods | None = None,
    strength: Values = 0,
) -> Roll:
    """Prepare a roll of the best of some traits. Among several, `strength` is added to Athletics alone."""

    def level_of(name: str) -> Values:
        return plus(s.sheets.level(roller, name), strength if name == "athletics" else 0)

    mods = mods or Mods()
    names = [traits] if isinstance(traits, str) else list(traits)
    if len(names) == 1:
        mods.add(s.sheets.of(roller, lambda sheet, name: sheet.nudges.get(name, 0), names[0]), "training")
    kinds = ["social"] * (names[0] in SOCIAL) + ["magic"] * names[0].endswith("magic")
    named = names if set(names) <= _BODILY else [name for name in names if name not in _BODILY]
    level = reduce(most, map(level_of, named))
    if len(named) < len(names):
        # Armor hampers only the bodily traits, so one of those is chosen where it is still the better.
        bodily = reduce(most, (level_of(name) for name in names if name in _BODILY))
        by_body = plus(2 * bodily, hamper(s, Mods(), roller).halves(s.rules)) > 2 * level
        level = choose(by_body, bodily, level)
        hamper(s, mods, roller, by_body)
    return prepare(s, roller, opponent, names[0], level, frozenset((*named, *kinds, *tags)), mods)


def _throw(r: Roll) -> Throw:
    return Throw(r.roller, r.purpose, r.tables.fudge, r.variant)


def total(r: Roll) -> Values:
    return plus(r.base, r.dice)


def reroll(r: Roll) -> None:
    r.dice = r.rows.chance.roll(*_throw(r))
    r.rerolled = True
    r.tell("  the new dice are {:+}", r.dice)


def natural_best(r: Roll) -> Values:
    """Whether every die showed a plus."""
    return both(r.is_unforced, r.dice == look_up(r.tables.fudge.faces[:, -1], r.variant))


def contest(
    mine: Roll, theirs: Roll | None, floor: Values = NO_FLOOR, needs: str = "margin", absent: Values = False
) -> Values:
    """Roll, and give the margin over the higher of the other's result and the fixed value. Ties succeed.

    `needs` is how much the caller will use: the `margin`, just that of a success (`hit`), or that and the `total`.
    Where `absent`, the other side has no roll and only the fixed value counts.
    """
    sides = [mine, theirs] if theirs else [mine]

    def faces(r: Roll, dice: Values) -> Values:
        return choose(r.is_unforced, dice, r.forced)

    def margin_of(*dice: Values) -> Values:
        against = choose(absent, floor, most(plus(theirs.base, dice[1]), floor)) if theirs else floor
        return plus(mine.base, dice[0]) - against

    def matters(*dice: Values) -> Values:
        if second_thoughts:
            return wide(dice[0]) * 64 + dice[-1]
        margin = margin_of(*map(faces, sides, dice))
        if needs == "margin":
            return margin
        return most(margin, -1) if needs == "hit" else (margin >= 0) * (wide(margin + 1) * 64 + dice[0])

    second_thoughts = mine.sheets.has_fudge or mine.hooks.listens("after_roll")
    for r, dice in zip(sides, mine.rows.chance.roll_together([_throw(r) for r in sides], matters), strict=True):
        r.dice = faces(r, dice)
        if r.rows.told and (r is mine or not one(absent)):
            _tell(r)
    if second_thoughts:
        for r in sides:
            margin = margin_of(*(side.dice for side in sides))
            # How far this side is from having its way; the other side cannot gain while the fixed value rules.
            r.short = -margin if r is mine else choose(absent, 0, margin + 1)
            if "flat" not in r.tags and (made := r.only(r is mine or no(either(r.absent, absent)))):
                _think_again(made)
    return margin_of(*(side.dice for side in sides))


@subroutine
def _think_again(r: Roll) -> None:
    r.hooks.fire("after_roll", r, r.roller, r.opponent)
    point_uses.alter_result(r)


def chance(s: Context, who: Who, purpose: str, level: Values) -> Values:
    """A situational roll: whether the level and bare dice reach Fair."""
    throws = [Throw(who, purpose, s.tables.fudge, EVEN)]
    return plus(level, *s.rows.chance.roll_together(throws, lambda dice: plus(level, dice) >= FAIR)) >= FAIR


def _tell(r: Roll) -> None:
    is_shaken = r.tags & state.MENTAL and one(r.roller.get("sanity"))
    cause = "wounds, fatigue and sanity" if is_shaken else "wounds and fatigue"
    reasons = r.mods.words() + [f"{modifier_word(one(r.hurt))} {cause}"] * bool(one(r.hurt))
    modifiers = f" ({', '.join(reasons)})" if reasons else ""
    level, result = level_word(one(r.level)), level_word(one(total(r)))
    r.tell("  {} rolls {}: {}{}, dice {:+}, for {}", r.roller, r.purpose, level, modifiers, r.dice, result)
