import contextlib
import os
import subprocess
import sys

import psutil
import pytest

from worldwalker_sim import Refusal
from worldwalker_sim.engine.pool import Pool


@pytest.fixture
def eight_cores(monkeypatch):
    monkeypatch.delenv("LOKY_MAX_CPU_COUNT", raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 8)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(8)), raising=False)
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda count: count)


@pytest.mark.parametrize(("limit", "workers"), [("3", 3), ("100", 8), ("0", 1)])
def test_the_variable_limits_the_default_but_not_the_flag(eight_cores, monkeypatch, limit, workers):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", limit)
    assert (Pool().workers, Pool(5).workers) == (workers, 5)


def test_affinity_and_a_containers_quota_limit_the_default(eight_cores, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {0, 2, 4, 6})
    assert Pool().workers == 4
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda count: 3)
    assert Pool().workers == 3


@pytest.mark.parametrize("limit", ["two", "1.5", ""])
def test_a_limit_that_is_no_number_is_refused(monkeypatch, limit):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", limit)
    with Pool() as pool, pytest.raises(Refusal, match="LOKY_MAX_CPU_COUNT"):
        pool.map([int, int])


def test_a_worker_leaves_when_the_program_is_killed():
    script = (
        "import os\n"
        "from worldwalker_sim.engine import processes\n"
        "workers = processes.start(1)\n"
        "print(workers.submit(os.getpid).result(), flush=True)\n"
        "input()\n"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as program:
        worker = psutil.Process(int(program.stdout.readline()))
        try:
            assert worker.status() != psutil.STATUS_ZOMBIE
            program.kill()
            # The pipe closes only when the worker, which shares it, has gone.
            assert program.communicate(timeout=60)[0] == b""
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                worker.kill()
