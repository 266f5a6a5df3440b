"""The attack roll, and where the blow or the shot lands."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import SPENT, USED
from worldwalker_sim.engine.tables import figure
from worldwalker_sim.engine.values import Values, anywhere, both, either, most, no, one, plus, when
from ..model import tables
from ..model.sheet import Weapon
from . import combat_points, holds, injuries, to_hit
from .rolls import Rolled, contest, evades, react, roll_amount, roll_or_bid
from .setup import ATTACK, GRAB, IMMOBILIZED, READY, UP, Setup, attacking, free_to_act, into_melee, target_of, total
from .to_hit import Modifiers, guard, skill

_GRABS = "grabs at"


def free_attack(setup: Setup, me: Who) -> None:
    """Against a covered target. If the target wins the contest to go first, this is the attacker's only attack."""
    if not (me := me.only(both(me.get("covering") > 0, me.get("action") == ATTACK))):
        return
    foe = target_of(me)
    me.rows.tell("{} has {} covered.", me, foe)
    beaten: Values = False
    if racer := foe.only(free_to_act(foe)):
        quick = evades(setup, racer)
        watchful = react(racer.rows.cut(me), "perception", me.of(setup.reaction["perception"]))
        beaten = racer.rows.paste(False, contest(quick, watchful)[0])
    me.only(beaten).rows.tell("  {} goes first, so the attack is not free.", foe)
    if me := me.only(no(beaten)):
        me.count((USED, "free attack"))
        _attack(setup, me)


def act(setup: Setup, me: Who, swing: int) -> None:
    """One of a fighter's attacks. Whoever is felled this round still makes it."""
    action = me.get("action")
    if swing == 0 and (grappler := me.only(action == GRAB)):
        _grab(setup, grappler)
    extra = swing - setup.sheets[me.index].attacks
    paid_for = extra < 0 or extra < me.get("bought_attacks")
    if me := me.only(both(action == ATTACK, paid_for)):
        _attack(setup, me)


def _attack(setup: Setup, me: Who) -> None:
    sheet = setup.sheets[me.index]
    shooting = me.get("shooting")
    if sheet.missile:
        loaded = both(shooting > 0, no(me.get("loading")), sheet.shots is None or me.get("shots") > 0)
        if shooter := me.only(loaded):
            _shoot(setup, shooter, sheet.missile)
    if fighter := me.only(no(shooting)):
        knockout = _knocks_out(setup, fighter)
        if stunner := fighter.only(knockout):
            _knock_out(setup, stunner, sheet.close)
        if striker := fighter.only(no(knockout)):
            _strike(setup, striker, sheet.close)
    me.set("covering", 0)


def _knocks_out(setup: Setup, me: Who) -> Values:
    """Whether this blow is an attempt at a knockout, which needs a target at some disadvantage."""
    foe = target_of(me)
    if not anywhere(wanted := setup.policy.knocks_out(me, foe)):
        return False
    exposed = either(me.get("covering") > 0, foe.get("surprise") > READY, foe.get("held") == IMMOBILIZED)
    return both(wanted, either(exposed, foe.of(setup.open)), me.get("surprise") == READY, foe.get("state") == UP)


def _strike(setup: Setup, me: Who, weapon: Weapon) -> None:
    foe, called = target_of(me), _calls_shot(setup, me)
    if hits := me.rows.only(_roll(setup, me, foe, "attacks", weapon, skill(setup, me, weapon, called)).success):
        hitter = hits.cut(me)
        injuries.hurt(setup, hitter, hits.cut(foe), _damage(setup, hitter, weapon, hits.cut(called)))


def _knock_out(setup: Setup, me: Who, weapon: Weapon) -> None:
    asked, foe = combat_points.granted(setup, me).knockout, target_of(me)
    points = when(asked <= combat_points.unspent(setup, me), asked)
    me.count((USED, "knockout"))
    me.count((SPENT, "combat points"), points)
    terms = skill(setup, me, weapon, True) | {"points for the knockout": -points}
    if foe := foe.only(_roll(setup, me, foe, "tries to knock out", weapon, terms).success):
        direct = foe.rows.cut(plus(1, points >= tables.KNOCKOUT_POINTS))
        evaded = evades(setup, foe, foe.of(setup.headgear))
        if foe := foe.only(no(evaded)):
            hitter = foe.rows.who(me.index)
            injuries.hurt(setup, hitter, foe, _damage(setup, hitter, weapon), foe.rows.cut(direct))


def _grab(setup: Setup, me: Who) -> None:
    foe, weapon = target_of(me), setup.sheets[me.index].close
    me.count((USED, "immobilize"))
    if me := me.only(_roll(setup, me, foe, _GRABS, weapon, skill(setup, me, weapon, True)).success):
        holds.take_hold(setup, me)


def _shoot(setup: Setup, me: Who, weapon: Weapon) -> None:
    foe, called = target_of(me), _calls_shot(setup, me)
    me.add("shots", -(setup.sheets[me.index].shots is not None))
    me.set("loading", most(figure(weapon.actions - 1) - total(no(me.get("mobbed"))), 0))
    melee = False if setup.duel else into_melee(me)
    cover = when(melee, to_hit.melee_cover(foe.get("mobbed") + 1))
    own = skill(setup, me, weapon, called)
    face, hit = _roll(setup, me, foe, "shoots at", weapon, own, cover)
    if hits := me.rows.only(hit):
        hitter, victim = hits.cut(me), hits.cut(foe)
        damage = _damage(setup, hitter, weapon, hits.cut(called))
        injuries.hurt(setup, hitter, victim, damage)
        if wild := hits.only(hits.cut(melee)):
            spare = wild.cut(hits.cut(to_hit.need(*own.values(), -face)))
            _hit_others_too(setup, wild.cut(hitter), weapon, spare, wild.cut(hits.cut(cover)), wild.cut(damage))
    if misser := me.only(both(melee, no(hit))):
        _go_astray(setup, misser, weapon)


def _hit_others_too(setup: Setup, me: Who, weapon: Weapon, spare: Values, cover: Values, damage: Values) -> None:
    """Those attacking the target are at risk if the roll, with `spare` points in hand, would have hit them as well."""
    foe = target_of(me)
    for index in setup.everyone:
        other = me.rows.who(index)
        if index == me.index or not anywhere(close := attacking(other, foe)):
            continue
        margin = total(spare, *guard(setup, me, other, weapon, cover).values())
        if other := other.only(both(close, margin >= 0)):
            other.rows.tell("  The shot may also hit {}.", other)
            taken = other.rows.cut(damage)
            if other := other.only(no(evades(setup, other))):
                injuries.hurt(setup, None, other, other.rows.cut(taken))


def _go_astray(setup: Setup, me: Who, weapon: Weapon) -> None:
    foe = target_of(me)
    left = total(me.rows.chance.pick(me, "stray", foe.get("mobbed") - attacking(foe, me)))
    for index in setup.everyone:
        if index == me.index:
            continue
        other = me.rows.who(index)
        close = either(attacking(other, foe), both(attacking(foe, other), other.get("state") == UP))
        unlucky, left = other.only(both(close, left == 0)), total(left, -total(close))
        if unlucky:
            unlucky.rows.tell("  The shot strays toward {}.", unlucky)
            if unlucky := unlucky.only(no(evades(setup, unlucky, unlucky.of(setup.defense)))):
                damage = roll_amount(unlucky.rows.who(me.index), "damage", weapon.damage)
                injuries.hurt(setup, None, unlucky, damage)


def _calls_shot(setup: Setup, me: Who) -> Values:
    called = anywhere(wanted := setup.policy.calls_shot(me)) and both(wanted, me.get("surprise") == READY)
    me.count((USED, "called shot"), called)
    return called


def _roll(setup: Setup, me: Who, foe: Who, verb: str, weapon: Weapon, own: Modifiers, cover: Values = 0) -> Rolled:
    """`cover` is that of the melee that a shot goes into, where the face also decides who else is hit."""
    terms = own | guard(setup, me, foe, weapon, cover)
    if me.rows.told:
        parts = "".join(f", {name} {one(term):+}" for name, term in terms.items() if one(term))
        using = f" with {weapon.name}" if weapon.name and verb != _GRABS else ""
        me.rows.tell("{} {} {}{} ({}{}).", me, verb, foe, using, tables.TO_HIT, parts)
    return roll_or_bid(setup, me, "attack", to_hit.need(*terms.values()), any_face=anywhere(cover))


def _damage(setup: Setup, me: Who, weapon: Weapon, called: Values = False) -> Values:
    covering = when(me.get("covering") > 0, tables.COVERED_DAMAGE)
    extra = total(me.get("bought_damage"), covering, when(called, setup.rules.called_shot_damage))
    damage = roll_amount(me, "damage", weapon.damage, extra)
    if me.rows.told:
        me.rows.tell("  Damage {}: {}.", str(weapon.damage.plus(one(extra))), damage)
    return damage


def number_to_hit(setup: Setup, me: Who) -> Values:
    """What an ordinary attack on its target needs, where nobody else is in the way."""
    weapon, foe = setup.sheets[me.index].first_arm, target_of(me)
    terms = skill(setup, me, weapon, _calls_shot(setup, me)) | guard(setup, me, foe, weapon)
    return to_hit.need(*terms.values())
