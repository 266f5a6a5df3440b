"""What every balance page says about how its numbers were made."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from worldwalker_sim.analysis.balance.axes import Axis, InStep, label, scale_of
from worldwalker_sim.analysis.balance.runner import Method
from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.report import numbers
from worldwalker_sim.report.page import Footer, Page
from worldwalker_sim.report.pages import combatants, rehearsal
from worldwalker_sim.report.pages.fighters import house_rules
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.tree import KeyPath, dotted

_EACH_REHEARSED = "The sides rehearsed each variant. For the rules of thumb, add --set rehearse=no."


def framed(
    page: Page,
    scenario: Scenario,
    method: Method,
    each: str,
    fights: Sequence[Scenario],
    played: Sequence[Scenario] = (),
) -> Page:
    """The page with its footer, its JSON fields, and the caveats of these fights. `each` names one answer.

    `played` are the variants of them that were played, where these may start at other distances. A chart with no
    finding of its own gets the page's first.
    """
    games = [fight.game() for fight in fights]
    simulated = sorted(count for count in method.fights if count)
    how = "simulated" if len(simulated) == len(method.fights) else "partly exact" if simulated else "exact"
    facts, warnings = [], [*page.warnings, *scenario.warnings, *(note for game in games for note in game.notes)]
    is_even = len(set(simulated)) == 1
    if simulated and not is_even:
        facts.append(f"{simulated[0]:,} to {simulated[-1]:,} fights per {each}")
    if simulated and method.wanted_exact:
        every = numbers.counted(len(method.fights), "result" if " " in each else each)
        which = f"{len(simulated)} of {every}" if how != "simulated" else "All"
        warnings.append(f"{which} had too many states for exact odds, and were simulated instead.")
    if method.unsettled:
        where = f" for {method.unsettled} of {numbers.counted(len(method.fights), 'result')}"
        warnings.append(rehearsal.UNSETTLED.format(where, "those"))
    rules = house_rules(games[0]) if games else []
    footer = Footer(how, simulated[0] if is_even else None, method.seed, scenario.ruleset.title, rules, each, facts)
    start = [combatants.start(played or fights)] if fights else []
    adapts = [_EACH_REHEARSED] * any(fight.knobs for fight in fights if fight.members)
    adapts += rehearsal.too_large(played or fights)
    return replace(
        page,
        warnings=[*warnings, *method.warnings],
        listings=[*page.listings, combatants.who_fought(games)],
        notes=[*page.notes, *start, *adapts, *(note for game in games for note in game.footnotes)],
        footer=footer,
        chart=page.chart and replace(page.chart, finding=page.chart.finding or "".join(page.findings[:1])),
        fields={
            "method": how,
            "seed": method.seed,
            "fights": max(simulated, default=0),
            "precision": method.precision if simulated else None,
            **page.fields,
        },
        inputs=scenario.data,
    )


def figures(name: str, interval: Interval | None) -> dict[str, float | None]:
    """An interval's three fields. What is unknown, or lies past the end of a scale, has no number."""
    fields = (interval or Interval(math.nan, math.nan, math.nan)).fields(name)
    return {key: value if math.isfinite(value) else None for key, value in fields.items()}


def effort(fights: int | None) -> dict[str, Any]:
    return {"method": None if fights is None else "simulated" if fights else "exact", "fights": fights}


def bounded(figure: Interval) -> tuple[float | None, float | None, float | None]:
    """For a chart, which leaves a gap where there is only a bound."""
    return figure if math.isfinite(figure.half_width) else (None, None, None)


def steps_text(steps: Interval | None, interval: bool = False) -> str:
    """A price in steps, which may be only a bound."""
    if steps is None:
        return numbers.MISSING
    if math.isinf(steps.high):
        return f"over {steps.low:+.1f}"
    if math.isinf(steps.low):
        return f"under {steps.high:+.1f}"
    digits = 2 if steps.half_width < 0.1 else 1
    return numbers.estimate(steps, "signed", interval, digits)


def some(names: Iterable[str], most: int = 5) -> str:
    """Names in a sentence, with a count in place of a long tail."""
    every = list(names)
    return numbers.listed(every if len(every) <= most + 1 else [*every[:most], f"{len(every) - most} more"])


def settings(typed: Mapping[str, Any], others: Mapping[KeyPath, Any]) -> dict[str, Any]:
    """Paths and their values, as `--set` takes them."""
    return {**typed, **{dotted(path): "none" if value is None else value for path, value in others.items()}}


def axis_ladders(scenario: Scenario, axes: Sequence[Axis]) -> list[Sequence[Any]]:
    scales = (scale_of(scenario, path) for axis in axes for path in axis.paths.values())
    linked = [list(map(label, axis.values)) for axis in axes if axis.ordered and isinstance(axis.values[0], InStep)]
    return [
        *(scale.values for scale in scales if scale and scale.ordered),
        *linked,
        *ruleset_of(scenario).reference.ladders,
    ]


def mark(row: Mapping[str, Any], key: str) -> tuple[Any, Any, Any]:
    return row[key], row[f"{key}_low"], row[f"{key}_high"]
