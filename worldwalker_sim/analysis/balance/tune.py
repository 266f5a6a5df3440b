"""The value of one path that comes nearest to a target."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Any

from worldwalker_sim.analysis.balance.amounts import CHANCE, POINTS, ROUNDS, Quantity, read_amount
from worldwalker_sim.analysis.balance.axes import Axis, label, linked_paths, read_axis, scale_of, value_now
from worldwalker_sim.analysis.balance.baseline import Baseline, side_of
from worldwalker_sim.analysis.balance.cells import Cell
from worldwalker_sim.analysis.balance.compare import candidates, find_option
from worldwalker_sim.analysis.balance.estimates import ROUNDING, Sample
from worldwalker_sim.analysis.balance.measures import LENGTHS, find_measure
from worldwalker_sim.analysis.balance.pricing import price
from worldwalker_sim.analysis.balance.runner import Method, Runner, chances
from worldwalker_sim.analysis.balance.sections import TuneForm
from worldwalker_sim.analysis.balance.sweep import variant
from worldwalker_sim.analysis.deadliness import rate, read_rating, thresholds_of
from worldwalker_sim.analysis.intervals import Interval, certain
from worldwalker_sim.engine.tally import MEASURES
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import match, quoted
from worldwalker_sim.scenario.scalars import read_whole
from worldwalker_sim.scenario.tree import dotted

MET, BETWEEN, OUT_OF_REACH = "met", "between", "out of reach"
CLAIMS = "claims"
#: Up to this many values are all tried. More, if they are in order, are searched by halving.
ALL_TRIED = 12
#: Lengths, endings and these are often highest in an even fight, so up to so many values are tried before giving up.
_MAY_PEAK, _ALL_TRIED_FOR_A_PEAK = ("draw", "stalemate"), 64
NEIGHBOURS = 2
#: The values of a count, and how far a number moves either way, when the user gives none.
MOST_COPIES, REACH = 30, 10


@dataclass(frozen=True)
class Reading:
    #: One of the axis's values.
    given: Any
    figure: Interval
    #: None where the option was not tried. Its figure is then 0, to guide the search, and is never shown or chosen.
    sample: Sample | None
    note: str = ""
    #: Of the fight, where it is one fight that is tuned.
    rating: str | None = None

    @property
    def value(self) -> Any:
        return label(self.given)


@dataclass(frozen=True)
class Tuning:
    baseline: Baseline
    axis: Axis
    target: Quantity
    #: One of the measures, or "change" or "steps" of the option.
    measure: str
    option: str
    #: The side whose chance it is.
    side: int
    #: In the order of the axis.
    readings: Sequence[Reading]
    best: Reading
    outcome: str
    method: Method

    @property
    def tried(self) -> list[Reading]:
        return [reading for reading in self.readings if reading.sample]


def word_asked(asked: TuneForm) -> str | None:
    """The target, if it is CLAIMS or a rating. One word is taken for those, as no amount is a single word."""
    if not asked.target.strip().isalpha():
        return None
    is_claims = bool(match(asked.target, [CLAIMS], {"claim": CLAIMS}))
    if stray := [key.rstrip("_") for key in ("option", "measure", "for_") if key in asked.model_fields_set]:
        cause = (
            "Each claim says what it is about"
            if is_claims
            else "A rating is that of the whole fight for the first side"
        )
        raise Refusal(f"{cause}. Leave out --{stray[0]}.")
    return CLAIMS if is_claims else read_rating(asked.target)


def _target(asked: TuneForm, scenario: Scenario) -> tuple[Quantity, str]:
    """With its measure. A target in rounds means the mean length, unless another length is named."""
    measure = find_measure(asked.measure, [scenario])
    target = read_amount(asked.target, measure in LENGTHS)
    if target.unit == ROUNDS and "measure" not in asked.model_fields_set:
        measure = LENGTHS[0]
    if (target.unit == ROUNDS) != (measure in LENGTHS):
        example = '"8 rounds"' if measure in LENGTHS else "20%"
        raise Refusal(f"{measure} is not counted in {target.unit}. Give it a target such as --target {example}.")
    if (target.unit in (CHANCE, ROUNDS)) == bool(asked.option):
        raise Refusal(
            "A target is a chance, as in --target 20%; or what an option is worth, as in "
            '--option "Power Attack" --target "0.5 steps".'
        )
    return target, measure


def tune(runner: Runner, baseline: Baseline, asked: TuneForm) -> Tuning:
    scenario = baseline.fights[0]
    (target, measure), side = _target(asked, scenario), side_of(scenario, baseline.character)
    if measure != "win" and (asked.option or (side and measure in MEASURES)):
        raise Refusal(f"{measure} is measured for the first side only, and not with --option.")
    if len(asked.vary) > 1:
        raise Refusal("For a chance, `tune` varies one path at a time. For several, give a rating or `claims`.")
    axis = axis_to_tune(scenario, *next(iter(asked.vary.items())) if asked.vary else (usual_path(baseline), None))
    what, option = find_option(baseline, asked.option) if asked.option else ("", "")

    def read_chances(values: Sequence[Any]) -> list[Reading]:
        varied = [variant(scenario, [axis], [value]) for value in values]
        cells = [Cell(fight, side) for fight, _ in varied]
        samples = runner.settle([chances(cell, [measure]) for cell in cells])
        return [
            Reading(
                value,
                sample.figure(cell, measure),
                sample,
                note,
                rate(partial(sample.chance, cell), thresholds_of(cell.scenario)).word,
            )
            for value, cell, sample, (_, note) in zip(values, cells, samples, varied, strict=True)
        ]

    def read_worths(values: Sequence[Any]) -> list[Reading]:
        ready, readings = [], []
        for value in values:
            variant(scenario, [axis], [value])
            ready += candidates(baseline.changed(axis.edits(value)), what, [option])
            if not (ready[-1].trial or ready[-1].is_untried):
                raise Refusal(f"{option} cannot be priced here: {ready[-1].note}.")
        prices = iter(price(runner, [each.trial for each in ready if each.trial]))
        for value, candidate in zip(values, ready, strict=True):
            if not candidate.trial:
                readings.append(Reading(value, certain(0), None, candidate.note))
                continue
            found = next(prices)
            figure = found.change() if target.unit == POINTS else found.steps
            if figure is None:
                raise Refusal(f"This fight is too one-sided to price {option} in steps. Tune it in a closer one.")
            note = "; ".join(filter(None, [candidate.setting, candidate.unfired]))
            readings.append(Reading(value, figure, found.sample, note))
        return readings

    readings = _search(
        axis, target.value, read_worths if option else read_chances, measure in _MAY_PEAK or measure not in MEASURES
    )
    if not (tried := [reading for reading in readings if reading.sample]):
        raise Refusal(f"{option} could not be tried at any value of {axis.title}: it {readings[0].note}.")
    best = min(tried, key=lambda reading: abs(reading.figure.value - target.value))
    if best.figure.low - ROUNDING <= target.value <= best.figure.high + ROUNDING:
        outcome = MET
    else:
        outcome = BETWEEN if len({each.figure.value < target.value for each in tried}) > 1 else OUT_OF_REACH
    measure = measure if not option else "change" if target.unit == POINTS else "steps"
    method = runner.method(reading.sample for reading in tried)
    return Tuning(baseline, axis, target, measure, option, side, readings, best, outcome, method)


def _search(axis: Axis, target: float, read: Callable[[Sequence[Any]], list[Reading]], may_peak: bool) -> list[Reading]:
    found: dict[int, Reading] = {}
    last = len(axis.values) - 1

    def look(places: Iterable[int]) -> bool:
        new = [at for at in places if 0 <= at <= last and at not in found]
        found.update(zip(new, read([axis.values[at] for at in new]), strict=True))
        return bool(new)

    def bracket() -> tuple[int, int] | None:
        under = {at: found[at].figure.value < target for at in sorted(found)}
        return next(((a, b) for a, b in pairwise(under) if under[a] != under[b]), None)

    if last < ALL_TRIED or not axis.ordered:
        look(range(last + 1))
    # Strides double from the first value, because the large counts are the slow ones.
    stride = 0
    while not bracket() and last not in found:
        look([min(last, stride)])
        stride = 2 * stride + 1
    if may_peak and not bracket() and last < _ALL_TRIED_FOR_A_PEAK:
        look(range(last + 1))
    while (ends := bracket()) and look([sum(ends) // 2]):
        pass
    while True:
        nearest = min(found, key=lambda at: (abs(found[at].figure.value - target), at))
        if not bracket() or not look(range(nearest - NEIGHBOURS, nearest + NEIGHBOURS + 1)):
            return [found[at] for at in sorted(found)]


def axis_to_tune(scenario: Scenario, name: str, values: Any, least_count: int = 1) -> Axis:
    """With no values, all that are legal within reach."""
    if values is not None:
        return read_axis(scenario, name, values)
    path, *_ = linked_paths(scenario, name).values()
    if path[-1] == "count":
        values = range(least_count, MOST_COPIES + 1)
    elif scale := scale_of(scenario, path):
        values = scale.values
    else:
        now = 0
        with suppress(Refusal):
            now = read_whole(value_now(scenario, path) or 0)
        values = range(now - REACH, now + REACH + 1)
    axis = read_axis(scenario, name, values)
    legal = [value for value in axis.values if _is_legal(scenario, axis, value)]
    if not legal:
        variant(scenario, [axis], [axis.values[len(axis.values) // 2]])
    return replace(axis, values=legal)


def usual_path(baseline: Baseline) -> str:
    """The number of the most numerous foe; or of a lone foe, its attack skill."""
    scenario = baseline.fights[0]
    own = side_of(scenario, baseline.character)
    foes = [member for member in scenario.members if member.side != own]
    foe = max(foes, key=lambda member: member.copy)
    if len(foes) > 1 and not scenario.day and not baseline.panel:
        return f"sides.{scenario.sides[foe.side]}.{foe.character}.count"
    step = baseline.options.stepped(scenario, foe.character, 1) or baseline.options.stepped(scenario, foe.character, -1)
    if baseline.panel or not step:
        raise Refusal(f"Say what to vary, as in --vary {quoted(f'{foe.character}.count')}.")
    return dotted(scenario.path(next(iter(step)))[1:])


def _is_legal(scenario: Scenario, axis: Axis, value: Any) -> bool:
    try:
        variant(scenario, [axis], [value])
    except Refusal:
        return False
    return True
