import os

import pytest


@pytest.fixture(autouse=True, scope="session")
def _leave_the_users_store_alone(tmp_path_factory):
    os.environ["WORLDWALKER_STORE"] = str(tmp_path_factory.mktemp("store"))
    os.environ["WORLDWALKER_CACHE"] = str(tmp_path_factory.mktemp("compiled"))


@pytest.fixture
def brief_rehearsals(monkeypatch, tmp_path_factory):
    """For tests in which it does not matter how good the plans are. No other test may find these in its store."""
    from worldwalker_sim.analysis.rehearsal import care, search

    monkeypatch.setattr("worldwalker_sim.analysis.rehearsal.FULL", care.Care((24, 72), 0.1, 0.02))
    monkeypatch.setattr(search, "_MOST_STEPS", 2)
    monkeypatch.setenv("WORLDWALKER_STORE", str(tmp_path_factory.mktemp("brief")))


@pytest.fixture(scope="module")
def local_cluster(tmp_path_factory):
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    folder = str(tmp_path_factory.mktemp("dask"))
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, local_directory=folder, **loopback) as started:
        yield started
