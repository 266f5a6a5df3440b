from collections import defaultdict

import pytest

from worldwalker_sim.engine import engines
from worldwalker_sim.engine.compiled import machine_code, programs, tracing


@pytest.fixture
def work(monkeypatch, tmp_path):
    """A program that has just started with an empty cache, and counts of what it traces and compiles."""
    monkeypatch.setenv("WORLDWALKER_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(programs, "Assembly", machine_code.Assembly)

    class Work:
        cache = tmp_path / "cache"

        def restart(self):
            self.traced = self.compiled = 0
            monkeypatch.setattr(programs, "_codes", programs._Recent())
            monkeypatch.setattr(programs, "_recipes", programs._Recent())
            monkeypatch.setattr(engines, "_left_to_numpy", defaultdict(float))

    def count(owner, name, what):
        real = getattr(owner, name)

        def counted(*arguments):
            setattr(work, what, getattr(work, what) + 1)
            return real(*arguments)

        monkeypatch.setattr(owner, name, counted)

    count(tracing, "traced", "traced")
    count(machine_code.Assembly, "finished", "compiled")
    (work := Work()).restart()
    return work
