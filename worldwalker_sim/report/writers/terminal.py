"""A page for the terminal: short enough for one screen, with no figure cut off however narrow that is."""

import io
import shutil
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from rich import box
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from worldwalker_sim.report.page import Listing, Page, PageTable
from worldwalker_sim.report.text import printable, printable_lines

SCREEN_WIDTH, SCREEN_LINES = 80, 30
GAP = 2
NARROWEST_TEXT = 14
RULE_UNDER_HEADINGS = box.Box("    \n    \n ── \n    \n    \n    \n    \n    \n")


def write(page: Page, width: int | None, colour: bool) -> str:
    if not (page.title or page.findings or page.tables) and [listing.title for listing in page.listings] == [""]:
        return "\n".join(printable_lines(page.listings[0].lines)) + "\n"
    width = max(20, width or shutil.get_terminal_size((100, 24)).columns)
    for brief in page.briefs:
        if (short := _laid_out(brief, SCREEN_WIDTH, colour)).count("\n") <= SCREEN_LINES or brief is page.briefs[-1]:
            return short if width >= SCREEN_WIDTH else _laid_out(brief, width, colour)
    return _laid_out(page, width, colour)


def _laid_out(page: Page, width: int, colour: bool) -> str:
    text = io.StringIO()
    console = Console(
        file=text,
        width=width,
        height=25,
        force_terminal=colour,
        force_jupyter=False,
        color_system="standard" if colour else None,
        legacy_windows=False,
    )
    for block in _blocks(page, console):
        for part in block:
            console.print(part, soft_wrap=isinstance(part, Text) and bool(part.no_wrap))
        if block:
            console.print()
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines()).rstrip() + "\n"


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style, overflow="fold")


def _titled(title: str) -> list[RenderableType]:
    return [_text(title, "bold")] if title else []


def _blocks(page: Page, console: Console) -> Iterator[list[RenderableType]]:
    yield [
        *_titled(page.title),
        *map(_text, page.intro.splitlines()),
        *_findings(page),
        *(_text(f"Warning: {warning}", "yellow") for warning in page.warnings),
    ]
    yield from (_whole_table(table, console) for table in page.tables if not table.detail)
    for listing in page.listings:
        if not listing.detail:
            yield [*_titled(listing.title), *_listing(listing, console)]
    yield from (_whole_table(sheet, console) for sheet in page.sheets)
    if page.sections:
        yield [_text("These are only the findings. --out report.html writes the whole report, with its charts.")]
    footer = page.footer.text()
    yield [*map(_text, page.notes), *([_text(footer, "dim")] if footer else [])]


def _findings(page: Page) -> Iterator[Text]:
    for finding in page.findings:
        yield _text(finding)
        if command := page.commands.get(finding):
            # A break that we put in would be copied with it.
            yield Text(" " * GAP + printable(command), style="dim", no_wrap=True)


def _whole_table(table: PageTable, console: Console) -> list[RenderableType]:
    lead, note = _listing(Listing("", table.lead), console), [_text(table.note)] * bool(table.note)
    return [*_titled(table.title), *lead, *_table(table, console.width), *note]


def _listing(listing: Listing, console: Console) -> Iterator[Text]:
    for line in printable_lines(listing.lines):
        if cell_len(line) <= console.width:
            yield Text(line)
            continue
        indent = min(len(line) - len(line.lstrip()), console.width // 2)
        for number, part in enumerate(_text(line.lstrip()).wrap(console, console.width - indent - GAP)):
            yield Text(" " * (indent + GAP * bool(number)) + part.plain.rstrip())


def _table(table: PageTable, width: int) -> Iterator[RenderableType]:
    """Give up the least first: wrap names, then drop optional columns, then intervals, then split the table."""
    left_out = []
    cut = len(table.rows) - table.limit if table.limit and len(table.rows) > table.limit + 1 else 0
    top = (len(table.rows) - cut + 1) // 2
    if cut:
        table = replace(table, rows=[*table.rows[:top], *table.rows[top + cut :]])
        left_out.append(f"{cut:,} middle rows")
    while _widths(table, width) is None and (spare := [column for column in table.columns if column.optional]):
        table = replace(table, columns=[column for column in table.columns if column is not spare[-1]])
        left_out.append(spare[-1].heading)
    if _widths(table, width) is None:
        bare = replace(table, columns=[replace(column, interval=False) for column in table.columns])
        if bare.cells() != table.cells():
            table = bare
            left_out.append("intervals")
    for number, part in enumerate(_split(table, width)):
        if number:
            yield Text()
        yield _grid(part, width, top if cut else None)
    if left_out:
        yield _text(f"Not shown: {', '.join(left_out)}. --format markdown or csv gives everything.", "dim")


def _split(table: PageTable, width: int) -> Iterator[PageTable]:
    """Parts that fit, each starting with the columns that name the rows."""
    names = 1
    while _widths(table, width) is None and names < len(table.columns) - 1 and table.columns[names].kind == "text":
        names += 1
    if _widths(replace(table, columns=table.columns[: names + 1]), width) is None:
        names = 1
    part = list(table.columns[:names])
    for column in table.columns[names:]:
        if len(part) > names and _widths(replace(table, columns=[*part, column]), width) is None:
            yield replace(table, columns=part)
            part = part[:names]
        part.append(column)
    yield replace(table, columns=part)


def _widths(table: PageTable, width: int) -> list[int] | None:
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


def _grid(table: PageTable, width: int, gap_after: int | None) -> Grid:
    grid = Grid(box=RULE_UNDER_HEADINGS, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0), header_style="bold")
    for column, room in zip_longest(table.columns, _widths(table, width) or ()):
        justify = "left" if column.kind == "text" else "right"
        grid.add_column(_text(column.heading), justify=justify, width=room, overflow="fold")  # type: ignore[arg-type]
    for number, row in enumerate(table.cells()):
        if number == gap_after:
            grid.add_row("…")
        grid.add_row(*map(_text, row))
    return grid
