"""The one name that each figure has, in every table, chart and sentence."""

from worldwalker_sim.analysis.balance.measures import ENDS_BY, LENGTHS
from worldwalker_sim.report.numbers import Unit

NAMES = {
    "win": "Win",
    "defeat": "Defeat",
    "draw": "Draw",
    "stalemate": "Stalemate",
    "any_down": "Anyone drops",
    "any_dead": "Anyone dead or dying",
    "all_down": "Whole party falls",
    "any_down_at_end": "Anyone out at the end",
    "mean_rounds": "Mean rounds",
    "median_rounds": "Median rounds",
    "rounds_90th": "Rounds that 9 fights in 10 end within",
}
HEADLINES = ("win", "any_down", "any_dead", "all_down")
#: The fates that a character's wounds do not tell.
FATES = {"spent": "Spent", "mad": "Mad", "surrendered": "Surrendered", "fled": "Fled"}


def name_of(measure: str) -> str:
    return NAMES.get(measure) or measure.replace("_", " ").capitalize()


def unit_of(measure: str) -> Unit:
    return "number" if measure in LENGTHS else "percent"


def title_of(measure: str, side: str) -> str:
    """With the side that it is about, if any: `Anyone drops (Party)`."""
    if measure in LENGTHS or measure.startswith(ENDS_BY):
        return name_of(measure)
    return f"{NAMES[measure]} for {side}" if measure == "win" else f"{NAMES[measure]} ({side})"
