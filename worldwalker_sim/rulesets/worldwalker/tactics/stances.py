"""Using the ground, and playing for an objective: holding a doorway, keeping away, taking cover and escaping."""

from functools import partial

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, both, choose, either, no, plus, times, wide
from ..abilities.stated_or_planned import has_tactic
from ..model.maps import LOW_COVER, PILLAR
from ..model.tactics import ADVANCE, DODGE, HOLD, KEEP_AWAY, SENSIBLE, STAY
from ..rules import actions, defence, economy, exits, gear, grid, ground, map_paths, move_actions, state
from ..rules.context import Context
from ..rules.happenings import Turn
from ..rules.maps.tables import BEHIND, FRONT, POSTS
from ..rules.sheet_tables import SheetTables
from . import aims
from .moving import manoeuvres


def is_needed(sheets: SheetTables) -> bool:
    """On open ground with no objective, everyone advances unless told otherwise."""
    is_told = any(sheet.tactics.stance not in (SENSIBLE, ADVANCE) for sheet in sheets.roles)
    return bool(sheets.terms.field.maps) or sheets.terms.has_objective or is_told


def take_position(turn: Turn) -> None:
    """Before the standard action. Afterwards the turn says where it `stays`, and does not go to its foe."""
    escaping = turn.only(both(aims.is_escaping(turn), _has(turn, turn.me, SENSIBLE, ADVANCE, HOLD)))
    if escaping and (runner := escaping.only(no(_waits_for_its_guards(escaping)))):
        _escape(runner)
    if not (t := turn.only(both(turn.aiming, no(turn.stays), no(turn.ended)))):
        return
    outlasts, is_sensible = aims.is_outlasting(t), _has(t, t.me, SENSIBLE)
    # Someone has to fight, unless time is on their side.
    may_wait = either(outlasts, _is_worth_waiting(t))
    is_shielded = either(outlasts, both(may_wait, grid.count_near(t, t.me, grid.ANY_DISTANCE, foes=False) > 0))
    is_shy = either(_has(t, t.me, KEEP_AWAY), both(is_sensible, aims.is_a_protected_npc(t)))
    if shy := t.only(both(is_shielded, is_shy)):
        _keep_away(shy)
    if dodging := t.only(both(is_shielded, _has(t, t.me, DODGE))):
        dodging.stays = True
        actions.dodge(dodging)
    t.stays = either(t.stays, both(may_wait, _has(t, t.me, STAY)))
    holds = either(_has(t, t.me, HOLD), both(is_sensible, _holds_by_rule_of_thumb(t, outlasts)))
    if holding := t.only(both(may_wait, no(t.stays), holds)):
        _hold(holding)
    if ground.has(t, LOW_COVER, PILLAR) and (shooter := t.only(both(_wants_cover(t), no(_has(t, t.me, STAY))))):
        _take_cover(shooter)


def _has(s: Context, who: Who, *stances: str) -> Values:
    return either(*(has_tactic(s, who, "stance", stance) for stance in stances))


def _is_worth_waiting(t: Turn) -> Values:
    """Not after a standoff. On open ground none is counted, so there it is unless the foe waits too."""
    in_the_open = no(_has(t, t.foe, HOLD, STAY, KEEP_AWAY, DODGE))
    return choose(ground.on_a_map(t), t.terms.field.maps and t.rows.get(ground.WAITED) < ground.STANDOFF, in_the_open)


def _waits_for_its_guards(turn: Turn) -> Values:
    """A protected npc does not run ahead of them, while a foe is nearer to an exit than it is."""
    if not (t := turn.only(both(aims.is_a_protected_npc(turn), _has(turn, turn.me, SENSIBLE), turn.aiming))):
        return False
    to_go = partial(ground.of(t).at, "to_an_exit")
    foes = ((who, both(state.hostile(t, t.me, who), state.able(who))) for who in t.everyone())
    is_cut_off = either(*(both(is_one, to_go(grid.square(who)) < to_go(grid.square(t.me))) for who, is_one in foes))
    return turn.paste(
        False, t, both(is_cut_off, grid.count_near(t, t.me, grid.ANY_DISTANCE, foes=False) > 0, _is_worth_waiting(t))
    )


def _escape(t: Turn) -> None:
    """Where foes bar every way out, it goes as far as it can and fights there."""
    is_barred = exits.run_for_one(t)
    for _ in range(2):
        if on_its_way := t.only(no(is_barred)):
            is_barred = t.paste(is_barred, on_its_way, exits.run_for_one(on_its_way))
    exits.escape(t)
    t.stays = no(is_barred)


def _keep_away(t: Turn) -> None:
    """It backs off from a foe who could reach it next turn. Then it shoots if it can, and otherwise Dodges."""
    t.stays, reach = True, gear.reach(t, t.foe)
    danger = plus(wide(state.speed(t, t.foe, 2)), reach)
    is_near = both(no(t.arms.ranged[t.foe.get("weapon")]), grid.approach(t, t.foe, t.me, reach) <= danger)
    if backing := t.only(both(is_near, economy.spare(t, "move"))):
        move_actions.walk(backing, toward=False)
    if unarmed := t.only(both(t.wanted_range <= grid.MELEE, state.alert(t.me))):
        actions.dodge(unarmed)


def _holds_by_rule_of_thumb(turn: Turn, outlasts: Values) -> Values:
    """A side holds together: as one of them is told to, or else a narrow place against a larger number."""
    if not (t := turn.only(both(manoeuvres(turn, turn.me), no(aims.must_press_on(turn))))):
        return False
    allies = list(state.able_allies(t, t.me))
    holds, advances = (either(*(both(there, _has(t, who, way)) for who, there in allies)) for way in (HOLD, ADVANCE))
    is_outnumbered: Values = False
    if t.terms.field.maps:
        foes, friends = (grid.count_near(t, t.me, grid.ANY_DISTANCE, foes=each) for each in (True, False))
        place = plus(times(t.rows.get("encounter"), len(t.terms.sides)), t.me.of(t.sheets.side))
        is_outnumbered = both(t.terms.field.maps.defences.has_posts[place] > 0, foes > plus(friends, 1))
    is_shot_at = no(t.sheets.of(t.foe, lambda sheet: sheet.fights_in_melee))
    is_wise = both(either(is_outnumbered, t.cut(outlasts)), no(advances), no(is_shot_at))
    return turn.paste(False, t, either(holds, is_wise))


@subroutine
def _hold(turn: Turn) -> None:
    """Fighters take the posts or wait behind them, until a foe gets past. Shooters wait for one to come near."""
    reach, their_reach = gear.reach(turn, turn.me), gear.reach(turn, turn.foe)
    gap, is_engaged = grid.gap(turn, turn.me, turn.foe), grid.count_near(turn, turn.me, reach, foes=True) > 0
    is_outreached = both(no(is_engaged), no(turn.arms.ranged[turn.foe.get("weapon")]), gap <= their_reach)
    turn.stays = no(is_outreached)
    if not (t := turn.only(both(ground.on_a_map(turn), turn.stays, no(is_engaged)))):
        return
    on_map, side, shoots = ground.of(t), t.me.of(t.sheets.side), t.wanted_range > grid.MELEE
    is_past, is_near = (on_map.is_on(side, board, grid.square(t.foe)) for board in (BEHIND, FRONT))
    t.stays = no(choose(shoots, is_near, is_past))
    has_moved: Values = True
    for _ in range(2):
        is_needed_there = both(has_moved, t.stays, no(shoots), no(on_map.is_on(side, POSTS, grid.square(t.me))))
        going = t.only(both(is_needed_there, economy.can(t, "move"), state.alert(t.me)))
        has_moved = t.paste(False, going, _go_to_a_post(going)) if going else False


@subroutine
def _go_to_a_post(t: Turn) -> Values:
    """Says where another move might bring it nearer."""
    on_map, squares = ground.of(t), state.speed(t, t.me)
    posts = on_map.side_board(t.me.of(t.sheets.side), POSTS)
    goal = map_paths.Goal(on_map.maps.defences.words, posts, grid.square(t.foe))
    route = map_paths.search(t, t.me, goal, squares)
    if going := t.only(route.length > 0):
        move_actions.follow(going, route.cut(going))
    return route.length > 0


def _wants_cover(t: Turn) -> Values:
    is_in_the_open = both(t.wanted_range > grid.MELEE, no(defence.is_covered(t, t.me, t.foe)), ground.on_a_map(t))
    is_shot_at = t.me.of(t.sheets.derived(_faces_shooters))
    return both(has_tactic(t, t.me, "take_cover", True), is_shot_at, is_in_the_open, economy.spare(t, "move"))


def _faces_shooters(sheets: SheetTables) -> Table:
    sides, lineups = sheets.terms.side_of, sheets.lineups
    shooting = [
        {side for sheet, side in zip(sheets.in_lineup(lineup), sides, strict=True) if not sheet.fights_in_melee}
        for lineup in range(lineups)
    ]
    return Table((bool(own - {side}) for side in sides for own in shooting), lineups)


def _take_cover(t: Turn) -> None:
    """If one move reaches any from which it can shoot."""
    goal = map_paths.in_sight_of(t, grid.square(t.foe), t.wanted_range, with_cover=True)
    route = map_paths.search(t, t.me, goal, state.speed(t, t.me))
    if going := t.only(both(route.left == 0, route.length > 0)):
        move_actions.follow(going, route.cut(going), "takes cover, moving")
