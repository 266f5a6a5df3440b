"""The readings of the rules that a scenario may change under `rules`."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import zip_longest

from worldwalker_sim.rulesets.common.house_rules import choice, house_rule, switch
from worldwalker_sim.scenario.forms import whole
from .track import ALTERNATIVE, STANDARD, Track

TRACKS = {"alternative": ALTERNATIVE, "standard": STANDARD}


@dataclass(frozen=True)
class HouseRules:
    melee_pacing: str = choice(
        ["simultaneous", "alternating"], "Everyone acts at once, or the sides take turns by initiative", "pacing"
    )
    #: One of `TRACKS`, or boxes such as 3/1/2/2/1. This and the next are declared beside their readers.
    wound_track: str = "alternative"
    #: None is the track's own.
    wound_thresholds: tuple[int | None, ...] = ()
    wound_penalties: bool = switch(True, "Hurt is -1 on rolls, and Very Hurt -2")
    fudge_dice: int = house_rule(4, "How many Fudge dice make a roll", whole(1, 5), 3)
    criticals: bool = switch(True, "A hit by 4 or more ignores armor, or raises the wound")
    taking_zero: bool = switch(True, "Anyone may take 0 in place of rolling, in combat too")
    grazing: bool = switch(False, "Fudge's cap on a melee hit won by only 1")
    range_band: str = choice(["harder", "easier"], "The band of a distance that lies between two ratios", "band")
    selective_fire: bool = switch(False, "Full-auto weapons may also fire single shots and bursts")
    catastrophic_miss: str = choice(
        ["no effect", "lose action"],
        "What failing an attack by 4 or more costs",
        "effect",
        {"none": "no effect", "lose next action": "lose action"},
    )
    busy_defender: str = choice(
        ["defends", "exposed"],
        "Whether someone who shoots, aims or reloads still rolls against melee attacks",
        "defense",
    )
    weapon_size: bool = switch(False, "-1 in melee against a weapon and shield 2 or more above your own")
    damage_die: bool = switch(False, "A roll of the Fudge dice is added to damage")
    pace: int = house_rule(10, "Metres moved in a round without encumbrance", whole(1, 100), 5, 20)
    attribute_cost: int = house_rule(
        3, "Raising an attribute costs this many times as much as raising a skill", whole(1, 10)
    )

    @property
    def track(self) -> Track:
        return _track(self.wound_track, self.wound_thresholds)


@cache
def _track(name: str, thresholds: tuple[int | None, ...]) -> Track:
    track = TRACKS.get(name) or replace(ALTERNATIVE, boxes=tuple(map(int, name.split("/"))))
    return replace(track, thresholds=tuple(new or old for new, old in zip_longest(thresholds, track.thresholds)))
