"""Where a result goes. Everything is checked before the run, so that no long run is lost to a typing mistake."""

from collections.abc import Iterable
from pathlib import Path

import worldwalker_sim as ww
from worldwalker_sim.cli import terminal
from worldwalker_sim.errors import Refusal
from worldwalker_sim.report import writers
from worldwalker_sim.report.chart_size import read_size
from worldwalker_sim.report.files import check_writable
from worldwalker_sim.report.themes import THEMES
from worldwalker_sim.scenario import overwriting
from worldwalker_sim.scenario.names import find


class Destination:
    def __init__(
        self,
        inputs: Iterable[object],
        format: str | None = None,
        out: str | None = None,
        plot: str | None = None,
        theme: str | None = None,
        title: str | None = None,
        size: str | None = None,
        font: str | None = None,
    ) -> None:
        """`inputs` are the command's other arguments. No file that one of them names may be written over."""
        out = None if out == "-" else out
        self.files = [path for path in (out, plot) if path is not None]
        words = [word for given in (*inputs, font) for word in (given if isinstance(given, list | tuple) else [given])]
        for path in self.files:
            check_writable(path)
            overwriting.check(path, (word for word in words if isinstance(word, str)))
        if plot is not None:
            writers.picture_format_of(plot)
            if out is not None and Path(out).resolve() == Path(plot).resolve():
                raise Refusal(f"--out and --plot both name {plot}. Give each a file of its own.")
        if format is not None:
            format = writers.format_named(format)
        elif out is not None:
            format = writers.format_of(out)
        if theme is not None:
            theme = find(theme, THEMES, "theme")
        for flag, value, meaning in (("theme", theme, "look"), ("size", size, "size"), ("font", font, "font")):
            if value is not None and plot is None:
                raise Refusal(f"--{flag} is the {meaning} of a chart. Add --plot chart.png, or leave it out.")
        if size is not None:
            read_size(size)
        if font is not None:
            from worldwalker_sim.report.charts.typefaces import typeface_named

            typeface_named(font)
        self.title, self.size, self.font = title, size, font
        self.format, self.out, self.plot, self.theme = format or "table", out, plot, theme or "light"

    def deliver(self, result: "ww.Result") -> None:
        if self.title is not None:
            result = result.titled(self.title)
        # The chart goes first, so that it is there even if whoever reads the table stops reading.
        failure = None
        if self.plot is not None:
            try:
                result.plot(self.plot, self.theme, size=self.size, font=self.font)
            except Exception as error:  # raised below, once the table of what may be a long run is safe
                failure = error
        if self.out is not None:
            result.save(self.out, self.format)
        elif self.format == "table":
            terminal.show(result.render(colour=terminal.has_colour()))
        else:
            terminal.show(result.render(self.format), data=True)
        if self.format == "csv":
            for warning in result.page.warnings:
                terminal.say(f"Warning: {warning}")
        for path in self.files:
            if not (failure and path == self.plot):
                terminal.say(f"Wrote {path}")
        if failure:
            raise failure
