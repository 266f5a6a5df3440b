"""Each simulated entry needs a staged fight in which it fires, and one in which it must not."""

from importlib import import_module
from pathlib import Path

import pytest

from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import Catalogue


def marked(kind):
    modules = (import_module(file.stem) for file in Path(__file__).parent.glob("test_*.py"))
    tests = (test for module in modules for name, test in vars(module).items() if name.startswith("test_"))
    return {name for test in tests for name in getattr(test, kind, ())}


@pytest.mark.parametrize("kind", ["fires", "holds_back"])
def test_the_marks_name_every_simulated_entry_and_nothing_else(kind):
    simulated = {name for name, entry in Catalogue().entries(None).items() if entry.form.status == "simulated"}
    assert sorted(simulated - marked(kind)) == [], f"These have no test marked @{kind}."
    assert sorted(marked(kind) - simulated) == [], "These are not the names of simulated entries."
