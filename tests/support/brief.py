"""Brief rehearsals and short panels, for tests in which it does not matter how good the plans are, or who is met."""

from dataclasses import replace

from worldwalker_sim.analysis import rehearsal
from worldwalker_sim.analysis.rehearsal import care, search
from worldwalker_sim.rulesets import NAMES
from worldwalker_sim.rulesets.contract.ruleset import find_ruleset


def rehearse_briefly(monkeypatch, store):
    """The store must be one of their own, so that no other test finds these plans."""
    monkeypatch.setattr(rehearsal, "FULL", care.Care((24, 72), 0.1, 0.02))
    monkeypatch.setattr(search, "_MOST_STEPS", 2)
    monkeypatch.setenv("WORLDWALKER_STORE", str(store))


def shorten_the_panels(monkeypatch):
    for options in (find_ruleset(name).options for name in NAMES):
        monkeypatch.setattr(options, "panel", replace(options.panel, opponents=options.panel.opponents[:2]))
