"""How soon the page shows a figure after an edit, how near that is to the last, and whether the last is the command's.

It clicks in a real browser. Each edit is timed against `encounter --no-what-ifs` on the file that the page then saves.
"""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from parties import GAMES, party
from playwright.sync_api import sync_playwright
from whole_program import ROOT, SCRATCH, Program

EXAMPLES = ("old-hall", "duel", "ambush", "bridge", "terra-incognita-temple", "gods-and-monsters-ambush")
FOES = dict(zip(GAMES, ("Orc x3", "Thug x3", "Orc x2"), strict=True))
#: Notes when the rating's card changes, and the figures behind it.
WATCH = """async () => {
  const { state } = await import("/static/state.js");
  const card = document.querySelector(".rating");
  window.seen = [];
  new MutationObserver(() => {
    const answer = card.dataset.stage !== "none" && state.answers.rating;
    if (answer && answer.id !== seen.at(-1)?.id) seen.push({ id: answer.id, at: performance.now(), ...answer.fields });
  }).observe(card, { subtree: true, childList: true, attributes: true, characterData: true });
  for (const kind of ["click", "change"]) addEventListener(kind, () => (window.edited = performance.now()), true);
}"""


def files(folder):
    for name in EXAMPLES:
        yield Path(shutil.copy(ROOT / "scenarios" / f"{name}.yaml", folder))
    for game, foes in FOES.items():
        written = party(game, 4, 7_000)
        (file := folder / f"{game}-party.yaml").write_text(
            json.dumps(written | {"sides": {"Party": [*written["characters"]], "Foes": [foes]}})
        )
        yield file


def one_more(page):
    page.get_by_role("button", name="More of").first.click()


def a_trait(page):
    page.locator("#sheet-0-0").click()
    if (melee := page.get_by_label("Melee", exact=True)).count():
        melee.select_option("Mediocre" if melee.input_value() != "Mediocre" else "Good")
    else:
        page.get_by_label("Armor", exact=True).select_option("Cloth")


def another_kind(page):
    page.locator("#add-1").click()
    page.locator(".bestiary button:not(:has(.count))").first.click()


def after(page, edit):
    """Each figure that was shown, with the seconds until it was."""
    page.evaluate("seen.length = 0")
    edit(page)
    page.wait_for_function("() => seen.length && document.querySelector('[data-stage=final]')")
    edited, seen = page.evaluate("[edited, seen]")
    return [((each["at"] - edited) / 1000, each) for each in seen]


def apart(one, other):
    """The widest gap between their four chances, in points."""
    return 100 * max(abs(a["chance"] - b["chance"]) for a, b in zip(one["rows"][:4], other["rows"], strict=False))


def main():
    folder, command, rows = Path(tempfile.mkdtemp(dir=SCRATCH.name)), Program(), []
    own = {name: tempfile.mkdtemp(dir=SCRATCH.name) for name in ("WORLDWALKER_STORE", "WORLDWALKER_CACHE")}
    serve = [sys.executable, "-m", "worldwalker_sim", "serve", str(folder), "--port", "0", "--no-browser"]
    server = subprocess.Popen(serve, env=os.environ | own, stdout=subprocess.PIPE, text=True)
    address = re.search(r"http://\S+", server.stdout.readline())[0]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for file in files(folder):
            page = browser.new_page()
            page.set_default_timeout(300_000)
            page.goto(f"{address}#file={file.name}")
            page.wait_for_selector(".what-ifs")
            page.evaluate(WATCH)
            for edit in (a_trait, one_more, another_kind):
                shown = after(page, edit)
                page.wait_for_selector(".what-ifs")
                page.keyboard.press("Control+s")
                page.wait_for_selector("#save:not(.due)")
                seconds = command.seconds("encounter", str(file), "--no-what-ifs", "--out", "last.json")
                theirs = json.loads((Path(SCRATCH.name) / "last.json").read_text())
                (first_at, first), (_, second), (last_at, last) = shown[0], shown[min(1, len(shown) - 1)], shown[-1]
                gaps = apart(first, last), apart(second, last)
                is_right = first["rating"] == last["rating"]
                rows.append(
                    (first_at, first_at / seconds, last_at / seconds, *gaps, is_right, last["rows"] == theirs["rows"])
                )
                print(
                    f"{file.stem}, {edit.__name__}: first {first_at:.2f} s, last {last_at:.1f} s,",
                    f"command {seconds:.1f} s;",
                    f"{gaps[0]:.0f} then {gaps[1]:.0f} points off; {first['rating']} then {last['rating']}",
                    flush=True,
                )
            page.close()
    server.terminate()
    *figures, same_word, equal = zip(*rows, strict=True)
    names = (
        "First figure, in seconds",
        "against the command",
        "Last figure, against the command",
        "First is off by",
        "Second",
    )
    for name, values in zip(names, figures, strict=True):
        print(f"{name}: median {statistics.median(values):.2f}, worst {max(values):.2f}")
    print(f"Of {len(rows)}: the first has the last's word in {sum(same_word)}; it is the command's in {sum(equal)}")


if __name__ == "__main__":
    main()
