"""What to do with a turn: what any fighter does, with a competent player's refinements."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, both, either, least, look_up, no, plus, wide
from ..abilities import ability_actions, estimates
from ..abilities.index import index_of
from ..model.ladder import LIGHT, NEAR_DEATH
from ..model.maps import DOOR, LOW_COVER, PILLAR, PIT
from ..rules import actions, attack_actions, defence, economy, gear, grid, ground, state
from ..rules.context import Context
from ..rules.happenings import Turn
from ..rules.sheet_tables import SheetTables
from . import moving, pushing, stances, targets, wielding
from .spending_points import surplus


class TurnTactics:
    def __init__(self, sheets: SheetTables) -> None:
        self.is_plain = all(sheet.tactics.is_plain for sheet in sheets.roles)
        """Whether everyone just walks up and attacks, which saves asking about the rest."""
        self._hides = any(sheet.cover is not None or sheet.concealment is not None for sheet in sheets.roles)
        self._takes_position = stances.is_needed(sheets)
        self._pushes = any(sheet.tactics.pits != "never" for sheet in sheets.roles)

    def wanted_range(self, t: Turn) -> Values:
        return moving.wanted_range(t)

    def gives_up(self, t: Turn, fleeing: bool) -> Values:
        limits = t.sheets.table(lambda c, flees: c.tactics.flee_at if flees else c.tactics.surrender_at, fleeing)
        return limits.any and both((limit := t.me.of(limits)) > 0, state.worst(t, t.me) >= limit)

    def surrenders(self, s: Context, who: Who) -> Values:
        return s.sheets.of(who, lambda sheet: sheet.tactics.surrenders)

    def keeps_up(self, t: Turn) -> Values:
        return economy.spare(t, "minor")

    def before_running_in_fear(self, t: Turn) -> None:
        _use_abilities(t, "first", only_cures=True)

    def first_actions(self, t: Turn) -> None:
        if holding := t.only(t.me.get("grabbing") > 0):
            _let_go_to_move(holding)
        wielding.rearm(t)
        moving.recover(t)
        if self.is_plain:
            self._take_position(t)
            return
        wielding.draw_its_choice(t)
        if competent := t.only(moving.manoeuvres(t, t.me)):
            wielding.arm_to_find_a_target(competent)
            wielding.choose_weapon(competent)
            _ready_focus(competent)
        self._take_position(t)
        _use_abilities(t, "first")
        # A rage that has just begun changes what it wants to hold, and how near it wants to be.
        if frenzied := t.only(t.hooks.grants("melee_only", t, t.me)):
            wielding.rearm(frenzied)
            frenzied.wanted_range = moving.wanted_range(frenzied)
        if defence.has_blocks(t) and (spent := t.only(both(t.standard == 0, no(t.acted), t.aiming))):
            moving.close_in(spent)
            if eager := spent.only(both(surplus(spent, spent.me, "hero") > 0, _can_strike_now(spent))):
                actions.heroic(eager, "Action")
        if rich := t.only((spare := surplus(t, t.me, "hero")) > 0):
            # One point is better spent on a second attack, unless the first is hopeless without help.
            hurt = state.penalty(rich, rich.me)
            if straining := rich.only(either(hurt <= -6, both(hurt <= -2, rich.cut(spare) > 1))):
                actions.heroic(straining, "Effort")

    def _take_position(self, turn: Turn) -> None:
        if self._takes_position and (t := turn.only(no(turn.hooks.grants("melee_only", turn, turn.me)))):
            stances.take_position(t)

    def standard_action(self, t: Turn) -> None:
        _finish_the_fallen(t)
        # Opening a door beside it leaves the move to be made.
        for _ in range(1 + ground.has(t, DOOR)):
            moving.close_in(t)
        t = moving.at_whoever_is_in_reach(t)
        if self._pushes and ground.has(t, PIT):
            pushing.push_into_a_pit(t)
        if not self.is_plain:
            self._better_than_attacking(t)
        for _ in range(2 * t.arms.reloads.any):
            if loading := t.only(_unused(t)):
                wielding.reload(loading)
        if ready := t.only(_unused(t)):
            attack_actions.basic_attack(ready)
        if idle := t.only(_unused(t)):
            moving.without_attack(idle)

    def _better_than_attacking(self, t: Turn) -> None:
        competent = moving.manoeuvres(t, t.me)
        easy = t.only(both(competent, state.helpless(t.foe), _unused(t)))
        if easy and (fatal := easy.only(attack_actions.finishing_wound(attack_actions.with_weapon(easy)) >= LIGHT)):
            attack_actions.coup_de_grace(fatal)
        may_hide = self._hides or ground.has(t, LOW_COVER, PILLAR) or t.hooks.listens("concealment", "foe_concealment")
        if may_hide and (looking := t.only(both(competent, economy.spare(t, "move"), _can_strike_now(t)))):
            actions.spot(looking)
        _use_abilities(t, "main")

    def acts_again(self, t: Turn) -> Values:
        if self.is_plain and not t.hooks.listens("turn_start", "felling", "attacked", "attack_made"):
            return False
        return either(both(t.standard > 0, t.acted), both(no(t.was_heroic), surplus(t, t.me, "hero") > 0))

    def heroic_action(self, t: Turn) -> Values:
        return both(t.standard == 0, t.aiming, _can_strike_now(t))

    def last_actions(self, t: Turn) -> None:
        has_free = any(owned.rule.form.action == "free" for owned in index_of(t).actions.get("last", ()))
        is_any_left = (not self.is_plain or t.arms.reloads.any) and either(
            economy.can(t, "minor"), has_free and no(t.ended)
        )
        if not (rest := t.only(is_any_left is not False and both(is_any_left, state.alert(t.me)))):
            return
        if live := rest.only(both(rest.aiming, state.able(rest.foe))):
            _use_abilities(live, "last")
        wielding.reload(rest)
        wielding.stow_spoils(rest)
        if competent := rest.only(both(moving.manoeuvres(rest, rest.me), rest.move > 0, rest.aiming)):
            moving.keep_distance(competent)


def _use_abilities(turn: Turn, timing: str, only_cures: bool = False) -> None:
    """Try each action that is considered at this point of the turn."""
    for owned in index_of(turn).actions.get(timing, ()):
        kind, cures = owned.rule.form.action, "cure" in owned.rule.verbs
        if (cures or not only_cures) and (t := turn.only(owned.applies(turn.me))):
            # Before the attack, a lesser action must not use up the standard one.
            leaves_attack = kind not in ("minor", "move") or timing == "last" or cures or economy.spare(t, kind)
            if t := t.only(both(leaves_attack, timing != "main" or no(t.acted))):
                ability_actions.try_action(owned, t)


def _let_go_to_move(t: Turn) -> None:
    if elsewhere := t.only(both(t.aiming, grid.gap(t, t.me, t.foe) > t.wanted_range, t.standard > 0)):
        actions.let_go(elsewhere)


def _ready_focus(t: Turn) -> None:
    """Get out what its best attack needs, before lesser spells use up the actions that it takes."""
    for owned in index_of(t).at_will:
        in_hand = both(*(gear.holds(t, t.me, focus) for focus in owned.ability.entry.form.needs))
        if owned.rule.spell and (r := t.only(both(owned.applies(t.me), no(in_hand), t.aiming))):
            is_best = estimates.best_attack(r, r.me, r.foe) == r.me.of(r.arms.for_spell[owned.rule.spell])
            if wanting := r.only(is_best):
                ability_actions.with_focus(owned, wanting)


def _unused(t: Turn) -> Values:
    """Whether the standard action in hand is still to be taken."""
    unused = no(t.acted)
    return unused if unused is False or t.hooks.is_empty else both(unused, state.alert(t.me))


def _can_strike_now(t: Turn) -> Values:
    casts = moving.spell_range(t)
    return either(
        attack_actions.may_attack(t), both(casts > 0, attack_actions.may_strike(t), grid.gap(t, t.me, t.foe) <= casts)
    )


def _finish_the_fallen(turn: Turn) -> None:
    """An attack is given up only for a blow that leaves its victim dying, and only by the side that is winning."""
    if turn.terms.is_duel or not (cruel := turn.only(turn.sheets.of(turn.me, lambda sheet: sheet.tactics.finish_off))):
        return
    victim, found = targets.fallen_foe(cruel)
    idle = moving.distance_to_go(cruel) > plus(wide(state.speed(cruel, cruel.me)), cruel.wanted_range)
    if not (t := cruel.against(victim, True).only(found)):
        return
    wound = attack_actions.finishing_wound(attack_actions.with_weapon(t))
    fatal = look_up(t.tables.wounds.box, t.foe.get("wounds"), least(wound + 1, NEAR_DEATH)) >= NEAR_DEATH
    worthwhile = both(fatal, state.worst(t, t.foe) < NEAR_DEATH, targets.has_the_upper_hand(t))
    if finishing := t.only(both(wound > 0, either(worthwhile, t.cut(idle)))):
        attack_actions.coup_de_grace(finishing)
