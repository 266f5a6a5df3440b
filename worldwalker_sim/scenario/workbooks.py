"""Excel workbooks as sheets of text."""

import datetime
import io
import re
import warnings
import zipfile
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.sheet_rows import MOST_ROWS, Row, Worksheet, filled
from worldwalker_sim.scenario.text_files import normalise, without_controls
from worldwalker_sim.scenario.tree import Place

_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
#: A program that writes formulas without working them out stores 0 for each, and asks for them to be calculated.
_AWAITS_CALCULATION = re.compile(rb'calcPr\b[^<>]*\b(fullCalcOnLoad="(1|true)"|calcOnSave="(0|false)")')


def read_workbook(content: bytes, path: Path) -> list[Worksheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings():
            if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
                raise Refusal(f"{path} unpacks to more than {limits.UNPACKED_BYTES // 10**6} MB, which is the limit.")
            warnings.simplefilter("ignore")
            return list(_sheets({name: archive.read(name) for name in archive.namelist()}, path))
    except Refusal:
        raise
    except Exception:  # a damaged workbook can fail anywhere in the zip, XML or openpyxl's own code
        raise Refusal(f"{path} is damaged, or is not an Excel workbook. Save it again as .xlsx or .csv.") from None


def _sheets(parts: dict[str, bytes], path: Path) -> Iterator[Worksheet]:
    import openpyxl

    content = _transitional(parts)
    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=data_only).worksheets
        for data_only in (True, False)
    )
    # openpyxl reports this flag as set even where the file lacks it.
    awaits_calculation = bool(_AWAITS_CALCULATION.search(parts.get("xl/workbook.xml", b"")))
    for sheet, typed in zip(values, formulas, strict=True):
        name = f"{path}, sheet {sheet.title}" if len(values) > 1 else str(path)
        if sheet.sheet_state != "visible":
            yield Worksheet(name, [], is_hidden=True)
            continue
        layout = _layout(parts[vars(sheet)["_worksheet_path"]])
        rows = filled(_rows(sheet, typed, name, awaits_calculation), path)
        yield Worksheet(name, _laid_out(rows, layout), hidden_columns=frozenset(layout.hidden_columns))


def _transitional(parts: dict[str, bytes]) -> bytes:
    """The workbook in the usual namespaces. openpyxl finds no sheets in those of Strict Open XML."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, _STRICT_NAMESPACE.sub(rb"http://schemas.openxmlformats.org/\1/2006/", part))
    return content.getvalue()


def _rows(sheet: Any, typed: Any, name: str, awaits_calculation: bool) -> Iterator[Row]:
    # Some programs state a sheet's size wrongly.
    sheet.reset_dimensions()
    typed.reset_dimensions()
    bounds = {"max_col": limits.ROSTER_COLUMNS + 1, "max_row": 5 * MOST_ROWS + 1}
    rows = zip(sheet.iter_rows(**bounds), typed.iter_rows(**bounds), strict=True)
    for number, (cells, sources) in enumerate(rows, 1):
        texts, uncalculated = [_text(cell) for cell in cells], []
        for column, (cell, source) in enumerate(zip(cells, sources, strict=True)):
            is_blank = cell.value is None or (awaits_calculation and cell.value == 0)
            if source.data_type == "f" and cell.data_type == "n" and is_blank:
                texts[column] = "(never calculated)"
                uncalculated.append((column, source.coordinate))
        while texts and not texts[-1]:
            texts.pop()
        yield Row(Place(name, number, "row"), texts, uncalculated=tuple(uncalculated))


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime.date | datetime.time):
        return f"{value} (a date)"
    if isinstance(value, int | float) and value == int(value):
        # Excel keeps 007 as the number 7, shown with the format 000.
        return str(int(value)).zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return _unescaped(str(value))


def _unescaped(text: str) -> str:
    """A carriage return is stored as `_x000D_`, and by some programs an emoji as two such escapes."""
    from openpyxl.utils.escape import unescape

    return without_controls(normalise(unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")))


@dataclass
class _SheetLayout:
    """What openpyxl leaves out when it reads a row at a time. Rows count from 1, and columns from 0."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    #: The rows and the columns of each merged cell.
    merged: list[tuple[range, range]] = field(default_factory=list)


def _layout(xml: bytes) -> _SheetLayout:
    from openpyxl.worksheet.cell_range import CellRange

    layout, number = _SheetLayout(), 0
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        tag, is_hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
        if tag == "row":
            number = int(element.get("r", number + 1))
            if is_hidden or element.get("ht") == "0":
                layout.hidden_rows.add(number)
        elif tag == "col" and is_hidden:
            layout.hidden_columns.update(_columns(int(element.attrib["min"]), int(element.attrib["max"])))
        elif tag == "mergeCell":
            cell = CellRange(element.attrib["ref"])
            layout.merged.append((range(cell.min_row, cell.max_row + 1), _columns(cell.min_col, cell.max_col)))
        element.clear()
    return layout


def _columns(first: int, last: int) -> range:
    return range(first - 1, min(last, limits.ROSTER_COLUMNS))


def _laid_out(rows: list[Row], layout: _SheetLayout) -> list[Row]:
    """The rows with what hides them, and with a cell that is merged down repeated in each of its rows."""
    numbers = [row.place.line for row in rows]
    rows = [row._replace(is_hidden=row.place.line in layout.hidden_rows) for row in rows]
    for down, across in layout.merged:
        covered = range(bisect_left(numbers, down.start), bisect_left(numbers, down.stop))
        if not (covered and across):
            continue
        first = rows[covered.start]
        text = first.cell(across.start) if first.place.line == down.start else ""
        for position in covered:
            row = rows[position]
            # LibreOffice keeps what was in the covered cells, though nobody can see it.
            row.cells.extend([""] * (across.stop - len(row.cells)))
            row.cells[across.start : across.stop] = [text] + [""] * (len(across) - 1)
            if len(across) > 1:
                rows[position] = row._replace(spans=(*row.spans, across))
    return rows
