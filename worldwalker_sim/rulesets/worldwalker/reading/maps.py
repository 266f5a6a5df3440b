"""A map as written: a preset's name, or rows of signs."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.scenario.forms import ReadBy, suggesting
from worldwalker_sim.scenario.names import fold, listed, match, quoted, unknown
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.tree import KeyPath, Place, follow, place_in, value_at
from ..model.maps import DOOR, EXIT, LONGEST_SIDE, MOST_DOORS, PILLAR, SIGNS, STARTS, Map

OPEN = "open"
PRESETS = (OPEN, *data_file("worldwalker", "maps"))
#: What a word processor makes of some signs, and their other letter case.
_SPELLINGS = str.maketrans({"x": EXIT, "O": PILLAR, "\N{HORIZONTAL ELLIPSIS}": "...", "\N{NO-BREAK SPACE}": " "})
_NO_ROWS = "No rows are given. Write `map: |` with the bar, as a row that starts with # is otherwise a comment."

Written = str | tuple[str, ...]


def _as_written(value: Any) -> Written:
    if value is None:
        raise Refusal(_NO_ROWS)
    is_rows = isinstance(value, list | tuple) and all(isinstance(row, str | int) for row in value)
    if not (is_rows or isinstance(value, str)):
        raise Refusal(f"A map is rows of signs under `map: |`, or one of {listed(PRESETS, 'or')}.")
    return tuple(map(str, value)) if is_rows else value


MAP = ReadBy(_as_written, {"anyOf": [suggesting(PRESETS), {"type": "array"}]})


def read_map(written: Written, problems: Problems, path: KeyPath) -> Map | None:
    """None is open ground, and is given after a mistake too."""
    if isinstance(written, str) and _is_a_name(written):
        name = match(written, PRESETS, dict.fromkeys(["none", "no", "open ground"], OPEN))
        if not name:
            problems.add(path, unknown(written.strip(), PRESETS, "preset map"))
        return _preset(name) if name and name != OPEN else None
    lines = written.split("\n") if isinstance(written, str) else written
    numbered = [(number, line.translate(_SPELLINGS).strip()) for number, line in enumerate(lines) if line.strip()]
    if len(numbered) == 1 and len(words := numbered[0][1].split()) > 1 and all(word[1:] for word in words):
        # The rows have been folded onto one line, as by `map: >` or on the command line.
        numbered = [(0, word) for word in words]
    if all(not row[1::2].strip() for _, row in numbered) and any(" " in row for _, row in numbered):
        numbered = [(number, row[::2]) for number, row in numbered]
    rows = tuple(row for _, row in numbered)
    mistakes = list(_mistakes(rows))
    for row, message in mistakes[:10]:
        problems.add(path, message, None if row is None else _line_of(numbered[row][0], problems.data, path))
    return None if mistakes else Map(rows)


def _is_a_name(text: str) -> bool:
    return "\n" not in text.strip() and text.strip()[:1].isalpha() and bool(fold(text).strip("ox123456789"))


@cache
def _preset(name: str) -> Map:
    entry: Mapping[str, str] = data_file("worldwalker", "maps")[name]
    return Map(tuple(entry["map"].split()), name)


def _mistakes(rows: tuple[str, ...]) -> Iterator[tuple[int | None, str]]:
    """Each with its row, if it has one."""
    if not rows:
        yield None, _NO_ROWS
        return
    if max(len(rows), *map(len, rows)) > LONGEST_SIDE:
        size = f"{max(map(len, rows)):,} by {len(rows):,}"
        yield None, f"This map is {size} squares, and the limit is {LONGEST_SIDE} by {LONGEST_SIDE}."
        return
    [(width, _)] = Counter(map(len, rows)).most_common(1)
    key = ", ".join(f"{sign} {meaning}" for sign, meaning in SIGNS.items())
    for y, row in enumerate(rows):
        if strange := [x for x, sign in enumerate(row) if sign not in SIGNS and sign not in STARTS]:
            sign = "A space" if row[strange[0]] == " " else quoted(row[strange[0]])
            yield y, f"{sign} at [{strange[0]}, {y}] is an unknown sign. The signs are {key}, and 1 to 9 for the sides."
        elif len(row) != width:
            yield y, f"The map is ragged: this row has {len(row)} squares, and the others have {width}."
    if (doors := sum(row.count(DOOR) for row in rows)) > MOST_DOORS:
        yield None, f"This map has {doors} doors, and the limit is {MOST_DOORS}."


def _line_of(row: int, data: Any, path: KeyPath) -> Place | None:
    written, place = value_at(data, path), follow(data, path)[1]
    if isinstance(written, list):
        return place_in(written, row)
    return place._replace(line=place.line + 1 + row) if place and place.line and "\n" in written.strip() else place
