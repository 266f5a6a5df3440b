"""The keys of a character's tactics that rehearsal may set, and what to."""

from collections.abc import Sequence

from worldwalker_sim.engine.plans import Rehearsing, Way
from worldwalker_sim.rulesets.common import aims
from worldwalker_sim.rulesets.common.rehearsing import Ways, rehearsing, targets
from worldwalker_sim.scenario.model import Scenario
from ..model.house_rules import HouseRules
from ..model.sheet import Sheet
from ..model.tactics import SPENDING

_AIMS: Ways = {
    "0": Way("shoot(s) without aiming"),
    "1": Way("aim(s) for a round before each shot"),
    "7": Way("aim(s) for seven rounds before each shot"),
}
_CALLS: Ways = {"never": Way("make(s) no called attacks"), "torso": Way("call(s) every attack")}
_PAYOFFS: Ways = {
    "ignore armor": Way("call(s) attacks only to get past armor"),
    "raise wound": Way("call(s) attacks only to worsen the wound"),
}
_ZEROS: Ways = {"never": Way("always roll(s) the dice"), "always": Way("take(s) 0 in place of rolling")}
_SPENDING: Ways = {
    name: Way(f"spend(s) Fudge Points only on {name}" if uses else "spend(s) no Fudge Points", written=[*uses] or name)
    for name, uses in SPENDING.items()
}


def left_open(scenario: Scenario, fighters: Sequence[Sheet], rules: HouseRules) -> Rehearsing:
    def knobs_of(member: int) -> dict[str, Ways]:
        fighter, side = fighters[member], scenario.members[member].side
        if fighter.tactics.based_on != "sensible":
            return {}
        foes = [each for each, foe in zip(fighters, scenario.members, strict=True) if foe.side != side]
        modes = [mode.name for mode in fighter.gun.modes(rules.selective_fire)] if fighter.gun else []
        styles = ("most wounded", "most dangerous", "focus fire", "random")
        return {
            "target": targets(scenario, member, *styles, by_name=False),
            "fire": {mode: Way("keep(s) to {} fire", mode) for mode in modes if modes[1:]},
            "aim": _AIMS if fighter.gun else {},
            "called": {} if fighter.tactics.spare else _CALLS,
            "payoff": _PAYOFFS if any(foe.armor for foe in foes) else {},
            "take_zero": _ZEROS if rules.taking_zero else {},
            "spend": _SPENDING if fighter.fudge_points else {},
            "objective": aims.knob(scenario.objectives),
        }

    return rehearsing(scenario, knobs_of)
