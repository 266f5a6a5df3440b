"""The attack roll with all that changes it, and where the blow or the shot lands."""

from __future__ import annotations

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.game import SPENT, USED
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, most, no, one, when
from worldwalker_sim.rulesets.gods_and_monsters.model import tables
from worldwalker_sim.rulesets.gods_and_monsters.model.sheet import Weapon
from worldwalker_sim.rulesets.gods_and_monsters.rules import actions, holds, injuries, targets
from worldwalker_sim.rulesets.gods_and_monsters.rules.field import (
    ATTACK,
    FROZEN,
    GRAB,
    IMMOBILIZED,
    READY,
    SEMI_CONSCIOUS,
    SURPRISED,
    UNAWARE,
    UNCONSCIOUS,
    UP,
    Field,
    free_to_act,
    total,
)
from worldwalker_sim.rulesets.gods_and_monsters.rules.rolls import contest, react, roll, roll_amount

Terms = dict[str, Values]
"""The parts of the number that an attack needs, by the name that a replay gives each."""


def free_attack(field: Field, index: int, rows: Rows) -> None:
    """Against a covered target. If the target wins the contest to go first, this is the attacker's only attack."""
    me = field.standing(rows, index)
    if not me or not (me := me.only(both(me.get("covering") > 0, me.get("action") == ATTACK))):
        return
    foe = field.target(me)
    me.rows.tell("{} has {} covered.", me, foe)
    beaten: Values = False
    if racer := foe.only(free_to_act(foe)):
        quick = react(racer, "evasion", racer.of(field.reaction["evasion"]))
        watchful = react(racer.rows.cut(me), "perception", me.of(field.reaction["perception"]))
        beaten = racer.rows.paste(False, contest(quick, watchful)[0])
    me.only(beaten).rows.tell("  {} goes first, so the attack is not free.", foe)
    if me := me.only(no(beaten)):
        me.count((USED, "free attack"))
        _attack(field, me)


def act(field: Field, index: int, swing: int, rows: Rows) -> None:
    """One of a fighter's attacks. Whoever is felled this round still makes it."""
    me = field.standing(rows, index)
    if not me:
        return
    action = me.get("action")
    if swing == 0 and (grappler := me.only(action == GRAB)):
        _grab(field, grappler)
    paid_for = swing < field.sheets[index].attacks or me.get("spending") > 0
    if me := me.only(both(action == ATTACK, paid_for)):
        _attack(field, me)


def _attack(field: Field, me: Who) -> None:
    sheet = field.sheets[me.index]
    shooting = me.get("shooting")
    if sheet.missile:
        loaded = both(shooting > 0, no(me.get("loading")), sheet.shots is None or me.get("shots") > 0)
        if shooter := me.only(loaded):
            _shoot(field, shooter, sheet.missile)
    if fighter := me.only(no(shooting)):
        knockout = actions.knocks_out(field, fighter, field.target(fighter))
        if stunner := fighter.only(knockout):
            _knock_out(field, stunner, sheet.close)
        if striker := fighter.only(no(knockout)):
            _strike(field, striker, sheet.close)
    me.set("covering", 0)


def _strike(field: Field, me: Who, arm: Weapon) -> None:
    foe, called = field.target(me), _calls_shot(field, me)
    need = _aim(me, "attacks", foe, arm, _skill(field, me, arm, called) | _guard(field, me, foe, arm))
    if hits := me.rows.only(roll(me, "attack", need, field.plans[me.index].bid_attack).success):
        hitter = hits.cut(me)
        injuries.hurt(field, hitter, hits.cut(foe), _damage(field, hitter, arm, hits.cut(called)))


def _knock_out(field: Field, me: Who, arm: Weapon) -> None:
    plan, foe = field.plans[me.index], field.target(me)
    me.count((USED, "knockout"))
    me.count((SPENT, "combat points"), plan.points.knockout)
    terms = _skill(field, me, arm, True) | {"points for the knockout": -plan.points.knockout}
    need = _aim(me, "tries to knock out", foe, arm, terms | _guard(field, me, foe, arm))
    if foe := foe.only(roll(me, "attack", need, plan.bid_attack).success):
        evaded = react(foe, "evasion", foe.of(field.reaction["evasion"]), foe.of(field.headgear))
        if foe := foe.only(no(evaded)):
            hitter = foe.rows.who(me.index)
            injuries.hurt(field, hitter, foe, _damage(field, hitter, arm), 2 if plan.points.knockout else 1)


def _grab(field: Field, me: Who) -> None:
    foe, arm = field.target(me), field.sheets[me.index].close
    me.count((USED, "immobilize"))
    need = _aim(me, "grabs at", foe, None, _skill(field, me, arm, True) | _guard(field, me, foe, arm))
    if me := me.only(roll(me, "attack", need, field.plans[me.index].bid_attack).success):
        holds.take_hold(field, me)


def _shoot(field: Field, me: Who, arm: Weapon) -> None:
    foe, called = field.target(me), _calls_shot(field, me)
    me.add("shots", -(field.sheets[me.index].shots is not None))
    me.set("loading", most(arm.actions - 1 - total(no(me.get("mobbed"))), 0))
    melee = False if field.duel else actions.into_melee(field, me)
    cover = when(melee, total(tables.COVERS.index("strong"), foe.get("mobbed") + 1 >= tables.CROWD))
    skill = _skill(field, me, arm, called)
    need = _aim(me, "shoots at", foe, arm, skill | _guard(field, me, foe, arm, cover))
    face, hit = roll(me, "attack", need, field.plans[me.index].bid_attack, any_face=anywhere(melee))
    if hits := me.rows.only(hit):
        hitter, victim = hits.cut(me), hits.cut(foe)
        damage = _damage(field, hitter, arm, hits.cut(called))
        injuries.hurt(field, hitter, victim, damage)
        if wild := hits.only(hits.cut(melee)):
            spare = wild.cut(hits.cut(total(tables.TO_HIT, *skill.values(), -face)))
            _hit_others_too(field, wild.cut(hitter), arm, spare, wild.cut(hits.cut(cover)), wild.cut(damage))
    if misser := me.only(both(melee, no(hit))):
        _go_astray(field, misser, arm)


def _hit_others_too(field: Field, me: Who, arm: Weapon, spare: Values, cover: Values, damage: Values) -> None:
    """Those attacking the target are at risk if the roll, with `spare` points in hand, would have hit them as well."""
    foe = field.target(me)
    for index in field.everyone:
        other = me.rows.who(index)
        if index == me.index or not anywhere(close := targets.attacking(other, foe)):
            continue
        if other := other.only(both(close, total(spare, *_guard(field, me, other, arm, cover).values()) >= 0)):
            other.rows.tell("  The shot may also hit {}.", other)
            taken = other.rows.cut(damage)
            if other := other.only(no(react(other, "evasion", other.of(field.reaction["evasion"])))):
                injuries.hurt(field, None, other, other.rows.cut(taken))


def _go_astray(field: Field, me: Who, arm: Weapon) -> None:
    foe = field.target(me)
    left = total(me.rows.chance.pick(me, "stray", foe.get("mobbed") - targets.attacking(foe, me)))
    for index in field.everyone:
        if index == me.index:
            continue
        other = me.rows.who(index)
        close = either(targets.attacking(other, foe), both(targets.attacking(foe, other), other.get("state") == UP))
        unlucky, left = other.only(both(close, left == 0)), total(left, -total(close))
        if unlucky:
            unlucky.rows.tell("  The shot strays toward {}.", unlucky)
            evasion = unlucky.of(field.reaction["evasion"])
            if unlucky := unlucky.only(no(react(unlucky, "evasion", evasion, field.sheets[index].defense))):
                injuries.hurt(field, None, unlucky, roll_amount(unlucky.rows.who(me.index), "damage", arm.damage))


def _calls_shot(field: Field, me: Who) -> Values:
    called = field.plans[me.index].maneuver == "called shot" and me.get("surprise") == READY
    me.count((USED, "called shot"), called)
    return called


def _skill(field: Field, me: Who, arm: Weapon, called: Values) -> Terms:
    return {
        "attack": arm.attack,
        "injuries": -me.get("injuries"),
        "combat points": -me.get("paid"),
        "high ground": when(field.on_its_ground(me), field.sheets[me.index].attack_from_ground),
        "surprised": when(me.get("surprise") == SURPRISED, -tables.SURPRISED_ATTACK),
        "called shot": when(called, -tables.CALLED_SHOT),
        "range": -(most(field.distance(me, field.target(me)) - 1, 0) // arm.range) if arm.range else 0,
    }


def _guard(field: Field, me: Who, foe: Who, arm: Weapon, melee_cover: Values = 0) -> Terms:
    state = foe.get("state") if field.finishers else UP
    surprise = foe.get("surprise")
    helpless = either(foe.get("held") == IMMOBILIZED, state >= UNCONSCIOUS)
    covered = both(me.get("covering") > 0, me.get("target") == foe.index, no(helpless))
    unaware = both(either(surprise == UNAWARE, foe.of(field.open)), no(helpless), no(covered))
    agility, posted = foe.of(field.agility), field.on_its_ground(foe)
    terms = {
        "defense": -foe.of(field.defense),
        "cover or high ground": -when(posted, foe.of(field.ground)),
        "defense from combat points": -when(foe.get("spending") > 0, foe.of(field.points_defense)),
        "no Agility": choose(helpless, agility, when(state == SEMI_CONSCIOUS, most(agility, 0))),
        "surprised target": when(either(surprise == SURPRISED, surprise == FROZEN), tables.SURPRISED_DEFENSE),
        "unseen target": when(foe.of(field.unseen), -(tables.UNSEEN_RANGED if arm.range else tables.UNSEEN_CLOSE)),
        # These three do not combine.
        "immobilized target": when(helpless, tables.IMMOBILIZED_TARGET),
        "covered target": when(covered, tables.COVERED_TARGET),
        "target not defending": when(unaware, tables.UNAWARE_TARGET),
    }
    if field.grapplers:
        grappling = either(foe.get("action") == GRAB, foe.get("holding") > 0)
        terms["grappling target"] = when(grappling, tables.GRAPPLER_DEFENSE)
    if field.one_foe.any:
        terms["small shield turned away"] = when(foe.get("target") != me.index, foe.of(field.one_foe))
    if anywhere(melee_cover):
        # The better cover counts, and the weakest kind is worth nothing to any but a warrior.
        own = most(when(posted, foe.of(field.cover)), total(no(foe.of(field.warrior))))
        terms["firing into close combat"] = -most(melee_cover - own, 0)
    return terms


def _aim(me: Who, verb: str, foe: Who, arm: Weapon | None, terms: Terms) -> Values:
    if me.rows.told:
        parts = "".join(f", {name} {one(term):+}" for name, term in terms.items() if one(term))
        using = f" with {arm.name}" if arm and arm.name else ""
        me.rows.tell("{} {} {}{} ({}{}).", me, verb, foe, using, tables.TO_HIT, parts)
    return total(tables.TO_HIT, *terms.values())


def _damage(field: Field, me: Who, arm: Weapon, called: Values = False) -> Values:
    extra = total(
        when(me.get("spending") > 0, field.plans[me.index].points.damage),
        when(me.get("covering") > 0, tables.COVERED_DAMAGE),
        when(called, field.rules.called_shot_damage),
    )
    damage = roll_amount(me, "damage", arm.damage, extra)
    if me.rows.told:
        me.rows.tell("  Damage {}: {}.", str(arm.damage.plus(one(extra))), damage)
    return damage


def number_to_hit(field: Field, me: Who) -> Values:
    """What an ordinary attack on its target needs, where nobody else is in the way."""
    arm, foe = field.sheets[me.index].first_arm, field.target(me)
    return _aim(me, "attacks", foe, arm, _skill(field, me, arm, _calls_shot(field, me)) | _guard(field, me, foe, arm))
