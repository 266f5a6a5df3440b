"""The reference pages are written from the program, and must keep up with it."""

import runpy
from pathlib import Path

GENERATOR = Path(__file__).parents[2] / "docs" / "generate.py"


def test_the_pages_are_up_to_date():
    pages = runpy.run_path(str(GENERATOR))["pages"]()
    stale = [path.name for path, text in pages.items() if path.read_text(encoding="utf-8") != text]
    assert (len(pages), stale) == (2, []), "Run `python docs/generate.py`."
