"""An audit's findings as one chart."""

from collections.abc import Sequence

from worldwalker_sim.analysis.balance.audit.chapters import Chapters
from worldwalker_sim.analysis.balance.audit.figures import (
    CHANGE,
    DEAD,
    LIMITS,
    PACE,
    ROUNDS,
    RULING,
    STALEMATE,
    UNBEATEN,
    WIN,
    AuditFigure,
)
from worldwalker_sim.analysis.balance.audit.moves import MOVED, STILL
from worldwalker_sim.report.chart_specs import Estimate, Panels, Ranked
from worldwalker_sim.report.pages.audit import words
from worldwalker_sim.report.pages.audit.findings import AuditFinding
from worldwalker_sim.rulesets.contract.builds import NONE

_NEED_NO_WORDS = (MOVED, STILL, UNBEATEN, RULING)
_PANELS = {
    CHANGE: "Worth in points of win chance",
    WIN: "Win chance",
    ROUNDS: "Mean rounds between equals",
    DEAD: "The chance that each of two equals ends dead or dying",
    STALEMATE: "The chance of a stalemate between equals",
}


def findings_chart(title: str, chapters: Chapters, lead: Sequence[AuditFinding]) -> Panels:
    """They stand under their settings, in the order of the findings, since they cannot be ranked."""
    panels, has_moves = [], any(each.figure and each.row["kind"] not in LIMITS for each in lead)
    for measure, name in _PANELS.items():
        rows = [
            Estimate(
                words.name(figure, chapters) + f": {each.row['kind']}" * (each.row["kind"] not in _NEED_NO_WORDS),
                *figure.value,
                _group(each) * has_moves,
                heading=_heading(figure, chapters),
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
        is_swap = figure.measure == CHANGE and chapters.own_piece(figure.chapter) != NONE
        own = words.own_piece(chapters, figure.chapter) * is_swap
        kind = words.title(figure.chapter) + f" in place of {own}" * bool(own)
        return f"{kind}, {figure.setting or words.plain(chapters)}"
    return f"Both with the same {figure.names[0]}" if figure.chapter == PACE else words.title(figure.chapter)
