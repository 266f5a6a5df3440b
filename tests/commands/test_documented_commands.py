"""The README and the guides are run as a reader would follow them, though with only a few fights.

On each page, a fenced block that opens with a comment such as `# party.yaml` is saved as that file, and every fenced
line that starts with `worldwalker` or `python run.py` is run. `serve` never ends and `audit` takes minutes, so
they have tests of their own: here `serve` is left out, and `audit` only has its command line read.
"""

import re
import shlex
import shutil

import pytest
from brief import shorten_the_panels
from program import ROOT, data, run

import worldwalker_sim as ww
from worldwalker_sim.cli.app import COMMANDS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^```[^\n]*\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^(?:\$ )?(?:worldwalker|python3? run\.py) (?!test\b|serve\b)(.*)", re.MULTILINE)
FEW = {"duel": 200, "encounter": 20, "compare": 5, "sweep": 20, "tournament": 5, "tune": 20, "check": 50, "report": 20}
FEW |= {"solve": 20, "build": 20, "handout": 20, "optimize": 8}
#: Panels and catalogues take seconds whatever the number of fights, so a command that plays one whole gets a part.
PART = {"abilities": "Power Attack, Iron Skin", "weapons": "Sword, Mace", "armor": "Light Rigid, Heavy Rigid"}
PART |= {"effects": "Grab, Bleed"}
#: These play many scenarios, so their fights are cut short, and no row has enough of them to repay compiling.
MANY_ROWS = {"compare", "sweep", "tournament", "tune", "optimize", "check", "encounter", "report"}


def steps(page):
    """In order, each file to write as (name, text) and each command as (None, text)."""
    for block in FENCED.findall(page.read_text(encoding="utf-8")):
        if named := re.match(r"# ([\w-]+\.\w+)\n", block):
            yield named[1], block.removeprefix(named[0])
        else:
            yield from ((None, line) for line in COMMAND.findall(block.replace("\\\n", " ")))


def cheaply(line):
    words = shlex.split(line, comments=True)
    for flag in ("--fights", "--precision", "--scheduler", "--workers", ">"):
        if flag in words:
            del words[words.index(flag) : words.index(flag) + 2]
    if "--help" in words:
        return words
    if words[0] in FEW:
        words += ["--workers", "1", *([] if "--exact" in words else ["--fights", FEW[words[0]]])]
    if words[:1] == ["compare"] and words[1] in PART and "--only" not in words and not re.search("terra|gods", line):
        words += ["--only", PART[words[1]]]
    if words[0] in (*MANY_ROWS, "duel") and "--engine" not in words:
        words += ["--engine", "numpy"]
    if words[0] == "build":
        words += ["--count", "2..3"]
    for path, value in savings(words, line):
        if f"{path}=" not in line:
            words += ["--set", f"{path}={value}"]
    return words


def savings(words, line):
    """Settings that make a command quick."""
    command = words[0]
    # A rehearsal compiles a program. Those of the two smaller games are cheap, and stand for the rest.
    is_rehearsed = re.search("terra|gods|ruins", line) and command not in ("encounter", "build", "handout")
    if command in (*FEW, "replay") and not is_rehearsed:
        yield "rehearse", "no"
    if command in MANY_ROWS:
        yield "max_rounds", 4 if "objective" in line else 2
    if command in ("build", "handout") or (command in ("encounter", "replay") and words[1] == "ambush"):
        yield "everyone.tactics", "plain"
    if command == "build":
        yield "max_rounds", 6
    if command == "solve":
        yield "rules.wound_boxes", [1] * 6
    if command == "optimize" and "budget=" not in line:
        yield from (("budget.abilities", 1), ("budget.floor", "Good"))
    if command == "tune" and "claims" in words:
        # `check` plays the page's own claims, once. This would play them for every value.
        yield "claims", "[draw is under 90%]"


def small_result(source=None, **flags):
    """In place of an audit. It has a table and a chart, so it can be written wherever the line asks."""
    return ww.table("hits")


@pytest.mark.parametrize("page", [page for page in PAGES if any(steps(page))], ids=lambda page: page.name)
def test_the_commands_run(page, tmp_path, monkeypatch, brief_rehearsals):
    shutil.copytree(ROOT / "scenarios", tmp_path / "scenarios")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(ww, "audit", small_result)
    shorten_the_panels(monkeypatch)
    for name, text in steps(page):
        if name:
            (tmp_path / name).write_text(text, encoding="utf-8")
            continue
        words = cheaply(text)
        result = run(*words)
        # So few fights can leave a claim undecided, or fail it by chance.
        assert result.exit_code in ((0, 1, 3) if words[0] == "check" else (0,)), f"{text}\n{result.stderr}"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", FENCED.sub("", page.read_text(encoding="utf-8"))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_command_is_in_the_reference():
    reference = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    names = [command.__name__ for command in COMMANDS]
    assert [name for name in names if f"`{name}" not in reference] == []


def test_the_readmes_table_has_the_true_odds():
    shown = re.findall(r"Win for (\w+) +([\d.]+)%", (ROOT / "README.md").read_text(encoding="utf-8"))
    exact = {
        side["name"]: 100 * side["win"] for side in data("duel", ROOT / "scenarios" / "duel.yaml", "--exact")["sides"]
    }
    assert {name: float(chance) for name, chance in shown} == pytest.approx(exact, abs=0.2)


def test_the_readme_names_all_that_is_not_simulated():
    readme = " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())
    rows = [row for kind in ("abilities", "items", "rituals") for row in data("list", kind)["rows"]]
    named = {row["name"] for row in rows if f" {row['name']} (" in readme}
    assert named == {row["name"] for row in rows if row["status"] == "not simulated"}
