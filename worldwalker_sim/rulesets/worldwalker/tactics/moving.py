"""Where to stand, what to hold, and getting back on one's feet."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, most, no, plus, times, when, wide
from ..abilities import estimates
from ..abilities.index import index_of
from ..rules import actions, economy, gear, grid, points, state
from ..rules.context import Context
from ..rules.happenings import Turn


def manoeuvres(s: Context, who: Who) -> Values:
    """Whether it charges, runs, changes weapon and so on, as a competent player does."""
    return s.sheets.of(who, lambda sheet: sheet.tactics.manoeuvres)


def spell_range(t: Turn) -> Values:
    """The medium range of the spell that it would rather use than its weapon, or 0."""
    if t.hooks.is_empty or all(t.me.of(owned.owners) is False for owned in index_of(t).at_will):
        return 0
    arm, found = estimates.best_spell(t, t.me, t.foe)
    return choose(found, t.arms.bands[1][arm], 0)


def wanted_range(t: Turn) -> Values:
    """A competent shooter comes within medium range, unless that means leaving cover."""
    arms, arm = t.arms, t.me.get("weapon")
    wanted = arms.reach[arm]
    if (shoots := both(arms.ranged[arm], manoeuvres(t, t.me))) is not False:
        wanted = choose(both(shoots, no(t.me.get("covered"))), arms.bands[1][arm], wanted)
    casts = spell_range(t)
    return choose(casts > 0, casts, wanted)


def recover(t: Turn) -> None:
    """Pick up, draw, stand and untangle, where that leaves the attack or is needed for one."""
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
    if down := t.only(me.get("prone") > 0):
        unbothered = both(manoeuvres(down, down.me), t.hooks.grants("ignore_prone", down, down.me))
        spare, far = economy.spare(down, "move"), grid.gap(down.me, down.foe) > down.wanted_range
        # Someone whom lying down does not hinder stands only with a move that has no other use.
        if rises := down.only(choose(unbothered, both(spare, no(far)), either(spare, far))):
            actions.stand_up(rises)
    if tangled := t.only(me.get("tangled") > 0):
        far = both(grid.gap(tangled.me, tangled.foe) > tangled.wanted_range, state.tier(tangled.me, "rooted") > 1)
        hindered = both(manoeuvres(tangled, tangled.me), state.tier(tangled.me, "hindered") > 1)
        if bothered := tangled.only(either(far, hindered)):
            actions.untangle(bothered)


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


def close_in(turn: Turn) -> None:
    """Come within range, keeping the standard action."""
    t = turn.only(grid.gap(turn.me, turn.foe) > turn.wanted_range)
    if not t or not (t := t.only(both(economy.spare(t, "move"), no(t.acted)))):
        return
    competent = t.only(manoeuvres(t, t.me))
    if walks := t.only(no(t.paste(False, competent, _hurry(competent)) if competent else False)):
        actions.walk(walks)


def _hurry(t: Turn) -> Values:
    """Charge a foe who cannot make it pay, and Run or Sprint when that brings one in reach, or under fire.

    Says where it moved.
    """
    moved: Values = False
    me, foe = t.me, t.foe
    short = grid.gap(me, foe) - t.wanted_range
    walk, run = state.speed(t, me), state.speed(t, me, 2)
    harmless = either(no(state.alert(foe)), estimates.threat(t, foe, me) * 2 < estimates.threat(t, me, foe))
    if bold := t.only(both(harmless, short >= 2, short <= walk, spell_range(t) == 0)):
        actions.charge(bold)
        moved = t.paste(False, bold, bold.acted)
    fresh = points.left(t, me, "endurance") > 5
    upright, shot_at = no(me.get("prone")), both(short > 2 * walk, t.arms.ranged[foe.get("weapon")])
    runs, sprints = both(short > walk, either(short <= run, shot_at)), both(short > run, short <= 2 * walk, fresh)
    for pace, wanted in (("Run", runs), ("Sprint", sprints)):
        if hurries := t.only(both(wanted, upright)):
            moved = either(moved, both(wanted, upright))
            actions.walk(hurries, pace=pace)
    return moved


def without_attack(t: Turn) -> None:
    """With nothing to attack: move on, or Dodge if the foe is about to arrive or cannot be approached."""
    if c := t.only(manoeuvres(t, t.me)):
        gap, melee = grid.gap(c.me, c.foe), no(t.arms.ranged[c.foe.get("weapon")])
        arriving = both(melee, gap <= plus(wide(state.speed(c, c.foe)), gear.reach(c, c.foe)))
        # Dodging only pays if it can itself reach the foe next turn; otherwise both might stand and wait.
        arriving = both(arriving, gap <= plus(wide(state.speed(c, c.me)), c.wanted_range))
        if wary := c.only(either(arriving, gap <= c.wanted_range, state.stuck(c, c.me))):
            actions.dodge(wary)
        # Running costs Evasion only once in a turn.
        if running := c.only(both(no(c.acted), c.me.get("exposed") > 0)):
            actions.walk(running, pace="Run")
    if idle := t.only(no(t.acted)):
        actions.walk(idle)
    if idle := t.only(no(t.acted)):
        actions.walk(idle)


def keep_distance(turn: Turn) -> None:
    """A shooter backs off from a foe with no missiles, if that denies the foe its attack and keeps it in range."""
    arms = turn.arms
    if not (t := turn.only(both(turn.wanted_range > 6, no(turn.me.get("covered"))))):
        return
    gap, speed = wide(grid.gap(t.me, t.foe)), state.speed(t, t.me)
    danger = plus(wide(state.speed(t, t.foe, 2)), gear.reach(t, t.foe))
    brawler = both(no(arms.ranged[t.foe.get("weapon")]), state.able(t.foe))
    in_danger = both(brawler, gap <= danger * 2)
    if backs := t.only(both(in_danger, gap + speed > danger - 2, gap + speed <= t.wanted_range + danger)):
        actions.walk(backs, toward=False)
