"""A page for the terminal: short enough for one screen, with no figure cut off however narrow that is."""

import shutil
from collections.abc import Iterator
from dataclasses import replace

from rich.console import Console, RenderableType
from rich.text import Text

from worldwalker_sim.report.page import Page, PageTable
from worldwalker_sim.report.text import printable, printable_lines
from worldwalker_sim.report.writers import fixed_width
from worldwalker_sim.report.writers.fixed_width import GAP, folding

SCREEN_WIDTH, SCREEN_LINES = 80, 30


def write(page: Page, width: int | None, colour: bool) -> str:
    if not (page.title or page.findings or page.tables) and [listing.title for listing in page.listings] == [""]:
        return "\n".join(printable_lines(page.listings[0].lines)) + "\n"
    width = max(20, width or shutil.get_terminal_size((100, 24)).columns)
    for brief in page.briefs:
        if (short := _laid_out(brief, SCREEN_WIDTH, colour)).count("\n") <= SCREEN_LINES or brief is page.briefs[-1]:
            return short if width >= SCREEN_WIDTH else _laid_out(brief, width, colour)
    return _laid_out(page, width, colour)


def _laid_out(page: Page, width: int, colour: bool) -> str:
    console = fixed_width.console(width, colour)
    with console.capture() as captured:
        for block in _blocks(page, console):
            for part in block:
                console.print(part, soft_wrap=isinstance(part, Text) and bool(part.no_wrap))
            if block:
                console.print()
    return "\n".join(line.rstrip() for line in captured.get().splitlines()).rstrip() + "\n"


def _titled(title: str) -> list[RenderableType]:
    return [folding(title, "bold")] if title else []


def _blocks(page: Page, console: Console) -> Iterator[list[RenderableType]]:
    yield [
        *_titled(page.title),
        *map(folding, page.intro.splitlines()),
        *_findings(page),
        *(folding(f"Warning: {warning}", "yellow") for warning in page.warnings),
    ]
    yield from (_whole_table(table, console) for table in page.tables if not table.detail)
    for listing in page.listings:
        if not listing.detail:
            yield [*_titled(listing.title), *fixed_width.wrapped(listing.lines, console)]
    yield from (_whole_table(sheet, console) for sheet in page.sheets)
    if page.sections:
        yield [folding("These are only the findings. --out report.html writes the whole report, with its charts.")]
    footer = page.footer.text()
    yield [*map(folding, page.notes), *([folding(footer, "dim")] if footer else [])]


def _findings(page: Page) -> Iterator[Text]:
    for finding in page.findings:
        yield from [Text()] * bool(page.commands)
        yield folding(finding)
        if command := page.commands.get(finding):
            # A break that we put in would be copied with it.
            yield Text(" " * GAP + printable(command), style="dim", no_wrap=True)


def _whole_table(table: PageTable, console: Console) -> list[RenderableType]:
    lead, note = fixed_width.wrapped(table.lead, console), [folding(table.note)] * bool(table.note)
    return [*_titled(table.title), *lead, *_table(table, console.width), *note]


def _table(table: PageTable, width: int) -> Iterator[RenderableType]:
    """Give up the least first: wrap names, then drop optional columns, then intervals, then split the table."""
    left_out = []
    cut = len(table.rows) - table.limit if table.limit and len(table.rows) > table.limit + 1 else 0
    top = (len(table.rows) - cut + 1) // 2
    if cut:
        table = replace(table, rows=[*table.rows[:top], *table.rows[top + cut :]])
        left_out.append(f"{cut:,} middle rows")
    while fixed_width.widths(table, width) is None and (
        spare := [column for column in table.columns if column.optional]
    ):
        table = replace(table, columns=[column for column in table.columns if column is not spare[-1]])
        left_out.append(spare[-1].heading)
    if fixed_width.widths(table, width) is None:
        bare = replace(table, columns=[replace(column, interval=False) for column in table.columns])
        if bare.cells() != table.cells():
            table = bare
            left_out.append("intervals")
    for number, part in enumerate(fixed_width.split(table, width)):
        if number:
            yield Text()
        yield fixed_width.grid(part, width, top if cut else None)
    if left_out:
        yield folding(f"Not shown: {', '.join(left_out)}. --format markdown or csv gives everything.", "dim")
