"""What every public function returns."""

from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.report import writers
from worldwalker_sim.report.files import write_whole
from worldwalker_sim.report.page import Page
from worldwalker_sim.report.writers.data import document

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


class Result:
    """An answer: its numbers, and the ways to show them.

    Each field of the JSON output is an attribute and an item: `result.mean_rounds`, `result["sides"][0]["win"]`.
    """

    def __init__(self, page: Page) -> None:
        self.page = page

    @property
    def rows(self) -> "DataFrame":
        """The main table, unrounded: the same as the CSV. Levels of a ladder are ordered categories."""
        from worldwalker_sim.report.writers.frames import data_frame

        return data_frame(self.page)

    @property
    def findings(self) -> list[str]:
        """The answer in sentences."""
        return list(self.page.findings)

    def to_dict(self) -> dict[str, Any]:
        """Everything in the JSON output."""
        return document(self.page)

    def render(self, format: str = "table", *, width: int | None = None, colour: bool = False) -> str:
        """The result as table, json, csv, markdown, bbcode or html. `width` and `colour` are the terminal table's."""
        return writers.render(self.page, format, width=width, colour=colour)

    def save(self, path: str | PathLike[str], format: str | None = None) -> None:
        """Write the result to a file, whole or not at all. By default the file's ending picks the format."""
        format = format or writers.format_of(path)
        # Without the mark, Excel reads a CSV file in the local code page.
        marked = format == "csv" and not self.render(format).isascii()
        write_whole(path, self.render(format, width=writers.FILE_WIDTH).encode("utf-8-sig" if marked else "utf-8"))

    def plot(self, path: str | PathLike[str] | None = None, theme: str = "light") -> "Figure":
        """Draw the chart in the light, dark or print theme, and save it if given a .png, .svg or .pdf path."""
        from worldwalker_sim.report import charts

        if self.page.chart is None:
            raise Refusal(f"`{self.page.command}` has no chart to plot.")
        figure = charts.draw(self.page.chart, self.page.footer.text(), theme)
        if path is not None:
            write_whole(path, charts.picture(figure, writers.picture_format_of(path)))
        return figure

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.to_dict()

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "page":
            raise AttributeError(name)
        if name not in self._fields:
            raise AttributeError(f"This result has no `{name}`. It has: {', '.join(self._fields)}.")
        return self._fields[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._fields})

    def __repr__(self) -> str:
        return self.render().rstrip()

    def _repr_html_(self) -> str:
        from worldwalker_sim.report.writers import html

        return html.fragment(self.page)
