"""Damage, unconsciousness and death."""

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.game import DEALT
from worldwalker_sim.engine.tables import figure
from worldwalker_sim.engine.values import Values, anywhere, both, either, least, most, no, one, when
from worldwalker_sim.rulesets.common.blame import blame
from ..model import tables
from .rolls import react, roll, roll_or_bid, spend_mojo
from .setup import DEAD, SEMI_CONSCIOUS, UNCONSCIOUS, UP, Setup, total

#: No roll can succeed long before this, so counting further would only risk overflow.
MOST_INJURIES = 999


def hurt(setup: Setup, attacker: Who | None, victim: Who, damage: Values, direct: Values = 0) -> None:
    """Damage comes off verve, then survival, and what is left becomes injuries. `direct` of it skips both."""
    if attacker:
        attacker.count((DEALT, "damage"), damage)
        # Nobody falls to one blow here, but to the roll at the round's end.
        blame([member.side for member in setup.members], attacker, victim, damage)
    left = damage
    if anywhere(direct):
        direct = least(damage, direct)
        left = damage - direct
    if anywhere(victim.of(setup.has_verve)):
        left = _take_from(victim, "verve", left)
    if setup.rolls_survival.any:
        victim.only(both(victim.of(setup.rolls_survival), left > 0)).set("bled", 1)
    emptied = setup.rules.roll_at_zero_survival and both(left > 0, victim.get("survival") == left)
    gained = total(_take_from(victim, "survival", left), direct)
    if injured := victim.only(gained > 0):
        injured.set("fresh", least(injured.get("fresh") + injured.rows.cut(gained), MOST_INJURIES))
    if victim.rows.told:
        verve = f"verve {one(victim.get('verve'))}, " if one(victim.of(setup.has_verve)) else ""
        victim.rows.tell("  {} has {}survival {}, injuries {}.", victim, verve, victim.get("survival"), _all(victim))
    victim.only(emptied).set("jolted", 1)
    if setup.rolls_each_hit and (shaken := victim.only(either(gained > 0, emptied))):
        _injury_rolls(setup, shaken, _all(shaken), shaken.rows.cut(gained > 0), "fate")


def _take_from(victim: Who, pool: str, damage: Values) -> Values:
    """Empty the pool as far as need be, and give back the damage that is left."""
    held = total(victim.get(pool))
    taken = least(held, damage)
    victim.set(pool, held - taken)
    return damage - taken


def _all(who: Who) -> Values:
    return least(total(who.get("injuries"), who.get("fresh")), MOST_INJURIES)


def settle(setup: Setup, index: int, rows: Rows) -> None:
    """The end of the round for one fighter: its time runs down, and new injuries count and are rolled for."""
    me = rows.who(index)
    if anywhere(clock := me.get("clock")):
        fading = me.only(clock > 0)
        fading.add("clock", -1)
        _die(fading.only(no(fading.get("clock"))), "state", "{} runs out of time, and dies.")
    fresh = me.get("fresh")
    if not (me := me.only(either(fresh > 0, me.get("jolted") > 0))):
        return
    injuries = _all(me)
    me.set("injuries", injuries)
    me.set("fresh", 0)
    if setup.rolls_each_hit:
        me.set("state", most(me.get("state"), me.get("fate")))
    else:
        _injury_rolls(setup, me, injuries, me.rows.cut(fresh) > 0, "state")
    rouses = both(setup.policy.rouses(me), me.get("mojo") > 0)
    if anywhere(rouses) and (me := me.only(both(rouses, me.get("state") == UNCONSCIOUS))):
        spend_mojo(me, "semi-consciousness", 1)
        me.set("state", SEMI_CONSCIOUS)
        me.rows.tell("{} spends 1 mojo, and is semi-conscious.", me)


def _injury_rolls(setup: Setup, me: Who, injuries: Values, gained: Values, column: str) -> None:
    """Roll to stay conscious, then against death. The state that results goes to `column`."""
    state = most(me.get("state"), me.get(column)) if column != "state" else me.get("state")
    ignored = me.of(setup.ignored)
    at_risk = both(state != DEAD, either(ignored == 0, injuries > ignored))
    if awake := me.only(both(at_risk, state <= SEMI_CONSCIOUS)):
        own = awake.rows.cut(injuries)
        awake.rows.tell("{} must stay conscious, with injuries {}.", awake, own)
        need = total(awake.of(setup.reaction["fortitude"]), -own)
        falling = no(roll_or_bid(setup, awake, "fortitude", need).success)
        if fallen := awake.only(falling):
            fallen.set(column, UNCONSCIOUS)
            fallen.set("clock", 0)
            fallen.rows.tell("  {} falls unconscious.", fallen)
        state = most(state, when(awake.rows.paste(False, falling), UNCONSCIOUS))
    buffer = me.get("survival")
    if setup.rules.death_threshold != "survival":
        buffer = total(buffer, me.get("verve"))
    if me := me.only(both(at_risk, gained, either(injuries > buffer, me.get("dying") > 0))):
        _face_death(setup, me, me.rows.cut(injuries), me.rows.cut(state != UP), column)


def _face_death(setup: Setup, me: Who, injuries: Values, out: Values, column: str) -> None:
    margin = total(me.of(setup.endurance), -injuries)
    dying = me.get("dying") > 0
    if tested := me.only(no(dying)):
        tested.rows.tell("{} contests death.", tested)
        threatened = tested.only(roll(tested, "injury", tested.rows.cut(injuries)).success)
        if threatened:
            need = total(margin, when(out, tables.UNCONSCIOUS_ON_DEATH), me.of(setup.death_bonus))
            need = threatened.rows.cut(tested.rows.cut(need))
            lost = no(roll_or_bid(setup, threatened, "endurance", need).success)
            dying = tested.rows.paste(dying, threatened.rows.paste(False, lost))
    if not (me := me.only(dying)):
        return
    margin, out = me.rows.cut(margin), me.rows.cut(out)
    me.set("dying", 1)
    _die(me.only(margin <= 0), column, "  {} dies at once.")
    if me.rows.told and one(margin) > 0:
        me.rows.tell("  {} is dying, with at most {} {} to live.", me, margin, "hours" if one(out) else "minutes")
    if fighting_on := me.only(both(margin > 0, margin <= setup.rules.minutes_counted, no(out))):
        # Rolls made in mid-round come before that round's tick of the clock.
        rounds = total(fighting_on.rows.cut(margin)) * tables.ROUNDS_A_MINUTE + setup.rolls_each_hit
        running = fighting_on.get("clock")
        fighting_on.set("clock", least(rounds, total(running, when(no(running), rounds))))


def rest(setup: Setup, me: Who) -> None:
    """A night's rest. A Health success heals an injury if there is one, or else a point of survival a level."""
    sheet = setup.sheets[me.index]
    me.rows.tell("{} rests for a night.", me)
    healthy = react(me, "health", me.of(setup.reaction["health"]))
    mended = both(healthy, me.get("injuries") > 0)
    regained = total(no(healthy), when(both(healthy, no(mended)), figure(sheet.level)))
    me.add("injuries", -total(mended))
    me.set("survival", least(me.get("survival") + regained, figure(sheet.survival.bonus)))


def _die(me: Who, column: str, news: str) -> None:
    me.set(column, DEAD)
    me.set("clock", 0)
    me.rows.tell(news, me)
