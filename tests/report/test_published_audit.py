import re

import pytest
import yaml
from program import ROOT

REPORTS = ROOT / "reports"


def test_every_file_is_linked_and_small():
    links = set(re.findall(r"\]\((\w+\.\w+)\)", (REPORTS / "README.md").read_text(encoding="utf-8")))
    assert links == {file.name for file in REPORTS.glob("*.*")} - {"README.md"}
    assert sum((REPORTS / name).stat().st_size for name in links) < 4_000_000


@pytest.mark.parametrize("name", ["before.md", "after.md"])
def test_it_is_no_draft(name):
    assert not re.search("rough draft|Everyone played by", (REPORTS / name).read_text(encoding="utf-8"))


def test_it_is_of_the_errata_beside_it():
    listed = re.findall(r"^changes\.(.+) = (.+)", (REPORTS / "after.md").read_text(encoding="utf-8"), re.MULTILINE)
    changes = yaml.safe_load((REPORTS / "errata.yaml").read_text(encoding="utf-8"))["changes"]
    pieces = ((f"{kind}.{name}", figures) for kind, group in changes.items() for name, figures in group.items())
    assert dict(listed) == {f"{path}.{key}": str(value) for path, figures in pieces for key, value in figures.items()}
