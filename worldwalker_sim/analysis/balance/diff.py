"""Which numbers really moved between two saved results."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from worldwalker_sim.analysis import saved
from worldwalker_sim.analysis.intervals import Interval, difference, is_clear, z_for
from worldwalker_sim.errors import Refusal, reason

Saved = str | os.PathLike[str] | Mapping[str, Any]
#: The fields that say which row a row is. A sweep's are listed in its `vary`.
_LABELS = ("option", "name", "claim", "value", "first", "second", "tactics", "strategy", "build", "character", "side")
_TABLES = ("sides", "rows", "matchups")
_MOST_BYTES = 200_000_000


@dataclass(frozen=True)
class MovedFigure:
    row: str
    field: str
    before: Interval
    after: Interval
    change: Interval
    verdict: str  # "up", "down", "within noise" or "same"

    @property
    def is_chance(self) -> bool:
        """Or a change in one, as against steps, ratings and rounds."""
        is_small = max(abs(self.before.value), abs(self.after.value)) <= 1
        return is_small and not any(word in self.field for word in ("steps", "rating", "rounds", "figure"))


@dataclass(frozen=True)
class Difference:
    command: str
    moves: Sequence[MovedFigure]
    only_before: Sequence[str]
    only_after: Sequence[str]
    #: Each input that differs: its path, and its two values.
    inputs: Sequence[tuple[str, Any, Any]]


def diff(before: Saved, after: Saved) -> Difference:
    """Set each number that has an interval against its namesake.

    The two runs are taken as independent. Runs with one seed share some luck, which makes that the cautious choice.
    """
    old, new = _read(before), _read(after)
    if old.get("command") != new.get("command"):
        raise Refusal(f"These are results of different commands: `{old.get('command')}` and `{new.get('command')}`.")
    newest = max(saved.schema_of(old), saved.schema_of(new))
    was, now = _figures(old, newest), _figures(new, newest)
    shared = [key for key in was if key in now]
    if not shared:
        raise Refusal("These results have no row in common whose numbers have intervals, so nothing can be compared.")
    z = z_for(len(shared))
    was_rows, now_rows = dict.fromkeys(row for row, _ in was), dict.fromkeys(row for row, _ in now)
    return Difference(
        command=str(old.get("command", "")),
        moves=[_move(*key, was[key], now[key], z) for key in shared],
        only_before=[row for row in was_rows if row not in now_rows],
        only_after=[row for row in now_rows if row not in was_rows],
        inputs=list(_changed_inputs(_inputs(old), _inputs(new), "")),
    )


def _read(result: Saved) -> Mapping[str, Any]:
    if isinstance(result, Mapping):
        return result
    try:
        if Path(result).stat().st_size > _MOST_BYTES:
            raise Refusal(f"{result} is too large to be a saved result.")
        document = json.loads(Path(result).read_bytes())
    except OSError as error:
        raise Refusal(f"Cannot read {result}: {reason(error)}.") from error
    except (json.JSONDecodeError, UnicodeError, RecursionError):
        document = None
    if not isinstance(document, dict) or "schema" not in document:
        raise Refusal(f"{result} is not a saved result. Save one with --format json --out FILE.")
    return document


def _figures(document: Mapping[str, Any], newest: int) -> dict[tuple[str, str], Interval]:
    """By row, and by the name that the field has in the `newest` schema."""
    labels = document["vary"] if isinstance(document.get("vary"), list) else _LABELS
    tables = [document[key] for key in _TABLES if isinstance(document.get(key), list)]
    figures: dict[tuple[str, str], Interval] = {}
    for row in [*(row for table in tables for row in table if isinstance(row, dict)), document]:
        given = (key for key in map(str, labels) if not isinstance(row.get(key), dict | None))
        names = [_text(row[key]) for key in given if f"{key}_low" not in row]
        name = "overall" if row is document else ", ".join(names)
        for field in row:
            numbers: list[Any] = [row.get(field + end) for end in ("", "_low", "_high")]
            # A comparison repeats its `before` in every row.
            if name and field != "before" and all(map(_is_number, numbers)):
                renamed = saved.current_name(field, saved.schema_of(document), newest)
                figures.setdefault((name, renamed), Interval(*numbers))
    return figures


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e100


def _text(value: object) -> str:
    return " + ".join(map(str, value)) if isinstance(value, list) else str(value)


def _move(row: str, field: str, was: Interval, now: Interval, z: float) -> MovedFigure:
    change = difference(was, now)
    if is_clear(change, z):
        verdict = "up" if change.value > 0 else "down"
    else:
        verdict = "same" if abs(change.value) < 1e-9 else "within noise"
    return MovedFigure(row, field, was, now, change, verdict)


def _inputs(document: Mapping[str, Any]) -> dict[str, Any]:
    inputs = document.get("inputs")
    return {**(inputs if isinstance(inputs, dict) else {}), **{key: document.get(key) for key in ("version", "seed")}}


def _changed_inputs(old: Any, new: Any, path: str) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(old or {}, dict) and isinstance(new or {}, dict) and (old or new):
        for key in {**(old or {}), **(new or {})}:
            yield from _changed_inputs((old or {}).get(key), (new or {}).get(key), f"{path}.{key}".lstrip("."))
    elif old != new:
        yield path, old, new
