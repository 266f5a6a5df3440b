"""CSV files and Excel workbooks as numbered rows of text."""

from __future__ import annotations

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.text_files import decode, normalise, read_bytes
from worldwalker_sim.scenario.tree import Place

_SEPARATORS = ",;\t|"
_MOST_ROWS = limits.CHARACTERS + 100


class Row(NamedTuple):
    place: Place
    cells: list[str]


class Sheet(NamedTuple):
    name: str
    #: Empty rows are left out.
    rows: list[Row]


def read_sheets(path: Path, score: Callable[[list[str]], int]) -> list[Sheet]:
    """The sheets of a workbook, or the one of a CSV file, split by the separator under which a row scores best."""
    content = read_bytes(path)
    if content.startswith(b"\xd0\xcf\x11\xe0") or path.suffix.lower() == ".ods":
        raise Refusal(f"{path} is of a kind that cannot be read, or has a password. Save it as .xlsx or .csv.")
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content, path)
    text = decode(content, str(path))

    def best_score(separator: str) -> int:
        try:
            return max(map(score, csv.reader(text[:20_000].split("\n")[:50], delimiter=separator)), default=0)
        except csv.Error:
            return 0

    return [Sheet(str(path), _filled(_csv_rows(text, max(_SEPARATORS, key=best_score), str(path)), path))]


def _csv_rows(text: str, separator: str, source: str) -> Iterable[Row]:
    # Spaces after a closing quote are harmless, but a quote that is never closed would swallow the rows below it.
    text = re.sub(f'" {{1,80}}(?=[{separator}]|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield Row(Place(source, line), cells)
            line = reader.line_num + 1
    except csv.Error as error:
        cause = "A cell is too long" if "limit" in str(error) else "A quotation mark is not closed where its cell ends"
        raise Refusal(f"{Place(source, line)}: {cause}.") from None


def _filled(rows: Iterable[Row], path: Path) -> list[Row]:
    filled = []
    for place, cells in rows:
        if any(cell.strip() for cell in cells[limits.ROSTER_COLUMNS :]):
            raise Refusal(f"{place}: A roster may have at most {limits.ROSTER_COLUMNS} columns.")
        if any(cell.strip() for cell in cells):
            filled.append(Row(place, [cell.strip() for cell in cells[: limits.ROSTER_COLUMNS]]))
        if len(filled) > _MOST_ROWS:
            raise Refusal(f"{path} has more than {limits.CHARACTERS:,} characters, which is the limit.")
    return filled


def _workbook(content: bytes, path: Path) -> list[Sheet]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings():
            if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
                raise Refusal(f"{path} unpacks to more than {limits.UNPACKED_BYTES // 10**6} MB, which is the limit.")
            warnings.simplefilter("ignore")
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=data_only).worksheets
                for data_only in (True, False)
            )
            sheets = []
            for sheet, typed in zip(values, formulas, strict=True):
                name = f"{path}, sheet {sheet.title}" if len(values) > 1 else str(path)
                rows = _filled(_sheet_rows(sheet, typed, name), path)
                _spread_merged(rows, archive.read(vars(sheet)["_worksheet_path"]))
                sheets.append(Sheet(name, rows))
            return sheets
    except Refusal:
        raise
    except Exception:  # a damaged workbook can fail anywhere in the zip, XML or openpyxl's own code
        raise Refusal(f"{path} is damaged, or is not an Excel workbook. Save it again as .xlsx or .csv.") from None


def _sheet_rows(sheet: Any, typed: Any, name: str) -> Iterable[Row]:
    # Some programs state a sheet's size wrongly.
    sheet.reset_dimensions()
    typed.reset_dimensions()
    bounds = {"max_col": limits.ROSTER_COLUMNS + 1, "max_row": 5 * _MOST_ROWS + 1}
    for number, (cells, sources) in enumerate(
        zip(sheet.iter_rows(**bounds), typed.iter_rows(**bounds), strict=True), 1
    ):
        place = Place(name, number, "row")
        for cell, source in zip(cells, sources, strict=True):
            if cell.value is None and source.data_type == "f" and cell.data_type == "n":
                raise Refusal(
                    f"{place}: The formula in {source.coordinate} has no saved value. Open and save the file."
                )
        texts = [_text(cell) if cell.value is not None else "" for cell in cells]
        while texts and not texts[-1]:
            texts.pop()
        yield Row(place, texts)


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime.date | datetime.time):
        return f"{value} (a date)"
    if isinstance(value, int | float) and value == int(value):
        # Excel keeps 007 as the number 7, shown with the format 000.
        return str(int(value)).zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return normalise(str(value))


def _spread_merged(rows: list[Row], xml: bytes) -> None:
    """A cell merged down over several rows holds for each of them."""
    from openpyxl.utils import column_index_from_string

    by_number = {row.place.line: row.cells for row in rows}
    for letters, top, bottom in re.findall(rb'mergeCell ref="([A-Z]{1,2})(\d+):[A-Z]+(\d+)"', xml)[:_MOST_ROWS]:
        column, first = column_index_from_string(letters.decode()) - 1, by_number.get(int(top), [])
        for number, cells in by_number.items():
            if int(top) < number <= int(bottom) and column < len(first):
                cells += [""] * (column + 1 - len(cells))
                cells[column] = first[column]
