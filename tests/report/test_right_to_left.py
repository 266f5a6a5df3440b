"""Hebrew and Arabic names, as they are drawn. Each expected line is spelled out as it is seen, from left to right."""

import io
import re
from xml.etree import ElementTree

import pytest
from matplotlib import font_manager
from matplotlib.font_manager import FontProperties

from worldwalker_sim.report import charts
from worldwalker_sim.report.chart_specs import Estimate, Lines, Ranked, Series

DAVID, SARAH, GEORGE, OMAR = "דוד המלך", "שרה", "ג'ורג'", "عمر"
#: Omar's three letters in their final, middle and first forms.
OMAR_JOINED = "\ufeae\ufee4\ufecb"
SEEN = {
    DAVID: DAVID[::-1],
    OMAR: OMAR_JOINED,
    GEORGE: GEORGE[::-1],
    f"{DAVID} vs {OMAR}: who wins": f"{DAVID[::-1]} vs {OMAR_JOINED}: who wins",
    f"Wins: {DAVID} 67%, {SARAH} 33%": f"Wins: {DAVID[::-1]} 67%, {SARAH[::-1]} 33%",
    f"{OMAR} 40-60% at -1": f"{OMAR_JOINED} 40-60% at -1",
    f"First {DAVID}, {SARAH}": f"First {DAVID[::-1]}, {SARAH[::-1]}",
    f"{GEORGE} hits {SARAH}'s ally": f"{GEORGE[::-1]} hits {SARAH[::-1]}'s ally",
    f"{DAVID} 12: {SARAH}!": f"!{SARAH[::-1]} :12 {DAVID[::-1]}",
}


def glyphs(text, bold):
    font = font_manager.get_font(
        font_manager.findfont(FontProperties(family=["DejaVu Sans"], weight="bold" if bold else "normal"))
    )
    return [font.get_char_index(ord(letter)) for letter in text if letter != " "]


def drawn_lines(figure):
    """The glyphs of each text as matplotlib draws it, from left to right, without the spaces."""
    blank = {f"{font_manager.get_font(font_manager.findfont('DejaVu Sans')).get_char_index(32):x}"}
    figure.savefig(outlines := io.BytesIO(), format="svg")
    for group in ElementTree.fromstring(outlines.getvalue()).iterfind(".//{*}g"):
        placed = []
        for use in group.iterfind("{*}use"):
            font, _, glyph = use.get("{http://www.w3.org/1999/xlink}href").rpartition("-")
            if font.startswith("#DejaVu") and glyph not in blank:
                across = re.match(r"translate\(([-\d.]+)", use.get("transform", ""))
                placed.append((float(across[1]) if across else 0, int(glyph, 16)))
        yield [glyph for _, glyph in sorted(placed)]


@pytest.mark.parametrize("text", SEEN, ids=range(len(SEEN)))
def test_titles_legends_labels_and_footers(text):
    chart = Lines(title=text, labels=[text], y_label=text, series=[Series(text, [0.5]), Series("Bob", [0.2])])
    lines = list(drawn_lines(charts.draw(chart, footer=text)))
    assert lines.count(glyphs(SEEN[text], bold=True)) >= 1
    assert lines.count(glyphs(SEEN[text], bold=False)) >= 4


def test_a_wrapped_line_that_begins_with_a_name_is_not_turned_round():
    footer = " ".join(f"{SARAH} wins {number}%," for number in range(40))
    figure = charts.draw(Ranked(title="Wins", rows=[Estimate("Bob", 0.5)]), footer, size=charts.PHONE)
    seen = "".join(map(chr, glyphs(footer.replace(SARAH, SARAH[::-1]), bold=False)))
    assert seen in "".join(chr(glyph) for line in drawn_lines(figure) for glyph in line)


@pytest.mark.parametrize(("title", "as_text"), [("Bob wins", True), (DAVID, True), (f"{DAVID} wins", False)])
def test_a_pdf_outlines_only_the_lines_that_its_text_would_space_wrongly(title, as_text):
    figure = charts.draw(Ranked(title=title, rows=[Estimate("Bob", 0.5)]))
    assert (b"DejaVuSans-Bold" in charts.picture(figure, "pdf")) == as_text
    assert title.split()[0] in charts.picture(figure, "svg").decode()
