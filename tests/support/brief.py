"""Brief rehearsals, for tests in which it does not matter how good the plans are."""

from worldwalker_sim.analysis import rehearsal
from worldwalker_sim.analysis.rehearsal import care, search


def rehearse_briefly(monkeypatch, store):
    """The store must be one of their own, so that no other test finds these plans."""
    monkeypatch.setattr(rehearsal, "FULL", care.Care((24, 72), 0.1, 0.02))
    monkeypatch.setattr(search, "_MOST_STEPS", 2)
    monkeypatch.setenv("WORLDWALKER_STORE", str(store))
