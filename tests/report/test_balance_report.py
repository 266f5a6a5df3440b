import re
import subprocess
import sys
from pathlib import Path

REPORTS = Path(__file__).parents[2] / "reports"


def test_a_chapter_builds_with_its_picture(tmp_path):
    command = [sys.executable, REPORTS / "build.py", "--quick", "--workers", "1", "--only", "armor", "--out", tmp_path]
    subprocess.run(command, check=True)
    text = (tmp_path / "README.md").read_text(encoding="utf-8")
    bare, armored = map(int, re.search(r"lifts a fighter from (\d+)% to (\d+)%", text).groups())
    assert bare < 50 < armored  # the foe wears medium armor
    assert "](charts/armor.png)" in text
    assert (tmp_path / "charts" / "armor.png").read_bytes().startswith(b"\x89PNG")
    assert "Does heavy armor pay?" in (tmp_path / "balance-report.html").read_text(encoding="utf-8")


def test_the_published_report_is_whole_and_small():
    text = (REPORTS / "README.md").read_text(encoding="utf-8")
    pictures = re.findall(r"\]\((charts/[\w-]+\.png)\)", text)
    assert len(pictures) == 7
    assert {REPORTS / picture for picture in pictures} == set(REPORTS.glob("charts/*"))
    assert "quick draft" not in text
    assert sum(file.stat().st_size for file in [*REPORTS.glob("charts/*"), *REPORTS.glob("*.*")]) < 1_500_000
