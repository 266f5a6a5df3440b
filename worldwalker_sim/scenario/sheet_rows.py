"""A spreadsheet as numbered rows of text, whichever kind of file it came from."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.names import listed, quoted
from worldwalker_sim.scenario.tree import KeyPath, Place

MOST_ROWS = limits.CHARACTERS + 100
NAME_HEADINGS = ("name", "names", "character", "characters", "charactername", "pc", "npc", "monster")
_NAMED = 20

#: Where each column's cells belong in a character. None for a column that is not used.
Columns = Sequence[KeyPath | None]


class Row(NamedTuple):
    place: Place
    cells: list[str]
    #: By hand, by a filter, or in a group that is folded away.
    is_hidden: bool = False
    #: The columns, from 0, of each cell that is merged across several. Its text is in the first.
    spans: tuple[range, ...] = ()
    #: The column and the address of each formula that was never calculated.
    uncalculated: tuple[tuple[int, str], ...] = ()

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def check_calculated(self, columns: Columns | None = None) -> None:
        """Refuse a formula that has no result: anywhere, or in one of the columns that are used."""
        for column, address in self.uncalculated:
            if columns is None or any(columns[column : column + 1]):
                cure = "Open the file in a spreadsheet program and save it. In LibreOffice, press Ctrl+Shift+F9 first."
                raise Refusal(f"{self.place}: The formula in {address} was never calculated. {cure}")

    def spread(self, columns: Columns, names: int) -> "Row":
        """With each merged cell repeated under the other headings that it covers. One in the column of names is a
        name or a remark, and stays where it is."""
        cells = list(self.cells)
        for span in self.spans:
            covered = [] if names in span else list(columns[span.start : span.stop])
            for column in filter(None, covered):
                cells[span.start + covered.index(column)] = cells[span.start]
        return self._replace(cells=cells)


class Worksheet(NamedTuple):
    name: str
    #: Empty rows are left out, and all those of a hidden sheet.
    rows: list[Row]
    is_hidden: bool = False
    #: From 0.
    hidden_columns: frozenset[int] = frozenset()

    def as_shown(self, top: Row, columns: Columns, names: int) -> tuple["Worksheet", list[str]]:
        """The sheet without hidden rows and with merged cells spread, and warnings of what cannot be seen in it."""
        warnings = []
        hidden = [row for row in self.rows if row.is_hidden and row.place.line > top.place.line]
        if hidden:
            rows = [quoted(row.cell(names)) if row.cell(names) else f"row {row.place.line}" for row in hidden]
            rows[_NAMED:] = [f"{len(rows) - _NAMED} more"] if rows[_NAMED:] else []
            warnings.append(f"{self.name}: These rows are hidden or filtered out, and were not used: {listed(rows)}.")
        # A column is hidden to save room. Its characters still have what it holds.
        if used := [quoted(top.cell(n)) for n, column in enumerate(columns) if column and n in self.hidden_columns]:
            warnings.append(f"{self.name}: These columns are hidden, but were used: {listed(used)}.")
        return self._replace(rows=[row.spread(columns, names) for row in self.rows if not row.is_hidden]), warnings


def filled(rows: Iterable[Row], path: Path) -> list[Row]:
    """The rows that are not empty, if they are within the limits."""
    kept = []
    for row in rows:
        cells = [cell.strip() for cell in row.cells]
        if any(cells[limits.ROSTER_COLUMNS :]):
            raise Refusal(f"{row.place}: A roster may have at most {limits.ROSTER_COLUMNS} columns.")
        if any(cells):
            kept.append(row._replace(cells=cells[: limits.ROSTER_COLUMNS]))
        if len(kept) > MOST_ROWS:
            raise Refusal(f"{path} has more than {limits.CHARACTERS:,} characters, which is the limit.")
    return kept
