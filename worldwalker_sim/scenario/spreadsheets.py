"""A CSV file or a workbook as sheets of text."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.sheet_rows import Row, Worksheet, filled
from worldwalker_sim.scenario.text_files import decode, read_bytes
from worldwalker_sim.scenario.tree import Place
from worldwalker_sim.scenario.workbooks import read_workbook

_SEPARATORS = ",;\t|"


def read_sheets(path: Path, score: Callable[[list[str]], int]) -> list[Worksheet]:
    """The sheets of a workbook, or the one of a CSV file, split by the separator under which a row scores best."""
    content = read_bytes(path)
    if content.startswith(b"\xd0\xcf\x11\xe0") or path.suffix.lower() == ".ods":
        raise Refusal(f"{path} is of a kind that cannot be read, or has a password. Save it as .xlsx or .csv.")
    if content.startswith(b"PK\x03\x04"):
        return read_workbook(content, path)
    text = decode(content, str(path))

    def best_score(separator: str) -> int:
        try:
            return max(map(score, csv.reader(text[:20_000].split("\n")[:50], delimiter=separator)), default=0)
        except csv.Error:
            return 0

    return [Worksheet(str(path), filled(_csv_rows(text, max(_SEPARATORS, key=best_score), str(path)), path))]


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
