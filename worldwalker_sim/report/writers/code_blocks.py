"""A page with each table in a code block: for chat, and for forums that have no table tag."""

import re
from collections.abc import Sequence

from worldwalker_sim.report import direction
from worldwalker_sim.report.page import Listing, PageTable
from worldwalker_sim.report.text import printable
from worldwalker_sim.report.writers import fixed_width
from worldwalker_sim.report.writers.posts import JOINER, BBCode, Markdown, Markup, without_smileys

WIDTH = 72


class TablesAsCode(Markup):
    def __init__(self, width: int | None = None) -> None:
        self._width = max(20, width or WIDTH)

    def listing(self, listing: Listing) -> str:
        if listing.must_stay_whole:
            return super().listing(listing)
        return self.code([line.plain for line in fixed_width.wrapped(listing.lines, fixed_width.console(self._width))])

    def table(self, table: PageTable) -> str:
        """Nothing is left out: a wide table is split."""
        console, blocks = fixed_width.console(self._width), []
        for part in fixed_width.split(table, self._width):
            with console.capture() as captured:
                console.print(fixed_width.grid(part, self._width))
            blocks.append(self.code([_fit_to_paste(line.rstrip()) for line in captured.get().splitlines()]))
        return "\n\n".join(blocks)


def _fit_to_paste(line: str) -> str:
    """A ruled line is as wide as a letter only in some fonts, and a Hebrew name would carry off the next column."""
    return "-" * len(line) if set(line) == {"─"} else direction.marked(line, right_to_left=False)


class CodeOnlyBBCode(TablesAsCode, BBCode):
    pass


class ChatPost(TablesAsCode, Markdown):
    """The Markdown of chat, which knows no HTML entities and few levels of heading."""

    def _inline(self, text: str) -> str:
        line = without_smileys(printable(text).strip()).replace("@", f"@{JOINER}")
        return re.sub(r"[\\`*\[\]|~#_]|<(?![\d.\u2060]+%)|&(?=\w+;)", r"\\\g<0>", line)

    def heading(self, text: str, level: int) -> str:
        return f"**{self._inline(text)}**"

    def code(self, lines: Sequence[str]) -> str:
        # Chat ends a block at any three backticks, however long its fence.
        body = re.sub("`(?=``)", f"`{JOINER}", "\n".join(lines))
        return f"```\n{body}\n```"
