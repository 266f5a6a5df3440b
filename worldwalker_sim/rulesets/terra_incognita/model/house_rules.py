"""The readings of the rules that a scenario may change under `rules`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import pairwise, zip_longest
from typing import Annotated, Any, ClassVar

from pydantic import Field, model_validator

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.terra_incognita.model.track import ALTERNATIVE, DEAD, SCRATCH, STANDARD, WOUNDS, Track
from worldwalker_sim.scenario.forms import Form, ReadBy, YesNo, as_list, one_of, suggesting, whole
from worldwalker_sim.scenario.names import find, tidy
from worldwalker_sim.scenario.scalars import read_text, read_whole

_MOST_DAMAGE = 60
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
    "fudge_dice": (3,),
    "criticals": (False,),
    "wound_penalties": (False,),
}


def _read_track(value: object) -> str:
    text = read_text(value)
    if "/" not in text:
        return find(text, TRACKS, "wound track", {"standard fudge": "standard", "fudge": "standard"})
    boxes = text.replace(" ", "")
    if not re.fullmatch(r"[1-4](/[1-4]){4}", boxes):
        raise Refusal("Give the boxes from Scratch to Near Death as five numbers from 1 to 4, such as 3/1/2/2/1.")
    return boxes


def _read_thresholds(value: Any) -> tuple[int | None, ...]:
    """The least damage for each wound from Scratch to Near Death, as a list or by name. None is the track's own."""
    names = WOUNDS[SCRATCH:DEAD]
    if isinstance(value, Mapping):
        named = {find(str(name), names, "wound"): least for name, least in value.items()}
        given = [named.get(name) for name in names]
    else:
        given = list(as_list(value.replace("/", ",") if isinstance(value, str) else value))
    if len(given) not in (0, len(names)):
        cure = "such as [1, 3, 5, 7, 9], or name those that differ, as in {Hurt: 4}"
        raise Refusal(f"Give the least damage for each of the five wounds from Scratch to Near Death, {cure}.")
    # A table's `3-4` and `9+` begin with the least damage.
    least = [None if each is None else re.sub(r"(?<=\d) ?(-.*|\+)$", "", tidy(read_text(each))) for each in given]
    return tuple(None if each is None else read_whole(each, 1, _MOST_DAMAGE) for each in least)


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
    wound_track: Annotated[str, ReadBy(_read_track, suggesting(list(TRACKS)))] = Field(
        default="alternative", description="The sheet's track, standard Fudge's, or the sheet's with other boxes"
    )
    wound_thresholds: Annotated[
        tuple[int | None, ...], ReadBy(_read_thresholds, {"type": ["array", "object", "string"]})
    ] = Field(default=(), description="The least damage for each wound from Scratch to Near Death, if not the track's")
    wound_penalties: YesNo = Field(default=True, description="Hurt is -1 on rolls, and Very Hurt -2")
    fudge_dice: Annotated[int, whole(1, 5)] = Field(default=4, description="How many Fudge dice make a roll")
    criticals: YesNo = Field(default=True, description="A hit by 4 or more ignores armor, or raises the wound")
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
    damage_die: YesNo = Field(default=False, description="A roll of the Fudge dice is added to damage")
    pace: Annotated[int, whole(1, 100)] = Field(default=10, description="Metres moved in a round without encumbrance")
    attribute_cost: Annotated[int, whole(1, 10)] = Field(
        default=3, description="Raising an attribute costs this many times as much as raising a skill"
    )

    @property
    def track(self) -> Track:
        return _track(self.wound_track, self.wound_thresholds)

    @model_validator(mode="after")
    def _check_thresholds(self) -> HouseRules:
        least = self.track.thresholds
        if any(lower >= higher for lower, higher in pairwise(least)):
            raise Refusal(f"`wound_thresholds` must rise from Scratch to Near Death, but come to {list(least)}.")
        return self


@cache
def _track(name: str, thresholds: tuple[int | None, ...]) -> Track:
    track = TRACKS.get(name) or replace(ALTERNATIVE, boxes=tuple(map(int, name.split("/"))))
    return replace(track, thresholds=tuple(new or old for new, old in zip_longest(thresholds, track.thresholds)))
