"""What a game provides for `build`, `handout` and the party's what-ifs. None of it plays a fight."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from worldwalker_sim.scenario.model import Scenario

Pace = Callable[[str, str], float]
"""Roughly what share of the second character the first takes down in a round. It only says what is worth playing."""


class Boxes(NamedTuple):
    """One part of a track."""

    name: str
    #: What marks it and what that costs: "3-4, -M".
    rule: str
    #: With none, a number is written there.
    total: int
    marked: int = 0


@dataclass(frozen=True)
class StatBlock:
    """A character's figures as they are used at the table."""

    #: Each begins with a word or two and a colon: "Sword: Good, 1d8 damage".
    lines: Sequence[str]
    track: Sequence[Boxes]
    #: What its sheet has it do, by the key of `tactics` that says so, worded as a `Way` is.
    habits: Mapping[str, str] = field(default_factory=dict)


class StartingMap(NamedTuple):
    rows: Sequence[str]
    #: By member.
    squares: Mapping[int, tuple[int, int]]
    #: What each sign that is on it means.
    key: Mapping[str, str]


class Setback(NamedTuple):
    """Something that befalls each of the party before the fight."""

    label: str
    #: By character, the keys of its `start`.
    starts: Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class GmAids:
    #: Among all of a scenario's characters, fighting or not.
    pace: Callable[[Scenario], Pace]
    #: By character, for those who fight.
    stat_blocks: Callable[[Scenario], Mapping[str, StatBlock]]
    #: For these characters: coming in hurt, and having no points. Those whom it would not change are left out.
    setbacks: Callable[[Scenario, Sequence[str]], Sequence[Setback]]
    #: How to read the tracks.
    about_tracks: str
    #: For each encounter that has one, by its number.
    maps: Callable[[Scenario], Mapping[int, StartingMap]] = lambda _: {}
    #: What a map can be drawn with: each sign and its meaning. Empty in a game without maps.
    map_signs: Mapping[str, str] = field(default_factory=dict)
