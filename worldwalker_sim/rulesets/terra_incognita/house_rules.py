"""The readings of the rules that a scenario may change under `rules`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.terra_incognita.track import ALTERNATIVE, STANDARD, Track
from worldwalker_sim.scenario.forms import Form, Reader, YesNo, one_of, suggesting, whole
from worldwalker_sim.scenario.names import find
from worldwalker_sim.scenario.scalars import read_text

TRACKS = {"alternative": ALTERNATIVE, "standard": STANDARD}

#: The other readings that `compare rules` tries.
ALTERNATIVES: Mapping[str, tuple[Any, ...]] = {
    "melee_pacing": ("alternating",),
    "wound_track": ("3/1/2/2/1", "3/2/2/1/1", "standard"),
    "taking_zero": (False,),
    "grazing": (True,),
    "range_band": ("easier",),
    "selective_fire": (True,),
    "catastrophic_miss": ("lose action",),
    "busy_defender": ("exposed",),
    "weapon_size": (True,),
    "damage_die": (True,),
    "pace": (5, 20),
}


def _read_track(value: object) -> str:
    text = read_text(value)
    if "/" not in text:
        return find(text, TRACKS, "wound track", {"standard fudge": "standard", "fudge": "standard"})
    boxes = text.replace(" ", "")
    if not re.fullmatch(r"[1-4](/[1-4]){4}", boxes):
        raise Refusal("Give the boxes from Scratch to Near Death as five numbers from 1 to 4, such as 3/1/2/2/1.")
    return boxes


class HouseRules(Form):
    key_noun: ClassVar[str] = "house rule"
    aliases: ClassVar[Mapping[str, str]] = {
        "boxes": "wound_track",
        "wound boxes": "wound_track",
        "taking 0": "taking_zero",
        "take zero": "taking_zero",
    }

    melee_pacing: Annotated[str, one_of("pacing", ["simultaneous", "alternating"])] = Field(
        default="simultaneous", description="Everyone acts at once, or the sides take turns by initiative"
    )
    wound_track: Annotated[str, Reader(_read_track, suggesting(list(TRACKS)))] = Field(
        default="alternative", description="The sheet's track, standard Fudge's, or the sheet's with other boxes"
    )
    taking_zero: YesNo = Field(default=True, description="Anyone may take 0 in place of rolling, in combat too")
    grazing: YesNo = Field(default=False, description="Fudge's cap on a melee hit won by only 1")
    range_band: Annotated[str, one_of("band", ["harder", "easier"])] = Field(
        default="harder", description="The band of a distance that lies between two ratios"
    )
    selective_fire: YesNo = Field(default=False, description="Full-auto weapons may also fire single shots and bursts")
    catastrophic_miss: Annotated[
        str, one_of("effect", ["no effect", "lose action"], {"none": "no effect", "lose next action": "lose action"})
    ] = Field(default="no effect", description="What failing an attack by 4 or more costs")
    busy_defender: Annotated[str, one_of("defense", ["defends", "exposed"])] = Field(
        default="defends", description="Whether someone who shoots, aims or reloads still rolls against melee attacks"
    )
    weapon_size: YesNo = Field(
        default=False, description="-1 in melee against a weapon and shield 2 or more above your own"
    )
    damage_die: YesNo = Field(default=False, description="4dF is added to damage")
    pace: Annotated[int, whole(1, 100)] = Field(default=10, description="Metres moved in a round without encumbrance")
    attribute_cost: Annotated[int, whole(1, 10)] = Field(
        default=3, description="Raising an attribute costs this many times as much as raising a skill"
    )

    @property
    def track(self) -> Track:
        if self.wound_track in TRACKS:
            return TRACKS[self.wound_track]
        return replace(ALTERNATIVE, boxes=tuple(map(int, self.wound_track.split("/"))))
