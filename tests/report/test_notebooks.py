"""Each notebook runs in a real kernel. They share one, emptied in between, as starting it takes longest."""

import re
from pathlib import Path

import brief
import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
FIRST_CELL = f"""
import os, runpy, pytest
brief = runpy.run_path({brief.__file__!r})
brief["rehearse_briefly"](pytest.MonkeyPatch(), os.path.abspath("store"))
brief["shorten_the_panels"](pytest.MonkeyPatch())
%reset -f"""


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    manager = AsyncKernelManager(kernel_name="python3")
    run_sync(manager.start_kernel)(cwd=str(tmp_path_factory.mktemp("notebooks")))
    yield manager
    run_sync(manager.shutdown_kernel)(now=True)


@pytest.mark.parametrize("file", NOTEBOOKS, ids=lambda file: file.stem)
def test_a_notebook_runs_and_shows_a_table_and_a_chart(file, kernel):
    notebook = nbformat.read(file, as_version=4)
    for cell in notebook.cells:
        cell.source = re.sub(r"FIGHTS = \w+", "FIGHTS = 100", cell.source)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(FIRST_CELL))
    client = NotebookClient(notebook, km=kernel, timeout=300)
    try:
        client.execute()
    finally:
        client.kc.stop_channels()
    outputs = [cell.outputs for cell in notebook.cells[1:] if cell.cell_type == "code"]
    assert all(outputs)
    first = outputs[0][-1].data["text/html"]
    assert "<table>" in first
    assert '<img src="data:image/svg+xml' in first
    figures = [
        output.data
        for cell in outputs
        for output in cell
        if "Figure" in output.get("data", {}).get("text/plain", "")[:14]
    ]
    assert all("image/png" in figure for figure in figures)


@pytest.mark.parametrize("file", NOTEBOOKS, ids=lambda file: file.stem)
def test_a_notebook_can_be_read_without_running_it(file):
    cells = [cell for cell in nbformat.read(file, as_version=4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert all(cell.outputs for cell in cells)
    assert not [output for cell in cells for output in cell.outputs if output.get("name") == "stderr"]
    assert file.stat().st_size < 500_000
