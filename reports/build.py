"""Rebuild the Worldwalker balance report: `python reports/build.py`."""

import argparse
import io
import sys
import time
from dataclasses import replace
from pathlib import Path

from chapters import abilities, characters, dice, effect_points, gear
from chapters.study import Study
from PIL import Image

from worldwalker_sim import Result
from worldwalker_sim.report import charts
from worldwalker_sim.report.alt_text import alt_text
from worldwalker_sim.report.files import write_whole
from worldwalker_sim.report.page import Listing, Page, PageTable
from worldwalker_sim.report.pages.reports import gathered
from worldwalker_sim.report.writers.posts import Markdown

CHAPTERS = {
    "minor-modifier": dice.minor_modifier,
    "weapons": gear.weapons,
    "armor": gear.armor,
    "abilities": abilities.abilities,
    "characters": characters.sample_six,
    "effect-points": effect_points.best_play,
    "rulings": characters.rulings,
}
INTRO = (
    "What the rules of Worldwalker Fudge do in a fight, measured by playing them. Every figure, and every name in a "
    "finding, is computed when the report is built. A point is one percentage point of win chance, and a step is one "
    "level of attack skill."
)
LIMITS = Page(
    "limits",
    "What this does not show",
    findings=[
        "Fights are on open ground, to the finish, and nearly all are one against one. Price, weight, noise and all "
        "that happens outside a fight are not counted.",
        "Except where best play is solved, characters follow rules of thumb, unrehearsed. A sharper player may get "
        "more out of an option than they do, so a low price is weaker evidence than a high one.",
        "Where the book is unclear, the program's default rulings apply. "
        "The command “worldwalker list rules” names them.",
    ],
    listings=[Listing("To rebuild it from the files in scenarios/balance-report", ["python reports/build.py"])],
)


class Illustrated(Markdown):
    """Markdown with each chapter's chart in a file beside it, and its long tables folded."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def pictures(self, page: Page) -> list[str]:
        if page.chart is None:
            return []
        drawn = charts.picture(charts.draw(page.chart, page.footer.text()), "png")
        small = io.BytesIO()
        Image.open(io.BytesIO(drawn)).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(
            small, "png", optimize=True
        )
        (self.folder / "charts").mkdir(exist_ok=True)
        write_whole(self.folder / "charts" / f"{page.command}.png", small.getvalue())
        return [f"![{self.text(alt_text(page.chart))}](charts/{page.command}.png)"]

    def table(self, table: PageTable) -> str:
        text = super().table(table)
        return f"<details><summary>Show the table</summary>\n\n{text}\n\n</details>" if table.detail else text


def build(folder: Path, study: Study, only: list[str]) -> None:
    pages = []
    for name in only:
        started = time.monotonic()
        pages.append(replace(CHAPTERS[name](study), command=name))
        print(f"{name}: {time.monotonic() - started:.0f} s", file=sys.stderr)
    report = gathered("The Worldwalker balance report", pages, [LIMITS], INTRO)
    if study.quick:
        report = replace(report, warnings=["This is a quick draft from few fights."])
    folder.mkdir(parents=True, exist_ok=True)
    Result(report).save(folder / "balance-report.html")
    write_whole(folder / "README.md", Illustrated(folder).page(report))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a rough draft from few fights")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent, help="the folder to write to")
    parser.add_argument("--only", nargs="+", choices=CHAPTERS, default=list(CHAPTERS), help="just these chapters")
    parser.add_argument("--workers", type=int, help="how many cores to use")
    given = parser.parse_args()
    build(given.out, Study(given.quick, given.workers), given.only)
