"""Tables in letters of one width, with no figure broken: for the terminal, and for code blocks."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from worldwalker_sim.report.page import PageTable
from worldwalker_sim.report.text import printable, printable_lines

GAP = 2
NARROWEST_TEXT = 14
RULE_UNDER_HEADINGS = box.Box("    \n    \n ── \n    \n    \n    \n    \n    \n")


def console(width: int, colour: bool = False) -> Console:
    """One that writes nowhere, to capture from."""
    return Console(
        file=io.StringIO(),
        width=width,
        height=25,
        force_terminal=colour,
        force_jupyter=False,
        color_system="standard" if colour else None,
        legacy_windows=False,
    )


def folding(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style, overflow="fold")


def wrapped(lines: Iterable[str], console: Console) -> Iterator[Text]:
    """A line that is too long goes on below, indented."""
    for line in printable_lines(lines):
        if cell_len(line) <= console.width:
            yield Text(line)
            continue
        indent = min(len(line) - len(line.lstrip()), console.width // 2)
        for number, part in enumerate(folding(line.lstrip()).wrap(console, console.width - indent - GAP)):
            yield Text(" " * (indent + GAP * bool(number)) + part.plain.rstrip())


def split(table: PageTable, width: int) -> Iterator[PageTable]:
    """Parts that fit, each starting with the columns that name the rows."""
    names = 1
    while widths(table, width) is None and names < len(table.columns) - 1 and table.columns[names].kind == "text":
        names += 1
    if widths(replace(table, columns=table.columns[: names + 1]), width) is None:
        names = 1
    part = list(table.columns[:names])
    for column in table.columns[names:]:
        if len(part) > names and widths(replace(table, columns=[*part, column]), width) is None:
            yield replace(table, columns=part)
            part = part[:names]
        part.append(column)
    yield replace(table, columns=part)


def widths(table: PageTable, width: int) -> list[int] | None:
    """Column widths that fit with no figure broken, or None."""
    full, whole_cells, least = [], [], []
    for column in table.columns:
        cells = [printable(column.cell(row)) for row in table.rows]
        heading = min(NARROWEST_TEXT, max(map(cell_len, column.heading.split()), default=1))
        widest = max([heading, *map(cell_len, cells)])
        full.append(max(widest, cell_len(column.heading)))
        whole_cells.append(widest)
        least.append(min(widest, NARROWEST_TEXT) if column.kind == "text" else widest)
    room = width - GAP * (len(full) - 1)
    if sum(least) > room:
        return None
    for floor in (whole_cells, least):
        while sum(full) > room and any(spare := [now - low for now, low in zip(full, floor, strict=True)]):
            full[spare.index(max(spare))] -= 1
    return full


def grid(table: PageTable, width: int, gap_after: int | None = None) -> Grid:
    laid = Grid(box=RULE_UNDER_HEADINGS, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0), header_style="bold")
    for column, room in zip_longest(table.columns, widths(table, width) or ()):
        justify = "left" if column.kind == "text" else "right"
        laid.add_column(folding(column.heading), justify=justify, width=room, overflow="fold")  # type: ignore[arg-type]
    for number, row in enumerate(table.cells()):
        if number == gap_after:
            laid.add_row("…")
        laid.add_row(*map(folding, row))
    return laid
