import gc
import os
import shutil

import pytest
from assembling import assembly
from brief import rehearse_briefly

from worldwalker_sim.engine import engines, memory
from worldwalker_sim.engine.compiled import programs

# The program starts with these settings too. Without them, much time goes on searching traces for garbage.
memory.keep_when_freed()
memory.collect_seldom()
# Tests with the `work` fixture, and those that start the program, assemble as the program does.
programs.Assembly = assembly


@pytest.fixture(autouse=True, scope="session")
def _leave_the_users_store_alone(request, tmp_path_factory):
    """The processes of one run share both folders, so that nothing is rehearsed or compiled once in each."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if hasattr(request.config, "workerinput") else own
    os.environ["WORLDWALKER_STORE"] = str(shared / "store")
    os.environ["WORLDWALKER_CACHE"] = str(shared / "compiled")


@pytest.fixture(autouse=True, scope="module")
def _search_only_new_objects_for_garbage():
    """Otherwise every few traces are followed by a search of all the tests and all that they have imported."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def _no_test_compiles_to_repay_the_runs_of_another():
    engines._left_to_numpy.clear()


@pytest.fixture
def brief_rehearsals(monkeypatch, tmp_path_factory):
    """For tests in which it does not matter how good the plans are."""
    rehearse_briefly(monkeypatch, tmp_path_factory.mktemp("brief"))


@pytest.fixture(scope="module")
def local_cluster(tmp_path_factory):
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    folder = str(tmp_path_factory.mktemp("dask"))
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, local_directory=folder, **loopback) as started:
        yield started


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    # Where the system has none, `playwright install chromium` provides it.
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=next(found, None))
