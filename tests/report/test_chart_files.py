"""A chart's title, size and font, read back from the file."""

import re
import shutil
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pytest
import sample_pages
from chart_faults import faults_of
from fontTools.ttLib import TTFont
from PIL import Image
from typer.testing import CliRunner

import worldwalker_sim as ww
from worldwalker_sim.cli.app import app
from worldwalker_sim.report.chart_size import read_size

FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
SMALL = ww.Result(sample_pages.page(["Sword", "Mace"]))


def texts(file):
    return {text.text: text.get("style") for text in ElementTree.parse(file).iterfind(".//{*}text")}


@pytest.mark.parametrize(
    ("spellings", "inches"),
    [
        (["3.3in", " 3,3 Inches", '3.3"', "3.3″", "3.3”", "3.3", 3.3, "83.82mm", "8,382 cm"], (3.3, None)),
        (["3.3x4in", "3.3 × 4 IN", '3.3" by 4"', "3.3in x 4in", (3.3, 4), "237.6x288pt"], (3.3, 4)),
        (["1200px", "1,200 pixels", "1200", 1200], (12.5, None)),
        (["1200x960", "1200 X 960 px", "1200px*960px"], (12.5, 10)),
    ],
)
def test_a_size_is_read_as_it_is_typed(spellings, inches):
    for size in map(read_size, spellings):
        assert (size.width, size.height) == pytest.approx(inches)


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        *((typed, "Cannot read") for typed in ("", "wide", "-3in", "3inx400px", "3x4x5in", "3 3in", "nan", "1e9px")),
        *((typed, "too small") for typed in ("0", "1in", "100px", "3.3x0in")),
        *((typed, "too large") for typed in ("1200in", "99999x800", "9" * 500)),
        ("800.5px", "whole pixels"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_size_is_refused(typed, complaint):
    with pytest.raises(ww.Refusal, match=complaint):
        read_size(typed)


@pytest.mark.parametrize(
    ("size", "pixels", "dpi"), [("1001x667px", (1001, 667), 96), ("3.3x4in", (990, 1200), 300), ("85mm", (1004,), 300)]
)
def test_a_png_has_the_pixels_asked_for(tmp_path, size, pixels, dpi):
    assert faults_of(SMALL.plot(tmp_path / "a.png", size=size)) == []
    with Image.open(tmp_path / "a.png") as image:
        assert image.size[: len(pixels)] == pixels
        assert image.info["dpi"] == pytest.approx((dpi, dpi), abs=0.1)


def test_svg_and_pdf_have_the_inches_asked_for(tmp_path):
    for ending in ("svg", "pdf"):
        SMALL.plot(tmp_path / f"a.{ending}", size="3.3x4in")
    svg = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert (svg.get("width"), svg.get("height")) == ("237.6pt", "288pt")
    assert re.search(rb"/MediaBox \[ 0 0 237.6 288 \]", (tmp_path / "a.pdf").read_bytes())


def test_the_size_that_a_refusal_offers_does_fit():
    many = ww.Result(sample_pages.page([f"Option {n}" for n in range(15)]))
    with pytest.raises(ww.Refusal, match=r"does not fit 85x50mm") as refusal:
        many.plot(size="85x50mm")
    height = int(re.search(r"85x(\d+)mm would do", str(refusal.value))[1])
    assert faults_of(many.plot(size=f"85x{height}mm")) == []
    with pytest.raises(ww.Refusal):
        many.plot(size=f"85x{height - 1}mm")


def test_an_svg_keeps_its_words_as_text(tmp_path):
    title = "<b>Tom & 'DejaVu Sans'</b> $x$"
    SMALL.plot(tmp_path / "a.svg", title=title)
    found = texts(tmp_path / "a.svg")
    assert {title, "Sword", "Mace"} <= set(found)
    assert "font-family: 'DejaVu Sans', Verdana, sans-serif" in found["Sword"]


def test_text_is_measured_in_the_font_chosen(tmp_path):
    # These letters are twice as wide in it as in ours.
    narrow = ww.Result(replace(SMALL.page, chart=replace(SMALL.page.chart, title="illicit lilt " * 12)))
    assert faults_of(narrow.plot(tmp_path / "a.svg", size="3.3in", font="dejavu sans MONO")) == []
    assert "font-family: 'DejaVu Sans Mono'" in texts(tmp_path / "a.svg")["Sword"]


def test_a_font_file_is_used_and_ours_fills_its_gaps(tmp_path):
    font = TTFont(FONTS / "cmr10.ttf")
    for name in font["name"].names:
        name.string = "Rulebook Roman" if name.nameID in (1, 4) else name.string
    font.save(tmp_path / "own.ttf")
    SMALL.plot(tmp_path / "a.svg", title="Меч", font=tmp_path / "own.ttf")
    found = texts(tmp_path / "a.svg")
    assert "font-family: 'Rulebook Roman', sans-serif" in found["Sword"]
    assert "font-family: 'Rulebook Roman', 'DejaVu Sans'" in found["Меч"]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--plot", "a.png", "--font", "DejaVu Serf"], "Did you mean 'DejaVu Serif'"),
        (["--plot", "a.png", "--font", "none.otf"], "no font file"),
        (["--plot", "a.png", "--font", "fake.ttf"], "Cannot read fake.ttf as a font"),
        (["--plot", "a.png", "--size", "big"], "Cannot read the size"),
        (["--size", "3in"], "Add --plot"),
        (["--font", "serif"], "Add --plot"),
    ],
)
def test_a_mistake_is_refused_before_the_question_is_read(tmp_path, monkeypatch, flags, complaint):
    monkeypatch.chdir(tmp_path)
    shutil.copy(__file__, "fake.ttf")
    done = CliRunner().invoke(app, ["duel", "no-such-file.yaml", *flags])
    assert done.exit_code == 2 and complaint in " ".join(done.stderr.split())


def test_a_chart_that_does_not_fit_costs_no_table(tmp_path):
    flags = ["--plot", str(tmp_path / "a.png"), "--size", "3x1in", "--title", "Four dice", "--format", "markdown"]
    done = CliRunner().invoke(app, ["odds", "4dF", *flags])
    assert done.stdout.startswith("# Four dice\n") and "23.5%" in done.stdout
    assert (done.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "would do" in " ".join(done.stderr.split())
