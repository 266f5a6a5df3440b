"""Reading `rules:`, and the two house rules about the wound track."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, ClassVar

from pydantic import model_validator

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.common.house_rules import HouseRule, RulesFormBase, RuleTable, said
from worldwalker_sim.scenario.forms import ReadBy, as_list, suggesting
from worldwalker_sim.scenario.names import find, tidy
from worldwalker_sim.scenario.scalars import read_text, read_whole
from ..model.house_rules import TRACKS, HouseRules
from ..model.track import DEAD, SCRATCH, WOUNDS

_MOST_DAMAGE = 60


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


RULES = RuleTable(
    HouseRules,
    wound_track=HouseRule(
        "The sheet's track, standard Fudge's, or the sheet's with other boxes",
        ReadBy(_read_track, suggesting(list(TRACKS))),
        ("3/1/2/2/1", "3/2/2/1/1", "standard"),
    ),
    wound_thresholds=HouseRule(
        "The least damage for each wound from Scratch to Near Death, if not the track's",
        ReadBy(_read_thresholds, {"type": ["array", "object", "string"]}),
        write=list,
    ),
)


class _TrackChecked(RulesFormBase):
    aliases: ClassVar = {
        **dict.fromkeys(("boxes", "wound boxes"), "wound_track"),
        **dict.fromkeys(("taking 0", "take zero"), "taking_zero"),
    }

    @model_validator(mode="after")
    def _check_thresholds(self) -> "_TrackChecked":
        least = RULES.read(self).track.thresholds
        if any(lower >= higher for lower, higher in pairwise(least)):
            raise Refusal(f"`wound_thresholds` must rise from Scratch to Near Death, but come to {list(least)}.")
        return self


RulesForm: Any = RULES.form(__name__, _TrackChecked)


def differences(rules: HouseRules) -> dict[str, str]:
    """Thresholds are printed in full, even if only one was changed."""
    found = RULES.differences(rules)
    return found | {"wound_thresholds": said([*rules.track.thresholds])} if rules.wound_thresholds else found
