"""The one name that each figure has, in every table, chart and sentence."""

NAMES = {
    "win": "Win",
    "defeat": "Defeat",
    "draw": "Draw",
    "stalemate": "Stalemate",
    "any_down": "Anyone drops",
    "any_dead": "Anyone dead or dying",
    "all_down": "Whole party falls",
    "any_down_at_end": "Anyone out at the end",
}
HEADLINES = ("win", "any_down", "any_dead", "all_down")
#: The fates that a character's wounds do not tell.
FATES = {"spent": "Spent", "mad": "Mad", "surrendered": "Surrendered", "fled": "Fled"}


def chance_of(measure: str, side: str) -> str:
    """As a title: `Anyone drops (Party)`."""
    return f"{NAMES[measure]} for {side}" if measure == "win" else f"{NAMES[measure]} ({side})"
