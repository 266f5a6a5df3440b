"""What an analysis has to say, as plain data. The writers turn a Page into each format.

Every string here is plain text, never markup: the writers escape it. Rows hold raw numbers: the writers round.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Chart
from worldwalker_sim.report.numbers import Unit
from worldwalker_sim.scenario.names import capitalized

Row = Mapping[str, Any]
EMPTY_BOX, MARKED_BOX = "☐", "☒"


@dataclass(frozen=True)
class PageColumn:
    """One column as people see it.

    Where a row also has `KEY_low` and `KEY_high`, the digits follow that interval and a chance never seen prints as a
    bound. With `interval`, the cell shows the interval too: "52.1% (51.8 to 52.4)". None and NaN print as a dash, and
    a string in a numeric column prints as it is.
    """

    key: str
    heading: str
    kind: Unit | Literal["text"] = "text"
    interval: bool = False
    digits: int | None = None  # decimals, in place of the automatic choice
    optional: bool = False  # a narrow terminal may leave it out

    def cell(self, row: Row) -> str:
        value = row.get(self.key)
        if isinstance(value, str):
            return value
        if value is None or value != value:
            return numbers.MISSING
        if self.kind == "text":
            if isinstance(value, bool):
                return "yes" if value else "no"
            return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        low, high = row.get(f"{self.key}_low"), row.get(f"{self.key}_high")
        return numbers.show(value, self.kind, low, high, digits=self.digits, interval=self.interval)


@dataclass(frozen=True)
class PageTable:
    """Rows may hold more keys than there are columns; CSV and JSON give them all."""

    title: str
    columns: Sequence[PageColumn]
    rows: Sequence[Row]
    note: str = ""
    limit: int | None = None  # the terminal shows only so many rows, from both ends, and says how to see the rest
    detail: bool = False  # left out of the terminal, to fit one screen; folded in a section of a web page
    lead: Sequence[str] = ()  # lines between the title and the table

    def cells(self) -> list[list[str]]:
        return [[column.cell(row) for column in self.columns] for row in self.rows]


@dataclass(frozen=True)
class Listing:
    """Lines that keep their breaks and indents: a fight blow by blow, a stat block, some YAML."""

    title: str
    lines: Sequence[str]
    detail: bool = False
    squares: Sequence[Sequence[str]] = ()  # if its first lines are a map: the sign on each square, row by row
    is_prose: bool = False  # sentences, which need no fixed width

    @property
    def must_stay_whole(self) -> bool:
        """Whether it is a map, a command or YAML, which an added line break would spoil."""
        return bool(self.squares) or any(re.match(r"worldwalker |\w+:$", line) for line in self.lines)


@dataclass(frozen=True)
class Footer:
    """How the numbers were made. It stands under every table and chart."""

    method: str = ""  # "simulated", "exact", or a few words of your own
    fights: int | None = None
    seed: int | None = None
    game: str = ""  # the rule set's title
    house_rules: Sequence[str] = ()  # each as "name: value"; changes to built-ins belong here too
    each: str = ""  # "option", when `fights` counts the fights for each option
    facts: Sequence[str] = ()

    def text(self) -> str:
        parts = [self.game, capitalized(self.method)]
        if self.method != "exact":
            if self.fights is not None:
                fights = numbers.counted(self.fights, "fight")
                parts.append(f"{fights} per {self.each}" if self.each else fights)
            if self.seed is not None:
                parts.append(f"seed {self.seed}")
        parts += self.facts
        if self.house_rules:
            parts.append("house rules: " + "; ".join(self.house_rules))
        elif self.game:
            parts.append("no house rules")
        return " · ".join(part for part in parts if part)


@dataclass
class Page:
    """One result, read in this order: title, findings, warnings, tables, listings, sheets, notes, footer.

    A page with no title and nothing but one untitled listing prints in the terminal as that bare text, unwrapped.
    """

    command: str  # "duel", "compare weapons"
    title: str
    findings: Sequence[str] = ()  # the answer, in whole sentences
    tables: Sequence[PageTable] = ()
    listings: Sequence[Listing] = ()
    sheets: Sequence[PageTable] = ()  # stat blocks, each with tracks to mark
    warnings: Sequence[str] = ()  # reasons to doubt the answer
    notes: Sequence[str] = ()
    footer: Footer = Footer()
    chart: Chart | None = None  # what --plot draws
    more_charts: Sequence[Chart] = ()  # only in HTML
    fields: Mapping[str, Any] = field(default_factory=dict)  # the top-level JSON fields; numpy values are fine
    inputs: Mapping[str, Any] = field(default_factory=dict)  # the resolved inputs, for JSON
    rows: Sequence[Row] | None = None  # JSON's `rows`, and the CSV; by default the first table's
    ladders: Sequence[Sequence[Any]] = ()  # words that rows may hold, each list from the lowest up
    sections: Sequence["Page"] = ()  # the parts of a report; the terminal shows only the findings above them
    intro: str = ""  # the author's own words, under the title
    briefs: Sequence["Page"] = ()  # ever shorter forms; the terminal shows the first that fits one small screen
    template: str = "page"  # the name of its HTML template and style sheet
    status: int = 0  # the command's exit status
    commands: Mapping[str, str] = field(default_factory=dict)  # a finding, and the command that reproduces it

    def __post_init__(self) -> None:
        """Nothing is said twice, and no heading stands over an empty listing."""
        self.warnings = list(dict.fromkeys(self.warnings))
        self.notes = list(dict.fromkeys(self.notes))
        self.listings = [listing for listing in self.listings if listing.lines]

    def titled(self, title: str) -> "Page":
        chart = self.chart and replace(self.chart, title=title)
        briefs = [brief.titled(title) for brief in self.briefs]
        return replace(self, title=title if title.strip() else self.title, chart=chart, briefs=briefs)

    @property
    def main_rows(self) -> Sequence[Row]:
        if self.rows is not None:
            return self.rows
        return self.tables[0].rows if self.tables else ()
