"""The keys of a character's tactics that rehearsal may set, and what to."""

from collections.abc import Sequence

from worldwalker_sim.engine.plans import Choice, Rehearsing, Way
from worldwalker_sim.rulesets.common import aims
from worldwalker_sim.rulesets.common.rehearsing import Ways, rehearsing, targets
from worldwalker_sim.scenario.model import Scenario
from ..model.sheet import Sheet
from ..model.tactics import MOST_MOJO, Tactics, points_named

_MANEUVERS: Ways = {
    "attack": Way("never go(es) for a knockout"),
    "knockout": Way("go(es) for a knockout whenever possible"),
    "immobilize": Way("grapple(s)"),
}
_CALLED_SHOT: Ways = {"called shot": Way("call(s) every shot")}
_QUICKDRAWS: Ways = {True: Way("risk(s) a quickdraw"), False: Way("take(s) a round to draw")}
_SWITCHES: Ways = {True: Way("change(s) to a hand weapon when attacked"), False: Way("keep(s) shooting when attacked")}
_FIRING_IN: Ways = {True: Way("shoot(s) into a melee"), False: Way("never shoot(s) into a melee")}
_AMOUNTS = (1, 2, 4, 6, 9, 12, 16, 20)


def left_open(scenario: Scenario, sheets: Sequence[Sheet], tactics: Sequence[Tactics], calls: bool) -> Rehearsing:
    """`calls` is whether a called shot does anything by the house rules."""

    def knobs_of(member: int) -> dict[str, Ways]:
        sheet, own, side = sheets[member], tactics[member], scenario.members[member].side
        if own.based_on != "sensible":
            return {}
        has_friends = sum(ally.side == side for ally in scenario.members) > 1
        bids = sheet.warrior and sheet.mojo
        return {
            "target": targets(scenario, member, "nearest", "most wounded", "most dangerous", "random"),
            "maneuver": {**_MANEUVERS, **(_CALLED_SHOT if calls else {})},
            "combat_points": _purchases(sheet),
            "quickdraw": _QUICKDRAWS if sheet.sidearm or not sheet.drawn else {},
            "switch_weapons": _SWITCHES if sheet.missile else {},
            "fire_into_melee": _FIRING_IN if sheet.missile and has_friends else {},
            "bid_attack": _bids("an attack", own.bid_attack) if bids else {},
            "bid_unconsciousness": _bids("staying conscious", own.bid_unconsciousness) if bids else {},
            "rouse": {False: Way("spend(s) no mojo to stay semi-conscious")} if sheet.mojo else {},
            "objective": aims.knob(scenario.objectives),
        }

    return rehearsing(scenario, knobs_of)


def _purchases(sheet: Sheet) -> Ways:
    if not sheet.spendable:
        return {}
    ways: dict[Choice, Way] = {"damage 0": Way("buy(s) nothing with combat points", written={"damage": 0})}
    for kind in ("damage", "defense", "extra_attacks"):
        for amount in _AMOUNTS:
            points = points_named(choice := f"{kind} {amount}")
            if points.cost <= min(sheet.spendable, sheet.bankable):
                ways[choice] = Way("give(s) up attack for {} each round", points.bought, {kind: amount})
    return ways


def _bids(purpose: str, usual: int) -> Ways:
    said = {0: "no mojo", **{amount: f"up to {amount} mojo" for amount in (1, 3, 6, 12)}, MOST_MOJO: "any mojo"}
    return {amount: Way(f"bid(s) {words} on {purpose}") for amount, words in said.items() if amount != usual}
