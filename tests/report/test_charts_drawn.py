import io
import re

import numpy as np
import pytest
import sample_pages
from chart_faults import faults_of, texts_of
from PIL import Image

from worldwalker_sim import Result
from worldwalker_sim.report import charts
from worldwalker_sim.report.alt_text import alt_text
from worldwalker_sim.report.chart_size import ChartSize
from worldwalker_sim.report.chart_specs import Bars, Estimate, Heatmap, Lines, Panels, Ranked, Series, Stacks
from worldwalker_sim.report.pages.balance.settings_apart import by_setting

KINDS = list(sample_pages.charts(["Sword"]))
FOOTER = sample_pages.FOOTER.text()


def letters(text):
    return "".join(text.split())


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("count", "size"), [(2, None), (120, None), (11, charts.PHONE), (11, ChartSize(3.3))], ids=str)
def test_every_name_is_whole_and_nothing_overlaps(kind, count, size):
    names = sample_pages.names(count)
    figure = charts.draw(sample_pages.charts(names)[kind], FOOTER, size=size)
    assert min(text.get_fontsize() for text in texts_of(figure)) >= 7
    assert size is None or figure.get_figwidth() == pytest.approx(size.width)
    assert faults_of(figure) == []
    written = letters("".join(text.get_text() for text in texts_of(figure)))
    for text in [FOOTER, *(names[:9] if kind == "panels" else names)]:
        assert letters(text) in written


def test_the_measure_sees_faults():
    figure = charts.draw(sample_pages.charts(["Sword", "Mace"])["ranked"])
    figure.text(0.99, 0.5, "over the edge")
    figure.text(0.5, 0.5, "one")
    figure.text(0.5, 0.5, "on another")
    assert {"cut off: over the edge", "overlaps: on another"} <= set(faults_of(figure))


@pytest.mark.parametrize(
    "chart",
    [
        Ranked(title="None apply", rows=[Estimate("Bow", None, group="needs a foe who keeps its distance " * 4)]),
        Ranked(title="Nothing", rows=[]),
        Ranked(title="No change", rows=[Estimate("Same", 0, 0, 0)], unit="points", reference=0),
        Bars(title="Certain", labels=[3], series=[Series("3", [1.0])]),
        Bars(title="d1000", labels=range(1, 1001), series=[Series("d1000", [0.001] * 1000)]),
        Lines(title="Never", labels=[1, 2], series=[Series("A", [0, None])]),
        Heatmap(title="Wide", rows=["A"], columns=range(60), values=[[0.5] * 60], centre=0.5),
        Bars(title="Rounds", labels=[*map(str, range(1, 31)), "31+"], series=[Series("Fights", [0.03] * 31)]),
        Stacks(title="Gaps", labels=["A"], series=[Series("Up", [None])]),
    ],
    ids=lambda chart: chart.title,
)
def test_odd_data_still_draws(chart):
    assert faults_of(charts.draw(chart, FOOTER)) == []
    assert faults_of(charts.draw(chart, size=ChartSize(2))) == []


def test_labels_keep_their_order_and_marks_their_values():
    ladder = ["Poor", "Mediocre", "Fair", "Good"]
    figure = charts.draw(Lines(title="Wins", labels=ladder, series=[Series("Knight", [0.1, 0.3, 0.5, 0.8])]))
    across = sorted((text.get_position()[0], text.get_text()) for text in texts_of(figure))
    assert [word for _, word in across if word in ladder] == ladder
    assert list(figure.axes[0].lines[-1].get_ydata()) == [0.1, 0.3, 0.5, 0.8]


def test_panels_of_one_measure_share_a_scale():
    panels = [Lines(title="", labels=[1, 2], series=[Series("A", [0, top])]) for top in (0.1, 0.9)]
    first, second = charts.draw(Panels(title="Both", charts=panels, columns=2, one_scale=True)).axes
    assert first.get_ylim() == second.get_ylim() == (0, 1)


@pytest.mark.parametrize(("ending", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_the_same_chart_gives_the_same_file(tmp_path, ending, start):
    result = Result(sample_pages.page(["$x$ and $\\frac$", sample_pages.LONG[2]]))
    first, second = tmp_path / f"a.{ending}", tmp_path / f"b.{ending}"
    result.plot(first)
    result.plot(second)
    assert first.read_bytes().startswith(start)
    assert first.read_bytes() == second.read_bytes()


def pixels(kind, theme):
    content = io.BytesIO()
    charts.draw(sample_pages.charts(["Sword", "Mace"])[kind], FOOTER, theme).savefig(content, format="png", dpi=30)
    return np.asarray(Image.open(content).convert("RGB")).astype(int)


@pytest.mark.parametrize("kind", KINDS)
def test_the_print_theme_is_grey(kind):
    assert np.ptp(pixels(kind, "print"), axis=2).max() <= 1


def test_the_dark_theme_is_dark():
    assert np.median(pixels("ranked", "dark")) < 50 < 200 < np.median(pixels("ranked", "light"))


def test_a_letter_that_no_font_has_is_reported(caplog):
    charts.draw(Ranked(title="\U0010fff0", rows=[Estimate("A", 0.5)]))
    assert re.search(r"No installed font has .*U\+10FFF0", caplog.text)


def test_alt_text_gives_the_best_and_the_worst():
    chart = Ranked(title="Weapons", rows=[Estimate("Mace", 0.4), Estimate("Axe", 0.62), Estimate("Bow", None)])
    assert alt_text(chart) == "Weapons. Ranking of 3 rows. Highest shown: Axe (62.0%). Lowest shown: Mace (40.0%)."


def test_a_certainty_is_not_shown_as_a_near_one():
    grid = Heatmap(title="Hits", rows=["A"], columns=["x", "y", "z"], values=[[sum([0.1] * 10) - 1e-16, 0.995, 0.3]])
    assert [text.get_text() for text in texts_of(charts.draw(grid))].count(">99%") == 1


def from_the_top(figure):
    return [text.get_text() for text in sorted(texts_of(figure), key=lambda text: text.get_position()[::-1])]


def test_headings_notes_and_earlier_values():
    rows = [
        Estimate("Axe", 0.6, heading="Close", before=0.9),
        Estimate("Mace", 0.4, heading="Close"),
        Estimate("Bow", 0.3, heading="Far", note="in the dark"),
    ]
    figure = charts.draw(Ranked(title="Wins", finding="Axes lead.", rows=rows, reference=0.5))
    words = [word for word in from_the_top(figure) if "%" not in word]
    assert words == [
        *("Wins", "Axes lead.", "after", "before", "even odds"),
        *("Close", "Axe", "Mace", "Far", "Bow", "in the dark"),
    ]
    (axes,) = figure.axes
    assert [list(line.get_xdata()) for line in axes.lines] == [[0.9], [0.6, 0.4, 0.3]]
    assert axes.get_xlim()[1] > 0.9 and faults_of(figure) == []


def test_a_grid_too_wide_for_a_column_is_drawn_in_parts_with_every_figure():
    grid = Heatmap(title="", rows=["Row"], columns=range(100, 118), values=[[n / 100 for n in range(20, 38)]])
    figure = charts.draw(grid, size=ChartSize(3.3))
    under = {text.get_text(): text.get_position()[0] for text in texts_of(figure) if text.get_fontsize() < 8}
    assert [under[str(n)] for n in range(20, 38)] == pytest.approx([under[str(n)] for n in range(100, 118)])
    assert from_the_top(figure).count("Row") > 1 and faults_of(figure) == []


def test_only_rows_of_one_setting_are_ranked_together():
    settings = {"Zap": "with magic", "Axe": "", "Bow": "far off", "Aim": "in cover", "Sling": "far off", "Club": ""}
    rows = by_setting([Estimate(name, 0.1) for name in settings], list(settings.values()))
    assert [(row.heading.split()[0], row.label, row.note) for row in rows] == [
        *(("In", "Axe", ""), ("In", "Club", ""), ("Far", "Bow", ""), ("Far", "Sling", "")),
        *(("In", "Aim", "in cover"), ("In", "Zap", "with magic")),
    ]
