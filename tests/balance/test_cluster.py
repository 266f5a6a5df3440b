import os
import signal
import socket

import pytest
from balance_cases import GODS, HERE

from worldwalker_sim import Refusal
from worldwalker_sim.api.balance import compare, sweep
from worldwalker_sim.engine import cluster, progress

distributed = pytest.importorskip("distributed")


def test_a_worker_lost_midway_changes_nothing(local_cluster):
    victim, seen = local_cluster.workers[0].pid, []

    def watch(done, total, what):
        seen.append(done / total)
        if len(seen) == 3:
            os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))

    with progress.watching(watch):
        there = compare("weapons", GODS, scheduler=local_cluster.scheduler_address, store="none")
    assert seen[2] < 0.5 and local_cluster.workers[0].pid != victim
    assert there.render("json") == compare("weapons", GODS, **HERE).render("json")


def test_a_worker_with_other_rules_is_refused(local_cluster):
    with (
        cluster.Cluster(local_cluster.scheduler_address, os.getpid) as pool,
        pytest.raises(Refusal, match="another version"),
    ):
        pool.map([int])


def test_a_scheduler_that_does_not_answer_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf, pytest.raises(Refusal, match="Cannot reach"):
        deaf.bind(("127.0.0.1", 0))
        sweep(GODS, "Orc.attack=1", scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}", store="none")


def test_a_cluster_without_workers_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "FIRST_WORKER_SECONDS", 0.2)
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with distributed.LocalCluster(n_workers=0, **loopback) as empty, pytest.raises(Refusal, match="no workers"):
        sweep(GODS, "Orc.attack=1", scheduler=empty.scheduler_address, store="none")


def test_local_workers_change_nothing(monkeypatch):
    monkeypatch.setattr("worldwalker_sim.engine.pool.WORTH_STARTING", 0)
    one, two = (sweep(GODS, "Orc.attack=0..9", fights=300_000, workers=count, store="none") for count in (1, 2))
    assert one.render("json") == two.render("json")
