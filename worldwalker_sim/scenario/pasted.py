"""Text pasted from a forum, a web page or a book, with its BBCode, HTML and Markdown taken out."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from worldwalker_sim.scenario.text_files import normalise

_TAGS = "b|i|u|s|em|strong|size|color|colour|font|center|left|right|align|indent|url|code|pre|span|a|sub|email"
_BLOCKS = "quote|spoiler|sblock|ooc|list|ul|ol|dl|dt|dd|div|p|br|hr|table|tbody|thead|tr|h[1-6]|blockquote|fieldset"
_OPTIONS = r"(?:[= ][^<>\[\]\n]{0,300})?/?"
_PAGE_PARTS = re.compile(r"(?is)<(style|script|head)\b.{0,20000}?</\1>|<!--.{0,2000}?-->|\[img\].{0,500}?\[/img\]")
_FOOTNOTE_MARK = re.compile(r"(?i)[¹²³⁴⁵⁶⁷⁸⁹†]|[<\[]sup[>\]]\w{0,3}[<\[]/sup[>\]]")
_STRUCK_OUT = re.compile(r"(?i)[<\[](s|del|strike)[>\]].{0,300}?[<\[]/\1[>\]]|(?<!~)~~\w[^~]*~~")
#: Tildes around a line of its own after a blank one set off a name, and strike nothing out.
_TILDED_TITLE = re.compile(r"(\A|\n[ \t]*\n)~~(\w[^~:\n]*)~~(?=[ \t]*\n)")
_LEADER = re.compile(r"(?<=[^\W_]) ?_{3,} ?(?=[^\W_]|[+-])")
_TITLED_BOX = re.compile(r"(?i)\[(?:spoiler|sblock|ooc|fieldset)=\"?([^\]\"\n]{1,80})\"?\]")
_BREAK = re.compile(rf"(?i)[<\[]/?(?:{_BLOCKS}){_OPTIONS}[>\]]")
_BULLET = re.compile(rf"(?i)\[\*\]|[<\[]li{_OPTIONS}[>\]]|[▪•‣◦·►]")
_CELL_END = re.compile(r"(?i)[<\[]/t[dh][>\]]|\|")
_OTHER_TAG = re.compile(rf"(?i)\[/?(?:{_TAGS}|t[dh]|li|\*){_OPTIONS}\]|</?[a-z!][a-z0-9]*{_OPTIONS}>")
_PROMINENT = re.compile(rf"(?i)\s*(#+ |\*\*|__|(?:[<\[](?:{_TAGS}){_OPTIONS}[>\]]\s*){{0,5}}[<\[](?:b|strong|size)\b)")
_HEADING_TAG = re.compile(rf"(?i)([<\[]h[1-6]{_OPTIONS}[>\]])")
_MARKER = re.compile(r"(?:[-*+–—] +|-(?=[^\W\d])|\d{1,2}[.)] +)")
_LONGEST_LINE = 2000
_HTML = f"(?i){_TAGS}|{_BLOCKS}|html|head|title|style|script|body|main|article|section|header|details|center|li|t[dh]"
_DATA_FORMATS = {
    "Rich Text": r"\A\{\\rtf",
    "PDF": r"\A%PDF-",
    "JSON": r"\A[\[\s]*\{\s*[\"']?[\w$ -]+[\"']?\s*:|\A\[[\[\s]*\"[^\"]*\"\s*[,\]]",
    "a scenario": r"(?m)^characters: *\n(?: *(?:#.*)?\n)* +[^\n:]+:",
    "a program's data": r"(?m)^[ \t]*[\w.]+ ?= ?[\"{].*\n[ \t]*[\w.]+ ?=",
}


class Line(NamedTuple):
    """A line as a reader of the page would see it. One without cells is blank, or a rule."""

    #: In the pasted text, from 1. Markup can make several lines of one.
    number: int
    #: Divided at tabs, wide gaps and table cells.
    cells: list[str]
    #: Bold, large, in capitals or a heading.
    is_prominent: bool = False
    is_bullet: bool = False
    #: The cells of a table's row, with the empty ones.
    columns: tuple[str, ...] = ()


def data_format(text: str) -> str | None:
    """What the text is, if it was written for a program to read."""
    start = re.sub(r"(?i)^\s*(```\w*|\[code\])?\s*", "", text[:5000])
    root = re.match(r"(?:<[?!][^<>]*>\s*)*<([\w:.-]+)[^<>]*>", start)
    if root and not re.fullmatch(_HTML, root[1]) and (start.startswith("<?xml") or f"</{root[1]}>" in text):
        return "XML"
    return next((name for name, pattern in _DATA_FORMATS.items() if re.search(pattern, start)), None)


def visible_lines(text: str) -> Iterator[Line]:
    text = _PAGE_PARTS.sub(lambda found: "\n" * found[0].count("\n"), normalise(text))
    text = _TILDED_TITLE.sub(r"\1# \2", text)
    for number, pasted in enumerate(text.split("\n"), 1):
        pasted = _LEADER.sub(": ", _STRUCK_OUT.sub("", pasted))
        marked = _HEADING_TAG.sub(r"\1# ", _TITLED_BOX.sub("\n# \\1\n", _FOOTNOTE_MARK.sub("", pasted)))
        parts = _BULLET.sub("\n- ", _BREAK.sub("\n", marked)).split("\n")
        lines = [_line(number, part[:_LONGEST_LINE]) for part in parts]
        yield from [line for line in lines if line.cells] or [Line(number, [])]


def _line(number: int, marked: str) -> Line:
    bare = html.unescape(_OTHER_TAG.sub("", _CELL_END.sub("\t", marked)))
    bare = re.sub(
        r"\*\*|__|`|^[\s>]*(?:#+(?![#\d]))?|(?<![\w*])[*_](?=\w)|(?<=[\w:)!])[*_](?![\w*])", "", normalise(bare)
    ).strip()
    bare = re.sub("[\x00-\x08\x0a-\x1f\x7f-\x9f\ufffe\uffff]", " ", bare).strip()
    is_framed = bool(re.match(r"[=~*-]{2}", bare))
    bare = bare.strip("=~*- ") if is_framed else bare
    marker = _MARKER.match(bare)
    cells = [" ".join(cell.split()) for cell in re.split(r"\t| {3,}", bare[marker.end() if marker else 0 :])]
    cells = [cell for cell in cells if cell.strip("=~*-_:#–— ")]
    is_prominent = is_framed or bool(_PROMINENT.match(marked)) or bare.isupper()
    columns = tuple(" ".join(cell.split()) for cell in bare.split("\t"))
    return Line(number, cells, is_prominent and not marker, bool(marker), columns)
