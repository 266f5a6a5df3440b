"""The pages of `odds` and `table`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from worldwalker_sim.dice.distribution import Distribution, chances
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Bars, Chart, Heatmap, Lines, Panels, Series
from worldwalker_sim.report.page import Footer, Page, PageColumn, PageTable, Row
from worldwalker_sim.rulesets.contract.reference import AttackTable, Odds

_CHANCES = {"exactly": "Exactly", "at_least": "At least", "at_most": "At most"}
_MOST_BARS = 45
_MOST_LINES = 60


def odds_page(rolls: Mapping[str, Odds], footer: Footer, inputs: Mapping[str, Any]) -> Page:
    measure = " or ".join(dict.fromkeys(odds.measure.lower() for odds in rolls.values())).capitalize()
    spreads = {roll: odds.results for roll, odds in rolls.items()}
    words = _shared_words(list(rolls.values()))
    tables = _tables(measure, spreads, words)
    for extra in dict.fromkeys(extra for odds in rolls.values() for extra in odds.extras):
        brought = {roll: _brought(odds, extra) for roll, odds in rolls.items() if extra in odds.extras}
        tables += _tables(_heading(extra).title(), brought, {})
    title = f"Odds of {numbers.listed(rolls)}"
    findings = [_finding(roll, odds) for roll, odds in rolls.items()]
    return Page(
        command="odds",
        title=title,
        findings=findings,
        tables=tables,
        notes=[note for odds in rolls.values() for note in odds.notes],
        footer=footer,
        chart=replace(_chart(title, measure, spreads, words), finding=" ".join(findings) * (len(findings) <= 2)),
        fields={"method": "exact", "rolls": [_summary(roll, odds) for roll, odds in rolls.items()]},
        inputs=inputs,
        rows=[row for roll, odds in rolls.items() for row in _rows(roll, odds)],
        ladders=[
            list(
                dict.fromkeys(
                    word for _, word in sorted(each for odds in rolls.values() for each in odds.words.items())
                )
            )
        ],
    )


def table_page(name: str, table: AttackTable, footer: Footer, inputs: Mapping[str, Any]) -> Page:
    downs, acrosses = (list(dict.fromkeys(str(row[key]) for row in table.rows)) for key in (table.down, table.across))
    cells: dict[tuple[str, str], Any] = {
        (str(row[table.down]), str(row[table.across])): row[table.measure] for row in table.rows
    }
    unit: numbers.Unit = "number" if table.measure in table.amounts else "percent"
    down_name, across_name = _heading(table.down), _heading(table.across)
    columns = [PageColumn(str(n), across, unit) for n, across in enumerate(acrosses)]
    grid = PageTable(
        f"{down_name} down the side, {across_name.lower()} along the top",
        [PageColumn("down", down_name), *columns],
        [{"down": down} | {column.key: cells.get((down, column.heading)) for column in columns} for down in downs],
    )
    in_full = PageTable("In full", [_column(key, table) for key in table.rows[0]], table.rows, detail=True)
    assumed = "; ".join(f"{key.replace('_', ' ')}: {value}" for key, value in table.assumptions.items())
    return Page(
        command=f"table {name}",
        title=table.title,
        findings=[f"Assumes {assumed}."] if assumed else [],
        # The whole table adds something only where a row holds several figures.
        tables=[grid, in_full] if sum(column.kind != "text" for column in in_full.columns) > 1 else [grid],
        notes=[*table.notes, *(["Change an assumption with --assume NAME=VALUE."] if assumed else [])],
        footer=footer,
        chart=Heatmap(
            title=table.title,
            subtitle=f"Assumes {assumed}" * bool(assumed),
            rows=downs,
            columns=acrosses,
            values=[[cells.get((down, across)) for across in acrosses] for down in downs],
            x_label=across_name,
            y_label=down_name,
            value_label=_heading(table.measure),
            unit=unit,
        ),
        fields={"method": "exact", "assumptions": dict(table.assumptions)},
        inputs=inputs,
        rows=table.rows,
    )


def _heading(key: str) -> str:
    return key.replace("_", " ").capitalize()


def _column(key: str, table: AttackTable) -> PageColumn:
    if key in table.amounts:
        return PageColumn(key, _heading(key), "number")
    return PageColumn(key, _heading(key), "percent" if isinstance(table.rows[0][key], float) else "text")


def _rows(roll: str, odds: Odds) -> list[Row]:
    return [
        {
            "roll": roll,
            "result": result,
            **({"level": odds.words.get(result)} if odds.words else {}),
            **asdict(chance),
            **{extra: brings.get(result, 0) for extra, brings in odds.extras.items()},
        }
        for result, chance in chances(odds.results).items()
    ]


def _brought(odds: Odds, extra: str) -> Distribution:
    return odds.results.map(lambda result: odds.extras[extra].get(result, 0))


def _summary(roll: str, odds: Odds) -> dict[str, Any]:
    named = {name.lower().replace(" ", "_"): chance for name, chance in odds.chances.items()}
    means = {f"mean_{extra}": _brought(odds, extra).mean for extra in odds.extras}
    return {"roll": roll, "mean": odds.results.mean, "deviation": odds.results.deviation, **named, **means}


def _finding(roll: str, odds: Odds) -> str:
    results = odds.results
    named = [f"{name.lower()} {numbers.percent(chance)}" for name, chance in odds.chances.items()]
    span = f"{odds.measure.lower()} from {min(results.ways):,} to {max(results.ways):,}"
    return f"{roll}: {'; '.join([*named, f'{span}, {results.mean:,.2f} on average'])}."


def _shared_words(rolls: Sequence[Odds]) -> Mapping[int, str]:
    """Ladder words suit a shared axis only if they suit every roll on it."""
    if not all(odds.words for odds in rolls):
        return {}
    return {result: word for odds in rolls for result, word in odds.words.items()}


def _span(spreads: Mapping[str, Distribution]) -> list[int]:
    return sorted({result for spread in spreads.values() for result in spread.ways})


def _tables(measure: str, spreads: Mapping[str, Distribution], words: Mapping[int, str]) -> list[PageTable]:
    """One roll has its three chances in one table. Several stand side by side, in a table for each chance."""
    span = _span(spreads)
    found = {roll: chances(spread, span) for roll, spread in spreads.items()}
    lead = [PageColumn("result", measure, "count"), *([PageColumn("level", "Level")] if words else [])]
    rows = [
        {"result": result, "level": words.get(result, "")}
        | {f"{key} {n}": getattr(each[result], key) for n, each in enumerate(found.values()) for key in _CHANCES}
        for result in span
    ]
    if len(found) == 1:
        layouts = {"": [PageColumn(f"{key} 0", heading, "percent") for key, heading in _CHANCES.items()]}
    else:
        layouts = {
            f"{measure}: {heading.lower()}": [PageColumn(f"{key} {n}", roll, "percent") for n, roll in enumerate(found)]
            for key, heading in _CHANCES.items()
        }
    return [
        PageTable(title, shown, [{column.key: row[column.key] for column in shown} for row in rows], limit=_MOST_LINES)
        for title, columns in layouts.items()
        if (shown := [*lead, *columns])
    ]


def _chart(title: str, measure: str, spreads: Mapping[str, Distribution], words: Mapping[int, str]) -> Chart:
    span = _span(spreads)
    found = {roll: list(chances(spread, span).values()) for roll, spread in spreads.items()}
    exactly = [Series(roll, [chance.exactly for chance in each]) for roll, each in found.items()]
    at_least = [Series(roll, [chance.at_least for chance in each]) for roll, each in found.items()]
    labels: Sequence[str | int] = [words.get(result, f"{result:+}") for result in span] if words else span
    shape = Bars if len(span) * len(spreads) <= _MOST_BARS else Lines
    return Panels(
        title=title,
        charts=[
            shape(title="Exactly", labels=labels, series=exactly, x_label=measure, y_label="Chance"),
            Lines(title="At least", labels=labels, series=at_least, x_label=measure, y_label="Chance"),
        ],
    )
