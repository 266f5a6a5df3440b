"""The HTML page in real headless Chromium."""

import csv
import re
from dataclasses import replace

import pytest
import sample_pages

import worldwalker_sim as ww
from worldwalker_sim import Result
from worldwalker_sim.report.page import Listing, Page, PageColumn, PageTable

NAMES = sample_pages.names(11)


@pytest.fixture(scope="module")
def opened(browser, tmp_path_factory):
    long = replace(sample_pages.page([f"Option {n}" for n in range(50)]), chart=None)
    columns = [PageColumn("name", "Name"), PageColumn("win", "Win", "percent"), PageColumn("setting", "Setting")]
    wordy = PageTable("", columns, [{"name": "Bodyguard", "win": 0.5, "setting": "beside an unarmored ally, " * 4}])
    last = Page("audit", "Words", ["Found."], [wordy, replace(wordy, detail=True)], commands={"Found.": "x" * 200})
    report = Page("report", NAMES[5], findings=NAMES, sections=[sample_pages.page(NAMES), long, last])
    file = tmp_path_factory.mktemp("report") / "report.html"
    Result(report).save(file)
    tab, events = browser.new_page(), []
    tab.on("request", lambda request: events.append(request.url))
    for trouble in ("dialog", "pageerror", "console"):
        tab.on(trouble, lambda event: events.append(str(event)))
    tab.goto(file.as_uri())
    return tab, events, file


@pytest.fixture
def tab(opened):
    opened[0].set_viewport_size({"width": 1100, "height": 800})
    opened[0].emulate_media(media="screen")
    return opened[0]


def first_column(tab):
    return tab.locator("#part-1 tbody td:first-child").all_text_contents()


def test_it_asks_for_nothing_and_runs_no_name(opened):
    _, events, file = opened
    assert [event for event in events if not event.startswith("data:")] == [file.as_uri()]


def test_names_stay_text(tab):
    assert tab.title() == tab.inner_text("h1") == "<script>alert(1)</script>"
    assert tab.locator(".findings li").all_text_contents() == first_column(tab) == NAMES
    assert tab.locator("script").count() == 1


def test_the_chart_shows_and_is_described(tab):
    assert tab.evaluate("document.images[0].naturalWidth") > 700
    assert "Highest shown: Sir Reginald" in tab.get_attribute("img", "alt")


def test_a_table_sorts_by_value_and_back(tab):
    heading = tab.locator("#part-1").get_by_role("button", name="Rounds")
    orders = []
    for _ in range(3):
        heading.click()
        orders.append(first_column(tab))
    assert orders == [NAMES, NAMES[::-1], NAMES]  # 12.0 down to 2.00, which would sort otherwise as words


def test_a_table_downloads_as_csv(tab):
    with tab.expect_download() as download:
        tab.locator("#part-1").get_by_role("link", name="CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert download.value.suggested_filename == "ranking.csv"
    assert [row["option"] for row in rows] == [name.replace("=SUM", "'=SUM") for name in NAMES]
    assert float(rows[0]["win"]) == 0.09


def test_a_phone_gets_a_narrow_chart_and_no_sideways_scroll(tab):
    tab.set_viewport_size({"width": 360, "height": 700})
    tab.wait_for_function("() => document.images[0].naturalWidth > 0 && document.images[0].naturalWidth < 450")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    whole, folded = tab.locator("#part-3 .table").all()
    assert whole.evaluate("table => table.scrollWidth <= table.clientWidth") and not folded.is_visible()


def test_printing_shows_every_row_within_the_paper(tab):
    last_row = tab.locator("#part-2 tbody tr").last
    assert not last_row.is_visible()
    tab.emulate_media(media="print")
    assert tab.pdf(format="A4").startswith(b"%PDF")
    tab.set_viewport_size({"width": 670, "height": 1000})
    assert last_row.is_visible()
    assert not tab.locator(".download").first.is_visible()
    assert tab.evaluate("document.documentElement.scrollWidth") <= 670


FROM_THE_LEFT = """element => {
  const letters = [], nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
  while (nodes.nextNode()) for (let at = 0; at < nodes.currentNode.length; at++) {
    range.setStart(nodes.currentNode, at);
    range.setEnd(nodes.currentNode, at + 1);
    letters.push([range.getBoundingClientRect().left, range.toString()]);
  }
  return letters.sort((a, b) => a[0] - b[0]).map(letter => letter[1]).join("");
}"""


def test_a_hebrew_name_keeps_its_place_and_its_figure(browser):
    david, sarah = "דויד", "שרה"
    finding, intro, line = f"Wins for {david}: 67%, {sarah}: <33%", f"{david}, {sarah}!", f"  {sarah}: -1"
    page = Page("duel", f'{david} & "Bob"', intro=intro, findings=[finding], listings=[Listing("Sheet", [line])])
    tab = browser.new_page()
    tab.set_content(Result(page).render("html"))
    assert tab.locator("li").evaluate(FROM_THE_LEFT) == f"Wins for {david[::-1]}: 67%, {sarah[::-1]}: <33%"
    assert tab.locator("main p").evaluate(FROM_THE_LEFT) == intro[::-1]
    assert tab.locator("pre").evaluate(FROM_THE_LEFT) == f"  {sarah[::-1]}: -1"
    assert (tab.title(), tab.locator("li").text_content()) == (page.title, finding)


def test_a_handout_prints_on_two_pages_at_most(browser, tmp_path):
    ww.handout("lair", fights=2, engine="numpy", workers=1, set={"everyone.tactics": "plain"}).save(
        file := tmp_path / "lair.html"
    )
    tab = browser.new_page()
    tab.goto(file.as_uri())
    assert tab.locator("svg.map rect").count() == 19 * 7 and tab.locator(".sheet").count() == 3
    assert [len(re.findall(rb"/Type\s*/Page\b", tab.pdf(format=paper))) <= 2 for paper in ("A4", "Letter")] == [
        True
    ] * 2
