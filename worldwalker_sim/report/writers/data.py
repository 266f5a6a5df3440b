"""JSON and CSV: the unrounded numbers, for scripts and spreadsheets."""

import csv
import io
import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, is_dataclass
from fractions import Fraction
from typing import Any

from worldwalker_sim.analysis import saved
from worldwalker_sim.report.page import Page, Row
from worldwalker_sim.report.text import printable, printable_lines
from worldwalker_sim.version import __version__

# A signed number, or a modifier such as "+M", is harmless, and scripts look for it as it is.
_FORMULA = re.compile(r"\s*(?![-+](\d+\.?\d*%?|[A-Za-z]?)$)[-+=@]")


def plain(value: Any) -> Any:
    """The value in nothing but JSON's own types."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float | Fraction):
        return float(value) if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, Sequence):
        return [plain(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(plain(item) for item in value)
    if is_dataclass(value) and not isinstance(value, type):
        return plain(asdict(value))
    return str(value)


def plain_rows(rows: Sequence[Row]) -> list[dict[str, Any]]:
    """Rows that all have the same keys, so that JSON and CSV agree."""
    keys = dict.fromkeys(key for row in rows for key in row)
    return [{key: plain(row.get(key)) for key in keys} for row in rows]


def document(page: Page) -> dict[str, Any]:
    return {
        "schema": saved.SCHEMA,
        "version": __version__,
        "command": page.command,
        "title": page.title,
        **({"intro": page.intro} if page.intro else {}),
        "findings": list(page.findings),
        **({"commands": dict(page.commands)} if page.commands else {}),
        "warnings": list(page.warnings),
        "notes": list(page.notes),
        **plain(page.fields),
        "rows": plain_rows(page.main_rows),
        **({"sections": [document(section) for section in page.sections]} if page.sections else {}),
        "inputs": plain(page.inputs),
    }


def as_json(page: Page) -> str:
    return json.dumps(document(page), indent=2, allow_nan=False) + "\n"


def as_csv(page: Page) -> str:
    if page.main_rows:
        return rows_as_csv(page.main_rows)
    if page.tables:
        return _csv([[column.key for column in page.tables[0].columns]])
    return rows_as_csv([{"line": line} for listing in page.listings for line in printable_lines(listing.lines)])


def rows_as_csv(rows: Sequence[Row]) -> str:
    filled = plain_rows(rows)
    return _csv([list(filled[0]), *(list(row.values()) for row in filled)]) if filled else ""


def _csv(lines: list[list[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_cell(value) for value in line] for line in lines)
    return text.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    if isinstance(value, dict):
        value = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if _FORMULA.match(text) else text  # a spreadsheet would run it
