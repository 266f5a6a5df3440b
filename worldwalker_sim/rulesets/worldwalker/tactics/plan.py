"""A turn: the user's own list first, then what any fighter does, with a competent player's refinements."""

from worldwalker_sim.engine.values import Values, both, either, least, look_up, no, plus, wide
from worldwalker_sim.rulesets.worldwalker.abilities.language import tactical
from worldwalker_sim.rulesets.worldwalker.model.ladder import LIGHT, NEAR_DEATH
from worldwalker_sim.rulesets.worldwalker.rules import economy, gear, grid, manoeuvres, state, status
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.tactics import footwork, targets, thrift

_MOST_STANDARD_ACTIONS = 12


def play(turn: Scene) -> None:
    fight = turn.fight
    t = _aimed(turn)
    _lose_heart(t)
    for users, steps in fight.lists:
        if own := t.only(t.me.of(users)):
            for step in steps:
                _follow(own, step.action, step.condition)
    footwork.recover(t)
    if fight.is_canny:
        _prepare(t)
    acting: Scene | None = t
    for _ in range(_MOST_STANDARD_ACTIONS):
        if not acting or not (acting := _act(acting)):
            break
    if (fight.is_canny or fight.arms.reloads.any) and (
        rest := t.only(both(state.alert(t.me), economy.can(t, "minor")))
    ):
        _wind_down(rest)


def _aimed(t: Scene) -> Scene:
    foe, aiming = targets.choose_target(t)
    t = t.new(foe=foe, aiming=aiming, wanted_range=1)
    footwork.choose_range(t)
    return t


def _lose_heart(t: Scene) -> None:
    cast = t.fight.cast
    for tactic in ("surrender_at", "flee_at"):
        if cast.tactic(tactic).any:
            limit = t.me.of(cast.tactic(tactic))
            if broken := t.only(both(limit > 0, status.worst(t, t.me) >= limit, state.able(t.me))):
                manoeuvres.give_up(broken, fleeing=tactic == "flee_at")
    if afraid := t.only(t.fight.book.grants("fleeing", t, t.me)):
        t.fight.book.act(afraid, "first", only_cures=True)
        if afraid := afraid.only(t.fight.book.grants("fleeing", afraid, afraid.me)):
            manoeuvres.stand_up(afraid)
            manoeuvres.walk(afraid, toward=False)
            manoeuvres.walk(afraid, toward=False)
            manoeuvres.wait(afraid)


def _follow(t: Scene, action: str, condition: str) -> None:
    wanted = both(state.alert(t.me), state.able(t.foe) if t.fight.is_duel else True)
    if step := t.only(both(wanted, tactical(condition, "turn")(t) if condition else True)):
        if action in manoeuvres.BY_NAME:
            manoeuvres.BY_NAME[action](step)
        else:
            t.fight.book.act(step, named=action)


def _prepare(t: Scene) -> None:
    if canny := t.only(t.me.of(t.fight.cast.tactic("manoeuvres"))):
        footwork.choose_weapon(canny)
        t.fight.book.ready_focus(canny)
    t.fight.book.act(t, "first")
    if t.fight.has_blocks and (spent := t.only(both(t.standard == 0, no(t.acted), t.aiming))):
        footwork.close_in(spent)
        if eager := spent.only(both(thrift.surplus(spent, spent.me, "hero") > 0, _can_strike_now(spent))):
            manoeuvres.heroic(eager, "Action")
    if rich := t.where((spare := thrift.surplus(t, t.me, "hero")) > 0, spare=spare):
        # One point is better spent on a second attack, unless the first is hopeless without help.
        hurt = status.penalty(rich, rich.me)
        if straining := rich.only(either(hurt <= -6, both(hurt <= -2, rich.spare > 1))):
            manoeuvres.heroic(straining, "Effort")


def _act(turn: Scene) -> Scene | None:
    """Use one standard action. Gives the rows that have another, each with a target."""
    fight = turn.fight
    t = turn.only(both(turn.standard > 0, turn.aiming))
    if not t:
        return None
    t.put("acted", False)
    if fight.is_canny:
        _finish_the_fallen(t)
    footwork.close_in(t)
    if fight.is_canny:
        _cleverly(t)
    for _ in range(2 * fight.arms.reloads.any):
        if loading := t.only(_unused(t)):
            gear.reload(loading)
    if ready := t.only(_unused(t)):
        manoeuvres.basic_attack(ready)
    if idle := t.only(_unused(t)):
        footwork.bide(idle)
    if not fight.is_canny and not fight.book.listens("turn_start", "felling"):
        return None
    hero = both(no(t.was_heroic), thrift.surplus(t, t.me, "hero") > 0)
    again = either(both(t.standard > 0, t.acted), hero)
    if again is False or not (more := t.only(both(again, state.alert(t.me), not fight.is_duel or state.able(t.foe)))):
        return None
    more = _aimed(more)
    if eager := more.only(both(more.standard == 0, more.aiming, _can_strike_now(more))):
        manoeuvres.heroic(eager, "Action")
    return more


def _unused(t: Scene) -> Values:
    """Whether the standard action in hand is still to be taken."""
    unused = no(t.acted)
    return unused if unused is False or not t.fight.book.rules else both(unused, state.alert(t.me))


def _can_strike_now(t: Scene) -> Values:
    casts = t.fight.book.spell_range(t)
    return either(manoeuvres.may_attack(t), both(casts > 0, manoeuvres.may_strike(t), grid.gap(t.me, t.foe) <= casts))


def _finish_the_fallen(t: Scene) -> None:
    if not t.fight.is_duel and (cruel := t.only(t.me.of(t.fight.cast.tactic("finish_off")))):
        victim, found = targets.fallen_foe(cruel)
        idle = grid.gap(cruel.me, cruel.foe) > plus(wide(status.speed(cruel, cruel.me)), cruel.wanted_range)
        if near := cruel.where(found, foe=victim, idle=idle):
            _finish_if_it_can_afford_to(near)


def _finish_if_it_can_afford_to(t: Scene) -> None:
    """An attack is given up only for a blow that leaves its victim dying, and only by the side that is winning."""
    severity, track = manoeuvres.finishing_wound(t), t.fight.track
    fatal = look_up(track.box, t.foe.get("wounds"), least(severity + 1, NEAR_DEATH)) >= NEAR_DEATH
    worthwhile = both(fatal, status.worst(t, t.foe) < NEAR_DEATH, targets.has_the_upper_hand(t))
    if finishing := t.only(both(severity > 0, either(worthwhile, t.idle))):
        manoeuvres.coup_de_grace(finishing)


def _cleverly(t: Scene) -> None:
    """What is better than a basic attack, where anything is."""
    canny = t.me.of(t.fight.cast.tactic("manoeuvres"))
    if (easy := t.only(both(canny, state.helpless(t.foe), _unused(t)))) and (
        fatal := easy.only(manoeuvres.finishing_wound(easy) >= LIGHT)
    ):
        manoeuvres.coup_de_grace(fatal)
    if t.fight.has_concealment and (looking := t.only(both(canny, economy.spare(t, "move"), _can_strike_now(t)))):
        manoeuvres.spot(looking)
    t.fight.book.act(t, "main", ready=_unused)


def _wind_down(t: Scene) -> None:
    fight = t.fight
    if live := t.only(both(t.aiming, state.able(t.foe))):
        fight.book.act(live, "last")
    gear.reload(t)
    if fight.is_canny and (canny := t.only(both(t.me.of(fight.cast.tactic("manoeuvres")), t.move > 0, t.aiming))):
        footwork.keep_distance(canny)
