"""Where to stand, what to hold, and getting back on one's feet."""

from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, most, no, plus, times, when, wide
from worldwalker_sim.rulesets.worldwalker.rules import economy, gear, grid, manoeuvres, points, state, status
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene


def _canny(t: Scene) -> Values:
    return t.me.of(t.fight.cast.tactic("manoeuvres"))


def choose_range(t: Scene) -> None:
    """How near it wants to be. A competent shooter comes within medium range, unless that means leaving cover."""
    arms, arm = t.fight.arms, t.me.get("weapon")
    wanted = arms.reach[arm]
    if (shoots := both(arms.ranged[arm], _canny(t))) is not False:
        wanted = choose(both(shoots, no(t.me.get("covered"))), arms.bands[1][arm], wanted)
    casts = t.fight.book.spell_range(t)
    t.put("wanted_range", choose(casts > 0, casts, wanted))


def recover(t: Scene) -> None:
    """Pick up, draw, stand and untangle, where that leaves the attack or is needed for one."""
    arms, me = t.fight.arms, t.me
    if dropped := t.only(both(gear.has_dropped(me), economy.can(t, "minor"))):
        gear.snatch(dropped)
        choose_range(dropped)
    if robbed := t.only(me.get("lost") > 0):
        for slot in arms.in_slot:
            arm, bare = robbed.me.of(slot), robbed.me.of(arms.bare)
            wants = both(robbed.me.get("weapon") == bare, arm != bare, gear.usable(robbed, robbed.me, arm))
            if draws := robbed.where(both(wants, economy.can(robbed, "minor", gear.swap_cost(robbed, arm))), arm=arm):
                gear.swap(draws, draws.arm)
                choose_range(draws)
    if down := t.only(me.get("prone") > 0):
        unbothered = both(_canny(down), t.fight.book.grants("ignore_prone", down, down.me))
        spare, far = economy.spare(down, "move"), grid.gap(down.me, down.foe) > down.wanted_range
        # Someone whom lying down does not hinder stands only with a move that has no other use.
        if rises := down.only(choose(unbothered, both(spare, no(far)), either(spare, far))):
            manoeuvres.stand_up(rises)
    if tangled := t.only(me.get("tangled") > 0):
        far = both(grid.gap(tangled.me, tangled.foe) > tangled.wanted_range, state.tier(tangled.me, "rooted") > 1)
        if bothered := tangled.only(either(far, both(_canny(tangled), state.tier(tangled.me, "hindered") > 1))):
            manoeuvres.untangle(bothered)


def choose_weapon(turn: Scene) -> None:
    """Change to a weapon that is clearly better against this foe at this distance."""
    fight, arms = turn.fight, turn.fight.arms
    has_spares = turn.me.of(fight.cast.table(lambda sheet: len(sheet.weapons) > 1, "has spares"))
    if has_spares is False or not (t := turn.only(both(has_spares, turn.aiming, fight.book.spell_range(turn) == 0))):
        return
    gap, speed, held = grid.gap(t.me, t.foe), status.speed(t, t.me), t.me.get("weapon")
    frenzied = fight.book.grants("melee_only", t, t.me)
    stands_off = either(arms.ranged[t.foe.get("weapon")], arms.spell[fight.book.best_attack(t, t.foe, t.me)])

    def promise(arm: Values, can_move: Values) -> Values:
        shoots, pace = arms.ranged[arm], wide(fight.judgement.pace(arm, t.foe))
        short = plus(
            wide(gap), -wide(choose(shoots, arms.bands[2][arm], arms.reach[arm])), -wide(when(can_move, speed))
        )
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
    if changes := t.where(choice != held, arm=choice):
        gear.swap(changes, changes.arm)
        choose_range(changes)


def close_in(turn: Scene) -> None:
    """Come within range, keeping the standard action."""
    t = turn.only(grid.gap(turn.me, turn.foe) > turn.wanted_range)
    if not t or not (t := t.only(both(economy.spare(t, "move"), no(t.acted)))):
        return
    t = t.new(moved=False)
    if t.fight.is_canny and (canny := t.only(_canny(t))):
        _hurry(canny)
    if walks := t.only(no(t.moved)):
        manoeuvres.walk(walks)


def _hurry(t: Scene) -> None:
    """Charge a foe who cannot make it pay, and Run or Sprint when that brings one in reach, or under fire."""
    judge, me, foe = t.fight.judgement, t.me, t.foe
    short = grid.gap(me, foe) - t.wanted_range
    walk, run = status.speed(t, me), status.speed(t, me, 2)
    harmless = either(no(state.alert(foe)), judge.threat(foe, me) * 2 < judge.threat(me, foe))
    if bold := t.only(both(harmless, short >= 2, short <= walk, t.fight.book.spell_range(t) == 0)):
        manoeuvres.charge(bold)
        bold.put("moved", bold.acted)
    fresh = points.left(t, me, "endurance") > 5
    upright, shot_at = no(me.get("prone")), both(short > 2 * walk, t.fight.arms.ranged[foe.get("weapon")])
    for pace, wanted in (
        ("Run", both(short > walk, either(short <= run, shot_at))),
        ("Sprint", both(short > run, short <= 2 * walk, fresh)),
    ):
        if hurries := t.only(both(wanted, upright)):
            hurries.put("moved", True)
            manoeuvres.walk(hurries, pace=pace)


def bide(t: Scene) -> None:
    """With nothing to attack: move on, or Dodge if the foe is about to arrive or cannot be approached."""
    if t.fight.is_canny and (canny := t.only(_canny(t))):
        gap, arms = grid.gap(canny.me, canny.foe), t.fight.arms
        melee = no(arms.ranged[canny.foe.get("weapon")])
        arriving = both(melee, gap <= plus(wide(status.speed(canny, canny.foe)), gear.reach(canny, canny.foe)))
        # Dodging only pays if it can itself reach the foe next turn; otherwise both might stand and wait.
        arriving = both(arriving, gap <= plus(wide(status.speed(canny, canny.me)), canny.wanted_range))
        if wary := canny.only(either(arriving, gap <= canny.wanted_range, status.stuck(canny, canny.me))):
            manoeuvres.dodge(wary)
        # Running costs Evasion only once in a turn.
        if running := canny.only(both(no(canny.acted), canny.me.get("exposed") > 0)):
            manoeuvres.walk(running, pace="Run")
    if idle := t.only(no(t.acted)):
        manoeuvres.walk(idle)
    if idle := t.only(no(t.acted)):
        manoeuvres.walk(idle)


def keep_distance(t: Scene) -> None:
    """A shooter backs off from a foe with no missiles, if that denies the foe its attack and keeps it in range."""
    arms = t.fight.arms
    if not (t := t.only(both(t.wanted_range > 6, no(t.me.get("covered"))))):  # type: ignore[assignment]
        return
    gap, speed = wide(grid.gap(t.me, t.foe)), status.speed(t, t.me)
    danger = plus(wide(status.speed(t, t.foe, 2)), gear.reach(t, t.foe))
    brawler = both(no(arms.ranged[t.foe.get("weapon")]), state.able(t.foe))
    if backs := t.only(
        both(brawler, gap <= danger * 2, gap + speed > danger - 2, gap + speed <= t.wanted_range + danger)
    ):
        manoeuvres.walk(backs, toward=False)
