"""Tables, levels used as headings and one-line characters, rearranged into lines that each stand alone."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from worldwalker_sim.scenario.names import tidy
from worldwalker_sim.scenario.pasted import Line
from .levels import LEVEL, level_of, with_plain_levels
from .phrases import LISTS, PhraseReader, label_of
from .runs import phrases_of
from .traits import trait_key

_HAS_LEVEL = re.compile(LEVEL, re.IGNORECASE)
_NAME_LABEL = re.compile(r"(?i)name ?: ?")
_AFTER_NAME = re.compile(r"(?:[:,;]| [-–—]) | \((?=.*\)\.?$)")
_LOOK_AHEAD = 60
_LONGEST_LIST = 500


def rearranged(lines: Iterable[Line], phrases: PhraseReader) -> Iterator[Line]:
    rows = [_level_cells_joined(line) for line in _tables_as_lines(_unwrapped(lines))]
    return _names_apart(_levels_on_each_line(rows), phrases)


def _unwrapped(lines: Iterable[Line]) -> list[Line]:
    """A list after a level that goes on in the next line, as one line."""
    whole: list[Line] = []
    for line in lines:
        above = whole[-1].cells[-1] if whole and whole[-1].cells else ""
        is_open = above.endswith(",") and len(above) < _LONGEST_LIST and _level(above.partition(":")[0])
        if is_open and len(line.cells) == 1 and ":" not in line.cells[0]:
            whole[-1] = whole[-1]._replace(cells=[*whole[-1].cells[:-1], f"{above} {line.cells[0]}"])
        else:
            whole.append(line)
    return whole


def _level(text: str) -> str | None:
    return level_of(tidy(text))


def _tables_as_lines(lines: Iterable[Line]) -> Iterator[Line]:
    """A row of labels above rows of values, as lines of a label and its value."""
    top: Line | None = None
    is_used = False
    for line in lines:
        if top and (not line.cells or all(re.fullmatch(r"\d+([-–]\d+|\+)", cell) for cell in line.cells)):
            continue
        pairs = _under(top, line) if top and not _is_top_row(line) else []
        if pairs:
            yield line._replace(cells=[f"{label}: {value}" for label, value in pairs if label and value])
            # Without names, a second row could only contradict the first.
            top, is_used = top if any(label_of(label) == "name" for label, _ in pairs) else None, True
            continue
        if top and not is_used:
            yield top
        top, is_used = line if _is_top_row(line) else None, False
        if top is None:
            yield line
    if top and not is_used:
        yield top


def _is_top_row(line: Line) -> bool:
    labels = [label_of(cell) for cell in line.cells]
    if len(labels) < 2 or all(label in (None, *LISTS) for label in labels):
        return False
    has_values = any(_HAS_LEVEL.search(cell) or ":" in cell for cell in line.cells)
    is_mostly_labels = 2 * labels.count(None) < len(labels) or (labels[0] == "name" and any(map(trait_key, line.cells)))
    return all(labels) or (is_mostly_labels and not has_values)


def _under(top: Line, row: Line) -> list[tuple[str, str]]:
    """Each value with its label. Empty if the line is no row of this table."""
    labels, first = top.cells, row.cells[0]
    if len(labels) == len(row.cells):
        return sorted(zip(labels, row.cells, strict=True), key=lambda pair: label_of(pair[0]) != "name")
    if label_of(first) or ":" in first:
        return []
    if "name" not in map(label_of, labels):
        # The corner above the names is often left empty.
        is_named = len(row.cells) == len(labels) + 1 and not _level(first) and not first[0].isdigit()
        return list(zip(["Name", *labels], row.cells, strict=True)) if is_named else []
    return list(zip(top.columns, row.columns, strict=False)) if 1 < len(row.columns) <= len(top.columns) else []


def _level_cells_joined(line: Line) -> Line:
    """`Great | +2` as one level, and `Great | Melee | Evasion` as a level with its traits."""
    cells = line.cells[:1]
    for cell in line.cells[1:]:
        if _level(cell) and _level(f"{cells[-1]} {cell}"):
            cells[-1] += f" {cell}"
        else:
            cells.append(cell)
    if cells[1:] and _level(cells[0]) and not _level(cells[-1]):
        groups = "".join(f"; {level}:" if (level := _level(cell)) else f" {cell}," for cell in cells)
        cells = [groups.replace(",;", ";").strip(";, ")]
    return line._replace(cells=cells)


def _levels_on_each_line(lines: list[Line]) -> Iterator[Line]:
    """A level that heads a list, written before each line of that list."""
    level, is_awaited = None, False
    for position, line in enumerate(lines):
        text = line.cells[0] if len(line.cells) == 1 else ""
        if _level(text) and (_is_label(line) or not is_awaited) and (level or _heads_a_list(lines, position)):
            level = _level(text)
        elif level and _is_bare(line) and not line.is_prominent:
            yield line._replace(cells=[f"{level}: {text}"])
        elif line.cells or not (position and lines[position - 1].cells and _is_label(lines[position - 1])):
            level, is_awaited = None, label_of(text) not in (None, *LISTS)
            yield line


def _is_label(line: Line) -> bool:
    return line.cells[-1].endswith(":") and bool(_level(line.cells[-1]) or trait_key(line.cells[-1]))


def _is_bare(line: Line) -> bool:
    """Whether a line could be a level, or the names of traits without one."""
    if len(line.cells) != 1:
        return False
    text = line.cells[0]
    is_name = ":" not in text and not _HAS_LEVEL.search(text) and bool(trait_key(text) or not label_of(text))
    return is_name or bool(_level(text))


def _heads_a_list(lines: list[Line], position: int) -> bool:
    """Or else it is the value of the line above."""
    line, below = lines[position], list(takewhile(_is_bare, lines[position + 1 : position + _LOOK_AHEAD]))
    if _is_label(line) or not below:
        return _is_label(line)
    is_marked = below[0].is_bullet and not line.is_bullet
    is_near_top = position < 2 or not (lines[position - 1].cells and lines[position - 2].cells)
    last = below[-1].cells[0]
    return is_marked or bool(trait_key(last)) or (is_near_top and not _level(last))


def _names_apart(lines: Iterable[Line], phrases: PhraseReader) -> Iterator[Line]:
    """`Guard: Melee Good, Evasion Fair` as a name on a line of its own, and its traits."""
    # Among the traits of a name that stood alone, `Raging: Melee Superb` is a remark.
    is_within = is_inline = False
    for line in lines:
        text = line.cells[0] if line.cells else ""
        may_be_named = is_inline or not is_within or _NAME_LABEL.match(text)
        if may_be_named and (parts := _name_and_traits(text, phrases)):
            yield from (Line(line.number, []), Line(line.number, [parts[0]], line.is_prominent))
            line, is_inline = Line(line.number, [parts[1], *line.cells[1:]]), True
        is_within, is_inline = bool(text and (is_within or _HAS_LEVEL.search(text))), bool(text and is_inline)
        yield line


def _name_and_traits(text: str, phrases: PhraseReader) -> tuple[str, str] | None:
    label = _NAME_LABEL.match(text)
    start = label.end() if label else 0
    cuts = [*filter(None, [_AFTER_NAME.search(text, start)]), *(re.compile(" ").finditer(text, start) if label else ())]
    for cut in cuts[:6]:
        name, rest = text[start : cut.start()], text[cut.end() :]
        rest = rest.rstrip(".").removesuffix(")") if "(" in cut[0] else rest
        is_name = label or (name[:1].isupper() and len(name.split()) < 5 and not (_level(name) or phrases.knows(name)))
        if is_name and ":" not in name and any(map(phrases.is_trait, phrases_of(with_plain_levels(tidy(rest)))[:1])):
            return text[: cut.start()], rest
    return None
