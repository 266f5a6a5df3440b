"""The verbs that reach out at others: attacks, contests and plain damage."""

from collections.abc import Sequence

from worldwalker_sim.dice.die import Die
from worldwalker_sim.engine.batch import Throw, Who
from worldwalker_sim.engine.values import Values, both, choose, least, most, no, one, plus
from ...model.abilities import Deed, Expression, Power
from ...model.gear import Spell
from ...model.ladder import level_word
from ...rules import attack as attacks
from ...rules import defence, gear, grid, harm, hits, rolls, state, targeting
from ...rules.happenings import Attack, Contest, Roll
from ...rules.modifiers import Mods
from ...rules.movement import Move
from ...rules.tracks import severity
from .. import estimates
from ..contexts import Use, do
from .verb import branch, verb


@verb(
    "foe",
    with_="weapon|off hand|best=weapon",
    by="person=me",
    bonus="modifier=0",
    effect_value="number=0",
    skill="number=0",
    reach="number=",
    spell="spell=",
    then="deeds with attack hit margin=",
    after="deeds with attack=",
)
def attack(
    s: Use,
    with_: str,
    by: str,
    bonus: Expression,
    effect_value: Expression,
    skill: Expression,
    reach: Expression | None,
    spell: Spell | None,
    then: Sequence[Deed],
    after: Sequence[Deed],
) -> None:
    """Attack the foe, if it is in range. `then` follows a hit, and `after` any attack.

    A `spell` has `effect_value` or `damage` dice, `range`, `trait`, and is `against` evasion or willpower.
    """
    arms, attacker = s.arms, s.person(by)
    arm = attacker.get("weapon")
    if spell:
        arm = attacker.of(arms.for_spell[spell])
    elif with_ == "off hand":
        arm = gear.off_hand(s, attacker)
    elif with_ == "best":
        arm = estimates.best_spell(s, attacker, s.foe, at_once=True)[0]
    near = grid.gap(s, attacker, s.foe) <= (reach(s) if reach else arms.reach[arm])
    willing = targeting.may_aim_at(s, attacker, s.foe)
    ready = both(state.alert(attacker), state.able(s.foe), near, willing, gear.unloaded(s, attacker, arm) == 0)
    if not (made := s.only(ready)):
        return
    if made.triggered and "move" in made.owned.rule.scope.known:
        move = made.the(Move)
        move.answers = move.answers.including(made.me)
        made.me.set("struck the mover", state.own_turn(made, move.mover))
    elif made.triggered and "attack" in made.owned.rule.scope.known:
        made.the(Attack).answered = True
        made.me.set("has answered", 1)
    mods = Mods().add(bonus(made), made.owned.label)
    made = made.reacting() if made.triggered or by != "me" else made
    a = Attack(made, attacker=made.cut(attacker), target=made.foe, arm=made.cut(arm), mods=mods, special=True)
    a.extra_value, a.extra_skill = effect_value(made), skill(made)
    a.reach, (a.struck_x, a.struck_y) = reach(made) if reach else 0, grid.square(made.foe)
    attacks.make(a)
    made = made.inside(a).against(a.target)
    do(made.only(a.hit) if then else None, then)
    do(made, after)


@verb(
    "foe",
    roll="trait",
    against="trait",
    fixed="number=",
    by="me|foe=me",
    bonus="modifier=0",
    their_bonus="modifier=0",
    fear="yes/no=no",
    then="deeds with margin=",
    else_="deeds with margin=",
)
def contest(
    s: Use,
    roll: str | int,
    against: str | int,
    fixed: Expression | None,
    by: str,
    bonus: Expression,
    their_bonus: Expression,
    fear: bool,
    then: Sequence[Deed],
    else_: Sequence[Deed],
    power: Power | None = None,
) -> None:
    """An opposed roll between me and the foe; whoever it is `by` wins ties. `then` follows that one's success.

    A level in place of the first trait is rolled flat, and in place of the second it is a fixed difficulty.
    """
    if not (c := s.only(no(fear and s.hooks.grants("fearless", s, s.foe)))):
        return
    first, second = (c.me, c.foe) if by == "me" else (c.foe, c.me)

    a = found if power and (found := c.the(Attack)).power is power else None

    def side(who: Who, other: Who, trait: str | int, extra: Expression) -> Roll:
        mods = (attacks.modifiers(a) if a and who is c.me else Mods()).add(extra(c), c.owned.label)
        if isinstance(trait, int):
            return rolls.prepare(c, who, other, c.owned.label, trait, frozenset({"flat"}), mods)
        if trait == "evasion":
            return defence.evasion(c, who, other, mods=mods)
        tags = ["active", *["attack"] * bool(a)] if who is c.me else ["defense", *["fear"] * fear]
        return rolls.trait_roll(c, who, other, trait, *tags, mods=mods)

    floor = most(fixed(c) if fixed else rolls.NO_FLOOR, against if isinstance(against, int) else rolls.NO_FLOOR)
    mine = side(first, second, roll, bonus)
    theirs = None if isinstance(against, int) else side(second, first, against, their_bonus)
    margin = attacks.roll_for_power(a, mine, theirs, floor) if a else rolls.contest(mine, theirs, floor)
    if roll == "evasion":
        # Someone who cannot roll Evasion fails.
        margin = choose(mine.absent, least(margin, -1), margin)
    if c.rows.told:
        fixed_value = f", against at least {level_word(one(floor))}" * (one(floor) > rolls.NO_FLOOR)
        c.tell("  {} {}{}", first, "succeeds" if one(margin) >= 0 else "fails", fixed_value)
    branch(c.inside(Contest(c, margin=margin)), margin >= 0, then, else_)


@verb(dice="dice", to="person=foe", ddf="all|none|no armor=all", area="yes/no=no")
def damage(s: Use, dice: Die, to: str, ddf: str, area: bool) -> None:
    """Deal dice of damage that earn no Effect Points. Against an `area` attack, the victim may Dive for Cover."""
    victim, a = s.person(to), s.find(Attack) if to != "me" else None
    # Only the damage that a power is made of is changed by what changes an attack's.
    if a and a.power and a.power.damage and a.power in s.owned.rule.powers:
        if not (through := s.only(hits.takes_damage(a))):
            return
        s, victim, a = through, through.cut(victim), through.the(Attack)
        added, is_most = hits.power_damage(a, ddf), a.max_damage
    else:
        added = 0 if ddf == "none" else -defence.ddf(s, victim, s.me, armor=ddf == "all", shield=ddf == "all")
        is_most = False
    halved = area and defence.offer_dive(s, victim, s.me, int(dice.faces.mean()))
    durability = victim.of(s.sheets.durability)

    def dealt(rolled: Values) -> Values:
        rolled = choose(is_most, int(dice.faces.max()), rolled)
        return most(plus(choose(halved, rolled // 2, rolled), added), 0)

    (rolled,) = s.rows.chance.roll_together([Throw(s.me, f"{s.owned.label} damage", dice)], dealt)
    told = "  damage to {}: {} on the dice{}, {:+} for bonuses and DDF, makes {}"
    s.tell(
        told,
        victim,
        lambda: choose(is_most, int(dice.faces.max()), rolled),
        lambda: ", halved" * one(halved),
        added,
        lambda: dealt(rolled),
    )
    harm.wound(s, victim, severity(s.rules, durability, dealt(rolled)), s.me, dealt(rolled), by_attack=to != "me")
