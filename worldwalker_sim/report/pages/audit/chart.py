"""An audit's findings as one chart."""

from collections.abc import Sequence

from worldwalker_sim.analysis.balance.audit.chapters import Chapters
from worldwalker_sim.analysis.balance.audit.figures import CHANGE, DEAD, PACE, ROUNDS, STALEMATE, WIN, AuditFigure
from worldwalker_sim.report.chart_specs import Estimate, Panels, Ranked
from worldwalker_sim.report.pages.audit import words
from worldwalker_sim.report.pages.audit.findings import AuditFinding

_PANELS = {
    CHANGE: "Worth in points of win chance",
    WIN: "Win chance",
    ROUNDS: "Mean rounds between equals",
    DEAD: "The chance that each of two equals ends dead or dying",
    STALEMATE: "The chance of a stalemate between equals",
}


def findings_chart(title: str, chapters: Chapters, lead: Sequence[AuditFinding]) -> Panels:
    """They stand under their settings, in the order of the findings, since they cannot be ranked."""
    panels = []
    for measure, name in _PANELS.items():
        rows = [
            Estimate(
                words.name(figure, chapters),
                *figure.value,
                each.row["kind"],
                heading=_heading(figure, chapters),
                before=each.before.value.value if each.before and each.before.value else None,
            )
            for each in lead
            if (figure := each.figure) and figure.value and figure.measure == measure
        ]
        panels += [Ranked(title=name, rows=rows, unit=words.unit(measure), holds=[0])] * bool(rows)
    return Panels(
        title=title, subtitle="The findings. Each holds in its own setting, so they are not ranked.", charts=panels
    )


def _heading(figure: AuditFigure, chapters: Chapters) -> str:
    if figure.row:
        return f"{words.title(figure.chapter)}, {figure.setting or words.plain(chapters)}"
    return f"Both with the same {figure.names[0]}" if figure.chapter == PACE else words.title(figure.chapter)
