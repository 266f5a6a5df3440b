"""Markdown and BBCode: a page to paste into a blog, a repository or a forum post."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from worldwalker_sim.report.page import Listing, Page, PageTable
from worldwalker_sim.report.text import printable, printable_lines

#: Unseen, and no place to break a line. XenForo would take out a zero-width space.
JOINER = "\u2060"
_SMILEY_STARTS = re.compile(
    r"""
    [:;](?!//)(?=\S)             # :) ;) :D :word: but no web address
    | [8B=](?=[-^']?[()|])       # 8) 8-) B) =)
    | \((?=[a-zA-Z]\))           # (y) (n)
    | [<>"'&](?=\))              # a forum writes these as &gt; and so on, which then make ;)
    | <(?=/?3) | \?(?=\?\?) | \^(?=[-_]?\^) | \b[oO](?=[._][oO]\b|0\b)
    """,
    re.VERBOSE,
)


def without_smileys(text: str) -> str:
    return _SMILEY_STARTS.sub(rf"\g<0>{JOINER}", text)


class Markup(ABC):
    """The order of a page, which both kinds of markup share."""

    def page(self, page: Page, level: int = 1) -> str:
        blocks = [self.heading(page.title, level)] if page.title else []
        blocks += map(self.text, page.intro.splitlines())
        blocks += self._findings(page)
        blocks += [self.text(f"Warning: {warning}") for warning in page.warnings]
        blocks += self.pictures(page)
        blocks += (block for table in page.tables for block in self._whole_table(table, level + 1))
        for listing in page.listings:
            blocks += [self.heading(listing.title, level + 1)] if listing.title else []
            blocks.append(self.bullets(listing.lines) if listing.is_prose else self.listing(listing))
        blocks += (block for sheet in page.sheets for block in self._whole_table(sheet, level + 1))
        blocks += [self.page(section, level + 1).rstrip() for section in page.sections]
        blocks += map(self.text, page.notes)
        if footer := page.footer.text():
            blocks.append(self.aside(footer))
        return "\n\n".join(block for block in blocks if block) + "\n"

    def _findings(self, page: Page) -> Iterator[str]:
        if page.sections and not page.commands:
            yield self.bullets(page.findings)
            return
        for finding in page.findings:
            yield self.text(finding)
            if command := page.commands.get(finding):
                yield self.code([printable(command)])

    def _whole_table(self, table: PageTable, level: int) -> list[str]:
        heading = self.heading(table.title, level) if table.title else ""
        return [heading, self.bullets(table.lead), self.table(table), self.text(table.note)]

    def listing(self, listing: Listing) -> str:
        return self.code(printable_lines(listing.lines))

    def pictures(self, page: Page) -> list[str]:
        """Text that is pasted somewhere has no files beside it, so by default there are none."""
        return []

    @abstractmethod
    def bullets(self, items: Sequence[str]) -> str: ...

    @abstractmethod
    def text(self, text: str) -> str:
        """The text, escaped so that it shows as it was typed."""

    @abstractmethod
    def heading(self, text: str, level: int) -> str: ...

    @abstractmethod
    def aside(self, text: str) -> str: ...

    @abstractmethod
    def table(self, table: PageTable) -> str: ...

    @abstractmethod
    def code(self, lines: Sequence[str]) -> str: ...


class Markdown(Markup):
    def _inline(self, text: str) -> str:
        # An underscore inside a word is no emphasis, and "<" before a digit starts no tag.
        text = re.sub(r"[\\`*\[\]|$~#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", printable(text).strip())
        return re.sub(r"<(?![\d.]+%)", "&lt;", re.sub(r"&(?=\S)", "&amp;", text))

    def text(self, text: str) -> str:
        # At the start of a line, these would begin a list, a quotation or a rule.
        return re.sub(r"^(?=[>=]|[-+]([-\s]|$))|^\d+(?=[.)](\s|$))", r"\g<0>\\", self._inline(text))

    def heading(self, text: str, level: int) -> str:
        return f"{'#' * level} {self._inline(text)}"

    def bullets(self, items: Sequence[str]) -> str:
        return "\n".join(f"- {self.text(item)}" for item in items)

    def aside(self, text: str) -> str:
        return f"*{self._inline(text)}*"

    def table(self, table: PageTable) -> str:
        lines = [
            [self._inline(column.heading) for column in table.columns],
            [":--" if column.kind == "text" else "--:" for column in table.columns],
            *([self._inline(cell) for cell in row] for row in table.cells()),
        ]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def code(self, lines: Sequence[str]) -> str:
        body = "\n".join(lines)
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
        return f"{fence}\n{body}\n{fence}"


class BBCode(Markup):
    def text(self, text: str) -> str:
        # Forums agree on no escape, but none reads a tag whose bracket is followed by an unseen character.
        return without_smileys(printable(text)).replace("[", f"[{JOINER}")

    def heading(self, text: str, level: int) -> str:
        return f"[b]{self.text(text)}[/b]"

    def bullets(self, items: Sequence[str]) -> str:
        return "\n".join(["[list]", *(f"[*]{self.text(item)}" for item in items), "[/list]"]) if items else ""

    def aside(self, text: str) -> str:
        return f"[i]{self.text(text)}[/i]"

    def table(self, table: PageTable) -> str:
        lines = [
            [self.heading(column.heading, 0) for column in table.columns],
            *([self.text(cell) for cell in row] for row in table.cells()),
        ]
        rows = ("[tr]" + "".join(f"[td]{cell}[/td]" for cell in line) + "[/tr]" for line in lines)
        return "\n".join(["[table]", *rows, "[/table]"])

    def code(self, lines: Sequence[str]) -> str:
        # Only its closing tag means anything inside a code block, and YAML in one must stay fit to copy.
        body = re.sub(r"\[(?=\s*/?\s*code)", f"[{JOINER}", "\n".join(lines), flags=re.IGNORECASE)
        return f"[code]\n{body}\n[/code]"
