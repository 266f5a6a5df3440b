"""What `build`, `handout` and the party's what-ifs need."""

import re
from collections.abc import Sequence

from worldwalker_sim.rulesets.contract.gm_aids import GmAids, Setback, StartingMap
from worldwalker_sim.scenario.model import Scenario
from ..model.ladder import LIGHT
from ..model.maps import FLOOR, SIGNS, STARTS, WALL
from ..reading.battle import read_battle
from ..rules.sheet_tables import starting_points
from ..rules.tracks import wound_track
from .paces import pace
from .stat_blocks import prepared_sheets, stat_blocks

_POOLS = ("experience", "hero", "fudge", "planning")


def _setbacks(scenario: Scenario, party: Sequence[str]) -> list[Setback]:
    sheets = prepared_sheets(scenario)
    track = wound_track(read_battle(scenario).rules)
    after = {name: track.state_of([*sheets[name].start.wounds, LIGHT]) for name in party}
    hurt = {name: {"wounds": track.words(state)} for name, state in after.items() if state < track.down_from}
    spent = {
        name: {f"{pool}_points": 0 for pool in _POOLS}
        for name in party
        if any(starting_points(sheets[name], pool) for pool in _POOLS)
    }
    return [Setback("Party comes in hurt: a Light wound each", hurt), Setback("Party has no points left", spent)]


def _maps(scenario: Scenario) -> dict[int, StartingMap]:
    return {
        number: StartingMap(
            [re.sub(f"[{STARTS}]", FLOOR, row) for row in drawn.rows],
            encounter.squares,
            {sign: meaning for sign, meaning in SIGNS.items() if sign not in (FLOOR, WALL) and drawn.has(sign)},
        )
        for number, encounter in enumerate(read_battle(scenario).encounters)
        if (drawn := encounter.map)
    }


_TRACKS = (
    "Over each box is the damage, after DDF, that marks it, and its penalty. Wounds that a foe starts with are marked, "
    "and their penalty is not yet in its rolls."
)
GM_AIDS = GmAids(pace, stat_blocks, _setbacks, _TRACKS, _maps, SIGNS)
