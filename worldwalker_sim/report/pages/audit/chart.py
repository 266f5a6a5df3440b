"""An audit's findings as one chart."""

from collections.abc import Sequence

from worldwalker_sim.analysis.balance.audit.chapters import Chapters
from worldwalker_sim.analysis.balance.audit.figures import (
    CHANGE,
    DEAD,
    LIMITS,
    PACE,
    ROUNDS,
    STALEMATE,
    WIN,
    AuditFigure,
)
from worldwalker_sim.analysis.balance.audit.moves import MOVED, STILL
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
                _group(each),
                heading=_heading(figure, chapters),
                note=each.label.lower() * (each.row["kind"] != _group(each)),
                before=each.before.value.value if each.before and each.before.value else None,
            )
            for each in lead
            if (figure := each.figure) and figure.value and figure.measure == measure
        ]
        headings = [row.heading for row in rows]
        rows.sort(key=lambda row: headings.index(row.heading))
        panels += [Ranked(title=name, rows=rows, unit=words.unit(measure), holds=[0])] * bool(rows)
    subject = f"{chapters.baseline.character} against {chapters.baseline.against}"
    return Panels(title=title, subtitle=f"The findings for {subject}. They are not ranked.", charts=panels)


def _group(finding: AuditFinding) -> str:
    """Few enough that each keeps its mark from one panel to the next."""
    kind = finding.row["kind"]
    return "broke" if finding.has_broken else "past its limit" if kind in LIMITS else kind if kind == STILL else MOVED


def _heading(figure: AuditFigure, chapters: Chapters) -> str:
    if figure.row:
        own = words.own_piece(chapters, figure.chapter) * (figure.measure == CHANGE)
        kind = words.title(figure.chapter) + f" in place of {own}" * bool(own)
        return f"{kind}, {figure.setting or words.plain(chapters)}"
    return f"Both with the same {figure.names[0]}" if figure.chapter == PACE else words.title(figure.chapter)
