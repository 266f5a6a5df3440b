"""Trait rolls, opposed and fixed (rulings A2, A3, A11, A16)."""

from collections.abc import Sequence
from functools import reduce

from worldwalker_sim.dice.die import EVEN
from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.chance import Throw
from worldwalker_sim.engine.values import Values, both, choose, look_up, most, no, one, plus, wide
from worldwalker_sim.rulesets.worldwalker.model.ladder import FAIR, SOCIAL, level_word, modifier_word
from worldwalker_sim.rulesets.worldwalker.rules import status
from worldwalker_sim.rulesets.worldwalker.rules.modifiers import Mods, split
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.rules.state import shielded, tier
from worldwalker_sim.rulesets.worldwalker.tactics import thrift

NO_FLOOR = -60
UNFORCED = 99
_BODILY = frozenset({"acrobatics", "athletics", "swimming", "stealth"})
_HINDRANCES = (-1, -2, -4)


def prepare(
    s: Scene,
    roller: Who,
    opponent: Who | None,
    purpose: str,
    level: Values,
    tags: frozenset[str],
    mods: Mods | None = None,
    mental: Values = False,
    forced: Values = UNFORCED,
) -> Scene:
    """Gather a roll's modifiers. Its tags name its trait and what it is for; `active` is one that the roller starts."""
    fight, mods = s.fight, mods or Mods()
    book = fight.book
    r = s.new(roller=roller, opponent=opponent, purpose=purpose, level=level, tags=tags, mods=mods, forced=forced)
    if "flat" in tags:
        return _settled(r, 0)
    if "active" in tags:
        hindered = tier(roller, "hindered")
        for degree, halves in enumerate(_HINDRANCES, 1):
            mods.add(halves, "hindered", hindered == degree)
        if (aided := roller.get("aided") > 0) is not False:
            mods.add(1, "aided", aided)
            roller.set("aided", 0)
    if opponent is not None and (prone := roller.get("prone") > 0) is not False:
        mods.add(-2, "prone", both(prone, no(opponent.get("prone")), no(book.grants("ignore_prone", s, roller))))
    if tags & _BODILY or (fight.rules.action_penalty != "movement" and tags & {"attack", "block"}):
        _hamper(s, mods, roller)
    book.modify(r, tags, roller, opponent)
    book.fire("before_roll", r, roller, opponent)
    thrift.before_roll(r)
    return _settled(r, status.penalty(s, roller, bool(tags & status.MENTAL) or mental, "social" in tags))


def _hamper(s: Scene, mods: Mods, who: Who, where: Values = True) -> Mods:
    """Add the Action penalties of its armor and shield."""
    mods.add(who.of(s.fight.cast.armor("action")), "armor", both(where, who.get("armor") > 0))
    return mods.add(who.of(s.fight.cast.shield("action")), "shield", both(where, shielded(who)))


def _settled(r: Scene, hurt: Values) -> Scene:
    whole, variant = split(plus(r.mods.halves(r.fight.rules), hurt))
    return r.new(base=plus(r.level, whole), variant=variant, hurt=hurt, dice=0, short=0, rerolled=False)


def trait_roll(
    s: Scene,
    roller: Who,
    opponent: Who | None,
    traits: str | Sequence[str],
    *tags: str,
    mods: Mods | None = None,
) -> Scene:
    """Prepare a roll of the best of some traits."""
    cast, mods = s.fight.cast, mods or Mods()
    names = [traits] if isinstance(traits, str) else list(traits)
    if len(names) == 1:
        mods.add(roller.of(cast.nudge(names[0])), "training")
    kinds = ["social"] * (names[0] in SOCIAL) + ["magic"] * names[0].endswith("magic")
    named = names if set(names) <= _BODILY else [name for name in names if name not in _BODILY]
    level = reduce(most, (roller.of(cast.trait(name)) for name in named))
    if len(named) < len(names):
        # Armor hampers only the bodily traits, so one of those is chosen where it is still the better.
        bodily = reduce(most, (roller.of(cast.trait(name)) for name in names if name in _BODILY))
        by_body = plus(2 * bodily, _hamper(s, Mods(), roller).halves(s.fight.rules)) > 2 * level
        level = choose(by_body, bodily, level)
        _hamper(s, mods, roller, by_body)
    return prepare(s, roller, opponent, names[0], level, frozenset((*named, *kinds, *tags)), mods)


def throw(r: Scene, purpose: str = "") -> Throw:
    return Throw(r.roller, purpose or r.purpose, r.fight.fudge, r.variant)


def total(r: Scene) -> Values:
    return plus(r.base, r.dice)


def reroll(r: Scene) -> None:
    r.put("dice", r.rows.chance.roll(*throw(r)))
    r.put("rerolled", True)
    r.tell("  the new dice are {:+}", r.dice)


def natural_best(r: Scene) -> Values:
    """Whether every die showed a plus."""
    return both(r.forced == UNFORCED, r.dice == look_up(r.fight.fudge.faces[:, -1], r.variant))


def contest(
    mine: Scene, theirs: Scene | None, floor: Values = NO_FLOOR, needs: str = "margin", absent: Values = False
) -> Values:
    """Roll, and give the margin over the higher of the other's result and the fixed value. Ties succeed.

    `needs` is how much the caller will use: the `margin`, just that of a success (`hit`), or that and the `total`.
    Where `absent`, the other side has no roll and only the fixed value counts.
    """
    fight, sides = mine.fight, [mine, theirs] if theirs else [mine]

    def faces(r: Scene, dice: Values) -> Values:
        return choose(r.forced == UNFORCED, dice, r.forced)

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

    second_thoughts = fight.has_fudge or fight.book.listens("after_roll")
    for r, dice in zip(sides, mine.rows.chance.roll_together([throw(r) for r in sides], matters), strict=True):
        r.put("dice", faces(r, dice))
        if r.rows.told and (r is mine or not one(absent)):
            r.tell("  {}", _told(r))
    if second_thoughts:
        for r in sides:
            margin = margin_of(*(side.dice for side in sides))
            # How far this side is from having its way; the other side cannot gain while the fixed value rules.
            r.put("short", -margin if r is mine else choose(absent, 0, margin + 1))
            if "flat" not in r.tags:
                fight.book.fire("after_roll", r, r.roller, r.opponent)
                thrift.after_roll(r)
    return margin_of(*(side.dice for side in sides))


def chance(s: Scene, who: Who, purpose: str, level: Values) -> Values:
    """A situational roll: whether the level and bare dice reach Fair (ruling A17)."""
    throws = [Throw(who, purpose, s.fight.fudge, EVEN)]
    return plus(level, *s.rows.chance.roll_together(throws, lambda dice: plus(level, dice) >= FAIR)) >= FAIR


def _told(r: Scene) -> str:
    reasons = r.mods.words() + [f"{modifier_word(one(r.hurt))} wounds and fatigue"] * bool(one(r.hurt))
    modifiers = f" ({', '.join(reasons)})" if reasons else ""
    name = r.fight.members[one(r.roller.index)].name
    result = level_word(one(total(r)))
    return f"{name} rolls {r.purpose}: {level_word(one(r.level))}{modifiers}, dice {one(r.dice):+}, for {result}"
