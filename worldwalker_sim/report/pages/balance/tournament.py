"""The page of `tournament`."""

from typing import Any

from worldwalker_sim.analysis.balance.tournament import Matchup, Tournament
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Chart, Estimate, Heatmap, Panels, Ranked
from worldwalker_sim.report.page import Page, PageColumn, PageTable
from worldwalker_sim.report.pages.balance.frame import effort, figures, framed, some

#: With more entrants than this, the matrix is left out of the terminal.
WIDEST_MATRIX = 14
_READING = (
    "Ratings are Bradley-Terry, on the Elo scale, and average 0: a lead of 100 predicts a score of 64%, and 400 one "
    "of 91%. A fight that nobody wins scores half. A counter beats a higher-rated build, or another by 10 points "
    "more than predicted. A dominated build loses to another that also does as well against everyone else."
)


def tournament_page(found: Tournament) -> Page:
    rows = [
        {
            "rank": rank,
            "name": each.name,
            **figures("rating", each.rating),
            **figures("win", each.win),
            "dominated_by": ", ".join(each.dominated_by),
        }
        for rank, each in enumerate(found.standings, 1)
    ]
    shown = [
        {**row, "dominated_by": some(each.dominated_by, 2)} for row, each in zip(rows, found.standings, strict=True)
    ]
    columns = [
        PageColumn("rank", "#", "count"),
        PageColumn("name", "Name"),
        PageColumn("rating", "Rating", "signed", interval=True, digits=0),
        PageColumn("win", "Win on average", "percent"),
        *[PageColumn("dominated_by", "Dominated by")] * any(row["dominated_by"] for row in rows),
    ]
    counters = [_matchup(each) for each in found.counters]
    tables = [PageTable("", columns, shown), _matrix(found)]
    if counters:
        columns = [PageColumn("first", "This"), PageColumn("second", "Against")]
        columns += [
            PageColumn("score", "Scores", "percent", digits=0),
            PageColumn("predicted", "Predicted", "percent", digits=0),
        ]
        tables.append(PageTable("Counters", columns, counters, limit=12))
    title = found.scenario.title or f"A tournament of {len(rows)}"
    page = Page(
        command="tournament",
        title=title,
        findings=_findings(found),
        tables=tables,
        warnings=_unsettled(found),
        notes=[_READING],
        chart=Panels(title=f"{title}: who beats whom", charts=_charts(found)),
        fields={"matchups": [_matchup(each) for each in found.matchups], "counters": counters},
        rows=rows,
    )
    return framed(page, found.scenario, found.method, "pairing", found.fights, found.starts)


def _matchup(matchup: Matchup) -> dict[str, Any]:
    return {
        "first": matchup.first,
        "second": matchup.second,
        **figures("win", matchup.win),
        "loss": matchup.loss,
        "score": matchup.score,
        "predicted": matchup.predicted,
        **effort(matchup.fights),
    }


def _matrix(found: Tournament) -> PageTable:
    ranks = {each.name: rank for rank, each in enumerate(found.standings, 1)}
    rows: dict[str, dict[str, Any]] = {name: {"name": f"{rank}. {name}"} for name, rank in ranks.items()}
    for matchup in found.matchups:
        rows[matchup.first] |= figures(f"against_{ranks[matchup.second]}", matchup.win)
    columns = [PageColumn(f"against_{rank}", str(rank), "percent", digits=0) for rank in ranks.values()]
    return PageTable(
        "The chance that the row beats the column",
        [PageColumn("name", "Name"), *columns],
        list(rows.values()),
        detail=len(ranks) > WIDEST_MATRIX,
    )


def _findings(found: Tournament) -> list[str]:
    best, *rest = found.standings
    level = [each.name for each in rest if each.rating.high >= best.rating.low - 1e-6]
    if level:
        findings = [f"{some([best.name, *level])} are too close to separate at the top."]
    else:
        findings = [f"{best.name} rates highest, and wins {numbers.percent(*best.win)} of its fights."]
    if found.counters:
        top = found.counters[0]
        findings.append(
            f"The ratings hide {numbers.counted(len(found.counters), 'counter')}. The sharpest: {top.first} scores "
            f"{top.score:.0%} against {top.second}, where they predict {top.predicted:.0%}."
        )
    elif rest[1:]:
        findings.append("The ratings hide no counters.")
    dominated = [each.name for each in found.standings[::-1] if each.dominated_by]
    if rest[1:]:
        findings.append(f"Dominated: {some(dominated)}." if dominated else "No build is dominated.")
    return findings


def _unsettled(found: Tournament) -> list[str]:
    pairings = [each for each in found.matchups if each.first < each.second and each.win.value + each.loss < 0.5]
    names = some((f"{each.first} v {each.second}" for each in pairings), 2)
    return [f"Most fights end in a draw or a stalemate, which scores half each, for {names}."] * bool(pairings)


def _charts(found: Tournament) -> list[Chart]:
    names = [each.name for each in found.standings]
    wins = {(each.first, each.second): each.win.value for each in found.matchups}
    return [
        Heatmap(
            title="The chance that the row beats the column",
            rows=names,
            columns=names,
            values=[[wins.get((row, column)) for column in names] for row in names],
            value_label="Win chance",
            centre=0.5,
            simulated=any(found.method.fights),
        ),
        Ranked(
            title="Ratings",
            rows=[Estimate(each.name, *each.rating) for each in found.standings],
            x_label="Bradley-Terry rating (Elo scale)",
            unit="signed",
            reference=0,
            reference_name="the average",
        ),
    ]
