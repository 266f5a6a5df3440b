"""MPLBACKEND is read when matplotlib loads, so each test has a process of its own."""

import os
import subprocess
import sys

import pytest
from program import PROGRAM

JUPYTER = "module://matplotlib_inline.backend_inline"


def finishes(command, backend):
    done = subprocess.run(command, env=os.environ | {"MPLBACKEND": backend}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("backend", ["nonsense", "module://not_installed"])
def test_a_chart_is_drawn_whatever_the_backend(tmp_path, backend):
    finishes([*PROGRAM, "odds", "4dF", "--plot", tmp_path / "odds.png"], backend)
    assert (tmp_path / "odds.png").read_bytes().startswith(b"\x89PNG")


def test_a_program_started_from_a_notebook_needs_none_of_jupyter():
    script = (
        "import importlib.metadata, worldwalker_sim as ww\n"
        "importlib.metadata.entry_points = lambda **_: []\n"  # as if no package offered a backend
        "print(ww.odds('4dF').render('html'))\n"
    )
    assert "data:image/svg+xml" in finishes([sys.executable, "-c", script], JUPYTER)


@pytest.mark.parametrize("backend", [JUPYTER, "qtagg"])
def test_the_callers_own_plots_keep_their_backend(tmp_path, backend):
    script = (
        "import os, worldwalker_sim as ww\n"
        f"ww.odds('4dF').plot({str(tmp_path / 'odds.png')!r})\n"
        "import matplotlib\n"
        "print(matplotlib.get_backend(), os.environ['MPLBACKEND'])\n"
    )
    assert finishes([sys.executable, "-c", script], backend).split() == [backend, backend]
    assert (tmp_path / "odds.png").read_bytes().startswith(b"\x89PNG")
