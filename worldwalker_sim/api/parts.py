"""A result taken apart, for a page that shows each chart and table by itself."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from worldwalker_sim.api.result import Result
from worldwalker_sim.report import direction
from worldwalker_sim.report.alt_text import alt_text
from worldwalker_sim.report.chart_specs import Chart
from worldwalker_sim.report.page import Page, PageTable
from worldwalker_sim.report.text import file_stem, printable, printable_lines
from worldwalker_sim.report.writers.data import plain


def outline(result: Result) -> dict[str, Any]:
    """Its words and rounded figures, as plain data. Charts and tables are numbered through all its sections."""
    return _outline(result.page, count(), count())


def table_alone(result: Result, number: int) -> Result:
    page, table = [(page, table) for page in _pages(result.page) for table in page.tables][number]
    title = f"{page.title}: {table.title}" if table.title else page.title
    return Result(Page(page.command, title, tables=[replace(table, title="")], footer=page.footer))


def picture(result: Result, number: int, format: str, theme: str, is_narrow: bool = False) -> bytes:
    from worldwalker_sim.report import charts

    page, chart = [(page, chart) for page in _pages(result.page) for chart in _charts(page)][number]
    figure = charts.draw(chart, page.footer.text(), theme, charts.PHONE if is_narrow else None)
    return charts.picture(figure, format)


def file_name(result: Result, ending: str) -> str:
    return f"{file_stem(result.page.title, 'answer')}.{ending}"


def _pages(page: Page) -> list[Page]:
    return [page, *(inner for section in page.sections for inner in _pages(section))]


def _charts(page: Page) -> list[Chart]:
    return [chart for chart in (page.chart, *page.more_charts) if chart]


def _outline(page: Page, charts: Iterator[int], tables: Iterator[int]) -> dict[str, Any]:
    return {
        "title": _shown(page.title),
        **{key: list(map(_shown, getattr(page, key))) for key in ("findings", "warnings", "notes")},
        "charts": [{"number": next(charts), "about": alt_text(chart)} for chart in _charts(page)],
        "tables": [_table(table, next(tables)) for table in page.tables],
        "listings": [{"title": _shown(each.title), "lines": printable_lines(each.lines)} for each in page.listings],
        "sections": [_outline(section, charts, tables) for section in page.sections],
        "footer": _shown(page.footer.text()),
    }


def _table(table: PageTable, number: int) -> dict[str, Any]:
    return {
        "number": number,
        "title": _shown(table.title),
        "note": _shown(table.note),
        "columns": [{"heading": _shown(each.heading), "is_figure": each.kind != "text"} for each in table.columns],
        "cells": [list(map(_shown, row)) for row in table.cells()],
        "values": [[plain(row.get(column.key)) for column in table.columns] for row in table.rows],
    }


def _shown(text: str) -> str:
    line = printable(text)
    return direction.marked(line, direction.is_right_to_left(line))
