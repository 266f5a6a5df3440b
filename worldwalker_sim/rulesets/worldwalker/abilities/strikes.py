"""The verbs that reach out at others: attacks, contests, bursts and plain damage."""

from collections.abc import Sequence

from worldwalker_sim.dice.die import Die
from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.chance import Throw
from worldwalker_sim.engine.formation import PLACE
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, most, no, plus, wide
from worldwalker_sim.rulesets.worldwalker.abilities.language import Expression
from worldwalker_sim.rulesets.worldwalker.abilities.verbs import Deed, branch, do, person, verb
from worldwalker_sim.rulesets.worldwalker.model.ladder import FAIR
from worldwalker_sim.rulesets.worldwalker.rules import attack as attacks
from worldwalker_sim.rulesets.worldwalker.rules import conditions, defence, economy, gear, grid, harm, rolls, state
from worldwalker_sim.rulesets.worldwalker.rules.modifiers import Mods
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.rules.tracks import severity
from worldwalker_sim.rulesets.worldwalker.rules.wielding import Spell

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
    s: Scene,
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
    arms, attacker = s.fight.arms, person(s, by)
    arm = attacker.get("weapon")
    if spell:
        arm = attacker.of(arms.for_spell(spell))
    elif with_ == "off hand":
        arm = choose(gear.usable(s, attacker, arms.other[arm]), arms.other[arm], attacker.of(arms.bare))
    elif with_ == "best":
        arm = s.fight.book.best_attack(s, attacker, s.foe)
    near = grid.gap(attacker, s.foe) <= (reach(s) if reach else arms.reach[arm])
    willing = no(s.fight.book.grants("cannot_attack", s, attacker, s.foe))
    ready = both(state.alert(attacker), state.able(s.foe), near, willing, gear.unloaded(s, attacker, arm) == 0)
    if not (made := s.where(ready, striker=attacker, chosen_arm=arm)):
        return
    if made.answering:
        made.put("answered", True)
    mods = Mods().add(bonus(made), made.ability)
    made = made.new(reaction=made.reaction or made.triggered)
    a = attacks.attack(
        made,
        made.striker,
        made.foe,
        made.chosen_arm,
        mods,
        extra_value=effect_value(made),
        extra_skill=skill(made),
        special=True,
    )
    do(a.only(a.hit) if then else None, then)
    do(a, after)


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
    s: Scene,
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
    if not (c := s.only(no(fear and s.fight.book.grants("fearless", s, s.foe)))):
        return
    first, second = (c.me, c.foe) if by == "me" else (c.foe, c.me)

    def side(who: Who, other: Who, trait: str | int, extra: Expression) -> Scene:
        mods = Mods().add(extra(c), c.ability)
        if isinstance(trait, int):
            return rolls.prepare(c, who, other, c.ability, trait, frozenset({"flat"}), mods)
        if trait == "evasion":
            return defence.evasion(c, who, other)
        tags = ["active"] if who is c.me else ["defense", *["fear"] * fear]
        return rolls.trait_roll(c, who, other, trait, *tags, mods=mods)

    floor = most(fixed(c) if fixed else rolls.NO_FLOOR, against if isinstance(against, int) else rolls.NO_FLOOR)
    mine = side(first, second, roll, bonus)
    theirs = None if isinstance(against, int) else side(second, first, against, their_bonus)
    margin = rolls.contest(mine, theirs, floor)
    if roll == "evasion":
        margin = choose(either(state.helpless(first), state.unaware(c, first, second)), least_failure(margin), margin)
    branch(c.new(margin=margin), margin >= 0, then, else_)


def least_failure(margin: Values) -> Values:
    """Someone who cannot roll Evasion fails."""
    return -most(-margin, 1)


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
    s: Scene,
    who: str,
    within: Expression | None,
    around: str,
    aisle: Expression | None,
    most_: Expression | None,
    test: Expression | None,
    do_: Sequence[Deed],
) -> None:
    """Do something to each able combatant, who is then the `foe`: in a burst, an aisle or a chain."""
    centre = grid.square(s.me if around == "me" and not aisle else s.foe)
    e = s.new(nth=0, centre_x=centre[0], centre_y=centre[1], first_foe=s.foe)
    # Who is caught is settled first, since the deeds may move them.
    caught = [(one, _caught(e, one, who, None if around == "last" else within, aisle)) for one in e.everyone()]
    caught = [(one, mask) for one, mask in caught if anywhere(mask)]
    last: Values = -1
    # Each pass takes every row's next victim, so there are only as many passes as the fullest burst holds.
    for _ in caught:
        waiting = [(one, both(mask, last < one.get(PLACE))) for one, mask in caught]
        if around == "last" and within:
            here = e.centre_x, e.centre_y
            waiting = [(one, both(mask, grid.apart(here, grid.square(one)) <= within(e))) for one, mask in waiting]
        following, found = state.foremost(e, waiting)
        last = choose(found, following.get(PLACE), _NOBODY)
        if not (turn := e.where(both(found, e.nth < most_(e) if most_ else True), foe=following)):
            return
        hit = turn.only(both(state.able(turn.foe), test(turn) if test else True))
        if hit and hit.magic:
            hit = hit.only(no(s.fight.book.wards_off(hit, hit.foe, hit.me)))
        if hit:
            do(hit, do_)
            hit.put("nth", hit.nth + 1)
            if around == "last":
                hit.put("centre_x", hit.foe.get("x"))
                hit.put("centre_y", hit.foe.get("y"))


def _caught(e: Scene, one: Who, who: str, within: Expression | None, aisle: Expression | None) -> Values:
    hostile, myself = state.hostile(e, e.me, one), state.same(e.me, one)
    chosen = {
        "foes": hostile,
        "other foes": both(hostile, no(state.same(one, e.first_foe))),
        "allies": no(either(hostile, myself)),
        "others": no(myself),
        "everyone": True,
    }[who]
    if chosen is False:
        return False
    centre, spot = (e.centre_x, e.centre_y), grid.square(one)
    in_aisle = grid.in_aisle(grid.square(e.me), centre, spot, aisle(e)) if aisle else True
    return both(chosen, state.able(one), in_aisle, grid.apart(centre, spot) <= within(e) if within else True)


@verb(dice="dice", to="person=foe", ddf="all|none|no armor=all", area="yes/no=no")
def damage(s: Scene, dice: Die, to: str, ddf: str, area: bool) -> None:
    """Deal dice of damage that earn no Effect Points. Against an `area` attack, the victim may Dive for Cover."""
    fight, victim = s.fight, person(s, to)
    d = s.new(victim=victim, halved=False)
    if area:
        _dive_for_cover(d, int(dice.faces.mean()))
    soak = 0 if ddf == "none" else defence.ddf(d, victim, s.me, worn=ddf == "all", shield=ddf == "all")
    durability = victim.of(fight.cast.durability)

    def dealt(rolled: Values) -> Values:
        return most(plus(choose(d.halved, rolled // 2, rolled), -soak), 0)

    (rolled,) = d.rows.chance.roll_together([Throw(s.me, f"{s.ability} damage", dice)], dealt)
    d.tell("  damage to {}: {} on the dice, {} DDF, makes {}", victim, rolled, soak, lambda: dealt(rolled))
    harm.wound(d, victim, severity(fight.rules, durability, dealt(rolled)), s.me, dealt(rolled), by_attack=to != "me")


def _dive_for_cover(d: Scene, usual: int) -> None:
    """Ruling D22. It costs the next attack, so a competent player dives only cheaply or from a grave wound."""
    fight, victim = d.fight, d.victim
    by_move = economy.reacts_by_move(victim, fight.book.grants("dive_as_move", d, victim))
    grave = fight.judgement.share(victim, FAIR, wide(usual - 3) - defence.ddf(d, victim, d.me)) >= 45
    wants = both(
        victim.of(fight.cast.tactic("manoeuvres")), either(by_move, both(grave, economy.reacts_by_standard(victim)))
    )
    may = both(state.alert(victim), no(victim.get("prone")), no(fight.book.grants("no_defense", d, victim)))
    if dives := d.where(both(wants, may), by_move=by_move):
        economy.react(dives.victim, dives.by_move)
        dives.victim.count((USED, "Dive for Cover"))
        dives.tell("  {} dives for cover", dives.victim)
        if nimble := dives.only(dives.by_move):
            fight.book.fire("dived", nimble, nimble.victim, nimble.me)
        dives.put("halved", rolls.contest(defence.evasion(dives, dives.victim, dives.me), None, FAIR, "hit") >= 0)
        if down := dives.only(dives.halved):
            conditions.topple(down, down.victim)
