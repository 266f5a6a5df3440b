"""What to hold."""

from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, most, no, plus, times, when, wide
from ..abilities import estimates
from ..abilities.stated_or_planned import has_tactic, would_draw
from ..rules import economy, gear, gear_actions, grid, items, loading, readying, state, targeting
from ..rules.happenings import Turn
from ..rules.kits import HANDS
from ..rules.turn import aim
from . import fetching
from .disarm_worth import pace_with
from .moving import distance_to_go, manoeuvres, spell_range, wanted_range


@subroutine
def rearm(t: Turn) -> None:
    """Get back what it has dropped, or draw a spare."""
    if robbed := t.only(items.lacks(t, t.me)):
        fetching.recover(robbed)
    if frenzied := t.only(
        t.hooks.listens("melee_only") and both(t.hooks.grants("melee_only", t, t.me), _holds_a_missile(t))
    ):
        _put_it_away(frenzied)
    if bare := t.only(t.me.get("weapon") == t.me.of(t.arms.bare)):
        _draw_a_spare(bare)


def _holds_a_missile(t: Turn) -> Values:
    return t.arms.ranged[t.me.get("weapon")]


def _own_arms(t: Turn) -> list[tuple[Values, Values]]:
    """Each, with where it still has it and would draw it."""
    return [(arm, both(gear.usable(t, t.me, arm), would_draw(t, t.me, arm))) for arm in map(t.me.of, t.arms.in_slot)]


def _put_it_away(t: Turn) -> None:
    """For its first melee weapon, which may be its fists."""
    arm = t.me.of(t.arms.bare)
    for own, is_open in reversed(_own_arms(t)):
        arm = choose(both(no(t.arms.ranged[own]), is_open), own, arm)
    readying.swap(t, arm)
    t.wanted_range = wanted_range(t)


def _draw_a_spare(turn: Turn) -> None:
    """Someone whose sheet or `turn` list has it fight bare-handed draws nothing, until it has lost a weapon."""
    arms = turn.arms
    prefers_one = turn.sheets.of(turn.me, lambda sheet: not (sheet.weapons[0].natural or sheet.tactics.turn))
    chosen, named = _choice_of_weapon(turn)
    chose_fists = named is not False and both(named, chosen == turn.me.of(arms.bare))
    if not (t := turn.only(both(either(prefers_one, items.lacks(turn, turn.me)), no(chose_fists)))):
        return
    spares = (*map(t.me.get, HANDS), *map(t.me.of, arms.kits.in_slot[: arms.slots]))
    if not (t := t.only(either(*(both(items.has(t, t.me, item), items.is_a(t, item, "weapon")) for item in spares)))):
        return
    me, bare = t.me, t.me.of(arms.bare)
    fists, casts = estimates.pace(t, bare, t.foe), spell_range(t) > 0
    for item in (*map(me.get, HANDS), *map(me.of, arms.kits.in_slot[: arms.slots])):
        if not anywhere(has := both(me.get("weapon") == bare, items.has(t, me, item))):
            continue
        arm, wields = gear.arm_for(t, me, item)
        shoots, pace = arms.ranged[arm], wide(estimates.pace(t, arm, t.foe))
        worse = both(manoeuvres(t, me), choose(shoots, pace * 2 // 3, pace) < fists)
        barred = both(shoots, t.hooks.grants("melee_only", t, me))
        # A caster keeps its focus in hand.
        crowds = both(casts, either(no(items.lacks(t, me)), readying.wield_cost(t, me, arm, item) > 1))
        if draws := t.only(both(has, wields, would_draw(t, me, arm), no(either(worse, barred, crowds)))):
            readying.draw(draws, draws.cut(item))
            draws.wanted_range = wanted_range(draws)


@subroutine
def reload(t: Turn) -> None:
    """A competent shooter loads in haste if the foe is near enough for that to do more."""
    arms = t.arms
    if arms.quick_loads.any and (q := t.only(both(arms.quick_loads[t.me.get("weapon")], manoeuvres(t, t.me)))):
        arm = q.me.get("weapon")
        quick, is_empty = arms.quick[arm], gear.unloaded(q, q.me, arm) >= arms.reloads[arm]
        is_better = estimates.pace(q, quick, q.foe) > estimates.pace(q, arm, q.foe)
        hasty = both(is_empty, is_better, grid.gap(q, q.me, q.foe) <= arms.bands[1][quick])
        if loads := q.only(hasty):
            loading.quick_load(loads)
        if not (slow := t.only(no(t.paste(False, q, hasty)))):
            return
        t = slow
    loading.reload(t)


def stow_spoils(turn: Turn) -> None:
    """With a minor action to spare, put what it has taken and will not use where it cannot be taken back."""
    for hand in reversed(HANDS):
        held = turn.me.get(hand)
        is_anothers = anywhere(held) and both(held > 0, no(state.same(items.owner(turn, held), turn.me)))
        if anywhere(is_anothers) and (t := turn.only(both(is_anothers, turn.minor > 0, manoeuvres(turn, turn.me)))):
            arm, wields = gear.arm_for(t, t.me, held := t.cut(held))
            is_useful = choose(wields, fetching.is_clearly_better(t, arm), pace_with(t, t.me, held, t.foe) > 0)
            if stows := t.only(no(is_useful)):
                readying.stow(stows, stows.cut(held))


def _ready_shield(turn: Turn) -> None:
    """With the standard action of a turn in which it could not attack anyway."""
    wants = turn.sheets.of(turn.me, lambda sheet: bool(sheet.shield) and not sheet.tactics.turn)
    if t := turn.only(both(wants, no(state.shielded(turn.me)))):
        out_of_reach = distance_to_go(t) > plus(wide(state.speed(t, t.me)), t.wanted_range)
        if idle := t.only(both(out_of_reach, gear.free_hands(t, t.me) > 0)):
            gear_actions.ready_shield(idle)


def _choice_of_weapon(t: Turn) -> tuple[Values, Values]:
    """The arm that its tactics name, and where they name one that it still has."""
    arm, named = 0, False
    for slot, own in enumerate(t.arms.in_slot):
        if (chosen := has_tactic(t, t.me, "weapon", slot)) is not False:
            arm, named = choose(chosen, t.me.of(own), arm), either(named, chosen)
    return arm, named is not False and both(named, gear.usable(t, t.me, arm))


def draw_its_choice(turn: Turn) -> None:
    """A better weapon that it has taken from another is kept, and so is a focus."""
    arm, named = _choice_of_weapon(turn)
    held = turn.me.get("weapon")
    if t := turn.only(named is not False and both(named, arm != turn.arms.proper[held], no(turn.arms.taken[held]))):
        arm = t.cut(arm)
        is_barred = both(t.arms.ranged[arm], t.hooks.grants("melee_only", t, t.me))
        is_useless = either(no(t.aiming), spell_range(t) > 0, targeting.hides_from(t, t.me, arm, t.foe))
        if draws := t.only(no(either(is_barred, is_useless))):
            readying.swap(draws, draws.cut(arm))
            draws.wanted_range = wanted_range(draws)


def arm_to_find_a_target(turn: Turn) -> None:
    """With no foe whom it may attack, change to the first of its weapons that would give it one."""
    if not (turn.hooks.listens("untargetable") and (t := turn.only(no(turn.aiming)))):
        return
    choice: Values = -1
    foes = [(foe, hostile) for foe in t.everyone() if (hostile := state.hostile(t, t.me, foe)) is not False]
    for arm, is_open in reversed(_own_arms(t)):
        finds = (both(hostile, state.able(foe), no(targeting.hides_from(t, t.me, arm, foe))) for foe, hostile in foes)
        choice = choose(both(is_open, either(*finds)), arm, choice)
    if draws := t.only(choice >= 0):
        readying.swap(draws, draws.cut(choice))
        aim(draws)


def _has_a_spare_to_draw(t: Turn) -> Values:
    if not (is_spare := t.arms.table(lambda arm: 0 < arm.slot < len(arm.sheet.weapons))).any:
        return False
    return either(*(both(is_spare[arm], would_draw(t, t.me, arm)) for arm in map(t.me.of, t.arms.in_slot[1:])))


def choose_weapon(turn: Turn) -> None:
    """Change to a weapon that is clearly better against this foe at this distance, be it its own or another's."""
    arms = turn.arms
    _ready_shield(turn)
    prize = fetching.best_of_others(turn)
    is_settled = _choice_of_weapon(turn)[1]
    has_spares = both(_has_a_spare_to_draw(turn), no(is_settled))
    has_choice = either(has_spares, prize > 0, arms.taken[turn.me.get("weapon")])
    if not anywhere(has_choice) or not (t := turn.only(both(has_choice, turn.aiming, spell_range(turn) == 0))):
        return
    speed, held = state.speed(t, t.me), t.me.get("weapon")
    frenzied = t.hooks.grants("melee_only", t, t.me)
    stands_off = either(arms.ranged[t.foe.get("weapon")], arms.spell[estimates.best_attack(t, t.foe, t.me)])

    def promise(arm: Values, can_move: Values) -> Values:
        shoots, pace = arms.ranged[arm], wide(estimates.pace(t, arm, t.foe))
        reach = choose(shoots, arms.bands[2][arm], arms.reach[arm])
        gap = grid.approach(t, t.me, t.foe, reach)
        short = plus(wide(gap), -wide(reach), -wide(when(can_move, speed)))
        # A loaded weapon fires now, however slow it is to load again.
        slow = both(arms.reload[arm] == 3, no(arms.taken[arm]), gear.unloaded(t, t.me, arm) == 0)
        # Pace overrates a missile weapon, which loses its force with range and cannot grab or pin a foe down.
        worth = choose(shoots, times(pace, plus(1, when(slow, arms.reloads[arm]))) * 2 // 3, pace) + 1
        # A foe who will not come closer must be walked up to, which is worth some turns for a better weapon.
        turns = -(-wide(short) // most(2 * wide(speed), 1))
        later = when(both(stands_off, no(shoots)), worth * 3 // (3 + most(turns, 0)))
        is_barred = either(both(frenzied, shoots), targeting.hides_from(t, t.me, arm, t.foe))
        return when(no(is_barred), choose(short <= 0, worth, later))

    best, choice = times(promise(held, True), 5) // 4, -1
    for arm, is_open in _own_arms(t):
        if not anywhere(possible := both(no(t.cut(is_settled)), arm != arms.proper[held], is_open)):
            continue
        cost = readying.swap_cost(t, arm)
        worth = promise(arm, both(cost < 2, t.move > 0))
        better = both(worth > best, possible, economy.spare(t, "minor", cost))
        best, choice = choose(better, worth, best), choose(better, arm, choice)
    if anywhere(prize := t.cut(prize)):
        arm = gear.arm_for(t, t.me, prize)[0]
        cost = readying.wield_cost(t, t.me, arm, prize)
        better = both(prize > 0, promise(arm, both(cost < 2, t.move > 0)) > best, economy.spare(t, "minor", cost))
        if takes := t.only(better):
            readying.draw(takes, takes.cut(prize))
            readying.snatch(takes, takes.cut(prize))
            takes.wanted_range = wanted_range(takes)
        choice = choose(better, -1, choice)
    if changes := t.only(choice >= 0):
        readying.swap(changes, changes.cut(choice))
        changes.wanted_range = wanted_range(changes)
