import os
import shutil

import pytest
from brief import rehearse_briefly

from worldwalker_sim.engine import memory

# The program starts with these settings too. Without them, much time goes on searching traces for garbage.
memory.keep_when_freed()
memory.collect_seldom()


@pytest.fixture(autouse=True, scope="session")
def _leave_the_users_store_alone(tmp_path_factory):
    os.environ["WORLDWALKER_STORE"] = str(tmp_path_factory.mktemp("store"))
    os.environ["WORLDWALKER_CACHE"] = str(tmp_path_factory.mktemp("compiled"))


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
