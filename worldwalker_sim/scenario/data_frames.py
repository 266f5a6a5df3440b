"""A pandas DataFrame as a roster. It is read as the same table would be from a spreadsheet."""

import json
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from worldwalker_sim.scenario.forms import as_list
from worldwalker_sim.scenario.names import fold
from worldwalker_sim.scenario.outline import Frame
from worldwalker_sim.scenario.sheet_rows import NAME_HEADINGS, Row, Worksheet, filled
from worldwalker_sim.scenario.tree import Place, Tree, from_python

NAME = "The DataFrame"


@dataclass(frozen=True)
class FrameRoster:
    sheet: Worksheet


def is_frame(given: object) -> bool:
    """Whoever has one has imported pandas, which is slow to import for nothing."""
    return "pandas" in sys.modules and isinstance(given, sys.modules["pandas"].DataFrame)


def document_of(given: Any) -> Tree:
    """A scenario that a program gave as a dict, which may have DataFrames under `roster`; or as one DataFrame."""
    keys = {"roster": given} if is_frame(given) else dict(given or {})
    rosters = {key: as_list(value) for key, value in keys.items() if Frame.key_for(str(key)) == "roster"}
    rosters = {key: value for key, value in rosters.items() if any(map(is_frame, value))}
    document: Tree = from_python(keys | dict.fromkeys(rosters) if rosters else given or {})
    for key, value in rosters.items():
        document[key] = [_roster(each) if is_frame(each) else each for each in value]
    return document


def _roster(frame: Any) -> FrameRoster:
    """An index of text holds the names, unless a column does. Rows count from 1, under the headings."""
    has_names = any(
        fold(str(heading)) in set(NAME_HEADINGS) - {"npc"} for heading in (*frame.columns, *frame.index.names)
    )
    if any(isinstance(label, str | tuple) for label in frame.index):
        for level, name in enumerate(frame.index.names):
            if name not in frame.columns and (name or not has_names):
                frame = frame.assign(**{str(name or "Name"): frame.index.get_level_values(level)})
    known = frame.astype(object).where(frame.notna(), None)
    lines = [known.columns, *known.itertuples(index=False)]
    rows = (Row(Place(NAME, number, "row"), list(map(_text, cells))) for number, cells in enumerate(lines))
    return FrameRoster(Worksheet(NAME, filled(rows, Path(NAME))))


def _text(cell: Any) -> str:
    """A column with a gap holds 2 as 2.0."""
    cell = cell.tolist() if hasattr(cell, "tolist") else cell
    if isinstance(cell, list | tuple | Mapping):
        return json.dumps(cell, default=str, ensure_ascii=False)
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return "" if cell is None else str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
