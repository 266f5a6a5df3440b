"""A Page in each format. A writer is imported only when it is asked for."""

from os import PathLike
from pathlib import Path

from worldwalker_sim.errors import Refusal
from worldwalker_sim.report.numbers import listed
from worldwalker_sim.report.page import Page
from worldwalker_sim.report.writers import data, posts
from worldwalker_sim.scenario.names import match, nearest, quoted

FORMATS = ("table", "json", "csv", "markdown", "bbcode", "code", "bbcode-code", "html")
_OTHER_NAMES = {"md": "markdown", "text": "table", "forum": "bbcode", "forum-code": "bbcode-code"}
_OTHER_NAMES |= dict.fromkeys(("chat", "discord", "fixed", "fixed-width"), "code")
ENDINGS = {
    ".txt": "table",
    ".json": "json",
    ".csv": "csv",
    ".md": "markdown",
    ".markdown": "markdown",
    ".bbcode": "bbcode",
    ".html": "html",
    ".htm": "html",
}
PICTURE_FORMATS = ("png", "svg", "pdf")
FILE_WIDTH = 120


def render(page: Page, format: str, *, width: int | None = None, colour: bool = False) -> str:
    """The page as text that ends in a line break."""
    match format := format_named(format):
        case "table":
            from worldwalker_sim.report.writers import terminal

            return terminal.write(page, width, colour)
        case "json":
            return data.as_json(page)
        case "csv":
            return data.as_csv(page)
        case "markdown":
            return posts.Markdown().page(page)
        case "bbcode":
            return posts.BBCode().page(page)
        case "code" | "bbcode-code":
            from worldwalker_sim.report.writers import code_blocks

            return (code_blocks.ChatPost if format == "code" else code_blocks.CodeOnlyBBCode)(width).page(page)
        case _:
            from worldwalker_sim.report.writers import html

            return html.write(page)


def format_named(name: str) -> str:
    if format := match(name, FORMATS, _OTHER_NAMES):
        return format
    close = nearest(name, FORMATS)
    choice = f"Did you mean {listed(map(quoted, close), 'or')}?" if close else f"Choose {listed(FORMATS, 'or')}."
    raise Refusal(f"There is no format {quoted(name)}. {choice}")


def format_of(path: str | PathLike[str]) -> str:
    """The format that a file's ending asks for."""
    ending = Path(path).suffix.lower()
    if ending[1:] in PICTURE_FORMATS:
        printing = " For a PDF of the whole page, write it as .html and print that." * (ending == ".pdf")
        raise Refusal(f"{path} names a picture. Charts are saved with --plot (in Python, .plot()).{printing}")
    if ending not in ENDINGS:
        raise Refusal(f"Cannot tell the format of {path}. Give a format, or end its name in {listed(ENDINGS, 'or')}.")
    return ENDINGS[ending]


def picture_format_of(path: str | PathLike[str]) -> str:
    ending = Path(path).suffix.lower()[1:]
    if ending not in PICTURE_FORMATS:
        raise Refusal(f"Cannot draw a chart as {path}. End its name in .png, .svg or .pdf.")
    return ending
