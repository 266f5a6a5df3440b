"""A fight's danger to the first side, in a word."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from worldwalker_sim.analysis.outcome import Outcome
from worldwalker_sim.scenario.forms import Form, number

Chance = Annotated[float, number(0, 1)]
Thresholds = dict[str, dict[str, float]]

MEASURES = ("any_down", "any_dead", "defeat")
MILDEST, STALEMATE = "Trivial", "Stalemate"
#: A fight is headlined as a stalemate above this chance of one.
MOSTLY = 0.5
#: From mild to grave. A fight has the gravest rating of which it reaches any one threshold.
DEFAULTS: Thresholds = {
    "Easy": {"any_down": 0.05},
    "Moderate": {"any_down": 0.25, "any_dead": 0.05, "defeat": 0.01},
    "Hard": {"any_down": 0.5, "any_dead": 0.15, "defeat": 0.05},
    "Deadly": {"any_dead": 0.35, "defeat": 0.2},
    "Overwhelming": {"defeat": 0.5},
}


class Level(Form):
    key_noun: ClassVar[str] = "chance"

    any_down: Chance | None = None
    any_dead: Chance | None = None
    defeat: Chance | None = None


class Deadliness(Form):
    """A scenario's `deadliness` section, which replaces the thresholds that it names."""

    key_noun: ClassVar[str] = "rating"

    easy: Level = Level.model_construct()
    moderate: Level = Level.model_construct()
    hard: Level = Level.model_construct()
    deadly: Level = Level.model_construct()
    overwhelming: Level = Level.model_construct()

    def thresholds(self) -> Thresholds:
        merged = {}
        for word, defaults in DEFAULTS.items():
            limits = defaults | getattr(self, word.lower()).model_dump(exclude_none=True)
            merged[word] = {measure: limits[measure] for measure in MEASURES if measure in limits}
        return merged


@dataclass(frozen=True)
class Rating:
    #: STALEMATE for a fight that mostly is one, and otherwise its `danger`.
    word: str
    danger: str
    #: The measures that reached the thresholds of its danger.
    reasons: tuple[str, ...]
    #: The ratings at the two ends of the intervals.
    low: str
    high: str


def rate(outcome: Outcome, thresholds: Thresholds) -> Rating:
    intervals = {name: outcome.measure(name) for name in (*MEASURES, "stalemate")}
    values, lows, highs = ({name: interval[at] for name, interval in intervals.items()} for at in range(3))
    bounds = (values, lows, highs)
    word, low, high = (STALEMATE if each["stalemate"] > MOSTLY else _reached(each, thresholds)[0] for each in bounds)
    return Rating(word, *_reached(values, thresholds), low, high)


def _reached(chances: dict[str, float], thresholds: Thresholds) -> tuple[str, tuple[str, ...]]:
    for word, limits in reversed(thresholds.items()):
        # The allowance keeps an exactly even fight from falling a rounding error short of 50%.
        if reasons := tuple(measure for measure, limit in limits.items() if chances[measure] >= limit - 1e-9):
            return word, reasons
    return MILDEST, ()
