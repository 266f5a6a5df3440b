"""The verbs that reach out at others: attacks, contests, bursts and plain damage."""

from collections.abc import Sequence

from worldwalker_sim.dice.die import Die
from worldwalker_sim.engine.batch import Throw, Who
from worldwalker_sim.engine.formation import PLACE
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, least, most, no, plus
from worldwalker_sim.rulesets.common.targeting import foremost
from ...model.abilities import Deed, Expression
from ...model.gear import Spell
from ...rules import attack as attacks
from ...rules import defence, gear, grid, harm, rolls, state
from ...rules.happenings import Answerable, Attack, Contest, Roll
from ...rules.modifiers import Mods
from ...rules.tracks import severity
from .. import estimates
from ..contexts import Burst, Use
from .verb import branch, do, verb

_NOBODY = 127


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
        arm = estimates.best_attack(s, attacker, s.foe)
    near = grid.gap(attacker, s.foe) <= (reach(s) if reach else arms.reach[arm])
    willing = no(s.hooks.grants("cannot_attack", s, attacker, s.foe))
    ready = both(state.alert(attacker), state.able(s.foe), near, willing, gear.unloaded(s, attacker, arm) == 0)
    if not (made := s.only(ready)):
        return
    if made.triggered and {"attack", "move"} & made.owned.rule.scope.known:
        made.the(Answerable).answered = True
    mods = Mods().add(bonus(made), made.owned.label)
    made = made.reacting() if made.triggered else made
    a = Attack(made, attacker=made.cut(attacker), target=made.foe, arm=made.cut(arm), mods=mods, special=True)
    a.extra_value, a.extra_skill = effect_value(made), skill(made)
    attacks.make(a)
    made = made.inside(a)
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
) -> None:
    """An opposed roll between me and the foe; whoever it is `by` wins ties. `then` follows that one's success.

    A level in place of the first trait is rolled flat, and in place of the second it is a fixed difficulty.
    """
    if not (c := s.only(no(fear and s.hooks.grants("fearless", s, s.foe)))):
        return
    first, second = (c.me, c.foe) if by == "me" else (c.foe, c.me)

    def side(who: Who, other: Who, trait: str | int, extra: Expression) -> Roll:
        mods = Mods().add(extra(c), c.owned.label)
        if isinstance(trait, int):
            return rolls.prepare(c, who, other, c.owned.label, trait, frozenset({"flat"}), mods)
        if trait == "evasion":
            return defence.evasion(c, who, other)
        tags = ["active"] if who is c.me else ["defense", *["fear"] * fear]
        return rolls.trait_roll(c, who, other, trait, *tags, mods=mods)

    floor = most(fixed(c) if fixed else rolls.NO_FLOOR, against if isinstance(against, int) else rolls.NO_FLOOR)
    mine = side(first, second, roll, bonus)
    theirs = None if isinstance(against, int) else side(second, first, against, their_bonus)
    margin = rolls.contest(mine, theirs, floor)
    if roll == "evasion":
        # Someone who cannot roll Evasion fails.
        margin = choose(either(state.helpless(first), state.unaware(c, first, second)), least(margin, -1), margin)
    branch(c.inside(Contest(c, margin=margin)), margin >= 0, then, else_)


@verb(
    who="foes|other foes|allies|others|everyone",
    within="number=",
    around="me|foe|last=me",
    aisle="number=",
    most_="number=",
    test="condition with foe nth=",
    do_="deeds with foe nth",
)
def each(
    s: Use,
    who: str,
    within: Expression | None,
    around: str,
    aisle: Expression | None,
    most_: Expression | None,
    test: Expression | None,
    do_: Sequence[Deed],
) -> None:
    """Do something to each able combatant, who is then the `foe`: in a burst, an aisle or a chain."""
    x, y = grid.square(s.me if around == "me" and not aisle else s.foe)
    e = s.inside(burst := Burst(s, x=x, y=y))
    # Who is caught is settled first, since the deeds may move them.
    caught = [(one, _caught(e, one, who, None if around == "last" else within, aisle)) for one in e.everyone()]
    caught = [(one, mask) for one, mask in caught if anywhere(mask)]
    last: Values = -1
    # Each pass takes every row's next victim, so there are only as many passes as the fullest burst holds.
    for _ in caught:
        waiting = [(one, both(mask, last < one.get(PLACE))) for one, mask in caught]
        if around == "last" and within:
            here = burst.x, burst.y
            waiting = [(one, both(mask, grid.apart(here, grid.square(one)) <= within(e))) for one, mask in waiting]
        following, found = foremost(e.rows, waiting)
        last = choose(found, following.get(PLACE), _NOBODY)
        if not (turn := e.against(following).only(both(found, burst.reached < most_(e) if most_ else True))):
            return
        hit = turn.only(both(state.able(turn.foe), test(turn) if test else True))
        if hit and hit.owned.ability.entry.form.magic:
            hit = hit.only(no(defence.wards_off(hit, hit.foe, hit.me)))
        if hit:
            do(hit, do_)
            moved = hit.the(Burst)
            moved.reached = moved.reached + 1
            if around == "last":
                moved.x, moved.y = grid.square(hit.foe)


def _caught(e: Use, one: Who, who: str, within: Expression | None, aisle: Expression | None) -> Values:
    hostile, myself = state.hostile(e, e.me, one), state.same(e.me, one)
    chosen = {
        "foes": hostile,
        "other foes": both(hostile, no(state.same(one, e.foe))),
        "allies": no(either(hostile, myself)),
        "others": no(myself),
        "everyone": True,
    }[who]
    if chosen is False:
        return False
    centre, spot = (e.the(Burst).x, e.the(Burst).y), grid.square(one)
    in_aisle = grid.in_aisle(grid.square(e.me), centre, spot, aisle(e)) if aisle else True
    return both(chosen, state.able(one), in_aisle, grid.apart(centre, spot) <= within(e) if within else True)


@verb(dice="dice", to="person=foe", ddf="all|none|no armor=all", area="yes/no=no")
def damage(s: Use, dice: Die, to: str, ddf: str, area: bool) -> None:
    """Deal dice of damage that earn no Effect Points. Against an `area` attack, the victim may Dive for Cover."""
    victim = s.person(to)
    halved = area and defence.offer_dive(s, victim, s.me, int(dice.faces.mean()))
    soak = 0 if ddf == "none" else defence.ddf(s, victim, s.me, armor=ddf == "all", shield=ddf == "all")
    durability = victim.of(s.sheets.durability)

    def dealt(rolled: Values) -> Values:
        return most(plus(choose(halved, rolled // 2, rolled), -soak), 0)

    (rolled,) = s.rows.chance.roll_together([Throw(s.me, f"{s.owned.label} damage", dice)], dealt)
    s.tell("  damage to {}: {} on the dice, {} DDF, makes {}", victim, rolled, soak, lambda: dealt(rolled))
    harm.wound(s, victim, severity(s.rules, durability, dealt(rolled)), s.me, dealt(rolled), by_attack=to != "me")
