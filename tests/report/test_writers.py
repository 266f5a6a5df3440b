import csv
import io
import json
import os
import re
from dataclasses import replace
from html import escape

import numpy as np
import pytest
import sample_pages
from markdown_it import MarkdownIt
from rich.cells import cell_len

from worldwalker_sim import Refusal, Result
from worldwalker_sim.report.page import Listing, Page, PageColumn, PageTable


def result(names=("Sword", "Mace"), **changes):
    return Result(replace(sample_pages.page(list(names)), **changes))


def test_json_is_strict_and_unrounded():
    rows = [{"n": np.int64(3), "win": np.float64(1 / 3)}, {"n": 4, "win": float("nan"), "extra": True}]
    data = json.loads(result(rows=rows, inputs={"distance": 6}).render("json"))
    assert data["rows"] == [{"n": 3, "win": 1 / 3, "extra": None}, {"n": 4, "win": None, "extra": True}]
    assert (data["schema"], data["seed"], data["inputs"]) == (2, 0, {"distance": 6})
    assert re.fullmatch(r"\d+\.\d+\.\d+", data["version"])


def test_csv_json_and_the_data_frame_hold_the_same_rows():
    answer = result()
    read = list(csv.DictReader(io.StringIO(answer.render("csv"))))
    assert read == [{key: str(value) for key, value in row.items()} for row in answer["rows"]]
    assert answer.rows.to_dict("records") == answer["rows"]


def test_a_spreadsheet_gets_no_formula():
    names = ["=SUM(A1)", "+A1+A2", "-2+3", "@cmd", " =1", "+M", "-1", "a,b"]
    cells = [row["option"] for row in csv.DictReader(io.StringIO(result(names).render("csv")))]
    assert cells == ["'=SUM(A1)", "'+A1+A2", "'-2+3", "'@cmd", "' =1", "+M", "-1", "a,b"]


@pytest.mark.parametrize("name", [*sample_pages.MARKUP, "1. First", "# Big", "- x", "a\\|b", "![x](y)", "```", "~~x~~"])
def test_a_name_stays_text_in_markdown(name):
    shown = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(result([name]).render("markdown"))
    text = escape(name, quote=False)
    assert f"<h1>Weapons for {text}</h1>" in shown
    assert f"<p>{text} is an option.</p>" in shown
    assert f">{text}</td>" in shown
    assert f"<code>  {text} attacks\n</code>" in shown


def test_a_name_opens_no_tag_in_bbcode():
    post = result(["[url=x]y[/url]", "[/code][/table]"]).render("bbcode")
    outside, code = post.split("[code]\n")
    assert not re.search(r"\[/?url", outside)
    assert (outside.count("[/table]"), code.count("[/code]")) == (1, 1)
    assert "[td][url=x]y[/url][/td]" in post.replace("\u2060", "")


def test_a_name_stays_text_in_the_terminal():
    shown = result(["[b]Bold[/b] :skull:", "Red\x1b[31m"]).render(width=100)
    assert "[b]Bold[/b] :skull:" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize("width", [24, 40, 60, 80, 200])
def test_a_narrow_terminal_breaks_no_figure(width):
    shown = result(sample_pages.names(8)).render(width=width)
    assert max(map(cell_len, shown.splitlines())) <= width
    assert all(f" {chance}.0%" in shown for chance in range(9, 80, 10))


def test_what_the_terminal_leaves_out_is_named():
    page = sample_pages.page([f"Option {n}" for n in range(120)])
    shown = Result(replace(page, findings=(), listings=(), tables=[replace(page.tables[0], limit=10)])).render(width=34)
    assert re.findall(r"Option (\d+) ", shown) == ["0", "1", "2", "3", "4", "115", "116", "117", "118", "119"]
    assert "Not shown: 110 middle rows, Rounds." in " ".join(shown.split())


def test_a_grid_too_wide_for_the_terminal_is_split():
    columns = [PageColumn("name", "Name"), *(PageColumn(f"c{n}", f"C{n}", "count") for n in range(30))]
    row = {"name": "Knight", **{f"c{n}": 100 + n for n in range(30)}}
    shown = Result(Page("table", "Grid", tables=[PageTable("", columns, [row])])).render(width=60)
    assert re.findall(r"\b1\d\d\b", shown) == [str(100 + n) for n in range(30)]
    assert shown.count("Knight") > 1


def test_a_bare_listing_is_fit_to_copy():
    lines = ["characters:", "  Knight: {abilities: [" + "Power Attack, " * 9 + "]}"]
    assert Result(Page("show", "", listings=[Listing("", lines)])).render(width=40).splitlines() == lines


def test_the_ending_picks_the_format(tmp_path):
    result(["Меч"]).save(tmp_path / "a.csv")
    result().save(tmp_path / "a.json")
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbfoption,")
    assert json.loads((tmp_path / "a.json").read_text())["seed"] == 0


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.md").write_text("before")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(Refusal, match="no space left"):
        result().save(tmp_path / "a.md")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.md", "before")]


@pytest.mark.parametrize(
    ("act", "complaint"),
    [
        (lambda folder: result().save(folder / "missing" / "a.md"), "there is no folder"),
        (lambda folder: result().save(folder, "csv"), "it is a folder"),
        (lambda folder: result().save(folder / "a.doc"), "Cannot tell the format"),
        (lambda folder: result().plot(folder / "a.gif"), r"\.png, \.svg or \.pdf"),
        (lambda folder: result().plot(theme="neon"), "light, dark or print"),
        (lambda folder: result(chart=None).plot(), "no chart"),
        (lambda folder: result().render("xml"), "no format 'xml'"),
    ],
)
def test_a_bad_destination_is_refused(tmp_path, act, complaint):
    with pytest.raises(Refusal, match=complaint):
        act(tmp_path)
    assert not list(tmp_path.iterdir())
