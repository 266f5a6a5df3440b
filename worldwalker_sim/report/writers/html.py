"""One HTML file that needs nothing else: its style, script, charts and downloads are all inside it."""

import base64
import hashlib
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from worldwalker_sim.report import charts, direction
from worldwalker_sim.report.alt_text import alt_text
from worldwalker_sim.report.chart_specs import Chart
from worldwalker_sim.report.page import EMPTY_BOX, MARKED_BOX, Page, PageColumn, PageTable, Row
from worldwalker_sim.report.text import file_stem, printable, printable_lines
from worldwalker_sim.report.writers.data import plain, rows_as_csv
from worldwalker_sim.version import __version__

LONG_TABLE = 40  # rows; a longer one starts folded, and unfolds for printing
PHONE_LETTERS, WRAPPED_NAME, FEW_ROWS = 46, 14, 6
#: Of the squares of a map, which must be told apart in black and white.
_SHADES = {"#": "#444", "_": "#aaa", "o": "#ccc", "~": "#e4e4e4", "=": "#e4e4e4"}
_BOXES = {EMPTY_BOX: Markup('<span class="box"></span>'), MARKED_BOX: Markup('<span class="box marked"></span>')}


@dataclass(frozen=True)
class Picture:
    address: str
    width: int
    height: int


def write(page: Page) -> str:
    script = _asset("page.js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    template = _templates().get_template(f"{page.template}.html")
    return template.render(page=page, style=_asset(f"{page.template}.css"), script=script, digest=digest) + "\n"


def fragment(page: Page) -> str:
    """For a notebook's cell, which lends its own style."""
    return _templates().get_template("notebook.html").render(page=page)


def _asset(name: str) -> Markup:
    return Markup((files("worldwalker_sim.report") / "templates" / name).read_text(encoding="utf-8"))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("worldwalker_sim.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(text=_text, bare=printable, lines=_lines, alt=alt_text, csv=_download, file=file_stem)
    templates.filters.update(boxes=_boxes)
    templates.globals.update(shades=_SHADES, on_a_phone=_on_a_phone)
    templates.globals.update(picture=_picture, sort_key=_sort_key, version=__version__, long_table=LONG_TABLE)
    return templates


def _text(text: object) -> Markup:
    line = printable(text)
    return _isolated(line, direction.is_right_to_left(line))


def _lines(lines: Iterable[str]) -> list[Markup]:
    """A listing's indents are on the left, whatever its script."""
    return [_isolated(line, right_to_left=False) for line in printable_lines(lines)]


def _isolated(line: str, right_to_left: bool) -> Markup:
    """Tags, unlike direction marks, leave nothing in text that is copied from the page."""
    parts = enumerate(direction.parts(line, right_to_left))
    return Markup().join(Markup('<bdi dir="rtl">{}</bdi>').format(part) if n % 2 else part for n, part in parts)


def _boxes(cell: str) -> Markup:
    """They are drawn, since not every font has them."""
    groups = (Markup().join(_BOXES.get(sign, sign) for sign in group) for group in cell.split())
    return Markup().join(Markup('<span class="five">{}</span>').format(group) for group in groups)


def _picture(chart: Chart, footer: str, phone: bool = False) -> Picture:
    figure = charts.draw(replace(chart, finding=""), footer, size=charts.PHONE if phone else None)
    drawing = charts.picture(figure, "svg")
    drawing = re.sub(rb">\s+<", b"><", drawing[drawing.index(b"<svg") :])
    drawing = re.sub(rb'<g id="[^"]*">', b"<g>", drawing)
    width, height = (math.ceil(96 * inches) for inches in figure.get_size_inches())
    return Picture(f"data:image/svg+xml;base64,{base64.b64encode(drawing).decode()}", width, height)


def _on_a_phone(table: PageTable) -> str:
    """A table that is too wide is `stacked`, a card for each row. A long grid of figures `scrolls` instead."""
    cells = [[*column.heading.split(), *(column.cell(row) for row in table.rows)] for column in table.columns]
    widths = [max(map(len, column), default=0) + 3 for column in cells]
    if sum(widths[1:]) + min([*widths[:1], WRAPPED_NAME]) <= PHONE_LETTERS:
        return ""
    has_words = any(column.kind == "text" for column in table.columns[1:])
    return "stacked" if has_words or len(table.rows) <= FEW_ROWS else "scrolls"


def _download(table: PageTable) -> Markup:
    # Lighter than base64, and what is left unquoted cannot end an attribute.
    return Markup("data:text/csv;charset=utf-8," + quote("\ufeff" + rows_as_csv(table.rows), safe="/:=;,()+*!"))


def _sort_key(column: PageColumn, row: Row) -> Any:
    """A figure sorts by its unrounded value."""
    value = plain(row.get(column.key))
    return f"{value:.8g}" if isinstance(value, int | float) else ""
