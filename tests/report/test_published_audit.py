import re
import shlex

import pytest
from program import ROOT, data

REPORTS = ROOT / "reports"


def test_every_file_is_linked_and_small():
    links = set(re.findall(r"\]\((\w+\.\w+)\)", (REPORTS / "README.md").read_text(encoding="utf-8")))
    assert links == {file.name for file in REPORTS.glob("*.*")} - {"README.md"}
    assert sum((REPORTS / name).stat().st_size for name in links) < 4_000_000


@pytest.mark.parametrize("name", ["before.md", "after.md"])
def test_it_is_no_draft(name):
    assert not re.search("rough draft|Everyone played by", (REPORTS / name).read_text(encoding="utf-8"))


def test_a_finding_is_still_what_its_command_gives(monkeypatch):
    monkeypatch.chdir(REPORTS)
    text = (REPORTS / "after.md").read_text(encoding="utf-8")
    worth, command = re.search(r"Heavy shield over no shield goes .*? to (\S+) points.*\s+```\n(.*)", text).groups()
    [row] = data(*shlex.split(command)[1:], "--workers", 1)["rows"]
    assert 100 * row["change"] == pytest.approx(float(worth), abs=0.5)
