"""Rosters: a spreadsheet with one character a row, and a character's keys as its headings."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.data_frames import FrameRoster
from worldwalker_sim.scenario.forms import Form
from worldwalker_sim.scenario.game_format import GameFormat
from worldwalker_sim.scenario.merging import with_changes
from worldwalker_sim.scenario.names import fold, is_meant_for, listed, match, match_singular, quoted, tidy
from worldwalker_sim.scenario.paths import assigned
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.scalars import read_whole
from worldwalker_sim.scenario.shapes import forms_of, is_list, shape_at
from worldwalker_sim.scenario.sheet_rows import NAME_HEADINGS, Row, Worksheet
from worldwalker_sim.scenario.sides import split_count
from worldwalker_sim.scenario.spreadsheets import read_sheets
from worldwalker_sim.scenario.tree import KeyPath, Tree, key_in
from worldwalker_sim.scenario.yaml_text import parse_yaml

ON_NO_SIDE = "has no Side, so its row puts it on none."
_NAME, _SIDE, _COUNT = ("name",), ("side",), ("count",)
_OWN_COLUMNS: dict[str, KeyPath] = {
    **dict.fromkeys(NAME_HEADINGS, _NAME),
    **dict.fromkeys(["side", "team"], _SIDE),
    **dict.fromkeys(["count", "copies", "quantity", "qty"], _COUNT),
    "basedon": ("based_on",),
}
_SUMS = ("total", "totals", "subtotal", "grandtotal", "sum", "average")
_TIMES = re.compile(r"(?i)[×*]|\bx ?\d|\d ?x\b")
_BLANKS = ("-", "--", "n/a")


@dataclass
class Roster:
    path: Path
    characters: Tree = field(default_factory=Tree)
    #: From the Side and Count columns, if it has them.
    sides: Tree = field(default_factory=Tree)
    #: As written, for those who are on no side.
    counts: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    #: Rows with an unknown name and nothing else, each with its warning. A later file may have that character.
    remarks: dict[str, str] = field(default_factory=dict)

    def all_warnings(self, known: Sequence[str], form: type[Form]) -> list[str]:
        """Once every character is `known`. A roster that names none of them is refused."""
        remarks = [warning for name, warning in self.remarks.items() if not match(name, known)]
        if not self.characters and len(remarks) == len(self.remarks):
            example = ", ".join(key.capitalize() for key in list(form.valid_keys())[:2])
            cure = f"A roster has a row of headings (Name, {example} and so on), and below it one character a row."
            raise Refusal(f"{self.path} has no characters. {cure}")
        return [*remarks, *self.warnings]


def read_roster(given: Path | FrameRoster, ruleset: GameFormat, problems: Problems, known: Sequence[str]) -> Roster:
    """The characters on every sheet of a file. A row may name one of those `known`, in the plural or with a number."""
    path = given if isinstance(given, Path) else Path(given.sheet.name)
    form, roster = ruleset.character_form, Roster(path)

    def score(cells: list[str]) -> int:
        columns = {_column(cell, form) for cell in cells[:300]} - {None}
        return len(columns) + (_NAME in columns)

    sheets = read_sheets(path, score) if isinstance(given, Path) else [given.sheet]
    for sheet in sheets:
        top = max(sheet.rows[:50], key=lambda row: score(row.cells), default=None)
        columns = [_column(cell, form) for cell in top.cells] if top else []
        if top and columns.count(_NAME) > 1:
            # Beside a column of names, one headed NPC says who is one.
            columns = [("npc",) if fold(cell) == "npc" else at for cell, at in zip(top.cells, columns, strict=True)]
        if top and _NAME not in columns and not top.cells[0] and score(top.cells) > 1:
            columns[0] = _NAME
        if top and _NAME in columns and (score(top.cells) > 2 or len(list(filter(None, top.cells))) == 1):
            for span in top.spans:
                if (column := columns[span.start]) and is_list(shape_at(form, column[0])):
                    columns[span.start : span.stop] = [column] * len(span)
            shown, warnings = sheet.as_shown(top, columns, columns.index(_NAME))
            roster.warnings += warnings
            _SheetReader(roster, ruleset, problems, top, columns, known).read(shown)
        elif sheet.is_hidden:
            roster.warnings.append(f"{sheet.name} was not used: it is hidden.")
        elif sheet.rows:
            roster.warnings.append(f"{sheet.name} was not used: it has no row of headings with Name among them.")
    if not roster.characters and not roster.remarks:
        for row in (row for sheet in sheets for row in sheet.rows):
            row.check_calculated()
        if any(sheet.is_hidden or any(row.is_hidden for row in sheet.rows) for sheet in sheets):
            raise Refusal(" ".join([f"{path} shows no characters.", *roster.warnings]))
    return roster


def _column(heading: str, form: type[Form]) -> KeyPath | None:
    """Where a column's cells belong in a character: `Armour`, `Wounds`, `tactics.block`, `Ability 2`."""
    heading = tidy(heading[:100])
    if own := _OWN_COLUMNS.get(fold(heading)):
        return own
    if fold(heading) == "notes":
        return None
    if key := form.key_for(heading):
        return (key,)
    for outer in ("start", "tactics"):
        for inner in forms_of(shape_at(form, outer)):
            if key := inner.key_for(re.sub(f"(?i)^({outer}(ing)?|current)", "", heading)):
                return outer, key
    outer, *rest = re.split(r"\s*[.:]\s*", heading)
    if rest and all(rest) and (key := form.key_for(outer)):
        return key, *rest
    bare = re.sub(r"\s*(#?\d+|\([^()]*\))$", "", heading)
    return _column(bare, form) if bare and bare != heading and fold(bare) not in _OWN_COLUMNS else None


@dataclass
class _SheetReader:
    roster: Roster
    ruleset: GameFormat
    problems: Problems
    top: Row
    columns: list[KeyPath | None]
    known: Sequence[str]

    def read(self, sheet: Worksheet) -> None:
        rows = [row for row in sheet.rows if row.place.line > self.top.place.line and row.cells != self.top.cells]
        self._check_headings(rows)
        for row in rows:
            if any(row.cells[len(self.columns) :]) and row.place.unit == "line":
                cure = "This row has more cells than there are headings. Put quotes around a cell with a comma in it."
                self.problems.add((), cure, row.place)
            else:
                self._read_row(row)

    def _check_headings(self, rows: list[Row]) -> None:
        self.top.check_calculated()
        for row in rows:
            if fold(row.cell(self.columns.index(_NAME))) not in _SUMS:
                row.check_calculated(self.columns)
        form, unused = self.ruleset.character_form, []
        known = {fold(key): key for key in [*form.valid_keys(), *form.aliases] if key != "notes"}
        for index in range(max(len(row.cells) for row in [self.top, *rows])):
            heading, column = self.top.cell(index), self.columns[index] if self.columns[index:] else None
            if column and column in self.columns[:index] and not is_list(shape_at(form, column[0])):
                first = self.top.cells[self.columns.index(column)]
                self.problems.add((), f"{quoted(first)} and {quoted(heading)} mean the same. Keep one.", self.top.place)
            elif not column and (close := difflib.get_close_matches(fold(heading), known, n=1, cutoff=0.8)):
                cure = f"Did you mean {quoted(known[close[0]])}? If not, give the column a name less like it."
                self.problems.add((), f"Unknown heading {quoted(heading)}. {cure}", self.top.place)
            elif not column and (heading or any(row.cell(index) for row in rows)):
                unused.append(quoted(heading) if heading else f"column {index + 1}, which has no heading")
        if unused:
            self.roster.warnings.append(f"{self.top.place.source}: These columns were not used: {listed(unused)}.")

    def _read_row(self, row: Row) -> None:
        cells: dict[KeyPath, str] = {}
        for column, cell in zip(self.columns, row.cells, strict=False):
            if column and cell:
                cells[column] = f"{cells[column]}\n{cell}" if column in cells else cell
        name, side, count = (" ".join(cells.pop(column, "").split()) for column in (_NAME, _SIDE, _COUNT))
        characters = self.roster.characters
        if not name:
            if cells or count:
                self.problems.add((), "This row has no name.", row.place)
            return
        if fold(name) in _SUMS and not side:
            self.roster.warnings.append(f"{row.place}: {quoted(name)} was taken for a sum of the rows and not used.")
            return
        sheet = self._character(cells, row)
        try:
            name, count = self._counted(name, count, sheet, bool(side))
            earlier = key_in(characters, name)
            if earlier is not None and not (side and characters[earlier] == sheet):
                raise Refusal(f"{quoted(name)} is given twice. Rename one, as in {quoted(f'{name} 2')}.")
            if side:
                self._put_on_side(earlier or name, side, count, row)
        except Refusal as refusal:
            self.problems.add((), str(refusal), row.place)
            return
        if not cells and not side and not any(is_meant_for(name, other) for other in self.known):
            cure = "If it is a character, fill in any of its cells."
            self.roster.remarks[name] = f"{row.place}: {quoted(name)} was taken for a remark and not used. {cure}"
            return
        characters.put(earlier or name, sheet, row.place)
        if not side and (_SIDE in self.columns or count not in ("", "1")):
            self.roster.warnings.append(f"{row.place}: {quoted(name)} {ON_NO_SIDE}")
            self.roster.counts[earlier or name] = count

    def _counted(self, text: str, count: str, sheet: Tree, has_side: bool) -> tuple[str, str]:
        """The character that a row is about and how many there are, from `Ogres`, `Goblin x3` and the Count column."""
        if exact := match(text, self.known):
            return text if self.ruleset.is_whole(sheet) else exact, count
        name, number = split_count(text) or self._plural_and_number(text) or (text, "")
        is_own = self.ruleset.is_whole(sheet) or "based_on" in sheet
        known = None if is_own else match_singular(name, self.known)
        # A number without an x may be part of a name, as in 3 Fingers.
        if not known and not (number and _TIMES.search(text)):
            return text, count
        if number and count and read_whole(number, 0, limits.COMBATANTS) != read_whole(count, 0, limits.COMBATANTS):
            raise Refusal(f"{quoted(text)} has a Count of {quoted(count)}. Give the number once.")
        if has_side and not (number or count):
            raise Refusal(f"How many {quoted(text)}? Write {quoted(f'{known} x2')}, or fill in a column headed Count.")
        return known or name, number or count

    def _plural_and_number(self, text: str) -> tuple[str, str] | None:
        """`Ogres 2` are two, where `Ogre 2` is the second."""
        name, _, number = text.rpartition(" ")
        return (name, number) if number.isdecimal() and not match(name, self.known) else None

    def _put_on_side(self, name: str, side: str, count: str, row: Row) -> None:
        side = key_in(self.roster.sides, side) or side
        group = self.roster.sides.get(side, Tree())
        if name in group:
            count = str(sum(read_whole(each or 1, 0, limits.COMBATANTS) for each in (group[name], count)))
        group.put(name, count or None, row.place)
        self.roster.sides.put(side, group, row.place)

    def _character(self, cells: dict[KeyPath, str], row: Row) -> Tree:
        sheet = Tree()
        for column, cell in sorted(cells.items(), key=lambda entry: len(entry[0])):
            # A dash leaves a cell empty, except that it takes away what `based_on` would bring.
            if tidy(cell).lower() in _BLANKS and (column == ("based_on",) or ("based_on",) not in cells):
                continue
            value = parse_yaml(cell, str(row.place), self.problems, with_lines=False) if cell[0] in "[{" else cell
            sheet = assigned(sheet, column, value, row.place)
            sheet.places[column[0]] = row.place
        return with_changes(sheet)
