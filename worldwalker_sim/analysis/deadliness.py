"""A fight's danger to the first side, in a word."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, ClassVar

from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.forms import Form, number
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import listed, match, quoted
from worldwalker_sim.scenario.scalars import read_text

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
RATINGS = (MILDEST, *DEFAULTS)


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


def read_rating(value: object) -> str:
    if word := match(read_text(value), RATINGS, {"medium": "Moderate"}):
        return word
    raise Refusal(f"{quoted(value)} is not a rating. Choose {listed(RATINGS, 'or')}.")


def thresholds_of(scenario: Scenario) -> Thresholds:
    section = scenario.section("deadliness", Deadliness)
    return section.thresholds() if section else DEFAULTS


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
    #: Its place along RATINGS, with a fraction for how far it is toward the next.
    gravity: float

    @property
    def is_clear(self) -> bool:
        return self.low == self.high == self.word


def rate(measure: Callable[[str], Interval], thresholds: Thresholds) -> Rating:
    intervals = {name: measure(name) for name in (*MEASURES, "stalemate")}
    values, lows, highs = ({name: interval[at] for name, interval in intervals.items()} for at in range(3))
    bounds = (values, lows, highs)
    word, low, high = (STALEMATE if each["stalemate"] > MOSTLY else _reached(each, thresholds)[0] for each in bounds)
    danger, reasons = _reached(values, thresholds)
    return Rating(
        word, danger, reasons, low, high, RATINGS.index(danger) + _toward_the_next(values, danger, thresholds)
    )


def _toward_the_next(chances: dict[str, float], danger: str, thresholds: Thresholds) -> float:
    graver = [thresholds[word] for word in RATINGS[RATINGS.index(danger) + 1 :]]
    limits = graver[0] if graver else {"defeat": 1}
    return 0.99 * max(chances[measure] / limit for measure, limit in limits.items())


def _reached(chances: dict[str, float], thresholds: Thresholds) -> tuple[str, tuple[str, ...]]:
    for word, limits in reversed(thresholds.items()):
        # The allowance keeps an exactly even fight from falling a rounding error short of 50%.
        if reasons := tuple(measure for measure, limit in limits.items() if chances[measure] >= limit - 1e-9):
            return word, reasons
    return MILDEST, ()
