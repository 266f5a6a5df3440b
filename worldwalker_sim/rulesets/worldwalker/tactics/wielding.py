"""What to hold."""

from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, most, no, plus, times, when, wide
from ..abilities import estimates
from ..rules import economy, gear, grid, state
from ..rules.happenings import Turn
from .moving import spell_range, wanted_range


def rearm(t: Turn) -> None:
    """Pick up what it has dropped, or draw a spare."""
    arms, me = t.arms, t.me
    if dropped := t.only(both(gear.has_dropped(me), economy.can(t, "minor"))):
        gear.snatch(dropped)
        dropped.wanted_range = wanted_range(dropped)
    if robbed := t.only(me.get("lost") > 0):
        for slot in arms.in_slot:
            arm, bare = robbed.me.of(slot), robbed.me.of(arms.bare)
            wants = both(robbed.me.get("weapon") == bare, arm != bare, gear.usable(robbed, robbed.me, arm))
            if draws := robbed.only(both(wants, economy.can(robbed, "minor", gear.swap_cost(robbed, arm)))):
                gear.swap(draws, draws.cut(arm))
                draws.wanted_range = wanted_range(draws)


def choose_weapon(turn: Turn) -> None:
    """Change to a weapon that is clearly better against this foe at this distance."""
    arms = turn.arms
    has_spares = turn.sheets.of(turn.me, lambda sheet: len(sheet.weapons) > 1)
    if has_spares is False or not (t := turn.only(both(has_spares, turn.aiming, spell_range(turn) == 0))):
        return
    gap, speed, held = grid.gap(t.me, t.foe), state.speed(t, t.me), t.me.get("weapon")
    frenzied = t.hooks.grants("melee_only", t, t.me)
    stands_off = either(arms.ranged[t.foe.get("weapon")], arms.spell[estimates.best_attack(t, t.foe, t.me)])

    def promise(arm: Values, can_move: Values) -> Values:
        shoots, pace = arms.ranged[arm], wide(estimates.pace(t, arm, t.foe))
        reach = choose(shoots, arms.bands[2][arm], arms.reach[arm])
        short = plus(wide(gap), -wide(reach), -wide(when(can_move, speed)))
        # A loaded weapon fires now, however slow it is to load again.
        slow = both(arms.reload[arm] == 3, gear.unloaded(t, t.me, arm) == 0)
        # Pace overrates a missile weapon, which loses its force with range and cannot grab or pin a foe down.
        worth = choose(shoots, times(pace, plus(1, when(slow, arms.reloads[arm]))) * 2 // 3, pace) + 1
        # A foe who will not come closer must be walked up to, which is worth some turns for a better weapon.
        turns = -(-wide(short) // most(2 * wide(speed), 1))
        later = when(both(stands_off, no(shoots)), worth * 3 // (3 + most(turns, 0)))
        return when(no(both(frenzied, shoots)), choose(short <= 0, worth, later))

    best, choice = times(promise(held, True), 5) // 4, held
    for slot in arms.in_slot:
        arm = t.me.of(slot)
        if not anywhere(possible := both(arm != held, gear.usable(t, t.me, arm))):
            continue
        cost = gear.swap_cost(t, arm)
        worth = promise(arm, both(cost < 2, t.move > 0))
        better = both(worth > best, possible, economy.spare(t, "minor", cost))
        best, choice = choose(better, worth, best), choose(better, arm, choice)
    if changes := t.only(choice != held):
        gear.swap(changes, changes.cut(choice))
        changes.wanted_range = wanted_range(changes)
