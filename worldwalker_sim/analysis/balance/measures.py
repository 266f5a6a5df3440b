"""What can be measured of a fight: the chance of an event or of a way to end, and its length."""

import re
from collections.abc import Sequence

from worldwalker_sim.engine.tally import MEASURES
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import listed, match, quoted, unknown

#: The share of fights that are over within so many rounds.
QUANTILES = {"median_rounds": 0.5, "rounds_90th": 0.9}
LENGTHS = ("mean_rounds", *QUANTILES)
ENDS_BY = "ends_by_"
_WORDS = {
    **dict.fromkeys(["wins", "victory"], "win"),
    "draws": "draw",
    "stalemates": "stalemate",
    **dict.fromkeys(["anyone drops", "anyone down"], "any_down"),
    **dict.fromkeys(["anyone dead or dying", "anyone dead", "death"], "any_dead"),
    **dict.fromkeys(["whole party falls", "everyone down", "tpk"], "all_down"),
    "anyone out at the end": "any_down_at_end",
    **dict.fromkeys(["rounds", "length", "mean length", "average rounds", "average length"], "mean_rounds"),
    "median length": "median_rounds",
}
_ENDING = re.compile(r"(?:fights?[ _])?end(?:s|ed|ings?)?[ _.](?:(?:by|in|with)[ _])?(.+)", re.IGNORECASE)


def ends_by(ending: str) -> str:
    return ENDS_BY + ending.replace(" ", "_")


def endings_of(fights: Sequence[Scenario]) -> list[str]:
    """As measures. They depend on the game, and on whether the fight has an objective."""
    kinds = {any(each.is_given for each in fight.objectives): fight for fight in fights}
    return list(dict.fromkeys(ends_by(ending) for fight in kinds.values() for ending in fight.game().endings))


def find_measure(word: str, fights: Sequence[Scenario]) -> str:
    """An ending may be named alone, unless it is `death`, which has always meant `any_dead`."""
    said = _ENDING.fullmatch(word)
    if found := match(said[1], ("draw", "stalemate")) if said else match(word, (*MEASURES, *LENGTHS), _WORDS):
        return found
    endings = endings_of(fights)
    if found := match(ends_by(said[1] if said else word), endings):
        return found
    if said:
        raise Refusal(f"Unknown ending {quoted(word)}. This fight has {listed(endings)}.")
    raise Refusal(unknown(word, [*MEASURES, *LENGTHS, *endings], "measure", _WORDS))
