"""What every public function returns."""

from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.report import writers
from worldwalker_sim.report.chart_size import TypedSize, read_size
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
        """The result as table, json, csv, markdown, bbcode, code, bbcode-code or html.

        `width` is that of a fixed-width table, and `colour` is for the terminal's.
        """
        return writers.render(self.page, format, width=width, colour=colour)

    def save(self, path: str | PathLike[str], format: str | None = None) -> None:
        """Write the result to a file, whole or not at all. By default the file's ending picks the format."""
        format = writers.format_named(format) if format else writers.format_of(path)
        text = self.render(format, width=writers.FILE_WIDTH if format == "table" else None)
        # Without the mark, Excel reads a CSV file in the local code page.
        write_whole(path, text.encode("utf-8-sig" if format == "csv" and not text.isascii() else "utf-8"))

    def plot(
        self,
        path: str | PathLike[str] | None = None,
        theme: str = "light",
        *,
        title: str | None = None,
        size: TypedSize | None = None,
        font: str | PathLike[str] | None = None,
    ) -> "Figure":
        """Draw the chart in the light, dark or print theme, and save it if given a .png, .svg or .pdf path.

        `size` is a width, or a width and a height: "3.3in", "85x60mm", "1200x800px". `font` is a family or a file.
        """
        from worldwalker_sim.report import charts
        from worldwalker_sim.report.charts.typefaces import typeface_named

        page = self.page if title is None else self.titled(title).page
        if page.chart is None:
            raise Refusal(f"`{page.command}` has no chart to plot.")
        asked = None if size is None else read_size(size)
        figure = charts.draw(page.chart, page.footer.text(), theme, asked, typeface_named(font))
        if path is not None:
            write_whole(path, charts.picture(figure, writers.picture_format_of(path)))
        return figure

    def titled(self, title: str) -> "Result":
        """The same result under another heading, which its chart has too. An empty one takes away the chart's alone."""
        return Result(self.page.titled(title))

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
